//! What every search shares: its budget, its threads and vectors, and the shape of its result.

mod budget;
mod error;
mod meter;
mod outcome;
mod progress;
mod solutions;
mod tasks;
mod vector;

pub use budget::{Budget, Cancel, Stop};
pub use error::SearchError;
pub(crate) use meter::Meter;
pub use outcome::{Answer, Count, Outcome, Stats, Verdict};
pub use progress::Progress;
pub use solutions::Solutions;
pub(crate) use solutions::{Visit, visit_and_count};
pub(crate) use tasks::{Leg, Relay};
pub use vector::VectorLevel;
pub(crate) use vector::{Vectorized, rerun};
