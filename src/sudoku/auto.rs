//! Which engines `auto` takes a puzzle to, and their shares. On a puzzle's matrix, the general
//! engines have an `auto` of their own.
//!
//! | Puzzle and job | `auto` takes |
//! |---|---|
//! | Plain 9×9s in a batch | `lanes`, which hands on those that do not suit it |
//! | One plain 9×9 | `bands`; for a hard search or a list all lanes, and for a large count `stacks` |
//! | Many puzzles in a batch whose shared rules only make cells differ | `houses`, which hands on the hard ones |
//! | The first solutions under houses, groups and cages | `bitboards` up to 9×9, and `houses` without cages. Both hand on the hard ones |
//! | Cages, lines and other rules, or a hard search up to 16×16 | `domains`, in a race with the engines for the matrix |
//! | Anything else | The general engines, on its matrix |
//! | Without presolve | `dlx` |
//!
//! All of it follows from the puzzle, the call and counted nodes. The clock, the processor and the
//! number of threads have no say, so the answer is the same everywhere. A batch in `houses` is the exception: its
//! searches depend on their neighbours, and so it gives only the answers that every engine would give.

use super::config::Config;
use super::contenders::domains;
use crate::cover;
use crate::runtime::race::{Contender, Entry};
use crate::runtime::{Job, SearchError};
use crate::sudoku::encode::largest_size;
use crate::sudoku::engine::Engine;
use crate::sudoku::engines::{Method, backtrack, bands, bitboards, houses, stacks};
use crate::sudoku::model::Puzzle;
use crate::sudoku::rules::Variant;

/// Past this many solutions, the engines that take one puzzle at a time count faster than a lane.
const LANE_COUNT_LIMIT: u64 = 8;
/// Up to this limit on solutions, enumeration is quick whatever the puzzle.
const SMALL_LIMIT: u64 = 50_000;

/// Past this side `domains` has a quarter of the lanes.
const LARGEST_NARROW_SIDE: usize = 16;

/// Fewer puzzles than this may not repay the tables of `houses`.
const FEWEST_TO_SHARE_LANES: usize = 8;
/// The dead ends that `houses` may meet. After so many `domains` is ahead, since it learns better where to guess.
pub(super) const DEAD_ENDS_IN_HOUSES: u64 = 5000;
/// The dead ends that `bitboards` may meet if `domains` is next. They take about as long as `domains`
/// takes to set up a killer.
const DEAD_ENDS_BEFORE_DOMAINS: u64 = 300;
/// The dead ends that `bitboards` may meet if `houses` is next. A tree that has shown this many is mostly
/// wide enough for its lanes.
const DEAD_ENDS_BEFORE_HOUSES: u64 = 12;

/// When `bands` hands a puzzle on.
#[derive(Clone, Copy)]
pub(super) struct Patience {
    /// The dead ends that it may meet in a search for the first solutions.
    pub dead_ends: u64,
    /// The nodes that it may take in a count, which also ends where it thrashes.
    pub nodes: u64,
    /// The most guesses over a solution of a count. One that lies deeper promises many.
    pub depth: usize,
}

const TO_THE_END: Patience =
    Patience { dead_ends: bands::THRASH_DEAD_ENDS, nodes: u64::MAX, depth: usize::MAX };
/// `stacks` takes about as long to start as these nodes, and is far ahead after that.
const BEFORE_STACKS: Patience = Patience { nodes: 1000, depth: 5, ..TO_THE_END };
/// Loose pencil marks take `stacks` seconds however few the solutions, and these nodes take less.
const BEFORE_STACKS_ON_MARKS: Patience = Patience { nodes: 1 << 22, ..TO_THE_END };
/// With so many settled cells `stacks` takes a fraction of a second, with marks or without.
const CLUES_FOR_QUICK_STACKS: usize = 12;
/// A tree that has shown this many dead ends is mostly wide enough to keep the lanes busy.
const BEFORE_LANES: Patience = Patience { dead_ends: 12, ..TO_THE_END };

/// The engines that take one puzzle, in turn.
#[derive(Clone, Copy)]
pub(super) struct Plan {
    pub bands: Option<Patience>,
    /// The dead ends that `bitboards` may meet, if it has a try.
    pub bitboards: Option<u64>,
    /// Whether `houses` has a try after that.
    pub tries_houses: bool,
    pub last: Last,
}

impl Plan {
    pub fn only(last: Last) -> Self {
        Self { bands: None, bitboards: None, tries_houses: false, last }
    }
}

/// The last engine of a plan, which hands nothing on.
#[derive(Clone, Copy)]
pub(super) enum Last {
    Matrix(cover::Engine),
    Stacks,
    /// All lanes on one standard puzzle, with a rival once they meet so many dead ends in a row.
    Lanes {
        patience: u64,
    },
    Domains(Rivals),
    Backtrack,
    Logic,
}

/// Whether `domains` races against engines that search the matrix.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Rivals {
    Allowed,
    Barred,
}

/// Whether a puzzle has been in a vector lane of a batch.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum LaneUse {
    NoLane,
    /// Its lane could not finish it.
    HandedOn,
}

/// Presolve, the 324-column matrix and dancing links.
const REFERENCE: Last = Last::Matrix(cover::Engine::Dlx);
pub(super) const GENERAL: Last = Last::Matrix(cover::Engine::Auto);

/// The hardest puzzles of givens have a few hundred dead ends.
const ALL_LANES: Last = Last::Lanes { patience: 4096 };
const DOMAINS: Last = Last::Domains(Rivals::Allowed);

/// Whether a puzzle of a batch starts in a lane.
#[inline]
pub(super) fn takes_a_lane(config: &Config, puzzle: &Puzzle) -> bool {
    matches!(config.engine, Engine::Auto | Engine::Lanes) && !config.is_raw && puzzle.is_standard()
}

/// Whether so many puzzles like this one start in the lanes of `houses`. With a budget of nodes, it would depend
/// on the batch whether a puzzle gets an answer.
pub(super) fn shares_the_lanes(config: &Config, puzzle: &Puzzle, puzzles: usize) -> bool {
    puzzles >= FEWEST_TO_SHARE_LANES
        && config.engine == Engine::Auto
        && !config.is_raw
        && config.settings.budget.nodes.is_none()
        && houses::takes(puzzle.rules().layout())
        && !is_large_and_sparse(puzzle)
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
    lane: LaneUse,
) -> Result<Plan, SearchError> {
    let only = Plan::only;
    Ok(match config.engine.method(job, puzzle, config.is_raw)? {
        Some(Method::Matrix(engine)) => only(Last::Matrix(engine)),
        Some(Method::Stacks) => only(Last::Stacks),
        Some(Method::Domains) => only(Last::Domains(Rivals::Barred)),
        Some(Method::Backtrack) => only(Last::Backtrack),
        Some(Method::Logic) => only(Last::Logic),
        // These two guess only on cells, and thrash on some sparse contradictions that dancing
        // links, which branches on digits too, sees at once.
        Some(Method::Bands) => Plan { bands: Some(TO_THE_END), ..only(REFERENCE) },
        Some(Method::Lanes) if lane == LaneUse::HandedOn => only(REFERENCE),
        // Only the tools count outside a batch.
        Some(Method::Lanes) => return Err(config.engine.cannot(Job::Tools.in_words())),
        // Whoever turns presolve off wants to see the textbook search.
        None if config.is_raw => only(REFERENCE),
        None if !puzzle.is_standard() => variant_plan(job, puzzle),
        None => standard_plan(job, puzzle, config.settings.budget.most_solutions(), lane),
    })
}

fn variant_plan(job: Job, puzzle: &Puzzle) -> Plan {
    if matches!(job, Job::Solve | Job::Check) && is_large_and_sparse(puzzle) {
        return Plan::only(GENERAL);
    }
    let rules = puzzle.rules();
    let mut plan = Plan::only(last_for_variant(job, puzzle));
    if matches!(job, Job::Solve | Job::Check | Job::Tools) {
        // `houses` skips a jigsaw. Its tables would mostly serve just one puzzle, and unlike `bitboards` and
        // `domains` it does not know the law of leftovers.
        let is_jigsaw = rules.box_shape().is_none() && !rules.has(Variant::Latin);
        plan.tries_houses = !is_jigsaw && houses::takes(rules.layout());
        if bitboards::takes(rules.layout()) {
            let dead_ends =
                if plan.tries_houses { DEAD_ENDS_BEFORE_HOUSES } else { DEAD_ENDS_BEFORE_DOMAINS };
            plan.bitboards = Some(dead_ends);
        }
    }
    plan
}

/// Whether it is a plain grid past 9×9 with under 30% of its cells given, where a random minimal puzzle has a
/// third. It then mostly has many solutions, and its search is one long path, on which the matrix beats lanes.
pub(super) fn is_large_and_sparse(puzzle: &Puzzle) -> bool {
    let givens = puzzle.givens();
    puzzle.rules().side() > 9
        && puzzle.rules().is_plain()
        && !puzzle.has_marks()
        && 10 * givens.filled() < 3 * givens.values().len()
}

fn last_for_variant(job: Job, puzzle: &Puzzle) -> Last {
    let layout = puzzle.rules().layout();
    let side = puzzle.rules().side();
    match job {
        Job::Estimate | Job::Cheapest => GENERAL,
        _ if !layout.has_only_houses() => DOMAINS,
        // With only houses the matrix is small. The general engines then win in a large grid, by clauses,
        // and in a small grid if there are many solutions to list or count.
        Job::Solve | Job::Check | Job::Tools if side <= LARGEST_NARROW_SIDE => DOMAINS,
        Job::List | Job::Count | Job::Sample if (10..=LARGEST_NARROW_SIDE).contains(&side) => {
            DOMAINS
        }
        _ => GENERAL,
    }
}

#[inline]
fn standard_plan(job: Job, puzzle: &Puzzle, most_solutions: u64, lane: LaneUse) -> Plan {
    let (bands, last) = match job {
        // Where a lane has thrashed, the tree is large.
        Job::Solve | Job::Check if lane == LaneUse::HandedOn => (None, ALL_LANES),
        // An easy puzzle would leave most lanes idle.
        Job::Solve | Job::Check => (Some(BEFORE_LANES), ALL_LANES),
        // Their searches are small, and mostly end at a first solution.
        Job::Tools => (Some(TO_THE_END), ALL_LANES),
        Job::List => (None, ALL_LANES),
        // `stacks` finds no solution before it has found very many.
        Job::Count if most_solutions <= SMALL_LIMIT => (Some(TO_THE_END), GENERAL),
        Job::Count if has_loose_marks(puzzle) => (Some(BEFORE_STACKS_ON_MARKS), Last::Stacks),
        Job::Count => (Some(BEFORE_STACKS), Last::Stacks),
        // A count that is worth a checkpoint is large.
        Job::Resume => (None, Last::Stacks),
        // It finds a solution from its rank, however many there are.
        Job::Sample => (None, Last::Stacks),
        Job::Estimate | Job::Cheapest => (None, GENERAL),
    };
    Plan { bands, ..Plan::only(last) }
}

fn has_loose_marks(puzzle: &Puzzle) -> bool {
    let settled = || puzzle.nine_candidates().iter().filter(|set| set.is_power_of_two()).count();
    puzzle.has_marks() && settled() < CLUES_FOR_QUICK_STACKS
}

/// A bound on the memory that any one of these puzzles holds on one thread in a batch, beside caches.
pub(crate) fn bytes<'a>(
    config: &Config,
    job: Job,
    puzzles: impl IntoIterator<Item = &'a Puzzle>,
) -> usize {
    let mut most = 0;
    // All standard puzzles need the same, and a batch may have millions.
    let mut has_met_standard = false;
    for puzzle in puzzles {
        if puzzle.is_standard() && has_met_standard {
            continue;
        }
        has_met_standard |= puzzle.is_standard();
        most = most.max(bytes_of_puzzle(config, job, puzzle));
    }
    most
}

fn bytes_of_puzzle(config: &Config, job: Job, puzzle: &Puzzle) -> usize {
    let lane = if takes_a_lane(config, puzzle) { LaneUse::HandedOn } else { LaneUse::NoLane };
    let Ok(plan) = plan(config, job, puzzle, lane) else { return 0 };
    let layout = puzzle.rules().layout();
    let on_matrix =
        |engine| cover::jobs::bytes(engine, job, largest_size(layout), &config.settings);
    match plan.last {
        Last::Matrix(engine) => on_matrix(engine),
        Last::Domains(_) => domains::bytes(layout.cell_count) + puzzle.rules().figure_bytes(),
        // The rivals, which are for when the lanes thrash, take more than the lanes.
        Last::Lanes { .. } if job == Job::List => on_matrix(cover::Engine::Auto),
        Last::Lanes { .. } => domains::bytes(layout.cell_count),
        Last::Stacks => stacks::BYTES,
        Last::Backtrack => backtrack::bytes(layout.cell_count),
        Last::Logic => 0,
    }
}

// The shares in a race between `domains` and a rival.

/// The share of a round for the side that seems the weaker. Whatever the evidence says, the race
/// takes no more than 17 times as long as the better side alone.
pub(super) const LONG_SHOT: f64 = 1.0 / 16.0;
/// The rival's share once `domains` seems hopeless. It is less than a whole one, since `domains` often
/// overestimates its work, and clauses seldom do better on sums.
const SHARE_IF_HOPELESS: f64 = 0.5;
/// `domains` seems hopeless if it expects to need this many times the work that it has done.
const HOPELESS_WORK_RATIO: f64 = 50.0;
/// Before `domains` has done this much work, its estimate of the work that is left means little.
const SETTLING_WORK: u64 = 20_000_000;
/// With more solutions than this, a list is no job for `sat`, which adds a clause for each.
pub(super) const MOST_SOLUTIONS_FOR_SAT: u64 = 256;

/// The share of the rival, where `domains` has a whole one.
pub(super) fn share_of_rival(side: usize, domains: &Entry<impl Contender>) -> f64 {
    if side > LARGEST_NARROW_SIDE {
        return 1.0;
    }
    let spent = domains.account.spent;
    let seems_hopeless = spent > SETTLING_WORK
        && domains.standing().work_left(spent) > HOPELESS_WORK_RATIO * spent as f64;
    if seems_hopeless { SHARE_IF_HOPELESS } else { LONG_SHOT }
}
