//! The members of a list or an object, in JSON or as other languages write them.
//!
//! Values stay slices of the text, so nothing is built for what nobody asks about. Separators are
//! optional, since Lisp and NumPy have none.
//!
//! `serde_json` cannot take the place of [`members`]: it rejects single quotes, parentheses, missing
//! commas, `None`, `new int[]{..}` and Latin-1 text, all of which people paste. It would be a second
//! parser beside this one, so it is used only for escapes and numbers.

use std::borrow::Cow;

use compact_str::CompactString;
use serde_json::{Map, Value};
use smallvec::SmallVec;

use crate::sudoku::formats::read::tidy;

/// Stands where the text was broken. No input has this byte.
pub(crate) const BROKEN: u8 = 0;

#[derive(Clone, Copy)]
pub(crate) struct Member<'a> {
    pub key: Option<&'a [u8]>,
    pub value: &'a [u8],
}

impl Member<'_> {
    /// The text of the key, which is empty in a list.
    pub fn name(&self) -> CompactString {
        decoded(self.key.unwrap_or_default())
    }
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

/// The length of the list or object with which the text starts, if it is closed.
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
                // What came before the colon was a key, not a value.
                let last = members.pop()?;
                if last.key.is_some() || key.is_some() {
                    return None;
                }
                key = Some(last.value);
                rest = &rest[1..];
                continue;
            }
            byte if is_closer(byte) => break,
            byte if is_opener(byte) => nest_length(rest)?,
            _ if opens_string(rest) => string_length(rest)?,
            _ => bare_word_length(rest),
        };
        let (value, after) = rest.split_at(length);
        rest = after;
        if !is_code_before_brackets(value, rest) && value != b"new" {
            members.push(Member { key: key.take(), value });
        }
    }
    let is_uniform = members.iter().all(|member| member.key.is_some() == members[0].key.is_some());
    (is_uniform && key.is_none() && rest.len() == 1).then_some(members)
}

/// The length of the number or name with which the text starts.
#[inline]
fn bare_word_length(text: &[u8]) -> usize {
    let goes_on = |byte: &&u8| !is_separator(**byte) && !b"[]{}():\"".contains(byte);
    1 + text[1..].iter().take_while(goes_on).count()
}

/// In `new int[]{..}`, `array([..])` and `'(..)` only the last brackets are data.
#[inline]
fn is_code_before_brackets(word: &[u8], after: &[u8]) -> bool {
    let is_data = || is_nest(word) || word[0].is_ascii_digit() || word[0] == b'"';
    is_nest(after) && (word == b"[]" || !is_data())
}

/// Whether brackets with these members are an object rather than a list.
pub(crate) fn is_object(nest: &[u8], members: &[Member<'_>]) -> bool {
    match members.first() {
        Some(first) => first.key.is_some(),
        None => nest[0] == b'{',
    }
}

/// The [`content`] of a value, as text.
pub(crate) fn decoded(value: &[u8]) -> CompactString {
    tidy::text(&content(value))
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
    match unescaped {
        Ok(text) => text.into_bytes().into(),
        Err(_) => inner.into(),
    }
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
    match value {
        b"True" => Some(Value::Bool(true)),
        b"False" => Some(Value::Bool(false)),
        _ if is_null(value) => Some(Value::Null),
        _ if opens_string(value) => Some(Value::String(decoded(value).into())),
        _ if is_nest(value) => nest_to_json(value, depth),
        _ => serde_json::from_slice(value).ok(),
    }
}

fn nest_to_json(nest: &[u8], depth: usize) -> Option<Value> {
    let members = members(nest)?;
    let value_of = |member: &Member<'_>| to_json(member.value, depth.checked_sub(1)?);
    if !is_object(nest, &members) {
        let items = members.iter().map(value_of).collect::<Option<_>>()?;
        return Some(Value::Array(items));
    }
    let mut object = Map::new();
    for member in &members {
        object.insert(member.name().into(), value_of(member)?);
    }
    Some(Value::Object(object))
}
