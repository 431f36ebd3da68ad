//! The symbols of a killer in 81 characters.

/// Each arrow points to a cell of the same cage, so many rows down and columns across.
pub(super) const ARROWS: [(u8, (isize, isize)); 8] = [
    (b'<', (0, -1)),
    (b'^', (-1, 0)),
    (b'>', (0, 1)),
    (b'v', (1, 0)),
    (b'`', (-1, -1)),
    (b'\'', (-1, 1)),
    (b',', (1, -1)),
    (b'.', (1, 1)),
];

/// The symbols for the sums from 0, which stands for no sum. A cage's sum is in the cell at which its
/// arrows end.
pub(super) const SUMS: &[u8; 46] = b"0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghij";

/// Whether a text has enough of the arrows that mean nothing else. With fewer, it is more likely a
/// plain puzzle with a slip. The other arrows may be blanks or values.
pub(super) fn has_enough_arrows(text: &[u8]) -> bool {
    text.iter().filter(|symbol| b"<>^`".contains(symbol)).count() >= 4
}
