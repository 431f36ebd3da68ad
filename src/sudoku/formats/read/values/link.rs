//! Links that hold a puzzle. Nothing is ever fetched.

use percent_encoding::percent_decode;
use serde_json::Value;

use super::cells::{has_blanks, is_jigsaw, is_like_cells, read_solution};
use super::names::rule_word;
use super::rule_fields::refusal;
use super::{fpuzzles, iss, lz};
use crate::sudoku::formats::read::dialect::Dialect;
use crate::sudoku::formats::read::record::Record;
use crate::text::ParseError;

/// Hosts whose links are known to be short: they name a puzzle that is kept elsewhere.
const SHORTENERS: [&str; 5] =
    ["sudokupad.app", "crackingthecryptic.com", "tinyurl.com", "bit.ly", "f-puzzles.com"];

pub(crate) fn is_link(text: &[u8]) -> bool {
    let first_word = text.split(u8::is_ascii_whitespace).next().unwrap_or_default();
    let starts: [&[u8]; 7] =
        [b"http://", b"https://", b"www.", b"sudokupad.app/", b"N4Ig", b"fpuzN4", b"fpuzzlesN4"];
    starts.iter().any(|start| text.starts_with(start))
        || (text.len() != 81 && memchr::memmem::find(first_word, b"?load=").is_some())
}

pub(crate) fn read(line: u64, link: &[u8], dialect: &mut Dialect) -> Record {
    let refuse = |cause: &str| Record::invalid(ParseError::new(line, None, cause));
    let link = link.split(|&byte| byte == b'\t').next().unwrap_or_default();
    let has = |part: &str| memchr::memmem::find(link, part.as_bytes()).is_some();
    // A payload may have slashes, and spaces where plus signs were lost.
    let packed = ["?load=", "&load=", "fpuzzlesN4", "fpuzN4"].iter().find_map(|mark| {
        let at = memchr::memmem::find(link, mark.as_bytes())? + mark.trim_end_matches("N4").len();
        link[at..].split(|byte| b"&?#".contains(byte)).next()
    });
    if let Some(payload) = packed.or(link.starts_with(b"N4Ig").then_some(link)) {
        let json = lz::unpack(&Vec::from_iter(percent_decode(payload)))
            .and_then(|text| serde_json::from_str(&text).ok());
        return match json {
            Some(Value::Object(object)) if fpuzzles::is_one(&object) => {
                fpuzzles::read(line, &object, dialect)
            }
            Some(_) => refuse("the link holds JSON, but not that of f-puzzles"),
            None => refuse("the link is cut short, damaged, or past the limit of 1 MiB"),
        };
    }
    let address = link.split(|&byte| byte == b' ').next().unwrap_or_default();
    let pieces = Vec::from_iter(address.split(|byte| b"/?&#".contains(byte)).map(|piece| {
        let (name, value) =
            piece.split_at(piece.iter().position(|&byte| byte == b'=').map_or(0, |at| at + 1));
        (name, Vec::from_iter(percent_decode(value)))
    }));
    let is_cells = |value: &[u8]| is_like_cells(value) && (76..=86).contains(&value.len());
    let grids =
        Vec::from_iter(pieces.iter().map(|piece| &piece.1[..]).filter(|value| is_cells(value)));
    if let Some((_, text)) = pieces
        .iter()
        .find(|(name, value)| *name == b"q=" && value.starts_with(b".") && !is_cells(value))
    {
        iss::read(line, text, dialect)
    } else if !grids.is_empty() {
        cells_in(line, address, &grids, dialect)
    } else if pieces
        .iter()
        .any(|(_, value)| value.starts_with(b"sclN4") || value.starts_with(b"ctcN4"))
    {
        refuse(
            "SudokuPad's scl and ctc links are not supported, since they hold drawings rather than rules; export the f-puzzles link",
        )
    } else if has("sudokumaker") && has("puzzle=") {
        refuse("SudokuMaker's ?puzzle= links are not supported; export the puzzle for f-puzzles")
    } else if SHORTENERS.iter().any(|host| has(host)) && address.len() < 100 {
        refuse(
            "a short link holds no puzzle; open it, and export the long f-puzzles link or its JSON",
        )
    } else {
        refuse("the link holds no puzzle in a known form: that of f-puzzles or of ISS, or 81 cells")
    }
}

/// A link with the cells spelt out, and perhaps a solution.
fn cells_in(line: u64, address: &[u8], grids: &[&[u8]], dialect: &mut Dialect) -> Record {
    let error = |cause: String| ParseError::new(line, None, cause);
    let at = grids.iter().position(|grid| has_blanks(grid)).unwrap_or(0);
    // The page may be one for a variant, whose rules the cells do not give.
    let after_host = address.splitn(4, |&byte| byte == b'/').nth(3).unwrap_or(address);
    let is_other =
        |(other, grid): (usize, &&[u8])| other != at && (has_blanks(grid) || is_jigsaw(grid));
    let rule =
        rule_word(after_host).or(grids.iter().enumerate().any(is_other).then_some("regions"));
    let puzzle = match rule.filter(|rule| !dialect.ignores(rule)) {
        Some(rule) => Err(error(refusal([rule]))),
        None => dialect.read_puzzle(grids[at], None).map_err(|fault| error(fault.cause)),
    };
    let mut record = Record::new(line, puzzle);
    rule.filter(|rule| dialect.ignores(rule)).inspect(|rule| record.leave_out(rule));
    for (_, grid) in grids.iter().enumerate().filter(|&own| own.0 != at && !is_other(own)) {
        if let Some(stated) = record.puzzle().ok().and_then(|puzzle| read_solution(grid, puzzle)) {
            record.state(stated.map_err(error));
        }
    }
    record
}
