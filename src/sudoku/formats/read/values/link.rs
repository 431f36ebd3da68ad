//! Links that hold a puzzle. Nothing is ever fetched.

use std::io::Read;

use base64::Engine as _;
use flate2::read::DeflateDecoder;
use memchr::memmem;
use percent_encoding::percent_decode;
use serde_json::Value;

use super::{fpuzzles, iss, lz, setters, tatham};
use crate::sudoku::formats::iss::BASE64;
use crate::sudoku::formats::read::dialect::{Dialect, LONGEST_RECORD_MIB};
use crate::sudoku::formats::read::judge::{Entry, Finding, Kind};
use crate::sudoku::formats::read::syntax::cells::{has_blanks, is_like_cells};
use crate::sudoku::formats::read::syntax::roles::{Role, role};
use crate::sudoku::formats::read::syntax::words::rule_words;
use crate::sudoku::formats::read::tidy;
use crate::text::ParseError;

/// Hosts whose links are known to be short: they name a puzzle that is kept elsewhere.
const SHORTENERS: [&str; 5] =
    ["sudokupad.app", "crackingthecryptic.com", "tinyurl.com", "bit.ly", "f-puzzles.com"];

pub(crate) fn is_link(text: &[u8]) -> bool {
    let first_word = text.split(u8::is_ascii_whitespace).next().unwrap_or_default();
    let starts: [&[u8]; 8] = [
        b"http://",
        b"https://",
        b"www.",
        b"sudokupad.app/",
        b"sudokumaker.app/",
        b"N4Ig",
        b"fpuzN4",
        b"fpuzzlesN4",
    ];
    starts.iter().any(|start| text.starts_with(start))
        || (text.len() != 81 && memmem::find(first_word, b"?load=").is_some())
}

/// A step of a link's path, or one of its parameters.
struct LinkPart<'a> {
    /// Empty for a step of the path.
    name: &'a [u8],
    value: Vec<u8>,
}

/// Reads the link with which a text starts, and returns it with that start.
pub(crate) fn read<'a>(line: u64, text: &'a [u8], dialect: &mut Dialect) -> (Entry, &'a [u8]) {
    let text = up_to(text, b"\t");
    if let Some(start) = payload_start(text) {
        return read_packed(line, text, start, dialect);
    }
    let address = up_to(text, b" ");
    if let Some(mark) = memchr::memchr(b'#', address)
        && let game_id = Vec::from_iter(percent_decode(&address[mark + 1..]))
        && tatham::is_one(&game_id)
    {
        return (
            Entry::new(line, tatham::read(&game_id, dialect).map_err(|fault| fault.on_line(line))),
            address,
        );
    }
    let after_host = address.splitn(4, |&byte| byte == b'/').nth(3).unwrap_or(address);
    let mut pieces = pieces(after_host);
    let is_cells = |piece: &LinkPart<'_>| {
        is_like_cells(&piece.value) && (76..=86).contains(&piece.value.len())
    };
    let is_iss = |piece: &LinkPart<'_>| {
        piece.name == b"q" && piece.value.starts_with(b".") && !is_cells(piece)
    };
    let with_blanks = pieces.iter().position(|piece| is_cells(piece) && has_blanks(&piece.value));
    let mut entry = if let Some(at) = pieces.iter().position(is_iss) {
        iss::read(line, &pieces.remove(at).value, dialect)
    } else if let Some(at) = with_blanks.or(pieces.iter().position(is_cells)) {
        let puzzle = dialect.read_puzzle(&pieces.remove(at).value);
        Entry::new(line, puzzle.map_err(|fault| fault.on_line(line)))
    } else {
        return (refuse(line, why_no_puzzle(address, &pieces)), address);
    };
    judge_pieces(&mut entry, &pieces, dialect);
    (entry, address)
}

fn up_to<'a>(text: &'a [u8], ends: &[u8]) -> &'a [u8] {
    text.split(|byte| ends.contains(byte)).next().unwrap_or(text)
}

fn refuse(line: u64, cause: &str) -> Entry {
    Entry::invalid(ParseError::new(line, None, cause))
}

fn pieces(address: &[u8]) -> Vec<LinkPart<'_>> {
    let piece = |text| {
        let (name, value) = match memchr::memchr(b'=', text) {
            Some(at) => (&text[..at], &text[at + 1..]),
            None => (&text[..0], text),
        };
        LinkPart { name, value: percent_decode(value).collect() }
    };
    address.split(|byte| b"/?&#".contains(byte)).map(piece).collect()
}

fn judge_pieces(entry: &mut Entry, pieces: &[LinkPart<'_>], dialect: &Dialect) {
    for LinkPart { name, value } in pieces {
        if name.is_empty() {
            // The page may be one for a variant, whose rules the cells do not give.
            for word in rule_words(value) {
                entry.add(Finding::of_key(word, Kind::Requires(word)));
            }
            entry.judge_field("path", Role::Other, value, dialect);
        } else if matches!(*name, b"title" | b"author") {
            let text = Value::from(&*tidy::text(value));
            fpuzzles::add_field(entry, &tidy::text(name), &text, dialect);
        } else {
            let name = tidy::text(name);
            entry.judge_field(&name, role(&name), value, dialect);
        }
    }
}

/// Where the packed JSON of f-puzzles or SudokuMaker starts, if the link has any.
fn payload_start(link: &[u8]) -> Option<usize> {
    for mark in ["?load=", "&load=", "fpuzzlesN4", "fpuzN4"] {
        if let Some(at) = memmem::find(link, mark.as_bytes()) {
            // Every payload starts with `N4`.
            return Some(at + mark.trim_end_matches("N4").len());
        }
    }
    if memmem::find(link, b"sudokumaker").is_some()
        && let Some(at) = memmem::find(link, b"puzzle=")
    {
        return Some(at + "puzzle=".len());
    }
    link.starts_with(b"N4Ig").then_some(0)
}

/// Reads a link whose packed JSON begins at `start`, and returns it with the text of the link.
fn read_packed<'a>(
    line: u64,
    text: &'a [u8],
    start: usize,
    dialect: &mut Dialect,
) -> (Entry, &'a [u8]) {
    // A payload may have slashes, and spaces where plus signs were lost.
    let payload = up_to(&text[start..], b"&?#,;");
    let is_followed_by_a_field = matches!(text.get(start + payload.len()), Some(b',' | b';'));
    let text = if is_followed_by_a_field { &text[..start + payload.len()] } else { text };
    let decoded = Vec::from_iter(percent_decode(payload));
    let unpacked = if decoded.starts_with(b"D") { inflate(&decoded) } else { lz::unpack(&decoded) };
    let json = unpacked.as_ref().and_then(|(json, _)| serde_json::from_str(json).ok());
    let mut entry = match json.map(|json| read_json(line, &json, dialect)) {
        Some(Some(entry)) => entry,
        Some(None) => {
            return (
                refuse(line, "the link holds JSON, but not that of f-puzzles or SudokuMaker"),
                text,
            );
        }
        None => {
            let cause = "the link is cut short, damaged, or past the limit of 1 MiB";
            return (refuse(line, cause), text);
        }
    };
    let used = unpacked.map_or(0, |(_, used)| used);
    let spaces_within = decoded[..used].iter().filter(|&&byte| byte == b' ').count();
    let first_space_after = memchr::memchr_iter(b' ', &text[start..]).nth(spaces_within);
    let link = &text[..first_space_after.map_or(text.len(), |at| start + at)];
    if let Some(at) = memchr::memchr(b'?', &link[..start]) {
        judge_pieces(&mut entry, &pieces(&link[at + 1..start]), dialect);
    }
    if let Some(parameters_after) = link.get(start + payload.len()..) {
        judge_pieces(&mut entry, &pieces(parameters_after), dialect);
    }
    let unused = up_to(&decoded[used..], b" ");
    entry.judge_field("path", Role::Other, unused, dialect);
    (entry, link)
}

/// Reads the JSON of f-puzzles or SudokuMaker, or the object that [`Puzzle::to_json`] writes for another board.
///
/// [`Puzzle::to_json`]: crate::sudoku::Puzzle::to_json
fn read_json(line: u64, json: &Value, dialect: &mut Dialect) -> Option<Entry> {
    let Some(cells) = json["puzzle"].as_str() else { return setters::read(line, json, dialect) };
    let puzzle = dialect.read_puzzle(cells.as_bytes());
    let mut entry = Entry::new(line, puzzle.map_err(|fault| fault.on_line(line)));
    for (name, value) in json.as_object()?.iter().filter(|(name, _)| *name != "puzzle") {
        fpuzzles::add_field(&mut entry, name, value, dialect);
    }
    Some(entry)
}

/// The text in a payload of `D` and then raw deflate in base64url, and how many of its bytes that takes.
fn inflate(payload: &[u8]) -> Option<(String, usize)> {
    let word = up_to(payload, b" ");
    let bytes = BASE64.decode(&word[1..]).ok()?;
    let mut text = String::new();
    DeflateDecoder::new(&bytes[..])
        .take((LONGEST_RECORD_MIB as u64) << 20)
        .read_to_string(&mut text)
        .ok()?;
    Some((text, word.len()))
}

fn why_no_puzzle(address: &[u8], pieces: &[LinkPart<'_>]) -> &'static str {
    let has = |part: &str| memmem::find(address, part.as_bytes()).is_some();
    let is_drawn = |piece: &LinkPart<'_>| {
        [b"sclN4", b"ctcN4"].iter().any(|mark| piece.value.starts_with(*mark))
    };
    if pieces.iter().any(is_drawn) {
        "SudokuPad's scl and ctc links are not supported, since they hold drawings rather than rules; ask for the setter's f-puzzles link, or write the givens as a line and the rules after rules="
    } else if has("sudokumaker.app/p/") {
        "a short link holds no puzzle; open it in SudokuMaker, and copy the long link with ?puzzle="
    } else if SHORTENERS.iter().any(|host| has(host)) && address.len() < 100 {
        "a short link holds no puzzle; open it, and export the long f-puzzles link or its JSON"
    } else {
        "the link holds no puzzle in a known form: that of f-puzzles, SudokuMaker or ISS, or 81 cells"
    }
}
