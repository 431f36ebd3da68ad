//! Reads the names of engines, grades and the like.

/// A text that is none of the names that were expected.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected {expected}, not {found:?}")]
pub struct UnknownName {
    expected: String,
    found: String,
}

impl UnknownName {
    pub(crate) fn new(expected: impl Into<String>, found: &str) -> Self {
        Self { expected: expected.into(), found: found.to_owned() }
    }
}

/// The one of `all` whose name is `text`, in any letter case.
pub(crate) fn parse_name<T: Copy>(
    text: &str,
    all: &[T],
    name: fn(T) -> &'static str,
) -> Result<T, UnknownName> {
    let found = all.iter().copied().find(|&value| name(value).eq_ignore_ascii_case(text.trim()));
    found.ok_or_else(|| {
        let names = Vec::from_iter(all.iter().map(|&value| name(value)));
        UnknownName::new(format!("one of {}", names.join(", ")), text)
    })
}
