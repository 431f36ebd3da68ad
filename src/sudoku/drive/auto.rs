//! Every choice between the engines for a puzzle.
//!
//! | Puzzle and job | `auto` takes |
//! |---|---|
//! | Plain 9×9s in a batch | `lanes`, which hands on those that do not suit it |
//! | One plain 9×9 | `bands`, and for a large count `stacks` |
//! | Anything else | Its matrix, for which the general engines have an `auto` of their own |
//! | Without presolve | `dlx` |
//!
//! All of it follows from the puzzle, the call and counted nodes. The clock, the processor and the
//! number of threads have no say, so the answer is the same everywhere.

use super::config::Config;
use crate::cover;
use crate::runtime::{Job, SearchError};
use crate::sudoku::encode::largest_size;
use crate::sudoku::engine::Engine;
use crate::sudoku::engines::{Method, backtrack, stacks};
use crate::sudoku::model::Puzzle;

/// Past this many solutions, the engines that take one puzzle at a time count faster than a lane.
const LANE_COUNT_LIMIT: u64 = 8;
/// Up to this limit on solutions, enumeration is quick whatever the puzzle.
const SMALL_LIMIT: u64 = 50_000;

/// When `bands` hands a count on, beside when it thrashes.
#[derive(Clone, Copy)]
pub(super) struct Patience {
    pub nodes: u64,
    /// The most guesses over a solution. One that lies deeper promises many.
    pub depth: usize,
}

const TO_THE_END: Patience = Patience { nodes: u64::MAX, depth: usize::MAX };
/// `stacks` takes about as long to start as these nodes, and is far ahead after that.
const BEFORE_STACKS: Patience = Patience { nodes: 1000, depth: 5 };

/// The engines that take one puzzle, in turn.
#[derive(Clone, Copy)]
pub(super) struct Plan {
    pub bands: Option<Patience>,
    pub last: Last,
}

/// An engine that hands nothing on.
#[derive(Clone, Copy)]
pub(super) enum Last {
    Matrix(cover::Engine),
    Stacks,
    Backtrack,
    Logic,
}

const REFERENCE: Last = Last::Matrix(cover::Engine::Dlx);
const GENERAL: Last = Last::Matrix(cover::Engine::Auto);

/// Whether a puzzle of a batch starts in a lane.
#[inline]
pub(super) fn takes_a_lane(config: &Config, puzzle: &Puzzle) -> bool {
    matches!(config.engine, Engine::Auto | Engine::Lanes) && !config.is_raw && puzzle.is_standard()
}

/// The solutions after which a lane hands its count on.
pub(super) fn lane_count_limit(config: &Config) -> u64 {
    if config.engine == Engine::Lanes { u64::MAX } else { LANE_COUNT_LIMIT }
}

/// The plan for a puzzle that has no lane, or that its lane has handed on.
#[inline]
pub(super) fn plan(
    config: &Config,
    job: Job,
    puzzle: &Puzzle,
    is_after_lane: bool,
) -> Result<Plan, SearchError> {
    let only = |last| Plan { bands: None, last };
    Ok(match config.engine.method(job, puzzle, config.is_raw)? {
        Some(Method::Matrix(engine)) => only(Last::Matrix(engine)),
        Some(Method::Stacks) => only(Last::Stacks),
        Some(Method::Backtrack) => only(Last::Backtrack),
        Some(Method::Logic) => only(Last::Logic),
        // These two guess only on cells, and thrash on some sparse contradictions that dancing
        // links, which branches on digits too, sees at once.
        Some(Method::Bands) => Plan { bands: Some(TO_THE_END), last: REFERENCE },
        Some(Method::Lanes) if is_after_lane => only(REFERENCE),
        // Only the tools count outside a batch.
        Some(Method::Lanes) => return Err(config.engine.cannot(Job::Tools.in_words())),
        // Whoever turns presolve off wants to see the textbook search.
        None if config.is_raw => only(REFERENCE),
        None if !puzzle.is_standard() => only(GENERAL),
        None => standard_plan(job, config.settings.budget.most_solutions(), is_after_lane),
    })
}

#[inline]
fn standard_plan(job: Job, most_solutions: u64, is_after_lane: bool) -> Plan {
    let (bands, last) = match job {
        // Where a lane has thrashed, `bands` would too.
        Job::Solve | Job::Check if is_after_lane => (None, REFERENCE),
        // One puzzle would leave most lanes idle.
        Job::Solve | Job::Check | Job::Tools => (Some(TO_THE_END), GENERAL),
        // `stacks` finds no solution before it has found very many.
        Job::Count if most_solutions <= SMALL_LIMIT => (Some(TO_THE_END), GENERAL),
        Job::Count => (Some(BEFORE_STACKS), Last::Stacks),
        // A count that is worth a checkpoint is large.
        Job::Resume => (None, Last::Stacks),
        Job::List | Job::Estimate | Job::Cheapest => (None, GENERAL),
    };
    Plan { bands, last }
}

/// A bound on what the hungriest of these puzzles holds on one thread in a batch, beside caches.
pub(crate) fn bytes<'a>(
    config: &Config,
    job: Job,
    puzzles: impl IntoIterator<Item = &'a Puzzle>,
) -> usize {
    let mut has_met_standard = false;
    let unlike = puzzles
        .into_iter()
        .filter(|puzzle| !puzzle.is_standard() || !std::mem::replace(&mut has_met_standard, true));
    let bytes = |puzzle: &Puzzle| {
        let layout = puzzle.rules().layout();
        match plan(config, job, puzzle, takes_a_lane(config, puzzle)).map(|plan| plan.last) {
            Ok(Last::Matrix(engine)) => {
                cover::drive::bytes(engine, job, largest_size(layout), &config.settings)
            }
            Ok(Last::Stacks) => stacks::BYTES,
            Ok(Last::Backtrack) => backtrack::bytes(layout.side),
            Ok(Last::Logic) | Err(_) => 0,
        }
    };
    unlike.map(bytes).max().unwrap_or(0)
}
