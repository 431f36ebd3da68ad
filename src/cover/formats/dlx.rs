//! Knuth's format: a line of items, then a line for each option.
//!
//! `//` comments, `a[1:2]` and a `\` that joins lines are from other solvers. So no name
//! starts with `//` or is a lone `\`.

use std::io::Read;

use super::angled::{self, AngledReader};

use super::draft::{Draft, read_cost};
use super::named::{NamedDraft, read_bounds, split_at};
use super::slashes::SlashedNames;
use crate::cover::model::{Bounds, Decimal, DecimalError};
use crate::text::words::words;
use crate::text::{Line, Lines, ParseError, ReadError};

const SIZE_FOR_ITEMS: &str = "The two numbers that start the file look like a size, but in Knuth's \
    format that line names every item, as in `1 2 3 4`; a matrix or an OR-Library file must be read as such";

pub(super) fn read(lines: &mut Lines<impl Read>) -> Result<Option<Draft>, ReadError> {
    // The reader starts at the line of items.
    let mut reader: Option<DlxReader> = None;
    let mut slashed_names = SlashedNames::BeforeItems;
    while let Some(line) = lines.next()? {
        slashed_names.see(line);
        let text = line.text.trim_ascii_start();
        let is_blank_or_comment = matches!(text, [] | [b'|', ..] | [b'/', b'/', ..]);
        match &mut reader {
            Some(reader) if reader.is_joined || !is_blank_or_comment => reader.read_line(line)?,
            Some(reader) if text.starts_with(b"|") => reader.check_comment(line)?,
            Some(_) => {}
            None if is_blank_or_comment => {}
            None if angled::starts(text) => {
                let mut angled = AngledReader::new(line.number);
                angled.read_line(line)?;
                return Ok(Some(angled.read_to_end(lines)?));
            }
            None => {
                let mut started = DlxReader::new(line.number);
                started.read_line(line)?;
                reader = Some(started);
            }
        }
    }
    slashed_names.finish()?;
    let Some(reader) = reader else { return Ok(None) };
    if reader.is_joined {
        let cause = "the file ends after a \\, so it is cut short";
        return Err(ParseError::new(reader.last_line, None, cause).into());
    }
    Ok(Some(reader.named.draft))
}

/// The part of the file that the reader is in.
#[derive(Clone, Copy, PartialEq)]
enum Part {
    Primary,
    Secondary,
    Options,
}

struct DlxReader {
    named: NamedDraft,
    part: Part,
    /// The cost so far of the option being read.
    cost: Decimal,
    /// Whether the last line goes on in the next.
    is_joined: bool,
    last_line: u64,
}

impl DlxReader {
    fn new(line: u64) -> Self {
        Self {
            named: NamedDraft::new(line),
            part: Part::Primary,
            cost: Decimal::default(),
            is_joined: false,
            last_line: line,
        }
    }

    fn read_line(&mut self, line: Line<'_>) -> Result<(), ParseError> {
        self.is_joined = false;
        self.last_line = line.number;
        for word in words(line.text) {
            let outcome = match word {
                [b'/', b'/', ..] => break,
                _ if self.is_joined => Err("a \\ joins lines, so nothing may follow it".into()),
                b"\\" => {
                    self.is_joined = true;
                    continue;
                }
                _ if self.part != Part::Options => self.declare_item(word),
                [b'|', cost @ ..] => self.add_cost(cost),
                _ => self.named.add_entry(word),
            };
            outcome
                .map_err(|cause| line.error_in(word, self.with_hint_at_size(cause, word, line)))?;
        }
        if self.is_joined {
            return Ok(());
        }
        if self.part == Part::Options {
            self.named.draft.end_option(line.number, self.cost)?;
            self.cost = Decimal::default();
        }
        self.part = Part::Options;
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
    fn with_hint_at_size(&self, cause: String, word: &[u8], line: Line<'_>) -> String {
        let is_number = word.iter().all(u8::is_ascii_digit);
        let has_size = self.named.draft.has_size_for_items();
        let is_all_of_header = self.part == Part::Options || words(line.text).count() == 2;
        if is_number && has_size && is_all_of_header {
            format!("{cause}. {SIZE_FOR_ITEMS}")
        } else {
            cause
        }
    }

    /// Reads a word of the line of items. A `|` at its start ends the primary items.
    fn declare_item(&mut self, mut word: &[u8]) -> Result<(), String> {
        if let [b'|', rest @ ..] = word {
            if self.part == Part::Secondary {
                return Err("this is a second separator; only one | may stand between primary and secondary items".into());
            }
            self.part = Part::Secondary;
            if rest.is_empty() {
                return Ok(());
            }
            word = rest;
        }
        let (name, bounds) = name_and_bounds(word);
        match (self.part, bounds) {
            (Part::Primary, None) => self.named.declare_primary(name, Bounds::ONCE),
            (Part::Primary, Some(bounds)) => {
                self.named.declare_primary(name, read_bounds(bounds, b':')?)
            }
            (_, None) => self.named.declare_secondary(name),
            (_, Some(_)) => Err("a secondary item takes no bounds".into()),
        }
    }

    fn add_cost(&mut self, word: &[u8]) -> Result<(), String> {
        let sum = self.cost.checked_add(read_cost(word)?);
        self.cost = sum.ok_or("the costs add up to too large a number")?;
        Ok(())
    }
}

/// Splits `1:2|a` or `a[1:2]`. Without a colon, brackets are a part of the name.
pub(super) fn name_and_bounds(word: &[u8]) -> (&[u8], Option<&[u8]>) {
    if let Some((bounds, name)) = split_at(word, b'|') {
        return (name, Some(bounds));
    }
    if let Some(inner) = word.strip_suffix(b"]")
        && let Some(bracket) = inner.iter().rposition(|&byte| byte == b'[')
    {
        let bounds = &inner[bracket + 1..];
        if bounds.contains(&b':') {
            return (&inner[..bracket], Some(bounds));
        }
    }
    (word, None)
}

/// Whether a word is a bar and a number.
fn is_like_a_cost(word: &[u8]) -> bool {
    let Some(number) = word.strip_prefix(b"|") else { return false };
    // A point at the end is more likely that of a numbered paragraph.
    !number.ends_with(b".")
        && String::from_utf8_lossy(number).parse::<Decimal>() != Err(DecimalError::NoNumber)
}
