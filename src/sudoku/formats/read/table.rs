//! CSV and its kin: a header, then a record per row.

use compact_str::{CompactString, format_compact};
use smallvec::SmallVec;

use super::dialect::{Dialect, Fault};
use super::fields::{self, ID_NAMES, PUZZLE_NAMES, RULES_NAME, SOLUTION_NAMES, find};
use super::{Record, line, tidy};
use crate::text::Line;

const SEPARATORS: [u8; 6] = *b",;\t|: ";

type Fields<'a> = SmallVec<[&'a [u8]; 8]>;

/// The fields of a row without their quotes, and whether the last one's quote is still open.
#[inline]
pub(super) fn split(mut text: &[u8], separator: u8) -> (Fields<'_>, bool) {
    let mut fields = Fields::new();
    loop {
        let mut quoted = None;
        if let [b'"', rest @ ..] | [b'=' | b' ', b'"', rest @ ..] = text {
            let mut quotes = memchr::memchr_iter(b'"', rest);
            let end = loop {
                match quotes.next() {
                    Some(at) if rest.get(at + 1) == Some(&b'"') => _ = quotes.next(),
                    Some(at) => break at,
                    None => {
                        fields.push(rest);
                        return (fields, true);
                    }
                }
            };
            (quoted, text) = (Some(&rest[..end]), &rest[end + 1..]);
        }
        let end = memchr::memchr(separator, text);
        fields.push(quoted.unwrap_or(&text[..end.unwrap_or(text.len())]));
        let Some(end) = end else { return (fields, false) };
        text = &text[end + 1..];
        if separator == b' ' {
            text = text.trim_ascii_start();
        }
    }
}

/// What a field says, without the marks that keep a spreadsheet from taking it for a formula.
pub(super) fn content(field: &[u8]) -> CompactString {
    let text = match field.trim_ascii() {
        [b'\'', text @ ..] if matches!(text, [b'=' | b'+' | b'-' | b'@', ..]) => tidy::text(text),
        text => tidy::text(text),
    };
    if text.contains('"') { text.replace("\"\"", "\"").into() } else { text }
}

pub(super) fn unnamed(place: usize) -> CompactString {
    format_compact!("field{}", place + 1)
}

/// The field of a row without a header that has this number from 1.
pub(super) fn numbered_field<'a>(text: &'a [u8], number: &str) -> Option<&'a [u8]> {
    let separator =
        SEPARATORS.into_iter().find(|separator| text.contains(separator)).unwrap_or(b',');
    split(text, separator)
        .0
        .get(number.parse::<usize>().ok()?.checked_sub(1)?)
        .map(|field| bare(field))
}

/// Cells without padding and single quotes. In 81 characters, spaces are blanks.
#[inline]
fn bare(field: &[u8]) -> &[u8] {
    if field.len() == 81 && field[0] != b'\'' {
        return field;
    }
    let field = field.trim_ascii();
    field.strip_prefix(b"'").map_or(field, |rest| rest.strip_suffix(b"'").unwrap_or(rest))
}

pub(super) struct Table {
    separator: u8,
    names: Vec<CompactString>,
    puzzle: usize,
    solution: Option<usize>,
    id: Option<usize>,
    rules: Option<usize>,
}

impl Table {
    /// The table under this line, if it names a column of puzzles.
    pub fn under(header: &[u8], dialect: &Dialect) -> Option<Self> {
        SEPARATORS.into_iter().find_map(|separator| {
            let names = Self::names(header, separator)?;
            let all = names.iter().map(|name| &**name);
            let known = find(all.clone(), &PUZZLE_NAMES);
            let puzzle = match &dialect.column {
                Some(column) => find(all, &[column])
                    .or(known.and_then(|_| column.parse::<usize>().ok()?.checked_sub(1)))?,
                None => known?,
            };
            // Words with spaces between them are mostly a title.
            let table = Self::new(separator, names, puzzle);
            (!b": ".contains(&separator) || table.solution.or(table.id).is_some()).then_some(table)
        })
    }

    /// The table under a header of unknown names, if this row has as many fields and one puzzle.
    pub fn guessed(header: &[u8], row: Line<'_>, dialect: &mut Dialect) -> Option<Self> {
        let puzzle = line::read(row, dialect)?.puzzle.ok()?;
        SEPARATORS[..4].iter().find_map(|&separator| {
            let (names, fields) = (Self::names(header, separator)?, split(row.text, separator).0);
            let mut is_puzzle = |field: &&[u8]| {
                dialect.read_puzzle(bare(field), None).ok().as_ref() == Some(&puzzle)
            };
            let place = fields
                .iter()
                .position(&mut is_puzzle)
                .filter(|_| names.len() == fields.len() && names.len() > 1)?;
            let mut table = Self::new(separator, names, place);
            let is_solution =
                |&at: &usize| at != place && bare(fields[at]).len() == bare(fields[place]).len();
            table.solution = table.solution.or((0..fields.len()).find(is_solution));
            Some(table)
        })
    }

    fn names(header: &[u8], separator: u8) -> Option<Vec<CompactString>> {
        let header = tidy::plain(header);
        let fields =
            split(header.trim_ascii_start().strip_prefix(b"#").unwrap_or(&header), separator).0;
        let name = |(place, field): (usize, &&[u8])| match content(bare(field)) {
            name if name.is_empty() => unnamed(place),
            name => name,
        };
        (!fields.iter().any(|field| fields::is_like_cells(field)))
            .then(|| fields.iter().enumerate().map(name).collect())
    }

    fn new(separator: u8, names: Vec<CompactString>, puzzle: usize) -> Self {
        let place =
            |wanted| find(names.iter().map(|name| &**name), wanted).filter(|&at| at != puzzle);
        Self {
            separator,
            puzzle,
            solution: place(&SOLUTION_NAMES),
            id: place(&ID_NAMES),
            rules: place(&[RULES_NAME]),
            names,
        }
    }

    /// Whether the row has something like a puzzle in its place.
    pub fn fits(&self, text: &[u8]) -> bool {
        split(text, self.separator)
            .0
            .get(self.puzzle)
            .is_some_and(|field| fields::is_like_cells(&tidy::plain(bare(field))))
    }

    /// Whether a row that starts with `#` may be a record rather than a comment.
    pub fn has_id_first(&self) -> bool {
        self.id == Some(0)
    }

    /// The separator, if a row starts with the puzzle and its solution.
    pub fn pair_separator(&self) -> &[u8] {
        &std::slice::from_ref(&self.separator)
            [..usize::from((self.puzzle, self.solution) == (0, Some(1)))]
    }

    pub fn is_one_column(&self) -> bool {
        self.names.len() == 1
    }

    #[inline]
    pub fn read(&self, line: Line<'_>, dialect: &mut Dialect) -> TableRow {
        let (fields, is_open) = split(line.text, self.separator);
        if is_open {
            return TableRow::Unfinished;
        } else if fields.iter().all(|field| field.trim_ascii().is_empty()) {
            return TableRow::Empty;
        }
        let field = |place: Option<usize>| {
            fields.get(place?).map(|field| bare(field)).filter(|field| !field.is_empty())
        };
        let note = field(self.rules).map(tidy::text);
        let puzzle = match field(Some(self.puzzle)) {
            None => Err(line.error(format!("column {} has no puzzle", self.puzzle + 1))),
            Some(text) => {
                dialect.read_puzzle(text, note.as_deref()).map_err(|Fault { cell, cause }| {
                    line.error_in(&text[cell.unwrap_or(0).min(text.len())..], cause)
                })
            }
        };
        let mut record = Record::new(line.number, puzzle);
        let mut solution = None;
        if let (Some(stated), Ok(puzzle)) = (field(self.solution), &record.puzzle)
            && let Some(read) = fields::read_solution(stated, puzzle)
        {
            record.state(Some(read.map_err(|cause| line.error_in(stated, cause))));
            solution = self.solution;
        }
        for (place, &text) in fields.iter().enumerate() {
            let is_void = text.is_empty()
                && (place >= self.names.len() || [self.solution, self.id].contains(&Some(place)));
            if is_void || [Some(self.puzzle), solution, self.rules].contains(&Some(place)) {
                continue;
            } else if self.id == Some(place) {
                record.extras().id = Some(content(text));
            } else {
                let name =
                    self.names.get(place).map_or_else(|| unnamed(place), CompactString::clone);
                record.extras().fields.push((name, content(text)));
            }
        }
        TableRow::Record(record)
    }
}

#[expect(clippy::large_enum_variant, reason = "it is only returned, and mostly as a record")]
pub(super) enum TableRow {
    Record(Record),
    Empty,
    /// A quoted field goes on in the next line.
    Unfinished,
}
