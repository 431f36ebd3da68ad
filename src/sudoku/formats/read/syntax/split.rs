//! The fields of one row. They stay slices of the line, so that a fault has a column, and a quote
//! that is never closed costs only its own row.

use std::borrow::Cow;

use smallvec::SmallVec;

pub(crate) const SEPARATORS: [u8; 6] = *b",;\t|: ";
/// The rest of a longer row is kept as one field.
const MOST_FIELDS: usize = 1 << 16;

pub(crate) type Fields<'a> = SmallVec<[&'a [u8]; 8]>;

/// The fields of a row without their quotes, and whether the last one's quote is still open.
#[inline]
pub(crate) fn fields(mut text: &[u8], separator: u8) -> (Fields<'_>, bool) {
    let mut fields = Fields::new();
    loop {
        let start = text;
        let mut quoted = None;
        if let [b'"', rest @ ..] | [b'=' | b' ', b'"', rest @ ..] = text {
            let mut quotes = memchr::memchr_iter(b'"', rest);
            let end = loop {
                match quotes.next() {
                    Some(at) if rest.get(at + 1) == Some(&b'"') => _ = quotes.next(),
                    Some(at) => break at,
                    None => {
                        fields.push(rest);
                        return (fields, true);
                    }
                }
            };
            quoted = Some(&rest[..end]);
            text = &rest[end + 1..];
        }
        let end = memchr::memchr(separator, text).filter(|_| fields.len() < MOST_FIELDS);
        let after_quotes = &text[..end.unwrap_or(text.len())];
        // Where text follows the closing quote, the quotes are only a part of the field.
        let whole = &start[..start.len() - text.len() + after_quotes.len()];
        fields.push(quoted.filter(|_| after_quotes.trim_ascii().is_empty()).unwrap_or(whole));
        let Some(end) = end else { return (fields, false) };
        text = &text[end + 1..];
        if separator == b' ' {
            text = text.trim_ascii_start();
        }
    }
}

/// Whether the first lone quote of a line ends a field, rather than starts one.
pub(crate) fn closes_a_quote(mut text: &[u8], separator: u8) -> bool {
    while let Some(at) = memchr::memchr(b'"', text) {
        match &text[at + 1..] {
            [b'"', rest @ ..] => text = rest,
            rest => return rest.first().is_none_or(|&next| next == separator),
        }
    }
    false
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
    let mut follows_quote = false;
    let is_kept = |byte: &u8| {
        *byte != b'"' || {
            follows_quote = !follows_quote;
            follows_quote
        }
    };
    text.iter().copied().filter(is_kept).collect()
}

/// The field of a row without a header that has this number from 1.
pub(crate) fn numbered_field<'a>(text: &'a [u8], number: &str) -> Option<&'a [u8]> {
    let separator =
        SEPARATORS.into_iter().find(|separator| text.contains(separator)).unwrap_or(b',');
    fields(text, separator)
        .0
        .get(number.parse::<usize>().ok()?.checked_sub(1)?)
        .map(|field| bare(field))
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
