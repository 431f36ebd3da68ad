//! A queue in which stalled searches gather until there are enough to score a whole board.
//!
//! Only a third of the lanes stall in a round, so scoring them where they are would waste the rest.

use fearless_simd::prelude::*;

use super::board::LaneBoard;
use super::grid::LaneGrid;
use super::lane::PuzzleSearch;
use super::score::Scores;
use super::transpose::{MAX_LANES, members};

/// The queue has as many slots as there are lanes, and is never left full of stalled searches.
pub(super) struct ScoringQueue<S: Simd> {
    simd: S,
    searches: [PuzzleSearch; MAX_LANES],
    grids: [LaneGrid; MAX_LANES],
    /// A bit for each slot whose search waits for a guess.
    stalled: u64,
    /// A bit for each slot whose search has taken its guess, and waits for a lane.
    ready: u64,
    scores: Scores<S>,
}

impl<S: Simd> ScoringQueue<S> {
    #[inline(always)]
    pub fn new(simd: S) -> Self {
        let searches = Default::default();
        let grids = [LaneGrid::EMPTY; MAX_LANES];
        Self { simd, searches, grids, stalled: 0, ready: 0, scores: Scores::new(simd) }
    }

    /// Takes in a stalled search, and says whether a search that is ready has taken its place.
    /// The contents of the `board` may be lost.
    #[inline(always)]
    pub fn exchange(
        &mut self,
        search: &mut PuzzleSearch,
        grid: &mut LaneGrid,
        board: &mut LaneBoard<S>,
    ) -> bool {
        let has_ready = self.ready != 0;
        let usable = if has_ready { self.ready } else { !self.stalled };
        let slot_bit = self.swap(usable, search, grid);
        self.stalled |= slot_bit;
        if self.stalled.count_ones() as usize == S::u16s::LEN {
            self.guess(board);
        }
        has_ready
    }

    /// Moves a search that is ready to an idle lane, and says whether there was such a search.
    #[inline(always)]
    pub fn release(&mut self, search: &mut PuzzleSearch, grid: &mut LaneGrid) -> bool {
        let has_ready = self.ready != 0;
        if has_ready {
            self.swap(self.ready, search, grid);
        }
        has_ready
    }

    /// Guesses once half of the searches that are left are stalled. This is for when no more puzzles
    /// come, so that the queue may never fill. The contents of the `board` may be lost.
    #[inline(always)]
    pub fn guess_if_half_stalled(&mut self, busy_lanes: u64, board: &mut LaneBoard<S>) {
        let not_stalled = busy_lanes.count_ones() + self.ready.count_ones();
        if self.stalled.count_ones() >= not_stalled.max(1) {
            self.guess(board);
        }
    }

    /// Swaps a search and its grid with those in the first of these slots, and returns the slot's bit.
    #[inline(always)]
    fn swap(&mut self, slots: u64, search: &mut PuzzleSearch, grid: &mut LaneGrid) -> u64 {
        let slot = slots.trailing_zeros() as usize % MAX_LANES;
        std::mem::swap(search, &mut self.searches[slot]);
        let outgoing = std::mem::replace(&mut self.grids[slot], *grid);
        *grid = outgoing;
        self.ready &= !(1 << slot);
        1 << slot
    }

    /// Scores all grids, and lets each stalled search take its guess.
    #[inline(always)]
    fn guess(&mut self, board: &mut LaneBoard<S>) {
        self.scores.score(self.simd, &self.grids, board);
        for slot in members(self.stalled) {
            let grid = &mut self.grids[slot];
            match self.scores.guess(slot, grid) {
                Some(guess) => self.searches[slot].follow(guess, grid),
                // With an empty cell, the next round finds the grid dead.
                None => grid.sets[0] = 0,
            }
        }
        self.ready |= self.stalled;
        self.stalled = 0;
    }
}
