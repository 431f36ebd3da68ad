//! What can be wrong with rules.

use crate::text::quoted;

/// Why rules make no sense, or are not supported.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct RulesError(pub(super) String);

/// A message names at most this many rules, and counts the rest.
const MOST_NAMED: usize = 40;

/// Says that each of these rules is not supported.
pub(crate) fn unsupported(names: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let mut named = Vec::new();
    let mut more = 0;
    for name in names.into_iter().map(|name| quoted(name.as_ref().as_bytes())) {
        if named.contains(&name) {
            continue;
        }
        if named.len() < MOST_NAMED {
            named.push(name);
        } else {
            more += 1;
        }
    }
    if more > 0 {
        named.push(format!("{more} more"));
    }
    match &named[..] {
        [others @ .., last] if !others.is_empty() => {
            format!("the rules {} and {last} are not supported", others.join(", "))
        }
        _ => format!("the rule {} is not supported", named.concat()),
    }
}
