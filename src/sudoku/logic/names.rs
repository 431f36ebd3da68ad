//! Words for the parts of a plain 9×9 that may have been turned and relabelled.

use super::marks::{Cells, HOUSES, Mark, cells_of, each, houses_with};
use crate::sudoku::grid::{Cell, Grid};

/// The way back from the grid that is solved to the one that the reader has.
pub(crate) struct Names<'a> {
    pub cells: [u8; 81],
    /// The value of each digit from 0.
    pub values: [u8; 9],
    /// For its alphabet.
    pub givens: &'a Grid,
}

impl Names<'_> {
    pub fn cell(&self, cell: usize) -> Cell {
        Cell::at(self.cells[cell].into(), 9)
    }

    /// In the reader's reading order.
    pub fn sorted(&self, cells: Cells) -> Vec<Cell> {
        cells_of(self.moved(cells)).map(|cell| Cell::at(cell, 9)).collect()
    }

    pub fn cells(&self, cells: Cells) -> String {
        listed(self.sorted(cells), "and")
    }

    pub fn digit(&self, digit: usize) -> String {
        self.givens.symbol(self.values[digit])
    }

    /// Such as `1, 2 and 3`, with this word before the last.
    pub fn digits(&self, digits: u16, word: &str) -> String {
        let mut values = Vec::from_iter(each(digits).map(|digit| self.values[digit]));
        values.sort_unstable();
        listed(values.into_iter().map(|value| self.givens.symbol(value)), word)
    }

    pub fn house(&self, house: usize) -> String {
        self.houses([house])
    }

    /// They must be of one kind.
    pub fn houses(&self, houses: impl IntoIterator<Item = usize>) -> String {
        let moved = |house: usize| houses_with(self.moved(HOUSES[house])).next();
        let mut houses = Vec::from_iter(houses.into_iter().filter_map(moved));
        houses.sort_unstable();
        let kinds =
            if houses.len() == 1 { ["row", "column", "box"] } else { ["rows", "columns", "boxes"] };
        format!(
            "{} {}",
            kinds[houses[0] / 9],
            listed(houses.iter().map(|house| house % 9 + 1), "and")
        )
    }

    /// Such as `r1c2=3` or `r1c2≠3`.
    pub fn claim(&self, Mark { cell, digit }: Mark, is_true: bool) -> String {
        format!("{}{}{}", self.cell(cell), if is_true { '=' } else { '≠' }, self.digit(digit))
    }

    fn moved(&self, cells: Cells) -> Cells {
        cells_of(cells).fold(0, |moved, cell| moved | 1 << self.cells[cell])
    }
}

pub(crate) fn listed(things: impl IntoIterator<Item = impl ToString>, word: &str) -> String {
    let things = Vec::from_iter(things.into_iter().map(|thing| thing.to_string()));
    match &things[..] {
        [others @ .., last] if !others.is_empty() => format!("{} {word} {last}", others.join(", ")),
        _ => things.concat(),
    }
}
