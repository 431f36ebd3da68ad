//! The general engines by name, and what each can do.

use std::fmt;
use std::str::FromStr;

use super::engines::{Method, Walker};
use super::model::Matrix;
use crate::runtime::{Job, SearchError, UnknownName, parse_name};

/// A method of searching an exact-cover problem.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Engine {
    /// Chooses from the problem and from node counts, never from the clock or the processor.
    #[default]
    Auto,
    /// Dancing links: the reference, which handles everything.
    Dlx,
    /// The same search on sets of bits, several times faster. Its tables grow with the square of the problem.
    Bitset,
    /// Counts each repeated subproblem once. It lists no solutions.
    Memo,
    /// Clause learning, for a few solutions of a large, tight problem. It does not count, and
    /// does not handle bounds.
    Sat,
}

impl Engine {
    /// Every engine.
    pub const ALL: &[Self] = &[Self::Auto, Self::Dlx, Self::Bitset, Self::Memo, Self::Sat];

    /// What each engine supports. The tests assert this table, and the docs show it.
    fn abilities(self) -> Abilities {
        use Job::{Check, Count, List, Resume, Solve, Tools};
        let walk = |walker| Some(Method::Walk(walker));
        let (name, method, takes_bounds, jobs): (_, _, _, &[Job]) = match self {
            Self::Auto => ("auto", None, true, Job::ALL),
            Self::Dlx => ("dlx", walk(Walker::Dlx), true, Job::ALL),
            Self::Bitset => {
                ("bitset", walk(Walker::Bitset), true, &[Solve, Check, List, Tools, Count, Resume])
            }
            Self::Memo => ("memo", Some(Method::Memo), true, &[Count, Resume]),
            Self::Sat => ("sat", walk(Walker::Sat), false, &[Solve, Check, List, Tools]),
        };
        Abilities { name, method, takes_bounds, jobs }
    }

    /// Its name on the command line, from which it also parses.
    pub fn name(self) -> &'static str {
        self.abilities().name
    }

    /// Whether it does this job. It may still refuse a problem for its bounds or its size.
    pub fn supports(self, job: Job) -> bool {
        self.abilities().jobs.contains(&job)
    }

    pub(super) fn require(self, job: Job) -> Result<(), SearchError> {
        if self.supports(job) { Ok(()) } else { Err(self.cannot(job.in_words())) }
    }

    /// What is to do the job, or `None` if that is for `auto` to choose.
    pub(super) fn method(self, job: Job, matrix: &Matrix) -> Result<Option<Method>, SearchError> {
        self.require(job)?;
        let Abilities { method, takes_bounds, .. } = self.abilities();
        if matrix.has_bounds() && !takes_bounds {
            return Err(self.cannot("handle bounds"));
        }
        Ok(method)
    }

    /// What it is, unless it is `auto`.
    pub(super) fn forced_method(self) -> Option<Method> {
        self.abilities().method
    }

    /// The name of the engine that is this method.
    pub(super) fn name_of(method: Method) -> &'static str {
        let mut rows = Self::ALL.iter().map(|engine| engine.abilities());
        rows.find(|row| row.method == Some(method)).expect("every method has a row").name
    }

    pub(super) fn cannot(self, job: &'static str) -> SearchError {
        SearchError::Unsupported { engine: self.name(), job, instead: Self::Dlx.name() }
    }
}

struct Abilities {
    name: &'static str,
    method: Option<Method>,
    takes_bounds: bool,
    jobs: &'static [Job],
}

impl FromStr for Engine {
    type Err = UnknownName;

    fn from_str(text: &str) -> Result<Self, UnknownName> {
        parse_name(text, Self::ALL, Self::name)
    }
}

impl fmt::Display for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
