//! OR-Library set covering by rows: the numbers of items and options, the cost of each option, and then
//! for each item the number of its options and those options from 1. Line breaks mean nothing.

use std::io::Read;

use super::draft::{Draft, check_size, read_cost};
use crate::cover::model::{Bounds, Decimal, Lists, MOST_ENTRIES, PLAIN};
use crate::runtime::{Budget, Meter};
use crate::text::words::{number, words};
use crate::text::{Lines, ParseError, ReadError};

/// What has been read so far.
#[derive(Default)]
struct Rows {
    items: Option<usize>,
    options: Option<usize>,
    /// Each with its line.
    costs: Vec<(Decimal, u64)>,
    /// How many items have begun their lists.
    begun: usize,
    /// How many options the last list still lacks.
    left: usize,
    /// Each option with one of its items.
    entries: Vec<(u32, u32)>,
    /// Per option, the last item that has named it, from 1.
    last_use: Vec<usize>,
}

impl Rows {
    fn advance(&mut self, word: &[u8], line: u64) -> Result<(), String> {
        let Some(items) = self.items else {
            self.items = Some(number(word, "the number of items")?);
            return check_size(self.items.unwrap_or(0), 0);
        };
        let Some(options) = self.options else {
            self.options = Some(number(word, "the number of options")?);
            return check_size(items, self.options.unwrap_or(0));
        };
        if self.costs.len() < options {
            self.costs.push((read_cost(word)?, line));
            self.last_use.push(0);
        } else if self.left > 0 {
            self.add_entry(number(word, "an option")?)?;
        } else if self.begun < items {
            self.begun += 1;
            self.left = number(word, "a number of options")?;
        } else {
            return Err(format!("the file goes on after the {items} items that it announces"));
        }
        Ok(())
    }

    fn add_entry(&mut self, option: usize) -> Result<(), String> {
        let options = self.costs.len();
        if option == 0 || option > options {
            return Err(format!("there is no option {option}: they run from 1 to {options}"));
        } else if self.last_use[option - 1] == self.begun {
            return Err(format!("item {} has option {option} twice; remove one", self.begun));
        } else if self.entries.len() == MOST_ENTRIES {
            return Err("the problem is past the limit of 200 million entries".into());
        }
        self.last_use[option - 1] = self.begun;
        self.entries.push((option as u32 - 1, self.begun as u32 - 1));
        self.left -= 1;
        Ok(())
    }

    /// What the file lacks, if it ends here.
    fn lack(&self) -> Option<String> {
        let Some((items, options)) = self.items.zip(self.options) else {
            return Some("it has no number of options".into());
        };
        let whole_items = self.begun - usize::from(self.left > 0);
        if self.costs.len() < options {
            Some(format!("it has {} of its {options} costs", self.costs.len()))
        } else if whole_items < items {
            Some(format!("it has {whole_items} of its {items} items"))
        } else {
            None
        }
    }
}

pub(super) fn read(lines: &mut Lines<impl Read>) -> Result<Option<Draft>, ReadError> {
    let mut rows = Rows::default();
    let mut first_line = None;
    let mut last_line = 1;
    while let Some(line) = lines.next()? {
        for word in words(line.text) {
            first_line.get_or_insert(line.number);
            last_line = line.number;
            rows.advance(word, line.number).map_err(|cause| line.error_in(word, cause))?;
        }
    }
    let Some(first_line) = first_line else { return Ok(None) };
    let fault = |cause: String| ParseError::new(last_line, None, cause);
    if let Some(lack) = rows.lack() {
        return Err(fault(format!("the file is cut short: {lack}")).into());
    }

    let entries = || rows.entries.iter().map(|&(option, item)| (option as usize, item));
    let items_of = Lists::grouped(rows.costs.len(), &mut Meter::start(&Budget::new()), entries)
        .expect("no budget, so no stop");
    let mut draft = Draft::numbered(first_line, rows.begun, rows.begun, Bounds::AT_LEAST_ONCE)
        .map_err(fault)?;
    for (option, &(cost, line)) in rows.costs.iter().enumerate() {
        for &item in items_of.get(option) {
            draft.push(item, PLAIN).map_err(fault)?;
        }
        draft.end_option(line, cost)?;
    }
    Ok(Some(draft))
}
