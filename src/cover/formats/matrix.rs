//! Zeros and ones: a row per option and a column per item.
//!
//! A row ends with its line, or with its bracket if it has one. A first line may give the width.

use std::io::Read;

use super::draft::{Draft, check_size};
use crate::cover::model::PLAIN;
use crate::text::words::{number, words};
use crate::text::{Line, Lines, ParseError, ReadError};

pub(super) fn read(
    lines: &mut Lines<impl Read>,
    secondary: usize,
) -> Result<Option<Draft>, ReadError> {
    let mut reading = Reading {
        draft: None,
        secondary,
        row: Vec::new(),
        separator: None,
        pending: Separator::Blank,
        depth: 0,
        size: None,
    };
    let (mut first, mut last_line): (Option<(u64, Vec<u8>)>, _) = (None, 0);
    while let Some(line) = lines.next()? {
        if is_comment(line.text) {
            continue;
        } else if std::mem::replace(&mut last_line, line.number) == 0 {
            check_stated_size(line.text).map_err(|cause| line.error(cause))?;
            // Only the next line tells a width of 10 from a row of two.
            first = Some((line.number, line.text.to_vec()));
            continue;
        }
        if let Some((number, text)) = first.take() {
            reading.size = stated_size(&text, line.text);
            let first = Line { number, text: &text, raw: &text };
            match reading.size {
                None => reading.line(first)?,
                Some(Size { rows, columns }) => {
                    check_size(columns, rows.unwrap_or(0)).map_err(|cause| first.error(cause))?;
                }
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
    columns: usize,
}

/// A row whose first cell is a spreadsheet's error, such as `#N/A` or `#REF!`, is no comment.
fn is_comment(text: &[u8]) -> bool {
    match text.trim_ascii() {
        [] | [b'/', b'/', ..] => true,
        [b'#', rest @ ..] => {
            let field = rest.split(|byte| b",;\t".contains(byte)).next().unwrap_or_default();
            let is_capitals = field.first().is_some_and(u8::is_ascii_uppercase)
                && !field.iter().any(|byte| byte.is_ascii_lowercase() || *byte == b' ');
            let is_error = matches!(field, [b'N', b'/', _] | b"NV" | [.., b'!' | b'?']);
            !(is_capitals && is_error)
        }
        _ => false,
    }
}

/// The numbers of a line that has only one or two.
pub(super) fn sizes_in(text: &[u8]) -> Option<Vec<usize>> {
    let numbers = words(text).take(3).map(|word| number(word, "a size").ok());
    numbers.collect::<Option<Vec<usize>>>().filter(|numbers| numbers.len() <= 2)
}

/// Refuses a first line that can only be a size, and is past the limits whichever number is the width.
fn check_stated_size(first: &[u8]) -> Result<(), String> {
    let may_be_a_row = !first.iter().any(|byte| (b'2'..=b'9').contains(byte));
    match sizes_in(first).as_deref() {
        _ if may_be_a_row => Ok(()),
        Some(&[columns]) => check_size(columns, 0),
        Some(&[first, second]) => check_size(first.min(second), first.max(second)),
        _ => Ok(()),
    }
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
    match sizes_in(first)?[..] {
        _ if is_a_row => None,
        [columns] if columns == width(second) => Some(Size { rows: None, columns }),
        [rows, columns] | [columns, rows] if columns == width(second) => {
            Some(Size { rows: Some(rows), columns })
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

/// What stands between two cells.
#[derive(Clone, Copy, PartialEq)]
enum Separator {
    /// White space, or nothing.
    Blank,
    Comma,
    Semicolon,
}

struct Reading {
    draft: Option<Draft>,
    secondary: usize,
    row: Vec<bool>,
    /// What parts the cells of this row, once it has two, and what has come since its last cell.
    separator: Option<Separator>,
    pending: Separator,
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
                b',' | b';' if !is_field_empty => {
                    self.pending =
                        if *byte == b',' { Separator::Comma } else { Separator::Semicolon };
                    1
                }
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
        let before = self.row.len();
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
        let pending = std::mem::replace(&mut self.pending, Separator::Blank);
        if before > 0 {
            self.expect(pending, line, at)?;
        }
        if self.row.len() > before + 1 {
            self.expect(Separator::Blank, line, at + 1)?;
        }
        // A wrapped row has no end of line to stop it.
        check_size(self.row.len(), 0).map_err(|cause| line.error_at(at, cause))?;
        Ok(word.len())
    }

    /// A row has one kind of separator. `1,0;0,0` may be two cells, or four, or two rows.
    fn expect(
        &mut self,
        separator: Separator,
        line: Line<'_>,
        at: usize,
    ) -> Result<(), ParseError> {
        if *self.separator.get_or_insert(separator) == separator {
            return Ok(());
        }
        let cause = "the cells of this row are separated in two ways; write a row per line, one separator between all its cells, and no decimal comma";
        Err(line.error_at(at, cause))
    }

    fn end_row(&mut self, line: Line<'_>, at: usize) -> Result<(), ParseError> {
        let columns = self.row.len();
        let secondary = self.secondary;
        self.separator = None;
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
        if let Some(Size { rows: Some(stated), .. }) = self.size
            && draft.matrix().options() == stated
        {
            return Err(line
                .error(format!("there are more rows than the {stated} that the first line says")));
        }
        for (item, _) in (0..).zip(self.row.drain(..)).filter(|cell| cell.1) {
            draft.push(item, PLAIN).map_err(|cause| line.error(cause))?;
        }
        draft.end_option(line.number, 0)
    }
}
