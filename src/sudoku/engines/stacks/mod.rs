//! The `stacks` engine: the number of solutions of a 9×9 puzzle, without meeting any of them.
//!
//! A *split* deals the nine digits to three lines. Once every box has a split for its columns, the
//! three bands can be filled independently. So
//!
//! ```text
//! count = Σ over the column splits of the nine boxes that agree within each stack:
//!           Π over the three bands: the ways to fill the band with those splits
//! ```
//!
//! [`splits`] and [`boxes`] list the splits, [`band`] counts the ways to fill a band, [`sum`] is
//! the vectorised inner sum, [`symmetry`] skips terms that are equal, and [`plan`] turns the puzzle
//! so that the sum is cheapest.

#![allow(
    clippy::needless_range_loop,
    reason = "the compiler does not reliably inline zip into code for a vector level"
)]

mod band;
mod boxes;
mod plan;
mod splits;
mod sum;
mod symmetry;
mod units;

use std::ops::{ControlFlow, Range};

use num_bigint::BigUint;

use crate::cover::drive::run::Settings;
use crate::runtime::{Leg, Meter, Relay};
use plan::Plan;
use sum::Sum;

pub(crate) use units::split;

/// Per cell in reading order, bit `d - 1` allows digit `d`.
pub(crate) type Candidates = [u16; 81];

/// The terms of the sum that one task adds up: some milliseconds' worth.
const TERMS_PER_TASK: usize = 1 << 27;

/// A node is one block of the sum, and takes as long as visiting this many entries of a matrix.
pub(crate) const WORK_PER_NODE: usize = 1 << 18;

pub(crate) struct Stacks {
    plan: Plan,
    sum: Sum,
}

impl Stacks {
    pub fn new(cells: &Candidates, settings: &Settings) -> Self {
        let plan = Plan::cheapest(cells);
        Self { sum: Sum::new(&plan, settings.vector, settings.memory), plan }
    }

    /// Counts until the end, the budget's limit on solutions, or the meter's stop.
    pub fn count(&self, settings: &Settings, meter: &mut Meter) -> BigUint {
        let (leads, blocks) = (self.plan.leads(&self.plan.cells), self.sum.blocks());
        let (total, per_task) = (leads.len() * blocks, self.sum.blocks_within(TERMS_PER_TASK));
        let tasks = (0..total).step_by(per_task).map(|start| start..total.min(start + per_task));
        let leg = |task: &Range<usize>, meter: &mut Meter| Leg {
            result: (self.sum.over(&leads, task.clone(), meter).0, task.len()),
            rest: Vec::new(),
        };
        let (mut found, mut done, progress) = (0u128, 0, meter.progress());
        let threads = if total > per_task { settings.threads } else { 1 };
        meter.end_setup();
        Relay::new(tasks.collect(), false).run(threads, meter, leg, |(more, blocks), _| {
            (found, done) = (found + more, done + blocks);
            progress.iter().for_each(|bar| bar.set(done as f64 / total as f64, found.into()));
            let is_enough = settings.budget.solutions.is_some_and(|limit| found >= limit.into());
            if is_enough { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        found.into()
    }

    /// Counts the solutions within narrower candidates on this thread, and says whether it finished.
    pub fn count_within(
        &self,
        cells: &Candidates,
        settings: &Settings,
        meter: &mut Meter,
    ) -> (u128, bool) {
        let all = |stacks: &Self, cells: &Candidates, meter: &mut Meter| {
            let leads = stacks.plan.leads(cells);
            stacks.sum.over(&leads, 0..leads.len() * stacks.sum.blocks(), meter)
        };
        match self.plan.as_choice_of_leads(cells) {
            Some(turned) => all(self, &turned, meter),
            None => {
                let own = Self::new(
                    cells,
                    &Settings { memory: settings.memory / settings.threads, ..settings.clone() },
                );
                all(&own, &own.plan.cells, meter)
            }
        }
    }
}
