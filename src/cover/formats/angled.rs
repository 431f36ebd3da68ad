//! The dialect of miniexact: `< a b:2 c:1;3 > [ x ]`, then options that each end in `;`.

use std::io::Read;

use super::draft::Draft;
use super::named::{NamedDraft, read_bounds, split_at};
use crate::text::words::words;
use crate::text::{Line, Lines, ParseError, ReadError, quoted};

/// Whether the first line of a problem is in this dialect, and does not just name an item `<x>`.
pub(super) fn starts(text: &[u8]) -> bool {
    words(text).next().is_some_and(|first| first.starts_with(b"<") && !first.contains(&b'>'))
}

/// The part of the file that the reader is in.
#[derive(Clone, Copy, PartialEq)]
enum Part {
    Start,
    Primary,
    AfterPrimary,
    Secondary,
    BetweenOptions,
    Option,
}

pub(super) struct AngledReader {
    named: NamedDraft,
    part: Part,
    last_line: u64,
}

impl AngledReader {
    pub fn new(line: u64) -> Self {
        Self { named: NamedDraft::new(line), part: Part::Start, last_line: line }
    }

    pub fn read_to_end(mut self, lines: &mut Lines<impl Read>) -> Result<Draft, ReadError> {
        while let Some(line) = lines.next()? {
            self.read_line(line)?;
        }
        let cause = match self.part {
            Part::AfterPrimary | Part::BetweenOptions => return Ok(self.named.draft),
            Part::Option => "the last option has no ; after it, so the file may be cut short",
            Part::Start | Part::Primary | Part::Secondary => "the list of items is never closed",
        };
        Err(ParseError::new(self.last_line, None, cause).into())
    }

    pub fn read_line(&mut self, line: Line<'_>) -> Result<(), ParseError> {
        let mut rest = line.text.trim_ascii_start();
        while !matches!(rest, [] | [b'/', b'/', ..] | [b'#', ..]) {
            // Among the primary items a semicolon stands between two bounds.
            let marks: &[u8] = if self.part == Part::Primary { b"<>[]" } else { b"<>[];" };
            let end =
                rest.iter().position(|byte| byte.is_ascii_whitespace() || marks.contains(byte));
            // A mark is a token by itself.
            let length = end.unwrap_or(rest.len()).max(1);
            let (token, after) = rest.split_at(length);
            if token == b";" && self.part == Part::Option {
                self.named.draft.end_option(line.number, 0.into())?;
            }
            self.part = self.read_token(token).map_err(|cause| line.error_in(token, cause))?;
            rest = after.trim_ascii_start();
            self.last_line = line.number;
        }
        Ok(())
    }

    /// Takes a token, and returns the part that it leads to.
    fn read_token(&mut self, token: &[u8]) -> Result<Part, String> {
        Ok(match (self.part, token) {
            (Part::Start, b"<") => Part::Primary,
            (Part::Primary, b">") => Part::AfterPrimary,
            (Part::AfterPrimary, b"[") => Part::Secondary,
            (Part::Secondary, b"]") | (Part::Option, b";") => Part::BetweenOptions,
            (Part::Start, _) | (_, b"<" | b">" | b"[" | b"]" | b";") => {
                return Err(format!(
                    "{} is out of place; expected < primary > [ secondary ] and options that end in ;",
                    quoted(token)
                ));
            }
            (Part::Primary, _) => {
                let (name, bounds) = split_at(token, b':').unwrap_or((token, b"1"));
                self.named.declare_primary(name, read_bounds(bounds, b';')?)?;
                Part::Primary
            }
            (Part::Secondary, _) => {
                self.named.declare_secondary(token)?;
                Part::Secondary
            }
            (Part::AfterPrimary | Part::BetweenOptions | Part::Option, _) => {
                self.named.add_entry(token)?;
                Part::Option
            }
        })
    }
}
