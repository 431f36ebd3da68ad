//! Zero-half cuts: half the sum of some rows, rounded.
//!
//! If the sum has an odd bound, the cut gains a half. It loses half the slack of the rows, and half of
//! each odd column's distance from a whole number. So Gaussian elimination modulo 2 cancels the
//! columns that are nearest to a half, with the tightest rows (Koster, Zymolka and Kutschka).

use fixedbitset::FixedBitSet;

use super::point::{MARGIN, Point, Violated};
use super::rounding::{Recipe, Rounding};
use crate::cover::engines::simplex::program::Program;
use crate::runtime::{Halted, Meter};

/// The table of bits may take this part of the memory of the search.
const PART_OF_MEMORY: usize = 8;
/// Only so many sums are shortened by each other, since the pairs grow with the square.
const MOST_SHORTENED: usize = 256;

/// A sum of rows, modulo 2.
#[derive(Clone, Default)]
struct Sum {
    /// By their indices among the tight rows.
    rows: FixedBitSet,
    /// By their indices among the point's fractional columns.
    odd_columns: FixedBitSet,
    has_odd_bound: bool,
}

impl Sum {
    /// Returns the work.
    fn add(&mut self, other: &Self) -> usize {
        self.rows ^= &other.rows;
        self.odd_columns ^= &other.odd_columns;
        self.has_odd_bound ^= other.has_odd_bound;
        10 + (self.rows.len() + self.odd_columns.len()) / 128
    }
}

pub(super) fn separate(
    program: &Program,
    point: &Point,
    allowance: u64,
    meter: &mut Meter,
) -> Result<Vec<Violated>, Halted> {
    let tight = tight_rows(program, point);
    let mut sums = single_rows(program, point, &tight, meter)?;
    eliminate(&mut sums, point.fractional.len(), meter.work + allowance, meter)?;
    let loss = |sum: &Sum| {
        let slacks = sum.rows.ones().map(|index| tight[index].1);
        let values = sum.odd_columns.ones().map(|index| point.values[point.fractional[index]]);
        slacks.chain(values.map(|value| value.min(1.0 - value))).sum::<f64>()
    };
    meter.busy(sums.len() * (20 + (tight.len() + point.fractional.len()) / 32))?;
    sums.retain(|sum| loss(sum) < 1.0 - MARGIN);
    sums.sort_by_cached_key(|sum| sum.rows.count_ones(..));
    let (mut even, others): (Vec<_>, Vec<_>) =
        sums.into_iter().partition(|sum| sum.odd_columns.is_clear());
    let shortened = even.len().min(MOST_SHORTENED);
    shorten(&mut even[..shortened], meter.work + allowance / 2, meter)?;

    let end = meter.work + allowance;
    let mut rounding = Rounding::new(program);
    let mut found = Vec::new();
    for sum in even.iter().chain(&others).filter(|sum| sum.has_odd_bound) {
        let multiples = Vec::from_iter(sum.rows.ones().map(|index| (tight[index].0, 1)));
        let recipe = Recipe { multiples: &multiples, divisor: 2, complemented_above: 0.5 };
        found.extend(rounding.cut(program, point, recipe, meter)?);
        if meter.work > end {
            break;
        }
    }
    Ok(found)
}

/// The rows that have a fractional column and less slack than 1, each with its slack. The tightest
/// come first, and of those the shortest.
fn tight_rows(program: &Program, point: &Point) -> Vec<(u32, f64)> {
    let mut has_fraction = FixedBitSet::with_capacity(program.rows.len());
    for &column in &point.fractional {
        has_fraction.extend(program.by_column.get(column).map(|(row, _)| row as usize));
    }
    let with_slack = |row: usize| (row as u32, point.nearer_bound(program, row).slack);
    let mut tight = Vec::from_iter(has_fraction.ones().map(with_slack));
    tight.retain(|&(_, slack)| slack < 1.0 - MARGIN);
    tight.sort_by_key(|&(row, slack)| ((slack / MARGIN) as u32, program.rows[row as usize].total));
    let bytes_per_sum = size_of::<Sum>() + (tight.len() + point.fractional.len()) / 8;
    tight.truncate(program.relaxation.memory / PART_OF_MEMORY / bytes_per_sum);
    tight
}

fn single_rows(
    program: &Program,
    point: &Point,
    tight: &[(u32, f64)],
    meter: &mut Meter,
) -> Result<Vec<Sum>, Halted> {
    let mut index_of_column = vec![None; program.columns()];
    for (index, &column) in point.fractional.iter().enumerate() {
        index_of_column[column] = Some(index);
    }
    let mut sums = Vec::new();
    for (index, &(row, _)) in tight.iter().enumerate() {
        meter.busy(100 + tight.len() / 64 + 2 * program.by_row.length_of(row as usize))?;
        let mut sum = Sum {
            rows: FixedBitSet::with_capacity(tight.len()),
            odd_columns: FixedBitSet::with_capacity(point.fractional.len()),
            has_odd_bound: point.nearer_bound(program, row as usize).bound % 2 != 0,
        };
        sum.rows.insert(index);
        for (column, _) in program.by_row.get(row as usize).filter(|(_, value)| value % 2 != 0) {
            sum.has_odd_bound ^= point.values[column as usize] > 0.5;
            if let Some(index) = index_of_column[column as usize] {
                sum.odd_columns.insert(index);
            }
        }
        sums.push(sum);
    }
    Ok(sums)
}

/// Leaves each column in one sum where it can, until the meter's work is `end`.
fn eliminate(sums: &mut [Sum], columns: usize, end: u64, meter: &mut Meter) -> Result<(), Halted> {
    let mut is_pivot = vec![false; sums.len()];
    for column in 0..columns {
        meter.busy(sums.len())?;
        let has_column = |&index: &usize| sums[index].odd_columns.contains(column);
        let with_column = Vec::from_iter((0..sums.len()).filter(has_column));
        let Some(&pivot) = with_column.iter().find(|&&index| !is_pivot[index]) else { continue };
        is_pivot[pivot] = true;
        let pivot_sum = std::mem::take(&mut sums[pivot]);
        for &index in with_column.iter().filter(|&&index| index != pivot) {
            meter.work += sums[index].add(&pivot_sum) as u64;
        }
        sums[pivot] = pivot_sum;
        if meter.work > end {
            break;
        }
    }
    Ok(())
}

/// Adds one sum to another wherever that leaves fewer rows, until the meter's work is `end`. A sum of
/// few rows makes a sparser and deeper cut.
fn shorten(sums: &mut [Sum], end: u64, meter: &mut Meter) -> Result<(), Halted> {
    let mut has_changed = true;
    while has_changed {
        has_changed = false;
        for index in 0..sums.len() {
            if meter.work > end {
                return Ok(());
            }
            meter.busy(sums.len() * (5 + sums[index].rows.len() / 32))?;
            let mut sum = std::mem::take(&mut sums[index]);
            let mut length = sum.rows.count_ones(..);
            for other in sums.iter() {
                let new_length = sum.rows.symmetric_difference_count(&other.rows);
                if new_length < length {
                    sum.add(other);
                    length = new_length;
                    has_changed = true;
                }
            }
            sums[index] = sum;
        }
    }
    Ok(())
}
