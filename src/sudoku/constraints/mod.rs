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
    /// Ascending.
    pub sets: Vec<Digits>,
}

impl Choice {
    pub fn holds(&self, values: &[u8]) -> bool {
        let held = self.cells.iter().map(|&cell| digits::only(values[usize::from(cell)]));
        self.sets.binary_search(&held.fold(0, |set, own| set | own)).is_ok()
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
    /// Never empty.
    pub fn cells(&self) -> &[u16] {
        match self {
            Self::Pair(own) => &own.cells,
            Self::Sum(own) => &own.cells,
            Self::Table(own) => &own.cells,
            Self::Tally(own) => &own.cells,
            Self::Stretches(own) => &own.cells,
            Self::Automaton(own) => &own.cells,
        }
    }

    /// Whether a grid keeps it, if its cells are filled and no value repeats where it may not.
    pub fn holds(&self, values: &[u8]) -> bool {
        let own = self.cells().iter().map(|&cell| values[usize::from(cell)]);
        match self {
            Self::Pair(pair) => pair.holds(values),
            Self::Sum(sum) => sum.holds(own),
            Self::Table(table) => table.holds(own),
            Self::Tally(tally) => tally.holds(own),
            Self::Stretches(stretches) => stretches.holds(own),
            Self::Automaton(automaton) => automaton.holds(own),
        }
    }

    /// Automata that together say the same of cells with these candidates, each by one path for a
    /// solution. Each may have `room` edges.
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

    /// Its kind, and all that there is to it beside its cells. Stored files depend on these.
    pub fn words(&self) -> (&'static str, Vec<u64>) {
        match self {
            Self::Pair(pair) => ("pair", pair.relation.partners().to_vec()),
            Self::Sum(sum) => {
                let numbers = sum.factors.iter().chain([&sum.total]);
                ("sum", numbers.map(|&number| i64::from(number) as u64).collect())
            }
            Self::Table(table) => ("table", table.rows.clone()),
            Self::Tally(tally) => ("tally", tally.counts.clone()),
            Self::Stretches(own) => ("stretches", vec![own.sum.into(), own.is_loop.into()]),
            Self::Automaton(automaton) => {
                let edges = automaton.layers().flatten();
                let words = edges.flat_map(|edge| [edge.from.into(), edge.to.into(), edge.values]);
                ("automaton", words.collect())
            }
        }
    }

    /// About how many words it holds.
    pub fn size(&self) -> usize {
        self.cells().len()
            + match self {
                Self::Pair(_) | Self::Sum(_) | Self::Stretches(_) => 0,
                Self::Table(table) => table.rows.len(),
                Self::Tally(tally) => tally.counts.len(),
                Self::Automaton(automaton) => 2 * automaton.edges(),
            }
    }
}
