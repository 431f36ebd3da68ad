//! A board and pieces, as a file states them.

use super::shape::{self, Motion, Point, Shape};

/// Of the box around a board or a piece. A board keeps a table of its whole box.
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
    /// First those that must be covered, then those that may stay empty.
    pub cells: Vec<Point>,
    pub required: usize,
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
        (0..).zip(&cells).for_each(|(number, &cell)| numbers[place(cell, size)] = Some(number));
        Self { cells, required: count, size, numbers }
    }

    /// The same, but laid flat if it can be.
    pub fn drawn(required: Vec<Point>, optional: Vec<Point>) -> Self {
        let flatten = shape::flattening(&[&required[..], &optional].concat());
        let [required, optional] = [required, optional].map(|cells| {
            let mut cells = Vec::from_iter(cells.iter().map(&flatten));
            cells.sort_unstable();
            cells
        });
        Self::new(required, &optional)
    }

    /// The number of the cell that is there, if one is.
    pub fn number(&self, cell: Point) -> Option<u32> {
        (0..3)
            .all(|axis| cell[axis] < self.size[axis])
            .then(|| self.numbers[place(cell, self.size)])?
    }

    pub fn is_flat(&self) -> bool {
        self.size[0] == 1
    }

    /// Such as `r1c2`, or `l3r1c2` in a solid.
    pub fn name(&self, cell: Point) -> String {
        let [layer, row, column] = cell.map(|own| own + 1);
        if self.is_flat() { format!("r{row}c{column}") } else { format!("l{layer}r{row}c{column}") }
    }
}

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
    /// What may be done to a piece. On a flat board it can be turned over, but in a solid not mirrored.
    pub fn motions(&self) -> Vec<Motion> {
        let is_flat = self.board.is_flat();
        let motions = Motion::all().filter(|motion| !is_flat || motion.is_flat());
        match self.turns.unwrap_or(if is_flat { Turns::Reflect } else { Turns::Rotate }) {
            Turns::Fixed => motions.take(1).collect(),
            Turns::Rotate => motions.filter(|motion| motion.is_rotation()).collect(),
            Turns::Reflect => motions.collect(),
        }
    }

    /// Why the pieces cannot fill the board, if their area alone shows that.
    pub fn misfit(&self) -> Option<String> {
        let area = |copies: fn(Copies) -> u32| -> u128 {
            self.pieces
                .iter()
                .map(|own| u128::from(copies(own.copies)) * own.shape.cells().len() as u128)
                .sum()
        };
        let least = area(|own| own.least);
        let most = area(|own| own.most);
        let Board { cells, required, .. } = &self.board;
        if least > cells.len() as u128 {
            Some(format!("the pieces have {least} cells, but the board has only {}", cells.len()))
        } else {
            (most < *required as u128).then(|| {
                format!("the board has {required} cells to fill, but the pieces have only {most}")
            })
        }
    }
}
