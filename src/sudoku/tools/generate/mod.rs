//! Makes puzzles: [fills](fill) a grid at random, then [removes clues](make) while the solution stays
//! unique. This module shares a [request] out among threads.

mod figures;
mod fill;
mod layouts;
mod make;
mod neighbours;
mod pattern;
mod request;
mod target;

use std::ops::{ControlFlow, Range};

use super::canonical_set::CanonicalSet;
use super::lockstep::{FEWEST_IN_LOCKSTEP, MOST_IN_LOCKSTEP, Removal};
use super::probe::Probe;
use super::symmetry::Orbit;
use crate::runtime::{Budget, Finished, Halt, Job, Meter, Order, Outcome, Stop, TaskQueue};
use crate::sudoku::auto;
use crate::sudoku::config::Config;
use crate::sudoku::model::Puzzle;
use crate::sudoku::solver::Solver;
pub use figures::Drawing;
pub use pattern::Pattern;
pub use request::{GenerateError, Generator};
use target::Target;

/// Without a budget, a puzzle is given up after this much search: its nodes times its cells.
const SEARCH_PER_PUZZLE: u64 = 81 << 25;
/// Ratings take few nodes, so without a budget a puzzle is also given up after this much [work](Meter::work).
const WORK_PER_PUZZLE: u64 = 1 << 37;
/// The puzzles that are under way at once, which bounds the queue however many are asked for.
const PUZZLES_PER_ROUND: u64 = 16_384;
/// Puzzles are made several to a task only if that leaves this many tasks for the threads.
const FEWEST_TASKS: u64 = 8;
/// Each puzzle has a stream of randomness. This many low bits of the stream's number are the number
/// of the puzzle, and the higher bits count the duplicates that were made before it.
const NUMBER_BITS: u32 = 40;

impl Solver {
    /// Passes `count` new puzzles to `visit` until it breaks, and returns how many there were.
    ///
    /// The budget is for them all. Without one on time or nodes, the run stops at a puzzle that
    /// is still not made after a fixed amount of work, which takes from some seconds to a few minutes.
    ///
    /// # Errors
    /// If the request is known to be impossible, or the engine cannot find solutions.
    pub fn generate(
        &self,
        generator: &Generator,
        count: u64,
        mut visit: impl FnMut(Puzzle) -> ControlFlow<()>,
    ) -> Result<Outcome<u64>, GenerateError> {
        let orbits = generator.orbits()?;
        let budget = &self.config.settings.budget;
        generator.check_feasible(&orbits)?;

        let nodes_per_puzzle = if budget.is_limited() {
            u64::MAX
        } else {
            SEARCH_PER_PUZZLE / generator.rules.layout().cell_count as u64
        };
        let config = &self.clone().threads(1).config;
        let mut meter = Meter::start(budget);
        let empty = Puzzle::empty(&generator.rules);
        let task_bytes = auto::bytes(config, Job::Tools, [&empty]);
        let suits_lockstep = Removal::suits(config, &empty)
            && generator.has_fixed_rules()
            && generator.pattern.is_none();
        let maker =
            Maker { generator, config, orbits: &orbits, count, nodes_per_puzzle, suits_lockstep };
        let task_length = maker.task_length(budget);
        let mut output =
            Output { made: 0, duplicates: 0, known: generator.known.clone(), early_end: None };
        while output.made < count && output.early_end.is_none() && meter.stop.is_none() {
            let round_end = count.min(output.made.saturating_add(PUZZLES_PER_ROUND));
            let duplicates = output.duplicates;
            let tasks = (output.made..round_end).step_by(task_length).map(|first| Task {
                numbers: first..round_end.min(first + task_length as u64),
                duplicates,
            });
            TaskQueue::new(tasks, Order::OfTasks).run(
                &self.config.settings,
                task_bytes,
                &mut meter,
                |task, meter| Finished::wholly(maker.run(task, meter)),
                |results, _, _| output.accept(results, &mut visit),
            );
        }
        match output.early_end {
            Some(EarlyEnd::Failed(error)) => return Err(error),
            Some(EarlyEnd::Cancelled) => meter.stop = Some(Stop::Cancelled),
            Some(EarlyEnd::Stopped) | None => {}
        }
        // A run that has made every puzzle is complete, even if it was then told to stop.
        if output.made >= count {
            meter.stop = None;
        }
        Ok(meter.outcome(output.made))
    }
}

/// Some consecutive puzzles for one thread to make.
struct Task {
    numbers: Range<u64>,
    /// The duplicates that were made before this task's round.
    duplicates: u64,
}

/// A puzzle, or `None` if the rules have no solution.
type PuzzleResult = Result<Option<Puzzle>, Halt>;

/// What the threads share to run their tasks.
struct Maker<'a> {
    generator: &'a Generator,
    config: &'a Config,
    orbits: &'a [Orbit],
    /// The number of puzzles in the whole request.
    count: u64,
    nodes_per_puzzle: u64,
    /// Whether the clues of several puzzles can be removed in lockstep.
    suits_lockstep: bool,
}

impl Maker<'_> {
    /// How many puzzles one task makes.
    fn task_length(&self, budget: &Budget) -> usize {
        // A budget that runs out during the lockstep loses all the puzzles of a task. And where most
        // attempts are rejected, long tasks would only keep the first puzzles waiting.
        let may_be_long =
            self.suits_lockstep && !budget.is_limited() && !self.generator.may_reject_attempts();
        let longest = if may_be_long { MOST_IN_LOCKSTEP } else { FEWEST_IN_LOCKSTEP };
        let share = usize::try_from(self.count / FEWEST_TASKS).unwrap_or(longest);
        let gains_from_lockstep = self.generator.rules.is_standard() || may_be_long;
        if gains_from_lockstep && share >= FEWEST_IN_LOCKSTEP { share.min(longest) } else { 1 }
    }

    /// Makes the puzzles of a task in order, up to the first that fails.
    fn run(&self, task: &Task, meter: &mut Meter) -> Vec<PuzzleResult> {
        let Self { generator, config, orbits, .. } = *self;
        let mut drafts = Vec::new();
        for number in task.numbers.clone() {
            let stream = number.wrapping_add(task.duplicates << NUMBER_BITS);
            drafts.push(generator.draft(stream, orbits));
        }
        if self.suits_lockstep && drafts.len() >= FEWEST_IN_LOCKSTEP {
            let probe = &mut Probe { config, meter };
            if let Err(halt) = generator.make_first_attempts(&mut drafts, orbits, probe) {
                return vec![Err(halt)];
            }
        }
        let mut results = Vec::new();
        for (number, draft) in task.numbers.clone().zip(drafts) {
            let is_limited = config.settings.budget.is_limited();
            let last_work = if is_limited { u64::MAX } else { meter.work + WORK_PER_PUZZLE };
            let band = generator.band(number, self.count);
            let target = Target { generator, orbits, band, last_work };
            let result = meter.limited(self.nodes_per_puzzle, |meter| {
                generator.make(draft, &target, &mut Probe { config, meter })
            });
            let is_made = matches!(result, Ok(Some(_)));
            results.push(result);
            if !is_made {
                break;
            }
        }
        results
    }
}

/// Why a run makes no more puzzles.
enum EarlyEnd {
    /// The caller's `visit` asked to stop.
    Cancelled,
    /// The meter has stopped, and has the reason.
    Stopped,
    Failed(GenerateError),
}

/// The record of the puzzles that have been passed to the caller.
struct Output {
    made: u64,
    /// The puzzles that were dropped because they were equivalent to a known one.
    duplicates: u64,
    /// If puzzles are to be distinct, all that the next must differ from.
    known: Option<CanonicalSet>,
    early_end: Option<EarlyEnd>,
}

impl Output {
    /// Passes on the results of a task, and says whether the round goes on.
    fn accept(
        &mut self,
        results: Vec<PuzzleResult>,
        visit: &mut dyn FnMut(Puzzle) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        for result in results {
            let puzzle = match result {
                Ok(Some(puzzle)) => puzzle,
                Ok(None) => return self.end(EarlyEnd::Failed(GenerateError::NoGrid)),
                Err(Halt::Refused(error)) => return self.end(EarlyEnd::Failed(error.into())),
                Err(Halt::Stopped) => return self.end(EarlyEnd::Stopped),
            };
            if let Some(known) = &mut self.known
                && let Some(key) = puzzle.canonical_key()
            {
                let is_new = known.insert(key);
                if !is_new {
                    // A new round makes all the remaining puzzles from fresh randomness.
                    self.duplicates += 1;
                    return ControlFlow::Break(());
                }
            }
            self.made += 1;
            if visit(puzzle).is_break() {
                return self.end(EarlyEnd::Cancelled);
            }
        }
        ControlFlow::Continue(())
    }

    fn end(&mut self, reason: EarlyEnd) -> ControlFlow<()> {
        self.early_end = Some(reason);
        ControlFlow::Break(())
    }
}
