//! Decodes bytes as text, and replaces typographic characters by the ASCII that they stand for.

use std::borrow::Cow;

use compact_str::CompactString;

/// Text for people. What is not UTF-8 is taken for Latin-1.
pub(crate) fn text(bytes: &[u8]) -> CompactString {
    match str::from_utf8(bytes) {
        Ok(text) => CompactString::new(text),
        Err(_) => bytes.iter().map(|&byte| char::from(byte)).collect(),
    }
}

/// Replaces full-width forms, box drawing and typographic marks by ASCII, character for character.
pub(crate) fn plain(bytes: &[u8]) -> Cow<'_, [u8]> {
    if bytes.is_ascii() && memchr::memchr(END_OF_FILE, bytes).is_none() {
        return bytes.into();
    }
    let simpler = |symbol: char| match symbol {
        '\u{ff01}'..='\u{ff5e}' => char::from((u32::from(symbol) - 0xfee0) as u8),
        '\u{a0}' | '\u{2000}'..='\u{200b}' | '\u{202f}' | '\u{3000}' | '\u{feff}' | '\u{1a}' => ' ',
        '│' | '┃' | '║' | '┆' | '┊' | '╎' | '¦' => '|',
        '\u{2500}'..='\u{257f}' => '=',
        '·' | '•' | '・' | '□' => '.',
        '–' | '—' | '−' => '-',
        '∧' | '˄' => '^',
        '∨' | '˅' => 'v',
        '“' | '”' => '"',
        '‘' | '’' => '\'',
        _ => symbol,
    };
    text(bytes).chars().map(simpler).collect::<String>().into_bytes().into()
}

/// The byte with which DOS ended its files.
const END_OF_FILE: u8 = 0x1a;
