//! Ratings, their steps, and puzzles that are made to a rating.

use std::collections::{BTreeSet, HashSet};
use std::ops::ControlFlow;

use quadrille::sudoku::{
    Candidate, CanonicalSet, Cell, GenerateError, Generator, Puzzle, Rated, Rating, Rules, Solver,
    Symmetry, Technique,
};
use quadrille::{Budget, Stop};

use crate::cases::{M2, P, S, W, with};
use crate::sudoku::puzzle;

/// A puzzle for each part of the scale, as the program Sukaku Explainer rates it.
const RATED: [(&str, &str); 32] = [
    ("1.2", "......7.9.8.376.4....1.....2.975..167.1.625.46.89...2.3965184........6.........53"),
    ("1.5", "5.1.....99.62....7.2...36.....6.94...6.....5...35.4.....58...4.8....73.53.....8.2"),
    ("1.7", "2.7...1....3....8.....9..5....2.9.....5.3..9.1...5.4...5.38........2.7....1..756."),
    ("2.0", ".8...............1...5..4.3.9.....6....1.2.8.4.6..........89...1.5.........4....."),
    ("2.3", "2.794.....8....9.......5.....2.....3....5..189.6..37.24........1....25.....8....7"),
    ("2.5", "9..275.1..7..43..8..2.........6.8..7...4...2..2.7...3...5.....231798............."),
    ("2.6", ".87.5.4...6......5....4...9....1....1.....8..62.....91..63....2.1..2.3..9.....51."),
    ("2.8", "3.54.6.....4..863.8..7....5.......6...7...593.231..8....1.8.............579....1."),
    ("3.0", ".....7.3.....9..171.45.3.9..92......4.8...9.1......85..2.9.43.663..5.....4.2....."),
    ("3.2", "9.7.....3.....3.2...31.8.67...781..6.6.......5...4................825.31..1....79"),
    ("3.4", "...8.7........2.....3....54..5....7............96..8.....93..........7..68.....4."),
    ("3.6", "36.........1....7..74.3.1.....85.9.........43.....9.8....5....1.17..25.4..8.1..2."),
    ("4.0", "8...7..5.63....7.11..6.9......5..4..3....1....8..2.........5......2..5..26..13..9"),
    ("4.2", "...2.74...1.64...7..93......8...3.1...3........7...5...9..21.8.8.....6....29..7.."),
    ("4.4", "...2....6.....73..6.58..9.74..958............3..7.6....4.......9..6.4..3..2..17.9"),
    ("4.5", ".3.....826.......97.4.93......6...1.28....6..........45....2.......4..95.9..1..38"),
    ("4.6", "...45..9.....7.5..8..2....4.....2..996.....8...5..67....8.6..1.7......4....985..."),
    ("5.0", "...2...6..8.1.64.27.............368.....4......5...9.3...5..8...4.6.7...579.1...."),
    ("5.2", ".281..4.7.7.3...2....2.8..6..6...5..1.94.....8....5..........3....56......7..2..1"),
    ("5.6", "............62..7...7...1.35...126..13.9.5.27..286...48.3...7...4..39............"),
    ("5.9", ".4.5.......3..8....1.7..4.2.........6.9.45...5...7.3.43.4.17.9..6.3......9.6..513"),
    ("6.2", "4.1...5......1...89..3....6.7..4...5..6.8.........58.4.2.8.4..3.1......7......48."),
    ("6.5", "..5...68......4...9..7.8.....1.....22...17..5.69......8......5..26.8..17...5..4.."),
    ("6.6", "6.5...2......49....9.5...1.......197....2....3....86....1.7..8..8..923...39..1..."),
    ("6.8", ".7.45....65..2...8..9..7...468....1.2...9...4.1....237...7..8..7...3..46....64.9."),
    ("7.0", "...6..7.9..3..9..2.2....6..9..85.........4..5..7...34....4.....36..8....2..1.69.."),
    ("7.3", ".4....6....13....4..3.2..9...51....8..8.7..1..9....2..3....2.6.7....5.8...483...."),
    ("7.7", "5.......7....9..2...13.......6...3..2...7............47......9..4..........6.31.."),
    ("8.3", "....72...71..5..3...9..4.........6.1.3.7..59..5...134.36...5..28..4......91..7..."),
    ("8.5", ".3......8.5..29...7.6......48.6.1....6.3.2.8....5.8.91......5.7...25..1.3......4."),
    ("8.8", "............423.5.1...6..28.5.6......83..7.6.4......758.75....6.2...8..1....9...."),
    ("9.1", "5....96...........2..4....7..6...9......3.......2...8...........89..6......35...2"),
];
/// AI Escargot, by Arto Inkala.
pub const VERY_HARD: &str =
    "1....7.9..3..2...8..96..5....53..9...1..8...26....4...3......1..4......7..7...3..";

pub fn rating(text: &str) -> Rating {
    text.parse().unwrap()
}

fn rate(puzzle: &Puzzle) -> Rated {
    Solver::new().rate_with_steps(puzzle).unwrap().value
}

pub fn generated(
    generator: &Generator,
    count: u64,
    threads: usize,
) -> Result<Vec<Puzzle>, GenerateError> {
    let mut puzzles = Vec::new();
    Solver::new().threads(threads).generate(generator, count, |puzzle| {
        puzzles.push(puzzle);
        ControlFlow::Continue(())
    })?;
    Ok(puzzles)
}

#[test]
fn ratings_are_those_of_sudoku_explainer() {
    for (expected, text) in RATED {
        assert_eq!(
            Solver::new().rate(&puzzle(text)).unwrap().value.rating,
            Some(rating(expected)),
            "{text}"
        );
    }
    assert!(rate(&puzzle(VERY_HARD)).rating >= Some(rating("9.5")));
    assert_eq!(rate(&puzzle(S)).rating, Some(Rating::ZERO));
    assert_eq!(rate(&puzzle(&with(S, 3, '.'))).rating, Some(rating("1.0")));
}

fn sees(a: Cell, b: Cell) -> bool {
    a.row == b.row || a.column == b.column || (a.row / 3, a.column / 3) == (b.row / 3, b.column / 3)
}

/// Replays the steps on a plain set of candidates, and adds their techniques to `seen`.
fn assert_sound(puzzle: &Puzzle, seen: &mut HashSet<Technique>) {
    let rated = rate(puzzle);
    let solution = puzzle.solve().unwrap();
    let is_true = |candidate: &Candidate| solution.get(candidate.cell) == Some(candidate.value);
    let all = solution.cells().flat_map(|cell| (1..=9).map(move |value| Candidate { cell, value }));
    let mut left = BTreeSet::from_iter(all);
    let place = |left: &mut BTreeSet<Candidate>, placed: Candidate| {
        assert!(is_true(&placed) && left.contains(&placed), "{puzzle}: {placed:?}");
        left.retain(|other| {
            other.cell != placed.cell
                && (other.value != placed.value || !sees(placed.cell, other.cell))
        });
    };
    for cell in solution.cells() {
        if let Some(value) = puzzle.givens().get(cell) {
            place(&mut left, Candidate { cell, value });
        }
    }
    for step in &rated.steps {
        assert!(
            step.placed.is_some() == step.removed.is_empty() && !step.cells.is_empty(),
            "{puzzle}: {step:?}"
        );
        for removed in &step.removed {
            let was_left = left.remove(removed);
            assert!(!is_true(removed) && was_left, "{puzzle}: {step:?}");
        }
        if let Some(placed) = step.placed {
            place(&mut left, placed);
        }
        if step.rating <= rating("1.5")
            && let Some((_, house)) = step.reason.split_once(" in ")
        {
            let Cell { row, column } = step.placed.unwrap().cell;
            let houses = [("row", row), ("column", column), ("box", row / 3 * 3 + column / 3)];
            assert!(
                houses.iter().any(|(kind, number)| house == format!("{kind} {}", number + 1)),
                "{step:?}"
            );
        }
        seen.insert(step.technique);
    }
    let hardest = if left.is_empty() {
        rated.steps.iter().map(|step| step.rating).max()
    } else {
        Some(Rating::BEYOND)
    };
    assert_eq!(rated.rating, hardest);
}

#[test]
fn no_step_removes_a_digit_of_the_solution() {
    let random = Generator::new(&Rules::standard(), 16);
    let mut seen = HashSet::new();
    let hard = random.clone().add_rating_band(rating("4.5")..=Rating::BEYOND);
    let known = RATED.iter().map(|&(_, text)| text).chain([VERY_HARD]).map(puzzle);
    let mut puzzles = generated(&random, 200, 2).unwrap();
    puzzles.extend(generated(&hard, 400, 2).unwrap());
    puzzles.extend(known);
    for puzzle in puzzles {
        assert_sound(&puzzle, &mut seen);
    }
    assert!(seen.len() >= 32, "{seen:?}");
}

#[test]
fn equivalent_puzzles_have_the_same_rating() {
    let hard =
        Generator::new(&Rules::standard(), 17).add_rating_band(rating("6.5")..=Rating::BEYOND);
    for (seed, puzzle) in (0..).zip(generated(&hard, 60, 2).unwrap()) {
        let original = rate(&puzzle);
        let shuffled = rate(&puzzle.shuffled(seed).unwrap());
        let ratings = |rated: &Rated| Vec::from_iter(rated.steps.iter().map(|step| step.rating));
        assert_eq!(ratings(&original), ratings(&shuffled));
        assert_eq!((original.rating, original.technique), (shuffled.rating, shuffled.technique));
    }
}

#[test]
fn only_a_unique_puzzle_has_a_rating() {
    for (text, verdict) in [(M2, "multiple"), (W, "none")] {
        let rated = rate(&puzzle(text));
        assert_eq!((rated.rating, rated.verdict.name(), rated.steps.len()), (None, verdict, 0));
    }
    let stopped = Solver::new().budget(Budget::new().nodes(30)).rate(&puzzle(P)).unwrap();
    assert_eq!((stopped.value.rating, stopped.stopped), (None, Some(Stop::Nodes)));
}

#[test]
fn ratings_read_back() {
    for text in ["0.0", "1.2", "10.1", ">=9.5"] {
        assert_eq!(rating(text).to_string(), text);
    }
    assert!(rating("7") == rating("7.0") && rating("10.1") < Rating::BEYOND);
    assert!(
        ["", "4.25", "4.", "-1", "+4", "4.+2", "99.0", "hard"]
            .iter()
            .all(|text| text.parse::<Rating>().is_err())
    );
}

#[test]
fn puzzles_are_made_in_their_bands() {
    let bands = [("1.2", "1.5"), ("4.2", "4.4"), ("2.3", "2.3"), ("7.0", ">=9.5")]
        .map(|(least, most)| rating(least)..=rating(most));
    let plain = Generator::new(&Rules::standard(), 1).symmetry(Symmetry::Rotate180);
    let mut generator = plain.clone();
    for band in &bands {
        generator = generator.add_rating_band(band.clone());
    }
    let puzzles = generated(&generator, 12, 1).unwrap();
    assert!(puzzles.len() == 12 && puzzles == generated(&generator, 12, 2).unwrap());
    for (index, puzzle) in puzzles.iter().enumerate() {
        assert!(bands[index / 3].contains(&rate(puzzle).rating.unwrap()));
    }
    for (least, most) in [("1.3", "1.4"), ("4.4", "4.2"), ("6.3", "6.4")] {
        let impossible = plain.clone().add_rating_band(rating(least)..=rating(most));
        assert!(matches!(generated(&impossible, 1, 1), Err(GenerateError::Rating { .. })));
    }
    let distinct_killers = plain.killer().distinct_from(CanonicalSet::new());
    assert_eq!(generated(&distinct_killers, 1, 1), Err(GenerateError::NotPlain));
}

#[test]
fn a_puzzle_that_is_known_is_not_made_again() {
    let plain = Generator::new(&Rules::standard(), 2);
    let mut known = CanonicalSet::new();
    let earlier = generated(&plain, 10, 1).unwrap();
    known.insert(earlier[4].shuffled(9).unwrap().canonical_key().unwrap());
    let generator = plain.distinct_from(known.clone());
    let later = generated(&generator, 10, 1).unwrap();
    assert!(
        later.len() == 10
            && later[..4] == earlier[..4]
            && later == generated(&generator, 10, 2).unwrap()
    );
    for puzzle in &later {
        assert!(known.insert(puzzle.canonical_key().unwrap()));
    }
}

#[test]
fn keys_differ_just_where_forms_do() {
    // Puzzles that differ in one or two cells.
    let mut keys = CanonicalSet::new();
    let mut forms = HashSet::new();
    for (first, second) in
        (0..81).flat_map(|first| (first..81).step_by(7).map(move |second| (first, second)))
    {
        let blanked = with(P, first, '.');
        let text = with(&blanked, second, S.as_bytes()[second].into());
        let puzzle = puzzle(&text);
        assert_eq!(
            keys.insert(puzzle.canonical_key().unwrap()),
            forms.insert(puzzle.canonical().unwrap().to_string())
        );
    }
    assert!(keys.len() == forms.len() && keys.len() > 100);
}

#[test]
fn each_position_is_the_one_before_with_its_step_taken() {
    for (_, text) in &RATED[..24] {
        let puzzle = puzzle(text);
        let rated = Solver::new().rate_with_steps(&puzzle).unwrap().value;
        let positions = rated.positions();
        let solution = puzzle.solve().unwrap();
        assert_eq!(positions.len(), rated.steps.len() + 1);
        for (step, [before, after]) in rated.steps.iter().zip(positions.array_windows()) {
            let allows = |position: &Puzzle, cell, value| {
                position.allowed(cell).any(|allowed| allowed == value)
            };
            for &Candidate { cell, value } in &step.removed {
                assert!(allows(before, cell, value) && !allows(after, cell, value));
            }
            if let Some(Candidate { cell, value }) = step.placed {
                assert_eq!(
                    [before, after].map(|position| position.givens().get(cell)),
                    [None, Some(value)]
                );
            }
            assert!(solution.cells().all(|cell| allows(after, cell, solution.get(cell).unwrap())));
        }
        assert_eq!(positions.last().unwrap().givens(), &solution);
    }
}

#[test]
fn a_bound_is_within_only_the_ranges_that_are_certain_to_hold_it() {
    let from = |least| rating(least)..=Rating::BEYOND;
    for least in ["0.0", "9.5", ">=9.5"] {
        assert!(Rating::BEYOND.is_within(&from(least)));
    }
    assert!(!Rating::BEYOND.is_within(&from("9.6")));
    assert!(!Rating::BEYOND.is_within(&(rating("9.0")..=rating("12.0"))));
    assert!(rating("9.8").is_within(&from("9.6")));
    assert!(!rating("9.5").is_within(&from("9.6")));
}
