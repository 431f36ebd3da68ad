//! The ways to fill one band, given the column splits of its three boxes.
//!
//! That is the number of triples of row splits that agree, and that each fit their box's column
//! split. With the lead box's split fixed, it is a matrix over the other two, called a *slice*,
//! which is two sparse products.

use fearless_simd::Simd;

use super::boxes::Fillings;
use super::plan::Plan;
use super::splits::{SPLITS, Split, TABLES};
use crate::runtime::Vectorized;

/// Slices are made this many columns at a time.
const STRIP: usize = 32;
/// At most 8 ways meet in one entry of the first product, so this many add up within a byte.
const TERMS_PER_BYTE: usize = 31;
const ABSENT: u16 = u16::MAX;

type Terms = smallvec::SmallVec<[u16; 12]>;

pub(super) struct Band {
    lead: Fillings,
    /// Per row split of the middle and of the last box, its number among those that occur.
    row_numbers: [Vec<u16>; 2],
    row_counts: [usize; 2],
    /// Per strip of the middle box's column splits and per row split: 1 where they fit.
    middle_fits: Vec<[u8; STRIP]>,
    /// Per column split of the last box, the row splits that fit it.
    last_fits: Vec<Terms>,
    /// The entries of a slice's row: one per column split of the middle box, and some zeros.
    pub width: usize,
}

impl Band {
    pub fn new(plan: &Plan, band: usize) -> Self {
        let mut row_numbers = [vec![ABSENT; SPLITS], vec![ABSENT; SPLITS]];
        let mut row_counts = [0; 2];
        let [middle, last_fits] = [0, 1].map(|side| {
            let stack = &plan.stacks[side + 1];
            let fitting = |&columns: &Split| {
                let mut rows = Terms::new();
                stack.boxes[band].for_each_row_split(columns, |split| {
                    let number = &mut row_numbers[side][usize::from(split)];
                    if *number == ABSENT {
                        *number = row_counts[side] as u16;
                        row_counts[side] += 1;
                    }
                    rows.push(*number);
                });
                rows
            };
            Vec::from_iter(stack.used[band].iter().map(fitting))
        });
        let width = middle.len().next_multiple_of(STRIP);
        let mut middle_fits = vec![[0; STRIP]; width / STRIP * row_counts[0]];
        for (column, rows) in middle.iter().enumerate() {
            let strip = &mut middle_fits[column / STRIP * row_counts[0]..];
            rows.iter().for_each(|&row| strip[usize::from(row)][column % STRIP] = 1);
        }
        let lead = plan.stacks[0].boxes[band].clone();
        Self { lead, row_numbers, row_counts, middle_fits, last_fits, width }
    }

    /// The entries of a slice. Its last row is all zeros, for lanes that are idle.
    pub fn slice_len(&self) -> usize {
        (self.last_fits.len() + 1) * self.width
    }

    /// The row splits of the middle and the last box that agree with one that fits `lead`.
    fn agreeing(&self, lead: Split) -> Vec<(u16, u16)> {
        let mut pairs = vec![(0, 0); 56 * self.lead.count(lead)];
        let mut kept = 0;
        self.lead.for_each_row_split(lead, |first| {
            for &(middle, last) in TABLES.partners(first) {
                let pair = (
                    self.row_numbers[0][usize::from(middle)],
                    self.row_numbers[1][usize::from(last)],
                );
                pairs[kept] = pair;
                kept += usize::from((pair.0 != ABSENT) & (pair.1 != ABSENT));
            }
        });
        pairs.truncate(kept);
        pairs
    }
}

/// Fills in the slice for a column split of the lead box: a row per column split of the last box.
pub(super) struct MakeSlice<'a> {
    pub band: &'a Band,
    pub lead: Split,
    pub slice: &'a mut [u16],
}

impl Vectorized for MakeSlice<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, _: S) {
        let Self { band, lead, slice } = self;
        let pairs = band.agreeing(lead);
        let mut ways = vec![[0; STRIP]; band.row_counts[1]];
        for strip in 0..band.width / STRIP {
            // Per row split of the last box, the ways to fill the other two.
            let fits = &band.middle_fits[strip * band.row_counts[0]..][..band.row_counts[0]];
            ways.fill([0; STRIP]);
            for &(middle, last) in &pairs {
                add(&mut ways[usize::from(last)], &fits[usize::from(middle)]);
            }
            for row in 0..band.last_fits.len() {
                let mut wide = [0u16; STRIP];
                for terms in band.last_fits[row].chunks(TERMS_PER_BYTE) {
                    let mut narrow = [0; STRIP];
                    for &last in terms {
                        add(&mut narrow, &ways[usize::from(last)]);
                    }
                    for column in 0..STRIP {
                        wide[column] += u16::from(narrow[column]);
                    }
                }
                slice[row * band.width..].as_chunks_mut().0[strip] = wide;
            }
        }
    }
}

#[inline(always)]
fn add(sum: &mut [u8; STRIP], more: &[u8; STRIP]) {
    let mut total = *sum;
    for column in 0..STRIP {
        total[column] = total[column].wrapping_add(more[column]);
    }
    *sum = total;
}
