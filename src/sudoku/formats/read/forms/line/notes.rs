//! What may end a line: a remark, a note on the rules, and an id in quotes.

use compact_str::CompactString;

use crate::sudoku::formats::read::tidy;

pub(crate) const SEPARATORS: &[u8] = b" \t;,:#|\"'`";
pub(super) const RULES_MARK: &[u8] = b"rules=";

pub(super) fn remark(text: &[u8]) -> CompactString {
    let is_kept = |symbol: &u8| !b" \t,;".contains(symbol);
    let ends = text.iter().position(is_kept).zip(text.iter().rposition(is_kept));
    ends.map(|(first, last)| tidy::text(&text[first..=last])).unwrap_or_default()
}

/// Splits off a note on the rules, which is the last word of a line.
pub(crate) fn split_note(text: &[u8]) -> (&[u8], Option<&str>) {
    let start = memchr::memmem::rfind(text, RULES_MARK)
        .filter(|&at| at == 0 || SEPARATORS.contains(&text[at - 1]));
    let Some(at) = start else { return (text, None) };
    // What is not UTF-8 is still a note, and is refused as one.
    let note = str::from_utf8(text[at + RULES_MARK.len()..].trim_ascii()).unwrap_or("\u{fffd}");
    (&text[..at], Some(note))
}

/// Splits off an id in quotes, which ends a line after a tab.
pub(super) fn split_quoted_id(text: &[u8]) -> Option<(&[u8], CompactString)> {
    let at = memchr::memmem::rfind(text, b"\tid=\"")?;
    let id: String = serde_json::from_slice(&text[at + "\tid=".len()..]).ok()?;
    Some((&text[..at], id.into()))
}
