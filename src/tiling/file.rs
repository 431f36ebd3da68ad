//! A file that states an exact cover, whether by its options or as a tiling.

use std::io::{self, Read};

use super::Tiling;
use crate::cover::{Format, Parsed, Problem, Search};
use crate::text::peek::Rewound;
use crate::text::{ParseError, ReadError};

/// Any format in which an exact cover is stated.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum CoverFormat {
    /// A list of its options.
    Options(Format),
    /// A board and pieces.
    Tiles,
}

/// An exact cover from a file of any [format](CoverFormat).
///
/// ```
/// use quadrille::tiling::CoverFormat;
///
/// let (format, input) = CoverFormat::detect("board 2x3\npiece domino *\n##".as_bytes())?;
/// let file = format.unwrap().read(input)?;
/// assert_eq!(file.search().count()?.value.to_string(), "3");
/// assert_eq!(file.describe(0), "domino r1c1 r1c2");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum CoverFile {
    /// It lists its options.
    Options(Parsed),
    /// It has a board and pieces.
    Tiling(Tiling),
}

impl CoverFormat {
    /// The format that an input starts like, and all of the input. `None` for anything else, such
    /// as Sudoku.
    ///
    /// # Errors
    /// If the input fails.
    pub fn detect<R: Read>(input: R) -> io::Result<(Option<Self>, Rewound<Rewound<R>>)> {
        let (format, input) = Format::detect(input)?;
        if let Some(format) = format {
            return Ok((Some(Self::Options(format)), io::Cursor::new(Vec::new()).chain(input)));
        }
        let (is_tiling, input) = Tiling::detect(input)?;
        Ok((is_tiling.then_some(Self::Tiles), input))
    }

    /// The format that the name of a file says, such as `queens.dlx.gz`.
    pub fn of_file_name(name: &str) -> Option<Self> {
        let name = name.to_ascii_lowercase();
        match name.strip_suffix(".gz").unwrap_or(&name).rsplit_once('.')?.1 {
            "dlx" | "xc" | "xcc" | "mcc" => Some(Self::Options(Format::Dlx)),
            "tiles" => Some(Self::Tiles),
            _ => None,
        }
    }

    /// The format called `dlx`, `matrix`, `orlib` or `tiles`. A matrix has no secondary items.
    pub fn from_name(name: &str) -> Option<Self> {
        Some(match name {
            "dlx" => Self::Options(Format::Dlx),
            "matrix" => Self::Options(Format::Matrix { secondary: 0 }),
            "orlib" => Self::Options(Format::Orlib),
            "tiles" => Self::Tiles,
            _ => return None,
        })
    }

    /// Reads one problem, whose costs [may be negative](Format::read_signed).
    ///
    /// # Errors
    /// If the input fails, or at the first fault in the text.
    pub fn read(self, input: impl Read) -> Result<CoverFile, ReadError> {
        match self {
            Self::Options(format) => format.read_signed(input).map(CoverFile::Options),
            Self::Tiles => Tiling::read(input).map(CoverFile::Tiling),
        }
    }
}

impl CoverFile {
    /// The list of options, if it is one.
    pub fn parsed(&self) -> Option<&Parsed> {
        if let Self::Options(parsed) = self { Some(parsed) } else { None }
    }

    /// The tiling, if it is one.
    pub fn tiling(&self) -> Option<&Tiling> {
        if let Self::Tiling(tiling) = self { Some(tiling) } else { None }
    }

    /// The problem.
    pub fn problem(&self) -> &Problem {
        match self {
            Self::Options(parsed) => &parsed.problem,
            Self::Tiling(tiling) => tiling.problem(),
        }
    }

    /// Prepares a search. That of a tiling has the [symmetries of its board](Tiling::search).
    pub fn search(&self) -> Search<'_> {
        self.tiling().map_or_else(|| self.problem().search(), Tiling::search)
    }

    /// The line on which it starts, from 1.
    pub fn line(&self) -> u64 {
        match self {
            Self::Options(parsed) => parsed.line,
            Self::Tiling(tiling) => tiling.line(),
        }
    }

    /// What is allowed but probably not meant.
    pub fn warnings(&self) -> &[ParseError] {
        match self {
            Self::Options(parsed) => &parsed.warnings,
            Self::Tiling(tiling) => tiling.warnings(),
        }
    }

    /// The items of an option, after its piece if that is none of them. It is empty if there is no
    /// such option.
    pub fn describe(&self, option: usize) -> String {
        let items = self.problem().option(option).into_iter().flat_map(|option| option.items());
        let mut words = Vec::from_iter(items.map(|(item, colour)| match colour {
            Some(colour) => format!("{item}:{colour}"),
            None => item.clone(),
        }));
        let placement = self.tiling().and_then(|tiling| tiling.placement(option));
        if let Some(placement) = placement.filter(|own| !words.iter().any(|word| word == own.piece))
        {
            words.insert(0, placement.piece.to_owned());
        }
        words.join(" ")
    }
}
