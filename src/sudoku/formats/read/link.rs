//! Links to f-puzzles and SudokuPad, which hold JSON compressed by LZString.

use super::dialect::Dialect;
use super::reader::LONGEST_RECORD_MIB;
use super::{Record, json};
use crate::text::Line;

const BASE64: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

/// If the line is a link, the part of it that should hold the puzzle, which may be empty.
pub(super) fn find(text: &[u8]) -> Option<&[u8]> {
    let text = text.trim_ascii();
    let first_word = text.split(u8::is_ascii_whitespace).next()?;
    let after =
        |mark: &[u8]| memchr::memmem::find(first_word, mark).map(|at| &text[at + mark.len()..]);
    let is_address = text.starts_with(b"http://") || text.starts_with(b"https://");
    let payload = after(b"?load=")
        .or(after(b"fpuzzles").filter(|rest| is_address || rest.starts_with(b"N4")));
    let payload =
        payload.or(text.starts_with(b"N4Ig").then_some(text)).or(is_address.then_some(&[]))?;
    payload.split(|symbol| b"&?#\t".contains(symbol)).next()
}

pub(super) fn read(line: Line<'_>, payload: &[u8], dialect: &mut Dialect) -> Record {
    let value = decompress(&sextets(payload)).and_then(|text| serde_json::from_str(&text).ok());
    let cause = match value {
        Some(value) => return json::read(line.number, &value, dialect),
        None if payload.is_empty() => {
            "a short link holds no puzzle; open it, and export the long f-puzzles link or its JSON"
        }
        None => "the link is cut short, damaged, or past the limit of 1 MiB",
    };
    Record::new(line.number, Err(line.error(cause)))
}

fn sextets(mut text: &[u8]) -> Vec<u8> {
    let mut sextets = Vec::new();
    while let [first, rest @ ..] = text {
        let escaped = rest
            .get(..2)
            .filter(|_| *first == b'%')
            .and_then(|hex| u8::from_str_radix(str::from_utf8(hex).ok()?, 16).ok());
        let symbol = match escaped.unwrap_or(*first) {
            b' ' => b'+',
            b'-' => b'/',
            symbol => symbol,
        };
        sextets.extend(BASE64.iter().position(|&own| own == symbol).map(|value| value as u8));
        text = &rest[if escaped.is_some() { 2 } else { 0 }..];
    }
    sextets
}

/// LZString is LZW over UTF-16. The crate for it has no limit, and its output can grow with the
/// square of its input.
fn decompress(sextets: &[u8]) -> Option<String> {
    let mut bits = sextets
        .iter()
        .flat_map(|sextet| (0..6).rev().map(move |bit| usize::from(sextet >> bit & 1)));
    let mut take =
        |count: u32| (0..count).try_fold(0, |value, place| Some(value | bits.next()? << place));
    // Each phrase is a stretch of the output. Codes 0 to 2 are commands.
    let (mut text, mut phrases, mut last) = (Vec::<u16>::new(), vec![0..0; 3], None);
    while text.len() <= LONGEST_RECORD_MIB << 20 {
        let (start, highest) = (text.len(), phrases.len() - usize::from(last.is_none()));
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
