//! The fillings of one box, and the column splits that agree within a stack.

use super::Candidates;
use super::splits::{PARTNERS, SPLITS, Split, TABLES, TRIOS};
use crate::runtime::ones;
use crate::sudoku::grid::nine::ALL;

/// The digits in the top and the middle cell of a column.
#[derive(Clone, Copy, Default)]
struct Column {
    top: u16,
    middle: u16,
}

/// The ways to place one set of three digits in a column, within the candidates.
#[derive(Clone, Copy)]
struct Trio {
    digits: u16,
    count: u8,
    ways: [Column; 6],
}

/// A set of splits.
#[derive(Clone, Copy, Default)]
struct Splits([u64; SPLITS.div_ceil(64)]);

impl Splits {
    #[inline]
    fn insert(&mut self, split: Split) {
        self.0[usize::from(split / 64)] |= 1 << (split % 64);
    }

    #[inline]
    fn contains(&self, split: Split) -> bool {
        self.0[usize::from(split / 64)] >> (split % 64) & 1 == 1
    }

    fn ascending(&self) -> Vec<Split> {
        let mut splits = Vec::with_capacity(32);
        for (word, &bits) in self.0.iter().enumerate().filter(|(_, bits)| **bits != 0) {
            splits.extend(ones(bits).map(|bit| (64 * word + bit) as Split));
        }
        splits
    }
}

/// The ways to fill one box. A row split and a column split together are one filling.
#[derive(Clone)]
pub(super) struct Fillings {
    /// The trios of the three columns in turn, after one that stands for a set that cannot be placed.
    trios: Vec<Trio>,
    /// Per column and set of three digits, its place in `trios`.
    places: [[u8; TRIOS]; 3],
    /// The column splits that have a filling.
    fitting: Splits,
    /// How many splits `fitting` has.
    fitting_count: usize,
}

impl Fillings {
    pub fn new(cells: &Candidates, band: usize, stack: usize) -> Self {
        let tables = &*TABLES;
        let rank = |set: u16| usize::from(tables.rank[usize::from(set)]);
        let mut trios = Vec::with_capacity(32);
        let mut places = [[0; TRIOS]; 3];
        let mut ends = [0; 3];
        trios.push(Trio { digits: 0, count: 0, ways: [Column::default(); 6] });
        for column in 0..3 {
            let first = 27 * band + 3 * stack + column;
            for top in digits(cells[first]) {
                for middle in digits(cells[first + 9] & !top) {
                    for bottom in digits(cells[first + 18] & !top & !middle) {
                        let set = top | middle | bottom;
                        let place = &mut places[column][rank(set)];
                        if *place == 0 {
                            *place = trios.len() as u8;
                            trios.push(Trio { digits: set, ..trios[0] });
                        }
                        let trio = &mut trios[usize::from(*place)];
                        trio.ways[usize::from(trio.count)] = Column { top, middle };
                        trio.count += 1;
                    }
                }
            }
            ends[column] = trios.len();
        }
        let mut fitting = Splits::default();
        let mut fitting_count = 0;
        for left in &trios[1..ends[0]] {
            for centre in &trios[ends[0]..ends[1]] {
                if centre.digits & left.digits != 0 {
                    continue;
                }
                let right_digits = ALL ^ left.digits ^ centre.digits;
                if places[2][rank(right_digits)] != 0 {
                    fitting.insert(tables.number(left.digits, centre.digits));
                    fitting_count += 1;
                }
            }
        }
        Self { trios, places, fitting, fitting_count }
    }

    /// For each column, the ways to place the digits that a column split gives it.
    #[inline]
    fn ways(&self, columns: Split) -> [&[Column]; 3] {
        let tables = &*TABLES;
        let mut ways = [&[][..]; 3];
        for (column, set) in tables.sets[usize::from(columns)].into_iter().enumerate() {
            let place = self.places[column][usize::from(tables.rank[usize::from(set)])];
            let trio = &self.trios[usize::from(place)];
            ways[column] = &trio.ways[..trio.count.into()];
        }
        ways
    }

    /// The number of fillings that have this column split.
    pub fn count(&self, columns: Split) -> usize {
        self.ways(columns).iter().map(|ways| ways.len()).product()
    }

    /// Visits the row splits that fit a column split.
    #[inline]
    pub fn for_each_row_split(&self, columns: Split, mut visit: impl FnMut(Split)) {
        let tables = &*TABLES;
        let [left_ways, centre_ways, right_ways] = self.ways(columns);
        for left in left_ways {
            for centre in centre_ways {
                for right in right_ways {
                    let top_row = left.top | centre.top | right.top;
                    let middle_row = left.middle | centre.middle | right.middle;
                    visit(tables.number(top_row, middle_row));
                }
            }
        }
    }
}

/// Each digit of a set, as a set. Going by way of its position costs a small count 5% more.
fn digits(mut set: u16) -> impl Iterator<Item = u16> + Clone {
    std::iter::from_fn(move || {
        if set == 0 {
            return None;
        }
        let digit = set & set.wrapping_neg();
        set ^= digit;
        Some(digit)
    })
}

/// A column split for each box of a stack, from the top.
pub(super) type Triple = [Split; 3];

/// One stack of boxes.
pub(super) struct Stack {
    pub boxes: [Fillings; 3],
    /// The triples that give every column every digit, with a filling for every box.
    pub triples: Vec<Triple>,
    /// Per box, the column splits that are in some triple.
    pub used: [Vec<Split>; 3],
    /// Per box, the number of fillings of a typical column split in `used`.
    pub typical_fillings: [f64; 3],
}

impl Stack {
    pub fn new(cells: &Candidates, stack: usize) -> Self {
        let boxes = [0, 1, 2].map(|band| Fillings::new(cells, band, stack));
        let tables = &*TABLES;
        // The box with the fewest fitting splits goes first.
        let mut order = [0, 1, 2];
        order.sort_unstable_by_key(|&band| (boxes[band].fitting_count, band));
        let [tight, middle, loose] = order;
        let mut triples = Vec::with_capacity(32);
        let mut used = [Splits::default(); 3];
        let mut add = |splits: [Split; 3]| {
            let mut triple = [0; 3];
            for (band, split) in order.into_iter().zip(splits) {
                used[band].insert(split);
                triple[band] = split;
            }
            triples.push(triple);
        };
        let firsts = boxes[tight].fitting.ascending();
        if boxes[middle].fitting_count < PARTNERS {
            // So few splits are quicker to try than all the partners of each first split.
            let seconds = boxes[middle].fitting.ascending();
            for first in firsts {
                let first_sets = tables.sets[usize::from(first)];
                for &second in &seconds {
                    if let Some(third) =
                        tables.completion(first_sets, tables.sets[usize::from(second)])
                        && boxes[loose].fitting.contains(third)
                    {
                        add([first, second, third]);
                    }
                }
            }
        } else {
            for first in firsts {
                for &(second, third) in tables.partners(first) {
                    if boxes[middle].fitting.contains(second) & boxes[loose].fitting.contains(third)
                    {
                        add([first, second, third]);
                    }
                }
            }
        }
        let used = used.map(|used| used.ascending());
        let typical =
            |band: usize| used[band].first().map_or(0.0, |&split| boxes[band].count(split) as f64);
        Self { typical_fillings: [0, 1, 2].map(typical), boxes, triples, used }
    }
}
