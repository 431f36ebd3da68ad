//! Knuth's Algorithms X and C: every primary item is covered exactly once.
//!
//! Choose the item with the fewest options, cover it, and try each of its options in turn. The
//! stack is explicit, so the search is lazy and no problem is too deep.

use super::links::{LONGEST_SCAN, Links, Mark};
use crate::cover::engines::walk::{Advance, Move, Walk};
use crate::cover::model::Matrix;
use crate::runtime::{Halted, Meter};

/// An item that has options left to try.
struct Branch {
    item: u32,
    /// The node of the next option.
    node: u32,
    /// The state once the item was covered.
    covered: Mark,
    /// How many options had been chosen, and how many scarce items noted, before that.
    chosen: usize,
    scarce: usize,
}

enum Choice {
    Solved,
    DeadEnd,
    Item(u32),
}

/// Is told of each move, for showing a search. A search for answers has `()`, which costs nothing.
pub(super) trait Watcher: Send {
    /// This item has the fewest options.
    fn chose(&mut self, _item: u32, _links: &Links) {}
    /// The option that this node is in is tried.
    fn tries(&mut self, _node: u32, _links: &Links) {}
    /// The item of this node has been covered, or given the node's colour.
    fn committed(&mut self, _node: u32, _links: &Links) {}
    /// Some open item has no option left.
    fn is_stuck(&mut self, _links: &Links) {}
    /// All has been undone that came after so many options were chosen, and the next item covered.
    fn went_back(&mut self, _chosen: usize) {}
}

impl Watcher for () {}

pub(super) struct Exact<W> {
    pub watcher: W,
    links: Links,
    branches: Vec<Branch>,
    /// A node of each chosen option.
    chosen: Vec<u32>,
    /// The scarce items before this one are closed.
    scarce_taken: usize,
    /// The scarce items before this one were seen to have an option.
    scarce_seen: usize,
    descending: bool,
}

impl<W: Watcher> Exact<W> {
    pub fn new(matrix: &Matrix, watcher: W, meter: &mut Meter) -> Result<Self, Halted> {
        Ok(Self {
            watcher,
            links: Links::new(matrix, 0..matrix.options(), meter)?,
            branches: Vec::new(),
            chosen: Vec::with_capacity(matrix.primaries.min(matrix.options())),
            scarce_taken: 0,
            scarce_seen: 0,
            descending: true,
        })
    }

    /// Finds the item with the fewest options, without a scan if some item is forced.
    fn choose(&mut self) -> Choice {
        let links = &self.links;
        let scarce = self.links.scarce();
        if scarce[self.scarce_seen..].iter().any(|&item| links.size(item) == 0) {
            return Choice::DeadEnd;
        }
        self.scarce_seen = scarce.len();
        while let Some(&item) = scarce.get(self.scarce_taken) {
            self.scarce_taken += 1;
            if links.size(item) == 1 {
                return Choice::Item(item);
            }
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

    /// Covers an item, and returns the node of its first option.
    fn enter(&mut self, item: u32, meter: &mut Meter) -> u32 {
        self.watcher.chose(item, &self.links);
        self.links.close(item);
        self.links.cover(item);
        self.watcher.committed(item, &self.links);
        let first = self.links.down(item);
        let node = self.links.down(first);
        if node != item {
            meter.stats.guesses += 1;
            let chosen = self.chosen.len();
            let scarce = self.scarce_seen;
            self.branches.push(Branch { item, node, covered: self.links.mark(), chosen, scarce });
        }
        first
    }

    /// Goes back to the last item that has another option, and returns that option's node.
    fn backtrack(&mut self, meter: &mut Meter) -> Option<u32> {
        let branch = self.branches.last_mut()?;
        self.links.restore(branch.covered);
        self.chosen.truncate(branch.chosen);
        self.watcher.went_back(branch.chosen);
        self.scarce_taken = branch.scarce;
        self.scarce_seen = branch.scarce;
        let node = branch.node;
        branch.node = self.links.down(node);
        if branch.node == branch.item {
            self.branches.pop();
        } else {
            meter.stats.guesses += 1;
        }
        Some(node)
    }

    /// Settles the other items of the option that this node is in.
    fn apply(&mut self, chosen: u32) {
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
}

impl<W: Watcher> Walk for Exact<W> {
    fn advance(&mut self, meter: &mut Meter) -> Advance {
        loop {
            let node = if self.descending {
                if !meter.tick() {
                    return Advance::Paused;
                }
                meter.work += self.links.work();
                match self.choose() {
                    Choice::Item(item) => Some(self.enter(item, meter)),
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
            self.descending = node.is_some();
            let Some(node) = node else { return Advance::Exhausted };
            self.apply(node);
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
            if let Some(branch) = branches.next_if(|branch| branch.chosen == index) {
                // A covered item keeps its list.
                let mut options =
                    self.links.nodes_of(branch.item).map(|node| self.links.option(node));
                moves.extend(options.by_ref().take_while(|&o| o != option).map(Move::Exclude));
                left = options.count() as u32;
            }
            moves.push(Move::Take { option, left });
        }
        Some(moves)
    }
}
