//! Times the engines on generated input, and checks every answer.

mod inputs;

use criterion::{Criterion, Throughput};
use quadrille::sudoku::{Engine, Solver};

fn check_sudoku(criterion: &mut Criterion) {
    let named = Engine::ALL.iter().map(|&engine| (engine.name(), Solver::new().engine(engine)));
    let raw = ("dlx-no-presolve", Solver::new().presolve(false));
    let solvers: Vec<_> = named.chain([raw]).collect();
    for (set, puzzles, verdict) in inputs::puzzle_sets() {
        let mut group = criterion.benchmark_group(format!("check/{set}"));
        group.throughput(Throughput::Elements(puzzles.len() as u64));
        for (name, solver) in &solvers {
            group.bench_function(*name, |bencher| {
                bencher.iter(|| {
                    for outcome in solver.check_batch(&puzzles) {
                        assert_eq!(outcome.map(|outcome| outcome.value.name()), Ok(verdict));
                    }
                });
            });
        }
    }
}

fn main() {
    let mut criterion = Criterion::default().sample_size(20).configure_from_args();
    check_sudoku(&mut criterion);
    criterion.final_summary();
}
