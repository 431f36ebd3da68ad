//! The text of Interactive Sudoku Solver: one puzzle on many lines, or a puzzle on each.
//!
//! Lines that follow each other are one puzzle, as they are to that program, across blank lines and
//! comments too. Only a line that starts with `.Shape`, after another that did, starts the next.
//! Lines that look like a list of whole puzzles are refused, unless the caller has said which it is.

use super::one_line::{self, OneLine};
use super::{Detected, Form, Start};
use crate::sudoku::formats::read::between::{LooseKind, Placement};
use crate::sudoku::formats::read::context::Context;
use crate::sudoku::formats::read::dialect::{Dialect, Format, LONGEST_RECORD_MIB};
use crate::sudoku::formats::read::judge::{Entry, Finding, Place, text};
use crate::sudoku::formats::read::syntax::cells::is_like_cells;
use crate::sudoku::formats::read::syntax::roles::Role;
use crate::sudoku::formats::read::tidy;
use crate::sudoku::formats::read::values::iss;
use crate::text::{HeldLine, Line, Message, ParseError, Remedy};

/// With this many rules and givens, a line may be a whole puzzle.
const WHOLE: usize = 6;

/// How to say whether some lines are one puzzle or many.
fn choice_of_format() -> Message {
    Message::default()
        .remedy(Remedy::Format(vec!["iss"]))
        .text(" reads them as one, and ")
        .remedy(Remedy::Format(vec!["line"]))
        .text(" as one each")
}

fn without_spaces(text: &[u8]) -> Vec<u8> {
    text.iter().copied().filter(|byte| !byte.is_ascii_whitespace()).collect()
}

/// Whether a line starts with a type, or with givens.
fn is_start(text: &[u8]) -> bool {
    let dots = text.iter().take_while(|&&byte| byte == b'.').count();
    if dots == 0 {
        return false;
    }
    let part = &text[dots..];
    if matches!(part, [b'~', b'R' | b'r' | b'V', ..]) {
        return true;
    }
    if !part.first().is_some_and(u8::is_ascii_uppercase) {
        return false;
    }
    let name_length = part.iter().take_while(|symbol| symbol.is_ascii_alphabetic()).count();
    let (name, after_name) = part.split_at(name_length);
    let is_word = name.iter().filter(|letter| letter.is_ascii_lowercase()).count() >= 4
        && matches!(after_name.trim_ascii_start(), [] | [b'.', ..])
        && !is_like_cells(text);
    // `And`, `Or` and `End` are too short to count as words.
    let is_group = matches!(name, [b'A' | b'O' | b'E', b'n', b'd'] | [b'A' | b'O' | b'E', b'r'])
        && matches!(after_name.trim_ascii_start(), [] | [b'.', b'A'..=b'Z' | b'~', ..]);
    let has_arguments = after_name.starts_with(b"~") || memchr::memmem::find(part, b"~R").is_some();
    is_word || is_group || has_arguments
}

/// Whether a line may be the rest of a string that was wrapped.
fn is_piece(text: &[u8]) -> bool {
    let is_plain =
        text.iter().all(|byte| byte.is_ascii_alphanumeric() || b"~._-%= ".contains(byte));
    let is_end_of_cell = text.len() < 4 && text.last().is_some_and(u8::is_ascii_hexdigit);
    is_plain && (text.contains(&b'~') || text.starts_with(b"_") || is_end_of_cell)
}

pub(super) fn detect(start: &Start<'_>, context: &mut Context) -> Detected {
    is_start(start.text.trim_ascii()).then(|| match context.dialect.format {
        Some(Format::Line) => OneLine::read_by(read_line),
        _ => Box::new(IssText::default()),
    })
}

fn read_line<'a>(line: Line<'a>, dialect: &mut Dialect) -> (Entry, &'a [u8]) {
    (iss::read(line.number, line.text, dialect), line.text)
}

/// How many parts and givens a line has.
#[derive(Clone, Copy, Default)]
struct LineSize {
    parts: usize,
    givens: usize,
}

impl LineSize {
    fn of(text: &[u8]) -> Self {
        let parts = text.split(|&byte| byte == b'.').filter(|part| !part.is_empty());
        let givens = parts.clone().filter(|part| part.starts_with(b"~")).flatten();
        Self { parts: parts.count(), givens: givens.filter(|&&byte| byte == b'~').count() }
    }

    fn is_whole(self) -> bool {
        self.parts + self.givens >= WHOLE
    }

    /// Whether both lines look like whole puzzles, as no two lines of one puzzle with a part on each do.
    fn rivals(self, other: Self) -> bool {
        let are_alike = self.parts.max(other.parts) > 1 || self.givens.min(other.givens) > 0;
        self.is_whole() && other.is_whole() && are_alike
    }
}

#[derive(Default)]
struct IssText {
    first_line: u64,
    text: Vec<u8>,
    raw: Vec<u8>,
    solution: Option<Vec<u8>>,
    /// What its comments and rule strings say.
    findings: Vec<Finding>,
    /// The comments since the last line of the puzzle. They may be about the next record.
    comments: Vec<HeldLine>,
    comment_bytes: usize,
    /// The size of the line before, unless it was blank or a comment.
    last: Option<LineSize>,
    /// How many lines could be a whole puzzle, and how many could by their givens alone.
    whole_lines: usize,
    lines_of_givens: usize,
    may_be_list: bool,
}

impl Form for IssText {
    fn take(&mut self, line: Line<'_>, _: &mut Context) -> Result<bool, ParseError> {
        let whole = tidy::plain(line.text);
        let whole = whole.trim_ascii();
        let last = self.last.take();
        if matches!(whole, [] | [b'#', ..]) {
            self.comments.push(HeldLine::of(line));
            self.comment_bytes += line.raw.len();
        } else {
            let head = one_line::head(whole);
            let goes_on = self.take_text(head.trim_ascii(), last);
            if !goes_on {
                return Ok(false);
            }
            self.findings.extend(text::findings(&whole[head.len()..], Place::Remark));
            self.take_comments();
            if self.raw.is_empty() {
                self.first_line = line.number;
            }
            self.raw.extend(line.raw);
        }
        if self.raw.len() + self.comment_bytes > LONGEST_RECORD_MIB << 20 {
            let cause = format!("this puzzle is past the limit of {LONGEST_RECORD_MIB} MiB");
            return Err(line.error(cause));
        }
        Ok(true)
    }

    fn end(&mut self, context: &mut Context) {
        let is_unsaid = context.dialect.format != Some(Format::Iss);
        let mut entry = if is_unsaid && (self.may_be_list || self.lines_of_givens > 1) {
            let cause = Message::from("these lines could be one puzzle or many: ")
                .append(&choice_of_format());
            Entry::invalid(ParseError::new(self.first_line, None, cause))
        } else {
            iss::read(self.first_line, &self.text, &mut context.dialect)
        };
        if is_unsaid && self.whole_lines > 1 {
            let name =
                format!("whether its lines are one puzzle ({})", choice_of_format().as_str());
            entry.add(Finding::of_layout(&name));
        }
        entry.add_all(self.findings.drain(..));
        if let Some(solution) = &self.solution {
            entry.judge_field("solution", Role::Solution, solution, &context.dialect);
        }
        if context.dialect.keeps_text {
            entry.kept().append_text(&self.raw);
        }
        context.push(entry, Placement::Block);
        for comment in &self.comments {
            if comment.raw.trim_ascii().is_empty() {
                context.between.has_gap = true;
            } else {
                context.add_loose(comment.line(), LooseKind::Comment);
            }
        }
    }
}

impl IssText {
    /// Returns whether the text goes on with this puzzle.
    fn take_text(&mut self, text: &[u8], last: Option<LineSize>) -> bool {
        match text {
            [b'=', cells @ ..] if is_like_cells(cells.trim_ascii()) && self.solution.is_none() => {
                self.solution = Some(cells.trim_ascii().to_vec());
                return true;
            }
            _ if text.starts_with(b".Shape~") && self.text.starts_with(b".Shape~") => return false,
            _ if is_start(text) => {
                let size = LineSize::of(text);
                self.may_be_list |= last.is_some_and(|last| last.rivals(size));
                if size.is_whole() && size.parts > 1 {
                    self.whole_lines += 1;
                }
                if size.givens >= WHOLE {
                    self.lines_of_givens += 1;
                }
                self.last = Some(size);
            }
            _ if is_piece(text) && (last.is_some() || text.starts_with(b"~")) => {
                self.last = Some(LineSize::default());
            }
            _ => return false,
        }
        self.text.extend(without_spaces(text));
        true
    }

    fn take_comments(&mut self) {
        for comment in self.comments.drain(..) {
            self.findings.extend(text::findings(comment.line().text, Place::Comment));
            self.raw.extend(comment.raw);
        }
        self.comment_bytes = 0;
    }
}
