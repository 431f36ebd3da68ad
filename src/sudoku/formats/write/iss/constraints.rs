//! A rule as the pairs, sums and regions that it is made of.

use super::part::Part;
use crate::sudoku::constraints::{Constraint, Constraints, Relation};
use crate::sudoku::grid::Cell;
use crate::sudoku::rules::{Rule, Rules, constraints_of};

const LARGEST_FACTOR: i32 = 100;

/// `None` unless ISS has a type for each of the rule's constraints. A rule that forbids nothing has
/// no parts.
pub(super) fn parts(rule: &Rule, rules: &Rules) -> Option<Vec<Part>> {
    let side = rules.side();
    let layout = constraints_of(rule, rules.plan());
    let Constraints { groups, choices, apart, others } = &layout.constraints;
    if !choices.is_empty() {
        return None;
    }
    let cells_of = |numbers: &[u16]| {
        Vec::from_iter(numbers.iter().map(|&number| Cell::at(number.into(), side)))
    };
    let mut allowed = layout.allowed.clone();
    let mut parts = Vec::new();
    for cells in layout.houses.iter().chain(groups) {
        parts.push(Part::new("AllDifferent").on(&cells_of(cells)));
    }
    let not_consecutive = rules.plan().allowed_pairs(|a, b| a.abs_diff(b) > 1);
    for cells in apart {
        parts.push(Part::relation("Pair", &not_consecutive, side).on(&cells_of(cells)));
    }
    for constraint in others {
        let cells = cells_of(constraint.cells());
        match constraint {
            Constraint::Pair(pair) => {
                let pairs = allowed_pairs(&pair.relation, rules);
                if pairs.is_empty() {
                    // The key of an empty relation would be an empty argument. A cell without
                    // candidates says the same.
                    allowed[usize::from(pair.cells[0])] = 0;
                } else {
                    parts.push(Part::relation("Pair", &pairs, side).on(&cells));
                }
            }
            Constraint::Sum(sum)
                if sum.factors.iter().all(|factor| factor.abs() <= LARGEST_FACTOR) =>
            {
                parts.push(Part::sum(sum.total, &sum.factors).on(&cells));
            }
            _ => return None,
        }
    }
    if let Some(givens) = Part::givens(&allowed, side) {
        parts.push(givens);
    }
    Some(parts)
}

fn allowed_pairs(relation: &Relation, rules: &Rules) -> Vec<(u8, u8)> {
    rules.plan().allowed_pairs(|a, b| relation.allows(a.into(), b.into()))
}
