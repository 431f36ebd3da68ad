//! `quadrille convert`

use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::Result;
use clap::Args;
use quadrille::sudoku::Record;

use crate::cli::args::{self, InputArgs};
use crate::cli::model::Model;
use crate::cli::pipeline::{self, verb::Verb};
use crate::cli::report::Origin;
use crate::cli::report::page::Page;
use crate::cli::report::puzzle_writer::{Known, PuzzleArgs, PuzzleWriter};
use crate::cli::report::totals::Status;

const EXAMPLES: &str = "\
Examples:
  quadrille convert --to csv grids.txt -o puzzles.csv
  quadrille convert --to svg killer.json -o killer.svg
  quadrille convert --to pdf --per-page 6 puzzles.txt -o book.pdf
  quadrille convert --from orlib --to lp flights.txt -o flights.lp";

const RULE_STRING_WARNING: &str = "warning: the rules go in a note that only quadrille reads; \
    other programs read --to fpuzzles or iss";

/// Rewrite puzzles or a problem in another format
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Convert {
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    output: PuzzleArgs,
}

impl Convert {
    pub fn run(self) -> Result<Status> {
        let converting = Converting {
            writer: self.output.writer(args::plain_solver()?)?,
            has_warned: AtomicBool::new(false),
        };
        pipeline::run(&converting, &self.input, &self.output.destination, 1)
    }
}

struct Converting {
    writer: PuzzleWriter,
    has_warned: AtomicBool,
}

/// A copy that lacks records must replace no file, which may be the only one that has them.
fn note_missing_records(page: &mut Page<'_>) {
    let totals = &mut page.buffer.totals;
    totals.is_incomplete |= totals.status != Status::Success;
}

impl Verb for Converting {
    fn sudoku(&self, records: &[Record], page: &mut Page<'_>) -> Result<()> {
        let is_native = self.writer.target.is_native();
        self.writer.each_puzzle(page, records, |page, record, puzzle| {
            if is_native && !puzzle.rules().is_plain() {
                let has_warned = self.has_warned.swap(true, Ordering::Relaxed);
                if !has_warned {
                    page.warn(RULE_STRING_WARNING);
                }
            }
            let solution = record.stated_solution().and_then(Result::ok);
            self.writer.write(page, &Origin::of(record), puzzle, Known { solution, rating: None })
        })?;
        note_missing_records(page);
        Ok(())
    }

    fn doubted(&self, records: &[Record], page: &mut Page<'_>) -> Result<()> {
        for record in records {
            if self.writer.holds_the_doubt_of(record) || self.writer.confirm(page, record)? {
                self.sudoku(std::slice::from_ref(record), page)?;
            }
        }
        note_missing_records(page);
        Ok(())
    }

    fn cover(&self, model: &Model, page: &mut Page<'_>) -> Result<()> {
        self.writer.write_model(page, model)
    }

    fn footer(&self) -> Vec<u8> {
        self.writer.footer()
    }

    fn header(&self, columns: &[String]) -> Vec<u8> {
        self.writer.header(columns)
    }
}
