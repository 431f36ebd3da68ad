//! Draws a grid as text, in a frame and with lines between its regions.

use crate::sudoku::grid::{Cell, Grid};
use crate::sudoku::rules::Rules;

/// Indexed by the sum of the lines that meet: 1 goes left, 2 right, 4 up and 8 down.
const JOINTS: [char; 16] =
    [' ', '─', '─', '─', '│', '┘', '└', '┴', '│', '┐', '┌', '┬', '│', '┤', '├', '┼'];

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
        let texts = CellTexts::new(side, text);
        let frame = Frame::new(self);
        let mut picture = String::new();
        for row in 0..side {
            frame.push_line_above(&mut picture, row, texts.padded_width());
            for column in 0..side {
                let cell = Cell::new(row, column);
                frame.push_left_edge(&mut picture, row, column);
                picture += &style(cell, texts.padded(cell));
            }
            frame.push_left_edge(&mut picture, row, side);
            picture.push('\n');
        }
        frame.push_line_above(&mut picture, side, texts.padded_width());
        picture
    }
}

/// The texts of all cells, which are padded to one width.
pub(super) struct CellTexts {
    side: usize,
    texts: Vec<String>,
    widest: usize,
}

impl CellTexts {
    pub fn new(side: usize, text: impl Fn(Cell) -> String) -> Self {
        let texts: Vec<String> = Cell::all(side).map(text).collect();
        let widest = texts.iter().map(|text| text.chars().count()).max().unwrap_or(1);
        Self { side, texts, widest }
    }

    /// A cell's text, aligned to the right, with a space on either side.
    pub fn padded(&self, cell: Cell) -> String {
        let text = &self.texts[cell.row * self.side + cell.column];
        format!(" {text:>width$} ", width = self.widest)
    }

    pub fn padded_width(&self) -> usize {
        self.widest + 2
    }
}

/// The lines around the regions. A row or a column may lie one step outside the grid: it is then the
/// side, or -1 wrapped around.
struct Frame<'a> {
    rules: &'a Rules,
    /// Whether any line runs along the left of each column. If none does, the picture has no gap there.
    is_ruled: Vec<bool>,
}

impl<'a> Frame<'a> {
    fn new(rules: &'a Rules) -> Self {
        let side = rules.side();
        let mut frame = Self { rules, is_ruled: Vec::new() };
        for column in 0..=side {
            let is_ruled = (0..side).any(|row| frame.has_left_line(row, column));
            frame.is_ruled.push(is_ruled);
        }
        frame
    }

    /// Adds the line of text above a row, unless no border runs there.
    fn push_line_above(&self, picture: &mut String, row: usize, cell_width: usize) {
        let side = self.rules.side();
        if !(0..side).any(|column| self.has_top_line(row, column)) {
            return;
        }
        for column in 0..=side {
            if self.is_ruled[column] {
                picture.push(self.joint(row, column));
            }
            if column < side {
                let line = if self.has_top_line(row, column) { "─" } else { " " };
                picture.push_str(&line.repeat(cell_width));
            }
        }
        picture.push('\n');
    }

    fn push_left_edge(&self, picture: &mut String, row: usize, column: usize) {
        if self.is_ruled[column] {
            picture.push(if self.has_left_line(row, column) { '│' } else { ' ' });
        }
    }

    /// The character at the top left corner of a cell.
    fn joint(&self, row: usize, column: usize) -> char {
        let left = usize::from(self.has_top_line(row, column.wrapping_sub(1)));
        let right = usize::from(self.has_top_line(row, column));
        let up = usize::from(self.has_left_line(row.wrapping_sub(1), column));
        let down = usize::from(self.has_left_line(row, column));
        JOINTS[left + 2 * right + 4 * up + 8 * down]
    }

    fn has_top_line(&self, row: usize, column: usize) -> bool {
        self.are_parted(Cell::new(row, column), Cell::new(row.wrapping_sub(1), column))
    }

    fn has_left_line(&self, row: usize, column: usize) -> bool {
        self.are_parted(Cell::new(row, column), Cell::new(row, column.wrapping_sub(1)))
    }

    /// Whether two cells are in different regions, or just one of them is in the grid.
    fn are_parted(&self, first: Cell, second: Cell) -> bool {
        let side = self.rules.side();
        match (first.index(side), second.index(side)) {
            (Some(_), Some(_)) => self.rules.region(first) != self.rules.region(second),
            (None, None) => false,
            _ => true,
        }
    }
}
