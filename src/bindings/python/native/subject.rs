//! What a job is done on, and what its solutions are in Python.

use std::sync::Arc;

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::PyString;
use quadrille::cover::{Cover, Search};
use quadrille::sudoku::{self, Grid, Solver};
use quadrille::{Cancel, Outcome, SearchError};

use crate::errors::refused;
use crate::interrupt;
use crate::model::Model;
use crate::options::Options;
use crate::puzzle::{self, Puzzle};

pub enum Subject {
    Puzzle(sudoku::Puzzle),
    Cover(Arc<quadrille::tiling::AnyCover>),
}

/// A subject as it was given. A puzzle may still be in doubt.
pub enum Given {
    Puzzle(Puzzle),
    Cover(Arc<quadrille::tiling::AnyCover>),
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
    /// For a job that follows the verdict. Settling a doubt gives the only solution too.
    pub fn confirmed(
        self,
        py: Python<'_>,
        options: &Options,
    ) -> PyResult<(Subject, Option<Solution>)> {
        match self {
            Self::Cover(file) => Ok((Subject::Cover(file), None)),
            Self::Puzzle(given) => {
                let (puzzle, only) = given.confirmed(py, Some(options))?;
                let only = only.map(|grid| Solution::of(puzzle, &grid));
                Ok((Subject::Puzzle(puzzle.clone()), only))
            }
        }
    }
}

/// It raises for a puzzle that is in doubt.
impl<'py> FromPyObject<'_, 'py> for Subject {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        match object.extract()? {
            Given::Puzzle(puzzle) => puzzle.into_certain().map(Self::Puzzle),
            Given::Cover(file) => Ok(Self::Cover(file)),
        }
    }
}

/// A subject with the settings for its search.
pub enum Ready<'a> {
    Puzzle(&'a Solver, &'a sudoku::Puzzle),
    Cover(Search<'a>),
}

impl Subject {
    pub fn with<T>(
        &self,
        options: &Options,
        cancel: &Cancel,
        job: impl FnOnce(Ready<'_>) -> PyResult<T>,
    ) -> PyResult<T> {
        match self {
            Self::Puzzle(puzzle) => job(Ready::Puzzle(&options.solver(cancel), puzzle)),
            Self::Cover(stated) => job(Ready::Cover(options.search(stated.search(), cancel)?)),
        }
    }

    /// Runs a job that may be started twice.
    pub fn run<T: Send>(
        &self,
        py: Python<'_>,
        options: &Options,
        job: impl Fn(Ready<'_>) -> Result<Outcome<T>, SearchError> + Sync,
    ) -> PyResult<Outcome<T>> {
        match self {
            Self::Puzzle(puzzle) => {
                options.on_puzzle(py, |solver| job(Ready::Puzzle(solver, puzzle)))?.map_err(refused)
            }
            Self::Cover(_) => interrupt::run(py, |cancel| {
                self.with(options, cancel, |ready| job(ready).map_err(refused))
            })?,
        }
    }
}

/// A puzzle, or the numbers of a cover's options.
pub enum Solution {
    Puzzle(sudoku::Puzzle),
    Cover(Cover),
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
        }
    }
}
