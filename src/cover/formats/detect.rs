//! Tells an exact cover from other text, without waiting for more lines than that takes.

use std::collections::HashSet;
use std::io::{self, Read};

use super::dlx::name_and_bounds;
use super::named::split_at;
use super::sized::SizedList;
use super::{Format, angled};
use crate::text::Lines;
use crate::text::peek::{Rewound, peek};
use crate::text::words::words;

/// The options that are looked at, and the lines, comments included. All that is seen must be kept.
const MOST_OPTIONS: usize = 20;
const MOST_LINES: usize = 1000;
/// A word this long, without a letter, is more likely a puzzle than the name of an item.
const LONG_WORD: usize = 16;

impl Format {
    /// Looks at the start of an input, and gives all of it back. The format is [`Dlx`](Self::Dlx)
    /// if a line of different names is followed by lines that use them, or a size by as many options,
    /// and else `None`.
    pub(crate) fn detect<R: Read>(input: R) -> io::Result<(Option<Self>, Rewound<R>)> {
        peek(input, |lines| is_dlx(lines).then_some(Self::Dlx))
    }
}

fn is_dlx(lines: &mut Lines<impl Read>) -> bool {
    let mut evidence = Evidence::default();
    let mut verdict = None;
    let mut sized: Option<SizedList> = None;
    let mut has_text = false;
    while evidence.lines < MOST_LINES && evidence.fitting + evidence.others < MOST_OPTIONS {
        if let Some(line) = lines.buffered() {
            let text = line.text.trim_ascii();
            if !matches!(text, [] | [b'|', ..] | [b'/', b'/', ..]) {
                if has_text {
                    sized.take_if(|list| !list.admits(text));
                } else {
                    sized = SizedList::starting_with(text);
                }
                has_text = true;
            }
            let said = evidence.weigh(text);
            verdict = verdict.or(said);
            if let Some(verdict) = verdict
                && sized.is_none()
            {
                return verdict;
            }
        } else if lines
            .piece_if(|start| matches!(start.trim_ascii_start(), [b'[' | b'{' | b'<', ..]))
            .is_some()
        {
            return false;
        } else if !lines.refill().unwrap_or(false) {
            break;
        }
    }
    if sized.is_some_and(|list| list.is_convincing(MOST_OPTIONS / 2)) {
        return true;
    } else if let Some(verdict) = verdict {
        return verdict;
    }
    // The rows of a full grid all have every name, and those are digits.
    evidence.fitting > evidence.others
        && (evidence.has_letters || evidence.whole == 0 || evidence.fitting > evidence.whole)
}

#[derive(Default)]
struct Evidence {
    lines: usize,
    items: HashSet<Vec<u8>>,
    has_letters: bool,
    /// Whether the line of items goes on.
    is_joined: bool,
    /// The lines that are options, those of them that have every item, and the lines that are none.
    fitting: usize,
    whole: usize,
    others: usize,
}

impl Evidence {
    /// The verdict, if this line settles it.
    fn weigh(&mut self, text: &[u8]) -> Option<bool> {
        self.lines += 1;
        let names = words(text).take_while(|word| !word.starts_with(b"//") && *word != b"\\");
        let has_word = || {
            text.windows(2)
                .any(|pair| pair.iter().all(|c| c.is_ascii_alphabetic() && !b"xXoO".contains(c)))
        };
        match text {
            [] | [b'/', b'/', ..] | b"|" => None,
            // A framed row starts like a comment.
            [b'|', ..] if !self.is_joined => {
                (self.items.is_empty() && text.ends_with(b"|") && !has_word()).then_some(false)
            }
            _ if self.items.is_empty() && angled::starts(text) => {
                Some(!text.contains(&b'=') && !text.starts_with(b"<!") && !text.starts_with(b"<?"))
            }
            _ if self.items.is_empty() || self.is_joined => {
                self.is_joined = text.ends_with(b"\\");
                (!self.declare(names)).then_some(false)
            }
            _ => {
                let mut used = HashSet::new();
                let mut entries = names.filter(|word| !word.starts_with(b"|") || word.len() == 1);
                let fits = entries.all(|word| {
                    let name = split_at(word, b':').map_or(word, |parts| parts.0);
                    self.items.contains(name) && used.insert(name)
                });
                *if fits { &mut self.fitting } else { &mut self.others } += 1;
                self.whole += usize::from(fits && used.len() == self.items.len());
                let is_grid =
                    self.whole == self.fitting && self.whole >= 2 && self.items.len() >= 4;
                (self.fitting == 0 || is_grid).then_some(false)
            }
        }
    }

    /// Returns whether these could be items.
    fn declare<'a>(&mut self, names: impl Iterator<Item = &'a [u8]>) -> bool {
        let mut has_bounds = false;
        for word in names
            .map(|word| word.strip_prefix(b"|").unwrap_or(word))
            .filter(|word| !word.is_empty())
        {
            let (name, bounds) = name_and_bounds(word);
            let has_letter = name.iter().any(|byte| byte.is_ascii_alphabetic() || !byte.is_ascii());
            let is_like_cells = (!has_letter && name.len() >= LONG_WORD)
                || name.len() >= 4 * LONG_WORD
                || matches!(name, b"." | b"_" | b"?");
            if is_like_cells
                || name.contains(&b':')
                || name.contains(&b'|')
                || !self.items.insert(name.to_vec())
            {
                return false;
            }
            self.has_letters = self.has_letters || has_letter;
            has_bounds = has_bounds || bounds.is_some();
        }
        // One word alone may be a row of a grid.
        self.is_joined
            || has_bounds
            || self.items.len() > 1
            || (self.has_letters && self.items.iter().all(|name| name.len() < 4))
    }
}
