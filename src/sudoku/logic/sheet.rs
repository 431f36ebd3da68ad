//! A grid with the candidates of each open cell, as a person keeps it.

use crate::sudoku::grid::Grid;
use crate::sudoku::grid::digits::{self, Digits};
use crate::sudoku::model::Puzzle;
use crate::sudoku::rules::{Constraints, Layout};

#[derive(Clone)]
pub(crate) struct Sheet {
    pub grid: Grid,
    /// A filled cell has its own value as its one candidate, unless the rules forbid that.
    pub candidates: Vec<Digits>,
}

impl Sheet {
    pub fn new(puzzle: &Puzzle) -> Self {
        let mut sheet = Self { grid: puzzle.givens.clone(), candidates: puzzle.candidates() };
        for (cell, &value) in
            puzzle.givens.values().iter().enumerate().filter(|(_, value)| **value != 0)
        {
            sheet.place(puzzle.rules().layout(), cell, value);
        }
        sheet
    }

    /// Fills a cell, and strikes out the candidates that it rules out.
    pub fn place(&mut self, layout: &Layout, cell: usize, value: u8) {
        // Groups are among the peers.
        let (Constraints { groups: _, choices, apart }, own) =
            (&layout.constraints, digits::only(value));
        self.grid.values[cell] = value;
        self.candidates[cell] &= own;
        layout.peers(cell).for_each(|peer| self.candidates[peer] &= !own);
        for pair in apart.iter().filter(|pair| pair.contains(&(cell as u16))) {
            self.candidates[usize::from(pair[0] + pair[1]) - cell] &= !(own << 1 | own >> 1);
        }
        for cage in choices.iter().filter(|cage| cage.cells.contains(&(cell as u16))) {
            let placed = cage
                .cells
                .iter()
                .fold(0, |set, &member| set | 1 << self.grid.values[usize::from(member)])
                >> 1;
            let possible = cage
                .sets
                .iter()
                .filter(|&set| set & placed == placed)
                .fold(0, |all, set| all | set);
            cage.cells.iter().for_each(|&member| self.candidates[usize::from(member)] &= possible);
        }
    }

    /// A bound on the words of memory that finding and making one placement touches.
    pub fn work_per_step(&self) -> usize {
        self.candidates.len() * self.grid.side()
    }

    /// The first cell that has no candidate.
    pub fn dead_cell(&self) -> Option<usize> {
        self.candidates.iter().position(|&set| set == 0)
    }

    /// The cells that are not filled, each with its candidates.
    pub fn open_cells(&self) -> impl Iterator<Item = (usize, Digits)> {
        self.candidates.iter().copied().enumerate().filter(|&(cell, _)| self.grid.values[cell] == 0)
    }
}
