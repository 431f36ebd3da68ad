//! Runs any job of the table of abilities, and keeps only how it ended.

use std::ops::ControlFlow;
use std::time::Duration;

use quadrille::cover::Search;
use quadrille::sudoku::{Puzzle, Solver};
use quadrille::{Job, Outcome, Sampling, SearchError, Shard};

pub type Ended = Result<Outcome<()>, SearchError>;

fn ended<T>(result: Result<Outcome<T>, SearchError>) -> Ended {
    result.map(|outcome| outcome.map(drop))
}

fn go_on<T>(_: T) -> ControlFlow<()> {
    ControlFlow::Continue(())
}

fn shard() -> Shard {
    Shard::new(1, 2).unwrap()
}

/// `None` for a job that puzzles do not have.
pub fn on_puzzle(solver: &Solver, job: Job, puzzle: &Puzzle) -> Option<Ended> {
    Some(match job {
        Job::Solve => ended(solver.solve(puzzle)),
        Job::Check => ended(solver.check(puzzle)),
        Job::List => ended(solver.for_each(puzzle, go_on)),
        Job::Count => ended(solver.count(puzzle)),
        Job::Resume => match solver.checkpoint(puzzle, shard()) {
            Ok(Outcome { value: Some(mut start), .. }) => {
                ended(solver.resume(puzzle, &mut start, Duration::MAX, |_| ()))
            }
            other => ended(other),
        },
        Job::Estimate => ended(solver.estimate(puzzle, Sampling::new(1).precision(0.5))),
        Job::Tools => ended(solver.analyze(puzzle)),
        Job::Sample => ended(solver.sample(puzzle, 3, 1)),
        Job::Cheapest => return None,
        new => panic!("the tests do not know {new:?}"),
    })
}

pub fn on_cover(search: &Search<'_>, job: Job) -> Ended {
    match job {
        Job::Solve => ended(search.solve()),
        Job::Check => ended(search.check()),
        Job::List => ended(search.for_each(go_on)),
        Job::Count => ended(search.count()),
        Job::Resume => match search.checkpoint(shard()) {
            Ok(Outcome { value: Some(mut start), .. }) => {
                ended(search.resume(&mut start, Duration::MAX, |_| ()))
            }
            other => ended(other),
        },
        Job::Estimate => ended(search.estimate(Sampling::new(1).precision(0.5))),
        Job::Cheapest => ended(search.cheapest(usize::MAX)),
        Job::Tools => ended(search.analyze()),
        Job::Sample => ended(search.sample(3, 1)),
        new => panic!("the tests do not know {new:?}"),
    }
}
