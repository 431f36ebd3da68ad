//! Uniform samples. A rank picks a term of the sum, in proportion to its solutions. The term's three
//! bands are then filled independently, and like digits exchanged at random.

use std::ops::{ControlFlow, Range};

use num_bigint::BigUint;
use rand::Rng;
use rand::seq::IndexedRandom;

use super::boxes::Triple;
use super::plan::{Lead, Plan};
use super::splits::{SPLITS, Split, TABLES};
use super::symmetry::LikeDigits;
use super::{Stacks, empty};
use crate::runtime::{Draws, Halt, Meter};

/// The column splits of all nine boxes.
type Term = [Triple; 3];

/// A range of blocks of the sum, and its number of solutions.
struct CountedRange {
    blocks: Range<usize>,
    solutions: u128,
}

impl Stacks<'_> {
    /// Passes the values of each sample to `visit`, in reading order.
    pub fn sample(
        &self,
        draws: &mut Draws,
        meter: &mut Meter,
        mut visit: impl FnMut([u8; 81]) -> ControlFlow<()>,
    ) -> Result<(), Halt> {
        if empty::is_empty(&self.plan.cells) {
            return empty::sample(draws, meter, visit);
        }
        let leads = self.plan.leads(&self.plan.cells);
        let mut ranges = Vec::new();
        let total = self.count_ranges(&leads, meter, |blocks, found| {
            ranges.push(CountedRange { blocks, solutions: as_u128(found) });
        });
        if !draws.set_total(total, meter) {
            return Ok(());
        }
        ranges.sort_unstable_by_key(|range| range.blocks.start);
        let terms_at =
            |ranks: &[BigUint], meter: &mut Meter| Ok(self.terms_at(ranks, &leads, &ranges, meter));
        let like = LikeDigits::of(&self.plan.cells);
        draws.run(Draws::batch_for(size_of::<Term>()), meter, terms_at, |term, rng| {
            let mut cells = [0; 81];
            for (band, band_cells) in cells.chunks_mut(27).enumerate() {
                fill_band(&self.plan, band, term.map(|triple| triple[band]), band_cells, rng);
            }
            let images = like.exchange(rng);
            let sets = self.plan.turn(&cells);
            visit(sets.map(|set| images[set.trailing_zeros() as usize] as u8 + 1))
        })
    }

    /// The term that each of these ascending ranks falls in. A range of blocks that has some of the
    /// ranks is added up once more, as far as the last of them.
    fn terms_at(
        &self,
        ranks: &[BigUint],
        leads: &[Lead],
        ranges: &[CountedRange],
        meter: &mut Meter,
    ) -> Vec<Term> {
        let mut ranks = ranks.iter().map(as_u128).peekable();
        let mut terms = Vec::new();
        let mut end = 0;
        for CountedRange { blocks, solutions } in ranges {
            let mut passed = end;
            end += solutions;
            if ranks.peek().is_none_or(|&rank| rank >= end) {
                continue;
            }
            _ = self.sum.for_each_block(leads, blocks.clone(), meter, |block, meter| {
                while let Some(rank) = ranks.next_if(|&rank| rank < passed + block.solutions) {
                    if !meter.tick() {
                        return ControlFlow::Break(());
                    }
                    terms.push(block.term_at(rank - passed, &self.plan));
                }
                passed += block.solutions;
                if ranks.peek().is_some_and(|&rank| rank < end) {
                    ControlFlow::Continue(())
                } else {
                    ControlFlow::Break(())
                }
            });
            if meter.stop.is_some() {
                break;
            }
        }
        terms
    }
}

fn as_u128(number: &BigUint) -> u128 {
    u128::try_from(number).expect("there are fewer than 2⁷³ grids")
}

/// Picks one of the ways to fill a band whose boxes have these column splits, in the plan's order.
fn fill_band(plan: &Plan, band: usize, columns: [Split; 3], cells: &mut [u16], rng: &mut impl Rng) {
    let boxes = plan.stacks.each_ref().map(|stack| &stack.boxes[band]);
    let [fits_middle, fits_last] = [1, 2].map(|place| {
        let mut fits = [false; SPLITS];
        boxes[place].for_each_row_split(columns[place], |rows| fits[usize::from(rows)] = true);
        fits
    });
    let mut ways = Vec::new();
    boxes[0].for_each_row_split(columns[0], |first| {
        for &(second, third) in TABLES.partners(first) {
            if fits_middle[usize::from(second)] && fits_last[usize::from(third)] {
                ways.push([first, second, third]);
            }
        }
    });
    let rows = ways.choose(rng).expect("a term with solutions has a way for each band");
    for (place, stack) in plan.order.into_iter().enumerate() {
        let row_sets = TABLES.sets[usize::from(rows[place])];
        let column_sets = TABLES.sets[usize::from(columns[place])];
        for row in 0..3 {
            for column in 0..3 {
                cells[9 * row + 3 * stack + column] = row_sets[row] & column_sets[column];
            }
        }
    }
}
