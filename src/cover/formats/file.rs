//! A problem with what a file can say beyond it.

use crate::cover::model::Problem;
use crate::text::ParseError;

/// An exact cover as a file states it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct CoverFile {
    /// The problem. Its options are numbered as the file lists them.
    pub problem: Problem,
    /// The line on which it starts, from 1.
    pub line: u64,
    /// What is allowed but probably not meant, such as an option without a primary item.
    pub warnings: Vec<ParseError>,
}
