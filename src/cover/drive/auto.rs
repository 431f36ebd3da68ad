//! Every choice that `auto` makes between the general engines.
//!
//! | Job | Choice |
//! |---|---|
//! | Any tree search | `bitset` if its tables are small, and else `dlx`: [`tree`] |
//! | A few solutions | That search and `sat`, in turns: [`list`] |
//! | A count | That search, unless a trial shows `memo` to be far ahead: [`count`] |
//! | A checkpoint | The same trial says how to cut it, and what counts the units |
//!
//! All of it follows from the problem, the limit on memory and counted nodes. The clock, the
//! processor and the number of threads have no say, so the answer is the same everywhere.

use std::ops::{Range, RangeInclusive};

use num_bigint::BigUint;

use super::counting::{self, Enumeration};
use super::listing::Sink;
use super::tree::{TreeSearch, announce};
use super::turns::Runner;
use crate::cover::engines::memo::{self, Counter};
use crate::cover::engines::{Method, Walker, sat};
use crate::cover::model::{Matrix, Size};
use crate::cover::work::reduction::Reduction;
use crate::cover::work::unit::Unit;
use crate::runtime::{Halted, Job, MIB, Meter, Settings, Stop};

/// `bitset`'s tables past this size miss the cache so often that dancing links is faster.
const COMFORTABLE_TABLES: usize = 64 * MIB;

/// The search that lists or enumerates.
pub(super) fn tree<'a>(matrix: &'a Matrix, settings: &'a Settings) -> TreeSearch<'a> {
    TreeSearch { matrix, walker: walker(matrix.size(), settings), settings }
}

fn walker(size: Size, settings: &Settings) -> Walker {
    let fits = Walker::Bitset.table_bytes(size) <= settings.memory().min(COMFORTABLE_TABLES);
    if fits { Walker::Bitset } else { Walker::Dlx }
}

/// A bound on what a job holds on one thread, beside caches.
pub(super) fn bytes(job: Job, size: Size, settings: &Settings) -> usize {
    let rival = match job {
        Job::Solve | Job::Check | Job::List | Job::Tools => sat_memory(size, settings),
        Job::Count | Job::Resume => memo::bytes(size),
        Job::Estimate | Job::Cheapest => 0,
    };
    // Bounds on a size may choose `dlx` where the size itself would not.
    let tables = Walker::Bitset.bytes(size).min(settings.memory().min(COMFORTABLE_TABLES));
    tables.max(Walker::Dlx.bytes(size)).saturating_add(rival)
}

// A few solutions. Tree search and `sat` can each be faster than the other by any factor, so they
// get turns that double in length.

/// `sat` forbids each cover that it finds, and is not worth starting for more than this.
const MOST_RACED_SOLUTIONS: u64 = 16;
/// The tree's first turn, beside the nodes of one path. Ordinary puzzles end within it.
const FIRST_TURN_NODES: u64 = 1 << 12;
/// Past this many options per item, as in packing puzzles, clauses propagate poorly.
const SPARSE_OPTIONS_PER_ITEM: usize = 12;
/// `sat` may learn this many times the size of the problem's clauses, within these limits.
const LEARNING_FACTOR: usize = 8;
const LEARNING_BYTES: RangeInclusive<usize> = 8 * MIB..=128 * MIB;

/// How much of a chance `sat` gets.
struct Turns {
    first_conflicts: u64,
    /// The rounds in which it takes part. After them the tree search has all threads.
    rounds: Range<u32>,
}

/// Large Sudoku, where `sat` wins by orders of magnitude.
const SPARSE_TURNS: Turns = Turns { first_conflicts: 512, rounds: 0..13 };
/// Packings, where it seldom wins, and even writing the clauses has to wait.
const DENSE_TURNS: Turns = Turns { first_conflicts: 8, rounds: 3..5 };

/// Passes solutions to `sink`, at most `most` of them.
pub(super) fn list(
    matrix: &Matrix,
    settings: &Settings,
    most: u64,
    meter: &mut Meter,
    sink: &mut Sink,
) -> Result<(), Halted> {
    let tree = tree(matrix, settings);
    let may_race = (1..=MOST_RACED_SOLUTIONS).contains(&most)
        && !matrix.has_bounds()
        && sat::bytes(matrix.size()) <= settings.memory();
    match may_race.then(|| race(tree, most, meter)).flatten() {
        Some(found) => _ = found.iter().try_for_each(|options| sink(options)),
        None => tree.list(most, meter, sink)?,
    }
    Ok(())
}

/// What `sat` may take beside the tree search.
fn sat_memory(size: Size, settings: &Settings) -> usize {
    let clauses = sat::bytes(size);
    let learning = clauses.saturating_mul(LEARNING_FACTOR);
    let learning = learning.clamp(*LEARNING_BYTES.start(), *LEARNING_BYTES.end());
    let free = settings.ceiling() - walker(size, settings).table_bytes(size);
    clauses.saturating_add(learning).min(free)
}

/// Up to `most` solutions, or `None` if `sat` has had its chance.
fn race(tree: TreeSearch<'_>, most: u64, meter: &mut Meter) -> Option<Vec<Vec<u32>>> {
    let matrix = tree.matrix;
    let is_sparse = matrix.options() <= SPARSE_OPTIONS_PER_ITEM * matrix.items;
    let turns = if is_sparse { SPARSE_TURNS } else { DENSE_TURNS };
    let memory = sat_memory(matrix.size(), tree.settings);
    let mut sat = Runner::new(TreeSearch { walker: Walker::Sat, ..tree }, most, memory);
    let mut tree = Runner::new(tree, most, memory);
    for round in 0..turns.rounds.end {
        let nodes = (FIRST_TURN_NODES + 2 * matrix.primaries as u64) << round;
        if tree.take_turn(nodes, meter) || meter.stop.is_some() || meter.is_dismissed() {
            return Some(tree.found);
        } else if turns.rounds.contains(&round)
            && sat.take_turn(turns.first_conflicts << round, meter)
        {
            return Some(sat.found);
        } else if meter.stop == Some(Stop::Memory) {
            // The tree search needs no more than it has.
            meter.stop = None;
            break;
        }
    }
    None
}

// A count. Enumeration goes first, since it finishes most problems at once. `memo` then gets a trial
// of doubling length, which goes on for as long as it is far ahead.

/// The first part of the trial, beside what it takes to pass through the problem once.
const FIRST_TRIAL_NODES: u64 = 1 << 12;
/// With a frontier of at most this many bits, `memo` is quick whatever the problem.
const NARROW_BITS: u32 = 20;
/// How many times more covers per node `memo` must find, since its nodes are dearer.
const WORTHY_GAIN: f64 = 16.0;
/// Where no cover turns up, only the hit rate speaks for `memo`, and only for this long.
const BLIND_TRIAL_NODES: u64 = 1 << 24;

/// Counts until the end, the budget's limit on solutions, or the meter's stop.
pub(super) fn count(
    matrix: &Matrix,
    settings: &Settings,
    meter: &mut Meter,
) -> Result<BigUint, Halted> {
    let tree = tree(matrix, settings);
    let enumeration = Enumeration::start(tree, meter)?;
    let Some(rate) = enumeration.covers_per_node else { return Ok(enumeration.found.into()) };
    // Its plan is several times the size of the problem.
    if memo::bytes(matrix.size()) > settings.ceiling() {
        return Ok(enumeration.finish(meter));
    }
    match try_memo(tree, rate, u64::MAX, meter) {
        Ok(None) => Ok(enumeration.finish(meter)),
        Ok(Some(counter)) => {
            announce(Method::Memo, matrix, settings, meter);
            Ok(counter.found().max(enumeration.found.into()))
        }
        Err(Halted) => Ok(enumeration.found.into()),
    }
}

/// Runs `memo` to its end, the meter's stop or `most_nodes`, unless enumeration looks quicker.
fn try_memo(
    tree: TreeSearch<'_>,
    covers_per_node: f64,
    most_nodes: u64,
    meter: &mut Meter,
) -> Result<Option<Counter>, Halted> {
    let TreeSearch { matrix, walker, settings } = tree;
    let counter = counting::memo(matrix, settings, walker.table_bytes(matrix.size()), meter)?;
    let (Some(mut counter), start) = (counter, meter.nodes()) else { return Ok(None) };
    let one_pass = matrix.entry_count() as u64 / 4 + 4 * matrix.primaries as u64;
    let mut nodes = FIRST_TRIAL_NODES + one_pass;
    while !meter.within(nodes, |meter| counter.run(meter)) && meter.stop.is_none() {
        nodes = meter.nodes() - start;
        let is_ahead = match counter.yield_bits() {
            0 => covers_per_node == 0.0 && nodes < BLIND_TRIAL_NODES && counter.is_hitting(),
            bits => {
                let needed = WORTHY_GAIN * (covers_per_node * nodes as f64).max(1.0);
                bits as f64 > needed.log2()
            }
        };
        if !is_ahead && counter.widest_bits() > NARROW_BITS {
            return Ok(None);
        } else if nodes >= most_nodes {
            break;
        }
    }
    Ok(Some(counter))
}

// A checkpoint.

/// How long a trial runs where it only has to choose the engine.
const CHOOSING_NODES: u64 = 1 << 19;
/// Every shard must make the same cut, so the trial for it has this much whatever the limit.
const CUTTING_MEMORY: usize = 24 * MIB;
/// There is no trial past this bound on its plan, which is some three times what a plan takes.
const CUTTING_PLAN_BYTES: usize = 96 * MIB;
/// Enough that each shard gets its share of large and of small units.
const UNITS_PER_SHARD: usize = 256;
/// Units share no cache, so `memo` is best left with few of them.
const MEMO_UNITS_PER_SHARD: usize = 4;

/// How many units a count in this many shards is cut into. It depends on no setting.
pub(crate) fn units_wanted(
    matrix: &Matrix,
    whole: &Unit,
    shards: usize,
    meter: &mut Meter,
) -> Result<usize, Halted> {
    let is_memo = memo::bytes(matrix.size()) <= CUTTING_PLAN_BYTES
        && prefers_memo(matrix, whole, CUTTING_MEMORY, meter)?;
    Ok(match (is_memo, shards) {
        (true, 1) => 1,
        (true, _) => MEMO_UNITS_PER_SHARD.saturating_mul(shards),
        (false, _) => UNITS_PER_SHARD.saturating_mul(shards),
    })
}

/// What is to count the units of a checkpoint.
pub(super) fn method_for_units(
    matrix: &Matrix,
    whole: &Unit,
    settings: &Settings,
    meter: &mut Meter,
) -> Result<Method, Halted> {
    let is_memo = memo::bytes(matrix.size()) <= settings.ceiling()
        && prefers_memo(matrix, whole, settings.memory(), meter)?;
    Ok(if is_memo { Method::Memo } else { Method::Walk(walker(matrix.size(), settings)) })
}

/// Whether [`count`] would stay with `memo`. The trial spends no nodes, or else a count that is
/// resumed with a small budget again and again would never get past it.
fn prefers_memo(
    matrix: &Matrix,
    whole: &Unit,
    memory: usize,
    meter: &mut Meter,
) -> Result<bool, Halted> {
    let mut settings = Settings::default();
    settings.set_memory(memory);
    let is_preferred = meter.aside(|meter| {
        let rest = Reduction::new(matrix, whole, meter)?;
        let tree = tree(&rest.matrix, &settings);
        let Some(rate) = Enumeration::start(tree, meter)?.covers_per_node else { return Ok(false) };
        Ok(try_memo(tree, rate, CHOOSING_NODES, meter)?.is_some())
    })?;
    if meter.stop.is_none() { Ok(is_preferred) } else { Err(Halted) }
}
