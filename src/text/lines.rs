//! Splits a stream into lines, in bounded memory, without waiting for more than it needs.

use std::io::{ErrorKind, Read};

use super::decode::{Decoded, decode};
use super::{Message, ParseError, ReadError};

/// The buffer grows to this, and further only for a longer line. A batch of records is what one read
/// brings, and it takes thousands to keep the lanes full.
const BUFFER: usize = 1 << 20;
/// A line shorter than this is never handed out in pieces.
const SHORTEST_PIECE: usize = 1 << 16;

#[derive(Clone, Copy)]
pub(crate) struct Line<'a> {
    /// From 1.
    pub number: u64,
    pub text: &'a [u8],
    /// The text with its end: LF, CRLF, CR or nothing.
    pub raw: &'a [u8],
}

impl Line<'_> {
    /// An error at this byte of the text.
    pub fn error_at(&self, offset: usize, cause: impl Into<Message>) -> ParseError {
        let before = String::from_utf8_lossy(&self.text[..offset.min(self.text.len())]);
        ParseError::new(self.number, Some(before.chars().count() + 1), cause)
    }

    /// An error at a slice of the text.
    pub fn error_in(&self, part: &[u8], cause: impl Into<Message>) -> ParseError {
        self.error_at(part.as_ptr().addr().saturating_sub(self.text.as_ptr().addr()), cause)
    }

    pub fn error(&self, cause: impl Into<Message>) -> ParseError {
        ParseError::new(self.number, None, cause)
    }
}

/// A line that is kept until later ones show what it is.
pub(crate) struct HeldLine {
    pub number: u64,
    pub raw: Vec<u8>,
}

impl HeldLine {
    pub fn of(line: Line<'_>) -> Self {
        Self { number: line.number, raw: line.raw.to_vec() }
    }

    pub fn line(&self) -> Line<'_> {
        let text = self.raw.strip_suffix(b"\n").unwrap_or(&self.raw);
        Line { number: self.number, text: text.strip_suffix(b"\r").unwrap_or(text), raw: &self.raw }
    }
}

/// The text that has been read and not yet returned, and the number of its first line.
pub(crate) struct Unread<'a> {
    pub text: &'a [u8],
    pub number: u64,
}

impl<'a> Unread<'a> {
    /// What follows the first line, if that ends after `length` bytes.
    #[inline(always)]
    pub fn after(&self, length: usize) -> Option<Self> {
        match self.text.get(length..)? {
            [b'\n', text @ ..] | [b'\r', b'\n', text @ ..] => {
                Some(Self { text, number: self.number + 1 })
            }
            _ => None,
        }
    }
}

pub(crate) struct Lines<R> {
    input: Decoded<R>,
    buffer: Vec<u8>,
    /// The bytes that were read and not yet returned.
    start: usize,
    end: usize,
    /// How many of the unreturned bytes are known to hold no line end.
    searched: usize,
    has_ended: bool,
    number: u64,
    longest_mib: usize,
    /// Whether a zero byte follows what is in the buffer.
    is_binary: bool,
}

impl<R: Read> Lines<R> {
    pub fn new(input: R, longest_mib: usize) -> Self {
        Self {
            input: decode(input),
            buffer: Vec::new(),
            start: 0,
            end: 0,
            searched: 0,
            has_ended: false,
            number: 0,
            longest_mib,
            is_binary: false,
        }
    }

    /// The next line, if all of it has been read already.
    #[inline]
    pub fn buffered(&mut self) -> Option<Line<'_>> {
        let (length, ending) = self.measure_next_line()?;
        let raw = &self.buffer[self.start..][..length + ending];
        self.start += raw.len();
        self.searched = 0;
        self.number += 1;
        Some(Line { number: self.number, text: &raw[..length], raw })
    }

    /// Whether every byte that has arrived has been returned, and the input had no more at hand.
    pub fn is_drained(&self) -> bool {
        self.start == self.end && self.end < self.buffer.len()
    }

    /// Lets `take` pass over lines whose ends it finds itself. Returns whether it took any.
    #[inline]
    pub fn skim(&mut self, take: impl FnOnce(&mut Unread<'_>)) -> bool {
        let mut unread =
            Unread { text: &self.buffer[self.start..self.end], number: self.number + 1 };
        take(&mut unread);
        let has_moved = unread.number > self.number + 1;
        if has_moved {
            self.start = self.end - unread.text.len();
            self.number = unread.number - 1;
            self.searched = 0;
        }
        has_moved
    }

    /// The lengths of the next line's text and of its end.
    #[inline]
    fn measure_next_line(&mut self) -> Option<(usize, usize)> {
        let unread = &self.buffer[self.start..self.end];
        let Some(more) = memchr::memchr2(b'\n', b'\r', &unread[self.searched..]) else {
            self.searched = unread.len();
            return (self.has_ended && !unread.is_empty()).then_some((unread.len(), 0));
        };
        let length = self.searched + more;
        match unread[length..] {
            [b'\r', b'\n', ..] => Some((length, 2)),
            [b'\r'] if !self.has_ended => None,
            _ => Some((length, 1)),
        }
    }

    /// Returns what has been read of a long line, if `is_wanted` accepts that text. The rest of the
    /// line follows under the same line number.
    pub fn piece_if(&mut self, is_wanted: impl FnOnce(&[u8]) -> bool) -> Option<Line<'_>> {
        let unread = &self.buffer[self.start..self.end];
        // The last byte stays, so that the rest of the line is never empty.
        let (_, text) = unread.split_last()?;
        if text.len() < SHORTEST_PIECE || !is_wanted(text) {
            return None;
        }
        self.start += text.len();
        self.searched = 0;
        Some(Line { number: self.number + 1, text, raw: text })
    }

    /// The next line, waiting for it if need be.
    pub fn next(&mut self) -> Result<Option<Line<'_>>, ReadError> {
        while self.measure_next_line().is_none() {
            let has_more = self.refill()?;
            if !has_more {
                break;
            }
        }
        Ok(self.buffered())
    }

    /// Waits for more input. Returns `false` once there is none.
    pub fn refill(&mut self) -> Result<bool, ReadError> {
        if self.has_ended {
            return Ok(false);
        }
        let longest = self.longest_mib << 20;
        if self.start > 0 {
            self.buffer.copy_within(self.start..self.end, 0);
            self.end -= self.start;
            self.start = 0;
        }
        if self.is_binary {
            let cause = "there is a zero byte, so this is no text file, or it is UTF-16 without a byte-order mark";
            return Err(self.refuse(cause.into()));
        }
        if self.end > longest + 1 {
            let cause = format!("the line is past the limit of {} MiB", self.longest_mib);
            return Err(self.refuse(cause));
        }
        // A short text, such as one puzzle, does not pay for a large buffer.
        if self.end == self.buffer.len() || self.buffer.len() < BUFFER {
            self.buffer.resize((2 * self.buffer.len()).clamp(512, longest + 2), 0);
        }
        match self.input.read(&mut self.buffer[self.end..]) {
            Ok(count) => {
                let zero = memchr::memchr(0, &self.buffer[self.end..][..count]);
                self.end += zero.unwrap_or(count);
                self.has_ended = count == 0;
                self.is_binary = zero.is_some();
            }
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            Err(error) => {
                self.abandon();
                return Err(error.into());
            }
        }
        Ok(true)
    }

    fn refuse(&mut self, cause: String) -> ReadError {
        self.abandon();
        ParseError::new(self.number + 1, None, cause).into()
    }

    /// Drops the buffered text and ends the input.
    fn abandon(&mut self) {
        self.end = 0;
        self.searched = 0;
        self.has_ended = true;
    }
}
