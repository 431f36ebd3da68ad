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

/// As the work of the changes, this makes the factors stale at once, and has room to grow.
const FORCES_REFRESH: u64 = u64::MAX / 2;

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
    /// Per variable: its bounds, its value unless it is basic, and its reduced cost.
    bounds: Vec<[f32; 2]>,
    values: Vec<f32>,
    reduced_costs: Vec<f64>,
    /// Per variable, which way it can move: 1 from its lower bound, -1 from its upper, and 0 if it
    /// is basic or fixed.
    ways: Vec<f32>,
    is_basic: Vec<bool>,
    /// Per place: its variable, the value of that, and the squared length of its edge.
    basis: Vec<u32>,
    basic_values: Vec<f64>,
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
    /// What factoring took, and what the changes have cost since.
    factoring_work: u64,
    changes_work: u64,
    /// Per row, what has moved outside the basis since the basic values were last brought up to date.
    moved: Vec<[f64; 1]>,
    has_moved: bool,
    /// The weights of the rows that make the pivot row, and that row.
    row_weights: Vec<f64>,
    pivot_row: Vec<f64>,
    ratio_test: RatioTest,
    by_place: Vec<f64>,
    pair_by_row: Vec<[f64; 2]>,
    pair_by_place: Vec<[f64; 2]>,
}

impl Basis {
    pub fn bytes(&self) -> usize {
        8 * self.variables.len()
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
        let basic = start.iter().flat_map(|basis| &basis.variables);
        basic
            .filter_map(|&v| (v as usize).checked_sub(rows))
            .for_each(|o| ranges[o] = Some([0.0; 2]));
        taken.for_each(|option| ranges[option as usize] = Some([1.0; 2]));
        live.for_each(|option| ranges[option as usize] = Some([0.0, 1.0]));
        let options =
            Vec::from_iter((0..ranges.len() as u32).filter(|&o| ranges[o as usize].is_some()));
        let slacks =
            relaxation.rows.iter().map(|row| [row.uses.least as f32, row.uses.most as f32]);
        let bounds = Vec::from_iter(slacks.chain(ranges.into_iter().flatten()));
        let variables_in = Lists::grouped(rows, meter, || {
            (rows as u32..).zip(&options).flat_map(|(variable, &option)| {
                let own = relaxation.columns.get(option as usize).iter();
                own.map(move |&row| (row as usize, variable))
            })
        })?;
        let variable = |&own: &u32| match own.checked_sub(rows as u32) {
            Some(option) => (rows + options.partition_point(|&other| other < option)) as u32,
            None => own,
        };
        let (basis, weights): (Vec<u32>, _) = match start {
            Some(Basis { variables, weights }) => (
                variables.iter().map(variable).collect(),
                weights.iter().map(|&w| w.into()).collect(),
            ),
            None => ((0..rows as u32).collect(), vec![1.0; rows]),
        };
        let count = bounds.len();
        let mut is_basic = vec![false; count];
        basis.iter().for_each(|&variable| is_basic[variable as usize] = true);
        let state = State {
            values: bounds.iter().map(|[lower, _]| *lower).collect(),
            reduced_costs: vec![0.0; count],
            ways: vec![0.0; count],
            basic_values: vec![0.0; rows],
            bounds,
            is_basic,
            basis,
            weights,
            ..State::default()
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
        simplex.refresh(meter)?;
        Ok(simplex)
    }

    pub fn basis(&self) -> Basis {
        let lasting = |&variable: &u32| {
            self.option(variable as usize).map_or(variable, |o| o + self.rows as u32)
        };
        let weights = self.state.weights.iter().map(|&weight| weight as f32).collect();
        Basis { variables: self.state.basis.iter().map(lasting).collect(), weights }
    }

    /// The options that it has a column for.
    pub fn options(&self) -> &[u32] {
        &self.options
    }

    /// The options of a row that are not fixed.
    pub fn free_options_in(&self, row: u32) -> impl Iterator<Item = u32> {
        let columns = self.variables_in.get(row as usize).iter().map(|&v| v as usize - self.rows);
        columns.filter(|&column| !self.is_fixed(column)).map(|column| self.options[column])
    }

    /// The cost of the present basis, which is a bound on the program's and rises with every step.
    pub fn cost(&self) -> f64 {
        let basic = self.state.basis.iter().zip(&self.state.basic_values);
        basic.map(|(&v, value)| self.own_cost(v as usize) * value).sum::<f64>()
            + self.state.cost_outside_basis
    }

    /// The options that are not fixed and have a value above 0, with that.
    pub fn support(&self) -> Vec<(u32, f64)> {
        let State { basis, basic_values, ways, bounds, .. } = &self.state;
        let basic =
            basis.iter().map(|&variable| variable as usize).zip(basic_values.iter().copied());
        let full =
            (self.rows..ways.len()).filter(|&v| ways[v] < 0.0).map(|variable| (variable, 1.0));
        let free =
            basic.chain(full).filter(|&(v, value)| value > FEASIBLE && bounds[v][0] < bounds[v][1]);
        free.filter_map(|(variable, value)| Some((self.option(variable)?, value))).collect()
    }

    /// The price of each row.
    pub fn prices(&self) -> Vec<f64> {
        let mut costs = Vec::from_iter(self.state.basis.iter().map(|&v| self.own_cost(v as usize)));
        let mut prices = vec![0.0; self.rows];
        self.factors.solve_transposed(&mut costs, &mut prices);
        prices
    }

    /// After [`Step::Infeasible`], prices that could be raised without end.
    pub fn ray(&self) -> &[f64] {
        &self.row_weights
    }

    /// Fixes the option of a column at 0 or 1.
    pub fn fix(&mut self, column: usize, is_taken: bool) {
        let variable = self.rows + column;
        let value = f32::from(is_taken);
        self.state.bounds[variable] = [value; 2];
        self.state.ways[variable] = 0.0;
        if !self.state.is_basic[variable] {
            self.move_to(variable, value);
        }
    }

    pub fn is_fixed(&self, column: usize) -> bool {
        let [lower, upper] = self.state.bounds[self.rows + column];
        lower == upper
    }

    /// Runs `trial`, which must not [`refresh`](Self::refresh), and then undoes it.
    pub fn try_out<T>(&mut self, trial: impl FnOnce(&mut Self) -> T) -> T {
        self.catch_up();
        let before = (self.state.clone(), self.changes_work);
        let result = trial(self);
        self.catch_up();
        (self.state, self.changes_work) = before;
        self.factors.keep_changes(self.state.changes);
        result
    }

    /// Whether the changes since the basis was factored have cost as much as doing that again.
    pub fn is_stale(&self) -> bool {
        self.state.changes >= MOST_CHANGES || self.changes_work > self.factoring_work
    }

    /// Factors the basis, and computes from it all that the steps only update.
    pub fn refresh(&mut self, meter: &mut Meter) -> Result<(), Halted> {
        let start = meter.work;
        self.factors = loop {
            let places = (0..).zip(&self.state.basis);
            let entries = places.flat_map(|(place, &variable)| {
                self.column(variable as usize).map(move |(row, value)| (row, place, value))
            });
            match factor(self.rows, entries, self.relaxation.memory / 2, meter)? {
                Ok(factors) => break factors,
                Err(singular) => singular.into_iter().for_each(|(place, row)| {
                    let old = std::mem::replace(&mut self.state.basis[place], row as u32);
                    self.state.values[old as usize] = self.state.bounds[old as usize][0];
                    self.state.is_basic[old as usize] = false;
                    self.state.weights[place] = 1.0;
                }),
            }
            self.state.basis.iter().for_each(|&v| self.state.is_basic[v as usize] = true);
        };
        let prices = self.prices();
        let tolerance = prices
            .iter()
            .fold(self.relaxation.tolerance, |most, price| most.max(ROUNDING * price.abs()));
        self.tolerance = tolerance;
        self.moved.fill([0.0]);
        self.state.basic_values.fill(0.0);
        self.state.cost_outside_basis = 0.0;
        for variable in 0..self.pivot_row.len() {
            let price: f64 =
                self.column(variable).map(|(row, value)| value * prices[row as usize]).sum();
            let reduced_cost = self.own_cost(variable) - price;
            let [lower, upper] = self.state.bounds[variable];
            let is_basic = self.state.is_basic[variable];
            let old = std::mem::take(&mut self.state.values[variable]);
            self.state.reduced_costs[variable] = if is_basic { 0.0 } else { reduced_cost };
            self.state.ways[variable] = 0.0;
            if !is_basic {
                let is_high =
                    reduced_cost < -tolerance || (reduced_cost <= tolerance && old > lower);
                self.rest_at(variable, if is_high { upper } else { lower });
            }
        }
        meter.busy(10 * self.pivot_row.len() + self.variables_in.values().len())?;
        self.state.changes = 0;
        self.changes_work = 0;
        self.factoring_work = meter.work - start;
        self.catch_up();
        Ok(())
    }

    pub fn step(&mut self, meter: &mut Meter) -> Result<Step, Halted> {
        let changed = 2 * self.factors.changes.values().len();
        meter.busy(
            7 * self.rows + self.pivot_row.len() + self.factors.own_entries() + changed / 2,
        )?;
        self.changes_work += changed as u64;
        self.catch_up();
        let Some((place, bound)) = self.leaving() else {
            // Reduced costs that have been huge on the way are worth nothing until they are made anew.
            let is_in_doubt = self.relaxation.is_ill_scaled && self.state.changes > 0;
            if is_in_doubt {
                self.changes_work = FORCES_REFRESH;
            }
            return Ok(if is_in_doubt { Step::Improved } else { Step::Optimal });
        };
        let excess = self.state.basic_values[place] - f64::from(bound);
        meter.work += self.make_pivot_row(place, excess.signum()) as u64;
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
            variables.iter().for_each(|&variable| pivot_row[variable as usize] += weight);
            entries += variables.len();
        }
        entries / 4
    }

    /// Moves the reduced costs as far as the ratio test allows, and returns the variable that stops them.
    fn entering(&mut self, excess: f64, meter: &mut Meter) -> Option<usize> {
        let mut test = std::mem::take(&mut self.ratio_test);
        let state = &self.state;
        let tolerance = self.tolerance;
        test.gather(&state.ways, &self.pivot_row, &state.reduced_costs, excess, tolerance);
        let range =
            |variable: usize| f64::from(state.bounds[variable][1] - state.bounds[variable][0]);
        let entering = test.choose(excess, tolerance, range, meter);
        if let Some((_, time)) = entering {
            for variable in test.passed() {
                let other = usize::from(self.state.ways[variable] > 0.0);
                self.rest_at(variable, self.state.bounds[variable][other]);
            }
            let costs = self.state.reduced_costs.iter_mut();
            costs.zip(&self.pivot_row).for_each(|(cost, entry)| *cost -= time * entry);
        }
        self.ratio_test = test;
        entering.map(|(variable, _)| variable)
    }

    /// Sends the variable of a place to `bound`, and puts another there.
    fn exchange(&mut self, place: usize, bound: f32, entering: usize) {
        self.catch_up();
        let mut by_row = std::mem::take(&mut self.pair_by_row);
        by_row.iter_mut().zip(&self.row_weights).for_each(|(pair, &weight)| pair[1] = weight);
        self.column(entering).for_each(|(row, value)| by_row[row as usize][0] = value);
        self.factors.solve(&mut by_row, &mut self.pair_by_place);
        self.pair_by_row = by_row;

        let leaving = self.state.basis[place] as usize;
        let pivot = self.pair_by_place[place][0];
        let sign = self.pivot_row[leaving];
        // The row and the column have this entry in common, unless rounding has spoilt the factors.
        if (pivot * sign - self.pivot_row[entering]).abs() > 1e-6 * pivot.abs() {
            self.changes_work = FORCES_REFRESH;
            if pivot.abs() < LEAST_PIVOT / 2.0 {
                return;
            }
        }
        let entering_cost = self.own_cost(entering);
        let leaving_cost = self.own_cost(leaving);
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
        state.ways[entering] = 0.0;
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
        self.state.ways[variable] = f32::from(bound < upper) - f32::from(bound > lower);
        self.move_to(variable, bound);
    }

    fn move_to(&mut self, variable: usize, value: f32) {
        let by = f64::from(value)
            - f64::from(std::mem::replace(&mut self.state.values[variable], value));
        if by != 0.0 {
            let mut moved = std::mem::take(&mut self.moved);
            self.column(variable).for_each(|(row, entry)| moved[row as usize][0] += by * entry);
            self.moved = moved;
            self.has_moved = true;
            self.state.cost_outside_basis += by * self.own_cost(variable);
        }
    }

    /// Lets the basic variables make up for those that have moved.
    fn catch_up(&mut self) {
        if std::mem::take(&mut self.has_moved) {
            self.factors.solve(&mut self.moved, self.by_place.as_chunks_mut().0);
            let values = self.state.basic_values.iter_mut().zip(&mut self.by_place);
            values.for_each(|(value, by)| *value -= std::mem::take(by));
        }
    }

    fn option(&self, variable: usize) -> Option<u32> {
        variable.checked_sub(self.rows).map(|column| self.options[column])
    }

    fn own_cost(&self, variable: usize) -> f64 {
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
