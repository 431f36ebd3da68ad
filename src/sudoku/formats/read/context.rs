//! The state that all forms share while an input is read, and the queue through which records leave.

use std::collections::VecDeque;

use super::between::{Below, Between, LooseKind, Neighbours, Placement};
use super::dialect::Dialect;
use super::judge::{Entry, Finding, Label};
use super::record::Record;
use crate::text::{HeldLine, Line, ParseError};

#[derive(Default)]
pub(crate) struct Context {
    pub dialect: Dialect,
    pub between: Between,
    /// An entry to which the text below it, or a labelled solution, may still add.
    held: Option<Entry>,
    ready: VecDeque<Record>,
    /// Whether the last record is a line that was answered at once and may have a solution to come.
    follows_unlabelled_puzzle: bool,
    /// Lines that a form has held, and has found to belong to another form.
    pub given_back: Vec<HeldLine>,
    /// The last line that was held as a part of a Samurai, and was none.
    pub last_line_of_no_samurai: u64,
    /// Whether a grid has had too few or too many rows, and no later one has stood by itself.
    pub has_lost_grid_boundary: bool,
    /// What shows that the input is cut short, although it has ended as usual.
    pub lost_end: Option<ParseError>,
    /// Whether no line is left, so that the open form is ended by the end of the input.
    pub is_ending: bool,
    /// Whether any form has claimed a line.
    pub has_begun: bool,
}

impl Context {
    /// Adds a record, with what the lines above it say.
    #[inline]
    pub fn push(&mut self, mut entry: Entry, placement: Placement) {
        self.settle(Below::Record(&mut entry, placement));
        let is_solution = entry.label == Some(Label::Solution) && entry.is_full();
        let is_section = entry.label == Some(Label::SolutionSection)
            || (entry.label == Some(Label::State) && entry.puzzle().is_some());
        if let Some(held) = &mut self.held
            && (is_section || (is_solution && !held.is_full()))
        {
            held.absorb(entry);
            return;
        }
        self.release();
        if is_solution && self.follows_unlabelled_puzzle {
            let cause =
                "this solution cannot be compared with the puzzle above; put both on one line";
            entry.kept().puzzle = Err(ParseError::new(entry.line(), None, cause));
        }
        let is_held = placement == Placement::Block || entry.label == Some(Label::Puzzle);
        self.follows_unlabelled_puzzle = placement == Placement::Line && !is_held && !is_solution;
        if is_held {
            self.held = Some(entry);
        } else {
            self.queue(entry);
        }
    }

    /// Adds a line that is no part of a record.
    pub fn add_loose(&mut self, line: Line<'_>, kind: LooseKind) {
        self.between.add_text(line, kind);
        // In a list each line is answered as it comes.
        if self.between.is_full() || (kind == LooseKind::Words && self.between.settles_at_once()) {
            self.settle(Below::NotYetRead);
        }
    }

    /// The record that waits for what follows it, if one does.
    pub fn held(&mut self) -> Option<&mut Entry> {
        self.held.as_mut()
    }

    /// Reports the lines that have come since the last record, or gives them to their records.
    #[inline]
    fn settle(&mut self, below: Below<'_>) {
        let above = self.held.as_mut();
        self.between.settle(Neighbours { above, below, dialect: &self.dialect });
        self.queue_reports();
    }

    #[inline]
    fn queue_reports(&mut self) {
        if !self.between.reports.is_empty() {
            self.release();
            for report in std::mem::take(&mut self.between.reports) {
                self.queue(report);
            }
        }
    }

    /// Answers the record that waits, with what is known by now.
    #[inline]
    fn release(&mut self) {
        // The first test spares moving a large entry when there is none.
        if self.held.is_some()
            && let Some(held) = self.held.take()
        {
            self.queue(held);
        }
    }

    /// Answers a grid that waits, unless it is called a puzzle and so may have a solution to come.
    pub fn release_grid(&mut self) {
        if self.held.as_ref().is_some_and(|held| held.label.is_none()) {
            self.release();
        }
    }

    #[inline]
    fn queue(&mut self, entry: Entry) {
        let record = entry.into_record(&mut self.dialect);
        if let Ok(puzzle) = record.puzzle() {
            self.between.remember(puzzle.rules());
        }
        self.ready.push_back(record);
    }

    /// Ends a complete input of which `returned` records have been taken.
    pub fn finish(&mut self, returned: u64) {
        self.settle(Below::EndOfInput);
        self.release();
        self.between.report_unclaimed();
        self.between.check_announced_count(returned + self.ready.len() as u64);
        self.queue_reports();
    }

    /// Ends an input that breaks off. The record that waits may lack rules that were to follow.
    pub fn break_off(&mut self) {
        if let Some(held) = &mut self.held {
            held.add(Finding::of_layout("whatever followed it, where the input breaks off"));
        }
        self.release();
    }

    #[inline]
    pub fn next_record(&mut self) -> Option<Record> {
        self.ready.pop_front()
    }

    /// Whether the record that is being made is the first, and ends the input.
    pub fn has_only_this_record(&self) -> bool {
        self.is_ending && !self.between.has_had_a_record()
    }

    pub fn has_record(&self) -> bool {
        !self.ready.is_empty()
    }

    /// The record that was made last, unless it has been taken.
    pub fn last_record(&self) -> Option<&Record> {
        self.ready.back()
    }

    /// Whether the next line is free of all that has come before it.
    #[inline]
    pub fn has_nothing_waiting(&self) -> bool {
        self.held.is_none() && self.between.is_empty()
    }

    /// Ends the record that waits, since what follows is known to add nothing to it.
    pub fn start_afresh(&mut self) {
        self.release();
        self.has_lost_grid_boundary = false;
    }
}
