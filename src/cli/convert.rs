//! `quadrille convert`

use std::fmt::Display;
use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Result, bail};
use clap::{Args, ValueEnum};
use quadrille::cover::{Parsed, Problem};
use quadrille::sudoku::Record;

use super::args::{Destination, InputArgs};
use super::page::Page;
use super::tally::{Kind, Status};
use super::verb::{self, Verb};

const EXAMPLES: &str = "\
Examples:
  quadrille convert --to dlx puzzle.txt
  quadrille convert --from orlib --to cnf flights.txt -o flights.cnf";

/// Rewrite puzzles or a problem in another format
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Convert {
    #[command(flatten)]
    input: InputArgs,

    /// The format to write
    #[arg(long, value_name = "FORMAT", help_heading = "Output")]
    to: Target,

    #[command(flatten)]
    destination: Destination,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Target {
    /// One problem for Knuth's programs
    Dlx,
    /// One problem as DIMACS clauses, with one model per solution
    Cnf,
}

impl Convert {
    pub fn run(self) -> Result<Status> {
        let converting = Converting { to: self.to, has_written: AtomicBool::new(false) };
        verb::run(&converting, &self.input, &self.destination, 1)
    }
}

struct Converting {
    to: Target,
    has_written: AtomicBool,
}

impl Converting {
    fn problem<L>(&self, problem: &Problem<impl Display, L>, page: &mut Page<'_>) -> Result<()> {
        if self.has_written.swap(true, Ordering::Relaxed) {
            bail!(
                "{}: the format holds one problem, and the first is written; convert them one at a time",
                page.source
            );
        }
        let written = match self.to {
            Target::Dlx => problem.write_dlx(&mut *page),
            Target::Cnf => problem.write_cnf(&mut *page),
        };
        // It fails only if the output has ended, which has been reported.
        page.sheet.is_last |= written.is_err();
        page.sheet.tally.record(Kind::Converted, Status::Success);
        Ok(())
    }
}

impl Verb for Converting {
    fn sudoku(&self, records: &[Record], page: &mut Page<'_>) -> Result<()> {
        for record in records {
            match record.puzzle() {
                Ok(puzzle) => self.problem(&puzzle.to_problem(), page)?,
                Err(error) => page.reject(&page.locate(error)),
            }
        }
        Ok(())
    }

    fn cover(&self, parsed: &Parsed, page: &mut Page<'_>) -> Result<()> {
        self.problem(&parsed.problem, page)
    }
}

impl Write for Page<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.sheet.text.extend_from_slice(bytes);
        if self.spill().is_break() {
            Err(io::ErrorKind::BrokenPipe.into())
        } else {
            Ok(bytes.len())
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
