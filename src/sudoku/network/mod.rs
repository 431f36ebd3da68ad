//! The constraints as propagators, each of which strikes out candidates that it cannot use.
//!
//! A [`Network`] is made once for some rules, with the sums and sets that they [imply](implied). A
//! guess touches most propagators anyway, so [`LaneCandidates`] keeps no queue. It runs all
//! propagators, without a branch, on many nodes of a search at once: one in each [lane](lanes) of a
//! vector. Each propagator is sound, and exact once its cells are filled.

#![allow(
    clippy::needless_range_loop,
    reason = "an iterator's methods may stay out of line, and then lose their caller's vector level"
)]

mod arcs;
mod cell_set;
mod dense;
mod distinct;
mod implied;
mod lanes;
mod merged;
mod pass;
mod paths;
mod sum;
mod table;
mod tally;

pub(crate) use lanes::{Lanes, Slot};
pub(crate) use pass::LaneCandidates;

use super::constraints::{Choice, Constraint, Constraints, Layout, Pair, Relation};
use super::constraints::{Stretches, Sum, Table};
use super::grid::digits::{self, Digits};
use arcs::Arcs;
use cell_set::CellSet;
use distinct::{Distinct, Values};
use paths::PackedAutomaton;
use sum::SumPropagator;
use tally::TallyPropagator;

/// The bits of a narrow lane.
const NARROW: usize = 16;
/// A sum with more sets of values than this is propagated by its bounds, which is cheaper.
const MOST_SETS: usize = 64;

/// The vector instructions that a pass spends on each cell, outside the propagators.
const COST_PER_CELL: usize = 30;
/// The vector instructions in one step of the meter's work.
const COST_PER_WORK: usize = 5;

enum Propagator {
    Arcs(Arcs),
    Distinct(Distinct),
    /// Two sets of cells with the same values.
    SameValues([Vec<u16>; 2]),
    /// Makes the mirror images of these cells, before the first sum.
    Mirror(Vec<u16>),
    /// Applies to these cells what their mirror images have lost, after the last sum.
    Unmirror(Vec<u16>),
    Sum(SumPropagator),
    Tally(TallyPropagator),
    Table(Table),
    Stretches(Stretches),
    Automaton(PackedAutomaton),
}

impl Propagator {
    /// The cells that are to blame if it fails.
    fn cells(&self) -> &[u16] {
        match self {
            Self::Mirror(_) | Self::Unmirror(_) => &[],
            Self::SameValues([cells, _])
            | Self::Arcs(Arcs { cells, .. })
            | Self::Distinct(Distinct { cells, .. })
            | Self::Sum(SumPropagator { cells, .. })
            | Self::Table(Table { cells, .. })
            | Self::Stretches(Stretches { cells, .. })
            | Self::Automaton(PackedAutomaton { cells, .. }) => cells,
            Self::Tally(propagator) => &propagator.tally.cells,
        }
    }

    /// About how many vector instructions it takes.
    fn cost(&self, side: usize) -> usize {
        match self {
            Self::Arcs(arcs) => arcs.cost(),
            Self::Distinct(distinct) => distinct.cost(),
            Self::SameValues([cells, _]) | Self::Mirror(cells) | Self::Unmirror(cells) => {
                8 * cells.len()
            }
            Self::Sum(sum) => sum.cost(),
            Self::Tally(tally) => tally.cost(),
            Self::Table(table) => 6 * table.rows.len(),
            Self::Stretches(line) => 12 * side * line.cells.len() * line.starts().len(),
            Self::Automaton(automaton) => automaton.cost(),
        }
    }

    /// Whether its numbers do not fit a narrow lane.
    fn is_wide(&self, side: usize) -> bool {
        match self {
            Self::Sum(sum) => sum.is_wide(),
            Self::Tally(_) => side >= NARROW,
            Self::Stretches(line) => line.sum as usize >= NARROW,
            _ => false,
        }
    }

    /// How many slots of scratch space it needs.
    fn scratch(&self, side: usize) -> usize {
        if let Self::Automaton(automaton) = self {
            2 * automaton.words
        } else {
            2 * self.cells().len().max(side)
        }
    }
}

/// The propagators of some rules.
pub(crate) struct Network {
    side: usize,
    all_values: Digits,
    /// In the order in which they are run.
    propagators: Vec<Propagator>,
    /// The work of one pass, for the meter.
    pub work: usize,
    /// The most slots of scratch space that any propagator needs.
    scratch: usize,
    /// Whether the network takes lanes of 64 bits.
    pub is_wide: bool,
}

impl Network {
    pub fn new(layout: &Layout) -> Self {
        let side = layout.side;
        let propagators = propagators(layout);
        let propagator_cost: usize =
            propagators.iter().map(|propagator| 10 + propagator.cost(side)).sum();
        let cost = propagator_cost + COST_PER_CELL * side * side;
        let scratch =
            propagators.iter().map(|propagator| propagator.scratch(side)).max().unwrap_or(0);
        // A lane also has to hold the number of the propagator that has failed.
        let is_wide = side > NARROW
            || propagators.len() > u16::MAX.into()
            || propagators.iter().any(|propagator| propagator.is_wide(side));
        Self {
            side,
            all_values: digits::all(side),
            propagators,
            work: cost / COST_PER_WORK,
            scratch,
            is_wide,
        }
    }

    /// For each propagator, the cells that are to blame if it fails.
    pub fn scopes(&self) -> impl Iterator<Item = &[u16]> {
        self.propagators.iter().map(Propagator::cells)
    }

    /// The cells that are to blame if the propagator with this index fails.
    #[inline]
    pub fn scope(&self, number: usize) -> &[u16] {
        self.propagators[number].cells()
    }
}

/// All propagators for a layout, in the order in which they are run.
fn propagators(layout: &Layout) -> Vec<Propagator> {
    let Constraints { groups, choices, apart, others } = &layout.constraints;
    let not_consecutive = Relation::new(layout.side, |a, b| (a - b).abs() > 1);
    let mut pairs = Vec::new();
    for &cells in apart {
        pairs.push(Pair { cells, relation: not_consecutive.clone() });
    }
    let mut sums = Vec::new();
    let mut other_kinds = Vec::new();
    let not_restated = (0..others.len()).filter(|index| !layout.restated.contains(index));
    for constraint in not_restated.map(|index| &others[index]).chain(&layout.hints) {
        match constraint.clone() {
            Constraint::Pair(pair) => pairs.push(pair),
            Constraint::Sum(sum) => sums.push(sum),
            Constraint::Table(table) => other_kinds.push(Propagator::Table(table)),
            Constraint::Tally(tally) => {
                other_kinds.push(Propagator::Tally(TallyPropagator::new(tally, layout)));
            }
            Constraint::Stretches(line) => other_kinds.push(Propagator::Stretches(line)),
            Constraint::Automaton(automaton) => {
                other_kinds.push(Propagator::Automaton(PackedAutomaton::new(&automaton)));
            }
        }
    }

    let mut all = Vec::new();
    for house in &layout.houses {
        all.push(distinct(house, Values::Every, layout));
    }
    for group in groups {
        all.push(distinct(group, Values::Any, layout));
    }
    all.extend(Arcs::all(&pairs, layout).into_iter().map(Propagator::Arcs));
    for choice in choices {
        all.push(distinct(&choice.cells, Values::OneOf(choice.sets.clone()), layout));
    }
    all.extend(other_kinds);
    all.extend(implied::leftovers(layout).into_iter().map(Propagator::SameValues));
    all.extend(sum_propagators(&sums, choices, layout));
    all
}

/// The propagators for the stated sums, and for the sums that they and the choices imply.
fn sum_propagators(stated: &[Sum], choices: &[Choice], layout: &Layout) -> Vec<Propagator> {
    let mut known = Vec::from_iter(choices.iter().filter_map(sum_of));
    known.extend_from_slice(stated);
    let implied = implied::sums(&known, layout);
    let merged = merged::sums(stated, layout);

    let mut all = Vec::new();
    let mut by_bounds = Vec::new();
    for sum in stated.iter().chain(&implied).chain(&merged) {
        let propagator = SumPropagator::new(sum, layout);
        match few_sets(&propagator, sum, layout.side) {
            Some(sets) => all.push(distinct(&sum.cells, Values::OneOf(sets), layout)),
            None => by_bounds.push(Propagator::Sum(propagator)),
        }
    }
    let summed = CellSet::of(by_bounds.iter().flat_map(Propagator::cells).copied(), layout);
    all.push(Propagator::Mirror(summed.cells().collect()));
    all.extend(by_bounds);
    all.push(Propagator::Unmirror(summed.cells().collect()));
    all
}

/// The sets of values that make a sum, if it is a cage with at most `MOST_SETS` of them.
fn few_sets(propagator: &SumPropagator, sum: &Sum, side: usize) -> Option<Vec<Digits>> {
    let total = propagator.cage_sum(sum)?;
    let sets = digits::with_sum(side, sum.cells.len(), total, MOST_SETS);
    (sets.len() <= MOST_SETS).then_some(sets)
}

fn distinct(cells: &[u16], values: Values, layout: &Layout) -> Propagator {
    Propagator::Distinct(Distinct::new(cells, values, layout))
}

/// The equation that a choice implies, if all its sets have one sum.
fn sum_of(Choice { cells, sets }: &Choice) -> Option<Sum> {
    let total = digits::total(*sets.first()?);
    if sets.iter().any(|&set| digits::total(set) != total) {
        return None;
    }
    Some(Sum::new(cells.iter().map(|&cell| (cell, 1)), total as i32))
}
