//! The things that an engine can be asked to do.

/// What a search is for. Not every engine does every job; see
/// [`sudoku::Engine::supports`](crate::sudoku::Engine::supports).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Job {
    /// Find one solution.
    Solve,
    /// Tell whether there is exactly one.
    Check,
    /// List the solutions.
    List,
    /// Count them.
    Count,
    /// Count on from a checkpoint.
    Resume,
    /// Estimate their number.
    Estimate,
    /// Find the cheapest covers.
    Cheapest,
    /// The many small searches behind analysing, minimizing, generating and explaining.
    Tools,
    /// Draw solutions at random.
    Sample,
}

impl Job {
    /// Every job.
    pub const ALL: &[Self] = &[
        Self::Solve,
        Self::Check,
        Self::List,
        Self::Count,
        Self::Resume,
        Self::Estimate,
        Self::Cheapest,
        Self::Tools,
        Self::Sample,
    ];

    /// What follows "cannot" in a refusal.
    pub(crate) fn in_words(self) -> &'static str {
        match self {
            Self::Solve => "find a solution",
            Self::Check => "check for uniqueness",
            Self::List => "list solutions",
            Self::Count => "count",
            Self::Resume => "resume a count",
            Self::Estimate => "estimate a count",
            Self::Cheapest => "find the cheapest covers",
            Self::Tools => "serve a setter's tools",
            Self::Sample => "draw samples",
        }
    }
}
