//! Puzzles as text that reads back the same.

use std::fmt;

use super::symbols;
use crate::sudoku::grid::Cell;
use crate::sudoku::grid::alphabet::NO_CANDIDATE;
use crate::sudoku::model::Puzzle;

impl Puzzle {
    /// The candidates of each cell as one line, where a value is at its own place or `.`; for a
    /// 9×9, 729 characters. `None` unless the side is from 5 to 9.
    pub fn to_marks(&self) -> Option<String> {
        let side = Some(self.givens().side() as u8).filter(|side| (5..=9).contains(side))?;
        let symbol = |cell: Cell, value: u8| {
            if self.allowed(cell).any(|own| own == value) { b'0' + value } else { b'.' }
        };
        Some(
            self.givens()
                .cells()
                .flat_map(|cell| (1..=side).map(move |value| char::from(symbol(cell, value))))
                .collect(),
        )
    }

    /// The cells as one line, without the rules: the givens, or the candidates if there are pencil
    /// marks. Where no line can hold those, it is the [JSON of f-puzzles](Self::to_fpuzzles).
    ///
    /// Past 9×9, a few givens may fit several alphabets. Blanks are then written as `0`, or the values
    /// as numbers, so that the line reads back.
    pub fn to_line(&self) -> String {
        match self.has_marks() {
            true => self.to_marks().unwrap_or_else(|| self.to_fpuzzles()),
            false => symbols::line(self.givens()),
        }
    }

    /// The puzzle in a frame: its givens, or each cell's candidates if there are pencil marks.
    pub fn draw(&self) -> String {
        let mut shown = self.clone();
        if !self.has_marks() {
            shown = shown.with_alphabet(symbols::alphabet_in_frame(self.givens()));
        }
        self.rules().draw(|cell| shown.cell_text(cell), |_, padded| padded)
    }

    pub(super) fn cell_text(&self, cell: Cell) -> String {
        let givens = self.givens();
        match Vec::from_iter(self.allowed(cell).map(|value| givens.symbol(value))) {
            marks if marks.len() == givens.side() => givens.symbol(0),
            marks if marks.is_empty() => NO_CANDIDATE.into(),
            marks => {
                marks.join(if givens.symbol(givens.side() as u8).len() > 1 { "/" } else { "" })
            }
        }
    }
}

/// [One line](Puzzle::to_line), then a tab and `rules=` with the rules unless they are plain.
impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let line = self.to_line();
        if self.is_standard() || self.rules().is_plain() || line.starts_with('{') {
            return f.pad(&line);
        }
        write!(f, "{line}\trules={}", self.rules())
    }
}

crate::runtime::serialize_as_text!(Puzzle);
