//! Knuth's Algorithms X and C: every primary item is covered exactly once.
//!
//! Choose the item with the fewest options, cover it, and try each of its options in turn. The
//! stack is explicit, so the search is lazy and no problem is too deep.

use super::links::Links;
use crate::cover::matrix::Matrix;
use crate::cover::meter::Meter;
use crate::cover::walk::{Step, Walk};

/// One item being branched on.
struct Level {
    item: u32,
    /// The node of the option being tried, or the item itself before the first.
    node: u32,
    /// The scarce items from here on may still be open.
    scarce_start: u32,
    /// The scarce items from here on were noted at this level.
    scarce_fresh: u32,
    /// The end of the scarce items once `item` was covered.
    scarce_end: u32,
}

enum Choice {
    Solved,
    DeadEnd,
    Branch { item: u32, scarce_start: usize },
}

pub(super) struct Exact {
    links: Links,
    levels: Vec<Level>,
    /// The nodes of the chosen options, so that they can be undone last first.
    committed: Vec<u32>,
    descending: bool,
}

impl Exact {
    pub fn new(matrix: &Matrix) -> Self {
        Self {
            links: Links::new(matrix, 0..matrix.options()),
            levels: Vec::with_capacity(64),
            committed: Vec::with_capacity(256),
            descending: true,
        }
    }

    /// Finds the item with the fewest options, without a scan if some item is forced.
    fn choose(&self) -> Choice {
        let links = &self.links;
        let (start, fresh) = self
            .levels
            .last()
            .map_or((0, 0), |level| (level.scarce_start as usize, level.scarce_fresh as usize));
        let scarce = &links.scarce[..links.scarce_end];
        if scarce[fresh..].iter().any(|&item| links.size(item) == 0) {
            return Choice::DeadEnd;
        }
        if let Some(offset) = scarce[start..].iter().position(|&item| links.size(item) == 1) {
            let item = scarce[start + offset];
            return Choice::Branch { item, scarce_start: start + offset + 1 };
        }
        let (mut best, mut fewest) = (Choice::Solved, u32::MAX);
        for item in links.open_items() {
            if links.size(item) < fewest {
                fewest = links.size(item);
                best = Choice::Branch { item, scarce_start: scarce.len() };
                if fewest == 2 {
                    break;
                }
            }
        }
        best
    }

    fn enter(&mut self, item: u32, scarce_start: usize) {
        let scarce_fresh = self.links.scarce_end as u32;
        self.links.close(item);
        self.links.cover(item);
        let (scarce_start, scarce_end) = (scarce_start as u32, self.links.scarce_end as u32);
        self.levels.push(Level { item, node: item, scarce_start, scarce_fresh, scarce_end });
    }

    /// Settles the other items of the option that this node is in.
    fn apply(&mut self, chosen: u32) {
        self.committed.push(chosen);
        let mut node = self.links.next(chosen);
        while node != chosen {
            let item = self.links.item(node);
            if self.links.is_primary(item) {
                self.links.close(item);
            }
            self.links.commit(node);
            self.committed.push(node);
            node = self.links.next(node);
        }
    }

    fn undo(&mut self, chosen: u32) {
        while let Some(node) = self.committed.pop().filter(|&node| node != chosen) {
            self.links.uncommit(node);
            let item = self.links.item(node);
            if self.links.is_primary(item) {
                self.links.reopen(item);
            }
        }
    }
}

impl Walk for Exact {
    fn advance(&mut self, meter: &mut Meter) -> Step {
        loop {
            if self.descending {
                if !meter.tick() {
                    return Step::Paused;
                }
                self.descending = false;
                match self.choose() {
                    Choice::Solved => return Step::Solution,
                    Choice::DeadEnd => {}
                    Choice::Branch { item, scarce_start } => self.enter(item, scarce_start),
                }
            }
            let Some(level) = self.levels.last_mut() else { return Step::Exhausted };
            let (item, tried, node) = (level.item, level.node, self.links.down(level.node));
            level.node = node;
            self.links.scarce_end = level.scarce_end as usize;
            if tried != item {
                self.undo(tried);
            }
            if node == item {
                self.links.uncover(item);
                self.links.reopen(item);
                self.levels.pop();
            } else {
                meter.stats.guesses += u64::from(self.links.down(node) != item);
                self.apply(node);
                self.descending = true;
            }
        }
    }

    fn solution(&self, options: &mut Vec<u32>) {
        options.extend(self.levels.iter().map(|level| self.links.option(level.node)));
    }
}
