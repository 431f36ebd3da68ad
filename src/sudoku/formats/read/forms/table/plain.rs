//! The commonest rows, taken straight from the buffer: a standard puzzle, perhaps its solution, and
//! short fields without quotes that are no rules.

use std::sync::Arc;

use compact_str::CompactString;
use smallvec::SmallVec;

use super::header::Header;
use crate::sudoku::formats::read::forms::line::push_bare;
use crate::sudoku::formats::read::judge::{Place, is_plainly_harmless, text};
use crate::sudoku::formats::read::record::{PackedFields, Record};
use crate::sudoku::formats::read::syntax::roles::Role;
use crate::sudoku::formats::read::values::schema::Schema;
use crate::text::Unread;

#[derive(Clone, Copy, PartialEq)]
enum Column {
    Puzzle,
    Solution,
    Id,
    Described,
    Other,
}

pub(super) struct PlainRows {
    separator: u8,
    columns: Vec<Column>,
    /// The names of the other columns, which alone have values.
    names: Option<Arc<Vec<CompactString>>>,
}

/// A longer field might be a map of regions.
const LONGEST_FIELD: usize = 80;

#[inline(always)]
fn is_harmless(column: Column, field: &[u8]) -> bool {
    match column {
        // Only a label of rules counts there, and it has one of these.
        Column::Described => !field.iter().any(|byte| b":=".contains(byte)),
        Column::Other => is_plainly_harmless(field),
        _ => true,
    }
}

impl PlainRows {
    /// `None` unless the table may have such rows.
    pub fn of(header: &Header) -> Option<Self> {
        let Schema { names, roles, puzzles, findings } = &header.schema;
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
        let is_plain = !header.has_cell_columns()
            && findings.is_empty()
            && puzzles.iter().all(is_harmless_name)
            && columns.contains(&Column::Puzzle)
            && b",;\t|".contains(&header.separator);
        if !is_plain {
            return None;
        }
        let names = if others.is_empty() { None } else { Some(Arc::new(others)) };
        Some(Self { separator: header.separator, columns, names })
    }

    pub fn skim(&self, unread: &mut Unread<'_>, records: &mut Vec<Record>, most: usize) {
        let first = records.len();
        while records.len() < most {
            let Some(rest) = self.take_row(unread, records) else { break };
            *unread = rest;
        }
        // The names are set afterwards, since counting a reference waits for all the stores before it.
        for packed in records[first..].iter_mut().filter_map(|record| record.packed.as_mut()) {
            packed.names.clone_from(&self.names);
        }
    }

    #[inline(always)]
    fn take_row<'a>(&self, unread: &Unread<'a>, records: &mut Vec<Record>) -> Option<Unread<'a>> {
        let text = unread.text;
        let mut at = 0;
        let mut puzzle = &text[..0];
        let mut solution = None;
        let mut values = [0; 256];
        let mut length = 0;
        for (place, column) in self.columns.iter().enumerate() {
            if place > 0 {
                if text.get(at) != Some(&self.separator) {
                    return None;
                }
                at += 1;
            }
            let rest = &text[at..];
            at += match column {
                Column::Puzzle => {
                    puzzle = rest.get(..81)?;
                    81
                }
                Column::Solution => {
                    solution = Some(rest.get(..81)?);
                    81
                }
                Column::Id | Column::Described | Column::Other => {
                    let room = values.get_mut(length..)?.first_chunk_mut()?;
                    let copied = self.copy_short_field(rest, room)?;
                    if !is_harmless(*column, &rest[..copied]) {
                        return None;
                    }
                    room[copied] = if *column == Column::Id {
                        PackedFields::ID_END
                    } else {
                        PackedFields::END
                    };
                    length += copied + 1;
                    copied
                }
            };
        }
        let rest = unread.after(at)?;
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

    /// Copies the field with which the text starts, if it needs no thought, and returns its length.
    #[inline(always)]
    fn copy_short_field(&self, text: &[u8], room: &mut [u8; LONGEST_FIELD + 1]) -> Option<usize> {
        // One pass both copies the bytes and finds their end, since fields are short.
        let length = text.iter().zip(room).position(|(&byte, copy)| {
            *copy = byte;
            byte == self.separator || !(b' '..=b'~').contains(&byte) || byte == b'"'
        })?;
        match &text[..length] {
            [b' ' | b'\'' | b'#' | b'[' | b'{' | b'(', ..]
            | [.., b' ']
            | [b'r' | b'R', b'0'..=b'9', ..] => None,
            _ => Some(length),
        }
    }
}
