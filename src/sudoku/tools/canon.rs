//! The least of the grids that are equivalent to a given one.
//!
//! The form is built a row at a time, keeping every arrangement that ties for the least rows so
//! far. Columns and stacks that have been blank so far have not shown how they should be ordered, so
//! one arrangement stands for all their orders until a row tells them apart.
//!
//! Stored forms must stay valid, so the definition never changes: blanks are lowest, and rows are
//! compared from the top left.

use std::array::from_fn;

use super::full_rows::{self, Opening};
use crate::runtime::ones;
use crate::sudoku::grid::Grid;
use crate::sudoku::logic::Names;
use crate::sudoku::model::Puzzle;

type Row = [u8; 9];
/// A grid and its transpose.
type Orientations = [[Row; 9]; 2];
/// An order of three columns or stacks.
type Permutation = [usize; 3];

const PERMUTATIONS: [Permutation; 6] =
    [[0, 1, 2], [1, 0, 2], [0, 2, 1], [1, 2, 0], [2, 0, 1], [2, 1, 0]];

/// A way to transform the grid, as far as the rows that have been placed decide it.
#[derive(Clone, Copy)]
struct Arrangement {
    is_transposed: bool,
    /// The rows that have been placed, as a set.
    placed_rows: u16,
    /// The rows that have been placed, in order: four bits each, with the last row lowest.
    row_order: u64,
    /// The column at each place, by stack.
    columns: [[u8; 3]; 3],
    /// The columns that have been blank so far, as a set. They come first in their stacks.
    blank_columns: u16,
    /// The new value of each old value, or 0 if it has none yet.
    labels: [u8; 10],
    /// How many values have a label.
    label_count: u8,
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
        self.canonical_with_names().map(|(form, _)| form)
    }

    /// The canonical form, with the map from its cells and digits back to those of this puzzle.
    pub(super) fn canonical_with_names(&self) -> Option<(Self, Names<'_>)> {
        if !self.is_standard() || self.has_marks() {
            return None;
        }
        let values = self.givens.values();
        let grids: Orientations = [
            from_fn(|row| from_fn(|column| values[9 * row + column])),
            from_fn(|row| from_fn(|column| values[9 * column + row])),
        ];
        let mut form = Vec::new();
        let mut tied =
            vec![Arrangement::START, Arrangement { is_transposed: true, ..Arrangement::START }];
        if let Some(openings) = full_rows::least_openings(&grids) {
            form.extend(1..=9);
            form.extend(openings.second_row);
            tied =
                openings.tied.iter().map(|opening| Arrangement::after(opening, &grids)).collect();
        }
        for place in form.len() / 9..9 {
            let next = LeastRow::find(&tied, place, &grids);
            form.extend(next.row);
            tied = next.tied;
        }
        Some((Self::under(self.rules(), Grid::new(9, &form)), tied[0].names(&self.givens)))
    }
}

impl Arrangement {
    /// The arrangement before any row is placed.
    const START: Self = Self {
        is_transposed: false,
        placed_rows: 0,
        row_order: 0,
        columns: [[0, 1, 2], [3, 4, 5], [6, 7, 8]],
        blank_columns: 0x1ff,
        labels: [0; 10],
        label_count: 0,
    };

    /// The arrangement after the first two rows of a full grid.
    fn after(opening: &Opening, grids: &Orientations) -> Self {
        let Opening { is_transposed, rows: [first, second], columns } = *opening;
        let first_row = &grids[usize::from(is_transposed)][first];
        let mut labels = [0; 10];
        for (column, label) in columns.into_iter().zip(1..) {
            labels[usize::from(first_row[usize::from(column)])] = label;
        }
        Self {
            is_transposed,
            placed_rows: 1 << first | 1 << second,
            row_order: (first << 4 | second) as u64,
            columns: from_fn(|stack| from_fn(|offset| columns[3 * stack + offset])),
            blank_columns: 0,
            labels,
            label_count: 9,
        }
    }

    /// The row that was placed this many steps before the last row.
    fn row_before(&self, steps: usize) -> u8 {
        (self.row_order >> (4 * steps)) as u8 & 0xf
    }

    /// The map back to the original grid. All rows must be placed.
    fn names<'a>(&self, givens: &'a Grid) -> Names<'a> {
        let cells = from_fn(|cell| {
            let row = self.row_before(8 - cell / 9);
            let column = self.columns.as_flattened()[cell % 9];
            if self.is_transposed { 9 * column + row } else { 9 * row + column }
        });
        // Values that are in no clue have no label, and come last.
        let mut values = [1, 2, 3, 4, 5, 6, 7, 8, 9];
        values.sort_by_key(|&value| match self.labels[usize::from(value)] {
            0 => u8::MAX,
            label => label,
        });
        Names { cells, values, givens }
    }
}

/// The least next row so far, and the arrangements that give it.
struct LeastRow {
    row: Row,
    tied: Vec<Arrangement>,
}

/// The columns of a stack, and the orders of them that are worth trying.
struct StackChoices {
    columns: [u8; 3],
    orders: Orders,
}

/// Some of the [`PERMUTATIONS`], with a bit for each.
#[derive(Clone, Copy)]
struct Orders(u64);

impl Orders {
    const ONLY_IDENTITY: Self = Self(1);

    #[inline]
    fn iter(self) -> impl Iterator<Item = Permutation> {
        ones(self.0).map(|index| PERMUTATIONS[index])
    }
}

impl LeastRow {
    /// The least row that any of the arrangements can put at this place.
    fn find(arrangements: &[Arrangement], place: usize, grids: &Orientations) -> Self {
        let mut least = Self { row: [u8::MAX; 9], tied: Vec::new() };
        let starts_band = place.is_multiple_of(3);
        for before in arrangements {
            let grid = &grids[usize::from(before.is_transposed)];
            for row in 0..9 {
                let is_placed = before.placed_rows >> row & 1 == 1;
                // A band is finished before the next begins.
                if is_placed || (!starts_band && row / 3 != before.row_before(0) / 3) {
                    continue;
                }
                let with_row = Arrangement {
                    placed_rows: before.placed_rows | 1 << row,
                    row_order: before.row_order << 4 | u64::from(row),
                    ..*before
                };
                least.try_row(&with_row, &grid[usize::from(row)]);
            }
        }
        least
    }

    /// Tries a row under each order of the columns that were undecided.
    fn try_row(&mut self, arrangement: &Arrangement, row: &Row) {
        let stacks = arrangement.columns;
        let was_blank = |column: u8| arrangement.blank_columns >> column & 1 == 1;
        let is_blank = |column: u8| was_blank(column) && row[usize::from(column)] == 0;
        let mut column_orders = [Orders::ONLY_IDENTITY; 3];
        for (orders, stack) in column_orders.iter_mut().zip(stacks) {
            *orders = orders_to_try(stack.map(was_blank), stack.map(is_blank));
        }
        let stack_orders = orders_to_try(
            stacks.map(|stack| stack.into_iter().all(was_blank)),
            stacks.map(|stack| stack.into_iter().all(is_blank)),
        );
        let blank_columns =
            (0..9).filter(|&column| is_blank(column)).fold(0, |set, column| set | 1 << column);
        for stack_order in stack_orders.iter() {
            let choices = stack_order
                .map(|stack| StackChoices { columns: stacks[stack], orders: column_orders[stack] });
            self.place_stacks(Arrangement { blank_columns, ..*arrangement }, row, &choices, [0; 9]);
        }
    }

    /// Places the `remaining` stacks, each in each of its orders. `relabelled` is the new row as far
    /// as the stacks before them make it.
    fn place_stacks(
        &mut self,
        arrangement: Arrangement,
        row: &Row,
        remaining: &[StackChoices],
        mut relabelled: Row,
    ) {
        let Some((stack, later)) = remaining.split_first() else {
            if relabelled < self.row {
                self.row = relabelled;
                self.tied.clear();
            }
            self.tied.push(arrangement);
            return;
        };
        let place = 2 - later.len();
        for order in stack.orders.iter() {
            let mut next = arrangement;
            next.columns[place] = order.map(|offset| stack.columns[offset]);
            for offset in 0..3 {
                let value = usize::from(row[usize::from(next.columns[place][offset])]);
                if value != 0 && next.labels[value] == 0 {
                    next.label_count += 1;
                    next.labels[value] = next.label_count;
                }
                relabelled[3 * place + offset] = next.labels[value];
            }
            let known = 3 * place + 3;
            if relabelled[..known] <= self.row[..known] {
                self.place_stacks(next, row, later, relabelled);
            }
        }
    }
}

/// The orders of three columns or stacks that are worth trying. Only the undecided ones, which come
/// first, may move. Those that are still blank go to the front, and keep their order.
#[inline]
fn orders_to_try(is_undecided: [bool; 3], is_blank: [bool; 3]) -> Orders {
    let may_precede =
        |left: usize, right: usize| !is_blank[right] || (is_blank[left] && left < right);
    let is_worthwhile = |order: &Permutation| {
        let moves_only_undecided = (0..3).all(|place| is_undecided[place] || order[place] == place);
        moves_only_undecided && may_precede(order[0], order[1]) && may_precede(order[1], order[2])
    };
    // With fewer than two undecided, only the first permutation, the identity, is possible.
    let possible = if is_undecided[1] { PERMUTATIONS.len() } else { 1 };
    let mut orders = Orders(0);
    for (index, order) in PERMUTATIONS[..possible].iter().enumerate() {
        if is_worthwhile(order) {
            orders.0 |= 1 << index;
        }
    }
    orders
}
