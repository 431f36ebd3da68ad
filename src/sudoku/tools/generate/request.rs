//! What puzzles to make, and the requests that are known to be impossible.

use std::ops::RangeInclusive;

use fixedbitset::FixedBitSet;

use super::figures::Drawing;
use super::pattern::Pattern;
use crate::runtime::SearchError;
use crate::sudoku::grid::{Cell, Geometry};
use crate::sudoku::logic::ladder::{Reach, RuleFeatures};
use crate::sudoku::logic::{Grade, Rating, Technique};
use crate::sudoku::rules::{Rule, Rules, Variant};
use crate::sudoku::tools::canonical_set::CanonicalSet;
use crate::sudoku::tools::symmetry::{Orbit, Symmetry};

/// Why no puzzle can be made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages explain the variants and their fields")]
pub enum GenerateError {
    #[error(
        "no puzzle under these rules has one solution and {clues} clues: it takes from {least} to {most}"
    )]
    Clues { clues: usize, least: usize, most: usize },
    #[error("no pattern of {clues} clues has the symmetry {symmetry}")]
    Pattern { clues: usize, symmetry: Symmetry },
    #[error("a range is empty: put the smaller number first")]
    EmptyRange,
    #[error("a {technique} rates above {most}: raise the rating, or ask for an easier technique")]
    #[non_exhaustive]
    TooHardTechnique { technique: Technique, most: Rating },
    #[error("the pattern has {found} cells, and the grid has {wanted}")]
    #[non_exhaustive]
    PatternSize { found: usize, wanted: usize },
    #[error("a pattern says where the clues are, so leave out their number and their symmetry")]
    PatternAndClues,
    #[error(
        "no step has a rating from {least} to {most}: widen the range, with the smaller number first"
    )]
    #[non_exhaustive]
    Rating { least: Rating, most: Rating },
    #[error("no step under these rules is a {technique}")]
    #[non_exhaustive]
    Technique { technique: Technique },
    #[error("only plain 9×9 puzzles can be made distinct")]
    NotPlain,
    #[error(
        "puzzles are made only on a square from 4×4 to 36×36, with the values from 1 to its side; a Samurai is made only under named rules"
    )]
    NotUsual,
    #[error("no grid was found that keeps all these rules")]
    NoGrid,
    #[error(transparent)]
    Search(#[from] SearchError),
}

/// What puzzles to make. Each has exactly one solution.
///
/// ```
/// use std::ops::ControlFlow;
/// use quadrille::sudoku::{Generator, Rules, Solver};
///
/// let generator = Generator::new(&Rules::standard(), 7).clues(30);
/// let mut puzzles = Vec::new();
/// Solver::new().generate(&generator, 3, |puzzle| {
///     puzzles.push(puzzle);
///     ControlFlow::Continue(())
/// })?;
/// assert!(puzzles.iter().all(|puzzle| puzzle.givens().filled() == 30 && puzzle.check().is_unique()));
/// # Ok::<(), quadrille::sudoku::GenerateError>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Generator {
    pub(super) rules: Rules,
    pub(super) seed: u64,
    pub(super) symmetry: Symmetry,
    pub(super) clues: Option<RangeInclusive<usize>>,
    pub(super) pattern: Option<Pattern>,
    pub(super) drawings: Vec<Drawing>,
    pub(super) grade: Option<Grade>,
    pub(super) ratings: Vec<RangeInclusive<Rating>>,
    pub(super) technique: Option<Technique>,
    /// If puzzles are to be distinct, those that they must also differ from.
    pub(super) known: Option<CanonicalSet>,
    pub(super) makes_cages: bool,
    pub(super) makes_regions: bool,
}

impl Generator {
    /// Asks for minimal puzzles. One seed gives the same puzzles at any number of threads.
    pub fn new(rules: &Rules, seed: u64) -> Self {
        Self {
            rules: rules.clone(),
            seed,
            symmetry: Symmetry::None,
            clues: None,
            pattern: None,
            drawings: Vec::new(),
            grade: None,
            ratings: Vec::new(),
            technique: None,
            known: None,
            makes_cages: false,
            makes_regions: false,
        }
    }

    /// Gives the clues a symmetry. A puzzle is then minimal in that no clue can go with its images.
    pub fn symmetry(self, symmetry: Symmetry) -> Self {
        Self { symmetry, ..self }
    }

    /// Makes puzzles with exactly this many clues, which need not be minimal.
    pub fn clues(self, clues: usize) -> Self {
        self.clues_within(clues..=clues)
    }

    /// Makes puzzles with a number of clues in this range. They are minimal unless they have the least number.
    pub fn clues_within(self, clues: RangeInclusive<usize>) -> Self {
        Self { clues: Some(clues), ..self }
    }

    /// Puts the clues just in the cells of a pattern. The puzzles need not be minimal.
    pub fn pattern(self, pattern: Pattern) -> Self {
        Self { pattern: Some(pattern), ..self }
    }

    /// Draws figures of this kind for each puzzle. It then loses the givens that it can spare, and the spare
    /// figures too unless it has cages. Either stays if it takes long to show that it is spare.
    pub fn draw(mut self, drawing: Drawing) -> Self {
        if !drawing.has_boxes()
            && let Ok(without_boxes) = self.rules.plan().clone().variant(Variant::Latin).build()
        {
            self.rules = without_boxes;
        }
        if !self.drawings.contains(&drawing) {
            self.drawings.push(drawing);
        }
        self
    }

    /// Keeps only puzzles of this grade.
    pub fn grade(self, grade: Grade) -> Self {
        Self { grade: Some(grade), ..self }
    }

    /// Keeps only puzzles with a [rating](crate::sudoku::Solver::rate) in this range.
    /// With several ranges, each in turn gets an equal share of the puzzles.
    pub fn add_rating_band(mut self, range: RangeInclusive<Rating>) -> Self {
        self.ratings.push(range);
        self
    }

    /// Keeps only puzzles whose [steps](crate::sudoku::Solver::rate_with_steps) use this technique. Without a
    /// range of ratings, they use none that is tried after it.
    pub fn needs(self, technique: Technique) -> Self {
        Self { technique: Some(technique), ..self }
    }

    /// Makes no puzzle that is equivalent to an earlier one, or to one in `known`. This needs the
    /// plain 9×9.
    pub fn distinct_from(self, known: CanonicalSet) -> Self {
        Self { known: Some(known), ..self }
    }

    /// Makes killers: each puzzle has cages of its own, which fill the grid and need no given.
    pub fn killer(self) -> Self {
        Self { makes_cages: true, ..self }
    }

    /// Makes jigsaws: each puzzle has regions of its own in place of the boxes.
    pub fn jigsaw(self) -> Self {
        Self { makes_regions: true, ..self }
    }

    /// Whether all puzzles have just the rules of the request.
    pub(super) fn has_fixed_rules(&self) -> bool {
        !self.makes_cages_or_figures() && !self.makes_regions
    }

    /// Whether each puzzle gets cages, lines, dots or the like.
    pub(super) fn makes_cages_or_figures(&self) -> bool {
        self.makes_cages || !self.drawings.is_empty()
    }

    /// Where the removal of givens stops.
    pub(super) fn fewest_clues(&self) -> usize {
        self.clues.as_ref().map_or(0, |clues| *clues.start())
    }

    /// The sets of cells whose givens come and go together.
    pub(super) fn orbits(&self) -> Result<Vec<Orbit>, GenerateError> {
        let geometry = self.rules.geometry();
        let is_a_samurai = *geometry == Geometry::samurai() && self.has_fixed_rules();
        if !geometry.is_usual() && !is_a_samurai {
            return Err(GenerateError::NotUsual);
        }
        let side = geometry.rows();
        let on_the_board = |orbit: Orbit| {
            orbit.into_iter().map(|cell| geometry.index(Cell::at(cell, side))).collect()
        };
        Ok(self.symmetry.orbits(side).into_iter().filter_map(on_the_board).collect())
    }

    /// Whether an attempt may fail to be as asked.
    pub(super) fn may_reject_attempts(&self) -> bool {
        self.clues.is_some()
            || self.grade.is_some()
            || !self.ratings.is_empty()
            || self.technique.is_some()
    }

    /// The range of ratings, if any, for the puzzle with this `number` out of `count`.
    pub(super) fn band(&self, number: u64, count: u64) -> Option<&RangeInclusive<Rating>> {
        let index = u128::from(number) * self.ratings.len() as u128 / u128::from(count);
        self.ratings.get(index as usize)
    }

    /// Refuses a request that is known to be impossible.
    pub(super) fn check_feasible(&self, orbits: &[Orbit]) -> Result<(), GenerateError> {
        let is_plain = self.rules.is_standard() && self.has_fixed_rules();
        if !is_plain && self.known.is_some() {
            return Err(GenerateError::NotPlain);
        }
        let mut features = RuleFeatures::of(&self.rules);
        features.is_variant |= !self.has_fixed_rules();
        features.has_clues |= self.makes_cages_or_figures();
        if let Some(technique) = self.technique
            && !features.has_technique(technique)
        {
            return Err(GenerateError::Technique { technique });
        }
        for range in &self.ratings {
            let least = *range.start();
            let most = *range.end();
            if let Some(technique) = self.technique
                && !Reach::up_to_rating(most).has(technique)
            {
                return Err(GenerateError::TooHardTechnique { technique, most });
            }
            if !features.has_rating_between(least, most) {
                return Err(GenerateError::Rating { least, most });
            }
        }
        self.check_clues(orbits)
    }

    fn check_clues(&self, orbits: &[Orbit]) -> Result<(), GenerateError> {
        let least = self.fewest_possible_clues();
        let most = self.rules.layout().cell_count;
        let range = match (&self.pattern, &self.clues) {
            (None, None) => return Ok(()),
            (None, Some(clues)) if clues.is_empty() => return Err(GenerateError::EmptyRange),
            (None, Some(clues)) => clues.clone(),
            (Some(pattern), _) if pattern.cells() != most => {
                return Err(GenerateError::PatternSize { found: pattern.cells(), wanted: most });
            }
            (Some(pattern), None) if self.symmetry == Symmetry::None => {
                pattern.clues()..=pattern.clues()
            }
            (Some(_), _) => return Err(GenerateError::PatternAndClues),
        };
        if *range.end() < least || *range.start() > most {
            // The message names the end of the range that is nearest to what is possible.
            let clues = least.clamp(*range.start(), *range.end());
            return Err(GenerateError::Clues { clues, least, most });
        }
        if !pattern_sizes(orbits, most).ones().any(|size| range.contains(&size)) {
            return Err(GenerateError::Pattern { clues: *range.start(), symmetry: self.symmetry });
        }
        Ok(())
    }

    /// A lower bound on the givens of a puzzle that has one solution.
    fn fewest_possible_clues(&self) -> usize {
        if self.makes_cages_or_figures() {
            return 0;
        }
        let side = self.rules.side();
        if self.rules.is_plain() && !self.makes_regions {
            // These were found by exhaustive searches.
            match side {
                4 => return 4,
                6 => return 8,
                9 => return 17,
                _ => {}
            }
        }
        // Unless a rule tells values apart, two values that are in no clue could be exchanged.
        if self.rules.iter().any(Rule::tells_values_apart) { 0 } else { side - 1 }
    }
}

/// The numbers of cells that a union of orbits can have, in a grid of `cell_count` cells.
fn pattern_sizes(orbits: &[Orbit], cell_count: usize) -> FixedBitSet {
    let mut sizes = FixedBitSet::with_capacity(cell_count + 1);
    sizes.insert(0);
    for orbit in orbits {
        let with_orbit = Vec::from_iter(sizes.ones().map(|size| size + orbit.len()));
        sizes.extend(with_orbit);
    }
    sizes
}
