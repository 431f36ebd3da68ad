//! The matrix under rules that are only houses, such as the standard rules with their 324 items.
//!
//! The items are the open cells, and then for each house the values that it still lacks. The option
//! that puts 5 in r1c1 covers four: that cell, and the 5 of its row, of its column and of its box.

use std::hint::select_unpredictable;

use super::{Decoder, Encoded};
use crate::cover::model::{Matrix, PLAIN};
use crate::sudoku::constraints::Layout;
use crate::sudoku::grid::Grid;
use crate::sudoku::grid::digits::{self, Digits};
use crate::sudoku::model::Puzzle;

/// Writes an option for each candidate of each cell that is not settled.
pub(super) fn encode(
    puzzle: &Puzzle,
    candidates: &[Digits],
    is_settled: impl Fn(Digits) -> bool,
) -> Encoded {
    let layout = puzzle.rules().layout();
    let mut settled = puzzle.givens.clone();
    let open_cells = settle(&mut settled, candidates, is_settled);
    let items = Items::new(layout, &settled, open_cells.len());

    let mut matrix = Matrix::new(items.count as usize, 0);
    matrix.reserve(4 * open_cells.len(), 16 * open_cells.len());
    let mut placements = Vec::with_capacity(4 * open_cells.len());
    for (cell_item, &cell) in (0..).zip(&open_cells) {
        let houses = &layout.houses_of[cell][..];
        for value in digits::values(candidates[cell]) {
            matrix.push(cell_item, PLAIN);
            matrix.extend(houses.iter().map(|&house| items.of_value(house, value)));
            matrix.end_option(0);
            placements.push((cell as u16, value));
        }
    }
    Encoded { matrix, decoder: Decoder { settled, placements } }
}

/// Fills the settled cells of the grid and blanks the rest. Returns the blank cells.
#[inline]
fn settle(
    grid: &mut Grid,
    candidates: &[Digits],
    is_settled: impl Fn(Digits) -> bool,
) -> Vec<usize> {
    let mut open_cells = vec![0; candidates.len()];
    let mut open_count = 0;
    for (cell, (value, &set)) in grid.values.iter_mut().zip(candidates).enumerate() {
        // Without a branch: every cell is written to the list, and only a blank one stays there.
        *value = select_unpredictable(is_settled(set), digits::least(set), 0);
        open_cells[open_count] = cell;
        open_count += usize::from(*value == 0);
    }
    open_cells.truncate(open_count);
    open_cells
}

/// The numbering of the items. The open cells come first.
struct Items {
    value_count: usize,
    /// Per house and value, the item. The entry of a value that the house holds already is not used.
    of_values: Vec<u32>,
    count: u32,
}

impl Items {
    /// Gives each house an item for each value that its settled cells lack.
    #[inline]
    fn new(layout: &Layout, settled: &Grid, open_cells: usize) -> Self {
        let value_count = layout.value_count;
        let values = settled.values();
        let houses = if open_cells == 0 { &[] } else { &layout.houses[..] };
        let mut of_values = vec![0; houses.len() * value_count];
        let mut count = open_cells as u32;
        for (house, house_items) in houses.iter().zip(of_values.chunks_mut(value_count)) {
            // Bit `v` is for the value `v`, and bit 0 for a blank.
            let mut placed = 0u64;
            for &cell in house {
                placed |= 1 << values[usize::from(cell)];
            }
            for (value, item) in (1..).zip(house_items) {
                // Without a branch: only a missing value uses up its number.
                *item = count;
                count += (!placed >> value) as u32 & 1;
            }
        }
        Self { value_count, of_values, count }
    }

    /// The item for a value that a house lacks.
    #[inline]
    fn of_value(&self, house: u16, value: u8) -> u32 {
        self.of_values[usize::from(house) * self.value_count + usize::from(value - 1)]
    }
}
