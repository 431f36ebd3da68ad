//! Reports on exact-cover problems.

use std::collections::HashSet;
use std::io::Write;

use quadrille::ParseError;
use quadrille::cover::Cover;
use quadrille::tiling::Tiling;

use super::subject::{Identity, OptionsOf, Style, Subject};
use crate::cli::model::Model;
use crate::cli::text::escape_controls;

/// One problem, or the place of one that cannot be read.
pub struct CoverRecord<'a> {
    pub model: Option<&'a Model>,
    pub line: u64,
    /// Whether a cover is written with its cost.
    pub with_cost: bool,
}

impl<'a> CoverRecord<'a> {
    pub fn of(model: &'a Model) -> Self {
        Self { model: Some(model), line: model.stated.line(), with_cost: false }
    }

    pub fn unreadable(error: &ParseError) -> Self {
        Self { model: None, line: error.line(), with_cost: false }
    }
}

impl Identity for CoverRecord<'_> {
    fn line(&self) -> u64 {
        self.line
    }
}

impl Subject for CoverRecord<'_> {
    type Solution = Cover;
    const OPTIONS: Option<OptionsOf<Cover>> = Some(Cover::options);

    fn write(&self, solution: &Cover, out: &mut Vec<u8>) {
        _ = write!(out, "{solution}");
    }

    fn cost(&self, solution: &Cover) -> Option<i128> {
        if !self.with_cost {
            return None;
        }
        Some(self.model?.stated.cost_of(solution))
    }

    fn picture(&self, solution: Option<&Cover>) -> Option<String> {
        Some(self.model?.stated.tiling()?.to_svg(solution))
    }

    fn why_none(&self) -> Option<String> {
        Some(self.model?.stated.tiling()?.warnings().first()?.cause().into())
    }

    fn draw(&self, solution: &Cover, other: Option<&Cover>, style: Style) -> String {
        let Some(model) = self.model else { return String::new() };
        if let Some(tiling) = model.stated.tiling() {
            let draw = if style == Style::Coloured { Tiling::draw_in_colour } else { Tiling::draw };
            return draw(tiling, solution) + if other.is_some() { "\n" } else { "" };
        }
        let mut lines: Vec<String> = Vec::new();
        for option in solution.options() {
            let items = model.stated.describe(*option);
            let is_own = |other: &Cover| other.options().binary_search(option).is_err();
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
