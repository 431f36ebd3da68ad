//! The `lanes` engine: one 9×9 puzzle in each 16-bit lane of a vector.
//!
//! The search runs in rounds. A round propagates all lanes at once, without a branch
//! ([`board`]). The lanes are then transposed into one [`grid`] each, where a stalled one
//! guesses ([`branch`]) and a dead or solved one backtracks or takes the next puzzle
//! ([`search`]). Every round is the same and lanes never mix, so a puzzle's answer depends
//! on neither its neighbours nor the width of the vectors.
//!
//! A hard puzzle, or one with many solutions, can have all lanes to itself ([`shared`]).

mod board;
mod branch;
mod grid;
mod search;
mod shared;
#[cfg(test)]
mod tests;
mod transpose;

use crate::runtime::{Budget, Stop, VectorLevel};
pub(crate) use shared::{Progress, SharedTree};

/// A puzzle, row by row.
#[derive(Clone, Copy)]
pub(crate) enum Start<'a> {
    /// Digits from 1 to 9, and 0 for a blank. They may clash.
    Givens(&'a [u8; 81]),
    /// Bit `d - 1` allows digit `d`. A cell may allow none.
    Candidates(&'a [u16; 81]),
}

/// What to look for in each puzzle, and when to give up.
pub(crate) struct Request<'a> {
    pub level: VectorLevel,
    /// Stop at this many solutions; at least 1.
    pub limit: u64,
    /// How many solutions to write out; at most 2.
    pub keep: usize,
    /// For each puzzle. Its first round is one node, and each guess another.
    pub budget: &'a Budget,
}

/// Why the search of a puzzle ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum End {
    /// Every solution was counted.
    Exhausted,
    Limit,
    /// Too many guesses brought no new solution: the puzzle needs another engine.
    Thrashed,
    Stopped(Stop),
}

/// The result for one puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Finding {
    pub found: u64,
    /// The first `min(found, keep)` are valid.
    pub solutions: [[u8; 81]; 2],
    pub guesses: u64,
    pub end: End,
}

/// Replaces the contents of `answers` with one answer for each start, in order.
pub(crate) fn solve(starts: &[Start<'_>], request: &Request<'_>, answers: &mut Vec<Finding>) {
    // A cancelled search just returns, and leaves this end on all that it has not finished.
    let unfinished = Finding {
        found: 0,
        solutions: [[0; 81]; 2],
        guesses: 0,
        end: End::Stopped(Stop::Cancelled),
    };
    answers.clear();
    answers.resize(starts.len(), unfinished);
    request.level.run(search::Rounds { starts, request, answers });
}
