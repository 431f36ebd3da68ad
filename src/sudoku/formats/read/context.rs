//! What the forms share while an input is read, and where they put their records.

use std::collections::VecDeque;

use super::dialect::Dialect;
use super::prose::{Next, Prose};
use super::record::Record;
use super::values::cells::is_like_cells;
use super::values::names::{Role, role};
use crate::text::HeldLine;

/// The part of an .sdk file that the next record is.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Section {
    Puzzle,
    State,
    Solution,
}

#[derive(Default)]
pub(crate) struct Context {
    pub dialect: Dialect,
    pub ready: VecDeque<Record>,
    pub prose: Prose,
    /// A `# rules=` comment that waits for its grid.
    pub note: Option<(HeldLine, String)>,
    pub section: Option<Section>,
    /// A record to which a later section or a labelled solution may add.
    pub held: Option<Record>,
    /// Lines that a form has held, and has found not to be its own.
    pub given_back: Vec<HeldLine>,
    /// Whether a grid has had too few or too many rows, and no later one has stood by itself.
    pub is_adrift: bool,
    /// Whether any form has claimed a line.
    pub has_begun: bool,
}

impl Context {
    /// Adds a record that is one line of a list.
    pub fn push_line(&mut self, mut record: Record, raw: &[u8], may_be_labelled: bool) {
        self.settle_prose(Next::Line);
        if self.dialect.keeps_text {
            record.extras().text = raw.to_vec();
        }
        match record.id().filter(|id| may_be_labelled && id.len() < 12).map(str::to_owned) {
            Some(label) => self.push_labelled(record, &label, false),
            None => self.push(record),
        }
    }

    /// Adds a record whose title may call it a puzzle, or the solution of the one before.
    pub fn push_labelled(&mut self, mut record: Record, label: &str, is_block: bool) {
        let is_full = record.puzzle().is_ok_and(|own| !own.givens().values().contains(&0));
        match role(label) {
            _ if self.section.is_some() => {}
            Role::Solution if is_full && self.held.is_some() => {
                self.section = Some(Section::Solution)
            }
            Role::Solution if is_full => {
                let warning = "this solution is read as a puzzle, and not compared with the one above; put both on one line";
                record.extras().warnings.push(warning.into());
            }
            _ if is_full => {}
            Role::Puzzle(_) => self.section = Some(Section::Puzzle),
            _ => self.section = (is_block && self.dialect.looks_ahead).then_some(Section::Puzzle),
        }
        self.push(record);
    }

    /// Judges the prose above a record, and returns its last line if that is decoration.
    pub fn settle_prose(&mut self, next: Next) -> Option<HeldLine> {
        let title = self.prose.settle(next);
        self.report_prose();
        title
    }

    pub fn report_prose(&mut self) {
        for (error, text) in std::mem::take(&mut self.prose.reports) {
            let mut record = Record::invalid(error);
            if self.dialect.keeps_text {
                record.extras().text = text;
            }
            self.release();
            self.ready.push_back(record);
        }
    }

    #[inline]
    pub fn push(&mut self, record: Record) {
        match (self.section.take(), &mut self.held) {
            (Some(Section::State), Some(held)) => {
                if record.puzzle().ok() != held.puzzle().ok() {
                    held.leave_out(ENTRIES);
                }
            }
            (Some(Section::Solution), Some(held)) => {
                // Without its label it would read back as a puzzle.
                if self.dialect.keeps_text && record.id().is_some() {
                    held.extras().text.extend(record.text());
                }
                held.state(record.puzzle.map(|own| own.givens))
            }
            (Some(Section::State | Section::Solution), None) => {}
            (section, _) => {
                self.release();
                if section.is_some() {
                    self.held = Some(record)
                } else {
                    self.ready.push_back(record)
                }
            }
        }
    }

    #[inline]
    pub fn release(&mut self) {
        if self.held.is_some() {
            self.ready.extend(self.held.take());
        }
    }

    /// Reports a `# rules=` comment that no grid has followed, unless it has a puzzle of its own.
    pub fn refuse_note(&mut self) {
        let has_puzzle = |held: &HeldLine| {
            let words = held.raw.split(|byte| b"# \t,;".contains(byte));
            words.take_while(|word| !word.starts_with(b"rules=")).any(is_like_cells)
        };
        if let Some((held, _)) = self.note.take().filter(|note| !has_puzzle(&note.0)) {
            let cause = "these rules are not applied: a comment gives rules only to a grid just below it; put them after each puzzle, or use --variant";
            self.release();
            self.ready.push_back(Record::invalid(held.line().error(cause)));
        }
    }
}

/// What a player has filled in is left out under this name.
pub(crate) const ENTRIES: &str = "a player's entries";
