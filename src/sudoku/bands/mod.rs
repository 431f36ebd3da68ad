//! The `bands` engine: one 9×9 puzzle at a time, for callers that cannot batch.
//!
//! The whole puzzle fits in five vector registers ([`board`]), so a round of deductions for all
//! nine digits has no branch, and a [`guess`] copies 160 bytes.

#![allow(
    clippy::needless_range_loop,
    reason = "the compiler does not reliably inline zip into code for a vector level"
)]

mod board;
mod guess;

use fearless_simd::Simd;
use smallvec::SmallVec;

use super::route::FirstTwo;
use super::{Grid, Puzzle};
use crate::cover::meter::Meter;
use crate::cover::vector::Vectorized;
use board::{BAND, Board, Status, Words};

/// The dead ends in a row after which a puzzle is left to an engine that branches on digits too.
const THRASH_DEAD_ENDS: u64 = 2048;

/// A search of a standard puzzle. It returns the solutions that it counted, unless it thrashed.
pub(super) struct Search<'a> {
    pub puzzle: &'a Puzzle,
    /// A cell, and a value that it may not hold.
    pub barred: Option<(usize, u8)>,
    pub limit: u64,
    /// Is given the first two solutions, if there is anywhere to keep them.
    pub kept: Option<&'a mut FirstTwo>,
    pub meter: &'a mut Meter,
    /// Set if the search has met every solution, or `limit` of them.
    pub is_complete: &'a mut bool,
}

impl Vectorized for Search<'_> {
    type Output = Option<u64>;

    #[inline(always)]
    fn run<S: Simd>(mut self, simd: S) -> Option<u64> {
        let mut board = Board::new(simd, &load(self.puzzle, self.barred));
        let mut untried: SmallVec<[Board<S>; 16]> = SmallVec::new();
        let (mut found, mut dead_ends) = (0, 0);
        while found < self.limit {
            if !self.meter.tick() {
                return Some(found);
            }
            match board.propagate(simd) {
                Status::Stalled => {
                    self.meter.stats.guesses += 1;
                    untried.push(guess::split(simd, &mut board, dead_ends));
                    continue;
                }
                Status::Dead if dead_ends == THRASH_DEAD_ENDS => return None,
                Status::Dead => dead_ends += 1,
                Status::Solved => {
                    if let Some(kept) = self.kept.as_mut().filter(|_| found < 2) {
                        kept.push(
                            solution(&board.words()).with_alphabet(self.puzzle.givens.alphabet()),
                        );
                    }
                    (found, dead_ends) = (found + 1, 0);
                }
            }
            let Some(next) = untried.pop() else { break };
            board = next;
        }
        *self.is_complete = true;
        Some(found)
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
    barred.into_iter().for_each(|(cell, value)| bar(cell, usize::from(value - 1)));
    words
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
