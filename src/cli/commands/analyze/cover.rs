//! What all solutions of an exact cover have in common, or why there is none.

use anyhow::Result;
use quadrille::Outcome;
use quadrille::cover::{Analysis, Backbone, Conflict, OptionCounts};
use serde_json::{Value, json};

use super::findings::{Finding, Findings};
use crate::cli::commands::searcher::Searcher;
use crate::cli::model::Model;
use crate::cli::report::from_one;
use crate::cli::report::totals::Kind;
use crate::cli::text::{counted, grouped, spaced};

/// People are shown the items of this many options of a list, and only the numbers of the rest.
const MOST_DESCRIBED: usize = 20;

pub fn analyze(searcher: &Searcher<'_>, model: &Model, with_counts: bool) -> Result<Findings> {
    let search = searcher.search(model)?;
    let Outcome { value: analysis, mut stopped, stats, .. } = search.analyze()?;
    let kind = Kind::of_verdict(&analysis.verdict());
    let mut list = match &analysis {
        Analysis::Unique(backbone) | Analysis::Multiple(backbone) => of_backbone(model, backbone),
        Analysis::None(conflict) => of_conflict(model, conflict),
        Analysis::Unfinished => vec![Finding::unfinished()],
        _ => Vec::new(),
    };
    if with_counts && stopped.is_none() && matches!(kind, Kind::Unique | Kind::Multiple) {
        let counts = search.budget(searcher.budget().after(&stats)).count_by_option()?;
        stopped = counts.stopped;
        if let Some(counts) = &counts.value {
            list.extend(of_counts(model, counts));
        }
    }
    let object = json!({ "verdict": kind.name() });
    Ok(Findings { kind, picture: String::new(), remark: "", object, list, stopped, stats })
}

fn of_backbone(model: &Model, Backbone { never, always, .. }: &Backbone) -> Vec<Finding> {
    let finding = |key, options: &[usize], place: &str, none: &str| {
        let (described, rest) = options.split_at(options.len().min(MOST_DESCRIBED));
        let mut sentence = match options.len() {
            0 => none.into(),
            count => format!("In {place} solution, {}:", counted(count, "option")),
        };
        for &option in described {
            sentence += &format!("\n  {}: {}", option + 1, model.stated.describe(option));
        }
        if !rest.is_empty() {
            sentence += &format!("\n  and {}", spaced(from_one(rest)));
        }
        Finding {
            key,
            value: Some(from_one(options).into()),
            words: spaced(from_one(options)),
            sentence,
        }
    };
    vec![
        finding("never", never, "no", "Each option is in some solution."),
        finding("always", always, "every", "No option is in every solution."),
    ]
}

fn of_conflict(model: &Model, Conflict { items, is_minimal, .. }: &Conflict) -> Vec<Finding> {
    let names = Vec::from_iter(items.iter().filter_map(|&item| model.problem().item(item)));
    let condition = if model.is_restricted() {
        "With the options that are forced and forbidden"
    } else {
        "Even alone"
    };
    let minimality = if *is_minimal { ", and none of them is spare" } else { "" };
    let heading = format!("{condition}, these items cannot be met together{minimality}");
    let none = "A forced option is also forbidden, or has no primary item.";
    let words = if *is_minimal { "yes" } else { "no" }.into();
    vec![
        Finding::new("conflict", Some(json!(names)), spaced(&names), [&heading, none]),
        Finding {
            key: "minimal",
            value: Some((*is_minimal).into()),
            words,
            sentence: String::new(),
        },
    ]
}

fn of_counts(model: &Model, OptionCounts { total, of_option, .. }: &OptionCounts) -> [Finding; 2] {
    let numbered = || (1..).zip(of_option);
    let width = grouped(total).len();
    let lines = numbered().map(|(number, count)| {
        format!(
            "\n  {:>width$} have {number}: {}",
            grouped(count),
            model.stated.describe(number - 1)
        )
    });
    let counts = Finding {
        key: "counts",
        value: Some(Value::from_iter(
            numbered().map(|(number, count)| (number.to_string(), count.to_string())),
        )),
        words: spaced(numbered().map(|(number, count)| format!("{number}={count}"))),
        sentence: format!("Of {}:{}", counted(total, "solution"), String::from_iter(lines)),
    };
    let words = total.to_string();
    [
        Finding { key: "count", value: Some(words.clone().into()), words, sentence: String::new() },
        counts,
    ]
}
