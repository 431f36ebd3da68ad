//! A tiling, as callers see it.

use std::io::Read;
use std::str::FromStr;

use super::draw::Picture;
use super::placements::Placements;
use super::read;
use crate::cover::symmetry::Equivalence;
use crate::cover::{Cover, Problem, Search};
use crate::runtime::Cancel;
use crate::text::{ParseError, ReadError};

/// A board and the pieces to pack into it. See the [module](crate::tiling) for its text.
#[derive(Clone, Debug)]
pub struct Tiling {
    placements: Placements,
    warnings: Vec<ParseError>,
}

/// A piece at a place on the board: one option of a [`Tiling`]'s problem.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Placement<'a> {
    /// The name of the piece.
    pub piece: &'a str,
    /// The layer, row and column of each cell, from 0 at the corner of the box around the board.
    pub cells: Vec<[usize; 3]>,
}

impl Tiling {
    /// Reads one tiling, which may be gzipped or in UTF-16.
    ///
    /// # Errors
    /// If the input fails, or at the first fault in the text.
    pub fn read(input: impl Read) -> Result<Self, ReadError> {
        Self::read_cancellable(input, &Cancel::new())
    }

    /// Reads one tiling, and gives up once `cancel` is set. A short text can ask for millions of
    /// placements, which take seconds to lay out.
    ///
    /// # Errors
    /// If the input fails, at the first fault in the text, or with [`ReadError::Io`] if it is cancelled.
    pub fn read_cancellable(input: impl Read, cancel: &Cancel) -> Result<Self, ReadError> {
        let design = read::read(input)?;
        let mut warnings = Vec::new();
        if let Some(cause) = design.area_mismatch() {
            warnings.push(ParseError::new(design.line, None, cause));
        }
        Ok(Self { placements: Placements::of(design, cancel)?, warnings })
    }

    /// The line that states the board, from 1.
    pub fn line(&self) -> u64 {
        self.placements.design.line
    }

    /// What is allowed but probably not meant, such as pieces with more cells than the board.
    pub fn warnings(&self) -> &[ParseError] {
        &self.warnings
    }

    /// The exact cover. Its items are the pieces whose number is limited and the cells, such as `r1c2`
    /// or in a solid `l3r1c2`. Its options are the [placements](Self::placement), piece by piece.
    ///
    /// A search of the problem has all the symmetries of the matrix, which can be more than [those of
    /// the board](Self::search).
    pub fn problem(&self) -> &Problem {
        &self.placements.problem
    }

    /// Prepares a search of the [problem](Self::problem), in which tilings are
    /// [distinct](Search::count_distinct) unless a rotation or reflection of the board takes one to
    /// the other. Only the rotations and reflections that keep the set of pieces count.
    pub fn search(&self) -> Search<'_> {
        let mut search = self.problem().search();
        search.equivalence = Equivalence::Stated(&self.placements);
        search
    }

    /// What the option with this number stands for, if there is one.
    ///
    /// ```
    /// let tiling: quadrille::tiling::Tiling = "board 1x2\npiece domino\n##".parse()?;
    /// let placement = tiling.placement(0).unwrap();
    /// assert_eq!((placement.piece, placement.cells), ("domino", vec![[0, 0, 0], [0, 0, 1]]));
    /// # Ok::<(), quadrille::ReadError>(())
    /// ```
    pub fn placement(&self, option: usize) -> Option<Placement<'_>> {
        let design = &self.placements.design;
        let piece = &design.pieces.get(self.placements.piece(option))?.name;
        Some(Placement {
            piece,
            cells: self.placements.cells(option).map(|cell| design.board.cells[cell]).collect(),
        })
    }

    /// A cover of this tiling's problem as text, with an outline around each piece.
    pub fn draw(&self, cover: &Cover) -> String {
        Picture::new(&self.placements, cover.options()).outlines()
    }

    /// A cover of this tiling's problem as text for a terminal with 256 colours. Pieces that touch
    /// differ in colour.
    pub fn draw_in_colour(&self, cover: &Cover) -> String {
        Picture::new(&self.placements, cover.options()).blocks()
    }

    /// An SVG picture of the board, with the pieces of a cover if one is given.
    pub fn to_svg(&self, cover: Option<&Cover>) -> String {
        Picture::new(&self.placements, cover.map_or(&[], Cover::options)).svg()
    }
}

impl FromStr for Tiling {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        Self::read(text.as_bytes())
    }
}
