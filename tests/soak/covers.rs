//! Random exact covers, on every engine that takes them. A round is one case.

use quadrille::cover::{Cover, Engine};
use quadrille::{Budget, Job};
use rand::RngExt;
use rand::rngs::ChaCha8Rng;
use rand::seq::{IndexedRandom, IteratorRandom};

use crate::cover_oracle::Model;
use crate::judge::{Judge, Witness, levels, listed, verdict_name};
use crate::tally::Tally;

// Past either of these a problem would take the time of dozens, and is dropped before any engine sees it.
const ORACLE_STEPS: usize = 5000;
const MOST_COVERS: usize = 60;

pub fn round(rng: &mut ChaCha8Rng, tally: &mut Tally) {
    let Some((model, expected)) = case(rng).filter(|(_, covers)| covers.len() <= MOST_COVERS)
    else {
        tally.note("dropped as too large", 1);
        return;
    };
    tally.case(verdict_name(expected.len()));
    let has_bounds = model.bounds.iter().any(|&bounds| bounds != (1, 1));
    let mut costs = Vec::from_iter(expected.iter().map(|set| model.cost(set)));
    costs.sort();

    let problem = model.problem();
    // With short turns these small problems pass through hand-overs, restarts and splits.
    let shortening = *[1, 1, 1 << 10, 1 << 14, 1 << 20].choose(rng).unwrap();
    let budget = Budget::new().shorten_turns(shortening);
    let case = &format!("{model:?} with turns shortened {shortening} times");
    let mut judge = Judge { case, expected: &expected, read: Cover::options, tally };

    for &engine in Engine::ALL.iter().filter(|engine| engine.takes_bounds() || !has_bounds) {
        for level in levels(engine.name()) {
            let search = problem.search().engine(engine).vector(level).budget(budget.clone());
            let who = &Witness::new(engine.name(), level);
            let jobs = [Job::Solve, Job::Check, Job::Count, Job::List, Job::Cheapest];
            for job in jobs.into_iter().filter(|&job| engine.supports(job)).sample(rng, 2) {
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

/// A problem and its covers, unless the oracle gives up.
fn case(rng: &mut ChaCha8Rng) -> Option<(Model, Vec<Vec<usize>>)> {
    let features = rng.random_range(0..16);
    let model = match rng.random_range(0..4) {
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
        _ => Model::tight(rng, features),
    };
    let covers = model.covers_by_backtracking(ORACLE_STEPS)?;
    Some((model, covers))
}
