//! Gives each line to the form that is open, or finds the form that it starts.

use super::context::{Context, Section};
use super::dialect::Format;
use super::forms::line::split_note;
use super::forms::{self, Form, Start};
use super::prose::Next;
use super::record::Record;
use super::tidy;
use crate::text::{HeldLine, Line, ParseError, Unread};

#[derive(Default)]
pub(super) struct Router {
    pub context: Context,
    open: Option<Box<dyn Form>>,
    /// Whether the last comment was a note. In an answer without a grid, a sentence follows that.
    ends_with_note: bool,
}

impl Router {
    /// An error is past a limit.
    pub fn line(&mut self, line: Line<'_>) -> Result<(), ParseError> {
        while let Some(form) = &mut self.open {
            if form.take(line, &mut self.context)? {
                return Ok(());
            }
            self.close()?;
        }
        let text = &tidy::plain(line.text)[..];
        if self.is_decoration(line, text.trim_ascii()) {
            return Ok(());
        }
        if let Some(form) = forms::detect(&Start { line, text }, &mut self.context) {
            self.context.has_begun = true;
            if self.open.insert(form).take(line, &mut self.context)? {
                return Ok(());
            }
            self.close()?;
        }
        self.context.prose.add(line);
        if self.context.dialect.format == Some(Format::Line) {
            self.context.prose.settle(Next::Line);
        }
        self.context.report_prose();
        Ok(())
    }

    /// Takes blank lines, comments, fences and frames, none of which starts a record.
    fn is_decoration(&mut self, line: Line<'_>, text: &[u8]) -> bool {
        let context = &mut self.context;
        match text {
            // A row of a spreadsheet without givens has only tabs.
            [] => !line.text.starts_with(b"\t\t\t") || context.prose.is_in_list(),
            [b'#', b'0'..=b'9', ..] if forms::line::is_numbered(text) => false,
            [b'#', ..] => {
                context.section.take_if(|section| *section != Section::Puzzle);
                let note = split_note(text).1;
                let follows_note = std::mem::replace(&mut self.ends_with_note, note.is_some());
                if let Some(note) = note {
                    if follows_note {
                        context.refuse_note();
                    }
                    context.note = Some((HeldLine::of(line), note.to_owned()));
                }
                true
            }
            [b'`', b'`', b'`', ..]
            | [b'~', b'~', b'~', ..]
            | [b'\\', b'b', b'e', b'g', b'i', b'n', ..]
            | [b'\\', b'e', b'n', b'd', ..]
                if text.len() < 60
                    && !text.contains(&b'&')
                    && !(text[0] == b'~' && text.iter().any(u8::is_ascii_digit)) =>
            {
                context.settle_prose(Next::Block);
                true
            }
            _ => context.prose.is_in_list() && text.iter().all(|symbol| b",; ".contains(symbol)),
        }
    }

    /// Ends the open form, and routes anew the lines that it gives back.
    fn close(&mut self) -> Result<(), ParseError> {
        if let Some(mut form) = self.open.take() {
            form.end(&mut self.context);
        }
        std::mem::take(&mut self.context.given_back)
            .iter()
            .try_for_each(|held| self.line(held.line()))
    }

    /// Lets the open form take its commonest lines straight from the buffer.
    #[inline]
    pub fn skim(&mut self, unread: &mut Unread<'_>, records: &mut Vec<Record>, most: usize) {
        let Context { dialect, held, .. } = &self.context;
        if let Some(form) = &self.open
            && dialect.is_standard()
            && !dialect.keeps_text
            && held.is_none()
        {
            form.skim(unread, records, most);
        }
    }

    /// Whether the start of a long line can be taken without its end.
    pub fn takes_pieces(&self, start: &[u8]) -> bool {
        let is_inside = self.open.as_ref().is_some_and(|form| form.is_inside_document());
        is_inside || (self.context.dialect.allows(&[Format::Json]) && forms::json::starts(start))
    }

    pub fn piece(&mut self, piece: Line<'_>) -> Result<(), ParseError> {
        if !self.open.as_ref().is_some_and(|form| form.is_inside_document()) {
            self.close_all()?;
            self.open = Some(forms::json::open(&mut self.context));
        }
        self.open.iter_mut().try_for_each(|form| form.take_piece(piece, &mut self.context))
    }

    fn close_all(&mut self) -> Result<(), ParseError> {
        while self.open.is_some() {
            self.close()?;
        }
        Ok(())
    }

    /// Ends an input of which `returned` records have been returned.
    pub fn finish(&mut self, is_complete: bool, returned: u64) {
        if is_complete {
            if let Err(error) = self.close_all() {
                self.context.push(Record::invalid(error));
            }
            self.context.settle_prose(Next::Nothing);
            self.context.release();
            self.context.prose.check_count(returned + self.context.ready.len() as u64);
            self.context.report_prose();
            if self.ends_with_note {
                self.context.refuse_note();
            }
        }
        self.context.release();
    }
}
