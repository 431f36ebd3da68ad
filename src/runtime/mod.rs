//! What every search shares: its budget, its threads and vectors, and the shape of its result.

mod bits;
mod budget;
mod clock;
mod draws;
mod error;
mod job;
mod json;
mod meter;
mod names;
mod outcome;
mod pool;
mod progress;
pub(crate) mod schedule;
mod settings;
mod solutions;
mod tasks;
mod vector;

pub(crate) use bits::{members, ones};
pub use budget::{Budget, Cancel, Stop};
pub(crate) use clock::Instant;
#[cfg(all(target_family = "wasm", target_os = "unknown"))]
pub use clock::set_clock;
pub(crate) use draws::{Draws, Picker};
pub use error::SearchError;
pub(crate) use error::{Halt, Halted};
pub use job::Job;
pub(crate) use json::serialize_as_text;
pub(crate) use meter::Meter;
pub use names::UnknownName;
pub(crate) use names::parse_name;
pub use outcome::{Answer, Count, Outcome, Stats, Verdict};
pub use pool::Reservation;
pub(crate) use pool::{Lease, MIB};
pub use progress::Progress;
pub(crate) use settings::Settings;
pub use solutions::Solutions;
pub(crate) use solutions::{Source, Visit, visit_and_count};
pub(crate) use tasks::{Finished, Order, TaskQueue};
pub use vector::VectorLevel;
pub(crate) use vector::{Vectorized, rerun};
