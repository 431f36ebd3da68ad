//! Gives all lanes to one standard puzzle.
//!
//! The lanes guess only on cells and learn nothing, so they thrash on some sparse contradictions that other
//! engines see at once. Each job therefore has a rival, which bounds what that can cost.

use std::ops::ControlFlow;

use super::domains_race::DomainsRace;
use crate::runtime::{Meter, Settings, Source};
use crate::sudoku::auto::Rivals;
use crate::sudoku::engines::FirstTwo;
use crate::sudoku::engines::bands::Unfinished;
use crate::sudoku::engines::lanes::{Progress, SharedTree};
use crate::sudoku::grid::Grid;
use crate::sudoku::model::Puzzle;

/// After each trial of the rival, the lanes go on to this many times the dead ends.
const GROWTH: u64 = 4;
/// A trial gets a node for so many dead ends, which is about a tenth of the time that those took.
const DEAD_ENDS_PER_RIVAL_NODE: u64 = 16;

#[derive(Clone, Copy)]
pub(super) struct AllLanes<'a> {
    pub puzzle: &'a Puzzle,
    pub settings: &'a Settings,
    /// The dead ends in a row after which a rival first gets a turn.
    pub patience: u64,
}

/// The nodes that the lanes start on.
pub(super) enum Start {
    WholePuzzle,
    /// The nodes that `bands` has left open after so many dead ends.
    AfterBands {
        open: Unfinished,
        dead_ends: u64,
    },
}

impl AllLanes<'_> {
    /// Adds solutions to those that are `found`, up to `most`. While the lanes thrash, `domains` and
    /// its rival have ever longer trials from the start, and the first to finish has the answer.
    pub fn first(self, start: Start, most: u64, found: &mut FirstTwo, meter: &mut Meter) {
        let mut tree = match start {
            Start::WholePuzzle => self.whole_tree(),
            Start::AfterBands { open, dead_ends } => {
                SharedTree::new(self.settings.vector, &open.0, dead_ends)
            }
        };
        let mut patience = self.settings.shortened(self.patience);
        while (found.len() as u64) < most {
            match tree.next(patience, meter) {
                Progress::Solution(values) => found.push(grid(values, self.puzzle)),
                Progress::Ended => return,
                Progress::Thrashed => {
                    let nodes = patience / DEAD_ENDS_PER_RIVAL_NODE;
                    if let Some(all) = self.trial(most, nodes, meter) {
                        *found = all;
                        return;
                    }
                    if meter.is_halted() {
                        return;
                    }
                    patience = patience.saturating_mul(GROWTH);
                }
            }
        }
    }

    /// The first solutions, if the race of `domains` finishes within these nodes.
    fn trial(self, most: u64, nodes: u64, meter: &mut Meter) -> Option<FirstTwo> {
        // With threads, how far the nodes go would be a matter of chance.
        let settings = &self.settings.on_one_thread();
        let race = DomainsRace { puzzle: self.puzzle, settings, rivals: Rivals::Allowed };
        let mut found = FirstTwo::new();
        let stats = meter.attempt(nodes, |meter| {
            let ending = race.list(most, meter, &mut |grid| {
                found.push(grid);
                ControlFlow::Continue(())
            });
            ending.is_finished().then_some(meter.stats)
        })?;
        meter.report_as(stats);
        Some(found)
    }

    /// All solutions, on demand. Once the lanes thrash, `rival` starts on the whole puzzle, where a
    /// contradiction is plainest. A list may be too long to remember, so no filter for repeats is
    /// used: just the rival's solutions in the nodes that the lanes have left open are new.
    pub fn solutions(
        self,
        rival: impl Fn(&Puzzle, &mut Meter) -> Option<Source<'static, Grid>> + Send + 'static,
    ) -> Source<'static, Grid> {
        let puzzle = self.puzzle.clone();
        let patience = self.settings.shortened(self.patience);
        let mut tree = self.whole_tree();
        let mut running_rival = None;
        Box::new(move |meter| {
            let next = match &mut running_rival {
                Some(next) => next,
                None => match tree.next(patience, meter) {
                    Progress::Solution(values) => return Some(grid(values, &puzzle)),
                    Progress::Ended => return None,
                    Progress::Thrashed => running_rival.insert(rival(&puzzle, meter)?),
                },
            };
            std::iter::from_fn(|| next(meter)).find(|grid| tree.has_open(grid.values()))
        })
    }

    fn whole_tree(self) -> SharedTree {
        SharedTree::new(self.settings.vector, &[self.puzzle.nine_candidates()], 0)
    }
}

#[inline]
fn grid(values: [u8; 81], puzzle: &Puzzle) -> Grid {
    Grid::nine_in(values, puzzle.givens.alphabet())
}
