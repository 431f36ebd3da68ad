//! The flags that several subcommands share.

mod input;
mod report;
mod search;
mod values;

use clap::Args;

pub use input::{InputArgs, InputFormat, RuleArgs, VariantName};
pub use report::{Destination, Form, ReportArgs};
pub use search::{GroupArgs, Resources, SearchArgs, Threads, plain_solver, seed, vector_level};
pub use values::{one_of, seconds};

/// The flags of the verbs that search each record and report on it.
#[derive(Args)]
pub struct Common {
    #[command(flatten)]
    pub input: InputArgs,
    #[command(flatten)]
    pub report: ReportArgs,
    #[command(flatten)]
    pub search: SearchArgs,
}
