//! Knuth's Algorithms X and C: every primary item is covered exactly once.
//!
//! 1. If no primary item is open, the chosen options are a solution.
//! 2. Choose the open item with the fewest options. If it has none, this is a dead end. Of the items
//!    with two options, prefer one that was the cause of a recent dead end (*last conflicts*).
//! 3. Cover the item, which hides its options from all other items.
//! 4. Try its next option: commit that option's other items, and go to step 1.
//! 5. After a solution or a dead end, go back to the last item with an untried option, and to step 4.
//!
//! The stack is explicit, so the search is lazy and no problem is too deep.

use std::collections::VecDeque;

use super::links::{LONGEST_SCAN, Links, Mark};
use crate::cover::engines::walk::{Advance, Move, Walk};
use crate::cover::model::Matrix;
use crate::runtime::{Halted, Meter};

/// How many dead ends are remembered, to break ties between items.
const LAST_CONFLICTS: usize = 16;

/// An item that has options left to try.
struct Branch {
    item: u32,
    /// The node of the next option.
    next_node: u32,
    /// The state once the item was covered.
    covered: Mark,
    /// How many options had been chosen before the item was covered.
    chosen_count: usize,
    /// How many scarce items had been noted before the item was covered.
    scarce_count: usize,
}

/// The outcome of steps 1 and 2.
enum Choice {
    Solved,
    DeadEnd,
    Item(u32),
}

/// Is told of each move, so that a search can be shown.
pub(super) trait Watcher: Send {
    /// This item has the fewest options.
    fn chose(&mut self, _item: u32, _links: &Links) {}
    /// The option that this node is in is tried.
    fn tries(&mut self, _node: u32, _links: &Links) {}
    /// The item of this node has been covered, or given the node's colour.
    fn committed(&mut self, _node: u32, _links: &Links) {}
    /// Some open item has no option left.
    fn is_stuck(&mut self, _links: &Links) {}
    /// The search is back where `_chosen` options had been chosen and the next item covered.
    fn went_back(&mut self, _chosen: usize) {}
}

/// The watcher of a search that is not shown. It costs nothing.
pub(super) struct Unwatched;

impl Watcher for Unwatched {}

pub(super) struct ExactSearch<W> {
    pub watcher: W,
    links: Links,
    branches: Vec<Branch>,
    /// A node of each chosen option.
    chosen: Vec<u32>,
    /// The scarce items before this one are closed.
    scarce_taken: usize,
    /// The scarce items before this one were seen to have an option.
    scarce_seen: usize,
    /// The items that had no option left at the last dead ends, oldest first.
    last_conflicts: VecDeque<u32>,
    /// Whether the search goes on from step 1, rather than from step 5.
    descending: bool,
}

impl<W: Watcher> ExactSearch<W> {
    pub fn new(matrix: &Matrix, watcher: W, meter: &mut Meter) -> Result<Self, Halted> {
        Ok(Self {
            watcher,
            links: Links::new(matrix, 0..matrix.options(), meter)?,
            branches: Vec::new(),
            chosen: Vec::with_capacity(matrix.primaries.min(matrix.options())),
            scarce_taken: 0,
            scarce_seen: 0,
            last_conflicts: VecDeque::new(),
            descending: true,
        })
    }

    /// Steps 1 and 2: finds the item with the fewest options, without a scan if some item is forced.
    fn choose(&mut self) -> Choice {
        let links = &self.links;
        let scarce = self.links.scarce();
        if let Some(&item) = scarce[self.scarce_seen..].iter().find(|&&item| links.size(item) == 0)
        {
            if self.last_conflicts.len() == LAST_CONFLICTS {
                self.last_conflicts.pop_front();
            }
            self.last_conflicts.push_back(item);
            return Choice::DeadEnd;
        }
        self.scarce_seen = scarce.len();
        while let Some(&item) = scarce.get(self.scarce_taken) {
            self.scarce_taken += 1;
            if links.size(item) == 1 {
                return Choice::Item(item);
            }
        }
        // No item has fewer than two options now, and only an open one can have just two. One that has
        // just failed is likely to fail again soon.
        if let Some(&item) = self.last_conflicts.iter().rev().find(|&&item| links.size(item) == 2) {
            return Choice::Item(item);
        }
        let mut best = Choice::Solved;
        let mut fewest = u32::MAX;
        for item in links.open_items().take(LONGEST_SCAN) {
            if links.size(item) < fewest {
                best = Choice::Item(item);
                fewest = links.size(item);
                if fewest == 2 {
                    break;
                }
            }
        }
        best
    }

    /// Step 3: covers an item, and returns the node of its first option.
    fn cover_item(&mut self, item: u32, meter: &mut Meter) -> u32 {
        self.watcher.chose(item, &self.links);
        self.links.close(item);
        self.links.cover(item);
        self.watcher.committed(item, &self.links);
        let first = self.links.down(item);
        let second = self.links.down(first);
        if second != item {
            meter.stats.guesses += 1;
            self.branches.push(Branch {
                item,
                next_node: second,
                covered: self.links.mark(),
                chosen_count: self.chosen.len(),
                scarce_count: self.scarce_seen,
            });
        }
        first
    }

    /// Step 4: chooses the option that this node is in, and commits its other items.
    fn try_option(&mut self, chosen: u32) {
        self.chosen.push(chosen);
        self.watcher.tries(chosen, &self.links);
        let mut node = self.links.next(chosen);
        while node != chosen {
            let item = self.links.item(node);
            if self.links.is_primary(item) {
                self.links.close(item);
            }
            self.links.commit(node);
            self.watcher.committed(node, &self.links);
            node = self.links.next(node);
        }
    }

    /// Step 5: goes back to the last item that has another option, and returns that option's node.
    fn backtrack(&mut self, meter: &mut Meter) -> Option<u32> {
        let branch = self.branches.last_mut()?;
        self.links.restore(branch.covered);
        self.chosen.truncate(branch.chosen_count);
        self.watcher.went_back(branch.chosen_count);
        self.scarce_taken = branch.scarce_count;
        self.scarce_seen = branch.scarce_count;
        let node = branch.next_node;
        branch.next_node = self.links.down(node);
        if branch.next_node == branch.item {
            self.branches.pop();
        } else {
            meter.stats.guesses += 1;
        }
        Some(node)
    }
}

impl<W: Watcher> Walk for ExactSearch<W> {
    fn advance(&mut self, meter: &mut Meter) -> Advance {
        loop {
            let next_node = if self.descending {
                if !meter.tick() {
                    return Advance::Paused;
                }
                meter.work += self.links.take_work();
                match self.choose() {
                    Choice::Item(item) => Some(self.cover_item(item, meter)),
                    Choice::DeadEnd => {
                        self.watcher.is_stuck(&self.links);
                        self.backtrack(meter)
                    }
                    Choice::Solved => {
                        self.descending = false;
                        return Advance::Solution;
                    }
                }
            } else {
                self.backtrack(meter)
            };
            self.descending = next_node.is_some();
            let Some(node) = next_node else { return Advance::Exhausted };
            self.try_option(node);
        }
    }

    fn solution(&self, options: &mut Vec<u32>) {
        options.extend(self.chosen.iter().map(|&node| self.links.option(node)));
    }

    fn trail(&self) -> Option<Vec<Move>> {
        let mut moves = Vec::new();
        let mut branches = self.branches.iter().peekable();
        for (index, &node) in self.chosen.iter().enumerate() {
            let option = self.links.option(node);
            let mut left = 0;
            if let Some(branch) = branches.next_if(|branch| branch.chosen_count == index) {
                // A covered item keeps its list: the options that are done, this one, and the rest.
                let mut options =
                    self.links.nodes_of(branch.item).map(|node| self.links.option(node));
                let done = options.by_ref().take_while(|&earlier| earlier != option);
                moves.extend(done.map(Move::Exclude));
                left = options.count() as u32;
            }
            moves.push(Move::Take { option, left });
        }
        Some(moves)
    }
}
