//! A figure in a rule string: its name, then a colon and its *detail*, such as a sum, if it has one.

use std::fmt::Display;
use std::str::FromStr;

use percent_encoding::{AsciiSet, CONTROLS, percent_decode_str, utf8_percent_encode};

use super::Figure;

/// The characters that are escaped in a regular expression, since they would end a rule or a field.
const SEPARATORS: &AsciiSet =
    &CONTROLS.add(b' ').add(b',').add(b';').add(b':').add(b'%').add(b'"').add(b'\'').add(b'=');

impl Figure {
    /// Its name in a rule string, such as `thermo`.
    pub fn name(&self) -> &'static str {
        let (name, _) = self.name_and_detail();
        name
    }

    /// The text between the name and the cells, if the figure has any.
    pub(super) fn detail(&self) -> Option<String> {
        let (_, detail) = self.name_and_detail();
        detail
    }

    fn name_and_detail(&self) -> (&'static str, Option<String>) {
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
            Self::Sequence => ("sequence", None),
            Self::Doppelganger => ("doppelganger", None),
            Self::Arrow(1) => ("arrow", None),
            Self::Lockout(number) => ("lockout", Some(number.to_string())),
            Self::Whisper(number) => ("whisper", Some(number.to_string())),
            Self::Modular(number) => ("modular", Some(number.to_string())),
            Self::SumLine(number) => ("sum-line", Some(number.to_string())),
            Self::SumLoop(number) => ("sum-loop", Some(number.to_string())),
            Self::Arrow(number) => ("arrow", Some(number.to_string())),
            Self::Difference(number) => ("difference", Some(number.to_string())),
            Self::Ratio(number) => ("ratio", Some(number.to_string())),
            Self::SameValues(number) => ("same-values", Some(number.to_string())),
            Self::Lunchbox(number) => ("lunchbox", Some(number.to_string())),
            Self::Rellik(number) => ("rellik", Some(number.to_string())),
            Self::Sandwich(number) => ("sandwich", Some(number.to_string())),
            Self::XSum(number) => ("x-sum", Some(number.to_string())),
            Self::Skyscraper(number) => ("skyscraper", Some(number.to_string())),
            Self::HiddenSkyscraper(number) => ("hidden-skyscraper", Some(number.to_string())),
            Self::NumberedRoom(number) => ("numbered-room", Some(number.to_string())),
            Self::LittleKiller(number) => ("little-killer", Some(number.to_string())),
            Self::Product(number) => ("product", Some(number.to_string())),
            Self::Subtraction(number) => ("subtraction", Some(number.to_string())),
            Self::Quotient(number) => ("quotient", Some(number.to_string())),
            Self::Rank(number) => ("rank", Some(number.to_string())),
            Self::Chaos(number) => ("chaos", Some(number.to_string())),
            Self::ChaosCount(number) => ("chaos-count", Some(number.to_string())),
            Self::ChaosArrow(offset, lengths) => {
                ("chaos-arrow", Some(write_with_list(offset, lengths)))
            }
            Self::Nfa(nfa, breaks) => ("nfa", Some(write_with_list(nfa, breaks))),
            Self::Connected(values, None) => ("connected", Some(write_list(values))),
            Self::Connected(values, Some(size)) => {
                ("connected", Some(format!("{}x{size}", write_list(values))))
            }
            Self::OneOf(numbers) => ("one-of", Some(write_list(numbers))),
            Self::Quadruple(numbers) => ("quadruple", Some(write_list(numbers))),
            Self::AtLeast(numbers) => ("at-least", Some(write_list(numbers))),
            Self::Exactly(numbers) => ("exactly", Some(write_list(numbers))),
            Self::EqualSums(numbers) => ("equal-sums", Some(write_list(numbers))),
            Self::Pairs(pairs) => ("pairs", Some(write_pairs(pairs))),
            Self::AllPairs(pairs) => ("all-pairs", Some(write_pairs(pairs))),
            Self::LookAndSay(pairs) => ("look-and-say", Some(write_pairs(pairs))),
            Self::Sum(total, factors) => ("sum", Some(write_with_list(total, factors))),
            Self::Regex(pattern) => {
                ("regex", Some(utf8_percent_encode(pattern, SEPARATORS).to_string()))
            }
        }
    }

    /// Whether some kind of figure has this name.
    pub(super) fn is_name(name: &str) -> bool {
        // Every kind accepts one of these details.
        let samples = [None, Some("1"), Some("1x1"), Some("")];
        samples.into_iter().any(|detail| Self::parse(name, detail).is_some())
    }

    pub(super) fn parse(name: &str, detail: Option<&str>) -> Option<Self> {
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
            ("sequence", None) => Self::Sequence,
            ("doppelganger", None) => Self::Doppelganger,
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
            ("product", Some(text)) => Self::Product(text.parse().ok()?),
            ("subtraction", Some(text)) => Self::Subtraction(text.parse().ok()?),
            ("quotient", Some(text)) => Self::Quotient(text.parse().ok()?),
            ("rank", Some(text)) => Self::Rank(text.parse().ok()?),
            ("chaos", Some(text)) => Self::Chaos(text.parse().ok()?),
            ("chaos-count", Some(text)) => Self::ChaosCount(text.parse().ok()?),
            ("chaos-arrow", Some(text)) => parse_with_list(text, Self::ChaosArrow)?,
            ("nfa", Some(text)) => parse_with_list(text, Self::Nfa)?,
            ("connected", Some(text)) => match text.split_once('x') {
                Some((values, size)) => {
                    Self::Connected(parse_list(values)?, Some(size.parse().ok()?))
                }
                None => Self::Connected(parse_list(text)?, None),
            },
            ("one-of", Some(text)) => Self::OneOf(parse_list(text)?),
            ("quadruple", Some(text)) => Self::Quadruple(parse_list(text)?),
            ("at-least", Some(text)) => Self::AtLeast(parse_list(text)?),
            ("exactly", Some(text)) => Self::Exactly(parse_list(text)?),
            ("equal-sums", Some(text)) => Self::EqualSums(parse_list(text)?),
            ("pairs", Some(text)) => Self::Pairs(parse_pairs(text)?),
            ("all-pairs", Some(text)) => Self::AllPairs(parse_pairs(text)?),
            ("look-and-say", Some(text)) => Self::LookAndSay(parse_pairs(text)?),
            ("sum", Some(text)) => parse_with_list(text, Self::Sum)?,
            ("regex", Some(text)) => {
                Self::Regex(percent_decode_str(text).decode_utf8().ok()?.into())
            }
            _ => return None,
        })
    }
}

fn write_list(items: impl IntoIterator<Item = impl Display>) -> String {
    Vec::from_iter(items.into_iter().map(|item| item.to_string())).join("+")
}

fn write_with_list(first: impl Display, rest: &[impl Display]) -> String {
    write_list([first.to_string()].into_iter().chain(rest.iter().map(ToString::to_string)))
}

/// Reads a list whose first item is of a type of its own, and makes a figure of it.
fn parse_with_list<A: FromStr, B: FromStr>(
    text: &str,
    figure: fn(A, Vec<B>) -> Figure,
) -> Option<Figure> {
    let (first, rest) = text.split_once('+').unwrap_or((text, ""));
    Some(figure(first.parse().ok()?, parse_list(rest)?))
}

fn write_pairs(pairs: &[(u8, u8)]) -> String {
    write_list(pairs.iter().map(|(first, second)| format!("{first}x{second}")))
}

fn parse_list<T: FromStr>(text: &str) -> Option<Vec<T>> {
    text.split_terminator('+').map(|number| number.parse().ok()).collect()
}

fn parse_pairs(text: &str) -> Option<Vec<(u8, u8)>> {
    let mut pairs = Vec::new();
    for pair in text.split_terminator('+') {
        let (first, second) = pair.split_once('x')?;
        pairs.push((first.parse().ok()?, second.parse().ok()?));
    }
    Some(pairs)
}
