//! Cells that all differ: a house, a cage with its sets of values, or a mere group.

use fearless_simd::prelude::*;

use super::lanes::Lanes;
use super::pass::Pass;
use crate::sudoku::constraints::Layout;
use crate::sudoku::grid::digits::Digits;

pub(super) struct Distinct {
    pub cells: Vec<u16>,
    values: Values,
    pointers: Vec<Pointer>,
}

pub(super) enum Values {
    Any,
    Every,
    OneOf(Vec<Digits>),
}

/// Cells outside a set that see the same part of it. A value that the set must have, and that the
/// rest of it cannot take, is in that part and so not in them.
pub(super) struct Pointer {
    rest: Vec<u16>,
    targets: Vec<u16>,
}

impl Pointer {
    pub fn all(cells: &[u16], layout: &Layout) -> Vec<Self> {
        // A longer set is seldom seen for the most part.
        if cells.len() > u64::BITS as usize {
            return Vec::new();
        }
        let mut seen = vec![0u64; layout.side.pow(2)];
        for (position, &cell) in cells.iter().enumerate() {
            layout.peers(cell.into()).for_each(|peer| seen[peer] |= 1 << position);
        }
        cells.iter().for_each(|&cell| seen[usize::from(cell)] = 0);
        let mut targets = Vec::from_iter(
            seen.into_iter().zip(0..).filter(|own| own.0 & own.0.wrapping_sub(1) != 0),
        );
        targets.sort_unstable();
        let pointer = |own: &[(u64, u16)]| Self {
            rest: (0..)
                .zip(cells)
                .filter(|(at, _)| own[0].0 >> at & 1 == 0)
                .map(|own| *own.1)
                .collect(),
            targets: own.iter().map(|target| target.1).collect(),
        };
        targets.chunk_by(|a, b| a.0 == b.0).map(pointer).collect()
    }

    pub fn cost(pointers: &[Self]) -> usize {
        pointers.iter().map(|own| 6 + own.rest.len() + 2 * own.targets.len()).sum()
    }
}

impl Distinct {
    pub fn new(cells: &[u16], values: Values, layout: &Layout) -> Self {
        let pointers =
            if matches!(values, Values::Any) { Vec::new() } else { Pointer::all(cells, layout) };
        Self { cells: cells.to_vec(), values, pointers }
    }

    pub fn cost(&self) -> usize {
        let sets = if let Values::OneOf(sets) = &self.values { sets.len() } else { 0 };
        20 * self.cells.len() + sets * (8 + 2 * self.cells.len()) + Pointer::cost(&self.pointers)
    }
}

impl<S: Simd, V: Lanes<S>> Pass<'_, S, V> {
    #[inline(always)]
    pub fn distinct(&mut self, Distinct { cells, values, pointers }: &Distinct) -> V::Mask {
        let [mut placed, mut wrong, mut once, mut twice, mut thrice] = [self.none; 5];
        for &cell in cells {
            let own = self.at(cell);
            let single = own.only_if(own.without_lowest().is_empty());
            wrong = wrong | placed & single;
            placed = placed | single;
            thrice = thrice | twice & own;
            twice = twice | once & own;
            once = once | own;
        }
        let (possible, required) = match values {
            Values::Any => (self.every, self.none),
            Values::Every => (self.every, self.every),
            Values::OneOf(sets) => self.fitting(cells, sets, placed, once),
        };
        wrong |= required & !once;
        let lone = required & !twice & !placed;
        let paired = required & twice & !thrice & !placed;
        let mut failed = self.nowhere();
        for &cell in cells {
            let own = self.at(cell);
            let left = own.without_lowest().is_empty().select(own, own & !placed) & possible;
            let forced = own & lone;
            wrong |= forced.without_lowest();
            failed |= left.is_empty();
            self.set(cell, forced.is_some().select(forced, left));
            let slot = &mut self.paired[usize::from(cell)];
            (V::load(self.simd, slot) | paired).store(slot);
        }
        self.point(pointers, required);
        failed | wrong.is_some()
    }

    /// The values that are in some set that the cells can still hold, and those that are in all.
    #[inline(always)]
    fn fitting(&mut self, cells: &[u16], sets: &[Digits], placed: V, union: V) -> (V, V) {
        for position in 0..cells.len() {
            let own = self.at(cells[position]);
            self.note(position, own.without_lowest().is_empty().select(own, own & !placed));
        }
        let mut possible = self.none;
        let mut required = !self.none;
        for &set in sets {
            let set = self.of(set);
            let mut fits = (placed & !set | set & !union).is_empty();
            for position in 0..cells.len() {
                fits &= (self.recall(position) & set).is_some();
            }
            possible = fits.select(possible | set, possible);
            required = fits.select(required & set, required);
        }
        (possible, required)
    }

    #[inline(always)]
    pub fn point(&mut self, pointers: &[Pointer], required: V) {
        for Pointer { rest, targets } in pointers {
            let kept = !required | self.union(rest);
            for &cell in targets {
                self.set(cell, self.at(cell) & kept);
            }
        }
    }
}
