//! Random exact covers, on every engine that takes them. A round is one case.

use quadrille::Job;
use quadrille::cover::{Cover, Engine};
use rand::RngExt;
use rand::seq::{IndexedRandom, IteratorRandom, SliceRandom};
use rand_chacha::ChaCha8Rng;

use crate::cover_oracle::{Entry, Model, ModelOption};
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
    let case = &format!("{model:?}");
    let mut judge = Judge { case, expected: &expected, read: Cover::options, tally };
    // The table of abilities says that `sat` takes no bounds.
    for &engine in Engine::ALL.iter().filter(|&&engine| !(has_bounds && engine == Engine::Sat)) {
        for level in levels(engine.name()) {
            let search = problem.search().engine(engine).vector(level);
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
        _ => tight(rng, features),
    };
    let covers = model.covers_by_backtracking(ORACLE_STEPS)?;
    Some((model, covers))
}

/// Options of three or four primary items, about as many as it takes to have a cover. Little is
/// forced, so every engine must branch and `sat` must learn.
fn tight(rng: &mut ChaCha8Rng, features: u32) -> Model {
    // Bounds let far more sets be covers.
    let primaries =
        if features & 4 == 0 { rng.random_range(14..27) } else { rng.random_range(7..12) };
    let options = rng.random_range(2 * primaries..4 * primaries);
    let mut model = Model::random(rng, features, primaries, options);
    let mut items = Vec::from_iter(0..primaries);
    for ModelOption { entries, .. } in &mut model.options {
        entries.retain(|entry| entry.item >= primaries);
        let size = *[3, 3, 4].choose(rng).unwrap();
        let (chosen, _) = items.partial_shuffle(rng, size);
        entries.extend(chosen.iter().map(|&item| Entry { item, colour: 0 }));
        entries.sort();
    }
    model
}
