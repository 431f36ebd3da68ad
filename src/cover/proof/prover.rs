//! The settings and the jobs of a prover.

use std::fmt::{self, Display};

use super::claims::{write_count_proof, write_optimum_proof};
use super::error::{Failure, MOST_PROVED_SOLUTIONS, ProofError};
use super::method::ProofMethod;
use super::race::ProofSettings;
use super::subject::{Encoding, Subject};
use super::target::{Drafts, ProofTarget};
use crate::cover::model::{Cover, Problem};
use crate::cover::search::Search;
use crate::runtime::{Answer, Budget, Meter, Outcome, Stats, VectorLevel, Verdict};

/// Answers a question about a problem or a puzzle, and writes a proof that the checker
/// [VeriPB](https://crates.io/crates/veripb) can verify. Its solutions are of type `S`.
///
/// It is made by [`Problem::prover`] or `Puzzle::prover`. Each job starts afresh with the whole budget. Its
/// [target](ProofTarget) is written only if the proof is complete. Otherwise any older files stay as they are.
///
/// ```
/// use quadrille::{ProofFiles, cover::Problem};
///
/// let folder = tempfile::tempdir()?;
/// let files = ProofFiles::named(folder.path().join("triangle"));
/// let problem: Problem = "a b c\n a b\n b c\n a c".parse()?;
/// assert_eq!(problem.prover().check(&files)?.value.name(), "none");
/// assert!(std::fs::read_to_string(&files.proof)?.contains("conclusion UNSAT"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[must_use]
pub struct Prover<'a, S> {
    subject: &'a dyn Subject<Solution = S>,
    settings: ProofSettings,
}

impl<I: Display, L> Problem<I, L> {
    /// Prepares proofs about this problem, with the default settings.
    pub fn prover(&self) -> Prover<'_, Cover> {
        Prover::new(self)
    }
}

impl<'a, S> Prover<'a, S> {
    pub(crate) fn new(subject: &'a dyn Subject<Solution = S>) -> Self {
        Self { subject, settings: ProofSettings::default() }
    }

    /// Chooses how the proof argues. The default is [`ProofMethod::Auto`].
    pub fn method(mut self, method: ProofMethod) -> Self {
        self.settings.method = method;
        self
    }

    /// Limits the search and the proof together. A limit on solutions has no effect.
    pub fn budget(mut self, budget: Budget) -> Self {
        self.settings.search.budget = budget;
        self.settings.search = self.settings.search.without_limit();
        self
    }

    /// Uses up to this many threads, and writes the same files. The default is 1.
    pub fn threads(mut self, threads: usize) -> Self {
        self.settings.search.set_threads(threads);
        self
    }

    /// Chooses the instruction set. The default is the best that the processor has.
    pub fn vector(mut self, level: VectorLevel) -> Self {
        self.settings.search.vector = level;
        self
    }

    /// Keeps the tables within this many bytes. The default is 1 GiB.
    pub fn memory(mut self, bytes: usize) -> Self {
        self.settings.search.set_memory(bytes);
        self
    }
}

impl<S: Display> Prover<'_, S> {
    /// Proves that there is no solution, or just one. If there are several, two of them are the proof, and no
    /// files are written.
    ///
    /// # Errors
    /// If the files cannot be written, or a puzzle's matrix would be too large.
    pub fn check<'t>(
        &self,
        target: impl Into<ProofTarget<'t>>,
    ) -> Result<Outcome<Verdict<S>>, ProofError> {
        let drafts = self.drafts(target.into())?;
        let found = self.subject.search(&self.settings.search).check()?;
        let count = match found.value {
            Verdict::None => 0,
            Verdict::Unique(_) => 1,
            _ => return Ok(found),
        };
        let proved = self.prove_count(count, &found.stats, drafts)?;
        let stopped = proved.stopped;
        Ok(proved.map(|solutions| Verdict::of(solutions.into_iter().flatten(), stopped)))
    }

    /// Lists all solutions, and proves that there is no other. The value is `None` if the budget runs out.
    ///
    /// # Errors
    /// As for [`check`](Self::check), and if there are more than [`MOST_PROVED_SOLUTIONS`].
    pub fn count<'t>(
        &self,
        target: impl Into<ProofTarget<'t>>,
    ) -> Result<Outcome<Option<Vec<S>>>, ProofError> {
        let drafts = self.drafts(target.into())?;
        let mut search = self.subject.search(&self.settings.search);
        *search.budget_mut() =
            self.settings.search.budget.clone().solutions(MOST_PROVED_SOLUTIONS + 1);
        let found = search.count()?;
        match u64::try_from(found.value.lower_bound()) {
            Ok(count @ ..=MOST_PROVED_SOLUTIONS) if found.stopped.is_none() => {
                self.prove_count(count as usize, &found.stats, drafts)
            }
            Ok(..=MOST_PROVED_SOLUTIONS) => Ok(found.map(|_| None)),
            _ => Err(ProofError::TooManySolutions),
        }
    }

    fn drafts<'t>(&self, target: ProofTarget<'t>) -> Result<Drafts<'t>, ProofError> {
        Drafts::create(target, self.settings.search.memory())
    }

    /// Proves that there are as many solutions as a search has found.
    fn prove_count(
        &self,
        count: usize,
        spent: &Stats,
        drafts: Drafts<'_>,
    ) -> Result<Outcome<Option<Vec<S>>>, ProofError> {
        self.after_search(spent, |meter| {
            let Encoding { statement, decode } = self.subject.encode(meter)?;
            let describe = &|options: &[u32]| decode(options).to_string();
            let covers =
                write_count_proof(&statement, count, describe, &self.settings, drafts, meter)?;
            Ok(covers.iter().map(|options| decode(options)).collect())
        })
    }

    /// Runs `prove` on what a search has left of the budget. The value is `None` if the budget runs out.
    fn after_search<T>(
        &self,
        spent: &Stats,
        prove: impl FnOnce(&mut Meter) -> Result<T, Failure>,
    ) -> Result<Outcome<Option<T>>, ProofError> {
        let meter = &mut Meter::after(&self.settings.search.budget, spent);
        let mut outcome = match prove(meter) {
            Ok(value) => Outcome { stopped: None, ..meter.outcome(Some(value)) },
            Err(Failure::Stopped) => meter.outcome(None),
            Err(Failure::Error(error)) => return Err(error),
        };
        outcome.stats.setup += spent.setup;
        outcome.stats.search += spent.search;
        Ok(outcome)
    }
}

impl Prover<'_, Cover> {
    /// Finds a cheapest cover, and proves that none is cheaper. If there is no cover, it proves that.
    ///
    /// # Errors
    /// If the files cannot be written.
    pub fn cheapest<'t>(
        &self,
        target: impl Into<ProofTarget<'t>>,
    ) -> Result<Outcome<Answer<Cover>>, ProofError> {
        self.best(1, target.into())
    }

    /// Finds a cover of the greatest cost, and proves that none is dearer. The formula has the costs negated. If
    /// there is no cover, it proves that.
    ///
    /// # Errors
    /// If the files cannot be written.
    pub fn dearest<'t>(
        &self,
        target: impl Into<ProofTarget<'t>>,
    ) -> Result<Outcome<Answer<Cover>>, ProofError> {
        self.best(-1, target.into())
    }

    /// The cover that costs least once all costs are multiplied by `sign`.
    fn best(
        &self,
        sign: i128,
        target: ProofTarget<'_>,
    ) -> Result<Outcome<Answer<Cover>>, ProofError> {
        let drafts = self.drafts(target)?;
        let statement = self.subject.encode(&mut Meter::start(&Budget::new()));
        let Ok(Encoding { statement, .. }) = statement else {
            unreachable!("a cover is its own matrix")
        };
        let search = Search::new(&statement.matrix, &statement.costs, self.settings.search.clone());
        let found = if sign < 0 { search.dearest(1)? } else { search.cheapest(1)? };
        if found.stopped.is_some() {
            return Ok(found.map(|_| Answer::Unknown));
        }
        let proved = match found.value.covers.first() {
            None => self.prove_count(0, &found.stats, drafts)?.map(|_| None),
            Some(best) => self.after_search(&found.stats, |meter| {
                write_optimum_proof(&statement, best, sign, &self.settings, drafts, meter)?;
                Ok(best.clone())
            })?,
        };
        let stopped = proved.stopped;
        Ok(proved.map(|best| Answer::of(best, stopped)))
    }
}

impl<S> fmt::Debug for Prover<'_, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Prover").field("settings", &self.settings).finish_non_exhaustive()
    }
}
