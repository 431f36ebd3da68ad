//! What searches return.

use std::fmt;
use std::time::Duration;

use num_bigint::BigUint;

use super::{Stop, VectorLevel};

/// The result of a search, with what it cost.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Outcome<T> {
    /// The result, which is true even if the search was stopped.
    pub value: T,
    /// Why the search ended early, if it did.
    pub stopped: Option<Stop>,
    /// What the search cost.
    pub stats: Stats,
}

impl<T> Outcome<T> {
    /// Converts the value and keeps the rest.
    pub fn map<U>(self, convert: impl FnOnce(T) -> U) -> Outcome<U> {
        Outcome { value: convert(self.value), stopped: self.stopped, stats: self.stats }
    }
}

/// The result of looking for one solution.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Answer<S> {
    /// A solution. There may be others.
    Solved(S),
    /// There is no solution.
    None,
    /// The search was stopped before it found one.
    Unknown,
}

impl<S> Answer<S> {
    /// `solved`, `none` or `unknown`.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Solved(_) => "solved",
            Self::None => "none",
            Self::Unknown => "unknown",
        }
    }

    /// The solution, if one was found.
    pub fn solution(self) -> Option<S> {
        match self {
            Self::Solved(solution) => Some(solution),
            Self::None | Self::Unknown => None,
        }
    }

    /// Converts the solution, if there is one.
    pub fn map<T>(self, convert: impl FnOnce(S) -> T) -> Answer<T> {
        match self {
            Self::Solved(solution) => Answer::Solved(convert(solution)),
            Self::None => Answer::None,
            Self::Unknown => Answer::Unknown,
        }
    }

    #[inline]
    pub(crate) fn of(first: Option<S>, stopped: Option<Stop>) -> Self {
        match (first, stopped) {
            (Some(solution), _) => Self::Solved(solution),
            (None, None) => Self::None,
            (None, Some(_)) => Self::Unknown,
        }
    }
}

/// The result of a uniqueness check.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict<S> {
    /// There is exactly this solution.
    Unique(S),
    /// There are these two solutions, and perhaps more.
    Multiple(S, S),
    /// There is no solution.
    None,
    /// The search was stopped before it could tell.
    Unknown,
}

impl<S> Verdict<S> {
    /// `unique`, `multiple`, `none` or `unknown`.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Unique(_) => "unique",
            Self::Multiple(..) => "multiple",
            Self::None => "none",
            Self::Unknown => "unknown",
        }
    }

    /// Whether there is exactly one solution.
    pub fn is_unique(&self) -> bool {
        matches!(self, Self::Unique(_))
    }

    /// Converts each solution that it holds.
    pub fn map<T>(self, convert: impl Fn(S) -> T) -> Verdict<T> {
        match self {
            Self::Unique(only) => Verdict::Unique(convert(only)),
            Self::Multiple(first, second) => Verdict::Multiple(convert(first), convert(second)),
            Self::None => Verdict::None,
            Self::Unknown => Verdict::Unknown,
        }
    }

    /// The solutions that it holds: none, the only one, or two of several.
    pub fn into_solutions(self) -> Vec<S> {
        match self {
            Self::Unique(only) => vec![only],
            Self::Multiple(first, second) => vec![first, second],
            Self::None | Self::Unknown => Vec::new(),
        }
    }

    /// The verdict without its solutions.
    pub(crate) fn bare(self) -> Verdict<()> {
        match self {
            Self::Unique(_) => Verdict::Unique(()),
            Self::Multiple(..) => Verdict::Multiple((), ()),
            Self::None => Verdict::None,
            Self::Unknown => Verdict::Unknown,
        }
    }

    #[inline]
    pub(crate) fn of(mut found: impl Iterator<Item = S>, stopped: Option<Stop>) -> Self {
        match (found.next(), found.next(), stopped) {
            (Some(first), Some(second), _) => Self::Multiple(first, second),
            (_, _, Some(_)) => Self::Unknown,
            (Some(only), None, None) => Self::Unique(only),
            (None, _, None) => Self::None,
        }
    }
}

/// A number of solutions. It displays as `288` or `>=1000`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Count {
    /// Every solution was counted.
    Exactly(BigUint),
    /// The search was stopped after this many.
    AtLeast(BigUint),
}

impl Count {
    /// The number of solutions, if all were counted.
    pub fn exact(&self) -> Option<&BigUint> {
        match self {
            Self::Exactly(count) => Some(count),
            Self::AtLeast(_) => None,
        }
    }

    /// The number of solutions that are known to exist.
    pub fn lower_bound(&self) -> &BigUint {
        let (Self::Exactly(count) | Self::AtLeast(count)) = self;
        count
    }

    /// Applies a limit in the same way whether or not an engine counted past it.
    pub(crate) fn settle(found: Outcome<BigUint>, limit: Option<u64>) -> Outcome<Self> {
        let Outcome { value, stopped, stats } = found;
        let (value, stopped) = match limit.map(BigUint::from) {
            Some(limit) if value >= limit => (Self::AtLeast(limit), Some(Stop::Solutions)),
            _ if stopped.is_some() => (Self::AtLeast(value), stopped),
            _ => (Self::Exactly(value), None),
        };
        Outcome { value, stopped, stats }
    }
}

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Exactly(count) => write!(f, "{count}"),
            Self::AtLeast(count) => write!(f, ">={count}"),
        }
    }
}

/// What a search cost. The figures may change between releases.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Stats {
    /// The name of the engine that gave the answer.
    pub engine: &'static str,
    /// The instruction set that it ran on, if it uses vectors.
    pub vector: Option<VectorLevel>,
    /// Time spent before the search, on presolve and on building tables.
    pub setup: Duration,
    /// Time spent searching. In a batch of vector lanes, an equal share of the batch's time.
    pub search: Duration,
    /// Nodes of the search tree that were entered.
    pub nodes: u64,
    /// Branches that were taken while another remained to be tried.
    pub guesses: u64,
    /// Choices that were settled before the search, such as cells placed by presolve.
    pub presolved: usize,
    /// Items in the matrix that was searched, or 0 if none was built.
    pub items: usize,
    /// Options in that matrix.
    pub options: usize,
    /// The work that engines have counted, by which a race measures its turns. This is for tests.
    #[doc(hidden)]
    pub counted_work: u64,
    /// The percentage of the work of each of [`TURN_TAKERS`]. They are bytes, because a batch moves
    /// a `Stats` for every puzzle.
    pub(crate) work_percents: [u8; 9],
}

/// The engines whose parts of a race are reported.
const TURN_TAKERS: [&str; 9] =
    ["dlx", "bitset", "memo", "sat", "restart", "simplex", "parity", "local", "domains"];

impl Stats {
    /// Where the work went, if several engines took turns: the name of each, and its percentage.
    pub fn work(&self) -> impl Iterator<Item = (&'static str, u8)> + use<> {
        TURN_TAKERS.into_iter().zip(self.work_percents).filter(|&(_, percent)| percent > 0)
    }

    /// Notes the work of each engine. A name may come more than once. The work of a name that is
    /// not in [`TURN_TAKERS`] counts only towards the total.
    pub(crate) fn set_work(&mut self, spent: impl Iterator<Item = (&'static str, u64)>) {
        let mut sums = [0.0; TURN_TAKERS.len()];
        let mut total = 0.0;
        for (name, work) in spent {
            total += work as f64;
            if let Some(index) = TURN_TAKERS.iter().position(|&listed| listed == name) {
                sums[index] += work as f64;
            }
        }
        // An engine that has done all the work has shared nothing.
        let percent = |sum: f64| {
            if sum > 0.0 && sum < total { (100.0 * sum / total).round().max(1.0) as u8 } else { 0 }
        };
        self.work_percents = sums.map(percent);
    }
}
