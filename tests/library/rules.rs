//! Sizes and variant rules, against a checker that knows only their definitions.

use quadrille::sudoku::{Alphabet, Cell, Engine, Puzzle, Reader, Rules, Solver, Variant};
use quadrille::{Job, Stop};
use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

use crate::cases::*;
use crate::rule_oracle::{brute_force, random_rules};
use crate::sudoku::puzzle;

#[test]
fn every_rule_agrees_with_brute_force_on_every_engine() {
    let mut rng = ChaCha8Rng::seed_from_u64(36);
    let mut solvable = 0;
    for case in 0..450 {
        let side = [4, 4, 4, 5, 6][case % 5];
        let (rules, checks) = random_rules(&mut rng, side);
        let grid = Puzzle::empty(&rules)
            .solve()
            .map_or(vec![1; side * side], |grid| grid.values().to_vec());
        let mut values = Vec::from_iter(
            grid.iter().map(|&v| if rng.random_range(0..7) < 2 * (side - 4) { v } else { 0 }),
        );
        let given = Puzzle::new(&rules, &values).unwrap();
        let mut expected = Vec::new();
        brute_force(&mut values, side, &checks, &mut expected);
        if !expected.is_empty() {
            solvable += 1;
        }
        let able = Engine::ALL.iter().filter(|engine| engine.takes(&rules));
        let solvers = able.map(|&engine| (engine, Solver::new().engine(engine)));
        for (engine, solver) in solvers.chain([(Engine::Dlx, Solver::new().presolve(false))]) {
            if engine.supports(Job::List) {
                let mut solutions = solver.solutions(&given).unwrap();
                let mut found =
                    Vec::from_iter(solutions.by_ref().map(|grid| grid.values().to_vec()));
                found.sort();
                let has_stalled =
                    engine == Engine::Logic && solutions.stopped() == Some(Stop::Stalled);
                assert!(found == expected || has_stalled, "{given} {solver:?}");
            }
            if engine.supports(Job::Count)
                && let Some(count) = crate::sudoku::answered(solver.count(&given), engine)
            {
                assert_eq!(count.to_string(), expected.len().to_string(), "{given} {engine}");
            }
        }
        assert_eq!(given.to_problem().unwrap().search().count().unwrap().value, given.count());
        // A solution of the bare rules is one of these just if the checks say so.
        let mut other = Puzzle::empty(&Rules::builder(side).build().unwrap());
        other.set(Cell::new(1, 1), Some(rng.random_range(1..=4))).unwrap();
        for grid in other.solve().into_iter().chain(given.solve()) {
            let is_known = expected.iter().any(|known| known == grid.values());
            assert_eq!(
                (given.first_fault(&grid).is_none(), given.is_solution(&grid)),
                (is_known, is_known),
                "{given} {grid}"
            );
        }
    }
    assert!(solvable > 150, "{solvable}");
}

#[test]
fn known_counts_under_other_sizes_and_rules() {
    let empty = |cells: usize| ".".repeat(cells);
    let cases = [
        (empty(16), "288"),
        (empty(36), "28200960"),
        (empty(25) + " rules=latin", "161280"),
        ("1..............1".into(), "18"),
        ("1..............1 rules=main-diagonal".into(), "0"),
        ("1234............AAABCABBCCDBCDDD".into(), "4"),
        ("1234............ AAABCABBCCDBCDDD".into(), "4"),
        (empty(16) + "AAABCABBCCDBCDDD", "96"),
        (empty(16) + "AAABACBBCCDBCDDD", "0"),
        (empty(16) + " rules=cage:r1c1+r2c2", "288"),
        (empty(16) + " rules=cage:7:r2c2+r2c3+r3c3", "54"),
    ];
    for (text, count) in cases {
        assert_eq!(puzzle(&text).count().to_string(), count, "{text}");
    }
    let latin = Reader::new(A.as_bytes()).variant(Variant::Latin).next().unwrap().unwrap();
    assert_eq!(
        Solver::new().check_iter(latin.puzzle()).next().unwrap().unwrap().value.name(),
        "multiple"
    );
    for engine in [Engine::Lanes, Engine::Bands, Engine::Stacks] {
        assert!(Solver::new().engine(engine).count(latin.puzzle().unwrap()).is_err());
    }
}

#[test]
fn rules_that_make_no_sense_are_refused() {
    let four = || Rules::builder(4);
    let plans = [
        Rules::builder(0),
        Rules::builder(37),
        four().boxes(2, 3),
        four().jigsaw([Some(0); 16]),
        four().jigsaw([None; 15]),
        four().odd(Cell::new(4, 0)),
        four().variant(Variant::Latin).variant(Variant::Disjoint),
        Rules::builder(6).variant(Variant::Windoku),
        Rules::builder(36).cage((0..18).map(|column| Cell::new(0, column)), Some(333)),
    ];
    assert!(plans.into_iter().all(|plan| plan.build().is_err()));
    assert!(four().note("thermo").unwrap_err().to_string().contains("\"thermo\" is not supported"));
}

#[test]
fn every_writer_reads_back() {
    let mut rng = ChaCha8Rng::seed_from_u64(5);
    for case in 0..300 {
        let side = [4, 6, 9, 9, 9, 12, 16, 25, 36][case % 9];
        let rules = if side <= 6 {
            random_rules(&mut rng, side).0
        } else {
            Rules::builder(side).build().unwrap()
        };
        let value = |cell: usize| {
            let given = (cell + cell / side + case) % side + 1;
            if rng.random_bool(0.7) { given as u8 } else { 0 }
        };
        let mut written =
            Puzzle::new(&rules, &Vec::from_iter((0..side * side).map(value))).unwrap();
        if side > 9 {
            written = written.with_alphabet(
                [Alphabet::Digits, Alphabet::Letters, Alphabet::Numbers][case / 9 % 3],
            );
        } else if case % 2 == 0 {
            written.set(Cell::new(1, 2), None).unwrap();
            let marks: [&[u8]; 3] = [&[], &[1, 3], &[1, 3, 4]];
            written.mark(Cell::new(1, 2), marks[case / 18 % 3]).unwrap();
        }
        let mut texts = vec![written.to_string(), written.to_json()];
        if let Some(marks) = written.to_marks() {
            texts.push(format!("{marks}\trules={rules}"));
        }
        if side == 9 || !written.has_marks() {
            texts.push(format!("# rules={rules}\n{}", written.draw()));
        }
        for text in texts {
            let read: Puzzle = text.parse().unwrap_or_else(|error| panic!("{text}\n{error}"));
            assert!(
                read.givens().cells().all(|cell| read.allowed(cell).eq(written.allowed(cell))),
                "{text}"
            );
            if side <= 6 && text.starts_with('{') {
                assert_eq!(read.to_json(), text);
            } else {
                assert_eq!(*read.rules(), rules, "{text}");
            }
        }
    }
}
