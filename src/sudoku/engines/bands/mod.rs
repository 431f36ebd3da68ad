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
use board::{BAND, BandBoard, Status, Words};
use guess::CellChoice;

pub(crate) use count::{CountEnd, Counter};

/// Scoring guesses pays only in a tree of some size.
const DEAD_ENDS_BEFORE_SCORING: u64 = 2;
/// The dead ends in a row after which a puzzle is left to an engine that branches on digits too.
pub(crate) const THRASH_DEAD_ENDS: u64 = 2048;

/// The candidates of each node that a search has left. The last node is the next.
pub(crate) struct Unfinished(pub Vec<[u16; 81]>);

/// A search for the first solution or two of a standard puzzle.
pub(crate) struct First<'a> {
    pub puzzle: &'a Puzzle,
    /// A cell, and a value that it may not hold.
    pub barred: Option<(usize, u8)>,
    /// How many solutions to look for.
    pub most: u64,
    /// After this many dead ends the search leaves the rest to another engine.
    pub most_dead_ends: u64,
    pub found: &'a mut FirstTwo,
    pub meter: &'a mut Meter,
}

impl Vectorized for First<'_> {
    type Output = Result<(), Unfinished>;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> Result<(), Unfinished> {
        let mut words = load(self.puzzle);
        if let Some((cell, value)) = self.barred {
            strike_out(&mut words, cell, usize::from(value - 1));
        }
        let mut board = BandBoard::new(simd, &words);
        let mut untried = SmallVec::<[BandBoard<S>; 16]>::new();
        let mut dead_ends = 0;
        while (self.found.len() as u64) < self.most && self.meter.tick() {
            match board.propagate(simd) {
                Status::Stalled => {
                    self.meter.stats.guesses += 1;
                    let choice = if dead_ends >= DEAD_ENDS_BEFORE_SCORING {
                        CellChoice::MostOpenPeers
                    } else {
                        CellChoice::First
                    };
                    untried.push(guess::split(simd, &mut board, choice));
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
                Status::Solved => {
                    let grid = solution(&board.words());
                    self.found.push(grid.with_alphabet(self.puzzle.givens.alphabet()));
                }
            }
            let Some(next) = untried.pop() else { break };
            board = next;
        }
        Ok(())
    }
}

/// The places that a puzzle's givens and pencil marks leave to each digit.
#[inline(always)]
fn load(puzzle: &Puzzle) -> Words {
    let mut words = [[0; 4]; 10];
    for (band, values) in puzzle.givens.values().as_chunks::<27>().0.iter().enumerate().take(3) {
        // For each value, the cells of the band that hold it. Index 0 has the blank cells.
        let mut holding = [0u32; 16];
        for cell in 0..27 {
            holding[usize::from(values[cell] % 16)] |= 1 << cell;
        }
        for digit in 0..9 {
            words[digit][band] = (holding[0] | holding[digit + 1]) & BAND;
        }
    }
    if puzzle.has_marks() {
        for (cell, allowed) in puzzle.nine_candidates().into_iter().enumerate() {
            for digit in 0..9 {
                if allowed >> digit & 1 == 0 {
                    strike_out(&mut words, cell, digit);
                }
            }
        }
    }
    words
}

/// Takes a digit, counted from 0, from a cell's candidates.
#[inline(always)]
fn strike_out(words: &mut Words, cell: usize, digit: usize) {
    words[digit][cell / 27] &= !(1 << (cell % 27));
}

/// The candidates of each cell, in reading order.
#[inline(always)]
fn candidates(words: &Words) -> [u16; 81] {
    let mut sets = [0; 81];
    for band in 0..3 {
        // Whole vectors, and a shift that is the same for each cell, let the compiler vectorise this.
        let mut band_sets = [0u32; 32];
        for digit in 0..9 {
            for cell in 0..32 {
                band_sets[cell] |= u32::from(words[digit][band] & 1 << cell != 0) << digit;
            }
        }
        for cell in 0..27 {
            sets[27 * band + cell] = band_sets[cell] as u16;
        }
    }
    sets
}

/// The grid of a solved board.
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
