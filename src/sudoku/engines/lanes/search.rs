//! The rounds of all lanes, and the feeding of puzzles to them.

use fearless_simd::prelude::*;

use super::board::LaneBoard;
use super::grid::LaneGrid;
use super::lane::PuzzleSearch;
use super::queue::ScoringQueue;
use super::transpose::{self, MAX_LANES, members};
use super::{Answers, End, Request, Start, branch};
use crate::runtime::Vectorized;

/// Puzzles, and a blank answer for each.
pub(super) struct Rounds<'a> {
    pub starts: &'a [Start<'a>],
    pub request: &'a Request<'a>,
    pub answers: &'a mut Answers,
}

impl Vectorized for Rounds<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        let Self { starts, request, answers } = self;
        let Answers { findings, solutions, keep } = answers;
        let mut board = LaneBoard::new(simd);
        let mut grids = [LaneGrid::EMPTY; MAX_LANES];
        let mut searches: [PuzzleSearch; MAX_LANES] = Default::default();
        let mut queue = ScoringQueue::new(simd);
        let mut waiting = starts.iter().enumerate();
        let all_lanes = (1 << S::u16s::LEN) - 1;
        // A bit for each lane that holds a search.
        let mut busy: u64 = 0;

        while !request.budget.is_cancelled() {
            // Idle lanes take new puzzles, and once those run out, searches from the queue.
            for (lane, (puzzle, &start)) in members(all_lanes & !busy).zip(&mut waiting) {
                grids[lane].load(simd, start);
                searches[lane].begin(puzzle);
                busy |= 1 << lane;
            }
            if waiting.len() == 0 {
                queue.guess_if_half_stalled(busy, &mut board);
                for lane in members(all_lanes & !busy) {
                    let has_released = queue.release(&mut searches[lane], &mut grids[lane]);
                    if !has_released {
                        break;
                    }
                    busy |= 1 << lane;
                }
                if busy == 0 {
                    break;
                }
            }

            transpose::to_board(simd, &grids, &mut board);
            let status = board.propagate();
            // Easy puzzles all end in one round, and a mere verdict needs none of their grids.
            let at_leaf = status.dead | status.solved;
            if request.keep > 0 || busy & !at_leaf != 0 {
                transpose::to_grids(simd, &board, &mut grids);
            }

            // The lanes whose search has ended, or has moved to the queue.
            let mut vacated = 0;
            // A solved lane records its solution.
            for lane in members(busy & status.solved) {
                let puzzle = searches[lane].puzzle;
                let answer = &mut findings[puzzle];
                if answer.found < *keep as u64 {
                    let index = puzzle * *keep + answer.found as usize;
                    grids[lane].write_digits(&mut solutions[index]);
                }
                if let Some(end) = searches[lane].record(answer, request) {
                    answer.end = end;
                    vacated |= 1 << lane;
                }
            }
            // A dead or solved lane backtracks.
            for lane in members(busy & at_leaf & !vacated) {
                if let Some(grid) = searches[lane].untried.last() {
                    grids[lane] = *grid;
                    searches[lane].untried.pop();
                    searches[lane].dead_ends += (status.dead >> lane) & 1;
                } else {
                    findings[searches[lane].puzzle].end = End::Exhausted;
                    vacated |= 1 << lane;
                }
            }
            // A stalled lane guesses.
            for lane in members(busy & status.stalled) {
                let answer = &mut findings[searches[lane].puzzle];
                if let Some(end) = searches[lane].reason_to_stop(answer.guesses, request) {
                    answer.end = end;
                    vacated |= 1 << lane;
                    continue;
                }
                answer.guesses += 1;
                let search = &mut searches[lane];
                let grid = &mut grids[lane];
                // A score costs as much as two rounds of a lane, and pays only in a tree of some size.
                if search.dead_ends == 0
                    && let Some(guess) = branch::first_pair(simd, grid)
                {
                    search.follow(guess, grid);
                    continue;
                }
                let is_refilled = queue.exchange(search, grid, &mut board);
                if !is_refilled {
                    vacated |= 1 << lane;
                }
            }
            busy &= !vacated;
        }
    }
}
