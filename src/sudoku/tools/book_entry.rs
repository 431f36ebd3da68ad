//! Works out what a book prints about a puzzle.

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
            Ok(outcome) => {
                entry.rating = outcome.value.rating;
                outcome.map(|rated| rated.verdict)
            }
            Err(RateError::NotPlain) => self.check(&entry.puzzle)?,
            Err(RateError::Search(error)) => return Err(error),
        };
        Ok(checked.map(|verdict| {
            if let Verdict::Unique(solution) | Verdict::Multiple(solution, _) = &verdict {
                entry.solution = Some(solution.clone());
            }
            BookEntry { verdict: verdict.bare(), ..entry }
        }))
    }
}
