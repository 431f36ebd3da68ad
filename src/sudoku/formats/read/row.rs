//! One line of a grid: a row, a line of the frame, or something else.

use crate::sudoku::grid::Alphabet;
use crate::sudoku::grid::alphabet::{NO_CANDIDATE, is_blank_mark};

/// More bytes than any row or frame has.
const LONGEST_LINE: usize = 1000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Cells,
    /// Only this mark, which is a blank in some files and draws the frame in others.
    Uniform(u8),
    /// Only empty fields: a row without givens, or a gap between the grids of a spreadsheet.
    Empty,
}

pub(super) struct Row {
    pub kind: Kind,
    /// The text of each cell, and the character at which it starts.
    pub cells: Vec<(Vec<u8>, usize)>,
    /// Whether separators stand between all the cells.
    pub is_spaced: bool,
}

pub(super) enum Piece {
    Row(Row),
    Frame,
    Other,
}

/// `text` has been tidied. `is_inside` a grid, more doubtful lines count as rows.
pub(super) fn classify(text: &[u8], is_inside: bool, alphabet: Option<Alphabet>) -> Piece {
    if text.len() > LONGEST_LINE {
        return Piece::Other;
    }
    let is_drawn = |symbol: &u8| b"-=+~_*.':|/\\ \t".contains(symbol);
    let (words, is_delimited) = words(text);
    let symbols = Vec::from_iter(words.iter().flat_map(|word| word.iter().copied()));
    let uniform = symbols
        .first()
        .copied()
        .filter(|&first| b"-_*".contains(&first) && symbols.iter().all(|&s| s == first));
    let has_stroke = text.iter().any(|symbol| b"=+~".contains(symbol))
        || memchr::memmem::find(text, b"---").is_some();
    if uniform.is_none()
        && text.iter().all(is_drawn)
        && (has_stroke || (symbols.is_empty() && !is_delimited))
    {
        return Piece::Frame;
    }
    let is_spaced = is_delimited
        || words.iter().all(|word| word.len() == 1)
        || is_like_marks(text)
        || is_like_numbers(&words);
    let start = |part: &[u8]| part.as_ptr().addr() - text.as_ptr().addr();
    let cells: Vec<(Vec<u8>, usize)> = match is_spaced {
        true => words.iter().map(|word| (word.to_vec(), start(word))).collect(),
        false => words
            .iter()
            .flat_map(|word| word.chunks(1))
            .map(|cell| (cell.to_vec(), start(cell)))
            .collect(),
    };
    let kind =
        if symbols.is_empty() { Kind::Empty } else { uniform.map_or(Kind::Cells, Kind::Uniform) };
    let alphabets = match alphabet {
        Some(alphabet) => vec![alphabet],
        None if cells.len() > 9 => vec![Alphabet::Hex, Alphabet::Digits, Alphabet::Letters],
        None => Vec::new(),
    };
    let is_known =
        |cell: &[u8]| cell.iter().all(|&s| s.is_ascii_digit() || is_blank_mark(s)) || is_mark(cell);
    let known = cells.iter().filter(|cell| is_known(&cell.0)).count();
    let is_even = words.iter().all(|word| word.len() == words[0].len());
    let is_spelt = |alphabet: &Alphabet| {
        cells.iter().all(|cell| alphabet.read(&cell.0, cells.len()).is_some())
    };
    let is_repeated =
        |at: usize| !is_known(&cells[at].0) && cells[..at].iter().any(|cell| cell.0 == cells[at].0);
    let is_lettered = || {
        is_even
            && alphabets.iter().any(is_spelt)
            && (is_inside || !(0..cells.len()).any(is_repeated))
    };
    let is_title = is_delimited
        && symbols.len() > 2
        && words.iter().filter(|word| !word.is_empty()).count() == 1;
    let is_row = match cells.len() {
        _ if is_title => false,
        3..=40 if is_inside => 3 * known >= 2 * cells.len() || is_lettered(),
        4..=36 => known + cells.len() / 6 >= cells.len() || is_lettered(),
        _ => false,
    };
    match uniform {
        _ if is_row => Piece::Row(Row { kind, cells, is_spaced }),
        Some(_) if cells.len() != 81 || is_inside => Piece::Frame,
        _ => Piece::Other,
    }
}

/// The words of a row, and whether they are fields, which may be empty.
fn words(text: &[u8]) -> (Vec<&[u8]>, bool) {
    let trimmed = without_code(text.trim_ascii());
    let count = |mark: u8| text.iter().filter(|&&symbol| symbol == mark).count();
    // A column with gaps becomes floats in some tools.
    let unquoted = |field| match trim(field, b" \"'[](){}<>") {
        [whole @ .., b'.', b'0'] if !whole.is_empty() => whole,
        field => field,
    };
    let separator = [b';', b',', b'\t'].into_iter().find(|&separator| count(separator) >= 3);
    let fields = match separator {
        Some(b'\t') => Vec::from_iter(text.split(|&s| s == b'\t').map(unquoted)),
        Some(separator) => Vec::from_iter(trimmed.split(|&s| s == separator).map(unquoted)),
        None if count(b'|') >= 8 => trimmed.split(|&s| s == b'|').map(unquoted).collect(),
        None => Vec::new(),
    };
    if !fields.is_empty()
        && fields.iter().all(|field| !field.contains(&b' ') && !field.contains(&b'|'))
    {
        let is_framed = separator.is_none() && trimmed.starts_with(b"|") && trimmed.ends_with(b"|");
        let fields = &fields[usize::from(is_framed)..fields.len() - usize::from(is_framed)];
        return (fields.to_vec(), true);
    }
    let words = trimmed.split(|symbol| b" \t,;|!:[]<>\"'(){}".contains(symbol));
    (words.filter(|word| !word.is_empty()).collect(), false)
}

/// A row in brackets, without the assignment before it and the comma after it.
fn without_code(text: &[u8]) -> &[u8] {
    let text = text
        .strip_suffix(b",")
        .filter(|row| matches!(row, [.., b']' | b')' | b'}']))
        .unwrap_or(text);
    let value =
        text.iter().position(|&symbol| symbol == b'=').map(|at| trim(&text[at + 1..], b" @"));
    value.filter(|value| matches!(value, [b'[' | b'(' | b'{', ..])).unwrap_or(text)
}

fn trim<'a>(mut text: &'a [u8], marks: &[u8]) -> &'a [u8] {
    while let [edge, rest @ ..] = text
        && marks.contains(edge)
    {
        text = rest;
    }
    while let [rest @ .., edge] = text
        && marks.contains(edge)
    {
        text = rest;
    }
    text
}

/// A list of candidates, a player's entry such as `u3`, or the mark for no candidate.
fn is_mark(word: &[u8]) -> bool {
    matches!(word, [b'u', b'1'..=b'9'])
        || word == NO_CANDIDATE.as_bytes()
        || word.iter().all(|s| matches!(s, b'1'..=b'9'))
}

/// Whether the line is a row of pencil marks, in which words are cells.
pub(super) fn is_like_marks(text: &[u8]) -> bool {
    let words = words(text).0;
    let is_cell =
        |word: &&[u8]| word.len() == 1 || (is_mark(word) && (word.is_sorted() || word.len() <= 3));
    (7..=9).contains(&words.len()) && words.iter().all(is_cell)
}

fn is_like_numbers(words: &[&[u8]]) -> bool {
    words.len() >= 10 && words.iter().all(|word| word.len() <= 2)
}
