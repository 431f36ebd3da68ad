//! A unit of work: the covers that have some options and lack others.
//!
//! Threads, checkpoints and shards all divide a search into units. A unit names options of the
//! problem, never a place in an engine's tree, so any engine can take it up.

use serde::{Deserialize, Serialize};

use crate::cover::engines::walk::Move;

/// The share of all the work. JSON readers keep numbers up to this exactly.
pub(crate) const WHOLE_SHARE: u64 = 1 << 52;

/// Checkpoints store these fields under these names.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Unit {
    /// No option comes twice.
    pub forced: Vec<u32>,
    pub forbidden: Vec<u32>,
    /// How many units with the same number of covers it stands for.
    pub weight: u64,
    /// A guess at its part of the work, for showing progress.
    pub share: u64,
}

impl Default for Unit {
    fn default() -> Self {
        Self { forced: Vec::new(), forbidden: Vec::new(), weight: 1, share: WHOLE_SHARE }
    }
}

impl Unit {
    pub fn is_whole(&self) -> bool {
        self.forced.is_empty() && self.forbidden.is_empty()
    }

    /// How many options it names.
    pub fn len(&self) -> usize {
        self.forced.len() + self.forbidden.len()
    }

    /// Its share as a part of all the work.
    pub fn part(&self) -> f64 {
        self.share as f64 / WHOLE_SHARE as f64
    }

    /// The units that a walk of this one has still to search, in the walk's order.
    pub fn remainder(&self, trail: &[Move]) -> Vec<Self> {
        let mut path = self.clone();
        let mut units = Vec::new();
        for &step in trail {
            match step {
                Move::Exclude(option) => path.forbidden.push(option),
                Move::Take { option, left } => {
                    if left > 0 {
                        let forbidden = [&path.forbidden[..], &[option]].concat();
                        let share = path.share - path.share / (u64::from(left) + 1);
                        units.push(Self { forced: path.forced.clone(), forbidden, share, ..path });
                        path.share -= share;
                    }
                    path.forced.push(option);
                }
            }
        }
        units.push(path);
        units.reverse();
        units
    }
}

/// The part of all the work that these units have, by their own guesses.
pub(crate) fn part_of_work(units: &[Unit]) -> f64 {
    units.iter().map(Unit::part).sum()
}
