//! Works out what a book prints about a puzzle.

use super::rate::{RateError, Steps};
use crate::runtime::{Outcome, SearchError, Verdict};
use crate::sudoku::formats::write::BookEntry;
use crate::sudoku::logic::Technique;
use crate::sudoku::logic::ladder::Reach;
use crate::sudoku::model::Puzzle;
use crate::sudoku::solver::Solver;

impl Solver {
    /// A puzzle with its verdict, a solution and, if it has one, its rating. If the search is stopped,
    /// some of those are missing.
    pub fn book_entry(&self, puzzle: Puzzle) -> Result<Outcome<BookEntry>, SearchError> {
        let mut entry = BookEntry::new(puzzle);
        // Beyond this, a large grid or a killer can take many seconds to rate.
        let for_variants = Reach::up_to_technique(Technique::ForcingChain);
        let reach = if entry.puzzle.is_standard() { Reach::ALL } else { for_variants };
        let checked = match self.rate_within(&entry.puzzle, reach, Steps::Omitted) {
            Ok(outcome) => {
                entry.rating = outcome.value.rating;
                outcome.map(|rated| rated.verdict)
            }
            Err(RateError::Rule { .. }) => self.check(&entry.puzzle)?,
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
