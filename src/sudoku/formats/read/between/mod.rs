//! The lines between records: titles, comments, prose and damaged puzzles.
//!
//! They are held until the next record shows where they stand. Then those that are shaped like data
//! are reported as [`damage`], and what the judge has found in the others goes to its [`owners`].

mod damage;
mod loose;
mod owners;
mod shapes;

pub(crate) use loose::LooseKind;

use super::dialect::Dialect;
use super::judge::{Entry, Finding, Place, text};
use crate::sudoku::rules::Rules;
use crate::text::{HeldLine, Line, Message, ParseError};
use loose::LooseLine;

/// How much is held before it is settled without knowing what follows.
const MOST_LINES: usize = 200;
const MOST_BYTES: usize = 1 << 16;
/// The most findings that stand for all later records. More would name nothing new in an answer.
const MOST_STANDING: usize = 20;

/// How a record stands in its input.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Placement {
    /// One line of a list. Programs count on an answer for each line there.
    Line,
    /// A grid or an array on lines of its own. It waits for the text below it.
    Block,
    /// A part of a table or a document.
    Part,
}

/// What follows the lines that are being settled.
pub(super) enum Below<'a> {
    Record(&'a mut Entry, Placement),
    /// The lines are settled without waiting for what follows them.
    NotYetRead,
    EndOfInput,
}

/// The records on either side of the lines.
pub(super) struct Neighbours<'a> {
    /// The record above, if it still waits for what follows it.
    pub above: Option<&'a mut Entry>,
    pub below: Below<'a>,
    pub dialect: &'a Dialect,
}

impl Neighbours<'_> {
    fn placement_below(&self) -> Option<Placement> {
        match self.below {
            Below::Record(_, placement) => Some(placement),
            Below::NotYetRead | Below::EndOfInput => None,
        }
    }

    fn has_block_below(&self) -> bool {
        self.placement_below() == Some(Placement::Block)
    }
}

/// A first line that counts the puzzles of a list.
struct AnnouncedCount {
    line: HeldLine,
    count: u64,
}

#[derive(Default)]
pub(crate) struct Between {
    lines: Vec<LooseLine>,
    bytes: usize,
    /// Whether a blank line has come since the last record or loose line.
    pub has_gap: bool,
    is_said_to_be_a_list: bool,
    /// The placement of the last record.
    last_placement: Option<Placement>,
    /// The rules of the last record, unless they are the standard ones.
    last_rules: Option<Rules>,
    /// What may be a rule for every later record.
    standing: Vec<Finding>,
    /// The lines of the standing findings, until a record has passed them on.
    standing_text: Vec<u8>,
    /// The first comment with rules that no record has followed yet.
    unclaimed: Option<HeldLine>,
    /// Whether the input has been reported as an unknown format.
    is_unknown_format: bool,
    announced: Option<AnnouncedCount>,
    /// The lines that are errors of their own.
    pub reports: Vec<Entry>,
}

impl Between {
    pub fn add(&mut self, line: Line<'_>, kind: LooseKind, findings: Vec<Finding>) {
        self.bytes += line.raw.len();
        self.lines.push(LooseLine {
            held: HeldLine::of(line),
            kind,
            follows_gap: std::mem::take(&mut self.has_gap),
            is_fenced_off: false,
            is_reported: false,
            findings,
        });
    }

    pub fn add_text(&mut self, line: Line<'_>, kind: LooseKind) {
        let findings = match kind {
            LooseKind::Words => text::findings_of_line(line.text),
            _ => text::findings(line.text, Place::Comment),
        };
        self.add(line, kind, findings);
    }

    /// Notes the start or the end of quoted code.
    pub fn note_fence(&mut self) {
        for line in &mut self.lines {
            line.is_fenced_off = true;
        }
        if self.is_in_list() {
            self.last_placement = Some(Placement::Part);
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
        self.last_placement.is_some()
    }

    pub fn is_in_list(&self) -> bool {
        self.last_placement == Some(Placement::Line)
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
        let last = self.lines.iter().rfind(|line| line.kind == LooseKind::Words)?;
        if last.is_fenced_off { None } else { Some(last.held.line()) }
    }

    pub fn take_last_words(&mut self) -> Option<HeldLine> {
        let at = self.lines.iter().rposition(|line| line.kind == LooseKind::Words)?;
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
            self.report_damage(&mut lines, around.placement_below(), around.dialect);
            for_later = self.assign(lines, &mut around);
        }
        if let Below::Record(entry, placement) = around.below {
            for finding in &self.standing {
                entry.add(finding.clone());
            }
            if !self.standing_text.is_empty() {
                entry.kept().prepend_header(&std::mem::take(&mut self.standing_text));
            }
            self.last_placement = Some(placement);
            self.unclaimed = None;
            self.has_gap = false;
        }
        for line in &for_later {
            self.doubt_later_records(line, around.dialect);
        }
    }

    fn report_damage(
        &mut self,
        lines: &mut [LooseLine],
        below: Option<Placement>,
        dialect: &Dialect,
    ) {
        let declared = self.is_said_to_be_a_list.then_some(Placement::Line);
        let Some(placement) = below.or(self.last_placement).or(declared) else {
            self.report_unknown_format(lines, dialect);
            return;
        };
        if self.is_unknown_format {
            // These are the last lines of what has been reported.
            self.report_unknown_format(lines, dialect);
            self.is_unknown_format = false;
        }
        for paragraph in lines.chunk_by_mut(|_, next| !next.follows_gap) {
            let is_in_list = |line: &LooseLine| placement == Placement::Line && !line.is_fenced_off;
            for line in paragraph.iter_mut() {
                if line.kind == LooseKind::Words && !line.is_reported && is_in_list(line) {
                    self.report_unless_wording(line, dialect);
                }
            }
            let before_list = paragraph.iter().take_while(|line| !is_in_list(line)).count();
            self.report_data(&mut paragraph[..before_list], dialect);
        }
    }

    /// Makes a line a doubt for all later records.
    fn doubt_later_records(&mut self, line: &LooseLine, dialect: &Dialect) {
        let known = self.standing.len();
        for finding in line.findings.iter().map(Finding::weakened) {
            if self.standing.len() < MOST_STANDING && !self.standing.contains(&finding) {
                self.standing.push(finding);
            }
        }
        if dialect.keeps_text && self.standing.len() > known {
            // A comment needs no mark to read back as it was read.
            let is_as_read = line.kind == LooseKind::Comment && !line.is_binding();
            let text = if is_as_read { [line.text(), b"\n"].concat() } else { line.to_doubt() };
            self.standing_text.extend(text);
            self.standing_text.push(b'\n');
        }
    }
}

fn error_at_start(line: Line<'_>, cause: Message) -> ParseError {
    line.error_in(line.text.trim_ascii_start(), cause)
}
