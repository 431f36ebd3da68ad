//! The constraints as propagators, each of which strikes out candidates that it cannot use.
//!
//! A [`Network`] is made once for some rules, with the sums and sets that they [imply](implied). A
//! guess touches most propagators anyway, so a [`Board`] keeps no queue. It runs them all, without a
//! branch, on many nodes of a search at once: one in each [lane](lanes) of a vector. Each is sound, and
//! exact once its cells are filled.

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
pub(crate) use pass::Board;

use super::constraints::{Choice, Constraint, Constraints, Layout, Pair, Relation};
use super::constraints::{Stretches, Sum, Table};
use super::grid::digits::{self, Digits};
use arcs::Arcs;
use cell_set::CellSet;
use distinct::{Distinct, Values};
use paths::Paths;
use sum::Total;
use tally::Counted;

/// The bits of a narrow lane.
const NARROW: usize = 16;
/// With more sets of values than this, the bounds of a sum are the better bargain.
const MOST_SETS: usize = 64;

/// Vector instructions outside the propagators, and in a unit of the meter's work.
const COST_PER_CELL: usize = 30;
const COST_PER_WORK: usize = 5;

enum Propagator {
    Arcs(Arcs),
    Distinct(Distinct),
    /// Two sets of cells with the same values.
    Twins([Vec<u16>; 2]),
    /// These two stand around all totals.
    Mirror(Vec<u16>),
    Unmirror(Vec<u16>),
    Total(Total),
    Tally(Counted),
    Table(Table),
    Stretches(Stretches),
    Automaton(Paths),
}

impl Propagator {
    /// The cells that are to blame if it fails.
    fn cells(&self) -> &[u16] {
        match self {
            Self::Mirror(_) | Self::Unmirror(_) => &[],
            Self::Twins([cells, _])
            | Self::Arcs(Arcs { cells, .. })
            | Self::Distinct(Distinct { cells, .. })
            | Self::Total(Total { cells, .. })
            | Self::Table(Table { cells, .. })
            | Self::Stretches(Stretches { cells, .. })
            | Self::Automaton(Paths { cells, .. }) => cells,
            Self::Tally(own) => &own.tally.cells,
        }
    }

    /// About how many vector instructions it takes.
    fn cost(&self, side: usize) -> usize {
        match self {
            Self::Arcs(own) => own.cost(),
            Self::Distinct(own) => own.cost(),
            Self::Twins([cells, _]) | Self::Mirror(cells) | Self::Unmirror(cells) => {
                8 * cells.len()
            }
            Self::Total(own) => own.cost(),
            Self::Tally(own) => own.cost(),
            Self::Table(own) => 6 * own.rows.len(),
            Self::Stretches(own) => 12 * side * own.cells.len() * own.starts().len(),
            Self::Automaton(own) => own.cost(),
        }
    }

    /// Whether its numbers do not fit a narrow lane.
    fn is_wide(&self, side: usize) -> bool {
        match self {
            Self::Total(own) => own.is_wide(),
            Self::Tally(_) => side >= NARROW,
            Self::Stretches(own) => own.sum as usize >= NARROW,
            _ => false,
        }
    }

    fn scratch(&self, side: usize) -> usize {
        if let Self::Automaton(own) = self {
            2 * own.words
        } else {
            2 * self.cells().len().max(side)
        }
    }
}

pub(crate) struct Network {
    side: usize,
    all: Digits,
    /// In the order in which they are run.
    propagators: Vec<Propagator>,
    /// That of one pass, for the meter.
    pub work: usize,
    /// The most slots that one needs to work in.
    scratch: usize,
    /// Whether it takes lanes of 64 bits.
    pub is_wide: bool,
}

impl Network {
    pub fn new(layout: &Layout) -> Self {
        let side = layout.side;
        let Constraints { groups, choices, apart, others } = &layout.constraints;
        let relation = Relation::new(side, |a, b| (a - b).abs() > 1);
        let mut pairs =
            Vec::from_iter(apart.iter().map(|&cells| Pair { cells, relation: relation.clone() }));
        let mut sums = Vec::new();
        let mut last = Vec::new();
        let stated = others.iter().enumerate().filter(|own| !layout.restated.contains(&own.0));
        for constraint in stated.map(|own| own.1).chain(&layout.hints) {
            match constraint.clone() {
                Constraint::Pair(pair) => pairs.push(pair),
                Constraint::Sum(sum) => sums.push(sum),
                Constraint::Table(table) => last.push(Propagator::Table(table)),
                Constraint::Tally(own) => last.push(Propagator::Tally(Counted::new(own, layout))),
                Constraint::Stretches(own) => last.push(Propagator::Stretches(own)),
                Constraint::Automaton(own) => last.push(Propagator::Automaton(Paths::new(&own))),
            }
        }
        let distinct =
            |cells: &[u16], values| Propagator::Distinct(Distinct::new(cells, values, layout));
        let mut all =
            Vec::from_iter(layout.houses.iter().map(|cells| distinct(cells, Values::Every)));
        all.extend(groups.iter().map(|cells| distinct(cells, Values::Any)));
        all.extend(Arcs::all(&pairs, layout).into_iter().map(Propagator::Arcs));
        all.extend(choices.iter().map(|own| distinct(&own.cells, Values::OneOf(own.sets.clone()))));
        all.extend(last);

        all.extend(implied::twins(layout).into_iter().map(Propagator::Twins));

        let known = Vec::from_iter(choices.iter().filter_map(sum_of).chain(sums.iter().cloned()));
        let implied = [implied::sums(&known, layout), merged::sums(&sums, layout)];
        let mut totals = Vec::new();
        for sum in sums.iter().chain(implied.iter().flatten()) {
            let total = Total::new(sum, layout);
            let sets = total
                .cage_sum(sum)
                .map(|own| digits::with_sum(side, sum.cells.len(), own, MOST_SETS));
            match sets.filter(|sets| sets.len() <= MOST_SETS) {
                Some(sets) => all.push(distinct(&sum.cells, Values::OneOf(sets))),
                None => totals.push(Propagator::Total(total)),
            }
        }
        let summed = CellSet::of(totals.iter().flat_map(Propagator::cells).copied(), layout);
        all.push(Propagator::Mirror(summed.cells().collect()));
        all.extend(totals);
        all.push(Propagator::Unmirror(summed.cells().collect()));

        let cost =
            all.iter().map(|own| 10 + own.cost(side)).sum::<usize>() + COST_PER_CELL * side * side;
        Self {
            side,
            all: digits::all(side),
            scratch: all.iter().map(|own| own.scratch(side)).max().unwrap_or(0),
            is_wide: side > NARROW
                || all.len() > u16::MAX.into()
                || all.iter().any(|own| own.is_wide(side)),
            work: cost / COST_PER_WORK,
            propagators: all,
        }
    }

    /// For each propagator, the cells that are to blame if it fails.
    pub fn scopes(&self) -> impl Iterator<Item = &[u16]> {
        self.propagators.iter().map(Propagator::cells)
    }

    #[inline]
    pub fn scope(&self, number: usize) -> &[u16] {
        self.propagators[number].cells()
    }
}

/// The equation that a choice implies, if all its sets have one sum.
fn sum_of(Choice { cells, sets }: &Choice) -> Option<Sum> {
    let total = digits::total(*sets.first()?);
    let is_one = sets.iter().all(|&set| digits::total(set) == total);
    is_one.then(|| Sum::new(cells.iter().map(|&cell| (cell, 1)), total as i32))
}
