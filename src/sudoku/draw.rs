//! Boxed grids for people.

use super::{Cell, Grid, Rules};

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
        let side = self.side();
        let shape = rules.box_shape().filter(|_| rules.side() == side);
        let (height, width) = shape.unwrap_or((side, side));
        let symbol_width = self.symbol(side as u8).len();
        let rule = |left: &str, joint: &str, right: &str| {
            let boxes = vec!["─".repeat(width * (symbol_width + 2)); side / width];
            format!("{left}{}{right}\n", boxes.join(joint))
        };
        let mut picture = rule("┌", "┬", "┐");
        for cell in self.cells() {
            if cell.column == 0 && cell.row > 0 && cell.row % height == 0 {
                picture += &rule("├", "┼", "┤");
            }
            if cell.column % width == 0 {
                picture.push('│');
            }
            let symbol = self.symbol(self.get(cell).unwrap_or(0));
            picture += &style(cell, format!(" {symbol:>symbol_width$} "));
            if cell.column + 1 == side {
                picture += "│\n";
            }
        }
        picture + &rule("└", "┴", "┘")
    }
}
