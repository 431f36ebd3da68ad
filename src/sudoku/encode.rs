//! A Sudoku as an exact cover.
//!
//! An option puts one value in one cell. There is an item for each cell, and one for each value in
//! each house: for the standard rules 81 + 3 × 81 = 324. After presolve, only the cells that are
//! still open and the values that are still missing are written.

use super::digits::{self, Digits};
use super::presolve::presolve;
use super::{Grid, Puzzle};
use crate::cover::matrix::{Matrix, PLAIN};

pub(crate) struct Encoded {
    pub matrix: Matrix,
    pub decoder: Decoder,
}

/// Turns covers back into grids.
pub(crate) struct Decoder {
    /// The cells that are not in the matrix.
    settled: Grid,
    /// The cell and value of each option.
    placements: Vec<(u16, u8)>,
}

impl Decoder {
    pub fn decode(&self, options: &[u32]) -> Grid {
        let mut grid = self.settled.clone();
        for &option in options {
            let (cell, value) = self.placements[option as usize];
            grid.values[usize::from(cell)] = value;
        }
        grid
    }

    /// How many cells were settled without the matrix.
    pub fn settled_cells(&self) -> usize {
        self.settled.filled()
    }
}

/// The whole matrix, in which a given is a cell with one option.
pub(crate) fn raw(puzzle: &Puzzle) -> Encoded {
    encode(puzzle, &puzzle.candidates(), |_| false)
}

/// What presolve leaves, or `None` if it finds that there is no solution.
pub(crate) fn presolved(puzzle: &Puzzle) -> Option<Encoded> {
    let mut cells = puzzle.candidates();
    presolve(puzzle.rules().layout(), &mut cells).ok()?;
    Some(encode(puzzle, &cells, digits::is_single))
}

fn encode(puzzle: &Puzzle, cells: &[Digits], is_settled: impl Fn(Digits) -> bool) -> Encoded {
    let layout = puzzle.rules().layout();
    let side = layout.side;
    let mut settled = puzzle.givens.clone();
    for (value, &candidates) in settled.values.iter_mut().zip(cells) {
        *value = if is_settled(candidates) { digits::least(candidates) } else { 0 };
    }
    let open_cells = || (0..cells.len()).filter(|&cell| !is_settled(cells[cell]));

    let mut items = open_cells().count() as u32;
    let mut house_items = vec![0; layout.houses.len() * side];
    for (house, numbers) in layout.houses.iter().zip(house_items.chunks_mut(side)) {
        let candidates = house.iter().map(|&cell| cells[usize::from(cell)]);
        let placed = candidates.fold(0, |all, one| if is_settled(one) { all | one } else { all });
        for value in digits::values(digits::all(side) & !placed) {
            numbers[usize::from(value - 1)] = items;
            items += 1;
        }
    }

    let options = open_cells().map(|cell| cells[cell].count_ones() as usize).sum();
    let mut matrix = Matrix::new(items as usize, 0);
    matrix.reserve(options, 4 * options);
    let mut placements = Vec::with_capacity(options);
    for (cell_item, cell) in open_cells().enumerate() {
        for value in digits::values(cells[cell]) {
            matrix.push(cell_item as u32, PLAIN);
            for &house in &layout.houses_of[cell] {
                matrix.push(house_items[usize::from(house) * side + usize::from(value - 1)], PLAIN);
            }
            matrix.end_option(0);
            placements.push((cell as u16, value));
        }
    }
    Encoded { matrix, decoder: Decoder { settled, placements } }
}
