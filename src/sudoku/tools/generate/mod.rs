//! Makes puzzles: [fills](fill) a grid at random, then [removes clues](make) while the solution stays
//! unique. This module shares a [request] out among threads.

mod fill;
mod layouts;
mod make;
mod request;

use std::ops::{ControlFlow, Range};

use super::dig::{Dig, FEWEST_TOGETHER, MOST_TOGETHER};
use super::probe::Probe;
use crate::runtime::{Finished, Halt, Job, Meter, Order, Outcome, Stop, TaskQueue};
use crate::sudoku::drive;
use crate::sudoku::model::Puzzle;
use crate::sudoku::solver::Solver;
pub use request::{GenerateError, Generator};

/// Without a budget, a puzzle is given up after this much work: its nodes times its cells.
const PATIENCE: u64 = 81 << 25;
/// The puzzles that are under way at once, which bounds the queue however many are asked for.
const ROUND: u64 = 16_384;
/// Puzzles are made several to a task only if that leaves this many tasks for the threads.
const FEWEST_TASKS: u64 = 8;
/// Each puzzle has a stream of randomness: its number in these low bits, and the repeats so far above.
const NUMBER_BITS: u32 = 40;

impl Solver {
    /// Passes `count` new puzzles to `visit` until it breaks, and returns how many there were.
    ///
    /// The budget is for them all. Without one on time or nodes, the run stops at a puzzle that
    /// resists for a fixed amount of work: tens of seconds' worth.
    ///
    /// # Errors
    /// If the request is known to be impossible, or the engine cannot find solutions.
    pub fn generate(
        &self,
        generator: &Generator,
        count: u64,
        mut visit: impl FnMut(Puzzle) -> ControlFlow<()>,
    ) -> Result<Outcome<u64>, GenerateError> {
        let orbits = generator.symmetry.orbits(generator.rules.side());
        let budget = &self.config.settings.budget;
        generator.refuse_the_impossible(&orbits)?;

        let patience = if budget.is_limited() {
            u64::MAX
        } else {
            PATIENCE / generator.rules.side().pow(2) as u64
        };
        let config = &self.clone().threads(1).config;
        let mut meter = Meter::start(budget);
        let empty = Puzzle::empty(&generator.rules);
        let bytes = drive::bytes(config, Job::Tools, [&empty]);
        let digs_together =
            Dig::suits(config, &empty) && !generator.makes_cages && !generator.makes_regions;
        let work = |(numbers, repeats): &(Range<u64>, u64), meter: &mut Meter| {
            let draw =
                |number: u64| generator.draw(number.wrapping_add(repeats << NUMBER_BITS), &orbits);
            let mut draws = Vec::from_iter(numbers.clone().map(draw));
            let mut result = Vec::new();
            if digs_together
                && draws.len() >= FEWEST_TOGETHER
                && let Err(halt) =
                    generator.dig_together(&mut draws, &orbits, &mut Probe { config, meter })
            {
                return Finished::wholly(vec![Err(halt)]);
            }
            for (number, draw) in numbers.clone().zip(draws) {
                result.push(meter.limited(patience, |meter| {
                    generator.make(
                        draw,
                        &orbits,
                        generator.band(number, count),
                        &mut Probe { config, meter },
                    )
                }));
                if !matches!(result.last(), Some(Ok(Some(_)))) {
                    break;
                }
            }
            Finished::wholly(result)
        };
        let step = task_length(generator, count, digs_together && !budget.is_limited());
        let mut made = 0;
        let mut end = None;
        let mut known = generator.known.clone();
        // After a puzzle that repeats another, all that are still to come start from fresh randomness.
        let mut repeats = 0;
        while made < count && end.is_none() && meter.stop.is_none() {
            let last = count.min(made.saturating_add(ROUND));
            let repeats_so_far = repeats;
            let tasks = (made..last)
                .step_by(step)
                .map(|first| (first..last.min(first + step as u64), repeats_so_far));
            TaskQueue::new(tasks, Order::OfTasks).run(
                &self.config.settings,
                bytes,
                &mut meter,
                work,
                |results, _, _| {
                    for result in results {
                        end = match result {
                            Ok(Some(puzzle)) => {
                                if let Some(known) = &mut known
                                    && puzzle.canonical_key().is_some_and(|key| !known.insert(key))
                                {
                                    repeats += 1;
                                    return ControlFlow::Break(());
                                }
                                made += 1;
                                visit(puzzle).is_break().then_some(Ok(Some(Stop::Cancelled)))
                            }
                            Ok(None) => Some(Err(GenerateError::NoGrid)),
                            Err(Halt::Refused(error)) => Some(Err(error.into())),
                            Err(Halt::Stopped) => Some(Ok(None)),
                        };
                        if end.is_some() {
                            return ControlFlow::Break(());
                        }
                    }
                    ControlFlow::Continue(())
                },
            );
        }
        meter.stop = end.transpose()?.flatten().or(meter.stop).filter(|_| made < count);
        Ok(meter.outcome(made))
    }
}

/// How many of so many puzzles one task makes. `may_be_long` is for those that are dug in step, and
/// not under a budget: one that runs out costs a task all of them.
fn task_length(generator: &Generator, count: u64, may_be_long: bool) -> usize {
    // Where most tries are turned down, long tasks would only keep the first puzzles waiting.
    let longest =
        if may_be_long && !generator.is_choosy() { MOST_TOGETHER } else { FEWEST_TOGETHER };
    match usize::try_from(count / FEWEST_TASKS).unwrap_or(longest) {
        share if generator.rules.is_standard() && share >= FEWEST_TOGETHER => share.min(longest),
        _ => 1,
    }
}
