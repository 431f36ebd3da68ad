//! A Sudoku as an exact cover.
//!
//! This is the reference pipeline: presolve by elimination and hidden singles, then the 324-column
//! matrix, solved by dancing links, counting up to N. Every other engine is a faster way to the
//! same answers. [`presolved`] does steps 1 and 2, and is the place to start reading.
//!
//! 1. `presolve.rs` strikes each placed value from the cells that see it, and places naked and
//!    hidden singles, until nothing changes.
//! 2. `houses.rs` writes the matrix. An option (a row) puts one value in one cell. There is an item
//!    (a column) for each cell, and one for each value in each house: for the standard rules
//!    81 + 3 × 81 = 324. After presolve, only the cells that are still open and the values that
//!    are still missing are written.
//! 3. Dancing links, in `src/cover/engines/dlx`, finds the covers one by one. Its caller, in
//!    `src/sudoku/jobs`, counts them and stops at N.
//! 4. [`Decoder::decode`] turns a cover back into a grid.
//!
//! Under rules that are more than houses, `variants.rs` and `automata.rs` write the matrix instead.
//! `problem.rs` names the items, for export.

mod automata;
mod houses;
pub(crate) mod presolve;
mod problem;
mod regions;
mod variants;

use super::constraints::{Constraints, Layout};
use super::grid::Grid;
use super::grid::digits::{self, Digits};
use super::model::Puzzle;
use crate::cover::model::{Matrix, Size};
use crate::cover::work::unit::Unit;
use crate::runtime::{Halt, Meter};
use presolve::presolve;

/// A puzzle's matrix, and the way back from its covers to grids.
pub(crate) struct Encoded {
    pub matrix: Matrix,
    pub decoder: Decoder,
}

impl Encoded {
    /// The numbers under which checkpoints store the options: cell × values + code − 1, and from
    /// cells × values on for the sets of values of the cages, and then the steps of the automata.
    pub fn stored_numbers(&self) -> Vec<u32> {
        let value_count = self.decoder.settled.side() as u32;
        let number =
            |&(cell, value): &(u16, u8)| u32::from(cell) * value_count + u32::from(value) - 1;
        let placements = self.decoder.placements.iter().map(number);
        let other_options = value_count * self.decoder.settled.values.len() as u32..;
        placements.chain(other_options).take(self.matrix.options()).collect()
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
    /// The grid that a cover stands for, given the cover's options.
    pub fn decode(&self, options: &[u32]) -> Grid {
        let mut grid = self.settled.clone();
        for &option in options {
            if let Some(&(cell, value)) = self.placements.get(option as usize) {
                grid.values[usize::from(cell)] = value;
            }
        }
        grid
    }

    /// How many cells were settled without the matrix.
    pub fn settled_cells(&self) -> usize {
        self.settled.filled()
    }
}

/// Presolves a puzzle and writes the matrix of what is left. Returns `None` if presolve finds that
/// there is no solution.
pub(crate) fn presolved(puzzle: &Puzzle, meter: &mut Meter) -> Result<Option<Encoded>, Halt> {
    let mut candidates = puzzle.candidates();
    if presolve(puzzle.rules().layout(), &mut candidates).is_err() {
        return Ok(None);
    }
    let encoded = encode(puzzle, &candidates, digits::is_single, meter)?;
    Ok(Some(encoded))
}

/// The whole matrix, without presolve. A given is a cell with one option.
pub(crate) fn raw(puzzle: &Puzzle, meter: &mut Meter) -> Result<Encoded, Halt> {
    encode(puzzle, &puzzle.candidates(), is_never_settled, meter)
}

/// The options of the [raw] matrix that place a value, under the houses alone.
pub(crate) fn placements(puzzle: &Puzzle) -> Encoded {
    houses::encode(puzzle, &puzzle.candidates(), is_never_settled)
}

/// The matrix of the rules alone, and a unit that forbids the options which the puzzle rules out.
pub(crate) fn of_rules(puzzle: &Puzzle, meter: &mut Meter) -> Result<(Encoded, Unit), Halt> {
    let candidates = puzzle.candidates();
    let empty_grid = vec![digits::all(puzzle.rules().side()); candidates.len()];
    let encoded = encode(puzzle, &empty_grid, is_never_settled, meter)?;
    let mut unit = Unit::default();
    for (option, &(cell, value)) in (0..).zip(&encoded.decoder.placements) {
        if candidates[usize::from(cell)] & digits::only(value) == 0 {
            unit.forbidden.push(option);
        }
    }
    Ok((encoded, unit))
}

/// The test for [`encode`] that keeps every cell in the matrix.
fn is_never_settled(_: Digits) -> bool {
    false
}

/// Writes the matrix for these candidates of each cell. If the rules are only houses, a cell whose
/// candidates pass `is_settled` is left out of the matrix.
fn encode(
    puzzle: &Puzzle,
    candidates: &[Digits],
    is_settled: impl Fn(Digits) -> bool,
    meter: &mut Meter,
) -> Result<Encoded, Halt> {
    let layout = puzzle.rules().layout();
    if layout.has_only_houses() {
        return Ok(houses::encode(puzzle, candidates, is_settled));
    }
    let (matrix, placements) = variants::encode(layout, candidates, meter)?;
    let decoder = Decoder { settled: puzzle.givens.clone(), placements };
    Ok(Encoded { matrix, decoder })
}

/// Bounds on the matrix of any puzzle under these rules; for its automata, a generous guess.
pub(crate) fn largest_size(layout: &Layout) -> Size {
    let Constraints { groups, choices, apart, others } = &layout.constraints;
    let value_count = layout.value_count;
    let cells = layout.cell_count;
    let sets: usize = choices.iter().map(|choice| choice.sets.len()).sum();
    let all_different =
        layout.houses.iter().chain(groups).chain(choices.iter().map(|choice| &choice.cells));
    let uses_per_value = cells + all_different.map(Vec::len).sum::<usize>() + 4 * apart.len();
    let most_houses = layout.houses_of.iter().map(|houses| houses.len()).max().unwrap_or(0);
    let primaries = cells + value_count * layout.houses.len() + (value_count + 1) * choices.len();
    let automata::LikelySize { layers, steps } = automata::likely_size(others, value_count);
    let coloured = if others.is_empty() { 0 } else { cells };
    Size {
        weight_digits: 0,
        primaries: primaries + layers,
        items: primaries + value_count * (groups.len() + apart.len()) + coloured + 2 * layers,
        options: value_count * cells + sets + steps,
        entries: value_count * (uses_per_value + coloured)
            + sets * (1 + value_count * most_houses)
            + 4 * steps,
        colour_pairs: value_count * coloured + steps / 2,
    }
}
