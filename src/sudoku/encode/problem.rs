//! A puzzle as a general problem, with names that Knuth's programs can read.

use crate::cover::model::Problem;
use crate::runtime::{Budget, Halt, Meter, SearchError};
use crate::sudoku::constraints::Constraints;
use crate::sudoku::encode;
use crate::sudoku::grid::Cell;
use crate::sudoku::model::Puzzle;

impl Puzzle {
    /// The puzzle's whole matrix: 324 items under the standard rules. A given is a cell with one
    /// option. An option's label is the cell and the value that it places, or `None` if it chooses
    /// the values of a cage or a step along a line.
    ///
    /// ```
    /// use quadrille::sudoku::{Puzzle, Rules};
    ///
    /// let problem = Puzzle::empty(&Rules::standard()).to_problem()?;
    /// assert_eq!((problem.primary_items().len(), problem.options().len()), (324, 729));
    /// # Ok::<(), quadrille::SearchError>(())
    /// ```
    ///
    /// # Errors
    /// If the matrix would be [too large](SearchError::TooLarge), as for a very long sum.
    pub fn to_problem(&self) -> Result<Problem<String, Option<(Cell, u8)>>, SearchError> {
        let encoded =
            encode::raw(self, &mut Meter::start(&Budget::new())).map_err(|halt| match halt {
                Halt::Refused(error) => error,
                Halt::Stopped => unreachable!("no budget, so no stop"),
            })?;
        let layout = self.rules().layout();
        let side = layout.side;
        let Constraints { groups, choices, apart, others } = &layout.constraints;
        let mut items: Vec<String> = self.givens.cells().map(|cell| cell.to_string()).collect();
        let run =
            |name: String, first: usize| (first..=side).map(move |value| format!("{name}#{value}"));
        for house in 0..layout.houses.len() {
            let kind = (house / side).min(2);
            items.extend(run(format!("{}{}", ["r", "c", "b"][kind], house - kind * side + 1), 1));
        }
        items.extend((1..=choices.len()).flat_map(|number| run(format!("k{number}"), 0)));
        items.extend(
            (1..=encoded.matrix.primaries - items.len()).map(|number| format!("a{number}")),
        );
        items.extend(
            (1..=groups.len() + apart.len()).flat_map(|number| run(format!("g{number}"), 1)),
        );
        let coloured = self.givens.cells().filter(|_| !others.is_empty());
        items.extend(coloured.map(|cell| format!("v{}.{}", cell.row + 1, cell.column + 1)));
        items.extend((1..=encoded.matrix.items - items.len()).map(|number| format!("s{number}")));
        let options = 0..encoded.matrix.options();
        let last_colour =
            options.flat_map(|option| encoded.matrix.entries_of(option)).map(|entry| entry.1).max();
        let colours = (1..=last_colour.unwrap_or(0)).map(|colour| colour.to_string()).collect();
        let label = |&(cell, value): &(u16, u8)| Some((Cell::at(cell.into(), side), value));
        let mut labels = Vec::from_iter(encoded.decoder.placements.iter().map(label));
        labels.resize(encoded.matrix.options(), None);
        Ok(Problem { matrix: encoded.matrix, items, labels, colours })
    }
}
