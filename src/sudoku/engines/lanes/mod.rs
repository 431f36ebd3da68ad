//! The `lanes` engine: one 9×9 puzzle in each 16-bit lane of a vector.
//!
//! The search runs in rounds. A round propagates all lanes at once, without a branch
//! ([`board`]). The lanes are then transposed into one [`grid`] each, where a dead or solved lane
//! backtracks or takes the next puzzle ([`search`]). A stalled lane takes a quick guess ([`branch`]),
//! or waits in a [`queue`] for a better guess ([`score`]). Every round is the same and lanes never mix, so
//! a puzzle's answer depends on neither its neighbours nor the width of the vectors.
//!
//! A hard puzzle, or one with many solutions, can have all lanes to itself ([`shared`]).

mod board;
mod branch;
mod grid;
mod lane;
mod queue;
mod score;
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
    /// How many solutions to write out.
    pub keep: usize,
    /// The budget of each puzzle. A puzzle's first round is one node, and each guess another.
    pub budget: &'a Budget,
}

/// Why the search of a puzzle ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum End {
    /// Every solution was counted.
    Exhausted,
    /// The request's limit on solutions was reached.
    Limit,
    /// Too many guesses brought no new solution: the puzzle needs another engine.
    Thrashed,
    Stopped(Stop),
}

/// The result for one puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Finding {
    pub found: u64,
    pub guesses: u64,
    pub end: End,
}

/// A finding for each puzzle, in order.
#[derive(Debug, Default, PartialEq, Eq)]
pub(crate) struct Answers {
    pub findings: Vec<Finding>,
    /// Room for `keep` solutions of each puzzle. They lie apart from the findings, so that a mere
    /// verdict touches little memory.
    solutions: Vec<[u8; 81]>,
    keep: usize,
}

impl Answers {
    /// The solutions of a puzzle that were kept.
    #[inline]
    pub fn solutions(&self, puzzle: usize) -> &[[u8; 81]] {
        let kept = self.findings[puzzle].found.min(self.keep as u64) as usize;
        &self.solutions[puzzle * self.keep..][..kept]
    }
}

/// Searches all the puzzles, as many at a time as there are lanes.
pub(crate) fn solve(starts: &[Start<'_>], request: &Request<'_>) -> Answers {
    // A cancelled search just returns, and leaves this end on every puzzle that it has not finished.
    let unfinished = Finding { found: 0, guesses: 0, end: End::Stopped(Stop::Cancelled) };
    let mut answers = Answers {
        findings: vec![unfinished; starts.len()],
        solutions: vec![[0; 81]; starts.len() * request.keep],
        keep: request.keep,
    };
    request.level.run(search::Rounds { starts, request, answers: &mut answers });
    answers
}
