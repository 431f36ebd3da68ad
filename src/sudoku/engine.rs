//! The engines that can be asked to search a Sudoku, and what each can do.

use std::fmt;
use std::str::FromStr;

use super::engines::Method;
use super::model::Puzzle;
use super::rules::Rules;
use crate::cover;
use crate::runtime::{Job, SearchError, UnknownName, parse_name};

/// A method of searching a Sudoku. Verdicts and counts do not depend on it; which of several
/// solutions comes first may.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Engine {
    /// Chooses from the puzzle, the call and node counts, never from the clock or the processor.
    #[default]
    Auto,
    /// Presolve, then dancing links: the reference.
    Dlx,
    /// One standard puzzle in each lane of a vector register, for batches.
    Lanes,
    /// One standard puzzle at a time, all in vector registers.
    Bands,
    /// Counts the solutions of a standard puzzle by a sum over its columns, however many they are.
    Stacks,
    /// Presolve, then [`cover::Engine::Bitset`].
    Bitset,
    /// Presolve, then [`cover::Engine::Memo`].
    Memo,
    /// Presolve, then [`cover::Engine::Sat`].
    Sat,
    /// Candidate elimination, and the cell with the fewest candidates first.
    Backtrack,
    /// Singles and two-candidate trials, without search. It may [stall](crate::Stop::Stalled).
    Logic,
    /// Presolve, then [`cover::Engine::Restart`].
    Restart,
    /// Presolve, then [`cover::Engine::Simplex`].
    Simplex,
    /// Propagates the rules on the cells' candidates, with sum reasoning, and guesses where it fails.
    Domains,
}

impl Engine {
    /// Every engine.
    pub const ALL: &[Self] = &[
        Self::Auto,
        Self::Dlx,
        Self::Lanes,
        Self::Bands,
        Self::Stacks,
        Self::Bitset,
        Self::Memo,
        Self::Sat,
        Self::Restart,
        Self::Simplex,
        Self::Domains,
        Self::Backtrack,
        Self::Logic,
    ];

    /// What each engine supports. The tests assert this table, and the docs show it.
    #[inline]
    fn abilities(self) -> Abilities {
        use Job::{Check, Count, List, Resume, Sample, Solve, Tools};
        let only_sudoku =
            |name, method, jobs, takes| Abilities::OnlySudoku { name, method, jobs, takes };
        let classic: &[Job] = &[Solve, Check, List, Count, Tools, Sample];
        match self {
            Self::Auto => Abilities::General(cover::Engine::Auto),
            Self::Dlx => Abilities::General(cover::Engine::Dlx),
            Self::Bitset => Abilities::General(cover::Engine::Bitset),
            Self::Memo => Abilities::General(cover::Engine::Memo),
            Self::Sat => Abilities::General(cover::Engine::Sat),
            Self::Restart => Abilities::General(cover::Engine::Restart),
            Self::Simplex => Abilities::General(cover::Engine::Simplex),
            Self::Lanes => {
                only_sudoku("lanes", Method::Lanes, &[Solve, Check, Count], Takes::Standard)
            }
            Self::Bands => {
                only_sudoku("bands", Method::Bands, &[Solve, Check, Count, Tools], Takes::Standard)
            }
            Self::Stacks => {
                only_sudoku("stacks", Method::Stacks, &[Count, Resume, Sample], Takes::Standard)
            }
            Self::Domains => only_sudoku(
                "domains",
                Method::Domains,
                &[Solve, Check, List, Count, Resume, Tools, Sample],
                Takes::AnyRules,
            ),
            Self::Backtrack => {
                only_sudoku("backtrack", Method::Backtrack, classic, Takes::AnyRules)
            }
            Self::Logic => only_sudoku("logic", Method::Logic, classic, Takes::AnyRules),
        }
    }

    /// Its name on the command line, from which it also parses.
    pub fn name(self) -> &'static str {
        match self.abilities() {
            Abilities::General(general) => general.name(),
            Abilities::OnlySudoku { name, .. } => name,
        }
    }

    /// The general engine that this is, if it is one.
    pub fn general(self) -> Option<cover::Engine> {
        match self.abilities() {
            Abilities::General(general) => Some(general),
            Abilities::OnlySudoku { .. } => None,
        }
    }

    /// Whether it does this job, under the rules that it [takes](Self::takes).
    ///
    /// ```
    /// use quadrille::{Job, sudoku::Engine};
    ///
    /// assert!(Engine::Stacks.supports(Job::Count) && !Engine::Stacks.supports(Job::Solve));
    /// ```
    #[inline]
    pub fn supports(self, job: Job) -> bool {
        match self.abilities() {
            Abilities::General(general) => general.supports(job),
            Abilities::OnlySudoku { jobs, .. } => jobs.contains(&job),
        }
    }

    /// Whether it searches puzzles under these rules.
    pub fn takes(self, rules: &Rules) -> bool {
        !self.is_only_for_standard() || rules.is_standard()
    }

    fn is_only_for_standard(self) -> bool {
        matches!(self.abilities(), Abilities::OnlySudoku { takes: Takes::Standard, .. })
    }

    /// What is to do the job, or `None` if that is for `auto` to choose.
    #[inline]
    pub(super) fn method(
        self,
        job: Job,
        puzzle: &Puzzle,
        is_raw: bool,
    ) -> Result<Option<Method>, SearchError> {
        if self == Self::Auto {
            return Ok(None);
        }
        if !self.supports(job) {
            return Err(self.cannot(job.in_words()));
        }
        if self.is_only_for_standard() && is_raw {
            return Err(self.cannot("search the raw matrix"));
        }
        if self.is_only_for_standard() && !puzzle.is_standard() {
            return Err(self.cannot("handle other sizes or rules than the plain 9×9"));
        }
        Ok(Some(match self.abilities() {
            Abilities::General(general) => Method::Matrix(general),
            Abilities::OnlySudoku { method, .. } => method,
        }))
    }

    pub(super) fn cannot(self, job: &'static str) -> SearchError {
        SearchError::Unsupported { engine: self.name(), job, instead: Self::Dlx.name() }
    }
}

enum Abilities {
    /// It searches the puzzle's matrix, and does what that engine does.
    General(cover::Engine),
    OnlySudoku {
        name: &'static str,
        method: Method,
        jobs: &'static [Job],
        takes: Takes,
    },
}

enum Takes {
    /// The plain 9×9, with presolve.
    Standard,
    AnyRules,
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
