//! `quadrille analyze`

use std::io::Write;

use anyhow::Result;
use clap::Args;
use quadrille::sudoku::{Ambiguity, Analysis, Cell, Puzzle, Record};
use quadrille::{BigUint, Job, Outcome, Reservation, Stop};
use serde_json::{Map, Value, json};

use super::searcher::Searcher;
use crate::cli::args::{Common, Form};
use crate::cli::pipeline::verb::Verb;
use crate::cli::report::page::Page;
use crate::cli::report::totals::{Kind, Status};
use crate::cli::report::{Table, end_line, heading};
use crate::cli::text::spaced;

const EXAMPLES: &str = "\
Examples:
  quadrille analyze puzzle.txt
  quadrille analyze --counts --to jsonl puzzle.txt";

const TABLE: Table = Table(&[
    "verdict",
    "minimal",
    "spare",
    "candidates",
    "counts",
    "add",
    "conflict",
    "repairs",
    "reason",
]);

/// Tell a setter what to do next
///
/// With several solutions: the true candidates of each cell, and clues that make the puzzle unique.
/// With one: the spare clues. With none: clues that conflict, and each whose removal repairs it.
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Analyze {
    /// Also count the solutions that each candidate has
    #[arg(long)]
    counts: bool,

    #[command(flatten)]
    common: Common,
}

impl Analyze {
    pub fn run(self) -> Result<Status> {
        self.common.run(&Analyzing {
            searcher: Searcher::new(&self.common, None)?,
            with_counts: self.counts,
        })
    }
}

struct Analyzing<'a> {
    searcher: Searcher<'a>,
    with_counts: bool,
}

/// One thing that was found, in each form.
struct Finding {
    key: &'static str,
    /// For a table, unless the analysis has it under this key.
    value: Option<Value>,
    words: String,
    sentence: String,
}

impl Finding {
    fn new(
        key: &'static str,
        value: Option<Value>,
        words: String,
        [some, none]: [&str; 2],
    ) -> Self {
        let sentence = if words.is_empty() { none.into() } else { format!("{some}: {words}.") };
        Self { key, value, words, sentence }
    }

    fn cells(key: &'static str, cells: &[Cell], sentences: [&str; 2]) -> Self {
        Self::new(key, None, spaced(cells), sentences)
    }
}

impl Verb for Analyzing<'_> {
    fn reserve(&self, records: &[Record]) -> Option<Reservation> {
        // A count takes more than the other searches.
        self.searcher.reserve(if self.with_counts { Job::Count } else { Job::Tools }, records)
    }

    fn sudoku(&self, records: &[Record], page: &mut Page<'_>) -> Result<()> {
        self.searcher
            .reporter
            .each(&TABLE, page, records, |page, record, puzzle| self.analyze(page, record, puzzle))
    }

    fn header(&self, columns: &[String]) -> Vec<u8> {
        TABLE.header(self.searcher.reporter.form, columns)
    }
}

impl Analyzing<'_> {
    fn analyze(&self, page: &mut Page<'_>, record: &Record, puzzle: &Puzzle) -> Result<()> {
        let Searcher { solver, reporter, .. } = &self.searcher;
        let Outcome { value: analysis, mut stopped, stats, .. } = solver.analyze(puzzle)?;
        let (kind, statement, mut findings) = match &analysis {
            Analysis::Unique { spare, .. } => {
                let words = if spare.is_empty() { "yes" } else { "no" }.into();
                let minimal =
                    Finding { key: "minimal", value: None, words, sentence: String::new() };
                let sentences = [
                    "It is not minimal. Any one of these clues can go",
                    "It is minimal: every clue is needed.",
                ];
                (
                    Kind::Unique,
                    "The solution is unique.",
                    vec![minimal, Finding::cells("spare", spare, sentences)],
                )
            }
            Analysis::Multiple(ambiguity) => {
                let counts = self
                    .with_counts
                    .then(|| {
                        solver
                            .clone()
                            .budget(self.searcher.budget().after(&stats))
                            .count_candidates(&ambiguity.candidates)
                    })
                    .transpose()?;
                stopped = counts.as_ref().and_then(|counts| counts.stopped);
                let findings = open_cells(ambiguity, counts.and_then(|counts| counts.value));
                (
                    Kind::Multiple,
                    "There are multiple solutions. Each of these candidates is in one.",
                    findings,
                )
            }
            Analysis::None(conflict) => {
                let clues = [
                    "These clues conflict, and none of them is spare",
                    "The rules conflict even without clues.",
                ];
                let repairs = [
                    "Removing any one of these gives a solution",
                    "Removing one clue is not enough.",
                ];
                let findings = vec![
                    Finding::cells("conflict", &conflict.clues, clues),
                    Finding::cells("repairs", &conflict.repairs, repairs),
                ];
                (Kind::None, "There is no solution.", findings)
            }
            _ => (Kind::Unknown, "The answer is unknown.", Vec::new()),
        };
        if stopped == Some(Stop::Cancelled) {
            page.sheet.is_last = true;
            return Ok(());
        }
        findings.extend(stopped.map(|stop| {
            Finding::new(
                "reason",
                Some(stop.to_string().into()),
                stop.to_string(),
                ["Unfinished", ""],
            )
        }));
        match reporter.form {
            Form::Line => {
                let details =
                    findings.iter().map(|Finding { key, words, .. }| format!("\t{key}: {words}"));
                _ = write!(page.sheet.text, "{}{}", kind.name(), String::from_iter(details));
                end_line(&mut page.sheet.text, record);
            }
            Form::Grid => {
                heading(page, record, reporter.style);
                let shown = if let Analysis::Multiple(ambiguity) = &analysis {
                    &ambiguity.candidates
                } else {
                    puzzle
                };
                page.sheet.text.extend(shown.draw().bytes());
                let sentences = findings
                    .iter()
                    .map(|finding| &*finding.sentence)
                    .filter(|sentence| !sentence.is_empty());
                [statement]
                    .into_iter()
                    .chain(sentences)
                    .for_each(|sentence| reporter.style.say(&mut page.sheet.text, sentence));
            }
            form => {
                let mut object = json!(analysis);
                for finding in findings {
                    if let Some(value) = finding.value {
                        object[finding.key] = value;
                    }
                }
                TABLE.row(form, page, record, TABLE.0.iter().map(|&key| object[key].take()));
            }
        }
        reporter.add_up(
            page,
            kind,
            if stopped.is_some() { Status::Unfinished } else { Status::Success },
            Some(&stats),
        );
        Ok(())
    }
}

/// The candidates of the cells without a given, their counts, and the clues to add.
fn open_cells(
    Ambiguity { candidates, clues_to_add, .. }: &Ambiguity,
    counts: Option<Vec<Vec<BigUint>>>,
) -> Vec<Finding> {
    let givens = candidates.givens();
    let (mut tallies, mut list_words, mut tally_words) = (Map::new(), Vec::new(), Vec::new());
    for (index, cell) in givens.cells().enumerate().filter(|&(_, cell)| givens.get(cell).is_none())
    {
        let values = Vec::from_iter(candidates.allowed(cell));
        let symbols = values.iter().map(|&value| givens.symbol(value));
        list_words.push(format!("{cell}={}", Vec::from_iter(symbols.clone()).join("/")));
        if let Some(counts) = &counts {
            let own = values.iter().map(|&value| counts[index][usize::from(value - 1)].to_string());
            tallies.insert(
                cell.to_string(),
                values.iter().map(u8::to_string).zip(own.clone()).collect(),
            );
            let words = Vec::from_iter(
                symbols.zip(own).map(|(symbol, count)| format!("{symbol}({count})")),
            );
            tally_words.extend((words.len() > 1).then(|| format!("{cell}={}", words.join("/"))));
        }
    }

    let add_words = spaced(
        clues_to_add.iter().map(|&(cell, value)| format!("{cell}={}", givens.symbol(value))),
    );
    let mut findings = vec![
        Finding::new("add", None, add_words, ["These clues together make it unique", ""]),
        Finding {
            key: "candidates",
            value: None,
            words: spaced(list_words),
            sentence: String::new(),
        },
    ];
    findings.extend(counts.map(|_| {
        Finding::new(
            "counts",
            Some(tallies.into()),
            spaced(tally_words),
            ["Solutions per candidate", ""],
        )
    }));
    findings
}
