//! Zeros and ones: a row per option and a column per item.
//!
//! A row ends with its line, or with its bracket if it has one. A first line may give the width.

use std::io::Read;

use super::draft::{Draft, check_size};
use crate::cover::model::{Bounds, PLAIN};
use crate::text::words::{number, words};
use crate::text::{Line, Lines, ParseError, ReadError};

pub(super) fn read(
    lines: &mut Lines<impl Read>,
    secondary: usize,
) -> Result<Option<Draft>, ReadError> {
    let mut reader = MatrixReader::new(secondary);
    // The first line is held back, since only the next line tells a width of 10 from a row of two.
    let mut first: Option<FirstLine> = None;
    let mut last_line = 0;
    while let Some(line) = lines.next()? {
        if is_comment(line.text) {
            continue;
        }
        let is_first = last_line == 0;
        last_line = line.number;
        if is_first {
            check_stated_size(line.text).map_err(|cause| line.error(cause))?;
            first = Some(FirstLine { number: line.number, text: line.text.to_vec() });
            continue;
        }
        if let Some(first) = first.take() {
            reader.read_size_or_row(first.as_line(), line.text)?;
        }
        reader.read_line(line)?;
    }
    if let Some(only) = first {
        reader.read_line(only.as_line())?;
    }
    Ok(reader.finish(last_line)?)
}

struct FirstLine {
    number: u64,
    text: Vec<u8>,
}

impl FirstLine {
    fn as_line(&self) -> Line<'_> {
        Line { number: self.number, text: &self.text, raw: &self.text }
    }
}

/// The size that a first line states.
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
    let mut numbers = Vec::new();
    for word in words(text).take(3) {
        numbers.push(number(word, "a size").ok()?);
    }
    if numbers.len() <= 2 { Some(numbers) } else { None }
}

/// Refuses a first line that can only be a size, and is past the limits whichever number is the width.
fn check_stated_size(first: &[u8]) -> Result<(), String> {
    let may_be_a_row = !first.iter().any(|byte| (b'2'..=b'9').contains(byte));
    if may_be_a_row {
        return Ok(());
    }
    match sizes_in(first).as_deref() {
        Some(&[columns]) => check_size(columns, 0),
        Some(&[first, second]) => check_size(first.min(second), first.max(second)),
        _ => Ok(()),
    }
}

/// The size that the first line states, if it has the width of the second line and is not itself a row
/// of that width.
fn stated_size(first: &[u8], second: &[u8]) -> Option<Size> {
    let sizes = sizes_in(first)?;
    let width = width_of(second);
    let is_a_row = first.iter().all(|byte| b"01 \t".contains(byte)) && width_of(first) == width;
    if is_a_row {
        return None;
    }
    match sizes[..] {
        [columns] if columns == width => Some(Size { rows: None, columns }),
        [rows, columns] | [columns, rows] if columns == width => {
            Some(Size { rows: Some(rows), columns })
        }
        _ => None,
    }
}

/// How many cells a line has, if it is a row.
fn width_of(text: &[u8]) -> usize {
    let fields = words(text).flat_map(|word| word.split(|byte| b",;".contains(byte)));
    fields.map(cells_in).sum()
}

fn is_float(word: &[u8]) -> bool {
    word.contains(&b'.')
}

/// `None` unless the word is a float that equals 0 or 1.
fn float_as_bit(word: &[u8]) -> Option<bool> {
    let value: f64 = str::from_utf8(word).ok()?.parse().ok()?;
    if value == 0.0 || value == 1.0 { Some(value == 1.0) } else { None }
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

struct MatrixReader {
    /// The problem, once the first row has shown its width.
    draft: Option<Draft>,
    /// How many of the last columns are secondary.
    secondary: usize,
    row: Vec<bool>,
    /// What parts the cells of this row, once it has two.
    separator: Option<Separator>,
    /// The separator that has come since the last cell.
    pending: Separator,
    /// How many brackets are open.
    depth: usize,
    size: Option<Size>,
}

impl MatrixReader {
    fn new(secondary: usize) -> Self {
        Self {
            draft: None,
            secondary,
            row: Vec::new(),
            separator: None,
            pending: Separator::Blank,
            depth: 0,
            size: None,
        }
    }

    /// Reads the first line, as a size if it has the width of the second line, and else as a row.
    fn read_size_or_row(&mut self, first: Line<'_>, second: &[u8]) -> Result<(), ParseError> {
        self.size = stated_size(first.text, second);
        match self.size {
            Some(Size { rows, columns }) => {
                check_size(columns, rows.unwrap_or(0)).map_err(|cause| first.error(cause))
            }
            None => self.read_line(first),
        }
    }

    fn read_line(&mut self, line: Line<'_>) -> Result<(), ParseError> {
        let mut at = self.length_of_name(line.text);
        let mut is_field_empty = true;
        while let Some(&byte) = line.text.get(at) {
            let mut length = 1;
            match byte {
                b'0' | b'1' => length = self.read_cells(line, at)?,
                b'[' | b'{' | b'(' if self.row.is_empty() => self.depth += 1,
                b']' | b'}' | b')' if self.depth > 0 => {
                    self.depth -= 1;
                    self.end_row(line, at)?;
                }
                b';' if self.depth > 0 => self.end_row(line, at)?,
                b',' if !is_field_empty => self.pending = Separator::Comma,
                b';' if !is_field_empty => self.pending = Separator::Semicolon,
                b' ' | b'\t' => {}
                _ => return Err(line.error_at(at, "expected 0 or 1")),
            }
            is_field_empty =
                matches!(byte, b',' | b';') || (is_field_empty && byte.is_ascii_whitespace());
            at += length;
        }
        // Within two brackets a long row may be wrapped.
        if self.depth < 2 {
            self.end_row(line, at)?;
        }
        Ok(())
    }

    /// The length of a name such as `A = np.array`, which may stand before the matrix's first bracket.
    fn length_of_name(&self, text: &[u8]) -> usize {
        let is_first = self.draft.is_none() && self.depth == 0;
        if !is_first || !text.trim_ascii_start().first().is_some_and(u8::is_ascii_alphabetic) {
            return 0;
        }
        text.iter().position(|byte| b"[{(".contains(byte)).unwrap_or(0)
    }

    /// Reads a float or a run of digits, and returns its length.
    fn read_cells(&mut self, line: Line<'_>, at: usize) -> Result<usize, ParseError> {
        let rest = &line.text[at..];
        let is_of_number = |byte: &&u8| byte.is_ascii_digit() || b".eE+-".contains(byte);
        let length = rest.iter().take_while(is_of_number).count();
        let word = &rest[..length];
        let wrong = |offset: usize| line.error_at(at + offset, "expected 0 or 1");
        let cells_before = self.row.len();
        if is_float(word) {
            let is_one = float_as_bit(word).ok_or_else(|| wrong(0))?;
            self.row.push(is_one);
        } else if let Some(offset) = word.iter().position(|byte| !matches!(byte, b'0' | b'1')) {
            return Err(wrong(offset));
        } else {
            self.row.extend(word.iter().map(|&byte| byte == b'1'));
        }
        if cells_before > 0 {
            self.check_separator(self.pending, line, at)?;
        }
        self.pending = Separator::Blank;
        if self.row.len() > cells_before + 1 {
            self.check_separator(Separator::Blank, line, at + 1)?;
        }
        // A wrapped row has no end of line to stop it.
        check_size(self.row.len(), 0).map_err(|cause| line.error_at(at, cause))?;
        Ok(length)
    }

    /// A row has one kind of separator. `1,0;0,0` may be two cells, or four, or two rows.
    fn check_separator(
        &mut self,
        separator: Separator,
        line: Line<'_>,
        at: usize,
    ) -> Result<(), ParseError> {
        let first_separator = *self.separator.get_or_insert(separator);
        if separator == first_separator {
            return Ok(());
        }
        let cause = "the cells of this row are separated in two ways; write a row per line, one separator between all its cells, and no decimal comma";
        Err(line.error_at(at, cause))
    }

    fn end_row(&mut self, line: Line<'_>, at: usize) -> Result<(), ParseError> {
        let columns = self.row.len();
        self.separator = None;
        if columns == 0 {
            return Ok(());
        }
        let draft = match &mut self.draft {
            Some(draft) => draft,
            None => self.draft.insert(start_draft(line, columns, self.secondary)?),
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
            let cause = format!("there are more rows than the {stated} that the first line says");
            return Err(line.error(cause));
        }
        for (item, is_one) in (0..).zip(self.row.drain(..)) {
            if is_one {
                draft.push(item, PLAIN).map_err(|cause| line.error(cause))?;
            }
        }
        draft.end_option(line.number, 0.into())
    }

    fn finish(self, last_line: u64) -> Result<Option<Draft>, ParseError> {
        if self.depth > 0 {
            let cause = "a bracket is never closed, so the file may be cut short";
            return Err(ParseError::new(last_line, None, cause));
        }
        let rows = self.draft.as_ref().map_or(0, |draft| draft.matrix().options());
        if let Some(Size { rows: Some(stated), .. }) = self.size
            && stated != rows
        {
            let cause = format!("there are {rows} rows, but the first line says {stated}");
            return Err(ParseError::new(last_line, None, cause));
        }
        Ok(self.draft)
    }
}

/// A problem with an item for each column of the first row, which ends on this line.
fn start_draft(line: Line<'_>, columns: usize, secondary: usize) -> Result<Draft, ParseError> {
    let Some(primaries) = columns.checked_sub(secondary) else {
        let cause = format!("{secondary} columns cannot be secondary: there are {columns}");
        return Err(line.error(cause));
    };
    Draft::numbered(line.number, columns, primaries, Bounds::ONCE)
        .map_err(|cause| line.error(cause))
}
