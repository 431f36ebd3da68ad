//! The two compact forms of a 9×9 killer.

use super::WriteError;
use crate::sudoku::formats::killer::{ARROWS, SUMS, has_enough_arrows};
use crate::sudoku::grid::Cell;
use crate::sudoku::model::Puzzle;
use crate::sudoku::rules::{Rule, Variant};

/// A cage's cells and its sum, which is 0 for none.
type Cage<'a> = (&'a [Cell], u32);

impl Puzzle {
    /// A killer in 81 characters: each cage's sum in its first cell, and arrows to that in the others.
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
        for (cells, sum) in self.cages(FORM, false)? {
            let mut reached = vec![cells[0]];
            text[9 * cells[0].row + cells[0].column] =
                *SUMS.get(sum as usize).ok_or_else(|| refusal("a sum over 45"))?;
            while reached.len() < cells.len() {
                let leads_in = |&(symbol, (down, across)): &(u8, (isize, isize))| {
                    let is_next = |cell: &&Cell| {
                        !reached.contains(cell)
                            && cell.moved(down, across).is_some_and(|to| reached.contains(&to))
                    };
                    Some((*cells.iter().find(is_next)?, symbol))
                };
                let (cell, symbol) =
                    ARROWS.iter().find_map(leads_in).ok_or_else(|| refusal("a cage in pieces"))?;
                text[9 * cell.row + cell.column] = symbol;
                reached.push(cell);
            }
        }
        match has_enough_arrows(&text) {
            true => Ok(String::from_iter(text.map(char::from))),
            false => Err(refusal("so few cages that it would be taken for givens")),
        }
    }

    /// A killer as `3x3::k:` and a number for each cell, or `3x3:d:k:` with both diagonals.
    ///
    /// # Errors
    /// Unless it is a 9×9 of nothing but those and cages that have sums and do not overlap.
    pub fn to_killer_numbers(&self) -> Result<String, WriteError> {
        const FORM: &str = "a killer in 81 numbers";
        let cages = self.cages(FORM, true)?;
        let has_diagonals = self.rules().has(Variant::Diagonal);
        // A cell whose sum is 0 is read as one outside all cages.
        let lacks_sum =
            |rule: &&Rule| matches!(rule, Rule::Cage { cells, sum: None } if cells.len() > 1);
        WriteError::of_rules(FORM, self.rules().iter().filter(lacks_sum))?;
        let mut numbers = cages.len() as u64..;
        let number = |cell: Cell| match cages.iter().position(|cage| cage.0.contains(&cell)) {
            Some(cage) => 256 * u64::from(cages[cage].1) + cage as u64,
            None => numbers.next().unwrap_or_default(),
        };
        let numbers = String::from_iter(Cell::all(9).map(number).map(|own| format!("{own}:")));
        Ok(format!("3x3:{}:k:{numbers}", if has_diagonals { "d" } else { "" }))
    }

    fn cages(
        &self,
        form: &'static str,
        takes_diagonals: bool,
    ) -> Result<Vec<Cage<'_>>, WriteError> {
        let rules = self.rules();
        let mut cages = Vec::<Cage<'_>>::new();
        let mut foreign = Vec::new();
        let refusal = |what: &str| Err(WriteError { form, what: what.into() });
        if rules.side() != 9 || rules.box_shape() != Some((3, 3)) {
            return refusal("another grid than 9×9 with boxes");
        }
        for rule in rules.iter() {
            match rule {
                Rule::Named(Variant::MainDiagonal | Variant::AntiDiagonal)
                    if takes_diagonals && rules.has(Variant::Diagonal) => {}
                Rule::Cage { cells, sum: sum @ (None | Some(1..=255)) } if !cells.is_empty() => {
                    cages.push((cells, sum.unwrap_or(0)))
                }
                _ => foreign.push(rule),
            }
        }
        WriteError::of_rules(form, foreign)?;
        if self.givens().filled() > 0 || self.has_marks() {
            refusal("givens or pencil marks")
        } else if Cell::all(9)
            .any(|cell| cages.iter().filter(|cage| cage.0.contains(&cell)).count() > 1)
        {
            refusal("cages that overlap")
        } else {
            Ok(cages)
        }
    }
}
