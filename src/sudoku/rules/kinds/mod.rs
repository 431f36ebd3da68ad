//! Turns each kind of rule into constraints.
//!
//! A rule speaks of values, and a constraint of their codes. The methods of [`Layout`] and [`add_automaton`] turn
//! the one into the other.

mod areas;
mod arithmetic;
mod counts;
mod doppelganger;
mod figures;
mod indexing;
mod lines;
mod neighbours;
mod nested;
mod nfa;
mod outside;
mod patterns;
mod ranks;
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
use crate::sudoku::grid::digits;

pub(crate) use patterns::windows;
pub(crate) use regex::compile_pattern;

// Bounds on the tables and on the time to make them, far above what any puzzle has.
const MOST_SETS_OF_CELLS: usize = 2000;
pub(crate) const MOST_FIGURES: usize = 10_000;
const MOST_WORDS: usize = 4_000_000;

/// The constraints of a plan whose cells are all inside the grid.
pub(super) fn layout(plan: &RulesBuilder) -> Result<Layout, RulesError> {
    let is_figure = |rule: &&Rule| matches!(rule, Rule::Figure { .. } | Rule::AnyOf { .. });
    let figures: usize = plan.rules.iter().filter(is_figure).map(Rule::count).sum();
    let sets_of_cells =
        plan.rules.iter().filter(|rule| !is_figure(rule) && rule.cells().len() > 1).count();
    if sets_of_cells > MOST_SETS_OF_CELLS {
        return Err(RulesError(format!(
            "the limit is {MOST_SETS_OF_CELLS} cages and extra regions"
        )));
    }
    if figures > MOST_FIGURES {
        return Err(RulesError(format!("the limit is {MOST_FIGURES} lines, dots and the like")));
    }
    let mut layout = Layout::new(&plan.geometry, plan.has_lines());
    regions::add_basic(plan, &mut layout)?;
    for rule in &plan.rules {
        add_rule(rule, plan, &mut layout)?;
    }
    if let Some(labels) = plan.region_labels() {
        layout.has_interchangeable_labels =
            plan.rules.iter().all(|rule| areas::treats_labels_alike(rule, labels, plan));
    }
    Ok(layout.finish())
}

/// The constraints of one rule of a plan that has been built, without even the rows and columns.
pub(crate) fn constraints_of(rule: &Rule, plan: &RulesBuilder) -> Layout {
    let mut whole = Layout::new(&plan.geometry, plan.has_lines());
    regions::add_basic(plan, &mut whole).expect("it was built");
    let mut layout = whole.for_branch();
    add_rule(rule, plan, &mut layout).expect("it was built beside others");
    layout
}

/// Whether a setter can take the rule away, and be sure to lose no solution.
pub(super) fn is_clue(rule: &Rule, plan: &RulesBuilder) -> bool {
    let has = |variant| plan.has(variant);
    match rule {
        Rule::Named(_) | Rule::ExtraRegion { .. } => false,
        _ if rule.is_on_the_whole_grid() => false,
        Rule::Odd(_) | Rule::Even(_) | Rule::Cage { .. } | Rule::RootCage { .. } => true,
        Rule::Figure { kind, .. } if kind.is_kropki_dot() => {
            !has(Variant::NonConsecutive) && !has(Variant::NegativeRatio)
        }
        Rule::Figure { kind: Figure::X | Figure::V, .. } => !has(Variant::NegativeXv),
        Rule::Figure { kind: kind @ (Figure::Minimum | Figure::Maximum), cells } => {
            // Two neighbours of one kind are exempt from each other, so removing one adds a constraint.
            !plan.geometry.neighbours(cells[0]).any(|neighbour| plan.has_figure(kind, &[neighbour]))
        }
        Rule::Figure { .. } | Rule::AnyOf { .. } => true,
    }
}

fn add_constraints(rule: &Rule, plan: &RulesBuilder, layout: &mut Layout) -> AddResult {
    match rule {
        Rule::ExtraRegion { cells } => regions::add(cells, layout)?,
        Rule::Named(variant) => add_named(*variant, plan, layout)?,
        Rule::Odd(cell) => layout.restrict(*cell, layout.those(|value| value % 2 == 1)),
        Rule::Even(cell) => layout.restrict(*cell, layout.those(|value| value % 2 == 0)),
        Rule::Cage { cells, sum: None } => layout.all_different(cells.iter().copied()),
        Rule::Cage { cells, sum: Some(sum) } => sets::add_cage(cells, [*sum], layout)?,
        Rule::RootCage { cells, root: root @ 1..=9 } => {
            let sums = (u32::from(*root)..=layout.value_count.pow(2) as u32).step_by(9);
            sets::add_cage(cells, sums, layout)?;
        }
        Rule::RootCage { root, .. } => {
            return Err(RulesError(format!("a digital root is from 1 to 9, not {root}")).into());
        }
        Rule::Figure { kind, cells } => figures::add(kind, cells, plan, layout)?,
        Rule::AnyOf { branches, .. } => nested::add_any_of(branches, plan, layout)?,
    }
    // The rule may have taken the tables past their limit.
    words_left(layout)?;
    Ok(())
}

/// Adds the constraints of a rule. An error names the rule, and where it is.
fn add_rule(rule: &Rule, plan: &RulesBuilder, layout: &mut Layout) -> Result<(), RulesError> {
    let cause = match add_constraints(rule, plan, layout) {
        Ok(()) => return Ok(()),
        Err(AddError::Other(error)) => return Err(error),
        Err(AddError::Needs(what)) => format!("needs {what}"),
        Err(AddError::TooLarge(size)) => format!(
            "is too large: with it the rules' tables have over {} entries, and the limit is {MOST_WORDS}",
            size.max(MOST_WORDS)
        ),
    };
    let place = rule.cells().first().map(|cell| format!(" at {cell}")).unwrap_or_default();
    Err(RulesError(format!("the rule {}{place} {cause}", rule.name())))
}

/// Why a rule cannot be added.
enum AddError {
    /// The rule needs what this phrase says, such as "a side of 9".
    Needs(String),
    /// The tables would have this many words.
    TooLarge(usize),
    Other(RulesError),
}

type AddResult = Result<(), AddError>;

impl From<TooLarge> for AddError {
    fn from(TooLarge(size): TooLarge) -> Self {
        Self::TooLarge(size)
    }
}

impl From<RulesError> for AddError {
    fn from(error: RulesError) -> Self {
        Self::Other(error)
    }
}

/// Fails unless a condition is met. `what` completes the sentence "the rule needs ...".
fn require(is_met: bool, what: impl ToString) -> AddResult {
    if is_met { Ok(()) } else { Err(AddError::Needs(what.to_string())) }
}

/// The words that the tables may still take.
fn words_left(layout: &Layout) -> Result<usize, TooLarge> {
    MOST_WORDS.checked_sub(layout.size).ok_or(TooLarge(layout.size))
}

/// Adds an [`Automaton`] on cells that may hold any value. `step` takes a state, a position among
/// the cells and the value there, and gives the next state unless the value is not allowed.
fn add_automaton<S: Clone + Eq + Hash>(
    cells: &[u16],
    start: S,
    step: impl Fn(&S, usize, i32) -> Option<S>,
    accepts: impl Fn(&S) -> bool,
    layout: &mut Layout,
) -> AddResult {
    let automaton = unrolled(cells, start, step, accepts, layout)?;
    layout.add(Constraint::Automaton(automaton));
    Ok(())
}

/// The automaton that [`add_automaton`] adds. Here a step may lead to several states.
fn unrolled<S: Clone + Eq + Hash, Next: IntoIterator<Item = S>>(
    cells: &[u16],
    start: S,
    step: impl Fn(&S, usize, i32) -> Next,
    accepts: impl Fn(&S) -> bool,
    layout: &mut Layout,
) -> Result<Automaton, TooLarge> {
    let candidates = vec![digits::all(layout.value_count); layout.cell_count];
    let shift = layout.shift();
    let transitions = std::cell::Cell::new(0);
    let counting_step = |state: &S, position, code: i32| {
        let next = step(state, position, code - shift).into_iter();
        next.inspect(|_| transitions.set(transitions.get() + 1))
    };
    let room = words_left(layout)?;
    let automaton =
        Automaton::with_choices((cells, &candidates, room), start, counting_step, accepts)?;
    // Transitions that were merged away took time too, so they count towards the limit.
    layout.size += transitions.get() / 2;
    Ok(automaton)
}

/// The cells in their order, each once.
fn without_repeats(cells: &[u16]) -> Vec<u16> {
    let mut distinct = Vec::new();
    for &cell in cells {
        if !distinct.contains(&cell) {
            distinct.push(cell);
        }
    }
    distinct
}

/// Says that no value repeats among these cells. A cell that is listed again counts once.
fn add_all_different(cells: &[u16], layout: &mut Layout) {
    let cells = Vec::from_iter(
        without_repeats(cells).into_iter().map(|cell| layout.geometry.cell(cell.into())),
    );
    layout.all_different(cells);
}

fn add_named(variant: Variant, plan: &RulesBuilder, layout: &mut Layout) -> AddResult {
    let geometry = &plan.geometry;
    let last = geometry.rows() - 1;
    if matches!(variant, Variant::MainDiagonal | Variant::AntiDiagonal | Variant::Windoku) {
        require(geometry.rows() == geometry.columns() && !geometry.has_holes(), "a square grid")?;
    }
    match variant {
        // The builder has turned these into no regions, and into two diagonals.
        Variant::Latin | Variant::Diagonal => {}
        // These change what other rules say.
        Variant::NoLines | Variant::AnyRankTies => {}
        Variant::Samurai => patterns::add_samurai(layout)?,
        Variant::RegionSameValues => counts::add_region_same_values(plan, layout)?,
        Variant::NoRankTies => ranks::add_no_ties(layout)?,
        Variant::MainDiagonal => layout.all_different((0..=last).map(|row| Cell::new(row, row))),
        Variant::AntiDiagonal => {
            layout.all_different((0..=last).map(|row| Cell::new(row, last - row)));
        }
        Variant::Windoku => {
            for window in windows(geometry.rows())? {
                layout.all_different(window);
            }
        }
        Variant::Disjoint => patterns::add_disjoint_groups(plan, layout)?,
        Variant::AntiKnight => neighbours::add_different(neighbours::KNIGHT, plan, layout),
        Variant::AntiKing => neighbours::add_anti_king(plan, layout),
        Variant::NonConsecutive => {
            neighbours::add_apart(neighbours::edges_without_dots(plan), layout);
        }
        Variant::AntiConsecutive => neighbours::add_apart(neighbours::edges(geometry), layout),
        Variant::NegativeRatio => neighbours::add_negative_ratio(plan, layout),
        Variant::NegativeXv => neighbours::add_negative_xv(plan, layout),
        Variant::AntiTaxicab => neighbours::add_anti_taxicab(plan, layout)?,
        Variant::GlobalEntropy => {
            neighbours::add_mixed_squares(
                |value| lines::entropy_class(value, geometry),
                plan,
                layout,
            )?;
        }
        Variant::GlobalMod => neighbours::add_mixed_squares(|value| value % 3, plan, layout)?,
        Variant::DutchFlatmates => neighbours::add_flatmates(plan, layout)?,
    }
    Ok(())
}
