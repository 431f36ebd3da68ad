//! Ratings and hints at every size and under every rule.

use std::collections::HashSet;

use quadrille::sudoku::{
    Candidate, Cell, Drawing, Generator, Grid, HintError, Mistake, Puzzle, RateError, RatedStep,
    Rating, Rules, Scale, Solver, Technique, Variant,
};
use quadrille::{Budget, Progress, Stop};
use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;

use crate::board_oracle::{self, Board, STYLES};
use crate::cases::{M2, P, S};
use crate::figure_cases::Base;
use crate::figure_oracle::KINDS;
use crate::ratings::{VERY_HARD, generated, rating};
use crate::sudoku::puzzle;

fn assert_true_of(solution: &Grid, steps: &[RatedStep], puzzle: &Puzzle) {
    let is_true = |candidate: &Candidate| solution.get(candidate.cell) == Some(candidate.value);
    for step in steps {
        assert!(
            step.placed.iter().all(is_true) && !step.removed.iter().any(is_true),
            "{puzzle}: {step:?}"
        );
        assert!(
            step.placed.is_some() == step.removed.is_empty() && !step.reason.is_empty(),
            "{puzzle}: {step:?}"
        );
    }
}

/// Checks the steps and the hint of a unique puzzle, and adds the techniques to `seen`.
fn assert_sound(puzzle: &Puzzle, seen: &mut HashSet<Technique>) {
    let solution = puzzle.solve().unwrap();
    let rated = match Solver::new().rate_with_steps(puzzle) {
        Err(RateError::Rule { name, .. }) => {
            return assert!(name.starts_with("chaos") || name == "connected", "{puzzle}");
        }
        rated => rated.unwrap().value,
    };
    assert_true_of(&solution, &rated.steps, puzzle);
    let is_solved = rated.positions().last().unwrap().givens() == &solution;
    assert_eq!(is_solved, rated.rating.unwrap() != Rating::BEYOND, "{puzzle}");
    assert!(rated.first_step <= rated.first_placement && rated.first_placement <= rated.rating);
    seen.extend(rated.steps.iter().map(|step| step.technique));
    assert_true_of(&solution, &Solver::new().hint(puzzle, None).unwrap().value.steps, puzzle);
}

#[test]
fn no_step_under_any_rule_removes_a_digit_of_the_solution() {
    let rng = &mut ChaCha8Rng::seed_from_u64(1);
    let mut cases = Vec::new();
    for kind in (0..KINDS).chain(0..KINDS) {
        let on_a_side = |&side: &usize| {
            let base = Base::for_rare_kind(side, kind, rng)
                .unwrap_or_else(|| Base::new(side, "plain", rng));
            base.case(&[kind], rng).filter(|(_, solutions)| !solutions.is_empty())
        };
        cases.extend([6, 4, 9].repeat(4).iter().find_map(on_a_side).map(|(puzzle, _)| puzzle));
    }
    for kind in 0..board_oracle::KINDS {
        let on_a_board = |_| Board::new(*STYLES.choose(rng).unwrap(), rng).case(&[kind], rng);
        cases.extend((0..40).filter_map(on_a_board).take(3).map(|(puzzle, _)| puzzle));
    }
    let mut seen = HashSet::new();
    let mut checked = 0;
    for case in cases {
        let Some(solution) = case.solve() else { continue };
        let mut full = case.clone();
        for cell in solution.cells() {
            full.set(cell, solution.get(cell)).unwrap();
        }
        assert_sound(
            &Solver::new().minimize(&full, Some(checked)).unwrap().value.puzzle().unwrap(),
            &mut seen,
        );
        checked += 1;
    }
    assert!(checked > KINDS as u64 && seen.contains(&Technique::RuleCombinations), "{checked}");
}

#[test]
fn no_step_in_a_generated_variant_removes_a_digit_of_the_solution() {
    use Variant::*;
    let plain = |side| Generator::new(&Rules::builder(side).build().unwrap(), 2);
    let mut generators =
        vec![plain(6), plain(8), plain(7).jigsaw(), plain(6).killer(), plain(9).killer()];
    generators.extend(Drawing::ALL.iter().map(|&drawing| plain(6).draw(drawing)));
    for variant in [Latin, Diagonal, Windoku, Disjoint, AntiKnight, AntiKing] {
        generators.push(Generator::new(&Rules::builder(9).variant(variant).build().unwrap(), 3));
    }
    generators.push(Generator::new(&Rules::builder(6).variant(NonConsecutive).build().unwrap(), 4));
    for variant in [Windoku, Disjoint, Diagonal] {
        let rules = Rules::builder(4).variant(variant).variant(NoLines).build().unwrap();
        generators.push(Generator::new(&rules, 4));
    }
    let mut puzzles =
        generated(&Generator::new(&Rules::samurai().build().unwrap(), 5), 2, 1).unwrap();
    for generator in &generators {
        puzzles.extend(generated(generator, 12, 1).unwrap());
    }
    let mut seen = HashSet::new();
    for puzzle in &puzzles {
        assert_sound(puzzle, &mut seen);
    }
    let position =
        |wanted| Technique::ALL.iter().position(|&technique| technique == wanted).unwrap();
    let easy = &Technique::ALL[..=position(Technique::HiddenPair)];
    assert!(easy.iter().all(|technique| seen.contains(technique)), "{seen:?}");
}

#[test]
fn the_hardest_puzzles_have_a_rating_on_any_number_of_threads() {
    // The published ratings of AI Escargot and of Easter Monster.
    let easter_monster =
        "1.......2.9.4...5...6...7...5.9.3.......7.......85..4.7.....6...3...9.8...2.....1";
    for (text, published) in [(VERY_HARD, 105), (easter_monster, 116)] {
        let hard = puzzle(text);
        let rated = Solver::new().rate_with_steps(&hard).unwrap().value;
        assert!(
            rated.rating.unwrap().tenths().unwrap().abs_diff(published) <= 1,
            "{:?}",
            rated.rating
        );
        assert_true_of(&hard.solve().unwrap(), &rated.steps, &hard);
        let progress = Progress::new();
        let watched = Solver::new().threads(2).budget(Budget::new().watch(&progress));
        assert_eq!(watched.rate_with_steps(&hard).unwrap().value.steps, rated.steps);
        assert_eq!(progress.found(), rated.steps.len().into());
    }
    let hurried = Solver::new().budget(Budget::new().time(std::time::Duration::from_millis(5)));
    let stopped = hurried.rate(&puzzle(easter_monster)).unwrap();
    assert_eq!((stopped.value.rating, stopped.stopped), (None, Some(Stop::Time)));
}

#[test]
fn only_cages_lines_and_dots_take_our_scale() {
    let scale = |text: &str| Solver::new().rate(&puzzle(text)).unwrap().value.scale;
    assert_eq!(scale("1.....2..3.....4 rules=cage::r1c1+r1c2"), Scale::SudokuExplainer);
    assert_eq!(scale("1.....2..3.....4 rules=cage:3:r1c1+r1c2"), Scale::Quadrille);
}

#[test]
fn the_steps_of_a_hint_suffice_for_its_placement() {
    let generator =
        Generator::new(&Rules::standard(), 6).add_rating_band(rating("2.6")..=rating("8.4"));
    let mut with_removals = 0;
    for puzzle in generated(&generator, 30, 1).unwrap() {
        let mut position = puzzle.clone();
        loop {
            let hint = Solver::new().hint(&puzzle, Some(&position)).unwrap().value;
            let Some(placed) = hint.placed else { break };
            let (last, removals) = hint.steps.split_last().unwrap();
            // With just these removals, a placement is at hand that is no harder.
            let mut marked = position.clone();
            for Candidate { cell, value } in removals.iter().flat_map(|step| step.removed.clone()) {
                marked
                    .mark(
                        cell,
                        &Vec::from_iter(marked.allowed(cell).filter(|&other| other != value)),
                    )
                    .unwrap();
            }
            let at_once = Solver::new().hint(&puzzle, Some(&marked)).unwrap().value;
            assert!(
                last.rating > rating("2.5") || at_once.rating <= Some(last.rating),
                "{position}: {hint:?}"
            );
            with_removals += usize::from(!removals.is_empty());
            position.set(placed.cell, Some(placed.value)).unwrap();
        }
        assert_eq!(position.givens(), &puzzle.solve().unwrap());
    }
    assert!(with_removals >= 30);
}

#[test]
fn a_hint_names_the_mistakes_of_the_player_and_no_given() {
    let hint = |text: &str, position: &Puzzle| {
        Solver::new().hint(&puzzle(text), Some(position)).map(|hint| hint.value)
    };
    let mut position = puzzle(".3..............");
    position.mark(Cell::new(0, 0), &[2, 3]).unwrap();
    position.mark(Cell::new(3, 0), &[1, 3]).unwrap();
    position.set(Cell::new(3, 3), Some(1)).unwrap();
    let at = |row, column, value| Candidate { cell: Cell::new(row, column), value };
    let wrong = hint("1.....2..3.....4", &position).unwrap();
    assert_eq!(
        wrong.mistakes,
        [
            Mistake::Entry(at(0, 1, 3)),
            Mistake::RemovedMark(at(3, 0, 2)),
            Mistake::Entry(at(3, 3, 1))
        ]
    );
    assert_eq!(wrong.placed, None);

    let full = hint(P, &puzzle(S)).unwrap();
    assert!(full.placed.is_none() && full.mistakes.is_empty() && full.verdict.is_unique());
    assert_eq!(hint(M2, &puzzle(S)).unwrap().verdict.name(), "multiple");
    assert_eq!(hint(P, &position).unwrap_err(), HintError::OtherBoard);
}
