//! Undoes gzip and UTF-16, and drops a byte-order mark.

use std::io::{self, Chain, Cursor, ErrorKind, Read};

use encoding_rs::{UTF_16BE, UTF_16LE};
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};
use flate2::read::MultiGzDecoder;

/// An input whose first bytes were looked at.
type Peeked<R> = Chain<Cursor<Vec<u8>>, R>;

fn peek<R: Read>(mut input: R) -> io::Result<(Vec<u8>, R)> {
    let mut start = Vec::new();
    input.by_ref().take(4).read_to_end(&mut start)?;
    Ok((start, input))
}

pub(super) enum Unzipped<R> {
    Plain(Peeked<R>),
    Gzip(Box<MultiGzDecoder<Peeked<R>>>),
}

impl<R: Read> Unzipped<R> {
    fn new(input: R) -> io::Result<Self> {
        let (start, rest) = peek(input)?;
        let other = match start[..] {
            [b'P', b'K', 3, 4] => "a zip archive or a workbook; unpack it, or save it as CSV",
            [0xfd, b'7', b'z', b'X'] => "compressed by xz; pipe it through xzcat",
            [0x28, 0xb5, 0x2f, 0xfd] => "compressed by zstd; pipe it through zstdcat",
            [b'B', b'Z', b'h', b'1'..=b'9'] => "compressed by bzip2; pipe it through bzcat",
            [0x1f, 0x8b, ..] => {
                return Ok(Self::Gzip(Box::new(MultiGzDecoder::new(
                    Cursor::new(start).chain(rest),
                ))));
            }
            _ => return Ok(Self::Plain(Cursor::new(start).chain(rest))),
        };
        Err(io::Error::new(ErrorKind::InvalidData, format!("it is {other}")))
    }
}

impl<R: Read> Read for Unzipped<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self {
            Self::Plain(input) => input.read(buffer),
            Self::Gzip(input) => input.read(buffer).map_err(|error| match error.kind() {
                ErrorKind::UnexpectedEof | ErrorKind::InvalidInput | ErrorKind::InvalidData => {
                    let cause = format!("the gzip archive is cut short or damaged ({error})");
                    io::Error::new(ErrorKind::InvalidData, cause)
                }
                _ => error,
            }),
        }
    }
}

/// Yields UTF-8, or whatever other single bytes the input holds.
pub(super) enum Decoded<R> {
    /// Nothing is read until it is asked for.
    Unopened(Option<R>),
    Bytes(Peeked<Unzipped<R>>),
    Utf16(Box<DecodeReaderBytes<Peeked<Unzipped<R>>, Vec<u8>>>),
}

impl<R: Read> Decoded<R> {
    pub fn new(input: R) -> Self {
        Self::Unopened(Some(input))
    }

    fn open(input: R) -> io::Result<Self> {
        let (mut start, rest) = peek(Unzipped::new(input)?)?;
        let (mark, encoding) = match start[..] {
            [0xef, 0xbb, 0xbf, ..] => (3, None),
            [0xff, 0xfe, ..] => (2, Some(UTF_16LE)),
            [0xfe, 0xff, ..] => (2, Some(UTF_16BE)),
            [1..0x80, 0, 1..0x80, 0] => (0, Some(UTF_16LE)),
            [0, 1..0x80, 0, 1..0x80] => (0, Some(UTF_16BE)),
            _ => (0, None),
        };
        let input = Cursor::new(start.split_off(mark)).chain(rest);
        Ok(match encoding {
            None => Self::Bytes(input),
            Some(_) => {
                Self::Utf16(DecodeReaderBytesBuilder::new().encoding(encoding).build(input).into())
            }
        })
    }
}

impl<R: Read> Read for Decoded<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self {
            Self::Bytes(input) => input.read(buffer),
            Self::Utf16(input) => input.read(buffer),
            Self::Unopened(input) => {
                let Some(input) = input.take() else { return Ok(0) };
                *self = Self::open(input)?;
                self.read(buffer)
            }
        }
    }
}
