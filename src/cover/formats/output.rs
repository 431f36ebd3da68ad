//! Chooses among the writers of a problem.

use std::fmt::Display;
use std::io::{self, Write};

use crate::cover::model::Problem;

/// A format in which a problem can be written for another solver.
///
/// ```
/// use quadrille::cover::{OutputFormat, Problem};
///
/// let problem: Problem = "a b\n a\n b".parse()?;
/// let mut text = Vec::new();
/// problem.write(OutputFormat::from_name("dlx").unwrap(), &mut text)?;
/// assert_eq!(text, b"a b\na\nb\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum OutputFormat {
    /// [Knuth's format](Problem::write_dlx).
    Dlx,
    /// [DIMACS clauses](Problem::write_cnf).
    Cnf,
    /// An [integer program](Problem::write_lp).
    Lp,
    /// A [pseudo-Boolean formula](Problem::write_opb).
    Opb,
}

impl OutputFormat {
    /// The format that is named `dlx`, `cnf`, `lp` or `opb`.
    pub fn from_name(name: &str) -> Option<Self> {
        match name {
            "dlx" => Some(Self::Dlx),
            "cnf" => Some(Self::Cnf),
            "lp" => Some(Self::Lp),
            "opb" => Some(Self::Opb),
            _ => None,
        }
    }

    /// Why other programs will refuse the problem in this format, if they will.
    pub fn warning<L>(self, problem: &Problem<impl Display, L>) -> Option<String> {
        match self {
            Self::Dlx => problem.dlx_warning(),
            Self::Cnf | Self::Lp | Self::Opb => None,
        }
    }
}

impl<I: Display, L> Problem<I, L> {
    /// Writes the problem in a format.
    ///
    /// # Errors
    /// If the output fails.
    pub fn write(&self, format: OutputFormat, out: impl Write) -> io::Result<()> {
        match format {
            OutputFormat::Dlx => self.write_dlx(out),
            OutputFormat::Cnf => self.write_cnf(out),
            OutputFormat::Lp => self.write_lp(out),
            OutputFormat::Opb => self.write_opb(out),
        }
    }
}
