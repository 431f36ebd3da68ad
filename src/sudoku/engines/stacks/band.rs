//! The ways to fill one band, given the column splits of its three boxes.
//!
//! That is the number of triples of row splits that agree, and that each fit their box's column
//! split. With the lead box's split fixed, it is a matrix over the other two, called a *slice*,
//! which is two sparse products.

use fearless_simd::Simd;

use super::boxes::{Fillings, Stack};
use super::plan::Plan;
use super::splits::{PARTNERS, SPLITS, Split, TABLES};
use crate::runtime::Vectorized;

/// Slices are made this many columns at a time.
const STRIP: usize = 32;
/// At most 8 ways meet in one entry of the first product, so this many add up within a byte.
const TERMS_PER_BYTE: usize = 31;
/// The number of a row split that does not occur.
const ABSENT: u16 = u16::MAX;

/// The numbers of the row splits that fit one column split.
type Terms = smallvec::SmallVec<[u16; 12]>;

/// The row splits that occur in one box, numbered in the order in which they are met.
struct RowNumbers {
    /// Per split, its number, or `ABSENT`.
    numbers: Vec<u16>,
    count: usize,
}

impl RowNumbers {
    /// Numbers the row splits of a box. Also returns, for each column split that the box uses, the
    /// row splits that fit it.
    fn of_box(stack: &Stack, band: usize) -> (Self, Vec<Terms>) {
        let mut numbers = vec![ABSENT; SPLITS];
        let mut count = 0;
        let mut fits = Vec::with_capacity(stack.used[band].len());
        for &columns in &stack.used[band] {
            let mut rows = Terms::new();
            stack.boxes[band].for_each_row_split(columns, |split| {
                let number = &mut numbers[usize::from(split)];
                if *number == ABSENT {
                    *number = count as u16;
                    count += 1;
                }
                rows.push(*number);
            });
            fits.push(rows);
        }
        (Self { numbers, count }, fits)
    }
}

/// The tables from which the slices of one band are made.
pub(super) struct Band {
    lead: Fillings,
    middle_rows: RowNumbers,
    last_rows: RowNumbers,
    /// Per strip of the middle box's column splits and per row split: 1 where they fit.
    middle_fits: Vec<[u8; STRIP]>,
    /// Per column split of the last box, the row splits that fit it.
    last_fits: Vec<Terms>,
    /// The entries of a slice's row: one per column split of the middle box, and some zeros.
    pub width: usize,
}

impl Band {
    pub fn new(plan: &Plan, band: usize) -> Self {
        let (middle_rows, middle) = RowNumbers::of_box(&plan.stacks[1], band);
        let (last_rows, last_fits) = RowNumbers::of_box(&plan.stacks[2], band);
        let width = middle.len().next_multiple_of(STRIP);
        let mut middle_fits = vec![[0; STRIP]; width / STRIP * middle_rows.count];
        for (column, rows) in middle.iter().enumerate() {
            let strip = &mut middle_fits[column / STRIP * middle_rows.count..];
            for &row in rows {
                strip[usize::from(row)][column % STRIP] = 1;
            }
        }
        let lead = plan.stacks[0].boxes[band].clone();
        Self { lead, middle_rows, last_rows, middle_fits, last_fits, width }
    }

    /// The entries of a slice. Its last row is all zeros, for lanes that are idle.
    pub fn slice_len(&self) -> usize {
        (self.last_fits.len() + 1) * self.width
    }

    /// The row splits of the middle and the last box that agree with a row split of the lead box
    /// which fits the column split `lead`.
    fn agreeing(&self, lead: Split) -> Vec<(u16, u16)> {
        let mut pairs = vec![(0, 0); PARTNERS * self.lead.count(lead)];
        let mut kept = 0;
        self.lead.for_each_row_split(lead, |first| {
            for &(middle, last) in TABLES.partners(first) {
                let middle = self.middle_rows.numbers[usize::from(middle)];
                let last = self.last_rows.numbers[usize::from(last)];
                // Without a branch: every pair is written, and stays only if both splits occur.
                pairs[kept] = (middle, last);
                kept += usize::from((middle != ABSENT) & (last != ABSENT));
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
        let mut ways = vec![[0; STRIP]; band.last_rows.count];
        for strip in 0..band.width / STRIP {
            // Per row split of the last box, the ways to fill the other two.
            let fits =
                &band.middle_fits[strip * band.middle_rows.count..][..band.middle_rows.count];
            ways.fill([0; STRIP]);
            for &(middle, last) in &pairs {
                add(&mut ways[usize::from(last)], &fits[usize::from(middle)]);
            }
            // Per column split of the last box, the sum over the row splits that fit it.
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
