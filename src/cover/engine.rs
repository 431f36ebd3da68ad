//! The general engines by name, and what each can do.

use std::fmt;
use std::str::FromStr;

use super::engines::memo::Branching;
use super::engines::{Method, Walker};
use super::model::Matrix;
use crate::runtime::{Job, SearchError, UnknownName, parse_name};

/// A method of searching an exact-cover problem.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Engine {
    /// Gives turns to every engine that applies. The turns follow from the problem and from
    /// counted work, never from the clock or the processor.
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
    /// Learns where the dead ends are and starts over, for a few solutions of a large problem.
    Restart,
    /// Branch and bound on the linear relaxation, for costs and for problems that fail by a count.
    Simplex,
}

impl Engine {
    /// Every engine.
    pub const ALL: &[Self] =
        &[Self::Auto, Self::Dlx, Self::Bitset, Self::Memo, Self::Sat, Self::Restart, Self::Simplex];

    /// What each engine supports. The tests assert this table, and the docs show it.
    fn abilities(self) -> Abilities {
        use Job::{Cheapest, Check, Count, List, Resume, Sample, Solve, Tools};
        use Method::{Memo, Walk};
        let (name, methods, takes_bounds, jobs): (_, &[Method], _, &[Job]) = match self {
            Self::Auto => ("auto", &[], true, Job::ALL),
            Self::Dlx => ("dlx", &[Walk(Walker::Dlx)], true, Job::ALL),
            Self::Bitset => (
                "bitset",
                &[Walk(Walker::Bitset)],
                true,
                &[Solve, Check, List, Tools, Count, Resume, Sample],
            ),
            Self::Memo => (
                "memo",
                &[Memo(Branching::Fixed), Memo(Branching::Free)],
                true,
                &[Count, Resume, Sample],
            ),
            Self::Sat => ("sat", &[Walk(Walker::Sat)], false, &[Solve, Check, List, Tools]),
            Self::Restart => (
                "restart",
                &[Walk(Walker::Restart)],
                true,
                &[Solve, Check, List, Tools, Count, Sample],
            ),
            Self::Simplex => (
                "simplex",
                &[Walk(Walker::Simplex)],
                true,
                &[Solve, Check, List, Tools, Count, Cheapest, Sample],
            ),
        };
        Abilities { name, methods, takes_bounds, jobs }
    }

    /// Its name on the command line, from which it also parses.
    pub fn name(self) -> &'static str {
        self.abilities().name
    }

    /// Whether it does this job. It may still refuse a problem for its bounds or its size.
    pub fn supports(self, job: Job) -> bool {
        self.abilities().jobs.contains(&job)
    }

    pub(crate) fn require(self, job: Job) -> Result<(), SearchError> {
        if self.supports(job) { Ok(()) } else { Err(self.cannot(job.in_words())) }
    }

    /// What is to do the job; nothing if that is for `auto` to choose.
    pub(super) fn methods_for(
        self,
        job: Job,
        matrix: &Matrix,
    ) -> Result<&'static [Method], SearchError> {
        self.require(job)?;
        let Abilities { methods, takes_bounds, .. } = self.abilities();
        if matrix.has_bounds() && !takes_bounds {
            return Err(self.cannot("handle bounds"));
        }
        Ok(methods)
    }

    /// What it is; nothing if it is `auto`.
    pub(super) fn methods(self) -> &'static [Method] {
        self.abilities().methods
    }

    /// The engine that has this method.
    pub(super) fn of(method: Method) -> Self {
        let owner = Self::ALL.iter().find(|engine| engine.methods().contains(&method));
        *owner.expect("every method has a row")
    }

    pub(super) fn cannot(self, job: &'static str) -> SearchError {
        SearchError::Unsupported { engine: self.name(), job, instead: Self::Dlx.name() }
    }
}

struct Abilities {
    name: &'static str,
    methods: &'static [Method],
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
