//! One iteration of the dual simplex method.
//!
//! A step takes out the basic variable that is furthest beyond its bounds (by steepest edge), and
//! raises the cost as far as it can in doing so. Its work follows the entries that it changes, and
//! not the size of the program.

use super::ratio_test::{FEASIBLE, LEAST_PIVOT};
use super::refactor::FORCES_REFACTORING;
use super::sparse_vector::TINY;
use super::{Simplex, State};
use crate::runtime::{Halted, Meter};

/// Weights are divided by, and updating them may round one to 0 or below.
const LEAST_WEIGHT: f64 = 1e-4;
/// The work of a step that changes next to nothing.
const LEAST_WORK: usize = 300;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::cover::engines::simplex) enum Step {
    Improved,
    Optimal,
    /// The row in [`Simplex::ray`] cannot be met.
    Infeasible,
}

impl Simplex {
    /// Chooses the variable that leaves the basis and the one that enters, and pivots.
    pub fn step(&mut self, meter: &mut Meter) -> Result<Step, Halted> {
        // The rest of the work is charged as it is done. This much lets the meter stop the search.
        meter.busy(LEAST_WORK + self.factors.changes_work())?;
        self.state.changes_work += 2 * self.factors.changes_work() as u64;
        meter.work += self.update_basic_values() as u64;
        let Some((place, bound)) = self.leaving(meter) else {
            // Reduced costs that have been huge on the way are worth nothing until they are made anew.
            if self.program.relaxation.is_ill_scaled && self.factors.change_count() > 0 {
                self.state.changes_work = FORCES_REFACTORING;
                return Ok(Step::Improved);
            }
            return Ok(Step::Optimal);
        };
        let excess = self.state.basic_values[place] - bound;
        self.find_row_weights(place, excess.signum(), meter);
        let work = self.make_pivot_row();
        meter.busy(work)?;
        let Some((entering, length)) = self.entering(excess.abs(), meter) else {
            return Ok(Step::Infeasible);
        };
        meter.work += self.update_basic_values() as u64;
        self.make_pivot_column(entering);
        meter.work += (self.pivot_column.work() + self.pivot_column.marks().len()) as u64;
        self.exchange(place, bound, entering, length);
        Ok(Step::Improved)
    }

    /// The place whose variable is furthest beyond a bound, and that bound.
    fn leaving(&mut self, meter: &mut Meter) -> Option<(usize, f64)> {
        let State { basis, basic_values, weights, bounds, infeasible, .. } = &mut self.state;
        let steepness = |place: usize| {
            let [lower, upper] = bounds[basis[place] as usize];
            let beyond = (lower - basic_values[place]).max(basic_values[place] - upper);
            if beyond > FEASIBLE { beyond * beyond / weights[place] } else { 0.0 }
        };
        let place = infeasible.steepest(steepness, &mut meter.work)?;
        let [lower, upper] = bounds[basis[place] as usize];
        Some((place, if basic_values[place] < lower { lower } else { upper }))
    }

    /// Finds the weights of the rows whose sum has `sign` at this place, and 0 at all others.
    pub(super) fn find_row_weights(&mut self, place: usize, sign: f64, meter: &mut Meter) {
        self.row_weights.clear();
        *self.row_weights.entry(place) = [sign];
        self.factors.solve_transposed(&mut self.row_weights);
        meter.work += self.row_weights.work() as u64;
    }

    /// Adds up the rows by their weights. Returns the work.
    fn make_pivot_row(&mut self) -> usize {
        let Self { program, pivot_row, factors, .. } = self;
        pivot_row.clear();
        let mut entries = 0;
        self.row_weights.for_each(|pivot, [weight]| {
            if weight.abs() > TINY {
                let row = factors.row_of_pivot[pivot] as usize;
                *pivot_row.entry(program.columns() + row) = [-weight];
                let scaled = weight * program.scales[row];
                let ones = program.by_row.ones.get(row);
                pivot_row.expect(ones.len());
                pivot_row.add_at(ones, scaled);
                let others = program.by_row.others.get(row);
                for &(column, coefficient) in others {
                    pivot_row.entry(column as usize)[0] += scaled * coefficient as f64;
                }
                entries += 8 + ones.len() + 4 * others.len();
            }
        });
        if pivot_row.is_dense() { entries / 4 + program.variables() / 2 } else { pivot_row.work() }
    }

    /// The variable that stops the step, and the step's length. The variables that the step passes
    /// go to their other bounds.
    fn entering(&mut self, excess: f64, meter: &mut Meter) -> Option<(usize, f64)> {
        let mut test = std::mem::take(&mut self.ratio_test);
        let State { directions, reduced_costs, bounds, .. } = &self.state;
        let range = |variable: usize| bounds[variable][1] - bounds[variable][0];
        test.gather(directions, &self.pivot_row, reduced_costs, excess, self.tolerance, range);
        let entering = test.choose(excess, self.tolerance, range, meter);
        if entering.is_some() {
            for variable in test.passed() {
                let [lower, upper] = self.state.bounds[variable];
                let direction = self.state.directions[variable];
                self.state.directions[variable] = -direction;
                self.shift(variable, f64::from(direction) * (upper - lower));
            }
        }
        self.ratio_test = test;
        entering
    }

    /// One solve gives both the entering column and what the steepest-edge weights need.
    fn make_pivot_column(&mut self, entering: usize) {
        let Self { pivot_column, factors, .. } = self;
        pivot_column.clear();
        self.row_weights.for_each(|pivot, [weight]| pivot_column.entry(pivot)[1] = weight);
        self.program.for_each_entry(entering, |row, value| {
            pivot_column.entry(factors.pivot_of_row[row] as usize)[0] = value;
        });
        factors.solve(pivot_column);
    }

    /// Sends the variable of a place to `bound`, and puts another there.
    fn exchange(&mut self, place: usize, bound: f64, entering: usize, step_length: f64) {
        let state = &mut self.state;
        let leaving = state.basis[place] as usize;
        let [pivot, _] = self.pivot_column.values()[place];
        let [sign] = self.pivot_row.values()[leaving];
        let [pivot_in_row] = self.pivot_row.values()[entering];
        // The row and the column have this entry in common, unless rounding has spoilt the factors.
        if (pivot * sign - pivot_in_row).abs() > 1e-6 * pivot.abs() {
            state.changes_work = FORCES_REFACTORING;
        }
        if pivot.abs() < LEAST_PIVOT / 2.0 {
            state.changes_work = FORCES_REFACTORING;
            return;
        }
        let distance = (state.basic_values[place] - bound) / pivot;
        state.cost += distance * state.reduced_costs[entering];
        self.pivot_row.subtract_from(&mut state.reduced_costs, step_length);

        let inverse = 1.0 / pivot;
        let mut length = 0.0;
        self.row_weights.for_each(|_, [weight]| length += weight * weight);
        let values = &mut state.basic_values[..];
        let weights = &mut state.weights[..];
        self.pivot_column.for_each(|other, [entry, overlap]| {
            let ratio = entry * inverse;
            values[other] -= distance * entry;
            let weight = weights[other] + ratio * (ratio * length - 2.0 * sign * overlap);
            weights[other] = weight.max(LEAST_WEIGHT);
        });
        state.infeasible.suspect(self.pivot_column.marks());
        state.basic_values[place] = state.resting_value(entering) + distance;
        state.weights[place] = (length * inverse * inverse).max(LEAST_WEIGHT);
        state.basis[place] = entering as u32;
        state.is_basic[entering] = true;
        state.directions[entering] = 0.0;
        state.reduced_costs[entering] = 0.0;
        state.is_basic[leaving] = false;
        state.rest_at(leaving, bound);
        self.factors.replace(place, &self.pivot_column);
    }
}
