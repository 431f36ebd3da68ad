//! One puzzle per line: 81 cells, then perhaps a separator and any text.

use std::str::FromStr;

use super::{ParseError, Record};
use crate::sudoku::Puzzle;

const SEPARATORS: &[u8] = b" \t;,:#";

/// Reads a line, unless it is blank or a comment.
#[inline]
pub(super) fn read(number: u64, line: &[u8]) -> Option<Record> {
    let text = line.trim_ascii();
    if text.is_empty() || text[0] == b'#' {
        return None;
    }
    if let Some((cells, rest)) = text.split_first_chunk()
        && rest.first().is_none_or(|next| SEPARATORS.contains(next))
        && let Some(values) = values(cells)
    {
        let id = rest.get(1..).unwrap_or_default().trim_ascii();
        let id = (!id.is_empty()).then(|| String::from_utf8_lossy(id).into());
        return Some(Record { line: number, puzzle: Ok(Puzzle::nine(values)), id });
    }
    Some(Record { line: number, puzzle: Err(diagnose(number, line)), id: None })
}

/// Without a branch per cell, so that it compiles to vector code.
#[inline]
fn values(cells: &[u8; 81]) -> Option<[u8; 81]> {
    let values = cells.map(|cell| if cell == b'.' { 0 } else { cell.wrapping_sub(b'0') });
    (values.iter().fold(0, |most, &value| value.max(most)) <= 9).then_some(values)
}

#[cold]
fn diagnose(number: u64, line: &[u8]) -> ParseError {
    let indent = line.len() - line.trim_ascii_start().len();
    let field =
        line.trim_ascii().split(|byte| SEPARATORS.contains(byte)).next().unwrap_or_default();
    let field = String::from_utf8_lossy(field);
    let stranger = field.chars().enumerate().find(|&(_, c)| c != '.' && !c.is_ascii_digit());
    let (offset, cause) = match stranger {
        Some((offset, c)) => {
            (offset, format!("{c:?} is no cell; use 1 to 9, and . or 0 for a blank"))
        }
        None => (field.len().min(81), format!("found {} cells, but a puzzle has 81", field.len())),
    };
    let words = line.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty());
    let is_like_dlx = line[indent] == b'|' || (words.count() > 1 && field.len() < 20);
    let cause = if is_like_dlx { cause + "; for an exact cover, use --from dlx" } else { cause };
    ParseError::new(number, Some(indent + offset + 1), cause)
}

impl FromStr for Puzzle {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let record = read(1, text.as_bytes());
        record.ok_or_else(|| ParseError::new(1, None, "there is no puzzle"))?.puzzle
    }
}
