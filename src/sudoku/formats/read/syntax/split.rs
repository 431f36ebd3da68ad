//! The fields of one row. They stay slices of the line, so that a fault has a column, and a quote
//! that is never closed costs only its own row.

use std::borrow::Cow;

use smallvec::SmallVec;

pub(crate) const SEPARATORS: [u8; 6] = *b",;\t|: ";
/// The rest of a longer row is kept as one field.
const MOST_FIELDS: usize = 1 << 16;

pub(crate) struct SplitRow<'a> {
    /// The fields, without their quotes.
    pub fields: SmallVec<[&'a [u8]; 8]>,
    /// Whether the quote of the last field is still open.
    pub is_open: bool,
}

/// Splits a row into its fields.
#[inline]
pub(crate) fn row(mut text: &[u8], separator: u8) -> SplitRow<'_> {
    let mut fields = SmallVec::new();
    loop {
        let start = text;
        let mut quoted = None;
        if let [b'"', rest @ ..] | [b'=' | b' ', b'"', rest @ ..] = text {
            let Some(end) = closing_quote(rest) else {
                fields.push(rest);
                return SplitRow { fields, is_open: true };
            };
            quoted = Some(&rest[..end]);
            text = &rest[end + 1..];
        }
        let end = if fields.len() < MOST_FIELDS { memchr::memchr(separator, text) } else { None };
        let after_quotes = &text[..end.unwrap_or(text.len())];
        match quoted {
            Some(quoted) if after_quotes.trim_ascii().is_empty() => fields.push(quoted),
            // Where text follows the closing quote, the quotes are only a part of the field.
            _ => fields.push(&start[..start.len() - text.len() + after_quotes.len()]),
        }
        let Some(end) = end else { return SplitRow { fields, is_open: false } };
        text = &text[end + 1..];
        if separator == b' ' {
            text = text.trim_ascii_start();
        }
    }
}

/// The place of the first quote that is not doubled.
#[inline]
fn closing_quote(text: &[u8]) -> Option<usize> {
    let mut quotes = memchr::memchr_iter(b'"', text);
    loop {
        let at = quotes.next()?;
        if text.get(at + 1) != Some(&b'"') {
            return Some(at);
        }
        quotes.next();
    }
}

/// Whether the first lone quote of a line ends a field, rather than starts one.
pub(crate) fn closes_a_quote(text: &[u8], separator: u8) -> bool {
    let Some(at) = closing_quote(text) else { return false };
    text.get(at + 1).is_none_or(|&next| next == separator)
}

/// What a field says, without the marks that keep a spreadsheet from taking it for a formula.
pub(crate) fn content(field: &[u8]) -> Cow<'_, [u8]> {
    let text = match field.trim_ascii() {
        [b'\'', text @ ..] if matches!(text, [b'=' | b'+' | b'-' | b'@', ..]) => text,
        text => text,
    };
    if !text.contains(&b'"') {
        return text.into();
    }
    // Quotes are doubled, so every second one is dropped.
    let mut content = Vec::with_capacity(text.len());
    let mut is_second_quote = false;
    for &byte in text {
        if byte != b'"' || !is_second_quote {
            content.push(byte);
        }
        if byte == b'"' {
            is_second_quote = !is_second_quote;
        }
    }
    content.into()
}

/// The field of a row without a header that has this number from 1.
pub(crate) fn numbered_field<'a>(text: &'a [u8], number: &str) -> Option<&'a [u8]> {
    let separator =
        SEPARATORS.into_iter().find(|separator| text.contains(separator)).unwrap_or(b',');
    let index = number.parse::<usize>().ok()?.checked_sub(1)?;
    let field = *row(text, separator).fields.get(index)?;
    Some(bare(field))
}

/// Cells without padding and single quotes. In 81 characters, spaces are blanks.
#[inline]
pub(crate) fn bare(field: &[u8]) -> &[u8] {
    if field.len() == 81 && field[0] != b'\'' {
        return field;
    }
    let field = field.trim_ascii();
    field.strip_prefix(b"'").map_or(field, |rest| rest.strip_suffix(b"'").unwrap_or(rest))
}
