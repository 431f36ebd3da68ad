//! Puzzles under random rules, on every engine that takes them.

use quadrille::sudoku::Puzzle;
use rand::RngExt;
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;

use crate::batch_oracle;
use crate::board_oracle::{self, Board, STYLES};
use crate::figure_cases::Base;
use crate::figure_oracle::KINDS;
use crate::judge::verdict_name;
use crate::panel;
use crate::rule_oracle::{brute_force, random_rules};
use crate::tally::Tally;

/// The cases of a round share a base, which costs as much as many of them.
const ROUND: u64 = 20;

/// A puzzle, and all its solutions in ascending order.
pub type Case = (Puzzle, Vec<Vec<u8>>);

/// What the puzzles of a round are made from.
pub struct Sources {
    kind: usize,
    base: Base,
    board: Board,
}

impl Sources {
    pub fn new(rng: &mut ChaCha8Rng) -> Self {
        let side = *[4, 4, 5, 6, 6, 7, 8, 9, 9, 9].choose(rng).unwrap();
        let kind = rng.random_range(0..KINDS);
        let base =
            Base::for_rare_kind(side, kind, rng).unwrap_or_else(|| Base::new(side, "plain", rng));
        Self { kind, base, board: Board::new(*STYLES.choose(rng).unwrap(), rng) }
    }

    /// `None` if a rule makes no sense on the grid.
    pub fn case(&self, rng: &mut ChaCha8Rng) -> Option<Case> {
        if rng.random_ratio(1, 3) {
            let kinds = Vec::from_iter(
                (0..rng.random_range(1..5)).map(|_| rng.random_range(0..board_oracle::KINDS)),
            );
            self.board.case(&kinds, rng)
        } else if rng.random_ratio(1, 4) {
            Some(with_houses(rng))
        } else {
            with_figures(&self.base, self.kind, rng)
        }
    }
}

pub fn round(rng: &mut ChaCha8Rng, most: u64, tally: &mut Tally) {
    let sources = Sources::new(rng);
    let (batch, expected) = batch_oracle::random_batch(rng);
    if let Some(fault) =
        batch_oracle::first_fault(&batch, &expected, rng, |engine| tally.compared(engine, 1))
    {
        tally.disagree(fault);
    }
    for _ in 0..ROUND.min(most) {
        let Some((puzzle, expected)) = sources.case(rng) else { continue };
        tally.case(verdict_name(expected.len()));
        panel::ask(&puzzle, &expected, rng, tally);
    }
}

/// A rule of this kind and a few others, unless one makes no sense on the grid.
fn with_figures(base: &Base, kind: usize, rng: &mut ChaCha8Rng) -> Option<Case> {
    // A dot lifts a negative rule and an extreme its neighbour, which the oracle's tests do not know.
    let mixes = |kind: &usize| !matches!(kind, 25 | 26 | 52..=54);
    let count = if mixes(&kind) { rng.random_range(0..5) } else { 0 };
    let others = (0..count).map(|_| rng.random_range(0..52)).filter(mixes);
    let (puzzle, solutions) = base.case(&Vec::from_iter(others.chain([kind])), rng)?;
    Some((puzzle, Vec::from_iter(solutions)))
}

/// Boxes or a jigsaw, with cages and rules for the whole grid.
fn with_houses(rng: &mut ChaCha8Rng) -> Case {
    let side = *[4, 4, 5, 6].choose(rng).unwrap();
    let (rules, checks) = random_rules(rng, side);
    // Rules that have no solution still need givens, or the oracle would take long to see it.
    let grid = Puzzle::empty(&rules).solve();
    let mut values = Vec::from_iter((0..side * side).map(|cell| {
        let value = match &grid {
            Some(grid) => grid.values()[cell],
            None => rng.random_range(1..=side as u8),
        };
        let is_given = rng.random_ratio(side as u32 - 3, 6);
        if is_given { value } else { 0 }
    }));
    let puzzle = Puzzle::new(&rules, &values).unwrap();
    let mut expected = Vec::new();
    brute_force(&mut values, side, &checks, &mut expected);
    (puzzle, expected)
}
