//! Nests tokens into values, and cuts records out of lists as soon as they are whole.

use std::collections::VecDeque;

use serde_json::{Map, Value};

use super::lexer::{Lexer, Token};
use crate::sudoku::formats::read::Record;
use crate::sudoku::formats::read::dialect::Dialect;
use crate::sudoku::formats::read::fields::{find, side_of};
use crate::sudoku::formats::read::reader::LONGEST_RECORD_MIB;
use crate::text::{Line, ParseError};

const DEEPEST: usize = 32;
const LARGEST_SIDE: usize = 36;
/// Keys under which an object may hold a list of records.
const LIST_NAMES: [&str; 9] =
    ["puzzles", "data", "sudokus", "records", "items", "results", "grids", "boards", "quizzes"];

/// A list or an object that is open.
#[derive(Default)]
struct Nest {
    line: u64,
    /// Where it starts in the stream's text.
    start: usize,
    items: Vec<Value>,
    members: Map<String, Value>,
    key: Option<String>,
    is_object: bool,
    is_brace: bool,
    is_named: bool,
    /// Whether its items may be records, and whether one has been.
    may_hold_records: bool,
    holds_records: bool,
    is_broken: bool,
}

#[derive(Default)]
pub(in crate::sudoku::formats) struct Stream {
    lexer: Lexer,
    nests: Vec<Nest>,
    /// The bytes since the last record.
    text: Vec<u8>,
    is_mid_line: bool,
    /// Whether the last token calls for another value.
    expects_value: bool,
    /// The first line of each, its bytes, and its value unless it is broken.
    found: Vec<(u64, Vec<u8>, Option<Value>)>,
}

impl Stream {
    #[inline]
    pub fn is_open(&self) -> bool {
        !self.nests.is_empty() || self.is_mid_line
    }

    /// Takes a line, or a piece of one. An error is past a limit.
    pub fn feed(
        &mut self,
        line: Line<'_>,
        is_whole: bool,
        dialect: &mut Dialect,
        ready: &mut VecDeque<Record>,
    ) -> Result<(), ParseError> {
        if !self.is_mid_line && self.starts_anew(line.text) {
            self.break_off();
        }
        self.is_mid_line = !is_whole;
        let mut lexer = std::mem::take(&mut self.lexer);
        let mut bytes = line.text.iter().chain(is_whole.then_some(&b'\n'));
        let fed = bytes.try_for_each(|&byte| {
            self.text.push(byte);
            lexer.push(byte, &mut |token| self.token(token, line.number));
            if self.nests.len() > DEEPEST {
                return Err(line.error("the brackets are past the limit of 32 levels"));
            } else if self.text.len() > LONGEST_RECORD_MIB << 20 {
                return Err(line.error("the record is past the limit of 1 MiB"));
            }
            Ok(())
        });
        self.lexer = lexer;
        if !self.is_open() {
            self.text.clear();
        }
        self.hand_over(dialect, ready);
        fed
    }

    pub fn finish(&mut self, dialect: &mut Dialect, ready: &mut VecDeque<Record>) {
        self.break_off();
        self.hand_over(dialect, ready);
    }

    fn hand_over(&mut self, dialect: &mut Dialect, ready: &mut VecDeque<Record>) {
        for (line, text, value) in self.found.drain(..) {
            let cause = "a bracket or a quote of this record is not closed, or a key is missing";
            let broken = || Record::new(line, Err(ParseError::new(line, None, cause)));
            let mut record = value.map_or_else(broken, |value| super::read(line, &value, dialect));
            if dialect.keeps_text {
                record.extras().text = text;
            }
            ready.push_back(record);
        }
    }

    /// Whether a line is the next of JSON Lines, though the one before has not closed.
    fn starts_anew(&self, text: &[u8]) -> bool {
        let (Some(root), Some(top)) = (self.nests.first(), self.nests.last()) else { return false };
        match text {
            [b'{', b'"', ..] if root.is_object => {
                (top.is_object || !top.may_hold_records) && root.line == top.line
            }
            [b'[', b'[', ..]
                if !root.holds_records && self.text[root.start..].starts_with(b"[[") =>
            {
                true
            }
            [b'[' | b'{', ..] => !self.expects_value && !root.holds_records || top.is_broken,
            _ => false,
        }
    }

    fn break_off(&mut self) {
        let record = self.nests.iter().find(|nest| !nest.holds_records).or(self.nests.first());
        if let Some(line) = record.map(|nest| nest.line) {
            self.found.push((line, std::mem::take(&mut self.text), None));
        }
        self.nests.clear();
    }

    fn token(&mut self, token: Token, line: u64) {
        self.expects_value = matches!(token, Token::Open { .. } | Token::Comma | Token::Colon);
        match token {
            Token::Open { is_brace, is_named } => {
                let is_list_name = |key: &String| find([&**key].into_iter(), &LIST_NAMES).is_some();
                let parent = self.nests.last();
                let may_hold_records = parent.is_none_or(|p| {
                    p.may_hold_records && (!p.is_object || p.key.as_ref().is_some_and(is_list_name))
                });
                self.nests.push(Nest {
                    line,
                    start: self.text.len() - 1,
                    is_brace,
                    is_named,
                    may_hold_records,
                    ..Nest::default()
                });
            }
            Token::Close => self.close(),
            Token::Comma => {}
            Token::Colon => self.nests.last_mut().into_iter().for_each(|nest| {
                nest.key = nest
                    .items
                    .pop()
                    .map(|key| key.as_str().map_or_else(|| key.to_string(), String::from));
                nest.is_broken |= nest.key.is_none() || nest.holds_records && !nest.is_object;
                nest.is_object = true;
            }),
            Token::Unterminated => {
                self.nests.last_mut().into_iter().for_each(|nest| nest.is_broken = true)
            }
            // Names in code, such as `grid` and `dtype`, are not data.
            Token::Word(Value::String(name))
                if self.nests.last().is_none_or(|nest| nest.holds_records && !nest.is_object)
                    && name.len() < 16 => {}
            Token::Word(value) => self.add(Some(value), line, None),
            Token::Text(text) => self.add(Some(text.into()), line, None),
        }
    }

    fn close(&mut self) {
        let Some(nest) = self.nests.pop() else { return };
        let is_broken =
            nest.is_broken || nest.is_object && (nest.key.is_some() || !nest.items.is_empty());
        if nest.holds_records && !is_broken
            || nest.items.is_empty()
                && !nest.is_object
                && !nest.is_brace
                && (nest.is_named || self.nests.is_empty())
        {
            self.nests.last_mut().into_iter().for_each(|parent| parent.key = None);
        } else if nest.may_hold_records && are_small_puzzles(&nest.items) {
            nest.items.into_iter().for_each(|item| self.emit(Some(item), nest.line, None));
            self.nests.last_mut().into_iter().for_each(|parent| parent.key = None);
        } else {
            let value = if nest.is_object || nest.is_brace && nest.items.is_empty() {
                nest.members.into()
            } else {
                nest.items.into()
            };
            self.add((!is_broken).then_some(value), nest.line, Some(nest.start));
        }
    }

    /// Puts a value, or a broken one, into what is open.
    fn add(&mut self, value: Option<Value>, line: u64, start: Option<usize>) {
        let Some(nest) = self.nests.last_mut() else { return self.emit(value, line, start) };
        if let Some(key) = nest.key.take() {
            nest.is_broken |= value.is_none();
            nest.members.insert(key, value.unwrap_or_default());
        } else if nest.may_hold_records
            && !nest.is_object
            && (nest.holds_records
                || value.as_ref().is_none_or(is_record)
                || nest.items.len() > LARGEST_SIDE && are_small_puzzles(&nest.items))
        {
            let earlier = std::mem::take(&mut nest.items);
            earlier.into_iter().for_each(|item| self.emit(Some(item), line, None));
            self.emit(value, line, start);
        } else {
            nest.is_broken |= value.is_none();
            nest.items.extend(value);
        }
    }

    fn emit(&mut self, value: Option<Value>, line: u64, start: Option<usize>) {
        let own = start.and_then(|start| self.text.get(start..)).map(<[u8]>::to_vec);
        let text = own.or_else(|| value.as_ref().map(|value| value.to_string().into_bytes()));
        self.found.push((line, text.unwrap_or_default(), value));
        self.text.clear();
        self.nests.iter_mut().for_each(|nest| (nest.holds_records, nest.start) = (true, 0));
    }
}

/// The cells that a string or a flat list has.
fn length(value: &Value) -> usize {
    value.as_str().map(str::len).or(value.as_array().map(Vec::len)).unwrap_or(0)
}

/// Whether it is more than a cell or a row.
fn is_record(value: &Value) -> bool {
    let is_row = |item: &Value| item.is_array() || length(item) > 3;
    match value {
        Value::Object(_) => true,
        Value::Array(items) if items.iter().any(is_row) => true,
        _ => length(value) > LARGEST_SIDE,
    }
}

/// Whether these are whole 4×4 to 6×6 grids, rather than the rows of a large one.
fn are_small_puzzles(items: &[Value]) -> bool {
    let is_small = |item: &Value| side_of(length(item)).is_some() && length(item) != items.len();
    !items.is_empty() && items.iter().all(is_small)
}
