//! Splits a stream into lines, in bounded memory, without waiting for more than it needs.

use std::io::{ErrorKind, Read};

use super::{ParseError, ReadError};

const MAX_RECORD: usize = 1 << 20;
const BUFFER: usize = 1 << 17;

pub(super) struct Lines<R> {
    input: R,
    buffer: Vec<u8>,
    /// The bytes that were read and not yet returned.
    start: usize,
    end: usize,
    ended: bool,
    number: u64,
}

impl<R: Read> Lines<R> {
    pub fn new(input: R) -> Self {
        Self { input, buffer: vec![0; BUFFER], start: 0, end: 0, ended: false, number: 0 }
    }

    /// The next line and its number, if all of it has been read already.
    #[inline]
    pub fn buffered(&mut self) -> Option<(u64, &[u8])> {
        let unread = &self.buffer[self.start..self.end];
        let (length, ending) = match memchr::memchr(b'\n', unread) {
            Some(length) => (length, 1),
            None if self.ended && !unread.is_empty() => (unread.len(), 0),
            None => return None,
        };
        self.start += length + ending;
        self.number += 1;
        Some((self.number, &unread[..length]))
    }

    /// Waits for more input. Returns `false` once there is none.
    pub fn refill(&mut self) -> Result<bool, ReadError> {
        if self.ended {
            return Ok(false);
        }
        self.buffer.copy_within(self.start..self.end, 0);
        (self.start, self.end) = (0, self.end - self.start);
        if self.end > MAX_RECORD {
            (self.end, self.ended) = (0, true);
            let cause = "the line is past the limit of 1 MiB for one record";
            return Err(ReadError::Refused(ParseError::new(self.number + 1, None, cause)));
        }
        if self.end == self.buffer.len() {
            self.buffer.resize((2 * self.end).min(MAX_RECORD + 1), 0);
        }
        match self.input.read(&mut self.buffer[self.end..]) {
            Ok(count) => (self.end, self.ended) = (self.end + count, count == 0),
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            Err(error) => {
                (self.end, self.ended) = (0, true);
                return Err(error.into());
            }
        }
        Ok(true)
    }
}
