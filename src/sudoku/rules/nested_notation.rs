//! Rules within rules, in a rule string.
//!
//! `or:(a&b|c)` has the branches `a&b` and `c`. `repeat:r1c1:r1c1+r2c2:(a&b)` has an origin, the targets and
//! a template. It is read as the copies that it stands for, and never written.

use super::notation::parse_cells;
use super::{DEEPEST, MOST_FIGURES, Rule, RulesBuilder};
use crate::sudoku::grid::Cell;

/// What a branch without rules is written as.
const NO_RULE: &str = "plain";

/// The branches of a disjunction, in their brackets.
pub(super) fn write_branches(branches: &[Vec<Rule>]) -> String {
    let write_branch = |rules: &Vec<Rule>| {
        if rules.is_empty() {
            NO_RULE.into()
        } else {
            Vec::from_iter(rules.iter().map(write_inner)).join("&")
        }
    };
    format!("({})", Vec::from_iter(branches.iter().map(write_branch)).join("|"))
}

/// Only a regular expression has the signs that part the branches, and it may have them escaped.
fn write_inner(rule: &Rule) -> String {
    let text = rule.to_string();
    if matches!(rule, Rule::AnyOf { .. }) {
        return text;
    }
    text.replace('(', "%28").replace(')', "%29").replace('|', "%7C").replace('&', "%26")
}

/// The parts of a text between the separators that are in no brackets. `None` if brackets nest too deeply.
fn split_outside_brackets(text: &str, separator: char) -> Option<Vec<&str>> {
    let mut parts = Vec::new();
    let mut start = 0;
    let mut depth = 0usize;
    for (at, symbol) in text.char_indices() {
        match symbol {
            '(' if depth == DEEPEST => return None,
            '(' => depth += 1,
            ')' => depth = depth.checked_sub(1)?,
            _ if symbol == separator && depth == 0 => {
                parts.push(&text[start..at]);
                start = at + 1;
            }
            _ => {}
        }
    }
    parts.push(&text[start..]);
    (depth == 0).then_some(parts)
}

fn without_brackets(text: &str) -> Option<&str> {
    text.strip_prefix('(')?.strip_suffix(')')
}

impl RulesBuilder {
    /// Adds what follows `or:`.
    pub(super) fn with_branches(self, text: &str) -> Option<Self> {
        let mut branches = Vec::new();
        let mut rule_count = 0;
        let inner = without_brackets(text)?;
        if !inner.is_empty() {
            for text in split_outside_brackets(inner, '|')? {
                let branch = self.branch_of(text)?;
                rule_count = Some(rule_count + branch.rule_count())
                    .filter(|&count| count <= MOST_FIGURES)?;
                branches.push(branch);
            }
        }
        Some(self.any_of(branches))
    }

    /// Adds what follows `repeat:`, unless the copies would be past the limit on rules.
    pub(super) fn with_copies(self, text: &str) -> Option<Self> {
        let (origin, rest) = text.split_once(':')?;
        let (targets, template) = rest.split_once(':')?;
        let targets = parse_cells(targets)?;
        let template = self.branch_of(without_brackets(template)?)?;
        if self.rule_count() + targets.len() * template.rule_count() > MOST_FIGURES {
            return None;
        }
        Some(self.repeat(template, Cell::named(origin)?, targets))
    }

    fn branch_of(&self, text: &str) -> Option<Self> {
        let mut branch = self.branch();
        for part in split_outside_brackets(text, '&')?.into_iter().filter(|&part| part != NO_RULE) {
            branch = branch.with_part(part)?;
        }
        Some(branch)
    }
}
