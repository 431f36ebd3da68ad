//! Knuth's format: a line of items, then a line for each option.

use std::io::Read;

use foldhash::HashMap;

use super::draft::Draft;
use super::{number, words};
use crate::cover::model::{Bounds, PLAIN};
use crate::text::{Line, Lines, ParseError, ReadError, quoted};

/// Numbers by name. Most names are short enough to lie in the table itself.
type Names = HashMap<smallvec::SmallVec<[u8; 16]>, u32>;

pub(super) fn read(lines: &mut Lines<impl Read>) -> Result<Option<Draft>, ReadError> {
    let mut reading: Option<Reading> = None;
    while let Some(line) = lines.next()? {
        match (line.text.trim_ascii_start(), &mut reading) {
            ([b'|', b'0'..=b'9', ..], Some(reading)) if reading.is_option_after_cost(line) => {
                let cause = "a line that starts with | is a comment; put the cost after the items";
                reading.draft.warn(line.number, || cause.into());
            }
            ([] | [b'|', ..], _) => {}
            (_, Some(reading)) => reading.option(line)?,
            (_, None) => reading = Some(Reading::items(line)?),
        }
    }
    Ok(reading.map(|reading| reading.draft))
}

struct Reading {
    draft: Draft,
    items: Names,
    colours: Names,
}

impl Reading {
    fn items(line: Line<'_>) -> Result<Self, ParseError> {
        let (mut items, mut draft) = (Names::default(), Draft::new(line.number));
        let mut are_secondary = false;
        for word in words(line.text) {
            let fault = |cause: String| line.error_in(word, cause);
            let (mut name, mut bounds) = (word, Bounds::ONCE);
            if let [b'|', rest @ ..] = word {
                if std::mem::replace(&mut are_secondary, true) {
                    return Err(fault("this is a second separator; only one | may stand between primary and secondary items".into()));
                } else if rest.is_empty() {
                    continue;
                }
                name = rest;
            }
            if let Some((stated, rest)) = split_at(name, b'|') {
                if are_secondary {
                    return Err(fault("a secondary item takes no bounds".into()));
                }
                (name, bounds) = (rest, read_bounds(stated).map_err(fault)?);
            }
            if name.is_empty() || name.contains(&b':') || name.contains(&b'|') {
                return Err(fault(format!(
                    "{} is no item: a name is not empty, and has no : or |",
                    quoted(word)
                )));
            }
            let text = String::from_utf8_lossy(name).into_owned();
            let number = draft.declare(text, (!are_secondary).then_some(bounds)).map_err(fault)?;
            if items.insert(name.into(), number).is_some() {
                return Err(fault(format!("item {} is declared twice", quoted(name))));
            }
        }
        Ok(Self { draft, items, colours: Names::default() })
    }

    fn option(&mut self, line: Line<'_>) -> Result<(), ParseError> {
        let mut cost: u64 = 0;
        for word in words(line.text) {
            let read = match word {
                [b'|', digits @ ..] => number(digits, "a cost").and_then(|more| {
                    cost =
                        cost.checked_add(more).ok_or("the costs add up to too large a number")?;
                    Ok(())
                }),
                _ => self.entry(word),
            };
            read.map_err(|cause| line.error_in(word, cause))?;
        }
        self.draft.end_option(line.number, cost)
    }

    fn entry(&mut self, word: &[u8]) -> Result<(), String> {
        let (name, colour) = split_at(word, b':').map_or((word, None), |(n, c)| (n, Some(c)));
        let Some(&item) = self.items.get(name) else {
            return Err(format!("item {} is unknown; declare it on the first line", quoted(name)));
        };
        let colour = match colour {
            None => PLAIN,
            Some([]) => return Err("a colour must follow the colon".into()),
            Some(colour) if colour.contains(&b'|') => {
                return Err("a colour has no |; put a space before a cost".into());
            }
            Some(colour) => *self.colours.entry(colour.into()).or_insert_with(|| {
                self.draft.colours.push(String::from_utf8_lossy(colour).into_owned());
                self.draft.colours.len() as u32
            }),
        };
        self.draft.push(item, colour)
    }

    fn is_option_after_cost(&self, line: Line<'_>) -> bool {
        words(line.text).next().is_some_and(|cost| cost[1..].iter().all(u8::is_ascii_digit))
    }
}

fn read_bounds(text: &[u8]) -> Result<Bounds, String> {
    let (least, most) = match split_at(text, b':') {
        Some(([], most)) => (0, number(most, "a bound")?),
        Some((least, most)) => (number(least, "a bound")?, number(most, "a bound")?),
        None => number(text, "a bound").map(|exactly| (exactly, exactly))?,
    };
    match most {
        0 => Err("an upper bound must be at least 1".into()),
        _ if least > most => Err(format!("the lower bound {least} is above the upper, {most}")),
        _ => Ok(Bounds { least, most }),
    }
}

fn split_at(word: &[u8], mark: u8) -> Option<(&[u8], &[u8])> {
    let at = word.iter().position(|&byte| byte == mark)?;
    Some((&word[..at], &word[at + 1..]))
}
