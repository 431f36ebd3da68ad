//! Puzzles whose left-out prose or drawings may be rules.

use pyo3::prelude::*;
use quadrille::sudoku::{self, Doubt, Grid, Solver};
use quadrille::{Budget, Outcome, Verdict};

use crate::errors::{refused, stopped};
use crate::interrupt;
use crate::options::Options;

pyo3::import_exception!(quadrille._errors, RulesLeftOut);

/// The exception for an answer that is unknown. `result` is that under the rules that were read.
pub fn unknown(doubt: &Doubt, result: Option<&str>) -> PyErr {
    let names = doubt.names().to_vec();
    let reason = format!("{}; if it is none, pass ignore={names:?}", doubt.reason(result));
    RulesLeftOut::new_err((reason, names))
}

/// The only solution, if that verdict stands in spite of the doubt.
pub fn confirm(
    py: Python<'_>,
    puzzle: &sudoku::Puzzle,
    doubt: &Doubt,
    options: Option<&Options>,
) -> PyResult<Grid> {
    let outcome = match options {
        Some(options) => options.on_puzzle(py, |solver| solver.check(puzzle))?,
        None => interrupt::run(py, |cancel| {
            Solver::new().budget(Budget::new().cancel(cancel)).check(puzzle)
        })?,
    };
    let Outcome { value: verdict, stopped: stop, .. } = outcome.map_err(refused)?;
    let stands = doubt.lets_stand(&verdict);
    match (verdict, stop) {
        (Verdict::Unique(only), _) if stands => Ok(only),
        (Verdict::Unique(_), _) => Err(unknown(doubt, Some("unique"))),
        (Verdict::Multiple(..), _) => Err(unknown(doubt, Some("multiple"))),
        (_, Some(stop)) => Err(stopped(stop)),
        _ => Err(unknown(doubt, Some("no solution"))),
    }
}
