//! Removes the clues that a puzzle can do without.

use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use super::probe::clues;
use crate::runtime::{Outcome, SearchError};
use crate::sudoku::model::Puzzle;
use crate::sudoku::solver::Solver;

/// The result of [`Solver::try_minimize`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Minimized {
    /// A puzzle with the same single solution, in which every clue is needed.
    Minimal(Puzzle),
    /// The puzzle has several solutions to begin with.
    Multiple,
    /// It has none.
    None,
    /// The budget ran out.
    Unknown,
}

impl Solver {
    /// Removes clues while the solution stays unique, until none can go. They are tried in reading
    /// order, or in the order that a seed gives.
    ///
    /// The result is `None` if the puzzle is not unique to begin with, or if the budget runs out.
    ///
    /// ```
    /// use quadrille::sudoku::{Puzzle, Solver};
    ///
    /// let full: Puzzle = "1234341221434321".parse()?;
    /// let minimal = Solver::new().minimize(&full, None)?.value.unwrap();
    /// assert!(minimal.givens().filled() <= 6 && minimal.check().is_unique());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn minimize(
        &self,
        puzzle: &Puzzle,
        seed: Option<u64>,
    ) -> Result<Outcome<Option<Puzzle>>, SearchError> {
        let minimal = |minimized| {
            if let Minimized::Minimal(puzzle) = minimized { Some(puzzle) } else { None }
        };
        Ok(self.try_minimize(puzzle, seed)?.map(minimal))
    }

    /// The same, with the reason where there is no result.
    pub fn try_minimize(
        &self,
        puzzle: &Puzzle,
        seed: Option<u64>,
    ) -> Result<Outcome<Minimized>, SearchError> {
        self.minimized(puzzle, seed, false)
    }

    /// The same, and then it removes the [clues](crate::sudoku::Rules::clues) among the rules that
    /// can go: cages, lines, dots and so on.
    ///
    /// ```
    /// use quadrille::sudoku::{Minimized, Puzzle, Solver};
    ///
    /// let puzzle: Puzzle = "1234341221434321 rules=cage:10:r1c1+r1c2+r1c3+r1c4".parse()?;
    /// let outcome = Solver::new().minimize_with_rules(&puzzle, None)?;
    /// assert!(matches!(outcome.value, Minimized::Minimal(own) if own.rules().is_plain()));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn minimize_with_rules(
        &self,
        puzzle: &Puzzle,
        seed: Option<u64>,
    ) -> Result<Outcome<Minimized>, SearchError> {
        self.minimized(puzzle, seed, true)
    }

    fn minimized(
        &self,
        puzzle: &Puzzle,
        seed: Option<u64>,
        drops_rules: bool,
    ) -> Result<Outcome<Minimized>, SearchError> {
        self.probe(Minimized::Unknown, |probe| {
            let solution = match &probe.first(puzzle, None, 2)?[..] {
                [] => return Ok(Minimized::None),
                [only] => only.clone(),
                _ => return Ok(Minimized::Multiple),
            };
            let (mut minimal, mut cells) = (puzzle.clone(), clues(puzzle));
            let mut rules = Vec::from_iter(puzzle.rules().clues().filter(|_| drops_rules));
            if let Some(rng) = &mut seed.map(ChaCha8Rng::seed_from_u64) {
                cells.shuffle(rng);
                rules.shuffle(rng);
            }
            // A clue that is needed stays needed as others go, so one pass is enough.
            for cell in cells {
                probe.try_removing(&mut minimal, &[cell])?;
            }
            for rule in rules {
                minimal = probe.without_rule(&minimal, rule, &solution)?.unwrap_or(minimal);
            }
            Ok(Minimized::Minimal(minimal))
        })
    }
}
