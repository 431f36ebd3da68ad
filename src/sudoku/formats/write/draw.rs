//! Draws a grid as text, in a frame and with lines between its regions.

use super::borders::Borders;
use crate::sudoku::grid::{Cell, Geometry, Grid};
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
        Borders { rules, grid: self }.draw(|cell| self.symbol_at(cell), style)
    }
}

impl Borders<'_> {
    /// Draws any text in the cells, with lines around the regions.
    pub(super) fn draw(
        self,
        text: impl Fn(Cell) -> String,
        style: impl Fn(Cell, String) -> String,
    ) -> String {
        let geometry = self.geometry();
        let texts = CellTexts::new(geometry, text);
        let frame = Frame::new(self);
        let mut picture = String::new();
        for row in 0..geometry.height() {
            frame.push_line_above(&mut picture, row, texts.padded_width());
            if !texts.has_row(row) {
                continue;
            }
            for column in 0..geometry.width() {
                let cell = Cell::new(row, column);
                frame.push_left_edge(&mut picture, cell);
                picture += &texts.styled(cell, &style);
            }
            frame.push_left_edge(&mut picture, Cell::new(row, geometry.width()));
            end_line(&mut picture);
        }
        frame.push_line_above(&mut picture, geometry.height(), texts.padded_width());
        picture
    }
}

pub(super) fn end_line(picture: &mut String) {
    picture.truncate(picture.trim_end_matches(' ').len());
    picture.push('\n');
}

/// The texts of all cells, which are padded to one width.
pub(super) struct CellTexts<'a> {
    geometry: &'a Geometry,
    texts: Vec<String>,
    widest: usize,
}

impl<'a> CellTexts<'a> {
    pub fn new(geometry: &'a Geometry, text: impl Fn(Cell) -> String) -> Self {
        let texts: Vec<String> = geometry.cells().map(text).collect();
        let widest = texts.iter().map(|text| text.chars().count()).max().unwrap_or(1);
        Self { geometry, texts, widest }
    }

    /// A cell's text, aligned to the right, with a space on either side. Off the board there are only spaces.
    pub fn styled(&self, cell: Cell, style: impl Fn(Cell, String) -> String) -> String {
        match self.geometry.index(cell) {
            Some(index) => {
                style(cell, format!(" {:>width$} ", self.texts[index], width = self.widest))
            }
            None => " ".repeat(self.padded_width()),
        }
    }

    pub fn padded_width(&self) -> usize {
        self.widest + 2
    }

    /// Whether a row is more than the gap above some extra cells.
    pub fn has_row(&self, row: usize) -> bool {
        row < self.geometry.rows() || self.geometry.index(Cell::new(row, 0)).is_some()
    }
}

/// The lines around the regions.
struct Frame<'a> {
    borders: Borders<'a>,
    /// Whether any line runs along the left of each column. If none does, the picture has no gap there.
    is_ruled: Vec<bool>,
}

impl<'a> Frame<'a> {
    fn new(borders: Borders<'a>) -> Self {
        let geometry = borders.geometry();
        let is_ruled =
            |column| (0..geometry.height()).any(|row| borders.are_left_of(Cell::new(row, column)));
        Self { borders, is_ruled: (0..=geometry.width()).map(is_ruled).collect() }
    }

    /// Adds the line of text above a row, unless no border runs there.
    fn push_line_above(&self, picture: &mut String, row: usize, cell_width: usize) {
        let cells = (0..self.is_ruled.len()).map(|column| Cell::new(row, column));
        if !cells.clone().any(|cell| self.borders.are_above(cell)) {
            return;
        }
        for cell in cells {
            if self.is_ruled[cell.column] {
                picture.push(self.joint(cell));
            }
            let line = if self.borders.are_above(cell) { "─" } else { " " };
            picture.push_str(&line.repeat(cell_width));
        }
        end_line(picture);
    }

    fn push_left_edge(&self, picture: &mut String, cell: Cell) {
        if self.is_ruled[cell.column] {
            picture.push(if self.borders.are_left_of(cell) { '│' } else { ' ' });
        }
    }

    /// The character at the top left corner of a cell.
    fn joint(&self, cell: Cell) -> char {
        let left =
            usize::from(self.borders.are_above(Cell::new(cell.row, cell.column.wrapping_sub(1))));
        let right = usize::from(self.borders.are_above(cell));
        let up =
            usize::from(self.borders.are_left_of(Cell::new(cell.row.wrapping_sub(1), cell.column)));
        let down = usize::from(self.borders.are_left_of(cell));
        JOINTS[left + 2 * right + 4 * up + 8 * down]
    }
}
