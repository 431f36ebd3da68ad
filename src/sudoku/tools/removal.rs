//! What the removal of clues in [lockstep](super::lockstep) keeps of each puzzle.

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
        let is_standard = auto::takes_a_lane(config, puzzle)
            && config.engine == Engine::Auto
            && !puzzle.has_marks();
        is_standard
            || (!puzzle.is_standard() && auto::shares_the_lanes(config, puzzle, FEWEST_IN_LOCKSTEP))
    }

    /// Prepares to try the orbits with the `untried` numbers, keeping at least `fewest_clues`.
    pub fn new(puzzle: &'a mut Puzzle, untried: &'a [usize], fewest_clues: usize) -> Self {
        let removals_left = puzzle.givens.filled().saturating_sub(fewest_clues);
        Self { puzzle, untried, removals_left, nodes: 0 }
    }
}
