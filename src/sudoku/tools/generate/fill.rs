//! Random full grids.

use rand::RngExt;
use rand::seq::{IteratorRandom, SliceRandom};
use rand_chacha::ChaCha8Rng;

use super::layouts;
use super::request::Generator;
use crate::runtime::Halt;
use crate::sudoku::encode::presolve::presolve;
use crate::sudoku::grid::digits;
use crate::sudoku::model::Puzzle;
use crate::sudoku::tools::probe::Probe;

/// Up to this side, so many sets of random regions are each given so many nodes to show a solution.
const LARGEST_FREE_JIGSAW: usize = 13;
const JIGSAW_TRIES: usize = 200;
const JIGSAW_NODES: u64 = 20_000;

impl Generator {
    /// A random solution as a puzzle, if there is any.
    pub(super) fn fill(
        &self,
        rng: &mut ChaCha8Rng,
        probe: &mut Probe<'_>,
    ) -> Result<Option<Puzzle>, Halt> {
        let mut puzzle = Puzzle::empty(&self.rules);
        let side = self.rules.side();
        if self.rules.is_standard() {
            // The boxes on the diagonal are independent, and any filling of them can be completed.
            for corner in [0, 30, 60] {
                let mut values = [1, 2, 3, 4, 5, 6, 7, 8, 9];
                values.shuffle(rng);
                (0..9)
                    .for_each(|at| puzzle.givens.values[corner + at / 3 * 9 + at % 3] = values[at]);
            }
        }
        // Random clues make the grid random. They are halved until they leave a solution.
        let mut seeds = if self.rules.is_standard() { 3 } else { side * side / 8 };
        loop {
            let mut seeded = puzzle.clone();
            let mut cells = puzzle.candidates();
            for _ in 0..seeds {
                let cell = rng.random_range(0..cells.len());
                let peers = self.rules.layout().peers(cell).map(|peer| seeded.givens.values[peer]);
                let seen = peers
                    .filter(|&value| value != 0)
                    .fold(0, |set, value| set | digits::only(value));
                let is_free = |&value: &u8| seen & digits::only(value) == 0;
                if let Some(value) = digits::values(cells[cell]).filter(is_free).choose(rng) {
                    seeded.givens.values[cell] = value;
                    cells[cell] = digits::only(value);
                }
            }
            let is_hopeful =
                self.rules.is_standard() || presolve(self.rules.layout(), &mut cells).is_ok();
            match if is_hopeful { probe.solve(&seeded)? } else { None } {
                Some(grid) => return Ok(Some(Puzzle::under(&self.rules, grid))),
                None if seeds == 0 => return Ok(None),
                None => seeds /= 2,
            }
        }
    }

    /// A random solution, under random regions if it is to make those.
    pub(super) fn fill_regions(
        &self,
        rng: &mut ChaCha8Rng,
        probe: &mut Probe<'_>,
    ) -> Result<Option<Puzzle>, Halt> {
        if !self.makes_regions {
            return self.fill(rng, probe);
        }
        let side = self.rules.side();
        let under = |labels| self.rules.plan().clone().jigsaw(labels).build().ok();
        // Random regions may have no solution, and in a large grid that is too hard to tell.
        for _ in 0..if side <= LARGEST_FREE_JIGSAW { JIGSAW_TRIES } else { 0 } {
            let Some(rules) = under(layouts::regions(side, None, rng, probe.meter)?) else { break };
            let own = Self { rules, ..self.clone() };
            if let Some(Some(full)) = probe.attempt(JIGSAW_NODES, |probe| own.fill(rng, probe))? {
                return Ok(Some(full));
            }
        }
        // So it bends the boxes around a solution that it has.
        while let Some(full) = self.fill(rng, probe)? {
            let rules = under(layouts::regions(side, Some(&full.givens), rng, probe.meter)?);
            let bent = rules.map(|rules| Puzzle::under(&rules, full.givens));
            if let Some(bent) = bent.filter(|own| own.first_fault(&own.givens).is_none()) {
                return Ok(Some(bent));
            }
        }
        Ok(None)
    }
}
