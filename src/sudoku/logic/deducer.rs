//! Applies techniques to a puzzle. After every step it starts again from the easiest technique.

use super::candidate_grid::CandidateGrid;
use super::deduction::{End, Found, Single};
use crate::runtime::Meter;
use crate::sudoku::constraints::Layout;
use crate::sudoku::model::Puzzle;

/// A function that looks for a step of one technique.
pub(crate) type Finder = fn(&Layout, &CandidateGrid, &mut Meter) -> Found;

/// A puzzle that is being solved by deduction, with the steps taken so far.
pub(crate) struct Deducer<'a> {
    layout: &'a Layout,
    pub state: CandidateGrid,
    pub steps: Vec<Single>,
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
        for find in finders {
            let found = find(self.layout, &self.state, meter)?;
            if found.is_some() {
                return Ok(found);
            }
        }
        Ok(None)
    }

    fn apply(&mut self, step: Single) {
        self.state.place(self.layout, step.cell, step.value);
        self.steps.push(step);
    }
}
