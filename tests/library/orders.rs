//! Puzzles that are made to order.

use quadrille::sudoku::{
    Drawing, GenerateError, Generator, Pattern, Puzzle, Rating, Rules, Solver, Symmetry, Technique,
};

use crate::cases::P;
use crate::ratings::{generated, rating};
use crate::sudoku::puzzle;

fn plain(side: usize) -> Generator {
    Generator::new(&Rules::builder(side).build().unwrap(), 1)
}

/// Two puzzles, which are unique and do not depend on the threads.
fn two(generator: &Generator) -> Vec<Puzzle> {
    let puzzles = generated(generator, 2, 1).unwrap();
    assert!(puzzles.len() == 2 && puzzles == generated(generator, 2, 2).unwrap());
    assert!(puzzles.iter().all(|puzzle| puzzle.check().is_unique()));
    puzzles
}

fn rating_of(puzzle: &Puzzle) -> Rating {
    Solver::new().rate(puzzle).unwrap().value.rating.unwrap()
}

#[test]
fn the_clues_are_in_the_cells_of_the_pattern() {
    let pattern: Pattern = P.parse().unwrap();
    let generator =
        plain(9).pattern(pattern.clone()).add_rating_band(rating("7.0")..=rating("8.9"));
    for made in two(&generator) {
        assert_eq!(made.to_string().parse(), Ok(pattern.clone()));
        assert!((rating("7.0")..=rating("8.9")).contains(&rating_of(&made)));
    }
    assert!(matches!(
        generated(&plain(6).pattern(pattern.clone()), 1, 1),
        Err(GenerateError::PatternSize { .. })
    ));
    assert_eq!(
        generated(&plain(9).pattern(pattern).clues(30), 1, 1),
        Err(GenerateError::PatternAndClues)
    );
    assert!("x.?".parse::<Pattern>().is_err());
}

#[test]
fn few_clues_are_reached_among_neighbours() {
    assert!(two(&plain(9).clues(20)).iter().all(|made| made.givens().filled() == 20));
    for made in two(&plain(9).symmetry(Symmetry::Rotate180).clues_within(0..=22)) {
        let values = made.givens().values();
        assert!(made.givens().filled() <= 22);
        assert!(
            values.iter().zip(values.iter().rev()).all(|(&one, &other)| (one == 0) == (other == 0))
        );
    }
    assert!(matches!(
        generated(&plain(9).clues_within(3..=16), 1, 1),
        Err(GenerateError::Clues { clues: 16, .. })
    ));
}

#[test]
fn a_needed_technique_is_the_hardest() {
    for made in two(&plain(9).needs(Technique::XyWing)) {
        assert_eq!(Solver::new().rate(&made).unwrap().value.technique, Some(Technique::XyWing));
    }
    assert!(matches!(
        generated(&plain(9).needs(Technique::RuleOf45), 1, 1),
        Err(GenerateError::Technique { .. })
    ));
}

#[test]
fn every_kind_and_size_can_be_easy() {
    let mut generators =
        vec![plain(16), plain(6).killer(), Generator::new(&Rules::samurai().build().unwrap(), 1)];
    generators.extend(Drawing::ALL.iter().map(|&drawing| plain(6).draw(drawing)));
    for generator in generators {
        for made in two(&generator.add_rating_band(rating("1.5")..=rating("2.7"))) {
            assert!((rating("1.5")..=rating("2.7")).contains(&rating_of(&made)), "{made}");
        }
    }
}

#[test]
fn a_drawn_puzzle_has_no_spare_clue() {
    for &drawing in Drawing::ALL.iter().filter(|&&drawing| drawing != Drawing::KenKen) {
        for made in two(&plain(6).draw(drawing)) {
            assert!(made.rules().clues().next().is_some(), "{made}");
            assert_eq!(
                Solver::new().minimize_with_rules(&made, None).unwrap().value.puzzle(),
                Some(made)
            );
        }
    }
}

#[test]
fn each_kind_that_is_asked_for_stays() {
    for made in two(&plain(9).draw(Drawing::Arrow).draw(Drawing::Thermo).draw(Drawing::Sandwich)) {
        let has = |name| made.rules().iter().any(|rule| rule.name() == name);
        assert!(has("arrow") && has("thermo") && has("sandwich"), "{made}");
    }
}

#[test]
fn a_kenken_is_drawn_with_its_signs() {
    let kenken = puzzle("................ rules=latin,sum:5:r1c1+r1c2,product:6:r2c1+r2c2");
    let picture = kenken.to_svg(None);
    assert!(picture.contains(">5+<") && picture.contains(">6×<"), "{picture}");
}

#[test]
fn killers_have_few_cages_of_one_cell() {
    let killers = generated(&plain(9).killer(), 20, 1).unwrap();
    let cages = killers.iter().flat_map(|killer| killer.rules().iter());
    assert!(cages.filter(|cage| cage.cells().len() == 1).count() <= killers.len());
}

#[test]
fn small_puzzles_have_a_canonical_form() {
    // The full 4×4 grids fall into two classes.
    let grids = puzzle("................");
    let full = Solver::new()
        .solutions(&grids)
        .unwrap()
        .map(|grid| Puzzle::new(grids.rules(), grid.values()).unwrap());
    let forms = std::collections::BTreeSet::from_iter(
        full.map(|full| full.canonical().unwrap().to_string()),
    );
    assert!(forms.iter().eq(["1234341221434321", "1234341223414123"]));
    for (seed, made) in (0..).zip(generated(&plain(6), 10, 1).unwrap()) {
        assert_eq!(made.shuffled(seed).unwrap().canonical(), Some(made.canonical().unwrap()));
    }
    let key = |cells| puzzle(&".".repeat(cells)).canonical_key().unwrap();
    assert!(key(16) != key(36) && key(36) != key(81) && key(16) != key(81));
}
