//! Cells that all differ: a house, a cage with its sets of values, or a mere group.

use fearless_simd::prelude::*;

use super::lanes::Lanes;
use super::pass::Pass;
use crate::sudoku::constraints::Layout;
use crate::sudoku::grid::digits::Digits;

/// The propagator for cells that all differ. It places naked and hidden singles, and points.
pub(super) struct Distinct {
    pub cells: Vec<u16>,
    values: Values,
    pointers: Vec<Pointer>,
}

/// Which values the cells hold between them.
pub(super) enum Values {
    /// Any values, as in a group.
    Any,
    /// Every value, as in a house.
    Every,
    /// Exactly one of these sets, as in a cage.
    OneOf(Vec<Digits>),
}

/// *Pointing*, or locked candidates: some cells outside a set all see the same part of the set. A
/// value that the set must have, and that the rest of the set cannot take, lies in that part. The
/// outside cells therefore lose the value.
pub(super) struct Pointer {
    /// The cells of the set that the targets do not see.
    pub rest: Vec<u16>,
    /// The outside cells.
    pub targets: Vec<u16>,
}

/// Which cells a propagator may change.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Scope {
    AnyCell,
    /// In a branch of a disjunction, which puts back only the candidates of its own cells.
    OwnCells,
}

impl Pointer {
    /// A pointer for each part of a set, of two cells or more, that some outside cell sees.
    pub fn all(cells: &[u16], scope: Scope, layout: &Layout) -> Vec<Self> {
        // A longer set is seldom seen for the most part.
        if cells.len() > u64::BITS as usize || scope == Scope::OwnCells {
            return Vec::new();
        }
        // Per cell of the grid, a bit for each position in the set that it sees.
        let mut seen = vec![0u64; layout.cell_count];
        for (position, &cell) in cells.iter().enumerate() {
            for peer in layout.peers(cell.into()) {
                seen[peer] |= 1 << position;
            }
        }
        for &cell in cells {
            seen[usize::from(cell)] = 0;
        }
        let mut outside: Vec<(u64, u16)> =
            seen.into_iter().zip(0..).filter(|(part, _)| part.count_ones() >= 2).collect();
        outside.sort_unstable();

        let mut pointers = Vec::new();
        for alike in outside.chunk_by(|(a, _), (b, _)| a == b) {
            let (part, _) = alike[0];
            let unseen = (0..cells.len()).filter(|position| part >> position & 1 == 0);
            let rest = unseen.map(|position| cells[position]).collect();
            let targets = alike.iter().map(|&(_, cell)| cell).collect();
            pointers.push(Self { rest, targets });
        }
        pointers
    }

    pub fn cost(pointers: &[Self]) -> usize {
        pointers.iter().map(|pointer| 6 + pointer.rest.len() + 2 * pointer.targets.len()).sum()
    }
}

impl Distinct {
    pub fn new(cells: &[u16], values: Values, scope: Scope, layout: &Layout) -> Self {
        let pointers = match values {
            Values::Any => Vec::new(),
            Values::Every | Values::OneOf(_) => Pointer::all(cells, scope, layout),
        };
        Self { cells: cells.to_vec(), values, pointers }
    }

    pub fn cost(&self) -> usize {
        let sets = if let Values::OneOf(sets) = &self.values { sets.len() } else { 0 };
        20 * self.cells.len() + sets * (8 + 2 * self.cells.len()) + Pointer::cost(&self.pointers)
    }
}

impl<S: Simd, V: Lanes<S>> Pass<'_, S, V> {
    /// Strikes out placed values and values that no set can use, places hidden singles, and points.
    #[inline(always)]
    pub fn distinct(&mut self, Distinct { cells, values, pointers }: &Distinct) -> V::Mask {
        let mut placed = self.zero;
        // The values that show a failure: placed twice, without a place, or two forced into one cell.
        let mut wrong = self.zero;
        // The values with at least one, two and three places.
        let mut once = self.zero;
        let mut twice = self.zero;
        let mut thrice = self.zero;
        for &cell in cells {
            let candidates = self.candidates(cell);
            let single = candidates.only_if(candidates.without_lowest().is_empty());
            wrong |= placed & single;
            placed |= single;
            thrice |= twice & candidates;
            twice |= once & candidates;
            once |= candidates;
        }
        let (possible, required) = match values {
            Values::Any => (self.all_values, self.zero),
            Values::Every => (self.all_values, self.all_values),
            Values::OneOf(sets) => self.possible_and_required(cells, sets, placed, once),
        };
        wrong |= required & !once;
        let hidden_singles = required & !twice & !placed;
        let paired = required & twice & !thrice & !placed;
        let mut failed = self.no_lanes();
        for &cell in cells {
            let candidates = self.candidates(cell);
            let is_filled = candidates.without_lowest().is_empty();
            let left = is_filled.select(candidates, candidates & !placed) & possible;
            let forced = candidates & hidden_singles;
            wrong |= forced.without_lowest();
            failed |= left.is_empty();
            self.set(cell, forced.is_some().select(forced, left));
            let slot = &mut self.paired[usize::from(cell)];
            let known = V::load(self.simd, slot);
            (known | paired).store(slot);
        }
        self.point(pointers, required);
        failed | wrong.is_some()
    }

    /// Of the sets that the cells can still hold: the values that are in any, and the values in all.
    #[inline(always)]
    fn possible_and_required(
        &mut self,
        cells: &[u16],
        sets: &[Digits],
        placed: V,
        union: V,
    ) -> (V, V) {
        for position in 0..cells.len() {
            let candidates = self.candidates(cells[position]);
            let is_filled = candidates.without_lowest().is_empty();
            self.write_scratch(position, is_filled.select(candidates, candidates & !placed));
        }
        let mut possible = self.zero;
        let mut required = !self.zero;
        for &set in sets {
            let set = self.splat(set);
            let mut fits = ((placed & !set) | (set & !union)).is_empty();
            for position in 0..cells.len() {
                fits &= (self.read_scratch(position) & set).is_some();
            }
            possible = fits.select(possible | set, possible);
            required = fits.select(required & set, required);
        }
        (possible, required)
    }

    /// Strikes from each pointer's targets the required values that the rest of the set lacks.
    #[inline(always)]
    pub fn point(&mut self, pointers: &[Pointer], required: V) {
        for Pointer { rest, targets } in pointers {
            let kept = !required | self.union(rest);
            for &cell in targets {
                self.set(cell, self.candidates(cell) & kept);
            }
        }
    }
}
