//! The least of the grids that are equivalent to a given one.
//!
//! The form is built a row at a time, keeping every arrangement that ties for the least rows so
//! far. Columns and stacks that have been blank so far have not shown how they should be ordered, so
//! one arrangement stands for all their orders until a row tells them apart.
//!
//! Stored forms must stay valid, so the definition never changes: blanks are lowest, and rows are
//! compared from the top left.

use std::array::from_fn;
use std::sync::LazyLock;

use super::full_rows::{self, Opening};
use super::small_canon::{SMALL_SIDES, least_equivalent};
use crate::runtime::ones;
use crate::sudoku::grid::Grid;
use crate::sudoku::logic::ladder::Renaming;
use crate::sudoku::model::Puzzle;

type Row = [u8; 9];
/// A grid and its transpose.
type Orientations = [[Row; 9]; 2];
/// An order of three columns or stacks.
type Permutation = [usize; 3];

const PERMUTATIONS: [Permutation; 6] =
    [[0, 1, 2], [1, 0, 2], [0, 2, 1], [1, 2, 0], [2, 0, 1], [2, 1, 0]];

/// Few puzzles have more arrangements than this that tie.
const USUAL_TIES: usize = 24;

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
    /// `None` unless the puzzle is a plain 4×4, 6×6 or 9×9 without pencil marks. A 6×6 is not transposed.
    ///
    /// ```
    /// let puzzle: quadrille::sudoku::Puzzle = format!("7{}", ".".repeat(80)).parse()?;
    /// assert!(puzzle.canonical().unwrap().to_string().ends_with("..1"));
    /// # Ok::<(), quadrille::ParseError>(())
    /// ```
    pub fn canonical(&self) -> Option<Self> {
        if SMALL_SIDES.contains(&self.rules().side())
            && self.rules().is_plain()
            && !self.has_marks()
        {
            return Some(least_equivalent(self));
        }
        self.canonical_with_renaming().map(|(form, _)| form)
    }

    /// The canonical form, with the map from its cells and digits back to those of this puzzle.
    pub(super) fn canonical_with_renaming(&self) -> Option<(Self, Renaming)> {
        if !self.is_standard() || self.has_marks() {
            return None;
        }
        let values = self.givens.values();
        let grids: Orientations = [
            from_fn(|row| from_fn(|column| values[9 * row + column])),
            from_fn(|row| from_fn(|column| values[9 * column + row])),
        ];
        let mut form = [[0; 9]; 9];
        let mut first_open = 0;
        let mut tied = Vec::with_capacity(USUAL_TIES);
        if let Some(openings) = full_rows::least_openings(&grids) {
            form[0] = [1, 2, 3, 4, 5, 6, 7, 8, 9];
            form[1] = openings.second_row;
            first_open = 2;
            tied.extend(openings.tied.iter().map(|opening| Arrangement::after(opening, &grids)));
        } else {
            tied.extend([
                Arrangement::START,
                Arrangement { is_transposed: true, ..Arrangement::START },
            ]);
        }
        let filled = grids.map(|grid| grid.map(|row| filled_columns(&row)));
        let mut least = LeastRow {
            row: 0,
            tied: Vec::with_capacity(USUAL_TIES),
            most_blank: Vec::with_capacity(USUAL_TIES),
        };
        for (place, row) in form.iter_mut().enumerate().skip(first_open) {
            least.find(&tied, place, &grids, &filled);
            *row = from_fn(|column| (least.row >> (4 * (8 - column))) as u8 & 0xf);
            std::mem::swap(&mut tied, &mut least.tied);
        }
        Some((Self::under(self.rules(), Grid::new(9, form.as_flattened())), tied[0].renaming()))
    }
}

/// The columns in which a row has a given, as a set.
fn filled_columns(row: &Row) -> u16 {
    (0..9).fold(0, |set, column| set | u16::from(row[column] != 0) << column)
}

/// The members of a set of columns that are in the stack of this column.
fn in_stack_of(column: u8, set: u16) -> u16 {
    set & [0o007, 0o070, 0o700, 0][usize::from(column / 3 % 4)]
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

    /// The most blanks with which a row can start, if it has givens in these columns.
    #[inline]
    fn leading_blanks(&self, filled: u16) -> u8 {
        let mut blanks = 0;
        // Of the stacks that have been blank, the least that this row puts into any that it does not leave blank.
        let mut fewest_givens = None;
        for stack in self.columns {
            let undecided = in_stack_of(stack[0], self.blank_columns);
            let givens = COUNTS[usize::from(undecided & filled) % 512];
            let undecided_count = COUNTS[usize::from(undecided) % 512];
            if undecided_count == 3 && givens > 0 {
                fewest_givens = Some(givens.min(fewest_givens.unwrap_or(3)));
                continue;
            }
            if undecided_count < 3 && fewest_givens.is_some() {
                break;
            }
            if givens > 0 {
                return blanks + undecided_count - givens;
            }
            for column in stack {
                if filled >> column & 1 == 1 {
                    return blanks;
                }
                blanks += 1;
            }
        }
        blanks + 3 - fewest_givens.unwrap_or(3)
    }

    /// The map back to the original grid. All rows must be placed.
    fn renaming(&self) -> Renaming {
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
        Renaming { cells, values }
    }
}

/// The least next row so far, and the arrangements that give it.
struct LeastRow {
    /// Four bits for each value, with the first value highest.
    row: u64,
    tied: Vec<Arrangement>,
    /// The pairs of the index of an arrangement and a row that can start with the most blanks.
    most_blank: Vec<(usize, u8)>,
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
    /// Finds the least row that any of the arrangements can put at this place.
    fn find(
        &mut self,
        arrangements: &[Arrangement],
        place: usize,
        grids: &Orientations,
        filled: &[[u16; 9]; 2],
    ) {
        self.row = u64::MAX;
        self.tied.clear();
        self.most_blank.clear();
        let mut most_blanks = 0;
        for (index, before) in arrangements.iter().enumerate() {
            // A band is finished before the next begins.
            let rows = if place.is_multiple_of(3) {
                0x1ff
            } else {
                in_stack_of(before.row_before(0), 0x1ff)
            };
            for row in ones((rows & !before.placed_rows).into()) {
                let blanks = before.leading_blanks(filled[usize::from(before.is_transposed)][row]);
                if blanks > most_blanks {
                    most_blanks = blanks;
                    self.most_blank.clear();
                }
                if blanks == most_blanks {
                    self.most_blank.push((index, row as u8));
                }
            }
        }
        for next in 0..self.most_blank.len() {
            let (index, row) = self.most_blank[next];
            let before = &arrangements[index];
            let with_row = Arrangement {
                placed_rows: before.placed_rows | 1 << row,
                row_order: before.row_order << 4 | u64::from(row),
                ..*before
            };
            let orientation = usize::from(before.is_transposed);
            self.try_row(
                &with_row,
                &grids[orientation][usize::from(row)],
                filled[orientation][usize::from(row)],
            );
        }
    }

    /// Tries a row under each order of the columns that were undecided.
    fn try_row(&mut self, arrangement: &Arrangement, row: &Row, filled: u16) {
        let stacks = arrangement.columns;
        let blank_columns = arrangement.blank_columns & !filled;
        let mut column_orders = [Orders::ONLY_IDENTITY; 3];
        let mut undecided_stacks = 0;
        let mut blank_stacks = 0;
        for (place, stack) in stacks.into_iter().enumerate() {
            let undecided =
                usize::from(COUNTS[usize::from(in_stack_of(stack[0], arrangement.blank_columns))]);
            let blank = (0..3).fold(0, |set, offset| {
                set | usize::from(blank_columns >> stack[offset] & 1) << offset
            });
            column_orders[place] = ORDERS_TO_TRY[undecided][blank];
            undecided_stacks += usize::from(undecided == 3);
            blank_stacks |= usize::from(blank == 0b111) << place;
        }
        for stack_order in ORDERS_TO_TRY[undecided_stacks][blank_stacks].iter() {
            let choices = stack_order
                .map(|stack| StackChoices { columns: stacks[stack], orders: column_orders[stack] });
            self.place_stacks(Arrangement { blank_columns, ..*arrangement }, row, &choices, 0);
        }
    }

    /// Places the `remaining` stacks, each in each of its orders. `relabelled` is the new row as far
    /// as the stacks before them make it.
    fn place_stacks(
        &mut self,
        arrangement: Arrangement,
        row: &Row,
        remaining: &[StackChoices],
        relabelled: u64,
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
            let mut longer = relabelled;
            next.columns[place] = order.map(|offset| stack.columns[offset]);
            for offset in 0..3 {
                let value = usize::from(row[usize::from(next.columns[place][offset])]);
                if value != 0 && next.labels[value] == 0 {
                    next.label_count += 1;
                    next.labels[value] = next.label_count;
                }
                longer = longer << 4 | u64::from(next.labels[value]);
            }
            if longer <= self.row >> (12 * later.len()) {
                self.place_stacks(next, row, later, longer);
            }
        }
    }
}

/// The size of each set of columns.
const COUNTS: [u8; 512] = {
    let mut counts = [0; 512];
    let mut set = 0;
    while set < counts.len() {
        counts[set] = set.count_ones() as u8;
        set += 1;
    }
    counts
};

/// [`orders_to_try`] for each number of undecided ones, and each set of blank ones.
static ORDERS_TO_TRY: LazyLock<[[Orders; 8]; 4]> = LazyLock::new(|| {
    from_fn(|undecided| {
        from_fn(|blank| {
            orders_to_try(
                from_fn(|place| place < undecided),
                from_fn(|place| blank >> place & 1 == 1),
            )
        })
    })
});

/// The orders of three columns or stacks that are worth trying. Only the undecided ones, which come
/// first, may move. Those that are still blank go to the front, and keep their order.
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
