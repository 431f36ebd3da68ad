//! The kinds of propagator, and what each takes.

use super::any_of::Frame;
use super::arcs::Arcs;
use super::distinct::Distinct;
use super::partition;
use super::paths::PackedAutomaton;
use super::rank::RankPropagator;
use super::runs::RunsPropagator;
use super::sum::SumPropagator;
use super::tally::TallyPropagator;
use crate::sudoku::constraints::{Connected, Partition, Stretches, Table, Variety};
use crate::sudoku::grid::digits::Digits;

/// The bits of a narrow lane.
pub(super) const NARROW: usize = 16;

pub(super) enum Propagator {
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
    Rank(Box<RankPropagator>),
    Connected(Connected),
    Partition(Partition),
    /// Fails if a partition has left the first of these cells no label, so that the blame falls near it.
    HasLabel(Vec<u16>),
    Runs(RunsPropagator),
    Variety(Variety),
    EnterDisjunction(Frame),
    /// The values that a branch allows in some cells.
    Restrict(Vec<(u16, Digits)>),
    EndBranch(Frame),
    LeaveDisjunction(Frame),
}

impl Propagator {
    /// Whether it may ask for a guess to be made before any others.
    pub fn urges_guesses(&self) -> bool {
        matches!(self, Self::Rank(_) | Self::Runs(_))
    }

    /// The cells that are to blame if it fails.
    pub fn cells(&self) -> &[u16] {
        match self {
            Self::Mirror(_)
            | Self::Unmirror(_)
            | Self::EnterDisjunction(_)
            | Self::Restrict(_)
            | Self::EndBranch(_) => &[],
            Self::SameValues([cells, _])
            | Self::Arcs(Arcs { cells, .. })
            | Self::Distinct(Distinct { cells, .. })
            | Self::Sum(SumPropagator { cells, .. })
            | Self::Table(Table { cells, .. })
            | Self::Stretches(Stretches { cells, .. })
            | Self::Automaton(PackedAutomaton { cells, .. })
            | Self::Connected(Connected { cells, .. })
            | Self::Partition(Partition { cells, .. })
            | Self::HasLabel(cells)
            | Self::Variety(Variety { cells, .. })
            | Self::LeaveDisjunction(Frame { cells, .. }) => cells,
            Self::Rank(rank) => &rank.blamed,
            Self::Tally(propagator) => &propagator.tally.cells,
            Self::Runs(propagator) => &propagator.runs.cells,
        }
    }

    /// About how many vector instructions it takes.
    pub fn cost(&self, value_count: usize) -> usize {
        match self {
            Self::Arcs(arcs) => arcs.cost(),
            Self::Distinct(distinct) => distinct.cost(),
            Self::SameValues([cells, _]) | Self::Mirror(cells) | Self::Unmirror(cells) => {
                8 * cells.len()
            }
            Self::Sum(sum) => sum.cost(),
            Self::Tally(tally) => tally.cost(),
            Self::Table(table) => 6 * table.rows.len(),
            Self::Stretches(line) => 12 * value_count * line.cells.len() * line.starts().len(),
            Self::Automaton(automaton) => automaton.cost(),
            Self::Rank(_) => 30 * value_count * value_count,
            Self::Connected(area) => 100 * area.cells.len() * area.cells.len().div_ceil(NARROW - 1),
            Self::Partition(partition) => 60 * value_count * partition.cells.len(),
            Self::HasLabel(_) => 0,
            Self::Runs(runs) => runs.cost(),
            Self::Variety(variety) => 100 + 25 * variety.cells.len(),
            Self::Restrict(allowed) => 5 * allowed.len(),
            Self::EnterDisjunction(frame) | Self::LeaveDisjunction(frame) => 5 * frame.cells.len(),
            Self::EndBranch(frame) => 10 * frame.cells.len(),
        }
    }

    /// Whether its numbers do not fit a narrow lane.
    pub fn is_wide(&self, value_count: usize) -> bool {
        match self {
            Self::Sum(sum) => sum.is_wide(),
            Self::Tally(_) => value_count >= NARROW,
            Self::Stretches(line) => line.sum as usize >= NARROW,
            _ => false,
        }
    }

    /// How many slots of scratch space it needs, from the first on.
    pub fn scratch(&self, value_count: usize) -> usize {
        match self {
            Self::Automaton(automaton) => 2 * automaton.words,
            Self::Rank(_) => 4 * value_count,
            Self::Partition(regions) => partition::scratch(regions, value_count),
            Self::Runs(runs) => runs.scratch(),
            Self::EnterDisjunction(frame) => frame.end(),
            _ => 2 * self.cells().len().max(value_count),
        }
    }

    /// The frame, if this is a step of a disjunction.
    pub fn frame_mut(&mut self) -> Option<&mut Frame> {
        match self {
            Self::EnterDisjunction(frame)
            | Self::EndBranch(frame)
            | Self::LeaveDisjunction(frame) => Some(frame),
            _ => None,
        }
    }
}
