//! Random exact covers, on every engine that takes them. A round is one case.

use quadrille::cover::{Cover, Engine};
use quadrille::{Budget, Job, VectorLevel};
use rand::RngExt;
use rand::rngs::ChaCha8Rng;
use rand::seq::{IndexedRandom, IteratorRandom};

use crate::cover_oracle::Model;
use crate::judge::{Judge, Witness, levels, listed, verdict_name};
use crate::tally::Tally;
use crate::{probe_models, relaxation_models};

/// Past this a problem would take the time of dozens, and is dropped before any engine sees it.
const ORACLE_STEPS: usize = 5000;
/// Of a problem with more covers, only the cheapest are asked for.
const MOST_COVERS: usize = 60;

pub fn round(rng: &mut ChaCha8Rng, tally: &mut Tally) {
    if rng.random_ratio(1, 20) {
        parity_round(rng, tally);
        return;
    }
    let Some((model, expected)) = case(rng) else {
        tally.note("dropped as too large", 1);
        return;
    };
    tally.case(verdict_name(expected.len()));
    let mut costs = Vec::from_iter(expected.iter().map(|set| model.cost(set)));
    costs.sort();

    let problem = model.problem();
    // With short turns these small problems pass through hand-overs, restarts and splits.
    let shortening = *[1, 1, 1 << 10, 1 << 14, 1 << 20].choose(rng).unwrap();
    let budget = Budget::new().shorten_turns(shortening);
    let case = &format!("{model:?} with turns shortened {shortening} times");
    let mut judge = Judge { case, expected: &expected, read: Cover::options, tally };

    let jobs: &[Job] = if expected.len() <= MOST_COVERS {
        &[Job::Solve, Job::Check, Job::Count, Job::List, Job::Cheapest]
    } else {
        &[Job::Cheapest]
    };
    for &engine in Engine::ALL {
        for level in levels(engine.name()) {
            let search = problem.search().engine(engine).vector(level).budget(budget.clone());
            let who = &Witness::new(engine.name(), level);
            for job in jobs.iter().filter(|&&job| engine.supports(job)).sample(rng, 2) {
                match job {
                    Job::Solve => judge.solve(who, search.solve()),
                    Job::Check => judge.check(who, search.check()),
                    Job::Count => judge.count(who, search.count()),
                    Job::List => {
                        let said = listed(|visit| search.for_each(visit));
                        if engine == Engine::Sat
                            && let Ok(outcome) = &said
                        {
                            // Its nodes are its conflicts, and one for each call.
                            let conflicts =
                                outcome.stats.nodes.saturating_sub(outcome.value.len() as u64 + 1);
                            judge.tally.note("conflicts in the lists of sat", conflicts);
                        }
                        judge.list(who, said);
                    }
                    _ => {
                        let most = rng.random_range(1..5);
                        let job = format!("find the {most} cheapest");
                        judge.hear(who, &job, search.cheapest(most), |judge, covers| {
                            let is_real = |cover: &Cover| {
                                judge.knows(cover) && cover.cost() == model.cost(cover.options())
                            };
                            let least_costs = costs.iter().copied().take(most);
                            covers.iter().all(is_real)
                                && covers.is_sorted_by(|a, b| a < b)
                                && covers.iter().map(Cover::cost).eq(least_costs)
                        });
                    }
                }
            }
        }
    }
}

/// Parity wins no race on a problem that the oracle can search. So this searches one with copies of each
/// option, which has a cover just if the oracle's has.
fn parity_round(rng: &mut ChaCha8Rng, tally: &mut Tally) {
    const COPIES: usize = 6;
    let model = probe_models::residues(rng);
    let Some(expected) = model.covers_by_backtracking(4 * ORACLE_STEPS) else { return };
    tally.case(verdict_name(expected.len()));
    let said = probe_models::with_copies(&model, COPIES).problem().search().solve();
    if said.as_ref().is_ok_and(|outcome| outcome.stats.engine == "parity") {
        tally.note("refuted by parity", 1);
    }
    let original = |cover: Cover| {
        let mut options =
            Vec::from_iter(cover.options().iter().map(|option| option % model.options.len()));
        options.sort_unstable();
        options
    };
    let said = said.map(|outcome| outcome.map(|answer| answer.map(original)));
    let case = &format!("{COPIES} copies of each option of {model:?}");
    let mut judge = Judge { case, expected: &expected, read: Vec::as_slice, tally };
    judge.solve(&Witness::new("auto", VectorLevel::best()), said);
}

/// A problem and its covers, unless the oracle gives up.
pub fn case(rng: &mut ChaCha8Rng) -> Option<(Model, Vec<Vec<usize>>)> {
    let features = rng.random_range(0..16);
    let model = match rng.random_range(0..8) {
        0 => {
            let primaries = rng.random_range(0..5);
            let options = rng.random_range(0..10);
            let model = Model::random(rng, features, primaries, options);
            let covers = model.covers();
            return Some((model, covers));
        }
        1 => {
            let primaries = rng.random_range(3..9);
            let options = rng.random_range(8..24);
            let model = Model::random(rng, features, primaries, options);
            if rng.random() { model.symmetric(rng, 30) } else { model }
        }
        2 => {
            let primaries = rng.random_range(2..6);
            let heaviest = *[2, 5, 100, u32::MAX].choose(rng).unwrap();
            Model::random(rng, features, primaries, 14).weighted(rng, heaviest)
        }
        3 => probe_models::FAMILIES.choose(rng).unwrap()(rng),
        4 | 5 => relaxation_models::FAMILIES.choose(rng).unwrap()(rng),
        _ => Model::tight(rng, features),
    };
    let covers = model.covers_by_backtracking(ORACLE_STEPS)?;
    Some((model, covers))
}
