//! A ladder of deductions: after every step it starts again from the lowest rung.

use std::cell::OnceCell;

use super::board::Board;
use super::deduction::{Deduction, Effect, End, Found, Pattern, Single};
use super::sheet::Sheet;
use crate::runtime::Meter;
use crate::sudoku::constraints::Layout;
use crate::sudoku::model::Puzzle;

/// So that the clock is looked at every few dozen patterns, the slowest of which take milliseconds.
const WORK_PER_PATTERN: usize = 1 << 10;

#[derive(Clone, Copy)]
pub(crate) enum Rung {
    Any(fn(&Layout, &Sheet, &mut Meter) -> Found),
    /// For a plain 9×9 that has exactly one solution.
    Nine(fn(&Board) -> Option<Pattern>),
}

pub(crate) struct Ladder<'a> {
    layout: &'a Layout,
    pub sheet: Sheet,
    pub steps: Vec<Deduction>,
}

impl<'a> Ladder<'a> {
    pub fn new(puzzle: &'a Puzzle) -> Self {
        Self::on(puzzle.rules().layout(), Sheet::new(puzzle))
    }

    pub fn on(layout: &'a Layout, sheet: Sheet) -> Self {
        Self { layout, sheet, steps: Vec::new() }
    }

    /// Deduces with these rungs for as long as it can.
    pub fn climb(&mut self, rungs: impl Iterator<Item = Rung> + Clone, meter: &mut Meter) -> End {
        meter.pace(self.sheet.work_per_step());
        while meter.tick() {
            match self.next_step(rungs.clone(), meter) {
                Ok(Some(step)) => self.take(step),
                Ok(None) => return End::Stalled,
                Err(end) => return end,
            }
        }
        End::Stopped
    }

    fn next_step(&self, rungs: impl Iterator<Item = Rung>, meter: &mut Meter) -> Found {
        let board = OnceCell::new();
        for rung in rungs {
            let found = match rung {
                Rung::Any(find) => find(self.layout, &self.sheet, meter)?,
                Rung::Nine(find) => {
                    meter.busy(WORK_PER_PATTERN).map_err(|_| End::Stopped)?;
                    find(board.get_or_init(|| Board::of(&self.sheet)))
                        .map(|own| Deduction::Pattern(own.into()))
                }
            };
            if found.is_some() {
                return Ok(found);
            }
        }
        Ok(None)
    }

    fn take(&mut self, step: Deduction) {
        match &step {
            &Deduction::Single(Single { cell, value, .. }) => {
                self.sheet.place(self.layout, cell, value)
            }
            Deduction::Pattern(pattern) => match pattern.effect {
                Effect::Place(mark) => {
                    self.sheet.place(self.layout, mark.cell, mark.digit as u8 + 1)
                }
                Effect::Remove(marks) => marks
                    .iter()
                    .for_each(|mark| self.sheet.candidates[mark.cell] &= !(1 << mark.digit)),
            },
        }
        self.steps.push(step);
    }
}
