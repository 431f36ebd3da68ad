//! Removes clues in lockstep from puzzles that share other rules than the standard ones. Their searches
//! fill the lanes of the [`houses`] kernel.

use super::Removal;
use crate::runtime::{Budget, Halt};
use crate::sudoku::auto;
use crate::sudoku::engines::houses::{self, Request, Start};
use crate::sudoku::model::Puzzle;
use crate::sudoku::tools::probe::{Clues, Probe, is_naked_single};
use crate::sudoku::tools::symmetry::Orbit;

/// The clues of an orbit, which are out of their puzzle while their removal is tested.
struct Lifted {
    /// The index of the removal.
    owner: usize,
    clues: Clues,
}

impl Probe<'_> {
    pub(super) fn remove_clues_of_variants(
        &mut self,
        removals: &mut [Removal<'_>],
        orbits: &[Orbit],
    ) -> Result<(), Halt> {
        // A search is short, or given up, so the meter is asked only between the steps.
        let request = Request {
            level: self.config.settings.vector,
            limit: 1,
            keep: 0,
            most_dead_ends: self.config.settings.shortened(auto::DEAD_ENDS_IN_HOUSES),
            budget: &Budget::new(),
        };
        let first_givens =
            Vec::from_iter(removals.iter().map(|removal| removal.puzzle.givens.clone()));
        for step in 0..orbits.len() {
            let mut all_lifted = Vec::new();
            for (owner, removal) in removals.iter_mut().enumerate() {
                let Some(orbit) = removal.untried.get(step).map(|&number| &orbits[number]) else {
                    continue;
                };
                if orbit.len() > removal.removals_left {
                    continue;
                }
                let clues = take_out(removal.puzzle, orbit);
                let is_single =
                    |&(cell, value): &(usize, u8)| is_naked_single(removal.puzzle, cell, value);
                if clues.iter().all(is_single) {
                    removal.removals_left -= orbit.len();
                } else {
                    all_lifted.push(Lifted { owner, clues });
                }
            }
            // Another solution would differ in one of the cells.
            let mut starts = Vec::new();
            for Lifted { owner, clues } in &all_lifted {
                let puzzle = &*removals[*owner].puzzle;
                let near = first_givens[*owner].values();
                starts.extend(clues.iter().map(|&clue| Start { puzzle, barred: Some(clue), near }));
            }
            let findings = houses::solve(&starts, &request);
            let mut unread = &findings[..];
            for Lifted { owner, clues } in all_lifted {
                let (of_orbit, later) = unread.split_at(clues.len());
                unread = later;
                let removal = &mut removals[owner];
                let nodes = of_orbit.iter().map(|finding| finding.guesses + 1).sum();
                removal.nodes += nodes;
                if !self.meter.spend(nodes) {
                    return Err(Halt::Stopped);
                }
                let is_needed = if of_orbit.iter().any(|finding| finding.found > 0) {
                    true
                } else if of_orbit.iter().all(|finding| finding.is_finished) {
                    false
                } else {
                    // The kernel gave up on a search, so another engine has to decide.
                    self.has_another_value(removal.puzzle, &clues, first_givens[owner].values())?
                };
                if is_needed {
                    put_back(removal.puzzle, &clues);
                } else {
                    removal.removals_left -= clues.len();
                }
            }
            if !self.meter.may_go_on() {
                return Err(Halt::Stopped);
            }
        }
        Ok(())
    }
}

/// Blanks the cells of an orbit, and returns the clues that they had.
fn take_out(puzzle: &mut Puzzle, orbit: &Orbit) -> Clues {
    let mut clues = Clues::new();
    for &cell in orbit {
        clues.push((cell, puzzle.givens.values[cell]));
        puzzle.givens.values[cell] = 0;
    }
    clues
}

fn put_back(puzzle: &mut Puzzle, clues: &[(usize, u8)]) {
    for &(cell, value) in clues {
        puzzle.givens.values[cell] = value;
    }
}
