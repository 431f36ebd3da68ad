//! The dual simplex method, on the [`Program`] of a node.
//!
//! All variables have two finite bounds. Any basis is therefore a valid start: each variable outside
//! it goes to the bound that its reduced cost favours. This file holds the state and reads solutions
//! off it, [`refactor`] computes it from the basis, and [`step`] updates it.

mod elimination;
mod factors;
mod infeasible;
mod ratio_test;
mod refactor;
mod sparse_vector;
mod step;

use std::sync::Arc;

use fixedbitset::FixedBitSet;

use super::basis::{Basis, Discounts};
use super::program::{Program, SIZE_OF_A_ROW};
use super::relaxation::Relaxation;
use crate::cover::engines::propagator::Propagator;
use crate::runtime::{Halted, Meter};
use factors::Factors;
use infeasible::InfeasiblePlaces;
use ratio_test::RatioTest;
use sparse_vector::{SparseVector, TINY};

pub(super) use step::Step;

/// All that a step changes, beside the factors.
#[derive(Clone, Default)]
struct State {
    /// Per variable, its lower and its upper bound.
    bounds: Vec<[f64; 2]>,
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
    infeasible: InfeasiblePlaces,
    cost: f64,
    /// The work that the changes of the basis have added since the last factoring.
    changes_work: u64,
}

pub(super) struct Simplex {
    pub program: Program,
    /// Per column, its cost less its discount.
    costs: Vec<f64>,
    discounts: Discounts,
    state: State,
    factors: Factors,
    /// A reduced cost smaller than this is taken for rounding.
    tolerance: f64,
    /// The work of the last factoring.
    factoring_work: u64,
    /// By pivot, what has moved outside the basis since the basic values were last brought up to date.
    moved: SparseVector<1>,
    /// By pivot, the weights of the rows that make the pivot row.
    row_weights: SparseVector<1>,
    /// Per variable, its entry in the row of the variable that leaves.
    pivot_row: SparseVector<1>,
    /// The column that enters, and what the weights of the edges need.
    pivot_column: SparseVector<2>,
    ratio_test: RatioTest,
}

impl State {
    /// Nothing is computed from the basis yet.
    fn new(bounds: Vec<[f64; 2]>, basis: Vec<u32>, weights: Vec<f64>) -> Self {
        let count = bounds.len();
        let mut is_basic = vec![false; count];
        for &variable in &basis {
            is_basic[variable as usize] = true;
        }
        Self {
            reduced_costs: vec![0.0; count],
            directions: vec![0.0; count],
            basic_values: vec![0.0; basis.len()],
            infeasible: InfeasiblePlaces::new(basis.len()),
            bounds,
            is_basic,
            basis,
            weights,
            ..Self::default()
        }
    }

    /// The value of a variable that is not basic.
    fn resting_value(&self, variable: usize) -> f64 {
        self.bounds[variable][usize::from(self.directions[variable] < 0.0)]
    }

    /// Notes that a variable is at one of its bounds.
    fn rest_at(&mut self, variable: usize, bound: f64) {
        let [lower, upper] = self.bounds[variable];
        self.directions[variable] = f32::from(bound < upper) - f32::from(bound > lower);
    }
}

impl Simplex {
    /// The program in which the taken options are 1, the live ones are free and all others are 0.
    pub fn new(
        relaxation: &Arc<Relaxation>,
        position: &Propagator,
        start: Option<&Basis>,
        meter: &mut Meter,
    ) -> Result<Self, Halted> {
        let mut has_column = FixedBitSet::with_capacity(relaxation.costs.len());
        has_column.extend(position.taken().chain(position.live()).map(|option| option as usize));
        let mut cuts = Arc::default();
        if let Some(basis) = start {
            // A basic option keeps its column, even if it is fixed at 0.
            has_column.extend(basis.basic_options().map(|option| option as usize));
            cuts = Arc::clone(&basis.cuts);
        }
        let options = has_column.ones().map(|option| option as u32).collect();
        let program = Program::new(relaxation, options, cuts, meter)?;
        let mut bounds = vec![[0.0; 2]; program.columns()];
        for option in position.taken() {
            bounds[program.column_of(option)] = [1.0; 2];
        }
        for option in position.live() {
            bounds[program.column_of(option)] = [0.0, 1.0];
        }
        for (row, scale) in program.rows.iter().zip(&program.scales) {
            bounds.push([row.least as f64 * scale, row.most as f64 * scale]);
        }
        let rows = program.rows.len();
        let slacks = program.columns() as u32..program.variables() as u32;
        let state = match start {
            Some(basis) => State::new(bounds, basis.variables_in(&program), basis.weights()),
            None => State::new(bounds, slacks.collect(), vec![1.0; rows]),
        };
        let mut simplex = Self {
            costs: Vec::new(),
            discounts: Discounts::default(),
            state,
            factors: Factors::default(),
            tolerance: 0.0,
            factoring_work: 0,
            moved: SparseVector::new(rows),
            row_weights: SparseVector::new(rows),
            pivot_row: SparseVector::new(program.variables()),
            pivot_column: SparseVector::new(rows),
            ratio_test: RatioTest::default(),
            program,
        };
        let discounts = start.map(|basis| Arc::clone(&basis.discounts)).unwrap_or_default();
        simplex.set_discounts(discounts, meter)?;
        Ok(simplex)
    }

    /// Changes the costs, and computes all that depends on them.
    pub fn set_discounts(&mut self, discounts: Discounts, meter: &mut Meter) -> Result<(), Halted> {
        let Program { relaxation, options, .. } = &self.program;
        self.costs =
            options.iter().map(|&option| relaxation.jittered_costs[option as usize]).collect();
        for &(option, discount) in discounts.iter() {
            if let Some(column) = self.program.find_column(option) {
                self.costs[column] -= f64::from(discount);
            }
        }
        self.discounts = discounts;
        self.refactor(meter)
    }

    pub fn basis(&self) -> Basis {
        Basis::new(
            &self.program,
            &self.state.basis,
            &self.state.weights,
            Arc::clone(&self.discounts),
        )
    }

    /// The cost of the present basis, which is a bound on the program's and rises with every step.
    pub fn cost(&self) -> f64 {
        self.state.cost
    }

    /// The value of each column after a step.
    pub fn values(&self) -> Vec<f64> {
        let columns = 0..self.program.columns();
        let mut values = Vec::from_iter(columns.map(|column| self.state.resting_value(column)));
        for (&variable, &value) in self.state.basis.iter().zip(&self.state.basic_values) {
            if let Some(stored) = values.get_mut(variable as usize) {
                *stored = value;
            }
        }
        values
    }

    /// The basic variable of each place.
    pub fn basic_variables(&self) -> &[u32] {
        &self.state.basis
    }

    /// The program's [size](Program::size) without the cuts whose slacks are basic.
    pub fn binding_size(&self) -> usize {
        let program = &self.program;
        let cuts = program.rows.len() - program.cuts.len()..program.rows.len();
        let idle = cuts.filter(|row| self.state.is_basic[program.columns() + row]);
        program.size()
            - idle.map(|row| SIZE_OF_A_ROW + program.by_row.length_of(row)).sum::<usize>()
    }

    pub fn reduced_cost(&self, column: usize) -> f64 {
        self.state.reduced_costs[column]
    }

    /// The price of each row, for its coefficients in integers.
    pub fn prices(&self) -> Vec<f64> {
        self.unscaled(&self.prices_by_pivot())
    }

    /// After [`Step::Infeasible`], prices that could be raised without end.
    pub fn ray(&self) -> Vec<f64> {
        self.unscaled(&self.row_weights)
    }

    /// The multiples of the rows whose sum has 1 at this place, and 0 at all others.
    pub fn tableau_row(&mut self, place: usize, meter: &mut Meter) -> Vec<(u32, f64)> {
        self.find_row_weights(place, 1.0, meter);
        let mut multiples = Vec::new();
        self.row_weights.for_each(|pivot, [weight]| {
            if weight.abs() > TINY {
                let row = self.factors.row_of_pivot[pivot];
                multiples.push((row, weight * self.program.scales[row as usize]));
            }
        });
        multiples
    }

    fn prices_by_pivot(&self) -> SparseVector<1> {
        let mut prices = SparseVector::new(self.program.rows.len());
        for (place, &variable) in self.state.basis.iter().enumerate() {
            *prices.entry(place) = [self.cost_of(variable as usize)];
        }
        self.factors.solve_transposed(&mut prices);
        prices
    }

    /// Turns weights of the scaled rows, by pivot, into those of the rows in integers.
    fn unscaled(&self, weights: &SparseVector<1>) -> Vec<f64> {
        let rows = self.factors.pivot_of_row.iter().zip(&self.program.scales);
        rows.map(|(&pivot, scale)| weights.values()[pivot as usize][0] * scale).collect()
    }

    /// Fixes an option at 1. The program must have a column for it.
    pub fn take(&mut self, option: u32) {
        self.fix(self.program.column_of(option), 1.0);
    }

    /// Fixes an option at 0. The program must have a column for it.
    pub fn exclude(&mut self, option: u32) {
        self.fix(self.program.column_of(option), 0.0);
    }

    fn fix(&mut self, column: usize, value: f64) {
        if self.state.is_basic[column] {
            self.state.infeasible.suspect_all();
        } else {
            self.shift(column, value - self.state.resting_value(column));
        }
        self.state.bounds[column] = [value; 2];
        self.state.directions[column] = 0.0;
    }

    pub fn is_fixed(&self, column: usize) -> bool {
        let [lower, upper] = self.state.bounds[column];
        lower == upper
    }

    /// Runs `trial`, which must not [`refactor`](Self::refactor), and then undoes it.
    pub fn try_out<T>(&mut self, trial: impl FnOnce(&mut Self) -> T) -> T {
        self.update_basic_values();
        let state_before = self.state.clone();
        let changes_before = self.factors.change_count();
        let result = trial(self);
        self.moved.clear();
        self.state = state_before;
        self.factors.keep_changes(changes_before);
        result
    }

    /// Accounts for a change in a variable that is not basic.
    fn shift(&mut self, variable: usize, change: f64) {
        if change != 0.0 {
            self.program.for_each_entry(variable, |row, entry| {
                self.moved.entry(self.factors.pivot_of_row[row] as usize)[0] += change * entry;
            });
            self.state.cost += change * self.state.reduced_costs[variable];
        }
    }

    /// Lets the basic variables make up for those that have moved. Returns the work.
    fn update_basic_values(&mut self) -> usize {
        if self.moved.is_clear() {
            return 0;
        }
        self.factors.solve(&mut self.moved);
        self.moved.subtract_from(&mut self.state.basic_values, 1.0);
        self.state.infeasible.suspect(self.moved.marks());
        let work = self.moved.work();
        self.moved.clear();
        work
    }

    fn cost_of(&self, variable: usize) -> f64 {
        self.costs.get(variable).copied().unwrap_or(0.0)
    }
}
