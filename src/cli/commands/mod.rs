//! A module per subcommand.

pub mod analyze;
pub mod canon;
pub mod check;
pub mod compare;
pub mod convert;
pub mod count;
pub mod explain;
pub mod generate;
pub mod hint;
pub mod merge;
pub mod minimize;
pub mod prove;
pub mod rate;
pub mod sample;
mod searcher;
pub mod solve;
mod watch;
