//! A Sudoku as an exact cover.
//!
//! An option puts one value in one cell. There is an item for each cell, and one for each value in
//! each house: for the standard rules 81 + 3 × 81 = 324. After presolve, only the cells that are
//! still open and the values that are still missing are written.

mod automata;
pub(crate) mod presolve;
mod problem;
mod variants;

use std::hint::select_unpredictable;

use super::constraints::{Constraints, Layout};
use super::grid::Grid;
use super::grid::digits::{self, Digits};
use super::model::Puzzle;
use crate::cover::model::{Matrix, PLAIN, Size};
use crate::cover::work::unit::Unit;
use crate::runtime::{Halt, Meter};
use presolve::presolve;

pub(crate) struct Encoded {
    pub matrix: Matrix,
    pub decoder: Decoder,
}

impl Encoded {
    /// The numbers under which checkpoints store the options: cell × side + value − 1, and from
    /// side³ on for the sets of values of the cages, and then the steps of the automata.
    pub fn stored_numbers(&self) -> Vec<u32> {
        let side = self.decoder.settled.side() as u32;
        let number = |&(cell, value): &(u16, u8)| u32::from(cell) * side + u32::from(value) - 1;
        self.decoder
            .placements
            .iter()
            .map(number)
            .chain(side.pow(3)..)
            .take(self.matrix.options())
            .collect()
    }
}

/// Turns covers back into grids.
pub(crate) struct Decoder {
    /// The cells that are not in the matrix.
    settled: Grid,
    /// The cell and value of each option that places one. Any other options follow those.
    pub placements: Vec<(u16, u8)>,
}

impl Decoder {
    pub fn decode(&self, options: &[u32]) -> Grid {
        let mut grid = self.settled.clone();
        for &(cell, value) in
            options.iter().filter_map(|&option| self.placements.get(option as usize))
        {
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
pub(crate) fn raw(puzzle: &Puzzle, meter: &mut Meter) -> Result<Encoded, Halt> {
    encode(puzzle, &puzzle.candidates(), |_| false, meter)
}

/// The matrix of the rules alone, and the unit of it that the puzzle is.
pub(crate) fn of_rules(puzzle: &Puzzle, meter: &mut Meter) -> Result<(Encoded, Unit), Halt> {
    let cells = puzzle.candidates();
    let side = puzzle.rules().side();
    let encoded = encode(puzzle, &vec![digits::all(side); cells.len()], |_| false, meter)?;
    let barred = (0..)
        .zip(&encoded.decoder.placements)
        .filter(|(_, (cell, value))| cells[usize::from(*cell)] & digits::only(*value) == 0);
    let unit = Unit { forbidden: barred.map(|own| own.0).collect(), ..Unit::default() };
    Ok((encoded, unit))
}

/// What presolve leaves, or `None` if it finds that there is no solution.
pub(crate) fn presolved(puzzle: &Puzzle, meter: &mut Meter) -> Result<Option<Encoded>, Halt> {
    let mut cells = puzzle.candidates();
    let is_open = presolve(puzzle.rules().layout(), &mut cells).is_ok();
    is_open.then(|| encode(puzzle, &cells, digits::is_single, meter)).transpose()
}

fn encode(
    puzzle: &Puzzle,
    cells: &[Digits],
    is_settled: impl Fn(Digits) -> bool,
    meter: &mut Meter,
) -> Result<Encoded, Halt> {
    let layout = puzzle.rules().layout();
    if !layout.has_only_houses() {
        let (matrix, placements) = variants::encode(layout, cells, meter)?;
        return Ok(Encoded {
            matrix,
            decoder: Decoder { settled: puzzle.givens.clone(), placements },
        });
    }
    let side = layout.side;
    let mut settled = puzzle.givens.clone();
    let mut open = vec![0; cells.len()];
    let mut open_count = 0;
    for (cell, (value, &candidates)) in settled.values.iter_mut().zip(cells).enumerate() {
        *value = select_unpredictable(is_settled(candidates), digits::least(candidates), 0);
        open[open_count] = cell;
        open_count += usize::from(*value == 0);
    }
    let open = &open[..open_count];

    // A house has an item for each value that its settled cells lack.
    let mut items = open.len() as u32;
    let houses = if open.is_empty() { &[] } else { &layout.houses[..] };
    let mut house_items = vec![0; houses.len() * side];
    for (house, numbers) in houses.iter().zip(house_items.chunks_mut(side)) {
        let values = &settled.values[..];
        let placed = house.iter().fold(0u64, |set, &cell| set | 1 << values[usize::from(cell)]);
        for (value, number) in (1..).zip(numbers) {
            *number = items;
            items += (!placed >> value) as u32 & 1;
        }
    }

    let mut matrix = Matrix::new(items as usize, 0);
    matrix.reserve(4 * open.len(), 16 * open.len());
    let mut placements = Vec::with_capacity(4 * open.len());
    for (cell_item, &cell) in (0..).zip(open) {
        let own_houses = &layout.houses_of[cell][..];
        for value in digits::values(cells[cell]) {
            let item =
                |&house: &u16| house_items[usize::from(house) * side + usize::from(value - 1)];
            matrix.push(cell_item, PLAIN);
            matrix.extend(own_houses.iter().map(item));
            matrix.end_option(0);
            placements.push((cell as u16, value));
        }
    }
    Ok(Encoded { matrix, decoder: Decoder { settled, placements } })
}

/// Bounds on the matrix of any puzzle under these rules; for its automata, a generous guess.
pub(crate) fn largest_size(layout: &Layout) -> Size {
    let Constraints { groups, choices, apart, others } = &layout.constraints;
    let side = layout.side;
    let cells = layout.side.pow(2);
    let sets: usize = choices.iter().map(|choice| choice.sets.len()).sum();
    let all_different =
        layout.houses.iter().chain(groups).chain(choices.iter().map(|choice| &choice.cells));
    let uses_per_value = cells + all_different.map(Vec::len).sum::<usize>() + 4 * apart.len();
    let most_houses = layout.houses_of.iter().map(|houses| houses.len()).max().unwrap_or(0);
    let primaries = cells + side * layout.houses.len() + (side + 1) * choices.len();
    let (layers, steps) = automata::likely_size(others, side);
    let coloured = if others.is_empty() { 0 } else { cells };
    Size {
        primaries: primaries + layers,
        items: primaries + side * (groups.len() + apart.len()) + coloured + 2 * layers,
        options: side * cells + sets + steps,
        entries: side * (uses_per_value + coloured) + sets * (1 + side * most_houses) + 4 * steps,
        colour_pairs: side * coloured + steps / 2,
    }
}
