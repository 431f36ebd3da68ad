//! Makes one puzzle: removes clues from full grids until the result is as asked.

use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;
use rand::seq::SliceRandom;

use super::figures::FigureMaker;
use super::request::Generator;
use super::target::{Distance, Target};
use crate::runtime::Halt;
use crate::sudoku::model::Puzzle;
use crate::sudoku::tools::lockstep::Removal;
use crate::sudoku::tools::probe::Probe;
use crate::sudoku::tools::symmetry::Orbit;

/// Once this many random attempts have failed, each further one is the start of a walk among its neighbours.
const ATTEMPTS_BEFORE_WALKING: u64 = 1000;

/// A puzzle that is yet to be made.
pub(super) struct Draft {
    rng: ChaCha8Rng,
    /// The numbers of the orbits, in the order in which their removal is tried.
    removal_order: Vec<usize>,
    /// The first attempt, if that was made in lockstep with those of other puzzles.
    first_attempt: Option<Puzzle>,
}

impl Generator {
    /// Starts the puzzle that draws on this stream of the seed's randomness.
    pub(super) fn draft(&self, stream: u64, orbits: &[Orbit]) -> Draft {
        let mut rng = ChaCha8Rng::seed_from_u64(self.seed);
        rng.set_stream(stream);
        Draft { rng, removal_order: (0..orbits.len()).collect(), first_attempt: None }
    }

    /// Makes the first attempt of each draft, removing the clues of all in lockstep.
    pub(super) fn make_first_attempts(
        &self,
        drafts: &mut [Draft],
        orbits: &[Orbit],
        probe: &mut Probe<'_>,
    ) -> Result<(), Halt> {
        let fewest_clues = self.fewest_clues();
        let mut removals = Vec::new();
        for Draft { rng, removal_order, first_attempt } in drafts {
            *first_attempt = self.fill(rng, probe)?;
            removal_order.shuffle(rng);
            if let Some(full) = first_attempt {
                removals.push(Removal::new(full, removal_order, fewest_clues));
            }
        }
        probe.remove_clues_in_lockstep(&mut removals, orbits)
    }

    /// The first attempt that is as asked, or `None` if the rules have no solution.
    pub(super) fn make(
        &self,
        mut draft: Draft,
        target: &Target<'_>,
        probe: &mut Probe<'_>,
    ) -> Result<Option<Puzzle>, Halt> {
        // A walk is guided by the distance to a number of clues or to a rating.
        let has_distance = self.clues.is_some() || target.band.is_some();
        let may_walk = has_distance && !self.makes_cages_or_figures();
        // Filling a pattern is slow, so the first success is already the start of a walk.
        let attempts_before_walking =
            if self.pattern.is_some() { 0 } else { ATTEMPTS_BEFORE_WALKING };
        for attempts in 0.. {
            let puzzle = match draft.first_attempt.take() {
                Some(puzzle) => puzzle,
                None => match self.next_attempt(&mut draft, target, probe)? {
                    Some(puzzle) => puzzle,
                    None => break,
                },
            };
            let made = if may_walk && attempts >= attempts_before_walking {
                target.walk(puzzle, &mut draft.rng, probe)?
            } else {
                (target.distance(&puzzle, probe) == Distance::NONE).then_some(puzzle)
            };
            if made.is_some() {
                return Ok(made);
            }
            target.begin_try(probe.meter)?;
        }
        Ok(None)
    }

    /// Makes a unique puzzle from a new grid. Returns `None` if the rules have no solution.
    fn next_attempt(
        &self,
        draft: &mut Draft,
        target: &Target<'_>,
        probe: &mut Probe<'_>,
    ) -> Result<Option<Puzzle>, Halt> {
        let rng = &mut draft.rng;
        while let Some(mut puzzle) = self.full_puzzle(rng, probe)? {
            if let Some(pattern) = &self.pattern {
                match pattern.fill(puzzle, rng, probe)? {
                    None => continue,
                    Some(filled) => return Ok(Some(filled)),
                }
            }
            draft.removal_order.shuffle(rng);
            let solution = puzzle.givens.clone();
            let orbits = draft.removal_order.iter().map(|&number| &target.orbits[number]);
            target.remove_givens(&mut puzzle, orbits, &solution, probe)?;
            target.remove_figures(&mut puzzle, &solution, rng, probe)?;
            return Ok(Some(puzzle));
        }
        Ok(None)
    }

    /// A random solution as a puzzle, with the regions, figures and cages that each puzzle has to itself.
    fn full_puzzle(
        &self,
        rng: &mut ChaCha8Rng,
        probe: &mut Probe<'_>,
    ) -> Result<Option<Puzzle>, Halt> {
        let full =
            if self.makes_regions { self.fill_jigsaw(rng, probe)? } else { self.fill(rng, probe)? };
        let Some(mut puzzle) = full else { return Ok(None) };
        let solution = puzzle.givens.clone();
        let mut figure_maker = FigureMaker::new(&solution, rng);
        for &drawing in &self.drawings {
            let plan = figure_maker.draw(drawing, puzzle.rules().plan().clone());
            // The figures may not suit the other rules, or may pass a limit. There is then no such puzzle.
            let Ok(rules) = plan.build() else { return Ok(None) };
            puzzle = Puzzle::under(&rules, puzzle.givens);
        }
        if self.makes_cages {
            let rules = probe.killer_rules(&puzzle, rng)?;
            puzzle = Puzzle::under(&rules, puzzle.givens);
        }
        Ok(Some(puzzle))
    }
}
