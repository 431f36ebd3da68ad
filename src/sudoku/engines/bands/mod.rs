//! The `bands` engine: one 9×9 puzzle at a time, for callers that cannot batch.
//!
//! The whole puzzle fits in five vector registers ([`board`]), so a round of deductions for all
//! nine digits has no branch, and a [`guess`] copies 160 bytes.

#![allow(
    clippy::needless_range_loop,
    reason = "the compiler does not reliably inline zip into code for a vector level"
)]

mod board;
mod count;
mod guess;

use fearless_simd::Simd;
use smallvec::SmallVec;

use super::FirstTwo;
use crate::runtime::{Meter, Vectorized};
use crate::sudoku::grid::Grid;
use crate::sudoku::model::Puzzle;
use board::{BAND, Board, Status, Words};

pub(crate) use count::{Counted, Counter};

/// Scoring guesses pays only in a tree of some size.
const DEAD_ENDS_BEFORE_SCORING: u64 = 2;
/// The dead ends in a row after which a puzzle is left to an engine that branches on digits too.
pub(crate) const THRASH_DEAD_ENDS: u64 = 2048;

/// The candidates of each node that a search has left, the next last.
pub(crate) struct Unfinished(pub Vec<[u16; 81]>);

/// A search for the first solution or two of a standard puzzle.
pub(crate) struct First<'a> {
    pub puzzle: &'a Puzzle,
    /// A cell, and a value that it may not hold.
    pub barred: Option<(usize, u8)>,
    pub most: u64,
    /// After these it leaves the rest to another engine.
    pub most_dead_ends: u64,
    pub found: &'a mut FirstTwo,
    pub meter: &'a mut Meter,
}

impl Vectorized for First<'_> {
    type Output = Result<(), Unfinished>;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> Result<(), Unfinished> {
        let mut board = Board::new(simd, &load(self.puzzle, self.barred));
        let mut untried = SmallVec::<[Board<S>; 16]>::new();
        let mut dead_ends = 0;
        while (self.found.len() as u64) < self.most && self.meter.tick() {
            match board.propagate(simd) {
                Status::Stalled => {
                    self.meter.stats.guesses += 1;
                    let is_scored = dead_ends >= DEAD_ENDS_BEFORE_SCORING;
                    untried.push(guess::split(simd, &mut board, is_scored));
                    continue;
                }
                Status::Dead if dead_ends == self.most_dead_ends && !untried.is_empty() => {
                    let mut parts = Vec::with_capacity(untried.len());
                    for board in &untried {
                        parts.push(candidates(&board.words()));
                    }
                    return Err(Unfinished(parts));
                }
                Status::Dead => dead_ends += 1,
                Status::Solved => self
                    .found
                    .push(solution(&board.words()).with_alphabet(self.puzzle.givens.alphabet())),
            }
            let Some(next) = untried.pop() else { break };
            board = next;
        }
        Ok(())
    }
}

#[inline(always)]
fn load(puzzle: &Puzzle, barred: Option<(usize, u8)>) -> Words {
    let mut words = [[0; 4]; 10];
    for (band, values) in puzzle.givens.values().as_chunks::<27>().0.iter().enumerate().take(3) {
        let mut holding = [0u32; 16];
        for cell in 0..27 {
            holding[usize::from(values[cell] % 16)] |= 1 << cell;
        }
        for digit in 0..9 {
            words[digit][band] = (holding[0] | holding[digit + 1]) & BAND;
        }
    }
    let mut bar = |cell: usize, digit: usize| words[digit][cell / 27] &= !(1 << (cell % 27));
    if puzzle.has_marks() {
        for (cell, allowed) in puzzle.nine_candidates().into_iter().enumerate() {
            (0..9).filter(|digit| allowed >> digit & 1 == 0).for_each(|digit| bar(cell, digit));
        }
    }
    if let Some((cell, value)) = barred {
        bar(cell, usize::from(value - 1));
    }
    words
}

#[inline(always)]
fn candidates(words: &Words) -> [u16; 81] {
    let mut sets = [0; 81];
    for band in 0..3 {
        // Whole vectors, and a shift that is the same for each cell, let the compiler vectorise this.
        let mut own = [0u32; 32];
        for digit in 0..9 {
            for cell in 0..32 {
                own[cell] |= u32::from(words[digit][band] & 1 << cell != 0) << digit;
            }
        }
        for cell in 0..27 {
            sets[27 * band + cell] = own[cell] as u16;
        }
    }
    sets
}

#[inline(always)]
fn solution(words: &Words) -> Grid {
    let mut values = [0; 81];
    for digit in 0..9 {
        for row in 0..9 {
            let column = (words[digit][row / 3] >> (row % 3 * 9)).trailing_zeros() as usize;
            values[9 * row + column] = digit as u8 + 1;
        }
    }
    Grid::nine(values)
}
