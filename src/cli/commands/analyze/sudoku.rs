//! What a setter can do about the verdict on a puzzle.

use anyhow::Result;
use quadrille::sudoku::{Ambiguity, Analysis, Cell, Conflict, Puzzle, Rule};
use quadrille::{BigUint, Outcome};
use serde_json::{Map, Value, json};

use super::findings::{Finding, Findings};
use crate::cli::args::Form;
use crate::cli::commands::searcher::Searcher;
use crate::cli::report::totals::Kind;
use crate::cli::text::spaced;

pub fn analyze(searcher: &Searcher<'_>, puzzle: &Puzzle, with_counts: bool) -> Result<Findings> {
    let Searcher { solver, reporter, .. } = searcher;
    let Outcome { value: analysis, mut stopped, stats, .. } = solver.analyze(puzzle)?;
    let kind = Kind::of_verdict(&analysis.verdict());
    let (shown, list) = match &analysis {
        Analysis::Unique { spare, spare_rules, .. } => (puzzle, spare_clues(spare, spare_rules)),
        Analysis::Multiple(ambiguity) => {
            let mut counts = None;
            stopped = None;
            if with_counts {
                let solver = solver.clone().budget(searcher.budget().after(&stats));
                let outcome = solver.count_candidates(&ambiguity.candidates)?;
                stopped = outcome.stopped;
                counts = outcome.value;
            }
            (&ambiguity.candidates, open_cells(ambiguity, counts))
        }
        Analysis::None(conflict) => (puzzle, conflicts(conflict)),
        Analysis::Unfinished(_) => (puzzle, vec![Finding::unfinished()]),
        _ => (puzzle, Vec::new()),
    };
    let mut picture = String::new();
    let mut object = Value::Null;
    match reporter.form {
        Form::Line => {}
        Form::Grid => picture = reporter.style.frame(shown),
        _ if matches!(analysis, Analysis::Unfinished(_)) => {
            object = json!({ "verdict": kind.name() });
        }
        _ => object = json!(analysis),
    }
    let remark = match analysis {
        Analysis::Multiple(_) => " Each of these candidates is in one.",
        _ => "",
    };
    Ok(Findings { kind, picture, remark, object, list, stopped, stats })
}

fn of_cells(key: &'static str, cells: &[Cell], sentences: [&str; 2]) -> Finding {
    Finding::new(key, None, spaced(cells), sentences)
}

/// A finding of some rules, unless there are none. At a terminal each rule has a line to itself.
fn of_rules(key: &'static str, rules: &[Rule], heading: &str) -> Option<Finding> {
    if rules.is_empty() {
        return None;
    }
    let lines = String::from_iter(rules.iter().map(|rule| format!("\n  {rule}")));
    Some(Finding { key, value: None, words: spaced(rules), sentence: format!("{heading}:{lines}") })
}

fn spare_clues(cells: &[Cell], rules: &[Rule]) -> Vec<Finding> {
    let words = if cells.is_empty() && rules.is_empty() { "yes" } else { "no" }.into();
    let none = if rules.is_empty() {
        "It is minimal: every clue is needed."
    } else {
        "It is not minimal."
    };
    let mut findings = vec![
        Finding { key: "minimal", value: None, words, sentence: String::new() },
        of_cells("spare", cells, ["It is not minimal. Any one of these clues can go", none]),
    ];
    if let Some(finding) = of_rules("spare_rules", rules, "Any one of these rules can go") {
        findings.push(finding);
    }
    findings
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
    let mut counts_by_cell = Map::new();
    let mut list_words = Vec::new();
    let mut tally_words = Vec::new();
    for (index, cell) in givens.cells().enumerate().filter(|&(_, cell)| givens.get(cell).is_none())
    {
        let values = Vec::from_iter(candidates.allowed(cell));
        let symbols = values.iter().map(|&value| givens.symbol(value));
        list_words.push(format!("{cell}={}", Vec::from_iter(symbols).join("/")));
        if let Some(counts) = &counts {
            let mut tally = Map::new();
            let mut words = Vec::new();
            for &value in &values {
                let count = &counts[index][usize::from(value - givens.geometry().values().start())];
                tally.insert(value.to_string(), count.to_string().into());
                words.push(format!("{}({count})", givens.symbol(value)));
            }
            counts_by_cell.insert(cell.to_string(), tally.into());
            if words.len() > 1 {
                tally_words.push(format!("{cell}={}", words.join("/")));
            }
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
    if counts.is_some() {
        let sentences = ["Solutions per candidate", ""];
        findings.push(Finding::new(
            "counts",
            Some(counts_by_cell.into()),
            spaced(tally_words),
            sentences,
        ));
    }
    findings
}
