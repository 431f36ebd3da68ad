//! What a book says of a puzzle.

use super::rate::RateError;
use crate::runtime::{Outcome, SearchError, Verdict};
use crate::sudoku::formats::write::BookEntry;
use crate::sudoku::model::Puzzle;
use crate::sudoku::solver::Solver;

impl Solver {
    /// A puzzle with a solution and, if it has one, its rating; and whether it is unique, as a printed
    /// puzzle should be.
    pub fn book_entry(
        &self,
        puzzle: Puzzle,
    ) -> Result<Outcome<(BookEntry, Verdict<()>)>, SearchError> {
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
            (entry, verdict.bare())
        }))
    }
}
