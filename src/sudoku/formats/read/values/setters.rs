//! The JSON of the programs in which setters make their puzzles.

use serde_json::Value;

use super::{fpuzzles, sudokumaker};
use crate::sudoku::formats::read::dialect::Dialect;
use crate::sudoku::formats::read::judge::Entry;

/// Reads the JSON of f-puzzles or of SudokuMaker. `None` if it is neither.
pub(crate) fn read(line: u64, json: &Value, dialect: &mut Dialect) -> Option<Entry> {
    let object = json.as_object()?;
    if fpuzzles::is_one(object) {
        Some(fpuzzles::read(line, object, dialect))
    } else {
        sudokumaker::is_one(object).then(|| sudokumaker::read(line, object, dialect))
    }
}
