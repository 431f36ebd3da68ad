//! A problem whose items and colours have names, in any dialect.

use foldhash::HashMap;

use super::draft::Draft;
use crate::cover::model::{Bounds, PLAIN};
use crate::text::quoted;
use crate::text::words::number;

/// The number of each name.
type Names = HashMap<Box<[u8]>, u32>;

pub(super) struct NamedDraft {
    pub draft: Draft,
    items: Names,
    colours: Names,
}

impl NamedDraft {
    pub fn new(line: u64) -> Self {
        Self { draft: Draft::new(line), items: Names::default(), colours: Names::default() }
    }

    pub fn declare_primary(&mut self, name: &[u8], bounds: Bounds) -> Result<(), String> {
        self.declare(name, Some(bounds))
    }

    pub fn declare_secondary(&mut self, name: &[u8]) -> Result<(), String> {
        let no_bounds = None;
        self.declare(name, no_bounds)
    }

    /// Declares a primary item with these bounds, or else a secondary one.
    fn declare(&mut self, name: &[u8], bounds: Option<Bounds>) -> Result<(), String> {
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

    /// Whether a word is a declared item, with or without a colour or a weight.
    pub fn is_entry(&self, word: &[u8]) -> bool {
        self.items.contains_key(item_of_entry(word))
    }

    /// Adds `item`, `item:colour` or `weight|item` to the option being read.
    #[inline]
    pub fn add_entry(&mut self, word: &[u8]) -> Result<(), String> {
        let (name, colour) = match split_at(word, b':') {
            Some((name, colour)) => (name, Some(colour)),
            None => (word, None),
        };
        let Some(&item) = self.items.get(name) else {
            return self.add_weighted_entry(word, name);
        };
        let colour = match colour {
            None => PLAIN,
            Some([]) => return Err("a colour must follow the colon".into()),
            // Knuth's colours are single characters, and a bar is one.
            Some(colour @ [_, _, ..]) if colour.contains(&b'|') => {
                return Err("a colour has no |; put a space before a cost".into());
            }
            Some(colour) => self.colour_number(colour),
        };
        self.draft.push(item, colour)
    }

    /// Adds a word whose `name`, which is all before any colon, is no item.
    #[cold]
    fn add_weighted_entry(&mut self, word: &[u8], name: &[u8]) -> Result<(), String> {
        let unknown =
            |name| format!("item {} is unknown; declare it on the first line", quoted(name));
        let Some((weight, entry)) = split_at(word, b'|') else { return Err(unknown(name)) };
        if !matches!(weight, [b'0'..=b'9', ..] | [b'-', b'0'..=b'9', ..]) {
            let is_cost = self.items.contains_key(weight);
            let hint = if is_cost { "; put a space before a cost" } else { "" };
            return Err(unknown(name) + hint);
        }
        if !weight.iter().all(u8::is_ascii_digit) {
            return Err(format!("a weight must be a whole number from 1, not {}", quoted(weight)));
        }
        let weight = number(weight, "a weight")?;
        let name = item_of_entry(entry);
        let &item = self.items.get(name).ok_or_else(|| unknown(name))?;
        if name.len() < entry.len() {
            return Err("an item takes a weight or a colour, but not both".into());
        }
        self.draft.push_weighted(item, weight)
    }

    /// The number of a colour, from 1. A new colour gets the next number.
    #[inline]
    fn colour_number(&mut self, name: &[u8]) -> u32 {
        *self.colours.entry(name.into()).or_insert_with(|| {
            self.draft.colours.push(String::from_utf8_lossy(name).into_owned());
            self.draft.colours.len() as u32
        })
    }
}

/// Reads `v`, `u:v`, `:v` or `u:`, with `mark` for the colon.
pub(super) fn read_bounds(text: &[u8], mark: u8) -> Result<Bounds, String> {
    let (least, most) = match split_at(text, mark) {
        Some(([], most)) => (0, number(most, "a bound")?),
        Some((least, [])) => (number(least, "a bound")?, u32::MAX),
        Some((least, most)) => (number(least, "a bound")?, number(most, "a bound")?),
        None => {
            let exactly = number(text, "a bound")?;
            (exactly, exactly)
        }
    };

    if least > most {
        return Err(format!("the lower bound {least} is above the upper, {most}"));
    }
    Ok(Bounds { least, most })
}

/// The name of the item in `item`, `item:colour` or `weight|item`.
pub(super) fn item_of_entry(word: &[u8]) -> &[u8] {
    let uncoloured = split_at(word, b':').map_or(word, |(item, _)| item);
    match split_at(uncoloured, b'|') {
        Some((weight, item)) if !weight.is_empty() && weight.iter().all(u8::is_ascii_digit) => item,
        _ => uncoloured,
    }
}

/// The bytes before and after the first `mark`.
pub(super) fn split_at(word: &[u8], mark: u8) -> Option<(&[u8], &[u8])> {
    let at = word.iter().position(|&byte| byte == mark)?;
    Some((&word[..at], &word[at + 1..]))
}
