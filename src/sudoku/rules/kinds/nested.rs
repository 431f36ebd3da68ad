//! Disjunctions.

use super::{AddResult, add_rule, require};
use crate::sudoku::constraints::Layout;
use crate::sudoku::rules::{Rule, RulesBuilder};

/// Adds a disjunction, each of whose branches `add` writes into a layout of its own.
pub(super) fn add_branches<B>(
    branches: impl IntoIterator<Item = B>,
    add: impl Fn(B, &mut Layout) -> AddResult,
    layout: &mut Layout,
) -> AddResult {
    let mut written = Vec::new();
    for branch in branches {
        let mut inner = layout.for_branch();
        add(branch, &mut inner)?;
        super::words_left(&inner)?;
        layout.size = inner.size;
        written.push(inner.into_branch());
    }
    layout.add_any_of(written);
    Ok(())
}

pub(super) fn add_any_of(
    branches: &[Vec<Rule>],
    plan: &RulesBuilder,
    layout: &mut Layout,
) -> AddResult {
    let add_all = |rules: &Vec<Rule>, inner: &mut Layout| {
        for rule in rules {
            let what = format_args!("rules on named cells, which {} is not", rule.name());
            require(!rule.is_on_the_whole_grid(), what)?;
            add_rule(rule, plan, inner)?;
        }
        Ok(())
    };
    add_branches(branches, add_all, layout)
}
