//! A design as an exact cover: an item for each piece and each cell, and an option for each way to put
//! a piece on the board.

use std::io;

use super::design::{Board, Copies, Design, Piece};
use super::shape::{Point, Shape, cells_of_box};
use crate::cover::model::{Bounds, Costs, Matrix, Problem};
use crate::runtime::Cancel;
use crate::text::{ParseError, ReadError};

/// The most cells that are tried, over all placements. A short text can ask for any number, and
/// reading has no budget.
const MOST_ENTRIES: usize = 50_000_000;

#[derive(Clone, Debug)]
pub(super) struct Placements {
    pub design: Design,
    pub problem: Problem,
    /// The item of the board's first cell. The items of the pieces come before it.
    first_cell: u32,
    /// For each piece, the number of options up to and including its last.
    ends: Vec<usize>,
}

impl Placements {
    pub fn of(design: Design, cancel: &Cancel) -> Result<Self, ReadError> {
        let Design { board, pieces, .. } = &design;
        check_names(pieces)?;
        let piece_bounds: Vec<Option<Bounds>> =
            pieces.iter().map(|piece| item_bounds(piece, board)).collect();
        let mut items = Vec::new();
        let mut piece_items = Vec::new();
        for (piece, bounds) in pieces.iter().zip(&piece_bounds) {
            if bounds.is_some() {
                piece_items.push(Some(items.len() as u32));
                items.push(piece.name.clone());
            } else {
                piece_items.push(None);
            }
        }
        let first_cell = items.len();
        items.extend(board.cells.iter().map(|&cell| board.name(cell)));

        let mut matrix =
            Matrix::new(first_cell + board.required, board.cells.len() - board.required);
        for (item, &bounds) in piece_bounds.iter().flatten().enumerate() {
            matrix.set_bounds(item, bounds);
        }
        let first_cell = first_cell as u32;
        let mut placer = Placer { design: &design, cancel, matrix, first_cell, cells_tried: 0 };
        let motions = design.motions();
        let mut ends = Vec::new();
        for (piece, piece_item) in pieces.iter().zip(piece_items) {
            if piece.copies.most > 0 {
                for shape in piece.shape.orientations(&motions) {
                    placer.place_everywhere(&shape, piece_item)?;
                }
            }
            ends.push(placer.matrix.options());
        }
        let matrix = placer.matrix;
        let problem = Problem {
            labels: vec![(); matrix.options()],
            matrix,
            items,
            colours: Vec::new(),
            costs: Costs::default(),
        };
        Ok(Self { design, problem, first_cell, ends })
    }

    /// The number of an option's piece.
    pub fn piece(&self, option: usize) -> usize {
        self.ends.partition_point(|&end| end <= option)
    }

    /// The numbers of an option's cells on the board, ascending.
    pub fn cells(&self, option: usize) -> impl Iterator<Item = usize> {
        let items = self.problem.matrix.items_of(option).iter();
        items.filter_map(|item| Some(item.checked_sub(self.first_cell)? as usize))
    }
}

/// Adds the placements of shapes to a matrix.
struct Placer<'a> {
    design: &'a Design,
    cancel: &'a Cancel,
    matrix: Matrix,
    first_cell: u32,
    cells_tried: usize,
}

impl Placer<'_> {
    /// Adds an option for each place at which the shape lies on the board.
    fn place_everywhere(
        &mut self,
        shape: &Shape,
        piece_item: Option<u32>,
    ) -> Result<(), ReadError> {
        let board = &self.design.board;
        let offsets = offsets(shape, board);
        let places: usize = offsets.iter().product();
        let cells_to_try = places.saturating_mul(shape.cells().len());
        self.cells_tried = self.cells_tried.saturating_add(cells_to_try);
        if self.cells_tried > MOST_ENTRIES {
            let cause = "the placements of the pieces are past the limit of 50 million cells in all; take a smaller board";
            return Err(ParseError::new(self.design.line, None, cause).into());
        }
        let first_cell = self.first_cell;
        for offset in cells_of_box(offsets) {
            if self.cancel.is_cancelled() {
                return Err(io::Error::other("reading was interrupted").into());
            }
            let Some(cells) = cells_under(shape, offset, board) else { continue };
            if let Some(item) = piece_item {
                self.matrix.extend(std::iter::once(item));
            }
            self.matrix.extend(cells.into_iter().map(|cell| first_cell + cell));
            self.matrix.end_option(0);
        }
        Ok(())
    }
}

/// Refuses a piece whose item could be taken for the item of a cell.
fn check_names(pieces: &[Piece]) -> Result<(), ParseError> {
    for piece in pieces {
        if is_like_a_cell(&piece.name) {
            let cause =
                format!("{} is the name of a cell; call the piece something else", piece.name);
            return Err(ParseError::new(piece.line, None, cause));
        }
    }
    Ok(())
}

/// The bounds of the piece's item, or `None` if the piece needs no item.
fn item_bounds(piece: &Piece, board: &Board) -> Option<Bounds> {
    let Copies { least, most } = piece.copies;
    let area = piece.shape.cells().len();
    // Without an item, a piece that lay on optional cells alone would have no primary one.
    let is_free = piece.copies == Copies::ANY && board.cells.len() - board.required < area;
    let room = (board.cells.len() / area) as u32;
    if most == 0 || is_free {
        return None;
    }
    Some(Bounds { least, most: most.min(room).max(least).max(1) })
}

fn is_like_a_cell(name: &str) -> bool {
    let letters =
        Vec::from_iter(name.split(|c: char| c.is_ascii_digit()).filter(|part| !part.is_empty()));
    matches!(letters[..], ["r", "c"] | ["l", "r", "c"])
        && name.ends_with(|c: char| c.is_ascii_digit())
}

/// How many places the shape has along each axis, within the board's box.
fn offsets(shape: &Shape, board: &Board) -> Point {
    let size = shape.size();
    [0, 1, 2].map(|axis| (board.size[axis] + 1).saturating_sub(size[axis]))
}

/// The numbers of the cells under the shape, ascending, or `None` if the shape is not all on the board.
fn cells_under(shape: &Shape, offset: Point, board: &Board) -> Option<Vec<u32>> {
    let under = |cell: &Point| board.number([0, 1, 2].map(|axis| cell[axis] + offset[axis]));
    let mut cells = shape.cells().iter().map(under).collect::<Option<Vec<_>>>()?;
    cells.sort_unstable();
    Some(cells)
}
