//! Random full grids.

use rand::RngExt;
use rand::rngs::ChaCha8Rng;
use rand::seq::{IteratorRandom, SliceRandom};

use super::layouts;
use super::request::Generator;
use crate::runtime::Halt;
use crate::sudoku::encode::presolve::presolve;
use crate::sudoku::grid::Grid;
use crate::sudoku::grid::digits::{self, Digits};
use crate::sudoku::model::Puzzle;
use crate::sudoku::rules::{Rule, Rules};
use crate::sudoku::tools::probe::Probe;

/// Up to this side, jigsaw regions are drawn first, and a solution is then looked for. In a larger
/// grid it is too hard to tell whether random regions have one.
const LARGEST_FREE_JIGSAW: usize = 13;
/// The number of sets of regions that are tried in that way.
const JIGSAW_TRIES: usize = 200;
/// The nodes that each set of regions is given to show a solution.
const JIGSAW_NODES: u64 = 20_000;

impl Generator {
    /// A random solution of the rules as a puzzle, if they have any.
    pub(super) fn fill(
        &self,
        rng: &mut ChaCha8Rng,
        probe: &mut Probe<'_>,
    ) -> Result<Option<Puzzle>, Halt> {
        let is_standard = self.rules.is_standard();
        let mut start = Puzzle::empty(&self.rules);
        if is_standard {
            fill_diagonal_boxes(&mut start, rng);
        }
        // Random clues make the grid random. Their number is halved until they leave a solution.
        let mut clue_count = if is_standard { 3 } else { start.givens.values.len() / 8 };
        loop {
            let mut puzzle = start.clone();
            let mut candidates = start.candidates();
            for _ in 0..clue_count {
                add_random_clue(&mut puzzle, &mut candidates, rng);
            }
            let may_have_solution =
                is_standard || presolve(self.rules.layout(), &mut candidates).is_ok();
            if may_have_solution && let Some(mut grid) = probe.solve(&puzzle)? {
                // Few random clues fit a Samurai, and the search would fill the rest with rising values.
                if !grid.is_usual() && !self.rules.iter().any(Rule::tells_values_apart) {
                    exchange_values(&mut grid, rng);
                }
                return Ok(Some(Puzzle::under(&self.rules, grid)));
            }
            if clue_count == 0 {
                return Ok(None);
            }
            clue_count /= 2;
        }
    }

    /// Random jigsaw regions, with a random solution of them, as a puzzle.
    pub(super) fn fill_jigsaw(
        &self,
        rng: &mut ChaCha8Rng,
        probe: &mut Probe<'_>,
    ) -> Result<Option<Puzzle>, Halt> {
        let side = self.rules.side();
        if side <= LARGEST_FREE_JIGSAW {
            for _ in 0..JIGSAW_TRIES {
                let solution_to_keep = None;
                let labels = layouts::random_regions(side, solution_to_keep, rng, probe.meter)?;
                let Some(rules) = self.rules_with_regions(labels) else { break };
                let generator = Self { rules, ..self.clone() };
                let filled = probe.attempt(JIGSAW_NODES, |probe| generator.fill(rng, probe))?;
                if let Some(Some(full)) = filled {
                    return Ok(Some(full));
                }
            }
        }
        // Otherwise the solution comes first, and the boxes are deformed in ways that keep it.
        while let Some(full) = self.fill(rng, probe)? {
            let labels = layouts::random_regions(side, Some(&full.givens), rng, probe.meter)?;
            let Some(rules) = self.rules_with_regions(labels) else { continue };
            let jigsaw = Puzzle::under(&rules, full.givens);
            if jigsaw.first_fault(&jigsaw.givens).is_none() {
                return Ok(Some(jigsaw));
            }
        }
        Ok(None)
    }

    fn rules_with_regions(&self, labels: Vec<Option<u16>>) -> Option<Rules> {
        self.rules.plan().clone().jigsaw(labels).build().ok()
    }
}

/// Fills the three boxes on the diagonal of a standard puzzle at random. They are independent, and
/// any filling of them can be completed.
fn fill_diagonal_boxes(puzzle: &mut Puzzle, rng: &mut ChaCha8Rng) {
    for corner in [0, 30, 60] {
        let mut values = [1, 2, 3, 4, 5, 6, 7, 8, 9];
        values.shuffle(rng);
        for (spot, value) in values.into_iter().enumerate() {
            puzzle.givens.values[corner + spot / 3 * 9 + spot % 3] = value;
        }
    }
}

/// Permutes the values of a full grid at random.
fn exchange_values(grid: &mut Grid, rng: &mut ChaCha8Rng) {
    let mut new_codes = Vec::from_iter(1..=grid.side() as u8);
    new_codes.shuffle(rng);
    for code in &mut grid.values {
        *code = new_codes[usize::from(*code) - 1];
    }
}

/// Gives a random cell a random one of its candidates that no peer has, if there is one.
fn add_random_clue(puzzle: &mut Puzzle, candidates: &mut [Digits], rng: &mut ChaCha8Rng) {
    let cell = rng.random_range(0..candidates.len());
    let mut taken = 0;
    for peer in puzzle.rules().layout().peers(cell) {
        let value = puzzle.givens.values[peer];
        if value != 0 {
            taken |= digits::only(value);
        }
    }
    let is_free = |&value: &u8| taken & digits::only(value) == 0;
    if let Some(value) = digits::values(candidates[cell]).filter(is_free).choose(rng) {
        puzzle.givens.values[cell] = value;
        candidates[cell] = digits::only(value);
    }
}
