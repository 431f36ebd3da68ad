//! A disjunction: at least one of some branches holds.

use std::collections::BTreeSet;

use super::{Automaton, Choice, Constraint, TooLarge};
use crate::sudoku::grid::digits::{self, Digits};

#[derive(PartialEq)]
pub(crate) struct AnyOf {
    /// The cells of all branches, ascending.
    pub cells: Vec<u16>,
    pub branches: Vec<Branch>,
}

/// Constraints that must all hold for their branch to hold.
#[derive(Default, PartialEq)]
pub(crate) struct Branch {
    /// Cells, each with the values that it may hold.
    pub allowed: Vec<(u16, Digits)>,
    /// Sets of cells in which no value repeats.
    pub groups: Vec<Vec<u16>>,
    pub choices: Vec<Choice>,
    pub others: Vec<Constraint>,
    /// What a search propagates in place of `others`: their stronger forms, and hints.
    pub propagated: Vec<Constraint>,
}

impl Branch {
    /// Whether it says no more than which values some cells may hold.
    pub fn has_only_allowed_values(&self) -> bool {
        self.groups.is_empty() && self.choices.is_empty() && self.others.is_empty()
    }

    /// Its cells, ascending.
    pub fn cells(&self) -> Vec<u16> {
        let mut cells = BTreeSet::from_iter(self.allowed.iter().map(|&(cell, _)| cell));
        cells.extend(self.groups.iter().flatten());
        cells.extend(self.choices.iter().flat_map(|choice| &choice.cells));
        cells.extend(self.others.iter().chain(&self.propagated).flat_map(Constraint::cells));
        cells.into_iter().collect()
    }

    fn holds(&self, values: &[u8]) -> bool {
        let held = |cell: u16| digits::only(values[usize::from(cell)]);
        let all_differ = |group: &Vec<u16>| {
            let union = group.iter().fold(0, |union, &cell| union | held(cell));
            union.count_ones() as usize == group.len()
        };
        self.allowed.iter().all(|&(cell, allowed)| held(cell) & allowed != 0)
            && self.groups.iter().all(all_differ)
            && self.choices.iter().all(|choice| choice.holds(values))
            && self.others.iter().all(|constraint| constraint.holds(values))
    }

    /// Automata that together are equivalent to the branch.
    fn automata(&self, candidates: &[Digits], room: usize) -> Result<Vec<Automaton>, TooLarge> {
        let mut automata = Vec::new();
        for &(cell, allowed) in &self.allowed {
            let step =
                |(): &(), _, value: i32| (allowed & digits::only(value as u8) != 0).then_some(());
            automata.push(Automaton::new((&[cell], candidates, room), (), step, |()| true)?);
        }
        for group in &self.groups {
            // The state is the set of the values so far.
            let step = |&met: &Digits, _, value: i32| {
                let value = digits::only(value as u8);
                (met & value == 0).then_some(met | value)
            };
            automata.push(Automaton::new((group, candidates, room), 0, step, |_| true)?);
        }
        for choice in &self.choices {
            automata.push(choice.automaton(candidates, room)?);
        }
        let mut size = 0;
        for constraint in &self.others {
            let more = constraint.automata(candidates, room)?;
            size += more.iter().map(Automaton::edges).sum::<usize>();
            if size > room {
                return Err(TooLarge(size));
            }
            automata.extend(more);
        }
        Ok(automata)
    }

    fn write_words(&self, words: &mut Vec<u64>) {
        let mut write_list = |list: Vec<u64>| {
            words.push(list.len() as u64);
            words.extend(list);
        };
        let numbers = |cells: &[u16]| Vec::from_iter(cells.iter().map(|&cell| u64::from(cell)));
        write_list(self.allowed.iter().flat_map(|&(cell, set)| [cell.into(), set]).collect());
        write_list(vec![
            self.groups.len() as u64,
            self.choices.len() as u64,
            self.others.len() as u64,
        ]);
        for group in &self.groups {
            write_list(numbers(group));
        }
        for choice in &self.choices {
            write_list(numbers(&choice.cells));
            write_list(choice.sets.clone());
        }
        for constraint in &self.others {
            let (kind, parameters) = constraint.words();
            write_list(kind.bytes().map(u64::from).collect());
            write_list(numbers(constraint.cells()));
            write_list(parameters);
        }
    }
}

/// A state of the automaton that tries the branches in turn.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum State {
    /// An earlier branch holds.
    Met,
    /// No earlier branch holds, and this branch has failed too.
    Failed,
    /// No earlier branch holds, and this branch has come to this state of one of its automata.
    Trying(u32),
}

/// What the automaton that tries the branches does with one cell.
struct Layer<'a> {
    automaton: &'a Automaton,
    position: usize,
    starts_a_branch: bool,
}

impl AnyOf {
    pub(super) fn holds(&self, values: &[u8]) -> bool {
        self.branches.iter().any(|branch| branch.holds(values))
    }

    /// An automaton that runs the automata of one branch after another, up to the first branch that
    /// holds. So a solution has one path, however many branches hold.
    pub(super) fn automata(
        &self,
        candidates: &[Digits],
        room: usize,
    ) -> Result<Vec<Automaton>, TooLarge> {
        let mut of_branches = Vec::new();
        let mut size = 0;
        for branch in &self.branches {
            let automata = branch.automata(candidates, room)?;
            if automata.is_empty() {
                // This branch always holds.
                return Ok(Vec::new());
            }
            size += automata.iter().map(Automaton::edges).sum::<usize>();
            if size > room {
                return Err(TooLarge(size));
            }
            of_branches.push(automata);
        }
        let mut cells = Vec::new();
        let mut layers = Vec::new();
        for automata in &of_branches {
            for (number, automaton) in automata.iter().enumerate() {
                for (position, &cell) in automaton.cells.iter().enumerate() {
                    cells.push(cell);
                    let starts_a_branch = number == 0 && position == 0;
                    layers.push(Layer { automaton, position, starts_a_branch });
                }
            }
        }
        let step = |&state: &State, index: usize, value: i32| {
            let Layer { automaton, position, starts_a_branch } = layers[index];
            // Each automaton starts and ends in state 0.
            let before = match state {
                State::Trying(_) if starts_a_branch => return Some(State::Met),
                State::Failed if starts_a_branch => 0,
                State::Trying(before) => before,
                State::Met | State::Failed => return Some(state),
            };
            Some(automaton.step(before, position, value as u8).map_or(State::Failed, State::Trying))
        };
        let accepts = |&state: &State| state != State::Failed;
        Ok(vec![Automaton::new((&cells, candidates, room), State::Failed, step, accepts)?])
    }

    pub(super) fn words(&self) -> Vec<u64> {
        let mut words = Vec::new();
        for branch in &self.branches {
            branch.write_words(&mut words);
        }
        words
    }
}
