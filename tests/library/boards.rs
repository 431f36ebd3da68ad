//! Any geometry, and the rules that nest: every engine against the oracle, and every tool and form.

use std::collections::BTreeSet;
use std::time::Duration;

use quadrille::sudoku::{
    Analysis, Cell, Engine, Geometry, Nfa, Puzzle, Record, Rules, RulesBuilder, Solver,
    fpuzzles_link,
};
use quadrille::{Budget, Shard};
use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

use crate::board_oracle::{Board, KINDS, STYLES};
use crate::sudoku::puzzle;

fn solutions(solver: &Solver, puzzle: &Puzzle) -> Vec<Vec<u8>> {
    let mut found =
        Vec::from_iter(solver.solutions(puzzle).unwrap().map(|grid| grid.values().to_vec()));
    found.sort();
    found
}

/// Each kind of rule, with up to two others, on some boards of each style.
fn each_case(
    seed: u64,
    boards_of_a_style: usize,
    mut check: impl FnMut(usize, &Board, &Puzzle, &[Vec<u8>]),
) {
    let rng = &mut ChaCha8Rng::seed_from_u64(seed);
    for style in STYLES.repeat(boards_of_a_style) {
        let board = Board::new(style, rng);
        for kind in 0..KINDS {
            let mut kinds = vec![kind];
            for _ in 1..rng.random_range(0..=3) {
                kinds.push(rng.random_range(0..KINDS));
            }
            if let Some((puzzle, expected)) = board.case(&kinds, rng) {
                check(if kinds.len() == 1 { kind } else { KINDS }, &board, &puzzle, &expected);
            }
        }
    }
}

#[test]
fn each_rule_on_each_board_has_the_oracles_solutions_on_every_engine() {
    let mut telling = BTreeSet::new();
    each_case(1, 8, |kind, board, puzzle, expected| {
        if (1..board.fillings.len()).contains(&expected.len()) {
            telling.insert(kind);
        }
        let mut engines = vec![Engine::Auto, Engine::Domains, Engine::Dlx, Engine::Sat];
        // Plain backtracking tries every way to fill the extra cells, which for a chaos is too many.
        if puzzle.rules().geometry().extra_groups().concat().len() < 9 {
            engines.push(Engine::Backtrack);
        }
        for engine in engines {
            assert_eq!(
                solutions(&Solver::new().engine(engine), puzzle),
                expected,
                "{engine} {puzzle}"
            );
        }
        assert_eq!(puzzle.count().to_string(), expected.len().to_string(), "{puzzle}");
        let covers = puzzle.to_problem().unwrap().search().count().unwrap().value;
        assert_eq!(covers.to_string(), expected.len().to_string(), "{puzzle}");
        let some_codes = board.fillings.iter().step_by(11).map(|filling| board.codes(filling));
        for codes in some_codes.chain(expected.first().cloned()) {
            let grid = Puzzle::new(puzzle.rules(), &codes).unwrap().givens().clone();
            let verdicts = [puzzle.is_solution(&grid), puzzle.first_fault(&grid).is_none()];
            assert_eq!(verdicts, [expected.contains(&codes); 2], "{puzzle} {grid}");
        }
    });
    let silent = Vec::from_iter((0..KINDS).filter(|kind| !telling.contains(kind)));
    assert_eq!(silent, [0; 0], "these never told two fillings apart");
}

#[test]
fn each_puzzle_reads_back_from_the_forms_that_hold_it() {
    let mut in_iss = 0;
    each_case(2, 4, |_, _, written, expected| {
        assert_eq!(&puzzle(&written.to_string()), written);
        assert_eq!(&puzzle(&written.to_json()), written);
        let is_usual = written.rules().geometry().is_usual();
        for text in [written.to_iss(), written.to_fpuzzles()].into_iter().flatten() {
            assert!(is_usual, "{text}");
            assert_eq!(solutions(&Solver::new(), &puzzle(&text)), expected, "{written}\n{text}");
            in_iss += usize::from(text.contains(".Or"));
        }
        let bare = Rules::on(written.rules().geometry().clone())
            .note("latin,no-lines")
            .unwrap()
            .build()
            .unwrap();
        let bare = Puzzle::new(&bare, written.givens().values()).unwrap();
        assert_ne!(written.to_svg(None), bare.to_svg(None), "{written}");
        assert!(written.draw_with_cages().lines().count() > written.rules().geometry().rows());
    });
    assert!(in_iss > 0);
}

#[test]
fn the_tools_and_checkpoints_agree_with_the_oracle_on_each_board() {
    each_case(3, 2, |_, _, puzzle, expected| {
        let mut total = 0;
        for (index, engine) in (1..).zip([Engine::Auto, Engine::Dlx]) {
            let mut checkpoint = Solver::new()
                .checkpoint(puzzle, Shard::new(index, 2).unwrap())
                .unwrap()
                .value
                .unwrap();
            let short = Solver::new().engine(engine).budget(Budget::new().nodes(5));
            short.resume(puzzle, &mut checkpoint, Duration::MAX, |_| {}).unwrap();
            let count =
                Solver::new().resume(puzzle, &mut checkpoint, Duration::MAX, |_| {}).unwrap().value;
            total += count.to_string().parse::<usize>().unwrap();
        }
        assert_eq!(total, expected.len(), "{puzzle}");

        let Analysis::Multiple(ambiguity) = Solver::new().analyze(puzzle).unwrap().value else {
            assert!(expected.len() < 2, "{puzzle}");
            return;
        };
        let least = *puzzle.rules().geometry().values().start();
        for (index, cell) in puzzle.givens().cells().enumerate() {
            let held = BTreeSet::from_iter(expected.iter().map(|codes| codes[index] - 1 + least));
            assert_eq!(
                BTreeSet::from_iter(ambiguity.candidates.allowed(cell)),
                held,
                "{puzzle} {cell}"
            );
        }
        let mut completed = puzzle.clone();
        for &(cell, value) in &ambiguity.clues_to_add {
            completed.set(cell, Some(value)).unwrap();
        }
        let only = solutions(&Solver::new(), &completed);
        assert!(only.len() == 1 && expected.contains(&only[0]), "{completed}");
        let minimal =
            Solver::new().minimize_with_rules(&completed, None).unwrap().value.puzzle().unwrap();
        assert_eq!(solutions(&Solver::new(), &minimal), only, "{completed}");
    });
}

#[test]
fn a_samurai_is_five_sudoku_that_share_their_corners() {
    let solution = Puzzle::empty(&Rules::samurai().build().unwrap()).solve().unwrap();
    assert_eq!(solution.values().len(), 369);
    for (top, left) in [(0, 0), (0, 12), (6, 6), (12, 0), (12, 12)] {
        let value = |at: usize| solution.get(Cell::new(top + at / 9, left + at % 9)).unwrap();
        let part = Puzzle::new(&Rules::standard(), &Vec::from_iter((0..81).map(value))).unwrap();
        assert_eq!(part.clashes(), []);
    }
}

#[test]
fn what_is_past_a_limit_or_makes_no_sense_is_refused_by_name() {
    let four = || Rules::builder(4);
    let first = Cell::new(0, 0);
    let mut deep = four().odd(first);
    for _ in 0..40 {
        deep = four().any_of([deep, four().even(first)]);
    }
    // The cells so far are the digits of a number, whose remainder is the state.
    let moves = (0..9).flat_map(|symbol| {
        (0..60_000).map(move |state| (state, symbol, (state * 9 + usize::from(symbol)) % 60_000))
    });
    let large = Nfa::new([0], [30], moves).unwrap();
    let cases: [(RulesBuilder, &str); 9] = [
        (Rules::on(Geometry::new(0, 3)), "limits of a side"),
        (Rules::on(Geometry::square(4).with_values(2..=5)), "from 0 or 1"),
        (Rules::on(Geometry::square(4).with_values(1..=3)), "only 3 values"),
        (Rules::on(Geometry::square(4).with_extra_cells(usize::MAX, 9)), "cells in all"),
        (deep, "within each other"),
        (four().any_of([four().note("anti-king").unwrap(), four()]), "named cells"),
        (four().chaos_count(first, 0, [first]), "the rule chaos"),
        (four().doppelganger(), "doppelganger"),
        (Rules::builder(9).nfa(&large, &[Geometry::square(9).cells().collect()]), "too large"),
    ];
    for (plan, words) in cases {
        let message = plan.build().unwrap_err().to_string();
        assert!(message.contains(words), "{message}");
    }
}

#[test]
fn regions_that_are_the_boxes_of_a_board_with_holes_are_those_boxes() {
    let samurai = Rules::samurai().build().unwrap();
    let label_of = |cell| samurai.region(cell).map(|region| region as u16);
    let labelled = Rules::samurai().jigsaw(samurai.geometry().cells().map(label_of));
    assert_eq!(labelled.build().unwrap(), samurai);
}

#[test]
fn a_link_holds_any_board_and_the_words_beside_it() {
    for text in ["(0-2)01./1../...", "(1-3)1[23]./~.1+.\trules=thermo:r1c1+r4c1"] {
        let packed = fpuzzles_link(&puzzle(text).to_json());
        let (_, payload) = packed.split_once("?load=").unwrap();
        let address = format!(
            "https://example.org/#v=2&load={payload}&title=Hard%20frost&author=A%20setter\
             &instructions=Digits%20rise.&alphabet=hex&view=play"
        );
        let record: Record = address.parse().unwrap();
        assert_eq!(record.puzzle(), Ok(&puzzle(text)));
        assert_eq!(record.id(), Some("Hard frost"));
        assert_eq!(record.author(), Some("A setter"));
        assert_eq!(record.prose(), Some("Digits rise."));
        assert_eq!(record.doubt().unwrap().descriptions(), ["instructions"]);
    }
}

#[test]
fn an_empty_grid_reads_back_with_any_number_of_rules() {
    let mut rules = Vec::new();
    for cell in Geometry::default().cells() {
        rules.push(format!("row-index:{cell}"));
        let line = format!("{}\trules={}", ".".repeat(81), rules.join(","));
        assert_eq!(line.parse::<Puzzle>().unwrap().rules().iter().len(), rules.len());
    }
}

#[test]
fn a_doubt_keeps_its_stated_solution_on_any_board() {
    let text = r#"{"puzzle": "(0-2)01./1../...", "solution": "012120201", "drawings": [1]}"#;
    let record: Record = text.parse().unwrap();
    let puzzle = record.puzzle().unwrap();
    let again: Record = fpuzzles_link(&record.doubt().unwrap().to_json(puzzle)).parse().unwrap();
    assert!(again.doubt().unwrap().lets_stand(&puzzle.check()));
}
