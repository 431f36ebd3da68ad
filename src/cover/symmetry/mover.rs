//! A transversal with tables, for an orbit whose members are moved to its root many times.

use super::transversal::{Transversal, apply};
use crate::runtime::{Halted, Meter};

const NONE: u32 = u32::MAX;
/// Each member has a table, if all together have no more entries than this.
const MOST_TABLE_ENTRIES: usize = 1 << 20;

/// Moves any member of an orbit to its root.
pub(super) struct Mover {
    pub transversal: Transversal,
    /// Per option, its place in the orbit, or `NONE`.
    places: Vec<u32>,
    /// The tables of the members, end to end, or nothing if they would be too large.
    tables: Vec<u32>,
}

impl Mover {
    pub fn new(
        transversal: Transversal,
        options: usize,
        meter: &mut Meter,
    ) -> Result<Self, Halted> {
        let mut places = vec![NONE; options];
        for (place, &member) in (0..).zip(&transversal.orbit) {
            places[member as usize] = place;
        }
        let entries = options.saturating_mul(transversal.orbit.len());
        let mut tables = Vec::new();
        if entries <= MOST_TABLE_ENTRIES {
            tables = vec![0; entries];
            for (place, &member) in transversal.orbit.iter().enumerate() {
                let (earlier, table) = tables.split_at_mut(place * options);
                let Some(edge) = transversal.edge_to(member) else {
                    for (option, entry) in (0..).zip(&mut table[..options]) {
                        *entry = option;
                    }
                    continue;
                };
                let parent = places[edge.preimages[member as usize] as usize] as usize;
                table[..options].copy_from_slice(&edge.preimages);
                apply(&earlier[parent * options..], &mut table[..options]);
            }
        }
        meter.busy(options + tables.len())?;
        Ok(Self { transversal, places, tables })
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.places[..]) + size_of_val(&self.tables[..]) + self.transversal.bytes()
    }

    #[inline]
    pub fn contains(&self, option: u32) -> bool {
        self.places[option as usize] != NONE
    }

    /// Moves the points by an element that takes the member to the root. Returns the work.
    #[inline]
    pub fn move_to_root(&self, member: u32, points: &mut [u32]) -> usize {
        if self.tables.is_empty() {
            return self.transversal.move_to_root(member, points);
        }
        apply(&self.tables[self.places[member as usize] as usize * self.places.len()..], points);
        points.len()
    }
}
