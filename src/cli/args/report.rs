//! The flags that say where and how to write the answers.

use std::path::PathBuf;

use clap::{Args, ValueEnum};

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Form {
    /// One line per record, with the answer in the first tab-separated field
    Line,
    /// Boxed grids and sentences
    Grid,
    /// One JSON object per record
    Jsonl,
    /// A table with a header
    Csv,
    /// solve and sample: a printable picture of one puzzle or tiling and its solution
    Svg,
    /// solve only: a book of the puzzles, with their solutions at the back
    Pdf,
}

/// Where to write.
#[derive(Args)]
pub struct Destination {
    /// Write to this file instead of standard output
    #[arg(short, long, value_name = "FILE", help_heading = "Output")]
    pub output: Option<PathBuf>,
}

/// How to report on each record.
#[derive(Args)]
pub struct ReportArgs {
    /// The form of the output [default: grid at a terminal, else line]
    #[arg(long, value_name = "FORMAT", help_heading = "Output")]
    pub to: Option<Form>,

    #[command(flatten)]
    pub destination: Destination,

    /// Write the options of an exact cover by their items, and not by their numbers
    #[arg(long, help_heading = "Output")]
    pub items: bool,

    /// Report the engine, vector level, times, nodes and guesses on standard error
    #[arg(long, help_heading = "Output")]
    pub stats: bool,
}
