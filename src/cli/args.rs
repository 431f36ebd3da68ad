//! The flags that several subcommands share.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::str::FromStr;
use std::sync::LazyLock;
use std::time::Duration;

use anyhow::{Result, anyhow, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueEnum};
use quadrille::cover::Search;
use quadrille::sudoku::{Alphabet, Drawing, Engine, Format, RulesError, Solver, Variant};
use quadrille::{Budget, VectorLevel};

use super::model::Model;
use super::{auto, signals, text};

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

    /// The column or key that holds the puzzle, by name or by number from 1
    #[arg(long, value_name = "NAME", help_heading = "Input")]
    pub column: Option<String>,

    /// Keys, columns or rules to take for no rule; drawings, prose and remarks each name all of a kind
    #[arg(long, value_name = "NAME", value_delimiter = ',', help_heading = "Input")]
    pub ignore: Vec<String>,

    /// Of an exact cover, look only at solutions that have all these options: by their numbers from 1, as
    /// in 3,17, or by their items, as in 'a b; c d'
    #[arg(long, value_name = "OPTIONS", value_parser = options, help_heading = "Input")]
    pub force: Vec<String>,

    #[arg(help = "Of an exact cover, look only at solutions that have none of these options")]
    #[arg(long, value_name = "OPTIONS", value_parser = options, help_heading = "Input")]
    pub forbid: Vec<String>,

    /// Of an exact cover, look only at solutions that the group in this file fixes. It has a permutation of
    /// the items on each line, such as (a b c)(d e)
    #[arg(long, value_name = "FILE", help_heading = "Input")]
    pub fixed_by: Option<PathBuf>,

    #[command(flatten)]
    pub rules: RuleArgs,

    /// Whether each record keeps the bytes that it was read from.
    #[arg(skip)]
    pub keeps_text: bool,
}

fn options(text: &str) -> Result<String, &'static str> {
    if text.split([',', ';']).all(|part| part.trim().is_empty()) {
        return Err("expected options by their numbers, such as 3,17, or by their items");
    }
    Ok(text.to_owned())
}

/// What kind of Sudoku it is.
#[derive(Args)]
pub struct RuleArgs {
    /// Rules to add: latin, diagonal, main-diagonal, anti-diagonal, windoku, disjoint, anti-knight,
    /// anti-king, non-consecutive, anti-consecutive, negative-ratio, negative-xv, anti-taxicab,
    /// global-entropy, global-mod, dutch-flatmates, no-lines, region-same-values, any-rank-ties, no-rank-ties; for generate also killer, jigsaw, thermo, arrow, kropki, sandwich, kenken and futoshiki
    #[arg(long, value_name = "NAME", value_delimiter = ',', help_heading = "Rules")]
    pub variant: Vec<VariantName>,

    /// The rows and columns of a box [default: the squarest that is at least as wide as tall]
    #[arg(long = "box", value_name = "RxC", value_parser = box_shape, help_heading = "Rules")]
    pub boxes: Option<(usize, usize)>,

    /// How values are written [default: inferred]
    #[arg(long, value_name = "NAME", help_heading = "Rules")]
    pub alphabet: Option<AlphabetName>,
}

/// A named rule, or a kind of layout that `generate` makes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum VariantName {
    Rule(Variant),
    Killer,
    Jigsaw,
    Drawn(Drawing),
}

impl FromStr for VariantName {
    type Err = RulesError;

    fn from_str(text: &str) -> Result<Self, RulesError> {
        match &*text.trim().to_ascii_lowercase() {
            "killer" => Ok(Self::Killer),
            "jigsaw" => Ok(Self::Jigsaw),
            name => name.parse().map(Self::Drawn).or_else(|_| text.parse().map(Self::Rule)),
        }
    }
}

impl RuleArgs {
    pub fn named_rules(&self) -> impl Iterator<Item = Variant> {
        self.variant.iter().filter_map(|name| match *name {
            VariantName::Rule(variant) => Some(variant),
            VariantName::Killer | VariantName::Jigsaw | VariantName::Drawn(_) => None,
        })
    }

    pub fn are_all_default(&self) -> bool {
        self.variant.is_empty() && self.boxes.is_none() && self.alphabet.is_none()
    }
}

#[derive(Clone, Copy, ValueEnum)]
pub enum AlphabetName {
    /// 1 to 9, then A for 10
    Digits,
    /// 0 for 1, up to F for 16
    #[value(alias = "hexadecimal")]
    Hex,
    /// A for 1
    Letters,
    /// 1, 10, 16, with separators
    Numbers,
}

impl From<AlphabetName> for Alphabet {
    fn from(name: AlphabetName) -> Self {
        match name {
            AlphabetName::Digits => Self::Digits,
            AlphabetName::Hex => Self::Hex,
            AlphabetName::Letters => Self::Letters,
            AlphabetName::Numbers => Self::Numbers,
        }
    }
}

fn box_shape(text: &str) -> Result<(usize, usize), &'static str> {
    let length = |text: &str| text.parse().ok().filter(|length| (1..=36).contains(length));
    let shape = || {
        let (rows, columns) = text.split_once(['x', 'X', '×'])?;
        Some((length(rows)?, length(columns)?))
    };
    shape().ok_or("expected rows and columns, such as 2x3")
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum InputFormat {
    /// Sudoku, one per line
    Line,
    /// Sudoku, a row per line
    Grid,
    /// Sudoku as pencil marks
    Marks,
    /// Sudoku in a table, with any usual separator
    #[value(alias = "tsv")]
    Csv,
    /// Sudoku in JSON, or an array from a program
    Json,
    /// Sudoku in JSON Lines
    Jsonl,
    /// Sudoku as the JSON or a link of f-puzzles
    Fpuzzles,
    /// Sudoku as the text of Interactive Sudoku Solver, all of whose lines are one puzzle
    Iss,
    /// A 9x9 killer in either compact form
    Killer,
    /// A Samurai as a picture, or as five 9x9 grids with the middle one third or last
    Samurai,
    /// An exact cover in Knuth's format or a dialect of it
    Dlx,
    /// An exact cover as rows of 0 and 1
    Matrix,
    /// OR-Library set partitioning
    Orlib,
    /// OR-Library set covering by rows, as in its files scp41 and so on
    Scp,
    /// OR-Library set covering by columns, as in its files rail507 and so on
    Rail,

    /// A board, and pieces to pack into it
    Tiles,
}

impl InputFormat {
    /// The reader's family of forms, or `None` for the format of an exact cover.
    pub fn of_sudoku(self) -> Option<Format> {
        Format::from_name(self.to_possible_value()?.get_name())
    }
}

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

#[derive(Args)]
pub struct Threads {
    /// The most threads to use [default: all cores]
    #[arg(long, value_name = "N", help_heading = "Search")]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=4096))]
    threads: Option<u16>,
}

impl Threads {
    pub fn count(&self) -> usize {
        // More would only wait for a core, take memory, and be slow to notice a signal.
        const MOST_PER_CORE: usize = 4;
        static CORES: LazyLock<usize> =
            LazyLock::new(|| std::thread::available_parallelism().map_or(1, NonZeroUsize::get));
        match self.threads {
            None => *CORES,
            Some(1) => 1,
            Some(threads) => usize::from(threads).min(MOST_PER_CORE * *CORES),
        }
    }
}

/// How much of the machine to use.
#[derive(Args)]
pub struct Resources {
    #[command(flatten)]
    threads: Threads,

    /// Give up on a record after this long
    #[arg(long, value_name = "SECONDS", value_parser = seconds, help_heading = "Search")]
    pub timeout: Option<Duration>,

    /// Give up on a record after this many search nodes
    #[arg(long, value_name = "N", help_heading = "Search")]
    pub max_nodes: Option<u64>,

    /// The most memory for the tables and caches of all threads, such as 500M or 4G; a bare number is in MiB
    #[arg(long, value_name = "SIZE", default_value = "1G", help_heading = "Search")]
    #[arg(value_parser = bytes)]
    pub memory: usize,
}

impl Resources {
    pub fn threads(&self) -> usize {
        self.threads.count()
    }

    pub fn threads_or(&self, default: usize) -> usize {
        self.threads.threads.map_or(default, usize::from)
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
    #[arg(value_parser = one_of(Engine::ALL, Engine::name))]
    pub engine: Engine,

    /// Search a Sudoku's raw matrix, without placing singles first
    #[arg(long, help_heading = "Search")]
    pub no_presolve: bool,

    /// Do not look for symmetry to make a count or a search by cost faster
    #[arg(long, help_heading = "Search")]
    pub no_symmetry: bool,

    #[command(flatten)]
    pub resources: Resources,
}

impl SearchArgs {
    /// The budget per record, with a limit on solutions if there is one.
    pub fn budget(&self, solutions: Option<u64>) -> Budget {
        let budget = self.resources.budget();
        match solutions {
            Some(most) => budget.solutions(most),
            None => budget,
        }
    }

    /// A solver without a limit on solutions.
    pub fn solver(&self) -> Result<Solver> {
        self.solver_up_to(None)
    }

    /// A solver that counts or lists at most this many solutions, if there is a limit.
    pub fn solver_up_to(&self, solutions: Option<u64>) -> Result<Solver> {
        let solver = self.resources.solver()?.budget(self.budget(solutions));
        Ok(solver
            .engine(self.engine)
            .presolve(!self.no_presolve)
            .exploit_symmetry(self.uses_symmetry()))
    }

    pub fn search<'p>(&self, model: &'p Model, solutions: Option<u64>) -> Result<Search<'p>> {
        let engine = auto::for_cover(self.engine, self.no_presolve)?;
        let search = model.search().engine(engine).budget(self.budget(solutions));
        let search = search.threads(self.resources.threads()).memory(self.resources.memory);
        Ok(search.exploit_symmetry(self.uses_symmetry()).vector(vector_level()?))
    }

    /// Whoever turns presolve off wants to see the textbook search.
    fn uses_symmetry(&self) -> bool {
        !self.no_symmetry && !self.no_presolve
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

/// The group under which `--distinct` tells classes apart.
#[derive(Args)]
pub struct GroupArgs {
    /// With --distinct: use the group in this file, which has a permutation of the items on each line, such
    /// as (a b c)(d e)
    #[arg(id = "group", long = "group", value_name = "FILE", requires = "distinct")]
    pub file: Option<PathBuf>,
}

impl GroupArgs {
    /// Runs `job` on the search, under the group if one was given.
    pub fn with_search<T>(
        &self,
        model: &Model,
        search: Search<'_>,
        job: impl FnOnce(Search<'_>) -> Result<T>,
    ) -> Result<T> {
        match &self.file {
            Some(path) => job(search.distinct_under(&model.read_group(path)?)),
            None => job(search),
        }
    }

    pub fn refuse_for_sudoku(&self) -> Result<()> {
        ensure!(
            self.file.is_none(),
            "--group is for exact covers; convert --to dlx makes one of a Sudoku"
        );
        Ok(())
    }
}

/// Parses one of these values by its name.
pub fn one_of<T: Copy + Send + Sync>(
    values: &'static [T],
    name: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> {
    let named = move |text: String| {
        values.iter().copied().find(|&value| name(value).eq_ignore_ascii_case(&text))
    };
    PossibleValuesParser::new(values.iter().map(move |&value| name(value)))
        .try_map(move |text| named(text).ok_or("no such name"))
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

/// For a verb that has no flags for a search: no limits, but a signal stops it.
pub fn plain_solver() -> Result<Solver> {
    Ok(Solver::new().budget(Budget::new().cancel(signals::cancel())).vector(vector_level()?))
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
