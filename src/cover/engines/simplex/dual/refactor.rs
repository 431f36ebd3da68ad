//! Factors the basis, and computes from it all that the steps only update.

use super::Simplex;
use super::elimination::{Elimination, eliminate};
use super::factors::Factors;
use crate::cover::engines::simplex::relaxation::ROUNDING;
use crate::cover::model::Lists;
use crate::runtime::{Halted, Meter};

/// The basis is factored afresh after this many changes at the latest, before errors add up.
const MOST_CHANGES: usize = 150;
/// A large basis may take one more change for each so many rows, since few changes meet in a row.
const ROWS_PER_CHANGE: usize = 16;

/// A value for `changes_work` that makes the factors stale at once, and can still be added to.
pub(super) const FORCES_REFACTORING: u64 = u64::MAX / 2;

impl Simplex {
    /// Whether the changes since the basis was factored have cost as much as doing that again.
    pub fn is_stale(&self) -> bool {
        let most_changes = MOST_CHANGES + self.program.rows.len() / ROWS_PER_CHANGE;
        self.factors.change_count() >= most_changes || self.state.changes_work > self.factoring_work
    }

    pub fn refactor(&mut self, meter: &mut Meter) -> Result<(), Halted> {
        let start = meter.work;
        let elimination = self.eliminate_basis(meter)?;
        let places = || elimination.pivots.iter().map(|pivot| pivot.place as usize);
        let basis = places().map(|place| self.state.basis[place]).collect();
        let weights = places().map(|place| self.state.weights[place]).collect();
        self.factors = Factors::new(elimination, meter)?;
        self.state.basis = basis;
        self.state.weights = weights;
        self.reprice();
        meter.busy(10 * self.program.variables() + self.program.by_row.count())?;
        self.state.changes_work = 0;
        self.factoring_work = meter.work - start;
        Ok(())
    }

    /// Puts slacks in the place of columns that depend on the others.
    fn eliminate_basis(&mut self, meter: &mut Meter) -> Result<Elimination, Halted> {
        loop {
            let mut columns = Lists::default();
            for &variable in &self.state.basis {
                let add = |row: usize, value: f64| columns.push((row as u32, value));
                self.program.for_each_entry(variable as usize, add);
                columns.end_list();
            }
            let memory = self.program.relaxation.memory / 2;
            let elimination = eliminate(self.program.rows.len(), &columns, memory, meter)?;
            if elimination.singular.is_empty() {
                return Ok(elimination);
            }
            let state = &mut self.state;
            for (place, row) in elimination.singular {
                state.is_basic[state.basis[place] as usize] = false;
                state.basis[place] = (self.program.columns() + row) as u32;
                state.weights[place] = 1.0;
            }
            for &variable in &state.basis {
                state.is_basic[variable as usize] = true;
            }
        }
    }

    /// Computes the reduced costs anew, and from them the values and the cost.
    fn reprice(&mut self) {
        let by_pivot = self.prices_by_pivot();
        let pivots = self.factors.pivot_of_row.iter();
        let prices = Vec::from_iter(pivots.map(|&pivot| by_pivot.values()[pivot as usize][0]));
        self.tolerance = self.program.relaxation.tolerance;
        for price in &prices {
            self.tolerance = self.tolerance.max(ROUNDING * price.abs());
        }
        self.moved.clear();
        let mut cost = 0.0;
        for variable in 0..self.program.variables() {
            if self.state.is_basic[variable] {
                self.state.reduced_costs[variable] = 0.0;
            } else {
                cost += self.reprice_variable(variable, &prices) * self.cost_of(variable);
            }
        }
        self.state.basic_values.fill(0.0);
        self.update_basic_values();
        self.state.infeasible.suspect_all();
        for (&variable, value) in self.state.basis.iter().zip(&self.state.basic_values) {
            cost += value * self.cost_of(variable as usize);
        }
        self.state.cost = cost;
    }

    /// Moves a variable that is not basic from 0 to the bound that its reduced cost favours, and
    /// returns that.
    #[inline(always)]
    fn reprice_variable(&mut self, variable: usize, prices: &[f64]) -> f64 {
        let mut reduced_cost = self.cost_of(variable);
        self.program.for_each_entry(variable, |row, value| reduced_cost -= value * prices[row]);
        self.state.reduced_costs[variable] = reduced_cost;
        let favours_upper = reduced_cost < -self.tolerance;
        let stays_at_upper =
            reduced_cost <= self.tolerance && self.state.directions[variable] < 0.0;
        let bound = self.state.bounds[variable][usize::from(favours_upper || stays_at_upper)];
        self.state.rest_at(variable, bound);
        self.shift(variable, bound);
        bound
    }
}
