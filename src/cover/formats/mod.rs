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
mod lp;
mod matrix;
mod named;
mod orlib;
mod sized;
mod slashes;

use std::io::Read;
use std::str::FromStr;

use super::model::{Cheapest, Cover, Problem};
use crate::text::{Lines, ParseError, ReadError};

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
    /// By how much every cover costs more here than in the file. It is 0 unless
    /// [`Format::read_signed`] has met a negative cost.
    pub surcharge: u128,
    /// The cost of each option as it was read, or empty if none was negative.
    signed_costs: Vec<i128>,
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
        self.read_with(input, false)
    }

    /// The same, but costs may be negative. A problem has none such, so all its covers are made
    /// dearer by one [`surcharge`](Parsed::surcharge).
    ///
    /// ```
    /// let parsed = quadrille::cover::Format::Dlx.read_signed("a b\n a |-4\n b |1\n a b |-2".as_bytes())?;
    /// assert_eq!(parsed.cost_of(&parsed.problem.search().cheapest(1)?.value[0]), -3);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// Also if an option with a negative cost has no item that is covered a fixed number of times.
    pub fn read_signed(self, input: impl Read) -> Result<Parsed, ReadError> {
        self.read_with(input, true)
    }

    fn read_with(self, input: impl Read, is_signed: bool) -> Result<Parsed, ReadError> {
        let lines = &mut Lines::new(input, LONGEST_LINE_MIB);
        let draft = match self {
            Self::Dlx => dlx::read(lines, is_signed)?,
            Self::Matrix { secondary } => matrix::read(lines, secondary)?,
            Self::Orlib => orlib::read(lines, is_signed)?,
        };
        Ok(draft.ok_or_else(|| ParseError::new(1, None, "there is no problem in it"))?.finish()?)
    }
}

impl Parsed {
    /// What a cover of the problem costs in the file's own terms.
    pub fn cost_of(&self, cover: &Cover) -> i128 {
        self.less_surcharge(cover.cost())
    }

    /// The [`bound`](Cheapest::bound) of a search of the problem in the file's own terms.
    pub fn bound_of(&self, cheapest: &Cheapest) -> Option<i128> {
        cheapest.bound.map(|bound| self.less_surcharge(bound))
    }

    fn less_surcharge(&self, cost: u128) -> i128 {
        cost.wrapping_sub(self.surcharge).cast_signed()
    }
}

/// Reads [Knuth's format](Format::Dlx), and drops any warnings.
impl FromStr for Problem {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        Ok(Format::Dlx.read(text.as_bytes())?.problem)
    }
}
