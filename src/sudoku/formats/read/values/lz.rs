//! Undoes LZString, in which links hold their JSON.

use crate::sudoku::formats::read::dialect::LONGEST_RECORD_MIB;

const BASE64: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

/// The text in a payload whose percent signs are undone, and how many of its bytes that takes.
pub(super) fn unpack(payload: &[u8]) -> Option<(String, usize)> {
    let mut bytes = payload.iter();
    let text = decompress(bytes.by_ref().filter_map(|&symbol| sextet(symbol)))?;
    let used = payload.len() - bytes.len();
    Some((text, used))
}

fn sextet(symbol: u8) -> Option<u8> {
    let symbol = match symbol {
        b' ' => b'+',
        b'-' => b'/',
        _ => symbol,
    };
    let value = BASE64.iter().position(|&known| known == symbol)?;
    Some(value as u8)
}

/// Reads a number of `count` bits, the lowest first.
fn read_number(bits: &mut impl Iterator<Item = usize>, count: u32) -> Option<usize> {
    let mut number = 0;
    for place in 0..count {
        number |= bits.next()? << place;
    }
    Some(number)
}

/// LZString is LZW over UTF-16. The crate for it has no limit, and its output can grow with the
/// square of its input.
fn decompress(sextets: impl Iterator<Item = u8>) -> Option<String> {
    let mut bits =
        sextets.flat_map(|sextet| (0..6).rev().map(move |bit| usize::from(sextet >> bit & 1)));
    // Each phrase is a stretch of the output. Codes 0 and 1 announce a character, and 2 the end.
    let mut text = Vec::<u16>::new();
    let mut phrases = vec![0..0; 3];
    let mut previous_start = None;
    while text.len() <= LONGEST_RECORD_MIB << 20 {
        let start = text.len();
        // After the first phrase, a code may also name the phrase that is about to be added.
        let highest_code = if previous_start.is_some() { phrases.len() } else { phrases.len() - 1 };
        match read_number(&mut bits, highest_code.ilog2() + 1)? {
            2 => return String::from_utf16(&text).ok(),
            command @ (0 | 1) => {
                let width = if command == 0 { 8 } else { 16 };
                text.push(read_number(&mut bits, width)? as u16);
                phrases.push(start..start + 1);
            }
            code if code < phrases.len() => text.extend_from_within(phrases[code].clone()),
            code if code == phrases.len() => {
                text.extend_from_within(previous_start?..start);
                text.push(text[start]);
            }
            _ => return None,
        }
        if let Some(previous_start) = previous_start {
            phrases.push(previous_start..start + 1);
        }
        previous_start = Some(start);
    }
    None
}
