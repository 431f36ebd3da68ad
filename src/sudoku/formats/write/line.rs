//! Puzzles as text that reads back the same.

use std::fmt;

use super::borders::Borders;
use super::{shaped, symbols};
use crate::sudoku::grid::Cell;
use crate::sudoku::grid::alphabet::NO_CANDIDATE;
use crate::sudoku::model::Puzzle;

impl Puzzle {
    /// The candidates of each cell as one line, where a value is at its own place or `.`; for a
    /// 9×9, 729 characters. `None` unless it is a usual square with a side from 5 to 9.
    pub fn to_marks(&self) -> Option<String> {
        let side = self.givens().side() as u8;
        if !(5..=9).contains(&side) || !self.givens().is_usual() {
            return None;
        }
        let mut line = String::new();
        for cell in self.givens().cells() {
            for value in 1..=side {
                let is_candidate = self.allowed(cell).any(|candidate| candidate == value);
                line.push(if is_candidate { char::from(b'0' + value) } else { '.' });
            }
        }
        Some(line)
    }

    /// The cells as one line, without the rules: the givens, or the candidates if there are pencil
    /// marks. Where no line can hold the marks, it is the [JSON of f-puzzles](Self::to_json).
    ///
    /// Past 9×9, a few givens may fit several alphabets. Blanks are then written as `0`, or the values
    /// as numbers, so that the line reads back.
    ///
    /// If the geometry is not [usual](crate::sudoku::Geometry::is_usual), the line shows it: `(0-2)1../.[01].+..`
    /// has the values from 0 to 2, two rows, pencil marks in one cell, and two extra cells.
    pub fn to_line(&self) -> String {
        if !self.givens().is_usual() {
            shaped::line(self)
        } else if self.has_marks() {
            self.to_marks().unwrap_or_else(|| self.to_json())
        } else {
            symbols::line(self.givens())
        }
    }

    /// Appends what [`to_line`](Self::to_line) gives, several times faster for a plain 9×9.
    #[inline]
    pub fn write_line(&self, out: &mut Vec<u8>) {
        if self.is_standard() && !self.has_marks() {
            self.givens().write_line(out);
        } else {
            out.extend(self.to_line().bytes());
        }
    }

    /// The puzzle in a frame: its givens, or each cell's candidates if there are pencil marks.
    pub fn draw(&self) -> String {
        let mut shown = self.clone();
        if !self.has_marks() {
            shown = shown.with_alphabet(symbols::alphabet_in_frame(self.givens()));
        }
        self.borders().draw(|cell| shown.cell_text(cell), |_, padded| padded)
    }

    /// Whether the [frame](Self::draw) reads back as these cells. It does for a [usual](crate::sudoku::Geometry::is_usual)
    /// square, but with pencil marks only for a 9×9.
    pub fn frame_reads_back(&self) -> bool {
        self.givens().is_usual() && (!self.has_marks() || self.givens().side() == 9)
    }

    /// The text that follows `rules=`, or `None` if the rules are plain and need none.
    pub fn rule_string(&self) -> Option<String> {
        if self.is_standard() || self.rules().plan().has_only_usual_rules() {
            return None;
        }
        Some(self.rules().to_string())
    }

    /// The comment from which the rules of the grid below it are read, with its line break. It is
    /// empty if the rules are plain.
    pub fn rules_comment(&self) -> String {
        match self.rule_string() {
            Some(rule_string) => format!("# rules={rule_string}\n"),
            None => String::new(),
        }
    }

    /// The [line of candidates](Self::to_marks), then a tab and `rules=` with the rules unless they
    /// are plain.
    pub fn to_marks_with_rules(&self) -> Option<String> {
        let marks = self.to_marks()?;
        Some(match self.rule_string() {
            Some(rule_string) => format!("{marks}\trules={rule_string}"),
            None => marks,
        })
    }

    pub(super) fn borders(&self) -> Borders<'_> {
        Borders { rules: self.rules(), grid: self.givens() }
    }

    /// A cell's candidates, or the symbol of a blank if it may hold every value.
    pub(super) fn cell_text(&self, cell: Cell) -> String {
        let givens = self.givens();
        let candidates: Vec<String> =
            self.allowed(cell).map(|value| givens.symbol(value)).collect();
        if candidates.len() == givens.side() {
            return givens.symbol_at(cell);
        }
        if candidates.is_empty() {
            return NO_CANDIDATE.into();
        }
        let has_long_symbols = givens.alphabet().symbol(givens.side() as u8).len() > 1;
        candidates.join(if has_long_symbols { "/" } else { "" })
    }
}

/// [One line](Puzzle::to_line), then a tab and `rules=` with the rules unless they are plain.
impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let line = self.to_line();
        match self.rule_string() {
            Some(rule_string) if !line.starts_with('{') => write!(f, "{line}\trules={rule_string}"),
            _ => f.pad(&line),
        }
    }
}

crate::runtime::serialize_as_text!(Puzzle);
