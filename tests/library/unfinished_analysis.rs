//! An analysis that runs out of nodes keeps the verdict that it has reached.

use quadrille::sudoku::{self, Puzzle, Solver};
use quadrille::{Budget, Stop, cover};

use crate::cover::parse;

#[test]
fn a_puzzle_keeps_its_verdict() {
    let cases = [
        ("................ rules=cage:5:r1c1+r1c2,cage:6:r1c3+r1c4", "none"),
        ("....42.....41...", "unique"),
        ("1234341221434321 rules=diagonal", "none"),
        ("12343412........", "multiple"),
    ];
    for (text, expected) in cases {
        let puzzle: Puzzle = text.parse().unwrap();
        let enough = Solver::new().check(&puzzle).unwrap().stats.nodes + 1;
        let solver = Solver::new().budget(Budget::new().nodes(enough));
        let outcome = solver.analyze(&puzzle).unwrap();
        let sudoku::Analysis::Unfinished(verdict) = outcome.value else { panic!("{outcome:?}") };
        assert_eq!((verdict.name(), outcome.stopped), (expected, Some(Stop::Nodes)));
    }
}

#[test]
fn a_cover_keeps_its_verdict() {
    let analyze = |text: &str| {
        let problem = parse(text);
        let enough = problem.search().check().unwrap().stats.nodes;
        problem.search().budget(Budget::new().nodes(enough)).analyze().unwrap().value
    };
    assert_eq!(analyze("a b c\na\nb\nc\na b\nb c\na c"), cover::Analysis::Unfinished);
    assert!(matches!(analyze("a b c\na b\nb c\nc"), cover::Analysis::Unique(_)));
    assert!(matches!(analyze("a b c\na b\nb c\na c"), cover::Analysis::None(_)));
}
