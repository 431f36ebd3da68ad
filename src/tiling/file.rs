//! An input that states an exact cover either by its options or as a tiling.

use std::fmt;
use std::io::{self, Read};
use std::str::FromStr;

use super::Tiling;
use super::read::is_tiling;
use crate::cover::formats::extension;
use crate::cover::{CoverFile, Format, Problem, Search};
use crate::runtime::{SearchError, UnknownName, parse_name};
use crate::text::peek::peek;
use crate::text::{ParseError, ReadError};

/// The format of a tiling, or one of the formats that list options.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum AnyFormat {
    /// A list of options.
    Options(Format),
    /// A board and pieces.
    Tiling,
}

/// An exact cover from an input of [any format](AnyFormat).
///
/// ```
/// use quadrille::tiling::AnyFormat;
///
/// let (format, input) = AnyFormat::detect("board 2x3\npiece domino *\n##".as_bytes())?;
/// let stated = format.unwrap().read(input)?;
/// assert_eq!(stated.search().count()?.value.to_string(), "3");
/// assert_eq!(stated.describe(0), "domino r1c1 r1c2");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum AnyCover {
    /// The input lists its options.
    Options(CoverFile),
    /// The input has a board and pieces.
    Tiling(Tiling),
}

impl AnyFormat {
    /// Every format. The matrix has no secondary items.
    pub const ALL: &[Self] = &[
        Self::Options(Format::Dlx),
        Self::Options(Format::Matrix { secondary: 0 }),
        Self::Options(Format::Orlib),
        Self::Options(Format::Scp),
        Self::Options(Format::Rail),
        Self::Tiling,
    ];

    /// The name of a [`Format`], or `tiles`, from which it also parses.
    pub fn name(self) -> &'static str {
        match self {
            Self::Options(format) => format.name(),
            Self::Tiling => "tiles",
        }
    }

    /// Looks at the start of an input, and gives all of it back. Only [Knuth's format](Format::Dlx)
    /// and tilings are known by their text; anything else, such as Sudoku, is `None`.
    ///
    /// ```
    /// use quadrille::tiling::AnyFormat;
    ///
    /// let (format, input) = AnyFormat::detect("a b\na\nb\n".as_bytes())?;
    /// assert_eq!(format.unwrap().read(input)?.problem().options().len(), 2);
    /// assert_eq!(AnyFormat::detect("1 2 . 4\n3 . 1 2\n".as_bytes())?.0, None);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the input fails. A fault in its text is left for [`read`](Self::read) to find.
    pub fn detect<R: Read>(input: R) -> io::Result<(Option<Self>, impl Read + use<R>)> {
        let (format, input) = Format::detect(input)?;
        let (is_tiling, input) = peek(input, |lines| format.is_none() && is_tiling(lines))?;
        let format = if is_tiling { Some(Self::Tiling) } else { format.map(Self::Options) };
        Ok((format, input))
    }

    /// The format that the name of a file says, such as `queens.dlx.gz`.
    pub fn from_file_name(name: &str) -> Option<Self> {
        if extension(name)? == "tiles" {
            return Some(Self::Tiling);
        }
        Format::from_file_name(name).map(Self::Options)
    }

    /// Reads one problem.
    ///
    /// # Errors
    /// If the input fails, or at the first fault in the text.
    pub fn read(self, input: impl Read) -> Result<AnyCover, ReadError> {
        match self {
            Self::Options(format) => format.read(input).map(AnyCover::Options),
            Self::Tiling => Tiling::read(input).map(AnyCover::Tiling),
        }
    }
}

impl fmt::Display for AnyFormat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for AnyFormat {
    type Err = UnknownName;

    fn from_str(text: &str) -> Result<Self, UnknownName> {
        parse_name(text, Self::ALL, Self::name)
    }
}

impl AnyCover {
    /// The file, if the input lists its options.
    pub fn file(&self) -> Option<&CoverFile> {
        match self {
            Self::Options(file) => Some(file),
            Self::Tiling(_) => None,
        }
    }

    /// The tiling, if the input is one.
    pub fn tiling(&self) -> Option<&Tiling> {
        match self {
            Self::Options(_) => None,
            Self::Tiling(tiling) => Some(tiling),
        }
    }

    /// The problem.
    pub fn problem(&self) -> &Problem {
        match self {
            Self::Options(file) => &file.problem,
            Self::Tiling(tiling) => tiling.problem(),
        }
    }

    /// Prepares a search. That of a tiling has the [symmetries of its board](Tiling::search).
    pub fn search(&self) -> Search<'_> {
        match self {
            Self::Options(file) => file.problem.search(),
            Self::Tiling(tiling) => tiling.search(),
        }
    }

    /// A list of options with these [forced and forbidden](Problem::restricted) ones written into
    /// it.
    ///
    /// # Errors
    /// If there is no option with one of the numbers.
    pub fn restricted(&self, forced: &[usize], forbidden: &[usize]) -> Result<Self, SearchError> {
        let problem = self.problem().restricted(forced.to_vec(), forbidden.to_vec())?;
        Ok(Self::Options(CoverFile {
            problem,
            line: self.line(),
            warnings: self.warnings().to_vec(),
        }))
    }

    /// The line on which the problem starts, from 1.
    pub fn line(&self) -> u64 {
        match self {
            Self::Options(file) => file.line,
            Self::Tiling(tiling) => tiling.line(),
        }
    }

    /// What is allowed but probably not meant.
    pub fn warnings(&self) -> &[ParseError] {
        match self {
            Self::Options(file) => &file.warnings,
            Self::Tiling(tiling) => tiling.warnings(),
        }
    }
}
