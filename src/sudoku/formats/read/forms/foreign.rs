//! What is known to be something else, so that it is one error and never a verdict.

use super::{Detected, Form, Start};
use crate::sudoku::formats::read::between::Placement;
use crate::sudoku::formats::read::context::Context;
use crate::sudoku::formats::read::judge::Entry;
use crate::sudoku::formats::read::tidy;
use crate::text::{HeldLine, Line, Message, ParseError, Remedy};

/// The lines that are weighed before zeros and ones are taken for a matrix.
const MOST_LINES: usize = 64;

pub(super) fn detect(start: &Start<'_>, context: &mut Context) -> Detected {
    let text = start.text.trim_ascii();
    if !context.has_begun
        && let Some(cause) = foreign_language(text)
    {
        return Some(Box::new(Foreign { cause: Some(cause) }));
    }
    let may_be_matrix = !context.has_begun
        && context.dialect.format.is_none()
        && is_binary(text)
        && text.contains(&b'1');
    if may_be_matrix { Some(Box::new(ZerosAndOnes::default())) } else { None }
}

/// What to say of a line that only a file for another kind of program has.
fn foreign_language(text: &[u8]) -> Option<&'static str> {
    if text.starts_with(b"p cnf ") {
        Some("this seems to be DIMACS CNF, which cannot be read")
    } else if text == b"data;" || (text.starts_with(b"param ") && text.contains(&b':')) {
        Some(
            "this seems to be data for AMPL or MathProg, which cannot be read; copy the rows of the grid without their labels",
        )
    } else {
        None
    }
}

/// The rest of an input that is in another language.
struct Foreign {
    /// The error, until it has been reported.
    cause: Option<&'static str>,
}

impl Form for Foreign {
    fn take(&mut self, line: Line<'_>, context: &mut Context) -> Result<bool, ParseError> {
        if let Some(cause) = self.cause.take() {
            context.between.clear();
            context.push(Entry::invalid(line.error(cause)), Placement::Part);
        }
        Ok(true)
    }
}

fn is_binary(text: &[u8]) -> bool {
    text.iter().all(|byte| b"01 \t,;".contains(byte))
}

/// Lines of zeros and ones at the start of an input: a matrix, or sparse puzzles or rows.
#[derive(Default)]
struct ZerosAndOnes {
    lines: Vec<HeldLine>,
    is_reported: bool,
    has_met_other_text: bool,
}

impl ZerosAndOnes {
    /// Most puzzles have other values, and hardly any is all ones in a row.
    fn is_matrix(&self) -> bool {
        let ones = |held: &HeldLine| held.raw.iter().filter(|&&byte| byte == b'1').count();
        let rows = self.lines.iter().filter(|held| ones(held) > 0).count();
        let is_puzzle = |held: &HeldLine| held.line().text.len() == 81;
        rows >= 2
            && self.lines.iter().any(|held| ones(held) >= 2)
            && !self.lines.iter().all(is_puzzle)
    }

    fn report(&mut self, context: &mut Context) {
        let cause = Message::from("this is only zeros and ones: give ")
            .remedy(Remedy::Format(vec!["matrix"]))
            .text(" for an exact cover, or ")
            .remedy(Remedy::Format(vec!["line", "grid"]))
            .text(" for Sudoku");
        let mut entry = Entry::invalid(self.lines[0].line().error(cause));
        if context.dialect.keeps_text {
            for held in &self.lines {
                entry.kept().append_text(&held.raw);
            }
        }
        context.between.take_last_words();
        context.push(entry, Placement::Line);
        self.is_reported = true;
    }
}

impl Form for ZerosAndOnes {
    fn take(&mut self, line: Line<'_>, context: &mut Context) -> Result<bool, ParseError> {
        self.has_met_other_text = !is_binary(&tidy::plain(line.text));
        if !self.has_met_other_text && !self.is_reported {
            if self.lines.len() < MOST_LINES {
                self.lines.push(HeldLine::of(line));
            } else if self.is_matrix() {
                self.report(context);
            } else {
                return Ok(false);
            }
        }
        Ok(!self.has_met_other_text)
    }

    fn end(&mut self, context: &mut Context) {
        if self.is_reported {
            return;
        }
        if !self.has_met_other_text && self.is_matrix() {
            self.report(context);
        } else {
            context.given_back = std::mem::take(&mut self.lines);
        }
    }
}
