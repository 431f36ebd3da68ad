//! What a problem is: with the caller's labels, and as the numbers that engines see.

mod assembly;
mod builder;
mod costs;
mod decimal;
mod disjoint_sets;
mod gap;
mod index;
mod linear_row;
mod lists;
mod matrix;
mod problem;
mod restricted;
mod verify;

pub(crate) use assembly::{Assembly, Flaw, check_item_count, check_option_count};
pub use assembly::{MOST_ENTRIES, MOST_ITEMS};
pub use builder::{BuildError, Builder, OptionBuilder};
pub(crate) use costs::{Costs, TooManyUnits};
pub use decimal::{Decimal, DecimalError};
pub(crate) use disjoint_sets::DisjointSets;
pub use gap::{Gap, GapError};
pub(crate) use index::OptionIndex;
pub(crate) use linear_row::{Agreement, LinearRow};
pub(crate) use lists::Lists;
pub(crate) use matrix::{Bounds, Entry, Matrix, PLAIN, Size};
pub use problem::{Cover, OptionRef, Problem};
pub use verify::CoverError;
