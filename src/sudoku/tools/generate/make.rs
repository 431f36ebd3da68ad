//! Makes one puzzle: removes clues from full grids until the result is as asked.

use std::ops::RangeInclusive;

use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use super::request::Generator;
use crate::runtime::{Halt, Meter};
use crate::sudoku::logic::{Ladder, Rating, rungs};
use crate::sudoku::model::Puzzle;
use crate::sudoku::tools::dig::Dig;
use crate::sudoku::tools::probe::Probe;
use crate::sudoku::tools::rate::Climb;
use crate::sudoku::tools::symmetry::Orbit;

/// The randomness of one puzzle, and what has been made with it.
pub(super) struct Draw {
    rng: ChaCha8Rng,
    /// Of the orbits.
    order: Vec<usize>,
    first_try: Option<Puzzle>,
}

impl Generator {
    pub(super) fn draw(&self, stream: u64, orbits: &[Orbit]) -> Draw {
        let mut rng = ChaCha8Rng::seed_from_u64(self.seed);
        rng.set_stream(stream);
        Draw { rng, order: (0..orbits.len()).collect(), first_try: None }
    }

    /// Makes the first try of each, all in step.
    pub(super) fn dig_together(
        &self,
        draws: &mut [Draw],
        orbits: &[Orbit],
        probe: &mut Probe<'_>,
    ) -> Result<(), Halt> {
        let mut digs = Vec::new();
        for Draw { rng, order, first_try } in draws {
            *first_try = self.fill(rng, probe)?;
            order.shuffle(rng);
            digs.extend(
                first_try
                    .as_mut()
                    .map(|full| Dig::new(full, orbits, order, self.clues.unwrap_or(0))),
            );
        }
        probe.dig_together(&mut digs)
    }

    /// The first try that is as asked, or `None` if the rules have no solution.
    pub(super) fn make(
        &self,
        Draw { mut rng, mut order, mut first_try }: Draw,
        orbits: &[Orbit],
        band: Option<&RangeInclusive<Rating>>,
        probe: &mut Probe<'_>,
    ) -> Result<Option<Puzzle>, Halt> {
        loop {
            let puzzle = match first_try.take() {
                Some(puzzle) => puzzle,
                None => {
                    let Some(mut full) = self.fill_regions(&mut rng, probe)? else {
                        return Ok(None);
                    };
                    if self.makes_cages {
                        full = Puzzle::under(&probe.caged(&full, &mut rng)?, full.givens);
                    }
                    order.shuffle(&mut rng);
                    self.dig(full, order.iter().map(|&number| &orbits[number]), probe)?
                }
            };
            if self.clues.is_none_or(|clues| clues == puzzle.givens.filled())
                && self.has_grade(&puzzle, probe.meter)
                && band.is_none_or(|band| {
                    Climb::of(&puzzle, *band.end(), probe.meter)
                        .rating
                        .is_some_and(|rating| rating.is_within(band))
                })
            {
                return Ok(Some(puzzle));
            }
        }
    }

    /// One try, which may get stuck above the number of clues.
    fn dig<'a>(
        &self,
        mut puzzle: Puzzle,
        orbits: impl Iterator<Item = &'a Orbit>,
        probe: &mut Probe<'_>,
    ) -> Result<Puzzle, Halt> {
        let mut left = puzzle.givens.values.len();
        let wanted = self.clues.unwrap_or(0);
        for orbit in orbits {
            if left >= wanted + orbit.len() && probe.try_removing(&mut puzzle, orbit)? {
                left -= orbit.len();
            }
        }
        Ok(puzzle)
    }

    fn has_grade(&self, puzzle: &Puzzle, meter: &mut Meter) -> bool {
        self.grade.is_none_or(|wanted| {
            let mut ladder = Ladder::new(puzzle);
            let end = ladder.climb(rungs::of_grade(wanted), meter);
            rungs::grade(&ladder.steps, end) == Some(wanted)
        })
    }
}
