//! A puzzle as a general problem, with names that Knuth's programs can read.

use std::borrow::Cow;

use crate::cover::formats::opb::Statement;
use crate::cover::model::{Costs, Matrix, Problem};
use crate::runtime::{Budget, Halt, Meter, SearchError};
use crate::sudoku::constraints::Constraints;
use crate::sudoku::encode::{self, Decoder, Encoded};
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
        let encoded = without_budget(|meter| encode::raw(self, meter))?;
        let geometry = self.rules().geometry();
        let items = self.item_names(&encoded.matrix);
        let colours = self.colour_names(&encoded.matrix);
        let label =
            |&(cell, value): &(u16, u8)| Some((geometry.cell(cell.into()), geometry.value(value)));
        let mut labels = Vec::from_iter(encoded.decoder.placements.iter().map(label));
        labels.resize(encoded.matrix.options(), None);
        Ok(Problem { matrix: encoded.matrix, items, labels, colours, costs: Costs::default() })
    }

    /// The formula of the [whole matrix](Self::to_problem) in the [OPB format](Problem::write_opb), with
    /// comments that say which variable puts which value in which cell.
    ///
    /// # Errors
    /// If the matrix would be [too large](SearchError::TooLarge).
    pub fn to_opb(&self) -> Result<String, SearchError> {
        let (statement, _) = without_budget(|meter| self.statement(meter))?;
        let mut text = Vec::new();
        statement.write_alone(&mut text).expect("a vector takes any bytes");
        Ok(String::from_utf8_lossy(&text).into_owned())
    }

    /// The raw matrix with the words for its formula, and the way back from its covers.
    pub(crate) fn statement(
        &self,
        meter: &mut Meter,
    ) -> Result<(Statement<'static>, Decoder), Halt> {
        let Encoded { matrix, decoder } = encode::raw(self, meter)?;
        let statement = Statement {
            legend: self.legend(&decoder.placements, matrix.options()),
            items: self.item_names(&matrix),
            colours: self.colour_names(&matrix),
            costs: Cow::Owned(Costs::default()),
            matrix: Cow::Owned(matrix),
        };
        Ok((statement, decoder))
    }

    /// Lines that say what the variable of each option means.
    fn legend(&self, placements: &[(u16, u8)], options: usize) -> Vec<String> {
        let geometry = self.rules().geometry();
        let mut legend = vec![
            format!("The puzzle {self}"),
            "These variables are 1 if the cell has the value. A given cell has only one.".into(),
        ];
        let mut numbers = 1..;
        for of_cell in placements.chunk_by(|one, next| one.0 == next.0) {
            let cell = geometry.cell(of_cell[0].0.into());
            let mut line = Vec::new();
            for (&(_, value), number) in of_cell.iter().zip(&mut numbers) {
                line.push(format!("x{number}:{cell}={}", geometry.value(value)));
            }
            legend.push(line.join(" "));
        }
        if options > placements.len() {
            let first = placements.len() + 1;
            legend.push(format!(
                "The variables from x{first} on choose the values of a cage, or a step along a line."
            ));
        }
        legend
    }

    /// A name for each item of the raw matrix, in its order.
    fn item_names(&self, matrix: &Matrix) -> Vec<String> {
        let layout = self.rules().layout();
        let value_count = layout.value_count;
        let Constraints { groups, choices, apart, others } = &layout.constraints;
        let geometry = self.rules().geometry();
        let for_each_value = |name: String| {
            (1..=value_count as u8).map(move |value| format!("{name}#{}", geometry.value(value)))
        };

        let mut names: Vec<String> = self.givens.cells().map(|cell| cell.to_string()).collect();
        for house in 0..layout.houses.len() {
            // Rows come first, then columns, and every further house is named like a box.
            let (letter, first_of_kind) = match house {
                _ if house < layout.row_houses => ("r", 0),
                _ if house < layout.line_houses => ("c", layout.row_houses),
                _ => ("b", layout.line_houses),
            };
            names.extend(for_each_value(format!("{letter}{}", house - first_of_kind + 1)));
        }
        for number in 1..=choices.len() {
            names.push(format!("k{number}"));
            names.extend(for_each_value(format!("k{number}")));
        }
        let other_primaries = matrix.primaries - names.len();
        names.extend((1..=other_primaries).map(|number| format!("a{number}")));

        for number in 1..=groups.len() + apart.len() {
            names.extend(for_each_value(format!("g{number}")));
        }
        if !others.is_empty() {
            // Each cell has an item whose colour is its value.
            for cell in self.givens.cells() {
                names.push(format!("v{}.{}", cell.row + 1, cell.column + 1));
            }
        }
        let other_secondaries = matrix.items - names.len();
        names.extend((1..=other_secondaries).map(|number| format!("s{number}")));
        names
    }

    /// The colours are numbered from the least value, since a cell's item has its value as its colour.
    fn colour_names(&self, matrix: &Matrix) -> Vec<String> {
        let entries = (0..matrix.options()).flat_map(|option| matrix.entries_of(option));
        let colours = entries.map(|(_, colour)| colour).max().unwrap_or(0);
        let least_value = u32::from(self.rules().geometry().value(1));
        (0..colours).map(|index| (least_value + index).to_string()).collect()
    }
}

fn without_budget<T>(encode: impl FnOnce(&mut Meter) -> Result<T, Halt>) -> Result<T, SearchError> {
    encode(&mut Meter::start(&Budget::new())).map_err(|halt| match halt {
        Halt::Refused(error) => error,
        Halt::Stopped => unreachable!("no budget, so no stop"),
    })
}
