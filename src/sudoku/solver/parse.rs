//! Parses a puzzle, which takes a search where the text has more than the puzzle can hold.

use std::str::FromStr;

use super::Solver;
use crate::runtime::Budget;
use crate::sudoku::formats::read::Record;
use crate::sudoku::model::Puzzle;
use crate::text::ParseError;

/// Parsing has no budget of its own, and must end. Few published puzzles take more.
const MOST_NODES: u64 = 20_000_000;

/// Reads exactly one puzzle, in any form that a [`Reader`](crate::sudoku::Reader) detects.
///
/// A puzzle cannot hold prose or drawings. Where those may be rules, it is an error unless the
/// verdict [stands](crate::sudoku::Doubt::lets_stand) without them. Parse a [`Record`] to get the
/// puzzle together with its doubt.
impl FromStr for Puzzle {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let record: Record = text.parse()?;
        let puzzle = record.puzzle().map_err(Clone::clone)?;
        if let Some(doubt) = record.doubt() {
            let outcome = Solver::new().budget(Budget::new().nodes(MOST_NODES)).check(puzzle);
            if !outcome.is_ok_and(|outcome| doubt.lets_stand(&outcome.value)) {
                return Err(ParseError::new(record.line(), None, doubt.reason(None)));
            }
        }
        Ok(puzzle.clone())
    }
}
