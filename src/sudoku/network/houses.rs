//! A lighter pass than that of a network, for rules that only make cells differ. It strikes out candidates in
//! all lanes at once, without a branch.

use fearless_simd::prelude::*;
use fearless_simd::u16x32;

use super::distinct::{Pointer, Scope};
use super::lanes::{Lanes, Slot};
use crate::sudoku::constraints::Layout;
use crate::sudoku::grid::digits;

/// The rules, as lists of cells.
pub(crate) struct HouseTables {
    all_values: u64,
    /// Per cell, the values that the rules allow.
    pub allowed: Vec<u16>,
    houses: Vec<House>,
    /// The cells that have peers with which they share no house, each with those peers.
    further_peers: Vec<(u16, Vec<u16>)>,
    /// Per cell, how many more peers it has than the cell with the fewest.
    pub spare_peers: Vec<u8>,
}

struct House {
    cells: Vec<u16>,
    /// For each part of three cells or more that other cells see.
    pointers: Vec<Pointer>,
    /// Each part of two cells that other cells see, with those cells. A value is locked in it if it has just two
    /// places, which is quicker to tell.
    pairs: Vec<([u16; 2], Vec<u16>)>,
}

impl House {
    fn new(cells: &[u16], layout: &Layout) -> Self {
        let mut house = Self { cells: cells.to_vec(), pointers: Vec::new(), pairs: Vec::new() };
        for pointer in Pointer::all(cells, Scope::AnyCell, layout) {
            let part =
                Vec::from_iter(cells.iter().copied().filter(|cell| !pointer.rest.contains(cell)));
            match part.try_into() {
                Ok(pair) => house.pairs.push((pair, pointer.targets)),
                Err(_) => house.pointers.push(pointer),
            }
        }
        house
    }
}

/// What a house has of each value.
struct Census<S: Simd> {
    /// The values that it has twice, or has no place for.
    faults: u16x32<S>,
    /// The values that are not placed, and have at most two places.
    in_two_places: u16x32<S>,
}

impl HouseTables {
    pub fn new(layout: &Layout) -> Self {
        let mut further_peers = Vec::new();
        for cell in 0..layout.cell_count {
            let houses = &layout.houses_of[cell];
            let shares_a_house =
                |peer: usize| layout.houses_of[peer].iter().any(|house| houses.contains(house));
            let peers = Vec::from_iter(
                layout.peers(cell).filter(|&peer| !shares_a_house(peer)).map(|peer| peer as u16),
            );
            if !peers.is_empty() {
                further_peers.push((cell as u16, peers));
            }
        }
        let peer_counts =
            Vec::from_iter((0..layout.cell_count).map(|cell| layout.peers(cell).count()));
        let fewest_peers = peer_counts.iter().copied().min().unwrap_or(0);
        Self {
            all_values: digits::all(layout.value_count),
            allowed: layout.allowed.iter().map(|&values| values as u16).collect(),
            houses: layout.houses.iter().map(|cells| House::new(cells, layout)).collect(),
            further_peers,
            spare_peers: peer_counts
                .iter()
                .map(|count| (count - fewest_peers).min(u8::MAX.into()) as u8)
                .collect(),
        }
    }

    /// Places singles and applies locked candidates. The result is not 0 in the lanes that have a value twice
    /// in a house, or not at all. A lane may also fail by a cell without any candidate.
    ///
    /// `paired` gets for each cell the values that have just one other place in some house.
    #[inline(always)]
    pub fn pass<S: Simd>(&self, simd: S, cells: &mut [Slot], paired: &mut [Slot]) -> u16x32<S> {
        let zero = u16x32::of(simd, 0);
        for (cell, peers) in &self.further_peers {
            let mut placed = zero;
            for &peer in peers {
                placed |= u16x32::load(simd, &cells[usize::from(peer)]).if_single();
            }
            let slot = &mut cells[usize::from(*cell)];
            (u16x32::load(simd, slot) & !placed).store(slot);
        }
        let mut wrong = zero;
        for house in &self.houses {
            let Census { faults, in_two_places } =
                self.place_singles(simd, &house.cells, cells, paired);
            wrong |= faults;
            for Pointer { rest, targets } in &house.pointers {
                let mut kept = zero;
                for &cell in rest {
                    kept |= u16x32::load(simd, &cells[usize::from(cell)]);
                }
                keep(targets, kept, cells);
            }
            for ([first, second], targets) in &house.pairs {
                let in_both = u16x32::load(simd, &cells[usize::from(*first)])
                    & u16x32::load(simd, &cells[usize::from(*second)]);
                keep(targets, !(in_both & in_two_places), cells);
            }
        }
        wrong
    }

    #[inline(always)]
    fn place_singles<S: Simd>(
        &self,
        simd: S,
        house: &[u16],
        cells: &mut [Slot],
        paired: &mut [Slot],
    ) -> Census<S> {
        let zero = u16x32::of(simd, 0);
        let mut repeated = zero;
        let mut placed = zero;
        // The values with at least one, two and three places.
        let mut once = zero;
        let mut twice = zero;
        let mut thrice = zero;
        for &cell in house {
            let candidates = u16x32::load(simd, &cells[usize::from(cell)]);
            let single = candidates.if_single();
            repeated |= placed & single;
            placed |= single;
            thrice |= twice & candidates;
            twice |= once & candidates;
            once |= candidates;
        }
        let in_two_places = !thrice & !placed;
        for &cell in house {
            let slot = &mut cells[usize::from(cell)];
            let candidates = u16x32::load(simd, slot);
            let left =
                candidates.without_lowest().is_empty().select(candidates, candidates & !placed);
            let forced = left & !twice;
            forced.is_some().select(forced, left).store(slot);

            let slot = &mut paired[usize::from(cell)];
            (u16x32::load(simd, slot) | in_two_places).store(slot);
        }
        Census { faults: repeated | (zero.constant(self.all_values) & !once), in_two_places }
    }
}

#[inline(always)]
fn keep<S: Simd>(targets: &[u16], kept: u16x32<S>, cells: &mut [Slot]) {
    for &cell in targets {
        let slot = &mut cells[usize::from(cell)];
        (u16x32::load(kept.token(), slot) & kept).store(slot);
    }
}
