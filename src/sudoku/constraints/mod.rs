//! The few kinds of constraint that every rule is made of. Cells are numbered in reading order, and a
//! value is its [code](super::grid::Geometry::code).
//!
//! Each kind says whether a grid keeps it, gives the automata from which its exact-cover form is
//! written, and has words for the fingerprint. The [network](super::network) propagates it.

mod any_of;
mod automaton;
mod connected;
mod layout;
mod partition;
mod rank;
mod relation;
mod runs;
mod stretches;
mod sum;
mod table;
mod tally;
mod variety;

use std::sync::Arc;

pub(crate) use any_of::{AnyOf, Branch};
pub(crate) use automaton::{Automaton, Edge};
pub(crate) use connected::{Connected, neighbours_among};
pub(crate) use layout::{LARGE_WORDS, Layout, MEDIUM_WORDS, SMALL_WORDS};
pub(crate) use partition::Partition;
pub(crate) use rank::Rank;
pub(crate) use relation::{Pair, Relation};
pub(crate) use runs::Runs;
pub(crate) use stretches::{StretchState, Stretches};
pub(crate) use sum::Sum;
pub(crate) use table::Table;
pub(crate) use tally::Tally;
pub(crate) use variety::Variety;

use super::grid::digits::{self, Digits};

/// Cells that hold one of some sets of values, each value once.
#[derive(Clone, PartialEq)]
pub(crate) struct Choice {
    pub cells: Vec<u16>,
    /// The sets of values, ascending.
    pub sets: Vec<Digits>,
}

impl Choice {
    /// Whether a grid with these values keeps the choice. Its cells must be filled.
    pub fn holds(&self, values: &[u8]) -> bool {
        let mut held = 0;
        for &cell in &self.cells {
            held |= digits::only(values[usize::from(cell)]);
        }
        self.sets.binary_search(&held).is_ok()
    }

    /// An automaton whose state is the set of the values so far.
    pub fn automaton(&self, candidates: &[Digits], room: usize) -> Result<Automaton, TooLarge> {
        let step = |&held: &Digits, _, value: i32| {
            let more = held | digits::only(value as u8);
            let is_in_a_set = || self.sets.iter().any(|set| more & !set == 0);
            (more != held && is_in_a_set()).then_some(more)
        };
        Automaton::new((&self.cells, candidates, room), 0, step, |_| true)
    }
}

/// What there is beside houses and allowed values. Take it apart without `..`, so that the compiler
/// names every place that a new kind needs.
#[derive(Default, PartialEq)]
pub(crate) struct Constraints {
    /// Sets of cells, other than houses, in which no value repeats.
    pub groups: Vec<Vec<u16>>,
    pub choices: Vec<Choice>,
    /// Pairs of cells in one house whose values differ by more than 1.
    pub apart: Vec<[u16; 2]>,
    pub others: Vec<Constraint>,
}

/// A constraint whose exact-cover form is that of some automata.
#[derive(Clone, PartialEq)]
pub(crate) enum Constraint {
    Pair(Pair),
    Sum(Sum),
    Table(Table),
    Tally(Tally),
    Stretches(Stretches),
    Automaton(Automaton),
    AnyOf(Arc<AnyOf>),
    Rank(Box<Rank>),
    Connected(Connected),
    Partition(Partition),
    Runs(Runs),
    Variety(Variety),
}

/// Something would have at least this many entries, which is past its limit.
#[derive(Clone, Copy, Debug)]
pub(crate) struct TooLarge(pub usize);

impl Constraint {
    /// The cells that the constraint is about. There is at least one.
    pub fn cells(&self) -> &[u16] {
        match self {
            Self::Pair(pair) => &pair.cells,
            Self::Sum(sum) => &sum.cells,
            Self::Table(table) => &table.cells,
            Self::Tally(tally) => &tally.cells,
            Self::Stretches(stretches) => &stretches.cells,
            Self::Automaton(automaton) => &automaton.cells,
            Self::AnyOf(any_of) => &any_of.cells,
            Self::Rank(rank) => &rank.cells,
            Self::Connected(area) => &area.cells,
            Self::Partition(partition) => &partition.cells,
            Self::Runs(runs) => &runs.cells,
            Self::Variety(variety) => &variety.cells,
        }
    }

    /// Whether a grid keeps the constraint. Its cells must be filled, and no value may repeat
    /// among cells that must differ.
    pub fn holds(&self, values: &[u8]) -> bool {
        let held = self.cells().iter().map(|&cell| values[usize::from(cell)]);
        match self {
            Self::Pair(pair) => pair.holds(values),
            Self::Sum(sum) => sum.holds(held),
            Self::Table(table) => table.holds(held),
            Self::Tally(tally) => tally.holds(held),
            Self::Stretches(stretches) => stretches.holds(held),
            Self::Automaton(automaton) => automaton.holds(held),
            Self::AnyOf(any_of) => any_of.holds(values),
            Self::Rank(rank) => rank.holds(values),
            Self::Connected(area) => area.holds(values),
            Self::Partition(partition) => partition.holds(values),
            Self::Runs(runs) => runs.holds(values),
            Self::Variety(variety) => variety.holds(values),
        }
    }

    /// Automata that together are equivalent to the constraint, for cells with these candidates.
    /// A solution takes one path through each. Each may have up to `room` edges. Of a partition, they say only
    /// in which order the labels come.
    pub fn automata(&self, candidates: &[Digits], room: usize) -> Result<Vec<Automaton>, TooLarge> {
        Ok(match self {
            Self::Pair(pair) => vec![pair.automaton(candidates, room)?],
            Self::Sum(sum) => vec![sum.automaton(candidates, room)?],
            Self::Table(table) => vec![table.automaton(candidates, room)?],
            Self::Tally(tally) => tally.automata(candidates, room)?,
            Self::Stretches(stretches) => vec![stretches.automaton(candidates, room)?],
            Self::Automaton(automaton) => vec![automaton.within(candidates, room)?],
            Self::AnyOf(any_of) => any_of.automata(candidates, room)?,
            Self::Rank(rank) => vec![rank.automaton(candidates, room)?],
            Self::Connected(area) => vec![area.automaton(candidates, room)?],
            Self::Partition(partition) => vec![partition.order_of_labels(candidates, room)?],
            Self::Runs(runs) => vec![runs.automaton(candidates, room)?],
            Self::Variety(variety) => vec![variety.automaton(candidates, room)?],
        })
    }

    /// The constraint's kind and its parameters, without its cells, for the fingerprint. Stored
    /// files depend on these words.
    pub fn words(&self) -> (&'static str, Vec<u64>) {
        match self {
            Self::Pair(pair) => ("pair", pair.relation.partners().to_vec()),
            Self::Sum(sum) => {
                let numbers = sum.factors.iter().chain([&sum.total]);
                ("sum", numbers.map(|&number| i64::from(number) as u64).collect())
            }
            Self::Table(table) => ("table", table.rows.clone()),
            Self::Tally(tally) => ("tally", tally.counts.clone()),
            Self::Stretches(line) => ("stretches", vec![line.sum.into(), line.is_loop.into()]),
            Self::Automaton(automaton) => {
                let edges = automaton.layers().flatten();
                let words = edges.flat_map(|edge| [edge.from.into(), edge.to.into(), edge.values]);
                ("automaton", words.collect())
            }
            Self::AnyOf(any_of) => ("any of", any_of.words()),
            Self::Rank(rank) => ("rank", rank.words()),
            Self::Connected(area) => ("connected", area.words()),
            Self::Partition(partition) => {
                let neighbours =
                    partition.neighbours.iter().flatten().map(|&position| position.into());
                ("partition", neighbours.chain([partition.size as u64]).collect())
            }
            Self::Runs(runs) => ("runs", runs.words()),
            Self::Variety(variety) => ("variety", vec![variety.shift.into()]),
        }
    }

    /// About how many words of memory the constraint holds.
    pub fn size(&self) -> usize {
        let parameters = match self {
            Self::Pair(_)
            | Self::Sum(_)
            | Self::Stretches(_)
            | Self::Runs(_)
            | Self::Variety(_) => 0,
            // Each branch is compared with all the cells. Its constraints were counted as they were added.
            Self::AnyOf(any_of) => any_of.branches.len() * any_of.cells.len(),
            Self::Rank(_) | Self::Connected(_) | Self::Partition(_) => self.cells().len(),
            Self::Table(table) => table.rows.len(),
            Self::Tally(tally) => tally.counts.len(),
            Self::Automaton(automaton) => 2 * automaton.edges(),
        };
        self.cells().len() + parameters
    }
}
