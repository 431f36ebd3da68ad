//! The native part of the Python package. It speaks in numbers, strings and JSON; labels, result
//! types and documentation are in the Python beside it.

mod batch;
mod doubt;
mod errors;
mod interrupt;
mod jobs;
mod model;
mod options;
mod problem;
mod proof;
mod puzzle;
mod records;
mod stream;
mod tools;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use super::batch::run_batch;
    #[pymodule_export]
    use super::jobs::{
        check, classes, count, count_distinct, count_shard, estimate, merge, sample, shard_count,
        solutions, solve,
    };
    #[pymodule_export]
    use super::model::Model;
    #[pymodule_export]
    use super::proof::prove;
    #[pymodule_export]
    use super::puzzle::{Puzzle, nfa_code};
    #[pymodule_export]
    use super::records::Records;
    #[pymodule_export]
    use super::stream::Stream;
    #[pymodule_export]
    use super::tools::{analyze, book, count_candidates, explain, generate, hint, minimize, rate};
    #[pymodule_export]
    const MOST_ENTRIES: usize = quadrille::cover::MOST_ENTRIES;
    #[pymodule_export]
    const MOST_ITEMS: usize = quadrille::cover::MOST_ITEMS;
    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
