//! The lines between records: titles, comments, prose and damaged puzzles.
//!
//! They are held until the next record shows where they stand. Then those that are shaped like data
//! are reported as [`damage`], and what the judge has found in the others goes to its [`owners`].

mod damage;
mod loose;
mod owners;
mod shapes;

pub(crate) use loose::Sort;

use super::dialect::Dialect;
use super::judge::{Entry, Finding, Place, text};
use crate::sudoku::rules::Rules;
use crate::text::{HeldLine, Line, Message, ParseError};
use loose::LooseLine;

/// How much is held before it is settled without knowing what follows.
const MOST_LINES: usize = 200;
const MOST_BYTES: usize = 1 << 16;
/// More would name nothing new in an answer.
const MOST_STANDING: usize = 20;

/// How a record stands in its input.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Shape {
    /// One line of a list. Programs count on an answer for each line there.
    Line,
    /// A grid or an array on lines of its own. It waits for the text below it.
    Block,
    /// A part of a table or a document.
    Part,
}

/// The records on either side of the lines.
pub(super) struct Neighbours<'a> {
    /// The record above, if it still waits for what follows it.
    pub above: Option<&'a mut Entry>,
    pub below: Option<(&'a mut Entry, Shape)>,
    /// Whether the input ends here.
    pub is_end: bool,
    pub dialect: &'a Dialect,
}

impl Neighbours<'_> {
    fn has_block_below(&self) -> bool {
        matches!(self.below, Some((_, Shape::Block)))
    }
}

#[derive(Default)]
pub(crate) struct Between {
    lines: Vec<LooseLine>,
    bytes: usize,
    /// Whether a blank line has come since the last record or loose line.
    pub has_gap: bool,
    pub keeps_text: bool,
    is_said_to_be_a_list: bool,
    /// The shape of the last record.
    last: Option<Shape>,
    /// The rules of the last record, unless they are the standard ones.
    last_rules: Option<Rules>,
    /// What may be a rule for every later record.
    standing: Vec<Finding>,
    /// The lines of those, until a record has passed them on.
    standing_text: Vec<u8>,
    /// The first comment of those that no record has followed yet.
    unclaimed: Option<HeldLine>,
    /// Whether the input has been reported as an unknown format.
    is_unknown: bool,
    /// A first line that counts the puzzles of a list, and its number.
    announced: Option<(HeldLine, u64)>,
    /// The lines that are errors of their own.
    pub reports: Vec<Entry>,
}

impl Between {
    pub fn add(&mut self, line: Line<'_>, sort: Sort, findings: Vec<Finding>) {
        self.bytes += line.raw.len();
        self.lines.push(LooseLine {
            held: HeldLine::of(line),
            sort,
            follows_gap: std::mem::take(&mut self.has_gap),
            is_fenced_off: false,
            is_reported: false,
            findings,
        });
    }

    pub fn add_text(&mut self, line: Line<'_>, sort: Sort) {
        let findings = match sort {
            Sort::Words => text::findings_of_line(line.text),
            _ => text::findings(line.text, Place::Comment),
        };
        self.add(line, sort, findings);
    }

    /// Notes the start or the end of quoted code.
    pub fn fence(&mut self) {
        self.lines.iter_mut().for_each(|line| line.is_fenced_off = true);
        if self.is_in_list() {
            self.last = Some(Shape::Part);
        }
    }

    /// Takes what follows for a list of lines, as the caller has said.
    pub fn start_list(&mut self) {
        self.is_said_to_be_a_list = true;
    }

    /// Whether a line of words can be settled without knowing what follows.
    pub fn settles_at_once(&self) -> bool {
        self.is_in_list() || self.is_said_to_be_a_list
    }

    pub fn has_had_a_record(&self) -> bool {
        self.last.is_some()
    }

    pub fn is_in_list(&self) -> bool {
        self.last == Some(Shape::Line)
    }

    pub fn is_full(&self) -> bool {
        self.lines.len() > MOST_LINES || self.bytes > MOST_BYTES
    }

    /// Whether the next record is free of all that has come before it.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.lines.is_empty() && self.standing.is_empty()
    }

    /// The last line that is no comment, if it may be a header.
    pub fn last_words(&self) -> Option<Line<'_>> {
        let last = self.lines.iter().rfind(|line| line.sort == Sort::Words)?;
        (!last.is_fenced_off).then(|| last.held.line())
    }

    pub fn take_last_words(&mut self) -> Option<HeldLine> {
        let at = self.lines.iter().rposition(|line| line.sort == Sort::Words)?;
        Some(self.lines.remove(at).held)
    }

    /// Drops the lines, since they are a part of a foreign format that is reported as a whole.
    pub fn clear(&mut self) {
        self.lines.clear();
    }

    /// Notes the rules that the last record has turned out to have.
    #[inline]
    pub fn remember(&mut self, rules: &Rules) {
        self.last_rules = (!rules.is_standard()).then(|| rules.clone());
    }

    /// Reports each line that is held, or gives it to the record that it is about.
    #[inline]
    pub(super) fn settle(&mut self, mut around: Neighbours<'_>) {
        let mut for_later = Vec::new();
        if !self.lines.is_empty() {
            let mut lines = std::mem::take(&mut self.lines);
            self.bytes = 0;
            self.report_damage(&mut lines, around.below.as_ref().map(|below| below.1));
            for_later = self.assign(lines, &mut around);
        }
        if let Some((entry, shape)) = around.below {
            self.standing.iter().for_each(|finding| entry.add(finding.clone()));
            if !self.standing_text.is_empty() {
                entry.kept().prepend_header(&std::mem::take(&mut self.standing_text));
            }
            self.last = Some(shape);
            self.unclaimed = None;
            self.has_gap = false;
        }
        for_later.iter().for_each(|line| self.let_stand(line));
    }

    fn report_damage(&mut self, lines: &mut [LooseLine], below: Option<Shape>) {
        let said = self.is_said_to_be_a_list.then_some(Shape::Line);
        let Some(shape) = below.or(self.last).or(said) else {
            return self.report_unknown_format(lines);
        };
        if self.is_unknown {
            // These are the last lines of what has been reported.
            self.report_unknown_format(lines);
            self.is_unknown = false;
        }
        for paragraph in lines.chunk_by_mut(|_, next| !next.follows_gap) {
            let is_in_list = |line: &LooseLine| shape == Shape::Line && !line.is_fenced_off;
            for line in paragraph.iter_mut() {
                if line.sort == Sort::Words && !line.is_reported && is_in_list(line) {
                    self.report_if_no_wording(line);
                }
            }
            let others = paragraph.iter().take_while(|line| !is_in_list(line)).count();
            self.report_data(&mut paragraph[..others]);
        }
    }

    /// Makes a line a doubt for all later records.
    fn let_stand(&mut self, line: &LooseLine) {
        let known = self.standing.len();
        for finding in line.findings.iter().map(Finding::weakened) {
            if self.standing.len() < MOST_STANDING && !self.standing.contains(&finding) {
                self.standing.push(finding);
            }
        }
        if self.keeps_text && self.standing.len() > known {
            // A comment needs no mark to read back as it was read.
            let is_as_read = line.sort == Sort::Comment && !line.is_binding();
            let text = if is_as_read { [line.text(), b"\n"].concat() } else { line.to_doubt() };
            self.standing_text.extend(text);
            self.standing_text.push(b'\n');
        }
    }
}

fn error_at_start(line: Line<'_>, cause: Message) -> ParseError {
    line.error_in(line.text.trim_ascii_start(), cause)
}
