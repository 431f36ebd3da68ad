//! Shares a slice of puzzles out among threads.

use std::ops::ControlFlow;

use crate::runtime::{Budget, Finished, Job, Meter, Order, TaskQueue};
use crate::sudoku::auto;
use crate::sudoku::config::Config;
use crate::sudoku::model::Puzzle;

/// Enough tasks that a thread with slow puzzles holds nobody up for long.
const TASKS_PER_THREAD: usize = 16;
/// Lanes idle at the end of each task, so it is long, but its answers are held until their turn.
const LONGEST_TASK: usize = 8192;

/// What `answer` makes of each stretch of the puzzles, joined in order.
pub(crate) fn share_out<T: Send>(
    config: &Config,
    job: Job,
    puzzles: &[Puzzle],
    answer: impl Fn(&[Puzzle]) -> Vec<T> + Sync,
) -> Vec<T> {
    let settings = &config.settings;
    let length = (puzzles.len() / (TASKS_PER_THREAD * settings.threads())).clamp(1, LONGEST_TASK);
    // Each puzzle has a separate budget, and gets an answer even if that has run out.
    let meter = &mut Meter::start(&Budget::new());
    let mut answers = Vec::with_capacity(puzzles.len());
    let work = |puzzles: &&[Puzzle], _: &mut Meter| Finished::wholly(answer(puzzles));
    let mut queue = TaskQueue::new(puzzles.chunks(length), Order::OfTasks);
    queue.run(settings, auto::bytes(config, job, puzzles), meter, work, |more, _, _| {
        answers.extend(more);
        ControlFlow::Continue(())
    });
    answers
}
