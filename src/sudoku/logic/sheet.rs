//! A grid with the candidates of each open cell, as a person keeps it.

use crate::sudoku::constraints::{Constraint, Constraints, Layout};
use crate::sudoku::grid::Grid;
use crate::sudoku::grid::digits::{self, Digits};
use crate::sudoku::model::Puzzle;
use crate::sudoku::rules::Rules;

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
        let Constraints { groups: _, choices, apart, others } = &layout.constraints;
        let own = digits::only(value);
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
        for constraint in others.iter().filter(|own| own.cells().contains(&(cell as u16))) {
            self.check(constraint, cell);
        }
    }

    /// Strikes out what would break a constraint in its last open cell, or in `cell` if it has none.
    fn check(&mut self, constraint: &Constraint, cell: usize) {
        let cells = constraint.cells().iter().map(|&own| usize::from(own));
        let mut open = cells.filter(|&own| self.grid.values[own] == 0);
        let last = open.next().unwrap_or(cell);
        if open.all(|other| other == last) {
            let before = self.grid.values[last];
            for value in digits::values(self.candidates[last]) {
                self.grid.values[last] = value;
                if !constraint.holds(self.grid.values()) {
                    self.candidates[last] &= !digits::only(value);
                }
            }
            self.grid.values[last] = before;
        }
    }

    /// Its values as givens, and the candidates of its open cells as pencil marks.
    pub fn to_puzzle(&self, rules: &Rules) -> Puzzle {
        let mut puzzle = Puzzle::under(rules, self.grid.clone());
        self.open_cells().for_each(|(cell, values)| puzzle.restrict(cell, values));
        puzzle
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
