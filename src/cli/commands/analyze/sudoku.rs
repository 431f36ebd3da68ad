//! What a setter can do about the verdict on a puzzle.

use anyhow::Result;
use quadrille::sudoku::{Ambiguity, Analysis, Cell, Conflict, Puzzle, Rule};
use quadrille::{BigUint, Outcome, Verdict};
use serde_json::{Map, json};

use super::findings::{Finding, Findings};
use crate::cli::args::Form;
use crate::cli::commands::searcher::Searcher;
use crate::cli::report::totals::Kind;
use crate::cli::text::spaced;

pub fn analyze(searcher: &Searcher<'_>, puzzle: &Puzzle, with_counts: bool) -> Result<Findings> {
    let Searcher { solver, reporter, .. } = searcher;
    let Outcome { value: analysis, mut stopped, stats, .. } = solver.analyze(puzzle)?;
    let (kind, shown, list) = match &analysis {
        Analysis::Unique { spare, spare_rules, .. } => {
            (Kind::Unique, puzzle, spare_clues(spare, spare_rules))
        }
        Analysis::Multiple(ambiguity) => {
            let count = || {
                solver
                    .clone()
                    .budget(searcher.budget().after(&stats))
                    .count_candidates(&ambiguity.candidates)
            };
            let counts = with_counts.then(count).transpose()?;
            stopped = counts.as_ref().and_then(|counts| counts.stopped);
            (
                Kind::Multiple,
                &ambiguity.candidates,
                open_cells(ambiguity, counts.and_then(|counts| counts.value)),
            )
        }
        Analysis::None(conflict) => (Kind::None, puzzle, conflicts(conflict)),
        Analysis::Unfinished(verdict) => {
            let kind = match verdict {
                Verdict::Unique(_) => Kind::Unique,
                Verdict::Multiple(..) => Kind::Multiple,
                Verdict::None => Kind::None,
                _ => Kind::Unknown,
            };
            (kind, puzzle, vec![Finding::unfinished()])
        }
        _ => (Kind::Unknown, puzzle, Vec::new()),
    };
    let (picture, object) = match reporter.form {
        Form::Line => Default::default(),
        Form::Grid => (reporter.style.frame(shown), Default::default()),
        _ if matches!(analysis, Analysis::Unfinished(_)) => {
            (String::new(), json!({ "verdict": kind.name() }))
        }
        _ => (String::new(), json!(analysis)),
    };
    let remark = match analysis {
        Analysis::Multiple(_) => " Each of these candidates is in one.",
        _ => "",
    };
    Ok(Findings { kind, picture, remark, object, list, stopped, stats })
}

fn of_cells(key: &'static str, cells: &[Cell], sentences: [&str; 2]) -> Finding {
    Finding::new(key, None, spaced(cells), sentences)
}

/// At a terminal each has a line of its own.
fn of_rules(key: &'static str, rules: &[Rule], heading: &str) -> Option<Finding> {
    let sentence =
        format!("{heading}:{}", String::from_iter(rules.iter().map(|rule| format!("\n  {rule}"))));
    (!rules.is_empty()).then(|| Finding { key, value: None, words: spaced(rules), sentence })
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
        of_cells("spare", cells, ["It is not minimal. Any one of these clues can go", none]),
    ];
    findings
        .into_iter()
        .chain(of_rules("spare_rules", rules, "Any one of these rules can go"))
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
        of_cells(
            "conflict",
            clues,
            [
                "These clues conflict, and none of them is spare",
                unless(rules, "The rules conflict even without clues."),
            ],
        ),
        of_cells(
            "repairs",
            repairs,
            [
                "Removing any one of these gives a solution",
                unless(repair_rules, "Removing one clue is not enough."),
            ],
        ),
    ];
    let rules = [
        of_rules("conflict_rules", rules, &format!("{together}, none of which is spare")),
        of_rules("repair_rules", repair_rules, "Removing any one of these rules gives a solution"),
        of_rules("corrections", corrections, "With any one of these sums it is unique"),
    ];
    givens.into_iter().chain(rules.into_iter().flatten()).collect()
}

/// The candidates of the cells without a given, their counts, and the clues to add.
fn open_cells(
    Ambiguity { candidates, clues_to_add, .. }: &Ambiguity,
    counts: Option<Vec<Vec<BigUint>>>,
) -> Vec<Finding> {
    let givens = candidates.givens();
    let mut tallies = Map::new();
    let mut list_words = Vec::new();
    let mut tally_words = Vec::new();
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
