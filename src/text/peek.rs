//! A look at the first lines of an input that takes nothing away from it.

use std::io::{self, Cursor, ErrorKind, Read, Write};

use super::Lines;

/// All that is looked at is kept, so a look ends at a line that is longer.
const LONGEST_LINE_MIB: usize = 16;

/// What has been read of an input, and then its rest.
pub(crate) type Rewound<R> = io::Chain<Cursor<Vec<u8>>, R>;

/// Returns what `look` makes of the first lines, and the whole input to be read again. Fails only if
/// the input itself does.
pub(crate) fn peek<R: Read, T>(
    input: R,
    look: impl FnOnce(&mut Lines<&mut dyn Read>) -> T,
) -> io::Result<(T, Rewound<R>)> {
    let mut copying = Copying { input, copy: Vec::new(), failure: None };
    let seen = look(&mut Lines::new(&mut copying, LONGEST_LINE_MIB));
    let Copying { input, copy, failure } = copying;
    match failure {
        Some(error) => Err(error),
        None => Ok((seen, Cursor::new(copy).chain(input))),
    }
}

/// Passes an input on, and keeps a copy of its bytes and of its error.
struct Copying<R> {
    input: R,
    copy: Vec<u8>,
    failure: Option<io::Error>,
}

impl<R: Read> Read for Copying<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self.input.read(buffer) {
            Ok(count) => self.copy.write(&buffer[..count]),
            Err(error) if error.kind() == ErrorKind::Interrupted => Err(error),
            Err(error) => {
                let kind = error.kind();
                self.failure = Some(error);
                Err(kind.into())
            }
        }
    }
}
