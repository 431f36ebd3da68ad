//! What puzzles to make, and the requests that are known to be impossible.

use std::ops::RangeInclusive;

use fixedbitset::FixedBitSet;

use crate::runtime::SearchError;
use crate::sudoku::logic::ladder::Traits;
use crate::sudoku::logic::{Grade, Rating, Technique};
use crate::sudoku::rules::{Rule, Rules};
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
    #[error("no step has a rating from {least} to {most}")]
    #[non_exhaustive]
    Rating { least: Rating, most: Rating },
    #[error("no step under these rules is a {technique}")]
    #[non_exhaustive]
    Technique { technique: Technique },
    #[error("only a plain 9×9 has a canonical form to be told apart by")]
    NotPlain,
    #[error(
        "puzzles are made only on a square from 4×4 to 36×36, with the values from 1 to its side"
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
    pub(super) clues: Option<usize>,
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
        Self { clues: Some(clues), ..self }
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
        if !self.rules.geometry().is_usual() {
            return Err(GenerateError::NotUsual);
        }
        let is_plain = self.rules.is_standard() && !self.makes_cages && !self.makes_regions;
        if !is_plain && self.known.is_some() {
            return Err(GenerateError::NotPlain);
        }
        let mut traits = Traits::of(&self.rules);
        traits.is_variant |= self.makes_cages || self.makes_regions;
        traits.has_clues |= self.makes_cages;
        if let Some(technique) =
            self.technique.filter(|&technique| !traits.has_technique(technique))
        {
            return Err(GenerateError::Technique { technique });
        }
        for range in &self.ratings {
            let least = *range.start();
            let most = *range.end();
            if !traits.has_rating_between(least, most) {
                return Err(GenerateError::Rating { least, most });
            }
        }
        let Some(clues) = self.clues else { return Ok(()) };
        let least = self.fewest_possible_clues();
        let most = self.rules.side().pow(2);
        if !(least..=most).contains(&clues) {
            return Err(GenerateError::Clues { clues, least, most });
        }
        if !pattern_sizes(orbits, most).contains(clues) {
            return Err(GenerateError::Pattern { clues, symmetry: self.symmetry });
        }
        Ok(())
    }

    /// A lower bound on the givens of a puzzle that has one solution.
    fn fewest_possible_clues(&self) -> usize {
        if self.makes_cages {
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
