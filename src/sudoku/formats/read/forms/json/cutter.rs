//! Finds where documents end, and cuts long lists into documents of their own.
//!
//! To cut a list, the brackets that are open are closed after its last whole item. What stands
//! before the list is kept, so that each part has the keys above it.

use super::lists::is_record;
use crate::sudoku::formats::read::dialect::LONGEST_RECORD_MIB;
use crate::sudoku::formats::read::values::syntax::{self, BROKEN, is_closer, is_opener};
use crate::sudoku::rules::LARGEST_SIDE;
use crate::text::{Line, ParseError};

/// Documents are read by recursion, which this bounds.
const DEEPEST: usize = 32;
/// A list within an object is held this far, since its solutions or rules may come after it.
const MOST_HELD_BYTES: usize = 4 << 20;
const MOST_HELD_ITEMS: usize = 50_000;

/// A document, or a part of one, without its comments.
pub(super) struct Cut<'a> {
    pub text: &'a [u8],
    pub line: u64,
    /// Where earlier parts were taken out, and how many lines they had.
    pub gap: Option<(usize, u64)>,
}

pub(super) type Emit<'a> = dyn FnMut(Cut<'_>) + 'a;

#[derive(Clone, Copy)]
struct Open {
    start: usize,
    /// Its column, if it is the first thing on its line.
    indent: Option<usize>,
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
    text: Vec<u8>,
    line: u64,
    open: Vec<Open>,
    state: State,
    is_mid_line: bool,
    /// The depth of the list that was cut last, where its last whole item ends, and its items.
    last_item: Option<(usize, usize)>,
    items: usize,
    gap: Option<(usize, u64)>,
    /// What has stood outside all brackets on this line.
    stray_digits: usize,
}

impl Cutter {
    #[inline]
    pub fn is_open(&self) -> bool {
        !self.open.is_empty() || self.is_mid_line
    }

    /// Takes a line, or a piece of one. An error is past a limit.
    pub fn feed(
        &mut self,
        line: Line<'_>,
        is_whole: bool,
        emit: &mut Emit<'_>,
    ) -> Result<(), ParseError> {
        let indent =
            (!self.is_mid_line).then(|| line.text.len() - line.text.trim_ascii_start().len());
        if let Some(indent) = indent {
            self.recover(line.text.trim_ascii_start(), indent, emit);
        }
        self.is_mid_line = !is_whole;
        for at in 0..line.text.len() {
            self.step(&line.text[at..], indent.filter(|&indent| indent == at), line.number, emit);
            if self.open.len() > DEEPEST {
                return Err(line.error("the brackets are past the limit of 32 levels"));
            }
        }
        if is_whole {
            self.end_line(line.number, emit);
        }
        // The items of a bare list are answered as they come.
        if matches!(self.last_item, Some((1, _)))
            || self.text.len() > MOST_HELD_BYTES
            || self.items > MOST_HELD_ITEMS
        {
            self.cut_list(emit);
        }
        let since = self.last_item.map(|item| item.1).unwrap_or(0);
        match self.text.len() - since > LONGEST_RECORD_MIB << 20 {
            true => Err(line.error("the record is past the limit of 1 MiB")),
            false => Ok(()),
        }
    }

    /// Takes the first byte of `rest`.
    #[inline]
    fn step(&mut self, rest: &[u8], indent: Option<usize>, line: u64, emit: &mut Emit<'_>) {
        let byte = rest[0];
        match self.state {
            State::Comment => return,
            State::Quoted { quote, is_escaped } => {
                let is_end = byte == quote && !is_escaped;
                self.state = if is_end {
                    State::Between
                } else {
                    State::Quoted { quote, is_escaped: byte == b'\\' && !is_escaped }
                };
            }
            State::Between => match rest {
                [b'#', b'(' | b'2', ..] => {}
                [b'#' | b'%', ..] | [b'/', b'/' | b'*', ..] | [b';', b';', ..] => {
                    return self.state = State::Comment;
                }
                _ if is_opener(byte) => {
                    if self.open.is_empty() {
                        self.line = line;
                    }
                    self.open.push(Open { start: self.text.len(), indent });
                }
                _ if self.open.is_empty() => {}
                _ if syntax::opens_string(rest) => {
                    self.state = State::Quoted { quote: byte, is_escaped: false }
                }
                _ if is_closer(byte) => return self.close(byte, emit),
                [b',', ..] => self.note_item(),
                _ => {}
            },
        }
        if self.open.is_empty() {
            self.stray_digits += usize::from(byte.is_ascii_digit());
        } else {
            self.text.push(byte);
        }
    }

    fn close(&mut self, closer: u8, emit: &mut Emit<'_>) {
        self.text.push(closer);
        let closed = self.open.pop();
        if self.open.is_empty() {
            emit(Cut { text: &self.text, line: self.line, gap: self.gap });
            self.clear();
        } else if self.open.len() == 1
            && self.text[0] == b'['
            && closed.is_some_and(|item| self.is_list_of(item.start))
        {
            self.last_item = Some((1, self.text.len()));
        }
    }

    /// Whether the outermost list holds records, judging by the item that starts here.
    fn is_list_of(&self, start: usize) -> bool {
        matches!(self.last_item, Some((1, _)))
            || self.gap.is_some()
            || is_record(self.text[start..].trim_ascii())
    }

    /// Notes a comma, if it ends an item of a list that can be cut.
    fn note_item(&mut self) {
        let depth = self.open.len();
        let is_cuttable = match (depth, self.text[0]) {
            // Lists and objects have been noted as they closed.
            (1, b'[') => match self.text.trim_ascii_end() {
                [before @ .., b'"' | b'\''] => {
                    let string = before.iter().rev().take_while(|byte| !b"\"'".contains(byte));
                    string.count() > LARGEST_SIDE * 2
                }
                _ => false,
            },
            (2, b'{') => true,
            _ => false,
        };
        if is_cuttable {
            (self.last_item, self.items) = (Some((depth, self.text.len())), self.items + 1);
        }
    }

    fn cut_list(&mut self, emit: &mut Emit<'_>) {
        let Some((depth, end)) = self.last_item else { return };
        let Some(start) =
            self.open.get(depth - 1).map(|list| list.start + 1).filter(|&start| start < end)
        else {
            return;
        };
        let part = [&self.text[..end], &b"]}"[..depth]].concat();
        emit(Cut { text: &part, line: self.line, gap: self.gap });
        let lines = self.text.drain(start..end).filter(|&byte| byte == b'\n').count() as u64;
        self.open[depth..].iter_mut().for_each(|open| open.start -= end - start);
        let earlier = self.gap.map_or(0, |gap| gap.1);
        (self.gap, self.last_item, self.items) = (Some((start, earlier + lines)), None, 0);
    }

    fn end_line(&mut self, line: u64, emit: &mut Emit<'_>) {
        if let State::Quoted { quote, .. } = std::mem::take(&mut self.state) {
            self.text.extend([b' ', BROKEN, quote]);
        }
        if !self.open.is_empty() {
            self.text.push(b'\n');
        }
        // As many as the smallest puzzle has: an opening bracket has been lost.
        if std::mem::take(&mut self.stray_digits) >= 12 {
            emit(Cut { text: &[BROKEN], line, gap: None });
        }
    }

    /// Gives up a record that is still open, if this line starts the next where it started.
    fn recover(&mut self, text: &[u8], indent: usize, emit: &mut Emit<'_>) {
        let (Some(top), Some(&first)) =
            (self.open.last(), text.first().filter(|&&first| is_opener(first)))
        else {
            return;
        };
        let first_item = self.text[top.start + 1..].trim_ascii_start().first();
        let is_expected = match self.text.trim_ascii_end().last() {
            Some(b':' | b'[' | b'(' | b'{') => true,
            Some(b',') => {
                first_item.is_none_or(|&own| own == first || own == b',')
                    && !self.text[top.start..].starts_with(b"[[") | !text.starts_with(b"[[")
            }
            _ => false,
        };
        let is_sibling = |(depth, open): &(usize, &Open)| {
            self.text[open.start] == first
                && (open.indent == Some(indent)
                    || (*depth, indent) == (0, 0) && text.get(1) == self.text.get(1))
        };
        let Some((depth, &Open { start, .. })) =
            self.open.iter().enumerate().rfind(is_sibling).filter(|_| !is_expected)
        else {
            return;
        };
        if depth == 0 {
            return self.finish(emit);
        }
        let lines = Vec::from_iter(self.text.drain(start..).filter(|&byte| byte == b'\n'));
        self.text.extend([BROKEN, b','].iter().chain(&lines));
        self.open.truncate(depth);
        self.last_item = self.last_item.filter(|item| item.1 <= start);
    }

    /// Gives up the document that is open, after the items of its list that are whole.
    pub fn finish(&mut self, emit: &mut Emit<'_>) {
        if !self.open.is_empty() {
            // Shorter items are the cells or the rows of one puzzle.
            if self
                .last_item
                .is_some_and(|(depth, end)| depth == 1 || end > 2 * LARGEST_SIDE * self.items)
            {
                self.cut_list(emit);
            }
            self.text.push(BROKEN);
            emit(Cut {
                text: &self.text,
                line: self.line + self.gap.map_or(0, |gap| gap.1),
                gap: None,
            });
            self.clear();
        }
    }

    fn clear(&mut self) {
        self.text.clear();
        self.open.clear();
        (self.last_item, self.items, self.gap) = (None, 0, None);
    }
}
