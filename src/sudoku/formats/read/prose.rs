//! Accounts for the lines that no form claims: each is plainly decoration, or is reported.
//!
//! In a list of lines, where programs count on an answer for each, only a sentence, a statistic or
//! a title is decoration. Around grids anything is, unless it is shaped like data.

use super::tidy;
use super::values::cells::{holds_cells, side_of};
use super::values::names::{cell_names, rule_word};
use crate::text::{HeldLine, Line, ParseError, quoted};

/// How much is held before it is judged without knowing what follows.
const MOST_LINES: usize = 200;
const MOST_BYTES: usize = 1 << 16;
/// This many lines of one width and of short words are a grid of something.
const ROWS_OF_A_SHAPE: usize = 3;

/// What follows the prose.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Next {
    /// A record of one line.
    Line,
    /// A grid, a table or a document.
    Block,
    Nothing,
}

#[derive(Default)]
pub(crate) struct Prose {
    lines: Vec<HeldLine>,
    bytes: usize,
    /// The kind of the last record, if there has been one.
    last: Option<Next>,
    /// Whether the input has been reported as unknown, and no record has come since.
    is_unknown: bool,
    /// A first line that counts the puzzles of a list, and its number.
    announced: Option<(HeldLine, u64)>,
    /// Each error with its lines.
    pub reports: Vec<(ParseError, Vec<u8>)>,
}

impl Prose {
    pub fn add(&mut self, line: Line<'_>) {
        self.bytes += line.raw.len();
        self.lines.push(HeldLine::of(line));
        if self.last == Some(Next::Line) {
            self.settle(Next::Line);
        } else if self.lines.len() > MOST_LINES || self.bytes > MOST_BYTES {
            self.settle(Next::Nothing);
        }
    }

    pub fn is_in_list(&self) -> bool {
        self.last == Some(Next::Line)
    }

    pub fn last_line(&self) -> Option<&HeldLine> {
        self.lines.last()
    }

    pub fn take_last_line(&mut self) -> Option<HeldLine> {
        self.lines.pop()
    }

    /// Judges the lines that are held, and returns the last if it is decoration.
    #[inline]
    pub fn settle(&mut self, next: Next) -> Option<HeldLine> {
        let title = if self.lines.is_empty() { None } else { self.judge(next) };
        if next != Next::Nothing {
            (self.last, self.is_unknown) = (Some(next), false);
        }
        title
    }

    fn judge(&mut self, next: Next) -> Option<HeldLine> {
        let mut lines = std::mem::take(&mut self.lines);
        self.bytes = 0;
        match (next, self.last) {
            _ if self.is_unknown => {}
            (Next::Nothing, None) => {
                self.is_unknown = true;
                self.report(&lines, unknown(&lines));
            }
            (Next::Line, _) => lines.into_iter().for_each(|held| self.judge_in_list(held)),
            (Next::Block | Next::Nothing, _) => {
                let mut is_last_reported = false;
                for paragraph in lines.chunk_by(|above, below| above.number + 1 == below.number) {
                    // A title that names a rule is weighed with its grid.
                    let has_title = next == Next::Block
                        && paragraph.as_ptr_range().end == lines.as_ptr_range().end;
                    let others = &paragraph[..paragraph.len() - usize::from(has_title)];
                    let rules = others.iter().position(|held| states_a_rule(held.line().text));
                    let data = first_data(paragraph).or(rules.map(|at| {
                        (at, format!("{} {RULES}", quoted(others[at].line().text.trim_ascii())))
                    }));
                    is_last_reported = data.is_some();
                    if let Some((at, cause)) = data {
                        self.report(&paragraph[at..], cause);
                    }
                }
                return lines.pop().filter(|_| !is_last_reported);
            }
        }
        None
    }

    fn judge_in_list(&mut self, held: HeldLine) {
        let text = tidy::plain(held.line().text).trim_ascii().to_vec();
        let count = str::from_utf8(&text).ok().and_then(|text| text.parse().ok());
        if let (Some(count), None, None, ..=9) = (count, self.last, &self.announced, text.len()) {
            self.announced = Some((held, count));
        } else if states_a_rule(&text) {
            self.report(&[held], format!("{} {RULES}", quoted(&text)));
        } else if !is_wording(&text, self.is_in_list()) || data_in(&text).is_some() {
            let cause =
                "one has 81 cells, of 1 to 9 and . or 0 for a blank; put # before a comment";
            self.report(&[held], format!("{} is no puzzle; {cause}", quoted(&text)));
        }
    }

    /// Holds a count in the first line against the records that have come.
    pub fn check_count(&mut self, records: u64) {
        if let Some((held, count)) = self.announced.take().filter(|own| own.1 != records) {
            let cause = format!(
                "{count} is no puzzle, nor the number of records below it, which is {records}"
            );
            self.report(&[held], cause);
        }
    }

    fn report(&mut self, lines: &[HeldLine], cause: String) {
        let first = lines[0].line();
        let text = lines.iter().flat_map(|held| held.raw.iter().copied()).collect();
        self.reports.push((first.error_in(first.text.trim_ascii_start(), cause), text));
    }
}

/// What to say of an input in which nothing is known.
fn unknown(lines: &[HeldLine]) -> String {
    let first = lines[0].line().text.trim_ascii();
    let rest = if lines.len() > 1 { ", nor is the text after it" } else { "" };
    let guess = match first_data(lines) {
        _ if lines.iter().any(|held| held.raw.starts_with(b"p cnf ")) => {
            "this seems to be DIMACS CNF, which cannot be read"
        }
        Some((0, cause)) if !first.contains(&b' ') => return cause,
        _ if first.starts_with(b"|") || first.contains(&b' ') => {
            "put # before a comment, or use --from dlx for an exact cover"
        }
        _ => "one has 81 cells, of 1 to 9 and . or 0 for a blank; put # before a comment",
    };
    format!("{} is no puzzle{rest}; {guess}", quoted(first))
}

/// Whether a line among puzzles is a sentence, a statistic or, above them, a title.
fn is_wording(text: &[u8], is_in_list: bool) -> bool {
    let is_word = |word: &&[u8]| {
        word.iter().filter(|c| c.is_ascii_alphabetic() || !c.is_ascii()).count() >= 2
    };
    let words = text.split(u8::is_ascii_whitespace).filter(is_word).count();
    let is_capital = text.first().is_some_and(|c| c.is_ascii_uppercase() || !c.is_ascii());
    let is_statistic = is_capital && words > 0 && memchr::memmem::find(text, b": ").is_some();
    let is_sentence = words >= 3 && matches!(text, [.., b'.' | b':' | b'!']);
    let is_title = !is_in_list && is_capital && text.contains(&b' ') && words > 0;
    (is_statistic || is_sentence || is_title) && !holds_cells(text)
}

/// Where a paragraph starts to be shaped like data, and what to say of it.
fn first_data(lines: &[HeldLine]) -> Option<(usize, String)> {
    let texts = Vec::from_iter(lines.iter().map(|held| tidy::plain(held.line().text)));
    let widths = Vec::from_iter(texts.iter().map(|text| width(text)));
    (0..texts.len()).find_map(|at| {
        let is_grid = widths[at..].first_chunk::<ROWS_OF_A_SHAPE>().is_some_and(|run| run[0].is_some() && run.iter().all(|own| *own == run[0]));
        let grid = "is shaped like a grid, but cannot be read as one: use digits and . for a blank, or give --alphabet. If it maps cages or regions, those are not enforced";
        let cause = if is_grid { grid } else { data_in(&texts[at])? };
        Some((at, format!("{} {cause}", quoted(texts[at].trim_ascii()))))
    })
}

/// The cells that a line would have as a row. Lines of numbers alone all count as 0.
fn width(text: &[u8]) -> Option<usize> {
    let words =
        Vec::from_iter(text.split(|c| b" \t,;|".contains(c)).filter(|word| !word.is_empty()));
    let symbols = |word: &&[u8]| tidy::text(word).chars().count();
    let is_even = words.iter().all(|word| symbols(word) == symbols(&words[0]));
    let width = match words.len() {
        0 => return None,
        _ if words.iter().all(|word| word.iter().all(u8::is_ascii_digit)) => return Some(0),
        4.. if words.iter().all(|word| symbols(word) <= 2) => words.len(),
        _ if is_even && words.len() <= 4 => words.iter().map(symbols).sum(),
        _ => return None,
    };
    (4..=36).contains(&width).then_some(width)
}

const RULES: &str =
    "seems to give rules, which are not enforced in this form; put # before it if it is a comment";

/// Whether a sentence says that a rule applies, or a heading announces cages.
fn states_a_rule(text: &[u8]) -> bool {
    let text = text.trim_ascii().to_ascii_lowercase();
    let has = |word: &str| memchr::memmem::find(&text, word.as_bytes()).is_some();
    rule_word(&text).is_some()
        && (["rule", "appl", "variant:", "constraint"].into_iter().any(has)
            || text.ends_with(b"cages:"))
}

/// What to say of a line that holds cells or rules.
fn data_in(text: &[u8]) -> Option<&'static str> {
    /// More cells than a date, a time or a telephone number has.
    const MANY_CELLS: usize = 30;
    let mut words = text.split(|c| b" \t,;".contains(c));
    let sums =
        words.clone().filter(|word| matches!(word, [_, b'=' | b':', b'0'..=b'9', ..])).count();
    let cells = text.iter().filter(|&&c| c.is_ascii_digit() || c == b'.').count();
    let is_cage =
        text.trim_ascii().first().is_some_and(u8::is_ascii_digit) && !text.contains(&b'-');
    if sums >= 3
        || (cell_names(text) >= 2
            && (is_cage && !text.iter().any(|c| b"aeiou".contains(c)) || rule_word(text).is_some()))
    {
        Some(RULES)
    } else if holds_cells(text)
        || text.iter().any(u8::is_ascii_digit)
            && (cells > MANY_CELLS.max(text.len() / 2)
                || words.any(|word| word.len() > 75 && side_of(word.len()).is_some()))
    {
        Some("seems to hold cells, but cannot be read as a puzzle")
    } else {
        None
    }
}
