//! Chooses how to part the covers of a node whose program has a fractional solution.
//!
//! Ruling out one option of thousands hardly moves a bound. Where it can, a split therefore asks
//! whether two items share an option (Ryan and Foster), which rules out many on either side. A few
//! splits are tried for some steps each, and the one that raises both sides most is taken (strong
//! branching).

use foldhash::HashMap;

use super::dual::{Simplex, Step};
use super::relaxation::Relaxation;
use crate::cover::model::Bounds;
use crate::runtime::{Halted, Meter};

/// A value this close to 0 or 1 is whole.
pub(super) const WHOLE: f64 = 1e-5;
/// Splits near the root matter most, so there are fewer tries every few levels, down to the least.
const MOST_TRIES: usize = 32;
const LEAST_TRIES: usize = 4;
const LEVELS_PER_HALVING: u32 = 4;
const STEPS_PER_TRY: usize = 12;
/// Only so many items of an option are paired, since the pairs grow with the square.
const MOST_PAIRED_ITEMS: usize = 24;

/// What one child of a node adds to it.
#[derive(Default)]
pub(super) struct Side {
    pub taken: Vec<u32>,
    pub excluded: Vec<u32>,
}

/// The side with an option, and the side without.
pub(super) fn on_option(option: u32) -> [Side; 2] {
    let with = Side { taken: vec![option], ..Side::default() };
    [with, Side { excluded: vec![option], ..Side::default() }]
}

/// The sides with and without the option that is nearest to being taken.
pub(super) fn on_fullest(fractions: &[(u32, f64)]) -> [Side; 2] {
    let fullest = fractions.iter().max_by(|a, b| a.1.total_cmp(&b.1));
    on_option(fullest.expect("there is a fraction").0)
}

/// Two sides, the more promising first. `fractions` are the options whose values are not whole.
pub(super) fn choose(
    relaxation: &Relaxation,
    program: &mut Simplex,
    mut fractions: Vec<(u32, f64)>,
    cutoff: f64,
    depth: u32,
    meter: &mut Meter,
) -> Result<[Side; 2], Halted> {
    let tried = MOST_TRIES.unbounded_shr(depth / LEVELS_PER_HALVING).max(LEAST_TRIES);
    let mut splits = Vec::new();
    for (first, second) in pairs(relaxation, &fractions, meter)?.into_iter().take(tried) {
        splits.push(on_pair(relaxation, program, first, second, meter)?);
    }
    // An unsolved program may suggest a pair that parts nothing.
    splits.retain(|sides| sides.iter().all(|side| !side.excluded.is_empty()));
    if splits.is_empty() {
        fractions.sort_by(|a, b| (a.1 - 0.5).abs().total_cmp(&(b.1 - 0.5).abs()));
        splits.extend(fractions.iter().take(tried).map(|&(option, _)| on_option(option)));
    }
    program.refactor(meter)?;
    let base = program.cost();
    let least_rise = 1e-3 * relaxation.step as f64;
    let mut best_score = 0.0;
    let mut best_index = 0;
    for (index, sides) in splits.iter_mut().enumerate() {
        let first = rise(program, &sides[0], base, cutoff, meter);
        let second = rise(program, &sides[1], base, cutoff, meter);
        let first = first?.max(least_rise);
        let second = second?.max(least_rise);
        if second < first {
            sides.reverse();
        }
        if first * second > best_score {
            best_score = first * second;
            best_index = index;
        }
        if base + first.max(second) >= cutoff {
            best_index = index;
            break;
        }
    }
    Ok(splits.swap_remove(best_index))
}

/// Pairs of rows that are covered once, and by the same option to about a half; the nearest first.
fn pairs(
    relaxation: &Relaxation,
    fractions: &[(u32, f64)],
    meter: &mut Meter,
) -> Result<Vec<(u32, u32)>, Halted> {
    let mut together: HashMap<(u32, u32), f64> = HashMap::default();
    for &(option, value) in fractions {
        let rows = relaxation.columns.get(option as usize).iter().copied();
        let once = rows.filter(|&row| relaxation.rows[row as usize].uses == Bounds::ONCE);
        let once = Vec::from_iter(once.take(MOST_PAIRED_ITEMS));
        meter.busy(40 + 12 * once.len() * once.len())?;
        for (index, &row) in once.iter().enumerate() {
            for &earlier in &once[..index] {
                let pair = (row.min(earlier), row.max(earlier));
                *together.entry(pair).or_default() += value;
            }
        }
    }
    let open = together.into_iter().filter(|(_, sum)| (WHOLE..1.0 - WHOLE).contains(sum));
    let distance_from_half = |sum: f64| ((sum - 0.5).abs() / WHOLE) as u32;
    let mut ranked = Vec::from_iter(open.map(|(pair, sum)| (distance_from_half(sum), pair)));
    ranked.sort_unstable();
    // Pairs with the same sum mostly part the same options, but halves are common anyway.
    ranked.dedup_by(|(distance, (row, _)), (kept_distance, (kept_row, _))| {
        distance == kept_distance && (*distance > 0 || row == kept_row)
    });
    Ok(ranked.into_iter().map(|(_, pair)| pair).collect())
}

/// The side on which one option has both rows, and the side on which none has.
fn on_pair(
    relaxation: &Relaxation,
    program: &Simplex,
    first: u32,
    second: u32,
    meter: &mut Meter,
) -> Result<[Side; 2], Halted> {
    let mut together = Side::default();
    let mut apart = Side::default();
    for (row, other) in [(first, second), (second, first)] {
        for option in program.free_options_in(row) {
            let rows = relaxation.columns.get(option as usize);
            meter.busy(rows.len())?;
            if !rows.contains(&other) {
                together.excluded.push(option);
            } else if row == first {
                apart.excluded.push(option);
            }
        }
    }
    Ok([together, apart])
}

/// How far the cost rises from `base` within some steps on one side, up to `cutoff`.
fn rise(
    program: &mut Simplex,
    side: &Side,
    base: f64,
    cutoff: f64,
    meter: &mut Meter,
) -> Result<f64, Halted> {
    meter.busy(4 * program.options().len() + 30 * side.excluded.len())?;
    program.try_out(|program| {
        for &option in &side.taken {
            program.take(option);
        }
        for &option in &side.excluded {
            program.exclude(option);
        }
        for _ in 0..STEPS_PER_TRY {
            match program.step(meter)? {
                Step::Improved if program.cost() < cutoff => {}
                Step::Optimal => break,
                Step::Improved | Step::Infeasible => return Ok(cutoff - base),
            }
        }
        Ok(program.cost() - base)
    })
}
