//! One line that is no part of any record.

use crate::sudoku::formats::read::judge::{Finding, Kind, Label, text};
use crate::text::HeldLine;

/// What a line is, as far as its syntax says.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum LooseKind {
    Words,
    Comment,
    /// The heading of a section of an .sdk file.
    Heading(Label),
}

pub(super) struct LooseLine {
    pub held: HeldLine,
    pub kind: LooseKind,
    /// Whether a blank line stands above it.
    pub follows_gap: bool,
    /// Whether a code fence has come after it, so that it is no line of the list below.
    pub is_fenced_off: bool,
    /// Whether it is an error of its own.
    pub is_reported: bool,
    pub findings: Vec<Finding>,
}

impl LooseLine {
    pub fn text(&self) -> &[u8] {
        self.held.line().text
    }

    /// Whether it is a comment such as we write above a grid: its rules, or what was left out.
    pub fn is_for_the_next_grid(&self) -> bool {
        let words = text::without_quoted_id(self.text());
        let has_rule_string = text::rule_string_start(words).is_some();
        let (_, names_left_out) = text::split_left_out(words);
        let has_left_out = !names_left_out.is_empty();
        self.kind == LooseKind::Comment && (has_rule_string || has_left_out)
    }

    /// Whether it would change the puzzle that it is about, or have that refused.
    pub fn is_binding(&self) -> bool {
        let binds = |kind: &Kind| matches!(kind, Kind::Rule(_) | Kind::Clue | Kind::Unsupported);
        self.findings.iter().any(|finding| binds(&finding.kind))
    }

    /// The line as a comment that reads back as a doubt, and never as a rule.
    pub fn to_doubt(&self) -> Vec<u8> {
        let words = if self.is_binding() || self.is_reported { &[] } else { self.text() };
        [b"# (left out: remarks) ", words, b"\n"].concat()
    }
}
