//! Proofs about a puzzle, which are proofs about its raw matrix.

use std::borrow::Cow;

use super::Solver;
use super::search::Search;
use crate::cover::interface::Jobs;
use crate::cover::proof::{Encoding, Prover, Subject};
use crate::runtime::{Halt, Meter, Settings};
use crate::sudoku::grid::Grid;
use crate::sudoku::model::Puzzle;

impl Puzzle {
    /// Prepares proofs about this puzzle, with the default settings.
    ///
    /// ```
    /// use quadrille::{ProofFiles, sudoku::Puzzle};
    ///
    /// let folder = tempfile::tempdir()?;
    /// let files = ProofFiles::named(folder.path().join("puzzle"));
    /// let puzzle: Puzzle = "1.....2..3.....4".parse()?;
    /// assert!(puzzle.prover().check(&files)?.value.is_unique());
    /// assert!(files.formula.exists() && files.proof.exists());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn prover(&self) -> Prover<'_, Grid> {
        Prover::new(self)
    }
}

impl Subject for Puzzle {
    type Solution = Grid;

    fn search(&self, settings: &Settings) -> Box<dyn Jobs<Solution = Grid> + '_> {
        let mut solver = Solver::new();
        solver.config.settings = settings.clone();
        Box::new(Search { solver: Cow::Owned(solver), puzzle: self })
    }

    fn encode(&self, meter: &mut Meter) -> Result<Encoding<'_, Grid>, Halt> {
        let (statement, decoder) = self.statement(meter)?;
        Ok(Encoding { statement, decode: Box::new(move |options| decoder.decode(options)) })
    }
}
