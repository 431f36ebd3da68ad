//! The fillings of one box, and the column splits that agree within a stack.

use smallvec::SmallVec;

use super::Candidates;
use super::splits::{SPLITS, Split, TABLES, TRIOS};

/// The digits in the top and the middle cell of a column.
type Column = (u16, u16);

/// A row split and a column split together are one filling of a box.
#[derive(Clone)]
pub(super) struct Fillings {
    /// Per column and set of three digits, the ways to place them within the candidates.
    columns: [Vec<SmallVec<[Column; 6]>>; 3],
    /// Per column split, the number of fillings.
    pub counts: Vec<u8>,
}

impl Fillings {
    pub fn new(cells: &Candidates, band: usize, stack: usize) -> Self {
        let tables = &*TABLES;
        let columns = [0, 1, 2].map(|column| {
            let [top, middle, bottom] =
                [0, 9, 18].map(|row| cells[27 * band + row + 3 * stack + column]);
            let mut ways = vec![SmallVec::new(); TRIOS];
            for a in digits(top) {
                for b in digits(middle & !a) {
                    for c in digits(bottom & !a & !b) {
                        ways[usize::from(tables.rank[usize::from(a | b | c)])].push((a, b));
                    }
                }
            }
            ways
        });
        let mut fillings = Self { columns, counts: Vec::new() };
        let count = |sets| fillings.ways(sets).iter().map(|ways| ways.len() as u8).product();
        fillings.counts = tables.sets.iter().map(count).collect();
        fillings
    }

    #[inline]
    fn ways(&self, sets: &[u16; 3]) -> [&[Column]; 3] {
        let rank = &TABLES.rank;
        [0, 1, 2].map(|i| &self.columns[i][usize::from(rank[usize::from(sets[i])])][..])
    }

    /// The row splits that fit a column split.
    #[inline]
    pub fn for_each_row_split(&self, columns: Split, mut visit: impl FnMut(Split)) {
        let tables = &*TABLES;
        let [left, centre, right] = self.ways(&tables.sets[usize::from(columns)]);
        for a in left {
            for b in centre {
                right.iter().for_each(|c| visit(tables.number(a.0 | b.0 | c.0, a.1 | b.1 | c.1)));
            }
        }
    }
}

/// Each digit of a set, as a set.
pub(super) fn digits(mut set: u16) -> impl Iterator<Item = u16> + Clone {
    std::iter::from_fn(move || {
        let digit = (set != 0).then(|| set & set.wrapping_neg())?;
        set ^= digit;
        Some(digit)
    })
}

/// A column split for each box of a stack, from the top.
pub(super) type Triple = [Split; 3];

/// One stack of boxes.
#[derive(Clone)]
pub(super) struct Stack {
    pub boxes: [Fillings; 3],
    /// The triples that give every column every digit, with a filling for every box.
    pub triples: Vec<Triple>,
    /// Per box, the column splits that are in some triple.
    pub used: [Vec<Split>; 3],
}

impl Stack {
    pub fn new(cells: &Candidates, stack: usize) -> Self {
        let boxes = [0, 1, 2].map(|band| Fillings::new(cells, band, stack));
        let fits = |band: usize, split: Split| boxes[band].counts[usize::from(split)] > 0;
        let fitting = |band: usize| (0..SPLITS as Split).filter(move |&split| fits(band, split));
        let tightest = (0..3).min_by_key(|&band| fitting(band).count()).unwrap_or(0);
        let (mut triples, mut is_used) = (Vec::new(), [[false; SPLITS]; 3]);
        for first in fitting(tightest) {
            for &(second, third) in TABLES.partners(first) {
                if fits((tightest + 1) % 3, second) & fits((tightest + 2) % 3, third) {
                    let mut triple = [first, second, third];
                    triple.rotate_right(tightest);
                    (0..3).for_each(|band| is_used[band][usize::from(triple[band])] = true);
                    triples.push(triple);
                }
            }
        }
        let used = is_used.map(|used| (0..).zip(used).filter(|x| x.1).map(|x| x.0).collect());
        Self { boxes, triples, used }
    }
}
