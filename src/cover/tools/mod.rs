//! Questions about a problem that go beyond finding and counting its covers.

mod analysis;
mod cheapest;
mod conflict;
mod dance;
mod distinct;
mod option_counts;
mod sample;
mod shuffle;

pub use analysis::{Analysis, Backbone};
pub use cheapest::Cheapest;
pub use conflict::Conflict;
pub use option_counts::OptionCounts;
