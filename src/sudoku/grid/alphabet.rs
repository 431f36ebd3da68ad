//! The ways to write values.

/// How the values of a grid are written. A [`Grid`](super::Grid) always writes a blank as `.`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Alphabet {
    /// `1` to `9`, then `A` for 10. It has 35 symbols.
    #[default]
    Digits,
    /// `0` for 1, `9` for 10, then letters: `F` is 16.
    Hex,
    /// `A` for 1. It has 26 symbols.
    Letters,
    /// `1`, `10`, `16`, with spaces between them.
    Numbers,
}

impl Alphabet {
    /// The symbol of each value from 1, or nothing for numbers.
    fn symbols(self) -> &'static [u8] {
        const ALL: &[u8] = b"0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ";
        match self {
            Self::Digits => &ALL[1..],
            Self::Hex => ALL,
            Self::Letters => &ALL[10..],
            Self::Numbers => &[],
        }
    }

    /// This alphabet if it has enough symbols, and else numbers.
    pub(crate) fn for_side(self, side: usize) -> Self {
        if side <= self.symbols().len() { self } else { Self::Numbers }
    }

    pub(crate) fn symbol(self, value: u8) -> String {
        if value == 0 {
            return ".".into();
        }
        match self.symbols().get(usize::from(value - 1)) {
            Some(&symbol) => char::from(symbol).into(),
            None => value.to_string(),
        }
    }

    /// The value of a cell's text, with 0 for a blank.
    pub(crate) fn read(self, text: &[u8], side: usize) -> Option<u8> {
        let value = match (self, text) {
            (Self::Numbers, [b'0'..=b'9', ..]) => str::from_utf8(text).ok()?.parse().ok(),
            (_, [symbol]) => self.value_of(*symbol),
            _ => None,
        };
        if let Some(value) = value
            && value <= side
        {
            return Some(value as u8);
        }
        let is_blank = match text {
            [] | [b'0'] => true,
            [symbol] => is_blank_mark(*symbol),
            _ => false,
        };
        is_blank.then_some(0)
    }

    /// The value that a symbol stands for, in upper or in lower case.
    fn value_of(self, symbol: u8) -> Option<usize> {
        let upper_case = symbol.to_ascii_uppercase();
        let index = memchr::memchr(upper_case, self.symbols())?;
        Some(index + 1)
    }
}

/// Whether a symbol stands for a blank in any alphabet that does not need it for a value.
pub(crate) fn is_blank_mark(symbol: u8) -> bool {
    matches!(symbol, b'.' | b'_' | b'*' | b'-' | b'x' | b'X' | b' ')
}

/// What a cell without any candidate is written as, in a grid of pencil marks.
pub(crate) const NO_CANDIDATE: &str = "∅";
