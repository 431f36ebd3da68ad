//! What a piece of text means, in whichever form it stands.

pub(super) mod array;
pub(super) mod cells;
pub(super) mod entry;
pub(super) mod fpuzzles;
pub(super) mod iss;
pub(super) mod killer;
pub(super) mod link;
mod lz;
pub(super) mod names;
mod rule_fields;
pub(super) mod syntax;
