//! Times every engine on generated input, and checks every answer.
//!
//! `cargo bench -- TEXT` runs only the cases whose names contain TEXT.

mod inputs;

use std::time::{Duration, Instant};

use quadrille::sudoku::{Engine, Solver};
use quadrille::{Count, Stop, cover};

/// A case is run until it has had this long, and at least `LEAST_RUNS` times.
const TIME_PER_CASE: Duration = Duration::from_millis(500);
const LEAST_RUNS: u32 = 5;
/// Counting is slow on some engines, so it takes only so many puzzles of each set.
const COUNTED_PUZZLES: usize = 16;

struct Bench {
    filter: String,
}

impl Bench {
    /// Prints the best time of `run` for each of the `inputs` that it answers.
    fn time(&self, name: &str, inputs: usize, run: impl Fn()) {
        if !name.contains(&self.filter) {
            return;
        }
        let started = Instant::now();
        let mut best = Duration::MAX;
        let mut runs = 0;
        while runs < LEAST_RUNS || started.elapsed() < TIME_PER_CASE {
            let start = Instant::now();
            run();
            best = best.min(start.elapsed());
            runs += 1;
        }
        println!("{name:<48} {:>12.2} µs", best.as_secs_f64() * 1e6 / inputs as f64);
    }
}

fn sudoku(bench: &Bench) {
    let named = Engine::ALL.iter().map(|&engine| (engine.name(), Solver::new().engine(engine)));
    let solvers = Vec::from_iter(named.chain([("dlx-no-presolve", Solver::new().presolve(false))]));
    for (set, puzzles, verdict) in inputs::puzzle_sets() {
        for (name, solver) in &solvers {
            if solver.check(&puzzles[0]).is_err() {
                continue;
            }
            bench.time(&format!("check/{set}/{name}"), puzzles.len(), || {
                for outcome in solver.check_iter(&puzzles) {
                    let outcome = outcome.expect("it checks");
                    let has_stalled = outcome.stopped == Some(Stop::Stalled);
                    assert!(outcome.value.name() == verdict || has_stalled);
                }
            });
        }

        let puzzles = &puzzles[..COUNTED_PUZZLES];
        let counts: Vec<Count> = puzzles.iter().map(|puzzle| puzzle.count()).collect();
        for (name, solver) in &solvers {
            let mut outcomes = solver.count_iter(puzzles);
            if !outcomes.all(|outcome| outcome.is_ok_and(|outcome| outcome.stopped.is_none())) {
                continue;
            }
            bench.time(&format!("count/{set}/{name}"), puzzles.len(), || {
                let found = solver.count_iter(puzzles).flatten().map(|outcome| outcome.value);
                assert!(found.eq(counts.iter().cloned()));
            });
        }
    }
}

fn covers(bench: &Bench) {
    for (name, problem, count) in inputs::problems() {
        let assert_count = |search: &cover::Search<'_>| {
            assert_eq!(search.count().expect("it counts").value.to_string(), count);
        };
        bench.time(&format!("cover/{name}/count/auto-with-symmetry"), 1, || {
            assert_count(&problem.search());
        });
        for &engine in cover::Engine::ALL {
            let search = problem.search().engine(engine).exploit_symmetry(false);
            if search.count().is_ok() {
                bench.time(&format!("cover/{name}/count/{engine}"), 1, || assert_count(&search));
            }
            if search.check().is_ok() {
                bench.time(&format!("cover/{name}/check/{engine}"), 1, || {
                    assert_eq!(search.check().expect("it checks").value.name(), "multiple");
                });
            }
        }
    }
}

fn main() {
    // Cargo passes `--bench` too.
    let filter = std::env::args().skip(1).find(|argument| !argument.starts_with('-'));
    let bench = Bench { filter: filter.unwrap_or_default() };
    sudoku(&bench);
    covers(&bench);
}
