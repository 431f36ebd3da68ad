//! The deductions that come before any search, none of which loses a solution.
//!
//! A placed value is struck from the cells that see it (*elimination*). A cell with one candidate
//! (a *naked single*) and a value with one place in a house (a *hidden single*) are placed. This
//! repeats to a fixed point.
//!
//! Each value has the set of cells that may hold it, and each cell the set of its houses, so that
//! one bitwise step serves all the cells that see a cell, or all its houses.

use std::array::from_fn;
use std::slice::ChunksExact;

use crate::runtime::ones;
use crate::sudoku::constraints::{LARGE_WORDS, Layout, MEDIUM_WORDS, SMALL_WORDS};
use crate::sudoku::grid::digits::{self, Digits};
use crate::sudoku::model::Puzzle;

/// Some cell has no value, or some value has no place in a house.
#[derive(Debug)]
pub(crate) struct Contradiction;

/// Narrows `cells` until no single is left to place.
pub(crate) fn presolve(layout: &Layout, cells: &mut [Digits]) -> Result<(), Contradiction> {
    match layout.words {
        SMALL_WORDS => Presolve::<SMALL_WORDS>::run(layout, cells),
        MEDIUM_WORDS => Presolve::<MEDIUM_WORDS>::run(layout, cells),
        _ => Presolve::<LARGE_WORDS>::run(layout, cells),
    }
}

/// The state of presolve. A set of cells is `W` words, and values are counted from 0.
struct Presolve<'a, const W: usize> {
    /// Per cell, the other cells that may not repeat its value.
    peers: &'a [[u64; W]],
    /// Per house, its cells.
    houses: &'a [[u64; W]],
    value_count: usize,
    /// Per value, the cells that may hold it.
    places: Vec<[u64; W]>,
    /// The cells that have not been placed.
    open: [u64; W],
    /// Per block of 64 houses and per cell, the houses that the cell is in.
    house_bits: ChunksExact<'a, u64>,
    /// Per block of 64 houses and per value, the houses that the value has not been placed in.
    lacking: Vec<u64>,
}

impl<'a, const W: usize> Presolve<'a, W> {
    fn run(layout: &'a Layout, cells: &mut [Digits]) -> Result<(), Contradiction> {
        let mut state = Self::new(layout, cells);
        state.place_naked_singles()?;
        // Go round the values until a whole round finds no hidden single.
        let mut values_without_progress = 0;
        for value in (0..layout.value_count).cycle() {
            let has_placed = state.place_hidden_singles(value)?;
            if has_placed {
                state.place_naked_singles()?;
                values_without_progress = 0;
            } else {
                values_without_progress += 1;
                if values_without_progress == layout.value_count {
                    break;
                }
            }
        }
        state.write_candidates(cells);
        Ok(())
    }

    fn new(layout: &'a Layout, cells: &[Digits]) -> Self {
        let mut places = vec![[0; W]; layout.value_count];
        let mut open = [0; W];
        // The cells that allow every value are added to the places all at once.
        let mut unrestricted = [0; W];
        for (cell, &candidates) in cells.iter().enumerate() {
            let word = cell / 64;
            let bit = 1 << (cell % 64);
            open[word] |= bit;
            if candidates == digits::all(layout.value_count) {
                unrestricted[word] |= bit;
            } else {
                for value in digits::values(candidates) {
                    places[usize::from(value - 1)][word] |= bit;
                }
            }
        }
        for places in &mut places {
            *places = union(places, &unrestricted);
        }
        let houses = layout.house_sets.as_chunks().0;
        let mut lacking = Vec::with_capacity(houses.len().div_ceil(64) * layout.value_count);
        for chunk in houses.chunks(64) {
            lacking.resize(lacking.len() + layout.value_count, u64::MAX >> (64 - chunk.len()));
        }
        Self {
            peers: layout.peer_sets.as_chunks().0,
            houses,
            value_count: layout.value_count,
            places,
            open,
            house_bits: layout.house_bits.chunks_exact(layout.cell_count),
            lacking,
        }
    }

    /// Turns the places of each value back into the candidates of each cell.
    #[inline]
    fn write_candidates(&self, cells: &mut [Digits]) {
        cells.fill(0);
        for (value, &places) in self.places.iter().enumerate() {
            for_each_cell(places, |cell| cells[cell] |= 1 << value);
        }
    }

    /// Gives some open cells a value, and eliminates that value from the cells that see them.
    #[inline]
    fn place(&mut self, value: usize, cells: [u64; W]) -> Result<(), Contradiction> {
        let mut seen = [0; W];
        for_each_cell(cells, |cell| seen = union(&seen, &self.peers[cell]));
        let see_each_other = (0..W).any(|word| seen[word] & cells[word] != 0);
        if see_each_other {
            return Err(Contradiction);
        }
        for (block, houses_of) in self.house_bits.clone().enumerate() {
            let lacking = &mut self.lacking[block * self.value_count + value];
            for_each_cell(cells, |cell| *lacking &= !houses_of[cell]);
        }
        let places_left = difference(&self.places[value], &seen);
        for places in &mut self.places {
            *places = difference(places, &cells);
        }
        self.places[value] = places_left;
        self.open = difference(&self.open, &cells);
        Ok(())
    }

    /// Places the open cells that have one candidate, until there is no such cell.
    fn place_naked_singles(&mut self) -> Result<(), Contradiction> {
        loop {
            // The cells with at least one candidate, and with at least two.
            let mut once = [0; W];
            let mut twice = [0; W];
            for places in &self.places {
                twice = union(&twice, &intersection(&once, places));
                once = union(&once, places);
            }
            let singles = difference(&self.open, &twice);
            if singles == [0; W] {
                return Ok(());
            }
            let has_empty_cell = (0..W).any(|word| singles[word] & !once[word] != 0);
            if has_empty_cell {
                return Err(Contradiction);
            }
            for value in 0..self.places.len() {
                let cells = intersection(&singles, &self.places[value]);
                if cells != [0; W] {
                    self.place(value, cells)?;
                }
            }
        }
    }

    /// Places a value in each house where it has one place. Returns whether any cell was placed.
    fn place_hidden_singles(&mut self, value: usize) -> Result<bool, Contradiction> {
        let places = intersection(&self.places[value], &self.open);
        let mut singles = [0; W];
        for (block, houses_of) in self.house_bits.clone().enumerate() {
            // The houses with at least one place, and with at least two.
            let mut once = 0;
            let mut twice = 0;
            for_each_cell(places, |cell| {
                twice |= once & houses_of[cell];
                once |= houses_of[cell];
            });
            if self.lacking[block * self.value_count + value] & !once != 0 {
                return Err(Contradiction);
            }
            for house in ones(once & !twice) {
                singles = union(&singles, &self.houses[64 * block + house]);
            }
        }
        let cells = intersection(&singles, &places);
        if cells == [0; W] {
            return Ok(false);
        }
        self.place(value, cells)?;
        Ok(true)
    }
}

#[inline(always)]
fn union<const W: usize>(first: &[u64; W], second: &[u64; W]) -> [u64; W] {
    from_fn(|word| first[word] | second[word])
}

#[inline(always)]
fn intersection<const W: usize>(first: &[u64; W], second: &[u64; W]) -> [u64; W] {
    from_fn(|word| first[word] & second[word])
}

#[inline(always)]
fn difference<const W: usize>(cells: &[u64; W], removed: &[u64; W]) -> [u64; W] {
    from_fn(|word| cells[word] & !removed[word])
}

#[inline]
fn for_each_cell<const W: usize>(cells: [u64; W], mut visit: impl FnMut(usize)) {
    for (index, word) in cells.into_iter().enumerate() {
        for bit in ones(word) {
            visit(64 * index + bit);
        }
    }
}

/// The candidates of a standard puzzle after presolve, unless that finds that there is no solution.
pub(crate) fn presolved_nine(puzzle: &Puzzle) -> Option<[u16; 81]> {
    debug_assert!(puzzle.is_standard());
    let mut cells = puzzle.candidates();
    presolve(puzzle.rules().layout(), &mut cells).ok()?;
    Some(from_fn(|index| cells[index] as u16))
}
