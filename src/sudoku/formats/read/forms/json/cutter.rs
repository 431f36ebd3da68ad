//! Finds where documents end, and keeps long lists out of memory.
//!
//! A bare list is cut into documents of whole items as they come. A list within an object cannot be
//! answered before the object ends, since its rules may follow it. So its first items stay in the
//! text, and the others wait in a [`Tail`].

use std::io;

use super::lists::is_record;
use super::spool::SpoolWriter;
use crate::sudoku::formats::read::dialect::LONGEST_RECORD_MIB;
use crate::sudoku::formats::read::syntax::brackets::{self, BROKEN, is_closer, is_opener};
use crate::sudoku::formats::read::syntax::roles::{Role, role};
use crate::sudoku::formats::read::tidy;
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
    /// Where text was taken out, and how many lines that had.
    pub gaps: Vec<(usize, u64)>,
    pub tails: Vec<Tail>,
    /// Whether earlier items of its list were a document of their own.
    pub is_continued: bool,
}

/// The later items of a long list or object.
pub(super) struct Tail {
    /// Where that opens in the text.
    pub start: usize,
    pub items: SpoolWriter,
}

#[derive(Clone, Copy)]
struct Open {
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
    open: Vec<Open>,
    state: State,
    is_mid_line: bool,
    /// Where the last whole item of a bare list ends.
    last_item_end: Option<usize>,
    /// Where the record that is being read starts, at the latest.
    record_start: usize,
    /// The documents that have ended, for the caller to take.
    pub ended: Vec<Document>,
    /// Likewise what has stood outside all brackets, and in comments.
    pub outside: Vec<u8>,
    pub comment: Vec<u8>,
}

impl Cutter {
    #[inline]
    pub fn is_open(&self) -> bool {
        !self.open.is_empty() || self.is_mid_line
    }

    /// Takes a line, or a piece of one. An error is past a limit.
    pub fn feed(&mut self, line: Line<'_>, is_whole: bool) -> Result<(), ParseError> {
        let indent =
            (!self.is_mid_line).then(|| line.text.len() - line.text.trim_ascii_start().len());
        if let Some(indent) = indent {
            self.recover(line.text.trim_ascii_start(), indent);
        }
        self.is_mid_line = !is_whole;
        for at in 0..line.text.len() {
            self.step(&line.text[at..], indent.filter(|&indent| indent == at), line.number)
                .map_err(|error| line.error(format!("a long list cannot be put aside: {error}")))?;
            if self.open.len() > DEEPEST {
                return Err(line.error("the brackets are past the limit of 32 levels"));
            }
        }
        if is_whole {
            self.end_line();
        }
        self.cut_bare_list();
        let length = self.document.text.len();
        let longest_text =
            (length - self.record_start).max(self.outside.len() + self.comment.len());
        if longest_text > LONGEST_RECORD {
            return Err(line.error("the record is past the limit of 1 MiB"));
        } else if length > LONGEST_OBJECT_MIB << 20 {
            return Err(line.error(format!(
                "the object is past the limit of {LONGEST_OBJECT_MIB} MiB beside its lists; write its records as a list"
            )));
        }
        Ok(())
    }

    /// Takes the first byte of `rest`.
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
        self.open.push(Open { start, indent, item_start: start + 1, is_under_keys });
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
        if self.is_in_bare_list()
            && let [before @ .., b'"' | b'\''] = self.document.text.trim_ascii_end()
            && before.iter().rev().take_while(|b| !b"\"'".contains(b)).count() > LARGEST_SIDE * 2
        {
            self.last_item_end = Some(self.document.text.len());
        }
        if !self.put_item_aside(line)? {
            self.document.text.push(b',');
        }
        let Document { text, tails, .. } = &mut self.document;
        let depth = self.open.len();
        let list = &mut self.open[depth - 1];
        list.item_start = text.len();
        if list.is_under_keys && text[0] == b'{' {
            self.record_start = text.len();
            let is_long = depth > 1 && text.len() - list.start > LONGEST_RECORD;
            let start = list.start;
            let is_related = |tail: &Tail| {
                tail.start >= start || self.open.iter().any(|outer| outer.start == tail.start)
            };
            if is_long && !tails.iter().any(is_related) {
                tails.push(Tail { start, items: SpoolWriter::new() });
            }
        }
        Ok(())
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
        let count_lines = |text: &[u8]| memchr::memchr_iter(b'\n', text).count() as u64;
        tail.items.push(line - count_lines(text[list.item_start..].trim_ascii_start()), &[item])?;
        let lines = count_lines(&text[list.item_start..]);
        text.truncate(list.item_start);
        match gaps.last_mut().filter(|gap| gap.0 == list.item_start) {
            Some(gap) => gap.1 += lines,
            None => gaps.push((list.item_start, lines)),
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
        *line += text.drain(1..end).filter(|&byte| byte == b'\n').count() as u64;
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
        let text = &mut self.document.text;
        let Some(top) = self.open.last() else { return };
        let Some(&first) = line.first().filter(|&&first| is_opener(first)) else { return };
        let first_item = text[top.start + 1..].trim_ascii_start().first();
        let is_expected = match text.trim_ascii_end().last() {
            Some(b':' | b'[' | b'(' | b'{') => true,
            Some(b',') => {
                first_item.is_none_or(|&item| item == first || item == b',')
                    && !(text[top.start..].starts_with(b"[[") && line.starts_with(b"[["))
            }
            _ => false,
        };
        let is_sibling = |(depth, open): &(usize, &Open)| {
            text[open.start] == first
                && (open.indent == Some(indent)
                    || (*depth, indent) == (0, 0) && line.get(1) == text.get(1))
        };
        let sibling = self.open.iter().enumerate().rfind(is_sibling).filter(|_| !is_expected);
        let Some((depth, &Open { start, .. })) = sibling else { return };
        if depth == 0 || self.document.tails.iter().any(|tail| tail.start >= start) {
            return self.finish();
        }
        let lines = Vec::from_iter(text.drain(start..).filter(|&byte| byte == b'\n'));
        text.extend([BROKEN, b',']);
        self.open.truncate(depth);
        self.open[depth - 1].item_start = text.len();
        self.record_start = self.record_start.min(text.len());
        text.extend(lines);
        self.last_item_end = self.last_item_end.filter(|&end| end <= start);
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
    let object = [b"{", item, b"}"].concat();
    let key =
        brackets::opens_string(item).then(|| brackets::members(&object)?.first()?.key).flatten();
    key.is_some_and(|key| role(&tidy::text(&brackets::content(key))) != Role::Other)
}
