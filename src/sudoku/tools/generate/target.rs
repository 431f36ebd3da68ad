//! What one puzzle is to be like, and the removal of clues towards that.

use std::ops::RangeInclusive;

use rand::rngs::ChaCha8Rng;
use rand::seq::SliceRandom;

use super::figures::Drawing;
use super::request::Generator;
use crate::runtime::{Halt, Meter, Stop};
use crate::sudoku::grid::Grid;
use crate::sudoku::logic::ladder::{Path, Reach};
use crate::sudoku::logic::{Deducer, Grade, Rating, orders};
use crate::sudoku::model::Puzzle;
use crate::sudoku::tools::probe::Probe;
use crate::sudoku::tools::rate::RatedPath;
use crate::sudoku::tools::symmetry::Orbit;

/// Among drawn clues, one stays if it takes more nodes than this to show that it is spare.
const SPARE_CLUE_NODES: u64 = 2000;

pub(super) struct Target<'a> {
    pub generator: &'a Generator,
    pub orbits: &'a [Orbit],
    pub band: Option<&'a RangeInclusive<Rating>>,
    /// The puzzle is given up once the meter has counted this much work.
    pub last_work: u64,
}

/// How far a puzzle is from a target. The first field that differs decides.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Distance {
    surplus_clues: usize,
    /// The tenths between its rating and the start of the band, unless it is in the band. It is the greatest
    /// number if the puzzle takes too hard a step.
    tenths: u8,
    /// Whether it has too few clues or another grade, or does not use the technique.
    lacks_something_else: bool,
}

impl Distance {
    pub const NONE: Self = Self { surplus_clues: 0, tenths: 0, lacks_something_else: false };
}

impl Target<'_> {
    /// Counts one more try as a node, since a try may need no search. It fails if the puzzle is to be given up.
    pub fn begin_try(&self, meter: &mut Meter) -> Result<(), Halt> {
        if meter.work > self.last_work {
            meter.halt(Stop::Nodes);
        }
        if meter.is_halted() || !meter.tick() { Err(Halt::Stopped) } else { Ok(()) }
    }

    pub fn distance(&self, puzzle: &Puzzle, probe: &mut Probe<'_>) -> Distance {
        let Generator { clues, grade, technique, .. } = self.generator;
        let mut distance = Distance::NONE;
        if let Some(clues) = clues {
            distance.surplus_clues = puzzle.givens.filled().saturating_sub(*clues.end());
            distance.lacks_something_else = puzzle.givens.filled() < *clues.start();
            if distance != Distance::NONE {
                return distance;
            }
        }
        distance.lacks_something_else =
            grade.is_some_and(|grade| !has_grade(puzzle, grade, probe.meter));
        let Some(reach) = self.reach() else { return distance };
        let Some((rating, path)) = rating_and_path(puzzle, reach, probe) else {
            return Distance { tenths: u8::MAX, ..distance };
        };
        if let Some(band) = self.band
            && !rating.is_within(band)
        {
            distance.tenths = band.start().least_tenths().abs_diff(rating.least_tenths()).max(1);
        }
        if let Some(technique) = *technique
            && !path.steps.iter().any(|step| step.score.technique == technique)
        {
            distance.lacks_something_else = true;
        }
        distance
    }

    /// The steps that the puzzle may take, if the target speaks of steps.
    fn reach(&self) -> Option<Reach> {
        match self.band {
            Some(band) => Some(Reach::up_to_rating(*band.end())),
            None => self.generator.technique.map(Reach::up_to_technique),
        }
    }

    /// Whether the removal of clues has made a unique puzzle too hard. A minimal plain 9×9 is often easy, so it is
    /// judged only at the end. A minimal puzzle of another kind may never be.
    fn has_become_too_hard(&self, puzzle: &Puzzle, probe: &mut Probe<'_>) -> bool {
        let is_open_ended = self.band.is_some_and(|band| *band.end() == Rating::BEYOND);
        if puzzle.is_standard() || is_open_ended {
            return false;
        }
        let Some(reach) = self.reach() else { return false };
        rating_and_path(puzzle, reach, probe).is_none_or(|(rating, _)| rating == Rating::BEYOND)
    }

    /// Removes each of these orbits of givens that the puzzle can spare.
    pub fn remove_givens<'o>(
        &self,
        puzzle: &mut Puzzle,
        orbits: impl Iterator<Item = &'o Orbit>,
        solution: &Grid,
        probe: &mut Probe<'_>,
    ) -> Result<(), Halt> {
        let fewest_clues = self.generator.fewest_clues();
        let mut clues_left = puzzle.givens.filled();
        for orbit in orbits {
            if clues_left < fewest_clues + orbit.len() {
                continue;
            }
            let mut without = puzzle.clone();
            let mut remove = |probe: &mut Probe<'_>| {
                probe.try_removing_near(&mut without, orbit, solution.values())
            };
            let is_spare = if self.generator.drawings.is_empty() {
                remove(probe)?
            } else {
                probe.attempt(SPARE_CLUE_NODES, remove)? == Some(true)
            };
            if is_spare && !self.has_become_too_hard(&without, probe) {
                *puzzle = without;
                clues_left -= orbit.len();
            }
        }
        Ok(())
    }

    /// Removes the drawn lines, dots and sums that the puzzle can spare. Cages fill the grid, and so they stay.
    pub fn remove_figures(
        &self,
        puzzle: &mut Puzzle,
        solution: &Grid,
        rng: &mut ChaCha8Rng,
        probe: &mut Probe<'_>,
    ) -> Result<(), Halt> {
        let Generator { rules, drawings, makes_cages, .. } = self.generator;
        if drawings.is_empty() || drawings.contains(&Drawing::KenKen) || *makes_cages {
            return Ok(());
        }
        let drawn = puzzle.rules().clues().filter(|&clue| !rules.iter().any(|rule| rule == clue));
        let mut drawn = Vec::from_iter(drawn.cloned());
        drawn.shuffle(rng);
        for rule in &drawn {
            // One of each kind stays, so that the puzzle is of the kinds that were asked for.
            let has_another =
                puzzle.rules().iter().any(|other| other != rule && other.name() == rule.name());
            if !has_another {
                continue;
            }
            let remove = |probe: &mut Probe<'_>| probe.without_rule(puzzle, rule, solution);
            if let Some(without) = probe.attempt(SPARE_CLUE_NODES, remove)?.flatten()
                && !self.has_become_too_hard(&without, probe)
            {
                *puzzle = without;
            }
        }
        Ok(())
    }
}

/// The rating of a unique puzzle, and its steps. `None` if it takes a step out of `reach`, has a rule that no
/// step can use, or the meter stops.
fn rating_and_path(puzzle: &Puzzle, reach: Reach, probe: &mut Probe<'_>) -> Option<(Rating, Path)> {
    let found = RatedPath::find(puzzle, reach, &probe.config.settings, probe.meter).ok()?;
    Some((found.rating()?, found.path))
}

fn has_grade(puzzle: &Puzzle, grade: Grade, meter: &mut Meter) -> bool {
    let mut deducer = Deducer::new(puzzle);
    let end = deducer.run(orders::up_to_grade(grade), meter);
    orders::grade(&deducer.steps, end) == Some(grade)
}
