//! Proofs about a puzzle, a cover or a tiling.

use std::fmt::Display;
use std::io;
use std::path::PathBuf;

use pyo3::prelude::*;
use quadrille::cover::Cover;
use quadrille::{ProofError, ProofFiles, ProofMethod, Prover, Verdict};

use crate::errors::{finished, invalid, refused, unsupported};
use crate::interrupt;
use crate::options::Options;
use crate::problem::{Problem, Solution};

/// The solutions, the text of the best cost if that was asked for and there is one, and the two files if they
/// were written.
type Proved = (Vec<Solution>, Option<String>, Option<(PathBuf, PathBuf)>);

/// `claim` is `verdict`, `count`, `cheapest` or `dearest`.
#[pyfunction]
pub fn prove(
    py: Python<'_>,
    subject: Problem,
    name: PathBuf,
    claim: &str,
    method: &str,
    options: Options,
) -> PyResult<Proved> {
    let method: ProofMethod = method.parse().map_err(invalid)?;
    let files = ProofFiles::named(name);
    let (solutions, cost) = interrupt::run(py, |cancel| -> PyResult<_> {
        match &subject {
            Problem::Puzzle(puzzle) => {
                let prover = options.limit_prover(puzzle.prover(), cancel).method(method);
                let grids = prove_solutions(&prover, claim, &files)?;
                Ok((Vec::from_iter(grids.iter().map(|grid| Solution::of(puzzle, grid))), None))
            }
            Problem::Cover(stated) => {
                let restricted = options.restricted(stated.problem())?;
                let prover = options.limit_prover(restricted.prover(), cancel).method(method);
                let (covers, cost) = prove_covers(&prover, claim, &files)?;
                Ok((covers.into_iter().map(Solution::Cover).collect(), cost))
            }
        }
    })??;
    let has_files = claim != "verdict" || solutions.len() < 2;
    Ok((solutions, cost, has_files.then_some((files.formula, files.proof))))
}

fn prove_covers(
    prover: &Prover<'_, Cover>,
    claim: &str,
    files: &ProofFiles,
) -> PyResult<(Vec<Cover>, Option<String>)> {
    let outcome = match claim {
        "cheapest" => prover.cheapest(files),
        "dearest" => prover.dearest(files),
        _ => return Ok((prove_solutions(prover, claim, files)?, None)),
    };
    let best = finished(outcome.map_err(cannot_prove)?)?.solution();
    let cost = best.as_ref().map(|cover| cover.decimal_cost().to_string());
    Ok((Vec::from_iter(best), cost))
}

fn prove_solutions<S: Display>(
    prover: &Prover<'_, S>,
    claim: &str,
    files: &ProofFiles,
) -> PyResult<Vec<S>> {
    match claim {
        "verdict" => {
            finished(prover.check(files).map_err(cannot_prove)?).map(Verdict::into_solutions)
        }
        "count" => {
            finished(prover.count(files).map_err(cannot_prove)?).map(Option::unwrap_or_default)
        }
        _ => Err(invalid(format!(
            "expected the claim verdict or count, or for a cover cheapest or dearest, not {claim:?}"
        ))),
    }
}

fn cannot_prove(error: ProofError) -> PyErr {
    match error {
        ProofError::Search(error) => refused(error),
        ProofError::Write { error: ref cause, .. } => {
            io::Error::new(cause.kind(), error.to_string()).into()
        }
        _ => unsupported(error),
    }
}
