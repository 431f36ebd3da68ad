//! The groups of literals in which at most one is true.

use super::clauses::Conflict;
use super::trail::{Literal, Reason, Trail, Value};
use crate::cover::model::Lists;
use crate::runtime::{Halted, Meter};

pub(super) struct Groups {
    members: Vec<Literal>,
    /// The groups of each literal, as ranges of `members`.
    ranges: Lists<[u32; 2]>,
    /// Without this, most literals that become true need no look at `ranges`.
    has_negations: bool,
    /// Members read so far.
    pub steps: u64,
}

impl Groups {
    pub fn new(
        groups: &Lists<Literal>,
        variables: usize,
        meter: &mut Meter,
    ) -> Result<Self, Halted> {
        let members = groups.values().to_vec();
        let ranges = Lists::grouped(2 * variables, meter, || {
            groups.spans().flat_map(|span| {
                let range = [span.start as u32, span.end as u32];
                members[span].iter().map(move |member| (member.index(), range))
            })
        })?;
        let has_negations = members.iter().any(|member| !member.is_positive());
        Ok(Self { members, ranges, has_negations, steps: 0 })
    }

    /// Makes false every literal that shares a group with one which has just become true.
    #[inline]
    pub fn propagate(&mut self, taken: Literal, trail: &mut Trail) -> Result<(), Conflict> {
        if !taken.is_positive() && !self.has_negations {
            return Ok(());
        }
        let reason = Reason::Binary(!taken);
        for &[start, end] in self.ranges.get(taken.index()) {
            self.steps += u64::from(end - start);
            for &rival in &self.members[start as usize..end as usize] {
                match trail.value(rival) {
                    Value::Unassigned => trail.assign(!rival, reason),
                    Value::True if rival != taken => {
                        return Err(Conflict { literal: !rival, reason });
                    }
                    _ => {}
                }
            }
        }
        Ok(())
    }
}
