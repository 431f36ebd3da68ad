//! A board and pieces, as a file states them.

use super::shape::{self, Motion, Point, Shape};

/// The most cells in the box around a board or a piece. A board keeps a table of its whole box.
pub(super) const MOST_CELLS: usize = 1_000_000;

#[derive(Clone, Debug)]
pub(super) struct Design {
    /// The line that states the board.
    pub line: u64,
    pub board: Board,
    pub pieces: Vec<Piece>,
    pub turns: Option<Turns>,
}

#[derive(Clone, Debug)]
pub(super) struct Board {
    /// First the cells that must be covered, then the cells that may stay empty.
    pub cells: Vec<Point>,
    /// How many cells must be covered.
    pub required: usize,
    /// The sides of the box around the board.
    pub size: Point,
    /// For each place of the box, the number of its cell.
    numbers: Vec<Option<u32>>,
}

impl Board {
    pub fn new(required: Vec<Point>, optional: &[Point]) -> Self {
        let count = required.len();
        let mut cells = required;
        cells.extend(optional);
        shape::move_to_origin(&mut cells);
        let size = shape::size(&cells);
        let mut numbers = vec![None; size.iter().product()];
        for (number, &cell) in (0..).zip(&cells) {
            numbers[place(cell, size)] = Some(number);
        }
        Self { cells, required: count, size, numbers }
    }

    /// A board from the cells of a drawing, laid flat if they all lie in one plane.
    pub fn drawn(required: Vec<Point>, optional: Vec<Point>) -> Self {
        let all_cells = [required.as_slice(), optional.as_slice()].concat();
        let flatten = shape::flattening(&all_cells);
        let mut required: Vec<Point> = required.iter().map(&flatten).collect();
        let mut optional: Vec<Point> = optional.iter().map(&flatten).collect();
        required.sort_unstable();
        optional.sort_unstable();
        Self::new(required, &optional)
    }

    /// The number of the cell at a place, if the board has a cell there.
    pub fn number(&self, cell: Point) -> Option<u32> {
        let is_in_box = (0..3).all(|axis| cell[axis] < self.size[axis]);
        if is_in_box { self.numbers[place(cell, self.size)] } else { None }
    }

    pub fn is_flat(&self) -> bool {
        self.size[0] == 1
    }

    /// A cell's name, such as `r1c2`, or `l3r1c2` in a solid.
    pub fn name(&self, cell: Point) -> String {
        let [layer, row, column] = cell.map(|coordinate| coordinate + 1);
        if self.is_flat() { format!("r{row}c{column}") } else { format!("l{layer}r{row}c{column}") }
    }
}

/// The index of a point among all the points of a box.
fn place([layer, row, column]: Point, size: Point) -> usize {
    (layer * size[1] + row) * size[2] + column
}

#[derive(Clone, Debug)]
pub(super) struct Piece {
    pub name: String,
    pub line: u64,
    pub shape: Shape,
    pub copies: Copies,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Copies {
    pub least: u32,
    pub most: u32,
}

impl Copies {
    pub const ONE: Self = Self { least: 1, most: 1 };
    pub const ANY: Self = Self { least: 0, most: u32::MAX };
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Turns {
    Fixed,
    Rotate,
    Reflect,
}

impl Design {
    /// The motions that a piece may make. By default it can be turned over on a flat board, but is not
    /// mirrored in a solid.
    pub fn motions(&self) -> Vec<Motion> {
        let is_flat = self.board.is_flat();
        let motions = Motion::all().filter(|motion| !is_flat || motion.is_flat());
        let default = if is_flat { Turns::Reflect } else { Turns::Rotate };
        match self.turns.unwrap_or(default) {
            Turns::Fixed => motions.take(1).collect(),
            Turns::Rotate => motions.filter(|motion| motion.is_rotation()).collect(),
            Turns::Reflect => motions.collect(),
        }
    }

    /// Why the pieces cannot fill the board, if their area alone shows that.
    pub fn area_mismatch(&self) -> Option<String> {
        let mut least = 0u128;
        let mut most = 0u128;
        for piece in &self.pieces {
            let area = piece.shape.cells().len() as u128;
            least += u128::from(piece.copies.least) * area;
            most += u128::from(piece.copies.most) * area;
        }
        let Board { cells, required, .. } = &self.board;
        if least > cells.len() as u128 {
            Some(format!("the pieces have {least} cells, but the board has only {}", cells.len()))
        } else if most < *required as u128 {
            Some(format!("the board has {required} cells to fill, but the pieces have only {most}"))
        } else {
            None
        }
    }
}
