//! Looks for the first few solutions by tree search and by `sat` in turns.
//!
//! Either can be faster than the other by any factor, so each gets turns that double in length.
//! The turns are counted in nodes, so the winner is the same on every machine.

use super::run::Run;
use crate::cover::engine::Engine;
use crate::cover::engines::walk::{Advance, Walk};
use crate::cover::work::unit::Unit;
use crate::runtime::Meter;

/// `sat` is not worth starting for more solutions than this.
pub(crate) const MOST_SOLUTIONS: u64 = 16;
const FIRST_NODES: u64 = 1 << 12;
/// Past this many options per item, clauses propagate poorly and `sat` seldom wins.
const SPARSE_OPTIONS: usize = 12;

/// Roughly what the clauses take.
const BYTES_PER_ENTRY: usize = 500;

struct Runner<'a> {
    run: Run<'a>,
    walk: Option<Box<dyn Walk>>,
    found: Vec<Vec<u32>>,
}

impl Runner<'_> {
    /// Returns whether it has all that is wanted, or all that there is.
    fn take_turn(&mut self, most: u64, nodes: u64, meter: &mut Meter) -> bool {
        self.run.announce(meter);
        let walk = self.walk.get_or_insert_with(|| self.run.open(&Unit::default(), meter));
        meter.within(nodes, |meter| {
            while (self.found.len() as u64) < most {
                match walk.advance(meter) {
                    Advance::Solution => self.found.push(Vec::new()),
                    end => return end == Advance::Exhausted,
                }
                self.found.last_mut().into_iter().for_each(|options| walk.solution(options));
            }
            true
        })
    }
}

impl Run<'_> {
    /// Up to `most` solutions, or `None` if `sat` has had its chance and the search should go on
    /// without it, on all threads. The run must be walking.
    pub(crate) fn race(self, most: u64, meter: &mut Meter) -> Option<Vec<Vec<u32>>> {
        if self.matrix.has_bounds()
            || self.matrix.entry_count() > self.settings.memory / BYTES_PER_ENTRY
        {
            return None;
        }
        let is_sparse = self.matrix.options() <= SPARSE_OPTIONS * self.matrix.items;
        let (first_conflicts, rounds) = if is_sparse { (512, 13) } else { (8, 5) };
        let runner =
            |engine| Runner { run: Self { engine, ..self }, walk: None, found: Vec::new() };
        let (mut tree, mut sat) = (runner(self.engine), runner(Engine::Sat));
        for round in 0..rounds {
            let nodes = (FIRST_NODES + 2 * self.matrix.primaries as u64) << round;
            if tree.take_turn(most, nodes, meter) || meter.stop.is_some() {
                return Some(tree.found);
            } else if (is_sparse || round > 2)
                && sat.take_turn(most, first_conflicts << round, meter)
            {
                return Some(sat.found);
            }
        }
        self.announce(meter);
        None
    }
}
