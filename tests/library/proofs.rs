//! Formulas and proofs. The tests that need `veripb` are ignored, and `.ci/run` runs them.

use std::collections::BTreeSet;
use std::fs;
use std::time::Duration;

use quadrille::cover::Problem;
use quadrille::sudoku::Puzzle;
use quadrille::{Budget, ProofError, ProofFiles, ProofMethod, ProofTexts, Stop};
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use tempfile::TempDir;

use crate::board_oracle::{self, Board, STYLES};
use crate::cases::{M2, P};
use crate::cover_oracle::Model;
use crate::figure_cases::Base;
use crate::figure_oracle::KINDS;
use crate::instances::{mutilated, queens, with_costs};
use crate::proof_checker::{UNSATISFIABLE, check_count, check_optimum, conclusion};
use crate::{probe_models, relaxation_models};

const COMPLETE: [ProofMethod; 4] =
    [ProofMethod::Auto, ProofMethod::Tree, ProofMethod::Sat, ProofMethod::Simplex];

fn scratch() -> (TempDir, ProofFiles) {
    let folder = tempfile::tempdir().unwrap();
    let files = ProofFiles::named(folder.path().join("proof"));
    (folder, files)
}

fn contents(files: &ProofFiles) -> [String; 2] {
    [&files.formula, &files.proof].map(|path| fs::read_to_string(path).unwrap())
}

fn small_model(rng: &mut ChaCha8Rng) -> Model {
    let features = rng.random_range(0..16);
    let primaries = rng.random_range(0..4);
    let options = rng.random_range(0..8);
    let model = Model::random(rng, features, primaries, options);
    let heaviest = *[3, u32::MAX].choose(rng).unwrap();
    if rng.random_ratio(1, 3) { model.weighted(rng, heaviest) } else { model }
}

/// The options of each model of a formula, with its objective, by trying every assignment. It is ascending.
fn models(formula: &str, options: usize) -> Vec<(Vec<usize>, i128)> {
    let header = Vec::from_iter(formula.lines().next().unwrap().split(' '));
    let variables: usize = header[2].parse().unwrap();
    let lines = formula.lines().filter(|line| !line.starts_with('*'));
    let (objective, constraints): (Vec<_>, Vec<_>) =
        lines.partition(|line| line.starts_with("min:"));
    assert_eq!(header[4].parse(), Ok(constraints.len()));
    let sum = |terms: &[&str], set: u32| -> i128 {
        let is_true = |name: &str| set >> (name[1..].parse::<u32>().unwrap() - 1) & 1 == 1;
        terms
            .chunks(2)
            .filter(|term| is_true(term[1]))
            .map(|term| term[0].parse::<i128>().unwrap())
            .sum()
    };
    let holds = |line: &str, set: u32| match Vec::from_iter(line.split(' '))[..] {
        [ref terms @ .., "=", bound, ";"] => sum(terms, set) == bound.parse::<i128>().unwrap(),
        [ref terms @ .., ">=", bound, ";"] => sum(terms, set) >= bound.parse::<i128>().unwrap(),
        _ => panic!("{line} is no constraint"),
    };
    let objective = Vec::from_iter(
        objective
            .iter()
            .flat_map(|line| line.split(' '))
            .filter(|&word| word != "min:" && word != ";"),
    );
    let mut models = Vec::new();
    for set in (0..1 << variables).filter(|&set| constraints.iter().all(|line| holds(line, set))) {
        models.push((
            Vec::from_iter((0..options).filter(|option| set >> option & 1 == 1)),
            sum(&objective, set),
        ));
    }
    models.sort();
    models
}

#[test]
fn the_models_of_a_formula_are_the_covers() {
    let rng = &mut ChaCha8Rng::seed_from_u64(1);
    for _ in 0..600 {
        let model = small_model(rng);
        let mut formula = Vec::new();
        model.problem().write_opb(&mut formula).unwrap();
        let priced =
            Vec::from_iter(model.covers().into_iter().map(|set| (set.clone(), model.cost(&set))));
        assert_eq!(
            models(str::from_utf8(&formula).unwrap(), model.options.len()),
            priced,
            "{model:?}"
        );
    }
}

#[test]
fn each_last_line_of_a_count_rules_out_just_its_cover() {
    let (_folder, files) = scratch();
    let rng = &mut ChaCha8Rng::seed_from_u64(2);
    for _ in 0..300 {
        let model = small_model(rng);
        let problem = model.problem();
        let method = *COMPLETE.choose(rng).unwrap();
        let covers = problem.prover().method(method).count(&files).unwrap().value.unwrap();
        let [formula, _] = contents(&files);
        assert_eq!(models(&formula, model.options.len()), [], "{model:?}");
        assert_eq!(covers.len(), model.covers().len());
        if let Some(last) = covers.last() {
            let (others, _) = formula.trim_end().rsplit_once('\n').unwrap();
            let without_last = format!("{others}\n>= 0 ;");
            assert_eq!(
                models(&without_last, model.options.len()),
                [(last.options().to_vec(), 0)],
                "{model:?}"
            );
        }
    }
}

#[test]
fn a_proofs_formula_is_the_plain_one_and_its_solution() {
    let (_folder, files) = scratch();
    let puzzle: Puzzle = P.parse().unwrap();
    assert!(puzzle.prover().check(&files).unwrap().value.is_unique());
    let [formula, _] = contents(&files);
    let plain = puzzle.to_opb().unwrap();
    let lines = Vec::from_iter(formula.lines());
    assert!(plain.lines().skip(1).eq(lines[1..lines.len() - 2].iter().copied()));
    assert_eq!(plain.lines().filter(|line| line.ends_with(" = 1 ;")).count(), 324);
    assert!(lines[lines.len() - 2].ends_with(&puzzle.solve().unwrap().to_string()));
}

#[test]
fn the_comments_of_a_formula_use_the_puzzles_values() {
    let puzzle: Puzzle = "(0-3)1.../..../..../.... rules=arrow:r2c2+r1c1+r2c1".parse().unwrap();
    let formula = puzzle.to_opb().unwrap();
    assert!(formula.contains("* x1:r1c1=1\n"));
    assert!(formula.contains("* Item r1#1: exactly 1\n+1 x1 "), "{formula}");
    assert!(formula.contains("item v1.1 has the colour 1\n"), "{formula}");
}

#[test]
fn the_line_against_a_cover_names_no_option_for_which_it_has_no_room() {
    let (_folder, files) = scratch();
    let problem: Problem = format!("0:1|a\n{}", " a\n".repeat(300)).parse().unwrap();
    assert_eq!(problem.prover().count(&files).unwrap().value.unwrap().len(), 301);
    assert!(contents(&files)[0].len() < 100 * 300);
}

#[test]
fn a_name_cannot_add_a_constraint() {
    let mut builder = Problem::builder();
    let name = "a\n+1 x1 = 0 ;\r";
    builder.primary(name).option((), [name]);
    let mut formula = Vec::new();
    builder.build().unwrap().write_opb(&mut formula).unwrap();
    assert_eq!(models(str::from_utf8(&formula).unwrap(), 1), [(vec![0], 0)]);
}

#[test]
fn without_a_proof_no_file_is_made_or_changed() {
    let (folder, files) = scratch();
    fs::write(&files.proof, "older").unwrap();
    assert_eq!(
        M2.parse::<Puzzle>().unwrap().prover().check(&files).unwrap().value.name(),
        "multiple"
    );
    let empty: Puzzle = ".".repeat(81).parse().unwrap();
    assert!(matches!(empty.prover().count(&files), Err(ProofError::TooManySolutions)));

    // The search settles this at once, and a plain tree never does.
    let board: Problem = mutilated(14).parse().unwrap();
    let by_tree = |budget: Budget| {
        board.prover().method(ProofMethod::Tree).budget(budget).check(&files).unwrap()
    };
    let outcome = by_tree(Budget::new().nodes(300_000));
    assert_eq!((outcome.value.name(), outcome.stopped), ("unknown", Some(Stop::Nodes)));
    assert_eq!(by_tree(Budget::new().time(Duration::from_millis(200))).stopped, Some(Stop::Time));

    let queens: Problem = queens(3).parse().unwrap();
    let by_parity = queens.prover().method(ProofMethod::Parity).check(&files);
    assert!(matches!(by_parity, Err(ProofError::NoParityArgument)));
    let nowhere = ProofFiles { proof: folder.path().join("no/such.pbp"), ..files.clone() };
    assert!(matches!(queens.prover().check(&nowhere), Err(ProofError::Write { .. })));

    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    assert_eq!(fs::read_to_string(&files.proof).unwrap(), "older");
}

#[test]
fn a_budget_that_ends_anywhere_gives_the_whole_proof_or_none() {
    let (_folder, files) = scratch();
    let problem: Problem = with_costs(&queens(6), 50).parse().unwrap();
    let nodes = problem.prover().cheapest(&files).unwrap().stats.nodes;
    let whole = contents(&files);
    let mut proved = 0;
    for most in (0..=40).map(|step| step * nodes / 20) {
        let (_folder, files) = scratch();
        let outcome = problem.prover().budget(Budget::new().nodes(most)).cheapest(&files).unwrap();
        assert_eq!(outcome.stopped.is_none(), files.proof.exists());
        if outcome.value.solution().is_some() {
            assert_eq!(contents(&files), whole);
            proved += 1;
        }
    }
    assert!((1..40).contains(&proved), "{proved}");
}

#[test]
fn the_files_do_not_depend_on_the_threads() {
    let (_folder, files) = scratch();
    let problem: Problem = queens(9).parse().unwrap();
    let written = [1, 4].map(|threads| {
        let prover = problem.prover().threads(threads).budget(Budget::new().shorten_turns(1 << 10));
        assert_eq!(prover.count(&files).unwrap().value.unwrap().len(), 352);
        contents(&files)
    });
    assert_eq!(written[0], written[1]);
}

#[test]
fn a_mutilated_board_has_a_proof_of_a_few_lines() {
    let (_folder, files) = scratch();
    let board: Problem = mutilated(30).parse().unwrap();
    assert_eq!(board.prover().check(&files).unwrap().value.name(), "none");
    assert!(contents(&files)[1].lines().count() < 10);
}

#[test]
#[ignore = "needs veripb"]
fn veripb_accepts_every_method_on_random_covers() {
    let (_folder, files) = scratch();
    let rng = &mut ChaCha8Rng::seed_from_u64(3);
    let tight = |rng: &mut ChaCha8Rng| {
        let features = rng.random_range(0..16);
        Model::tight(rng, features)
    };
    let families = [
        &[small_model, small_model, tight][..],
        &probe_models::FAMILIES,
        &relaxation_models::FAMILIES,
    ]
    .concat();
    let mut writers = BTreeSet::new();
    for family in families.iter().cycle().take(8 * families.len()) {
        let model = family(rng);
        let Some(expected) = model.covers_by_backtracking(5000) else { continue };
        let costs = Vec::from_iter(expected.iter().map(|set| model.cost(set)));
        let problem = model.problem();
        for &method in ProofMethod::ALL {
            let prover = problem.prover().method(method);
            let checks = [
                check_count(&prover, &expected, |cover| cover.options().to_vec(), &files),
                check_optimum(&prover, *[1, -1].choose(rng).unwrap(), &costs, &files),
            ];
            for checked in checks {
                writers.extend(
                    checked.unwrap_or_else(|fault| panic!("{method} on {model:?}: {fault}")),
                );
            }
        }
    }
    assert_eq!(writers, ["parity", "sat", "simplex", "tree"].into());
}

#[test]
#[ignore = "needs veripb"]
fn veripb_accepts_proofs_under_every_rule() {
    let (_folder, files) = scratch();
    let rng = &mut ChaCha8Rng::seed_from_u64(4);
    let mut cases = Vec::new();
    for kind in 0..KINDS {
        let on_a_side = |&side: &usize| {
            let base = Base::for_rare_kind(side, kind, rng)
                .unwrap_or_else(|| Base::new(side, "plain", rng));
            base.case(&[kind], rng)
        };
        let (puzzle, solutions) =
            [4, 6, 9].repeat(10).iter().find_map(on_a_side).expect("every rule fits some grid");
        cases.push((puzzle, Vec::from_iter(solutions)));
    }
    for kind in 0..board_oracle::KINDS {
        let on_a_board = |_| Board::new(*STYLES.choose(rng).unwrap(), rng).case(&[kind], rng);
        cases.push((0..200).find_map(on_a_board).expect("every rule fits some board"));
    }
    for (puzzle, expected) in cases {
        let prover = puzzle.prover().method(*COMPLETE[..3].choose(rng).unwrap());
        let checked = check_count(&prover, &expected, |grid| grid.values().to_vec(), &files);
        assert!(matches!(checked, Ok(Some(_))), "{puzzle}: {checked:?}");
    }
}

#[test]
#[ignore = "needs veripb"]
fn veripb_accepts_proofs_that_are_too_long_to_keep() {
    let (_folder, files) = scratch();
    let problem: Problem = queens(12).parse().unwrap();
    for method in [ProofMethod::Tree, ProofMethod::Sat] {
        assert_eq!(
            problem.prover().method(method).count(&files).unwrap().value.unwrap().len(),
            14_200
        );
        let [_, proof] = contents(&files);
        assert!(proof.len() > 2 << 20 && proof.contains("del id"));
        assert_eq!(conclusion(&files).as_deref(), Ok(UNSATISFIABLE));
    }
}

#[test]
#[ignore = "needs veripb"]
fn veripb_accepts_negative_decimal_and_huge_costs() {
    let (_folder, files) = scratch();
    let huge = i128::from(u64::MAX);
    let cases = [
        ("0:5|kg\n 3|kg |-4.5\n 2|kg |2\n 4|kg |-6.25".to_owned(), vec![0, -450, 200, -625, -250]),
        (
            format!("a b\n a |{huge}\n b |{huge}\n a b |-{huge}\n b |1"),
            vec![2 * huge, -huge, huge + 1],
        ),
    ];
    for (text, costs) in cases {
        let problem: Problem = text.parse().unwrap();
        for method in COMPLETE {
            for sign in [1, -1] {
                check_optimum(&problem.prover().method(method), sign, &costs, &files)
                    .unwrap()
                    .unwrap();
            }
        }
    }
}

#[test]
#[ignore = "needs veripb"]
fn veripb_rejects_a_damaged_proof_and_a_swapped_formula() {
    let (_folder, files) = scratch();
    let problem: Problem = with_costs(&queens(8), 50).parse().unwrap();
    let is_accepted = |formula: &str, proof: &str| {
        fs::write(&files.formula, formula).unwrap();
        fs::write(&files.proof, proof).unwrap();
        conclusion(&files).is_ok()
    };
    for method in COMPLETE {
        problem.prover().method(method).count(&files).unwrap();
        let [formula, proof] = contents(&files);
        assert!(is_accepted(&formula, &proof));
        let first_step = proof.lines().find(|line| line.starts_with("rup")).unwrap();
        assert!(!is_accepted(&formula, &proof.replacen(first_step, "rup >= 1 ;", 1)));
        assert!(!is_accepted(&formula, &proof[..proof.find("output").unwrap()]));
        // The formula now allows the last cover.
        let (others, _) = formula.trim_end().rsplit_once('\n').unwrap();
        assert!(!is_accepted(&format!("{others}\n+1 x1 >= 0 ;\n"), &proof));
    }

    let best = problem.prover().cheapest(&files).unwrap().value.solution().unwrap().cost();
    let [formula, proof] = contents(&files);
    assert!(is_accepted(&formula, &proof));
    assert!(!is_accepted(
        &formula,
        &proof.replace(&format!("BOUNDS {best} {best}"), &format!("BOUNDS {0} {0}", best - 1))
    ));
    let other: Problem = with_costs(&queens(8), 49).parse().unwrap();
    other.prover().cheapest(&files).unwrap();
    assert!(!is_accepted(&contents(&files)[0], &proof));
}

#[test]
fn a_proof_in_memory_has_the_texts_of_the_files() {
    let (_folder, files) = scratch();
    let puzzle: Puzzle = P.parse().unwrap();
    let mut texts = ProofTexts::default();
    puzzle.prover().check(&files).unwrap();
    puzzle.prover().check(&mut texts).unwrap();
    assert_eq!([texts.formula, texts.proof], contents(&files));
}

#[test]
fn a_proof_that_is_too_long_for_memory_changes_no_text() {
    let name = "n".repeat(2 << 20);
    let problem: Problem = format!("{name}\n{name}").parse().unwrap();
    let mut texts = ProofTexts::default();
    let proved = problem.prover().memory(1 << 20).check(&mut texts);
    assert!(matches!(proved, Err(ProofError::TooLong)));
    assert_eq!(texts, ProofTexts::default());
}
