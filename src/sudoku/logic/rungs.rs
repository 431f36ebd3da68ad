//! The orders in which techniques are tried, and how hard a climb was.

use super::deduction::{Contradiction, Deduction, End, Reason};
use super::grade::Grade;
use super::ladder::Rung::{Any, Nine};
use super::ladder::{Ladder, Rung};
use super::marks::BOXES;
use super::rating::Rating;
use super::technique::Technique;
use super::techniques::{
    aligned, chain, fish, forcing, grave, hidden_set, hidden_single, locked, naked_set,
    naked_single, trial, unique_loop, wing,
};
use crate::runtime::{Meter, Stop};
use crate::sudoku::grid::Grid;
use crate::sudoku::model::Puzzle;

/// The rungs of `explain` and the `logic` engine, as far as one grade needs them.
///
/// Each step holds in every solution, so a grid that they fill is the only one. No step ever disables
/// another, so the grade does not depend on how the puzzle is turned or labelled.
pub(crate) fn of_grade(highest: Grade) -> impl Iterator<Item = Rung> + Clone {
    trial::SINGLES.into_iter().chain((highest >= Grade::Trial).then_some(Any(trial::find)))
}

/// The hardest of those rungs that it took to come to this end.
pub(crate) fn grade(steps: &[Deduction], end: End) -> Option<Grade> {
    let last = match end {
        End::Solved | End::Broken(Contradiction::NoCandidate { .. }) => Grade::NakedSingle,
        End::Broken(Contradiction::NoPlace { .. }) => Grade::HiddenSingle,
        End::Stalled => Grade::Search,
        End::Stopped => return None,
    };
    let grade = |step: &Deduction| match step {
        Deduction::Single(single) => single.reason.grade(),
        Deduction::Pattern(_) => Grade::Search,
    };
    steps.iter().map(grade).chain([last]).max()
}

/// The `logic` engine: the only solution, unless there is none or the meter says why not.
pub(crate) fn deduce(puzzle: &Puzzle, meter: &mut Meter) -> Option<Grid> {
    let mut ladder = Ladder::new(puzzle);
    match ladder.climb(of_grade(Grade::Trial), meter) {
        End::Solved => return Some(ladder.sheet.grid),
        End::Stalled => meter.stop = Some(Stop::Stalled),
        End::Broken(_) | End::Stopped => {}
    }
    None
}

/// The Sudoku Explainer scale: each rung with the tenths that its steps can score.
const SCALE: [(&[u8], Rung); 27] = [
    (&[10], Any(hidden_single::last_cell)),
    (&[12, 15], Any(hidden_single::find)),
    (&[17], Nine(locked::direct)),
    (&[20], Nine(hidden_set::direct::<2>)),
    (&[23], Any(naked_single::find)),
    (&[25], Nine(hidden_set::direct::<3>)),
    (&[26, 28], Nine(locked::find)),
    (&[30], Nine(naked_set::find::<2>)),
    (&[32], Nine(fish::find::<2>)),
    (&[34], Nine(hidden_set::find::<2>)),
    (&[36], Nine(naked_set::find::<3>)),
    (&[38], Nine(fish::find::<3>)),
    (&[40], Nine(hidden_set::find::<3>)),
    (&[42], Nine(wing::xy)),
    (&[44], Nine(wing::xyz)),
    (&[45, 46, 47, 48, 49, 50, 51, 52, 53], Nine(unique_loop::find)),
    (&[50], Nine(naked_set::find::<4>)),
    (&[52], Nine(fish::find::<4>)),
    (&[54], Nine(hidden_set::find::<4>)),
    (&[56, 57, 58, 59, 60, 61, 62], Nine(grave::find)),
    (&[62], Nine(aligned::find::<2>)),
    (&[65], Nine(chain::find)),
    (&[75], Nine(aligned::find::<3>)),
    (&[75], Nine(forcing::nishio)),
    (&[80], Nine(forcing::plain)),
    (&[85], Nine(forcing::dynamic)),
    (&[90], Nine(forcing::dynamic_plus)),
];

/// The rungs of that scale whose steps can score this or less.
pub(crate) fn of_rating(highest: Rating) -> impl Iterator<Item = Rung> + Clone {
    // A grid is known to be full only at the naked single.
    let highest = highest.max(Rating::new(23));
    SCALE.iter().take_while(move |own| Rating::new(own.0[0]) <= highest).map(|own| own.1)
}

/// Whether any step has a rating from `least` to `most`. From the chains on, every one occurs.
pub(crate) fn has_rating_between(least: Rating, most: Rating) -> bool {
    let mut listed = SCALE.iter().flat_map(|own| own.0).map(|&tenths| Rating::new(tenths));
    least <= most && (most >= Rating::new(65) || listed.any(|own| (least..=most).contains(&own)))
}

/// Of a step on that scale.
pub(crate) fn score(step: &Deduction) -> (Technique, Rating) {
    let single = match step {
        Deduction::Pattern(pattern) => return (pattern.technique, pattern.rating),
        Deduction::Single(single) => single,
    };
    match single.reason {
        Reason::LastCell { .. } => (Technique::HiddenSingle, Rating::new(10)),
        Reason::OnlyPlace { house } => {
            (Technique::HiddenSingle, Rating::new(if BOXES.contains(&house) { 12 } else { 15 }))
        }
        Reason::OnlyCandidate => (Technique::NakedSingle, Rating::new(23)),
        Reason::OtherFails { .. } => unreachable!("the scale has no trial"),
    }
}
