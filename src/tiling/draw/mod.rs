//! Pictures of a tiling, with the layers of a solid side by side.

mod svg;
mod text;

use std::collections::HashSet;
use std::ops::RangeInclusive;

use super::design::{Board, Piece};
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
/// A cell shows the start of its piece's name: the shortest of these lengths that tells the pieces apart.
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
    /// The columns of all layers, and of the gaps between them.
    columns: usize,
    /// The columns of one layer.
    layer_width: usize,
    squares: Vec<Square>,
    tiles: Vec<Tile>,
}

impl Picture {
    pub fn new(placements: &Placements, options: &[usize]) -> Self {
        let board = &placements.design.board;
        let pieces = &placements.design.pieces;
        let mut picture = Self::of_empty_board(board);
        let names = short_names(pieces);
        let mut copies_so_far = vec![0; pieces.len()];
        for &option in options {
            if option >= placements.problem.options().len() {
                continue;
            }
            let piece = placements.piece(option);
            let cells: Vec<Point> =
                placements.cells(option).map(|cell| board.cells[cell]).collect();
            let colour = free_colour(piece, &picture.colours_around(&cells, board));
            let mut label = names[piece].clone();
            copies_so_far[piece] += 1;
            // No outline shows which cells of two layers belong together.
            if board.size[0] > 1 && pieces[piece].copies.most > 1 {
                label += &format!(".{}", copies_so_far[piece]);
            }
            picture.fill(&cells, Square::Covered(picture.tiles.len()));
            picture.tiles.push(Tile { label, colour });
        }
        picture
    }

    fn of_empty_board(board: &Board) -> Self {
        let [layers, rows, layer_width] = board.size;
        let columns = layers * (layer_width + 1) - 1;
        let squares = vec![Square::Outside; rows * columns];
        let mut picture = Self { rows, columns, layer_width, squares, tiles: Vec::new() };
        picture.fill(&board.cells, Square::Empty);
        picture
    }

    fn fill(&mut self, cells: &[Point], square: Square) {
        for &cell in cells {
            let index = self.index_of(cell);
            self.squares[index] = square;
        }
    }

    fn index_of(&self, [layer, row, column]: Point) -> usize {
        row * self.columns + layer * (self.layer_width + 1) + column
    }

    /// The colours of the tiles that touch these cells.
    fn colours_around(&self, cells: &[Point], board: &Board) -> Vec<[u8; 3]> {
        let mut colours = Vec::new();
        for neighbour in cells.iter().copied().flat_map(neighbours) {
            if board.number(neighbour).is_some()
                && let Square::Covered(tile) = self.squares[self.index_of(neighbour)]
            {
                colours.push(self.tiles[tile].colour);
            }
        }
        colours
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

/// The piece's usual colour, or the next one in the palette if that is taken.
fn free_colour(piece: usize, taken: &[[u8; 3]]) -> [u8; 3] {
    for step in 0..PALETTE.len() {
        let colour = PALETTE[(piece + step) % PALETTE.len()];
        if !taken.contains(&colour) {
            return colour;
        }
    }
    PALETTE[piece % PALETTE.len()]
}

fn short_names(pieces: &[Piece]) -> Vec<String> {
    let mut names = Vec::new();
    for length in NAME_LENGTHS {
        names = pieces.iter().map(|piece| piece.name.chars().take(length).collect()).collect();
        let distinct: HashSet<&String> = names.iter().collect();
        if distinct.len() == names.len() {
            break;
        }
    }
    names
}

/// The six places that share a face with a cell. A coordinate of -1 wraps around, off the board.
fn neighbours([layer, row, column]: Point) -> [Point; 6] {
    [
        [layer.wrapping_sub(1), row, column],
        [layer + 1, row, column],
        [layer, row.wrapping_sub(1), column],
        [layer, row + 1, column],
        [layer, row, column.wrapping_sub(1)],
        [layer, row, column + 1],
    ]
}
