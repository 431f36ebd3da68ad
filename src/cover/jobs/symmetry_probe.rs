//! Looks for symmetry while a count runs.
//!
//! Each look has a small part of the work done so far, and the next comes when that work has grown
//! several times. So a problem without symmetry pays little, and one with it does not wait long.

use std::num::NonZeroU64;

use crate::cover::auto::{self, Evidence, TREE, TreePosition};
use crate::cover::contenders::Roster;
use crate::cover::symmetry::{self, Branches};
use crate::cover::work::unit::Unit;
use crate::runtime::Meter;

const NEVER: u64 = u64::MAX;

pub(super) struct SymmetryProbe {
    /// The work of the race after which it looks again.
    due: u64,
    /// What the tree search is counting in place of the whole.
    pub branches: Option<Branches>,
}

impl SymmetryProbe {
    pub fn new(roster: &Roster<'_>) -> Self {
        // Branches would cost `memo` the subproblems that they share.
        let is_wanted = roster.settings.uses_symmetry && !roster.members[TREE].method.is_memo();
        let first_look = roster.settings.shortened(auto::work_before_symmetry(roster.size));
        Self { due: if is_wanted { first_look } else { NEVER }, branches: None }
    }

    /// Units with which the tree search had better start over, if a look is due and finds them. The
    /// race has `spent` so much in all.
    pub fn look(
        &mut self,
        roster: &Roster<'_>,
        spent: u64,
        tree: &Evidence,
        position: TreePosition,
        meter: &mut Meter,
    ) -> Option<Vec<Unit>> {
        if spent < self.due {
            return None;
        }
        self.due = spent.saturating_mul(auto::GROWTH_BETWEEN_LOOKS);
        let mut lease = roster.settings.lease();
        if !lease.try_grow(symmetry::bytes(roster.size)) {
            return None;
        }
        let searched_part = self.branches.as_ref().map_or(1.0, Branches::part);
        // Shortened turns stand for long ones, which would make a look worth its cost.
        let shortening = roster.settings.budget.shortening.map_or(1, NonZeroU64::get);
        let whole_work = tree.expected_work() / searched_part * shortening as f64;
        let effort = auto::effort_for_symmetry(spent, position);
        let found =
            Branches::new(roster.matrix, &Unit::default(), whole_work, effort, meter).ok()?;
        if found.is_final {
            self.due = NEVER;
        }
        if !auto::is_worth_starting_over(found.part(), searched_part * (1.0 - tree.fraction)) {
            return None;
        }
        let units = found.units();
        self.branches = Some(found);
        Some(units)
    }
}
