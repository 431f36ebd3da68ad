//! Knuth's estimator: the size of a tree from random paths down it.
//!
//! A path that picks uniformly among the branches at each node stands for as many paths as the
//! product of their numbers. That product if it ends in a cover, and 0 otherwise, has the number of
//! covers as its expected value.

mod magnitude;
mod moments;

use std::ops::ControlFlow;

use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};
use serde::Serialize;

use super::engines::dlx::{self, Next, PartialCover};
use super::engines::walk::Advance;
use super::jobs::Run;
use super::model::Matrix;
use super::work::unit::Unit;
use crate::runtime::{Finished, Halt, Job, Meter, Order, Stop, TaskQueue};
use moments::Moments;

pub use magnitude::Magnitude;

/// A tree no larger than this is counted, since that is quicker than sampling it.
const EXACT_NODES: u64 = 1 << 12;
/// The budget if there is none, as a problem without solutions would be sampled for ever.
const DEFAULT_NODES: u64 = 1 << 25;
/// Fewer paths may all look alike by chance, and give an interval that is too tight.
const FEWEST_SAMPLES: u64 = 1000;
/// With fewer effective samples than this, the normal approximation is not to be trusted.
const FEWEST_EFFECTIVE: f64 = 100.0;
/// A batch has this many nodes, and one more for so many entries, to pay for building the links.
const BATCH_NODES: u64 = 1 << 12;
const ENTRIES_PER_NODE: u64 = 16;
/// The batches that are queued for the threads at a time, since there is no last one.
const BATCHES_PER_ROUND: u64 = 64;

/// How to estimate a count.
///
/// ```
/// use quadrille::{Sampling, sudoku::{Puzzle, Rules, Solver}};
///
/// let empty = Puzzle::empty(&Rules::standard());
/// let estimate = Solver::new().estimate(&empty, Sampling::new(1).precision(0.2))?.value;
/// assert!(estimate.is_reliable && estimate.solutions.log10().round() == 22.0);
/// # Ok::<(), quadrille::SearchError>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Sampling {
    seed: u64,
    precision: f64,
}

impl Sampling {
    /// Samples to ±2%. One seed gives one result, at any number of threads.
    pub fn new(seed: u64) -> Self {
        Self { seed, precision: 0.02 }
    }

    /// Stops when the interval reaches no further than this fraction from the estimate.
    pub fn precision(self, precision: f64) -> Self {
        Self { precision, ..self }
    }
}

/// An estimate of the number of solutions.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Estimate {
    /// The estimate itself.
    #[serde(rename = "estimate")]
    pub solutions: Magnitude,
    /// The low end of a 95% interval.
    pub low: Magnitude,
    /// The high end of the 95% interval.
    pub high: Magnitude,
    /// The estimated nodes of the search tree of dancing links.
    pub nodes: Magnitude,
    /// The paths that were sampled; none if the tree was small enough to count.
    pub samples: u64,
    /// `false` if so few paths found solutions, or outweigh the rest, that the interval means little.
    #[serde(rename = "reliable")]
    pub is_reliable: bool,
}

impl Estimate {
    /// What a search can say that was stopped before its first path.
    pub(crate) fn unknown() -> Self {
        PathSums::default().estimate()
    }

    pub(crate) fn exact(solutions: u64, nodes: u64) -> Self {
        let [solutions, nodes] = [solutions, nodes].map(|count| Magnitude::new(count as f64, 0.0));
        Self { solutions, low: solutions, high: solutions, nodes, samples: 0, is_reliable: true }
    }
}

/// What a number of random paths add up to.
#[derive(Default)]
struct PathSums {
    paths: u64,
    steps: u64,
    covers: Moments,
    nodes: Moments,
}

impl PathSums {
    fn merge(&mut self, other: &Self) {
        self.paths += other.paths;
        self.steps += other.steps;
        self.covers.merge(other.covers);
        self.nodes.merge(other.nodes);
    }

    fn is_reliable(&self) -> bool {
        self.paths >= FEWEST_SAMPLES && self.covers.effective_samples() >= FEWEST_EFFECTIVE
    }

    fn estimate(&self) -> Estimate {
        let paths = self.paths;
        let error = self.covers.relative_error(self.paths);
        let solutions = self.covers.mean_times(1.0, paths);
        let low = self.covers.mean_times(1.0 - error, paths);
        let high = self.covers.mean_times(1.0 + error, paths);
        let nodes = self.nodes.mean_times(1.0, paths);
        Estimate { solutions, low, high, nodes, samples: paths, is_reliable: self.is_reliable() }
    }
}

/// Samples until the precision is reached or the meter stops.
pub(crate) fn estimate(
    run: Run<'_>,
    sampling: Sampling,
    meter: &mut Meter,
) -> Result<Estimate, Halt> {
    let tree = run.by_links(Job::Estimate)?;
    let Run { matrix, settings, .. } = run;
    tree.announce(meter);
    let mut walk = tree.open(&Unit::default(), meter)?;
    let mut found = 0;
    let nodes = EXACT_NODES + matrix.primaries as u64;
    let outcome = meter.within(nodes, |meter| walk.count(&mut found, u64::MAX, meter));
    if outcome == Advance::Exhausted {
        return Ok(Estimate::exact(found, meter.nodes()));
    }
    // The batches build links anew, and need the memory.
    drop(walk);

    let most_steps = if settings.budget.is_limited() { u64::MAX } else { DEFAULT_NODES };
    let mut all = PathSums::default();
    let mut is_precise = false;
    let mut next_batch = 0;
    while !is_precise && all.steps < most_steps && meter.stop.is_none() {
        let mut batches =
            TaskQueue::new(next_batch..next_batch + BATCHES_PER_ROUND, Order::OfTasks);
        next_batch += BATCHES_PER_ROUND;
        let work = |&batch: &u64, meter: &mut Meter| {
            let mut rng = ChaCha8Rng::seed_from_u64(sampling.seed);
            rng.set_stream(batch);
            Finished::wholly(sample_batch(matrix, &mut rng, meter))
        };
        batches.run(settings, dlx::bytes(matrix.size()), meter, work, |batch, _, _| {
            all.merge(&batch);
            is_precise =
                all.is_reliable() && all.covers.relative_error(all.paths) <= sampling.precision;
            if is_precise { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        // No sample can show that there is no cover, but another engine may.
        let is_in_doubt = next_batch == BATCHES_PER_ROUND && all.covers.effective_samples() == 0.0;
        if is_in_doubt && meter.stop.is_none() && run.is_soon_refuted(meter) {
            return Ok(Estimate { nodes: all.estimate().nodes, ..Estimate::exact(0, 0) });
        }
    }
    meter.stop = if is_precise { None } else { meter.stop.or(Some(Stop::Nodes)) };
    Ok(all.estimate())
}

/// Follows enough paths to pay for building the links.
fn sample_batch(matrix: &Matrix, rng: &mut ChaCha8Rng, meter: &mut Meter) -> PathSums {
    let Ok(mut partial) = PartialCover::new(matrix, 0..matrix.options(), meter) else {
        return PathSums::default();
    };
    let root = partial.save();
    let mut sums = PathSums::default();
    while sums.steps < BATCH_NODES + matrix.entry_count() as u64 / ENTRIES_PER_NODE {
        // The base-2 logarithm of the number of paths that this one stands for.
        let mut weight = 0.0;
        let mut nodes = Moments::default();
        let is_cover = loop {
            if !meter.tick() {
                return sums;
            }
            sums.steps += 1;
            nodes.add(weight);
            match partial.choose() {
                Next::Item(item) => {
                    weight += f64::from(partial.ways(item)).log2();
                    partial.follow(item, rng.random_range(0..partial.ways(item)));
                }
                Next::Solved => break true,
                Next::DeadEnd => break false,
            }
        };
        if is_cover {
            sums.covers.add(weight);
        }
        sums.nodes.merge(nodes);
        sums.paths += 1;
        partial.restore(root);
    }
    sums
}
