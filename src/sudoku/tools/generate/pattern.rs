//! Puzzles whose clues are in given cells.

use std::str::FromStr;

use rand::RngExt;
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;

use super::neighbours::is_given_in_a_peer;
use crate::runtime::{Halt, UnknownName};
use crate::sudoku::model::Puzzle;
use crate::sudoku::tools::probe::{Probe, clues, with_given};

/// Solutions are counted no further than this, since a puzzle with more is far from unique in any case.
const MOST_COUNTED: u64 = 20_000;
/// A change that multiplies the solutions by `f` is kept with the probability `f^(-1 / TEMPERATURE)`.
const TEMPERATURE: f64 = 0.35;
/// The changes that are tried on one grid's values, for each clue.
const CHANGES_PER_CLUE: usize = 2000;

/// The cells that are to have a clue. It parses from a symbol for each cell in reading order: `x` for a clue, and
/// `.` for none. Any digit but 0 is a clue too, so a puzzle is its pattern.
///
/// ```
/// let pattern: quadrille::sudoku::Pattern = "x... ..x. .x.. ...x".parse()?;
/// assert_eq!((pattern.cells(), pattern.clues()), (16, 4));
/// # Ok::<(), quadrille::UnknownName>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pattern(Vec<bool>);

impl Pattern {
    /// The number of all its cells.
    pub fn cells(&self) -> usize {
        self.0.len()
    }

    /// The number of its clues.
    pub fn clues(&self) -> usize {
        self.0.iter().filter(|&&is_clue| is_clue).count()
    }

    /// Looks for values of the clues that leave one solution, from those that a full grid has. It is simulated
    /// annealing on the number of solutions.
    pub(super) fn fill(
        &self,
        mut puzzle: Puzzle,
        rng: &mut ChaCha8Rng,
        probe: &mut Probe<'_>,
    ) -> Result<Option<Puzzle>, Halt> {
        for (value, &is_clue) in puzzle.givens.values.iter_mut().zip(&self.0) {
            if !is_clue {
                *value = 0;
            }
        }
        let cells = clues(&puzzle);
        let mut solutions = probe.count_up_to(&puzzle, MOST_COUNTED)?;
        for _ in 0..CHANGES_PER_CLUE * cells.len() {
            if solutions == 1 {
                break;
            }
            let Some(&cell) = cells.choose(rng) else { break };
            let value = rng.random_range(1..=puzzle.rules().side() as u8);
            if puzzle.givens.values[cell] == value || is_given_in_a_peer(&puzzle, cell, value) {
                continue;
            }
            let changed = with_given(&puzzle, cell, value);
            let tolerated = (solutions as f64 * rng.random::<f64>().powf(-TEMPERATURE)) as u64;
            let count =
                probe.count_up_to(&changed, tolerated.saturating_add(1).min(MOST_COUNTED))?;
            if (1..=tolerated).contains(&count) {
                puzzle = changed;
                solutions = count;
            }
        }
        Ok((solutions == 1).then_some(puzzle))
    }
}

impl FromStr for Pattern {
    type Err = UnknownName;

    fn from_str(text: &str) -> Result<Self, UnknownName> {
        let is_layout = |symbol: char| symbol.is_whitespace() || "/|+-\u{feff}".contains(symbol);
        let cells = text.chars().filter(|&symbol| !is_layout(symbol)).map(|symbol| match symbol {
            'x' | 'X' | '1'..='9' => Ok(true),
            '.' | '0' => Ok(false),
            other => Err(UnknownName::new("x for a clue or . for none", &other.to_string())),
        });
        cells.collect::<Result<_, _>>().map(Self)
    }
}
