//! What can be asked of a puzzle, a cover and a tiling alike.

use std::io;
use std::path::PathBuf;
use std::time::Duration;

use pyo3::prelude::*;
use quadrille::{Outcome, ResumableCount, ResumeError, Sampling, Shard, ShardResult, Verdict};

use crate::errors::{counted, finished, int, invalid, refused, stopped, warn};
use crate::interrupt;
use crate::options::Options;
use crate::problem::{Given, Problem, Solution};
use crate::stream::Stream;

#[pyfunction]
pub fn solve(py: Python<'_>, subject: Given, options: Options) -> PyResult<Option<Solution>> {
    let (problem, only) = subject.confirmed(py, &options)?;
    if only.is_some() {
        return Ok(only);
    }
    let outcome = problem.run(py, &options, |jobs| jobs.solve())?.map(|answer| answer.solution());
    if outcome.value.is_some() { Ok(outcome.value) } else { finished(outcome) }
}

/// No solution, the only one, or two of several.
#[pyfunction]
pub fn check(py: Python<'_>, subject: Given, options: Options) -> PyResult<Vec<Solution>> {
    let (problem, only) = subject.confirmed(py, &options)?;
    if let Some(only) = only {
        return Ok(vec![only]);
    }
    let outcome = problem.run(py, &options, |jobs| jobs.check())?.map(Verdict::into_solutions);
    if outcome.value.len() == 2 { Ok(outcome.value) } else { finished(outcome) }
}

#[pyfunction]
pub fn count(py: Python<'_>, subject: Problem, options: Options) -> PyResult<Bound<'_, PyAny>> {
    let outcome = subject.run(py, &options, |jobs| jobs.count())?;
    counted(py, &outcome.value, outcome.stopped)
}

/// The classes, all solutions, and the order of the group.
type Classes<'py> = (Bound<'py, PyAny>, Bound<'py, PyAny>, Option<Bound<'py, PyAny>>);

#[pyfunction]
pub fn count_distinct(py: Python<'_>, subject: Problem, options: Options) -> PyResult<Classes<'_>> {
    let outcome = subject.run(py, &options, |jobs| jobs.count_distinct())?;
    let classes = counted(py, &outcome.value.count, outcome.stopped)?;
    let total = int(py, outcome.value.total.lower_bound())?;
    let order = outcome.value.group_order.map(|order| int(py, &order)).transpose()?;
    Ok((classes, total, order))
}

/// The estimate and its interval as logarithms, the samples, and whether it can be trusted.
#[pyfunction]
pub fn estimate(
    py: Python<'_>,
    subject: Problem,
    seed: u64,
    precision: f64,
    options: Options,
) -> PyResult<([f64; 3], u64, bool)> {
    let sampling = Sampling::new(seed).precision(precision);
    let Outcome { value: estimate, stopped: stop, .. } =
        subject.run(py, &options, |jobs| jobs.estimate(sampling))?;
    if let Some(stop) = stop
        && estimate.samples == 0
        && !estimate.is_reliable
    {
        return Err(stopped(stop));
    }
    let logarithms = [estimate.solutions, estimate.low, estimate.high].map(|number| number.log10());
    Ok((logarithms, estimate.samples, estimate.is_reliable))
}

#[pyfunction]
pub fn solutions(
    py: Python<'_>,
    subject: Given,
    is_distinct: bool,
    options: Options,
) -> PyResult<Stream> {
    let (problem, _) = subject.confirmed(py, &options)?;
    Stream::of(move |cancel, visit| {
        problem.with_jobs(&options, cancel, |jobs| {
            if is_distinct {
                finished(jobs.for_each_distinct(visit).map_err(refused)?)?;
            } else {
                finished(jobs.for_each(visit).map_err(refused)?)?;
            }
            Ok(())
        })
    })
}

#[pyfunction]
pub fn classes(py: Python<'_>, subject: Given, options: Options) -> PyResult<Stream> {
    let (problem, _) = subject.confirmed(py, &options)?;
    Stream::of(move |cancel, visit| {
        problem.with_jobs(&options, cancel, |jobs| {
            let listed = jobs.for_each_class(&mut |class| visit(Solution::Class(class.into())));
            finished(listed.map_err(refused)?)?;
            Ok(())
        })
    })
}

#[pyfunction]
pub fn sample(subject: Problem, count: u64, seed: u64, options: Options) -> PyResult<Stream> {
    Stream::of(move |cancel, visit| {
        subject.with_jobs(&options, cancel, |jobs| {
            finished(jobs.for_each_sample(count, seed, visit).map_err(refused)?)?;
            Ok(())
        })
    })
}

/// The result of one shard as the command line writes it. With a path, it is saved as it goes.
#[pyfunction]
pub fn count_shard(
    py: Python<'_>,
    subject: Problem,
    shard: (u32, u32),
    path: Option<PathBuf>,
    save_every: f64,
    options: Options,
) -> PyResult<String> {
    let (index, total) = shard;
    let shard = Shard::new(index, total)
        .ok_or_else(|| invalid("a shard's number must be from 1 to the number of shards"))?;
    let interval = Duration::try_from_secs_f64(save_every).map_err(invalid)?;
    let mut count = ResumableCount::new(shard).save_every(interval);
    if let Some(path) = &path {
        count = count.file(path);
    }
    let name = path.unwrap_or_default();
    let warn_of = |error: &io::Error| {
        Python::attach(|py| warn(py, &format!("cannot save {}: {error}", name.display())))
    };

    let run = interrupt::run(py, |cancel| {
        // A warning raises an exception where warnings are set to be errors.
        let mut raised = None;
        let run = subject.with_jobs(&options, cancel, |jobs| {
            let counted = count.run(jobs, &mut |error| {
                if let Err(exception) = warn_of(&error) {
                    raised = Some(exception);
                    cancel.cancel();
                }
            });
            counted.map_err(cannot_resume)
        });
        raised.map_or(run, Err)
    })??;
    if let Err(error) = run.last_save {
        warn_of(&error)?;
        // A finished count needs no file, but `Stopped` would promise that this one resumes.
        if run.outcome.stopped.is_some() {
            return Err(error.into());
        }
    }
    counted(py, &run.outcome.value, run.outcome.stopped)?;
    Ok(run.result.to_string())
}

fn cannot_resume(error: ResumeError) -> PyErr {
    match error {
        ResumeError::Open(error) | ResumeError::FirstSave(error) => error.into(),
        ResumeError::Search(error) => refused(error),
        other => invalid(format!("the checkpoint cannot be used: {other}")),
    }
}

#[pyfunction]
pub fn merge(py: Python<'_>, results: Vec<String>) -> PyResult<Bound<'_, PyAny>> {
    let parsed: Result<Vec<ShardResult>, _> = results.iter().map(|text| text.parse()).collect();
    let total = ShardResult::merge(&parsed.map_err(invalid)?).map_err(invalid)?;
    int(py, &total)
}

/// The solutions in one shard's result.
#[pyfunction]
pub fn shard_count<'py>(py: Python<'py>, result: &str) -> PyResult<Bound<'py, PyAny>> {
    let result: ShardResult = result.parse().map_err(invalid)?;
    int(py, result.count().lower_bound())
}
