//! The members of a list or an object, in JSON or as other languages write them.
//!
//! Values stay slices of the text, so nothing is built for what nobody asks about. Separators are
//! optional, since Lisp and NumPy have none.

use std::borrow::Cow;

use serde_json::Value;
use smallvec::SmallVec;

use crate::sudoku::formats::read::tidy;

/// Stands where the text was broken. No input has this byte.
pub(crate) const BROKEN: u8 = 0;

#[derive(Clone, Copy)]
pub(crate) struct Member<'a> {
    pub key: Option<&'a [u8]>,
    pub value: &'a [u8],
}

pub(crate) type Members<'a> = SmallVec<[Member<'a>; 8]>;

#[inline]
pub(crate) fn is_opener(byte: u8) -> bool {
    matches!(byte, b'[' | b'{' | b'(')
}

#[inline]
pub(crate) fn is_closer(byte: u8) -> bool {
    matches!(byte, b']' | b'}' | b')')
}

#[inline]
pub(crate) fn is_nest(value: &[u8]) -> bool {
    value.first().is_some_and(|&byte| is_opener(byte))
}

#[inline]
fn is_separator(byte: u8) -> bool {
    byte.is_ascii_whitespace() || matches!(byte, b',' | b';' | b'|' | b'=')
}

/// Whether a string starts here. Lisp quotes a list with one mark.
#[inline]
pub(crate) fn opens_string(text: &[u8]) -> bool {
    matches!(text, [b'"', ..]) || (matches!(text, [b'\'', ..]) && text.get(1) != Some(&b'('))
}

/// The length of the string with which the text starts, if it is closed.
#[inline]
fn string_length(text: &[u8]) -> Option<usize> {
    let mut at = 1;
    loop {
        at += memchr::memchr2(text[0], b'\\', text.get(at..)?)? + 1;
        if text[at - 1] == text[0] {
            return Some(at);
        }
        at += 1;
    }
}

/// The same for a list or an object.
fn nest_length(text: &[u8]) -> Option<usize> {
    let mut at = 0;
    let mut depth = 0;
    loop {
        match *text.get(at)? {
            b'[' | b'{' | b'(' => depth += 1,
            b']' | b'}' | b')' if depth == 1 => return Some(at + 1),
            b']' | b'}' | b')' => depth -= 1,
            b'"' | b'\'' if opens_string(&text[at..]) => at += string_length(&text[at..])? - 1,
            _ => {}
        }
        at += 1;
    }
}

/// The members of a list or an object, unless the text is not just that, or only some have keys.
pub(crate) fn members(nest: &[u8]) -> Option<Members<'_>> {
    let mut rest = nest.get(1..).filter(|_| is_nest(nest))?;
    let mut members = Members::new();
    let mut key = None;
    loop {
        let length = match *rest.first()? {
            byte if is_separator(byte) => {
                rest = &rest[1..];
                continue;
            }
            b':' => {
                key = Some(members.pop().filter(|last| last.key.is_none() && key.is_none())?.value);
                rest = &rest[1..];
                continue;
            }
            byte if is_closer(byte) => break,
            byte if is_opener(byte) => nest_length(rest)?,
            _ if opens_string(rest) => string_length(rest)?,
            _ => {
                1 + rest[1..]
                    .iter()
                    .take_while(|&&byte| !is_separator(byte) && !b"[]{}():\"".contains(&byte))
                    .count()
            }
        };
        let value;
        (value, rest) = rest.split_at(length);
        // In `new int[]{..}`, `array([..])` and `'(..)` only the last brackets are data.
        let is_name = is_nest(rest)
            && (value == b"[]"
                || !(is_nest(value) || value[0].is_ascii_digit() || value[0] == b'"'));
        if !is_name && value != b"new" {
            members.push(Member { key: key.take(), value });
        }
    }
    let is_uniform = members.iter().all(|member| member.key.is_some() == members[0].key.is_some());
    (is_uniform && key.is_none() && rest.len() == 1).then_some(members)
}

/// What a string says, or any other value as it is written.
#[inline]
pub(crate) fn content(value: &[u8]) -> Cow<'_, [u8]> {
    let ([b'"', inner @ .., b'"'] | [b'\'', inner @ .., b'\'']) = value else {
        return value.into();
    };
    if memchr::memchr(b'\\', inner).is_none() {
        return inner.into();
    }
    let unescaped = serde_json::from_str::<String>(&format!("\"{}\"", tidy::text(inner)));
    unescaped.map_or(inner.into(), |text| text.into_bytes().into())
}

/// Whether a value is long enough to be the cells of a puzzle.
pub(crate) fn is_cells_long(value: &[u8]) -> bool {
    value.len() >= 16
}

pub(crate) fn is_null(value: &[u8]) -> bool {
    matches!(value, b"null" | b"None" | b"nil" | b"$null" | b"NULL")
}

/// The value as JSON has it, if it is sound and nested no deeper than this.
pub(crate) fn to_json(value: &[u8], depth: usize) -> Option<Value> {
    let text = |value| tidy::text(&content(value)).into_string();
    Some(match value {
        b"True" | b"False" => (value == b"True").into(),
        _ if is_null(value) => Value::Null,
        _ if opens_string(value) => text(value).into(),
        _ if !is_nest(value) => serde_json::from_slice(value).ok()?,
        _ => {
            let members = members(value)?;
            let values = members.iter().map(|member| to_json(member.value, depth.checked_sub(1)?));
            match members.first().map_or(value[0] == b'{', |first| first.key.is_some()) {
                true => Value::Object(
                    members
                        .iter()
                        .map(|member| member.key.map(text))
                        .zip(values)
                        .map(|(k, v)| k.zip(v))
                        .collect::<Option<_>>()?,
                ),
                false => Value::Array(values.collect::<Option<_>>()?),
            }
        }
    })
}
