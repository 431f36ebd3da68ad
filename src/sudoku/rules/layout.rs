//! The rules as tables: which cells form a house, and which cells see each other.

use fixedbitset::FixedBitSet;
use smallvec::SmallVec;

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
        let peers = peers.collect();
        Self { side, box_shape: Some((height, width)), houses, houses_of, peers }
    }
}
