//! The flags that say how to search, and the solvers and searches that they make.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::LazyLock;
use std::time::Duration;

use anyhow::{Result, anyhow, ensure};
use clap::Args;
use quadrille::cover::Search;
use quadrille::sudoku::{Engine, Solver};
use quadrille::{Budget, VectorLevel};

use super::values::{memory_size, one_of, seconds};
use crate::cli::model::Model;
use crate::cli::{auto, signals, text};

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
    #[arg(value_parser = memory_size)]
    pub memory: usize,
}

impl Resources {
    pub fn threads(&self) -> usize {
        self.threads.count()
    }

    pub fn threads_or(&self, default: usize) -> usize {
        if self.threads.threads.is_some() { self.threads() } else { default }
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

    /// `--no-presolve` asks for the textbook search, so it turns symmetry off too.
    fn uses_symmetry(&self) -> bool {
        !self.no_symmetry && !self.no_presolve
    }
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

/// The seed that was given, or else a random one, which is reported.
pub fn seed(given: Option<u64>) -> u64 {
    given.unwrap_or_else(|| {
        let seed = u64::from(rand::random::<u32>());
        text::inform(&format!("--seed {seed} repeats this run"));
        seed
    })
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
