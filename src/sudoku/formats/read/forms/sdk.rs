//! The sections of an .sdk file. Each speaks of one grid, so files can be joined.

use super::{Detected, Form, Start};
use crate::sudoku::formats::read::between::LooseKind;
use crate::sudoku::formats::read::context::Context;
use crate::sudoku::formats::read::judge::Label;
use crate::sudoku::formats::read::tidy;
use crate::text::{Line, ParseError};

pub(super) fn detect(start: &Start<'_>, _: &mut Context) -> Detected {
    let name = start.text.trim_ascii().strip_prefix(b"[")?.strip_suffix(b"]")?;
    let kind = match &name.to_ascii_lowercase()[..] {
        b"puzzle" => LooseKind::Heading(Label::Puzzle),
        b"state" => LooseKind::Heading(Label::State),
        b"solution" => LooseKind::Heading(Label::SolutionSection),
        // A player's notes.
        b"colours" | b"colors" | b"pencilmarks" => LooseKind::Comment,
        _ => return None,
    };
    Some(Box::new(Section { kind, has_heading: false }))
}

struct Section {
    kind: LooseKind,
    has_heading: bool,
}

impl Form for Section {
    fn take(&mut self, line: Line<'_>, context: &mut Context) -> Result<bool, ParseError> {
        let text = tidy::plain(line.text);
        // A bare row of cells is the start of the next file.
        let is_row = matches!(text.len(), 9 | 81) && text.contains(&b'.');
        let is_note = self.kind == LooseKind::Comment
            && !is_row
            && !matches!(text.trim_ascii(), [] | [b'#' | b'[', ..]);
        let is_taken = !self.has_heading || is_note;
        if is_taken {
            context.add_loose(line, self.kind);
        }
        self.has_heading = true;
        Ok(is_taken)
    }
}
