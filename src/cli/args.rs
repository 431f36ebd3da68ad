//! The flags that several subcommands share.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, anyhow, bail};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueEnum};
use quadrille::cover::{self, Problem, Search};
use quadrille::sudoku::{Engine, Solver};
use quadrille::{Budget, VectorLevel};

use super::report::Form;
use super::{signals, text};

/// What to read.
#[derive(Args)]
pub struct InputArgs {
    /// A file, - for standard input, or a puzzle typed in place [default: standard input]
    #[arg(value_name = "INPUT", value_hint = clap::ValueHint::FilePath)]
    pub inputs: Vec<PathBuf>,

    /// The format of the input [default: detected]
    #[arg(long, value_name = "FORMAT", help_heading = "Input")]
    pub from: Option<InputFormat>,

    /// With --from matrix: the last N columns are secondary items
    #[arg(long, value_name = "N", help_heading = "Input")]
    pub secondary: Option<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum InputFormat {
    /// Sudoku, one per line
    Line,
    /// An exact cover in Knuth's format, which a name that ends in .dlx implies
    Dlx,
    /// An exact cover as rows of 0 and 1
    Matrix,
    /// OR-Library set partitioning
    Orlib,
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

    /// Report the engine, vector level, times, nodes and guesses on standard error
    #[arg(long, help_heading = "Output")]
    pub stats: bool,
}

/// How much of the machine to use.
#[derive(Args)]
pub struct Resources {
    /// The number of threads [default: all cores]
    #[arg(long, value_name = "N", help_heading = "Search")]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=4096))]
    threads: Option<u16>,

    /// Give up on a record after this long
    #[arg(long, value_name = "SECONDS", value_parser = seconds, help_heading = "Search")]
    pub timeout: Option<Duration>,

    /// Give up on a record after this many search nodes
    #[arg(long, value_name = "N", help_heading = "Search")]
    pub max_nodes: Option<u64>,

    /// The most memory for tables and caches, such as 500M or 4G; a bare number is in MiB
    #[arg(long, value_name = "SIZE", default_value = "1G", help_heading = "Search")]
    #[arg(value_parser = bytes)]
    pub memory: usize,
}

impl Resources {
    pub fn threads(&self) -> usize {
        let cores = || std::thread::available_parallelism().map_or(1, NonZeroUsize::get);
        self.threads.map_or_else(cores, usize::from)
    }

    /// The budget per record, which a signal cancels.
    pub fn budget(&self) -> Budget {
        let mut budget = Budget::new().cancel(signals::cancel());
        if let Some(time) = self.timeout {
            budget = budget.time(time);
        }
        if let Some(nodes) = self.max_nodes {
            budget = budget.nodes(nodes);
        }
        budget
    }

    /// A solver with the automatic engine.
    pub fn solver(&self) -> Result<Solver> {
        let solver = Solver::new().budget(self.budget()).threads(self.threads());
        Ok(solver.memory(self.memory).vector(vector_level()?))
    }
}

/// How to search.
#[derive(Args)]
pub struct SearchArgs {
    /// The search method
    #[arg(long, value_name = "NAME", default_value = "auto", help_heading = "Search")]
    #[arg(value_parser = engine_names())]
    pub engine: Engine,

    /// Search a Sudoku's raw matrix, without placing singles first
    #[arg(long, help_heading = "Search")]
    pub no_presolve: bool,

    #[command(flatten)]
    pub resources: Resources,
}

impl SearchArgs {
    /// The budget per record, with a limit on solutions if there is one.
    pub fn budget(&self, solutions: Option<u64>) -> Budget {
        solutions.into_iter().fold(self.resources.budget(), Budget::solutions)
    }

    pub fn solver(&self, solutions: Option<u64>) -> Result<Solver> {
        let solver = self.resources.solver()?.budget(self.budget(solutions));
        Ok(solver.engine(self.engine).presolve(!self.no_presolve))
    }

    pub fn search<'p>(&self, problem: &'p Problem, solutions: Option<u64>) -> Result<Search<'p>> {
        let engine = match self.engine.general() {
            Some(cover::Engine::Auto) if self.no_presolve => cover::Engine::Dlx,
            Some(engine) => engine,
            None => bail!(
                "the {} engine knows only Sudoku; the dlx engine can search any exact cover",
                self.engine
            ),
        };
        let search = problem.search().engine(engine).budget(self.budget(solutions));
        let search = search.threads(self.resources.threads()).memory(self.resources.memory);
        Ok(search.vector(vector_level()?))
    }
}

/// The flags of `solve`, `check` and `count`.
#[derive(Args)]
pub struct Common {
    #[command(flatten)]
    pub input: InputArgs,
    #[command(flatten)]
    pub report: ReportArgs,
    #[command(flatten)]
    pub search: SearchArgs,
}

fn engine_names() -> impl TypedValueParser<Value = Engine> {
    let named = |name: String| Engine::ALL.iter().copied().find(|engine| engine.name() == name);
    PossibleValuesParser::new(Engine::ALL.iter().map(|engine| engine.name()))
        .try_map(move |name| named(name).ok_or("no such engine"))
}

pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let time = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.ok_or("expected a number of seconds, such as 30 or 0.5")
}

/// The seed that was given, or else a random one, which is reported.
pub fn seed(given: Option<u64>) -> u64 {
    given.unwrap_or_else(|| {
        let seed = u64::from(rand::random::<u32>());
        text::note(&format!("quadrille: --seed {seed} repeats this run\n"));
        seed
    })
}

fn bytes(text: &str) -> Result<usize, &'static str> {
    const EXPECTED: &str = "expected a size, such as 500M or 4G";
    let number = text.trim_end_matches(char::is_alphabetic);
    let power = match text[number.len()..].to_ascii_lowercase().as_str() {
        "b" => 0,
        "k" | "kb" | "kib" => 1,
        "" | "m" | "mb" | "mib" => 2,
        "g" | "gb" | "gib" => 3,
        "t" | "tb" | "tib" => 4,
        _ => return Err(EXPECTED),
    };
    let number = number.trim().parse().ok().filter(|number: &f64| *number >= 0.0);
    Ok((number.ok_or(EXPECTED)? * 1024f64.powi(power)) as usize)
}

/// The best level, unless `QUADRILLE_VECTOR` names another.
pub fn vector_level() -> Result<VectorLevel> {
    let Some(name) = std::env::var("QUADRILLE_VECTOR").ok().filter(|name| !name.is_empty()) else {
        return Ok(VectorLevel::best());
    };
    VectorLevel::from_name(&name).ok_or_else(|| {
        let names: Vec<_> = VectorLevel::available().into_iter().map(VectorLevel::name).collect();
        anyhow!("QUADRILLE_VECTOR is {name:?}, but this processor has: {}", names.join(", "))
    })
}
