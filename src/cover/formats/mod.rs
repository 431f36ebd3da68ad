//! Reads and writes exact-cover problems.

mod angled;
mod clauses;
mod cnf;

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
pub(crate) mod opb;
mod orlib;
mod output;
mod set_covering;
mod sized;
mod slashes;
mod unweighted;

use std::fmt;
use std::io::Read;
use std::str::FromStr;

use super::model::{Bounds, Problem};
use crate::runtime::{UnknownName, parse_name};
use crate::text::{Lines, ParseError, ReadError};

pub use file::CoverFile;
pub use numbered::{NumberedBuilder, Use};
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
    /// OR-Library set covering by rows, as in the files `scp41` and the like. Each item must be covered
    /// at least once.
    Scp,
    /// OR-Library set covering by columns, as in the files `rail507` and the like. It is laid out as
    /// [set partitioning](Self::Orlib) is.
    Rail,
}

impl Format {
    /// Every format. The matrix has no secondary items.
    pub const ALL: &[Self] =
        &[Self::Dlx, Self::Matrix { secondary: 0 }, Self::Orlib, Self::Scp, Self::Rail];

    /// `dlx`, `matrix`, `orlib`, `scp` or `rail`, from which it also parses.
    pub fn name(self) -> &'static str {
        match self {
            Self::Dlx => "dlx",
            Self::Matrix { .. } => "matrix",
            Self::Orlib => "orlib",
            Self::Scp => "scp",
            Self::Rail => "rail",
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
    /// ```
    /// use quadrille::cover::Format;
    ///
    /// let file = Format::Matrix { secondary: 0 }.read("1 0\n0 1\n1 1".as_bytes())?;
    /// assert_eq!(file.problem.search().count()?.value.to_string(), "2");
    ///
    /// let file = Format::Dlx.read("a b\n a |-4\n b |1\n a b |-2".as_bytes())?;
    /// assert_eq!(file.problem.search().cheapest(1)?.value[0].cost(), -3);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the input fails, or at the first fault in the text.
    pub fn read(self, input: impl Read) -> Result<CoverFile, ReadError> {
        let lines = &mut Lines::new(input, LONGEST_LINE_MIB);
        let draft = match self {
            Self::Dlx => dlx::read(lines)?,
            Self::Matrix { secondary } => matrix::read(lines, secondary)?,
            Self::Orlib => orlib::read(lines, Bounds::ONCE)?,
            Self::Scp => set_covering::read(lines)?,
            Self::Rail => orlib::read(lines, Bounds::AT_LEAST_ONCE)?,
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

/// Reads [Knuth's format](Format::Dlx), and drops any warnings.
impl FromStr for Problem {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        Ok(Format::Dlx.read(text.as_bytes())?.problem)
    }
}
