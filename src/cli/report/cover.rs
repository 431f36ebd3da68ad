//! Reports on exact-cover problems.

use std::collections::BTreeSet;
use std::io::Write;

use quadrille::ParseError;
use quadrille::cover::{Cover, Decimal};
use quadrille::tiling::Tiling;

use super::printable::{Identity, OptionsOf, Printable, Style};
use crate::cli::model::Model;
use crate::cli::text::escape_controls;

/// One problem, or the place of one that cannot be read.
pub struct CoverRecord<'a> {
    pub model: Option<&'a Model>,
    pub line: u64,
    /// Whether a cover is written with its cost.
    pub with_cost: bool,
    /// Whether a cover is written by the items of its options.
    pub by_items: bool,
}

impl<'a> CoverRecord<'a> {
    pub fn of(model: &'a Model) -> Self {
        Self { model: Some(model), line: model.stated.line(), with_cost: false, by_items: false }
    }

    pub fn unreadable(error: &ParseError) -> Self {
        Self { model: None, line: error.line(), with_cost: false, by_items: false }
    }
}

impl Identity for CoverRecord<'_> {
    fn line(&self) -> u64 {
        self.line
    }
}

impl Printable for CoverRecord<'_> {
    type Solution = Cover;
    const OPTIONS: Option<OptionsOf<Cover>> = Some(Cover::options);

    fn write(&self, solution: &Cover, out: &mut Vec<u8>) {
        match self.model {
            Some(model) if self.by_items => {
                out.extend(escape_controls(&model.stated.describe_cover(solution)).bytes());
            }
            _ => _ = write!(out, "{solution}"),
        }
    }

    fn cost(&self, solution: &Cover) -> Option<Decimal> {
        self.with_cost.then(|| solution.decimal_cost())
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
        let mut text = String::new();
        for option in solution.options() {
            let description = model.stated.describe(*option);
            let items = escape_controls(&description);
            let differs = other.is_some_and(|other| other.options().binary_search(option).is_err());
            text += &match style {
                Style::Coloured if differs => format!("* \x1b[33m{items}\x1b[0m\n"),
                _ if differs => format!("* {items}\n"),
                _ => format!("  {items}\n"),
            };
        }
        if solution.options().is_empty() {
            text += "  (no options)\n";
        }
        if let Some(cost) = self.cost(solution) {
            text += &format!("  Cost: {cost}\n");
        }
        if other.is_some() {
            text.push('\n');
        }
        text
    }

    fn differences(&self, first: &Cover, second: &Cover) -> Vec<String> {
        let first = BTreeSet::from_iter(first.options());
        let second = BTreeSet::from_iter(second.options());
        first.symmetric_difference(&second).map(|&option| (option + 1).to_string()).collect()
    }
}
