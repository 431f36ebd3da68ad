//! Random equivalents, since the form that a file happens to be in can flatter one solver.

use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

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
        let rows = lines(side, height, rng);
        let columns = lines(side, width, rng);
        let labels = lines(side, 1, rng);
        let (down, across) = if height == width && rng.random() { (1, side) } else { (side, 1) };
        let values = givens
            .cells()
            .map(|cell| givens.values()[down * rows[cell.row] + across * columns[cell.column]]);
        let values =
            Vec::from_iter(values.map(|value| {
                value.checked_sub(1).map_or(0, |at| labels[usize::from(at)] as u8 + 1)
            }));
        Some(Puzzle::new(rules, &values).ok()?.with_alphabet(givens.alphabet()))
    }
}

/// An order of lines that keeps each group of `size` together.
fn lines(side: usize, size: usize, rng: &mut ChaCha8Rng) -> Vec<usize> {
    let mut groups =
        Vec::from_iter((0..side).step_by(size).map(|first| Vec::from_iter(first..first + size)));
    groups.shuffle(rng);
    groups.iter_mut().for_each(|group| group.shuffle(rng));
    groups.concat()
}
