//! Random equivalents of a puzzle. Benchmarks need them, since the form that a puzzle happens to
//! have can favour one solver.

use rand::rngs::ChaCha8Rng;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};

use crate::sudoku::model::Puzzle;

impl Puzzle {
    /// A random equivalent: relabelled, with its lines permuted, and perhaps transposed. `None` if
    /// it has pencil marks, or other rules than the plain ones of its size.
    ///
    /// ```
    /// let puzzle: quadrille::sudoku::Puzzle = format!("12.3{}", ".".repeat(77)).parse()?;
    /// assert_eq!(puzzle.shuffled(7).unwrap().canonical(), puzzle.canonical());
    /// # Ok::<(), quadrille::ParseError>(())
    /// ```
    pub fn shuffled(&self, seed: u64) -> Option<Self> {
        let givens = self.givens();
        let rules = self.rules();
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        if !rules.is_plain() || self.has_marks() {
            return None;
        }
        let side = rules.side();
        let (height, width) = rules.box_shape().unwrap_or((1, 1));
        let rows = random_order(side, height, rng);
        let columns = random_order(side, width, rng);
        let labels = random_order(side, 1, rng);
        // Transposing keeps the boxes only if they are square.
        let is_transposed = height == width && rng.random();
        let mut values = Vec::with_capacity(side * side);
        for cell in givens.cells() {
            let row = rows[cell.row];
            let column = columns[cell.column];
            let source = if is_transposed { side * column + row } else { side * row + column };
            values.push(match givens.values()[source] {
                0 => 0,
                value => labels[usize::from(value - 1)] as u8 + 1,
            });
        }
        Some(Puzzle::new(rules, &values).ok()?.with_alphabet(givens.alphabet()))
    }
}

/// A random order of the numbers below `side` that keeps each run of `group_size` together.
fn random_order(side: usize, group_size: usize, rng: &mut ChaCha8Rng) -> Vec<usize> {
    let firsts = (0..side).step_by(group_size);
    let mut groups = Vec::from_iter(firsts.map(|first| Vec::from_iter(first..first + group_size)));
    groups.shuffle(rng);
    for group in &mut groups {
        group.shuffle(rng);
    }
    groups.concat()
}
