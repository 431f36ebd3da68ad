//! `quadrille analyze`

use std::io::Write;

use anyhow::Result;
use clap::Args;
use quadrille::sudoku::{Ambiguity, Analysis, Cell, Conflict, Puzzle, Record, Rule};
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

const TABLE: Table<'_> = Table(&[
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

/// The columns of CSV are fixed, so there these go in the reason.
const RULE_KEYS: [&str; 4] = ["spare_rules", "conflict_rules", "repair_rules", "corrections"];

/// Tell a setter what to do next
///
/// With several solutions: the true candidates of each cell, and clues that make the puzzle unique.
/// With one: the spare clues. With none: clues that conflict, and each whose removal repairs it.
/// Cages, lines and dots are clues too.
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

    /// At a terminal each has a line of its own.
    fn rules(key: &'static str, rules: &[Rule], heading: &str) -> Option<Self> {
        let sentence = format!(
            "{heading}:{}",
            String::from_iter(rules.iter().map(|rule| format!("\n  {rule}")))
        );
        (!rules.is_empty()).then(|| Self { key, value: None, words: spaced(rules), sentence })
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
            Analysis::Unique { spare, spare_rules, .. } => {
                (Kind::Unique, "The solution is unique.", spare_clues(spare, spare_rules))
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
            Analysis::None(conflict) => (Kind::None, "There is no solution.", conflicts(conflict)),
            _ => (Kind::Unknown, "The answer is unknown.", Vec::new()),
        };
        if stopped == Some(Stop::Cancelled) {
            page.sheet.is_last = true;
            return Ok(());
        }
        findings.extend(
            stopped.map(|stop| Finding::new("reason", None, stop.to_string(), ["Unfinished", ""])),
        );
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
                page.sheet.text.extend(reporter.style.frame(shown).bytes());
                let sentences = findings.iter().flat_map(|finding| finding.sentence.lines());
                [statement]
                    .into_iter()
                    .chain(sentences)
                    .for_each(|sentence| reporter.style.say(&mut page.sheet.text, sentence));
            }
            form => {
                let mut object = json!(analysis);
                let is_reason = |own: &&Finding| {
                    own.key == "reason" || (form == Form::Csv && RULE_KEYS.contains(&own.key))
                };
                let in_words = |own: &Finding| {
                    if own.key == "reason" {
                        own.words.clone()
                    } else {
                        format!("{}: {}", own.key, own.words)
                    }
                };
                object["reason"] = findings
                    .iter()
                    .filter(is_reason)
                    .map(in_words)
                    .reduce(|all, own| all + "; " + &own)
                    .into();
                for finding in findings {
                    if let Some(value) = finding.value {
                        object[finding.key] = value;
                    }
                }
                let keys = TABLE.0.iter().chain(
                    RULE_KEYS.iter().filter(|&&key| form != Form::Csv && !object[key].is_null()),
                );
                let keys = Vec::from_iter(keys.copied());
                Table(&keys).row(form, page, record, keys.iter().map(|&key| object[key].take()));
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

fn spare_clues(cells: &[Cell], rules: &[Rule]) -> Vec<Finding> {
    let words = if cells.is_empty() && rules.is_empty() { "yes" } else { "no" }.into();
    let none = if rules.is_empty() {
        "It is minimal: every clue is needed."
    } else {
        "It is not minimal."
    };
    let findings = [
        Finding { key: "minimal", value: None, words, sentence: String::new() },
        Finding::cells("spare", cells, ["It is not minimal. Any one of these clues can go", none]),
    ];
    findings
        .into_iter()
        .chain(Finding::rules("spare_rules", rules, "Any one of these rules can go"))
        .collect()
}

fn conflicts(
    Conflict { clues, repairs, rules, repair_rules, corrections, .. }: &Conflict,
) -> Vec<Finding> {
    let unless = |rules: &[Rule], sentence| if rules.is_empty() { sentence } else { "" };
    let together = if clues.is_empty() {
        "These rules conflict"
    } else {
        "The conflict takes these rules too"
    };
    let givens = [
        Finding::cells(
            "conflict",
            clues,
            [
                "These clues conflict, and none of them is spare",
                unless(rules, "The rules conflict even without clues."),
            ],
        ),
        Finding::cells(
            "repairs",
            repairs,
            [
                "Removing any one of these gives a solution",
                unless(repair_rules, "Removing one clue is not enough."),
            ],
        ),
    ];
    let rules = [
        Finding::rules("conflict_rules", rules, &format!("{together}, none of which is spare")),
        Finding::rules(
            "repair_rules",
            repair_rules,
            "Removing any one of these rules gives a solution",
        ),
        Finding::rules("corrections", corrections, "With any one of these sums it is unique"),
    ];
    givens.into_iter().chain(rules.into_iter().flatten()).collect()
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
