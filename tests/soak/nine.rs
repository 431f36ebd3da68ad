//! Random and damaged 9×9 puzzles that cost little to make, and the test of their solutions.

use std::array;

use quadrille::sudoku::{Cell, Puzzle, Rules, Solver};
use rand::RngExt;
use rand::rngs::ChaCha8Rng;
use rand::seq::{IndexedRandom, SliceRandom};

use crate::sudoku_oracle::{Marks, UNMARKED, seen};

type Values = [u8; 81];

/// A random grid, and a minimal puzzle of it. Those are dear, so each is the parent of many cases.
pub struct Parent {
    grid: Values,
    minimal: Values,
}

impl Parent {
    pub fn new(rng: &mut ChaCha8Rng) -> Self {
        // The boxes of a diagonal do not see each other, and can always be completed.
        let mut givens = [0; 81];
        for corner in [0, 30, 60] {
            for (at, value) in order::<9>(rng).into_iter().enumerate() {
                givens[corner + at / 3 * 9 + at % 3] = value as u8 + 1;
            }
        }
        let puzzle = |values: &[u8]| Puzzle::new(&Rules::standard(), values).unwrap();
        let grid = puzzle(&givens).solve().unwrap();
        let minimal = Solver::new().minimize(&puzzle(grid.values()), Some(rng.random()));
        Self {
            grid: grid.values().try_into().unwrap(),
            minimal: minimal.unwrap().value.puzzle().unwrap().givens().values().try_into().unwrap(),
        }
    }

    /// Relabelled, with its lines permuted, and perhaps transposed.
    fn shuffled(&self, rng: &mut ChaCha8Rng) -> Self {
        let [rows, columns]: [[usize; 9]; 2] = array::from_fn(|_| {
            let [bands, lines @ ..]: [_; 4] = array::from_fn(|_| order::<3>(rng));
            array::from_fn(|at| 3 * bands[at / 3] + lines[at / 3][at % 3])
        });
        let labels = order::<9>(rng);
        let (down, across) = if rng.random() { (9, 1) } else { (1, 9) };
        let mut shuffled = Self { grid: [0; 81], minimal: [0; 81] };
        for (row, from_row) in rows.into_iter().enumerate() {
            for (column, from_column) in columns.into_iter().enumerate() {
                let to = 9 * row + column;
                let from = down * from_row + across * from_column;
                shuffled.grid[to] = labels[usize::from(self.grid[from]) - 1] as u8 + 1;
                if self.minimal[from] > 0 {
                    shuffled.minimal[to] = shuffled.grid[to];
                }
            }
        }
        shuffled
    }
}

fn order<const N: usize>(rng: &mut ChaCha8Rng) -> [usize; N] {
    let mut order = array::from_fn(|at| at);
    order.shuffle(rng);
    order
}

/// A puzzle, and beside it what was put in, so that no test relies on the library to say.
pub struct Case {
    pub puzzle: Puzzle,
    pub givens: Values,
    pub marks: Option<Box<Marks>>,
    /// The grid that it came from, which is a solution unless damage has ruled it out.
    pub planted: Values,
}

impl Case {
    pub fn new(parents: &[Parent], rng: &mut ChaCha8Rng) -> Self {
        let Parent { grid, minimal } = parents.choose(rng).unwrap().shuffled(rng);
        // Sparse puzzles take several times as long as the others, so they are fewer.
        let mut givens = match rng.random_range(0..100) {
            0..2 => thinned(&grid, rng.random_range(0..24), rng),
            2..42 => thinned(&grid, rng.random_range(24..48), rng),
            42..70 => thinned(&grid, rng.random_range(48..=81), rng),
            _ => minimal,
        };
        let mut marks = None;
        for _ in 0..*[0, 0, 1, 1, 2].choose(rng).unwrap() {
            let cell = rng.random_range(0..81);
            let value = rng.random_range(1..=9);
            match rng.random_range(0..10) {
                // A clue is dropped.
                0..3 => {
                    let clue = (cell..81).chain(0..cell).find(|&at| givens[at] > 0);
                    givens[clue.unwrap_or(cell)] = 0;
                }
                // A wrong clue that repeats no other, so that it takes a search to refute.
                3..7 => {
                    let free = !(seen(&givens, cell) | 1 << grid[cell]);
                    let wrong = (value..=9).chain(1..value).find(|digit| free >> digit & 1 == 1);
                    givens[cell] = wrong.unwrap_or(givens[cell]);
                }
                // Any clue, which mostly clashes.
                7..9 => givens[cell] = value,
                _ => marks = Some(pencil_marks(&grid, rng)),
            }
        }
        let mut puzzle = Puzzle::new(&Rules::standard(), &givens).unwrap();
        for (cell, &set) in marks.as_deref().unwrap_or(&UNMARKED).iter().enumerate() {
            if set != UNMARKED[cell] {
                let values = Vec::from_iter((1..=9).filter(|value| set >> value & 1 == 1));
                puzzle.mark(Cell::new(cell / 9, cell % 9), &values).unwrap();
            }
        }
        Self { puzzle, givens, marks, planted: grid }
    }

    pub fn marks(&self) -> &Marks {
        self.marks.as_deref().unwrap_or(&UNMARKED)
    }

    pub fn is_solved_by(&self, values: &[u8]) -> bool {
        let Ok(values) = <&Values>::try_from(values) else { return false };
        let mut houses = [[0u16; 9]; 3];
        let mut is_kept = true;
        let marks = self.marks();
        for row in 0..9 {
            for column in 0..9 {
                let cell = 9 * row + column;
                let given = self.givens[cell];
                let bit = 1 << values[cell].min(10);
                is_kept &= ((given == 0) | (given == values[cell])) & (marks[cell] & bit != 0);
                houses[0][row] |= bit;
                houses[1][column] |= bit;
                houses[2][row / 3 * 3 + column / 3] |= bit;
            }
        }
        is_kept && houses == [[UNMARKED[0]; 9]; 3]
    }
}

/// The grid with about so many of its cells.
fn thinned(grid: &Values, clues: u32, rng: &mut ChaCha8Rng) -> Values {
    let mut draws = [0u8; 81];
    rng.fill(&mut draws);
    array::from_fn(|cell| grid[cell] * u8::from(u32::from(draws[cell]) * 81 < clues * 256))
}

/// Marks in a few cells, which mostly leave the grid's value.
fn pencil_marks(grid: &Values, rng: &mut ChaCha8Rng) -> Box<Marks> {
    let mut marks = Box::new(UNMARKED);
    for _ in 0..rng.random_range(1..10) {
        let cell = rng.random_range(0..81);
        marks[cell] &= rng.random::<u16>() | u16::from(rng.random_ratio(7, 8)) << grid[cell];
    }
    marks
}
