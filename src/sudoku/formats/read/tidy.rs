//! Characters that stand for plainer ones.

use std::borrow::Cow;

use compact_str::CompactString;

/// Text for people. What is not UTF-8 is taken for Latin-1.
pub(crate) fn text(bytes: &[u8]) -> CompactString {
    str::from_utf8(bytes)
        .map_or_else(|_| bytes.iter().map(|&byte| char::from(byte)).collect(), CompactString::new)
}

/// Replaces full-width forms, box drawing and typographic marks by ASCII, character for character.
pub(crate) fn plain(bytes: &[u8]) -> Cow<'_, [u8]> {
    if bytes.is_ascii() && memchr::memchr(END_OF_FILE, bytes).is_none() {
        return bytes.into();
    }
    let simpler = |c: char| match c {
        '\u{ff01}'..='\u{ff5e}' => char::from((u32::from(c) - 0xfee0) as u8),
        '\u{a0}' | '\u{2000}'..='\u{200b}' | '\u{202f}' | '\u{3000}' | '\u{feff}' | '\u{1a}' => ' ',
        '│' | '┃' | '║' | '┆' | '┊' | '╎' | '¦' => '|',
        '\u{2500}'..='\u{257f}' => '=',
        '·' | '•' | '・' | '□' => '.',
        '–' | '—' | '−' => '-',
        '“' | '”' => '"',
        '‘' | '’' => '\'',
        other => other,
    };
    text(bytes).chars().map(simpler).collect::<String>().into_bytes().into()
}

/// DOS ended files with this.
const END_OF_FILE: u8 = 0x1a;
