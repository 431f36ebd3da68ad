//! Checks the solution that a record states.

use super::record::Record;
use super::syntax::cells::read_solution;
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

impl Puzzle {
    /// Reads a text as values for the cells of this puzzle, the way in which a stated solution is read. Extra
    /// cells that the text leaves out are blank. `None` if the text is anything else.
    ///
    /// ```
    /// use quadrille::sudoku::Puzzle;
    ///
    /// let puzzle: Puzzle = "(0-2)1../...".parse()?;
    /// assert!(puzzle.is_solution(&puzzle.read_grid("102 021").unwrap()));
    /// # Ok::<(), quadrille::ParseError>(())
    /// ```
    pub fn read_grid(&self, text: &str) -> Option<Grid> {
        read_solution(text.as_bytes(), self)?.ok()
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
        if lacks_extra_cells(stated) && !matches!(verdict, Verdict::None) {
            let cell = puzzle.first_fault_in_grid(stated)?;
            return Some(Misstatement { cell: Some(cell), detail: format!(" at {cell}") });
        }
        // The rules' definitions decide, since they share nothing with the solver.
        if puzzle.is_solution(stated) {
            return None;
        }
        let cell = puzzle.first_fault(stated);
        let detail = cell.map(|cell| format!(" at {cell}")).unwrap_or_default();
        return Some(Misstatement { cell, detail });
    };
    let is_stated = |cell: &Cell| only.geometry().is_in_grid(*cell) || !lacks_extra_cells(stated);
    let cell = only.differences(stated).into_iter().find(is_stated)?;
    let detail =
        format!(" at {cell}: {} should be {}", stated.symbol_at(cell), only.symbol_at(cell));
    Some(Misstatement { cell: Some(cell), detail })
}

/// Whether a solution is stated for the grid alone, as most programs do.
fn lacks_extra_cells(stated: &Grid) -> bool {
    let extra = &stated.values()[stated.geometry().grid_cell_count()..];
    !extra.is_empty() && extra.iter().all(|&code| code == 0)
}
