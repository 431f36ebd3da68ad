//! What puzzles to make, and the requests that are known to be impossible.

use std::ops::RangeInclusive;

use fixedbitset::FixedBitSet;

use crate::runtime::SearchError;
use crate::sudoku::logic::{Grade, Rating, rungs};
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
    #[error("only a plain 9×9 has a rating, or a canonical form to be told apart by")]
    NotPlain,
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
/// let (generator, mut puzzles) = (Generator::new(&Rules::standard(), 7).clues(30), Vec::new());
/// Solver::new().generate(&generator, 3, |puzzle| {
///     puzzles.push(puzzle);
///     ControlFlow::Continue(())
/// })?;
/// assert!(puzzles.iter().all(|p| p.givens().filled() == 30 && p.check().is_unique()));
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
    /// If puzzles are to be distinct, those that they must also differ from.
    pub(super) known: Option<CanonicalSet>,
    pub(super) makes_cages: bool,
    pub(super) makes_regions: bool,
}

impl Generator {
    /// Minimal puzzles. One seed gives the same ones at any number of threads.
    pub fn new(rules: &Rules, seed: u64) -> Self {
        Self {
            rules: rules.clone(),
            seed,
            symmetry: Symmetry::None,
            clues: None,
            grade: None,
            ratings: Vec::new(),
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

    /// Keeps only puzzles with a [rating](crate::sudoku::Solver::rate) in this range, which takes the plain 9×9. With
    /// several ranges, each in turn gets an equal share of the puzzles.
    pub fn add_rating_band(mut self, range: RangeInclusive<Rating>) -> Self {
        self.ratings.push(range);
        self
    }

    /// Makes no puzzle that is equivalent to an earlier one, or to one of these. That takes the plain 9×9.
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

    /// Whether a try may be turned down.
    pub(super) fn is_choosy(&self) -> bool {
        self.clues.is_some() || self.grade.is_some() || !self.ratings.is_empty()
    }

    /// The range that the puzzle with this number of so many has to be in, if any.
    pub(super) fn band(&self, number: u64, count: u64) -> Option<&RangeInclusive<Rating>> {
        self.ratings
            .get((u128::from(number) * self.ratings.len() as u128 / u128::from(count)) as usize)
    }

    pub(super) fn refuse_the_impossible(&self, orbits: &[Orbit]) -> Result<(), GenerateError> {
        let is_plain = self.rules.is_standard() && !self.makes_cages && !self.makes_regions;
        let mut ranges = self.ratings.iter().map(|range| (*range.start(), *range.end()));
        if !is_plain && (self.known.is_some() || !self.ratings.is_empty()) {
            return Err(GenerateError::NotPlain);
        } else if let Some((least, most)) =
            ranges.find(|&(least, most)| !rungs::has_rating_between(least, most))
        {
            return Err(GenerateError::Rating { least, most });
        }
        let (Some(clues), side) = (self.clues, self.rules.side()) else { return Ok(()) };
        let (most, least) = (
            side * side,
            match side {
                _ if self.makes_cages => 0,
                _ if self.makes_regions && self.rules.is_plain() => side - 1,
                // These were found by exhaustive searches.
                4 if self.rules.is_plain() => 4,
                6 if self.rules.is_plain() => 8,
                9 if self.rules.is_plain() => 17,
                _ if self.rules.iter().any(Rule::tells_values_apart) => 0,
                // Two values that are in no clue could be exchanged.
                _ => side - 1,
            },
        );
        if !(least..=most).contains(&clues) {
            return Err(GenerateError::Clues { clues, least, most });
        }
        let mut sums = FixedBitSet::with_capacity(most + 1);
        sums.insert(0);
        for orbit in orbits {
            sums.extend(Vec::from_iter(sums.ones().map(|sum| sum + orbit.len())));
        }
        sums.contains(clues)
            .then_some(())
            .ok_or(GenerateError::Pattern { clues, symmetry: self.symmetry })
    }
}
