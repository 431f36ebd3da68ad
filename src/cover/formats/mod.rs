//! Reads and writes exact-cover problems.

mod cnf;
mod dlx;
mod dlx_writer;
mod draft;
mod matrix;
mod orlib;

use std::io::Read;
use std::str::FromStr;

use super::model::Problem;
use crate::text::{Lines, ParseError, ReadError};

/// The line that names ten million items is long.
const LONGEST_LINE_MIB: usize = 256;

/// A file format for exact-cover problems.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// Knuth's: a line of items, then an option per line, with colours, bounds and costs.
    Dlx,
    /// Zeros and ones: a row per option and a column per item.
    Matrix {
        /// How many of the last columns are secondary items.
        secondary: usize,
    },
    /// OR-Library set partitioning, with costs.
    Orlib,
}

/// A problem that was read from text.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Parsed {
    /// The problem. Its options are numbered as the file lists them.
    pub problem: Problem,
    /// The line on which it starts, from 1.
    pub line: u64,
    /// What is allowed but probably not meant, such as an option without a primary item.
    pub warnings: Vec<ParseError>,
}

impl Format {
    /// Reads one problem, which may be gzipped or in UTF-16, in time linear in its size.
    ///
    /// ```
    /// use quadrille::cover::Format;
    ///
    /// let parsed = Format::Matrix { secondary: 0 }.read("1 0\n0 1\n1 1".as_bytes())?;
    /// assert_eq!(parsed.problem.search().count()?.value.to_string(), "2");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the input fails, or at the first fault in the text.
    pub fn read(self, input: impl Read) -> Result<Parsed, ReadError> {
        let lines = &mut Lines::new(input, LONGEST_LINE_MIB);
        let draft = match self {
            Self::Dlx => dlx::read(lines)?,
            Self::Matrix { secondary } => matrix::read(lines, secondary)?,
            Self::Orlib => orlib::read(lines)?,
        };
        Ok(draft.ok_or_else(|| ParseError::new(1, None, "there is no problem in it"))?.finish())
    }
}

/// Reads [Knuth's format](Format::Dlx), and drops any warnings.
impl FromStr for Problem {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        Ok(Format::Dlx.read(text.as_bytes())?.problem)
    }
}

/// The words of a line.
fn words(text: &[u8]) -> impl Iterator<Item = &[u8]> + Clone {
    text.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty())
}

/// A whole number that fits its type. `what` names it in the message.
fn number<T: TryFrom<u64>>(digits: &[u8], what: &str) -> Result<T, String> {
    let shown = || crate::text::quoted(digits);
    if digits.is_empty() || !digits.iter().all(u8::is_ascii_digit) {
        return Err(format!("{what} must be a whole number from 0, not {}", shown()));
    }
    let append = |sum: u64, digit: &u8| sum.checked_mul(10)?.checked_add((digit - b'0').into());
    let value = digits.iter().try_fold(0, append).and_then(|value| value.try_into().ok());
    value.ok_or_else(|| format!("{} is too large for {what}", shown()))
}
