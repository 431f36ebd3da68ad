//! Tells an exact cover from other text, without waiting for more lines than that takes.

use std::collections::HashSet;
use std::io::{self, Read};

use super::dlx::name_and_bounds;
use super::named::item_of_entry;
use super::sized::SizedList;
use super::{Format, angled};
use crate::text::Lines;
use crate::text::peek::{Rewound, peek};
use crate::text::words::words;

/// The most lines after the line of items that are tried as options.
const MOST_OPTIONS: usize = 20;
/// The most lines that are looked at, comments included. They must all be kept, to be read again.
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
    let mut verdict = Verdict::Undecided;
    // This is kept for as long as the lines may be a list that starts with its size.
    let mut sized: Option<SizedList> = None;
    let mut has_text = false;
    while evidence.lines < MOST_LINES && evidence.options + evidence.misfits < MOST_OPTIONS {
        let Some(line) = lines.buffered() else {
            let is_long_markup = lines.piece_if(starts_like_markup).is_some();
            if is_long_markup {
                return false;
            }
            let has_more = lines.refill().unwrap_or(false);
            if !has_more {
                break;
            }
            continue;
        };
        let text = line.text.trim_ascii();
        let is_blank_or_comment = matches!(text, [] | [b'|', ..] | [b'/', b'/', ..]);
        if !is_blank_or_comment {
            if !has_text {
                sized = SizedList::starting_with(text);
            } else if let Some(list) = &mut sized {
                let fits = list.admits(text);
                if !fits {
                    sized = None;
                }
            }
            has_text = true;
        }
        let verdict_of_line = evidence.weigh(text);
        if verdict == Verdict::Undecided {
            verdict = verdict_of_line;
        }
        if verdict != Verdict::Undecided && sized.is_none() {
            break;
        }
    }
    if sized.is_some_and(|list| list.is_convincing(MOST_OPTIONS / 2)) {
        return true;
    }
    match verdict {
        Verdict::Dlx => true,
        Verdict::NotDlx => false,
        Verdict::Undecided => evidence.favours_dlx(),
    }
}

/// Whether a text starts as JSON or XML does.
fn starts_like_markup(text: &[u8]) -> bool {
    matches!(text.trim_ascii_start(), [b'[' | b'{' | b'<', ..])
}

#[derive(Clone, Copy, PartialEq)]
enum Verdict {
    Undecided,
    Dlx,
    NotDlx,
}

#[derive(Default)]
struct Evidence {
    lines: usize,
    items: HashSet<Vec<u8>>,
    /// Whether the name of some item has a letter.
    has_letters: bool,
    /// Whether the line of items goes on.
    is_joined: bool,
    /// How many lines could be options.
    options: usize,
    /// How many of the options have every item.
    full_options: usize,
    /// How many lines after the items cannot be options.
    misfits: usize,
}

impl Evidence {
    /// Takes a line, and returns what it shows.
    fn weigh(&mut self, text: &[u8]) -> Verdict {
        self.lines += 1;
        match text {
            [] | [b'/', b'/', ..] | b"|" => Verdict::Undecided,
            [b'|', ..] if !self.is_joined => {
                // A framed row of a grid starts like a comment.
                let is_framed_row =
                    self.items.is_empty() && text.ends_with(b"|") && !has_word(text);
                if is_framed_row { Verdict::NotDlx } else { Verdict::Undecided }
            }
            _ if self.items.is_empty() && angled::starts(text) => {
                let is_xml =
                    text.contains(&b'=') || text.starts_with(b"<!") || text.starts_with(b"<?");
                if is_xml { Verdict::NotDlx } else { Verdict::Dlx }
            }
            _ if self.items.is_empty() || self.is_joined => self.weigh_items(text),
            _ => self.weigh_option(text),
        }
    }

    fn weigh_items(&mut self, text: &[u8]) -> Verdict {
        self.is_joined = text.ends_with(b"\\");
        let mut has_bounds = false;
        for word in words_before_comment(text) {
            let word = word.strip_prefix(b"|").unwrap_or(word);
            if word.is_empty() {
                continue;
            }
            let (name, bounds) = name_and_bounds(word);
            if !could_be_item(name) || self.items.contains(name) {
                return Verdict::NotDlx;
            }
            self.items.insert(name.to_vec());
            self.has_letters = self.has_letters || has_letter(name);
            has_bounds = has_bounds || bounds.is_some();
        }
        // One word alone may be a row of a grid.
        let could_be_items = self.is_joined
            || has_bounds
            || self.items.len() > 1
            || (self.has_letters && self.items.iter().all(|name| name.len() < 4));
        if could_be_items { Verdict::Undecided } else { Verdict::NotDlx }
    }

    fn weigh_option(&mut self, text: &[u8]) -> Verdict {
        if let Some(length) = self.length_of_option(text) {
            self.options += 1;
            if length == self.items.len() {
                self.full_options += 1;
            }
        } else {
            self.misfits += 1;
        }
        let is_grid =
            self.full_options == self.options && self.full_options >= 2 && self.items.len() >= 4;
        if self.options == 0 || is_grid { Verdict::NotDlx } else { Verdict::Undecided }
    }

    /// How many items a line has, or `None` if one of them is unknown or repeated.
    fn length_of_option(&self, text: &[u8]) -> Option<usize> {
        let mut used = HashSet::new();
        for word in words_before_comment(text) {
            let is_cost = word.starts_with(b"|") && word.len() > 1;
            if is_cost {
                continue;
            }
            let name = item_of_entry(word);
            if !self.items.contains(name) || used.contains(name) {
                return None;
            }
            used.insert(name);
        }
        Some(used.len())
    }

    /// The judgement where no single line has settled the matter.
    fn favours_dlx(&self) -> bool {
        // The rows of a full grid all have every name, and the names are digits.
        let is_like_full_grid =
            !self.has_letters && self.full_options > 0 && self.options == self.full_options;
        self.options > self.misfits && !is_like_full_grid
    }
}

/// The words of a line, up to a comment or a `\` that joins the next line.
fn words_before_comment(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    words(text).take_while(|word| !word.starts_with(b"//") && *word != b"\\")
}

fn could_be_item(name: &[u8]) -> bool {
    let is_like_cells = (!has_letter(name) && name.len() >= LONG_WORD)
        || name.len() >= 4 * LONG_WORD
        || matches!(name, b"." | b"_" | b"?");
    !is_like_cells && !name.contains(&b':') && !name.contains(&b'|')
}

fn has_letter(name: &[u8]) -> bool {
    name.iter().any(|byte| byte.is_ascii_alphabetic() || !byte.is_ascii())
}

/// Whether a line has two letters in a row. `x` and `o` do not count, since they may be blank cells.
fn has_word(text: &[u8]) -> bool {
    let is_letter = |byte: &u8| byte.is_ascii_alphabetic() && !b"xXoO".contains(byte);
    text.windows(2).any(|pair| pair.iter().all(is_letter))
}
