//! The depth-first searches of all lanes, and the feeding of puzzles to them.

use fearless_simd::prelude::*;
use fearless_simd::{mask16x32, u16x32};

use super::{Finding, Request, Start};
use crate::runtime::{Vectorized, ones};
use crate::sudoku::grid::digits;
use crate::sudoku::network::{HouseTables, Lanes, Slot};

/// A cell's score is weighted by this, plus its blame, plus half of its spare peers.
const LEAST_WEIGHT: u64 = 4;
/// What a cell scores for each guess there that fills a cell on both sides. Any open cell scores 1, or 2 if it has
/// at most three candidates.
const FORK_SCORE: u64 = 4;
/// So that a score fits a lane.
const MOST_BLAME: u64 = 4000;
const LANES: usize = 32;
const ALL_LANES: u64 = (1 << LANES) - 1;

pub(super) struct Search<'a> {
    tables: &'a HouseTables,
    starts: &'a [Start<'a>],
    request: &'a Request<'a>,
    pub findings: Vec<Finding>,
    /// The first puzzle that has not had a lane.
    next_puzzle: usize,
    /// A bit for each lane that holds a search.
    busy: u64,
    /// For each busy lane, the index of its puzzle.
    puzzle_of: [usize; LANES],
    /// The lanes that may share their puzzle with others.
    sharing: u64,
    /// The candidates of each cell.
    cells: Vec<Slot>,
    /// The candidates before the last pass.
    before: Vec<Slot>,
    /// For each cell, its values that have just two places in some house.
    paired: Vec<Slot>,
    /// The other side of each guess, as a whole board for each depth. A lane uses those below its own depth.
    untried: Vec<Slot>,
    /// How many boards each lane has in `untried`.
    depths: Slot,
    /// For each cell, how often a guess there was the last before a failure.
    blame: Vec<Slot>,
    /// The cell of each lane's last guess.
    last_guessed: Slot,
}

/// What a pass has left in the lanes.
struct Survey {
    /// A bit for each lane that has no solution.
    failed: u64,
    /// A bit for each lane in which the pass has filled a cell.
    changed: u64,
    /// A bit for each lane that has a cell with several candidates.
    open: u64,
}

impl Vectorized for &mut Search<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        while !self.request.budget.is_cancelled() {
            let idle = !self.busy;
            self.fill_idle_lanes::<S>();
            self.clear_blame(simd, idle & self.busy);
            if self.busy == 0 {
                break;
            }
            self.before.copy_from_slice(&self.cells);
            self.paired.fill(Slot::EMPTY);
            let wrong = self.tables.pass(simd, &mut self.cells, &mut self.paired);
            let Survey { failed, changed, open } = self.survey(wrong);
            self.record_failures::<S>(self.busy & failed);
            let at_rest = !failed & !changed;
            for lane in ones(self.busy & at_rest & !open) {
                self.record_solution::<S>(lane);
            }
            self.backtrack(simd, self.busy & (failed | (at_rest & !open)));
            self.guess(simd, self.busy & at_rest & open);
        }
    }
}

impl<'a> Search<'a> {
    pub fn new(tables: &'a HouseTables, starts: &'a [Start<'a>], request: &'a Request<'a>) -> Self {
        let board = vec![Slot::EMPTY; tables.allowed.len()];
        Self {
            tables,
            starts,
            request,
            findings: vec![Finding::default(); starts.len()],
            next_puzzle: 0,
            busy: 0,
            sharing: 0,
            puzzle_of: [0; LANES],
            cells: board.clone(),
            before: board.clone(),
            blame: board.clone(),
            last_guessed: Slot::EMPTY,
            paired: board,
            untried: Vec::new(),
            depths: Slot::EMPTY,
        }
    }

    #[inline(always)]
    fn fill_idle_lanes<S: Simd>(&mut self) {
        for lane in ones(!self.busy & ALL_LANES) {
            let Some(&Start { puzzle, barred, .. }) = self.starts.get(self.next_puzzle) else {
                return;
            };
            let givens = puzzle.givens().values();
            let allowed = &self.tables.allowed[..givens.len()];
            let cells = &mut self.cells[..givens.len()];
            for cell in 0..givens.len() {
                let given = (1u64 << (givens[cell] % 32)) >> 1;
                let values = if given == 0 { u64::MAX } else { given };
                u16x32::<S>::put(&mut cells[cell], lane, values & u64::from(allowed[cell]));
            }
            if puzzle.has_marks() {
                for cell in 0..givens.len() {
                    u16x32::<S>::put(
                        &mut cells[cell],
                        lane,
                        puzzle.allowed_at(cell) & u64::from(allowed[cell]),
                    );
                }
            }
            if let Some((cell, value)) = barred {
                let others = u16x32::<S>::get(&cells[cell], lane) & !digits::only(value);
                u16x32::<S>::put(&mut cells[cell], lane, others);
            }
            u16x32::<S>::put(&mut self.depths, lane, 0);
            self.puzzle_of[lane] = self.next_puzzle;
            self.next_puzzle += 1;
            self.busy |= 1 << lane;
        }
    }

    #[inline(always)]
    fn clear_blame<S: Simd>(&mut self, simd: S, lanes: u64) {
        if lanes != 0 {
            let others = !mask16x32::from_bitmask(simd, lanes);
            for slot in &mut self.blame {
                u16x32::load(simd, slot).only_if(others).store(slot);
            }
        }
    }

    #[inline(always)]
    fn record_failures<S: Simd>(&mut self, lanes: u64) {
        for lane in ones(lanes) {
            let slot = &mut self.blame[u16x32::<S>::get(&self.last_guessed, lane) as usize];
            u16x32::<S>::put(slot, lane, MOST_BLAME.min(u16x32::<S>::get(slot, lane) + 1));
            let finding = &mut self.findings[self.puzzle_of[lane]];
            finding.dead_ends += 1;
            if finding.dead_ends > self.request.most_dead_ends {
                self.busy &= !self.lanes_with(lane);
            }
        }
    }

    #[inline(always)]
    fn survey<S: Simd>(&self, wrong: u16x32<S>) -> Survey {
        let simd = wrong.token();
        let zero = wrong.constant(0);
        let mut least = !zero;
        let mut lost = zero;
        let mut spare = zero;
        for cell in 0..self.cells.len() {
            let candidates = u16x32::load(simd, &self.cells[cell]);
            least = least.min(candidates);
            // A guess is better than a further pass, unless this one has filled a cell.
            let struck = candidates ^ u16x32::load(simd, &self.before[cell]);
            lost |= struck.only_if(candidates.without_lowest().is_empty());
            spare |= candidates.without_lowest();
        }
        Survey {
            failed: (wrong.is_some() | least.is_empty()).to_bitmask(),
            changed: lost.is_some().to_bitmask(),
            open: spare.is_some().to_bitmask(),
        }
    }

    #[inline(always)]
    fn record_solution<S: Simd>(&mut self, lane: usize) {
        let puzzle = self.puzzle_of[lane];
        let finding = &mut self.findings[puzzle];
        if finding.is_finished {
            return;
        }
        if finding.kept.len() < self.request.keep {
            let mut grid = self.starts[puzzle].puzzle.givens().clone();
            for (value, slot) in grid.values.iter_mut().zip(&self.cells) {
                *value = u16x32::<S>::get(slot, lane).trailing_zeros() as u8 + 1;
            }
            finding.kept.push(grid);
        }
        finding.found += 1;
        if finding.found >= self.request.limit {
            finding.is_finished = true;
            self.busy &= !self.lanes_with(lane);
        }
    }

    /// This lane, and the other busy lanes that search its puzzle.
    #[inline(always)]
    fn lanes_with(&self, lane: usize) -> u64 {
        let mut lanes = 1 << lane;
        for other in ones(self.sharing & self.busy) {
            lanes |= u64::from(self.puzzle_of[other] == self.puzzle_of[lane]) << other;
        }
        lanes
    }

    /// Takes these lanes to the other side of their last guesses, or ends their searches.
    #[inline(always)]
    fn backtrack<S: Simd>(&mut self, simd: S, lanes: u64) {
        let depths = u16x32::load(simd, &self.depths);
        let exhausted = lanes & depths.is_empty().to_bitmask();
        for lane in ones(exhausted) {
            self.busy &= !(1 << lane);
            if self.lanes_with(lane) & self.busy == 0 {
                self.findings[self.puzzle_of[lane]].is_finished = true;
            }
        }
        let mut left = lanes & !exhausted;
        let depths = depths - depths.constant(1).only_if(mask16x32::from_bitmask(simd, left));
        depths.store(&mut self.depths);
        while left != 0 {
            let (start, at_that_depth) = self.next_depth(simd, &mut left);
            copy_lanes(&self.untried[start..], &mut self.cells, at_that_depth);
        }
    }

    /// Takes out of `lanes` those that are as deep as the first. Returns the index in `untried` of the board
    /// for that depth, and the lanes that it took.
    #[inline(always)]
    fn next_depth<S: Simd>(&self, simd: S, lanes: &mut u64) -> (usize, mask16x32<S>) {
        let depth = u16x32::<S>::get(&self.depths, lanes.trailing_zeros() as usize);
        let level =
            *lanes & u16x32::load(simd, &self.depths).simd_eq(u16x32::of(simd, depth)).to_bitmask();
        *lanes &= !level;
        (depth as usize * self.cells.len(), mask16x32::from_bitmask(simd, level))
    }

    /// Tries a value in each of these lanes, and keeps the other side for later.
    #[inline(always)]
    fn guess<S: Simd>(&mut self, simd: S, lanes: u64) {
        if lanes == 0 {
            return;
        }
        let count = self.cells.len();
        let mut left = lanes;
        while left != 0 {
            let (start, at_that_depth) = self.next_depth(simd, &mut left);
            if self.untried.len() < start + count {
                self.untried.resize(start + count, Slot::EMPTY);
            }
            copy_lanes(&self.cells, &mut self.untried[start..start + count], at_that_depth);
        }
        let (cells, values) = self.choose(simd);
        for lane in ones(lanes) {
            let cell = u16x32::<S>::get(&cells, lane) as usize;
            let mut value = u16x32::<S>::get(&values, lane);
            let depth = u16x32::<S>::get(&self.depths, lane);
            let mut others = u16x32::<S>::get(&self.cells[cell], lane) & !value;
            // The side that has the near value goes first. For a blank, the shifts give the empty set.
            if let Some(&near) = self.starts[self.puzzle_of[lane]].near.get(cell)
                && others & ((1 << near) >> 1) != 0
            {
                std::mem::swap(&mut value, &mut others);
            }
            let idle = !self.busy & ALL_LANES;
            if idle != 0 && self.next_puzzle == self.starts.len() {
                let helper = idle.trailing_zeros() as usize;
                self.clone_lane::<S>(lane, helper);
                u16x32::<S>::put(&mut self.cells[cell], helper, others);
                u16x32::<S>::put(&mut self.last_guessed, helper, cell as u64);
            } else {
                u16x32::<S>::put(&mut self.untried[depth as usize * count + cell], lane, others);
                u16x32::<S>::put(&mut self.depths, lane, depth + 1);
            }
            u16x32::<S>::put(&mut self.cells[cell], lane, value);
            u16x32::<S>::put(&mut self.last_guessed, lane, cell as u64);
            self.findings[self.puzzle_of[lane]].guesses += 1;
        }
    }

    /// Starts a search in an idle lane, from the candidates of a busy one.
    #[inline(always)]
    fn clone_lane<S: Simd>(&mut self, lane: usize, helper: usize) {
        for board in [&mut self.cells, &mut self.blame] {
            for slot in board {
                let copied = u16x32::<S>::get(slot, lane);
                u16x32::<S>::put(slot, helper, copied);
            }
        }
        u16x32::<S>::put(&mut self.depths, helper, 0);
        self.puzzle_of[helper] = self.puzzle_of[lane];
        self.busy |= 1 << helper;
        self.sharing |= 1 << helper | 1 << lane;
    }

    /// For each lane, a cell and the value to try there.
    #[inline(always)]
    fn choose<S: Simd>(&self, simd: S) -> (Slot, Slot) {
        let zero = u16x32::of(simd, 0);
        let mut best_score = zero;
        let mut best_cell = zero;
        let mut best_values = zero;
        for cell in (0..self.cells.len()).rev() {
            let candidates = u16x32::load(simd, &self.cells[cell]);
            let second = candidates.without_lowest();
            let third = second.without_lowest();
            let paired = candidates & u16x32::load(simd, &self.paired[cell]);
            let values = paired.is_some().select(paired, candidates);
            // Two candidates, and each value with two places in a house, make both sides of a guess fill a cell.
            let forks = [third.is_empty(), paired.is_some(), paired.without_lowest().is_some()];
            let mut score =
                zero.constant(1) + zero.constant(1).only_if(third.without_lowest().is_empty());
            for is_fork in forks {
                score += zero.constant(FORK_SCORE).only_if(is_fork);
            }
            let weight = u16x32::load(simd, &self.blame[cell])
                + zero.constant(LEAST_WEIGHT + u64::from(self.tables.spare_peers[cell] / 2));
            let score = (score * weight).only_if(second.is_some());
            let is_better = score.simd_ge(best_score);
            best_score = best_score.max(score);
            best_cell = is_better.select(zero.constant(cell as u64), best_cell);
            best_values = is_better.select(values, best_values);
        }
        let mut cells = Slot::EMPTY;
        let mut values = Slot::EMPTY;
        best_cell.store(&mut cells);
        best_values.lowest().store(&mut values);
        (cells, values)
    }
}

/// Fills some lanes of the board `to` from the start of `from`.
#[inline(always)]
fn copy_lanes<S: Simd>(from: &[Slot], to: &mut [Slot], lanes: mask16x32<S>) {
    let simd = lanes.token();
    let from = &from[..to.len()];
    for cell in 0..to.len() {
        lanes
            .select(u16x32::load(simd, &from[cell]), u16x32::load(simd, &to[cell]))
            .store(&mut to[cell]);
    }
}
