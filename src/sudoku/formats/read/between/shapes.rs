//! Tells lines of words from lines that are shaped like data, and so may be a damaged puzzle.

use crate::sudoku::formats::read::syntax::cells::{holds_cells, side_of};
use crate::sudoku::formats::read::tidy;
use crate::text::{Message, Remedy, quoted};

/// This many lines of one width and of short words are a grid of something.
const ROWS_OF_A_GRID: usize = 3;

pub(super) const WHAT_A_PUZZLE_IS: &str =
    "one has 81 cells, of 1 to 9 and . or 0 for a blank; put # before a comment";

/// What to say of an input in which no line is known.
pub(super) fn unknown_format(lines: &[&[u8]]) -> Message {
    let first = lines[0].trim_ascii();
    let rest = if lines.len() > 1 { ", nor is the text after it" } else { "" };
    if !first.contains(&b' ')
        && let Some((0, cause)) = first_data(lines)
    {
        return cause;
    }
    let advice = if first.starts_with(b"|") || first.contains(&b' ') {
        Message::from("put # before a comment, or use ")
            .remedy(Remedy::Format(vec!["dlx"]))
            .text(" for an exact cover")
    } else {
        Message::from(WHAT_A_PUZZLE_IS)
    };
    Message::from(format!("{} is no puzzle{rest}; ", quoted(first))).append(&advice)
}

/// Whether a line among puzzles is a sentence, a statistic or, above them, a title.
pub(super) fn is_wording(text: &[u8], is_in_list: bool) -> bool {
    let is_word = |word: &&[u8]| {
        word.iter().filter(|byte| byte.is_ascii_alphabetic() || !byte.is_ascii()).count() >= 2
    };
    let words = text.split(u8::is_ascii_whitespace).filter(is_word).count();
    let is_capital = text.first().is_some_and(|byte| byte.is_ascii_uppercase() || !byte.is_ascii());
    let is_statistic = is_capital && words > 0 && memchr::memmem::find(text, b": ").is_some();
    let is_sentence = words >= 3 && matches!(text, [.., b'.' | b':' | b'!']);
    let is_title =
        !is_in_list && words > 0 && ((is_capital && text.contains(&b' ')) || text.ends_with(b":"));
    (is_statistic || is_sentence || is_title) && !has_many_cells(text)
}

/// The first of some neighbouring lines that is shaped like data, and what to say of it.
pub(super) fn first_data(lines: &[&[u8]]) -> Option<(usize, Message)> {
    let texts = Vec::from_iter(lines.iter().map(|line| tidy::plain(line)));
    let widths = Vec::from_iter(texts.iter().map(|text| width(text)));
    for at in 0..texts.len() {
        let is_grid = widths[at..]
            .first_chunk::<ROWS_OF_A_GRID>()
            .is_some_and(|run| run[0].is_some() && run.iter().all(|width| *width == run[0]));
        let cause = if is_grid {
            Message::from(" is shaped like a grid, but cannot be read as one: ")
                .text("use digits and . for a blank, or give ")
                .remedy(Remedy::Alphabet(Vec::new()))
                .text(". If it maps cages or regions, write those after rules=")
        } else if has_many_cells(&texts[at]) {
            Message::from(" seems to hold cells, but cannot be read as a puzzle")
        } else {
            continue;
        };
        return Some((at, Message::from(quoted(texts[at].trim_ascii())).append(&cause)));
    }
    None
}

/// The cells that a line would have as a row. Lines of numbers alone all count as 0.
fn width(text: &[u8]) -> Option<usize> {
    let words =
        Vec::from_iter(text.split(|byte| b" \t,;|".contains(byte)).filter(|word| !word.is_empty()));
    let symbols = |word: &&[u8]| tidy::text(word).chars().count();
    let is_even = words.iter().all(|word| symbols(word) == symbols(&words[0]));
    if words.is_empty() {
        return None;
    }
    if words.iter().all(|word| word.iter().all(u8::is_ascii_digit)) {
        return Some(0);
    }
    let are_words_cells = words.len() >= 4 && words.iter().all(|word| symbols(word) <= 2);
    let are_words_boxes = is_even && words.len() <= 4;
    let width = if are_words_cells {
        words.len()
    } else if are_words_boxes {
        words.iter().map(symbols).sum()
    } else {
        return None;
    };
    (4..=36).contains(&width).then_some(width)
}

fn has_many_cells(text: &[u8]) -> bool {
    /// More cells than a date, a time or a telephone number has.
    const MANY_CELLS: usize = 30;
    if holds_cells(text) {
        return true;
    }
    if !text.iter().any(u8::is_ascii_digit) {
        return false;
    }
    let cells = text.iter().filter(|&&byte| byte.is_ascii_digit() || byte == b'.').count();
    let mut words = text.split(|byte| b" \t,;".contains(byte));
    let has_puzzle_length = |word: &[u8]| word.len() > 75 && side_of(word.len()).is_some();
    cells > MANY_CELLS.max(text.len() / 2) || words.any(has_puzzle_length)
}
