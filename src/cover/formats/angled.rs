//! The dialect of miniexact: `< a b:2 c:1;3 > [ x ]`, then options that each end in `;`.

use std::io::Read;

use super::draft::Draft;
use super::named::{Named, read_bounds, split_at};
use crate::text::words::words;
use crate::text::{Line, Lines, ParseError, ReadError, quoted};

/// Whether the first line of a problem is in this dialect, and does not just name an item `<x>`.
pub(super) fn starts(text: &[u8]) -> bool {
    words(text).next().is_some_and(|first| first.starts_with(b"<") && !first.contains(&b'>'))
}

#[derive(Clone, Copy, PartialEq)]
enum Part {
    Start,
    Primary,
    AfterPrimary,
    Secondary,
    BetweenOptions,
    Option,
}

pub(super) struct Reading {
    named: Named,
    part: Part,
    last_line: u64,
}

impl Reading {
    pub fn new(line: u64) -> Self {
        Self { named: Named::new(line), part: Part::Start, last_line: line }
    }

    pub fn rest(mut self, lines: &mut Lines<impl Read>) -> Result<Draft, ReadError> {
        while let Some(line) = lines.next()? {
            self.line(line)?;
        }
        let cause = match self.part {
            Part::AfterPrimary | Part::BetweenOptions => return Ok(self.named.draft),
            Part::Option => "the last option has no ; after it, so the file may be cut short",
            Part::Start | Part::Primary | Part::Secondary => "the list of items is never closed",
        };
        Err(ParseError::new(self.last_line, None, cause).into())
    }

    pub fn line(&mut self, line: Line<'_>) -> Result<(), ParseError> {
        let mut rest = line.text.trim_ascii_start();
        while !matches!(rest, [] | [b'/', b'/', ..] | [b'#', ..]) {
            // Among the primary items a semicolon stands between two bounds.
            let marks: &[u8] = if self.part == Part::Primary { b"<>[]" } else { b"<>[];" };
            let end =
                rest.iter().position(|byte| byte.is_ascii_whitespace() || marks.contains(byte));
            let (token, after) = rest.split_at(end.unwrap_or(rest.len()).max(1));
            if token == b";" && self.part == Part::Option {
                self.named.draft.end_option(line.number, 0)?;
            }
            self.part = self.after(token).map_err(|cause| line.error_in(token, cause))?;
            rest = after.trim_ascii_start();
            self.last_line = line.number;
        }
        Ok(())
    }

    /// Takes a token, and returns the part that it leads to.
    fn after(&mut self, token: &[u8]) -> Result<Part, String> {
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
                self.named
                    .declare(name, Some(read_bounds(bounds, b';')?))
                    .map(|()| Part::Primary)?
            }
            (Part::Secondary, _) => self.named.declare(token, None).map(|()| Part::Secondary)?,
            (Part::AfterPrimary | Part::BetweenOptions | Part::Option, _) => {
                self.named.entry(token).map(|()| Part::Option)?
            }
        })
    }
}
