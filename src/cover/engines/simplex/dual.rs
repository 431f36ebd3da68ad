//! The dual simplex method, on the options that a node has left.
//!
//! The *variables* are a slack for each row, which equals the row's sum, and then the columns. All
//! have two finite bounds. Any basis is therefore a valid start: each variable outside it goes to
//! the bound that its reduced cost favours. A step takes out the basic variable that is furthest
//! beyond its bounds (by steepest edge), and raises the cost as far as it can in doing so.

use std::sync::Arc;

use super::elimination::factor;
use super::factors::{Factors, TINY};
use super::ratio_test::{FEASIBLE, LEAST_PIVOT, RatioTest};
use super::relaxation::{ROUNDING, Relaxation};
use crate::cover::model::Lists;
use crate::runtime::{Halted, Meter};

/// The basis is factored afresh after this many changes at the latest, before errors add up.
const MOST_CHANGES: usize = 150;
/// Weights are divided by, and updating them may round one to 0 or below.
const LEAST_WEIGHT: f64 = 1e-4;

/// A value for `changes_work` that makes the factors stale at once, and can still be added to.
const FORCES_REFACTORING: u64 = u64::MAX / 2;

/// A basis that outlasts its program. A variable is a row, or the number of rows plus an option.
pub(super) struct Basis {
    variables: Vec<u32>,
    weights: Vec<f32>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Step {
    Improved,
    Optimal,
    /// The row in [`Simplex::ray`] cannot be met.
    Infeasible,
}

/// All that a step changes, beside the factors.
#[derive(Clone, Default)]
struct State {
    /// Per variable, its lower and its upper bound.
    bounds: Vec<[f32; 2]>,
    /// Per variable, its value, unless it is basic.
    values: Vec<f32>,
    reduced_costs: Vec<f64>,
    /// Per variable, which way it can move: 1 from its lower bound, -1 from its upper, and 0 if it
    /// is basic or fixed.
    directions: Vec<f32>,
    is_basic: Vec<bool>,
    /// Per place of the basis, its variable.
    basis: Vec<u32>,
    /// Per place, the value of its variable.
    basic_values: Vec<f64>,
    /// Per place, the squared length of its edge.
    weights: Vec<f64>,
    cost_outside_basis: f64,
    changes: usize,
}

pub(super) struct Simplex {
    relaxation: Arc<Relaxation>,
    rows: usize,
    /// The option of each column, ascending.
    options: Vec<u32>,
    /// Per row, the variables of its columns.
    variables_in: Lists<u32>,
    state: State,
    factors: Factors,
    /// A reduced cost smaller than this is taken for rounding.
    tolerance: f64,
    /// The work of the last factoring.
    factoring_work: u64,
    /// The work that the changes of the basis have added since the last factoring.
    changes_work: u64,
    /// Per row, what has moved outside the basis since the basic values were last brought up to date.
    moved: Vec<[f64; 1]>,
    has_moved: bool,
    /// The weights of the rows that make the pivot row.
    row_weights: Vec<f64>,
    /// Per variable, its entry in the row of the variable that leaves.
    pivot_row: Vec<f64>,
    ratio_test: RatioTest,
    /// Scratch space for solving with the factors: for one vector, and for two at once.
    by_place: Vec<f64>,
    pair_by_row: Vec<[f64; 2]>,
    pair_by_place: Vec<[f64; 2]>,
}

impl Basis {
    pub fn bytes(&self) -> usize {
        8 * self.variables.len()
    }

    /// The basic variables under the numbers of a program that has columns for `options`.
    fn renumbered(&self, rows: usize, options: &[u32]) -> Vec<u32> {
        let renumber = |&variable: &u32| match variable.checked_sub(rows as u32) {
            Some(option) => (rows + options.partition_point(|&other| other < option)) as u32,
            None => variable,
        };
        self.variables.iter().map(renumber).collect()
    }

    fn weights(&self) -> Vec<f64> {
        self.weights.iter().map(|&weight| weight.into()).collect()
    }
}

impl State {
    /// Every variable is at its lower bound, and nothing is computed from the basis yet.
    fn new(bounds: Vec<[f32; 2]>, basis: Vec<u32>, weights: Vec<f64>) -> Self {
        let count = bounds.len();
        let mut is_basic = vec![false; count];
        for &variable in &basis {
            is_basic[variable as usize] = true;
        }
        Self {
            values: bounds.iter().map(|[lower, _]| *lower).collect(),
            reduced_costs: vec![0.0; count],
            directions: vec![0.0; count],
            basic_values: vec![0.0; basis.len()],
            bounds,
            is_basic,
            basis,
            weights,
            ..Self::default()
        }
    }
}

impl Simplex {
    /// The program in which `taken` options are 1, `live` ones are free and all others are 0.
    pub fn new(
        relaxation: &Arc<Relaxation>,
        taken: impl Iterator<Item = u32>,
        live: impl Iterator<Item = u32>,
        start: Option<&Basis>,
        meter: &mut Meter,
    ) -> Result<Self, Halted> {
        let rows = relaxation.rows.len();
        let mut ranges = vec![None; relaxation.costs.len()];
        // A basic option keeps its column, even if it is fixed at 0.
        if let Some(basis) = start {
            for &variable in &basis.variables {
                if let Some(option) = (variable as usize).checked_sub(rows) {
                    ranges[option] = Some([0.0; 2]);
                }
            }
        }
        for option in taken {
            ranges[option as usize] = Some([1.0; 2]);
        }
        for option in live {
            ranges[option as usize] = Some([0.0, 1.0]);
        }
        let has_column = |&option: &u32| ranges[option as usize].is_some();
        let options = Vec::from_iter((0..ranges.len() as u32).filter(has_column));
        let slacks =
            relaxation.rows.iter().map(|row| [row.uses.least as f32, row.uses.most as f32]);
        let bounds = Vec::from_iter(slacks.chain(ranges.into_iter().flatten()));
        let variables_in = Lists::grouped(rows, meter, || {
            (rows as u32..).zip(&options).flat_map(|(variable, &option)| {
                let column = relaxation.columns.get(option as usize);
                column.iter().map(move |&row| (row as usize, variable))
            })
        })?;
        let count = bounds.len();
        let state = match start {
            Some(basis) => State::new(bounds, basis.renumbered(rows, &options), basis.weights()),
            None => State::new(bounds, (0..rows as u32).collect(), vec![1.0; rows]),
        };
        let mut simplex = Self {
            relaxation: Arc::clone(relaxation),
            rows,
            options,
            variables_in,
            state,
            factors: Factors::default(),
            tolerance: 0.0,
            factoring_work: 0,
            changes_work: 0,
            moved: vec![[0.0]; rows],
            has_moved: false,
            row_weights: vec![0.0; rows],
            pivot_row: vec![0.0; count],
            ratio_test: RatioTest::default(),
            by_place: vec![0.0; rows],
            pair_by_row: vec![[0.0; 2]; rows],
            pair_by_place: vec![[0.0; 2]; rows],
        };
        simplex.refactor(meter)?;
        Ok(simplex)
    }

    pub fn basis(&self) -> Basis {
        let lasting = |&variable: &u32| {
            self.option(variable as usize).map_or(variable, |option| option + self.rows as u32)
        };
        let weights = self.state.weights.iter().map(|&weight| weight as f32).collect();
        Basis { variables: self.state.basis.iter().map(lasting).collect(), weights }
    }

    /// The options that the program has a column for.
    pub fn options(&self) -> &[u32] {
        &self.options
    }

    /// The options of a row that are not fixed.
    pub fn free_options_in(&self, row: u32) -> impl Iterator<Item = u32> {
        let columns = self
            .variables_in
            .get(row as usize)
            .iter()
            .map(|&variable| variable as usize - self.rows);
        columns.filter(|&column| !self.is_fixed(column)).map(|column| self.options[column])
    }

    /// The cost of the present basis, which is a bound on the program's and rises with every step.
    pub fn cost(&self) -> f64 {
        let basic = self.state.basis.iter().zip(&self.state.basic_values);
        let basic_cost: f64 =
            basic.map(|(&variable, value)| self.cost_of(variable as usize) * value).sum();
        basic_cost + self.state.cost_outside_basis
    }

    /// The options that are not fixed and have a value above 0, each with its value.
    pub fn support(&self) -> Vec<(u32, f64)> {
        let State { basis, basic_values, directions, bounds, .. } = &self.state;
        let basic =
            basis.iter().map(|&variable| variable as usize).zip(basic_values.iter().copied());
        let at_upper_bound = (self.rows..directions.len())
            .filter(|&variable| directions[variable] < 0.0)
            .map(|variable| (variable, 1.0));
        let free = basic.chain(at_upper_bound).filter(|&(variable, value)| {
            value > FEASIBLE && bounds[variable][0] < bounds[variable][1]
        });
        free.filter_map(|(variable, value)| Some((self.option(variable)?, value))).collect()
    }

    /// The price of each row.
    pub fn prices(&self) -> Vec<f64> {
        let mut costs = Vec::from_iter(
            self.state.basis.iter().map(|&variable| self.cost_of(variable as usize)),
        );
        let mut prices = vec![0.0; self.rows];
        self.factors.solve_transposed(&mut costs, &mut prices);
        prices
    }

    /// After [`Step::Infeasible`], prices that could be raised without end.
    pub fn ray(&self) -> &[f64] {
        &self.row_weights
    }

    /// Fixes an option at 1. The program must have a column for it.
    pub fn take(&mut self, option: u32) {
        self.fix(self.column_of(option), 1.0);
    }

    /// Fixes an option at 0. The program must have a column for it.
    pub fn exclude(&mut self, option: u32) {
        self.fix(self.column_of(option), 0.0);
    }

    fn column_of(&self, option: u32) -> usize {
        self.options.partition_point(|&other| other < option)
    }

    /// Fixes the option of a column at a value, which is 0 or 1.
    pub fn fix(&mut self, column: usize, value: f32) {
        let variable = self.rows + column;
        self.state.bounds[variable] = [value; 2];
        self.state.directions[variable] = 0.0;
        if !self.state.is_basic[variable] {
            self.move_to(variable, value);
        }
    }

    pub fn is_fixed(&self, column: usize) -> bool {
        let [lower, upper] = self.state.bounds[self.rows + column];
        lower == upper
    }

    /// Runs `trial`, which must not [`refactor`](Self::refactor), and then undoes it.
    pub fn try_out<T>(&mut self, trial: impl FnOnce(&mut Self) -> T) -> T {
        self.update_basic_values();
        let state_before = self.state.clone();
        let changes_work_before = self.changes_work;
        let result = trial(self);
        self.update_basic_values();
        self.state = state_before;
        self.changes_work = changes_work_before;
        self.factors.keep_changes(self.state.changes);
        result
    }

    /// Whether the changes since the basis was factored have cost as much as doing that again.
    pub fn is_stale(&self) -> bool {
        self.state.changes >= MOST_CHANGES || self.changes_work > self.factoring_work
    }

    /// Factors the basis, and computes from it all that the steps only update.
    pub fn refactor(&mut self, meter: &mut Meter) -> Result<(), Halted> {
        let start = meter.work;
        self.factors = self.factor_basis(meter)?;
        let prices = self.prices();
        self.tolerance = self.relaxation.tolerance;
        for price in &prices {
            self.tolerance = self.tolerance.max(ROUNDING * price.abs());
        }
        self.moved.fill([0.0]);
        self.state.basic_values.fill(0.0);
        self.state.cost_outside_basis = 0.0;
        for variable in 0..self.pivot_row.len() {
            self.reprice(variable, &prices);
        }
        meter.busy(10 * self.pivot_row.len() + self.variables_in.values().len())?;
        self.state.changes = 0;
        self.changes_work = 0;
        self.factoring_work = meter.work - start;
        self.update_basic_values();
        Ok(())
    }

    /// Computes a variable's reduced cost anew. Unless the variable is basic, it moves from 0 to
    /// the bound that this cost favours.
    #[inline(always)]
    fn reprice(&mut self, variable: usize, prices: &[f64]) {
        let price: f64 =
            self.column(variable).map(|(row, value)| value * prices[row as usize]).sum();
        let reduced_cost = self.cost_of(variable) - price;
        let [lower, upper] = self.state.bounds[variable];
        let old_value = std::mem::take(&mut self.state.values[variable]);
        self.state.directions[variable] = 0.0;
        if self.state.is_basic[variable] {
            self.state.reduced_costs[variable] = 0.0;
            return;
        }
        self.state.reduced_costs[variable] = reduced_cost;
        let favours_upper = reduced_cost < -self.tolerance;
        let stays_at_upper = reduced_cost <= self.tolerance && old_value > lower;
        self.rest_at(variable, if favours_upper || stays_at_upper { upper } else { lower });
    }

    /// Factors the basis, after putting slacks in the place of columns that depend on the others.
    fn factor_basis(&mut self, meter: &mut Meter) -> Result<Factors, Halted> {
        loop {
            let places = (0..).zip(&self.state.basis);
            let entries = places.flat_map(|(place, &variable)| {
                self.column(variable as usize).map(move |(row, value)| (row, place, value))
            });
            let singular = match factor(self.rows, entries, self.relaxation.memory / 2, meter)? {
                Ok(factors) => return Ok(factors),
                Err(singular) => singular,
            };
            let state = &mut self.state;
            for (place, row) in singular {
                let dependent = state.basis[place] as usize;
                state.basis[place] = row as u32;
                state.values[dependent] = state.bounds[dependent][0];
                state.is_basic[dependent] = false;
                state.weights[place] = 1.0;
            }
            for &variable in &state.basis {
                state.is_basic[variable as usize] = true;
            }
        }
    }

    /// One iteration: chooses the variable that leaves the basis and the one that enters, and pivots.
    pub fn step(&mut self, meter: &mut Meter) -> Result<Step, Halted> {
        let changed = 2 * self.factors.changes.values().len();
        meter.busy(
            7 * self.rows + self.pivot_row.len() + self.factors.triangular_entries() + changed / 2,
        )?;
        self.changes_work += changed as u64;
        self.update_basic_values();
        let Some((place, bound)) = self.leaving() else {
            // Reduced costs that have been huge on the way are worth nothing until they are made anew.
            if self.relaxation.is_ill_scaled && self.state.changes > 0 {
                self.changes_work = FORCES_REFACTORING;
                return Ok(Step::Improved);
            }
            return Ok(Step::Optimal);
        };
        let excess = self.state.basic_values[place] - f64::from(bound);
        let work = self.make_pivot_row(place, excess.signum());
        meter.work += work as u64;
        let Some(entering) = self.entering(excess.abs(), meter) else {
            return Ok(Step::Infeasible);
        };
        self.exchange(place, bound, entering);
        Ok(Step::Improved)
    }

    /// The place whose variable is furthest beyond a bound, and that bound.
    fn leaving(&self) -> Option<(usize, f32)> {
        let State { basis, basic_values, weights, bounds, .. } = &self.state;
        let mut best = None;
        let mut steepest = 0.0;
        for place in 0..self.rows {
            let [lower, upper] = bounds[basis[place] as usize];
            let value = basic_values[place];
            let beyond = (f64::from(lower) - value).max(value - f64::from(upper));
            if beyond > FEASIBLE && beyond * beyond > steepest * weights[place] {
                steepest = beyond * beyond / weights[place];
                best = Some((place, if value < lower.into() { lower } else { upper }));
            }
        }
        best
    }

    /// Makes the row of a place, times `sign`. Returns the work.
    fn make_pivot_row(&mut self, place: usize, sign: f64) -> usize {
        self.by_place[place] = sign;
        self.factors.solve_transposed(&mut self.by_place, &mut self.row_weights);
        self.pivot_row.fill(0.0);
        let mut entries = 0;
        for (row, &weight) in self.row_weights.iter().enumerate().filter(|(_, w)| w.abs() > TINY) {
            self.pivot_row[row] = -weight;
            let variables = self.variables_in.get(row);
            let pivot_row = &mut self.pivot_row[..];
            for &variable in variables {
                pivot_row[variable as usize] += weight;
            }
            entries += variables.len();
        }
        entries / 4
    }

    /// Moves the reduced costs as far as the ratio test allows, and returns the variable that stops
    /// them.
    fn entering(&mut self, excess: f64, meter: &mut Meter) -> Option<usize> {
        let mut test = std::mem::take(&mut self.ratio_test);
        let state = &self.state;
        let tolerance = self.tolerance;
        test.gather(&state.directions, &self.pivot_row, &state.reduced_costs, excess, tolerance);
        let range =
            |variable: usize| f64::from(state.bounds[variable][1] - state.bounds[variable][0]);
        let entering = test.choose(excess, tolerance, range, meter);
        if let Some((_, step_length)) = entering {
            for variable in test.passed() {
                let opposite_bound = usize::from(self.state.directions[variable] > 0.0);
                self.rest_at(variable, self.state.bounds[variable][opposite_bound]);
            }
            for (cost, entry) in self.state.reduced_costs.iter_mut().zip(&self.pivot_row) {
                *cost -= step_length * entry;
            }
        }
        self.ratio_test = test;
        entering.map(|(variable, _)| variable)
    }

    /// Sends the variable of a place to `bound`, and puts another there.
    fn exchange(&mut self, place: usize, bound: f32, entering: usize) {
        self.update_basic_values();
        let mut by_row = std::mem::take(&mut self.pair_by_row);
        // One solve gives both the entering column and what the steepest-edge weights need.
        for (pair, &weight) in by_row.iter_mut().zip(&self.row_weights) {
            pair[1] = weight;
        }
        for (row, value) in self.column(entering) {
            by_row[row as usize][0] = value;
        }
        self.factors.solve(&mut by_row, &mut self.pair_by_place);
        self.pair_by_row = by_row;

        let leaving = self.state.basis[place] as usize;
        let pivot = self.pair_by_place[place][0];
        let sign = self.pivot_row[leaving];
        // The row and the column have this entry in common, unless rounding has spoilt the factors.
        if (pivot * sign - self.pivot_row[entering]).abs() > 1e-6 * pivot.abs() {
            self.changes_work = FORCES_REFACTORING;
            if pivot.abs() < LEAST_PIVOT / 2.0 {
                return;
            }
        }
        let entering_cost = self.cost_of(entering);
        let leaving_cost = self.cost_of(leaving);
        let state = &mut self.state;
        let distance = (state.basic_values[place] - f64::from(bound)) / pivot;
        let inverse = 1.0 / pivot;
        let length: f64 = self.row_weights.iter().map(|weight| weight * weight).sum();
        let places = state.basic_values.iter_mut().zip(&mut state.weights);
        for ((value, weight), &[entry, overlap]) in places.zip(&self.pair_by_place) {
            let ratio = entry * inverse;
            *value -= distance * entry;
            *weight = (*weight + ratio * (ratio * length - 2.0 * sign * overlap)).max(LEAST_WEIGHT);
        }
        let old = f64::from(std::mem::take(&mut state.values[entering]));
        state.basic_values[place] = old + distance;
        state.weights[place] = (length * inverse * inverse).max(LEAST_WEIGHT);
        state.cost_outside_basis += leaving_cost * f64::from(bound) - entering_cost * old;
        state.basis[place] = entering as u32;
        state.is_basic[entering] = true;
        state.directions[entering] = 0.0;
        state.reduced_costs[entering] = 0.0;
        state.is_basic[leaving] = false;
        state.values[leaving] = bound;
        state.changes += 1;
        self.rest_at(leaving, bound);
        self.factors.replace(place, self.pair_by_place.iter().map(|pair| pair[0]));
    }

    /// Puts a variable that is not basic at one of its bounds.
    fn rest_at(&mut self, variable: usize, bound: f32) {
        let [lower, upper] = self.state.bounds[variable];
        self.state.directions[variable] = f32::from(bound < upper) - f32::from(bound > lower);
        self.move_to(variable, bound);
    }

    fn move_to(&mut self, variable: usize, value: f32) {
        let change = f64::from(value) - f64::from(self.state.values[variable]);
        self.state.values[variable] = value;
        if change != 0.0 {
            let mut moved = std::mem::take(&mut self.moved);
            for (row, entry) in self.column(variable) {
                moved[row as usize][0] += change * entry;
            }
            self.moved = moved;
            self.has_moved = true;
            self.state.cost_outside_basis += change * self.cost_of(variable);
        }
    }

    /// Lets the basic variables make up for those that have moved.
    fn update_basic_values(&mut self) {
        if !self.has_moved {
            return;
        }
        self.has_moved = false;
        self.factors.solve(&mut self.moved, self.by_place.as_chunks_mut().0);
        for (value, change) in self.state.basic_values.iter_mut().zip(&mut self.by_place) {
            *value -= *change;
            *change = 0.0;
        }
    }

    fn option(&self, variable: usize) -> Option<u32> {
        variable.checked_sub(self.rows).map(|column| self.options[column])
    }

    fn cost_of(&self, variable: usize) -> f64 {
        self.option(variable).map_or(0.0, |option| self.relaxation.jittered_costs[option as usize])
    }

    /// The entries of a variable, each with its row.
    fn column(&self, variable: usize) -> impl Iterator<Item = (u32, f64)> {
        let option = self.option(variable);
        let rows = option.map_or(&[][..], |option| self.relaxation.columns.get(option as usize));
        let slack = option.is_none().then_some((variable as u32, -1.0));
        slack.into_iter().chain(rows.iter().map(|&row| (row, 1.0)))
    }
}
