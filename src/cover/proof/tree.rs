//! Refutes by a plain search tree. It branches on the item with the fewest options for its past dead ends.

use std::sync::Arc;

use super::guesses::Guesses;
use super::log::Log;
use super::refuter::{Progress, Refuter, Task};
use crate::cover::engines::propagator::{DeadEnd, Propagator, Savepoint, Tables};
use crate::runtime::{Halted, Meter};

/// The work of a node, beside that of its moves.
const WORK_PER_NODE: u64 = 60;

struct Tree {
    position: Propagator,
    guesses: Guesses,
    /// The position before each guess.
    savepoints: Vec<Savepoint>,
    /// For each primary item, 1 more than the dead ends at which it had too few options.
    weights: Vec<f32>,
    /// Whether the position is a cover that has been reported.
    is_at_cover: bool,
}

pub(super) fn open<'a>(
    task: &'a Task<'a>,
    _: usize,
    meter: &mut Meter,
) -> Result<Box<dyn Refuter + 'a>, Halted> {
    let primaries = task.matrix.primaries;
    let tables = Arc::new(Tables::new(task.matrix, 0..primaries, meter)?);
    Ok(Box::new(Tree {
        position: Propagator::new(&tables),
        guesses: Guesses::default(),
        savepoints: Vec::new(),
        weights: vec![1.0; primaries],
        is_at_cover: false,
    }))
}

impl Tree {
    /// An option to branch on, or `None` at a cover to which nothing can be added.
    fn choose(&mut self) -> Option<u32> {
        let weights = &self.weights;
        // Positive floats are in the order of their bits.
        let rank = |item: usize, spare: u32| ((spare as f32 + 1.0) / weights[item]).to_bits();
        match self.position.best_needy(0, rank) {
            Some(item) => self.position.live_options_of(item).next(),
            None => self.position.first_live(),
        }
    }
}

impl Refuter for Tree {
    fn advance(&mut self, log: &mut Log, meter: &mut Meter) -> Result<Progress, Halted> {
        while meter.tick() {
            meter.busy(self.position.take_work())?;
            meter.work += WORK_PER_NODE;
            if self.is_at_cover {
                self.is_at_cover = false;
            } else if let Err(DeadEnd(item)) = self.position.propagate() {
                self.weights[item] += 1.0;
            } else if let Some(option) = self.choose() {
                meter.stats.guesses += 1;
                self.savepoints.push(self.position.save());
                self.guesses.push(option);
                self.position.take(option);
                continue;
            } else {
                self.is_at_cover = true;
                return Ok(Progress::Cover(self.position.taken().collect()));
            }
            let Some(failed) = self.guesses.fail(log) else { return Ok(Progress::Refuted) };
            self.position.restore(self.savepoints.pop().expect("each guess has one"));
            self.position.exclude(failed);
        }
        Ok(Progress::Paused)
    }
}
