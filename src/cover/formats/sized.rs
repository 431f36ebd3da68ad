//! Recognises a list of options that starts with its size: `5 6`, then six lines of numbers up to 5.
//!
//! Nothing says whether such a file counts from 0, or gives lengths, so it is not read. But it is plainly
//! an exact cover, and the reader of exact covers can say what is wrong with it.

use super::matrix::sizes_in;
use crate::text::words::{number, words};

pub(super) struct SizedList {
    /// The numbers of items and of options that the first line states.
    items: usize,
    options: usize,
    /// How many lines have followed the first.
    seen: usize,
    /// Whether some line lacks an item, which a row of a grid never does.
    has_short_line: bool,
}

impl SizedList {
    /// `None` unless the line is two numbers.
    pub fn starting_with(text: &[u8]) -> Option<Self> {
        let [items, options] = sizes_in(text)?[..] else { return None };
        Some(Self { items, options, seen: 0, has_short_line: false })
    }

    /// Takes a line, and returns whether it is one more option of different items.
    pub fn admits(&mut self, text: &[u8]) -> bool {
        let items: Option<Vec<usize>> =
            words(text).map(|word| number(word, "an item").ok()).collect();
        let Some(mut items) = items else { return false };
        items.sort_unstable();
        self.seen += 1;
        if items.len() < self.items {
            self.has_short_line = true;
        }
        self.seen <= self.options
            && items.last().is_some_and(|&last| last <= self.items)
            && items.windows(2).all(|pair| pair[0] < pair[1])
    }

    /// Whether the lines are not the rows of a grid, and are all the stated options or `enough` of them.
    pub fn is_convincing(&self, enough: usize) -> bool {
        self.has_short_line && self.seen >= self.options.min(enough)
    }
}
