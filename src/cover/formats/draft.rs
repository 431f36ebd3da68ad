//! A problem that is being read, with the checks that all formats share.

use super::Parsed;
use crate::cover::model::builder::{MAX_ENTRIES, MAX_ITEMS};
use crate::cover::model::{Matrix, Problem};
use crate::text::{ParseError, quoted};

/// More warnings than this are summed up.
const MOST_WARNINGS: usize = 10;

pub(super) struct Draft {
    pub matrix: Matrix,
    pub colours: Vec<String>,
    items: Vec<String>,
    /// Per item, the last option that used it, counted from 1.
    last_use: Vec<u32>,
    line: u64,
    warnings: Vec<ParseError>,
    untold_warnings: usize,
}

pub(super) fn check_item_count(items: usize) -> Result<(), String> {
    (items <= MAX_ITEMS)
        .then_some(())
        .ok_or("the problem is past the limit of 10 million items".into())
}

impl Draft {
    /// The items are declared on `line`, the primary ones first.
    pub fn new(line: u64, items: Vec<String>, primaries: usize) -> Self {
        Self {
            matrix: Matrix::new(primaries, items.len() - primaries),
            colours: Vec::new(),
            last_use: vec![0; items.len()],
            items,
            line,
            warnings: Vec::new(),
            untold_warnings: 0,
        }
    }

    /// Names the items by their numbers from 1.
    pub fn numbered(line: u64, items: usize, primaries: usize) -> Self {
        Self::new(line, (1..=items).map(|number| number.to_string()).collect(), primaries)
    }

    #[inline]
    pub fn push(&mut self, item: u32, colour: u32) -> Result<(), String> {
        let option = self.matrix.options() as u32 + 1;
        if std::mem::replace(&mut self.last_use[item as usize], option) == option {
            let name = quoted(self.items[item as usize].as_bytes());
            return Err(format!("item {name} comes twice in one option; remove one"));
        } else if self.matrix.entry_count() >= MAX_ENTRIES {
            return Err("the problem is past the limit of 200 million entries".into());
        }
        self.matrix.push(item, colour);
        Ok(())
    }

    pub fn end_option(&mut self, line: u64, cost: u64) -> Result<(), ParseError> {
        self.matrix.end_option(cost);
        let option = self.matrix.options();
        if option > MAX_ENTRIES {
            return Err(ParseError::new(line, None, "there are more than 200 million options"));
        } else if !self.matrix.is_usable(option - 1) {
            self.warn(line, || format!("option {option} has no primary item, so no cover uses it"));
        }
        Ok(())
    }

    pub fn warn(&mut self, line: u64, cause: impl FnOnce() -> String) {
        if self.warnings.len() < MOST_WARNINGS {
            self.warnings.push(ParseError::new(line, None, cause()));
        } else {
            self.untold_warnings += 1;
        }
    }

    pub fn finish(mut self) -> Parsed {
        for item in 0..self.matrix.primaries {
            if self.last_use[item] == 0 && self.matrix.bounds(item).least > 0 {
                let name = quoted(self.items[item].as_bytes());
                self.warn(self.line, || {
                    format!("item {name} is in no option, so there is no cover")
                });
            }
        }
        let Self { matrix, colours, items, line, mut warnings, untold_warnings, .. } = self;
        if untold_warnings > 0 {
            warnings.push(ParseError::new(
                line,
                None,
                format!("and {untold_warnings} more warnings"),
            ));
        }
        let labels = vec![(); matrix.options()];
        Parsed { problem: Problem { matrix, items, labels, colours }, line, warnings }
    }
}
