//! Zeros and ones: a row per option and a column per item.
//!
//! A row ends with its line, or with its bracket if it has one. A first line may give the width.

use std::io::Read;

use super::draft::Draft;
use crate::cover::model::PLAIN;
use crate::text::words::{number, words};
use crate::text::{Line, Lines, ParseError, ReadError};

pub(super) fn read(
    lines: &mut Lines<impl Read>,
    secondary: usize,
) -> Result<Option<Draft>, ReadError> {
    let mut reading = Reading { draft: None, secondary, row: Vec::new(), depth: 0, size: None };
    let (mut first, mut last_line): (Option<(u64, Vec<u8>)>, _) = (None, 0);
    while let Some(line) = lines.next()? {
        if matches!(line.text.trim_ascii_start(), [] | [b'#', ..] | [b'/', b'/', ..]) {
            continue;
        } else if std::mem::replace(&mut last_line, line.number) == 0 {
            // Only the next line tells a width of 10 from a row of two.
            first = Some((line.number, line.text.to_vec()));
            continue;
        }
        if let Some((number, text)) = first.take() {
            reading.size = stated_size(&text, line.text);
            if reading.size.is_none() {
                reading.line(Line { number, text: &text, raw: &text })?;
            }
        }
        reading.line(line)?;
    }
    if let Some((number, text)) = first {
        reading.line(Line { number, text: &text, raw: &text })?;
    }
    let rows = reading.draft.as_ref().map_or(0, |draft| draft.matrix().options());
    let cause = match reading.size {
        _ if reading.depth > 0 => "a bracket is never closed, so the file may be cut short".into(),
        Some(Size { rows: Some(stated), .. }) if stated != rows => {
            format!("there are {rows} rows, but the first line says {stated}")
        }
        _ => return Ok(reading.draft),
    };
    Err(ParseError::new(last_line, None, cause).into())
}

#[derive(Clone, Copy)]
struct Size {
    rows: Option<usize>,
}

/// What the first line says, if it gives the width of the second, and is no row as wide.
fn stated_size(first: &[u8], second: &[u8]) -> Option<Size> {
    let width = |text| {
        words(text)
            .flat_map(|word| word.split(|byte| b",;".contains(byte)))
            .map(cells_in)
            .sum::<usize>()
    };
    let is_a_row =
        first.iter().all(|byte| b"01 \t".contains(byte)) && width(first) == width(second);
    let numbers: Vec<usize> =
        words(first).take(3).map(|word| number(word, "a size").ok()).collect::<Option<_>>()?;
    match numbers[..] {
        _ if is_a_row => None,
        [columns] if columns == width(second) => Some(Size { rows: None }),
        [rows, columns] | [columns, rows] if columns == width(second) => {
            Some(Size { rows: Some(rows) })
        }
        _ => None,
    }
}

fn is_float(word: &[u8]) -> bool {
    word.contains(&b'.')
}

fn cells_in(word: &[u8]) -> usize {
    if is_float(word) { 1 } else { word.iter().filter(|byte| byte.is_ascii_digit()).count() }
}

struct Reading {
    draft: Option<Draft>,
    secondary: usize,
    row: Vec<bool>,
    /// The brackets that are open.
    depth: usize,
    size: Option<Size>,
}

impl Reading {
    fn line(&mut self, line: Line<'_>) -> Result<(), ParseError> {
        let is_first = self.draft.is_none() && self.depth == 0;
        // A name such as `A = np.array(` may stand before the first bracket.
        let is_named =
            is_first && line.text.trim_ascii_start().first().is_some_and(u8::is_ascii_alphabetic);
        let mut at =
            line.text.iter().position(|byte| is_named && b"[{(".contains(byte)).unwrap_or(0);
        let mut is_field_empty = true;
        while let Some(byte) = line.text.get(at) {
            let length = match byte {
                b'0' | b'1' => self.cells(line, at)?,
                b'[' | b'{' | b'(' if self.row.is_empty() => {
                    self.depth += 1;
                    1
                }
                b']' | b'}' | b')' if self.depth > 0 => {
                    self.depth -= 1;
                    self.end_row(line, at).map(|()| 1)?
                }
                b';' if self.depth > 0 => self.end_row(line, at).map(|()| 1)?,
                b',' | b';' if !is_field_empty => 1,
                b' ' | b'\t' => 1,
                _ => return Err(line.error_at(at, "expected 0 or 1")),
            };
            is_field_empty =
                matches!(byte, b',' | b';') || (is_field_empty && byte.is_ascii_whitespace());
            at += length;
        }
        // Within two brackets a long row may be wrapped.
        if self.depth < 2 { self.end_row(line, at) } else { Ok(()) }
    }

    /// Reads a float or a run of digits, and returns its length.
    fn cells(&mut self, line: Line<'_>, at: usize) -> Result<usize, ParseError> {
        let rest = &line.text[at..];
        let word = &rest[..rest
            .iter()
            .take_while(|byte| byte.is_ascii_digit() || b".eE+-".contains(byte))
            .count()];
        let wrong = |offset: usize| line.error_at(at + offset, "expected 0 or 1");
        if is_float(word) {
            let value: Option<f64> = str::from_utf8(word).ok().and_then(|text| text.parse().ok());
            self.row.push(
                value.filter(|&value| value == 0.0 || value == 1.0).ok_or_else(|| wrong(0))? == 1.0,
            );
        } else if let Some(offset) = word.iter().position(|byte| !matches!(byte, b'0' | b'1')) {
            return Err(wrong(offset));
        } else {
            self.row.extend(word.iter().map(|&byte| byte == b'1'));
        }
        Ok(word.len())
    }

    fn end_row(&mut self, line: Line<'_>, at: usize) -> Result<(), ParseError> {
        let (columns, secondary) = (self.row.len(), self.secondary);
        let draft = match &mut self.draft {
            _ if columns == 0 => return Ok(()),
            Some(draft) => draft,
            None => {
                let cause = format!("{secondary} columns cannot be secondary: there are {columns}");
                let primaries = columns.checked_sub(secondary).ok_or_else(|| line.error(cause))?;
                let numbered = Draft::numbered(line.number, columns, primaries);
                self.draft.insert(numbered.map_err(|cause| line.error(cause))?)
            }
        };
        if columns != draft.matrix().items {
            let cause = format!(
                "this row has {columns} columns, but the first has {}",
                draft.matrix().items
            );
            return Err(line.error_at(at, cause));
        }
        for (item, _) in (0..).zip(self.row.drain(..)).filter(|cell| cell.1) {
            draft.push(item, PLAIN).map_err(|cause| line.error(cause))?;
        }
        draft.end_option(line.number, 0)
    }
}
