//! Turns each kind of rule into constraints.

mod counts;
mod figures;
mod indexing;
mod lines;
mod neighbours;
mod outside;
mod patterns;
mod regex;
mod regions;
mod sets;
mod sums;

use std::hash::Hash;

use super::builder::RulesBuilder;
use super::error::RulesError;
use super::figure::Figure;
use super::rule::Rule;
use super::variant::Variant;
use crate::sudoku::constraints::{Automaton, Constraint, Layout, TooLarge};
use crate::sudoku::grid::Cell;
use crate::sudoku::grid::digits::{self, Digits};

pub(crate) use patterns::windows;
pub(crate) use regex::compile_pattern;

// Bounds on the tables and on the time to make them, far above what any puzzle has.
const MOST_SETS_OF_CELLS: usize = 2000;
const MOST_FIGURES: usize = 10_000;
const MOST_WORDS: usize = 4_000_000;

/// The values 1, 3, 5 and so on.
const ODD: Digits = 0x5555_5555_5555_5555;

/// The constraints of a plan whose cells are all inside the grid.
pub(super) fn layout(plan: &RulesBuilder) -> Result<Layout, RulesError> {
    let (figures, others): (Vec<_>, Vec<_>) =
        plan.rules.iter().partition(|rule| matches!(rule, Rule::Figure { .. }));
    if others.iter().filter(|rule| rule.cells().len() > 1).count() > MOST_SETS_OF_CELLS {
        return Err(RulesError(format!(
            "the limit is {MOST_SETS_OF_CELLS} cages and extra regions"
        )));
    } else if figures.len() > MOST_FIGURES {
        return Err(RulesError(format!("the limit is {MOST_FIGURES} lines, dots and the like")));
    }
    let mut layout = Layout::new(plan.side);
    regions::add_basic(plan, &mut layout)?;
    plan.rules.iter().try_for_each(|rule| add(rule, plan, &mut layout))?;
    Ok(layout.finish())
}

/// The constraints of one rule of a plan that has been built, without even the rows and columns.
pub(crate) fn constraints_of(rule: &Rule, plan: &RulesBuilder) -> Layout {
    let mut layout = Layout::new(plan.side);
    add(rule, plan, &mut layout).expect("it was built beside others");
    layout
}

/// Whether a setter can take it away, and be sure to lose no solution.
pub(super) fn is_clue(rule: &Rule, plan: &RulesBuilder) -> bool {
    let has = |variant| plan.rules.contains(&Rule::Named(variant));
    match rule {
        Rule::Named(_) | Rule::ExtraRegion { .. } => false,
        Rule::Odd(_) | Rule::Even(_) | Rule::Cage { .. } | Rule::RootCage { .. } => true,
        Rule::Figure { kind, .. } if kind.is_kropki_dot() => {
            !has(Variant::NonConsecutive) && !has(Variant::NegativeRatio)
        }
        Rule::Figure { kind: Figure::X | Figure::V, .. } => !has(Variant::NegativeXv),
        Rule::Figure { kind: kind @ (Figure::Minimum | Figure::Maximum), cells } => {
            !cells[0].neighbours(plan.side).any(|other| plan.has_figure(kind, &[other]))
        }
        Rule::Figure { .. } => true,
    }
}

fn add_constraints(rule: &Rule, plan: &RulesBuilder, layout: &mut Layout) -> Added {
    let side = plan.side;
    match rule {
        Rule::ExtraRegion { cells } => regions::add(cells, layout)?,
        Rule::Named(variant) => add_named(*variant, plan, layout)?,
        Rule::Odd(cell) => layout.allowed[cell.row * side + cell.column] &= ODD,
        Rule::Even(cell) => layout.allowed[cell.row * side + cell.column] &= !ODD,
        Rule::Cage { cells, sum: None } => layout.all_different(cells.iter().copied()),
        Rule::Cage { cells, sum: Some(sum) } => sets::add_cage(cells, [*sum], layout)?,
        Rule::RootCage { cells, root: root @ 1..=9 } => {
            sets::add_cage(cells, (u32::from(*root)..=side.pow(2) as u32).step_by(9), layout)?
        }
        Rule::RootCage { root, .. } => {
            return Err(RulesError(format!("a digital root is from 1 to 9, not {root}")).into());
        }
        Rule::Figure { kind, cells } => figures::add(kind, cells, plan, layout)?,
    }
    Ok(room(layout).map(drop)?)
}

/// An error names the rule, and where it is.
fn add(rule: &Rule, plan: &RulesBuilder, layout: &mut Layout) -> Result<(), RulesError> {
    let cause = match add_constraints(rule, plan, layout) {
        Ok(()) => return Ok(()),
        Err(Misfit::Other(error)) => return Err(error),
        Err(Misfit::Needs(what)) => format!("needs {what}"),
        Err(Misfit::TooLarge(size)) => format!(
            "is too large: with it the rules' tables have over {} entries, and the limit is {MOST_WORDS}",
            size.max(MOST_WORDS)
        ),
    };
    let place = rule.cells().first().map(|cell| format!(" at {cell}")).unwrap_or_default();
    Err(RulesError(format!("the rule {}{place} {cause}", rule.name())))
}

/// Why a rule cannot be added.
enum Misfit {
    Needs(String),
    TooLarge(usize),
    Other(RulesError),
}

type Added = Result<(), Misfit>;

impl From<TooLarge> for Misfit {
    fn from(TooLarge(size): TooLarge) -> Self {
        Self::TooLarge(size)
    }
}

impl From<RulesError> for Misfit {
    fn from(error: RulesError) -> Self {
        Self::Other(error)
    }
}

fn needs(is_met: bool, what: impl ToString) -> Added {
    if is_met { Ok(()) } else { Err(Misfit::Needs(what.to_string())) }
}

/// The words that the tables may still take.
fn room(layout: &Layout) -> Result<usize, TooLarge> {
    MOST_WORDS.checked_sub(layout.size).ok_or(TooLarge(layout.size))
}

/// Adds an [`Automaton`] on cells that may hold any value.
fn add_automaton<S: Clone + Eq + Hash>(
    cells: &[u16],
    start: S,
    step: impl Fn(&S, usize, i32) -> Option<S>,
    accepts: impl Fn(&S) -> bool,
    layout: &mut Layout,
) -> Added {
    let candidates = vec![digits::all(layout.side); layout.side.pow(2)];
    let steps = std::cell::Cell::new(0);
    let counted = |state: &S, position, value| {
        step(state, position, value).inspect(|_| steps.set(steps.get() + 1))
    };
    let automaton = Automaton::new((cells, &candidates, room(layout)?), start, counted, accepts)?;
    // What was merged away took time too.
    layout.size += steps.get() / 2;
    layout.add(Constraint::Automaton(automaton));
    Ok(())
}

/// The same cells, each once.
fn distinct(cells: &[u16]) -> Vec<u16> {
    let firsts = cells.iter().enumerate().filter(|&(at, cell)| !cells[..at].contains(cell));
    firsts.map(|own| *own.1).collect()
}

/// Says that no value repeats among these cells, where each counts once.
fn differ(cells: &[u16], layout: &mut Layout) {
    let side = layout.side;
    layout.all_different(distinct(cells).into_iter().map(|cell| Cell::at(cell.into(), side)));
}

fn add_named(variant: Variant, plan: &RulesBuilder, layout: &mut Layout) -> Added {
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
        Variant::NonConsecutive => neighbours::add_apart(neighbours::undotted(plan), layout),
        Variant::AntiConsecutive => neighbours::add_apart(neighbours::edges(plan.side), layout),
        Variant::NegativeRatio => neighbours::add_negative_ratio(plan, layout),
        Variant::NegativeXv => neighbours::add_negative_xv(plan, layout),
        Variant::AntiTaxicab => neighbours::add_anti_taxicab(layout),
        Variant::GlobalEntropy => {
            neighbours::add_mixed_squares(|value| lines::height(value, plan.side), layout)?
        }
        Variant::GlobalMod => neighbours::add_mixed_squares(|value| value % 3, layout)?,
        Variant::DutchFlatmates => neighbours::add_flatmates(layout)?,
    }
    Ok(())
}
