//! A grid with the candidates of each open cell, as a person keeps it.

use crate::sudoku::constraints::{Choice, Constraint, Constraints, Layout};
use crate::sudoku::grid::Grid;
use crate::sudoku::grid::digits::{self, Digits};
use crate::sudoku::model::Puzzle;
use crate::sudoku::rules::Rules;

#[derive(Clone)]
pub(crate) struct CandidateGrid {
    pub grid: Grid,
    /// For each cell. The one candidate of a filled cell is its value, unless the rules forbid that.
    pub candidates: Vec<Digits>,
}

impl CandidateGrid {
    pub fn new(puzzle: &Puzzle) -> Self {
        let mut state = Self { grid: puzzle.givens.clone(), candidates: puzzle.candidates() };
        for (cell, &value) in puzzle.givens.values().iter().enumerate() {
            if value != 0 {
                state.place(puzzle.rules().layout(), cell, value);
            }
        }
        state
    }

    /// Fills a cell, and removes the candidates that its value rules out.
    pub fn place(&mut self, layout: &Layout, cell: usize, value: u8) {
        // The groups need no code here, since their cells are among the peers.
        let Constraints { groups: _, choices, apart, others } = &layout.constraints;
        let placed = digits::only(value);
        self.grid.values[cell] = value;
        self.candidates[cell] &= placed;
        for peer in layout.peers(cell) {
            self.candidates[peer] &= !placed;
        }
        let cell_number = cell as u16;
        let consecutive = placed << 1 | placed >> 1;
        for &[first, second] in apart.iter().filter(|pair| pair.contains(&cell_number)) {
            let neighbour = if first == cell_number { second } else { first };
            self.candidates[usize::from(neighbour)] &= !consecutive;
        }
        for cage in choices.iter().filter(|cage| cage.cells.contains(&cell_number)) {
            self.narrow_cage(cage);
        }
        for constraint in others {
            if constraint.cells().contains(&cell_number) {
                self.forward_check(constraint, cell);
            }
        }
    }

    /// Keeps in a cage only the values of those of its sets that have all the values placed in it.
    fn narrow_cage(&mut self, cage: &Choice) {
        let mut placed: Digits = 0;
        for &cell in &cage.cells {
            let value = self.grid.values[usize::from(cell)];
            if value != 0 {
                placed |= digits::only(value);
            }
        }
        let mut possible = 0;
        for &set in &cage.sets {
            if set & placed == placed {
                possible |= set;
            }
        }
        for &cell in &cage.cells {
            self.candidates[usize::from(cell)] &= possible;
        }
    }

    /// If a constraint has one open cell left, removes the candidates there that would break it.
    /// If it has none, does so in `filled_cell`, which was filled last.
    fn forward_check(&mut self, constraint: &Constraint, filled_cell: usize) {
        let cells = constraint.cells().iter().map(|&cell| usize::from(cell));
        let mut open_cells = cells.filter(|&cell| self.is_open(cell));
        let last_cell = open_cells.next().unwrap_or(filled_cell);
        // A constraint may list one cell several times.
        if open_cells.any(|cell| cell != last_cell) {
            return;
        }
        let value_before = self.grid.values[last_cell];
        for value in digits::values(self.candidates[last_cell]) {
            self.grid.values[last_cell] = value;
            if !constraint.holds(self.grid.values()) {
                self.candidates[last_cell] &= !digits::only(value);
            }
        }
        self.grid.values[last_cell] = value_before;
    }

    /// A puzzle with the values as givens, and the candidates of the open cells as pencil marks.
    pub fn to_puzzle(&self, rules: &Rules) -> Puzzle {
        let mut puzzle = Puzzle::under(rules, self.grid.clone());
        for (cell, candidates) in self.open_cells() {
            puzzle.restrict(cell, candidates);
        }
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

    #[inline]
    pub fn is_open(&self, cell: usize) -> bool {
        self.grid.values[cell] == 0
    }

    /// The cells that are not filled, each with its candidates.
    pub fn open_cells(&self) -> impl Iterator<Item = (usize, Digits)> {
        self.candidates.iter().copied().enumerate().filter(|&(cell, _)| self.is_open(cell))
    }
}
