//! Gives each line between records to the record that it is about.
//!
//! A line belongs to the grid that it touches. One that could be about either of two grids, or about
//! a whole list, is not enforced: it puts the answers for all of them in doubt.

use super::loose::{LooseLine, Sort};
use super::{Between, Neighbours, Shape, error_at_start};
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
    /// Returns the lines above a first grid, which may head all the grids of the input.
    pub(super) fn assign(
        &mut self,
        mut lines: Vec<LooseLine>,
        around: &mut Neighbours<'_>,
    ) -> Vec<LooseLine> {
        let mut owners = Vec::new();
        let count = lines.len();
        for paragraph in lines.chunk_by(|_, next| !next.follows_gap) {
            let touches = Touches {
                above: owners.is_empty() && !paragraph[0].follows_gap && around.above.is_some(),
                below: owners.len() + paragraph.len() == count && !self.has_gap,
            };
            owners.extend(paragraph.iter().map(|line| owner(line, touches, around)));
            if let Some(above) = around.above.as_mut().filter(|_| touches.above) {
                // Data that touches a grid may be a map of its cages or regions.
                if paragraph.iter().any(|line| line.is_reported) {
                    above.add(Finding::of_layout("whether the lines below it are clues for it"));
                }
            }
        }
        let title = title(&lines).filter(|_| around.has_block_below());
        let mut text_above = Vec::new();
        let mut text_below = Vec::new();
        for (at, (line, &owner)) in lines.iter_mut().zip(&owners).enumerate() {
            let has_findings = !line.findings.is_empty();
            if let Some((below, _)) = &mut around.below {
                label(below, line, Some(at) == title);
            }
            match (owner, &mut around.above, &mut around.below) {
                (Owner::Above, Some(above), _) if has_findings => {
                    line.findings.iter().for_each(|finding| above.add(finding.clone()));
                    text_above.extend(&line.held.raw);
                }
                (Owner::Below, _, Some((below, _))) if has_findings => {
                    line.findings.iter().for_each(|finding| below.add(finding.clone()));
                    if text_below.is_empty() && !line.is_for_the_next_grid() {
                        text_below.push(b'\n');
                    }
                    text_below.extend(&line.held.raw);
                }
                _ if has_findings => text_below.extend(self.put_in_doubt(line, around)),
                _ if Some(at) == title || matches!(line.sort, Sort::Heading(_)) => {
                    text_below.extend(&line.held.raw);
                }
                _ => {}
            }
        }
        if self.keeps_text {
            keep_text(around, &text_above, &text_below);
        }
        let heads_all = |(line, owner): &(LooseLine, Owner)| {
            self.last.is_none() && *owner == Owner::Below && !line.is_for_the_next_grid()
        };
        lines.into_iter().zip(owners).filter(heads_all).map(|(line, _)| line).collect()
    }

    /// Makes a line a doubt for each record that it may be about and that is not yet answered.
    /// Returns what the grid below needs above it to read back with that doubt.
    fn put_in_doubt(&mut self, line: &mut LooseLine, around: &mut Neighbours<'_>) -> Vec<u8> {
        let rules = self.last_rules.as_ref().unwrap_or(Rules::standard_ref());
        let is_news = line.findings.iter().any(|finding| {
            finding.kind != Kind::NoRule
                && !finding.is_ignored(around.dialect)
                && !finding.is_met_by(rules)
        });
        let may_be_late = around.above.is_none() && self.last.is_some();
        if is_news && !line.is_reported {
            if line.is_binding() || (may_be_late && line.sort == Sort::Words) {
                let cause = not_applied(line.text(), &line.findings[0].key);
                self.report(&mut [line], cause);
            } else if may_be_late {
                // A comment is about what follows it, if anything does.
                self.unclaimed.get_or_insert_with(|| HeldLine::of(line.held.line()));
            }
        }
        let doubt = |entry: &mut Entry| line.findings.iter().for_each(|f| entry.add(f.weakened()));
        if let Some(above) = &mut around.above {
            doubt(above);
            if self.keeps_text {
                above.kept().prepend_text(&line.to_doubt());
            }
            if let Some((below, Shape::Block)) = &mut around.below {
                doubt(below);
                return line.to_doubt();
            }
        }
        self.let_stand(line);
        Vec::new()
    }

    /// Reports a comment with rules that no record has followed.
    pub fn report_unclaimed(&mut self) {
        if let Some(comment) = self.unclaimed.take() {
            let line = comment.line();
            self.reports
                .push(Entry::invalid(error_at_start(line, not_applied(line.text, REMARKS))));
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
    let only_touches_above = touches.above && !touches.below;
    if around.has_block_below() {
        if only_touches_above {
            if is_for_the_next { Owner::Unknown } else { Owner::Above }
        } else if is_for_the_next || around.above.is_none() || (touches.below && !touches.above) {
            Owner::Below
        } else {
            Owner::Unknown
        }
    } else if around.above.is_some() && (around.is_end || (touches.above && !is_for_the_next)) {
        Owner::Above
    } else {
        Owner::Unknown
    }
}

/// The place of the last line of words, unless that is an error or gives rules.
fn title(lines: &[LooseLine]) -> Option<usize> {
    let last = lines.iter().rposition(|line| line.sort == Sort::Words)?;
    let line = &lines[last];
    (!line.is_fenced_off && !line.is_reported && !line.is_binding()).then_some(last)
}

fn label(entry: &mut Entry, line: &LooseLine, is_title: bool) {
    if let Sort::Heading(label) = line.sort {
        entry.label = Some(label);
    } else if is_title {
        let title = tidy::text(&text::split_left_out(line.text()).0);
        let title = title.trim_matches([' ', '\t', ',', ';', '"']);
        entry.label = entry.label.or(Label::of(title));
        if entry.kept().id().is_none() {
            entry.kept().set_id(title.into());
        }
    }
}

/// Adds to the bytes of each record the lines that it needs to read back the same.
fn keep_text(around: &mut Neighbours<'_>, text_above: &[u8], text_below: &[u8]) {
    if let Some(above) = around.above.as_mut().filter(|_| !text_above.is_empty()) {
        above.kept().append_text(text_above);
        // Whichever grid a filter writes next must not touch these lines.
        above.kept().append_text(b"\n");
    }
    if let Some((below, _)) = &mut around.below {
        below.kept().prepend_text(text_below);
    }
}
