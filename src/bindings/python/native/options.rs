//! The keywords that every search takes.

use std::num::NonZeroUsize;
use std::sync::OnceLock;
use std::time::Duration;

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use quadrille::cover::Search;
use quadrille::sudoku::{Engine, Solver};
use quadrille::{Budget, Cancel, Outcome, Stop};

use crate::errors::{invalid, unsupported};
use crate::interrupt;

#[derive(Clone, Default)]
pub struct Options {
    pub limit: Option<u64>,
    threads: Option<NonZeroUsize>,
    timeout: Option<Duration>,
    max_nodes: Option<u64>,
    memory: Option<usize>,
    pub engine: Engine,
    shuns_symmetry: bool,
    /// Options of a cover, by number.
    forced: Vec<usize>,
    forbidden: Vec<usize>,
}

impl<'py> FromPyObject<'_, 'py> for Options {
    type Error = PyErr;

    fn extract(keywords: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        let mut own = Self::default();
        for (key, value) in keywords.cast::<PyDict>()?.iter().filter(|pair| !pair.1.is_none()) {
            let key = key.extract::<pyo3::pybacked::PyBackedStr>()?;
            let name = key.trim_start_matches("solution ");
            let wrong = |wanted: &str| invalid(format!("{name} must be {wanted}, not {value:?}"));
            let whole = || value.extract::<u64>().map_err(|_| wrong("a whole number from 0"));
            // Names with a space come from the Python functions that take them, never from a keyword.
            match &*key {
                "solution limit" => {
                    own.limit = Some(
                        value
                            .extract()
                            .ok()
                            .filter(|&limit| limit > 0)
                            .ok_or_else(|| wrong("a whole number from 1"))?,
                    )
                }
                "threads" => {
                    own.threads = Some(value.extract().map_err(|_| wrong("a whole number from 1"))?)
                }
                "timeout"
                    if value.extract::<f64>().is_ok_and(|seconds| seconds == f64::INFINITY) => {}
                "timeout" => {
                    let time = value
                        .extract()
                        .ok()
                        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
                    own.timeout = Some(time.ok_or_else(|| wrong("a number of seconds"))?);
                }
                "max_nodes" => own.max_nodes = Some(whole()?),
                "memory" => own.memory = Some(whole()?.try_into().unwrap_or(usize::MAX)),
                "engine" => own.engine = value.extract::<&str>()?.parse().map_err(invalid)?,
                "symmetry" => own.shuns_symmetry = !value.extract::<bool>()?,
                "forced options" => own.forced = value.extract()?,
                "forbidden options" => own.forbidden = value.extract()?,
                _ => {
                    return Err(PyTypeError::new_err(format!(
                        "unexpected keyword argument '{key}'"
                    )));
                }
            }
        }
        Ok(own)
    }
}

impl Options {
    pub fn threads(&self) -> usize {
        static CORES: OnceLock<usize> = OnceLock::new();
        let cores = *CORES
            .get_or_init(|| std::thread::available_parallelism().map_or(1, NonZeroUsize::get));
        // More would only wait for a core, and be slow to notice a signal.
        const MOST_PER_CORE: usize = 4;
        self.threads.map_or(cores, |threads| threads.get().min(MOST_PER_CORE * cores))
    }

    pub fn budget(&self) -> Budget {
        let budget = self.limit.into_iter().fold(Budget::new(), Budget::solutions);
        self.max_nodes
            .into_iter()
            .fold(self.timeout.into_iter().fold(budget, Budget::time), Budget::nodes)
    }

    fn solver_on_one_thread(&self, budget: Budget) -> Solver {
        let solver =
            Solver::new().engine(self.engine).exploit_symmetry(!self.shuns_symmetry).budget(budget);
        self.memory.into_iter().fold(solver, Solver::memory)
    }

    pub fn solver(&self, cancel: &Cancel) -> Solver {
        self.solver_on_one_thread(self.budget().cancel(cancel)).threads(self.threads())
    }

    pub fn search<'p>(&self, search: Search<'p>, cancel: &Cancel) -> PyResult<Search<'p>> {
        let engine = self
            .engine
            .general()
            .ok_or_else(|| unsupported(format!("the {} engine knows only Sudoku", self.engine)))?;
        let search = search
            .engine(engine)
            .exploit_symmetry(!self.shuns_symmetry)
            .budget(self.budget().cancel(cancel));
        let search = self.memory.into_iter().fold(search.threads(self.threads()), Search::memory);
        Ok(search.force(self.forced.iter().copied()).forbid(self.forbidden.iter().copied()))
    }

    /// Runs a job on a puzzle. Most end in less time than a thread takes to start, so it first gets a
    /// moment on this one.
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
