//! Writes DIMACS CNF.

use std::borrow::Cow;
use std::io::{self, BufWriter, Write};

use super::clauses;
use crate::cover::model::{OptionIndex, Problem};
use crate::runtime::{Budget, Meter};

/// Counting clauses writes nothing, so only a flush gives the output a chance to fail.
const CLAUSES_PER_FLUSH: u64 = 1 << 16;

impl<I, L> Problem<I, L> {
    /// Writes the problem as DIMACS CNF, with exactly one model for each cover. Variable `n` is
    /// true if the cover has the `n`th option, counted from 1. Costs are left out.
    ///
    /// ```
    /// let problem: quadrille::cover::Problem = "a\n a\n a".parse()?;
    /// let mut text = Vec::new();
    /// problem.write_cnf(&mut text)?;
    /// assert!(text.ends_with(b"p cnf 2 2\n1 2 0\n-2 -1 0\n"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the output fails, or weights would take too many clauses. Nothing is written until the clauses are counted, but the output is
    /// flushed now and then, so that it can end a long count by failing.
    pub fn write_cnf(&self, out: impl Write) -> io::Result<()> {
        let mut out = BufWriter::new(out);
        let mut count = 0u64;
        let mut matrix = Cow::Borrowed(&self.matrix);
        if matrix.has_weights() {
            let cause = "the encoding of the weights is past the limit of 200 million entries";
            matrix = Cow::Owned(matrix.unweighted().ok_or_else(|| io::Error::other(cause))?);
        }
        let index = OptionIndex::new(&matrix, &mut Meter::start(&Budget::new()))
            .expect("no budget, so no stop");
        // The header needs the number of clauses, so they are encoded twice rather than kept.
        let variables = clauses::encode(&matrix, &index, |_| {
            count += 1;
            if count.is_multiple_of(CLAUSES_PER_FLUSH) { out.flush() } else { Ok(()) }
        })?;
        let options = self.matrix.options();
        writeln!(
            out,
            "c The first {options} variables are the options; any others follow from them."
        )?;
        writeln!(out, "p cnf {variables} {count}")?;
        clauses::encode(&matrix, &index, |clause| {
            for literal in clause {
                write!(out, "{literal} ")?;
            }
            writeln!(out, "0")
        })?;
        out.flush()
    }
}
