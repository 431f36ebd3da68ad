//! Every job of every engine keeps to its nodes, its cancel flag and its memory, set-up included.
//!
//! This is a binary of its own, and its tests take turns, because it counts all allocations.

#[path = "library/instances.rs"]
mod instances;
#[path = "library/jobs.rs"]
mod jobs;

use std::sync::{Mutex, MutexGuard, PoisonError};

use peak_alloc::PeakAlloc;
use quadrille::cover::{self, Problem};
use quadrille::sudoku::{CanonicalSet, Engine, Puzzle, Rules, Solver};
use quadrille::{Budget, Cancel, Job, Outcome, SearchError, Stop};
use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

use instances::*;
use jobs::Ended;

#[global_allocator]
static ALLOCATOR: PeakAlloc = PeakAlloc;

const MIB: usize = 1 << 20;
const MEMORY: usize = 8 * MIB;

fn turn() -> MutexGuard<'static, ()> {
    static TURN: Mutex<()> = Mutex::new(());
    TURN.lock().unwrap_or_else(PoisonError::into_inner)
}

/// How a job ended and the most that it held, unless it does not apply or is refused.
fn measured(job: impl FnOnce() -> Option<Ended>) -> Option<(Outcome<()>, usize)> {
    let before = ALLOCATOR.current_usage();
    ALLOCATOR.reset_peak_usage();
    match job()? {
        Ok(outcome) => Some((outcome, ALLOCATOR.peak_usage() - before)),
        Err(SearchError::Unsupported { .. }) => None,
        Err(other) => panic!("{other}"),
    }
}

/// Problems with far more covers than any budget here, each of a kind that is costly to cut up.
fn problems() -> Vec<Problem> {
    let secondary = String::from_iter((0..300).map(|i| format!(" s{i}")));
    let pairs = (0..6000).map(|i| format!("\na s{} s{}", i % 150, 150 + i * 7 % 149));
    let texts = [
        format!("5|a |{secondary}{}", String::from_iter(pairs)),
        format!("0:3|a{}", "\na".repeat(10_000)),
        queens(40),
        dominoes(30),
    ];
    texts.iter().map(|text| text.parse().unwrap()).collect()
}

fn puzzles() -> Vec<Puzzle> {
    let sparse = format!("1{0}2{0}3{0}4{1}", ".".repeat(15), ".".repeat(32));
    let texts = [
        sparse,
        ".".repeat(256),
        ".".repeat(625) + " rules=anti-knight",
        ".".repeat(81) + " rules=thermo:r1c1-r4c4,sandwich:9:r5c1-r5c9",
    ];
    texts.iter().map(|text| text.parse().unwrap()).collect()
}

/// Passes `check` each job of each engine on each input, with a description of the case.
fn for_every_case(
    problems: &[Problem],
    puzzles: &[Puzzle],
    budget: &Budget,
    memory: usize,
    check: impl Fn(Job, Outcome<()>, usize, &str),
) {
    let mut ran = 0;
    for (&job, &engine) in
        Job::ALL.iter().flat_map(|job| Engine::ALL.iter().map(move |engine| (job, engine)))
    {
        let solver =
            Solver::new().engine(engine).budget(budget.clone()).memory(memory).threads(256);
        let on_puzzles =
            puzzles.iter().map(|puzzle| measured(|| jobs::on_puzzle(&solver, job, puzzle)));
        let on_covers = problems.iter().map(|problem| {
            let search = problem.search().engine(engine.general()?).budget(budget.clone());
            measured(|| Some(jobs::on_cover(&search.memory(memory).threads(256), job)))
        });
        for (input, result) in on_puzzles.chain(on_covers).enumerate() {
            if let Some((outcome, peak)) = result {
                let case = format!("{job:?} by {engine} of input {input}: {peak} bytes");
                check(job, outcome, peak, &case);
                ran += 1;
            }
        }
    }
    assert!(ran >= 20 * (problems.len() + puzzles.len()), "{ran}");
}

#[test]
fn no_job_passes_its_nodes_or_its_memory_on_any_number_of_threads() {
    let _turn = turn();
    let nodes = 3000;
    for_every_case(
        &problems(),
        &puzzles(),
        &Budget::new().nodes(nodes),
        MEMORY,
        |job, outcome, peak, case| {
            assert!(outcome.stats.nodes <= nodes && peak <= MEMORY + 48 * MIB, "{case}");
            assert!(
                outcome.stopped.is_some() || ![Job::List, Job::Count, Job::Cheapest].contains(&job),
                "{case}"
            );
        },
    );
}

#[test]
fn a_cancelled_job_does_not_finish_its_set_up() {
    let _turn = turn();
    let cancel = Cancel::new();
    cancel.cancel();
    let large = [queens(400).parse().unwrap()];
    let budget = Budget::new().cancel(&cancel);
    for_every_case(&[], &puzzles(), &budget, usize::MAX, |_, outcome, _, case| {
        assert!(outcome.stopped == Some(Stop::Cancelled) && outcome.stats.nodes <= 1, "{case}");
    });
    for_every_case(&large, &[], &budget, usize::MAX, |_, outcome, _, case| {
        // Set-up has a time only once it has ended.
        assert!(
            outcome.stopped == Some(Stop::Cancelled) && outcome.stats.setup.is_zero(),
            "{case}"
        );
    });
}

#[test]
fn long_searches_on_many_threads_share_one_memory() {
    let _turn = turn();
    let budget = |nodes| Budget::new().nodes(nodes);
    let assert_within = |job: Job, ended: &dyn Fn() -> Option<Ended>| {
        let (outcome, peak) = measured(ended).unwrap();
        assert!(outcome.stats.nodes > 10_000 && peak <= MEMORY + 48 * MIB, "{job:?}: {peak} bytes");
    };
    for problem in &problems() {
        let search = problem.search().memory(MEMORY).threads(256);
        for job in [Job::List, Job::Count, Job::Resume] {
            assert_within(job, &|| {
                Some(jobs::on_cover(&search.clone().budget(budget(400_000)), job))
            });
        }
    }
    let solver = Solver::new().memory(MEMORY).threads(256).budget(budget(3_000_000));
    assert_within(Job::List, &|| jobs::on_puzzle(&solver, Job::List, &puzzles()[1]));
    for job in [Job::List, Job::Count, Job::Resume] {
        assert_within(job, &|| jobs::on_puzzle(&solver, job, &puzzles()[3]));
    }
}

#[test]
fn what_has_to_be_kept_stops_at_the_memory() {
    let _turn = turn();
    let tilings: Problem = dominoes(20).parse().unwrap();
    let large: Problem = queens(400).parse().unwrap();
    let by_sat = large.search().engine(cover::Engine::Sat).memory(MEMORY);
    for (search, job) in [(tilings.search().memory(MEMORY), Job::Cheapest), (by_sat, Job::Check)] {
        let (outcome, peak) = measured(|| Some(jobs::on_cover(&search, job))).unwrap();
        assert!(
            outcome.stopped == Some(Stop::Memory) && peak <= MEMORY + 48 * MIB,
            "{job:?}: {peak} bytes"
        );
    }
}

#[test]
fn a_set_of_canonical_forms_takes_under_64_bytes_each() {
    let _turn = turn();
    let mut set = CanonicalSet::new();
    // Just past a size at which its table doubles.
    let wanted = 58_000;
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let before = ALLOCATOR.current_usage();
    ALLOCATOR.reset_peak_usage();
    while set.len() < wanted {
        let values =
            [(); 81].map(|()| if rng.random_bool(0.4) { rng.random_range(1..=9) } else { 0 });
        set.insert(Puzzle::new(&Rules::standard(), &values).unwrap().canonical_key().unwrap());
    }
    assert!(ALLOCATOR.peak_usage() - before < 56 * wanted, "{}", ALLOCATOR.peak_usage() - before);
}
