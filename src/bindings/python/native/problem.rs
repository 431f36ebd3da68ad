//! Takes a puzzle, a cover or a tiling from Python, and offers the library's [`Jobs`] on it.

use std::sync::Arc;

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::PyString;
use quadrille::cover::Cover;
use quadrille::sudoku::{self, Grid, Solver};
use quadrille::tiling::AnyCover;
use quadrille::{Cancel, Class, Jobs, Outcome, SearchError};

use crate::errors::{int, refused};
use crate::interrupt;
use crate::model::Model;
use crate::options::Options;
use crate::puzzle::{self, Puzzle};

/// The jobs on a problem of any kind.
pub type AnyJobs<'a> = dyn Jobs<Solution = Solution> + 'a;

/// A problem that can be searched.
pub enum Problem {
    Puzzle(sudoku::Puzzle),
    Cover(Arc<AnyCover>),
}

/// A problem as it was given. A puzzle may still be in doubt.
#[expect(clippy::large_enum_variant, reason = "there is one for each call, and it is never stored")]
pub enum Given {
    Puzzle(Puzzle),
    Cover(Arc<AnyCover>),
}

impl<'py> FromPyObject<'_, 'py> for Given {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        if let Ok(text) = object.cast::<PyString>() {
            Ok(Self::Puzzle(Puzzle::parse(object.py(), text.to_str()?, &[])?))
        } else if let Ok(model) = object.cast::<Model>() {
            Ok(Self::Cover(Arc::clone(&model.get().0)))
        } else {
            Ok(Self::Puzzle(object.cast::<Puzzle>()?.get().clone()))
        }
    }
}

impl Given {
    /// The problem for a job that follows the verdict, and its only solution if settling a doubt
    /// has found that already.
    pub fn confirmed(
        self,
        py: Python<'_>,
        options: &Options,
    ) -> PyResult<(Problem, Option<Solution>)> {
        match self {
            Self::Cover(stated) => Ok((Problem::Cover(stated), None)),
            Self::Puzzle(given) => {
                let (puzzle, only) = given.confirmed(py, options)?;
                let only = only.map(|grid| Solution::of(puzzle, &grid));
                Ok((Problem::Puzzle(puzzle.clone()), only))
            }
        }
    }
}

/// Raises for a puzzle that is in doubt.
impl<'py> FromPyObject<'_, 'py> for Problem {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        match object.extract()? {
            Given::Puzzle(puzzle) => puzzle.into_certain().map(Self::Puzzle),
            Given::Cover(stated) => Ok(Self::Cover(stated)),
        }
    }
}

impl Problem {
    /// Runs a job on the calling thread.
    pub fn with_jobs<T>(
        &self,
        options: &Options,
        cancel: &Cancel,
        job: impl FnOnce(&mut AnyJobs<'_>) -> PyResult<T>,
    ) -> PyResult<T> {
        match self {
            Self::Puzzle(puzzle) => job(&mut jobs_on_puzzle(&options.solver(cancel), puzzle)),
            Self::Cover(stated) => options.with_search(stated, cancel, |search| {
                job(&mut search.map_solutions(Solution::Cover))
            }),
        }
    }

    /// Runs a job so that Ctrl-C can stop it. The job [may be started twice](Options::on_puzzle).
    pub fn run<T: Send>(
        &self,
        py: Python<'_>,
        options: &Options,
        job: impl Fn(&AnyJobs<'_>) -> Result<Outcome<T>, SearchError> + Sync,
    ) -> PyResult<Outcome<T>> {
        match self {
            Self::Puzzle(puzzle) => {
                let result =
                    options.on_puzzle(py, |solver| job(&jobs_on_puzzle(solver, puzzle)))?;
                result.map_err(refused)
            }
            Self::Cover(_) => interrupt::run(py, |cancel| {
                self.with_jobs(options, cancel, |jobs| job(jobs).map_err(refused))
            })?,
        }
    }
}

fn jobs_on_puzzle<'a>(
    solver: &'a Solver,
    puzzle: &'a sudoku::Puzzle,
) -> impl Jobs<Solution = Solution> {
    solver.search(puzzle).map_solutions(move |grid| Solution::of(puzzle, &grid))
}

/// In Python, a puzzle or the numbers of a cover's options. A class is one of those, its number of
/// automorphisms and its size.
pub enum Solution {
    Puzzle(sudoku::Puzzle),
    Cover(Cover),
    Class(Box<Class<Solution>>),
}

impl Solution {
    pub fn of(puzzle: &sudoku::Puzzle, grid: &Grid) -> Self {
        Self::Puzzle(puzzle::filled(puzzle, grid))
    }
}

impl<'py> IntoPyObject<'py> for Solution {
    type Target = PyAny;
    type Output = Bound<'py, PyAny>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        match self {
            Self::Puzzle(puzzle) => Puzzle::from(puzzle).into_bound_py_any(py),
            Self::Cover(cover) => cover.options().into_bound_py_any(py),
            Self::Class(class) => {
                let Class { solution, automorphisms, size, .. } = *class;
                (solution, int(py, &automorphisms)?, int(py, &size)?).into_bound_py_any(py)
            }
        }
    }
}
