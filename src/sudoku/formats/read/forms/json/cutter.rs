//! Finds where documents end, and keeps long lists out of memory.
//!
//! A bare list is cut into documents of whole items as they come. A list within an object cannot be
//! answered before the object ends, since its rules may follow it. So its first items stay in the
//! text, and the others wait in a [`Tail`].
//!
//! This scanner is written by hand for two things that `serde_json` cannot do. It is fed each line as
//! that arrives, so a list of any length is answered in bounded memory without waiting for more
//! input. And after a damaged record it goes on with the next, where `serde_json` must stop.

use std::io;

use super::lists::is_record;
use super::spool::SpoolWriter;
use super::spool_failure;
use crate::sudoku::formats::read::dialect::LONGEST_RECORD_MIB;
use crate::sudoku::formats::read::syntax::brackets::{self, BROKEN, is_closer, is_opener};
use crate::sudoku::formats::read::syntax::roles::{Role, role};
use crate::sudoku::rules::LARGEST_SIDE;
use crate::text::{Line, ParseError};

/// Documents are read by recursion, which this bounds.
const DEEPEST: usize = 32;
const LONGEST_RECORD: usize = LONGEST_RECORD_MIB << 20;
/// What an object may have beside the tails of its lists.
const LONGEST_OBJECT_MIB: usize = 16;

/// A document, or some items of a bare list, without comments.
#[derive(Default)]
pub(super) struct Document {
    pub text: Vec<u8>,
    pub line: u64,
    /// Where text was moved to a tail.
    pub gaps: Vec<Gap>,
    pub tails: Vec<Tail>,
    /// Whether earlier items of its list were a document of their own.
    pub is_continued: bool,
}

/// A place in the text of a document from which items were taken out.
pub(super) struct Gap {
    pub at: usize,
    /// The line ends that they had.
    pub lines: u64,
}

/// The later items of a long list or object.
pub(super) struct Tail {
    /// Where the list or object opens in the text.
    pub start: usize,
    pub items: SpoolWriter,
}

#[derive(Clone, Copy)]
struct OpenBracket {
    start: usize,
    /// Its column, if it is the first thing on its line.
    indent: Option<usize>,
    /// Where the item that is being read starts.
    item_start: usize,
    /// Whether there are only objects around it.
    is_under_keys: bool,
}

#[derive(Clone, Copy, Default)]
enum State {
    #[default]
    Between,
    Quoted {
        quote: u8,
        is_escaped: bool,
    },
    Comment,
}

#[derive(Default)]
pub(super) struct Cutter {
    document: Document,
    open: Vec<OpenBracket>,
    state: State,
    is_mid_line: bool,
    /// Where the last whole item of a bare list ends.
    last_item_end: Option<usize>,
    /// Where the record that is being read starts, at the latest.
    record_start: usize,
    /// The documents that have ended, for the caller to take.
    pub ended: Vec<Document>,
    /// The text outside all brackets, for the caller to take.
    pub outside: Vec<u8>,
    /// The text of comments, for the caller to take.
    pub comment: Vec<u8>,
}

impl Cutter {
    #[inline]
    pub fn is_open(&self) -> bool {
        !self.open.is_empty() || self.is_mid_line
    }

    /// Takes a line, or the last piece of one. An error means that the input has passed a limit.
    pub fn feed_line(&mut self, line: Line<'_>) -> Result<(), ParseError> {
        self.scan(line)?;
        self.is_mid_line = false;
        self.end_line();
        self.cut_bare_list();
        self.check_limits(line)
    }

    /// Takes a piece of a line, of which more follows.
    pub fn feed_piece(&mut self, piece: Line<'_>) -> Result<(), ParseError> {
        self.scan(piece)?;
        self.is_mid_line = true;
        self.cut_bare_list();
        self.check_limits(piece)
    }

    fn scan(&mut self, line: Line<'_>) -> Result<(), ParseError> {
        let mut indent = None;
        if !self.is_mid_line {
            let unindented = line.text.trim_ascii_start();
            let width = line.text.len() - unindented.len();
            self.recover(unindented, width);
            indent = Some(width);
        }
        for at in 0..line.text.len() {
            let indent_if_first = indent.filter(|&indent| indent == at);
            self.step(&line.text[at..], indent_if_first, line.number)
                .map_err(|error| spool_failure(line, &error))?;
            if self.open.len() > DEEPEST {
                return Err(line.error("the brackets are past the limit of 32 levels"));
            }
        }
        Ok(())
    }

    fn check_limits(&self, line: Line<'_>) -> Result<(), ParseError> {
        let length = self.document.text.len();
        let record_length = length - self.record_start;
        let other_length = self.outside.len() + self.comment.len();
        if record_length.max(other_length) > LONGEST_RECORD {
            return Err(line.error("the record is past the limit of 1 MiB"));
        }
        if length > LONGEST_OBJECT_MIB << 20 {
            let cause = format!(
                "the object is past the limit of {LONGEST_OBJECT_MIB} MiB beside its lists; write its records as a list"
            );
            return Err(line.error(cause));
        }
        Ok(())
    }

    /// Takes the first byte of `rest`. `indent` is its column if it is the first thing on its line.
    #[inline]
    fn step(&mut self, rest: &[u8], indent: Option<usize>, line: u64) -> io::Result<()> {
        let byte = rest[0];
        match self.state {
            State::Comment => {}
            State::Quoted { quote, is_escaped } if byte == quote && !is_escaped => {
                self.state = State::Between;
            }
            State::Quoted { quote, is_escaped } => {
                self.state = State::Quoted { quote, is_escaped: byte == b'\\' && !is_escaped };
            }
            State::Between => match rest {
                [b'#', b'(' | b'2', ..] => {}
                [b'#' | b'%', ..] | [b'/', b'/' | b'*', ..] | [b';', b';', ..] => {
                    self.state = State::Comment;
                }
                _ if is_opener(byte) => self.open(indent, line),
                _ if self.open.is_empty() => {}
                _ if brackets::opens_string(rest) => {
                    self.state = State::Quoted { quote: byte, is_escaped: false };
                }
                _ if is_closer(byte) => return self.close(byte, line),
                [b',', ..] => return self.end_item(line),
                _ => {}
            },
        }
        match self.state {
            State::Comment => self.comment.push(byte),
            _ if self.open.is_empty() => self.outside.push(byte),
            _ => self.document.text.push(byte),
        }
        Ok(())
    }

    fn open(&mut self, indent: Option<usize>, line: u64) {
        let text = &self.document.text;
        let is_under_keys =
            self.open.last().is_none_or(|outer| outer.is_under_keys && text[outer.start] == b'{');
        let start = text.len();
        if self.open.is_empty() {
            self.document.line = line;
        }
        self.open.push(OpenBracket { start, indent, item_start: start + 1, is_under_keys });
    }

    fn close(&mut self, closer: u8, line: u64) -> io::Result<()> {
        self.put_item_aside(line)?;
        self.document.text.push(closer);
        let closed = self.open.pop();
        if self.open.is_empty() {
            self.end_document();
        } else if self.is_in_bare_list() && closed.is_some_and(|item| self.is_list_of(item.start)) {
            self.last_item_end = Some(self.document.text.len());
        }
        Ok(())
    }

    fn is_in_bare_list(&self) -> bool {
        self.open.len() == 1 && self.document.text[0] == b'['
    }

    /// Whether the outermost list holds records, judging by the item that starts here.
    fn is_list_of(&self, start: usize) -> bool {
        self.last_item_end.is_some()
            || self.document.is_continued
            || is_record(self.document.text[start..].trim_ascii())
    }

    /// Takes a comma.
    fn end_item(&mut self, line: u64) -> io::Result<()> {
        // Lists and objects in a bare list have been noted as they closed.
        if self.is_in_bare_list() && ends_with_long_string(&self.document.text) {
            self.last_item_end = Some(self.document.text.len());
        }
        let is_in_tail = self.put_item_aside(line)?;
        if !is_in_tail {
            self.document.text.push(b',');
        }
        let length = self.document.text.len();
        let depth = self.open.len();
        let list = &mut self.open[depth - 1];
        list.item_start = length;
        if list.is_under_keys && self.document.text[0] == b'{' {
            self.record_start = length;
            let start = list.start;
            if depth > 1 && length - start > LONGEST_RECORD {
                self.start_tail(start);
            }
        }
        Ok(())
    }

    /// Gives a tail to the list that opens at `start`, unless it, or one within or around it, has one.
    fn start_tail(&mut self, start: usize) {
        let is_related = |tail: &Tail| {
            tail.start >= start || self.open.iter().any(|outer| outer.start == tail.start)
        };
        if !self.document.tails.iter().any(is_related) {
            self.document.tails.push(Tail { start, items: SpoolWriter::new() });
        }
    }

    /// Moves the item that has just ended to the tail of its list, and returns whether it has one.
    fn put_item_aside(&mut self, line: u64) -> io::Result<bool> {
        let Document { text, tails, gaps, .. } = &mut self.document;
        let Some((list, tail)) = self.open.last().zip(tails.last_mut()) else { return Ok(false) };
        let item = text[list.item_start..].trim_ascii();
        if tail.start != list.start
            || item.is_empty()
            || (text[list.start] == b'{' && has_known_key(item))
        {
            return Ok(false);
        }
        let first_line = line - count_line_ends(text[list.item_start..].trim_ascii_start());
        tail.items.push(first_line, &[item])?;
        let lines = count_line_ends(&text[list.item_start..]);
        text.truncate(list.item_start);
        match gaps.last_mut() {
            Some(gap) if gap.at == list.item_start => gap.lines += lines,
            _ => gaps.push(Gap { at: list.item_start, lines }),
        }
        self.record_start = text.len();
        Ok(true)
    }

    /// Makes a document of the whole items of a bare list, so that they are answered as they come.
    fn cut_bare_list(&mut self) {
        let Some(end) = self.last_item_end.take() else { return };
        let Document { text, line, is_continued, .. } = &mut self.document;
        let items = [&text[..end], b"]"].concat();
        let part = Document {
            text: items,
            line: *line,
            is_continued: *is_continued,
            ..Document::default()
        };
        self.ended.push(part);
        *line += count_line_ends(&text[1..end]);
        text.drain(1..end);
        *is_continued = true;
        for open in &mut self.open[1..] {
            open.start -= end - 1;
            open.item_start -= end - 1;
        }
        self.open[0].item_start = 1;
    }

    fn end_line(&mut self) {
        if let State::Quoted { quote, .. } = std::mem::take(&mut self.state) {
            self.document.text.extend([b' ', BROKEN, quote]);
        }
        if !self.open.is_empty() {
            self.document.text.push(b'\n');
        }
    }

    /// Gives up a record that is still open, if this line starts the next where it started.
    fn recover(&mut self, line: &[u8], indent: usize) {
        let Some(depth) = self.depth_of_broken_record(line, indent) else { return };
        let start = self.open[depth].start;
        if depth == 0 || self.document.tails.iter().any(|tail| tail.start >= start) {
            self.finish();
            return;
        }
        // The record becomes one broken item. Its line ends stay, for the numbers of later lines.
        let text = &mut self.document.text;
        let line_ends = Vec::from_iter(text.drain(start..).filter(|&byte| byte == b'\n'));
        text.extend([BROKEN, b',']);
        self.open.truncate(depth);
        self.open[depth - 1].item_start = text.len();
        self.record_start = self.record_start.min(text.len());
        text.extend(line_ends);
        self.last_item_end = self.last_item_end.filter(|&end| end <= start);
    }

    /// The depth of an open bracket whose sibling this line opens, where no bracket is expected.
    fn depth_of_broken_record(&self, line: &[u8], indent: usize) -> Option<usize> {
        let text = &self.document.text;
        let innermost = self.open.last()?;
        let opener = *line.first().filter(|&&first| is_opener(first))?;
        let is_expected = match text.trim_ascii_end().last() {
            Some(b':' | b'[' | b'(' | b'{') => true,
            Some(b',') => {
                let first_item = text[innermost.start + 1..].trim_ascii_start().first();
                let is_like_first_item =
                    first_item.is_none_or(|&item| item == opener || item == b',');
                let starts_another_grid =
                    text[innermost.start..].starts_with(b"[[") && line.starts_with(b"[[");
                is_like_first_item && !starts_another_grid
            }
            _ => false,
        };
        if is_expected {
            return None;
        }
        (0..self.open.len()).rfind(|&depth| {
            let bracket = self.open[depth];
            let starts_like_document = depth == 0 && indent == 0 && line.get(1) == text.get(1);
            text[bracket.start] == opener
                && (bracket.indent == Some(indent) || starts_like_document)
        })
    }

    /// Gives up the document that is open, after the whole items of a bare list.
    pub fn finish(&mut self) {
        if !self.open.is_empty() {
            self.cut_bare_list();
            self.document.text.push(BROKEN);
            self.document.tails.clear();
            self.end_document();
        }
    }

    fn end_document(&mut self) {
        self.ended.push(std::mem::take(&mut self.document));
        self.open.clear();
        self.last_item_end = None;
        self.record_start = 0;
    }
}

/// Whether an item of an object has a key such as `rules`, rather than the name of a record.
fn has_known_key(item: &[u8]) -> bool {
    if !brackets::opens_string(item) {
        return false;
    }
    let object = [b"{", item, b"}"].concat();
    let Some(members) = brackets::members(&object) else { return false };
    members.first().is_some_and(|member| role(&member.name()) != Role::Other)
}

/// Whether a text ends with a string that is longer than a row of any grid.
fn ends_with_long_string(text: &[u8]) -> bool {
    let [before @ .., b'"' | b'\''] = text.trim_ascii_end() else { return false };
    let length = before.iter().rev().take_while(|byte| !b"\"'".contains(byte)).count();
    length > LARGEST_SIDE * 2
}

pub(super) fn count_line_ends(text: &[u8]) -> u64 {
    memchr::memchr_iter(b'\n', text).count() as u64
}
