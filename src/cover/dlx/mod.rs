//! Dancing links: the reference engine, which handles every problem.
//!
//! Read [`links`] for the data structure, then [`exact`] for the search.

mod exact;
mod links;

use super::matrix::Matrix;
use super::walk::Walk;

pub(super) fn walk(matrix: &Matrix) -> Box<dyn Walk> {
    Box::new(exact::Exact::new(matrix))
}
