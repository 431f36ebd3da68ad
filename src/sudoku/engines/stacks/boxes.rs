//! The fillings of one box, and the column splits that agree within a stack.

use super::Candidates;
use super::splits::{SPLITS, Split, TABLES, TRIOS};
use crate::runtime::ones;
use crate::sudoku::grid::nine::ALL;

/// The digits in the top and the middle cell of a column.
type Column = (u16, u16);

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

/// A row split and a column split together are one filling of a box.
#[derive(Clone)]
pub(super) struct Fillings {
    /// The first stands for a set that cannot be placed.
    trios: Vec<Trio>,
    /// Per column and set of three digits, its place in `trios`.
    places: [[u8; TRIOS]; 3],
    /// The column splits that have a filling, and how many those are.
    fitting: Splits,
    fitting_count: usize,
}

impl Fillings {
    pub fn new(cells: &Candidates, band: usize, stack: usize) -> Self {
        let tables = &*TABLES;
        let rank = |set: u16| usize::from(tables.rank[usize::from(set)]);
        let mut trios = Vec::with_capacity(32);
        let mut places = [[0; TRIOS]; 3];
        let mut ends = [0; 3];
        trios.push(Trio { digits: 0, count: 0, ways: [(0, 0); 6] });
        for column in 0..3 {
            let first = 27 * band + 3 * stack + column;
            for a in digits(cells[first]) {
                for b in digits(cells[first + 9] & !a) {
                    for c in digits(cells[first + 18] & !a & !b) {
                        let place = &mut places[column][rank(a | b | c)];
                        if *place == 0 {
                            *place = trios.len() as u8;
                            trios.push(Trio { digits: a | b | c, ..trios[0] });
                        }
                        let trio = &mut trios[usize::from(*place)];
                        trio.ways[usize::from(trio.count)] = (a, b);
                        trio.count += 1;
                    }
                }
            }
            ends[column] = trios.len();
        }
        let mut fitting = Splits::default();
        let mut fitting_count = 0;
        for left in &trios[1..ends[0]] {
            for centre in
                trios[ends[0]..ends[1]].iter().filter(|centre| centre.digits & left.digits == 0)
            {
                if places[2][rank(ALL ^ left.digits ^ centre.digits)] != 0 {
                    fitting.insert(tables.number(left.digits, centre.digits));
                    fitting_count += 1;
                }
            }
        }
        Self { trios, places, fitting, fitting_count }
    }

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

    /// The row splits that fit a column split.
    #[inline]
    pub fn for_each_row_split(&self, columns: Split, mut visit: impl FnMut(Split)) {
        let tables = &*TABLES;
        let [left, centre, right] = self.ways(columns);
        for a in left {
            for b in centre {
                right.iter().for_each(|c| visit(tables.number(a.0 | b.0 | c.0, a.1 | b.1 | c.1)));
            }
        }
    }
}

/// Each digit of a set, as a set. Going by way of its position costs a small count 5% more.
fn digits(mut set: u16) -> impl Iterator<Item = u16> + Clone {
    std::iter::from_fn(move || {
        let digit = (set != 0).then(|| set & set.wrapping_neg())?;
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
    /// Per box, the number of fillings of a typical one of those.
    pub typical_fillings: [f64; 3],
}

impl Stack {
    pub fn new(cells: &Candidates, stack: usize) -> Self {
        let boxes = [0, 1, 2].map(|band| Fillings::new(cells, band, stack));
        let tables = &*TABLES;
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
        // Few splits are quicker to try than all the partners of each.
        let seconds = (boxes[middle].fitting_count < 56).then(|| boxes[middle].fitting.ascending());
        for first in boxes[tight].fitting.ascending() {
            let [a, b, c] = tables.sets[usize::from(first)];
            for &second in seconds.iter().flatten() {
                let [d, e, f] = tables.sets[usize::from(second)];
                if a & d | b & e | c & f == 0 {
                    let third = tables.number(ALL ^ a ^ d, ALL ^ b ^ e);
                    if boxes[loose].fitting.contains(third) {
                        add([first, second, third]);
                    }
                }
            }
            for &(second, third) in if seconds.is_none() { tables.partners(first) } else { &[] } {
                if boxes[middle].fitting.contains(second) & boxes[loose].fitting.contains(third) {
                    add([first, second, third]);
                }
            }
        }
        let used = used.map(|used| used.ascending());
        let typical =
            |band: usize| used[band].first().map_or(0.0, |&split| boxes[band].count(split) as f64);
        Self { typical_fillings: [0, 1, 2].map(typical), boxes, triples, used }
    }
}
