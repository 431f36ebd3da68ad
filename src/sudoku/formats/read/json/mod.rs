//! JSON, JSON Lines, and arrays pasted from Python, Java, PowerShell and the like.
//!
//! These differ in small ways, a list of records may be larger than memory, and a broken record
//! must not take the next with it. So this is a lenient reader of its own: [`lexer`] makes tokens,
//! [`stream`] nests them and cuts out records, and [`value`] reads a puzzle from each.

mod lexer;
mod stream;
mod value;

pub(super) use stream::Stream;
pub(super) use value::read;

/// Whether a line starts a value, perhaps after `grid =` or `np.array`.
pub(super) fn starts(text: &[u8]) -> bool {
    let text = text.trim_ascii();
    let assigned = text.iter().take(80).position(|&symbol| symbol == b'=');
    let is_opener = |symbol: &u8| b"[{(".contains(symbol);
    let value = if text.first().is_some_and(is_opener) {
        text
    } else {
        assigned.map_or(text, |at| text[at + 1..].trim_ascii_start())
    };
    let value = value.strip_prefix(b"new ").unwrap_or(value);
    let name = value
        .iter()
        .take_while(|symbol| symbol.is_ascii_alphabetic() || b"._!@".contains(symbol))
        .count();
    let [opener, inside @ ..] = &value[name..] else { return false };
    let is_nested = inside.iter().any(is_opener);
    let closer = inside.iter().position(|symbol| b"]})".contains(symbol));
    // One row in brackets belongs to a grid, and a word in brackets is a title.
    let is_row = !is_nested
        && closer.is_some_and(|end| inside[..end].iter().filter(|&&s| s == b',').count() == 8)
        && !inside.contains(&b':')
        && inside.len() < 60;
    let first = inside.trim_ascii_start();
    let is_data = first.first().is_none_or(|s| b"[{(\"'@]}#/".contains(s))
        || inside.iter().filter(|s| b", ".contains(s)).count() > 14
        || inside.ends_with(b",");
    is_opener(opener) && !is_row && (is_data || *opener == b'{' && inside.contains(&b':'))
}
