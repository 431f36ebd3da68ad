//! Undoes LZString, in which links hold their JSON.

use crate::sudoku::formats::read::dialect::LONGEST_RECORD_MIB;

const BASE64: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

/// The text in a payload whose percent signs are undone, and how many of its bytes that takes.
pub(super) fn unpack(payload: &[u8]) -> Option<(String, usize)> {
    let sextet = |&symbol: &u8| {
        let symbol = match symbol {
            b' ' => b'+',
            b'-' => b'/',
            symbol => symbol,
        };
        BASE64.iter().position(|&own| own == symbol).map(|value| value as u8)
    };
    let mut used = 0;
    let text = decompress(payload.iter().inspect(|_| used += 1).filter_map(sextet))?;
    Some((text, used))
}

/// LZString is LZW over UTF-16. The crate for it has no limit, and its output can grow with the
/// square of its input.
fn decompress(sextets: impl Iterator<Item = u8>) -> Option<String> {
    let mut bits =
        sextets.flat_map(|sextet| (0..6).rev().map(move |bit| usize::from(sextet >> bit & 1)));
    let mut take =
        |count: u32| (0..count).try_fold(0, |value, place| Some(value | bits.next()? << place));
    // Each phrase is a stretch of the output. Codes 0 to 2 are commands.
    let mut text = Vec::<u16>::new();
    let mut phrases = vec![0..0; 3];
    let mut last = None;
    while text.len() <= LONGEST_RECORD_MIB << 20 {
        let start = text.len();
        let highest = phrases.len() - usize::from(last.is_none());
        match take(highest.ilog2() + 1)? {
            2 => return String::from_utf16(&text).ok(),
            width @ (0 | 1) => {
                text.push(take(8 << width)? as u16);
                phrases.push(start..start + 1);
            }
            code if code < phrases.len() => text.extend_from_within(phrases[code].clone()),
            code if code == phrases.len() => {
                text.extend_from_within(last?..start);
                text.push(text[start]);
            }
            _ => return None,
        }
        phrases.extend(last.replace(start).map(|last| last..start + 1));
    }
    None
}
