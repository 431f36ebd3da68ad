//! The classic methods, and the reasoning of `logic`.

use std::ops::ControlFlow;

use quadrille::sudoku::{Engine, Explanation, Generator, Grade, Puzzle, Rules, Solver};
use quadrille::{Stop, Verdict};

use crate::cases::*;
use crate::sudoku::puzzle;

fn explain(puzzle: &Puzzle) -> Explanation {
    Solver::new().explain(puzzle).unwrap().value
}

#[test]
fn naked_singles_alone_solve_a() {
    let explanation = explain(&puzzle(A));
    assert_eq!(explanation.grade, Some(Grade::NakedSingle));
    assert_eq!(explanation.remaining, puzzle(A_SOLVED));
    assert_eq!(Solver::new().engine(Engine::Backtrack).check(&puzzle(A)).unwrap().stats.guesses, 0);
}

#[test]
fn b_takes_hidden_singles_and_one_trial() {
    let Explanation { steps, grade, verdict, .. } = explain(&puzzle(B));
    let of = |rule| steps.iter().filter(move |step| step.rule == rule);
    assert_eq!(of(Grade::HiddenSingle).next().unwrap().cells_left + 1, 51);
    let [trial] = Vec::from_iter(of(Grade::Trial))[..] else { panic!("{steps:?}") };
    assert_eq!((&*trial.cell.to_string(), trial.value, trial.cells_left + 1), ("r1c1", 7, 38));
    assert!(trial.reason.starts_with("if r1c1 were 3, then") && trial.reason.contains(" has no "));
    assert_eq!(
        (grade, verdict),
        (Some(Grade::Trial), Verdict::Unique(puzzle(B_SOLVED).givens().clone()))
    );
}

#[test]
fn logic_claims_only_what_it_proves() {
    // Either value of an open cell fills this grid.
    let outcome = Solver::new().engine(Engine::Logic).check(&puzzle(M2)).unwrap();
    assert_eq!((outcome.value, outcome.stopped), (Verdict::Unknown, Some(Stop::Stalled)));
    let explanation = explain(&puzzle(M2));
    assert_eq!((explanation.grade, explanation.verdict.name()), (Some(Grade::Search), "multiple"));
    assert_eq!(explanation.remaining.givens().filled(), 77);
    assert!(explain(&puzzle(W)).contradiction.is_some());
}

#[test]
fn a_grade_is_the_same_for_equivalent_puzzles() {
    let mut texts = Vec::from([W, M5, U].map(String::from));
    for &grade in Grade::ALL {
        let generator = Generator::new(&Rules::standard(), 1).grade(grade);
        Solver::new()
            .generate(&generator, 8, |made| {
                texts.push(made.to_string());
                ControlFlow::Continue(())
            })
            .unwrap();
        assert!(texts.iter().rev().take(8).all(|text| explain(&puzzle(text)).grade == Some(grade)));
    }
    for text in texts {
        let grade = explain(&puzzle(&text)).grade;
        for turned in orientations(&text) {
            assert_eq!(explain(&puzzle(&turned)).grade, grade, "{text}");
        }
        if let Some(canonical) = puzzle(&text).canonical() {
            assert_eq!(explain(&canonical).grade, grade, "{text}");
        }
    }
}
