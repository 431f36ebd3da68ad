//! Reports the lines between records that may be damaged puzzles.

use super::loose::{LooseKind, LooseLine};
use super::shapes::{self, WHAT_A_PUZZLE_IS};
use super::{AnnouncedCount, Between, error_at_start};
use crate::sudoku::formats::read::dialect::Dialect;
use crate::sudoku::formats::read::judge::Entry;
use crate::sudoku::formats::read::syntax::cells::holds_cells;
use crate::sudoku::formats::read::tidy;
use crate::text::{HeldLine, Message, quoted};

impl Between {
    /// An input in which no record has been found is one error, however long it is.
    pub(super) fn report_unknown_format(&mut self, lines: &mut [LooseLine], dialect: &Dialect) {
        let mut words =
            Vec::from_iter(lines.iter_mut().filter(|line| line.kind == LooseKind::Words));
        if !words.is_empty() && !self.is_unknown_format {
            self.is_unknown_format = true;
            let texts = Vec::from_iter(words.iter().map(|line| line.text()));
            let cause = shapes::unknown_format(&texts);
            self.report(&mut words, cause, dialect);
        }
        for line in words {
            line.is_reported = true;
        }
    }

    /// Around grids any text is decoration, unless it is shaped like data.
    pub(super) fn report_data(&mut self, paragraph: &mut [LooseLine], dialect: &Dialect) {
        // The map of some cages is a part of their clue.
        if paragraph.iter().any(LooseLine::is_binding) {
            return;
        }
        let is_unreported =
            |line: &&mut LooseLine| line.kind == LooseKind::Words && !line.is_reported;
        let mut words = Vec::from_iter(paragraph.iter_mut().filter(is_unreported));
        let texts = Vec::from_iter(words.iter().map(|line| line.text()));
        if let Some((first, cause)) = shapes::first_data(&texts) {
            self.report(&mut words[first..], cause, dialect);
        }
    }

    /// In a list only a sentence, a statistic, a title or a first line with the count is no error.
    pub(super) fn report_unless_wording(&mut self, line: &mut LooseLine, dialect: &Dialect) {
        let text = tidy::plain(line.text()).trim_ascii().to_vec();
        let count = str::from_utf8(&text).ok().and_then(|text| text.parse().ok());
        let may_count =
            self.last_placement.is_none() && self.announced.is_none() && text.len() <= 9;
        let gives_rules = line.is_binding() && !holds_cells(&text);
        if may_count && let Some(count) = count {
            self.announced = Some(AnnouncedCount { line: HeldLine::of(line.held.line()), count });
        } else if !gives_rules && !shapes::is_wording(&text, self.is_in_list()) {
            let cause = format!("{} is no puzzle; {WHAT_A_PUZZLE_IS}", quoted(&text));
            self.report(&mut [line], cause.into(), dialect);
        }
    }

    /// Reports a count in the first line that is not the number of records that have come.
    pub fn check_announced_count(&mut self, records: u64) {
        let Some(AnnouncedCount { line, count }) = self.announced.take() else { return };
        if count != records {
            let cause = format!(
                "{count} is no puzzle, nor the number of records below it, which is {records}"
            );
            self.reports.push(Entry::invalid(error_at_start(line.line(), cause.into())));
        }
    }

    /// Makes one invalid record of some lines.
    pub(super) fn report(
        &mut self,
        lines: &mut [&mut LooseLine],
        cause: Message,
        dialect: &Dialect,
    ) {
        let mut entry = Entry::invalid(error_at_start(lines[0].held.line(), cause));
        for line in lines {
            line.is_reported = true;
            if dialect.keeps_text {
                entry.kept().append_text(&line.held.raw);
            }
        }
        self.reports.push(entry);
    }
}
