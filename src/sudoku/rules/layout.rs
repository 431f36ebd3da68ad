//! The rules as tables: which cells form a house, and which cells see each other.

use fixedbitset::FixedBitSet;
use smallvec::SmallVec;

// The sizes of a set of cells that presolve is compiled for: up to 11×11, 16×16 and 36×36.
pub(crate) const SMALL_WORDS: usize = 2;
pub(crate) const MEDIUM_WORDS: usize = 4;
pub(crate) const LARGE_WORDS: usize = 21;

/// A *house* is a row, column, box or other set of cells that holds every value exactly once.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Layout {
    pub side: usize,
    pub box_shape: Option<(usize, usize)>,
    /// The cells of each house: rows, then columns, then boxes.
    pub houses: Vec<Vec<u16>>,
    /// Per cell, the houses that it is in.
    pub houses_of: Vec<SmallVec<[u16; 4]>>,
    /// Per cell, the other cells that may not repeat its value, ascending.
    pub peers: Vec<Vec<u16>>,
    /// `houses` and `peers` again, as sets of cells of `words` words each.
    pub house_sets: Vec<u64>,
    pub peer_sets: Vec<u64>,
    pub words: usize,
}

impl Layout {
    pub fn boxed(height: usize, width: usize) -> Self {
        let side = height * width;
        let mut houses = vec![Vec::new(); 3 * side];
        let mut houses_of = Vec::new();
        for cell in 0..side * side {
            let (row, column) = (cell / side, cell % side);
            let own = [row, side + column, 2 * side + row / height * height + column / width];
            own.iter().for_each(|&house| houses[house].push(cell as u16));
            houses_of.push(own.iter().map(|&house| house as u16).collect::<SmallVec<_>>());
        }
        let peers = houses_of.iter().enumerate().map(|(cell, own)| {
            let mut seen = FixedBitSet::with_capacity(side * side);
            let cells = own.iter().flat_map(|&house| &houses[usize::from(house)]);
            seen.extend(cells.map(|&peer| usize::from(peer)));
            seen.remove(cell);
            seen.ones().map(|peer| peer as u16).collect()
        });
        let peers: Vec<Vec<u16>> = peers.collect();
        let fitting =
            [SMALL_WORDS, MEDIUM_WORDS].into_iter().find(|words| 64 * words >= side * side);
        let words = fitting.unwrap_or(LARGE_WORDS);
        let (house_sets, peer_sets) = (as_sets(&houses, words), as_sets(&peers, words));
        let box_shape = Some((height, width));
        Self { side, box_shape, houses, houses_of, peers, house_sets, peer_sets, words }
    }
}

fn as_sets(lists: &[Vec<u16>], words: usize) -> Vec<u64> {
    let mut sets = vec![0; lists.len() * words];
    for (set, list) in sets.chunks_mut(words).zip(lists) {
        list.iter().for_each(|&cell| set[usize::from(cell / 64)] |= 1 << (cell % 64));
    }
    sets
}
