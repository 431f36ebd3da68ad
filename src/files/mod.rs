//! Writes files safely: the contents go into a new file beside the target, which is then renamed.

mod draft;
mod links;
mod output;

pub(crate) use draft::Draft;
pub(crate) use links::followed;
pub use output::OutputFile;
