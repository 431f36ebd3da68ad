//! Writes DIMACS CNF.

use std::io::{self, BufWriter, Write};

use crate::cover::model::{Problem, clauses};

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
    /// If the output fails.
    pub fn write_cnf(&self, out: impl Write) -> io::Result<()> {
        let (mut out, mut count) = (BufWriter::new(out), 0u64);
        let variables = clauses::encode(&self.matrix, |_| {
            count += 1;
            io::Result::Ok(())
        })?;
        let options = self.matrix.options();
        writeln!(
            out,
            "c The first {options} variables are the options; any others follow from them."
        )?;
        writeln!(out, "p cnf {variables} {count}")?;
        clauses::encode(&self.matrix, |clause| {
            clause.iter().try_for_each(|literal| write!(out, "{literal} "))?;
            writeln!(out, "0")
        })?;
        out.flush()
    }
}
