//! The first two rows of the canonical form of a full grid.
//!
//! Any full row can be relabelled as 1 to 9, so the first row rules out no order of the columns. The
//! second then says, for each place, at which place of the first row its value is. Columns are placed
//! only as that asks for them, each as far left as it can go, which leaves a few dozen orders to try.

const UNPLACED: u8 = u8::MAX;
/// The values 1 to 9 as a set.
const ALL_VALUES: u16 = 0b11_1111_1110;

/// A choice of the first two rows, which are of one band, and of the order of the columns.
#[derive(Clone, Copy)]
pub(super) struct Opening {
    pub is_transposed: bool,
    pub rows: [usize; 2],
    /// The column at each place.
    pub columns: [u8; 9],
}

/// The least second row, and all openings that give it.
pub(super) struct LeastOpenings {
    pub second_row: [u8; 9],
    pub tied: Vec<Opening>,
}

/// Takes a grid and its transpose. Returns `None` unless each row of both has every value.
pub(super) fn least_openings(grids: &[[[u8; 9]; 9]; 2]) -> Option<LeastOpenings> {
    let is_full = |row: &[u8; 9]| row.iter().fold(0, |set, value| set | 1 << value) == ALL_VALUES;
    if !grids.as_flattened().iter().all(is_full) {
        return None;
    }
    let mut least = LeastOpenings { second_row: [u8::MAX; 9], tied: Vec::new() };
    for (grid, is_transposed) in grids.iter().zip([false, true]) {
        for first in 0..9 {
            let mut column_of_value = [0; 10];
            for (column, value) in (0..).zip(grid[first]) {
                column_of_value[usize::from(value)] = column;
            }
            let band_start = first / 3 * 3;
            for step in [1, 2] {
                let second = band_start + (first + step) % 3;
                let sources = grid[second].map(|value| column_of_value[usize::from(value)]);
                least.extend(PartialOpening::new(is_transposed, [first, second]), 0, &sources);
            }
        }
    }
    Some(least)
}

/// An opening in which only some columns have a place.
#[derive(Clone, Copy)]
struct PartialOpening {
    opening: Opening,
    column_places: [u8; 9],
    stack_places: [u8; 3],
    stacks_placed: u8,
    /// The second row so far, with 0 where it is not known.
    second_row: [u8; 9],
}

impl PartialOpening {
    fn new(is_transposed: bool, rows: [usize; 2]) -> Self {
        Self {
            opening: Opening { is_transposed, rows, columns: [UNPLACED; 9] },
            column_places: [UNPLACED; 9],
            stack_places: [UNPLACED; 3],
            stacks_placed: 0,
            second_row: [0; 9],
        }
    }

    /// Puts a column at the first place that it can take, unless it has a place. Returns its place.
    fn place_column(&mut self, column: u8) -> u8 {
        let index = usize::from(column);
        let stack = usize::from(column / 3);
        if self.stack_places[stack] == UNPLACED {
            self.stack_places[stack] = self.stacks_placed;
            self.stacks_placed += 1;
        }
        if self.column_places[index] == UNPLACED {
            let mut place = 3 * self.stack_places[stack];
            while self.opening.columns[usize::from(place)] != UNPLACED {
                place += 1;
            }
            self.column_places[index] = place;
            self.opening.columns[usize::from(place)] = column;
        }
        self.column_places[index]
    }
}

impl LeastOpenings {
    /// Tries every way to make the second row from `place` on. For each column, `sources` has the
    /// column in which the first row holds the value that the second row holds in this one.
    fn extend(&mut self, mut partial: PartialOpening, mut place: usize, sources: &[u8; 9]) {
        while place < 9 && partial.opening.columns[place] != UNPLACED {
            let column = partial.opening.columns[place];
            let source_place = partial.place_column(sources[usize::from(column)]);
            partial.second_row[place] = source_place + 1;
            // The places that are still 0 cannot make the row compare greater.
            if partial.second_row > self.second_row {
                return;
            }
            place += 1;
        }
        if place == 9 {
            if partial.second_row < self.second_row {
                self.second_row = partial.second_row;
                self.tied.clear();
            }
            self.tied.push(partial.opening);
            return;
        }
        for column in 0..9 {
            // A stack that has no place would take the next free one.
            let stack_place = partial.stack_places[column / 3].min(partial.stacks_placed);
            if partial.column_places[column] == UNPLACED && usize::from(stack_place) == place / 3 {
                let mut next = partial;
                next.place_column(column as u8);
                self.extend(next, place, sources);
            }
        }
    }
}
