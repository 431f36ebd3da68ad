//! The general engines by name, and what each can do.

use std::fmt;
use std::str::FromStr;

use super::engines::Method;
use super::engines::bitset::BITSET;
use super::engines::dlx::DLX;
use super::engines::memo::{FIXED_MEMO, FREE_MEMO};
use super::engines::restart::RESTART;
use super::engines::sat::SAT;
use super::engines::simplex::SIMPLEX;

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
    /// The search of dancing links on sets of bits, several times faster. Its tables grow with the square of the problem.
    Bitset,
    /// Counts each repeated subproblem once. It lists no solutions.
    Memo,
    /// Clause learning, for a few solutions of a large, tight problem. It does not count.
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
        match self {
            Self::Auto => const { Abilities { methods: &[], jobs: Job::ALL } },
            Self::Dlx => const { Abilities { methods: &[&DLX], jobs: Job::ALL } },
            Self::Bitset => {
                const {
                    let jobs = &[Solve, Check, List, Tools, Count, Resume, Sample];
                    Abilities { methods: &[&BITSET], jobs }
                }
            }
            Self::Memo => {
                const {
                    Abilities {
                        methods: &[&FIXED_MEMO, &FREE_MEMO],
                        jobs: &[Count, Resume, Sample],
                    }
                }
            }
            Self::Sat => {
                const { Abilities { methods: &[&SAT], jobs: &[Solve, Check, List, Tools] } }
            }
            Self::Restart => {
                const {
                    Abilities {
                        methods: &[&RESTART],
                        jobs: &[Solve, Check, List, Tools, Count, Sample],
                    }
                }
            }
            Self::Simplex => {
                const {
                    let jobs = &[Solve, Check, List, Tools, Count, Cheapest, Sample];
                    Abilities { methods: &[&SIMPLEX], jobs }
                }
            }
        }
    }

    /// Its name on the command line, from which it also parses.
    pub fn name(self) -> &'static str {
        self.methods().first().map_or("auto", |method| method.name)
    }

    /// Whether it does this job. It may still refuse a problem for its size.
    pub fn supports(self, job: Job) -> bool {
        self.abilities().jobs.contains(&job)
    }

    pub(crate) fn require(self, job: Job) -> Result<(), SearchError> {
        if self.supports(job) { Ok(()) } else { Err(self.cannot(job.in_words())) }
    }

    /// The methods that are to do the job; none if that is for `auto` to choose.
    pub(super) fn methods_for(self, job: Job) -> Result<&'static [&'static Method], SearchError> {
        self.require(job)?;
        Ok(self.methods())
    }

    /// The methods that the engine consists of. `auto` has none of its own.
    pub(super) fn methods(self) -> &'static [&'static Method] {
        self.abilities().methods
    }

    /// Whether the engine that has this method does this job.
    pub(super) fn method_supports(method: &Method, job: Job) -> bool {
        Self::ALL.iter().any(|engine| engine.methods().contains(&method) && engine.supports(job))
    }

    pub(super) fn cannot(self, job: &'static str) -> SearchError {
        SearchError::Unsupported { engine: self.name(), job, instead: Self::Dlx.name() }
    }
}

struct Abilities {
    methods: &'static [&'static Method],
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
