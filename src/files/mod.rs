//! The one way to write a file: beside it, and then under its name.

mod draft;
mod links;
mod output;

pub(crate) use draft::Draft;
pub(crate) use links::followed;
pub use output::OutputFile;
