//! Removes clues from many puzzles in lockstep, so that their searches fill the vector lanes. Each step tests one
//! orbit of every puzzle. [`standard`] does that with the engine `lanes`, and [`variants`] with the kernel `houses`.
//!
//! Whether a clue can go is a fact about the puzzle, so the results are the same as when each
//! puzzle is treated alone.

mod standard;
mod variants;

use super::probe::Probe;
use super::symmetry::Orbit;
use crate::runtime::Halt;
use crate::sudoku::auto;
use crate::sudoku::config::Config;
use crate::sudoku::engine::Engine;
use crate::sudoku::model::Puzzle;

/// With fewer puzzles than this, too many lanes idle for them to beat `bands`.
pub(super) const FEWEST_IN_LOCKSTEP: usize = 32;
/// Each step waits for its slowest search. With this many puzzles the wait costs little, and they
/// still stay in the cache.
pub(super) const MOST_IN_LOCKSTEP: usize = 1024;

/// The removal of clues from one puzzle, which has one solution throughout.
pub(super) struct Removal<'a> {
    pub puzzle: &'a mut Puzzle,
    /// The numbers of the orbits that are still to be tried, in order.
    pub untried: &'a [usize],
    /// How many more clues may go.
    pub removals_left: usize,
    /// The nodes that the lanes have spent on this puzzle.
    pub nodes: u64,
}

impl<'a> Removal<'a> {
    /// Whether the lanes may take many puzzles like this one.
    pub fn suits(config: &Config, puzzle: &Puzzle) -> bool {
        if puzzle.is_standard() {
            config.engine == Engine::Auto
                && auto::takes_a_lane(config, puzzle)
                && !puzzle.has_marks()
        } else {
            auto::shares_the_lanes(config, puzzle, FEWEST_IN_LOCKSTEP)
        }
    }

    /// Prepares to try the orbits with the `untried` numbers, keeping at least `fewest_clues`.
    pub fn new(puzzle: &'a mut Puzzle, untried: &'a [usize], fewest_clues: usize) -> Self {
        let removals_left = puzzle.givens.filled().saturating_sub(fewest_clues);
        Self { puzzle, untried, removals_left, nodes: 0 }
    }
}

impl Probe<'_> {
    /// Tries all the untried orbits of each puzzle. The puzzles must have the same rules.
    pub fn remove_clues_in_lockstep(
        &mut self,
        removals: &mut [Removal<'_>],
        orbits: &[Orbit],
    ) -> Result<(), Halt> {
        if removals.iter().all(|removal| removal.puzzle.is_standard()) {
            self.remove_standard_clues(removals, orbits)
        } else {
            self.remove_clues_of_variants(removals, orbits)
        }
    }
}
