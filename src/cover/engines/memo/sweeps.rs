//! Finds an order of the items that keeps the frontier narrow, whatever order they were given in.
//!
//! Each item is given a [place](super::embedding) on a board. The board is swept in several
//! directions, the best sweeps are tidied greedily, and the order with the least [`strain`] wins.
//! The items' given order takes part too.

use super::embedding::Embedder;
use super::order::{Order, strain};
use crate::cover::model::{Matrix, OptionIndex};
use crate::runtime::{Halted, Meter};

/// A frontier this wide at first sight is hopeless in any order, so no more are tried.
const HOPELESS_BITS: f64 = 600.0;
/// The best few sweeps are tidied, by looking this many items ahead.
const TIDIED_SWEEPS: usize = 3;
const TIDYING_REACH: usize = 8;
/// Each is a little off its axis, so that a line across the board is swept from end to end.
const DIRECTIONS: [[f64; 2]; 8] = [
    [1.0, 0.04],
    [1.0, 0.4],
    [1.0, 0.92],
    [0.4, 1.0],
    [-0.04, 1.0],
    [-0.4, 1.0],
    [-0.92, 1.0],
    [-1.0, 0.4],
];

/// The primary items, in the best order that it finds.
pub(super) fn narrowest(matrix: &Matrix, meter: &mut Meter) -> Result<Vec<usize>, Halted> {
    let planner = SweepPlanner::new(matrix, meter)?;
    let as_given = planner.rated((0..matrix.primaries).collect(), meter)?;
    let embedder = Embedder::new(matrix, &planner.index);
    let (parts, mut places) = embedder.distances(meter)?;
    let first_sweep = planner.rated(planner.sweep(&parts, &places, [1.0, 0.0]), meter)?;
    let mut best = as_given.or_better(first_sweep);
    if best.strain > HOPELESS_BITS || best.is_crowded {
        return Ok(best.items);
    }
    embedder.diffuse(&mut places, meter)?;
    let mut sweeps = Vec::new();
    for direction in DIRECTIONS {
        sweeps.push(planner.rated(planner.sweep(&parts, &places, direction), meter)?);
    }
    sweeps.sort_by(|a, b| a.strain.total_cmp(&b.strain));
    for sweep in sweeps.into_iter().take(TIDIED_SWEEPS) {
        let items = planner.tidied(sweep.items.clone(), &embedder.is_hub, meter)?;
        let tidied = planner.rated(items, meter)?;
        best = best.or_better(sweep).or_better(tidied);
    }
    Ok(best.items)
}

struct RatedOrder {
    items: Vec<usize>,
    strain: f64,
    /// Whether most items are in the frontier at once, so that there is no board to find.
    is_crowded: bool,
}

impl RatedOrder {
    fn or_better(self, other: Self) -> Self {
        if other.strain < self.strain { other } else { self }
    }
}

/// Makes, tidies and rates orders of the items.
struct SweepPlanner<'a> {
    matrix: &'a Matrix,
    index: OptionIndex,
    /// Per item, about how many bits its state takes.
    bits: Vec<u32>,
}

impl<'a> SweepPlanner<'a> {
    fn new(matrix: &'a Matrix, meter: &mut Meter) -> Result<Self, Halted> {
        let index = OptionIndex::new(matrix, meter)?;
        let bits = |item: usize| {
            let colours =
                index.uses_of(item).fold(0u64, |set, (_, colour)| set | 1 << (colour % 64));
            colours.count_ones().max(matrix.bounds(item).most).max(1).ilog2() + 1
        };
        meter.busy(matrix.entry_count())?;
        Ok(Self { matrix, bits: (0..matrix.items).map(bits).collect(), index })
    }

    fn rated(&self, items: Vec<usize>, meter: &mut Meter) -> Result<RatedOrder, Halted> {
        let widths = Order::following(self.matrix, &self.index, &items, meter)?.widths(&self.bits);
        let widest = u64::from(widths.iter().copied().max().unwrap_or(0));
        let all_bits: u64 = self.bits.iter().map(|&bits| u64::from(bits)).sum();
        Ok(RatedOrder { items, strain: strain(&widths), is_crowded: 2 * widest > all_bits })
    }

    /// The primary items, a part at a time and in this direction. Hubs come last.
    fn sweep(&self, parts: &[usize], places: &[[f64; 2]], [x, y]: [f64; 2]) -> Vec<usize> {
        let along = |item: usize| x * places[item][0] + y * places[item][1];
        let mut items = Vec::from_iter(0..self.matrix.primaries);
        items.sort_by(|&a, &b| parts[a].cmp(&parts[b]).then(along(a).total_cmp(&along(b))));
        items
    }

    /// Of the next few items of a sweep, takes again and again the one that widens the frontier least.
    fn tidied(
        &self,
        mut sweep: Vec<usize>,
        is_hub: &[bool],
        meter: &mut Meter,
    ) -> Result<Vec<usize>, Halted> {
        let mut placement = Placement::new(self);
        for next in 0..sweep.len() {
            let mut least_growth = i64::MAX;
            let mut best_rank = next;
            for (rank, &candidate) in sweep.iter().enumerate().skip(next).take(TIDYING_REACH) {
                let growth = placement.growth_with(candidate, meter)?;
                if !is_hub[candidate] && growth < least_growth {
                    least_growth = growth;
                    best_rank = rank;
                }
            }
            sweep[next..=best_rank].rotate_right(1);
            placement.place_options_of(sweep[next]);
        }
        Ok(sweep)
    }
}

/// The options that have a place in the order so far, while a sweep is tidied.
struct Placement<'a> {
    planner: &'a SweepPlanner<'a>,
    /// Per item, how many options it has.
    sizes: Vec<usize>,
    /// Per item, how many of its options have no place yet.
    unplaced: Vec<usize>,
    /// Per option.
    is_placed: Vec<bool>,
    /// Scratch space for the items whose counts a trial has lowered.
    touched: Vec<usize>,
}

impl<'a> Placement<'a> {
    fn new(planner: &'a SweepPlanner<'a>) -> Self {
        let size = |item: usize| planner.index.options_of(item).len();
        let sizes = Vec::from_iter((0..planner.matrix.items).map(size));
        let is_placed = vec![false; planner.matrix.options()];
        Self { planner, unplaced: sizes.clone(), sizes, is_placed, touched: Vec::new() }
    }

    /// The bits by which the frontier would grow if the options of `candidate` were placed next.
    fn growth_with(&mut self, candidate: usize, meter: &mut Meter) -> Result<i64, Halted> {
        let SweepPlanner { matrix, index, bits } = self.planner;
        let mut growth = 0;
        for &option in index.options_of(candidate) {
            if self.is_placed[option as usize] {
                continue;
            }
            for item in matrix.items_of(option as usize).iter().map(|&item| item as usize) {
                let enters_frontier = self.unplaced[item] == self.sizes[item];
                let leaves_frontier = self.unplaced[item] == 1;
                let change = i64::from(enters_frontier) - i64::from(leaves_frontier);
                growth += i64::from(bits[item]) * change;
                self.unplaced[item] -= 1;
                self.touched.push(item);
            }
        }
        meter.busy(self.sizes[candidate] + 3 * self.touched.len())?;
        for item in self.touched.drain(..) {
            self.unplaced[item] += 1;
        }
        Ok(growth)
    }

    fn place_options_of(&mut self, chosen: usize) {
        for &option in self.planner.index.options_of(chosen) {
            if self.is_placed[option as usize] {
                continue;
            }
            self.is_placed[option as usize] = true;
            for &item in self.planner.matrix.items_of(option as usize) {
                self.unplaced[item as usize] -= 1;
            }
        }
    }
}
