//! The few kinds of constraint that every rule is made of. Cells are numbered in reading order.
//!
//! Each kind says whether a grid keeps it, gives the automata from which its exact-cover form is
//! written, and has words for the fingerprint. The [network](super::network) propagates it.

mod automaton;
mod layout;
mod relation;
mod stretches;
mod sum;
mod table;
mod tally;

pub(crate) use automaton::{Automaton, Edge};
pub(crate) use layout::{LARGE_WORDS, Layout, MEDIUM_WORDS, SMALL_WORDS};
pub(crate) use relation::{Pair, Relation};
pub(crate) use stretches::Stretches;
pub(crate) use sum::Sum;
pub(crate) use table::Table;
pub(crate) use tally::Tally;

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
        }
    }

    /// Automata that together are equivalent to the constraint, for cells with these candidates.
    /// A solution takes one path through each. Each may have up to `room` edges.
    pub fn automata(&self, candidates: &[Digits], room: usize) -> Result<Vec<Automaton>, TooLarge> {
        Ok(match self {
            Self::Pair(pair) => vec![pair.automaton(candidates, room)?],
            Self::Sum(sum) => vec![sum.automaton(candidates, room)?],
            Self::Table(table) => vec![table.automaton(candidates, room)?],
            Self::Tally(tally) => tally.automata(candidates, room)?,
            Self::Stretches(stretches) => vec![stretches.automaton(candidates, room)?],
            Self::Automaton(automaton) => vec![automaton.within(candidates, room)?],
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
        }
    }

    /// About how many words of memory the constraint holds.
    pub fn size(&self) -> usize {
        let parameters = match self {
            Self::Pair(_) | Self::Sum(_) | Self::Stretches(_) => 0,
            Self::Table(table) => table.rows.len(),
            Self::Tally(tally) => tally.counts.len(),
            Self::Automaton(automaton) => 2 * automaton.edges(),
        };
        self.cells().len() + parameters
    }
}
