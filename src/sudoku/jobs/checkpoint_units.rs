//! Cuts and counts the units of a checkpoint with the engines that know Sudoku. Such units name only
//! placements, which are options of the puzzle's raw matrix.

use std::collections::VecDeque;
use std::ops::ControlFlow;

use num_bigint::BigUint;

use crate::cover::engines::walk::Advance;
use crate::cover::work::tally::Counted;
use crate::cover::work::unit::Unit;
use crate::runtime::race::Pace;
use crate::runtime::split::Splittable;
use crate::runtime::{Halted, Meter, Settings, VectorLevel};
use crate::sudoku::contenders::domains;
use crate::sudoku::engines::domains::{Blame, Part, Search};
use crate::sudoku::engines::stacks::{self, Candidates, Stacks};
use crate::sudoku::grid::digits::{self, Digits};
use crate::sudoku::model::Puzzle;
use crate::sudoku::network::Labelling;

/// What is left of a unit is some hundred small ones, so it is not cut up before this much work.
const STRETCH_WORK: u64 = 300_000_000;
/// Parts differ widely in size, so a shard needs many to be near the mean.
const PARTS_PER_SHARD: usize = 256;
/// Every shard makes the whole cut and holds it, so that is bounded however many they are.
const MOST_PARTS: usize = 1 << 15;
/// A cut is made where a search of this many nodes has failed most.
const SCOUTING_NODES: u64 = 20_000;

#[derive(Clone, Copy)]
pub(super) struct Units<'a> {
    pub puzzle: &'a Puzzle,
    /// The cell and the value of each option of the raw matrix that places one.
    pub placements: &'a [(u16, u8)],
}

impl Units<'_> {
    /// Whether it names no set of a cage and no step of an automaton, as other engines' units may.
    pub fn is_plain(self, unit: &Unit) -> bool {
        unit.forced
            .iter()
            .chain(&unit.forbidden)
            .all(|&option| (option as usize) < self.placements.len())
    }

    /// Strikes out the candidates that a plain unit bars.
    pub fn narrow(self, cells: &mut [Digits], unit: &Unit) {
        let placement = |&option: &u32| self.placements[option as usize];
        for (cell, value) in unit.forced.iter().map(placement) {
            cells[usize::from(cell)] &= digits::only(value);
        }
        for (cell, value) in unit.forbidden.iter().map(placement) {
            cells[usize::from(cell)] &= !digits::only(value);
        }
    }

    /// The unit for a part of `whole`. It leaves unsaid what a filled cell bars from its peers.
    fn unit(self, Part { cells, share }: &Part, whole: &Unit) -> Unit {
        let mut forced = Vec::new();
        let mut forbidden = Vec::new();
        let layout = self.puzzle.rules().layout();
        for (option, &(cell, value)) in (0..).zip(self.placements) {
            let candidates = cells[usize::from(cell)];
            let value = digits::only(value);
            if candidates == value {
                forced.push(option);
            } else if candidates & value == 0
                && !digits::is_single(candidates)
                && layout.peers(cell.into()).all(|peer| cells[peer] != value)
            {
                forbidden.push(option);
            }
        }
        Unit { forced, forbidden, weight: whole.weight, share: (whole.share as f64 * share) as u64 }
    }

    /// The whole puzzle, cut up for so many shards. It depends on no setting.
    pub fn cut(self, shards: usize, meter: &mut Meter) -> Result<Vec<Unit>, Halted> {
        if shards == 1 {
            return Ok(vec![Unit::default()]);
        }
        let level = VectorLevel::best();
        let wanted = shards.saturating_mul(PARTS_PER_SHARD).min(MOST_PARTS);
        let parts = meter.aside(|meter| {
            let mut scout = Search::whole(self.puzzle, level);
            meter
                .within(SCOUTING_NODES, |meter| while scout.advance(meter) == Advance::Solution {});
            let mut open = VecDeque::from([Part { cells: self.puzzle.candidates(), share: 1.0 }]);
            let mut solved = Vec::new();
            while open.len() + solved.len() < wanted && meter.may_go_on() {
                let Some(part) = open.pop_front() else { break };
                let mut search = Search::new(
                    self.puzzle.rules(),
                    std::slice::from_ref(&part),
                    scout.blame.clone(),
                    Labelling::InOrder,
                    level,
                );
                // Its one node ends at its first guess.
                match meter.within(1, |meter| search.advance(meter)) {
                    Advance::Solution => solved.push(part),
                    Advance::Paused | Advance::Exhausted => open.extend(search.remainder()),
                }
            }
            Vec::from_iter(solved.iter().chain(&open).map(|part| self.unit(part, &Unit::default())))
        });
        // A cut that was halted is not the one that the other shards make.
        if meter.stop.is_none() { Ok(parts) } else { Err(Halted) }
    }
}

/// Counts plain units by `domains`.
pub(super) struct CountByDomains<'a> {
    pub units: Units<'a>,
    pub settings: &'a Settings,
}

impl Splittable for CountByDomains<'_> {
    type Unit = Unit;
    type Found = BigUint;

    fn search_stretch(&self, unit: &Unit, meter: &mut Meter) -> Counted {
        let Self { units, settings } = *self;
        let rules = units.puzzle.rules();
        let mut cells = units.puzzle.candidates();
        units.narrow(&mut cells, unit);
        let whole = Part { cells, share: 1.0 };
        let mut search =
            Search::new(rules, &[whole], Blame::new(rules), Labelling::InOrder, settings.vector);
        let most = settings.budget.most_solutions();
        let mut found = 0u64;
        Pace::default().run(STRETCH_WORK, meter, |meter| {
            loop {
                match search.advance(meter) {
                    Advance::Solution => found += 1,
                    Advance::Paused => return ControlFlow::Continue(()),
                    Advance::Exhausted => return ControlFlow::Break(()),
                }
                if found >= most {
                    return ControlFlow::Break(());
                }
            }
        });
        let rest = search.remainder().iter().rev().map(|part| units.unit(part, unit)).collect();
        Counted { found: found.into(), rest: Some(rest) }
    }

    fn stretch_bytes(&self) -> usize {
        domains::bytes(self.units.puzzle.rules().layout().cell_count)
    }
}

/// Counts the units of a standard puzzle by `stacks`.
pub(super) struct CountByStacks<'a> {
    pub units: Units<'a>,
    /// The whole puzzle after presolve.
    pub cells: Candidates,
    pub stacks: Stacks<'a>,
}

impl Splittable for CountByStacks<'_> {
    type Unit = Unit;
    type Found = BigUint;

    fn search_stretch(&self, unit: &Unit, meter: &mut Meter) -> Counted {
        let mut cells = self.cells.map(Digits::from);
        self.units.narrow(&mut cells, unit);
        self.stacks.count_within(&cells.map(|candidates| candidates as u16), meter)
    }

    fn stretch_bytes(&self) -> usize {
        stacks::BYTES
    }
}
