//! Entry points for `run.mjs`. Each returns a number, so that no glue is needed.

use std::time::Duration;

use quadrille::cover::Problem;
use quadrille::sudoku::{Engine, Puzzle, Solver};
use quadrille::{Budget, Job, Stop};

const PUZZLE: &str = "001000600059002000400006002000870010200090007040053000800500006000100790004000500";

#[link(wasm_import_module = "host")]
unsafe extern "C" {
    /// Milliseconds since any fixed moment.
    safe fn now() -> f64;
}

/// The value in one cell of the solution, on which all engines must agree.
#[unsafe(no_mangle)]
pub extern "C" fn solved_cell(cell: usize) -> u8 {
    let puzzle: Puzzle = PUZZLE.parse().unwrap();
    let solution = puzzle.solve().unwrap();
    for &engine in Engine::ALL.iter().filter(|engine| engine.supports(Job::Solve)) {
        let answer = Solver::new().engine(engine).solve(&puzzle).unwrap().value;
        assert_eq!(answer.solution().as_ref(), Some(&solution));
    }
    solution.values()[cell]
}

/// The covers of `items` that have three options each. There are no threads to be had.
#[unsafe(no_mangle)]
pub extern "C" fn covers(items: usize) -> u32 {
    let names = Vec::from_iter((0..items).map(|item| format!("i{item}")));
    let text = format!("{}\n{}", names.join(" "), (names.join("\n") + "\n").repeat(3));
    let problem: Problem = text.parse().unwrap();
    let listed = problem.search().threads(4).for_each(|_| std::ops::ControlFlow::Continue(()));
    listed.unwrap().value.lower_bound().try_into().unwrap()
}

/// Whether an endless count ends by the host's clock.
#[unsafe(no_mangle)]
pub extern "C" fn times_out() -> bool {
    quadrille::set_clock(|| Duration::from_secs_f64(now() / 1000.0));
    let solver = Solver::new().budget(Budget::new().time(Duration::from_millis(20)));
    solver.count(&".".repeat(256).parse().unwrap()).unwrap().stopped == Some(Stop::Time)
}
