//! Chooses among the writers for other programs.

use super::{WriteError, fpuzzles_link, iss_link};
use crate::sudoku::formats::read::Record;
use crate::sudoku::model::Puzzle;

/// A form that another program reads. Each has a puzzle on one line, and cannot hold every rule.
///
/// ```
/// use quadrille::sudoku::{ForeignFormat, Puzzle};
///
/// let puzzle: Puzzle = "1............... rules=diagonal".parse()?;
/// let link = ForeignFormat::from_name("link").unwrap().write(&puzzle)?;
/// assert_eq!(link.parse(), Ok(puzzle));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ForeignFormat {
    /// The [JSON of f-puzzles](Puzzle::to_fpuzzles).
    Fpuzzles,
    /// A [link to f-puzzles](fpuzzles_link).
    Link,
    /// The [string of Interactive Sudoku Solver](Puzzle::to_iss).
    Iss,
    /// A [link to Interactive Sudoku Solver](iss_link).
    IssLink,
    /// A [killer in 81 characters](Puzzle::to_killer).
    Killer,
    /// A [killer in 81 numbers](Puzzle::to_killer_numbers).
    KillerNumbers,
}

impl ForeignFormat {
    /// The format that is named `fpuzzles`, `link`, `iss`, `iss-link`, `killer` or `killer-numbers`.
    pub fn from_name(name: &str) -> Option<Self> {
        match name {
            "fpuzzles" => Some(Self::Fpuzzles),
            "link" => Some(Self::Link),
            "iss" => Some(Self::Iss),
            "iss-link" => Some(Self::IssLink),
            "killer" => Some(Self::Killer),
            "killer-numbers" => Some(Self::KillerNumbers),
            _ => None,
        }
    }

    /// Writes a puzzle.
    ///
    /// # Errors
    /// If the other program would get another puzzle.
    pub fn write(self, puzzle: &Puzzle) -> Result<String, WriteError> {
        match self {
            Self::Fpuzzles => puzzle.to_fpuzzles(),
            Self::Link => Ok(fpuzzles_link(&puzzle.to_fpuzzles()?)),
            Self::Iss => puzzle.to_iss(),
            Self::IssLink => Ok(iss_link(&puzzle.to_iss()?)),
            Self::Killer => puzzle.to_killer(),
            Self::KillerNumbers => puzzle.to_killer_numbers(),
        }
    }

    /// Writes a puzzle that was made from a record. If it is still the record's puzzle, f-puzzles
    /// also gets the record's [title, prose and solution](Record::to_json).
    ///
    /// # Errors
    /// If the other program would get another puzzle.
    pub fn write_with_record(self, puzzle: &Puzzle, record: &Record) -> Result<String, WriteError> {
        match self {
            Self::Fpuzzles => fpuzzles_with_record(puzzle, record),
            Self::Link => Ok(fpuzzles_link(&fpuzzles_with_record(puzzle, record)?)),
            _ => self.write(puzzle),
        }
    }
}

fn fpuzzles_with_record(puzzle: &Puzzle, record: &Record) -> Result<String, WriteError> {
    let bare = puzzle.to_fpuzzles()?;
    if record.puzzle() != Ok(puzzle) {
        return Ok(bare);
    }
    Ok(record.to_json().unwrap_or(bare))
}
