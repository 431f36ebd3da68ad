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
    /// The rating of a grid that is full already.
    pub const ZERO: Self = Self(0);
    /// The rating of a puzzle that takes more than the techniques for its size and rules: 9.5 or more. It sorts
    /// after every other rating.
    pub const BEYOND: Self = Self(u8::MAX);
    const LEAST_BEYOND: u8 = 95;

    pub(crate) const fn new(tenths: u8) -> Self {
        Self(tenths)
    }

    /// The rating of a chain with this many nodes over all its branches, where `self` is the rating
    /// of the shortest chains of its technique.
    pub(crate) fn for_chain_of(self, nodes: usize) -> Self {
        let exceeded = chain_lengths().take_while(|&length| nodes > length).count();
        Self(self.0 + exceeded as u8)
    }

    /// The nodes of the longest chain that rates `highest` or less, where `self` is the rating of the shortest
    /// chains of its technique.
    pub(crate) fn longest_chain_within(self, highest: Self) -> usize {
        let Some(tenths) = highest.0.checked_sub(self.0) else { return 0 };
        chain_lengths().nth(tenths.into()).unwrap_or(usize::MAX)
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

/// A chain rates a tenth higher for each of these numbers that its nodes exceed. The scale does not count two
/// of the nodes, and has the lengths 4, 6, 8, 12, 16, 24 and so on for the rest.
fn chain_lengths() -> impl Iterator<Item = usize> {
    (0..56).map(|step| ([4, 6][step % 2] << (step / 2)) + 2)
}

/// The nodes of the longest chain that rates as one of this many nodes does.
pub(super) fn longest_chain_like(nodes: usize) -> usize {
    chain_lengths().find(|&length| length >= nodes).unwrap_or(usize::MAX)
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
        let trimmed = text.trim();
        let (whole, fraction) = trimmed.split_once('.').unwrap_or((trimmed, "0"));
        if let Some(whole) = parse_unsigned(whole)
            && whole <= 19
            && fraction.len() == 1
            && let Some(tenth) = parse_unsigned(fraction)
        {
            return Ok(Self(10 * whole + tenth));
        }
        if trimmed == Self::BEYOND.to_string() {
            return Ok(Self::BEYOND);
        }
        Err(UnknownName::new("a rating such as 4.2", text))
    }
}

/// Parses a number that is written without a sign.
fn parse_unsigned(text: &str) -> Option<u8> {
    if text.starts_with('+') { None } else { text.parse().ok() }
}

crate::runtime::serialize_as_text!(Rating);
