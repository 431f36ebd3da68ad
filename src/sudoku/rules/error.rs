//! What can be wrong with rules.

/// Why rules make no sense, or are not supported.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct RulesError(pub(super) String);
