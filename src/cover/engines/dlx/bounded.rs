//! Knuth's Algorithm M: a primary item may be covered a number of times within its bounds.
//!
//! 1. Choose the needy item with the fewest ways on or, if none is needy, any item with an option.
//!    If there is no such item, the options taken are a solution.
//! 2. Take the item's first option, and go to step 1.
//! 3. After a solution or a dead end, go back to the last option that its item can do without. Leave
//!    that option excluded, so that no set of options is met twice, and go to step 2 with the next.

use super::partial::{Next, PartialCover, Savepoint};
use crate::cover::engines::walk::{Advance, Move, Walk};
use crate::cover::model::Matrix;
use crate::runtime::{Halted, Meter};

/// An option that was taken, and that the item could do without.
struct Branch {
    item: u32,
    /// The state with the option excluded.
    without: Savepoint,
    /// The place of the option among the moves.
    move_index: usize,
}

pub(super) struct BoundedSearch {
    partial: PartialCover,
    branches: Vec<Branch>,
    moves: Vec<Move>,
    /// Whether the search goes deeper next, rather than back.
    descending: bool,
}

impl BoundedSearch {
    pub fn new(matrix: &Matrix, meter: &mut Meter) -> Result<Self, Halted> {
        let partial = PartialCover::new(matrix, 0..matrix.options(), meter)?;
        Ok(Self { partial, branches: Vec::new(), moves: Vec::new(), descending: true })
    }

    /// Step 2: takes an item's first option, and notes the branch without it if there is one.
    fn take_first(&mut self, item: u32, meter: &mut Meter) {
        let node = self.partial.first_node(item);
        let left = self.partial.ways(item) - 1;
        self.partial.exclude(node);
        if left > 0 {
            meter.stats.guesses += 1;
            let without = self.partial.save();
            let move_index = self.moves.len();
            self.branches.push(Branch { item, without, move_index });
        }
        self.moves.push(Move::Take { option: self.partial.option(node), left });
        self.partial.take(node);
    }

    /// Step 3: goes back to a branch, excludes the option that was taken there, and takes the next.
    fn resume(&mut self, branch: &Branch, meter: &mut Meter) {
        self.partial.restore(branch.without);
        self.moves.truncate(branch.move_index + 1);
        let option = self.moves[branch.move_index].option();
        self.moves[branch.move_index] = Move::Exclude(option);
        if self.partial.links.size(branch.item) > 0 {
            self.take_first(branch.item, meter);
        }
    }
}

impl Walk for BoundedSearch {
    fn advance(&mut self, meter: &mut Meter) -> Advance {
        loop {
            if !self.descending {
                let Some(branch) = self.branches.pop() else { return Advance::Exhausted };
                self.resume(&branch, meter);
                self.descending = true;
            }
            if !meter.tick() {
                return Advance::Paused;
            }
            meter.work += self.partial.take_work();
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
