//! The searches with little set-up that a variant gets before the last engine of its plan.

use super::route::Route;
use crate::runtime::Meter;
use crate::sudoku::auto;
use crate::sudoku::engines::{FirstTwo, bitboards, houses};

impl Route<'_> {
    /// The first solution or the first two, or what was found before the meter stopped. `None` if the puzzle is
    /// to be handed on.
    #[inline]
    pub(super) fn first_by_short_tries(&self, most: u64, meter: &mut Meter) -> Option<FirstTwo> {
        if let Some(dead_ends) = self.plan.bitboards
            && let Some(found) = self.try_bitboards(dead_ends, most, meter)
        {
            return Some(found);
        }
        if self.plan.tries_houses { self.try_houses(most, meter) } else { None }
    }

    fn try_bitboards(&self, dead_ends: u64, most: u64, meter: &mut Meter) -> Option<FirstTwo> {
        let settings = &self.config.settings;
        meter.stats.engine = bitboards::NAME;
        meter.stats.vector = Some(settings.vector);
        let mut found = FirstTwo::new();
        let is_finished = settings.vector.run(bitboards::ShortSearch {
            puzzle: self.puzzle,
            barred: self.barred,
            most,
            most_dead_ends: settings.shortened(dead_ends),
            found: &mut found,
            meter,
        });
        (is_finished || meter.is_halted()).then_some(found)
    }

    fn try_houses(&self, most: u64, meter: &mut Meter) -> Option<FirstTwo> {
        let settings = &self.config.settings;
        meter.stats.engine = houses::NAME;
        meter.stats.vector = Some(settings.vector);
        // The search is short, so the meter is asked only before and after it.
        if !meter.may_go_on() {
            return Some(FirstTwo::new());
        }
        let dead_ends = settings.shortened(auto::DEAD_ENDS_IN_HOUSES);
        let request = houses::Request {
            level: settings.vector,
            limit: most,
            keep: 2,
            most_dead_ends: dead_ends.min(settings.budget.nodes.unwrap_or(u64::MAX)),
            budget: &settings.budget,
        };
        let start = houses::Start { puzzle: self.puzzle, barred: self.barred, near: self.near };
        let finding = houses::solve(&[start], &request).pop()?;
        let nodes = finding.guesses + 1;
        let cells = self.puzzle.givens().values().len() as u64;
        meter.stats.guesses += finding.guesses;
        meter.work += nodes * houses::WORK_PER_CELL * cells;
        if !meter.spend(nodes) {
            // If the meter has only paused, the puzzle is handed on, and the last engine sees the pause.
            return meter.is_halted().then(FirstTwo::new);
        }
        finding.is_finished.then(|| finding.kept.into())
    }
}
