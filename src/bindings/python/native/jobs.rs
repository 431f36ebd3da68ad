//! What can be asked of a puzzle and of a cover alike.

use std::io;
use std::path::PathBuf;
use std::time::Duration;

use pyo3::prelude::*;
use quadrille::{
    Answer, Checkpoint, CheckpointFile, Outcome, Sampling, Shard, ShardResult, Stop, Verdict,
};

use crate::errors::{counted, finished, int, invalid, refused, stopped, warn};
use crate::interrupt;
use crate::options::Options;
use crate::stream::Stream;
use crate::subject::{Given, Ready, Solution, Subject};

#[pyfunction]
pub fn solve(py: Python<'_>, subject: Given, options: Options) -> PyResult<Option<Solution>> {
    let (subject, only) = subject.confirmed(py, &options)?;
    if only.is_some() {
        return Ok(only);
    }
    let outcome = subject.run(py, &options, |ready| match ready {
        Ready::Puzzle(solver, puzzle) => {
            Ok(solver.solve(puzzle)?.map(|own| Some(Solution::of(puzzle, &own.solution()?))))
        }
        Ready::Cover(search) => {
            Ok(search.solve()?.map(|own| Answer::solution(own).map(Solution::Cover)))
        }
    })?;
    if outcome.value.is_some() { Ok(outcome.value) } else { finished(outcome) }
}

/// No solution, the only one, or two of several.
#[pyfunction]
pub fn check(py: Python<'_>, subject: Given, options: Options) -> PyResult<Vec<Solution>> {
    fn found<S>(verdict: Verdict<S>, solution: impl Fn(S) -> Solution) -> Vec<Solution> {
        match verdict {
            Verdict::Unique(only) => vec![solution(only)],
            Verdict::Multiple(first, second) => vec![solution(first), solution(second)],
            _ => Vec::new(),
        }
    }
    let (subject, only) = subject.confirmed(py, &options)?;
    if let Some(only) = only {
        return Ok(vec![only]);
    }
    let outcome = subject.run(py, &options, |ready| match ready {
        Ready::Puzzle(solver, puzzle) => {
            Ok(solver.check(puzzle)?.map(|own| found(own, |grid| Solution::of(puzzle, &grid))))
        }
        Ready::Cover(search) => Ok(search.check()?.map(|own| found(own, Solution::Cover))),
    })?;
    if outcome.value.len() == 2 { Ok(outcome.value) } else { finished(outcome) }
}

#[pyfunction]
pub fn count(py: Python<'_>, subject: Subject, options: Options) -> PyResult<Bound<'_, PyAny>> {
    let outcome = subject.run(py, &options, |ready| match ready {
        Ready::Puzzle(solver, puzzle) => solver.count(puzzle),
        Ready::Cover(search) => search.count(),
    })?;
    counted(py, &outcome.value, outcome.stopped)
}

/// The classes, all solutions, and the order of the group.
#[pyfunction]
pub fn count_distinct(
    py: Python<'_>,
    subject: Subject,
    options: Options,
) -> PyResult<(Bound<'_, PyAny>, Bound<'_, PyAny>, Option<u64>)> {
    let Outcome { value, stopped, .. } = subject.run(py, &options, |ready| match ready {
        Ready::Puzzle(solver, puzzle) => solver.count_distinct(puzzle),
        Ready::Cover(search) => search.count_distinct(),
    })?;
    Ok((
        counted(py, &value.count, stopped)?,
        int(py, value.total.lower_bound())?,
        value.group_order,
    ))
}

/// The estimate and its interval as logarithms, the samples, and whether it can be trusted.
#[pyfunction]
pub fn estimate(
    py: Python<'_>,
    subject: Subject,
    seed: u64,
    precision: f64,
    options: Options,
) -> PyResult<([f64; 3], u64, bool)> {
    let sampling = Sampling::new(seed).precision(precision);
    let Outcome { value: own, stopped: stop, .. } =
        subject.run(py, &options, |ready| match ready {
            Ready::Puzzle(solver, puzzle) => solver.estimate(puzzle, sampling),
            Ready::Cover(search) => search.estimate(sampling),
        })?;
    if let Some(stop) = stop.filter(|_| own.samples == 0 && !own.is_reliable) {
        return Err(stopped(stop));
    }
    Ok((
        [own.solutions, own.low, own.high].map(|number| number.log10()),
        own.samples,
        own.is_reliable,
    ))
}

#[pyfunction]
pub fn solutions(
    py: Python<'_>,
    subject: Given,
    is_distinct: bool,
    options: Options,
) -> PyResult<Stream> {
    let (subject, _) = subject.confirmed(py, &options)?;
    Stream::of(move |cancel, visit| {
        subject.with(&options, cancel, |ready| {
            let ended = match (ready, is_distinct) {
                (Ready::Puzzle(solver, puzzle), false) => solver
                    .for_each(puzzle, |grid| visit(Solution::of(puzzle, &grid)))
                    .map(|own| own.map(drop)),
                (Ready::Puzzle(solver, puzzle), true) => solver
                    .for_each_distinct(puzzle, |grid| visit(Solution::of(puzzle, &grid)))
                    .map(|own| own.map(drop)),
                (Ready::Cover(search), false) => {
                    search.for_each(|cover| visit(Solution::Cover(cover))).map(|own| own.map(drop))
                }
                (Ready::Cover(search), true) => search
                    .for_each_distinct(|cover| visit(Solution::Cover(cover)))
                    .map(|own| own.map(drop)),
            };
            finished(ended.map_err(refused)?)
        })
    })
}

#[pyfunction]
pub fn sample(subject: Subject, count: u64, seed: u64, options: Options) -> PyResult<Stream> {
    Stream::of(move |cancel, visit| {
        subject.with(&options, cancel, |ready| {
            let ended = match ready {
                Ready::Puzzle(solver, puzzle) => {
                    solver.for_each_sample(puzzle, count, seed, |grid| {
                        visit(Solution::of(puzzle, &grid))
                    })
                }
                Ready::Cover(search) => {
                    search.for_each_sample(count, seed, |cover| visit(Solution::Cover(cover)))
                }
            };
            finished(ended.map_err(refused)?).map(drop)
        })
    })
}

/// The result of one shard as the command line writes it. With a path, it is saved as it goes.
#[pyfunction]
pub fn count_shard(
    py: Python<'_>,
    subject: Subject,
    shard: (u32, u32),
    path: Option<PathBuf>,
    save_every: f64,
    options: Options,
) -> PyResult<String> {
    let shard = Shard::new(shard.0, shard.1)
        .ok_or_else(|| invalid("a shard's number must be from 1 to the number of shards"))?;
    let save_every = Duration::try_from_secs_f64(save_every).map_err(invalid)?;
    let warn_of = |error: &io::Error| {
        let name = path.clone().unwrap_or_default();
        Python::attach(|py| warn(py, &format!("cannot save {}: {error}", name.display())))
    };
    let (outcome, result) = interrupt::run(py, |cancel| {
        let (mut file, stored) = path.as_ref().map(CheckpointFile::open).transpose()?.unzip();
        let mut save =
            |checkpoint: &Checkpoint| file.as_mut().map_or(Ok(()), |file| file.save(checkpoint));
        subject.with(&options, cancel, |ready| {
            let mut checkpoint = match stored.flatten() {
                Some(stored) if stored.shard() == shard => stored,
                Some(stored) => {
                    return Err(invalid(format!(
                        "the checkpoint is for shard {}, not {shard}",
                        stored.shard()
                    )));
                }
                None => {
                    let started = match &ready {
                        Ready::Puzzle(solver, puzzle) => solver.checkpoint(puzzle, shard),
                        Ready::Cover(search) => search.checkpoint(shard),
                    };
                    let fresh = finished(started.map_err(refused)?)?
                        .ok_or_else(|| stopped(Stop::Cancelled))?;
                    // Saving at once shows a file that cannot be written before any work is at stake.
                    save(&fresh).map(|()| fresh)?
                }
            };
            // A disk that is full for a while is no reason to drop a long count.
            let mut raised = None;
            let meanwhile = |checkpoint: &Checkpoint| {
                let Err(error) = save(checkpoint) else { return };
                if let Err(exception) = warn_of(&error) {
                    raised = Some(exception);
                    cancel.cancel();
                }
            };
            let outcome = match ready {
                Ready::Puzzle(solver, puzzle) => {
                    solver.resume(puzzle, &mut checkpoint, save_every, meanwhile)
                }
                Ready::Cover(search) => search.resume(&mut checkpoint, save_every, meanwhile),
            };
            let outcome = outcome.map_err(refused)?;
            let saved = save(&checkpoint);
            if let Some(exception) = raised {
                return Err(exception);
            }
            if let Err(error) = saved {
                warn_of(&error)?;
                // A finished count needs no file, but `Stopped` would promise that this one resumes.
                if outcome.stopped.is_some() {
                    return Err(error.into());
                }
            }
            Ok((outcome, checkpoint.result()))
        })
    })??;
    counted(py, &outcome.value, outcome.stopped).map(|_| result.to_string())
}

#[pyfunction]
pub fn merge(py: Python<'_>, results: Vec<String>) -> PyResult<Bound<'_, PyAny>> {
    let results = results
        .iter()
        .map(|text| text.parse())
        .collect::<Result<Vec<ShardResult>, _>>()
        .map_err(invalid)?;
    int(py, &ShardResult::merge(&results).map_err(invalid)?)
}

/// The solutions in one shard's result.
#[pyfunction]
pub fn shard_count<'py>(py: Python<'py>, result: &str) -> PyResult<Bound<'py, PyAny>> {
    let stored: serde_json::Value = serde_json::from_str(result).map_err(invalid)?;
    int(py, &stored["count"].as_str().unwrap_or_default().parse().map_err(invalid)?)
}
