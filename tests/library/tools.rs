//! The setter's tools.

use std::ops::ControlFlow;

use quadrille::sudoku::{
    Analysis, Cell, GenerateError, Generator, Puzzle, Rules, Solver, Symmetry, Variant,
};
use quadrille::{BigUint, Budget};
use rand::rngs::ChaCha8Rng;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};

use crate::cases::*;
use crate::rule_oracle::random_rules;
use crate::sudoku::puzzle;

fn analyze(puzzle: &Puzzle) -> Analysis {
    Solver::new().analyze(puzzle).unwrap().value
}

fn names(cells: &[Cell]) -> String {
    Vec::from_iter(cells.iter().map(Cell::to_string)).join(" ")
}

fn changed(puzzle: &Puzzle, changes: impl IntoIterator<Item = (Cell, Option<u8>)>) -> Puzzle {
    let mut changed = puzzle.clone();
    for (cell, value) in changes {
        changed.set(cell, value).unwrap();
    }
    changed
}

fn clues(puzzle: &Puzzle) -> Vec<Cell> {
    puzzle.givens().cells().filter(|&cell| puzzle.givens().get(cell).is_some()).collect()
}

fn is_minimal(puzzle: &Puzzle) -> bool {
    puzzle.check().is_unique()
        && clues(puzzle)
            .into_iter()
            .all(|cell| !changed(puzzle, [(cell, None)]).check().is_unique())
}

fn generate(
    solver: Solver,
    generator: &Generator,
    count: u64,
) -> Result<Vec<Puzzle>, GenerateError> {
    let mut puzzles = Vec::new();
    let made = solver.generate(generator, count, |puzzle| {
        puzzles.push(puzzle);
        ControlFlow::Continue(())
    })?;
    assert_eq!((made.value, made.stopped.is_none()), (puzzles.len() as u64, made.value == count));
    Ok(puzzles)
}

#[test]
fn known_analyses() {
    let Analysis::Unique { spare, .. } = analyze(&puzzle(P)) else { panic!() };
    assert_eq!(names(&spare), "r1c9 r2c2 r2c4 r2c8 r3c2 r3c6 r4c5 r6c5 r7c6 r7c8 r8c3 r9c7 r9c9");
    let Analysis::None(conflict) = analyze(&puzzle(W)) else { panic!() };
    assert_eq!(names(&conflict.repairs), "r1c2");
    let counts = Solver::new().count_candidates(&puzzle(M5)).unwrap().value.unwrap();
    assert_eq!(counts[2][2..4], [4u8.into(), 1u8.into()]);
    let starved = Solver::new().budget(Budget::new().nodes(9)).analyze(&puzzle(P)).unwrap();
    assert!(matches!(starved.value, Analysis::Unfinished(_)) && starved.stopped.is_some());
}

#[test]
fn analyses_hold_under_any_rules() {
    let mut rng = ChaCha8Rng::seed_from_u64(3);
    let mut verdicts = [0; 3];
    for _ in 0..300 {
        let rules = random_rules(&mut rng, 4).0;
        let grid = Puzzle::empty(&rules).solve().map_or(vec![0; 16], |grid| grid.values().to_vec());
        let value = |&right: &u8| match rng.random_range(0..25) {
            0 => rng.random_range(1..=4),
            1..7 => right,
            _ => 0,
        };
        let values = Vec::from_iter(grid.iter().map(value));
        let given = Puzzle::new(&rules, &values).unwrap();
        let solutions = Vec::from_iter(Solver::new().solutions(&given).unwrap());
        let is_solvable =
            |puzzle: &Puzzle, blank: &Cell| changed(puzzle, [(*blank, None)]).solve().is_some();
        verdicts[solutions.len().min(2)] += 1;
        match analyze(&given) {
            Analysis::None(conflict) => {
                let others =
                    clues(&given).into_iter().filter(|cell| !conflict.clues.contains(cell));
                let core = changed(&given, others.map(|cell| (cell, None)));
                assert!(
                    core.solve().is_none()
                        && conflict.clues.iter().all(|cell| is_solvable(&core, cell))
                );
                let repairs = clues(&given).into_iter().filter(|cell| is_solvable(&given, cell));
                assert!(repairs.eq(conflict.repairs));
            }
            Analysis::Unique { spare, .. } => {
                assert_eq!(spare.is_empty(), is_minimal(&given));
                assert!(is_minimal(
                    &Solver::new().minimize(&given, Some(1)).unwrap().value.puzzle().unwrap()
                ));
            }
            Analysis::Multiple(open) => {
                let counts =
                    Solver::new().count_candidates(&open.candidates).unwrap().value.unwrap();
                for (cell, counts) in given.givens().cells().zip(counts) {
                    let count = |value| {
                        solutions.iter().filter(|grid| grid.get(cell) == Some(value)).count()
                    };
                    assert!(
                        open.candidates.allowed(cell).eq((1..=4).filter(|&value| count(value) > 0))
                    );
                    assert!((1..=4).map(|value| BigUint::from(count(value))).eq(counts));
                }
                let completed = changed(
                    &given,
                    open.clues_to_add.iter().map(|&(cell, value)| (cell, Some(value))),
                );
                assert!(completed.check().is_unique());
                assert!(Solver::new().minimize(&given, None).unwrap().value.puzzle().is_none());
            }
            other => panic!("{other:?}"),
        }
    }
    assert!(verdicts.iter().all(|&cases| cases >= 10), "{verdicts:?}");
}

#[test]
fn generated_puzzles_are_unique_minimal_and_the_same_on_any_threads() {
    let variant = Rules::builder(6).variant(Variant::AntiKing);
    for (rules, count) in [
        (Rules::standard(), 300),
        (Rules::builder(4).build().unwrap(), 20),
        (variant.boxes(3, 2).build().unwrap(), 5),
    ] {
        let puzzles = generate(Solver::new(), &Generator::new(&rules, 1), count).unwrap();
        assert!(puzzles.iter().take(20).all(is_minimal) && puzzles[0] != puzzles[1]);
        assert_eq!(
            generate(Solver::new().threads(3), &Generator::new(&rules, 1), count).unwrap(),
            puzzles
        );
        assert_ne!(generate(Solver::new(), &Generator::new(&rules, 2), 2).unwrap(), puzzles[..2]);
    }
}

#[test]
fn generated_puzzles_have_the_clues_and_the_symmetry() {
    let images: [fn(usize, usize) -> _; 6] = [
        |r, c| (r, c),
        |r, c| (8 - r, 8 - c),
        |r, c| (c, 8 - r),
        |r, c| (r, 8 - c),
        |r, c| (8 - r, c),
        |r, c| (c, r),
    ];
    for (&symmetry, image) in Symmetry::ALL.iter().zip(images) {
        let generator = Generator::new(&Rules::standard(), 4).symmetry(symmetry).clues(29);
        for made in generate(Solver::new(), &generator, 5).unwrap() {
            let clues = clues(&made);
            assert!(made.check().is_unique() && clues.len() == 29);
            for clue in &clues {
                let (row, column) = image(clue.row, clue.column);
                assert!(clues.contains(&Cell::new(row, column)));
            }
        }
    }
}

#[test]
fn generation_refuses_the_impossible_and_keeps_to_its_budget() {
    let nine = Generator::new(&Rules::standard(), 0);
    let refusal = |generator: &Generator| generate(Solver::new(), generator, 1).unwrap_err();
    assert!(matches!(refusal(&nine.clone().clues(16)), GenerateError::Clues { .. }));
    assert!(matches!(
        refusal(&nine.clone().clues(30).symmetry(Symmetry::Rotate90)),
        GenerateError::Pattern { .. }
    ));
    let hopeless = Rules::builder(4).variant(Variant::AntiKing).build().unwrap();
    assert_eq!(refusal(&Generator::new(&hopeless, 0)), GenerateError::NoGrid);
    let starved = || Solver::new().threads(2).budget(Budget::new().nodes(50_000));
    assert!(generate(starved(), &nine.clone().clues(17), 3).unwrap().is_empty());
    assert!(generate(starved(), &nine, 100_000).unwrap().len() < 1000);
}

/// The 1,296 orders of nine lines that keep their threes together.
fn line_orders() -> Vec<[usize; 9]> {
    const THREE: [[usize; 3]; 6] =
        [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];
    let order = |n: usize| {
        std::array::from_fn(|at| {
            3 * THREE[n % 6][at / 3] + THREE[n / 6usize.pow(1 + at as u32 / 3) % 6][at % 3]
        })
    };
    (0..1296).map(order).collect()
}

/// The values with their rows and columns in these orders. A step from row to row of 9 keeps the
/// grid's orientation, and one of 1 transposes it.
fn rearranged(
    values: &[u8],
    rows: &[usize; 9],
    columns: &[usize; 9],
    row_step: usize,
) -> impl Iterator<Item = u8> {
    let column_step = 10 - row_step;
    (0..81).map(move |cell| values[row_step * rows[cell / 9] + column_step * columns[cell % 9]])
}

/// Numbers the digits in the order in which they first appear. Blanks stay 0.
fn relabel(values: impl Iterator<Item = u8>) -> impl Iterator<Item = u8> {
    let mut labels = [0; 10];
    let mut used = 0;
    values.map(move |value| {
        let label = &mut labels[usize::from(value)];
        if value > 0 && *label == 0 {
            used += 1;
            *label = used;
        }
        *label
    })
}

#[test]
fn the_canonical_form_is_the_least_of_all_equivalents() {
    // The second full grid has many ties. The third has every value in each line, but not in each box.
    let cyclic = |shift: fn(usize) -> usize| {
        String::from_iter((0..81).map(|cell| ((cell + shift(cell / 9)) % 9 + 1).to_string()))
    };
    for text in [P, U, &with(P, 1, '6'), S, &cyclic(|row| 3 * row + row / 3), &cyclic(|row| row)] {
        let given = puzzle(text);
        let orders = line_orders();
        let mut least = vec![10; 81];
        let values = given.givens().values();
        for rows in &orders {
            for columns in &orders {
                for row_step in [1, 9] {
                    let relabelled = || relabel(rearranged(values, rows, columns, row_step));
                    if relabelled().lt(least.iter().copied()) {
                        least = relabelled().collect();
                    }
                }
            }
        }
        assert_eq!(given.canonical().unwrap().givens().values(), least, "{text}");
    }
}

#[test]
fn equivalent_grids_have_one_form() {
    let mut rng = ChaCha8Rng::seed_from_u64(2);
    let orders = line_orders();
    for clues in (0..=81).chain(0..30) {
        let mut values =
            Vec::from_iter((0..81).map(|at| if at < clues { rng.random_range(1..=9) } else { 0 }));
        let mut labels = Vec::from_iter(0..10);
        values.shuffle(&mut rng);
        labels[1..].shuffle(&mut rng);
        let [rows, columns] = [(); 2].map(|()| &orders[rng.random_range(0..1296)]);
        let row_step = if clues % 2 == 0 { 1 } else { 9 };
        let other: Vec<u8> = rearranged(&values, rows, columns, row_step)
            .map(|value| labels[usize::from(value)])
            .collect();
        let canonical =
            |values: &[u8]| Puzzle::new(&Rules::standard(), values).unwrap().canonical().unwrap();
        assert_eq!(canonical(&values), canonical(&other));
    }
    let symmetric =
        "123456789456789123789123456234567891567891234891234567345678912678912345912345678";
    assert_eq!(
        puzzle(&with(symmetric, 0, '.')).canonical(),
        puzzle(&with(symmetric, 3, '.')).canonical()
    );
    assert_eq!(puzzle(&".".repeat(64)).canonical(), None);
}

fn generated(generator: &Generator, count: u64) -> Vec<Puzzle> {
    let mut puzzles = Vec::new();
    let outcome = Solver::new().generate(generator, count, |puzzle| {
        puzzles.push(puzzle);
        ControlFlow::Continue(())
    });
    assert_eq!(outcome.unwrap().value, count);
    puzzles
}

#[test]
fn puzzles_that_are_made_in_bulk_are_those_that_are_made_one_by_one() {
    let plain = Generator::new(&Rules::standard(), 3);
    for generator in [plain.clone().symmetry(Symmetry::Rotate180), plain.clone().clues(25), plain] {
        assert_eq!(generated(&generator, 300)[..60], generated(&generator, 60));
    }
}

#[test]
fn a_batch_is_minimized_as_each_puzzle_is_alone() {
    let mut puzzles = generated(&Generator::new(&Rules::standard(), 4).clues(45), 60);
    for (place, text) in [P, U, S, M2, "1234341221434321"].into_iter().enumerate() {
        puzzles.insert(7 * place, puzzle(text));
    }
    puzzles[1].mark(Cell::new(0, 0), &[1, 2, 3, 4, 5, 6, 7, 8]).unwrap();
    let solver = Solver::new();
    for seed in [None, Some(1)] {
        let together = Vec::from_iter(solver.minimize_iter(&puzzles, seed).map(Result::unwrap));
        assert_eq!((together.len(), together[2].stats.engine), (puzzles.len(), "lanes"));
        for (puzzle, outcome) in puzzles.iter().zip(together) {
            assert_eq!(outcome.value, solver.minimize(puzzle, seed).unwrap().value);
        }
    }
}

#[test]
fn a_large_order_that_runs_out_of_nodes_still_has_its_first_puzzles() {
    let solver = Solver::new().budget(Budget::new().nodes(20_000));
    let outcome = solver
        .generate(&Generator::new(&Rules::standard(), 1), 10_000, |_| ControlFlow::Continue(()));
    assert!((32..1000).contains(&outcome.unwrap().value));
}
