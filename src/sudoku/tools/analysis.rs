//! What a setter can do about a verdict.

use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use super::probe::{Probe, clues, with};
use crate::runtime::{Halt, Outcome, SearchError, Verdict};
use crate::sudoku::grid::{Cell, Grid};
use crate::sudoku::model::Puzzle;
use crate::sudoku::rules::Rule;
use crate::sudoku::solver::Solver;

/// A verdict, with what follows from it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Analysis {
    /// There is one solution.
    #[non_exhaustive]
    Unique {
        /// The solution.
        solution: Grid,
        /// The givens that can go, each taken alone.
        spare: Vec<Cell>,
        /// Likewise the [clues](crate::sudoku::Rules::clues) among the rules. The puzzle is minimal
        /// if nothing can go.
        spare_rules: Vec<Rule>,
    },
    /// There are several.
    Multiple(Ambiguity),
    /// There is none.
    None(Conflict),
    /// The budget ran out after this verdict was known, but before the advice was.
    Unfinished(Verdict<Grid>),
    /// The budget ran out before the verdict.
    Unknown,
}

/// How a puzzle with several solutions is open.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Ambiguity {
    /// The same puzzle, in which each cell [allows](Puzzle::allowed) just the values that it has in
    /// some solution.
    pub candidates: Puzzle,
    /// Clues that together leave one solution. None of them is spare, but fewer others may do.
    pub clues_to_add: Vec<(Cell, u8)>,
}

/// Why a puzzle has no solution.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Conflict {
    /// Givens that have no solution together, but have one without any one of them. There are none
    /// if the rules and the pencil marks alone have no solution.
    pub clues: Vec<Cell>,
    /// Every given without which the whole puzzle has a solution.
    pub repairs: Vec<Cell>,
    /// The [clues](crate::sudoku::Rules::clues) among the rules that it takes, beside those givens,
    /// to leave no solution. None is spare.
    pub rules: Vec<Rule>,
    /// Every such rule without which the whole puzzle has a solution, such as a mistyped cage.
    pub repair_rules: Vec<Rule>,
    /// Cages among those, each with another sum that makes the puzzle unique. One sum is tried for each.
    pub corrections: Vec<Rule>,
}

/// `verdict`, then `minimal` and `spare`, or `candidates` and `add`, or `conflict` and `repairs`.
/// Rules are under `spare_rules`, `conflict_rules`, `repair_rules` and `corrections`,
/// where there are any. Those keys always come with their `verdict`, so an unfinished analysis is
/// `unknown`, and has what is known of the puzzle under `checked`.
impl Serialize for Analysis {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let mut object = match self {
            Self::Unique { spare, spare_rules, .. } => {
                json!({ "verdict": "unique", "minimal": spare.is_empty() && spare_rules.is_empty(), "spare": spare })
            }
            Self::Multiple(Ambiguity { candidates, clues_to_add }) => {
                let open =
                    candidates.givens.cells().filter(|&cell| candidates.givens.get(cell).is_none());
                let lists =
                    open.map(|cell| (cell.to_string(), Value::from_iter(candidates.allowed(cell))));
                let add = clues_to_add.iter().map(|(cell, value)| (cell.to_string(), *value));
                json!({ "verdict": "multiple", "candidates": Value::from_iter(lists), "add": Value::from_iter(add) })
            }
            Self::None(Conflict { clues, repairs, .. }) => {
                json!({ "verdict": "none", "conflict": clues, "repairs": repairs })
            }
            Self::Unfinished(verdict) => json!({ "verdict": "unknown", "checked": verdict.name() }),
            Self::Unknown => json!({ "verdict": "unknown" }),
        };
        let lists = match self {
            Self::Unique { spare_rules, .. } => vec![("spare_rules", spare_rules)],
            Self::None(own) => {
                vec![
                    ("conflict_rules", &own.rules),
                    ("repair_rules", &own.repair_rules),
                    ("corrections", &own.corrections),
                ]
            }
            Self::Multiple(_) | Self::Unfinished(_) | Self::Unknown => Vec::new(),
        };
        lists
            .into_iter()
            .filter(|own| !own.1.is_empty())
            .for_each(|(key, rules)| object[key] = json!(rules));
        object.serialize(out)
    }
}

impl Solver {
    /// Checks a puzzle, and works out what can be done about the verdict.
    ///
    /// ```
    /// use quadrille::sudoku::{Analysis, Cell, Puzzle, Solver};
    ///
    /// let puzzle: Puzzle = "1..1....2.......".parse()?;
    /// let Analysis::None(conflict) = Solver::new().analyze(&puzzle)?.value else { panic!() };
    /// assert_eq!(conflict.clues, [Cell::new(0, 0), Cell::new(0, 3)]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn analyze(&self, puzzle: &Puzzle) -> Result<Outcome<Analysis>, SearchError> {
        self.probe(Analysis::Unknown, |probe| {
            let solutions = probe.first(puzzle, None, 2)?;
            match probe.advice(puzzle, &solutions) {
                Err(Halt::Stopped) => {
                    let verdict = match &solutions[..] {
                        [] => Verdict::None,
                        [only] => Verdict::Unique(only.clone()),
                        [first, second, ..] => Verdict::Multiple(first.clone(), second.clone()),
                    };
                    Ok(Analysis::Unfinished(verdict))
                }
                advice => advice,
            }
        })
    }
}

/// The cells for which `test` holds.
fn cells_where(
    puzzle: &Puzzle,
    cells: &[usize],
    mut test: impl FnMut(usize) -> Result<bool, Halt>,
) -> Result<Vec<Cell>, Halt> {
    let kept =
        cells.iter().map(|&cell| Ok(test(cell)?.then(|| Cell::at(cell, puzzle.givens.side()))));
    kept.filter_map(Result::transpose).collect()
}

impl Probe<'_> {
    /// `solutions` are the first two, or all if there are fewer.
    fn advice(&mut self, puzzle: &Puzzle, solutions: &[Grid]) -> Result<Analysis, Halt> {
        Ok(match solutions {
            [] => Analysis::None(self.conflict(puzzle)?),
            [only] => Analysis::Unique {
                solution: only.clone(),
                spare: self.spare_clues(puzzle)?,
                spare_rules: self.spare_rules(puzzle, only)?,
            },
            [first, ..] => Analysis::Multiple(self.ambiguity(puzzle, first)?),
        })
    }

    fn spare_clues(&mut self, puzzle: &Puzzle) -> Result<Vec<Cell>, Halt> {
        cells_where(puzzle, &clues(puzzle), |cell| self.try_removing(&mut puzzle.clone(), &[cell]))
    }

    fn conflict(&mut self, puzzle: &Puzzle) -> Result<Conflict, Halt> {
        let mut core = puzzle.clone();
        // Givens that clash outright are the plainest conflict, and need no search to find.
        if let Some(&(first, second)) = puzzle.clashes().first() {
            let others = core
                .givens
                .cells()
                .zip(&mut core.givens.values)
                .filter(|(cell, _)| ![first, second].contains(cell));
            others.for_each(|(_, value)| *value = 0);
        }
        let needed = cells_where(puzzle, &clues(&core), |cell| {
            let without = with(&core, cell, 0);
            let is_needed = self.solve(&without)?.is_some();
            if !is_needed {
                core = without;
            }
            Ok(is_needed)
        })?;
        // A repair has to break every conflict, so it is in this one.
        let repairs = cells_where(puzzle, &clues(&core), |cell| {
            Ok(self.solve(&with(puzzle, cell, 0))?.is_some())
        })?;
        let (rules, repair_rules) = self.conflicting_rules(puzzle, &core)?;
        let corrections =
            repair_rules.iter().filter_map(|rule| self.corrected(puzzle, rule).transpose());
        let corrections = corrections.collect::<Result<_, _>>()?;
        Ok(Conflict { clues: needed, repairs, rules, repair_rules, corrections })
    }

    fn ambiguity(&mut self, puzzle: &Puzzle, target: &Grid) -> Result<Ambiguity, Halt> {
        let candidates = self.true_candidates(puzzle, target)?;
        let seen = candidates.candidates();

        // Rule out rivals to the target one by one, each at the most open cell where it differs.
        let mut completed = candidates.clone();
        let mut added = Vec::new();
        while let Some(rival) =
            self.first(&completed, None, 2)?.into_iter().find(|grid| grid != target)
        {
            let differing =
                (0..seen.len()).filter(|&cell| rival.values()[cell] != target.values()[cell]);
            let Some(cell) = differing.max_by_key(|&cell| seen[cell].count_ones()) else { break };
            completed.givens.values[cell] = target.values()[cell];
            added.push(cell);
        }
        added.sort_unstable();
        let needed =
            cells_where(puzzle, &added, |cell| Ok(!self.try_removing(&mut completed, &[cell])?))?;
        let clues_to_add =
            needed.into_iter().filter_map(|cell| Some((cell, target.get(cell)?))).collect();
        Ok(Ambiguity { candidates, clues_to_add })
    }
}
