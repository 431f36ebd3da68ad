//! Turns UTF-16 into UTF-8. The crates for this bring the tables of every other encoding with them,
//! which every visitor of the page would have to download.

use std::collections::VecDeque;
use std::io::{self, Read};

/// The bytes that are read at a time.
const BLOCK: usize = 8192;

/// The order of the two bytes of a code unit.
pub(super) type ByteOrder = fn([u8; 2]) -> u16;

/// What is not valid becomes U+FFFD.
pub(super) struct Utf16<R> {
    input: R,
    order: ByteOrder,
    /// The start of a character whose end has not been read.
    held: Vec<u8>,
    decoded: VecDeque<u8>,
}

impl<R: Read> Utf16<R> {
    pub fn new(input: R, order: ByteOrder) -> Self {
        Self { input, order, held: Vec::new(), decoded: VecDeque::new() }
    }

    /// Returns whether there may be more input.
    fn decode_block(&mut self) -> io::Result<bool> {
        let mut block = [0; BLOCK];
        let length = self.input.read(&mut block)?;
        self.held.extend(&block[..length]);
        if length == 0 {
            let is_cut = !std::mem::take(&mut self.held).is_empty();
            self.decoded.extend(if is_cut { "\u{fffd}" } else { "" }.bytes());
            return Ok(false);
        }
        let mut units = Vec::from_iter(self.held.as_chunks().0.iter().copied().map(self.order));
        units.pop_if(|last| (0xd800..0xdc00).contains(last));
        self.held.drain(..2 * units.len());
        self.decoded.extend(String::from_utf16_lossy(&units).as_bytes());
        Ok(true)
    }
}

impl<R: Read> Read for Utf16<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.decoded.is_empty() && self.decode_block()? {}
        self.decoded.read(buffer)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn decode_cut_at(bytes: &[u8], cut: usize) -> String {
        let input = bytes[..cut].chain(&bytes[cut..]);
        io::read_to_string(Utf16::new(input, u16::from_be_bytes)).unwrap()
    }

    #[test]
    fn a_read_may_end_within_any_character() {
        let text = "1é─🧩\n";
        let bytes = Vec::from_iter(text.encode_utf16().flat_map(u16::to_be_bytes));
        (0..=bytes.len()).for_each(|cut| assert_eq!(decode_cut_at(&bytes, cut), text));
    }

    #[test]
    fn broken_characters_are_replaced() {
        let bytes = [0xd8, 0, 0, b'a', 0xdc, 0, 0, b'b', 0xd8, 0, 0];
        for cut in 0..=bytes.len() {
            assert_eq!(decode_cut_at(&bytes, cut), "\u{fffd}a\u{fffd}b\u{fffd}");
        }
    }
}
