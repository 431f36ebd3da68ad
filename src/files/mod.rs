//! Writes files safely: the contents go into a new file beside the target, which is then renamed.

mod links;
mod output;
mod temporary;

pub(crate) use links::followed;
pub use output::OutputFile;
pub(crate) use temporary::TemporaryFile;
