//! The table of what each engine supports, as the docs show it and as the engines behave.

use quadrille::sudoku::{Engine, Grade, Rules, Solver, Symmetry};
use quadrille::{Job, SearchError, Shard, cover};

use crate::cases::P;
use crate::cover::parse;
use crate::jobs::{self, Ended};
use crate::sudoku::puzzle;

/// The cells of an engine's row: the jobs in the order of `Job::ALL`, and then any rules.
fn documented(engine: Engine) -> Vec<bool> {
    let table =
        include_str!("../../docs/design.md").split("## What each engine supports").nth(1).unwrap();
    let row = table.lines().find(|line| line.starts_with(&format!("| `{engine}` |"))).unwrap();
    let cells =
        Vec::from_iter(row.trim_matches('|').split('|').skip(1).map(|cell| cell.trim() == "yes"));
    assert_eq!(cells.len(), Job::ALL.len() + 1, "{row}");
    cells
}

#[track_caller]
fn assert_ran_if(is_able: bool, ended: Option<Ended>, engine: Engine, job: Job) {
    match ended {
        Some(Ok(outcome)) => assert!(is_able && outcome.stopped.is_none(), "{engine} {job:?}"),
        Some(Err(SearchError::Unsupported { engine: name, instead, .. })) => {
            assert!(!is_able && name == engine.name(), "{engine} {job:?}");
            assert!(instead.parse::<Engine>().unwrap().supports(job));
        }
        Some(Err(other)) => panic!("{engine} {job:?}: {other}"),
        None => {}
    }
}

#[test]
fn every_engine_does_just_what_its_row_says() {
    let standard = puzzle(P);
    let variant = puzzle("1234341221434... rules=latin");
    let plain = parse("a b/a/b");
    let bounded = parse("3|a/a/2|a");
    for &engine in Engine::ALL {
        let row = documented(engine);
        let solver = Solver::new().engine(engine);
        let [.., takes_rules] = row[..] else { unreachable!() };
        assert!(engine.takes(&Rules::standard()) && engine.takes(variant.rules()) == takes_rules);
        for (&job, &is_able) in Job::ALL.iter().zip(&row) {
            assert_eq!(engine.supports(job), is_able, "{engine} {job:?}");
            // Without a clue, this puzzle is past what `logic` can settle.
            if (engine, job) != (Engine::Logic, Job::Tools) {
                assert_ran_if(is_able, jobs::on_puzzle(&solver, job, &standard), engine, job);
            }
            let on_variant = jobs::on_puzzle(&solver, job, &variant);
            assert_ran_if(is_able && takes_rules, on_variant, engine, job);
            let Some(general) = engine.general() else { continue };
            let on_plain = jobs::on_cover(&plain.search().engine(general), job);
            assert_ran_if(is_able, Some(on_plain), engine, job);
            let on_bounded = jobs::on_cover(&bounded.search().engine(general), job);
            assert_ran_if(is_able, Some(on_bounded), engine, job);
        }
    }
    let general = Engine::ALL.iter().filter_map(|engine| engine.general());
    assert!(general.eq(cover::Engine::ALL.iter().copied()));
}

#[test]
fn an_engine_that_is_asked_for_is_the_one_that_runs() {
    let in_letters = puzzle(crate::cases::B).with_alphabet(quadrille::sudoku::Alphabet::Letters);
    for &engine in Engine::ALL.iter().filter(|&&engine| engine != Engine::Auto) {
        for &job in Job::ALL.iter().filter(|&&job| engine.supports(job) && job != Job::Resume) {
            if let Some(ended) = jobs::on_puzzle(&Solver::new().engine(engine), job, &in_letters) {
                assert_eq!(ended.unwrap().stats.engine, engine.name(), "{job:?}");
            }
        }
    }
}

#[test]
fn names_parse_back() {
    assert!(Engine::ALL.iter().all(|engine| engine.to_string().parse() == Ok(*engine)));
    assert!(cover::Engine::ALL.iter().all(|engine| engine.to_string().parse() == Ok(*engine)));
    assert!(Grade::ALL.iter().all(|grade| grade.to_string().parse() == Ok(*grade)));
    assert!(Symmetry::ALL.iter().all(|symmetry| symmetry.to_string().parse() == Ok(*symmetry)));
    assert_eq!("3/16".parse().ok(), Shard::new(3, 16));
    assert!("0/3".parse::<Shard>().is_err());
    assert!("lanes".parse::<cover::Engine>().unwrap_err().to_string().contains("one of auto, dlx"));
}
