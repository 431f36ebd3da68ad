//! The `houses` kernel: a puzzle in each lane of a vector, under any rules that only make cells differ.
//!
//! It serves batches of puzzles that share their rules, at any side up to 16. A round [strikes out](crate::sudoku::network::HouseTables)
//! candidates in all lanes at once. Each lane then backtracks, takes the next puzzle, or guesses ([`search`]).
//! Once no puzzle waits, a search hands branches to idle lanes. So which solution a puzzle meets first
//! depends on its neighbours.

#![allow(
    clippy::needless_range_loop,
    reason = "an iterator's methods may stay out of line, and then lose their caller's vector level"
)]

mod search;

use crate::runtime::{Budget, VectorLevel};
use crate::sudoku::constraints::{Constraints, Layout};
use crate::sudoku::grid::Grid;
use crate::sudoku::model::Puzzle;

pub(crate) const NAME: &str = "houses";
/// The meter's work for a guess, for each cell.
pub(crate) const WORK_PER_CELL: u64 = 4;
/// The bits of a lane.
const MOST_VALUES: usize = 16;

#[derive(Clone, Copy)]
pub(crate) struct Start<'a> {
    pub puzzle: &'a Puzzle,
    /// A cell, and a value that it may not hold.
    pub barred: Option<(usize, u8)>,
    /// Values to try first, since a solution near to them is likely. It may be empty, or have blanks.
    pub near: &'a [u8],
}

/// What to look for in each puzzle, and when to give up.
pub(crate) struct Request<'a> {
    pub level: VectorLevel,
    /// Stop at this many solutions; at least 1.
    pub limit: u64,
    /// How many solutions to keep.
    pub keep: usize,
    /// A puzzle is given up after this many dead ends.
    pub most_dead_ends: u64,
    /// Only its cancel flag counts.
    pub budget: &'a Budget,
}

/// The result for one puzzle.
#[derive(Clone, Default)]
pub(crate) struct Finding {
    pub found: u64,
    pub guesses: u64,
    dead_ends: u64,
    /// Whether it has met every solution, or as many as the limit.
    pub is_finished: bool,
    pub kept: Vec<Grid>,
}

/// Whether the kernel can enforce these rules.
pub(crate) fn takes(layout: &Layout) -> bool {
    let Constraints { groups: _, choices, apart, others } = &layout.constraints;
    layout.value_count <= MOST_VALUES && choices.is_empty() && apart.is_empty() && others.is_empty()
}

/// Searches some puzzles that all have the same rules.
pub(crate) fn solve(starts: &[Start<'_>], request: &Request<'_>) -> Vec<Finding> {
    let Some(first) = starts.first() else { return Vec::new() };
    let mut search = search::Search::new(first.puzzle.rules().house_tables(), starts, request);
    request.level.run(&mut search);
    search.findings
}
