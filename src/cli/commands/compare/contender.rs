//! The engines and solvers that take part, and one run of each over some problems.

use std::ops::Range;
use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use quadrille::cover;
use quadrille::sudoku::{Engine, Puzzle, Solver};
use quadrille::{Answer, Count, Jobs, Outcome, SearchError, Stop, Verdict};

use super::claim::{Claim, Solution, TimedRun};
use super::workload::{Problems, Workload};
use super::{Compare, Task, external};
use crate::cli::args::vector_level;

const RAW_DLX: &str = "dlx-no-presolve";
/// Enough puzzles in a call to keep the lanes full, and few enough to stop near the time allowed.
const BATCH: usize = 512;
/// Few problems of a batch are slow, so each may take this many equal shares of the batch's time.
const SHARES_PER_PROBLEM: u32 = 8;

pub fn names() -> Vec<&'static str> {
    let mut names = Vec::new();
    for &engine in Engine::ALL {
        names.push(engine.name());
        if engine == Engine::Dlx {
            names.push(RAW_DLX);
        }
    }
    names
}

enum Method {
    Engine { engine: Engine, presolve: bool },
    External(String),
}

pub struct Contender {
    pub name: String,
    method: Method,
}

impl Contender {
    /// The engines that were asked for, or else all that can do the job, and the external solvers.
    pub fn all(args: &Compare, workload: &Workload) -> Result<Vec<Self>> {
        let mut all = Vec::new();
        for name in names() {
            let is_asked_for = args.engines.iter().any(|asked| asked == name);
            if !is_asked_for && !args.engines.is_empty() {
                continue;
            }
            let method = match name.parse() {
                Ok(engine) => Method::Engine { engine, presolve: true },
                Err(_) => Method::Engine { engine: Engine::Dlx, presolve: false },
            };
            let contender = Self { name: name.into(), method };
            match contender.try_out(args, workload) {
                Ok(()) => all.push(contender),
                Err(error) if is_asked_for => return Err(error.context(workload.source.clone())),
                Err(_) => {}
            }
        }
        for (name, command) in &args.external {
            all.push(Self { name: name.clone(), method: Method::External(command.clone()) });
        }
        Ok(all)
    }

    /// Fails if the engine refuses the first problem, or the first that is not a standard puzzle.
    fn try_out(&self, args: &Compare, workload: &Workload) -> Result<()> {
        self.run(args, workload, 0..1, Duration::ZERO)?;
        if let Problems::Puzzles(puzzles) = &workload.problems
            && let Some(at) = puzzles.iter().position(|puzzle| !puzzle.rules().is_standard())
        {
            self.run(args, workload, at..at + 1, Duration::ZERO)?;
        }
        Ok(())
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
    ) -> Result<TimedRun> {
        let (engine, presolve) = match &self.method {
            Method::External(command) => {
                return external::run(command, args, workload, range, allowed);
            }
            &Method::Engine { engine, presolve } => (engine, presolve),
        };
        // Problems that share a call share its time.
        let share = allowed / (range.len() as u32).div_ceil(SHARES_PER_PROBLEM);
        let time = args.resources.timeout.unwrap_or(allowed).min(share);
        let mut budget = args.resources.budget().time(time);
        if let Some(limit) = args.limit {
            budget = budget.solutions(limit);
        }
        let threads = args.resources.threads_or(1);
        let memory = args.resources.memory;
        let level = vector_level()?;
        let is_batch = self.stride(workload) > 1;
        // Symmetry is turned off: it would spare every engine the same work, and hide how they differ.
        let mut run = match &workload.problems {
            Problems::Puzzles(puzzles) => {
                let solver =
                    Solver::new().engine(engine).presolve(presolve).exploit_symmetry(false);
                let solver = solver.budget(budget).threads(threads).memory(memory).vector(level);
                if is_batch {
                    run_batch(&solver, args.task, &puzzles[range])?
                } else {
                    run_one(&solver.search(&puzzles[range.start]), args.task)?
                }
            }
            Problems::Cover(problem) => {
                let engine = self.general(engine, presolve)?;
                let search = problem.search().engine(engine).exploit_symmetry(false);
                let search = search.budget(budget).threads(threads).memory(memory).vector(level);
                run_one(&search, args.task)?
            }
        };
        if !is_batch {
            for claim in &mut run.claims {
                claim.time = Some(run.time);
            }
        }
        Ok(run)
    }

    fn general(&self, engine: Engine, presolve: bool) -> Result<cover::Engine> {
        match engine.general() {
            Some(general) if presolve => Ok(general),
            _ => {
                bail!("{} is only for Sudoku; the dlx engine can search any exact cover", self.name)
            }
        }
    }
}

/// Times the search alone, and makes claims of its outcomes afterwards.
fn timed<T>(
    search: impl FnOnce() -> Result<Vec<Outcome<T>>, SearchError>,
    claim_of: fn(Outcome<T>) -> Claim,
) -> Result<TimedRun, SearchError> {
    let started = Instant::now();
    let outcomes = search()?;
    let time = started.elapsed();
    let with_stats =
        |outcome: Outcome<T>| Claim { stats: Some(outcome.stats), ..claim_of(outcome) };
    Ok(TimedRun { claims: outcomes.into_iter().map(with_stats).collect(), time })
}

fn run_batch(solver: &Solver, task: Task, puzzles: &[Puzzle]) -> Result<TimedRun, SearchError> {
    match task {
        Task::Solve => timed(|| solver.solve_iter(puzzles).collect(), solved),
        Task::Check => timed(|| solver.check_iter(puzzles).collect(), checked),
        Task::Count => timed(|| solver.count_iter(puzzles).collect(), counted),
    }
}

fn run_one<S: Into<Solution>>(
    jobs: &dyn Jobs<Solution = S>,
    task: Task,
) -> Result<TimedRun, SearchError> {
    match task {
        Task::Solve => timed(|| Ok(vec![jobs.solve()?]), solved),
        Task::Check => timed(|| Ok(vec![jobs.check()?]), checked),
        Task::Count => timed(|| Ok(vec![jobs.count()?]), counted),
    }
}

fn solved<S: Into<Solution>>(outcome: Outcome<Answer<S>>) -> Claim {
    if matches!(outcome.value, Answer::Unknown) {
        return Claim::default();
    }
    let answer = Some(outcome.value.name().into());
    let solutions = Vec::from_iter(outcome.value.solution().map(S::into));
    Claim { answer, solutions, ..Claim::default() }
}

fn checked<S: Into<Solution>>(outcome: Outcome<Verdict<S>>) -> Claim {
    if matches!(outcome.value, Verdict::Unknown) {
        return Claim::default();
    }
    let answer = Some(outcome.value.name().into());
    let solutions = outcome.value.map(S::into).into_solutions();
    Claim { answer, solutions, ..Claim::default() }
}

fn counted(outcome: Outcome<Count>) -> Claim {
    let is_final = matches!(outcome.stopped, None | Some(Stop::Solutions));
    Claim { answer: is_final.then(|| outcome.value.to_string()), ..Claim::default() }
}
