//! Undoes gzip and UTF-16, and drops a byte-order mark.

use std::io::{self, BufRead, BufReader, Chain, Cursor, ErrorKind, Read};

use flate2::bufread::GzDecoder;

use super::utf16::{ByteOrder, Utf16};

/// An input whose first bytes were looked at.
type Peeked<R> = Chain<Cursor<Vec<u8>>, R>;

fn peek<R: Read>(mut input: R) -> io::Result<(Vec<u8>, R)> {
    let mut start = Vec::new();
    input.by_ref().take(4).read_to_end(&mut start)?;
    Ok((start, input))
}

pub(super) enum Unzipped<R> {
    Plain(Peeked<R>),
    /// The member that is being read, unless the last has ended.
    Gzip(Option<Box<GzDecoder<BufReader<Peeked<R>>>>>),
}

impl<R: Read> Unzipped<R> {
    fn new(input: R) -> io::Result<Self> {
        let (mut start, mut rest) = peek(input)?;
        // A signature of four printable characters may be the start of a name, as in `PAR1 PAR2`.
        if start.len() == 4 && start.iter().all(u8::is_ascii_graphic) {
            rest.by_ref().take(1).read_to_end(&mut start)?;
        }
        let other = match start[..] {
            [b'P', b'K', 3, 4] => {
                "a zip archive, or a workbook (.xlsx); unpack it, or save it as CSV"
            }
            [0xfd, b'7', b'z', b'X'] => "compressed by xz; pipe it through xzcat",
            [0x28, 0xb5, 0x2f, 0xfd] => "compressed by zstd; pipe it through zstdcat",
            [b'B', b'Z', b'h', b'1'..=b'9', b'1' | 0x17] => {
                "compressed by bzip2; pipe it through bzcat"
            }
            [b'P', b'A', b'R', b'1', 0x15] => {
                "a Parquet file; convert it, as with pandas.read_parquet(FILE).to_csv(OUT)"
            }
            [0x93, b'N', b'U', b'M'] => {
                "a NumPy array (.npy); convert it, as with numpy.savetxt(OUT, a.reshape(len(a), -1), '%d')"
            }
            [0xd0, 0xcf, 0x11, 0xe0] => "an Excel workbook (.xls); save it as CSV",
            [b'%', b'P', b'D', b'F', b'-'] | [0x89, b'P', b'N', b'G'] | [0xff, 0xd8, 0xff, _] => {
                "a PDF or a picture; only text can be read"
            }
            [0x1f, 0x8b, ..] => {
                let archive = BufReader::new(Cursor::new(start).chain(rest));
                return Ok(Self::Gzip(Some(GzDecoder::new(archive).into())));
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
            Self::Gzip(member) => {
                read_members(member, buffer).map_err(|error| match error.kind() {
                    ErrorKind::UnexpectedEof | ErrorKind::InvalidInput | ErrorKind::InvalidData => {
                        let cause = format!("the gzip archive is cut short or damaged ({error})");
                        io::Error::new(ErrorKind::InvalidData, cause)
                    }
                    _ => error,
                })
            }
        }
    }
}

/// Reads on through the members of an archive. Tapes and some downloads pad it with zeros.
fn read_members<R: BufRead>(
    member: &mut Option<Box<GzDecoder<R>>>,
    buffer: &mut [u8],
) -> io::Result<usize> {
    while let Some(decoder) = member {
        match decoder.read(buffer)? {
            0 if !buffer.is_empty() => {}
            count => return Ok(count),
        }
        let rest = decoder.get_mut().fill_buf()?;
        match rest.iter().take_while(|&&byte| byte == 0).count() {
            _ if rest.is_empty() => *member = None,
            0 => *member = member.take().map(|ended| GzDecoder::new(ended.into_inner()).into()),
            zeros => decoder.get_mut().consume(zeros),
        }
    }
    Ok(0)
}

/// Yields UTF-8, or whatever other single bytes the input holds.
pub(super) enum Decoded<R> {
    /// Nothing is read until it is asked for.
    Unopened(Option<R>),
    Bytes(Peeked<Unzipped<R>>),
    Utf16(Utf16<Peeked<Unzipped<R>>>),
}

impl<R: Read> Decoded<R> {
    pub fn new(input: R) -> Self {
        Self::Unopened(Some(input))
    }

    fn open(input: R) -> io::Result<Self> {
        let (mut start, rest) = peek(Unzipped::new(input)?)?;
        let (mark, order): (_, Option<ByteOrder>) = match start[..] {
            [0xef, 0xbb, 0xbf, ..] => (3, None),
            [0xff, 0xfe, ..] => (2, Some(u16::from_le_bytes)),
            [0xfe, 0xff, ..] => (2, Some(u16::from_be_bytes)),
            [1..0x80, 0, 1..0x80, 0] => (0, Some(u16::from_le_bytes)),
            [0, 1..0x80, 0, 1..0x80] => (0, Some(u16::from_be_bytes)),
            _ => (0, None),
        };
        let input = Cursor::new(start.split_off(mark)).chain(rest);
        Ok(match order {
            None => Self::Bytes(input),
            Some(order) => Self::Utf16(Utf16::new(input, order)),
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
