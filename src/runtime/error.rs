//! Why a search could not start, or cannot go on.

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
    /// The cover to start from is not among those that the search looks at.
    #[error(
        "the cover to start from lacks a forced option, has a forbidden one, is not fixed by the group, or is of another problem"
    )]
    UnusableStart,
    /// The options of one orbit of a group cost too much together.
    #[error("the costs of an orbit of options add up to more than 64 bits hold")]
    CostTooLarge,
    /// The checkpoint to resume was made for something else.
    #[error("it is from another problem")]
    OtherProblem,
    /// The rules of a puzzle have no exact-cover form of a size that can be searched or written.
    #[error(
        "as an exact cover the puzzle has {options} options or more, and the limit is {limit}; the domains engine needs no matrix"
    )]
    #[non_exhaustive]
    TooLarge {
        /// How many options it was seen to need.
        options: usize,
        /// How many it may have.
        limit: usize,
    },
    /// The job cannot be done with the [`Group`](crate::cover::Group) that was given.
    #[error("the group cannot be used: {reason}")]
    #[non_exhaustive]
    UnusableGroup {
        /// Why not.
        reason: &'static str,
    },
    /// The matrix of a puzzle does not show all the symmetries of its rules.
    #[error(
        "the symmetries of lines, dots and other such rules cannot all be found, so classes would be miscounted"
    )]
    HiddenSymmetry,
    /// An item has bounds, which [`Problem::dance`](crate::cover::Problem::dance) cannot show.
    #[error("an item has bounds, but only a search that covers each item once can be shown")]
    UnsupportedBounds,
}

/// The meter has ended the work. Its `stop` says why, unless the work is just not wanted any more.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Halted;

/// Why a search has no result at all.
pub(crate) enum Halt {
    /// See [`Halted`].
    Stopped,
    Refused(SearchError),
}

impl From<Halted> for Halt {
    fn from(_: Halted) -> Self {
        Self::Stopped
    }
}

impl From<SearchError> for Halt {
    fn from(error: SearchError) -> Self {
        Self::Refused(error)
    }
}
