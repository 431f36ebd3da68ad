//! A puzzle as a general problem, with names that Knuth's programs can read.

use super::{Cell, Puzzle, encode};
use crate::cover::Problem;

impl Puzzle {
    /// The puzzle's whole matrix: 324 items under the standard rules. An option's label is the
    /// cell and the value that it places, and a given is a cell with one option.
    ///
    /// ```
    /// use quadrille::sudoku::{Puzzle, Rules};
    ///
    /// let problem = Puzzle::empty(&Rules::standard()).to_problem();
    /// assert_eq!((problem.primary_items().len(), problem.options().len()), (324, 729));
    /// ```
    pub fn to_problem(&self) -> Problem<String, (Cell, u8)> {
        let (encoded, layout) = (encode::raw(self), self.rules().layout());
        let side = layout.side;
        let mut items: Vec<String> = self.givens.cells().map(|cell| cell.to_string()).collect();
        for house in 0..layout.houses.len() {
            let (kind, number) = (["r", "c", "b"][house / side], house % side + 1);
            items.extend((1..=side).map(|value| format!("{kind}{number}#{value}")));
        }
        let label = |&(cell, value): &(u16, u8)| (Cell::at(cell.into(), side), value);
        let labels = encoded.decoder.placements.iter().map(label).collect();
        Problem { matrix: encoded.matrix, items, labels, colours: Vec::new() }
    }
}
