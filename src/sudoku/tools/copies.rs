//! Copies of a puzzle with other givens or further rules.

use crate::sudoku::grid::Grid;
use crate::sudoku::model::{Puzzle, PuzzleError};
use crate::sudoku::rules::{Rules, RulesError};

impl Puzzle {
    /// A grid, such as a solution, as a puzzle under this puzzle's rules. It has no pencil marks.
    ///
    /// # Errors
    /// If the grid is of another size.
    pub fn with_givens(&self, grid: &Grid) -> Result<Self, PuzzleError> {
        Ok(Self::new(self.rules(), grid.values())?.with_alphabet(grid.alphabet()))
    }

    /// This puzzle under its rules and those of a rule string too.
    ///
    /// ```
    /// use quadrille::sudoku::Puzzle;
    ///
    /// let puzzle: Puzzle = "1............... rules=diagonal".parse()?;
    /// let both: Puzzle = "1............... rules=diagonal,anti-king".parse()?;
    /// assert_eq!(puzzle.with_further_rules("anti-king")?, both);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the rule string has a fault, or does not fit the grid or its rules.
    pub fn with_further_rules(&self, further: &str) -> Result<Self, RulesError> {
        let combined = match self.rule_string() {
            Some(present) => format!("{present},{further}"),
            None => further.to_owned(),
        };
        let mut builder = Rules::on(self.rules().geometry().clone());
        if !combined.is_empty() {
            builder = builder.note(&combined)?;
        }
        let mut copy = Self::under(self.rules(), self.givens.clone()).with_rules(&builder.build()?);
        if !self.has_marks() {
            return Ok(copy);
        }
        for (index, &given) in self.givens.values().iter().enumerate() {
            let allowed = self.allowed_at(index);
            // The marks of a given matter only if they rule it out.
            if given == 0 || allowed == 0 {
                copy.restrict(index, allowed);
            }
        }
        Ok(copy)
    }
}
