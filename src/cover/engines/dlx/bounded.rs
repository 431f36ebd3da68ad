//! Knuth's Algorithm M: a primary item may be covered a number of times within its bounds.
//!
//! Choose an item and take its first option. On the way back, leave that option excluded and go on
//! with the next, so that no set of options is met twice.

use super::partial::{Next, Partial, Savepoint};
use crate::cover::engines::walk::{Advance, Move, Walk};
use crate::cover::model::Matrix;
use crate::runtime::{Halted, Meter};

/// An option that was taken, and that the item could do without.
struct Branch {
    item: u32,
    /// The state with the option excluded.
    without: Savepoint,
    /// The place of the option among the moves.
    index: usize,
}

pub(super) struct Bounded {
    partial: Partial,
    branches: Vec<Branch>,
    moves: Vec<Move>,
    descending: bool,
}

impl Bounded {
    pub fn new(matrix: &Matrix, meter: &mut Meter) -> Result<Self, Halted> {
        let partial = Partial::new(matrix, 0..matrix.options(), meter)?;
        Ok(Self { partial, branches: Vec::new(), moves: Vec::new(), descending: true })
    }

    fn take_first(&mut self, item: u32, meter: &mut Meter) {
        let node = self.partial.first(item);
        let left = self.partial.ways(item) - 1;
        self.partial.exclude(node);
        if left > 0 {
            meter.stats.guesses += 1;
            let without = self.partial.save();
            let index = self.moves.len();
            self.branches.push(Branch { item, without, index });
        }
        self.moves.push(Move::Take { option: self.partial.option(node), left });
        self.partial.take(node);
    }
}

impl Walk for Bounded {
    fn advance(&mut self, meter: &mut Meter) -> Advance {
        loop {
            if !self.descending {
                let Some(branch) = self.branches.pop() else { return Advance::Exhausted };
                self.partial.restore(branch.without);
                self.moves.truncate(branch.index + 1);
                self.moves[branch.index] = Move::Exclude(self.moves[branch.index].option());
                if self.partial.links.size(branch.item) > 0 {
                    self.take_first(branch.item, meter);
                }
                self.descending = true;
            }
            if !meter.tick() {
                return Advance::Paused;
            }
            meter.work += self.partial.links.work();
            match self.partial.choose() {
                Next::Item(item) => self.take_first(item, meter),
                Next::DeadEnd => self.descending = false,
                Next::Solved => {
                    self.descending = false;
                    return Advance::Solution;
                }
            }
        }
    }

    fn solution(&self, options: &mut Vec<u32>) {
        options.extend(self.partial.taken());
    }

    fn trail(&self) -> Option<Vec<Move>> {
        Some(self.moves.clone())
    }
}
