//! Cages, lines, dots and the sums of the rule of 45, each as something that narrows the candidates of its cells.

mod filter;

use std::sync::Arc;

use smallvec::SmallVec;

use super::board::Board;
use super::names::{LineKind, join_list};
use super::tables::{HouseKind, Tables};
use crate::runtime::{Halted, Meter};
use crate::sudoku::constraints::{Choice, Constraint, Layout, Sum, TooLarge};
use crate::sudoku::grid::digits::{self, Digits};
use crate::sudoku::network::implied_sums;
use crate::sudoku::rules::{Rule, Rules, constraints_of};
use filter::Filter;

/// No step uses a rule that has a larger automaton.
const MOST_EDGES: usize = 300_000;
/// Making a clue takes roughly this many times as much work as narrowing by it once.
const SET_UP_FACTOR: usize = 100;

/// The candidates of the cells of a clue, in their order. A filled cell has its value.
pub(super) type ClueCandidates = SmallVec<[Digits; 16]>;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum ClueKind {
    Cage,
    OtherRule,
    /// A sum that follows from the sums of some houses and of the cages around them.
    RuleOf45,
}

pub(super) struct Clue {
    pub kind: ClueKind,
    /// Such as "the cage of 4 at r1c1". For the rule of 45, it is a sentence that gives the sum.
    pub name: Arc<str>,
    /// Ascending.
    pub cells: Vec<usize>,
    /// What it allows in each of its cells, whatever the others hold.
    allowed: Vec<Digits>,
    filters: Vec<Filter>,
    /// Roughly the work of narrowing once.
    pub work: usize,
}

impl Clue {
    pub fn candidates(&self, board: &Board<'_>) -> ClueCandidates {
        self.cells.iter().map(|&cell| board.possible(cell)).collect()
    }

    pub fn open_cells(&self, board: &Board<'_>) -> impl Iterator<Item = usize> {
        self.cells.iter().copied().filter(|&cell| board.is_open(cell))
    }

    /// Removes candidates with which the clue cannot be completed. If it cannot at all, some cell is left with none.
    pub fn narrow(&self, candidates: &mut [Digits]) {
        for (values, allowed) in candidates.iter_mut().zip(&self.allowed) {
            *values &= allowed;
        }
        loop {
            let before = ClueCandidates::from_slice(candidates);
            for filter in &self.filters {
                filter.narrow(candidates);
            }
            if self.filters.len() <= 1 || before[..] == *candidates {
                return;
            }
        }
    }
}

/// Why there is no list of the clues.
pub(super) enum NoClues {
    /// No step can use the rule of this name.
    Unusable(&'static str),
    Halted,
}

/// The clues of some rules, for this board and those that follow from it. The board must have a solution.
pub(super) fn clues(
    rules: &Rules,
    board: &Board<'_>,
    meter: &mut Meter,
) -> Result<Vec<Clue>, NoClues> {
    let tables = board.tables;
    let candidates = Vec::from_iter((0..tables.cell_count()).map(|cell| board.possible(cell)));
    let maker = ClueMaker { tables, candidates, layout: rules.layout() };
    let mut clues = Vec::new();
    for rule in rules.iter() {
        let of_rule = maker.of_rule(rule, &constraints_of(rule, rules.plan()));
        let of_rule = of_rule.ok_or(NoClues::Unusable(rule.name()))?;
        let work: usize = of_rule.iter().map(|clue| clue.work).sum();
        meter
            .busy(SET_UP_FACTOR * (tables.cell_count() + work))
            .map_err(|Halted| NoClues::Halted)?;
        clues.extend(of_rule);
    }
    for (sum, block) in implied_sums(rules.layout()) {
        // These only help, so one that is too large is left out.
        if let Ok(clue) = maker.of_implied_sum(sum, &block) {
            meter.busy(SET_UP_FACTOR * clue.work).map_err(|Halted| NoClues::Halted)?;
            clues.push(clue);
        }
    }
    Ok(clues)
}

struct ClueMaker<'a> {
    tables: &'a Tables,
    /// For each cell of the board.
    candidates: Vec<Digits>,
    layout: &'a Layout,
}

/// Some constraints that make one clue.
#[derive(Default)]
struct Parts<'a> {
    /// Cells, each with the values that it may have.
    allowed: Vec<(usize, Digits)>,
    choices: &'a [Choice],
    others: &'a [Constraint],
}

impl Parts<'_> {
    fn cells(&self) -> Vec<usize> {
        let of_choices = self.choices.iter().flat_map(|choice| &choice.cells);
        let constrained = of_choices.chain(self.others.iter().flat_map(Constraint::cells));
        let mut cells = Vec::from_iter(constrained.map(|&cell| usize::from(cell)));
        cells.extend(self.allowed.iter().map(|&(cell, _)| cell));
        cells.sort_unstable();
        cells.dedup();
        cells
    }
}

impl ClueMaker<'_> {
    /// The clues of a rule that has these constraints, if steps can use them all. Houses and cells that must
    /// differ are in the tables already.
    fn of_rule(&self, rule: &Rule, layout: &Layout) -> Option<Vec<Clue>> {
        if layout.partition().is_some() {
            return None;
        }
        let all = digits::all(layout.value_count);
        let allowed =
            layout.allowed.iter().copied().enumerate().filter(|&(_, values)| values != all);
        let choices = &layout.constraints.choices[..];
        let others = &layout.constraints.others[..];
        let mut all_parts = Vec::new();
        if rule.cells().is_empty() {
            // A rule on the whole grid is looked at in one place at a time.
            all_parts.extend(
                allowed.map(|of_cell| Parts { allowed: vec![of_cell], ..Parts::default() }),
            );
            all_parts
                .extend(choices.chunks(1).map(|choices| Parts { choices, ..Parts::default() }));
            all_parts.extend(others.chunks(1).map(|others| Parts { others, ..Parts::default() }));
        } else {
            all_parts.push(Parts { allowed: allowed.collect(), choices, others });
        }

        let mut clues = Vec::new();
        for parts in &all_parts {
            let Some(&first) = parts.cells().first() else { continue };
            let place = rule.cells().first().copied().unwrap_or(self.layout.geometry.cell(first));
            let (kind, name) = match rule {
                Rule::Cage { sum: Some(sum), .. } => {
                    (ClueKind::Cage, format!("the cage of {sum} at {place}"))
                }
                _ => (ClueKind::OtherRule, format!("the {} rule at {place}", rule.name())),
            };
            clues.push(self.clue(kind, name, parts).ok()?);
        }
        Some(clues)
    }

    /// `block` has the cells of the houses from whose total the sum follows.
    fn of_implied_sum(&self, sum: Sum, block: &[u16]) -> Result<Clue, TooLarge> {
        let name =
            format!("the total of {} gives {}", self.name_of_block(block), self.equation(&sum));
        let parts = Parts { others: &[Constraint::Sum(sum)], ..Parts::default() };
        self.clue(ClueKind::RuleOf45, name, &parts)
    }

    fn clue(&self, kind: ClueKind, name: String, parts: &Parts<'_>) -> Result<Clue, TooLarge> {
        let cells = parts.cells();
        let mut allowed = vec![Digits::MAX; cells.len()];
        for &(cell, values) in &parts.allowed {
            allowed[cells.partition_point(|&earlier| earlier < cell)] = values;
        }
        let mut filters = Vec::new();
        for choice in parts.choices {
            filters.push(Filter::of_choice(choice, &cells, &self.candidates, MOST_EDGES)?);
        }
        for constraint in parts.others {
            for automaton in constraint.automata(&self.candidates, MOST_EDGES)? {
                filters.push(Filter::new(&automaton, &cells, &self.candidates, self.tables));
            }
        }
        let work = cells.len() + 4 * filters.iter().map(Filter::edges).sum::<usize>();
        Ok(Clue { kind, name: name.into(), cells, allowed, filters, work })
    }

    /// A sum of codes as an equation of values, such as `r1c1+r1c2−r3c1 = 7`.
    fn equation(&self, sum: &Sum) -> String {
        let sign = if sum.factors.iter().any(|&factor| factor > 0) { 1 } else { -1 };
        let mut terms = Vec::from_iter(sum.terms().map(|(cell, factor)| (cell, sign * factor)));
        terms.sort_by_key(|&(_, factor)| factor < 0);
        let mut text = String::new();
        for (cell, factor) in terms {
            text += if factor < 0 { "−" } else { "+" };
            if factor.abs() > 1 {
                text += &format!("{}×", factor.abs());
            }
            text += &self.layout.geometry.cell(cell.into()).to_string();
        }
        let total = sum.total - self.layout.shift() * sum.factors.iter().sum::<i32>();
        format!("{} = {}", text.trim_start_matches('+'), sign * total)
    }

    /// The name of some parallel lines, or of one or two other houses.
    fn name_of_block(&self, block: &[u16]) -> String {
        let cell = |number: usize| self.layout.geometry.cell(number);
        let is_inside = |&cell: &usize| block.contains(&(cell as u16));
        let inside = Vec::from_iter(
            self.tables.houses.iter().filter(|house| house.cells.iter().all(is_inside)),
        );
        let count = block.len() / self.tables.value_count;
        for (house_kind, line_kind) in
            [(HouseKind::Row, LineKind::Row), (HouseKind::Column, LineKind::Column)]
        {
            let lines = inside.iter().filter(|house| house.kind == house_kind);
            let numbers = Vec::from_iter(lines.map(|line| line_kind.number(cell(line.cells[0]))));
            let noun = line_kind.noun();
            match numbers[..] {
                [only] if count == 1 => return format!("{noun} {only}"),
                [first, .., last] if count == numbers.len() => {
                    return format!("{noun}s {first} to {last}");
                }
                _ => {}
            }
        }
        let corners = inside.iter().take(count).map(|house| cell(house.cells[0]));
        let noun = if count == 1 { "region" } else { "regions" };
        format!("the {noun} at {}", join_list(corners, "and"))
    }
}
