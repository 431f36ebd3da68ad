//! Relations between two cells, as arcs along which one cell's candidates limit another's.

use fearless_simd::prelude::*;
use foldhash::HashMap;

use super::lanes::Lanes;
use super::pass::Pass;
use crate::sudoku::constraints::{Layout, Pair, Relation};

/// The arcs from one cell to all the cells that it has the same relation to.
pub(super) struct Arcs {
    /// The source, then the targets.
    pub cells: Vec<u16>,
    relation: Relation,
}

impl Arcs {
    /// The arcs from the first cell of each pair to the second, and then, in reverse order, the arcs
    /// back. One pass thus takes a change to either end of a line.
    pub fn all(pairs: &[Pair], layout: &Layout) -> Vec<Self> {
        let mut known = HashMap::default();
        let mut forward = Vec::new();
        let mut backward = Vec::new();
        for Pair { cells, relation } in pairs {
            let [first, second] = *cells;
            let must_differ = layout.are_peers(first.into(), second.into());
            let (along, against) = known.entry((relation, must_differ)).or_insert_with(|| {
                let allows = |a, b| relation.allows(a, b) && !(must_differ && a == b);
                let along = Relation::new(layout.value_count, allows);
                let against = Relation::new(layout.value_count, |a, b| allows(b, a));
                (along, against)
            });
            forward.push((first, second, along.clone()));
            backward.push((second, first, against.clone()));
        }
        backward.reverse();

        let mut all = Vec::<Self>::new();
        let mut indices = HashMap::default();
        for (source, target, relation) in forward.iter().chain(&backward) {
            let index = *indices.entry((source, relation)).or_insert(all.len());
            if index == all.len() {
                all.push(Self { cells: vec![*source], relation: relation.clone() });
            }
            all[index].cells.push(*target);
        }
        all
    }

    pub fn cost(&self) -> usize {
        3 * self.relation.partners().len() + 4 * self.cells.len()
    }
}

impl<S: Simd, V: Lanes<S>> Pass<'_, S, V> {
    /// Keeps in each target the values that go with some candidate of the source.
    #[inline(always)]
    pub fn arcs(&mut self, Arcs { cells, relation }: &Arcs) -> V::Mask {
        let source = self.candidates(cells[0]);
        let mut value = self.splat(1);
        let mut kept = self.zero;
        for &partners in relation.partners() {
            kept |= self.splat(partners).only_if((source & value).simd_eq(value));
            value += value;
        }
        let mut failed = self.no_lanes();
        for &target in &cells[1..] {
            failed |= self.keep(target, kept);
        }
        failed
    }
}
