//! Has VeriPB check the proofs of a problem whose solutions an oracle has found.

use std::fmt::{Debug, Display};
use std::process::Command;

use quadrille::cover::Cover;
use quadrille::{ProofError, ProofFiles, Prover};

pub const UNSATISFIABLE: &str = "UNSATISFIABLE";

/// What `veripb` concludes, or else all that it says.
pub fn conclusion(files: &ProofFiles) -> Result<String, String> {
    let ran = Command::new("veripb").args([&files.formula, &files.proof]).output();
    let ran = ran.expect("veripb is needed: cargo install veripb --version 3.0.2");
    let said = String::from_utf8_lossy(&[ran.stdout, ran.stderr].concat()).into_owned();
    match said.lines().find_map(|line| line.strip_prefix("s VERIFIED ")) {
        Some(conclusion) if ran.status.success() && !said.contains("arning") => {
            Ok(conclusion.into())
        }
        _ => Err(said),
    }
}

/// Checks the files, and removes them, so that they cannot pass for the next proof.
fn expect(files: &ProofFiles, expected: &str) -> Result<(), String> {
    let said = conclusion(files)?;
    for path in [&files.formula, &files.proof] {
        std::fs::remove_file(path).unwrap();
    }
    if said == expected { Ok(()) } else { Err(format!("VeriPB concludes {said}, not {expected}")) }
}

/// Proves the number of solutions, or the verdict if that says as much. `expected` is ascending. Returns the
/// method that wrote the proof, or `None` if `parity` was asked for and has found no argument.
pub fn check_count<S: Display, T: Ord + Debug>(
    prover: &Prover<'_, S>,
    expected: &[T],
    read: impl Fn(&S) -> T,
    files: &ProofFiles,
) -> Result<Option<&'static str>, String> {
    let proved = if expected.len() < 2 {
        prover.check(files).map(|outcome| outcome.map(|verdict| Some(verdict.into_solutions())))
    } else {
        prover.count(files)
    };
    let outcome = match proved {
        Err(ProofError::NoParityArgument) => return Ok(None),
        proved => proved.map_err(|error| error.to_string())?,
    };
    let mut found = Vec::from_iter(outcome.value.iter().flatten().map(read));
    found.sort();
    if outcome.stopped.is_some() || found != expected {
        return Err(format!("it has proved {found:?}, and was stopped by {:?}", outcome.stopped));
    }
    expect(files, UNSATISFIABLE)?;
    Ok(Some(outcome.stats.engine))
}

/// Proves the least cost for the sign 1, and the greatest for -1. `costs` has that of each cover.
pub fn check_optimum(
    prover: &Prover<'_, Cover>,
    sign: i128,
    costs: &[i128],
    files: &ProofFiles,
) -> Result<Option<&'static str>, String> {
    let outcome = match if sign < 0 { prover.dearest(files) } else { prover.cheapest(files) } {
        Err(ProofError::NoParityArgument) => return Ok(None),
        proved => proved.map_err(|error| error.to_string())?,
    };
    let least = costs.iter().map(|cost| sign * cost).min();
    let claimed = outcome.value.solution().map(|cover| sign * cover.cost());
    if claimed != least {
        return Err(format!("it claims {claimed:?}, not {least:?}"));
    }
    let bounds = least.map(|least| format!("BOUNDS {least} <= obj <= {least}"));
    expect(files, bounds.as_deref().unwrap_or(UNSATISFIABLE))?;
    Ok(Some(outcome.stats.engine))
}
