//! Undoes gzip with `flate2`, and turns UTF-16 with a byte-order mark into UTF-8 with
//! `encoding_rs_io`. This file only looks at the first bytes, to choose gzip or to refuse a binary file.

use std::io::{self, Chain, Cursor, ErrorKind, Read};

#[cfg(feature = "files")]
use flate2::read::MultiGzDecoder;

/// The first bytes of binary files that people try to read, and what to do with each.
const SIGNATURES: [(&[u8], &str); 10] = [
    (b"PK\x03\x04", "a zip archive, or a workbook (.xlsx); unpack it, or save it as CSV"),
    (b"\xfd7zX", "compressed by xz; pipe it through xzcat"),
    (b"\x28\xb5\x2f\xfd", "compressed by zstd; pipe it through zstdcat"),
    (b"BZh91", "compressed by bzip2; pipe it through bzcat"),
    (b"PAR1\x15", "a Parquet file; convert it, as with pandas.read_parquet(FILE).to_csv(OUT)"),
    (
        b"\x93NUM",
        "a NumPy array (.npy); convert it, as with numpy.savetxt(OUT, a.reshape(len(a), -1), '%d')",
    ),
    (b"\xd0\xcf\x11\xe0", "an Excel workbook (.xls); save it as CSV"),
    (b"%PDF-", "a PDF; only text can be read"),
    (b"\x89PNG", "a picture; only text can be read"),
    (b"\xff\xd8\xff", "a picture; only text can be read"),
];
const LONGEST_SIGNATURE: u64 = 5;
const GZIP_SIGNATURE: &[u8] = b"\x1f\x8b";

/// An input whose first bytes were looked at and put back.
type Rewound<R> = Chain<Cursor<Vec<u8>>, R>;

pub(super) enum Unzipped<R> {
    /// Nothing is read until it is asked for.
    Unopened(Option<R>),
    Plain(Rewound<R>),
    #[cfg(feature = "files")]
    Gzip(Box<MultiGzDecoder<Rewound<R>>>),
}

impl<R: Read> Unzipped<R> {
    fn open(mut input: R) -> io::Result<Self> {
        let mut start = Vec::new();
        input.by_ref().take(LONGEST_SIGNATURE).read_to_end(&mut start)?;
        if let Some((_, what)) =
            SIGNATURES.iter().find(|(signature, _)| start.starts_with(signature))
        {
            return Err(io::Error::new(ErrorKind::InvalidData, format!("it is {what}")));
        }
        let is_gzip = start.starts_with(GZIP_SIGNATURE);
        let input = Cursor::new(start).chain(input);
        if is_gzip { Self::gzip(input) } else { Ok(Self::Plain(input)) }
    }

    #[cfg(feature = "files")]
    fn gzip(input: Rewound<R>) -> io::Result<Self> {
        Ok(Self::Gzip(Box::new(MultiGzDecoder::new(input))))
    }

    #[cfg(not(feature = "files"))]
    fn gzip(_: Rewound<R>) -> io::Result<Self> {
        let cause = "it is compressed by gzip, which needs the crate's feature `files`";
        Err(io::Error::new(ErrorKind::InvalidData, cause))
    }
}

impl<R: Read> Read for Unzipped<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self {
            Self::Plain(input) => input.read(buffer),
            #[cfg(feature = "files")]
            Self::Gzip(archive) => archive.read(buffer).map_err(explain_gzip_error),
            Self::Unopened(input) => {
                let Some(input) = input.take() else { return Ok(0) };
                *self = Self::open(input)?;
                self.read(buffer)
            }
        }
    }
}

fn explain_gzip_error(error: io::Error) -> io::Error {
    match error.kind() {
        ErrorKind::UnexpectedEof | ErrorKind::InvalidInput | ErrorKind::InvalidData => {
            let cause = format!("the gzip archive is cut short or damaged ({error})");
            io::Error::new(ErrorKind::InvalidData, cause)
        }
        _ => error,
    }
}

#[cfg(all(feature = "files", not(target_family = "wasm")))]
pub(super) type Decoded<R> = encoding_rs_io::DecodeReaderBytes<Unzipped<R>, Vec<u8>>;

/// Bytes that are not UTF-16 pass unchanged, so that a filter can write them as they came.
#[cfg(all(feature = "files", not(target_family = "wasm")))]
pub(super) fn decode<R: Read>(input: R) -> Decoded<R> {
    let mut decoder = encoding_rs_io::DecodeReaderBytesBuilder::new();
    decoder.utf8_passthru(true);
    decoder.strip_bom(true);
    decoder.build(Unzipped::Unopened(Some(input)))
}

/// Without the tables of every encoding the input must be UTF-8. A browser decodes text itself.
#[cfg(any(not(feature = "files"), target_family = "wasm"))]
pub(super) type Decoded<R> = Unzipped<R>;

#[cfg(any(not(feature = "files"), target_family = "wasm"))]
pub(super) fn decode<R: Read>(input: R) -> Decoded<R> {
    Unzipped::Unopened(Some(input))
}
