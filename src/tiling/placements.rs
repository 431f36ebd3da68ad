//! A design as an exact cover: an item for each piece and each cell, and an option for each way to put
//! a piece on the board.

use std::io;

use super::design::{Board, Copies, Design, Piece};
use super::shape::{Point, Shape, cells_of_box};
use crate::cover::model::{Bounds, Matrix, Problem};
use crate::runtime::Cancel;
use crate::text::{ParseError, ReadError};

/// Of the cells that are tried, over all placements. A short text can ask for any number, and reading
/// has no budget.
const MOST_ENTRIES: usize = 50_000_000;

#[derive(Clone, Debug)]
pub(super) struct Placements {
    pub design: Design,
    pub problem: Problem,
    /// The items of pieces come before those of the board's cells.
    first_cell: u32,
    /// For each piece, the options of those before it and its own.
    ends: Vec<usize>,
}

impl Placements {
    pub fn of(design: Design, cancel: &Cancel) -> Result<Self, ReadError> {
        let Design { board, pieces, .. } = &design;
        let mut items = Vec::new();
        let bounds = Vec::from_iter(pieces.iter().map(|piece| bounds(piece, board)));
        items.extend(
            pieces.iter().zip(&bounds).filter(|own| own.1.is_some()).map(|own| own.0.name.clone()),
        );
        let first_cell = items.len();
        items.extend(board.cells.iter().map(|&cell| board.name(cell)));
        if let Some(piece) = pieces.iter().find(|piece| is_like_a_cell(&piece.name)) {
            return Err(ParseError::new(
                piece.line,
                None,
                format!("{} is the name of a cell; call the piece something else", piece.name),
            )
            .into());
        }

        let mut matrix =
            Matrix::new(first_cell + board.required, board.cells.len() - board.required);
        bounds
            .iter()
            .flatten()
            .enumerate()
            .for_each(|(item, &bounds)| matrix.set_bounds(item, bounds));
        let motions = design.motions();
        let mut piece_items = 0..;
        let mut ends = Vec::new();
        let mut tried = 0usize;
        for (piece, bounds) in pieces.iter().zip(bounds) {
            let own_item = bounds.and_then(|_| piece_items.next());
            for shape in piece.shape.orientations(&motions).iter().filter(|_| piece.copies.most > 0)
            {
                let offsets = offsets(shape, board);
                tried = tried.saturating_add(
                    offsets.iter().product::<usize>().saturating_mul(shape.cells().len()),
                );
                if tried > MOST_ENTRIES {
                    let cause = "the placements of the pieces are past the limit of 50 million cells in all; take a smaller board";
                    return Err(ParseError::new(design.line, None, cause).into());
                }
                for offset in cells_of_box(offsets) {
                    if cancel.is_cancelled() {
                        return Err(io::Error::other("reading was interrupted").into());
                    }
                    let Some(cells) = cells_under(shape, offset, board) else { continue };
                    matrix.extend(
                        own_item
                            .into_iter()
                            .chain(cells.into_iter().map(|cell| first_cell as u32 + cell)),
                    );
                    matrix.end_option(0);
                }
            }
            ends.push(matrix.options());
        }
        let problem =
            Problem { labels: vec![(); matrix.options()], matrix, items, colours: Vec::new() };
        Ok(Self { design, problem, first_cell: first_cell as u32, ends })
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

/// Those of the piece's item, if it needs one.
fn bounds(piece: &Piece, board: &Board) -> Option<Bounds> {
    let Copies { least, most } = piece.copies;
    let area = piece.shape.cells().len();
    // Without an item, a piece that lay on optional cells alone would have no primary one.
    let is_free = piece.copies == Copies::ANY && board.cells.len() - board.required < area;
    let room = (board.cells.len() / area) as u32;
    (most > 0 && !is_free).then_some(Bounds { least, most: most.min(room).max(least).max(1) })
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

/// Ascending, or `None` if the shape is not all on the board.
fn cells_under(shape: &Shape, offset: Point, board: &Board) -> Option<Vec<u32>> {
    let under = |cell: &Point| board.number([0, 1, 2].map(|axis| cell[axis] + offset[axis]));
    let mut cells = shape.cells().iter().map(under).collect::<Option<Vec<_>>>()?;
    cells.sort_unstable();
    Some(cells)
}
