//! Removes the clues that a puzzle can do without.

use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;
use rand::seq::SliceRandom;

use super::lockstep::{FEWEST_IN_LOCKSTEP, MOST_IN_LOCKSTEP, Removal};
use super::probe::clues;
use super::symmetry::Orbit;
use crate::runtime::{Outcome, SearchError, Stats};
use crate::sudoku::engine::Engine;
use crate::sudoku::engines::houses;
use crate::sudoku::model::Puzzle;
use crate::sudoku::rules::Rule;
use crate::sudoku::solver::Solver;

/// The result of [`Solver::minimize`].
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

/// Which clues may be removed.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Removable {
    Givens,
    GivensAndRules,
}

impl Minimized {
    /// The minimal puzzle, if there is one.
    pub fn puzzle(self) -> Option<Puzzle> {
        match self {
            Self::Minimal(puzzle) => Some(puzzle),
            Self::Multiple | Self::None | Self::Unknown => None,
        }
    }
}

impl Solver {
    /// Removes clues while the solution stays unique, until none can go. They are tried in reading
    /// order, or in the order that a seed gives.
    ///
    /// ```
    /// use quadrille::sudoku::{Puzzle, Solver};
    ///
    /// let full: Puzzle = "1234341221434321".parse()?;
    /// let minimal = Solver::new().minimize(&full, None)?.value.puzzle().unwrap();
    /// assert!(minimal.givens().filled() <= 6 && minimal.check().is_unique());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn minimize(
        &self,
        puzzle: &Puzzle,
        seed: Option<u64>,
    ) -> Result<Outcome<Minimized>, SearchError> {
        self.minimized(puzzle, seed, Removable::Givens)
    }

    /// Removes givens as [`minimize`](Self::minimize) does, and then the
    /// [clues](crate::sudoku::Rules::clues) among the rules that
    /// can go: cages, lines, dots and so on.
    ///
    /// ```
    /// use quadrille::sudoku::{Minimized, Puzzle, Solver};
    ///
    /// let puzzle: Puzzle = "1234341221434321 rules=cage:10:r1c1+r1c2+r1c3+r1c4".parse()?;
    /// let outcome = Solver::new().minimize_with_rules(&puzzle, None)?;
    /// assert!(matches!(outcome.value, Minimized::Minimal(minimal) if minimal.rules().is_plain()));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn minimize_with_rules(
        &self,
        puzzle: &Puzzle,
        seed: Option<u64>,
    ) -> Result<Outcome<Minimized>, SearchError> {
        self.minimized(puzzle, seed, Removable::GivensAndRules)
    }

    /// [`minimize`](Self::minimize) of many puzzles, in order. The results are the same, and without a limit
    /// on time or nodes they come several times faster if their shared rules only make cells differ.
    ///
    /// ```
    /// use quadrille::sudoku::{Minimized, Puzzle, Solver};
    ///
    /// let puzzles: Vec<Puzzle> = vec!["1234341221434321".parse()?, ".".repeat(81).parse()?];
    /// let outcomes: Vec<_> = Solver::new().minimize_iter(&puzzles, None).collect::<Result<_, _>>()?;
    /// assert!(matches!(outcomes[0].value, Minimized::Minimal(_)));
    /// assert_eq!(outcomes[1].value, Minimized::Multiple);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn minimize_iter<'a>(
        &'a self,
        puzzles: impl IntoIterator<Item = &'a Puzzle>,
        seed: Option<u64>,
    ) -> impl Iterator<Item = Result<Outcome<Minimized>, SearchError>> {
        let mut puzzles = puzzles.into_iter();
        let next_chunk = move || {
            let chunk = Vec::from_iter(puzzles.by_ref().take(MOST_IN_LOCKSTEP));
            if chunk.is_empty() {
                return None;
            }
            let mut outcomes = self.minimized_together(&chunk, seed);
            outcomes.resize(chunk.len(), None);
            Some(chunk.into_iter().zip(outcomes))
        };
        std::iter::from_fn(next_chunk).flatten().map(move |(puzzle, outcome)| match outcome {
            Some(outcome) => Ok(outcome),
            None => self.minimize(puzzle, seed),
        })
    }

    /// Minimizes in the vector lanes each puzzle that is unique, suits them and has the rules of the first, and has
    /// `None` for the others. The list is empty where the lanes cannot be used.
    fn minimized_together(
        &self,
        puzzles: &[&Puzzle],
        seed: Option<u64>,
    ) -> Vec<Option<Outcome<Minimized>>> {
        let rules = puzzles[0].rules();
        let suits =
            |&at: &usize| puzzles[at].rules() == rules && Removal::suits(&self.config, puzzles[at]);
        let suited = Vec::from_iter((0..puzzles.len()).filter(suits));
        // Each puzzle has a budget of its own, which puzzles that share the lanes could not keep to.
        if suited.len() < FEWEST_IN_LOCKSTEP || self.config.settings.budget.is_limited() {
            return Vec::new();
        }
        let verdicts = self.verdict_iter(Vec::from_iter(suited.iter().map(|&at| puzzles[at])));
        let mut unique = Vec::new();
        let mut plans = Vec::new();
        for (at, verdict) in suited.into_iter().zip(verdicts) {
            if verdict.is_ok_and(|outcome| outcome.value.is_unique()) {
                let (cells, _) = clues_in_turn(puzzles[at], seed);
                unique.push(at);
                plans.push((puzzles[at].clone(), cells));
            }
        }
        let each_cell =
            Vec::from_iter((0..rules.layout().cell_count).map(|cell| Orbit::from_iter([cell])));
        let mut removals =
            Vec::from_iter(plans.iter_mut().map(|(puzzle, cells)| Removal::new(puzzle, cells, 0)));
        let Ok(Outcome { stopped: None, stats, .. }) =
            self.probe((), |probe| probe.remove_clues_in_lockstep(&mut removals, &each_cell))
        else {
            return Vec::new();
        };
        let engine = if rules.is_standard() { Engine::Lanes.name() } else { houses::NAME };
        let vector = Some(self.config.settings.vector);
        let search = stats.search / removals.len().max(1) as u32;
        let mut outcomes = vec![None; puzzles.len()];
        for (at, removal) in unique.into_iter().zip(removals) {
            let value = Minimized::Minimal(removal.puzzle.clone());
            let stats = Stats { engine, vector, nodes: removal.nodes, search, ..Stats::default() };
            outcomes[at] = Some(Outcome { value, stopped: None, stats });
        }
        outcomes
    }

    fn minimized(
        &self,
        puzzle: &Puzzle,
        seed: Option<u64>,
        removable: Removable,
    ) -> Result<Outcome<Minimized>, SearchError> {
        self.probe(Minimized::Unknown, |probe| {
            let solution = match &probe.first_two(puzzle)?[..] {
                [] => return Ok(Minimized::None),
                [only] => only.clone(),
                _ => return Ok(Minimized::Multiple),
            };
            let mut minimal = puzzle.clone();
            let (cells, rules) = clues_in_turn(puzzle, seed);
            // A clue that is needed stays needed as others go, so one pass is enough.
            for cell in cells {
                probe.try_removing(&mut minimal, &[cell])?;
            }
            if removable == Removable::GivensAndRules {
                for rule in rules {
                    minimal = probe.without_rule(&minimal, rule, &solution)?.unwrap_or(minimal);
                }
            }
            Ok(Minimized::Minimal(minimal))
        })
    }
}

/// The cells with givens and the clues among the rules, in the order in which they are tried.
fn clues_in_turn(puzzle: &Puzzle, seed: Option<u64>) -> (Vec<usize>, Vec<&Rule>) {
    let mut cells = clues(puzzle);
    let mut rules = Vec::from_iter(puzzle.rules().clues());
    if let Some(seed) = seed {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        cells.shuffle(&mut rng);
        rules.shuffle(&mut rng);
    }
    (cells, rules)
}
