//! Names the cells, digits and houses of a plain 9×9 in explanations.
//!
//! A puzzle is rated in its canonical form, but explained as the user wrote it, so each name is
//! mapped back first.

use super::marks::{Cells, HOUSES, Literal, Mark, cell_set, cells_of, houses_with, members};
use crate::sudoku::grid::{Cell, Grid};

/// The map from the grid that is solved back to the user's grid.
pub(crate) struct Names<'a> {
    /// For each cell of the solved grid, the user's cell.
    pub cells: [u8; 81],
    /// For each digit of the solved grid, from 0, the user's value.
    pub values: [u8; 9],
    /// The user's grid, whose alphabet spells the values.
    pub givens: &'a Grid,
}

impl Names<'_> {
    pub fn cell(&self, cell: usize) -> Cell {
        Cell::at(self.cells[cell].into(), 9)
    }

    /// The user's cells, in the reading order of the user's grid.
    pub fn sorted_cells(&self, cells: Cells) -> Vec<Cell> {
        cells_of(self.original_cells(cells)).map(|cell| Cell::at(cell, 9)).collect()
    }

    /// A list such as `r1c1, r1c2 and r2c1`.
    pub fn cells(&self, cells: Cells) -> String {
        join_list(self.sorted_cells(cells), "and")
    }

    /// A list such as `r1c1, r1c2 or r2c1`.
    pub fn any_of_cells(&self, cells: Cells) -> String {
        join_list(self.sorted_cells(cells), "or")
    }

    pub fn digit(&self, digit: usize) -> String {
        self.givens.symbol(self.values[digit])
    }

    /// A list such as `1, 2 and 3`, with the conjunction before the last digit.
    pub fn digits(&self, digits: u16, conjunction: &str) -> String {
        let mut values = Vec::from_iter(members(digits).map(|digit| self.values[digit]));
        values.sort_unstable();
        join_list(values.into_iter().map(|value| self.givens.symbol(value)), conjunction)
    }

    pub fn house(&self, house: usize) -> String {
        self.houses([house])
    }

    /// A list such as `rows 1 and 5`. The houses must be of one kind.
    pub fn houses(&self, houses: impl IntoIterator<Item = usize>) -> String {
        let original = |house: usize| houses_with(self.original_cells(HOUSES[house])).next();
        let mut houses = Vec::from_iter(houses.into_iter().filter_map(original));
        houses.sort_unstable();
        let kinds =
            if houses.len() == 1 { ["row", "column", "box"] } else { ["rows", "columns", "boxes"] };
        let kind = kinds[houses[0] / 9];
        let numbers = join_list(houses.iter().map(|house| house % 9 + 1), "and");
        format!("{kind} {numbers}")
    }

    /// A statement such as `r1c2=3` or `r1c2≠3`.
    pub fn literal(&self, Literal { mark, is_true }: Literal) -> String {
        let sign = if is_true { '=' } else { '≠' };
        format!("{}{sign}{}", self.cell(mark.cell), self.digit(mark.digit))
    }

    /// The statement that a candidate is true, such as `r1c2=3`.
    pub fn placement(&self, mark: Mark) -> String {
        self.literal(Literal::positive(mark))
    }

    fn original_cells(&self, cells: Cells) -> Cells {
        cell_set(cells_of(cells).map(|cell| usize::from(self.cells[cell])))
    }
}

/// Joins items with commas, and with the conjunction before the last item.
pub(crate) fn join_list(
    items: impl IntoIterator<Item = impl ToString>,
    conjunction: &str,
) -> String {
    let items = Vec::from_iter(items.into_iter().map(|item| item.to_string()));
    match &items[..] {
        [] => String::new(),
        [only] => only.clone(),
        [earlier @ .., last] => format!("{} {conjunction} {last}", earlier.join(", ")),
    }
}
