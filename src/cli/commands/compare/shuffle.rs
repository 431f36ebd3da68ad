//! Random equivalents, since the form that a file happens to be in can flatter one solver.

use quadrille::cover::Problem;
use quadrille::sudoku::Puzzle;
use rand::RngExt;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

/// Relabels, permutes lines and perhaps transposes. `None` if the puzzle's rules might not allow it.
pub fn puzzle(puzzle: &Puzzle, rng: &mut ChaCha8Rng) -> Option<Puzzle> {
    let (givens, rules) = (
        puzzle.givens(),
        Some(puzzle.rules()).filter(|rules| rules.is_plain() && !puzzle.has_marks())?,
    );
    let (side, (height, width)) = (rules.side(), rules.box_shape().unwrap_or((1, 1)));
    let (rows, columns, labels) =
        (lines(side, height, rng), lines(side, width, rng), lines(side, 1, rng));
    let (down, across) = if height == width && rng.random() { (1, side) } else { (side, 1) };
    let values = givens
        .cells()
        .map(|cell| givens.values()[down * rows[cell.row] + across * columns[cell.column]]);
    let values = Vec::from_iter(
        values.map(|value| value.checked_sub(1).map_or(0, |at| labels[usize::from(at)] as u8 + 1)),
    );
    Some(Puzzle::new(rules, &values).ok()?.with_alphabet(givens.alphabet()))
}

/// An order of lines that keeps each group of `size` together.
fn lines(side: usize, size: usize, rng: &mut ChaCha8Rng) -> Vec<usize> {
    let mut groups =
        Vec::from_iter((0..side).step_by(size).map(|first| Vec::from_iter(first..first + size)));
    groups.shuffle(rng);
    groups.iter_mut().for_each(|group| group.shuffle(rng));
    groups.concat()
}

/// Puts the options in another order.
pub fn problem(problem: &Problem, rng: &mut ChaCha8Rng) -> Option<Problem> {
    let (mut builder, mut options) = (Problem::builder(), Vec::from_iter(problem.options()));
    problem.primary_items().for_each(|(item, times)| _ = builder.bounded(item.clone(), times));
    problem.secondary_items().for_each(|item| _ = builder.secondary(item.clone()));
    options.shuffle(rng);
    for option in options {
        let mut new = builder.option(
            (),
            option.items().filter(|entry| entry.1.is_none()).map(|entry| entry.0.clone()),
        );
        for (item, colour) in option.items() {
            colour.into_iter().for_each(|colour| _ = new.colour(item.clone(), colour));
        }
    }
    builder.build().ok()
}
