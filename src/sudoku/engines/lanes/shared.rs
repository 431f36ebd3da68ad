//! One puzzle in all lanes: each takes a node of the same search tree.
//!
//! A step takes the same nodes from the top of the stack at every vector width, in as many rounds as
//! that needs, so the solutions come in the same order everywhere.

use fearless_simd::prelude::*;

use super::board::LaneBoard;
use super::branch;
use super::grid::{Guess, LaneGrid};
use super::transpose::{self, MAX_LANES};
use crate::runtime::{Meter, VectorLevel, Vectorized};

/// A search that can be taken up again wherever it has paused.
pub(crate) struct SharedTree {
    level: VectorLevel,
    /// The nodes that are still to be searched. The last node is the next.
    open: Vec<LaneGrid>,
    /// The solutions that have not been handed out.
    solutions: Vec<[u8; 81]>,
    /// Nodes that the meter has not been told of.
    unpaid: u64,
    /// The dead ends since the last solution. The more there are, the more care goes into a guess.
    dead_ends: u64,
}

/// Why a search has paused.
pub(crate) enum Progress {
    Solution([u8; 81]),
    /// No node is left, or the meter has stopped.
    Ended,
    /// The search has met more dead ends in a row than were allowed.
    Thrashed,
}

impl SharedTree {
    /// A search of each of these grids of candidates, the last first. It starts with the `dead_ends`
    /// that another engine has met already.
    pub fn new(level: VectorLevel, parts: &[[u16; 81]], dead_ends: u64) -> Self {
        let mut open = Vec::with_capacity(2 * MAX_LANES);
        open.resize(parts.len(), LaneGrid::EMPTY);
        for (grid, part) in open.iter_mut().zip(parts) {
            grid.load_candidates(part);
        }
        Self { level, open, solutions: Vec::new(), unpaid: parts.len() as u64, dead_ends }
    }

    /// Searches on until the next solution, the end, or more than `most_dead_ends` in a row.
    #[inline]
    pub fn next(&mut self, most_dead_ends: u64, meter: &mut Meter) -> Progress {
        if self.solutions.is_empty() {
            self.level.run(Steps { tree: self, most_dead_ends, meter });
        }
        match self.solutions.pop() {
            Some(solution) => Progress::Solution(solution),
            None if self.open.is_empty() || self.dead_ends <= most_dead_ends => Progress::Ended,
            None => Progress::Thrashed,
        }
    }

    /// Whether a solution lies in a node that is still to be searched.
    pub fn has_open(&self, digits: &[u8]) -> bool {
        let allows = |(set, digit): (&u16, &u8)| set >> (digit - 1) & 1 == 1;
        self.open.iter().any(|grid| grid.sets.iter().zip(digits).all(allows))
    }

    /// Puts both sides of a guess on the stack.
    #[inline(always)]
    fn guess<S: Simd>(&mut self, simd: S, grid: &LaneGrid, meter: &mut Meter) {
        let Some(Guess { cell, digit }) = branch::choose(simd, grid, self.dead_ends) else {
            return;
        };
        let top = self.open.len();
        self.open.extend_from_slice(std::slice::from_ref(grid));
        self.open.extend_from_slice(std::slice::from_ref(grid));
        self.open[top].sets[cell] &= !digit;
        self.open[top + 1].sets[cell] = digit;
        meter.stats.guesses += 1;
        self.unpaid += 2;
    }
}

/// The steps of a search, up to the next step that finds a solution.
struct Steps<'a> {
    tree: &'a mut SharedTree,
    most_dead_ends: u64,
    meter: &'a mut Meter,
}

impl Vectorized for Steps<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        let Self { tree, most_dead_ends, meter } = self;
        let mut board = LaneBoard::new(simd);
        let mut grids = [LaneGrid::EMPTY; MAX_LANES];
        while tree.solutions.is_empty() && !tree.open.is_empty() && tree.dead_ends <= most_dead_ends
        {
            let unpaid = std::mem::take(&mut tree.unpaid);
            if !meter.spend(unpaid) {
                break;
            }
            let taken = tree.open.len().min(MAX_LANES);
            let left = tree.open.len() - taken;
            grids[..taken].copy_from_slice(&tree.open[left..]);
            tree.open.truncate(left);
            for first in (0..taken).step_by(S::u16s::LEN) {
                let grids = &mut grids[first..first + S::u16s::LEN];
                transpose::to_board(simd, grids, &mut board);
                let status = board.propagate();
                transpose::to_grids(simd, &board, grids);
                let used_lanes = S::u16s::LEN.min(taken - first);
                for (lane, grid) in grids[..used_lanes].iter().enumerate() {
                    if status.dead >> lane & 1 == 1 {
                        tree.dead_ends += 1;
                    } else if status.solved >> lane & 1 == 1 {
                        let mut digits = [0; 81];
                        grid.write_digits(&mut digits);
                        tree.solutions.push(digits);
                        tree.dead_ends = 0;
                    } else if status.stalled >> lane & 1 == 1 {
                        tree.guess(simd, grid, meter);
                    } else {
                        // The grid has changed, so it gets another round.
                        tree.open.extend_from_slice(std::slice::from_ref(grid));
                    }
                }
            }
        }
    }
}
