//! An iterator's search, which calls in the other engines if its first cover is slow to come.

use std::ops::ControlFlow;

use super::auto;
use super::list_race::ListRace;
use super::roster::Roster;
use super::tree::TreeSearch;
use crate::cover::engines::walk::{Advance, Walk};
use crate::cover::engines::{Method, Walker};
use crate::cover::model::Matrix;
use crate::runtime::{Meter, Settings};

/// The nodes that the tree search has to itself, beside those of one path.
const FIRST_NODES: u64 = 1 << 12;

struct Lazy {
    walk: Box<dyn Walk>,
    /// What a race needs, until the first cover is found.
    problem: Option<(Matrix, Settings, Walker)>,
    /// The first cover, ascending, if a race found it and the walk has yet to meet it.
    early: Option<Vec<u32>>,
    is_at_early: bool,
}

/// `walk` is a fresh walk of `tree`.
pub(super) fn with_rivals(walk: Box<dyn Walk>, tree: TreeSearch<'_>) -> Box<dyn Walk> {
    let mut settings = tree.settings.clone();
    settings.set_threads(1);
    let problem = Some((tree.matrix.clone(), settings, tree.walker));
    Box::new(Lazy { walk, problem, early: None, is_at_early: false })
}

impl Walk for Lazy {
    fn advance(&mut self, meter: &mut Meter) -> Advance {
        if let Some((matrix, settings, walker)) = self.problem.take() {
            let nodes = FIRST_NODES + 2 * matrix.primaries as u64;
            let step = meter.within(nodes, |meter| self.walk.advance(meter));
            if step != Advance::Paused || meter.stop.is_some() {
                return step;
            }
            let roster = Roster::new(&matrix, &settings, auto::listers(&matrix, &settings));
            let is_done = ListRace::new(roster, 1).run(u64::MAX, meter, &mut |options| {
                self.early.insert(options.to_vec()).sort_unstable();
                ControlFlow::Break(())
            });
            meter.pace(Method::Walk(walker).work_per_node(&matrix));
            self.is_at_early = self.early.is_some();
            return match (is_done, self.is_at_early) {
                (_, true) => Advance::Solution,
                (true, false) => Advance::Exhausted,
                (false, false) => Advance::Paused,
            };
        }
        self.is_at_early = false;
        let step = self.walk.advance(meter);
        if let Some(early) = self.early.as_ref().filter(|_| step == Advance::Solution) {
            let mut cover = Vec::new();
            self.walk.solution(&mut cover);
            cover.sort_unstable();
            if cover == *early {
                self.early = None;
                return self.walk.advance(meter);
            }
        }
        step
    }

    fn solution(&self, options: &mut Vec<u32>) {
        match self.early.as_ref().filter(|_| self.is_at_early) {
            Some(early) => options.extend(early),
            None => self.walk.solution(options),
        }
    }
}
