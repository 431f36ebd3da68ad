//! A file that states an exact cover, whether by its options or as a tiling.

use std::fmt;
use std::io::{self, Read, Write};
use std::str::FromStr;

use super::Tiling;
use super::read::is_tiling;
use crate::cover::{Format, Parsed, Problem, Search};
use crate::runtime::{UnknownName, parse_name};
use crate::text::peek::peek;
use crate::text::{ParseError, ReadError};

/// Any format in which an exact cover is stated.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum CoverFormat {
    /// A list of its options.
    Options(Format),
    /// A board and pieces.
    Tiling,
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
    /// Every format. The matrix has no secondary items.
    pub const ALL: &[Self] = &[
        Self::Options(Format::Dlx),
        Self::Options(Format::Matrix { secondary: 0 }),
        Self::Options(Format::Orlib),
        Self::Tiling,
    ];

    /// Its name on the command line, from which it also parses.
    pub fn name(self) -> &'static str {
        match self {
            Self::Options(Format::Dlx) => "dlx",
            Self::Options(Format::Matrix { .. }) => "matrix",
            Self::Options(Format::Orlib) => "orlib",
            Self::Tiling => "tiles",
        }
    }

    /// Looks at the start of an input, and gives all of it back. Only [Knuth's format](Format::Dlx)
    /// and tilings are known by their text; anything else, such as Sudoku, is `None`.
    ///
    /// ```
    /// use quadrille::tiling::CoverFormat;
    ///
    /// let (format, input) = CoverFormat::detect("a b\na\nb\n".as_bytes())?;
    /// assert_eq!(format.unwrap().read(input)?.problem().options().len(), 2);
    /// assert_eq!(CoverFormat::detect("1 2 . 4\n3 . 1 2\n".as_bytes())?.0, None);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the input fails. A fault in its text is left for [`read`](Self::read) to find.
    pub fn detect<R: Read>(input: R) -> io::Result<(Option<Self>, impl Read + use<R>)> {
        let (format, input) = Format::detect(input)?;
        let (is_tiling, input) = peek(input, |lines| format.is_none() && is_tiling(lines))?;
        Ok((format.map(Self::Options).or(is_tiling.then_some(Self::Tiling)), input))
    }

    /// The format that the name of a file says, such as `queens.dlx.gz`.
    pub fn from_file_name(name: &str) -> Option<Self> {
        let name = name.to_ascii_lowercase();
        match name.strip_suffix(".gz").unwrap_or(&name).rsplit_once('.')?.1 {
            "dlx" | "xc" | "xcc" | "mcc" => Some(Self::Options(Format::Dlx)),
            "tiles" => Some(Self::Tiling),
            _ => None,
        }
    }

    /// Reads one problem, whose costs [may be negative](Format::read_signed).
    ///
    /// # Errors
    /// If the input fails, or at the first fault in the text.
    pub fn read(self, input: impl Read) -> Result<CoverFile, ReadError> {
        match self {
            Self::Options(format) => format.read_signed(input).map(CoverFile::Options),
            Self::Tiling => Tiling::read(input).map(CoverFile::Tiling),
        }
    }
}

impl fmt::Display for CoverFormat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for CoverFormat {
    type Err = UnknownName;

    fn from_str(text: &str) -> Result<Self, UnknownName> {
        parse_name(text, Self::ALL, Self::name)
    }
}

impl CoverFile {
    /// What was read, if the file lists its options.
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

    /// Writes the problem in [Knuth's format](Problem::write_dlx), with each cost as it was read.
    ///
    /// # Errors
    /// If the output fails.
    pub fn write_dlx(&self, out: impl Write) -> io::Result<()> {
        match self {
            Self::Options(parsed) => parsed.write_dlx(out),
            Self::Tiling(tiling) => tiling.problem().write_dlx(out),
        }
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
