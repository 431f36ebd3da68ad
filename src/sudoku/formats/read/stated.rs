//! Checks the solution that a record states.

use super::record::Record;
use crate::runtime::Verdict;
use crate::sudoku::grid::{Cell, Grid};
use crate::sudoku::model::Puzzle;
use crate::text::ParseError;

/// What is wrong with a stated solution. It displays as a sentence.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the stated solution is wrong{detail}")]
pub struct Misstatement {
    cell: Option<Cell>,
    detail: String,
}

impl Misstatement {
    /// The first cell that is wrong, unless the solution cannot be read at all.
    pub fn cell(&self) -> Option<Cell> {
        self.cell
    }
}

impl Record {
    /// What is wrong with the solution that it states, if it states a wrong one. `verdict` is that
    /// of its puzzle; if that is unique, the message also gives the right value.
    ///
    /// ```
    /// use quadrille::sudoku::{Cell, Reader};
    ///
    /// let text = "puzzle,solution\n1234341221434...,1234341221434322\n";
    /// let record = Reader::new(text.as_bytes()).next().unwrap()?;
    /// let fault = record.misstatement(&record.puzzle().unwrap().check()).unwrap();
    /// assert_eq!(fault.cell(), Some(Cell::new(3, 3)));
    /// # Ok::<(), quadrille::ReadError>(())
    /// ```
    #[inline]
    pub fn misstatement(&self, verdict: &Verdict<Grid>) -> Option<Misstatement> {
        match (self.stated_solution()?, verdict) {
            (Ok(stated), Verdict::Unique(only)) if stated == only => None,
            (stated, _) => describe(self.puzzle().ok()?, stated, verdict),
        }
    }
}

#[cold]
fn describe(
    puzzle: &Puzzle,
    stated: Result<&Grid, &ParseError>,
    verdict: &Verdict<Grid>,
) -> Option<Misstatement> {
    let stated = match stated {
        Ok(stated) => stated,
        Err(error) => {
            return Some(Misstatement { cell: None, detail: format!(": {}", error.cause()) });
        }
    };
    let Verdict::Unique(only) = verdict else {
        // The rules' definitions decide, since they share nothing with the solver.
        if puzzle.is_solution(stated) {
            return None;
        }
        let cell = puzzle.first_fault(stated);
        let detail = cell.map(|cell| format!(" at {cell}")).unwrap_or_default();
        return Some(Misstatement { cell, detail });
    };
    let cell = *only.differences(stated).first()?;
    let symbol_in = |grid: &Grid| grid.symbol(grid.get(cell).unwrap_or(0));
    let detail = format!(" at {cell}: {} should be {}", symbol_in(stated), symbol_in(only));
    Some(Misstatement { cell: Some(cell), detail })
}
