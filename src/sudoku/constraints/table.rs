//! A list of cases, each of which allows some values in each cell.

use super::{Automaton, TooLarge};
use crate::sudoku::grid::digits::{self, Digits};

/// The cells fit one of the rows.
#[derive(Clone, PartialEq)]
pub(crate) struct Table {
    pub cells: Vec<u16>,
    /// A row has a set for each cell, and then the values that must all come among the cells.
    /// That last set follows from the others where the cells differ, and only helps to rule the row out.
    pub rows: Vec<Digits>,
}

impl Table {
    pub fn new(cells: &[u16]) -> Self {
        Self { cells: cells.to_vec(), rows: Vec::new() }
    }

    /// Adds a row, given the set for each position.
    pub fn add(&mut self, set: impl Fn(usize) -> Digits, present: Digits) {
        self.rows.extend((0..self.cells.len()).map(set));
        self.rows.push(present);
    }

    pub fn rows(&self) -> std::slice::ChunksExact<'_, Digits> {
        self.rows.chunks_exact(self.cells.len() + 1)
    }

    pub(super) fn holds(&self, values: impl Iterator<Item = u8> + Clone) -> bool {
        let fits = |row: &[Digits]| {
            values.clone().zip(row).all(|(value, set)| set & digits::only(value) != 0)
        };
        self.rows().any(fits)
    }

    /// An automaton whose state is the list of the rows that fit so far.
    pub(super) fn automaton(
        &self,
        candidates: &[Digits],
        room: usize,
    ) -> Result<Automaton, TooLarge> {
        let width = self.cells.len() + 1;
        let step = |rows: &Vec<u32>, position: usize, value: i32| {
            let fits =
                |&row: &u32| self.rows[row as usize * width + position] >> (value - 1) & 1 == 1;
            let fitting = Vec::from_iter(rows.iter().copied().filter(fits));
            if fitting.is_empty() { None } else { Some(fitting) }
        };
        let all = Vec::from_iter(0..self.rows().len() as u32);
        Automaton::new((&self.cells, candidates, room), all, step, |_| true)
    }
}
