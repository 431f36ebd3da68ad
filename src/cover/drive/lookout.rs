//! Looks for symmetry while a count runs.
//!
//! Each look has a small part of the work done so far, and the next comes when that has grown several
//! times. So a problem without symmetry pays little, and one with it does not wait long.

use super::auto::{self, Standing};
use super::roster::Roster;
use crate::cover::engines::Method;
use crate::cover::symmetry::{self, Branches};
use crate::cover::work::unit::Unit;
use crate::runtime::Meter;

pub(super) struct Lookout {
    /// The work of the race after which it looks again.
    due: u64,
    /// What the tree search is counting in place of the whole.
    pub branches: Option<Branches>,
}

impl Lookout {
    pub fn new(roster: &Roster<'_>) -> Self {
        // Branches would cost `memo` the subproblems that they share.
        let is_wanted =
            roster.settings.uses_symmetry && matches!(roster.members[0].0, Method::Walk(_));
        Self {
            due: if is_wanted { auto::work_before_symmetry(roster.size) } else { u64::MAX },
            branches: None,
        }
    }

    /// Units with which the tree search had better start over, if a look is due and finds them. The
    /// race has `spent` so much in all.
    pub fn look(
        &mut self,
        roster: &Roster<'_>,
        spent: u64,
        tree: Standing,
        is_leading: bool,
        meter: &mut Meter,
    ) -> Option<Vec<Unit>> {
        if spent < self.due {
            return None;
        }
        self.due = spent.saturating_mul(auto::GROWTH_BETWEEN_LOOKS);
        let mut lease = roster.lease(0);
        if !lease.try_grow(symmetry::bytes(roster.size)) {
            return None;
        }
        let part = self.branches.as_ref().map_or(1.0, Branches::part);
        let expected = tree.expected() / part;
        let effort = auto::effort_for_symmetry(spent, is_leading);
        let found = Branches::new(roster.matrix, &Unit::default(), expected, effort, meter).ok()?;
        if found.is_final {
            self.due = u64::MAX;
        }
        let is_better = auto::is_worth_starting_over(found.part(), part * (1.0 - tree.fraction));
        is_better.then(|| self.branches.insert(found).units())
    }
}
