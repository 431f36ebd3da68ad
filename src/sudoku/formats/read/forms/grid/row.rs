//! One line of a grid: a row, a line of the frame, or something else.

use std::ops::Range;

use compact_str::CompactString;

use super::spaced;
use crate::sudoku::formats::read::syntax::cells::{is_like_cells, plainest};
use crate::sudoku::grid::Alphabet;
use crate::sudoku::grid::alphabet::{NO_CANDIDATE, is_blank_mark};

/// More bytes than any row or frame has.
const LONGEST_LINE: usize = 1000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum RowKind {
    Cells,
    /// Only this mark, which is a blank in some files and draws the frame in others.
    Uniform(u8),
    /// Only empty fields: a row without givens, or a gap between the grids of a spreadsheet.
    Empty,
}

pub(super) struct RowCell {
    pub text: CompactString,
    /// The character at which it starts.
    pub start: usize,
    /// What stands between it and the cell before.
    pub gap: CompactString,
    /// Whether brackets stand around this cell alone.
    pub is_bracketed: bool,
}

pub(super) type Cells = Vec<RowCell>;

pub(super) struct Row {
    pub kind: RowKind,
    pub cells: Cells,
    /// Whether separators stand between all the cells.
    pub is_spaced: bool,
    /// The cells by their places, if spaces could be its blanks.
    pub by_place: Option<Cells>,
    /// Whether a frame starts before its first cell, and is no table with a bar before each.
    pub starts_with_bar: bool,
    /// The number in a label such as `Row 1:`.
    pub label: Option<u32>,
    /// The bytes of the line from its first cell to its last.
    pub span: Range<usize>,
}

pub(super) enum GridLine {
    Row(Row),
    Frame,
    Other,
}

/// Where a line stands. Inside a grid, more doubtful lines count as rows.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Position {
    Inside,
    Outside,
}

/// The words of a row.
struct Words<'a> {
    list: Vec<&'a [u8]>,
    /// Whether they are fields between separators, and so may be empty.
    are_fields: bool,
}

/// Tells what a line is. `line` has been tidied.
pub(super) fn classify(line: &[u8], position: Position, alphabet: Option<Alphabet>) -> GridLine {
    if line.len() > LONGEST_LINE {
        return GridLine::Other;
    }
    let is_inside = position == Position::Inside;
    let text = without_remark(line);
    if is_latex_rule(text) || (is_inside && is_line_of_signs(text)) {
        return GridLine::Frame;
    }
    let (label, text) = split_label(text);
    let bars = text.iter().filter(|&&symbol| symbol == b'|').count();
    let starts_with_bar = text.trim_ascii_start().starts_with(b"|") && bars < 8;
    let words = words(text);
    let is_whole_puzzle = |word: &&[u8]| word.len() == 81 && is_like_cells(word);
    if words.list.len() > 1 && words.list.iter().any(is_whole_puzzle) {
        return GridLine::Other;
    }
    let kind = kind_of(&words);
    let by_place = if words.are_fields { None } else { spaced::cells(text) };
    let text_start = offset_in(line, text);
    if kind == RowKind::Empty && by_place.is_some() {
        return GridLine::Row(Row {
            kind: RowKind::Uniform(b' '),
            cells: Cells::new(),
            is_spaced: true,
            by_place,
            starts_with_bar,
            label,
            span: text_start..text_start + text.len(),
        });
    }
    if draws_a_frame(text, &words, kind) || names_columns(&words.list, alphabet) {
        return GridLine::Frame;
    }

    let is_spaced = words.are_fields || is_like_marks(text) || are_single_cells(&words.list);
    let parts = if is_spaced {
        words.list.clone()
    } else {
        words.list.iter().flat_map(|word| word.chunks(1)).collect()
    };
    let cells = locate_cells(line, &parts);
    if by_place.is_some() || is_row(&cells, &words, position, alphabet) {
        let start = parts.first().map_or(text_start, |first| offset_in(line, first));
        let end = parts.last().map_or(text_start, |last| offset_in(line, last) + last.len());
        let span = start..end;
        return GridLine::Row(Row {
            kind,
            cells,
            is_spaced,
            by_place,
            starts_with_bar,
            label,
            span,
        });
    }
    let is_uniform = matches!(kind, RowKind::Uniform(_));
    if is_uniform && (cells.len() != 81 || is_inside) { GridLine::Frame } else { GridLine::Other }
}

/// The byte of a line at which a slice of it starts.
fn offset_in(line: &[u8], part: &[u8]) -> usize {
    part.as_ptr().addr() - line.as_ptr().addr()
}

/// Whether a line is a command such as `\hline`.
fn is_latex_rule(text: &[u8]) -> bool {
    matches!(text.trim_ascii(), [b'\\', b'h' | b'c' | b't' | b'm' | b'b', ..])
        && !text.contains(&b'&')
}

fn kind_of(words: &Words<'_>) -> RowKind {
    let mut symbols = words.list.iter().copied().flatten();
    let Some(&first) = symbols.next() else { return RowKind::Empty };
    if b"-_*+".contains(&first) && symbols.all(|&symbol| symbol == first) {
        RowKind::Uniform(first)
    } else {
        RowKind::Cells
    }
}

/// Whether a line can only be a part of a frame.
fn draws_a_frame(text: &[u8], words: &Words<'_>, kind: RowKind) -> bool {
    if !text.iter().all(|symbol| b"-=+~_*.':|/\\ \t".contains(symbol)) {
        return false;
    }
    // Markdown rules a header off with several dashes in each cell.
    if words.are_fields && words.list.iter().all(|word| word.len() > 1) {
        return true;
    }
    let has_stroke = text.iter().any(|symbol| b"=+~".contains(symbol))
        || memchr::memmem::find(text, b"---").is_some()
        || text.windows(2).any(|pair| pair == b":-");
    match kind {
        RowKind::Uniform(_) => false,
        RowKind::Cells => has_stroke,
        RowKind::Empty => has_stroke || !words.are_fields,
    }
}

/// A cell for each of these slices of the line, with what stands around it.
fn locate_cells(line: &[u8], parts: &[&[u8]]) -> Cells {
    let mut cells = Cells::with_capacity(parts.len());
    let mut end = parts.first().map_or(0, |first| offset_in(line, first));
    for part in parts {
        let start = offset_in(line, part);
        let gap = CompactString::from_utf8_lossy(&line[end..start]);
        end = start + part.len();
        let is_bracketed = line[..start].last().is_some_and(|symbol| b"([{".contains(symbol))
            && line[end..].first().is_some_and(|symbol| b")]}".contains(symbol));
        let text = CompactString::from_utf8_lossy(plainest(part));
        cells.push(RowCell { text, start, gap, is_bracketed });
    }
    cells
}

/// Whether a line has only a frame, and the signs of a futoshiki between the rows above and below.
pub(super) fn is_line_of_signs(text: &[u8]) -> bool {
    text.iter().all(|symbol| b"^vV<>-=+| \t,;".contains(symbol))
        && text.iter().any(|symbol| b"^vV<".contains(symbol))
}

/// Whether a cell is a value, a blank or a list of candidates in some grid up to 9×9, or a number.
pub(super) fn is_known(cell: &str) -> bool {
    let is_symbol = |symbol: u8| symbol.is_ascii_digit() || is_blank_mark(symbol);
    cell.bytes().all(is_symbol) || matches!(cell, "?" | "+" | "o" | "O") || is_mark(cell.as_bytes())
}

/// Whether enough of the cells are known, or are letters of one alphabet, to make a row.
fn is_row(
    cells: &Cells,
    words: &Words<'_>,
    position: Position,
    alphabet: Option<Alphabet>,
) -> bool {
    let is_inside = position == Position::Inside;
    let is_delimited = words.are_fields;
    let is_even = words.list.iter().all(|word| word.len() == words.list[0].len());
    let count = cells.len();
    let known = cells.iter().filter(|cell| is_known(&cell.text)).count();
    let filled = cells.iter().filter(|cell| !cell.text.is_empty()).count();
    let alphabets = match alphabet {
        Some(alphabet) => vec![alphabet],
        None if count > 9 => vec![Alphabet::Hex, Alphabet::Digits, Alphabet::Letters],
        None => Vec::new(),
    };
    let is_spelt = |alphabet: &Alphabet| {
        cells.iter().all(|cell| alphabet.read(cell.text.as_bytes(), count).is_some())
    };
    let is_repeated = |at: usize| {
        !is_known(&cells[at].text) && cells[..at].iter().any(|cell| cell.text == cells[at].text)
    };
    let is_lettered = || {
        (is_even || is_delimited)
            && alphabets.iter().any(is_spelt)
            && (is_inside || !(0..count).any(is_repeated))
    };
    // A letter may label the row.
    let has_label = count > 4
        && cells[0].text.len() == 1
        && !is_known(&cells[0].text)
        && cells[1].start > cells[0].start + 1;
    let explained = if has_label { known + 1 } else { known };
    let is_title = is_delimited
        && filled > 0
        && known + filled == count
        && cells.iter().any(|cell| cell.text.len() > 2);
    match count {
        _ if is_title => false,
        3..=40 if is_inside => 3 * known >= 2 * count || is_lettered(),
        4..=38 => explained + count / 6 >= count || is_lettered(),
        _ => false,
    }
}

/// Whether the words are `A B C ...` or `c1 c2 c3 ...`, which no row of a grid of their size is,
/// unless its values are said to be letters.
fn names_columns(words: &[&[u8]], alphabet: Option<Alphabet>) -> bool {
    let words = Vec::from_iter(words.iter().filter(|word| !word.is_empty()));
    if words.len() < 4 {
        return false;
    }
    let first = words[0];
    let stem = &first[..first.len() - 1];
    let is_next = |(at, word): (usize, &&&[u8])| {
        word.strip_prefix(stem)
            .is_some_and(|last| last == [first[stem.len()].wrapping_add(at as u8)])
    };
    let is_lettered = stem.iter().any(u8::is_ascii_alphabetic)
        || (words.len() <= 9
            && matches!(first, [b'a' | b'A'])
            && alphabet != Some(Alphabet::Letters));
    is_lettered && words.iter().take(9).enumerate().all(is_next)
}

/// A row without a comment or some words after the cells, or the end of a row of LaTeX.
pub(super) fn without_remark(text: &[u8]) -> &[u8] {
    let is_word = |rest: &[u8]| {
        let after_marks = rest.iter().copied().skip_while(|symbol| b"[(<-".contains(symbol));
        let letters = Vec::from_iter(after_marks.take_while(u8::is_ascii_alphabetic));
        let is_no_cell = |letter: &&u8| letter.is_ascii_lowercase() && !b"xo".contains(letter);
        letters.iter().filter(is_no_cell).count() >= 2 && plainest(&letters).len() > 1
    };
    // Words are a remark only after a row of digits, and not within a field.
    let may_have_words = |row: &[u8], rest: &[u8]| {
        let is_plain =
            row.iter().all(|symbol| !symbol.is_ascii_alphabetic() || b"xXoO".contains(symbol));
        is_plain
            && row.iter().filter(|symbol| symbol.is_ascii_graphic()).count() >= 9
            && rest.iter().filter(|symbol| b",;\t".contains(symbol)).count() < 2
    };
    let starts_remark = |&at: &usize| match text.split_at(at) {
        (_, [b'\\', b'\\', ..]) => true,
        ([.., b' ' | b'\t' | b','], [b'#' | b'%', ..] | [b'/', b'/', ..]) => true,
        (row @ [.., b' '], rest) => is_word(rest) && may_have_words(row, rest),
        _ => false,
    };
    match (4..text.len()).find(starts_remark).map(|at| &text[..at]) {
        Some(row) if row.contains(&b'&') => row,
        Some(row) => row.trim_ascii_end(),
        // The package `sudoku` of LaTeX ends each row with a point.
        None if text.trim_ascii().starts_with(b"|") && text.trim_ascii_end().ends_with(b"|.") => {
            &text[..text.trim_ascii_end().len() - 1]
        }
        None => text,
    }
}

/// The number in `r1`, `Row 1:` or `1)`, and the row after it. Barer labels show only in the whole grid.
fn split_label(text: &[u8]) -> (Option<u32>, &[u8]) {
    let rest = text.trim_ascii_start();
    let word = [&b"row "[..], b"row", b"r"]
        .into_iter()
        .find(|word| rest.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word)));
    let rest = &rest[word.map_or(0, <[u8]>::len)..];
    let digits = rest.iter().take_while(|symbol| symbol.is_ascii_digit()).count();
    let cells = match &rest[digits..] {
        _ if !(1..=2).contains(&digits) => return (None, text),
        [b':' | b')', cells @ ..] if !cells.contains(&b':') => cells,
        [b' ' | b',' | b';' | b'\t', cells @ ..] | cells @ [b'|', ..] if word.is_some() => cells,
        _ => return (None, text),
    };
    (str::from_utf8(&rest[..digits]).ok().and_then(|number| number.parse().ok()), cells)
}

/// Splits a row into its fields if it has a separator for them, and else into its words.
fn words(text: &[u8]) -> Words<'_> {
    let trimmed = without_code(text.trim_ascii());
    if let Some(mut fields) = fields(text, trimmed) {
        // Where blanks are written, an empty last field is only a separator after the row.
        let is_blank =
            |field: &&[u8]| matches!(plainest(field), [b'0' | b'.' | b'_' | b'x' | b'-' | b'*']);
        let first_empty = fields.iter().position(|field| field.is_empty());
        if first_empty == Some(fields.len() - 1) && fields.len() != 9 && fields.iter().any(is_blank)
        {
            fields.pop();
        }
        return Words { list: fields, are_fields: true };
    }
    let words = trimmed.split(|symbol| b" \t,;|!:[]<>\"'(){}".contains(symbol));
    Words { list: words.filter(|word| !word.is_empty()).collect(), are_fields: false }
}

/// The fields of a row, if each is one cell. `trimmed` is `text` without spaces and code around it.
fn fields<'a>(text: &'a [u8], trimmed: &'a [u8]) -> Option<Vec<&'a [u8]>> {
    let count = |mark: u8| text.iter().filter(|&&symbol| symbol == mark).count();
    let split = |row: &'a [u8], separator: u8| {
        let fields = row.split(|&symbol| symbol == separator);
        Vec::from_iter(fields.map(|field| trim(field, b" \t\"'[](){}<>")))
    };
    let separator = [b'&', b';', b',', b'\t'].into_iter().find(|&separator| count(separator) >= 3);
    let fields = match separator {
        Some(b'\t') => split(text, b'\t'),
        Some(separator) => split(trimmed, separator),
        None if count(b'|') >= 5 => {
            let inner = trimmed.strip_prefix(b"|").and_then(|rest| rest.strip_suffix(b"|"));
            split(inner.unwrap_or(trimmed), b'|')
        }
        None => return None,
    };
    let is_narrow =
        separator.is_some() || count(b'|') >= 8 || fields.iter().all(|field| field.len() <= 1);
    // Fields with spaces in them are groups of cells, unless that is just one slip.
    let groups =
        fields.iter().filter(|field| field.contains(&b' ') || field.contains(&b'|')).count();
    let has_one_slip = groups == 1 && fields.iter().any(|field| field.is_empty());
    (is_narrow && (groups == 0 || has_one_slip)).then_some(fields)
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
        || word.iter().all(|symbol| matches!(symbol, b'1'..=b'9'))
}

/// Whether the line is a row of pencil marks, in which words are cells.
pub(crate) fn is_like_marks(text: &[u8]) -> bool {
    let words = words(text).list;
    let is_cell =
        |word: &&[u8]| word.len() == 1 || (is_mark(word) && (word.is_sorted() || word.len() <= 3));
    (7..=9).contains(&words.len()) && words.iter().all(is_cell)
}

/// Whether each word is one cell: a symbol, a number of a large grid, or a float.
fn are_single_cells(words: &[&[u8]]) -> bool {
    // `6.0` alone might be three cells, so it takes a row of such words.
    let longest = if words.len() >= 10 { 2 } else { 1 };
    let is_cell = |word: &&[u8]| plainest(word).len() <= longest;
    words.iter().all(|word| word.len() == 1) || (words.len() >= 4 && words.iter().all(is_cell))
}
