//! Knuth's format: a line of items, then a line for each option.
//!
//! `//` comments, `a[1:2]` and a `\` that joins lines are from other solvers. So no name
//! starts with `//` or is a lone `\`.

use std::io::Read;

use super::draft::Draft;
use super::named::{Named, read_bounds, split_at};
use super::slashes::SlashedNames;
use super::{angled, costs};
use crate::cover::model::Bounds;
use crate::text::words::words;
use crate::text::{Line, Lines, ParseError, ReadError};

const SIZE_FOR_ITEMS: &str = "The two numbers that start the file look like a size, but in Knuth's \
    format that line names every item, as in `1 2 3 4`; a matrix or an OR-Library file must be read as such";

pub(super) fn read(
    lines: &mut Lines<impl Read>,
    is_signed: bool,
) -> Result<Option<Draft>, ReadError> {
    let mut reading: Option<Reading> = None;
    let mut slashed_names = SlashedNames::BeforeItems;
    while let Some(line) = lines.next()? {
        slashed_names.see(line);
        let is_joined = reading.as_ref().is_some_and(|reading| reading.is_joined);
        match (line.text.trim_ascii_start(), &mut reading) {
            (_, Some(reading)) if is_joined => reading.line(line)?,
            ([b'|', ..], Some(reading)) => reading.check_comment(line)?,
            ([] | [b'|', ..] | [b'/', b'/', ..], _) => {}
            (_, Some(reading)) => reading.line(line)?,
            (text, None) if angled::starts(text) => {
                let mut reading = angled::Reading::new(line.number);
                reading.line(line)?;
                return reading.rest(lines).map(Some);
            }
            (_, None) => reading.insert(Reading::new(line.number, is_signed)).line(line)?,
        }
    }
    slashed_names.finish()?;
    match reading {
        Some(Reading { is_joined: true, last_line, .. }) => {
            Err(ParseError::new(last_line, None, "the file ends after a \\, so it is cut short")
                .into())
        }
        reading => Ok(reading.map(|reading| reading.named.draft)),
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Part {
    Primary,
    Secondary,
    Options,
}

struct Reading {
    named: Named,
    part: Part,
    is_signed: bool,
    /// Of the option being read.
    cost: i128,
    /// Whether the last line goes on in the next.
    is_joined: bool,
    last_line: u64,
}

impl Reading {
    fn new(line: u64, is_signed: bool) -> Self {
        Self {
            named: Named::new(line),
            part: Part::Primary,
            is_signed,
            cost: 0,
            is_joined: false,
            last_line: line,
        }
    }

    fn line(&mut self, line: Line<'_>) -> Result<(), ParseError> {
        self.is_joined = false;
        self.last_line = line.number;
        for word in words(line.text) {
            let read = match word {
                [b'/', b'/', ..] => break,
                _ if self.is_joined => Err("a \\ joins lines, so nothing may follow it".into()),
                b"\\" => {
                    self.is_joined = true;
                    continue;
                }
                _ if self.part != Part::Options => self.item(word),
                [b'|', cost @ ..] => self.add_cost(cost),
                _ => self.named.entry(word),
            };
            read.map_err(|cause| line.error_in(word, self.explained(cause, word, line)))?;
        }
        if !self.is_joined && std::mem::replace(&mut self.part, Part::Options) == Part::Options {
            self.named.draft.end_option(line.number, std::mem::take(&mut self.cost))?;
        }
        Ok(())
    }

    /// Refuses a comment that could as well be a cost, alone or before the items of an option.
    fn check_comment(&self, line: Line<'_>) -> Result<(), ParseError> {
        let mut words = words(line.text);
        let Some(cost) = words.next().filter(|word| is_like_a_cost(word)) else { return Ok(()) };
        let rest = words.take_while(|word| !word.starts_with(b"//"));
        let names = rest.filter(|word| !word.starts_with(b"|"));
        let items = names.clone().filter(|word| self.named.is_entry(word)).count();
        // Prose may have an item's name in it, and an option may have a misspelt one.
        let is_prose = 2 * items < names.count();
        if is_prose {
            return Ok(());
        }
        let cause = "this may be a cost or a comment; put a cost after the items of its option, or a space after the | of a comment";
        Err(line.error_in(cost, cause))
    }

    /// Adds to the cause of a fault at `word`, if the file seems to start with its size.
    fn explained(&self, cause: String, word: &[u8], line: Line<'_>) -> String {
        let is_number = word.iter().all(u8::is_ascii_digit);
        let has_size = self.named.draft.has_size_for_items();
        let is_all_of_header = self.part == Part::Options || words(line.text).count() == 2;
        if is_number && has_size && is_all_of_header {
            format!("{cause}. {SIZE_FOR_ITEMS}")
        } else {
            cause
        }
    }

    fn item(&mut self, mut word: &[u8]) -> Result<(), String> {
        if let [b'|', rest @ ..] = word {
            if std::mem::replace(&mut self.part, Part::Secondary) == Part::Secondary {
                return Err("this is a second separator; only one | may stand between primary and secondary items".into());
            } else if rest.is_empty() {
                return Ok(());
            }
            word = rest;
        }
        match (name_and_bounds(word), self.part) {
            ((name, None), Part::Primary) => self.named.declare(name, Some(Bounds::ONCE)),
            ((name, Some(bounds)), Part::Primary) => {
                self.named.declare(name, Some(read_bounds(bounds, b':')?))
            }
            ((name, None), _) => self.named.declare(name, None),
            (_, _) => Err("a secondary item takes no bounds".into()),
        }
    }

    fn add_cost(&mut self, word: &[u8]) -> Result<(), String> {
        self.cost += costs::read(word, self.is_signed)?;
        u64::try_from(self.cost.unsigned_abs())
            .map(drop)
            .map_err(|_| "the costs add up to too large a number".into())
    }
}

/// Splits `1:2|a` or `a[1:2]`. Without a colon, brackets are a part of the name.
pub(super) fn name_and_bounds(word: &[u8]) -> (&[u8], Option<&[u8]>) {
    let bracket = word.iter().rposition(|&byte| byte == b'[');
    match (split_at(word, b'|'), bracket.map(|at| word.split_at(at))) {
        (Some((bounds, name)), _) => (name, Some(bounds)),
        (None, Some((name, [_, bounds @ .., b']']))) if bounds.contains(&b':') => {
            (name, Some(bounds))
        }
        _ => (word, None),
    }
}

/// Whether it is a bar and a number, which may have a sign or a fraction.
fn is_like_a_cost(word: &[u8]) -> bool {
    let ([b'|', b'-' | b'+', number @ ..] | [b'|', number @ ..]) = word else { return false };
    let is_digits = |part: &[u8]| !part.is_empty() && part.iter().all(u8::is_ascii_digit);
    number.splitn(2, |&byte| byte == b'.').all(is_digits)
}
