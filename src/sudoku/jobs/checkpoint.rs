//! Checkpoints and shards of puzzles.
//!
//! A unit names options of the raw matrix, so it does not depend on presolve or on the engine.

use num_bigint::BigUint;

use super::checkpoint_units::{CountByDomains, CountByStacks, Units};
use super::route::Route;
use crate::cover;
use crate::cover::checkpoint::{Checkpoint, Fingerprint, LongCount, Save, Shard};
use crate::cover::work::tally::{NoCovers, UnitCount};
use crate::cover::work::unit::{Unit, WHOLE_SHARE};
use crate::runtime::{Halt, Halted, Job, Meter, SearchError};
use crate::sudoku::auto::{Last, Rivals};
use crate::sudoku::config::Config;
use crate::sudoku::constraints::Constraints;
use crate::sudoku::encode::presolve::presolved_nine;
use crate::sudoku::encode::{self, Encoded};
use crate::sudoku::engine::Engine;
use crate::sudoku::engines::stacks::{self, Candidates};

use crate::sudoku::model::Puzzle;

/// The parts of a standard puzzle are much alike, so a shard needs only a few.
const PARTS_PER_SHARD: usize = 4;

/// The start of a count of one shard, which depends on no other setting.
pub(crate) fn start(
    puzzle: &Puzzle,
    shard: Shard,
    uses_symmetry: bool,
    meter: &mut Meter,
) -> Result<Checkpoint, Halt> {
    let (encoded, _) = raw_or_placements(puzzle, meter)?;
    let whole = Unit::default();
    let count = long_count(puzzle, &encoded, &whole);
    let shards = shard.total() as usize;
    let units = if puzzle.is_standard() {
        standard_units(puzzle, &encoded, PARTS_PER_SHARD.saturating_mul(shards), meter)?
    } else if puzzle.rules().layout().has_only_houses() {
        count.cut(shard.total(), uses_symmetry, meter)?
    } else {
        units(puzzle, &encoded).cut(shards, meter)?
    };
    Ok(count.start(units, shard))
}

/// Counts on from a checkpoint, and returns the solutions that are known to exist.
pub(crate) fn resume(
    config: &Config,
    puzzle: &Puzzle,
    checkpoint: &mut Checkpoint,
    save: Save<'_>,
    meter: &mut Meter,
) -> Result<BigUint, SearchError> {
    let route = Route::new(config, Job::Resume, puzzle)?;
    let encoded = raw_or_placements(puzzle, meter).map(Some);
    let Some((encoded, refusal)) = meter.or_unknown(encoded, None)? else {
        return Ok(BigUint::ZERO);
    };
    let whole = Unit::default();
    let long_count = long_count(puzzle, &encoded, &whole);
    let units = units(puzzle, &encoded);
    let settings = &config.settings;
    let require_matrix = || refusal.clone().map_or(Ok(()), Err);
    match route.plan.last {
        Last::Matrix(engine) => {
            require_matrix()?;
            long_count.resume(route.run(&encoded.matrix, engine), checkpoint, save, meter)
        }
        Last::Domains(rivals) => {
            let tally = long_count.load(checkpoint)?;
            if tally.units.iter().all(|unit| units.is_plain(unit)) {
                route.announce(Engine::Domains, meter);
                let count = CountByDomains { units, settings };
                Ok(long_count.advance(tally, checkpoint, settings, &count, save, meter))
            } else if rivals == Rivals::Allowed {
                require_matrix()?;
                let run = route.run(&encoded.matrix, cover::Engine::Auto);
                long_count.resume(run, checkpoint, save, meter)
            } else {
                Err(config.engine.cannot("resume a count that was cut on the matrix"))
            }
        }
        Last::Stacks => {
            let tally = long_count.load(checkpoint)?;
            let count: &UnitCount<'_> = match (presolved_nine(puzzle), route.stacks(meter)) {
                (Some(cells), Some(stacks)) => &CountByStacks { units, cells, stacks },
                _ => &NoCovers,
            };
            Ok(long_count.advance(tally, checkpoint, settings, count, save, meter))
        }
        Last::Lanes { .. } | Last::Backtrack | Last::Logic => Err(route.refusal()),
    }
}

/// The raw matrix. If that is too large, `domains` still needs the numbers of the placements, so they come alone,
/// with the error for any other engine.
fn raw_or_placements(
    puzzle: &Puzzle,
    meter: &mut Meter,
) -> Result<(Encoded, Option<SearchError>), Halt> {
    match encode::raw(puzzle, meter) {
        Err(Halt::Refused(error @ SearchError::TooLarge { .. })) => {
            Ok((encode::placements(puzzle), Some(error)))
        }
        encoded => Ok((encoded?, None)),
    }
}

fn units<'a>(puzzle: &'a Puzzle, encoded: &'a Encoded) -> Units<'a> {
    Units { puzzle, placements: &encoded.decoder.placements }
}

fn long_count<'a>(puzzle: &Puzzle, encoded: &'a Encoded, whole: &'a Unit) -> LongCount<'a> {
    let fingerprint = fingerprint(puzzle);
    let stored_numbers = Some(encoded.stored_numbers());
    LongCount { matrix: &encoded.matrix, whole, fingerprint, stored_numbers }
}

/// Stored files hold this, so a new kind of constraint may add to it only where it is present.
fn fingerprint(puzzle: &Puzzle) -> String {
    let layout = puzzle.rules().layout();
    let Constraints { groups, choices, apart, others } = &layout.constraints;
    let mut print = Fingerprint::of("sudoku").list(puzzle.candidates());
    for house in &layout.houses {
        print = print.list(house.iter().copied());
    }
    for group in groups {
        print = print.text("group").list(group.iter().copied());
    }
    for &pair in apart {
        print = print.text("apart").list(pair);
    }
    for choice in choices {
        print = print
            .text("choice")
            .list(choice.cells.iter().copied())
            .list(choice.sets.iter().copied());
    }
    for constraint in others {
        let (kind, words) = constraint.words();
        print = print.text(kind).list(constraint.cells().iter().copied()).list(words);
    }
    print.finish()
}

/// A cut along the lines of the sum of `stacks`.
fn standard_units(
    puzzle: &Puzzle,
    encoded: &Encoded,
    wanted: usize,
    meter: &mut Meter,
) -> Result<Vec<Unit>, Halted> {
    let whole = presolved_nine(puzzle).unwrap_or([0; 81]);
    let parts = stacks::split(&whole, wanted, meter)?;
    let share = WHOLE_SHARE / parts.len().max(1) as u64;
    let unit = |(cells, weight): (Candidates, u64)| {
        // What presolve removed is in no solution, so it need not be said.
        let is_barred = |&(cell, value): &(u16, u8)| {
            (whole[usize::from(cell)] & !cells[usize::from(cell)]) >> (value - 1) & 1 == 1
        };
        let options = (0..).zip(&encoded.decoder.placements);
        let forbidden = options
            .filter(|(_, placement)| is_barred(placement))
            .map(|(option, _)| option)
            .collect();
        Unit { forced: Vec::new(), forbidden, weight, share }
    };
    Ok(parts.into_iter().map(unit).collect())
}
