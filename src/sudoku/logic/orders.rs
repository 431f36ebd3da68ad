//! The orders in which techniques are tried, and how hard the steps that they find are.

use super::deducer::{Deducer, Finder};
use super::deduction::{Contradiction, End, Single};
use super::grade::Grade;
use super::techniques::trial;
use crate::runtime::{Meter, Stop};
use crate::sudoku::grid::Grid;
use crate::sudoku::model::Puzzle;

/// The techniques of `explain` and the `logic` engine, as far as one grade needs them.
///
/// Each step holds in every solution, so a grid that the steps fill is the only one. No step ever
/// disables another, so the grade does not depend on how the puzzle is turned or labelled.
pub(crate) fn up_to_grade(highest: Grade) -> impl Iterator<Item = Finder> + Clone {
    const ORDER: [Finder; 3] = [trial::SINGLES[0], trial::SINGLES[1], trial::find];
    let count = if highest >= Grade::Trial { ORDER.len() } else { trial::SINGLES.len() };
    ORDER.into_iter().take(count)
}

/// The grade of the hardest technique that it took to come to this end, unless the run was stopped.
pub(crate) fn grade(steps: &[Single], end: End) -> Option<Grade> {
    let mut hardest = match end {
        End::Solved | End::Contradiction(Contradiction::NoCandidate { .. }) => Grade::NakedSingle,
        End::Contradiction(Contradiction::NoPlace { .. }) => Grade::HiddenSingle,
        End::Stalled => Grade::Search,
        End::Stopped => return None,
    };
    for step in steps {
        hardest = hardest.max(step.reason.grade());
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
