//! A disjunction: each branch propagates once on the same candidates, and a cell keeps what any branch
//! that has not failed leaves of it.
//!
//! The propagators of the branches stand in the network's one list, between the steps of this module.
//! So a pass needs no recursion, however deeply the disjunctions nest.

use fearless_simd::prelude::*;

use super::lanes::Lanes;
use super::pass::Pass;
use crate::sudoku::grid::digits::Digits;

/// Some cells of a disjunction, and where in the scratch space it keeps what it knows of them.
#[derive(Clone)]
pub(super) struct Frame {
    pub cells: Vec<u16>,
    /// The place of the culprits from before the disjunction. After it come the candidates that each cell
    /// had then, and the union of those that the branches have left it.
    pub start: usize,
}

impl Frame {
    fn before(&self, position: usize) -> usize {
        self.start + 1 + 2 * position
    }

    fn union(&self, position: usize) -> usize {
        self.start + 2 + 2 * position
    }

    /// The first place that a disjunction within this one may use.
    pub fn end(&self) -> usize {
        self.before(self.cells.len())
    }
}

impl<S: Simd, V: Lanes<S>> Pass<'_, S, V> {
    /// Puts the culprits aside, so that each branch has its own, and remembers the candidates.
    #[inline(always)]
    pub fn enter_disjunction(&mut self, frame: &Frame, culprits: &mut V) -> V::Mask {
        self.write_scratch(frame.start, *culprits);
        *culprits = self.zero;
        for position in 0..frame.cells.len() {
            self.write_scratch(frame.before(position), self.candidates(frame.cells[position]));
            self.write_scratch(frame.union(position), self.zero);
        }
        self.no_lanes()
    }

    /// Keeps in some cells only the values that a branch allows.
    #[inline(always)]
    pub fn restrict(&mut self, allowed: &[(u16, Digits)]) -> V::Mask {
        let mut failed = self.no_lanes();
        for &(cell, values) in allowed {
            failed |= self.keep(cell, self.splat(values));
        }
        failed
    }

    /// Adds what a branch has left to the union, unless it has failed, and puts the candidates back.
    #[inline(always)]
    pub fn end_branch(&mut self, frame: &Frame, culprits: &mut V) -> V::Mask {
        let mut is_alive = culprits.is_empty();
        for &cell in &frame.cells {
            is_alive &= self.candidates(cell).is_some();
        }
        for position in 0..frame.cells.len() {
            let cell = frame.cells[position];
            self.add_to_scratch(frame.union(position), self.candidates(cell).only_if(is_alive));
            self.set(cell, self.read_scratch(frame.before(position)));
        }
        *culprits = self.zero;
        self.no_lanes()
    }

    #[inline(always)]
    pub fn leave_disjunction(&mut self, frame: &Frame, culprits: &mut V) -> V::Mask {
        *culprits = self.read_scratch(frame.start);
        let mut failed = self.no_lanes();
        for position in 0..frame.cells.len() {
            failed |= self.keep(frame.cells[position], self.read_scratch(frame.union(position)));
        }
        failed
    }
}
