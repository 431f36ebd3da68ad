//! The searches of a puzzle. Results cross as the library's own JSON.

use std::ops::ControlFlow;
use std::time::Duration;

use quadrille::sudoku::{Engine, Generator, Puzzle, Rules, Solver};
use quadrille::{Budget, Job};
use serde::Deserialize;
use serde_json::json;

use crate::board::Draft;
use crate::{Failure, clock, reply};

/// A browser's clock may move in steps of a millisecond, so a quick search is repeated for this long.
const SHORTEST_TIMING: Duration = Duration::from_millis(40);

/// What to generate.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Order {
    /// A plain 9×9.
    Rated { least: String, most: String },
    /// Givens for the rules of the present puzzle.
    Givens,
    /// Cages, on a plain grid of the present size.
    Killer,
    /// Regions, on a plain grid of the present size.
    Jigsaw,
}

/// For a draft that is in doubt, the reply says so under `doubt`.
pub fn check(draft: &Draft, budget: Budget) -> Result<(), Failure> {
    let outcome = Solver::new().budget(budget).check(&draft.puzzle()?)?;
    let mut checked = json!(outcome);
    if let Some(doubt) = &draft.doubt
        && outcome.stopped.is_none()
    {
        checked["doubt"] = doubt.reason_with_verdict(&outcome.value).into();
        if !doubt.lets_stand(&outcome.value) {
            checked["verdict"] = "unknown".into();
            checked["solutions"] = json!([]);
        }
    }
    reply(checked);
    Ok(())
}

pub fn analyze(puzzle: &Puzzle, budget: Budget) -> Result<(), Failure> {
    reply(json!(Solver::new().budget(budget).analyze(puzzle)?));
    Ok(())
}

pub fn count(puzzle: &Puzzle, budget: Budget) -> Result<(), Failure> {
    reply(json!(Solver::new().budget(budget).count(puzzle)?));
    Ok(())
}

pub fn generate(present: &Puzzle, seed: u64, order: Order, budget: Budget) -> Result<(), Failure> {
    let plain = Rules::builder(present.rules().side()).build()?;
    let generator = match order {
        Order::Rated { least, most } => {
            Generator::new(&Rules::standard(), seed).add_rating_band(least.parse()?..=most.parse()?)
        }
        Order::Givens => Generator::new(present.rules(), seed),
        Order::Killer => Generator::new(&plain, seed).killer(),
        Order::Jigsaw => Generator::new(&plain, seed).jigsaw(),
    };
    let mut made = None;
    Solver::new().budget(budget).generate(&generator, 1, |puzzle| {
        made = Some(Draft::of(&puzzle));
        ControlFlow::Continue(())
    })?;
    reply(json!({ "draft": made }));
    Ok(())
}

pub fn rate(puzzle: &Puzzle, budget: Budget) -> Result<(), Failure> {
    let outcome = Solver::new().budget(budget).rate_with_steps(puzzle)?;
    let mut rated = json!(outcome);
    rated["positions"] = json!(Vec::from_iter(outcome.value.positions().iter().map(Draft::of)));
    reply(rated);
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
