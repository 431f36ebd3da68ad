//! Boxed grids for people.

use crate::sudoku::grid::{Cell, Grid};
use crate::sudoku::rules::Rules;

impl Grid {
    /// Draws the grid in a frame, with lines between the boxes of `rules`.
    ///
    /// `style` is given each cell and its symbol with a space on either side, and may set it
    /// apart; it must keep the width.
    ///
    /// ```
    /// # use quadrille::sudoku::{Puzzle, Rules};
    /// let rules = Rules::standard();
    /// let picture = Puzzle::empty(&rules).givens().draw(&rules, |_, text| text);
    /// assert_eq!(picture.lines().nth(1), Some("│ .  .  . │ .  .  . │ .  .  . │"));
    /// ```
    pub fn draw(&self, rules: &Rules, style: impl Fn(Cell, String) -> String) -> String {
        rules.draw(|cell| self.symbol(self.get(cell).unwrap_or(0)), style)
    }
}

impl Rules {
    /// Draws any text in the cells, with lines around the regions.
    pub(crate) fn draw(
        &self,
        text: impl Fn(Cell) -> String,
        style: impl Fn(Cell, String) -> String,
    ) -> String {
        let side = self.side();
        let texts = Vec::from_iter(Cell::all(side).map(text));
        let width = texts.iter().map(|text| text.chars().count()).max().unwrap_or(1);
        // Whether a line runs along the top, or the left, of the cell at this place.
        let region = |row: usize, column: usize| {
            (row < side && column < side).then(|| self.region(Cell::new(row, column)))
        };
        let has_top =
            |row: usize, column: usize| region(row, column) != region(row.wrapping_sub(1), column);
        let has_left =
            |row: usize, column: usize| region(row, column) != region(row, column.wrapping_sub(1));
        let ruled =
            Vec::from_iter((0..=side).map(|column| (0..side).any(|row| has_left(row, column))));
        let mut picture = String::new();
        for row in 0..=side {
            if (0..side).any(|column| has_top(row, column)) {
                for (column, &is_ruled) in ruled.iter().enumerate() {
                    let arms = [
                        has_top(row, column.wrapping_sub(1)),
                        has_top(row, column),
                        has_left(row.wrapping_sub(1), column),
                        has_left(row, column),
                    ];
                    let joint = " ───│┘└┴│┐┌┬│┤├┼".chars().filter(|_| is_ruled);
                    let index =
                        arms.iter().rev().fold(0, |index, &arm| 2 * index + usize::from(arm));
                    picture.extend(joint.skip(index).take(1));
                    picture += &if has_top(row, column) { "─" } else { " " }
                        .repeat(if column < side { width + 2 } else { 0 });
                }
                picture.push('\n');
            }
            for column in (0..=side).filter(|_| row < side) {
                picture.extend(ruled[column].then_some(if has_left(row, column) {
                    '│'
                } else {
                    ' '
                }));
                picture += &match texts.get(row * side + column).filter(|_| column < side) {
                    Some(text) => style(Cell::new(row, column), format!(" {text:>width$} ")),
                    None => "\n".into(),
                };
            }
        }
        picture
    }
}
