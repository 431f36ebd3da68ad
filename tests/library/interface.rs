//! Puzzles, covers and tilings through the one trait of jobs, and the loop that saves a count.

use std::ops::ControlFlow;
use std::time::Duration;

use quadrille::cover::{Format, NumberedBuilder, Problem, Use};
use quadrille::sudoku::{Puzzle, Solver};
use quadrille::tiling::Tiling;
use quadrille::{
    Budget, Count, Jobs, ResumableCount, ResumeError, Sampling, SearchError, Shard, ShardResult,
    Stop,
};
use serde_json::json;

fn exactly(count: u32) -> Count {
    Count::Exactly(count.into())
}

fn four_covers() -> Problem {
    "a b\n a\n a\n b\n b".parse().unwrap()
}

fn assert_every_job_agrees(jobs: &mut dyn Jobs<Solution = String>, total: u32) {
    let all = Vec::from_iter(jobs.solutions().unwrap());
    assert_eq!(all.len(), total as usize);
    assert_eq!(jobs.count().unwrap().value, exactly(total));
    assert!(all.contains(&jobs.solve().unwrap().value.solution().unwrap()));
    assert_eq!(jobs.check().unwrap().value.into_solutions().len(), 2);
    assert!(jobs.sample(5, 1).unwrap().value.iter().all(|sample| all.contains(sample)));
    assert!(jobs.estimate(Sampling::new(1)).unwrap().value.is_reliable);

    let mut visited = Vec::new();
    let mut visit = |solution| {
        visited.push(solution);
        ControlFlow::Continue(())
    };
    assert_eq!(jobs.for_each(&mut visit).unwrap().value, exactly(total));
    let classes = jobs.for_each_distinct(&mut visit).unwrap().value;
    let counted = jobs.count_distinct().unwrap().value;
    assert_eq!(
        (classes.count, classes.total, classes.group_order),
        (counted.count, counted.total, counted.group_order)
    );
    assert!(visited.iter().all(|solution| all.contains(solution)));

    let mut results = Vec::new();
    for index in 1..=3 {
        let count = ResumableCount::new(Shard::new(index, 3).unwrap());
        let run = count.run(jobs, &mut |error| panic!("{error}")).unwrap();
        assert_eq!(run.result.count(), run.outcome.value);
        results.push(run.result);
    }
    assert_eq!(ShardResult::merge(&results), Ok(total.into()));

    *jobs.budget_mut() = Budget::new().solutions(2);
    let mut limited = jobs.solutions().unwrap();
    assert_eq!(limited.by_ref().count(), 2);
    assert_eq!(limited.stopped(), Some(Stop::Solutions));
    assert!(!limited.stats().engine.is_empty());
}

#[test]
fn every_kind_of_problem_offers_every_job() {
    let puzzle: Puzzle = "1234............".parse().unwrap();
    let solver = Solver::new();
    assert_every_job_agrees(&mut solver.search(&puzzle).map_solutions(|grid| grid.to_string()), 12);
    let problem = four_covers();
    assert_every_job_agrees(&mut problem.search().map_solutions(|cover| cover.to_string()), 4);
    let tiling: Tiling = "board 2x3\npiece domino *\n##".parse().unwrap();
    assert_every_job_agrees(
        &mut tiling.search().map_solutions(|cover| tiling.draw(&cover) + &cover.to_string()),
        3,
    );
}

#[test]
fn a_file_of_another_count_is_left_untouched() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("run");
    let run = |shard, problem: &Problem| {
        ResumableCount::new(shard)
            .file(&path)
            .run(&mut problem.search(), &mut |error| panic!("{error}"))
    };
    run(Shard::WHOLE, &four_covers()).unwrap().last_save.unwrap();
    let saved = std::fs::read(&path).unwrap();

    let other_shard = run(Shard::new(1, 2).unwrap(), &four_covers());
    assert!(matches!(other_shard, Err(ResumeError::OtherShard { .. })));
    let other_problem = run(Shard::WHOLE, &"a\n a".parse().unwrap());
    assert!(matches!(other_problem, Err(ResumeError::Search(SearchError::OtherProblem))));
    assert_eq!(std::fs::read(&path).unwrap(), saved);
    assert_eq!(run(Shard::WHOLE, &four_covers()).unwrap().outcome.value, exactly(4));
}

#[test]
fn a_file_that_cannot_be_written_is_reported_before_the_count() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("missing").join("run");
    let count = ResumableCount::new(Shard::WHOLE).file(path).save_every(Duration::ZERO);
    let run = count.run(&mut four_covers().search(), &mut |error| panic!("{error}"));
    assert!(matches!(run, Err(ResumeError::FirstSave(_))));
}

#[test]
fn ranges_are_shared_out_once_each_and_accepted_in_order() {
    for length in [0, 1, 100, 100_003] {
        let mut accepted = Vec::new();
        Solver::new().threads(3).share_out(length, Vec::from_iter, |part| {
            accepted.extend(part);
            ControlFlow::Continue(())
        });
        assert_eq!(accepted, Vec::from_iter(0..length));
    }
}

#[test]
fn an_outcome_without_keys_serializes_under_value() {
    let problem: Problem = "a\n a |3".parse().unwrap();
    assert_eq!(json!(problem.search().sample(2, 1).unwrap())["value"], json!(["1", "1"]));
    assert_eq!(json!(problem.search().cheapest(1).unwrap())["costs"], json!(["3"]));
    assert_eq!(json!(problem.search().analyze().unwrap())["always"], json!([0]));
}

#[test]
fn a_problem_from_numbers_is_the_one_that_its_text_states() {
    let mut builder = NumberedBuilder::new(&[1..=1, 0..=2], 1).unwrap();
    builder.option([(2, Use::Colour(9)), (0, Use::Times(1))], -4).unwrap();
    builder.option([(1, Use::Times(2)), (2, Use::Colour(5))], 3).unwrap();
    let built = builder.build().unwrap();
    let read = Format::Dlx.read("a 0:2|b | c\n c:9 a |-4\n 2|b c:5 |3".as_bytes()).unwrap();
    assert!(built.problem.options().map(|option| option.cost()).eq([-4, 3]));
    let start = |problem: &Problem| problem.search().checkpoint(Shard::WHOLE).unwrap().value;
    assert_eq!(start(&built.problem), start(&read.problem));

    assert!(NumberedBuilder::new(&[std::ops::RangeInclusive::new(1, 0)], 0).is_err());
    assert!(NumberedBuilder::new(&[1..=1], 0).unwrap().option([(1, Use::Times(1))], 0).is_err());
}
