//! The rounds of all lanes, and the feeding of puzzles to them.

use fearless_simd::prelude::*;

use super::board::Board;
use super::grid::LaneGrid;
use super::lane::Lane;
use super::room::Room;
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
        let Self { starts, request, answers: Answers { findings, solutions, keep } } = self;
        let mut board = Board::new(simd);
        let mut grids = [LaneGrid::EMPTY; MAX_LANES];
        let mut lanes: [Lane; MAX_LANES] = Default::default();
        let mut room = Room::new(simd);
        let mut waiting = starts.iter().enumerate();
        let all_lanes = (1 << S::u16s::LEN) - 1;
        let mut busy: u64 = 0;

        while !request.budget.is_cancelled() {
            for (lane, (puzzle, &start)) in members(all_lanes & !busy).zip(&mut waiting) {
                grids[lane].load(simd, start);
                lanes[lane].begin(puzzle);
                busy |= 1 << lane;
            }
            if waiting.len() == 0 {
                room.hurry(busy, &mut board);
                for lane in members(all_lanes & !busy) {
                    if !room.release(&mut lanes[lane], &mut grids[lane]) {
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
            if request.keep > 0 || busy & !(status.dead | status.solved) != 0 {
                transpose::to_grids(simd, &board, &mut grids);
            }

            let mut vacated = 0;
            for lane in members(busy & status.solved) {
                let puzzle = lanes[lane].puzzle;
                let answer = &mut findings[puzzle];
                if answer.found < *keep as u64 {
                    grids[lane]
                        .write_digits(&mut solutions[puzzle * *keep + answer.found as usize]);
                }
                if let Some(end) = lanes[lane].record(answer, request) {
                    answer.end = end;
                    vacated |= 1 << lane;
                }
            }
            for lane in members(busy & (status.dead | status.solved) & !vacated) {
                if let Some(grid) = lanes[lane].untried.last() {
                    grids[lane] = *grid;
                    lanes[lane].untried.pop();
                    lanes[lane].dead_ends += (status.dead >> lane) & 1;
                } else {
                    findings[lanes[lane].puzzle].end = End::Exhausted;
                    vacated |= 1 << lane;
                }
            }
            for lane in members(busy & status.stalled) {
                let answer = &mut findings[lanes[lane].puzzle];
                if let Some(end) = lanes[lane].reason_to_stop(answer.guesses, request) {
                    answer.end = end;
                    vacated |= 1 << lane;
                    continue;
                }
                answer.guesses += 1;
                let search = &mut lanes[lane];
                let grid = &mut grids[lane];
                // A score costs as much as two rounds of a lane, and pays only in a tree of some size.
                if search.dead_ends == 0
                    && let Some(guess) = branch::first_pair(simd, grid)
                {
                    search.follow(guess, grid);
                } else if !room.exchange(search, grid, &mut board) {
                    vacated |= 1 << lane;
                }
            }
            busy &= !vacated;
        }
    }
}
