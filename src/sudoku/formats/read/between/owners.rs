//! Gives each line between records to the record that it is about.
//!
//! A line belongs to the grid that it touches. One that could be about either of two grids, or about
//! a whole list, is not enforced: it puts the answers for all of them in doubt.

use super::loose::{LooseKind, LooseLine};
use super::{Below, Between, Neighbours, Placement, error_at_start};
use crate::sudoku::formats::read::judge::{Entry, Finding, Kind, Label, REMARKS, text};
use crate::sudoku::formats::read::tidy;
use crate::sudoku::rules::Rules;
use crate::text::{HeldLine, Message, Remedy, quoted};

#[derive(Clone, Copy, PartialEq)]
enum Owner {
    Above,
    Below,
    Unknown,
}

/// Which records a paragraph touches, with no blank line between.
#[derive(Clone, Copy)]
struct Touches {
    above: bool,
    below: bool,
}

impl Between {
    /// Gives each line to its owner. Returns the lines above a first grid, which may head all the grids
    /// of the input.
    pub(super) fn assign(
        &mut self,
        mut lines: Vec<LooseLine>,
        around: &mut Neighbours<'_>,
    ) -> Vec<LooseLine> {
        let owners = self.find_owners(&lines, around);
        let title = if around.has_block_below() { find_title(&lines) } else { None };
        let mut text_above = Vec::new();
        let mut text_below = Vec::new();
        for (at, (line, &owner)) in lines.iter_mut().zip(&owners).enumerate() {
            let is_title = Some(at) == title;
            if let Below::Record(below, _) = &mut around.below {
                if let LooseKind::Heading(label) = line.kind {
                    below.label = Some(label);
                } else if is_title {
                    set_title(below, line);
                }
            }
            if line.findings.is_empty() {
                if is_title || matches!(line.kind, LooseKind::Heading(_)) {
                    text_below.extend(&line.held.raw);
                }
                continue;
            }
            match (owner, &mut around.above, &mut around.below) {
                (Owner::Above, Some(above), _) => {
                    above.add_all(line.findings.iter().cloned());
                    text_above.extend(&line.held.raw);
                }
                (Owner::Below, _, Below::Record(below, _)) => {
                    below.add_all(line.findings.iter().cloned());
                    if text_below.is_empty() && !line.is_for_the_next_grid() {
                        text_below.push(b'\n');
                    }
                    text_below.extend(&line.held.raw);
                }
                _ => {
                    self.report_if_not_applied(line, around);
                    let doubt_text = self.put_in_doubt(line, around);
                    text_below.extend(doubt_text);
                }
            }
        }
        if around.dialect.keeps_text {
            keep_text(around, &text_above, &text_below);
        }
        let mut headings = Vec::new();
        for (line, owner) in lines.into_iter().zip(owners) {
            if self.last_placement.is_none()
                && owner == Owner::Below
                && !line.is_for_the_next_grid()
            {
                headings.push(line);
            }
        }
        headings
    }

    /// Returns the owner of each line, and puts the grid above in doubt if data touches it.
    fn find_owners(&self, lines: &[LooseLine], around: &mut Neighbours<'_>) -> Vec<Owner> {
        let mut owners = Vec::new();
        for paragraph in lines.chunk_by(|_, next| !next.follows_gap) {
            let is_first = owners.is_empty();
            let is_last = owners.len() + paragraph.len() == lines.len();
            let touches = Touches {
                above: is_first && !paragraph[0].follows_gap && around.above.is_some(),
                below: is_last && !self.has_gap,
            };
            owners.extend(paragraph.iter().map(|line| owner(line, touches, around)));
            // Data that touches a grid may be a map of its cages or regions.
            let has_data = paragraph.iter().any(|line| line.is_reported);
            if touches.above
                && has_data
                && let Some(above) = &mut around.above
            {
                above.add(Finding::of_layout("whether the lines below it are clues for it"));
            }
        }
        owners
    }

    /// Reports a line without an owner if it gives rules, or comes after its record was answered.
    fn report_if_not_applied(&mut self, line: &mut LooseLine, around: &Neighbours<'_>) {
        let rules = self.last_rules.as_ref().unwrap_or(Rules::standard_ref());
        let adds_something = line.findings.iter().any(|finding| {
            finding.kind != Kind::NoRule
                && !finding.is_ignored(around.dialect)
                && !finding.is_met_by(rules)
        });
        if !adds_something || line.is_reported {
            return;
        }
        let may_be_late = around.above.is_none() && self.last_placement.is_some();
        if line.is_binding() || (may_be_late && line.kind == LooseKind::Words) {
            let cause = not_applied(line.text(), &line.findings[0].key);
            self.report(&mut [line], cause, around.dialect);
        } else if may_be_late && self.unclaimed.is_none() {
            // A comment is about what follows it, if anything does.
            self.unclaimed = Some(HeldLine::of(line.held.line()));
        }
    }

    /// Makes a line a doubt for each record that it may be about and that is not yet answered.
    /// Returns what the grid below needs above it to read back with that doubt.
    fn put_in_doubt(&mut self, line: &LooseLine, around: &mut Neighbours<'_>) -> Vec<u8> {
        if let Some(above) = &mut around.above {
            above.add_all(line.findings.iter().map(Finding::weakened));
            if around.dialect.keeps_text {
                above.kept().prepend_text(&line.to_doubt());
            }
            if let Below::Record(below, Placement::Block) = &mut around.below {
                below.add_all(line.findings.iter().map(Finding::weakened));
                return line.to_doubt();
            }
        }
        self.doubt_later_records(line, around.dialect);
        Vec::new()
    }

    /// Reports a comment with rules that no record has followed.
    pub fn report_unclaimed(&mut self) {
        if let Some(comment) = self.unclaimed.take() {
            let line = comment.line();
            let error = error_at_start(line, not_applied(line.text, REMARKS));
            self.reports.push(Entry::invalid(error));
        }
    }
}

fn not_applied(line: &[u8], key: &str) -> Message {
    Message::from(quoted(line.trim_ascii()))
        .text(" seems to give rules, but it is not known for which puzzle; ")
        .text("put rules= after each puzzle or just above a grid, use ")
        .remedy(Remedy::Variant)
        .text(", or give ")
        .remedy(Remedy::Ignore(Some(key.to_owned())))
}

fn owner(line: &LooseLine, touches: Touches, around: &Neighbours<'_>) -> Owner {
    let is_for_the_next = line.is_for_the_next_grid();
    if !around.has_block_below() {
        let is_end = matches!(around.below, Below::EndOfInput);
        let is_about_above = is_end || (touches.above && !is_for_the_next);
        return if around.above.is_some() && is_about_above {
            Owner::Above
        } else {
            Owner::Unknown
        };
    }
    let only_touches_above = touches.above && !touches.below;
    let only_touches_below = touches.below && !touches.above;
    if only_touches_above {
        if is_for_the_next { Owner::Unknown } else { Owner::Above }
    } else if is_for_the_next || around.above.is_none() || only_touches_below {
        Owner::Below
    } else {
        Owner::Unknown
    }
}

/// The place of the last line of words, unless that is an error or gives rules.
fn find_title(lines: &[LooseLine]) -> Option<usize> {
    let last = lines.iter().rposition(|line| line.kind == LooseKind::Words)?;
    let line = &lines[last];
    (!line.is_fenced_off && !line.is_reported && !line.is_binding()).then_some(last)
}

/// Takes a line for the label and the id of a record, unless the record has them already.
fn set_title(entry: &mut Entry, line: &LooseLine) {
    let (words, _) = text::split_left_out(line.text());
    let title = tidy::text(&words);
    let title = title.trim_matches([' ', '\t', ',', ';', '"']);
    entry.label = entry.label.or(Label::of(title));
    if entry.kept().id().is_none() {
        entry.kept().set_id(title.into());
    }
}

/// Adds to the bytes of each record the lines that it needs to read back the same.
fn keep_text(around: &mut Neighbours<'_>, text_above: &[u8], text_below: &[u8]) {
    if !text_above.is_empty()
        && let Some(above) = &mut around.above
    {
        above.kept().append_text(text_above);
        // Whichever grid a filter writes next must not touch these lines.
        above.kept().append_text(b"\n");
    }
    if let Below::Record(below, _) = &mut around.below {
        below.kept().prepend_text(text_below);
    }
}
