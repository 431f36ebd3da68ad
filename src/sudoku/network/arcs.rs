//! Relations between two cells, as arcs along which one cell's candidates limit another's.

use fearless_simd::prelude::*;
use foldhash::HashMap;

use super::lanes::Lanes;
use super::pass::Pass;
use crate::sudoku::constraints::{Layout, Pair, Relation};

/// From one cell to all that it has one relation to.
pub(super) struct Arcs {
    /// The source, then the targets.
    pub cells: Vec<u16>,
    relation: Relation,
}

impl Arcs {
    /// Those that run with the pairs, and then in reverse those that run against them. So one pass
    /// takes a change to either end of a line.
    pub fn all(pairs: &[Pair], layout: &Layout) -> Vec<Self> {
        let side = layout.side;
        let mut known = HashMap::default();
        let both_ways = Vec::from_iter(pairs.iter().map(|Pair { cells, relation }| {
            let must_differ = layout.are_peers(cells[0].into(), cells[1].into());
            let relations = known.entry((relation, must_differ)).or_insert_with(|| {
                let allows = |a, b| relation.allows(a, b) && !(must_differ && a == b);
                [Relation::new(side, allows), Relation::new(side, |a, b| allows(b, a))]
            });
            (cells, relations.clone())
        }));
        let along = both_ways.iter().map(|(cells, own)| (cells[0], cells[1], &own[0]));
        let against = both_ways.iter().rev().map(|(cells, own)| (cells[1], cells[0], &own[1]));
        let mut all = Vec::<Self>::new();
        let mut places = HashMap::default();
        for (source, target, relation) in along.chain(against) {
            let place = *places.entry((source, relation)).or_insert_with(|| {
                all.push(Self { cells: vec![source], relation: relation.clone() });
                all.len() - 1
            });
            all[place].cells.push(target);
        }
        all
    }

    pub fn cost(&self) -> usize {
        3 * self.relation.partners().len() + 4 * self.cells.len()
    }
}

impl<S: Simd, V: Lanes<S>> Pass<'_, S, V> {
    #[inline(always)]
    pub fn arcs(&mut self, Arcs { cells, relation }: &Arcs) -> V::Mask {
        let own = self.at(cells[0]);
        let mut value = self.of(1);
        let mut kept = self.none;
        for &partners in relation.partners() {
            kept |= self.of(partners).only_if((own & value).simd_eq(value));
            value += value;
        }
        let mut failed = self.nowhere();
        for &target in &cells[1..] {
            failed |= self.keep(target, kept);
        }
        failed
    }
}
