//! Dancing links: the reference engine, which handles every problem.
//!
//! Read [`links`] for the data structure, then [`exact`] for the search. [`partial`] adds bounds,
//! and [`bounded`] and [`cheapest`] search with them; [`prices`] bounds the cost.

mod bounded;
mod cheapest;
mod exact;
mod links;
mod partial;
mod prices;

use super::matrix::Matrix;
use super::walk::Walk;

pub(super) use cheapest::cheapest;
pub(super) use partial::{Next, Partial};

pub(super) fn walk(matrix: &Matrix) -> Box<dyn Walk> {
    match matrix.has_bounds() {
        true => Box::new(bounded::Bounded::new(matrix)),
        false => Box::new(exact::Exact::new(matrix)),
    }
}
