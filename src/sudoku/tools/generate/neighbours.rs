//! A walk from a puzzle to its *neighbours*, which have one orbit of clues exchanged for another. It reaches
//! numbers of clues and ratings that random grids almost never give.

use rand::RngExt;
use rand::rngs::ChaCha8Rng;
use rand::seq::{IndexedRandom, SliceRandom};

use super::target::{Distance, Target};
use crate::runtime::Halt;
use crate::sudoku::model::Puzzle;
use crate::sudoku::tools::probe::Probe;
use crate::sudoku::tools::symmetry::Orbit;

/// After this many tries without a move, the walk takes any neighbour, however far from the target.
const TRIES_BEFORE_RETREAT: usize = 4000;
/// After this many tries without a move, there is likely to be no neighbour.
const TRIES_BEFORE_GIVING_UP: usize = 3 * TRIES_BEFORE_RETREAT;
/// A walk ends after this many moves that bring it no nearer than it has been.
const MOST_IDLE_MOVES: usize = 20_000;

impl Target<'_> {
    /// Walks from a unique puzzle to one that is as asked, unless it gets stuck.
    pub fn walk(
        &self,
        mut puzzle: Puzzle,
        rng: &mut ChaCha8Rng,
        probe: &mut Probe<'_>,
    ) -> Result<Option<Puzzle>, Halt> {
        let mut distance = self.distance(&puzzle, probe);
        let mut least_distance = distance;
        let mut previous = puzzle.clone();
        let mut tries = 0;
        let mut idle_moves = 0;
        while distance != Distance::NONE {
            self.begin_try(probe.meter)?;
            tries += 1;
            if tries > TRIES_BEFORE_GIVING_UP || idle_moves > MOST_IDLE_MOVES {
                return Ok(None);
            }
            let Some(neighbour) = self.random_neighbour(&puzzle, rng, probe)? else { continue };
            if neighbour == puzzle || neighbour == previous {
                continue;
            }
            let new_distance = self.distance(&neighbour, probe);
            if new_distance <= distance || tries > TRIES_BEFORE_RETREAT {
                idle_moves = if new_distance < least_distance { 0 } else { idle_moves + 1 };
                least_distance = least_distance.min(new_distance);
                previous = std::mem::replace(&mut puzzle, neighbour);
                distance = new_distance;
                tries = 0;
            }
        }
        Ok(Some(puzzle))
    }

    /// Tries one exchange. If the result is unique, it then loses the clues that it can spare.
    fn random_neighbour(
        &self,
        puzzle: &Puzzle,
        rng: &mut ChaCha8Rng,
        probe: &mut Probe<'_>,
    ) -> Result<Option<Puzzle>, Halt> {
        let has_clues = |puzzle: &Puzzle, orbit: &Orbit| puzzle.givens.values[orbit[0]] != 0;
        let mut with_clues =
            Vec::from_iter(self.orbits.iter().filter(|orbit| has_clues(puzzle, orbit)));
        let Some(&removed) = with_clues.choose(rng) else { return Ok(None) };
        let has_pattern = self.generator.pattern.is_some();
        let added = if has_pattern {
            removed
        } else {
            &self.orbits[rng.random_range(0..self.orbits.len())]
        };
        let mut changed = puzzle.clone();
        for &cell in removed {
            changed.givens.values[cell] = 0;
        }
        let value = rng.random_range(1..=puzzle.rules().side() as u8);
        if is_given_in_a_peer(&changed, added[0], value) || has_clues(&changed, added) {
            return Ok(None);
        }
        changed.givens.values[added[0]] = value;
        let mut solutions = probe.first_two(&changed)?;
        // The other cells of the added orbit take their values from a solution.
        if let Some(solution) = solutions.first()
            && added.len() > 1
        {
            for &cell in added {
                changed.givens.values[cell] = solution.values()[cell];
            }
            solutions = probe.first_two(&changed)?;
        }
        let [solution] = &solutions[..] else { return Ok(None) };
        if !has_pattern {
            with_clues.retain(|&orbit| orbit != removed);
            with_clues.shuffle(rng);
            with_clues.push(added);
            self.remove_givens(&mut changed, with_clues.into_iter(), solution, probe)?;
        }
        Ok(Some(changed))
    }
}

/// Whether a cell sees a given that has this value.
pub(super) fn is_given_in_a_peer(puzzle: &Puzzle, cell: usize, value: u8) -> bool {
    puzzle.rules().layout().peers(cell).any(|peer| puzzle.givens.values[peer] == value)
}
