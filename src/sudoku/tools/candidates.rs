//! The true candidates: the values that each cell has in some solution.

use std::ops::ControlFlow;

use super::probe::{Probe, with};
use crate::runtime::{Halt, Job};
use crate::sudoku::drive::Route;
use crate::sudoku::grid::Grid;
use crate::sudoku::grid::digits::{self, Digits};
use crate::sudoku::logic::Sheet;
use crate::sudoku::model::Puzzle;

/// Where a search for solutions ends.
#[derive(Clone, Copy)]
struct Limits {
    nodes: u64,
    solutions: u64,
}

/// A nearly finished puzzle has all its solutions listed within these.
const LISTING: Limits = Limits { nodes: 300_000, solutions: 5_000 };
/// For the search of one candidate. Further solutions cost far less than the first, and show other
/// candidates.
const HARVEST: Limits = Limits { nodes: 6_000, solutions: 200 };

fn note(seen: &mut [Digits], grid: &Grid) {
    seen.iter_mut().zip(grid.values()).for_each(|(set, &own)| *set |= digits::only(own));
}

/// The puzzle with up to so many more givens, which have not been seen and do not clash outright.
fn with_unseen(puzzle: &Puzzle, count: usize, seen: &[Digits]) -> Puzzle {
    let mut sheet = Sheet::new(puzzle);
    let layout = puzzle.rules().layout();
    let mut more = puzzle.clone();
    for _ in 0..count {
        let unseen = sheet.open_cells().map(|(cell, own)| (cell, own & !seen[cell]));
        let Some((cell, values)) =
            unseen.max_by_key(|own| own.1.count_ones()).filter(|own| own.1 != 0)
        else {
            break;
        };
        sheet.place(layout, cell, digits::least(values));
        more.givens.values[cell] = digits::least(values);
    }
    more
}

impl Probe<'_> {
    /// The puzzle, which has this solution, with each open cell restricted to its true candidates.
    pub fn true_candidates(&mut self, puzzle: &Puzzle, solution: &Grid) -> Result<Puzzle, Halt> {
        let mut narrowed = puzzle.clone();
        let mut seen = vec![0; solution.values().len()];
        note(&mut seen, solution);
        let has_seen_all = self.harvest(puzzle, LISTING, &mut seen)?;
        let mut company = 0;
        for (cell, allowed) in puzzle.candidates().into_iter().enumerate() {
            for value in digits::values(if has_seen_all { 0 } else { allowed }) {
                let is_seen = |seen: &[Digits]| seen[cell] & digits::only(value) != 0;
                if is_seen(&seen) {
                    continue;
                }
                let with_value = with(&narrowed, cell, value);
                // In a loose puzzle one search can show many, so it asks for more while that works.
                if company > 0 && !puzzle.is_standard() {
                    self.harvest(&with_unseen(&with_value, company, &seen), HARVEST, &mut seen)?;
                }
                company = if company == 0 || is_seen(&seen) { company + 1 } else { company / 2 };
                if !is_seen(&seen)
                    && !self.harvest(&with_value, HARVEST, &mut seen)?
                    && !is_seen(&seen)
                {
                    self.solve(&with_value)?.inspect(|grid| note(&mut seen, grid));
                }
            }
            if puzzle.givens.values[cell] == 0 {
                narrowed.restrict(cell, seen[cell]);
            }
        }
        Ok(narrowed)
    }

    /// Notes the solutions that come within the limits, and returns whether those are all.
    fn harvest(
        &mut self,
        puzzle: &Puzzle,
        Limits { nodes, solutions: most }: Limits,
        seen: &mut [Digits],
    ) -> Result<bool, Halt> {
        // The engines for these find one solution sooner than any other starts.
        if puzzle.is_standard() {
            return Ok(false);
        }
        let is_all = self.attempt(nodes, |probe| {
            let mut found = 0;
            Route::new(probe.config, Job::Tools, puzzle)?.list(most, probe.meter, &mut |grid| {
                note(seen, &grid);
                found += 1;
                ControlFlow::Continue(())
            })?;
            Ok(found < most && probe.meter.may_go_on())
        })?;
        Ok(is_all == Some(true))
    }
}
