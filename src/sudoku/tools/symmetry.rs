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
    /// In no way.
    #[default]
    None,
    /// The same after half a turn.
    Rotate180,
    /// The same after a quarter turn.
    Rotate90,
    /// The same with left and right exchanged.
    Mirror,
    /// The same with top and bottom exchanged.
    Flip,
    /// The same with rows and columns exchanged.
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
        ["none", "rotate180", "rotate90", "mirror", "flip", "diagonal"][self as usize]
    }

    pub(super) fn orbits(self, side: usize) -> Vec<Orbit> {
        let image = |&cell: &usize| {
            let Cell { row, column } = Cell::at(cell, side);
            let last = side - 1;
            let (row, column) = match self {
                Self::None => (row, column),
                Self::Rotate180 => (last - row, last - column),
                Self::Rotate90 => (column, last - row),
                Self::Mirror => (row, last - column),
                Self::Flip => (last - row, column),
                Self::Diagonal => (column, row),
            };
            row * side + column
        };
        let orbit = |first: usize| {
            std::iter::successors(Some(first), |cell| {
                Some(image(cell)).filter(|&next| next != first)
            })
            .collect()
        };
        (0..side * side)
            .map(orbit)
            .filter(|orbit: &Orbit| orbit.iter().min() == orbit.first())
            .collect()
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
