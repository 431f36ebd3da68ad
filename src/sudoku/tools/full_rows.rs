//! The first two rows of the canonical form of a full grid.
//!
//! Any full row can be relabelled as 1 to 9, so the first row rules out no order of the columns. The
//! second then says, for each place, at which place of the first row its value is. Columns are placed
//! only as that asks for them, each as far left as it can go, which leaves a few dozen orders to try.

const UNPLACED: u8 = u8::MAX;

/// Two rows of a band, and the column at each place.
#[derive(Clone, Copy)]
pub(super) struct Opening {
    pub is_transposed: bool,
    pub rows: [usize; 2],
    pub columns: [u8; 9],
}

/// The least second row and all openings that give it, if each line of the grid and of its transpose
/// has every value.
pub(super) fn least_two(grids: &[[[u8; 9]; 9]; 2]) -> Option<([u8; 9], Vec<Opening>)> {
    let is_full =
        |row: &[u8; 9]| row.iter().fold(0, |set, value| set | 1 << value) == 0b11_1111_1110;
    if !grids.as_flattened().iter().all(is_full) {
        return None;
    }
    let mut search = Search { below: [0; 9], least: [u8::MAX; 9], tied: Vec::new() };
    for (grid, is_transposed) in grids.iter().zip([false, true]) {
        for first in 0..9 {
            let mut column_of = [0; 10];
            (0..)
                .zip(grid[first])
                .for_each(|(column, value)| column_of[usize::from(value)] = column);
            for second in [1, 2].map(|step| first / 3 * 3 + (first + step) % 3) {
                search.below = grid[second].map(|value| column_of[usize::from(value)]);
                let opening =
                    Opening { is_transposed, rows: [first, second], columns: [UNPLACED; 9] };
                let blank = Partial {
                    opening,
                    places: [UNPLACED; 9],
                    stacks: [UNPLACED; 3],
                    stacks_placed: 0,
                    row: [0; 9],
                };
                search.extend(blank, 0);
            }
        }
    }
    Some((search.least, search.tied))
}

#[derive(Clone, Copy)]
struct Partial {
    opening: Opening,
    /// The place of each column, and of each stack.
    places: [u8; 9],
    stacks: [u8; 3],
    stacks_placed: u8,
    /// The second row so far.
    row: [u8; 9],
}

impl Partial {
    /// The place of a column, which is the first that it can take unless it has one.
    fn place(&mut self, column: u8) -> u8 {
        let own = usize::from(column);
        let stack = usize::from(column / 3);
        if self.stacks[stack] == UNPLACED {
            (self.stacks[stack], self.stacks_placed) = (self.stacks_placed, self.stacks_placed + 1);
        }
        if self.places[own] == UNPLACED {
            let mut place = 3 * self.stacks[stack];
            while self.opening.columns[usize::from(place)] != UNPLACED {
                place += 1;
            }
            self.places[own] = place;
            self.opening.columns[usize::from(place)] = column;
        }
        self.places[own]
    }
}

struct Search {
    /// For each column, the one whose value in the first row it has in the second.
    below: [u8; 9],
    least: [u8; 9],
    tied: Vec<Opening>,
}

impl Search {
    /// Tries every way to make the second row from this place on.
    fn extend(&mut self, mut from: Partial, mut place: usize) {
        while place < 9 && from.opening.columns[place] != UNPLACED {
            from.row[place] = 1 + from.place(self.below[usize::from(from.opening.columns[place])]);
            // The places that are still 0 cannot make it greater.
            if from.row > self.least {
                return;
            }
            place += 1;
        }
        if place == 9 {
            if from.row < self.least {
                self.least = from.row;
                self.tied.clear();
            }
            return self.tied.push(from.opening);
        }
        for column in 0..9 {
            let stack = from.stacks[column / 3].min(from.stacks_placed);
            if from.places[column] == UNPLACED && usize::from(stack) == place / 3 {
                let mut next = from;
                next.place(column as u8);
                self.extend(next, place);
            }
        }
    }
}
