//! Times every engine on generated input, and checks every answer.

mod inputs;

use std::time::Duration;

use criterion::{Criterion, Throughput};
use quadrille::sudoku::{Engine, Solver};
use quadrille::{Count, Stop, cover};

fn sudoku(criterion: &mut Criterion) {
    let named = Engine::ALL.iter().map(|&engine| (engine.name(), Solver::new().engine(engine)));
    let solvers = Vec::from_iter(named.chain([("dlx-no-presolve", Solver::new().presolve(false))]));
    for (set, puzzles, verdict) in inputs::puzzle_sets() {
        let mut group = criterion.benchmark_group(format!("check/{set}"));
        group.throughput(Throughput::Elements(puzzles.len() as u64));
        for (name, solver) in solvers.iter().filter(|(_, solver)| solver.check(&puzzles[0]).is_ok())
        {
            let check = || {
                for outcome in
                    solver.check_batch(&puzzles).map(|outcome| outcome.expect("it checks"))
                {
                    assert!(
                        outcome.value.name() == verdict || outcome.stopped == Some(Stop::Stalled)
                    );
                }
            };
            group.bench_function(*name, |bencher| bencher.iter(check));
        }
        group.finish();

        let puzzles = &puzzles[..16];
        let mut group = criterion.benchmark_group(format!("count/{set}"));
        let counts: Vec<Count> = puzzles.iter().map(|puzzle| puzzle.count()).collect();
        group.throughput(Throughput::Elements(puzzles.len() as u64));
        let can_count = |solver: &Solver| {
            solver.count_batch(puzzles).all(|outcome| outcome.is_ok_and(|o| o.stopped.is_none()))
        };
        for (name, solver) in solvers.iter().filter(|(_, solver)| can_count(solver)) {
            let count = || {
                let found = solver.count_batch(puzzles).flatten().map(|outcome| outcome.value);
                assert!(found.eq(counts.iter().cloned()));
            };
            group.bench_function(*name, |bencher| bencher.iter(count));
        }
    }
}

fn covers(criterion: &mut Criterion) {
    for (name, problem, count) in inputs::problems() {
        let mut group = criterion.benchmark_group(format!("cover/{name}"));
        let run = || assert!(problem.search().count().is_ok_and(|o| o.value.to_string() == count));
        group.bench_function("count/auto-with-symmetry", |bencher| bencher.iter(run));
        for &engine in cover::Engine::ALL {
            let search = problem.search().engine(engine).symmetry(false);
            if search.count().is_ok() {
                let run = || assert!(search.count().is_ok_and(|o| o.value.to_string() == count));
                group.bench_function(format!("count/{engine}"), |bencher| bencher.iter(run));
            }
            if search.check().is_ok() {
                let run = || assert!(search.check().is_ok_and(|o| o.value.name() == "multiple"));
                group.bench_function(format!("check/{engine}"), |bencher| bencher.iter(run));
            }
        }
    }
}

fn main() {
    let brief = Criterion::default().sample_size(10).warm_up_time(Duration::from_millis(300));
    let mut criterion = brief.measurement_time(Duration::from_secs(1)).configure_from_args();
    sudoku(&mut criterion);
    covers(&mut criterion);
    criterion.final_summary();
}
