//! The two compact forms of a 9×9 killer.

use super::WriteError;
use crate::sudoku::formats::killer::{ARROWS, SUMS, has_enough_arrows};
use crate::sudoku::grid::Cell;
use crate::sudoku::model::Puzzle;
use crate::sudoku::rules::{Rule, Variant};

struct Cage<'a> {
    cells: &'a [Cell],
    /// The sum, or 0 if the cage has none.
    sum: u32,
}

/// Whether a form can say that a puzzle has both diagonals.
#[derive(Clone, Copy, PartialEq)]
enum Diagonals {
    Allowed,
    Refused,
}

impl Puzzle {
    /// A killer in 81 characters: each cage's sum in its first cell, and in each other cell an arrow
    /// that leads towards the first.
    ///
    /// ```
    /// let puzzle: quadrille::sudoku::Puzzle = ".Cage~17~R1C1~R1C2~R1C3~R1C4~R2C1".parse()?;
    /// assert!(puzzle.to_killer()?.starts_with("H<<<00000^00"));
    /// assert_eq!(puzzle.to_killer()?.parse(), Ok(puzzle));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// Unless it is a 9×9 of nothing but cages, which hang together and do not overlap.
    pub fn to_killer(&self) -> Result<String, WriteError> {
        const FORM: &str = "a killer in 81 characters";
        let mut text = [b'0'; 81];
        let refusal = |what: &str| WriteError { form: FORM, what: what.into() };
        for Cage { cells, sum } in self.killer_cages(FORM, Diagonals::Refused)? {
            let first = cells[0];
            let sum_symbol = *SUMS.get(sum as usize).ok_or_else(|| refusal("a sum over 45"))?;
            text[9 * first.row + first.column] = sum_symbol;
            let mut reached = vec![first];
            while reached.len() < cells.len() {
                let (cell, arrow) =
                    next_arrow(cells, &reached).ok_or_else(|| refusal("a cage in pieces"))?;
                text[9 * cell.row + cell.column] = arrow;
                reached.push(cell);
            }
        }
        if !has_enough_arrows(&text) {
            return Err(refusal("so few cages that it would be taken for givens"));
        }
        Ok(String::from_iter(text.map(char::from)))
    }

    /// A killer as `3x3::k:` and a number for each cell, or `3x3:d:k:` with both diagonals.
    ///
    /// # Errors
    /// Unless it is a 9×9 of nothing but the two diagonals and cages that have sums and do not overlap.
    pub fn to_killer_numbers(&self) -> Result<String, WriteError> {
        const FORM: &str = "a killer in 81 numbers";
        let cages = self.killer_cages(FORM, Diagonals::Allowed)?;
        // A cell whose sum is 0 is read as one outside all cages.
        let lacks_sum =
            |rule: &&Rule| matches!(rule, Rule::Cage { cells, sum: None } if cells.len() > 1);
        WriteError::of_rules(FORM, self.rules().iter().filter(lacks_sum))?;
        let diagonals = if self.rules().has(Variant::Diagonal) { "d" } else { "" };
        let mut text = format!("3x3:{diagonals}:k:");
        // A cell's number is 256 times its cage's sum, plus the index of the cage. Each cell outside
        // all cages gets an unused index.
        let mut unused_index = cages.len() as u64;
        for cell in Cell::all(9) {
            if let Some(index) = cages.iter().position(|cage| cage.cells.contains(&cell)) {
                let number = 256 * u64::from(cages[index].sum) + index as u64;
                text += &format!("{number}:");
            } else {
                text += &format!("{unused_index}:");
                unused_index += 1;
            }
        }
        Ok(text)
    }

    /// The cages, or an error if the puzzle has anything else that a compact form cannot hold.
    fn killer_cages(
        &self,
        form: &'static str,
        diagonals: Diagonals,
    ) -> Result<Vec<Cage<'_>>, WriteError> {
        let rules = self.rules();
        let refusal = |what: &str| WriteError { form, what: what.into() };
        if !self.givens().is_usual() || rules.side() != 9 || rules.box_shape() != Some((3, 3)) {
            return Err(refusal("another grid than 9×9 with boxes"));
        }
        let mut cages = Vec::new();
        let mut refused = Vec::new();
        for rule in rules.iter() {
            match rule {
                Rule::Named(Variant::MainDiagonal | Variant::AntiDiagonal)
                    if diagonals == Diagonals::Allowed && rules.has(Variant::Diagonal) => {}
                Rule::Cage { cells, sum: sum @ (None | Some(1..=255)) } if !cells.is_empty() => {
                    cages.push(Cage { cells, sum: sum.unwrap_or(0) });
                }
                _ => refused.push(rule),
            }
        }
        WriteError::of_rules(form, refused)?;
        if self.givens().filled() > 0 || self.has_marks() {
            return Err(refusal("givens or pencil marks"));
        }
        for cell in Cell::all(9) {
            if cages.iter().filter(|cage| cage.cells.contains(&cell)).count() > 1 {
                return Err(refusal("cages that overlap"));
            }
        }
        Ok(cages)
    }
}

/// A cell of the cage that is not reached yet, and the arrow that leads from it to a reached cell.
fn next_arrow(cage: &[Cell], reached: &[Cell]) -> Option<(Cell, u8)> {
    for &(arrow, (down, across)) in ARROWS.iter() {
        for &cell in cage {
            if !reached.contains(&cell)
                && let Some(target) = cell.moved(down, across)
                && reached.contains(&target)
            {
                return Some((cell, arrow));
            }
        }
    }
    None
}
