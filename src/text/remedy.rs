//! The settings that a message tells its reader to give.
//!
//! Each front end has its own name for a setting, so a message records where it mentions one.

use std::fmt;
use std::ops::Range;

/// A setting of the reader that would mend an error.
///
/// It displays as a noun phrase, such as `the column setting` or `the format setting "iss"`.
/// [`ParseError::reworded`](super::ParseError::reworded) puts other words in its place.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Remedy {
    /// Name the column or key that holds the puzzle.
    Column,
    /// Name the alphabet: one of these, or any if the list is empty.
    Alphabet(Vec<&'static str>),
    /// Give the shape of the boxes.
    Boxes,
    /// Add a rule to every record.
    Variant,
    /// Name one of these formats. `dlx` and `matrix` are formats of exact-cover problems.
    Format(Vec<&'static str>),
    /// Ignore a key, column or rule. Where any of several is meant, the name is `NAME`.
    Ignore(Option<String>),
}

impl Remedy {
    /// The name of the method of [`Reader`](crate::sudoku::Reader) that takes the setting.
    pub fn setting(&self) -> &'static str {
        match self {
            Self::Column => "column",
            Self::Alphabet(_) => "alphabet",
            Self::Boxes => "boxes",
            Self::Variant => "variant",
            Self::Format(_) => "format",
            Self::Ignore(_) => "ignore",
        }
    }

    /// The values to choose from, if the message suggests any.
    pub fn values(&self) -> Vec<&str> {
        match self {
            Self::Alphabet(names) | Self::Format(names) => names.clone(),
            Self::Ignore(Some(name)) => vec![name],
            Self::Column | Self::Boxes | Self::Variant | Self::Ignore(None) => Vec::new(),
        }
    }
}

impl fmt::Display for Remedy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the {} setting", self.setting())?;
        let mut separator = " ";
        for value in self.values() {
            write!(f, "{separator}{value:?}")?;
            separator = " or ";
        }
        Ok(())
    }
}

/// A text for people, with the remedies that it mentions.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Message {
    text: String,
    /// Each remedy with the bytes of `text` that name it, in order.
    mentions: Vec<(Range<usize>, Remedy)>,
}

impl<T: Into<String>> From<T> for Message {
    fn from(text: T) -> Self {
        Self { text: text.into(), mentions: Vec::new() }
    }
}

impl Message {
    /// Appends words.
    pub fn text(mut self, text: &str) -> Self {
        self.text.push_str(text);
        self
    }

    /// Appends the name of a setting.
    pub fn remedy(mut self, remedy: Remedy) -> Self {
        let start = self.text.len();
        self.text.push_str(&remedy.to_string());
        self.mentions.push((start..self.text.len(), remedy));
        self
    }

    /// Appends another message.
    pub fn append(self, tail: &Self) -> Self {
        tail.copy_onto(self, |message, remedy| message.remedy(remedy.clone()))
    }

    /// The message with `name`'s words for each remedy.
    pub fn reworded(&self, name: &dyn Fn(&Remedy) -> String) -> Self {
        self.copy_onto(Self::default(), |message, remedy| message.text(&name(remedy)))
    }

    fn copy_onto(&self, mut copy: Self, add_remedy: impl Fn(Self, &Remedy) -> Self) -> Self {
        let mut copied = 0;
        for (place, remedy) in &self.mentions {
            copy = copy.text(&self.text[copied..place.start]);
            copy = add_remedy(copy, remedy);
            copied = place.end;
        }
        copy.text(&self.text[copied..])
    }

    pub fn as_str(&self) -> &str {
        &self.text
    }

    pub fn remedies(&self) -> impl Iterator<Item = &Remedy> {
        self.mentions.iter().map(|(_, remedy)| remedy)
    }
}
