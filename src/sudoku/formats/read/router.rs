//! Gives each line to the form that is open, or finds the form that it starts.

use super::between::{LooseKind, Placement};
use super::context::Context;
use super::dialect::Format;
use super::forms::{self, Form, PlainGrids, Start};
use super::judge::Entry;
use super::record::{self, Record};
use super::tidy;
use crate::text::{Line, ParseError, Unread};

#[derive(Default)]
pub(super) struct Router {
    pub context: Context,
    open: Option<Box<dyn Form>>,
}

impl Router {
    /// Routes one line. An error means that the input has passed a limit.
    pub fn line(&mut self, line: Line<'_>) -> Result<(), ParseError> {
        while let Some(form) = &mut self.open {
            let is_taken = form.take(line, &mut self.context)?;
            if is_taken {
                return Ok(());
            }
            self.close()?;
        }
        let text = &tidy::plain(line.text)[..];
        let is_decoration = self.take_decoration(line, text.trim_ascii());
        if is_decoration {
            return Ok(());
        }
        if let Some(form) = forms::detect(&Start { line, text }, &mut self.context) {
            self.context.has_begun = true;
            let form = self.open.insert(form);
            let is_taken = form.take(line, &mut self.context)?;
            if is_taken {
                return Ok(());
            }
            self.close()?;
        }
        if self.context.dialect.format == Some(Format::Line) {
            self.context.between.start_list();
        }
        self.context.add_loose(line, LooseKind::Words);
        Ok(())
    }

    /// Takes a blank line, a comment or a fence, none of which starts a record.
    fn take_decoration(&mut self, line: Line<'_>, text: &[u8]) -> bool {
        let context = &mut self.context;
        let is_in_list = context.between.is_in_list();
        // A row of a spreadsheet without givens has only tabs.
        let is_blank = text.is_empty() && !line.text.starts_with(b"\t\t\t");
        if is_blank || (is_in_list && text.iter().all(|symbol| b",; ".contains(symbol))) {
            context.between.has_gap = true;
        } else if forms::is_comment(text) {
            context.add_loose(line, LooseKind::Comment);
        } else if is_fence(text) {
            context.add_loose(line, LooseKind::Comment);
            context.between.note_fence();
        } else {
            return false;
        }
        true
    }

    /// Ends the open form, and routes anew the lines that it gives back.
    fn close(&mut self) -> Result<(), ParseError> {
        if let Some(mut form) = self.open.take() {
            form.end(&mut self.context);
        }
        for held in std::mem::take(&mut self.context.given_back) {
            self.line(held.line())?;
        }
        Ok(())
    }

    /// Lets the open form take its commonest lines straight from the buffer.
    #[inline]
    pub fn skim(&mut self, unread: &mut Unread<'_>, records: &mut Vec<Record>, most: usize) {
        let Some(form) = &self.open else { return };
        let dialect = &self.context.dialect;
        let first = records.len();
        let start = unread.text;
        if self.context.has_nothing_waiting() {
            form.skim_repeats(unread, records, most);
            if dialect.leaves_puzzles_standard() {
                form.skim(unread, records, most);
            }
        }
        if dialect.keeps_text {
            let skimmed = &start[..start.len() - unread.text.len()];
            record::keep_lines(&mut records[first..], skimmed, form.keeps_line_ends());
        } else if form.is_between_grids()
            && dialect.leaves_puzzles_standard()
            && PlainGrids::start_at(unread)
        {
            self.start_plain_grids();
        }
    }

    /// Whether a line of just 81 digits and dots would be the next record, with nothing but its standard puzzle.
    pub fn takes_bare_lines(&self) -> bool {
        let context = &self.context;
        self.open.as_ref().is_some_and(|form| form.has_bare_lines())
            && context.has_nothing_waiting()
            && !context.has_record()
            && context.dialect.leaves_puzzles_standard()
            && !context.dialect.keeps_text
    }

    fn start_plain_grids(&mut self) {
        if let Some(mut grids) = self.open.replace(Box::new(PlainGrids)) {
            grids.end(&mut self.context);
        }
        self.context.start_afresh();
    }

    /// Lets the open form go on with records that it has put aside. Returns whether it has any.
    #[inline]
    pub fn resume(&mut self) -> std::io::Result<bool> {
        match &mut self.open {
            Some(form) => form.resume(&mut self.context),
            None => Ok(false),
        }
    }

    /// Answers a whole grid now, since a person waits for that before typing more.
    pub fn pause(&mut self) {
        if let Some(form) = &mut self.open {
            form.pause(&mut self.context);
        }
        self.context.release_grid();
    }

    /// Whether the start of a long line can be taken without its end.
    pub fn takes_pieces(&self, start: &[u8]) -> bool {
        let is_inside = self.open.as_ref().is_some_and(|form| form.is_inside_document());
        is_inside || (self.context.dialect.allows(&[Format::Json]) && forms::json::starts(start))
    }

    /// Takes a part of a long line, which only JSON can have.
    pub fn piece(&mut self, piece: Line<'_>) -> Result<(), ParseError> {
        if !self.open.as_ref().is_some_and(|form| form.is_inside_document()) {
            self.close_all()?;
            self.open = Some(forms::json::open());
        }
        if let Some(form) = &mut self.open {
            form.take_piece(piece, &mut self.context)?;
        }
        Ok(())
    }

    fn close_all(&mut self) -> Result<(), ParseError> {
        while self.open.is_some() {
            self.close()?;
        }
        Ok(())
    }

    /// Ends a complete input of which `returned` records have been returned.
    pub fn finish(&mut self, returned: u64) {
        self.context.is_ending = true;
        if let Err(error) = self.close_all() {
            self.context.push(Entry::invalid(error), Placement::Part);
        }
        self.context.finish(returned);
    }
}

/// Whether a line starts or ends code in Markdown, or an environment in LaTeX.
fn is_fence(text: &[u8]) -> bool {
    let marks: [&[u8]; 4] = [b"```", b"~~~", b"\\begin", b"\\end"];
    marks.iter().any(|mark| text.starts_with(mark))
        && text.len() < 60
        && !text.contains(&b'&')
        && !(text[0] == b'~' && text.iter().any(u8::is_ascii_digit))
}
