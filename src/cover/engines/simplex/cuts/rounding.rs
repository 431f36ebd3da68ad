//! Mixed-integer rounding of a sum of rows, in integers.
//!
//! Each row is an equation between its options and its slack, and so is any sum of multiples of rows.
//! Measure each variable from one of its bounds, so that it is a whole number z ≥ 0, and let the sum
//! be Σ a·z = b. For any divisor d, Σ g(a)·z ≤ g(b) follows, where
//!
//! ```text
//! g(a) = ⌊a / d⌋ · (d − b mod d) + max(0, a mod d − b mod d)
//! ```
//!
//! because g never falls, and g(x) + g(y) ≤ g(x + y). The slacks are then replaced by their rows.

use super::point::{MARGIN, Point, Violated};
use crate::cover::engines::simplex::program::Program;
use crate::cover::engines::simplex::rows::Cut;
use crate::runtime::{Halted, Meter};

/// No sum on the way is more than a few times the magnitude of the rows, which is kept below this.
const LARGEST_MAGNITUDE: i64 = 1 << 58;
/// A cut with larger coefficients is divided once more, since floating point has to solve with it.
const LARGEST_COEFFICIENT: i64 = 1 << 14;

/// How to make one cut.
#[derive(Clone, Copy)]
pub(super) struct Recipe<'a> {
    /// Rows, each with how many times it is taken.
    pub multiples: &'a [(u32, i64)],
    /// At least 1.
    pub divisor: i64,
    /// An option whose value is above this is measured down from 1.
    pub complemented_above: f64,
}

/// A sum of rows, by column.
pub(super) struct Rounding {
    coefficients: Vec<i64>,
    is_listed: Vec<bool>,
    columns: Vec<usize>,
}

impl Rounding {
    pub fn new(program: &Program) -> Self {
        let columns = program.columns();
        Self {
            coefficients: vec![0; columns],
            is_listed: vec![false; columns],
            columns: Vec::new(),
        }
    }

    /// The recipe's cut, if the point is beyond it.
    pub fn cut(
        &mut self,
        program: &Program,
        point: &Point,
        recipe: Recipe,
        meter: &mut Meter,
    ) -> Result<Option<Violated>, Halted> {
        let mut magnitude: i64 = 0;
        for &(row, multiple) in recipe.multiples {
            meter.busy(10 + 4 * program.by_row.length_of(row as usize))?;
            let times = multiple.saturating_abs().saturating_add(recipe.divisor);
            let total = program.rows[row as usize].total.saturating_add(1);
            magnitude = magnitude.saturating_add(times.saturating_mul(total));
        }
        if magnitude > LARGEST_MAGNITUDE {
            return Ok(None);
        }
        let cut = self.round(program, point, recipe).map(|most| self.reduced(program, point, most));
        meter.work += 25 * self.columns.len() as u64;
        for column in self.columns.drain(..) {
            self.coefficients[column] = 0;
            self.is_listed[column] = false;
        }
        Ok(cut.and_then(|cut| point.beyond(program, cut)))
    }

    /// Leaves the coefficients of the cut, and returns its bound, unless the sum is nearly whole.
    fn round(&mut self, program: &Program, point: &Point, recipe: Recipe) -> Option<i64> {
        let Recipe { multiples, divisor, complemented_above } = recipe;
        let mut right_side = 0;
        for &(row, multiple) in multiples {
            self.add_row(program, point, row as usize, multiple, &mut right_side);
            right_side += multiple * point.nearer_bound(program, row as usize).bound;
        }
        let is_complemented = |column: usize| point.values[column] > complemented_above;
        for &column in self.columns.iter().filter(|&&column| is_complemented(column)) {
            right_side -= self.coefficients[column];
        }
        let remainder = right_side.rem_euclid(divisor);
        if !(MARGIN..1.0 - MARGIN).contains(&(remainder as f64 / divisor as f64)) {
            return None;
        }
        let rounded = |value: i64| {
            let beyond_remainder = (value.rem_euclid(divisor) - remainder).max(0);
            value.div_euclid(divisor) * (divisor - remainder) + beyond_remainder
        };
        let mut most = rounded(right_side);
        for &column in &self.columns {
            let coefficient = &mut self.coefficients[column];
            if is_complemented(column) {
                *coefficient = -rounded(-*coefficient);
                most += *coefficient;
            } else {
                *coefficient = rounded(*coefficient);
            }
        }
        for &(row, multiple) in multiples {
            // The slack is z = inwards · (the row's sum − bound).
            let nearer = point.nearer_bound(program, row as usize);
            let times = rounded(-multiple * nearer.inwards) * nearer.inwards;
            if times != 0 {
                self.add_row(program, point, row as usize, times, &mut most);
                most += times * nearer.bound;
            }
        }
        Some(most)
    }

    /// Adds a multiple of a row's free options. Those that are taken go to the other side.
    fn add_row(
        &mut self,
        program: &Program,
        point: &Point,
        row: usize,
        multiple: i64,
        other_side: &mut i64,
    ) {
        for (column, coefficient) in program.by_row.get(row) {
            let column = column as usize;
            if point.is_free[column] {
                self.coefficients[column] += multiple * coefficient;
                if !self.is_listed[column] {
                    self.is_listed[column] = true;
                    self.columns.push(column);
                }
            } else if point.values[column] == 1.0 {
                *other_side -= multiple * coefficient;
            }
        }
    }

    /// Divides the cut by the common divisor of its coefficients, or by more if they stay too large,
    /// and rounds down (Chvátal and Gomory).
    fn reduced(&mut self, program: &Program, point: &Point, most: i64) -> Cut {
        let mut most = i128::from(most);
        let mut common = 0;
        let mut largest = 0;
        for &column in &self.columns {
            let coefficient = self.coefficients[column];
            largest = largest.max(coefficient.abs());
            if common != 1 && coefficient != 0 && coefficient.abs() != common {
                common = num_integer::gcd(common, coefficient);
            }
        }
        let divisor = common.max(largest / LARGEST_COEFFICIENT + 1);
        self.columns.sort_unstable();
        let mut terms = Vec::new();
        for &column in &self.columns {
            let mut coefficient = self.coefficients[column];
            if point.values[column] > 0.5 {
                // Adding a multiple of "the option is at most 1" costs less here than rounding down.
                let added = (-coefficient).rem_euclid(divisor);
                coefficient += added;
                most += i128::from(added);
            }
            let quotient = coefficient.div_euclid(divisor);
            if quotient != 0 {
                terms.push((program.options[column], quotient as i32));
            }
        }
        Cut { terms, most: most.div_euclid(divisor.into()) as i64 }
    }
}
