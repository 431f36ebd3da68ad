//! The sections of an .sdk file. Each speaks of one grid, so files can be joined.

use super::{Detected, Form, Start};
use crate::sudoku::formats::read::context::{Context, Section};
use crate::sudoku::formats::read::tidy;
use crate::text::{Line, ParseError};

pub(super) fn detect(start: &Start<'_>, _: &mut Context) -> Detected {
    let name = start.text.trim_ascii().strip_prefix(b"[")?.strip_suffix(b"]")?;
    let section = match &name.to_ascii_lowercase()[..] {
        b"puzzle" => Some(Section::Puzzle),
        b"state" => Some(Section::State),
        b"solution" => Some(Section::Solution),
        b"colours" | b"colors" | b"pencilmarks" => None,
        _ => return None,
    };
    Some(Box::new(Heading { section, is_taken: false }))
}

struct Heading {
    /// `None` for one that holds no grid, whose lines are passed over.
    section: Option<Section>,
    is_taken: bool,
}

impl Form for Heading {
    fn take(&mut self, line: Line<'_>, context: &mut Context) -> Result<bool, ParseError> {
        if !std::mem::replace(&mut self.is_taken, true) {
            context.section = self.section;
            return Ok(true);
        }
        let text = tidy::plain(line.text);
        // A bare row of cells is the start of the next file.
        let is_row = matches!(text.len(), 9 | 81) && text.contains(&b'.');
        Ok(self.section.is_none()
            && !is_row
            && !matches!(text.trim_ascii(), [] | [b'#' | b'[', ..]))
    }
}
