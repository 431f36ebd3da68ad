//! Dancing links: the reference engine, which handles every problem.
//!
//! Read [`links`] for the data structure, then [`exact`] for the search. [`partial`] adds bounds,
//! and [`bounded`] and [`cheapest`] search with them; [`prices`] bounds the cost, and [`priced`] cuts
//! that search into stretches. [`dance`] writes down the moves of a search, to show them.

mod bounded;
mod cheapest;
mod dance;
mod exact;
mod links;
mod partial;
mod priced;
mod prices;

use super::walk::Walk;
use crate::cover::model::{Matrix, Size};
use crate::runtime::{Halted, Meter};

pub use dance::DanceStep;
pub(crate) use dance::dance;
pub(crate) use partial::{Next, Partial};
pub(crate) use priced::Priced;

pub(crate) fn walk(matrix: &Matrix, meter: &mut Meter) -> Result<Box<dyn Walk>, Halted> {
    Ok(match matrix.has_bounds() {
        true => Box::new(bounded::Bounded::new(matrix, meter)?),
        false => Box::new(exact::Exact::new(matrix, (), meter)?),
    })
}

/// A bound on the bytes of the links, and of a search's stack.
pub(crate) fn bytes(size: Size) -> usize {
    size.bytes(28, 40, 100)
}
