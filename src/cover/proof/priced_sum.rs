//! The inequality that some prices make of the rows, in integers and just as the checker will compute it.

use super::log::Log;
use super::refuter::Optimum;
use super::rows::{Half, Rows};
use crate::cover::engines::propagator::Propagator;
use crate::cover::formats::opb::Id;
use crate::cover::model::LinearRow;

/// A sum of options that is at least `bound` in every model of the formula.
pub(super) struct PricedSum<'a> {
    /// The demand for a cheaper cover with its factor, if that is a part.
    demand: Option<(Id, u128)>,
    parts: Vec<(Half<'a>, u128)>,
    /// For each option.
    coefficients: Vec<i128>,
    bound: i128,
    /// The terms that went into it.
    pub work: usize,
}

impl<'a> PricedSum<'a> {
    /// Adds up the rows, each times its price, and any demand for a cheaper cover. All are multiplied by `scale`,
    /// and the prices are then rounded. It is `None` if a number grows too large.
    pub fn new(
        rows: &Rows<'_>,
        prices: &'a [(LinearRow, f64)],
        optimum: Option<&Optimum>,
        options: usize,
        scale: u64,
    ) -> Option<Self> {
        let mut sum = Self {
            demand: None,
            parts: Vec::new(),
            coefficients: vec![0; options],
            bound: 0,
            work: options,
        };
        if let Some(Optimum { costs, best, demand }) = optimum {
            sum.demand = Some((*demand, scale.into()));
            sum.bound = (1 - best).checked_mul(scale.into())?;
            for (coefficient, cost) in sum.coefficients.iter_mut().zip(costs) {
                *coefficient = (-cost).checked_mul(scale.into())?;
            }
        }
        let mut terms = Vec::new();
        for &(ref row, price) in prices {
            let factor = (price.abs() * scale as f64).round() as i128;
            // Any prices make a valid sum, so a row may be left out.
            let half = if price > 0.0 { rows.lower(row) } else { rows.upper(row) };
            let Some(half) = half.filter(|_| factor > 0) else { continue };
            let bound = rows.terms(half, &mut terms);
            sum.bound = sum.bound.checked_add(factor.checked_mul(bound.into())?)?;
            for term in &terms {
                let coefficient = &mut sum.coefficients[term.variable as usize];
                *coefficient =
                    coefficient.checked_add(factor.checked_mul(term.coefficient.into())?)?;
            }
            sum.work += terms.len();
            sum.parts.push((half, factor.unsigned_abs()));
        }
        Some(sum)
    }

    /// By how much the sum can pass its bound in a position. Below 0, that position is a dead end.
    pub fn slack(&self, position: &Propagator) -> Option<i128> {
        let mut most = 0i128;
        for option in position.taken() {
            most = most.checked_add(self.coefficients[option as usize])?;
        }
        for option in position.live() {
            most = most.checked_add(self.coefficients[option as usize].max(0))?;
        }
        most.checked_sub(self.bound)
    }

    /// The live options that must be taken, and those that must not be, for a slack of at least 0.
    pub fn forced(&self, position: &Propagator, slack: i128) -> [Vec<u32>; 2] {
        let coefficient = |option: &u32| self.coefficients[*option as usize];
        let taken = position.live().filter(|option| coefficient(option) > slack).collect();
        let excluded = position.live().filter(|option| coefficient(option) < -slack).collect();
        [taken, excluded]
    }

    /// Adds the inequality to the proof. It must have a part.
    pub fn log(&self, rows: &mut Rows<'_>, log: &mut Log) -> Id {
        let mut multiples = Vec::from_iter(self.demand);
        for &(half, factor) in &self.parts {
            multiples.push((rows.id(half, log), factor));
        }
        log.sum(&multiples, 1)
    }
}
