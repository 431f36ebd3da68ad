//! Small helpers for words meant for people.

use std::borrow::Cow;
use std::fmt::Display;
use std::io::{self, Write};
use std::time::Duration;

/// Spells out control characters, so that text from a file cannot drive the terminal.
pub fn escape_controls(text: &str) -> Cow<'_, str> {
    // XML cannot hold U+FFFE and U+FFFF.
    let is_unfit = |c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}');
    if !text.contains(is_unfit) {
        return text.into();
    }
    let spell = |c: char| if is_unfit(c) { c.escape_default().to_string() } else { c.into() };
    text.chars().map(spell).collect::<String>().into()
}

/// Writes to standard error. If even that fails there is nobody left to tell.
pub fn note(text: &str) {
    let _ = io::stderr().write_all(text.as_bytes());
}

/// A message as a line for standard error, after the program's name.
pub fn message_line(message: &str) -> String {
    format!("quadrille: {}\n", escape_controls(message))
}

/// Writes a message to standard error, after the program's name.
pub fn inform(message: &str) {
    note(&message_line(message));
}

/// An error and its causes as a line for standard error.
pub fn complaint(error: &anyhow::Error) -> String {
    message_line(&format!("{error:#}"))
}

pub fn complain(error: &anyhow::Error) {
    note(&complaint(error));
}

/// A whole number with commas between its thousands.
pub fn grouped(number: impl Display) -> String {
    let digits = number.to_string();
    let mut text = String::new();
    for (index, digit) in digits.char_indices() {
        if index > 0 && (digits.len() - index).is_multiple_of(3) {
            text.push(',');
        }
        text.push(digit);
    }
    text
}

/// `1 cell` or `2 cells`.
pub fn counted(number: impl Display, noun: &str) -> String {
    let number = grouped(number);
    format!("{number} {noun}{}", if number == "1" { "" } else { "s" })
}

pub fn spaced(words: impl IntoIterator<Item = impl Display>) -> String {
    words.into_iter().map(|word| word.to_string()).collect::<Vec<_>>().join(" ")
}

/// Some reasons as one, with semicolons between them. It is `None` if there are none.
pub fn joined(reasons: &[String]) -> Option<String> {
    if reasons.is_empty() { None } else { Some(reasons.join("; ")) }
}

pub fn duration(time: Duration) -> String {
    match time.as_secs_f64() {
        seconds if seconds < 1e-3 => format!("{:.1} µs", seconds * 1e6),
        seconds if seconds < 1.0 => format!("{:.1} ms", seconds * 1e3),
        seconds => format!("{seconds:.2} s"),
    }
}
