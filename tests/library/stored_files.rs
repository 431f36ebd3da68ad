//! Checkpoints and shard results that a release wrote must open in every later release.
//!
//! tests/fixtures/stored has a folder for each release. Its files are never made again.

use std::time::Duration;

use quadrille::sudoku::{Puzzle, Rules, Solver};
use quadrille::tiling::Tiling;
use quadrille::{BigUint, Checkpoint, Count, SearchError, ShardResult, cover};

use crate::cases::with;
use crate::cover::parse;
use crate::instances::queens;
use crate::long_counts::{SPARSE, SPARSE_COUNT};
use crate::sudoku::puzzle;

fn stored(name: &str) -> String {
    std::fs::read_to_string(format!("tests/fixtures/stored/{name}")).unwrap()
}

/// A stored checkpoint that has counted some solutions, but not all.
fn half_done(name: &str) -> Checkpoint {
    let checkpoint: Checkpoint = stored(&format!("{name}.checkpoint")).parse().unwrap();
    assert!(matches!(checkpoint.count(), Count::AtLeast(some) if some > BigUint::ZERO), "{name}");
    checkpoint
}

fn assert_cover_resumes(name: &str, search: &cover::Search<'_>, total: u32) {
    let mut checkpoint = half_done(name);
    let refused = parse(&queens(9)).search().resume(&mut checkpoint, Duration::MAX, |_| ());
    assert!(matches!(refused, Err(SearchError::OtherProblem)), "{name}");
    let count = search.resume(&mut checkpoint, Duration::MAX, |_| ()).unwrap();
    assert_eq!(count.value, Count::Exactly(total.into()), "{name}");
}

fn assert_puzzle_resumes(name: &str, solver: &Solver, puzzle: &Puzzle, total: u32) {
    let mut checkpoint = half_done(name);
    let empty = Puzzle::empty(&Rules::builder(puzzle.rules().side()).build().unwrap());
    let refused = solver.resume(&empty, &mut checkpoint, Duration::MAX, |_| ());
    assert!(matches!(refused, Err(SearchError::OtherProblem)), "{name}");
    let count = solver.resume(puzzle, &mut checkpoint, Duration::MAX, |_| ()).unwrap();
    assert_eq!(count.value, Count::Exactly(total.into()), "{name}");
}

#[test]
fn checkpoints_of_covers_resume() {
    let problem = parse(include_str!("../../docs/examples/queens10.dlx"));
    assert_cover_resumes("first-release/queens10", &problem.search(), 724);
    for (name, total) in [
        ("first-release/bounded", 848_932),
        ("second-release/bounded", 848_932),
        // Written by the engine `dlx`.
        ("second-release/queens", 724),
        // Written by the engine `memo`.
        ("second-release/dominoes", 12_988_816),
    ] {
        let problem = parse(&stored(&format!("{name}.dlx")));
        assert_cover_resumes(name, &problem.search(), total);
    }
}

#[test]
fn a_checkpoint_of_a_tiling_resumes() {
    let tiling: Tiling = stored("second-release/soma.tiles").parse().unwrap();
    assert_cover_resumes("second-release/soma", &tiling.search(), 11_520);
}

#[test]
fn checkpoints_of_plain_puzzles_resume() {
    for name in ["first-release/sudoku", "second-release/sudoku"] {
        assert_puzzle_resumes(name, &Solver::new(), &puzzle(SPARSE), SPARSE_COUNT);
    }
}

#[test]
fn checkpoints_of_variants_resume() {
    for (name, total) in [
        ("first-release/killer", 8292),
        ("first-release/apart", 25_685),
        ("second-release/killer", 8292),
    ] {
        let variant = puzzle(&stored(&format!("{name}.txt")));
        assert_puzzle_resumes(name, &Solver::new().threads(2), &variant, total);
    }
}

#[test]
fn shard_results_merge() {
    for name in ["first-release/queens10.shards", "second-release/queens.shards"] {
        let results = Vec::from_iter(stored(name).lines().map(|line| line.parse().unwrap()));
        assert_eq!(ShardResult::merge(&results), Ok(724u32.into()), "{name}");
    }
}

#[test]
fn a_changed_digit_or_a_cut_is_noticed() {
    let text = stored("first-release/queens10.checkpoint");
    for (at, _) in text.match_indices(['1', '7']) {
        assert!(with(&text, at, '2').parse::<Checkpoint>().is_err());
        assert!(text[..at].parse::<Checkpoint>().is_err());
    }
}
