//! Takes the puzzles of a batch that share their rules through the [`houses`] kernel.
//!
//! Whether a puzzle gets a lane depends on its neighbours, so a lane's result is used only where every
//! engine would give the same: a number of solutions, or the only solution.

use crate::runtime::{Instant, Stats};
use crate::sudoku::auto;
use crate::sudoku::config::Config;
use crate::sudoku::engines::houses::{self, Finding, Request, Start};
use crate::sudoku::model::Puzzle;

/// What the kernel has found of the puzzles of a chunk that are not standard.
#[derive(Default)]
pub(super) struct SharedRules {
    /// For each of those puzzles in order. It is unfinished if the puzzle had no lane.
    pub findings: std::vec::IntoIter<Finding>,
    /// What each of the finished ones reports, beside its nodes.
    pub stats: Stats,
}

impl SharedRules {
    /// Looks for `limit` solutions of each puzzle. If any are to be kept, only a puzzle with at most one
    /// solution counts as finished.
    pub fn search(config: &Config, puzzles: &[&Puzzle], limit: u64, keep: usize) -> Self {
        let keeps_solution = keep > 0;
        let level = config.settings.vector;
        let request = Request {
            level,
            limit: if keeps_solution { limit.max(2) } else { limit },
            keep: usize::from(keeps_solution),
            most_dead_ends: config.settings.shortened(auto::DEAD_ENDS_IN_HOUSES),
            budget: &config.settings.budget,
        };
        let started = Instant::now();
        let mut findings = Vec::with_capacity(puzzles.len());
        let are_alike = |one: &&Puzzle, next: &&Puzzle| {
            one.rules() == next.rules()
                && auto::is_large_and_sparse(one) == auto::is_large_and_sparse(next)
        };
        for run in puzzles.chunk_by(are_alike) {
            if auto::shares_the_lanes(config, run[0], run.len()) {
                let starts = Vec::from_iter(run.iter().map(|&puzzle| Start {
                    puzzle,
                    barred: None,
                    near: &[],
                }));
                findings.extend(houses::solve(&starts, &request));
            } else {
                findings.resize(findings.len() + run.len(), Finding::default());
            }
        }
        for finding in &mut findings {
            // Which of several solutions is met first depends on the neighbours.
            if keeps_solution && finding.found >= 2 {
                finding.is_finished = false;
            }
        }
        let search = started.elapsed() / puzzles.len().max(1) as u32;
        let stats = Stats { engine: houses::NAME, vector: Some(level), search, ..Stats::default() };
        Self { findings: findings.into_iter(), stats }
    }
}
