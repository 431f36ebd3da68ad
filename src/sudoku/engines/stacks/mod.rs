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
//! so that the sum is cheapest. [`sample`] goes back from the sum to single solutions, and [`empty`] does so
//! far sooner for a grid without clues.

#![allow(
    clippy::needless_range_loop,
    reason = "the compiler does not reliably inline zip into code for a vector level"
)]

mod band;
mod boxes;
mod empty;
mod plan;
mod sample;
mod splits;
mod sum;
mod symmetry;
mod units;

use std::ops::{ControlFlow, Range};

use num_bigint::BigUint;

use crate::cover::work::tally::Counted;
use crate::runtime::{Finished, MIB, Meter, Order, Settings, TaskQueue};
use plan::{Lead, Plan};
use sum::StackSum;

pub(crate) use units::split;

/// Per cell in reading order, bit `d - 1` allows digit `d`.
pub(crate) type Candidates = [u16; 81];

/// The terms of the sum that one task adds up: some milliseconds' worth.
const TERMS_PER_TASK: usize = 1 << 27;

/// A node is one block of the sum, and takes as long as visiting this many entries of a matrix.
pub(crate) const WORK_PER_NODE: usize = 1 << 18;

/// A bound on the tables of the plan and the bands. The empty grid takes the most.
const TABLE_BYTES: usize = 14 * MIB;
/// A bound on the four slices that a thread may have in hand. The empty grid takes the most.
const SLICE_BYTES: usize = 22 * MIB;
/// A bound on what a count holds on one thread, beside the slices that there is room to keep.
pub(crate) const BYTES: usize = TABLE_BYTES + SLICE_BYTES;

/// The tables for counting or sampling the solutions of one puzzle.
pub(crate) struct Stacks<'a> {
    plan: Plan,
    sum: StackSum,
    settings: &'a Settings,
}

impl<'a> Stacks<'a> {
    pub fn new(cells: &Candidates, settings: &'a Settings) -> Self {
        let plan = Plan::cheapest(cells);
        Self { sum: StackSum::new(&plan, settings), plan, settings }
    }

    /// Counts until the end, the budget's limit on solutions, or the meter's stop.
    pub fn count(&self, meter: &mut Meter) -> BigUint {
        let leads = self.plan.leads(&self.plan.cells);
        self.count_ranges(&leads, meter, |_, _| {})
    }

    /// Counts the solutions under these leads on all threads, and tells `on_range` the solutions in
    /// each range of blocks, in no certain order.
    fn count_ranges(
        &self,
        leads: &[Lead],
        meter: &mut Meter,
        mut on_range: impl FnMut(Range<usize>, &BigUint),
    ) -> BigUint {
        let total = leads.len() * self.sum.blocks();
        let per_task = self.sum.blocks_within(TERMS_PER_TASK);
        let tasks = (0..total).step_by(per_task).map(|start| start..total.min(start + per_task));
        let work = |task: &Range<usize>, meter: &mut Meter| {
            let counted = self.sum.over(leads, task.clone(), meter);
            Finished::wholly((counted.found, task.clone()))
        };
        let mut found = BigUint::ZERO;
        let mut done = 0;
        let progress = meter.progress();
        let limit = self.settings.budget.solutions.map(BigUint::from);
        meter.end_setup();
        let mut queue = TaskQueue::new(tasks, Order::AsFinished);
        queue.run(self.settings, self.sum.task_bytes(), meter, work, |(more, blocks), _, _| {
            done += blocks.len();
            on_range(blocks, &more);
            found += more;
            if let Some(progress) = &progress {
                progress.set(done as f64 / total as f64, found.clone());
            }
            let is_enough = limit.as_ref().is_some_and(|limit| found >= *limit);
            if is_enough { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        found
    }

    /// Counts the solutions within narrower candidates, on this thread.
    pub fn count_within(&self, cells: &Candidates, meter: &mut Meter) -> Counted {
        if let Some(turned) = self.plan.as_choice_of_leads(cells) {
            return self.count_leads(&turned, meter);
        }
        let replanned = Self::new(cells, self.settings);
        replanned.count_leads(&replanned.plan.cells, meter)
    }

    /// Counts on this thread, within candidates that are turned like the plan's.
    fn count_leads(&self, turned: &Candidates, meter: &mut Meter) -> Counted {
        let leads = self.plan.leads(turned);
        self.sum.over(&leads, 0..leads.len() * self.sum.blocks(), meter)
    }
}
