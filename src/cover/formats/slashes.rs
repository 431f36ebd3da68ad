//! Notices a file in which `//x` may be an item as well as a comment.
//!
//! Other solvers take `//` for a comment, and so does the reader. Knuth's programs take it for a name. A
//! file is ambiguous if Knuth's programs would accept it too, with such a name in some option.

use foldhash::HashSet;

use super::dlx::name_and_bounds;
use super::named::item_of_entry;
use crate::text::words::words;
use crate::text::{Line, ParseError, quoted};

/// Follows the file as Knuth's programs read it.
pub(super) enum SlashedNames {
    BeforeItems,
    /// Some item starts with `//`, and all options so far have only known items.
    Possible {
        items: HashSet<Vec<u8>>,
        /// The error for the first such item in an option.
        first_use: Option<ParseError>,
    },
    RuledOut,
}

impl SlashedNames {
    #[inline]
    pub fn see(&mut self, line: Line<'_>) {
        if !matches!(self, Self::RuledOut) {
            self.follow(line);
        }
    }

    /// The error, if the whole file is ambiguous.
    pub fn finish(self) -> Result<(), ParseError> {
        match self {
            Self::Possible { first_use: Some(error), .. } => Err(error),
            _ => Ok(()),
        }
    }

    fn follow(&mut self, line: Line<'_>) {
        if matches!(line.text.trim_ascii_start(), [] | [b'|', ..]) {
            return;
        }
        let Self::Possible { items, first_use } = self else {
            *self = Self::of_items(line);
            return;
        };
        for word in words(line.text).filter(|word| !word.starts_with(b"|")) {
            let name = item_of_entry(word);
            if !items.contains(name) {
                *self = Self::RuledOut;
                return;
            }
            if is_slashed(name) && first_use.is_none() {
                let cause = format!(
                    "{} may be an item or a comment; rename the item, or put a space after the //",
                    quoted(name)
                );
                *first_use = Some(line.error_in(word, cause));
            }
        }
    }

    fn of_items(line: Line<'_>) -> Self {
        let names = words(line.text).map(|word| name_and_bounds(word).0);
        if !names.clone().any(is_slashed) {
            return Self::RuledOut;
        }
        Self::Possible { items: names.map(<[u8]>::to_vec).collect(), first_use: None }
    }
}

/// Whether a name starts with `//`. Slashes alone are always a comment.
fn is_slashed(name: &[u8]) -> bool {
    name.starts_with(b"//") && name.iter().any(|&byte| byte != b'/')
}
