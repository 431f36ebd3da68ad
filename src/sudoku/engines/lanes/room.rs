//! A waiting room, in which stalled searches gather until there are enough to score a whole board.
//!
//! Only a third of the lanes stall in a round, so scoring them where they are would waste the rest.

use fearless_simd::prelude::*;

use super::board::Board;
use super::grid::LaneGrid;
use super::lane::Lane;
use super::score::Scores;
use super::transpose::{MAX_LANES, members};

/// It has a seat for each lane, and is never left full of stalled searches.
pub(super) struct Room<S: Simd> {
    simd: S,
    searches: [Lane; MAX_LANES],
    grids: [LaneGrid; MAX_LANES],
    /// The seats whose searches wait for a guess, and those that have one and wait for a lane.
    stalled: u64,
    ready: u64,
    scores: Scores<S>,
}

impl<S: Simd> Room<S> {
    #[inline(always)]
    pub fn new(simd: S) -> Self {
        let searches = Default::default();
        let grids = [LaneGrid::EMPTY; MAX_LANES];
        Self { simd, searches, grids, stalled: 0, ready: 0, scores: Scores::new(simd) }
    }

    /// Takes in a stalled search, and says whether one that is ready has taken its place.
    /// The contents of the `board` may be lost.
    #[inline(always)]
    pub fn exchange(
        &mut self,
        search: &mut Lane,
        grid: &mut LaneGrid,
        board: &mut Board<S>,
    ) -> bool {
        let has_ready = self.ready != 0;
        self.stalled |= self.swap(if has_ready { self.ready } else { !self.stalled }, search, grid);
        if self.stalled.count_ones() as usize == S::u16s::LEN {
            self.guess(board);
        }
        has_ready
    }

    /// Moves a search that is ready to an idle lane, if there is one.
    #[inline(always)]
    pub fn release(&mut self, search: &mut Lane, grid: &mut LaneGrid) -> bool {
        let has_ready = self.ready != 0;
        if has_ready {
            self.swap(self.ready, search, grid);
        }
        has_ready
    }

    /// For when no more puzzles come, so that the room may never fill: guesses once half of the
    /// searches that are left are stalled. The contents of the `board` may be lost.
    #[inline(always)]
    pub fn hurry(&mut self, busy_lanes: u64, board: &mut Board<S>) {
        let others = busy_lanes.count_ones() + self.ready.count_ones();
        if self.stalled.count_ones() >= others.max(1) {
            self.guess(board);
        }
    }

    /// Swaps with the first of these seats, and returns that one.
    #[inline(always)]
    fn swap(&mut self, seats: u64, search: &mut Lane, grid: &mut LaneGrid) -> u64 {
        let seat = seats.trailing_zeros() as usize % MAX_LANES;
        std::mem::swap(search, &mut self.searches[seat]);
        (*grid, self.grids[seat]) = (self.grids[seat], *grid);
        self.ready &= !(1 << seat);
        1 << seat
    }

    #[inline(always)]
    fn guess(&mut self, board: &mut Board<S>) {
        self.scores.score(self.simd, &self.grids, board);
        for seat in members(self.stalled) {
            let grid = &mut self.grids[seat];
            match self.scores.guess(seat, grid) {
                Some(guess) => self.searches[seat].follow(guess, grid),
                // The next round finds it dead.
                None => grid.0[0] = 0,
            }
        }
        self.ready |= std::mem::take(&mut self.stalled);
    }
}
