//! Exact cover in general, in Knuth's words.
//!
//! A problem has *items* and *options*, and each option is a set of items. A *cover* is a set of
//! options that has every *primary* item exactly once and every *secondary* item at most once.
//! *Bounds* let a primary item be covered more or less often, *weights* let an option count
//! several times, *colours* let options share a secondary item, and *costs* rank the covers; see [`Builder`].
//!
//! ```
//! use quadrille::cover::Problem;
//!
//! let mut builder = Problem::builder();
//! builder.primary('a').primary('b').primary('c');
//! builder.option("left", ['a', 'b']);
//! builder.option("right", ['b', 'c']);
//! builder.option("last", ['c']);
//! let problem = builder.build()?;
//!
//! for cover in problem.search().solutions()? {
//!     assert!(problem.labels(&cover).eq(&["left", "last"]));
//! }
//! assert!(problem.search().check()?.value.is_unique());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod auto;
#[cfg(feature = "files")]
pub(crate) mod checkpoint;
mod contenders;
mod engine;
pub(crate) mod engines;
pub(crate) mod estimate;
pub(crate) mod formats;
pub(crate) mod interface;
pub(crate) mod jobs;
pub(crate) mod model;
#[cfg(feature = "files")]
pub(crate) mod proof;
#[cfg(feature = "files")]
pub(crate) mod resumable;
mod search;
pub(crate) mod symmetry;
mod tools;
pub(crate) mod work;

pub use engine::Engine;
pub use engines::dlx::DanceStep;
pub use formats::{CoverFile, Format, NumberedBuilder, OutputFormat, Use};
pub use model::{
    BuildError, Builder, Cover, CoverError, Decimal, DecimalError, OptionBuilder, OptionRef,
    Problem,
};
pub use model::{Gap, GapError, MOST_ENTRIES, MOST_ITEMS};
pub use search::Search;
pub use symmetry::{Group, GroupError};
pub use tools::{Analysis, Backbone, Cheapest, Conflict, OptionCounts};
