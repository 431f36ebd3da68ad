//! The one judge of all that a form does not read as the puzzle.
//!
//! A form makes an [`Entry`] of the puzzle that it finds, and hands it every other piece of the
//! record. Each piece is known to be harmless, or it is a [`Finding`]. The entry becomes a
//! [`Record`] only through its [verdict], where each finding is enforced, refused or left out.

pub(super) mod drawings;
pub(super) mod fields;
mod finding;
pub(super) mod frame;
mod grids;
mod line;
mod names;
mod prose;
mod quick;
pub(super) mod text;
mod verdict;

pub(crate) use finding::{ENTRIES, Finding, Kind, LABELS, REMARKS, SHADING};
pub(crate) use line::separated_words;
pub(crate) use quick::is_plainly_harmless;
pub(crate) use text::Place;

use grids::SecondGrid;

use super::dialect::Dialect;
use super::record::Record;
use super::syntax::brackets;
use super::syntax::roles::{Role, is_about_its_record, role};
use crate::sudoku::grid::Grid;
use crate::sudoku::model::Puzzle;
use crate::text::{Message, ParseError};

/// What a title or a heading calls the grid below it.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Label {
    Puzzle,
    /// A player's position in the puzzle above.
    State,
    /// A full grid with this title is the solution of the puzzle above.
    Solution,
    /// Whatever stands under this heading is the solution of the puzzle above.
    SolutionSection,
}

impl Label {
    pub fn of(title: &str) -> Option<Self> {
        match role(title) {
            Role::Puzzle(_) => Some(Self::Puzzle),
            Role::Solution => Some(Self::Solution),
            _ => None,
        }
    }
}

/// A record on its way: the puzzle as a form has read it, and what the judge has found beside it.
pub(crate) struct Entry {
    record: Record,
    findings: Vec<Finding>,
    /// Stated solutions after the first.
    more_solutions: Vec<Result<Grid, ParseError>>,
    pub label: Option<Label>,
}

impl Entry {
    #[inline]
    pub fn new(line: u64, puzzle: Result<Puzzle, ParseError>) -> Self {
        let record = Record::new(line, puzzle);
        Self { record, findings: Vec::new(), more_solutions: Vec::new(), label: None }
    }

    pub fn invalid(error: ParseError) -> Self {
        Self::new(error.line(), Err(error))
    }

    pub fn line(&self) -> u64 {
        self.record.line()
    }

    #[inline]
    pub fn puzzle(&self) -> Option<&Puzzle> {
        self.record.puzzle().ok()
    }

    /// Whether it is a grid without a blank.
    pub fn is_full(&self) -> bool {
        self.puzzle().is_some_and(|puzzle| !puzzle.givens().values().contains(&0))
    }

    /// The record, for setting its id, other fields and bytes. These say nothing about the puzzle.
    #[inline]
    pub fn kept(&mut self) -> &mut Record {
        &mut self.record
    }

    pub fn add(&mut self, finding: Finding) {
        self.findings.push(finding);
    }

    pub fn add_all(&mut self, findings: impl IntoIterator<Item = Finding>) {
        self.findings.extend(findings);
    }

    /// Judges text without a key.
    #[inline]
    pub fn judge_text(&mut self, text: &[u8], place: Place) {
        if !is_plainly_harmless(text) {
            self.findings.extend(text::findings(text, place));
        }
    }

    /// Judges a named value. Returns whether it has gone into the puzzle or its stated solution, so
    /// that it need not be kept as a field.
    #[inline]
    pub fn judge_field(&mut self, name: &str, role: Role, value: &[u8], dialect: &Dialect) -> bool {
        let is_free = matches!(role, Role::Described | Role::Other);
        // A longer word may be a grid.
        let is_words = value.len() < 16
            || (value.len() < 36 && value.contains(&b' ') && value[0].is_ascii_alphabetic());
        if role == Role::Id
            || (is_free && is_words && !value.starts_with(b"{") && is_plainly_harmless(value))
        {
            return false;
        }
        let is_ignored = dialect.ignores(name);
        match role {
            Role::Solution if is_ignored => return false,
            Role::Solution => {
                let has_solutions = self.state_solutions(value);
                if has_solutions {
                    return true;
                }
            }
            Role::Other | Role::Puzzle(_) if !is_ignored => {
                if let Some(second_grid) = self.judge_second_grid(name, value, dialect) {
                    return second_grid == SecondGrid::Solution;
                }
            }
            _ => {}
        }
        if !is_ignored
            && let Some(members) = brackets::members(value)
            && is_about_its_record(name)
            && members.iter().all(|member| member.key.is_some())
        {
            self.judge_members(&members, dialect);
            return false;
        }
        let findings = fields::findings(name, role, value);
        let is_enforced = findings.iter().all(|finding| matches!(finding.kind, Kind::Rule(_)));
        if is_ignored && !findings.is_empty() {
            self.add(Finding::of_key(name, Kind::NoRule));
            return role == Role::LeftOut;
        }
        self.findings.extend(findings);
        // A rule string and the names of what is left out are written anew with the puzzle.
        role == Role::LeftOut || (is_enforced && name.eq_ignore_ascii_case("rules"))
    }

    /// Judges the keys of an object such as `metadata` as keys of the record.
    fn judge_members(&mut self, members: &[brackets::Member<'_>], dialect: &Dialect) {
        for member in members {
            let name = member.name();
            let value = brackets::content(member.value);
            self.findings.extend(fields::of_name(&name));
            if is_about_its_record(&name) {
                self.findings.extend(fields::findings(&name, Role::Other, &value));
            } else {
                self.judge_field(&name, role(&name), &value, dialect);
            }
        }
    }

    /// Takes a stated solution, or the reason why it cannot be read.
    #[inline]
    pub fn state_solution(&mut self, solution: Result<Grid, Message>) {
        match solution {
            Ok(grid) if self.record.solution.is_none() => self.record.solution = Some(grid),
            Ok(grid) => self.more_solutions.push(Ok(grid)),
            Err(cause) => {
                let error = ParseError::new(self.line(), None, cause);
                self.more_solutions.push(Err(error));
            }
        }
    }

    /// Takes in a later entry that is the solution of this one, or a player's position in it.
    pub fn absorb(&mut self, later: Self) {
        if later.label == Some(Label::State) {
            if later.puzzle() != self.puzzle() {
                self.add(Finding::of_key(ENTRIES, Kind::NoRule));
            }
        } else {
            let stated = later.record.puzzle().map(|puzzle| puzzle.givens().clone());
            self.state_solution(stated.map_err(|error| error.message().clone()));
        }
        self.record.append_text(later.record.text());
        if !later.record.header().is_empty() {
            self.record.prepend_header(later.record.header());
        }
        self.findings.extend(later.findings);
    }
}
