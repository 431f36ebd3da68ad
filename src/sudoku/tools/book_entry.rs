//! What a book says of a puzzle.

use super::rate::RateError;
use crate::runtime::{Outcome, SearchError, Verdict};
use crate::sudoku::formats::write::BookEntry;
use crate::sudoku::model::Puzzle;
use crate::sudoku::solver::Solver;

impl Solver {
    /// A puzzle with its verdict, a solution and, if it has one, its rating. If the search is stopped,
    /// some of those are missing.
    pub fn book_entry(&self, puzzle: Puzzle) -> Result<Outcome<BookEntry>, SearchError> {
        let mut entry = BookEntry::new(puzzle);
        let checked = match self.rate(&entry.puzzle) {
            Ok(rated) => rated.map(|rated| {
                entry.rating = rated.rating;
                rated.verdict
            }),
            Err(RateError::NotPlain) => self.check(&entry.puzzle)?,
            Err(RateError::Search(error)) => return Err(error),
        };
        Ok(checked.map(|verdict| {
            if let Verdict::Unique(one) | Verdict::Multiple(one, _) = &verdict {
                entry.solution = Some(one.clone());
            }
            BookEntry { verdict: verdict.bare(), ..entry }
        }))
    }
}
