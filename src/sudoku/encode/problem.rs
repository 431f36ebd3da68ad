//! A puzzle as a general problem, with names that Knuth's programs can read.

use crate::cover::model::Problem;
use crate::sudoku::encode;
use crate::sudoku::grid::Cell;
use crate::sudoku::model::Puzzle;
use crate::sudoku::rules::Constraints;

impl Puzzle {
    /// The puzzle's whole matrix: 324 items under the standard rules. A given is a cell with one
    /// option. An option's label is the cell and the value that it places, or `None` if it chooses
    /// the values of a cage.
    ///
    /// ```
    /// use quadrille::sudoku::{Puzzle, Rules};
    ///
    /// let problem = Puzzle::empty(&Rules::standard()).to_problem();
    /// assert_eq!((problem.primary_items().len(), problem.options().len()), (324, 729));
    /// ```
    pub fn to_problem(&self) -> Problem<String, Option<(Cell, u8)>> {
        let (encoded, layout) = (encode::raw(self), self.rules().layout());
        let (side, Constraints { groups, choices, apart }) = (layout.side, &layout.constraints);
        let mut items: Vec<String> = self.givens.cells().map(|cell| cell.to_string()).collect();
        let run =
            |name: String, first: usize| (first..=side).map(move |value| format!("{name}#{value}"));
        for house in 0..layout.houses.len() {
            let kind = (house / side).min(2);
            items.extend(run(format!("{}{}", ["r", "c", "b"][kind], house - kind * side + 1), 1));
        }
        items.extend((1..=choices.len()).flat_map(|number| run(format!("k{number}"), 0)));
        let others = groups.len() + apart.len();
        items.extend((1..=others).flat_map(|number| run(format!("g{number}"), 1)));
        let label = |&(cell, value): &(u16, u8)| Some((Cell::at(cell.into(), side), value));
        let mut labels = Vec::from_iter(encoded.decoder.placements.iter().map(label));
        labels.resize(encoded.matrix.options(), None);
        Problem { matrix: encoded.matrix, items, labels, colours: Vec::new() }
    }
}
