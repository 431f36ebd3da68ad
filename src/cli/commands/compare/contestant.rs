//! The engines and solvers that take part, and one run of each over some problems.

use std::ops::Range;
use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use quadrille::cover::{self, Cover, Problem, Search};
use quadrille::sudoku::{Engine, Puzzle, Solver};
use quadrille::{Answer, Budget, Count, Outcome, SearchError, Stop, Verdict};

use super::claim::{Claim, Solution};
use super::workload::{Problems, Workload};
use super::{Compare, Task, external};
use crate::cli::args::vector_level;

const RAW_DLX: &str = "dlx-no-presolve";
/// Enough puzzles in a call to keep the lanes full, and few enough to stop near the time allowed.
const BATCH: usize = 512;
/// Few of a batch are slow, so each may take as long as this many would get in equal shares.
const SHARES_PER_PROBLEM: u32 = 8;

pub fn names() -> impl Iterator<Item = &'static str> {
    Engine::ALL
        .iter()
        .flat_map(|&engine| [Some(engine.name()), (engine == Engine::Dlx).then_some(RAW_DLX)])
        .flatten()
}

enum Method {
    Engine { engine: Engine, presolve: bool },
    External(String),
}

pub struct Contestant {
    pub name: String,
    method: Method,
}

impl Contestant {
    /// Those that were asked for, or else all that can do the job.
    pub fn all(args: &Compare, workload: &Workload) -> Result<Vec<Self>> {
        let mut all = Vec::new();
        for name in names()
            .filter(|&name| args.engines.is_empty() || args.engines.iter().any(|own| own == name))
        {
            let engine = name.parse().ok();
            let method = Method::Engine {
                engine: engine.unwrap_or(Engine::Dlx),
                presolve: engine.is_some(),
            };
            let contestant = Self { name: name.into(), method };
            let mut kinds = Self::samples(workload);
            match kinds.try_for_each(|at| {
                contestant.run(args, workload, at..at + 1, Duration::ZERO).map(drop)
            }) {
                Ok(()) => all.push(contestant),
                Err(error) if !args.engines.is_empty() => {
                    return Err(error.context(workload.source.clone()));
                }
                Err(_) => {}
            }
        }
        all.extend(args.external.iter().map(|(name, command)| Self {
            name: name.clone(),
            method: Method::External(command.clone()),
        }));
        Ok(all)
    }

    /// The first problem, and the first that is not a standard puzzle.
    fn samples(workload: &Workload) -> impl Iterator<Item = usize> + use<> {
        let Problems::Puzzles(puzzles) = &workload.problems else {
            return [0].into_iter().chain(None);
        };
        [0].into_iter().chain(puzzles.iter().position(|puzzle| !puzzle.rules().is_standard()))
    }

    /// How many problems it takes in one call.
    pub fn stride(&self, workload: &Workload) -> usize {
        match self.method {
            Method::External(_) => workload.lines.len(),
            Method::Engine { engine: Engine::Auto | Engine::Lanes, .. }
                if workload.lines.len() > 1 =>
            {
                BATCH
            }
            Method::Engine { .. } => 1,
        }
    }

    /// A claim for each problem of the range that it gets to, and the time that they took.
    pub fn run(
        &self,
        args: &Compare,
        workload: &Workload,
        range: Range<usize>,
        allowed: Duration,
    ) -> Result<(Vec<Claim>, Duration)> {
        let (engine, presolve) = match &self.method {
            Method::External(command) => {
                return external::run(command, args, workload, range, allowed);
            }
            &Method::Engine { engine, presolve } => (engine, presolve),
        };
        // Problems that share a call share its time.
        let time = args
            .resources
            .timeout
            .unwrap_or(allowed)
            .min(allowed / (range.len() as u32).div_ceil(SHARES_PER_PROBLEM));
        let budget =
            args.limit.into_iter().fold(args.resources.budget().time(time), Budget::solutions);
        let threads = args.resources.threads_or(1);
        let memory = args.resources.memory;
        let level = vector_level()?;
        // Symmetry would spare every engine the same work, and hide how they differ.
        let (mut claims, time) = match &workload.problems {
            Problems::Puzzles(puzzles) => {
                let solver =
                    Solver::new().engine(engine).presolve(presolve).symmetry(false).budget(budget);
                puzzle_claims(
                    &solver.threads(threads).memory(memory).vector(level),
                    args.task,
                    &puzzles[range.clone()],
                    self.stride(workload) > 1,
                )?
            }
            Problems::Cover(problem) => {
                let search = Problem::search(problem)
                    .engine(self.general(engine, presolve)?)
                    .symmetry(false)
                    .budget(budget);
                cover_claim(&search.threads(threads).memory(memory).vector(level), args.task)?
            }
        };
        if self.stride(workload) == 1 {
            claims.iter_mut().for_each(|claim| claim.time = Some(time));
        }
        Ok((claims, time))
    }

    fn general(&self, engine: Engine, presolve: bool) -> Result<cover::Engine> {
        match engine.general().filter(|_| presolve) {
            Some(general) => Ok(general),
            None => {
                bail!("{} is only for Sudoku; the dlx engine can search any exact cover", self.name)
            }
        }
    }
}

type Claims = Result<(Vec<Claim>, Duration), SearchError>;

/// Times the search alone, and makes claims of its outcomes afterwards.
fn timed<T>(
    search: impl FnOnce() -> Result<Vec<Outcome<T>>, SearchError>,
    read: impl Fn(Outcome<T>) -> Claim,
) -> Claims {
    let started = Instant::now();
    let outcomes = search()?;
    let time = started.elapsed();
    Ok((
        outcomes
            .into_iter()
            .map(|outcome| Claim { stats: Some(outcome.stats), ..read(outcome) })
            .collect(),
        time,
    ))
}

fn puzzle_claims(solver: &Solver, task: Task, puzzles: &[Puzzle], is_batch: bool) -> Claims {
    let solved = |outcome| solved(outcome, Solution::Grid);
    let checked = |outcome| checked(outcome, Solution::Grid);
    match (task, is_batch) {
        (Task::Solve, true) => timed(|| solver.solve_batch(puzzles).collect(), solved),
        (Task::Check, true) => timed(|| solver.check_batch(puzzles).collect(), checked),
        (Task::Count, true) => timed(|| solver.count_batch(puzzles).collect(), counted),
        (Task::Solve, false) => {
            timed(|| puzzles.iter().map(|puzzle| solver.solve(puzzle)).collect(), solved)
        }
        (Task::Check, false) => {
            timed(|| puzzles.iter().map(|puzzle| solver.check(puzzle)).collect(), checked)
        }
        (Task::Count, false) => {
            timed(|| puzzles.iter().map(|puzzle| solver.count(puzzle)).collect(), counted)
        }
    }
}

fn cover_claim(search: &Search<'_>, task: Task) -> Claims {
    let solution = |cover: Cover| Solution::Cover(cover.options().to_vec());
    match task {
        Task::Solve => timed(|| Ok(vec![search.solve()?]), |outcome| solved(outcome, solution)),
        Task::Check => timed(|| Ok(vec![search.check()?]), |outcome| checked(outcome, solution)),
        Task::Count => timed(|| Ok(vec![search.count()?]), counted),
    }
}

fn solved<S>(outcome: Outcome<Answer<S>>, solution: impl Fn(S) -> Solution) -> Claim {
    let (answer, found) = match outcome.value {
        Answer::Solved(found) => (Some("solved".into()), Some(found)),
        Answer::None => (Some("none".into()), None),
        _ => (None, None),
    };
    Claim { answer, solutions: found.into_iter().map(solution).collect(), ..Claim::default() }
}

fn checked<S>(outcome: Outcome<Verdict<S>>, solution: impl Fn(S) -> Solution) -> Claim {
    let answer =
        Some(outcome.value.name().into()).filter(|_| !matches!(outcome.value, Verdict::Unknown));
    let found = match outcome.value {
        Verdict::Unique(only) => vec![only],
        Verdict::Multiple(first, second) => vec![first, second],
        _ => Vec::new(),
    };
    Claim { answer, solutions: found.into_iter().map(solution).collect(), ..Claim::default() }
}

fn counted(outcome: Outcome<Count>) -> Claim {
    let is_final = matches!(outcome.stopped, None | Some(Stop::Solutions));
    Claim { answer: is_final.then(|| outcome.value.to_string()), ..Claim::default() }
}
