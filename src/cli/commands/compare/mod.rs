//! `quadrille compare`
//!
//! Each input is a [`workload`]. Every [`contender`] that applies runs it in a [`race`], which
//! checks the answers and makes a [`score`] each. Scores become a [`table`] or a [`chart`].

mod chart;
mod claim;
mod contender;
mod external;
mod race;
mod score;
mod table;
mod workload;

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use clap::builder::PossibleValuesParser;
use clap::{Args, ValueEnum};

use crate::cli::args::{self, Destination, InputArgs, Resources};
use crate::cli::drafts::Extent;
use crate::cli::report::totals::Status;
use crate::cli::{signals, text};
use contender::Contender;
use table::{Machine, TableForm};
use workload::Workload;

const EXAMPLES: &str = "\
Examples:
  quadrille compare puzzles.txt
  quadrille compare --task count --engines dlx,bitset,memo --chart chart.svg queens.dlx
  quadrille compare --task solve --external mine='python3 solver.py' --shuffle 1 puzzles.txt

An external solver reads a puzzle per line, or one problem in Knuth's format, and prints a line for
each as quadrille would. QUADRILLE_TASK tells it the task.";

/// Race the engines, and your own solver, on your own files
///
/// Every solution is verified, and the engines must agree; if they do not, the exit status is 1.
/// Engines run on one thread unless --threads is given.
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Compare {
    /// What to do with each problem
    #[arg(long, default_value = "check")]
    task: Task,

    /// The engines to run [default: all that apply]
    #[arg(long, value_name = "NAME", value_delimiter = ',', value_parser = PossibleValuesParser::new(contender::names()))]
    engines: Vec<String>,

    /// Another solver, as a shell command
    #[arg(long, value_name = "NAME=COMMAND", value_parser = named_command)]
    external: Vec<(String, String)>,

    /// Rearrange each problem into a random equivalent first
    #[arg(long, value_name = "SEED", num_args = 0..=1, default_missing_value = "0")]
    shuffle: Option<u64>,

    /// The seed of --shuffle, as other subcommands take it
    #[arg(long, value_name = "N", requires = "shuffle")]
    seed: Option<u64>,

    /// How many timed runs follow the warm-up; the best counts
    #[arg(long, value_name = "N", default_value_t = 3, value_parser = clap::value_parser!(u32).range(1..=1000))]
    repeat: u32,

    /// About how long the whole comparison may take; slower engines are cut off
    #[arg(long, value_name = "SECONDS", default_value = "40", value_parser = args::seconds)]
    budget: Duration,

    /// With --task count: stop at this many solutions
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    limit: Option<u64>,

    #[command(flatten)]
    input: InputArgs,

    /// The form of the results
    #[arg(long, value_name = "FORMAT", default_value = "table", help_heading = "Output")]
    to: TableForm,

    /// Also draw them, as SVG
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    chart: Option<PathBuf>,

    #[command(flatten)]
    destination: Destination,
    #[command(flatten)]
    resources: Resources,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Task {
    Solve,
    Check,
    Count,
}

impl Task {
    fn name(self) -> &'static str {
        match self {
            Self::Solve => "solve",
            Self::Check => "check",
            Self::Count => "count",
        }
    }
}

fn named_command(text: &str) -> Result<(String, String), &'static str> {
    match text.split_once('=') {
        Some((name, _)) if contender::names().contains(&name) => {
            Err("that is the name of an engine")
        }
        Some((name, command)) if !name.is_empty() && !command.is_empty() => {
            Ok((name.into(), command.into()))
        }
        _ => Err("expected NAME=COMMAND"),
    }
}

impl Compare {
    pub fn run(self) -> Result<Status> {
        let sources = self.input.sources();
        self.destination.keep_apart_from_file(self.input.fixed_by.as_deref())?;
        let output = self.destination.open(&sources)?;
        let mut chart = None;
        if let Some(path) = &self.chart {
            output.keep_apart_from("--chart", path)?;
            chart = Some(Destination { output: Some(path.clone()) }.open(&sources)?);
        }
        let (workloads, mut status) =
            Workload::read_all(&self.input, &sources, self.seed.or(self.shuffle));
        ensure!(!workloads.is_empty(), "there is nothing to compare on");
        let contenders_by_workload: Vec<Vec<Contender>> = workloads
            .iter()
            .map(|workload| Contender::all(&self, workload))
            .collect::<Result<_>>()?;
        let runs = contenders_by_workload.iter().map(Vec::len).sum::<usize>() as u32;
        let mut rows = Vec::new();
        for (workload, contenders) in workloads.iter().zip(&contenders_by_workload) {
            let (more, faults) = race::run(&self, workload, contenders, self.budget / runs.max(1))?;
            rows.extend(more);
            for fault in &faults {
                text::inform(&format!("WRONG ANSWER: {fault}"));
                status = status.and(Status::Negative);
            }
            if signals::cancel().is_cancelled() {
                break;
            }
        }
        let machine = Machine::this(self.task)?;
        let extent = if rows.is_empty() {
            Extent::Nothing
        } else if workloads.len() < sources.len() {
            Extent::Partial
        } else {
            Extent::Complete
        };
        output.finish_with(&table::write(self.to, &rows, &machine), extent)?;
        if let Some(file) = chart {
            let svg = chart::draw(&rows, &machine).context("cannot draw the chart")?;
            file.finish_with(svg.as_bytes(), extent)?;
        }
        Ok(status)
    }
}
