//! Applies techniques to a puzzle. After every step it starts again from the easiest technique.

use std::cell::OnceCell;

use super::bitboard::Bitboard;
use super::candidate_grid::CandidateGrid;
use super::deduction::{Deduction, Effect, End, Found, Pattern};
use crate::runtime::Meter;
use crate::sudoku::constraints::Layout;
use crate::sudoku::model::Puzzle;

/// The work charged for one search for a pattern. The slowest searches take milliseconds, and at
/// this rate the meter looks at the clock after every few dozen.
const WORK_PER_PATTERN: usize = 1 << 10;

/// A function that looks for a step of one technique.
#[derive(Clone, Copy)]
pub(crate) enum Finder {
    /// Works at any size and under any rules.
    General(fn(&Layout, &CandidateGrid, &mut Meter) -> Found),
    /// Needs a plain 9×9 that has exactly one solution.
    Standard(fn(&Bitboard) -> Option<Pattern>),
}

/// A puzzle that is being solved by deduction, with the steps taken so far.
pub(crate) struct Deducer<'a> {
    layout: &'a Layout,
    pub state: CandidateGrid,
    pub steps: Vec<Deduction>,
}

impl<'a> Deducer<'a> {
    pub fn new(puzzle: &'a Puzzle) -> Self {
        Self::from_state(puzzle.rules().layout(), CandidateGrid::new(puzzle))
    }

    pub fn from_state(layout: &'a Layout, state: CandidateGrid) -> Self {
        Self { layout, state, steps: Vec::new() }
    }

    /// Takes steps for as long as one of the finders has any.
    pub fn run(&mut self, finders: impl Iterator<Item = Finder> + Clone, meter: &mut Meter) -> End {
        meter.pace(self.state.work_per_step());
        while meter.tick() {
            match self.next_step(finders.clone(), meter) {
                Ok(Some(step)) => self.apply(step),
                Ok(None) => return End::Stalled,
                Err(end) => return end,
            }
        }
        End::Stopped
    }

    fn next_step(&self, finders: impl Iterator<Item = Finder>, meter: &mut Meter) -> Found {
        // Most steps are singles, which need no bitboard.
        let board = OnceCell::new();
        for finder in finders {
            let found = match finder {
                Finder::General(find) => find(self.layout, &self.state, meter)?,
                Finder::Standard(find) => {
                    meter.busy(WORK_PER_PATTERN).map_err(|_| End::Stopped)?;
                    let board = board.get_or_init(|| Bitboard::new(&self.state));
                    find(board).map(|pattern| Deduction::Pattern(Box::new(pattern)))
                }
            };
            if found.is_some() {
                return Ok(found);
            }
        }
        Ok(None)
    }

    fn apply(&mut self, step: Deduction) {
        match &step {
            Deduction::Single(single) => self.state.place(self.layout, single.cell, single.value),
            Deduction::Pattern(pattern) => match pattern.effect {
                Effect::Place(mark) => {
                    self.state.place(self.layout, mark.cell, mark.digit as u8 + 1);
                }
                Effect::Remove(marks) => {
                    for mark in marks.iter() {
                        self.state.candidates[mark.cell] &= !(1 << mark.digit);
                    }
                }
            },
        }
        self.steps.push(step);
    }
}
