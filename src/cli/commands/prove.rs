//! `quadrille prove`

use std::fmt::Display;
use std::path::PathBuf;
use std::sync::atomic::{AtomicU64, Ordering};

use anyhow::{Result, bail, ensure};
use clap::Args;
use quadrille::cover::Cover;
use quadrille::sudoku::Record;
use quadrille::{Count, ParseError, ProofError, ProofFiles, ProofMethod, Prover, Verdict};

use crate::cli::args::{self, Destination, Form, InputArgs, ReportArgs, Resources};
use crate::cli::files::Place;
use crate::cli::model::Model;
use crate::cli::pipeline::{self, verb::Verb};
use crate::cli::report::doubt::Layout;
use crate::cli::report::page::Page;
use crate::cli::report::proof::{Claim, PROOF_TABLE, warn_of_old_files};
use crate::cli::report::totals::Status;
use crate::cli::report::{CoverRecord, Extreme, Printable, Reply, Reporter};

const EXAMPLES: &str = "\
Examples:
  quadrille prove puzzle.txt -o unique && veripb unique.opb unique.pbp
  quadrille prove --count queens.dlx -o queens
  quadrille prove --cheapest roster.dlx -o roster

To get the checker: cargo install veripb --version 3.0.2";

/// Write a proof of the answer that an independent program can check
///
/// The claim is unique or none, and is followed by the solution. The files NAME.opb and NAME.pbp are
/// for the checker VeriPB. For multiple, the two solutions are the proof: no files are written, and
/// the exit status is 1.
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Prove {
    /// Write NAME.opb and NAME.pbp; further records get NAME-2, NAME-3 and so on
    #[arg(short, long, value_name = "NAME")]
    output: PathBuf,

    /// Prove the number of solutions, up to 100,000
    #[arg(long, group = "claim")]
    count: bool,

    /// Prove the least cost of a cover
    #[arg(long, group = "claim")]
    cheapest: bool,

    /// Prove the greatest cost of a cover
    #[arg(long, group = "claim", visible_alias = "maximise", alias = "maximize")]
    dearest: bool,

    #[command(flatten)]
    input: InputArgs,

    /// The form of the answer: line, grid, jsonl or csv [default: grid at a terminal, else line]
    #[arg(long, value_name = "FORMAT", hide_possible_values = true, help_heading = "Output")]
    to: Option<Form>,

    /// Write the options of an exact cover by their items, and not by their numbers
    #[arg(long, help_heading = "Output")]
    items: bool,

    /// Report the method of proof, times, nodes and guesses on standard error
    #[arg(long, help_heading = "Output")]
    stats: bool,

    /// How the proof argues
    #[arg(long, value_name = "NAME", default_value = "auto", help_heading = "Search")]
    #[arg(value_parser = args::one_of(ProofMethod::ALL, ProofMethod::name))]
    method: ProofMethod,

    #[command(flatten)]
    resources: Resources,
}

impl Prove {
    pub fn run(self) -> Result<Status> {
        ensure!(
            !matches!(self.to, Some(Form::Svg | Form::Pdf)),
            "prove writes its answer --to line, grid, jsonl or csv"
        );
        let name = self.output.to_string_lossy();
        let last_part = name.rsplit(std::path::is_separator).next();
        ensure!(
            name != "-" && !matches!(last_part, Some("" | "." | "..")),
            "a proof is two files, so -o needs a name for them, such as proofs/puzzle"
        );
        let destination = Destination { output: None };
        let report = ReportArgs { to: self.to, destination, items: self.items, stats: self.stats };
        let proving =
            Proving { args: &self, reporter: report.reporter(), records_met: AtomicU64::new(0) };
        // The records are numbered as they are answered, and each has all the threads.
        pipeline::run(&proving, &self.input, &report.destination, 1)
    }

    fn extreme(&self) -> Option<Extreme> {
        if self.dearest {
            Some(Extreme::Dearest)
        } else {
            self.cheapest.then_some(Extreme::Cheapest)
        }
    }
}

struct Proving<'a> {
    args: &'a Prove,
    reporter: Reporter,
    /// A record without a proof counts too, so that the number in a file's name is that of its record.
    records_met: AtomicU64,
}

impl Verb for Proving<'_> {
    fn sudoku(&self, records: &[Record], page: &mut Page<'_>) -> Result<()> {
        if self.args.extreme().is_some() {
            bail!("--cheapest and --dearest are for exact covers, and a Sudoku has no costs");
        }
        page.each_puzzle(
            records,
            |page, record, puzzle| {
                let prover = self.with_flags(puzzle.prover())?;
                self.prove(page, record, &prover, |reply, verdict| {
                    reply.add_misstatement(record, verdict);
                })
            },
            |page, record, error| self.invalid(page, record, error),
        )
    }

    fn doubted(&self, records: &[Record], page: &mut Page<'_>) -> Result<()> {
        for record in records {
            warn_of_old_files(page, record, &self.next_names());
        }
        self.reporter.report_doubts(
            page,
            records,
            &self.args.resources.solver()?,
            Layout::Rows(&PROOF_TABLE),
        )
    }

    fn cover(&self, model: &Model, page: &mut Page<'_>) -> Result<()> {
        let restricted = model.restricted()?;
        let prover = self.with_flags(restricted.problem().prover())?;
        let record = CoverRecord { by_items: self.args.items, ..CoverRecord::of(model) };
        match self.args.extreme() {
            Some(extreme) => self.prove_optimum(page, &record, &prover, extreme),
            None => self.prove(page, &record, &prover, |_, _| ()),
        }
    }

    fn invalid_cover(&self, error: &ParseError, page: &mut Page<'_>) {
        self.invalid(page, &CoverRecord::unreadable(error), error);
    }

    fn header(&self, columns: &[String]) -> Vec<u8> {
        PROOF_TABLE.header(self.reporter.form, columns)
    }
}

impl Proving<'_> {
    fn with_flags<'p, S>(&self, prover: Prover<'p, S>) -> Result<Prover<'p, S>> {
        let resources = &self.args.resources;
        let prover =
            prover.method(self.args.method).budget(resources.budget()).threads(resources.threads());
        Ok(prover.memory(resources.memory).vector(args::vector_level()?))
    }

    fn next_names(&self) -> ProofFiles {
        match self.records_met.fetch_add(1, Ordering::Relaxed) + 1 {
            1 => ProofFiles::named(&self.args.output),
            number => ProofFiles::numbered(&self.args.output, number),
        }
    }

    /// The files of the next record, if they may be written.
    fn next_files(&self) -> Result<ProofFiles> {
        let files = self.next_names();
        for path in [&files.formula, &files.proof] {
            let is_this_file = |place: Place<'_>| place.is_same_file(Place::Path(path));
            let mut inputs = self.args.input.inputs.iter().map(|input| Place::Path(input));
            ensure!(
                !inputs.any(is_this_file)
                    && ![Place::Stdin, Place::Stdout, Place::Stderr].into_iter().any(is_this_file),
                "{} is an input or another output; give -o another name",
                path.display()
            );
        }
        Ok(files)
    }

    fn invalid(&self, page: &mut Page<'_>, subject: &impl Printable, error: &ParseError) {
        warn_of_old_files(page, subject, &self.next_names());
        self.reporter.invalid(&PROOF_TABLE, page, subject, error);
    }

    /// Proves the verdict, or the count. `check_stated` compares any solution that the record states.
    fn prove<S: Printable<Solution: Display + Clone>>(
        &self,
        page: &mut Page<'_>,
        subject: &S,
        prover: &Prover<'_, S::Solution>,
        check_stated: impl FnOnce(&mut Reply<'_, S::Solution>, &Verdict<S::Solution>),
    ) -> Result<()> {
        let files = &self.next_files()?;
        if !self.args.count {
            let outcome = match prover.check(files) {
                Ok(outcome) => outcome,
                Err(error) => return self.refuse(page, subject, files, error),
            };
            let mut reply = Reply::of_verdict(subject, &outcome);
            check_stated(&mut reply, &outcome.value);
            let solutions = reply.solutions().collect();
            self.reporter.report_proof(
                page,
                subject,
                Claim { reply, solutions, optimum: None, files },
            );
            return Ok(());
        }
        let mut outcome = match prover.count(files) {
            Ok(outcome) => outcome,
            Err(error) => return self.refuse(page, subject, files, error),
        };
        let all = outcome.value.take().unwrap_or_default();
        let outcome = outcome.map(|_| Count::Exactly(all.len().into()));
        let mut reply = if outcome.stopped.is_some() {
            Reply::unknown(&outcome)
        } else {
            Reply::of_count(subject, &outcome)
        };
        let verdict = match &all[..] {
            [] if outcome.stopped.is_some() => Verdict::Unknown,
            [] => Verdict::None,
            [only] => Verdict::Unique(only.clone()),
            [first, second, ..] => Verdict::Multiple(first.clone(), second.clone()),
        };
        check_stated(&mut reply, &verdict);
        self.reporter.report_proof(
            page,
            subject,
            Claim { reply, solutions: all.iter().collect(), optimum: None, files },
        );
        Ok(())
    }

    fn prove_optimum(
        &self,
        page: &mut Page<'_>,
        record: &CoverRecord<'_>,
        prover: &Prover<'_, Cover>,
        extreme: Extreme,
    ) -> Result<()> {
        let files = &self.next_files()?;
        let outcome = match extreme {
            Extreme::Cheapest => prover.cheapest(files),
            Extreme::Dearest => prover.dearest(files),
        };
        let outcome = match outcome {
            Ok(outcome) => outcome,
            Err(error) => return self.refuse(page, record, files, error),
        };
        let reply = Reply::of_answer(record, &outcome);
        let solutions = Vec::from_iter(reply.solutions());
        let optimum = solutions.first().map(|best| (extreme, best.decimal_cost()));
        self.reporter.report_proof(page, record, Claim { reply, solutions, optimum, files });
        Ok(())
    }

    /// Says why a record gets no proof. The run goes on, unless a file could not be written.
    fn refuse<S: Printable>(
        &self,
        page: &mut Page<'_>,
        subject: &S,
        files: &ProofFiles,
        error: ProofError,
    ) -> Result<()> {
        ensure!(!matches!(error, ProofError::Write { .. }), error);
        page.warn(&page.at(subject.line(), &error.to_string()));
        let reply = Reply::refused(error.to_string());
        self.reporter.report_proof(
            page,
            subject,
            Claim { reply, solutions: Vec::new(), optimum: None, files },
        );
        Ok(())
    }
}
