//! `quadrille canon`

mod distinct;

use std::collections::HashMap;
use std::io::Write;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::Result;
use clap::Args;
use quadrille::sudoku::Record;

use crate::cli::args::{self, InputArgs, Threads};
use crate::cli::pipeline::{self, verb::Verb};
use crate::cli::report::Origin;
use crate::cli::report::page::Page;
use crate::cli::report::puzzle_writer::{Known, PuzzleArgs, PuzzleWriter, Target};
use crate::cli::report::totals::{Kind, Status};
use crate::cli::text::{self, counted, escape_controls};

const EXAMPLES: &str = "\
Examples:
  quadrille canon puzzles.txt | cut -f1 | sort -u
  quadrille canon --duplicates train.csv test.csv
  quadrille canon --distinct --without test.csv train.csv -o clean.csv";

const NO_FORM: &str = "only a plain 4×4, 6×6 or 9×9, with the usual boxes and without pencil marks, has a canonical form";

/// Print the least equivalent of each plain 4×4, 6×6 or 9×9 puzzle
///
/// Two puzzles have the same form if relabelling, permuting bands, stacks and the lines within
/// them, and transposing make one of the other.
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Canon {
    /// Print only the forms that come more than once, each with FILE:LINE of every puzzle
    #[arg(long, conflicts_with = "to")]
    duplicates: bool,

    /// Pass on the first record of each class, byte for byte and under its header
    #[arg(long, conflicts_with_all = ["to", "duplicates"])]
    distinct: bool,

    /// Pass on only records that are equivalent to none in this file; may be given again
    #[arg(long, value_name = "FILE", conflicts_with_all = ["to", "duplicates"])]
    without: Vec<PathBuf>,

    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    output: PuzzleArgs,
    #[command(flatten)]
    threads: Threads,
}

impl Canon {
    pub fn run(mut self) -> Result<Status> {
        let mut writer = self.output.writer(args::plain_solver()?)?;
        if self.distinct || !self.without.is_empty() {
            self.input.keeps_text = true;
            return distinct::run(&self);
        }
        // The report of duplicates has no place for an invalid record, as a grid has none.
        writer.target =
            self.output.to.unwrap_or(if self.duplicates { Target::Grid } else { Target::Line });
        let threads = if writer.holds_only_one() { 1 } else { self.threads.count() };
        let verb = Canonizing { writer, seen: self.duplicates.then(Mutex::default) };
        pipeline::run(&verb, &self.input, &self.output.destination, threads)
    }
}

/// Where a puzzle stands. Occurrences sort in the order of the input.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Occurrence {
    batch: u64,
    line: u64,
    source: Arc<str>,
}

struct Canonizing {
    writer: PuzzleWriter,
    /// Where each form was met, if duplicates are wanted.
    seen: Option<Mutex<HashMap<String, Vec<Occurrence>>>>,
}

impl Verb for Canonizing {
    fn sudoku(&self, records: &[Record], page: &mut Page<'_>) -> Result<()> {
        let source: Arc<str> = page.source.into();
        self.writer.each_puzzle(page, records, |page, record, puzzle| {
            match (puzzle.canonical(), &self.seen) {
                (Some(form), None) => {
                    self.writer.write(page, &Origin::of(record), &form, Known::default())?;
                }
                (Some(form), Some(seen)) => {
                    let form = form.to_string();
                    let occurrence = Occurrence {
                        batch: page.batch,
                        line: record.line(),
                        source: source.clone(),
                    };
                    let mut seen = seen.lock().unwrap_or_else(PoisonError::into_inner);
                    seen.entry(form).or_default().push(occurrence);
                    page.buffer.totals.record(Kind::Compared, Status::Success);
                }
                (None, _) => {
                    let reason = page.at(record.line(), NO_FORM);
                    self.writer.refuse(page, record, (Kind::Invalid, Status::Fault), &reason);
                }
            }
            Ok(())
        })
    }

    fn doubted(&self, records: &[Record], page: &mut Page<'_>) -> Result<()> {
        for record in records {
            if self.writer.confirm(page, record)? {
                self.sudoku(std::slice::from_ref(record), page)?;
            }
        }
        Ok(())
    }

    fn header(&self, columns: &[String]) -> Vec<u8> {
        self.writer.header(columns)
    }

    fn may_write_nothing(&self) -> bool {
        self.seen.is_some()
    }

    fn footer(&self) -> Vec<u8> {
        let Some(seen) = &self.seen else { return self.writer.footer() };
        let mut seen = seen.lock().unwrap_or_else(PoisonError::into_inner);
        let forms = counted(seen.len(), "distinct form");
        let mut groups =
            Vec::from_iter(seen.drain().filter(|(_, occurrences)| occurrences.len() > 1));
        for (_, occurrences) in &mut groups {
            occurrences.sort_unstable();
        }
        groups.sort_unstable_by(|(form, occurrences), (next_form, next_occurrences)| {
            occurrences[0].cmp(&next_occurrences[0]).then_with(|| form.cmp(next_form))
        });
        text::note(&format!("{forms}, {} with duplicates\n", text::grouped(groups.len())));
        let mut report = Vec::new();
        for (form, occurrences) in groups {
            report.extend(form.bytes());
            for Occurrence { line, source, .. } in occurrences {
                _ = write!(report, "\t{}:{line}", escape_controls(&source));
            }
            report.push(b'\n');
        }
        report
    }
}
