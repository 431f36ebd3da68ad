//! Checks the engine against a naive oracle, at every vector level.

use std::sync::LazyLock;
use std::time::Duration;

use rand::rngs::ChaCha8Rng;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};

use super::*;
use crate::runtime::Cancel;

const EASY: &str =
    "001000600059002000400006002000870010200090007040053000800500006000100790004000500";
const EASY_SOLVED: &str =
    "721935684659482371438716952396874215285691437147253869873529146562148793914367528";
/// By Arto Inkala.
const HARD: &str =
    "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";
const FIVE_SOLUTIONS: &str =
    "6.......9.1.4..36..7.9.31......498...2.....3...863......13.4.7..46..7.2.7.....5.4";
/// No solution, though few clues and no clash. It is from Peter Norvig's essay on Sudoku.
const SPARSE: &str =
    ".....5.8....6.1.43..........1.5........1.6...3.......553.....61........4.........";

static UNLIMITED: LazyLock<Budget> = LazyLock::new(Budget::new);

fn digits(text: &str) -> [u8; 81] {
    let mut digits = [0; 81];
    for (digit, symbol) in digits.iter_mut().zip(text.chars()) {
        *digit = symbol.to_digit(10).unwrap_or(0) as u8;
    }
    digits
}

fn request(limit: u64) -> Request<'static> {
    let level = VectorLevel::best();
    Request { level, limit, keep: 2, budget: &UNLIMITED }
}

/// The findings, which must be the same at every level.
fn answers(starts: &[Start], request: &Request) -> Vec<Finding> {
    with_solutions(starts, request).findings
}

fn with_solutions(starts: &[Start], request: &Request) -> Answers {
    let expected = solve(starts, request);
    for level in VectorLevel::available() {
        assert_eq!(solve(starts, &Request { level, ..*request }), expected, "{}", level.name());
    }
    expected
}

fn answer(text: &str, request: &Request) -> Finding {
    answers(&[Start::Givens(&digits(text))], request).remove(0)
}

/// Every solution, by plain backtracking on the cell with the fewest candidates.
fn oracle(sets: [u16; 81], mut grid: [u8; 81], solutions: &mut Vec<[u8; 81]>) {
    let blanks = (0..81).filter(|&cell| grid[cell] == 0);
    let Some(cell) = blanks.min_by_key(|&cell| sets[cell].count_ones()) else {
        solutions.push(grid);
        return;
    };
    let houses = |cell: usize| [cell / 9, cell % 9, cell / 27 * 3 + cell % 9 / 3];
    for bit in (0..9).filter(|bit| sets[cell] >> bit & 1 == 1) {
        let mut rest = sets;
        for (peer, set) in rest.iter_mut().enumerate() {
            if houses(cell).iter().zip(houses(peer)).any(|(&a, b)| a == b) {
                *set &= !(1 << bit);
            }
        }
        grid[cell] = bit + 1;
        oracle(rest, grid, solutions);
    }
}

fn candidates(givens: &[u8; 81]) -> [u16; 81] {
    givens.map(|digit| if digit == 0 { 0x1ff } else { 1 << (digit - 1) })
}

/// Parts of a solved grid, from sparse to full, a third of them with a cell overwritten.
fn random_givens(count: usize) -> Vec<[u8; 81]> {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let puzzle = |index| {
        let density = [0.42, 0.5, 0.6, 1.0][index % 4];
        let mut givens =
            digits(EASY_SOLVED).map(|digit| digit * u8::from(rng.random_bool(density)));
        if index % 3 == 0 {
            givens[rng.random_range(0..81)] = rng.random_range(1..=9);
        }
        givens
    };
    (0..count).map(puzzle).collect()
}

fn assert_matches_oracle(starts: &[Start], sets: &[[u16; 81]]) {
    let mut verdicts_seen = [false; 3];
    let answers = with_solutions(starts, &request(u64::MAX));
    for (puzzle, (answer, &sets)) in answers.findings.iter().zip(sets).enumerate() {
        let mut solutions = Vec::new();
        oracle(sets, [0; 81], &mut solutions);
        assert_eq!((answer.found, answer.end), (solutions.len() as u64, End::Exhausted));
        let kept = answers.solutions(puzzle);
        assert_eq!(kept.len(), solutions.len().min(2));
        assert!(kept.iter().all(|solution| solutions.contains(solution)));
        assert!(kept.len() < 2 || kept[0] != kept[1]);
        verdicts_seen[kept.len()] = true;
    }
    assert_eq!(verdicts_seen, [true; 3]);
}

#[test]
fn givens_agree_with_the_oracle() {
    let puzzles = random_givens(400);
    let starts: Vec<_> = puzzles.iter().map(Start::Givens).collect();
    assert_matches_oracle(&starts, &puzzles.iter().map(candidates).collect::<Vec<_>>());
}

#[test]
fn candidates_agree_with_the_oracle() {
    let mut rng = ChaCha8Rng::seed_from_u64(2);
    let mut puzzles: Vec<_> = random_givens(300).iter().map(candidates).collect();
    for sets in &mut puzzles {
        for _ in 0..rng.random_range(0..8) {
            sets[rng.random_range(0..81)] &= !(1 << rng.random_range(0..9));
        }
    }
    assert_matches_oracle(&puzzles.iter().map(Start::Candidates).collect::<Vec<_>>(), &puzzles);
}

#[test]
fn an_answer_does_not_depend_on_the_batch() {
    let mut puzzles = random_givens(100);
    let mut rng = ChaCha8Rng::seed_from_u64(3);
    // These have dead ends, and are enough to fill the scoring queue.
    puzzles.extend((0..100).map(|_| {
        let mut labels = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9];
        labels[1..].shuffle(&mut rng);
        digits(HARD).map(|digit| labels[usize::from(digit)])
    }));
    let starts: Vec<_> = puzzles.iter().map(Start::Givens).collect();
    let together = answers(&starts, &request(3));
    let without_solutions = answers(&starts, &Request { keep: 0, ..request(3) });
    for ((start, expected), bare) in starts.iter().zip(together).zip(without_solutions) {
        assert_eq!((bare.found, bare.guesses), (expected.found, expected.guesses));
        assert_eq!(answers(&[*start], &request(3)), [expected]);
    }
    assert_eq!(answers(&[], &request(1)), []);
}

#[test]
fn counting_stops_at_the_limit() {
    for (limit, found, end) in [(4, 4, End::Limit), (5, 5, End::Limit), (6, 5, End::Exhausted)] {
        let answer = answer(FIVE_SOLUTIONS, &request(limit));
        assert_eq!((answer.found, answer.end), (found, end));
    }
    let empty = answer("", &request(5000));
    assert_eq!((empty.found, empty.end), (5000, End::Limit));
    assert_eq!(
        with_solutions(&[Start::Givens(&digits(EASY))], &request(2)).solutions(0),
        [digits(EASY_SOLVED)]
    );
}

#[test]
fn a_sparse_contradiction_is_refuted_or_given_up() {
    let mut givens = digits(SPARSE);
    let mut ends = Vec::new();
    for _ in 0..4 {
        givens = std::array::from_fn(|cell| givens[9 * (8 - cell % 9) + cell / 9]);
        let answer = answers(&[Start::Givens(&givens)], &request(2)).remove(0);
        assert_eq!(answer.found, 0);
        ends.push(answer.end);
    }
    assert!(ends.iter().all(|end| matches!(end, End::Thrashed | End::Exhausted)));
    assert!(ends.contains(&End::Thrashed));
}

#[test]
fn a_stopped_search_says_why() {
    let under = |text, budget: Budget| answer(text, &Request { budget: &budget, ..request(2) });
    let few = under("", Budget::new().nodes(4));
    assert_eq!((few.guesses, few.end), (3, End::Stopped(Stop::Nodes)));
    assert_eq!(under("", Budget::new().time(Duration::ZERO)).end, End::Stopped(Stop::Time));
    let cancel = Cancel::new();
    cancel.cancel();
    assert_eq!(under(EASY, Budget::new().cancel(&cancel)).end, End::Stopped(Stop::Cancelled));
}
