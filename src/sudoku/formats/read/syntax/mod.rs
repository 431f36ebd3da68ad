//! How text is written, in whichever form it stands: cells, brackets, fields, keys and words.

pub(super) mod array;
pub(super) mod brackets;
pub(super) mod cells;
pub(super) mod roles;
pub(super) mod shaped;
pub(super) mod split;
pub(super) mod words;
