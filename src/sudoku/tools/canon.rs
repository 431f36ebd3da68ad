//! The least of the grids that are equivalent to a given one.
//!
//! The form is built a row at a time, keeping every arrangement that ties for the least rows so
//! far. Columns and stacks that have been blank so far have not shown how they should be ordered, so
//! one arrangement stands for all their orders until a row tells them apart.
//!
//! Stored forms must stay valid, so the definition never changes: blanks are lowest, and rows are
//! compared from the top left.

use smallvec::SmallVec;

use super::full_rows::{self, Opening};
use crate::sudoku::grid::Grid;
use crate::sudoku::logic::Names;
use crate::sudoku::model::Puzzle;

type NineValues = [u8; 9];

const ORDERS: [[usize; 3]; 6] = [[0, 1, 2], [1, 0, 2], [0, 2, 1], [1, 2, 0], [2, 0, 1], [2, 1, 0]];

#[derive(Clone, Copy)]
struct Arrangement {
    is_transposed: bool,
    /// The rows that have been placed, as a set, and in their order, four bits each with the last lowest.
    rows: u16,
    order: u64,
    /// The column at each place.
    columns: [[u8; 3]; 3],
    /// The columns that have been blank so far, as a set. They come first in their stacks.
    blank: u16,
    /// The new value of each old one, or 0; and how many have one.
    labels: [u8; 10],
    labelled: u8,
}

impl Puzzle {
    /// The lexicographically least grid, blanks lowest, that relabelling, permuting bands, stacks
    /// and the lines within them, and transposing make of the givens. Two puzzles are equivalent
    /// exactly when these are equal, in every release.
    ///
    /// `None` unless the puzzle is a standard 9×9 without pencil marks.
    ///
    /// ```
    /// let puzzle: quadrille::sudoku::Puzzle = format!("7{}", ".".repeat(80)).parse()?;
    /// assert!(puzzle.canonical().unwrap().to_string().ends_with("..1"));
    /// # Ok::<(), quadrille::ParseError>(())
    /// ```
    pub fn canonical(&self) -> Option<Self> {
        Some(self.canonical_with_names()?.0)
    }

    /// The same, with what its cells and digits are in this puzzle.
    pub(super) fn canonical_with_names(&self) -> Option<(Self, Names<'_>)> {
        let values =
            Some(self.givens.values()).filter(|_| self.is_standard() && !self.has_marks())?;
        let grid = |step: [usize; 2]| -> [NineValues; 9] {
            std::array::from_fn(|row| {
                std::array::from_fn(|column| values[step[0] * row + step[1] * column])
            })
        };
        let grids = [grid([9, 1]), grid([1, 9])];
        let columns = [[0, 1, 2], [3, 4, 5], [6, 7, 8]];
        let start = |is_transposed| Arrangement {
            is_transposed,
            rows: 0,
            order: 0,
            columns,
            blank: 0x1ff,
            labels: [0; 10],
            labelled: 0,
        };
        let mut tied = vec![start(false), start(true)];
        let mut form = Vec::new();
        if let Some((second_row, starts)) = full_rows::least_two(&grids) {
            form.extend((1..=9).chain(second_row));
            tied = starts.iter().map(|start| Arrangement::after(start, &grids)).collect();
        }
        for place in form.len() / 9..9 {
            let mut next = Least { row: [u8::MAX; 9], tied: Vec::new() };
            for from in &tied {
                // A band is finished before the next begins.
                let choices = (0..9).filter(|row| {
                    from.rows >> row & 1 == 0
                        && (place % 3 == 0 || row / 3 == from.row_before(0) / 3)
                });
                for row in choices {
                    let placed = Arrangement {
                        rows: from.rows | 1 << row,
                        order: from.order << 4 | u64::from(row),
                        ..*from
                    };
                    next.offer(&placed, &grids[usize::from(from.is_transposed)][usize::from(row)]);
                }
            }
            form.extend(next.row);
            tied = next.tied;
        }
        Some((Self::under(self.rules(), Grid::new(9, &form)), tied[0].names(&self.givens)))
    }
}

impl Arrangement {
    fn after(
        &Opening { is_transposed, rows, columns }: &Opening,
        grids: &[[NineValues; 9]; 2],
    ) -> Self {
        let first_row = &grids[usize::from(is_transposed)][rows[0]];
        let mut labels = [0; 10];
        for (column, label) in columns.into_iter().zip(1..) {
            labels[usize::from(first_row[usize::from(column)])] = label;
        }
        Self {
            is_transposed,
            rows: 1 << rows[0] | 1 << rows[1],
            order: (rows[0] << 4 | rows[1]) as u64,
            columns: [0, 3, 6].map(|first| [0, 1, 2].map(|at| columns[first + at])),
            blank: 0,
            labels,
            labelled: 9,
        }
    }

    /// The row that was placed this many before the last.
    fn row_before(&self, steps: usize) -> u8 {
        (self.order >> (4 * steps)) as u8 & 0xf
    }

    /// All rows must be placed.
    fn names<'a>(&self, givens: &'a Grid) -> Names<'a> {
        let cells = std::array::from_fn(|cell| {
            let row = self.row_before(8 - cell / 9);
            let column = self.columns.as_flattened()[cell % 9];
            if self.is_transposed { 9 * column + row } else { 9 * row + column }
        });
        // Values that are in no clue come last.
        let mut values = [1, 2, 3, 4, 5, 6, 7, 8, 9];
        values.sort_by_key(|&value| self.labels[usize::from(value)].wrapping_sub(1));
        Names { cells, values, givens }
    }
}

/// The least next row so far, and the arrangements that give it.
struct Least {
    row: NineValues,
    tied: Vec<Arrangement>,
}

impl Least {
    /// Tries a row under each order of the columns that were undecided.
    fn offer(&mut self, from: &Arrangement, row: &NineValues) {
        let was_blank = |column: u8| from.blank >> column & 1 == 1;
        let is_blank = |column: u8| was_blank(column) && row[usize::from(column)] == 0;
        let inner = from.columns.map(|stack| orders(stack.map(was_blank), stack.map(is_blank)));
        let stacks =
            |test: &dyn Fn(u8) -> bool| from.columns.map(|stack| stack.into_iter().all(test));
        let blank =
            (0..9).filter(|&column| is_blank(column)).fold(0, |set, column| set | 1 << column);
        for outer in orders(stacks(&was_blank), stacks(&is_blank)) {
            let choices = outer.map(|stack| (from.columns[stack], &inner[stack][..]));
            self.place(Arrangement { blank, ..*from }, row, &choices, [0; 9]);
        }
    }

    /// Places the stacks that are left, each in one of its orders.
    fn place(
        &mut self,
        from: Arrangement,
        row: &NineValues,
        left: &[([u8; 3], &[[usize; 3]])],
        mut made: NineValues,
    ) {
        let Some(((columns, orders), later)) = left.split_first() else {
            if made < self.row {
                self.row = made;
                self.tied.clear();
            }
            return self.tied.push(from);
        };
        let place = 2 - later.len();
        for order in *orders {
            let mut next = from;
            next.columns[place] = order.map(|at| columns[at]);
            for at in 0..3 {
                let value = usize::from(row[usize::from(next.columns[place][at])]);
                if value != 0 && next.labels[value] == 0 {
                    next.labelled += 1;
                    next.labels[value] = next.labelled;
                }
                made[3 * place + at] = next.labels[value];
            }
            if made[..3 * place + 3] <= self.row[..3 * place + 3] {
                self.place(next, row, later, made);
            }
        }
    }
}

/// The orders of three things worth trying. Only the undecided ones, which come first, may move;
/// those that are still blank go to the front, and their order does not matter.
fn orders(is_undecided: [bool; 3], is_blank: [bool; 3]) -> SmallVec<[[usize; 3]; 6]> {
    let is_worthwhile = |order: &[usize; 3]| {
        let is_settled = |at: usize| {
            !is_blank[order[at + 1]] || (is_blank[order[at]] && order[at] < order[at + 1])
        };
        (0..3).all(|at| is_undecided[at] || order[at] == at) && is_settled(0) && is_settled(1)
    };
    ORDERS.into_iter().take(if is_undecided[1] { 6 } else { 1 }).filter(is_worthwhile).collect()
}
