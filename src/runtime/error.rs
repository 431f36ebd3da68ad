//! Why a search could not start.

/// Why a search could not start.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SearchError {
    /// The engine that was asked for cannot do this job.
    #[error("the {engine} engine cannot {job}; the {instead} engine can")]
    #[non_exhaustive]
    Unsupported {
        /// The engine's name.
        engine: &'static str,
        /// What it cannot do.
        job: &'static str,
        /// The name of an engine that can.
        instead: &'static str,
    },
    /// An option that was forced or forbidden is not in the problem.
    #[error("there is no option {option}: the problem's options are numbered from 0")]
    #[non_exhaustive]
    UnknownOption {
        /// The number that was given.
        option: usize,
    },
    /// The checkpoint to resume was made for something else.
    #[error("it is from another problem")]
    OtherProblem,
}
