//! What can go wrong in reading.

use std::{fmt, io};

use super::{Message, Remedy};

/// A fault in a text, and where it is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParseError {
    line: u64,
    column: Option<usize>,
    cause: Message,
}

impl ParseError {
    pub(crate) fn new(line: u64, column: Option<usize>, cause: impl Into<Message>) -> Self {
        Self { line, column, cause: cause.into() }
    }

    /// The line of the fault, from 1.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// The character of that line, from 1, if the fault is at one.
    pub fn column(&self) -> Option<usize> {
        self.column
    }

    /// The cause and the remedy, for people.
    pub fn cause(&self) -> &str {
        self.cause.as_str()
    }

    pub(crate) fn message(&self) -> &Message {
        &self.cause
    }

    /// The settings that the cause suggests, in the order in which it mentions them.
    pub fn remedies(&self) -> impl Iterator<Item = &Remedy> {
        self.cause.remedies()
    }

    /// This error in the terms of a front end: `name` gives the words for each setting. The result
    /// has no [remedies](Self::remedies) left to reword.
    ///
    /// ```
    /// use quadrille::sudoku::Record;
    ///
    /// let error = r#"{"name": 1}"#.parse::<Record>().unwrap_err();
    /// assert!(error.cause().ends_with("name it with the column setting"));
    /// let error = error.reworded(|remedy| format!("{}=", remedy.setting()));
    /// assert!(error.cause().ends_with("name it with column="));
    /// ```
    #[must_use]
    pub fn reworded(&self, name: impl Fn(&Remedy) -> String) -> Self {
        Self { line: self.line, column: self.column, cause: self.cause.reworded(&name) }
    }
}

impl fmt::Display for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}", self.line)?;
        if let Some(column) = self.column {
            write!(f, ", column {column}")?;
        }
        write!(f, ": {}", self.cause())
    }
}

impl std::error::Error for ParseError {}

/// Why the rest of an input cannot be read. The records before it stand.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// The input itself failed.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The text passes a limit, or has a fault past which it cannot be read.
    #[error(transparent)]
    Parse(#[from] ParseError),
}
