//! What a setter can do about a verdict.

use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use super::probe::{Probe, clues, without_given};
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
        /// The [clues](crate::sudoku::Rules::clues) among the rules that can go, each taken alone.
        /// The puzzle is minimal if no given and no rule can go.
        spare_rules: Vec<Rule>,
    },
    /// There are several solutions.
    Multiple(Ambiguity),
    /// There is no solution.
    None(Conflict),
    /// The budget ran out after this verdict was known, but before the advice was.
    Unfinished(Verdict<Grid>),
    /// The budget ran out before the verdict.
    Unknown,
}

impl Analysis {
    /// The verdict, which an unfinished analysis has too.
    pub fn verdict(&self) -> Verdict<()> {
        match self {
            Self::Unique { .. } => Verdict::Unique(()),
            Self::Multiple(_) => Verdict::Multiple((), ()),
            Self::None(_) => Verdict::None,
            Self::Unfinished(verdict) => verdict.clone().bare(),
            Self::Unknown => Verdict::Unknown,
        }
    }
}

/// How a puzzle with several solutions is open.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Ambiguity {
    /// The puzzle, in which each cell [allows](Puzzle::allowed) just the values that it has in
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
    /// Every clue among the rules without which the whole puzzle has a solution, such as a mistyped cage.
    pub repair_rules: Vec<Rule>,
    /// Cages among the `repair_rules`, each with another sum that makes the puzzle unique. One sum
    /// is tried for each cage.
    pub corrections: Vec<Rule>,
}

/// An analysis serializes as an object with a `verdict`, and with the keys that go with it:
///
/// | `verdict` | Keys | Keys that are left out if their list is empty |
/// |---|---|---|
/// | `unique` | `minimal`, `spare` | `spare_rules` |
/// | `multiple` | `candidates`, `add` | |
/// | `none` | `conflict`, `repairs` | `conflict_rules`, `repair_rules`, `corrections` |
///
/// A verdict always comes with its keys. So an unfinished analysis is `unknown`, and has what is
/// known of the puzzle under `checked`.
impl Serialize for Analysis {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let object = match self {
            Self::Unique { spare, spare_rules, .. } => {
                let is_minimal = spare.is_empty() && spare_rules.is_empty();
                let mut object =
                    json!({ "verdict": "unique", "minimal": is_minimal, "spare": spare });
                insert_rules(&mut object, "spare_rules", spare_rules);
                object
            }
            Self::Multiple(ambiguity) => ambiguity.to_json(),
            Self::None(conflict) => conflict.to_json(),
            Self::Unfinished(verdict) => json!({ "verdict": "unknown", "checked": verdict.name() }),
            Self::Unknown => json!({ "verdict": "unknown" }),
        };
        object.serialize(out)
    }
}

impl Ambiguity {
    fn to_json(&self) -> Value {
        let givens = &self.candidates.givens;
        let open_cells = givens.cells().filter(|&cell| givens.get(cell).is_none());
        let candidates: Value = open_cells
            .map(|cell| (cell.to_string(), Value::from_iter(self.candidates.allowed(cell))))
            .collect();
        let add: Value =
            self.clues_to_add.iter().map(|(cell, value)| (cell.to_string(), *value)).collect();
        json!({ "verdict": "multiple", "candidates": candidates, "add": add })
    }
}

impl Conflict {
    fn to_json(&self) -> Value {
        let mut object =
            json!({ "verdict": "none", "conflict": self.clues, "repairs": self.repairs });
        insert_rules(&mut object, "conflict_rules", &self.rules);
        insert_rules(&mut object, "repair_rules", &self.repair_rules);
        insert_rules(&mut object, "corrections", &self.corrections);
        object
    }
}

/// Adds a list of rules to a JSON object, unless the list is empty.
fn insert_rules(object: &mut Value, key: &str, rules: &[Rule]) {
    if !rules.is_empty() {
        object[key] = json!(rules);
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
            let solutions = probe.first_two(puzzle)?;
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

impl Probe<'_> {
    /// Analyzes a puzzle. `solutions` are its first two, or all if there are fewer.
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
        let mut spare = Vec::new();
        for cell in clues(puzzle) {
            let can_go = self.try_removing(&mut puzzle.clone(), &[cell])?;
            if can_go {
                spare.push(puzzle.givens.geometry().cell(cell));
            }
        }
        Ok(spare)
    }

    fn conflict(&mut self, puzzle: &Puzzle) -> Result<Conflict, Halt> {
        let core = self.unsolvable_core(puzzle)?;
        let mut core_clues = Vec::new();
        let mut repairs = Vec::new();
        // A repair has to break every conflict, so it is among the givens of the core.
        for index in clues(&core) {
            let cell = puzzle.givens.geometry().cell(index);
            core_clues.push(cell);
            if self.solve(&without_given(puzzle, index))?.is_some() {
                repairs.push(cell);
            }
        }
        let rules = self.conflicting_rules(&core)?;
        let repair_rules = self.repairing_rules(puzzle, &rules)?;
        let mut corrections = Vec::new();
        for rule in &repair_rules {
            if let Some(correction) = self.corrected_cage(puzzle, rule)? {
                corrections.push(correction);
            }
        }
        Ok(Conflict { clues: core_clues, repairs, rules, repair_rules, corrections })
    }

    /// Removes givens from a puzzle that has no solution, for as long as it still has none.
    fn unsolvable_core(&mut self, puzzle: &Puzzle) -> Result<Puzzle, Halt> {
        let mut core = puzzle.clone();
        // Givens that clash outright are the plainest conflict, and need no search to find.
        if let Some(&(first, second)) = puzzle.clashes().first() {
            for (cell, value) in puzzle.givens.cells().zip(&mut core.givens.values) {
                if cell != first && cell != second {
                    *value = 0;
                }
            }
        }
        for cell in clues(&core) {
            let smaller = without_given(&core, cell);
            if self.solve(&smaller)?.is_none() {
                core = smaller;
            }
        }
        Ok(core)
    }

    /// `target` is the solution that the suggested clues are to leave.
    fn ambiguity(&mut self, puzzle: &Puzzle, target: &Grid) -> Result<Ambiguity, Halt> {
        let candidates = self.true_candidates(puzzle, target)?;
        let values_by_cell = candidates.candidates();

        // Rule out rivals to the target one by one, each at the most open cell where it differs.
        let mut completed = candidates.clone();
        let mut added = Vec::new();
        loop {
            let solutions = self.first_two(&completed)?;
            let Some(rival) = solutions.iter().find(|&grid| grid != target) else { break };
            let differing = (0..values_by_cell.len())
                .filter(|&cell| rival.values()[cell] != target.values()[cell]);
            let most_open = differing.max_by_key(|&cell| values_by_cell[cell].count_ones());
            let Some(cell) = most_open else { break };
            completed.givens.values[cell] = target.values()[cell];
            added.push(cell);
        }

        // Later clues may have made earlier ones spare.
        added.sort_unstable();
        let mut clues_to_add = Vec::new();
        for cell in added {
            let is_spare = self.try_removing(&mut completed, &[cell])?;
            if !is_spare {
                let geometry = target.geometry();
                clues_to_add.push((geometry.cell(cell), geometry.value(target.values()[cell])));
            }
        }
        Ok(Ambiguity { candidates, clues_to_add })
    }
}
