//! Symmetries of the pattern of clues.

use std::fmt;
use std::str::FromStr;

use smallvec::SmallVec;

use crate::runtime::{UnknownName, parse_name};
use crate::sudoku::grid::Cell;

/// How the cells that hold clues are arranged.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Symmetry {
    /// The pattern need have no symmetry.
    #[default]
    None,
    /// The pattern is the same after half a turn.
    Rotate180,
    /// The pattern is the same after a quarter turn.
    Rotate90,
    /// The pattern is the same with left and right exchanged.
    Mirror,
    /// The pattern is the same with top and bottom exchanged.
    Flip,
    /// The pattern is the same with rows and columns exchanged.
    Diagonal,
}

/// Cells that have clues together or not at all.
pub(super) type Orbit = SmallVec<[usize; 4]>;

impl Symmetry {
    /// Every symmetry.
    pub const ALL: &[Self] =
        &[Self::None, Self::Rotate180, Self::Rotate90, Self::Mirror, Self::Flip, Self::Diagonal];

    /// Its name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::None => "none",
            Self::Rotate180 => "rotate180",
            Self::Rotate90 => "rotate90",
            Self::Mirror => "mirror",
            Self::Flip => "flip",
            Self::Diagonal => "diagonal",
        }
    }

    /// The orbits of a grid's cells, in the reading order of their first cells.
    pub(super) fn orbits(self, side: usize) -> Vec<Orbit> {
        let mut orbits = Vec::new();
        for first in 0..side * side {
            let mut orbit = Orbit::from_slice(&[first]);
            let mut cell = self.image(first, side);
            while cell != first {
                orbit.push(cell);
                cell = self.image(cell, side);
            }
            // Each orbit is listed once, from its least cell.
            if orbit.iter().all(|&cell| cell >= first) {
                orbits.push(orbit);
            }
        }
        orbits
    }

    /// The cell to which the symmetry moves a cell.
    fn image(self, cell: usize, side: usize) -> usize {
        let Cell { row, column } = Cell::at(cell, side);
        let last = side - 1;
        let image = match self {
            Self::None => Cell::new(row, column),
            Self::Rotate180 => Cell::new(last - row, last - column),
            Self::Rotate90 => Cell::new(column, last - row),
            Self::Mirror => Cell::new(row, last - column),
            Self::Flip => Cell::new(last - row, column),
            Self::Diagonal => Cell::new(column, row),
        };
        image.row * side + image.column
    }
}

impl fmt::Display for Symmetry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl FromStr for Symmetry {
    type Err = UnknownName;

    fn from_str(text: &str) -> Result<Self, UnknownName> {
        parse_name(text, Self::ALL, Self::name)
    }
}
