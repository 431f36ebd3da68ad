//! Reports on exact-cover problems.

use std::collections::HashSet;
use std::io::Write;

use quadrille::ParseError;
use quadrille::cover::{Cover, Parsed};

use super::subject::{Identity, Style, Subject};
use crate::cli::text::{escape_controls, spaced};

/// One problem, or the place of one that cannot be read.
pub struct CoverRecord<'a> {
    pub parsed: Option<&'a Parsed>,
    pub line: u64,
    /// Whether a cover is written with its cost.
    pub with_cost: bool,
}

impl<'a> CoverRecord<'a> {
    pub fn of(parsed: &'a Parsed) -> Self {
        Self { parsed: Some(parsed), line: parsed.line, with_cost: false }
    }

    pub fn unreadable(error: &ParseError) -> Self {
        Self { parsed: None, line: error.line(), with_cost: false }
    }
}

impl Identity for CoverRecord<'_> {
    fn line(&self) -> u64 {
        self.line
    }
}

impl Subject for CoverRecord<'_> {
    type Solution = Cover;

    fn write(&self, solution: &Cover, out: &mut Vec<u8>) {
        _ = write!(out, "{solution}");
    }

    fn cost(&self, solution: &Cover) -> Option<i128> {
        self.parsed.filter(|_| self.with_cost).map(|parsed| parsed.cost_of(solution))
    }

    fn draw(&self, solution: &Cover, other: Option<&Cover>, style: Style) -> String {
        let options = solution.options().iter().filter_map(|&n| self.parsed?.problem.option(n));
        let mut lines: Vec<String> = Vec::new();
        for option in options {
            let items = spaced(option.items().map(|(item, colour)| match colour {
                Some(colour) => format!("{item}:{colour}"),
                None => item.clone(),
            }));
            let is_own = |other: &Cover| other.options().binary_search(&option.number()).is_err();
            lines.push(match (other.is_some_and(is_own), style) {
                (true, Style::Coloured) => {
                    format!("* \x1b[33m{}\x1b[0m\n", escape_controls(&items))
                }
                (true, _) => format!("* {}\n", escape_controls(&items)),
                (false, _) => format!("  {}\n", escape_controls(&items)),
            });
        }
        lines.extend(lines.is_empty().then(|| "  (no options)\n".into()));
        lines.extend(self.cost(solution).map(|cost| format!("  Cost: {cost}\n")));
        lines.extend(other.map(|_| "\n".into()));
        lines.concat()
    }

    fn differences(&self, first: &Cover, second: &Cover) -> Vec<String> {
        let [first, second] = [first, second].map(|c| HashSet::<_>::from_iter(c.options()));
        let mut numbers: Vec<_> = first.symmetric_difference(&second).collect();
        numbers.sort_unstable();
        numbers.into_iter().map(|&&number| (number + 1).to_string()).collect()
    }
}
