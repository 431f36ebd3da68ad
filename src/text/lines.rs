//! Splits a stream into lines, in bounded memory, without waiting for more than it needs.

use std::io::{ErrorKind, Read};

use super::decode::Decoded;
use super::{ParseError, ReadError};

const BUFFER: usize = 1 << 17;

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
    pub fn error_at(&self, offset: usize, cause: impl Into<String>) -> ParseError {
        let before = String::from_utf8_lossy(&self.text[..offset.min(self.text.len())]);
        ParseError::new(self.number, Some(before.chars().count() + 1), cause)
    }

    /// An error at a slice of the text.
    pub fn error_in(&self, part: &[u8], cause: impl Into<String>) -> ParseError {
        self.error_at(part.as_ptr().addr().saturating_sub(self.text.as_ptr().addr()), cause)
    }

    pub fn error(&self, cause: impl Into<String>) -> ParseError {
        ParseError::new(self.number, None, cause)
    }
}

pub(crate) struct Lines<R> {
    input: Decoded<R>,
    buffer: Vec<u8>,
    /// The bytes that were read and not yet returned.
    start: usize,
    end: usize,
    /// How many of them are known to hold no line end.
    searched: usize,
    ended: bool,
    number: u64,
    longest_mib: usize,
    /// A zero byte follows what is in the buffer.
    is_binary: bool,
}

impl<R: Read> Lines<R> {
    pub fn new(input: R, longest_mib: usize) -> Self {
        Self {
            input: Decoded::new(input),
            buffer: Vec::new(),
            start: 0,
            end: 0,
            searched: 0,
            ended: false,
            number: 0,
            longest_mib,
            is_binary: false,
        }
    }

    /// The next line, if all of it has been read already.
    #[inline]
    pub fn buffered(&mut self) -> Option<Line<'_>> {
        let (length, ending) = self.measure()?;
        let raw = &self.buffer[self.start..][..length + ending];
        (self.start, self.searched) = (self.start + raw.len(), 0);
        self.number += 1;
        Some(Line { number: self.number, text: &raw[..length], raw })
    }

    /// Passes over lines of exactly `N` bytes for as long as `take` accepts them, which it must not
    /// do if they hold a line end. No end has to be searched for.
    #[inline]
    pub fn take_fixed<const N: usize>(&mut self, mut take: impl FnMut(u64, &[u8; N]) -> bool) {
        let (mut unread, mut number) = (&self.buffer[self.start..self.end], self.number);
        while let Some((text, [b'\n', rest @ ..] | [b'\r', b'\n', rest @ ..])) =
            unread.split_first_chunk()
            && take(number + 1, text)
        {
            (unread, number, self.searched) = (rest, number + 1, 0);
        }
        (self.start, self.number) = (self.end - unread.len(), number);
    }

    /// The lengths of the next line's text and of its end.
    #[inline]
    fn measure(&mut self) -> Option<(usize, usize)> {
        let unread = &self.buffer[self.start..self.end];
        let Some(more) = memchr::memchr2(b'\n', b'\r', &unread[self.searched..]) else {
            self.searched = unread.len();
            return (self.ended && !unread.is_empty()).then_some((unread.len(), 0));
        };
        let length = self.searched + more;
        match unread[length..] {
            [b'\r', b'\n', ..] => Some((length, 2)),
            [b'\r'] if !self.ended => None,
            _ => Some((length, 1)),
        }
    }

    /// What has been read of a long line, if `is_wanted` says so of it. The rest follows under the
    /// same number.
    pub fn piece_if(&mut self, is_wanted: impl FnOnce(&[u8]) -> bool) -> Option<Line<'_>> {
        let text = &self.buffer[self.start..self.end];
        let text = &text[..text.len().checked_sub(1).filter(|&length| length >= BUFFER / 2)?];
        is_wanted(text).then(|| {
            (self.start, self.searched) = (self.start + text.len(), 0);
            Line { number: self.number + 1, text, raw: text }
        })
    }

    /// The next line, waiting for it if need be.
    pub fn next(&mut self) -> Result<Option<Line<'_>>, ReadError> {
        while self.measure().is_none() && self.refill()? {}
        Ok(self.buffered())
    }

    /// Waits for more input. Returns `false` once there is none.
    pub fn refill(&mut self) -> Result<bool, ReadError> {
        if self.ended {
            return Ok(false);
        }
        let longest = self.longest_mib << 20;
        if self.start > 0 {
            self.buffer.copy_within(self.start..self.end, 0);
            (self.start, self.end) = (0, self.end - self.start);
        }
        if self.is_binary {
            return Err(self.refuse("there is a zero byte, so this is no text file".into()));
        } else if self.end > longest + 1 {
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
                (self.ended, self.is_binary) = (count == 0, zero.is_some());
            }
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            Err(error) => {
                (self.end, self.searched, self.ended) = (0, 0, true);
                return Err(error.into());
            }
        }
        Ok(true)
    }

    fn refuse(&mut self, cause: String) -> ReadError {
        (self.end, self.searched, self.ended) = (0, 0, true);
        ParseError::new(self.number + 1, None, cause).into()
    }
}
