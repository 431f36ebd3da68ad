//! The proof of a search tree: a clause for each failed guess, which lists the guesses on the way to it.
//!
//! Forced moves need no line, since the checker makes them by unit propagation. With the clause, ruling the
//! failed option out is a forced move too.

use super::log::Log;
use crate::cover::engines::sat::Literal;
use crate::cover::formats::opb::Id;

/// The path from the root to the present node.
#[derive(Default)]
pub(super) struct Guesses {
    /// For each guess, that its option is not taken.
    clause: Vec<Literal>,
    /// The inequalities that the forced moves on the path rest on, oldest first.
    in_use: Vec<Id>,
    /// For each guess, how many of those came before it.
    in_use_before: Vec<usize>,
}

impl Guesses {
    /// Notes that an option is taken on trial.
    pub fn push(&mut self, option: u32) {
        self.clause.push(!Literal::positive(option as usize));
        self.in_use_before.push(self.in_use.len());
    }

    /// Notes an inequality that is needed until the last guess fails.
    pub fn rely_on(&mut self, id: Id) {
        self.in_use.push(id);
    }

    /// Logs that the present node is a dead end. Returns the option of the last guess, which is now ruled
    /// out, or `None` if the whole tree is refuted.
    pub fn fail(&mut self, log: &mut Log) -> Option<u32> {
        let id = log.clause(&self.clause);
        let failed = self.clause.pop()?;
        let kept = self.in_use_before.pop()?;
        log.delete(&self.in_use[kept..]);
        self.in_use.truncate(kept);
        self.in_use.push(id);
        Some(failed.variable() as u32)
    }
}
