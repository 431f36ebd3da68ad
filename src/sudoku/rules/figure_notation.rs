//! The word for a figure in a note: its name, then a colon and its numbers if it has any.

use std::fmt::Display;
use std::str::FromStr;

use percent_encoding::{AsciiSet, CONTROLS, percent_decode_str, utf8_percent_encode};

use super::Figure;

/// What a pattern may not show, since it would end a note or a field.
const SEPARATORS: &AsciiSet =
    &CONTROLS.add(b' ').add(b',').add(b';').add(b':').add(b'%').add(b'"').add(b'\'').add(b'=');

impl Figure {
    /// Its name in a note, such as `thermo`.
    pub fn name(&self) -> &'static str {
        self.words().0
    }

    pub(super) fn words(&self) -> (&'static str, Option<String>) {
        let pairs = |pairs: &[(u8, u8)]| list(pairs.iter().map(|(a, b)| format!("{a}x{b}")));
        match self {
            Self::Thermo => ("thermo", None),
            Self::SlowThermo => ("slow-thermo", None),
            Self::Palindrome => ("palindrome", None),
            Self::Between => ("between", None),
            Self::Renban => ("renban", None),
            Self::RegionSum => ("region-sum", None),
            Self::Entropic => ("entropic", None),
            Self::Nabner => ("nabner", None),
            Self::DoubleArrow => ("double-arrow", None),
            Self::Zipper => ("zipper", None),
            Self::ValueIndex => ("value-index", None),
            Self::X => ("x", None),
            Self::V => ("v", None),
            Self::Greater => ("greater", None),
            Self::Minimum => ("minimum", None),
            Self::Maximum => ("maximum", None),
            Self::RowIndex => ("row-index", None),
            Self::ColumnIndex => ("column-index", None),
            Self::BoxIndex => ("box-index", None),
            Self::Clone => ("clone", None),
            Self::Equality => ("equality", None),
            Self::CountingCircles => ("counting-circles", None),
            Self::CountDistinct => ("count-distinct", None),
            Self::Arrow(1) => ("arrow", None),
            Self::Lockout(number) => ("lockout", list([number])),
            Self::Whisper(number) => ("whisper", list([number])),
            Self::Modular(number) => ("modular", list([number])),
            Self::SumLine(number) => ("sum-line", list([number])),
            Self::SumLoop(number) => ("sum-loop", list([number])),
            Self::Arrow(number) => ("arrow", list([number])),
            Self::Difference(number) => ("difference", list([number])),
            Self::Ratio(number) => ("ratio", list([number])),
            Self::SameValues(number) => ("same-values", list([number])),
            Self::Lunchbox(number) => ("lunchbox", list([number])),
            Self::Rellik(number) => ("rellik", list([number])),
            Self::Sandwich(number) => ("sandwich", list([number])),
            Self::XSum(number) => ("x-sum", list([number])),
            Self::Skyscraper(number) => ("skyscraper", list([number])),
            Self::HiddenSkyscraper(number) => ("hidden-skyscraper", list([number])),
            Self::NumberedRoom(number) => ("numbered-room", list([number])),
            Self::LittleKiller(number) => ("little-killer", list([number])),
            Self::Quadruple(numbers) => ("quadruple", list(numbers)),
            Self::AtLeast(numbers) => ("at-least", list(numbers)),
            Self::Exactly(numbers) => ("exactly", list(numbers)),
            Self::EqualSums(numbers) => ("equal-sums", list(numbers)),
            Self::Pairs(own) => ("pairs", pairs(own)),
            Self::AllPairs(own) => ("all-pairs", pairs(own)),
            Self::LookAndSay(own) => ("look-and-say", pairs(own)),
            Self::Sum(total, factors) => ("sum", list([total].into_iter().chain(factors))),
            Self::Regex(pattern) => ("regex", list([utf8_percent_encode(pattern, SEPARATORS)])),
        }
    }

    pub(super) fn of_words(name: &str, detail: Option<&str>) -> Option<Self> {
        let pair = |text: &str| {
            let (first, second) = text.split_once('x')?;
            Some((first.parse().ok()?, second.parse().ok()?))
        };
        let pairs = |text: &str| text.split_terminator('+').map(pair).collect::<Option<Vec<_>>>();
        Some(match (name, detail) {
            ("thermo", None) => Self::Thermo,
            ("slow-thermo", None) => Self::SlowThermo,
            ("palindrome", None) => Self::Palindrome,
            ("between", None) => Self::Between,
            ("renban", None) => Self::Renban,
            ("region-sum", None) => Self::RegionSum,
            ("entropic", None) => Self::Entropic,
            ("nabner", None) => Self::Nabner,
            ("double-arrow", None) => Self::DoubleArrow,
            ("zipper", None) => Self::Zipper,
            ("value-index", None) => Self::ValueIndex,
            ("x", None) => Self::X,
            ("v", None) => Self::V,
            ("greater", None) => Self::Greater,
            ("minimum", None) => Self::Minimum,
            ("maximum", None) => Self::Maximum,
            ("row-index", None) => Self::RowIndex,
            ("column-index", None) => Self::ColumnIndex,
            ("box-index", None) => Self::BoxIndex,
            ("clone", None) => Self::Clone,
            ("equality", None) => Self::Equality,
            ("counting-circles", None) => Self::CountingCircles,
            ("count-distinct", None) => Self::CountDistinct,
            ("arrow", None) => Self::Arrow(1),
            ("lockout", Some(text)) => Self::Lockout(text.parse().ok()?),
            ("whisper", Some(text)) => Self::Whisper(text.parse().ok()?),
            ("modular", Some(text)) => Self::Modular(text.parse().ok()?),
            ("sum-line", Some(text)) => Self::SumLine(text.parse().ok()?),
            ("sum-loop", Some(text)) => Self::SumLoop(text.parse().ok()?),
            ("arrow", Some(text)) => Self::Arrow(text.parse().ok()?),
            ("difference", Some(text)) => Self::Difference(text.parse().ok()?),
            ("ratio", Some(text)) => Self::Ratio(text.parse().ok()?),
            ("same-values", Some(text)) => Self::SameValues(text.parse().ok()?),
            ("lunchbox", Some(text)) => Self::Lunchbox(text.parse().ok()?),
            ("rellik", Some(text)) => Self::Rellik(text.parse().ok()?),
            ("sandwich", Some(text)) => Self::Sandwich(text.parse().ok()?),
            ("x-sum", Some(text)) => Self::XSum(text.parse().ok()?),
            ("skyscraper", Some(text)) => Self::Skyscraper(text.parse().ok()?),
            ("hidden-skyscraper", Some(text)) => Self::HiddenSkyscraper(text.parse().ok()?),
            ("numbered-room", Some(text)) => Self::NumberedRoom(text.parse().ok()?),
            ("little-killer", Some(text)) => Self::LittleKiller(text.parse().ok()?),
            ("quadruple", Some(text)) => Self::Quadruple(numbers(text)?),
            ("at-least", Some(text)) => Self::AtLeast(numbers(text)?),
            ("exactly", Some(text)) => Self::Exactly(numbers(text)?),
            ("equal-sums", Some(text)) => Self::EqualSums(numbers(text)?),
            ("pairs", Some(text)) => Self::Pairs(pairs(text)?),
            ("all-pairs", Some(text)) => Self::AllPairs(pairs(text)?),
            ("look-and-say", Some(text)) => Self::LookAndSay(pairs(text)?),
            ("sum", Some(text)) => {
                let numbers = numbers(text)?;
                Self::Sum(*numbers.first()?, numbers[1..].to_vec())
            }
            ("regex", Some(text)) => {
                Self::Regex(percent_decode_str(text).decode_utf8().ok()?.into())
            }
            _ => return None,
        })
    }
}

fn list(numbers: impl IntoIterator<Item = impl Display>) -> Option<String> {
    Some(Vec::from_iter(numbers.into_iter().map(|number| number.to_string())).join("+"))
}

fn numbers<T: FromStr>(text: &str) -> Option<Vec<T>> {
    text.split_terminator('+').map(|number| number.parse().ok()).collect()
}
