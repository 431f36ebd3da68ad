//! The work that each engine counts follows the instructions that it runs.
//!
//! A race is fair only if that holds. Valgrind counts the instructions, so nothing here is timed. The
//! test runs itself under valgrind once for each engine, problem and length of search.

use std::env;
use std::ops::ControlFlow;
use std::process::Command;

use quadrille::sudoku::{self, Puzzle, Solver};
use quadrille::{Budget, Job, cover};

use crate::cover::parse;
use crate::instances::{graphs, loops, queens, transversals};

/// Tells a run under valgrind its engine, problem and nodes.
const CASE_VARIABLE: &str = "QUADRILLE_WORK_CASE";
const TEST_NAME: &str = "counted_work::work_follows_instructions_on_every_engine";

/// How far the instructions for one step of work may differ between the problems of one engine.
const SPREAD_OF_AN_ENGINE: f64 = 8.0;
/// How far they may differ in all. Tests are built with debug assertions, which cost the vector
/// engines most.
const SPREAD_IN_ALL: f64 = 32.0;

const COVERS: [&str; 5] = ["plain", "colours", "bounds", "short scans", "long scans"];

const PUZZLES: [&str; 3] = ["houses", "sums", "automata"];

fn cover_text(name: &str) -> String {
    match name {
        "plain" => queens(30),
        "colours" => loops(12),
        "bounds" => graphs(16, "3"),
        // The queens are soon placed, and from then on few items are open.
        "short scans" => with_idle_items(&queens(40)),
        // Covers are hard to find, so the idle items stay open.
        _ => with_idle_items(&transversals(20)),
    }
}

/// Puts many items that may stay uncovered first, each with an option that has no other item.
fn with_idle_items(text: &str) -> String {
    let items: String = (0..600).map(|item| format!("0:1|idle{item} ")).collect();
    let options: String = (0..600).map(|item| format!("\nidle{item}")).collect();
    items + text + &options
}

fn puzzle(name: &str) -> Puzzle {
    let rules = match name {
        "houses" => "diagonal",
        "sums" => "arrow:r1c1-r4c4,arrow:r9c1-r6c4,cage:20:r1c5-r1c8",
        _ => "between:r1c1-r5c5,skyscraper:4:r7c1-r7c9",
    };
    format!("{} rules={rules}", ".".repeat(81)).parse().unwrap()
}

/// Searches for so many nodes, and returns the work that was counted.
fn counted_work(engine: sudoku::Engine, problem: &str, nodes: u64) -> u64 {
    let budget = Budget::new().nodes(nodes);
    let outcome = match engine.general() {
        None => Solver::new().engine(engine).budget(budget).count(&puzzle(problem)),
        Some(engine) => {
            let problem = parse(&cover_text(problem));
            let search = problem.search().engine(engine).budget(budget).exploit_symmetry(false);
            if engine.supports(Job::Count) {
                search.count()
            } else {
                search.for_each(|_| ControlFlow::Continue(()))
            }
        }
    };
    outcome.unwrap().stats.counted_work
}

struct Measure {
    work: f64,
    instructions: f64,
}

fn measure(engine: sudoku::Engine, problem: &str, nodes: u64) -> Measure {
    let output = Command::new("valgrind")
        .args(["--tool=cachegrind", "--cache-sim=no", "--cachegrind-out-file=/dev/null"])
        .arg(env::current_exe().unwrap())
        .args([TEST_NAME, "--exact", "--ignored", "--nocapture"])
        .env(CASE_VARIABLE, format!("{engine}/{problem}/{nodes}"))
        .output()
        .expect("valgrind is installed");
    let report = String::from_utf8(output.stderr).unwrap();
    let figure_after = |label: &str| {
        let (_, rest) = report.split_once(label).unwrap_or_else(|| panic!("{report}"));
        rest.split_whitespace().next().unwrap().replace(',', "").parse().unwrap()
    };
    Measure { work: figure_after("work ="), instructions: figure_after("refs:") }
}

/// The instructions for a step of work. Two lengths of search tell them from those of starting up.
fn instructions_per_work(engine: sudoku::Engine, problem: &str) -> f64 {
    const LEAST_WORK: u64 = 1_000_000;
    let set_up_work = counted_work(engine, problem, 1);
    let mut nodes = 16;
    while counted_work(engine, problem, nodes) < set_up_work + LEAST_WORK {
        nodes *= 2;
        assert!(nodes < 1 << 30, "{engine} ends on the problem with {problem} too soon");
    }
    let short = measure(engine, problem, nodes);
    let long = measure(engine, problem, 3 * nodes);
    (long.instructions - short.instructions) / (long.work - short.work)
}

fn spread(rates: &[f64]) -> f64 {
    assert!(rates.iter().all(|rate| rate.is_finite() && *rate > 0.0), "{rates:?}");
    let most = rates.iter().copied().fold(0.0, f64::max);
    most / rates.iter().copied().fold(most, f64::min)
}

#[test]
#[ignore = "it needs valgrind, and .ci/run runs it"]
fn work_follows_instructions_on_every_engine() {
    if let Ok(case) = env::var(CASE_VARIABLE) {
        let [engine, problem, nodes] = Vec::from_iter(case.split('/'))[..] else {
            panic!("{case}")
        };
        let work = counted_work(engine.parse().unwrap(), problem, nodes.parse().unwrap());
        eprintln!("work = {work}");
        return;
    }
    // These are the engines that take turns in a race.
    let general = cover::Engine::ALL.iter().filter(|&&engine| engine != cover::Engine::Auto);
    let names = general.map(|engine| engine.name()).chain(["domains"]);
    let mut all_rates = Vec::new();
    let mut uneven = Vec::new();
    for name in names {
        let engine: sudoku::Engine = name.parse().unwrap();
        let problems = match engine.general() {
            None => &PUZZLES[..],
            Some(_) => &COVERS[..],
        };
        let rates: Vec<f64> =
            problems.iter().map(|problem| instructions_per_work(engine, problem)).collect();
        println!("{name}: {rates:.1?}");
        if spread(&rates) > SPREAD_OF_AN_ENGINE {
            uneven.push(name);
        }
        all_rates.extend(rates);
    }
    assert!(uneven.is_empty(), "{uneven:?}");
    assert!(spread(&all_rates) <= SPREAD_IN_ALL);
}
