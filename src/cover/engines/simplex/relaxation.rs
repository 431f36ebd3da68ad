//! The linear program of a problem: a column for each option, and a row for each item without colours.

use std::sync::Arc;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::cover::engines::propagator::Tables;
use crate::cover::model::{Bounds, Lists, Matrix, PLAIN};
use crate::runtime::{Halted, Meter};

/// How much of one step of cost the jitter may add to a cover, and so take from a bound.
const JITTER_PER_COVER: f64 = 0.05;

/// What a search is after.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Aim {
    AnyCover,
    LeastCost,
    /// Only the prices of the whole problem, for another engine's use.
    Prices,
}

pub(crate) struct Relaxation {
    pub(super) aim: Aim,
    pub(super) tables: Arc<Tables>,
    pub(super) items: usize,
    /// Per row, its item and how often that may be used.
    pub(super) rows: Vec<(u32, Bounds)>,
    /// Per option, its rows.
    pub(super) columns: Lists<u32>,
    /// Per option; all 0 if any cover will do.
    pub(super) costs: Vec<u64>,
    /// Every cover's cost is a multiple of this.
    pub(super) step: u64,
    /// The costs with a little seeded jitter, since ties make the simplex method stall.
    pub(super) jittered_costs: Vec<f64>,
    /// A reduced cost smaller than this is taken for rounding.
    pub(super) tolerance: f64,
    /// The bytes that a search may keep as it goes.
    pub(super) memory: usize,
}

impl Relaxation {
    pub fn new(
        matrix: &Matrix,
        aim: Aim,
        memory: usize,
        meter: &mut Meter,
    ) -> Result<Self, Halted> {
        let tables = Arc::new(Tables::new(matrix, 0..matrix.primaries, meter)?);
        let (rows, row_of) = rows(matrix, meter)?;
        let mut columns = Lists::default();
        for option in 0..matrix.options() {
            meter.busy(20 + matrix.items_of(option).len())?;
            let rows = matrix.items_of(option).iter().filter_map(|&item| row_of[item as usize]);
            rows.for_each(|row| columns.push(row));
            columns.end_list();
        }
        let cost = |option| if aim == Aim::AnyCover { 0 } else { matrix.cost(option) };
        let costs = Vec::from_iter((0..matrix.options()).map(cost));
        let step = costs.iter().fold(0, |divisor, &cost| greatest_common_divisor(divisor, cost));
        let dearest = costs.iter().copied().max().unwrap_or(0) as f64;
        let tolerance = (1e-9 * step.max(1) as f64).max(1e-14 * dearest);
        let largest_cover: f64 =
            (0..matrix.primaries).map(|i| f64::from(matrix.bounds(i).most)).sum();
        let jitter = match step {
            0 => 1.0,
            _ => JITTER_PER_COVER * step as f64 / largest_cover.min(matrix.options() as f64),
        };
        let (jitter, mut rng) = (jitter.max(100.0 * tolerance), ChaCha8Rng::seed_from_u64(0));
        let jittered = costs.iter().map(|&cost| cost as f64 + jitter * rng.random_range(0.1..1.0));
        let (jittered_costs, step, items) = (jittered.collect(), step.max(1), matrix.items);
        Ok(Self {
            aim,
            tables,
            items,
            rows,
            columns,
            costs,
            step,
            jittered_costs,
            tolerance,
            memory,
        })
    }

    pub(super) fn cost_of(&self, options: &[u32]) -> u128 {
        options.iter().map(|&option| u128::from(self.costs[option as usize])).sum()
    }
}

type Rows = (Vec<(u32, Bounds)>, Vec<Option<u32>>);

/// The rows, and the row of each item. An item with colours has none, nor has one whose bounds
/// every choice of options meets.
fn rows(matrix: &Matrix, meter: &mut Meter) -> Result<Rows, Halted> {
    let mut sizes = vec![Some(0u32); matrix.items];
    for option in (0..matrix.options()).filter(|&option| matrix.is_usable(option)) {
        meter.busy(matrix.items_of(option).len())?;
        for (item, colour) in matrix.entries_of(option) {
            let size = &mut sizes[item as usize];
            *size = size.filter(|_| colour == PLAIN).map(|size| size + 1);
        }
    }
    let (mut rows, mut row_of) = (Vec::new(), vec![None; matrix.items]);
    for (item, size) in sizes.into_iter().enumerate() {
        let Bounds { least, most } = matrix.bounds(item);
        let least = if item < matrix.primaries { least } else { 0 };
        if let Some(size) = size.filter(|&size| least > 0 || size > most) {
            row_of[item] = Some(rows.len() as u32);
            // No more than its size, so that the sums of a proof cannot overflow.
            rows.push((item as u32, Bounds { least: least.min(size), most: most.min(size) }));
        }
    }
    Ok((rows, row_of))
}

fn greatest_common_divisor(a: u64, b: u64) -> u64 {
    if a == 0 { b } else { greatest_common_divisor(b % a, a) }
}
