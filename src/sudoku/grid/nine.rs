//! The geometry of the plain 9×9. Cells, digits and houses are all numbered from 0.

/// The set of all nine digits, or of all nine spots of a house.
pub(crate) const ALL: u16 = 0x1ff;

/// A bit for each cell, in reading order.
pub(crate) type Cells = u128;

/// A cell's box, row and column, each with the cell's *spot*: its position in that house.
pub(crate) const fn houses_of(cell: usize) -> [(usize, usize); 3] {
    let row = cell / 9;
    let column = cell % 9;
    let box_house = 18 + row / 3 * 3 + column / 3;
    let spot_in_box = row % 3 * 3 + column % 3;
    [(box_house, spot_in_box), (row, column), (9 + column, row)]
}

/// The cell at a spot of a house.
const fn cell_at(house: usize, spot: usize) -> usize {
    match house {
        0..9 => 9 * house + spot,
        9..18 => 9 * spot + house - 9,
        _ => (house - 18) / 3 * 27 + house % 3 * 3 + spot / 3 * 9 + spot % 3,
    }
}

/// The cells of each row, column and box.
pub(crate) static HOUSES: [Cells; 27] = {
    let mut houses = [0; 27];
    let mut index = 0;
    while index < 27 * 9 {
        houses[index / 9] |= 1 << cell_at(index / 9, index % 9);
        index += 1;
    }
    houses
};

/// The other cells that each cell *sees*, which means that they share a house.
pub(crate) static PEERS: [Cells; 81] = {
    let mut peers = [0; 81];
    let mut cell = 0;
    while cell < 81 {
        let [(box_house, _), (row, _), (column, _)] = houses_of(cell);
        peers[cell] = (HOUSES[box_house] | HOUSES[row] | HOUSES[column]) & !(1 << cell);
        cell += 1;
    }
    peers
};

/// The cells of a set, ascending.
#[inline]
pub(crate) fn cells_of(mut cells: Cells) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        if cells == 0 {
            return None;
        }
        let cell = cells.trailing_zeros() as usize;
        cells &= cells - 1;
        Some(cell)
    })
}
