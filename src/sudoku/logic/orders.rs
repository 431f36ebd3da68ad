//! The orders in which techniques are tried, and how hard the steps that they find are.

use super::deducer::Finder::{General, Standard};
use super::deducer::{Deducer, Finder};
use super::deduction::{Contradiction, Deduction, End, Reason, Score};
use super::grade::Grade;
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

/// The techniques of `explain` and the `logic` engine, as far as one grade needs them.
///
/// Each step holds in every solution, so a grid that the steps fill is the only one. No step ever
/// disables another, so the grade does not depend on how the puzzle is turned or labelled.
pub(crate) fn up_to_grade(highest: Grade) -> impl Iterator<Item = Finder> + Clone {
    const ORDER: [Finder; 3] = [trial::SINGLES[0], trial::SINGLES[1], General(trial::find)];
    let count = if highest >= Grade::Trial { ORDER.len() } else { trial::SINGLES.len() };
    ORDER.into_iter().take(count)
}

/// The grade of the hardest technique that it took to come to this end, unless the run was stopped.
pub(crate) fn grade(steps: &[Deduction], end: End) -> Option<Grade> {
    let mut hardest = match end {
        End::Solved | End::Contradiction(Contradiction::NoCandidate { .. }) => Grade::NakedSingle,
        End::Contradiction(Contradiction::NoPlace { .. }) => Grade::HiddenSingle,
        End::Stalled => Grade::Search,
        End::Stopped => return None,
    };
    for step in steps {
        let step_grade = match step {
            Deduction::Single(single) => single.reason.grade(),
            Deduction::Pattern(_) => Grade::Search,
        };
        hardest = hardest.max(step_grade);
    }
    Some(hardest)
}

/// The `logic` engine: the only solution, unless there is none or the meter says why not.
pub(crate) fn deduce(puzzle: &Puzzle, meter: &mut Meter) -> Option<Grid> {
    let mut deducer = Deducer::new(puzzle);
    match deducer.run(up_to_grade(Grade::Trial), meter) {
        End::Solved => return Some(deducer.state.grid),
        End::Stalled => meter.stop = Some(Stop::Stalled),
        End::Contradiction(_) | End::Stopped => {}
    }
    None
}

/// One technique of the Sudoku Explainer scale.
struct ScaleEntry {
    /// The ratings that its steps can have, in tenths, the lowest first. Chains list only the lowest.
    tenths: &'static [u8],
    finder: Finder,
}

impl ScaleEntry {
    const fn new(tenths: &'static [u8], finder: Finder) -> Self {
        Self { tenths, finder }
    }
}

const NAKED_SINGLE: Score = Score::new(Technique::NakedSingle, 23);
/// Every rating from this one on is the rating of some chain.
const EASIEST_CHAIN: Rating = Rating::new(65);

/// The Sudoku Explainer scale, in the order in which its techniques are tried.
const SCALE: [ScaleEntry; 27] = [
    ScaleEntry::new(&[10], General(hidden_single::last_cell)),
    ScaleEntry::new(&[12, 15], General(hidden_single::find)),
    ScaleEntry::new(&[17], Standard(locked::direct)),
    ScaleEntry::new(&[20], Standard(hidden_set::direct::<2>)),
    ScaleEntry::new(&[23], General(naked_single::find)),
    ScaleEntry::new(&[25], Standard(hidden_set::direct::<3>)),
    ScaleEntry::new(&[26, 28], Standard(locked::find)),
    ScaleEntry::new(&[30], Standard(naked_set::find::<2>)),
    ScaleEntry::new(&[32], Standard(fish::find::<2>)),
    ScaleEntry::new(&[34], Standard(hidden_set::find::<2>)),
    ScaleEntry::new(&[36], Standard(naked_set::find::<3>)),
    ScaleEntry::new(&[38], Standard(fish::find::<3>)),
    ScaleEntry::new(&[40], Standard(hidden_set::find::<3>)),
    ScaleEntry::new(&[42], Standard(wing::xy)),
    ScaleEntry::new(&[44], Standard(wing::xyz)),
    ScaleEntry::new(&[45, 46, 47, 48, 49, 50, 51, 52, 53], Standard(unique_loop::find)),
    ScaleEntry::new(&[50], Standard(naked_set::find::<4>)),
    ScaleEntry::new(&[52], Standard(fish::find::<4>)),
    ScaleEntry::new(&[54], Standard(hidden_set::find::<4>)),
    ScaleEntry::new(&[56, 57, 58, 59, 60, 61, 62], Standard(grave::find)),
    ScaleEntry::new(&[62], Standard(aligned::find::<2>)),
    ScaleEntry::new(&[65], Standard(chain::find)),
    ScaleEntry::new(&[75], Standard(aligned::find::<3>)),
    ScaleEntry::new(&[75], Standard(forcing::nishio)),
    ScaleEntry::new(&[80], Standard(forcing::plain)),
    ScaleEntry::new(&[85], Standard(forcing::dynamic)),
    ScaleEntry::new(&[90], Standard(forcing::dynamic_plus)),
];

/// The techniques of the Sudoku Explainer scale that have steps rated `highest` or less.
pub(crate) fn up_to_rating(highest: Rating) -> impl Iterator<Item = Finder> + Clone {
    // Only the finder of naked singles notices that a grid is full, so it is always included.
    let highest = highest.max(NAKED_SINGLE.rating);
    let entries = SCALE.iter().take_while(move |entry| Rating::new(entry.tenths[0]) <= highest);
    entries.map(|entry| entry.finder)
}

/// Whether any step has a rating from `least` to `most`.
pub(crate) fn has_rating_between(least: Rating, most: Rating) -> bool {
    if least > most {
        return false;
    }
    let mut listed = SCALE.iter().flat_map(|entry| entry.tenths).map(|&tenths| Rating::new(tenths));
    most >= EASIEST_CHAIN || listed.any(|rating| (least..=most).contains(&rating))
}

/// The technique and rating of a step on the Sudoku Explainer scale.
pub(crate) fn score(step: &Deduction) -> Score {
    match step {
        Deduction::Pattern(pattern) => pattern.score,
        Deduction::Single(single) => match single.reason {
            Reason::LastCell { .. } => Score::new(Technique::HiddenSingle, 10),
            Reason::OnlyPlace { house } if BOXES.contains(&house) => {
                Score::new(Technique::HiddenSingle, 12)
            }
            Reason::OnlyPlace { .. } => Score::new(Technique::HiddenSingle, 15),
            Reason::OnlyCandidate => NAKED_SINGLE,
            Reason::FailedTrial { .. } => unreachable!("the scale has no trial"),
        },
    }
}
