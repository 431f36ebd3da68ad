//! The moves of dancing links, replayed on a plain list of options.

use quadrille::cover::DanceStep;
use quadrille::{Budget, SearchError, Stop};
use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

use crate::cover_oracle::Model;

/// The covers that the moves reach. Each move must be true of the options that are left.
fn replay(model: &Model, steps: &[DanceStep]) -> Vec<Vec<usize>> {
    let mut is_live = vec![true; model.options.len()];
    let mut tried = Vec::new();
    let mut covered = Vec::new();
    let mut covers = Vec::new();
    let has =
        |option: usize, item| model.options[option].entries.iter().any(|entry| entry.item == item);
    for step in steps {
        let left =
            |item| Vec::from_iter((0..is_live.len()).filter(|&o| is_live[o] && has(o, item)));
        match step {
            DanceStep::Choose { item, options, .. } => assert_eq!(*options, left(*item)),
            DanceStep::DeadEnd { item, .. } => assert!(left(*item).is_empty()),
            DanceStep::Cover { item, is_coloured, hidden, .. } => {
                assert!(*is_coloured || *hidden == left(*item));
                for &option in hidden {
                    assert!(is_live[option]);
                    is_live[option] = false;
                }
                covered.push((*item, hidden));
            }
            DanceStep::Uncover { item, restored, .. } => {
                assert_eq!(covered.pop(), Some((*item, restored)));
                for &option in restored {
                    is_live[option] = true;
                }
            }
            DanceStep::Try { option, .. } => tried.push(*option),
            DanceStep::TakeBack { option, .. } => assert_eq!(tried.pop(), Some(*option)),
            DanceStep::Solution { options, .. } => {
                let mut cover = tried.clone();
                cover.sort();
                assert!(options.len() == cover.len() && options.iter().all(|o| cover.contains(o)));
                covers.push(cover);
            }
            _ => unreachable!(),
        }
    }
    assert!(tried.is_empty() && covered.is_empty());
    covers.sort();
    covers
}

#[test]
fn the_moves_are_true_and_reach_every_cover() {
    let mut rng = ChaCha8Rng::seed_from_u64(7);
    let mut covers = 0;
    for case in 0..1000 {
        let primaries = rng.random_range(1..6);
        let options = rng.random_range(1..12);
        let mut model = Model::random(&mut rng, case % 4, primaries, options);
        // An option without a primary item is in no cover, and no move names it.
        model.options.retain(|option| option.entries.iter().any(|entry| entry.item < primaries));
        let steps = model.problem().dance(&Budget::new()).unwrap().value;
        let reached = replay(&model, &steps);
        assert_eq!(reached, model.covers(), "{model:?}");
        covers += reached.len();
    }
    assert!(covers > 500);
}

#[test]
fn a_budget_cuts_the_dance_short_and_bounds_are_refused() {
    let dance = |text: &str| crate::cover::parse(text).dance(&Budget::new().nodes(3));
    assert_eq!(dance("a b\na\na\na\nb\nb\nb").unwrap().stopped, Some(Stop::Nodes));
    assert!(matches!(dance("1:2|a\na"), Err(SearchError::UnsupportedBounds)));
}
