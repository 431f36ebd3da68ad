//! Runs the contestants on one input, and checks what they say.
//!
//! The first round warms up, and shows how far each gets in its time. The timed rounds then repeat
//! just that much, with the contestants taking turns so that noise falls on all alike.

use std::time::Duration;

use anyhow::Result;

use super::Compare;
use super::claim::{Claim, Lap, Solution};
use super::contestant::Contestant;
use super::score::Score;
use super::workload::{Problems, Workload};
use crate::cli::signals;

/// More faults of one contestant than this are not told.
const MOST_FAULTS: usize = 3;

/// A row for each contestant, each of which has about `allowed` in all, and the wrong answers.
pub fn run(
    args: &Compare,
    workload: &Workload,
    contestants: &[Contestant],
    allowed: Duration,
) -> Result<(Vec<Score>, Vec<String>)> {
    let lap = |contestant: &Contestant, problems: usize, enough: Duration| {
        let mut lap = Lap { claims: Vec::new(), time: Duration::ZERO };
        while lap.claims.len() < problems && lap.time < enough && !signals::cancel().is_cancelled()
        {
            let range =
                lap.claims.len()..problems.min(lap.claims.len() + contestant.stride(workload));
            let Lap { claims, time } =
                contestant.run(args, workload, range.clone(), allowed.saturating_sub(lap.time))?;
            let is_cut_off = claims.len() < range.len();
            lap.claims.extend(claims);
            lap.time += time;
            if is_cut_off {
                break;
            }
        }
        anyhow::Ok(lap)
    };
    let share = allowed / (args.repeat + 1);
    let mut best: Vec<Lap> = contestants
        .iter()
        .map(|own| lap(own, workload.lines.len(), share))
        .collect::<Result<_>>()?;
    let faults = check(workload, contestants, &best);
    let mut spent = Vec::from_iter(best.iter().map(|lap| lap.time));
    for _ in 0..args.repeat {
        for ((contestant, best), spent) in contestants.iter().zip(&mut best).zip(&mut spent) {
            if *spent + best.time <= allowed {
                let again = lap(contestant, best.claims.len(), allowed)?;
                *spent += again.time;
                best.keep_the_better(again);
            }
        }
    }
    let row = |((contestant, lap), faults): ((&Contestant, &Lap), &Vec<String>)| {
        Score::new(workload, &contestant.name, lap, !faults.is_empty())
    };
    let mut rows = Vec::from_iter(contestants.iter().zip(&best).zip(&faults).map(row));
    Score::rank(&mut rows);
    Ok((rows, faults.concat()))
}

/// Per contestant, its false solutions and the answers in which it differs from the first to answer.
fn check(workload: &Workload, contestants: &[Contestant], laps: &[Lap]) -> Vec<Vec<String>> {
    let answers = |at: usize| {
        let answers = contestants
            .iter()
            .zip(laps)
            .map(move |(own, lap)| Some((&own.name, lap.claims.get(at)?.answer.as_ref()?)));
        answers.flatten()
    };
    let fault = |name: &str, at: usize, claim: &Claim| {
        let answer = claim.answer.as_ref()?;
        let (other, first) = answers(at).next()?;
        let fault = match &claim.solutions[..] {
            _ if answer != first => {
                format!("says {answer}, which disagrees with {other}'s {first}")
            }
            [first, second] if first == second => "gives one solution twice".into(),
            solutions => solutions.iter().find_map(|solution| flaw(workload, at, solution))?,
        };
        Some(format!("{}: line {}: {name} {fault}", workload.source, workload.lines[at]))
    };
    let faults = |(contestant, lap): (&Contestant, &Lap)| {
        lap.claims
            .iter()
            .enumerate()
            .filter_map(|(at, claim)| fault(&contestant.name, at, claim))
            .take(MOST_FAULTS)
            .collect()
    };
    contestants.iter().zip(laps).map(faults).collect()
}

fn flaw(workload: &Workload, at: usize, solution: &Solution) -> Option<String> {
    match (&workload.problems, solution) {
        (Problems::Puzzles(puzzles), Solution::Grid(grid)) => (!puzzles[at].is_solution(grid))
            .then(|| {
                let place = puzzles[at].first_fault(grid).map(|cell| format!(" at {cell}"));
                format!("gives a solution that is wrong{}", place.unwrap_or_default())
            }),
        (Problems::Cover(problem), Solution::Cover(options)) => {
            problem.verify(options).err().map(|error| format!("gives no cover: {error}"))
        }
        _ => Some("gives a solution of another kind".into()),
    }
}
