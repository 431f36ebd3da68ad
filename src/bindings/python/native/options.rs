//! The keywords that every search takes.

use std::borrow::Cow;
use std::num::{NonZeroU64, NonZeroUsize};
use std::sync::LazyLock;
use std::time::Duration;

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;
use pyo3::types::PyDict;
use quadrille::cover::{Group, Problem, Search};
use quadrille::sudoku::{Engine, Solver};
use quadrille::tiling::AnyCover;
use quadrille::{Budget, Cancel, Outcome, Prover, Stop};

use crate::errors::{invalid, refused, unsupported};
use crate::interrupt;

#[derive(Clone, Default)]
pub struct Options {
    pub limit: Option<u64>,
    threads: Option<NonZeroUsize>,
    timeout: Option<Duration>,
    max_nodes: Option<u64>,
    memory: Option<usize>,
    pub engine: Engine,
    ignores_symmetry: bool,
    /// Options of a cover, by number.
    forced: Vec<usize>,
    forbidden: Vec<usize>,
    fixed_by: Option<Generators>,
    group: Option<Generators>,
}

/// Permutations, each as cycles of the numbers of items.
type Generators = Vec<Vec<Vec<usize>>>;

fn group_of(problem: &Problem, generators: Option<&Generators>) -> PyResult<Option<Group>> {
    let Some(generators) = generators else { return Ok(None) };
    let name = |&item: &usize| problem.item(item).cloned().unwrap_or_default();
    let named = |cycles: &Vec<Vec<usize>>| {
        cycles.iter().map(|cycle| cycle.iter().map(name).collect()).collect()
    };
    problem.group(&Vec::from_iter(generators.iter().map(named))).map(Some).map_err(invalid)
}

impl<'py> FromPyObject<'_, 'py> for Options {
    type Error = PyErr;

    fn extract(keywords: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        let mut options = Self::default();
        for (key, value) in keywords.cast::<PyDict>()?.iter() {
            if !value.is_none() {
                options.set(&key.extract::<PyBackedStr>()?, &value)?;
            }
        }
        Ok(options)
    }
}

impl Options {
    fn set(&mut self, key: &str, value: &Bound<'_, PyAny>) -> PyResult<()> {
        let name = key.trim_start_matches("solution ");
        let wrong = |wanted: &str| invalid(format!("{name} must be {wanted}, not {value:?}"));
        let whole = || value.extract::<u64>().map_err(|_| wrong("a whole number from 0"));
        let not_positive = |_| wrong("a whole number from 1");
        // Names with a space come from the Python functions that take them, never from a keyword.
        match key {
            "solution limit" => {
                self.limit = Some(value.extract::<NonZeroU64>().map_err(not_positive)?.get());
            }
            "threads" => self.threads = Some(value.extract().map_err(not_positive)?),
            "timeout" => {
                let seconds = value.extract::<f64>().unwrap_or(f64::NAN);
                if seconds != f64::INFINITY {
                    let time = Duration::try_from_secs_f64(seconds);
                    self.timeout = Some(time.map_err(|_| wrong("a number of seconds"))?);
                }
            }
            "max_nodes" => self.max_nodes = Some(whole()?),
            "memory" => self.memory = Some(whole()?.try_into().unwrap_or(usize::MAX)),
            "engine" => self.engine = value.extract::<&str>()?.parse().map_err(invalid)?,
            "symmetry" => self.ignores_symmetry = !value.extract::<bool>()?,
            "forced options" => self.forced = value.extract()?,
            "forbidden options" => self.forbidden = value.extract()?,
            "fixing generators" => self.fixed_by = Some(value.extract()?),
            "class generators" => self.group = Some(value.extract()?),
            _ => return Err(PyTypeError::new_err(format!("unexpected keyword argument '{key}'"))),
        }
        Ok(())
    }

    fn threads(&self) -> usize {
        static CORES: LazyLock<usize> =
            LazyLock::new(|| std::thread::available_parallelism().map_or(1, NonZeroUsize::get));
        self.threads.map_or(*CORES, NonZeroUsize::get)
    }

    fn budget(&self) -> Budget {
        let mut budget = Budget::new();
        if let Some(limit) = self.limit {
            budget = budget.solutions(limit);
        }
        if let Some(time) = self.timeout {
            budget = budget.time(time);
        }
        if let Some(nodes) = self.max_nodes {
            budget = budget.nodes(nodes);
        }
        budget
    }

    fn solver_on_one_thread(&self, budget: Budget) -> Solver {
        let mut solver = Solver::new().engine(self.engine).budget(budget);
        if let Some(bytes) = self.memory {
            solver = solver.memory(bytes);
        }
        solver.exploit_symmetry(!self.ignores_symmetry)
    }

    pub fn solver(&self, cancel: &Cancel) -> Solver {
        self.solver_on_one_thread(self.budget().cancel(cancel)).threads(self.threads())
    }

    pub fn limit_prover<'a, S>(&self, prover: Prover<'a, S>, cancel: &Cancel) -> Prover<'a, S> {
        let prover = prover.budget(self.budget().cancel(cancel)).threads(self.threads());
        match self.memory {
            Some(bytes) => prover.memory(bytes),
            None => prover,
        }
    }

    /// The problem with any forced and forbidden options written into it.
    pub fn restricted<'a>(&self, problem: &'a Problem) -> PyResult<Cow<'a, Problem>> {
        if self.forced.is_empty() && self.forbidden.is_empty() {
            return Ok(Cow::Borrowed(problem));
        }
        let restricted =
            problem.restricted(self.forced.iter().copied(), self.forbidden.iter().copied());
        restricted.map(Cow::Owned).map_err(refused)
    }

    /// Runs a job on a search of the problem.
    pub fn with_search<T>(
        &self,
        stated: &AnyCover,
        cancel: &Cancel,
        job: impl FnOnce(Search<'_>) -> PyResult<T>,
    ) -> PyResult<T> {
        let fixed_by = group_of(stated.problem(), self.fixed_by.as_ref())?;
        let group = group_of(stated.problem(), self.group.as_ref())?;
        let engine = self
            .engine
            .general()
            .ok_or_else(|| unsupported(format!("the {} engine knows only Sudoku", self.engine)))?;
        let mut search = stated
            .search()
            .engine(engine)
            .exploit_symmetry(!self.ignores_symmetry)
            .budget(self.budget().cancel(cancel))
            .threads(self.threads());
        if let Some(bytes) = self.memory {
            search = search.memory(bytes);
        }
        if let Some(group) = &fixed_by {
            search = search.fixed_by(group);
        }
        if let Some(group) = &group {
            search = search.distinct_under(group);
        }
        job(search.force(self.forced.iter().copied()).forbid(self.forbidden.iter().copied()))
    }

    /// Runs a job on a puzzle. Most end in less time than a thread takes to start, so the job first
    /// gets a moment on this thread, and is started again on another if that is too short.
    pub fn on_puzzle<T: Send, E: Send>(
        &self,
        py: Python<'_>,
        job: impl Fn(&Solver) -> Result<Outcome<T>, E> + Sync,
    ) -> PyResult<Result<Outcome<T>, E>> {
        const MOMENT: Duration = Duration::from_millis(2);
        if self.timeout.is_none_or(|timeout| timeout > MOMENT) {
            let result = py.detach(|| job(&self.solver_on_one_thread(self.budget().time(MOMENT))));
            if !matches!(result, Ok(Outcome { stopped: Some(Stop::Time), .. })) {
                return Ok(result);
            }
        }
        interrupt::run(py, |cancel| job(&self.solver(cancel)))
    }
}
