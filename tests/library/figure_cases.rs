//! Puzzles under the rules of the figure oracle, each with all its solutions.

use std::collections::BTreeSet;

use quadrille::sudoku::{Puzzle, Rules};
use rand::RngExt;
use rand::rngs::ChaCha8Rng;
use rand::seq::{IndexedRandom, SliceRandom};

use crate::figure_oracle::Maker;

/// Fills in the blanks in every way, by rows, columns and boxes alone.
fn complete(grid: &mut Vec<u8>, side: usize, boxes: &Option<Vec<usize>>, found: &mut Vec<Vec<u8>>) {
    let Some(cell) = grid.iter().position(|&value| value == 0) else {
        found.push(grid.clone());
        return;
    };
    let sees = |other: usize| {
        other / side == cell / side
            || other % side == cell % side
            || boxes.as_ref().is_some_and(|box_of| box_of[other] == box_of[cell])
    };
    let mut taken = 0u64;
    for peer in (0..grid.len()).filter(|&other| sees(other)) {
        taken |= 1 << grid[peer];
    }
    for value in (1..=side as u8).filter(|value| taken >> value & 1 == 0) {
        grid[cell] = value;
        complete(grid, side, boxes, found);
    }
    grid[cell] = 0;
}

/// Givens, and all their completions.
pub struct Base {
    side: usize,
    boxes: Option<Vec<usize>>,
    givens: Vec<u8>,
    pub grids: Vec<Vec<u8>>,
}

impl Base {
    /// Blanks cells of a solution under `named` until it has a fair number of completions.
    pub fn new(side: usize, named: &str, rng: &mut ChaCha8Rng) -> Self {
        let rules = Rules::builder(side).build().unwrap();
        // Boxes are as near to square as may be, and wider than high. A prime side has none.
        let boxes = (2..=side.isqrt()).rfind(|&high| side.is_multiple_of(high)).map(|high| {
            let wide = side / high;
            Vec::from_iter(
                (0..side * side).map(|cell| cell / side / high * high + cell % side / wide),
            )
        });
        let start = Puzzle::empty(&Rules::builder(side).note(named).unwrap().build().unwrap());
        let solution = start.solve().or_else(|| Puzzle::empty(&rules).solve()).unwrap();
        let full = Puzzle::new(&rules, solution.values()).unwrap();
        let full = if named == "plain" { full.shuffled(rng.random()).unwrap() } else { full };
        let mut base =
            Self { side, boxes, givens: full.givens().values().to_vec(), grids: Vec::new() };
        let mut order = Vec::from_iter(0..side * side);
        order.shuffle(rng);
        // Whole rows first leave a large grid many completions that are quick to find.
        order.sort_by_key(|cell| if side > 9 { cell / side } else { 0 });
        for cell in order {
            base.givens[cell] = 0;
            base.grids.clear();
            complete(&mut base.givens, side, &base.boxes, &mut base.grids);
            let enough = if side == 4 { 300 } else { 100 };
            if base.grids.len() > enough {
                break;
            }
        }
        base
    }

    /// A special base for a kind of rule that hardly any plain 9×9 keeps.
    pub fn for_rare_kind(side: usize, kind: usize, rng: &mut ChaCha8Rng) -> Option<Self> {
        let named = match kind {
            55 => "anti-taxicab",
            56 => "global-entropy",
            57 => "global-mod",
            58 => "dutch-flatmates",
            _ => return None,
        };
        (side == 9).then(|| Self::new(side, named, rng))
    }

    /// A puzzle with a rule of each of these kinds, and its solutions.
    pub fn case(
        &self,
        kinds: &[usize],
        rng: &mut ChaCha8Rng,
    ) -> Option<(Puzzle, BTreeSet<Vec<u8>>)> {
        let planted = self.grids.choose(rng).unwrap();
        let mut plan = Rules::builder(self.side);
        let mut tests = Vec::new();
        for &kind in kinds {
            let mut maker = Maker { side: self.side, planted, boxes: self.boxes.clone(), rng };
            // Mostly one that the planted grid keeps, so that there is something to find.
            let tries = if maker.rng.random_bool(0.8) && kind < 52 { 40 } else { 1 };
            let (with_rule, test) = (1..=tries).find_map(|attempt| {
                maker.add(kind, plan.clone()).filter(|(_, test)| attempt == tries || test(planted))
            })?;
            plan = with_rule;
            tests.push(test);
        }
        let solutions =
            self.grids.iter().filter(|grid| tests.iter().all(|test| test(grid))).cloned().collect();
        Some((Puzzle::new(&plan.build().unwrap(), &self.givens).unwrap(), solutions))
    }
}
