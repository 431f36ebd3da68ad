//! A search for the first few solutions that can be run a turn at a time.

use super::tree::TreeSearch;
use crate::cover::engines::walk::{Advance, Walk};
use crate::cover::work::unit::Unit;
use crate::runtime::Meter;

pub(super) struct Runner<'a> {
    tree: TreeSearch<'a>,
    most: u64,
    memory: usize,
    /// Set up in the first turn, which may never come.
    walk: Option<Box<dyn Walk>>,
    pub found: Vec<Vec<u32>>,
}

impl<'a> Runner<'a> {
    /// Looks for `most` solutions, and keeps no more than `memory` bytes as it goes.
    pub fn new(tree: TreeSearch<'a>, most: u64, memory: usize) -> Self {
        Self { tree, most, memory, walk: None, found: Vec::new() }
    }

    /// Returns whether it has all that is wanted, or all that there is.
    pub fn take_turn(&mut self, nodes: u64, meter: &mut Meter) -> bool {
        self.tree.announce(meter);
        if self.walk.is_none() {
            self.walk = self.tree.open_within(&Unit::default(), self.memory, meter).ok();
        }
        let Some(walk) = &mut self.walk else { return false };
        meter.within(nodes, |meter| {
            while (self.found.len() as u64) < self.most {
                match walk.advance(meter) {
                    Advance::Solution => {
                        let mut options = Vec::new();
                        walk.solution(&mut options);
                        self.found.push(options);
                    }
                    end => return end == Advance::Exhausted,
                }
            }
            true
        })
    }
}
