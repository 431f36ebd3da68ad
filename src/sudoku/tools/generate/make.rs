//! Makes one puzzle: removes clues from full grids until the result is as asked.

use std::ops::RangeInclusive;

use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;
use rand::seq::SliceRandom;

use super::request::Generator;
use crate::runtime::{Halt, Meter};
use crate::sudoku::logic::ladder::Reach;
use crate::sudoku::logic::{Deducer, Grade, Rating, orders};
use crate::sudoku::model::Puzzle;
use crate::sudoku::tools::probe::Probe;
use crate::sudoku::tools::rate::RatedPath;
use crate::sudoku::tools::removal::Removal;
use crate::sudoku::tools::symmetry::Orbit;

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
        let fewest_clues = self.clues.unwrap_or(0);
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
        orbits: &[Orbit],
        band: Option<&RangeInclusive<Rating>>,
        probe: &mut Probe<'_>,
    ) -> Result<Option<Puzzle>, Halt> {
        if let Some(puzzle) = draft.first_attempt.take()
            && self.is_as_asked(&puzzle, band, probe)
        {
            return Ok(Some(puzzle));
        }
        while let Some(puzzle) = self.next_attempt(&mut draft, orbits, probe)? {
            if self.is_as_asked(&puzzle, band, probe) {
                return Ok(Some(puzzle));
            }
        }
        Ok(None)
    }

    /// Fills a new grid and removes clues from it, which may get stuck above the number of clues
    /// that is asked for. Returns `None` if the rules have no solution.
    fn next_attempt(
        &self,
        draft: &mut Draft,
        orbits: &[Orbit],
        probe: &mut Probe<'_>,
    ) -> Result<Option<Puzzle>, Halt> {
        let rng = &mut draft.rng;
        let full =
            if self.makes_regions { self.fill_jigsaw(rng, probe)? } else { self.fill(rng, probe)? };
        let Some(mut puzzle) = full else { return Ok(None) };
        if self.makes_cages {
            let rules = probe.killer_rules(&puzzle, rng)?;
            puzzle = Puzzle::under(&rules, puzzle.givens);
        }

        draft.removal_order.shuffle(rng);
        let fewest_clues = self.clues.unwrap_or(0);
        let solution = puzzle.givens.clone();
        let mut clues_left = puzzle.givens.values.len();
        for &number in &draft.removal_order {
            let orbit = &orbits[number];
            if clues_left < fewest_clues + orbit.len() {
                continue;
            }
            let is_removed = probe.try_removing_near(&mut puzzle, orbit, solution.values())?;
            if is_removed {
                clues_left -= orbit.len();
            }
        }
        Ok(Some(puzzle))
    }

    fn is_as_asked(
        &self,
        puzzle: &Puzzle,
        band: Option<&RangeInclusive<Rating>>,
        probe: &mut Probe<'_>,
    ) -> bool {
        self.clues.is_none_or(|clues| clues == puzzle.givens.filled())
            && self.grade.is_none_or(|grade| has_grade(puzzle, grade, probe.meter))
            && self.has_the_steps(puzzle, band, probe)
    }

    /// Whether a puzzle has the rating and needs the technique, as far as those are asked for.
    fn has_the_steps(
        &self,
        puzzle: &Puzzle,
        band: Option<&RangeInclusive<Rating>>,
        probe: &mut Probe<'_>,
    ) -> bool {
        let reach = match (band, self.technique) {
            (Some(band), _) => Reach::up_to_rating(*band.end()),
            (None, Some(technique)) => Reach::up_to_technique(technique),
            (None, None) => return true,
        };
        let Ok(found) = RatedPath::find(puzzle, reach, &probe.config.settings, probe.meter) else {
            return false;
        };
        let is_used =
            |technique| found.path.steps.iter().any(|step| step.score.technique == technique);
        found.rating().is_some_and(|rating| band.is_none_or(|band| rating.is_within(band)))
            && self.technique.is_none_or(is_used)
    }
}

fn has_grade(puzzle: &Puzzle, grade: Grade, meter: &mut Meter) -> bool {
    let mut deducer = Deducer::new(puzzle);
    let end = deducer.run(orders::up_to_grade(grade), meter);
    orders::grade(&deducer.steps, end) == Some(grade)
}
