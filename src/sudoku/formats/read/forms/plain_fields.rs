//! The commonest rows of a table and objects on a line, taken straight from the buffer: a standard puzzle,
//! perhaps its solution, and short fields that are no rules.

use std::sync::Arc;

use compact_str::CompactString;
use smallvec::SmallVec;

use super::line::push_bare;
use crate::sudoku::formats::read::judge::{Place, is_plainly_harmless, text};
use crate::sudoku::formats::read::record::{PackedFields, Record};
use crate::sudoku::formats::read::syntax::roles::Role;
use crate::sudoku::formats::read::values::schema::Schema;
use crate::text::Unread;

/// A longer field might be a map of regions.
const LONGEST_FIELD: usize = 80;
/// The room for all the short fields of a line.
const MOST_PACKED_BYTES: usize = 256;
/// A field with as many bytes as a 4×4 has cells might be a grid.
const SMALLEST_GRID: usize = 16;

#[derive(Clone, Copy, PartialEq)]
enum Column {
    Puzzle,
    Solution,
    Id,
    Described,
    Other,
}

/// What stands around the fields of a line.
pub(super) enum Punctuation {
    /// This byte between each two.
    Table(u8),
    /// A text before each value, which has its key, and one after the last.
    Object(Vec<Vec<u8>>),
}

pub(super) struct PlainFields {
    punctuation: Punctuation,
    columns: Vec<Column>,
    /// The names of the other columns, which alone have values.
    names: Option<Arc<Vec<CompactString>>>,
}

#[inline(always)]
fn is_harmless(column: Column, field: &[u8]) -> bool {
    match column {
        // A description gives rules only after a label, such as `rules=`.
        Column::Described => !field.iter().any(|byte| b":=".contains(byte)),
        Column::Other => is_plainly_harmless(field),
        _ => true,
    }
}

impl PlainFields {
    /// `None` unless records with this schema may be plain.
    pub fn of(schema: &Schema, punctuation: Punctuation) -> Option<Self> {
        let Schema { names, roles, puzzles, findings } = schema;
        let column = |(at, role): (usize, &Role)| match role {
            _ if Some(&at) == puzzles.first() => Some(Column::Puzzle),
            // Others, such as a number of solutions, are mostly no grids.
            Role::Solution if roles.iter().position(|role| *role == Role::Solution) == Some(at) => {
                Some(Column::Solution)
            }
            Role::Id => Some(Column::Id),
            Role::Described => Some(Column::Described),
            Role::Other => Some(Column::Other),
            _ => None,
        };
        let columns: Vec<Column> = roles.iter().enumerate().map(column).collect::<Option<_>>()?;
        let others = Vec::from_iter(
            names
                .iter()
                .zip(&columns)
                .filter(|(_, column)| matches!(column, Column::Described | Column::Other))
                .map(|(name, _)| name.clone()),
        );
        let is_harmless_name = |&at: &usize| {
            names
                .get(at)
                .is_some_and(|name| text::findings(name.as_bytes(), Place::Comment).is_empty())
        };
        let is_plain = findings.is_empty()
            && puzzles.iter().all(is_harmless_name)
            && columns.contains(&Column::Puzzle);
        if !is_plain {
            return None;
        }
        let names = if others.is_empty() { None } else { Some(Arc::new(others)) };
        Some(Self { punctuation, columns, names })
    }

    pub fn skim(&self, unread: &mut Unread<'_>, records: &mut Vec<Record>, most: usize) {
        let first = records.len();
        while records.len() < most {
            let Some(rest) = self.take_line(unread, records) else { break };
            *unread = rest;
        }
        // The names are set afterwards, since counting a reference waits for all the stores before it.
        for packed in records[first..].iter_mut().filter_map(|record| record.packed.as_mut()) {
            packed.names.clone_from(&self.names);
        }
    }

    #[inline(always)]
    fn take_line<'a>(&self, unread: &Unread<'a>, records: &mut Vec<Record>) -> Option<Unread<'a>> {
        let mut text = unread.text;
        let mut puzzle = &text[..0];
        let mut solution = None;
        let mut values = [0; MOST_PACKED_BYTES];
        let mut length = 0;
        for (place, &column) in self.columns.iter().enumerate() {
            text = self.after_punctuation(place, text)?;
            let is_quoted = text.first() == Some(&b'"');
            text = &text[usize::from(is_quoted)..];
            let field = match column {
                Column::Puzzle | Column::Solution => text.get(..81)?,
                Column::Id | Column::Described | Column::Other => {
                    let room = values.get_mut(length..)?.first_chunk_mut()?;
                    let copied = self.copy_short_field(text, is_quoted, room)?;
                    room[copied] =
                        if column == Column::Id { PackedFields::ID_END } else { PackedFields::END };
                    length += copied + 1;
                    &text[..copied]
                }
            };
            match column {
                Column::Puzzle => puzzle = field,
                Column::Solution => solution = Some(field),
                _ if is_harmless(column, field) => {}
                _ => return None,
            }
            text = &text[field.len()..];
            if is_quoted {
                text = text.strip_prefix(b"\"")?;
            } else if matches!(self.punctuation, Punctuation::Object(_)) && !is_short_number(field)
            {
                return None;
            }
        }
        if let Punctuation::Object(_) = self.punctuation {
            text = self.after_punctuation(self.columns.len(), text)?;
        }
        let rest = unread.after(unread.text.len() - text.len())?;
        let is_pushed = push_bare(unread.number, puzzle, solution, records);
        if !is_pushed {
            return None;
        }
        if length > 0
            && let Some(record) = records.last_mut()
        {
            let values = match values.first_chunk() {
                Some(inline) if length <= PackedFields::INLINE => {
                    SmallVec::from_buf_and_len(*inline, length)
                }
                _ => SmallVec::from_slice(&values[..length]),
            };
            record.packed = Some(PackedFields { names: None, values });
        }
        Some(rest)
    }

    /// The text after what must stand before the field at this place.
    #[inline(always)]
    fn after_punctuation<'a>(&self, place: usize, text: &'a [u8]) -> Option<&'a [u8]> {
        match &self.punctuation {
            Punctuation::Table(_) if place == 0 => Some(text),
            Punctuation::Table(separator) => text.strip_prefix(&[*separator]),
            Punctuation::Object(texts) => text.strip_prefix(&texts[place][..]),
        }
    }

    /// Copies the field with which the text starts, and returns its length. `None` leaves it to the judge.
    #[inline(always)]
    fn copy_short_field(
        &self,
        text: &[u8],
        is_quoted: bool,
        room: &mut [u8; LONGEST_FIELD + 1],
    ) -> Option<usize> {
        let ends = match self.punctuation {
            _ if is_quoted => [b'"', b'\\'],
            Punctuation::Table(separator) => [separator, b'"'],
            Punctuation::Object(_) => [b',', b'}'],
        };
        // One pass both copies the bytes and finds their end, since fields are short.
        let length = text.iter().zip(room).position(|(&byte, copy)| {
            *copy = byte;
            byte == ends[0] || byte == ends[1] || !(b' '..=b'~').contains(&byte)
        })?;
        match &text[..length] {
            // These may need trimming, or may start a comment, a nested value or the name of a cell.
            [b' ' | b'\'' | b'#' | b'[' | b'{' | b'(', ..]
            | [.., b' ']
            | [b'r' | b'R', b'0'..=b'9', ..] => None,
            // In quotes, a list of cells or of regions fits in one field.
            field if is_quoted && field.len() >= SMALLEST_GRID && field.contains(&b',') => None,
            _ => Some(length),
        }
    }
}

#[inline(always)]
fn is_short_number(field: &[u8]) -> bool {
    (1..SMALLEST_GRID).contains(&field.len())
        && field.iter().all(|byte| matches!(byte, b'-' | b'.' | b'0'..=b'9'))
}
