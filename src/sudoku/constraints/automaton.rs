//! An automaton that reads the values of some cells, unrolled into a layer per cell.

use std::collections::hash_map::Entry;
use std::hash::Hash;

use foldhash::{HashMap, HashSet};
use smallvec::{SmallVec, smallvec};

use super::TooLarge;
use crate::sudoku::grid::digits::{self, Digits};

/// From a state before a cell to one after it, by any of these values.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Edge {
    pub from: u32,
    pub to: u32,
    pub values: Digits,
}

/// The states between two cells are numbered from 0, and there is one at either end. Every edge is
/// on a path between those. If it is deterministic, no two states have the same future. A cell may be
/// read twice.
#[derive(Clone, PartialEq)]
pub(crate) struct Automaton {
    pub cells: Vec<u16>,
    /// For each cell, its edges in the order of `from`.
    layers: Vec<Vec<Edge>>,
    /// Whether no value leads from one state to several.
    is_deterministic: bool,
}

/// A set of states, ascending.
type States = SmallVec<[u32; 4]>;

impl Automaton {
    /// Unrolls an automaton over `cells`, and minimises it.
    ///
    /// `step` takes a state, a position among the cells and the value there, and gives the next state
    /// or refuses the value. Only `candidates` are tried, and at most `room` steps are kept.
    pub fn new<S: Clone + Eq + Hash>(
        (cells, candidates, room): (&[u16], &[Digits], usize),
        start: S,
        step: impl Fn(&S, usize, i32) -> Option<S>,
        accepts: impl Fn(&S) -> bool,
    ) -> Result<Self, TooLarge> {
        Self::with_choices((cells, candidates, room), start, step, accepts)
    }

    /// Unrolls an automaton in which a step may lead to any number of states.
    pub fn with_choices<S: Clone + Eq + Hash, Next: IntoIterator<Item = S>>(
        (cells, candidates, room): (&[u16], &[Digits], usize),
        start: S,
        step: impl Fn(&S, usize, i32) -> Next,
        accepts: impl Fn(&S) -> bool,
    ) -> Result<Self, TooLarge> {
        let mut states = vec![start];
        let mut unrolled = Vec::new();
        let mut size = 0;
        let mut numbers = HashMap::default();
        for (position, &cell) in cells.iter().enumerate() {
            let mut next = Vec::new();
            let mut edges = Vec::new();
            numbers.clear();
            for (from, state) in (0..).zip(&states) {
                for value in digits::values(candidates[usize::from(cell)]) {
                    for after in step(state, position, value.into()) {
                        let to = match numbers.entry(after) {
                            Entry::Occupied(known) => *known.get(),
                            Entry::Vacant(vacant) => {
                                let number = next.len() as u32;
                                next.push(vacant.key().clone());
                                *vacant.insert(number)
                            }
                        };
                        edges.push(Edge { from, to, values: digits::only(value) });
                    }
                }
                if size + edges.len() > room {
                    return Err(TooLarge(size + edges.len()));
                }
            }
            size += edges.len();
            unrolled.push(UnrolledLayer { states_before: states.len(), edges });
            states = next;
        }
        // All accepting states become state 0.
        let merged = Vec::from_iter(states.iter().map(|state| accepts(state).then_some(0)));
        Ok(Self::minimised(cells, unrolled, merged))
    }

    /// Minimises from the end, given what each last state is `merged` into. It is not generic, so that it is compiled once.
    fn minimised(
        cells: &[u16],
        unrolled: Vec<UnrolledLayer>,
        mut merged: Vec<Option<u32>>,
    ) -> Self {
        let mut layers = Vec::with_capacity(unrolled.len());
        for layer in unrolled.into_iter().rev() {
            layers.push(layer.minimised(&mut merged));
        }
        layers.reverse();
        let has_no_choice = |leaving: &[Edge]| {
            let union = leaving.iter().fold(0, |union, edge| union | edge.values);
            union.count_ones() == leaving.iter().map(|edge| edge.values.count_ones()).sum::<u32>()
        };
        let is_deterministic =
            layers.iter().all(|layer| layer.chunk_by(|a, b| a.from == b.from).all(has_no_choice));
        Self { cells: cells.to_vec(), layers, is_deterministic }
    }

    pub fn layers(&self) -> impl DoubleEndedIterator<Item = &[Edge]> + ExactSizeIterator {
        self.layers.iter().map(Vec::as_slice)
    }

    pub fn edges(&self) -> usize {
        self.layers().map(<[Edge]>::len).sum()
    }

    fn targets(&self, state: u32, position: usize, value: u8) -> impl Iterator<Item = u32> {
        let layer = &self.layers[position];
        let first = layer.partition_point(|edge| edge.from < state);
        let leaving = layer[first..].iter().take_while(move |edge| edge.from == state);
        leaving.filter(move |edge| edge.values & digits::only(value) != 0).map(|edge| edge.to)
    }

    /// The next state of a deterministic automaton.
    pub(super) fn step(&self, state: u32, position: usize, value: u8) -> Option<u32> {
        debug_assert!(self.is_deterministic);
        self.targets(state, position, value).next()
    }

    /// The states to which a value leads from any of these, if there are any.
    fn step_from_all(&self, states: &States, position: usize, value: u8) -> Option<States> {
        let mut next = States::from_iter(
            states.iter().flat_map(|&state| self.targets(state, position, value)),
        );
        next.sort_unstable();
        next.dedup();
        if next.is_empty() { None } else { Some(next) }
    }

    pub(super) fn holds(&self, values: impl Iterator<Item = u8>) -> bool {
        let step = |states: States, (position, value)| self.step_from_all(&states, position, value);
        values.enumerate().try_fold(smallvec![0], step).is_some()
    }

    pub fn is_deterministic(&self) -> bool {
        self.is_deterministic
    }

    /// Whether a deterministic automaton accepts the same lines when `rename` is applied to the values of the cells that pass `is_renamed`.
    pub fn is_unchanged_by(
        &self,
        is_renamed: impl Fn(u16) -> bool,
        rename: impl Fn(u8) -> u8,
        value_count: usize,
    ) -> bool {
        // No state is a dead end, so the two runs must be able to take the same steps.
        let mut pairs = HashSet::from_iter([(0, 0)]);
        for (position, &cell) in self.cells.iter().enumerate() {
            let mut next_pairs = HashSet::default();
            for &(plain, renamed) in &pairs {
                for value in 1..=value_count as u8 {
                    let image = if is_renamed(cell) { rename(value) } else { value };
                    match (self.step(plain, position, value), self.step(renamed, position, image)) {
                        (Some(first), Some(second)) => {
                            next_pairs.insert((first, second));
                        }
                        (None, None) => {}
                        _ => return false,
                    }
                }
            }
            // No two states have the same future, so each must be paired with just one.
            if next_pairs.len() > self.layers[position].len() {
                return false;
            }
            pairs = next_pairs;
        }
        true
    }

    /// A deterministic automaton for what is left of this one with these candidates.
    pub fn within(&self, candidates: &[Digits], room: usize) -> Result<Self, TooLarge> {
        if !self.is_deterministic {
            let step = |states: &States, position, value| {
                self.step_from_all(states, position, value as u8)
            };
            return Self::new((&self.cells, candidates, room), smallvec![0], step, |_| true);
        }
        let step = |&state: &u32, position, value| self.step(state, position, value as u8);
        Self::new((&self.cells, candidates, room), 0, step, |_| true)
    }
}

/// A layer before minimisation, with an edge for each step.
struct UnrolledLayer {
    states_before: usize,
    edges: Vec<Edge>,
}

impl UnrolledLayer {
    /// The edges without dead ends, and with states that have the same future made one.
    ///
    /// On entry `merged` has the new number of each state after the layer, or `None` for a dead end.
    /// On return it has the new number of each state before the layer.
    fn minimised(&self, merged: &mut Vec<Option<u32>>) -> Vec<Edge> {
        let mut before = vec![None; self.states_before];
        let mut layer = Vec::new();
        let mut numbers = HashMap::default();
        // The states that one state leads to, each with the values that lead there.
        let mut future = Vec::<(u32, Digits)>::new();
        for leaving in self.edges.chunk_by(|a, b| a.from == b.from) {
            future.clear();
            for edge in leaving {
                let Some(to) = merged[edge.to as usize] else { continue };
                match future.iter_mut().find(|(target, _)| *target == to) {
                    Some((_, values)) => *values |= edge.values,
                    None => future.push((to, edge.values)),
                }
            }
            if future.is_empty() {
                continue;
            }
            let number = match numbers.get(&future) {
                Some(&known) => known,
                None => {
                    let from = numbers.len() as u32;
                    numbers.insert(future.clone(), from);
                    layer.extend(future.iter().map(|&(to, values)| Edge { from, to, values }));
                    from
                }
            };
            before[leaving[0].from as usize] = Some(number);
        }
        *merged = before;
        layer
    }
}
