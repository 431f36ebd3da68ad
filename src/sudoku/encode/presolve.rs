//! The deductions that come before any search, none of which loses a solution.
//!
//! A placed value leaves the cells that see it. A cell with one candidate (a *naked single*) and a
//! value with one place in a house (a *hidden single*) are placed. This repeats to a fixed point.
//!
//! Each value has the set of cells that may hold it, so that a whole house is one bitwise step.

use std::array::from_fn;
use std::hint::select_unpredictable;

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

struct Presolve<'a, const W: usize> {
    peers: &'a [[u64; W]],
    houses: &'a [[u64; W]],
    /// Per value, the cells that may hold it.
    places: Vec<[u64; W]>,
    /// The cells that have not been placed.
    open: [u64; W],
    /// Per value, a row of the houses in which it has several places, and the row's length.
    unsettled: Vec<u16>,
    unsettled_counts: Vec<usize>,
}

impl<'a, const W: usize> Presolve<'a, W> {
    fn run(layout: &'a Layout, cells: &mut [Digits]) -> Result<(), Contradiction> {
        let mut state = Self::new(layout, cells);
        let mut quiet_values = 0;
        state.place_naked_singles()?;
        for value in (0..layout.side).cycle() {
            if state.place_hidden_singles(value)? {
                state.place_naked_singles()?;
                quiet_values = 0;
            } else if quiet_values + 1 == layout.side {
                break;
            } else {
                quiet_values += 1;
            }
        }
        cells.fill(0);
        for (value, &places) in state.places.iter().enumerate() {
            for_each_cell(places, |cell| cells[cell] |= 1 << value);
        }
        Ok(())
    }

    fn new(layout: &'a Layout, cells: &[Digits]) -> Self {
        let mut places = vec![[0; W]; layout.side];
        let mut open = [0; W];
        let mut free = [0; W];
        for (cell, &candidates) in cells.iter().enumerate() {
            let word = cell / 64;
            let bit = 1 << (cell % 64);
            open[word] |= bit;
            if candidates == digits::all(layout.side) {
                free[word] |= bit;
            } else {
                digits::values(candidates).for_each(|v| places[usize::from(v - 1)][word] |= bit);
            }
        }
        places.iter_mut().for_each(|places| *places = from_fn(|i| places[i] | free[i]));
        let houses = layout.house_sets.as_chunks().0;
        Self {
            peers: layout.peer_sets.as_chunks().0,
            houses,
            places,
            open,
            unsettled: Vec::from_iter(0..houses.len() as u16).repeat(layout.side),
            unsettled_counts: vec![houses.len(); layout.side],
        }
    }

    /// Gives open cells a value.
    #[inline]
    fn place(&mut self, value: usize, cells: [u64; W]) -> Result<(), Contradiction> {
        let mut seen = [0; W];
        for_each_cell(cells, |cell| seen = from_fn(|i| seen[i] | self.peers[cell][i]));
        if (0..W).any(|i| seen[i] & cells[i] != 0) {
            return Err(Contradiction);
        }
        let own = from_fn(|i| self.places[value][i] & !seen[i]);
        self.places.iter_mut().for_each(|places| *places = from_fn(|i| places[i] & !cells[i]));
        self.places[value] = own;
        self.open = from_fn(|i| self.open[i] & !cells[i]);
        Ok(())
    }

    fn place_naked_singles(&mut self) -> Result<(), Contradiction> {
        loop {
            let mut once = [0; W];
            let mut twice = [0; W];
            for places in &self.places {
                twice = from_fn(|i| twice[i] | (once[i] & places[i]));
                once = from_fn(|i| once[i] | places[i]);
            }
            let singles: [u64; W] = from_fn(|i| self.open[i] & !twice[i]);
            if singles == [0; W] {
                return Ok(());
            } else if (0..W).any(|i| singles[i] & !once[i] != 0) {
                return Err(Contradiction);
            }
            for value in 0..self.places.len() {
                let cells = from_fn(|i| singles[i] & self.places[value][i]);
                if cells != [0; W] {
                    self.place(value, cells)?;
                }
            }
        }
    }

    /// Returns whether it placed any.
    fn place_hidden_singles(&mut self, value: usize) -> Result<bool, Contradiction> {
        let places = self.places[value];
        let count = self.unsettled_counts[value];
        let unsettled = &mut self.unsettled[value * self.houses.len()..][..count];
        let mut singles = [0; W];
        let mut kept = 0;
        for index in 0..count {
            let house = unsettled[index];
            let inside: [u64; W] = from_fn(|i| places[i] & self.houses[usize::from(house)][i]);
            let overlay = |(any, twice), word| (any | word, twice | (any & word));
            let (any, twice): (u64, u64) = inside.into_iter().fold((0, 0), overlay);
            if any == 0 {
                return Err(Contradiction);
            }
            let has_several = twice | (any & (any - 1)) != 0;
            singles = from_fn(|i| singles[i] | select_unpredictable(has_several, 0, inside[i]));
            unsettled[kept] = house;
            kept += usize::from(has_several);
        }
        self.unsettled_counts[value] = kept;
        let cells = from_fn(|i| singles[i] & self.open[i]);
        if cells == [0; W] { Ok(false) } else { self.place(value, cells).map(|()| true) }
    }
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
