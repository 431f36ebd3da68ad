//! A place on the Sudoku Explainer scale.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use crate::runtime::UnknownName;

/// How hard a step is on the Sudoku Explainer scale; for a puzzle, the hardest that it needs.
///
/// ```
/// use quadrille::sudoku::Rating;
///
/// let rating: Rating = "7.2".parse()?;
/// assert!(rating.tenths() == Some(72) && rating < Rating::BEYOND);
/// assert_eq!(Rating::BEYOND.to_string(), ">=9.5");
/// assert_eq!((Rating::BEYOND.tenths(), Rating::BEYOND.least_tenths()), (None, 95));
/// # Ok::<(), quadrille::UnknownName>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Rating(u8);

impl Rating {
    /// That of a grid that is full already.
    pub const ZERO: Self = Self(0);
    /// That of a puzzle that takes nested chains: 9.5 or more. It sorts after every other.
    pub const BEYOND: Self = Self(u8::MAX);
    const LEAST_BEYOND: u8 = 95;

    pub(crate) const fn new(tenths: u8) -> Self {
        Self(tenths)
    }

    /// That of a chain with this many nodes over all its branches.
    pub(crate) fn of_chain(base: u8, nodes: usize) -> Self {
        // 4, 6, 8, 12, 16, 24 and so on.
        let ceilings = (0..).map(|step| [4, 6][step % 2] << (step / 2));
        Self(base + ceilings.take_while(|ceiling| nodes > ceiling + 2).count() as u8)
    }

    /// Ten times the rating, or `None` for [`BEYOND`](Self::BEYOND), which is only a bound.
    pub fn tenths(self) -> Option<u8> {
        (self != Self::BEYOND).then_some(self.0)
    }

    /// Ten times the least that the rating may be.
    pub fn least_tenths(self) -> u8 {
        self.tenths().unwrap_or(Self::LEAST_BEYOND)
    }

    /// Whether the rating is certain to be in a range. [`BEYOND`](Self::BEYOND) sorts after 10.0,
    /// but may stand for 9.6, and so is not within `10.0..=BEYOND`.
    pub fn is_within(self, range: &RangeInclusive<Self>) -> bool {
        range.contains(&self) && self.least_tenths() >= range.start().least_tenths()
    }
}

impl fmt::Display for Rating {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sign = if *self == Self::BEYOND { ">=" } else { "" };
        let tenths = self.least_tenths();
        f.pad(&format!("{sign}{}.{}", tenths / 10, tenths % 10))
    }
}

impl FromStr for Rating {
    type Err = UnknownName;

    fn from_str(text: &str) -> Result<Self, UnknownName> {
        let (whole, tenth) = text.trim().split_once('.').unwrap_or((text.trim(), "0"));
        let number = |digits: &str| digits.parse::<u8>().ok().filter(|_| !digits.starts_with('+'));
        match (number(whole), number(tenth)) {
            (Some(whole @ ..=19), Some(last)) if tenth.len() == 1 => Ok(Self(10 * whole + last)),
            _ if text.trim() == Self::BEYOND.to_string() => Ok(Self::BEYOND),
            _ => Err(UnknownName::new("a rating such as 4.2", text)),
        }
    }
}

crate::runtime::serialize_as_text!(Rating);
