//! Runs the contenders on one input, and checks what they say.
//!
//! The first round warms up, and shows how far each gets in its time. The timed rounds then repeat
//! just that much, with the contenders taking turns so that noise falls on all alike.

use std::time::Duration;

use anyhow::Result;

use super::Compare;
use super::claim::{Claim, Solution, TimedRun};
use super::contender::Contender;
use super::score::Score;
use super::workload::{Problems, Workload};
use crate::cli::signals;

/// At most this many faults are reported for one contender.
const MOST_FAULTS: usize = 3;

/// Returns a row for each contender, and a message for each wrong answer. A contender gets about
/// `allowed` for all its rounds together.
pub fn run(
    args: &Compare,
    workload: &Workload,
    contenders: &[Contender],
    allowed: Duration,
) -> Result<(Vec<Score>, Vec<String>)> {
    let run_for = |contender: &Contender, problems: usize, enough: Duration| {
        let mut timed = TimedRun { claims: Vec::new(), time: Duration::ZERO };
        while timed.claims.len() < problems
            && timed.time < enough
            && !signals::cancel().is_cancelled()
        {
            let range =
                timed.claims.len()..problems.min(timed.claims.len() + contender.stride(workload));
            let TimedRun { claims, time } =
                contender.run(args, workload, range.clone(), allowed.saturating_sub(timed.time))?;
            let is_cut_off = claims.len() < range.len();
            timed.claims.extend(claims);
            timed.time += time;
            if is_cut_off {
                break;
            }
        }
        anyhow::Ok(timed)
    };
    let share = allowed / (args.repeat + 1);
    let mut best: Vec<TimedRun> = contenders
        .iter()
        .map(|contender| run_for(contender, workload.lines.len(), share))
        .collect::<Result<_>>()?;
    let faults = check(workload, contenders, &best);
    let mut spent = Vec::from_iter(best.iter().map(|timed| timed.time));
    for _ in 0..args.repeat {
        for ((contender, best), spent) in contenders.iter().zip(&mut best).zip(&mut spent) {
            if *spent + best.time <= allowed {
                let again = run_for(contender, best.claims.len(), allowed)?;
                *spent += again.time;
                best.keep_the_better(again);
            }
        }
    }
    let mut rows = Vec::new();
    for ((contender, timed), faults) in contenders.iter().zip(&best).zip(&faults) {
        let is_wrong = !faults.is_empty();
        rows.push(Score::new(workload, &contender.name, timed, is_wrong));
    }
    Score::rank(&mut rows);
    Ok((rows, faults.concat()))
}

/// Per contender, its false solutions and the answers in which it differs from the first to answer.
fn check(workload: &Workload, contenders: &[Contender], runs: &[TimedRun]) -> Vec<Vec<String>> {
    let first_answer = |at: usize| {
        contenders.iter().zip(runs).find_map(|(contender, timed)| {
            let answer = timed.claims.get(at)?.answer.as_ref()?;
            Some((&contender.name, answer))
        })
    };
    let fault = |name: &str, at: usize, claim: &Claim| {
        let answer = claim.answer.as_ref()?;
        let (first_to_answer, first) = first_answer(at)?;
        let fault = match &claim.solutions[..] {
            _ if answer != first => {
                format!("says {answer}, which disagrees with {first_to_answer}'s {first}")
            }
            [first, second] if first == second => "gives one solution twice".into(),
            solutions => solutions.iter().find_map(|solution| flaw(workload, at, solution))?,
        };
        Some(format!("{}: line {}: {name} {fault}", workload.source, workload.lines[at]))
    };
    let faults = |(contender, timed): (&Contender, &TimedRun)| {
        timed
            .claims
            .iter()
            .enumerate()
            .filter_map(|(at, claim)| fault(&contender.name, at, claim))
            .take(MOST_FAULTS)
            .collect()
    };
    contenders.iter().zip(runs).map(faults).collect()
}

fn flaw(workload: &Workload, at: usize, solution: &Solution) -> Option<String> {
    match (&workload.problems, solution) {
        (Problems::Puzzles(puzzles), Solution::Grid(grid)) => {
            if puzzles[at].is_solution(grid) {
                return None;
            }
            let place = puzzles[at].first_fault(grid).map(|cell| format!(" at {cell}"));
            Some(format!("gives a solution that is wrong{}", place.unwrap_or_default()))
        }
        (Problems::Cover(problem), Solution::Cover(options)) => {
            problem.verify(options).err().map(|error| format!("gives no cover: {error}"))
        }
        _ => Some("gives a solution of another kind".into()),
    }
}
