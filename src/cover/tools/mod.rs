//! What can be done with a problem beside searching it.

mod shuffle;
