//! Turns each kind of rule into constraints.

mod cages;
mod neighbours;
mod patterns;
mod regions;

use super::builder::RulesBuilder;
use super::error::RulesError;
use super::layout::Layout;
use super::rule::Rule;
use super::variant::Variant;
use crate::sudoku::grid::Cell;
use crate::sudoku::grid::digits::Digits;

pub(crate) use patterns::windows;

/// A bound on the tables, far above what any puzzle has.
const MOST_SETS_OF_CELLS: usize = 2000;
const ODD: Digits = 0x5555_5555_5555_5555;

/// The constraints of a plan whose cells are all inside the grid.
pub(super) fn layout(plan: &RulesBuilder) -> Result<Layout, RulesError> {
    if plan.rules.iter().filter(|rule| rule.cells().len() > 1).count() > MOST_SETS_OF_CELLS {
        return Err(RulesError(format!(
            "the limit is {MOST_SETS_OF_CELLS} cages and extra regions"
        )));
    }
    let (side, mut layout) = (plan.side, Layout::new(plan.side));
    regions::add_basic(plan, &mut layout)?;
    for rule in &plan.rules {
        match rule {
            Rule::ExtraRegion { cells } => regions::add(cells, &mut layout)?,
            Rule::Named(variant) => add_named(*variant, plan, &mut layout)?,
            Rule::Odd(cell) => layout.allowed[cell.row * side + cell.column] &= ODD,
            Rule::Even(cell) => layout.allowed[cell.row * side + cell.column] &= !ODD,
            Rule::Cage { cells, sum: None } => layout.all_different(cells.iter().copied()),
            Rule::Cage { cells, sum: Some(sum) } => cages::add(cells, [*sum], &mut layout)?,
            Rule::RootCage { cells, root: root @ 1..=9 } => {
                cages::add(cells, (u32::from(*root)..=side.pow(2) as u32).step_by(9), &mut layout)?
            }
            Rule::RootCage { root, .. } => {
                return Err(RulesError(format!("a digital root is from 1 to 9, not {root}")));
            }
        }
    }
    Ok(layout.finish())
}

fn add_named(variant: Variant, plan: &RulesBuilder, layout: &mut Layout) -> Result<(), RulesError> {
    let last = plan.side - 1;
    match variant {
        // The builder has put these in other terms.
        Variant::Latin | Variant::Diagonal => {}
        Variant::MainDiagonal => layout.all_different((0..=last).map(|row| Cell::new(row, row))),
        Variant::AntiDiagonal => {
            layout.all_different((0..=last).map(|row| Cell::new(row, last - row)))
        }
        Variant::Windoku => {
            windows(plan.side)?.into_iter().for_each(|cells| layout.all_different(cells))
        }
        Variant::Disjoint => patterns::add_disjoint_groups(plan, layout)?,
        Variant::AntiKnight => neighbours::add_different(neighbours::KNIGHT, plan, layout),
        Variant::AntiKing => neighbours::add_different(neighbours::KING, plan, layout),
        Variant::NonConsecutive => neighbours::add_non_consecutive(layout),
    }
    Ok(())
}
