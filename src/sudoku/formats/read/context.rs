//! What the forms share while an input is read, and where they put their records.

use std::collections::VecDeque;

use super::dialect::Dialect;
use super::prose::{Next, Prose};
use super::record::Record;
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
    /// The record of a `[Puzzle]` section, to which later sections may add.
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
    pub fn push_line(&mut self, mut record: Record, raw: &[u8]) {
        self.settle_prose(Next::Line);
        if self.dialect.keeps_text {
            record.extras().text = raw.to_vec();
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

    /// Reports a `# rules=` comment that no grid has followed.
    pub fn refuse_note(&mut self) {
        if let Some((held, _)) = self.note.take() {
            let cause = "these rules are not applied: a comment gives rules only to a grid below it; put them after each puzzle, or use --variant";
            self.release();
            self.ready.push_back(Record::invalid(held.line().error(cause)));
        }
    }
}

/// What a player has filled in is left out under this name.
pub(crate) const ENTRIES: &str = "a player's entries";
