//! What the readers and writers of every format share: decoding, lines, errors, SVG and PDF.

#[cfg(any(feature = "sudoku", feature = "tiling"))]
pub(crate) mod canvas;
mod decode;
mod error;
mod lines;
#[cfg(feature = "pdf")]
pub(crate) mod pdf;
pub(crate) mod peek;
mod remedy;
pub(crate) mod words;

pub use error::{ParseError, ReadError};
pub(crate) use lines::{HeldLine, Line, Lines, Unread};
pub(crate) use remedy::Message;
pub use remedy::Remedy;

/// A piece of a file for a message: quoted, and cut short if it is long.
pub(crate) fn quoted(bytes: &[u8]) -> String {
    let text = String::from_utf8_lossy(&bytes[..bytes.len().min(200)]);
    let start: String = text.chars().take(40).collect();
    if start.len() < text.len() { format!("{start:?}...") } else { format!("{start:?}") }
}
