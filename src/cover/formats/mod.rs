//! Reads and writes exact-cover problems.

mod angled;
mod clauses;
mod cnf;
mod costs;
mod detect;
mod dlx;
mod dlx_colours;
mod dlx_writer;
mod draft;
mod file;
mod lp;
mod matrix;
mod named;
mod numbered;
mod orlib;
mod output;
mod sized;
mod slashes;
mod unweighted;

use std::fmt;
use std::io::Read;
use std::str::FromStr;

use super::model::Problem;
use crate::runtime::{UnknownName, parse_name};
use crate::text::{Lines, ParseError, ReadError};
use costs::NegativeCosts;
pub use file::CoverFile;
pub use numbered::NumberedBuilder;
pub use output::OutputFormat;

/// The line that names ten million items is long.
const LONGEST_LINE_MIB: usize = 256;

/// A file format for exact-cover problems.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// Knuth's: a line of items, then an option per line, with colours, bounds and costs. The
    /// dialects of some other solvers are read too.
    Dlx,
    /// Zeros and ones: a row per option and a column per item.
    Matrix {
        /// How many of the last columns are secondary items.
        secondary: usize,
    },
    /// OR-Library set partitioning, with costs.
    Orlib,
}

impl Format {
    /// Every format. The matrix has no secondary items.
    pub const ALL: &[Self] = &[Self::Dlx, Self::Matrix { secondary: 0 }, Self::Orlib];

    /// `dlx`, `matrix` or `orlib`, from which it also parses.
    pub fn name(self) -> &'static str {
        match self {
            Self::Dlx => "dlx",
            Self::Matrix { .. } => "matrix",
            Self::Orlib => "orlib",
        }
    }

    /// The format that the name of a file says, such as `queens.dlx.gz`.
    pub fn from_file_name(name: &str) -> Option<Self> {
        match extension(name)?.as_str() {
            "dlx" | "xc" | "xcc" | "mcc" => Some(Self::Dlx),
            _ => None,
        }
    }

    /// Reads one problem, which may be gzipped or in UTF-16, in time linear in its size.
    ///
    /// Costs may be negative. Those of a [`Problem`] cannot be, so all its covers are then made dearer
    /// by one [`surcharge`](CoverFile::surcharge), which [`cost_of`](CoverFile::cost_of) takes off again.
    ///
    /// ```
    /// use quadrille::cover::Format;
    ///
    /// let file = Format::Matrix { secondary: 0 }.read("1 0\n0 1\n1 1".as_bytes())?;
    /// assert_eq!(file.problem.search().count()?.value.to_string(), "2");
    ///
    /// let file = Format::Dlx.read("a b\n a |-4\n b |1\n a b |-2".as_bytes())?;
    /// assert_eq!(file.cost_of(&file.problem.search().cheapest(1)?.value[0]), -3);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the input fails, at the first fault in the text, or if an option with a negative cost has no
    /// item that is covered a fixed number of times.
    pub fn read(self, input: impl Read) -> Result<CoverFile, ReadError> {
        self.read_with(input, NegativeCosts::Allowed)
    }

    fn read_with(self, input: impl Read, negatives: NegativeCosts) -> Result<CoverFile, ReadError> {
        let lines = &mut Lines::new(input, LONGEST_LINE_MIB);
        let draft = match self {
            Self::Dlx => dlx::read(lines, negatives)?,
            Self::Matrix { secondary } => matrix::read(lines, secondary)?,
            Self::Orlib => orlib::read(lines, negatives)?,
        };
        let draft = draft.ok_or_else(|| ParseError::new(1, None, "there is no problem in it"))?;
        Ok(draft.finish()?)
    }
}

/// The extension of a file's name in lower case, not counting `.gz`.
pub(crate) fn extension(name: &str) -> Option<String> {
    let name = name.to_ascii_lowercase();
    let unzipped = name.strip_suffix(".gz").unwrap_or(&name);
    let (_, extension) = unzipped.rsplit_once('.')?;
    Some(extension.to_owned())
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Format {
    type Err = UnknownName;

    fn from_str(text: &str) -> Result<Self, UnknownName> {
        parse_name(text, Self::ALL, Self::name)
    }
}

/// Reads [Knuth's format](Format::Dlx), and drops any warnings. A negative cost is an error here,
/// since a problem by itself cannot keep one; [`Format::read`] takes them.
impl FromStr for Problem {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        Ok(Format::Dlx.read_with(text.as_bytes(), NegativeCosts::Refused)?.problem)
    }
}
