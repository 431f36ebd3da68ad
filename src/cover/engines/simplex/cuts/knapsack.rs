//! Cuts from one row with weights, divided by the weight of an option that the solution uses.
//!
//! If those options are all measured down from 1, and the divisor is their largest weight, the cut is
//! a lifted cover inequality: not all of them fit.

use super::point::{MARGIN, Point, Violated};
use super::rounding::{Recipe, Rounding};
use crate::cover::engines::simplex::program::Program;
use crate::runtime::{Halted, Meter};

const MOST_DIVISORS: usize = 6;

/// The deepest cut of each row.
pub(super) fn separate(
    program: &Program,
    point: &Point,
    allowance: u64,
    meter: &mut Meter,
) -> Result<Vec<Violated>, Halted> {
    let end = meter.work + allowance;
    let mut rounding = Rounding::new(program);
    let mut found = Vec::new();
    for row in 0..program.rows.len() - program.cuts.len() {
        if program.rows[row].largest == 1 || meter.work > end {
            continue;
        }
        meter.busy(2 * program.by_row.length_of(row))?;
        let multiples = [(row as u32, 1)];
        let mut of_row = Vec::new();
        for divisor in divisors(program, point, row) {
            for complemented_above in [MARGIN, 0.5, 1.0 - MARGIN] {
                let recipe = Recipe { multiples: &multiples, divisor, complemented_above };
                of_row.extend(rounding.cut(program, point, recipe, meter)?);
            }
        }
        found.extend(of_row.into_iter().max_by(|a, b| a.depth.total_cmp(&b.depth)));
    }
    Ok(found)
}

/// The weights of the row's fractional options, and the largest of any that the solution uses.
fn divisors(program: &Program, point: &Point, row: usize) -> Vec<i64> {
    let mut divisors = Vec::new();
    let mut largest = 1;
    for (column, weight) in program.by_row.get(row) {
        let value = point.values[column as usize];
        if point.is_free[column as usize] && value > MARGIN {
            largest = largest.max(weight);
            if value < 1.0 - MARGIN {
                divisors.push(weight);
            }
        }
    }
    if !divisors.is_empty() {
        divisors.push(largest);
    }
    divisors.sort_unstable_by(|a, b| b.cmp(a));
    divisors.dedup();
    divisors.truncate(MOST_DIVISORS);
    divisors
}
