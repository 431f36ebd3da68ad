//! The solution that cuts are to remove.

use crate::cover::engines::propagator::Propagator;
use crate::cover::engines::simplex::dual::Simplex;
use crate::cover::engines::simplex::program::Program;
use crate::cover::engines::simplex::rows::Cut;
use crate::runtime::{Halted, Meter};

/// A value or a sum counts as beyond another only by more than this.
pub(super) const MARGIN: f64 = 1e-3;

pub(super) struct Point {
    /// Per column. One that is not free has exactly 0 or 1.
    pub values: Vec<f64>,
    pub is_free: Vec<bool>,
    /// The columns whose values are not whole, the nearest to a half first.
    pub fractional: Vec<usize>,
    /// Per row, its sum.
    sums: Vec<f64>,
}

/// A cut that the point does not meet.
pub(super) struct Violated {
    pub cut: Cut,
    /// The point's distance from the cut.
    pub depth: f64,
}

/// The bound of a row that its sum is nearer to.
pub(super) struct NearerBound {
    pub bound: i64,
    /// The way from the bound into the row's range: 1, -1, or 0 if the row is an equation.
    pub inwards: i64,
    pub slack: f64,
}

impl Point {
    pub fn new(
        simplex: &Simplex,
        position: &Propagator,
        meter: &mut Meter,
    ) -> Result<Self, Halted> {
        let program = &simplex.program;
        meter.busy(8 * program.variables())?;
        let is_free =
            Vec::from_iter(program.options.iter().map(|&option| position.is_live(option)));
        let mut values = simplex.values();
        for (value, &is_free) in values.iter_mut().zip(&is_free) {
            *value = if is_free { value.clamp(0.0, 1.0) } else { 0.0 };
        }
        for option in position.taken() {
            values[program.column_of(option)] = 1.0;
        }
        let mut sums = vec![0.0; program.rows.len()];
        let mut fractional = Vec::new();
        for (column, &value) in values.iter().enumerate().filter(|&(_, &value)| value > 0.0) {
            meter.busy(2 * program.by_column.length_of(column))?;
            for (row, coefficient) in program.by_column.get(column) {
                sums[row as usize] += value * coefficient as f64;
            }
            if (MARGIN..1.0 - MARGIN).contains(&value) {
                fractional.push(column);
            }
        }
        fractional.sort_by_key(|&column| ((values[column] - 0.5).abs() / MARGIN).round() as u32);
        Ok(Self { values, is_free, fractional, sums })
    }

    pub fn nearer_bound(&self, program: &Program, row: usize) -> NearerBound {
        let least = program.rows[row].least;
        let most = program.rows[row].most;
        let above_least = self.sums[row] - least as f64;
        let below_most = most as f64 - self.sums[row];
        if least == most {
            NearerBound { bound: least, inwards: 0, slack: 0.0 }
        } else if above_least < below_most {
            NearerBound { bound: least, inwards: 1, slack: above_least.max(0.0) }
        } else {
            NearerBound { bound: most, inwards: -1, slack: below_most.max(0.0) }
        }
    }

    /// The cut with its depth, if the point is clearly beyond it. Its options must have columns.
    pub fn beyond(&self, program: &Program, cut: Cut) -> Option<Violated> {
        let mut excess = -cut.most as f64;
        let mut squares: f64 = 0.0;
        let mut largest: f64 = 1.0;
        for &(option, coefficient) in &cut.terms {
            let coefficient = f64::from(coefficient);
            excess += coefficient * self.values[program.column_of(option)];
            squares += coefficient * coefficient;
            largest = largest.max(coefficient.abs());
        }
        let depth = excess / squares.max(1.0).sqrt();
        (excess > MARGIN * largest).then_some(Violated { cut, depth })
    }
}
