//! A problem whose items and colours have names, in any dialect.

use foldhash::HashMap;
use smallvec::SmallVec;

use super::draft::Draft;
use crate::cover::model::{Bounds, PLAIN};
use crate::text::quoted;
use crate::text::words::number;

/// Numbers by name. Most names are short enough to lie in the table itself.
type Names = HashMap<SmallVec<[u8; 16]>, u32>;

pub(super) struct Named {
    pub draft: Draft,
    items: Names,
    colours: Names,
}

impl Named {
    pub fn new(line: u64) -> Self {
        Self { draft: Draft::new(line), items: Names::default(), colours: Names::default() }
    }

    /// Declares a primary item with these bounds, or else a secondary one.
    pub fn declare(&mut self, name: &[u8], bounds: Option<Bounds>) -> Result<(), String> {
        if name.is_empty()
            || name.contains(&b':')
            || name.contains(&b'|')
            || name.starts_with(b"//")
            || name == b"\\"
        {
            return Err(format!(
                "{} is no item: a name is not empty, has no : or |, and is no // or \\",
                quoted(name)
            ));
        }
        let number = self.draft.declare(String::from_utf8_lossy(name).into_owned(), bounds)?;
        match self.items.insert(name.into(), number) {
            Some(_) => Err(format!("item {} is declared twice", quoted(name))),
            None => Ok(()),
        }
    }

    /// Whether it is a declared item, with or without a colour.
    pub fn is_entry(&self, word: &[u8]) -> bool {
        let name = split_at(word, b':').map_or(word, |(name, _)| name);
        self.items.contains_key(name)
    }

    /// Adds `item` or `item:colour` to the option being read.
    #[inline]
    pub fn entry(&mut self, word: &[u8]) -> Result<(), String> {
        let (name, colour) = split_at(word, b':').map_or((word, None), |(n, c)| (n, Some(c)));
        let Some(&item) = self.items.get(name) else {
            return Err(format!("item {} is unknown; declare it on the first line", quoted(name)));
        };
        let colour = match colour {
            None => PLAIN,
            Some([]) => return Err("a colour must follow the colon".into()),
            // Knuth's colours are single characters, and a bar is one.
            Some(colour @ [_, _, ..]) if colour.contains(&b'|') => {
                return Err("a colour has no |; put a space before a cost".into());
            }
            Some(colour) => *self.colours.entry(colour.into()).or_insert_with(|| {
                self.draft.colours.push(String::from_utf8_lossy(colour).into_owned());
                self.draft.colours.len() as u32
            }),
        };
        self.draft.push(item, colour)
    }
}

/// Reads `v`, `u:v`, `:v` or `u:`, with `mark` for the colon.
pub(super) fn read_bounds(text: &[u8], mark: u8) -> Result<Bounds, String> {
    let (least, most) = match split_at(text, mark) {
        Some(([], most)) => (0, number(most, "a bound")?),
        Some((least, [])) => (number(least, "a bound")?, u32::MAX),
        Some((least, most)) => (number(least, "a bound")?, number(most, "a bound")?),
        None => number(text, "a bound").map(|exactly| (exactly, exactly))?,
    };
    match most {
        0 => Err("an upper bound must be at least 1".into()),
        _ if least > most => Err(format!("the lower bound {least} is above the upper, {most}")),
        _ => Ok(Bounds { least, most }),
    }
}

pub(super) fn split_at(word: &[u8], mark: u8) -> Option<(&[u8], &[u8])> {
    let at = word.iter().position(|&byte| byte == mark)?;
    Some((&word[..at], &word[at + 1..]))
}
