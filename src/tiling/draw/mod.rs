//! Pictures of a tiling, with the layers of a solid side by side.

mod svg;
mod text;

use std::collections::HashSet;
use std::ops::RangeInclusive;

use super::design::Piece;
use super::placements::Placements;
use super::shape::Point;

/// Red, green and blue from 0 to 5, as in a terminal's cube of colours. Black can be read on each.
const PALETTE: [[u8; 3]; 14] = [
    [5, 1, 1],
    [1, 3, 5],
    [5, 4, 0],
    [1, 4, 1],
    [4, 2, 5],
    [5, 2, 0],
    [0, 4, 4],
    [5, 3, 4],
    [3, 4, 0],
    [3, 2, 1],
    [3, 4, 5],
    [5, 1, 4],
    [5, 5, 3],
    [2, 2, 5],
];
/// A cell shows the start of its piece's name: as little of this as tells the pieces apart.
const NAME_LENGTHS: RangeInclusive<usize> = 3..=12;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Square {
    Outside,
    Empty,
    /// Under the tile with this number.
    Covered(usize),
}

/// Whether a border leaves a corner in each direction.
struct Edges {
    up: bool,
    down: bool,
    left: bool,
    right: bool,
}

/// A piece on the board.
struct Tile {
    label: String,
    colour: [u8; 3],
}

pub(super) struct Picture {
    rows: usize,
    /// Of all layers, and of the gaps between them.
    columns: usize,
    squares: Vec<Square>,
    tiles: Vec<Tile>,
}

impl Picture {
    pub fn new(placements: &Placements, options: &[usize]) -> Self {
        let board = &placements.design.board;
        let pieces = &placements.design.pieces;
        let [layers, rows, width] = board.size;
        let columns = layers * (width + 1) - 1;
        let place = |[layer, row, column]: Point| row * columns + layer * (width + 1) + column;
        let mut squares = vec![Square::Outside; rows * columns];
        board.cells.iter().for_each(|&cell| squares[place(cell)] = Square::Empty);

        let names = short_names(pieces);
        let mut tiles = Vec::<Tile>::new();
        let mut copies = vec![0; pieces.len()];
        for &option in options.iter().filter(|&&option| option < placements.problem.options().len())
        {
            let piece = placements.piece(option);
            let cells = || placements.cells(option).map(|cell| board.cells[cell]);
            let around = cells().flat_map(neighbours).filter(|&cell| board.number(cell).is_some());
            let taken = Vec::from_iter(around.filter_map(|cell| match squares[place(cell)] {
                Square::Covered(tile) => Some(tiles[tile].colour),
                Square::Outside | Square::Empty => None,
            }));
            let mut colours =
                (0..PALETTE.len()).map(|step| PALETTE[(piece + step) % PALETTE.len()]);
            let colour = colours
                .find(|colour| !taken.contains(colour))
                .unwrap_or(PALETTE[piece % PALETTE.len()]);
            let mut label = names[piece].clone();
            copies[piece] += 1;
            // No outline shows which cells of two layers belong together.
            if layers > 1 && pieces[piece].copies.most > 1 {
                label += &format!(".{}", copies[piece]);
            }
            cells().for_each(|cell| squares[place(cell)] = Square::Covered(tiles.len()));
            tiles.push(Tile { label, colour });
        }
        Self { rows, columns, squares, tiles }
    }

    /// The borders that meet at the top left corner of a square.
    fn edges_at(&self, row: usize, column: usize) -> Edges {
        // A row or a column of -1 wraps around, to one that is outside the picture.
        let above_left = self.at(row.wrapping_sub(1), column.wrapping_sub(1));
        let above_right = self.at(row.wrapping_sub(1), column);
        let below_left = self.at(row, column.wrapping_sub(1));
        let below_right = self.at(row, column);
        Edges {
            up: above_left != above_right,
            down: below_left != below_right,
            left: above_left != below_left,
            right: above_right != below_right,
        }
    }

    fn at(&self, row: usize, column: usize) -> Square {
        if row < self.rows && column < self.columns {
            self.squares[row * self.columns + column]
        } else {
            Square::Outside
        }
    }

    fn label(&self, row: usize, column: usize) -> &str {
        match self.at(row, column) {
            Square::Covered(tile) => &self.tiles[tile].label,
            Square::Empty => "·",
            Square::Outside => "",
        }
    }
}

fn short_names(pieces: &[Piece]) -> Vec<String> {
    let cut = |length| {
        Vec::from_iter(
            pieces.iter().map(|piece| String::from_iter(piece.name.chars().take(length))),
        )
    };
    let differ = |names: &Vec<String>| HashSet::<_>::from_iter(names).len() == names.len();
    NAME_LENGTHS.map(cut).find(differ).unwrap_or_else(|| cut(*NAME_LENGTHS.end()))
}

fn neighbours(cell: Point) -> impl Iterator<Item = Point> {
    (0..6).map(move |way| {
        let mut other = cell;
        other[way / 2] = other[way / 2].wrapping_add_signed([-1, 1][way % 2]);
        other
    })
}
