//! Names the cells, digits and houses in explanations.

use super::board::Mark;
use super::tables::{HouseKind, Tables};
use crate::runtime::ones;
use crate::sudoku::grid::Cell;
use crate::sudoku::grid::digits::Digits;
use crate::sudoku::model::Puzzle;

/// The map from a canonical form back to the user's grid. A plain 9×9 is rated in that form, but explained
/// as the user wrote it.
pub(crate) struct Renaming {
    /// For each cell of the form, the user's cell.
    pub cells: [u8; 81],
    /// For each digit of the form, from 0, the user's value.
    pub values: [u8; 9],
}

/// Whether a line is a row or a column.
#[derive(Clone, Copy)]
pub(super) enum LineKind {
    Row,
    Column,
}

impl LineKind {
    pub fn noun(self) -> &'static str {
        match self {
            Self::Row => "row",
            Self::Column => "column",
        }
    }

    /// The number, from 1, of the line of this kind through a cell.
    pub fn number(self, cell: Cell) -> usize {
        match self {
            Self::Row => cell.row + 1,
            Self::Column => cell.column + 1,
        }
    }
}

pub(crate) struct Names<'a> {
    /// The user's puzzle, whose alphabet spells the values.
    pub(super) puzzle: &'a Puzzle,
    pub(super) tables: &'a Tables,
    pub(super) renaming: Option<&'a Renaming>,
}

impl Names<'_> {
    pub fn cell(&self, cell: usize) -> Cell {
        let index = self.renaming.map_or(cell, |renaming| renaming.cells[cell].into());
        self.puzzle.givens.geometry().cell(index)
    }

    pub fn value(&self, digit: usize) -> u8 {
        let code = self.renaming.map_or(digit as u8 + 1, |renaming| renaming.values[digit]);
        self.puzzle.givens.geometry().value(code)
    }

    /// The user's cells, each once, in reading order.
    pub fn sorted_cells(&self, cells: &[usize]) -> Vec<Cell> {
        let mut sorted = Vec::from_iter(cells.iter().map(|&cell| self.cell(cell)));
        sorted.sort_unstable();
        sorted.dedup();
        sorted
    }

    /// A list such as `r1c1, r1c2 and r2c1`.
    pub(super) fn cells(&self, cells: &[usize]) -> String {
        join_list(self.sorted_cells(cells), "and")
    }

    /// A list such as `r1c1, r1c2 or r2c1`.
    pub(super) fn any_of_cells(&self, cells: &[usize]) -> String {
        join_list(self.sorted_cells(cells), "or")
    }

    pub(super) fn digit(&self, digit: usize) -> String {
        self.puzzle.givens.symbol(self.value(digit))
    }

    /// A list such as `1, 2 and 3`, with the conjunction before the last digit.
    pub(super) fn digits(&self, digits: Digits, conjunction: &str) -> String {
        let mut sorted = Vec::from_iter(ones(digits));
        sorted.sort_unstable_by_key(|&digit| self.value(digit));
        join_list(sorted.into_iter().map(|digit| self.digit(digit)), conjunction)
    }

    pub(super) fn house(&self, house: usize) -> String {
        let rules = self.puzzle.rules();
        let cells = self.sorted_cells(&self.tables.houses[house].cells);
        let first = cells[0];
        let last = cells[cells.len() - 1];
        let noun = match self.tables.houses[house].kind {
            HouseKind::Row | HouseKind::Column => {
                let (kind, number) = self.line(house);
                let whole_length = match kind {
                    LineKind::Row => rules.geometry().columns(),
                    LineKind::Column => rules.geometry().rows(),
                };
                if cells.len() == whole_length {
                    return format!("{} {number}", kind.noun());
                }
                kind.noun()
            }
            HouseKind::Box => match rules.region(first) {
                Some(number) if rules.box_shape().is_some() => {
                    return format!("box {}", number + 1);
                }
                _ => "region",
            },
            HouseKind::DisjointGroup => "disjoint group",
            HouseKind::Window if first.row > 0 && first.column > 0 => "window",
            HouseKind::Window => "implied window",
            HouseKind::Extra => "full set of values",
            HouseKind::Diagonal => "diagonal",
        };
        format!("the {noun} from {first} to {last}")
    }

    /// A list such as `rows 1 and 5`, of several parallel lines.
    pub(super) fn lines(&self, houses: &[usize]) -> String {
        let (kind, _) = self.line(houses[0]);
        let mut numbers = Vec::from_iter(houses.iter().map(|&house| self.line(house).1));
        numbers.sort_unstable();
        format!("{}s {}", kind.noun(), join_list(numbers, "and"))
    }

    /// Whether a line is a row or a column of the user's grid, and its number from 1.
    fn line(&self, house: usize) -> (LineKind, usize) {
        let cells = &self.tables.houses[house].cells;
        let first = self.cell(cells[0]);
        let last = self.cell(cells[cells.len() - 1]);
        let kind = if first.row == last.row { LineKind::Row } else { LineKind::Column };
        (kind, kind.number(first))
    }

    /// The statement that a candidate is true or that it is false: `r1c2=3` or `r1c2≠3`.
    pub(super) fn statement(&self, mark: Mark, is_true: bool) -> String {
        let sign = if is_true { '=' } else { '≠' };
        format!("{}{sign}{}", self.cell(mark.cell), self.digit(mark.digit))
    }

    /// The statement that a candidate is true, such as `r1c2=3`.
    pub(super) fn placement(&self, mark: Mark) -> String {
        self.statement(mark, true)
    }
}

/// Joins items with commas, and with the conjunction before the last item.
pub(super) fn join_list(
    items: impl IntoIterator<Item = impl ToString>,
    conjunction: &str,
) -> String {
    let items = Vec::from_iter(items.into_iter().map(|item| item.to_string()));
    match &items[..] {
        [] => String::new(),
        [only] => only.clone(),
        [earlier @ .., last] => format!("{} {conjunction} {last}", earlier.join(", ")),
    }
}
