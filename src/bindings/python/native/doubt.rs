//! Puzzles whose left-out prose or drawings may be rules.

use pyo3::prelude::*;
use quadrille::Verdict;
use quadrille::sudoku::{self, Doubt, Grid};

use crate::errors::{refused, stopped};
use crate::options::Options;

pyo3::import_exception!(quadrille._errors, RulesLeftOut);

/// The exception for an answer that is unknown for this reason.
pub fn unknown(doubt: &Doubt, reason: &str) -> PyErr {
    let names = doubt.names().to_vec();
    let reason = format!("{reason}; if it is none, pass ignore={names:?}");
    RulesLeftOut::new_err((reason, names))
}

/// The only solution, if that verdict stands in spite of the doubt.
pub fn confirm(
    py: Python<'_>,
    puzzle: &sudoku::Puzzle,
    doubt: &Doubt,
    options: &Options,
) -> PyResult<Grid> {
    let outcome = options.on_puzzle(py, |solver| solver.check(puzzle))?.map_err(refused)?;
    let stands = doubt.lets_stand(&outcome.value);
    match (outcome.value, outcome.stopped) {
        (Verdict::Unique(only), _) if stands => Ok(only),
        (Verdict::Unknown, Some(stop)) => Err(stopped(stop)),
        (verdict, _) => Err(unknown(doubt, &doubt.reason_with_verdict(&verdict))),
    }
}
