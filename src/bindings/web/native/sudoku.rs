//! The searches of a puzzle. Results cross as the library's own JSON.

use std::time::Duration;

use quadrille::sudoku::{Engine, Grid, Puzzle, Solver};
use quadrille::{Budget, Job, Verdict};
use serde_json::json;

use crate::draft::{Draft, Position};
use crate::{Failure, clock, reply};

/// A browser's clock may move in steps of a millisecond, so a quick search is repeated for this long.
const SHORTEST_TIMING: Duration = Duration::from_millis(40);

/// Replies with the verdict, the values of a solution, and the pairs of givens that clash.
///
/// For a draft that is in doubt, the reply says so under `doubt`.
pub fn check(draft: &Draft, budget: Budget) -> Result<(), Failure> {
    let puzzle = draft.puzzle()?;
    let outcome = Solver::new().budget(budget).check(&puzzle)?;
    let mut verdict = outcome.value;
    let mut doubt_in_words = None;
    if let Some(doubt) = &draft.doubt
        && outcome.stopped.is_none()
    {
        doubt_in_words = Some(doubt.reason_with_verdict(&verdict));
        if !doubt.lets_stand(&verdict) {
            verdict = Verdict::Unknown;
        }
    }
    let solution = match &verdict {
        Verdict::Unique(grid) | Verdict::Multiple(grid, _) => values_of(grid),
        _ => Vec::new(),
    };
    reply(json!({
        "verdict": verdict.name(),
        "solution": solution,
        "clashes": puzzle.clashes(),
        "doubt": doubt_in_words,
    }));
    Ok(())
}

fn values_of(solution: &Grid) -> Vec<u8> {
    solution.cells().filter_map(|cell| solution.get(cell)).collect()
}

pub fn analyze(puzzle: &Puzzle, budget: Budget) -> Result<(), Failure> {
    reply(json!(Solver::new().budget(budget).analyze(puzzle)?));
    Ok(())
}

pub fn count(puzzle: &Puzzle, budget: Budget) -> Result<(), Failure> {
    reply(json!(Solver::new().budget(budget).count(puzzle)?));
    Ok(())
}

pub fn rate(puzzle: &Puzzle, budget: Budget) -> Result<(), Failure> {
    let outcome = Solver::new().budget(budget).rate_with_steps(puzzle)?;
    let mut rated = json!(outcome);
    rated["positions"] = json!(Vec::from_iter(outcome.value.positions().iter().map(Position::of)));
    reply(rated);
    Ok(())
}

pub fn hint(puzzle: &Puzzle, position: &Position, budget: Budget) -> Result<(), Failure> {
    let played = position.under(puzzle.rules())?;
    reply(json!(Solver::new().budget(budget).hint(puzzle, Some(&played))?));
    Ok(())
}

/// Replies once for each engine that can check the puzzle.
pub fn race(puzzle: &Puzzle, budget: Budget) -> Result<(), Failure> {
    for &engine in Engine::ALL.iter().filter(|engine| engine.supports(Job::Check)) {
        let solver = Solver::new().engine(engine).budget(budget.clone());
        let started = clock();
        let mut runs = 1;
        // An engine that refuses these rules, or their size, takes no part.
        let Ok(outcome) = solver.check(puzzle) else { continue };
        while clock() - started < SHORTEST_TIMING {
            solver.check(puzzle)?;
            runs += 1;
        }
        let seconds = (clock() - started).as_secs_f64() / f64::from(runs);
        reply(json!({ "engine": engine.name(), "seconds": seconds, "outcome": outcome }));
    }
    Ok(())
}
