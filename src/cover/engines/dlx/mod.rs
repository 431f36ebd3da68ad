//! Dancing links: the reference engine, which handles every problem.
//!
//! The modules are best read in this order:
//!
//! | Module | What it holds |
//! |---|---|
//! | [`links`] | The data structure: cover, hide, purify, and the way to undo them |
//! | [`exact`] | Knuth's Algorithms X and C, which cover each primary item once |
//! | [`partial`], [`bounded`] | A partial cover under bounds, and Algorithm M on it |
//! | [`prices`], [`cheapest`] | A lower bound on the cost, and branch and bound with it |
//! | [`priced`] | Branch and bound cut into stretches, for threads |
//! | [`recorder`] | The moves of a search, written down to be shown |

mod bounded;
mod cheapest;
mod exact;
mod links;
mod partial;
mod priced;
mod prices;
mod recorder;

use super::walk::Walk;
use super::{Kind, Limited, Method};
use crate::cover::model::{Matrix, Size};
use crate::runtime::{Halted, Meter};

pub(crate) use partial::{Next, PartialCover};
pub(crate) use priced::PricedProblem;
pub use recorder::DanceStep;
pub(crate) use recorder::dance;

pub(crate) static DLX: Method = Method {
    limited: Limited::Tables,
    ..Method::new("dlx", Kind::Walk(|matrix, _, meter| walk(matrix, meter)), bytes)
};

/// Sets up the search that suits the matrix.
pub(crate) fn walk(matrix: &Matrix, meter: &mut Meter) -> Result<Box<dyn Walk>, Halted> {
    if matrix.has_bounds() || matrix.has_weights() {
        Ok(Box::new(bounded::BoundedSearch::new(matrix, meter)?))
    } else {
        Ok(Box::new(exact::ExactSearch::new(matrix, exact::Unwatched, meter)?))
    }
}

/// A bound on the bytes of the links, and of a search's stack.
pub(crate) fn bytes(size: Size) -> usize {
    size.bytes(if size.has_weights() { 36 } else { 28 }, 40, 100)
}
