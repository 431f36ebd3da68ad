//! A deterministic automaton that reads the values of some cells, unrolled into a layer per cell.

use std::collections::hash_map::Entry;
use std::hash::Hash;

use foldhash::HashMap;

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
/// on a path between those, and no two states have the same future. A cell may be read twice.
#[derive(Clone, PartialEq)]
pub(crate) struct Automaton {
    pub cells: Vec<u16>,
    /// For each cell, its edges in the order of `from`.
    layers: Vec<Vec<Edge>>,
}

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
                    let Some(after) = step(state, position, value.into()) else { continue };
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
                if size + edges.len() > room {
                    return Err(TooLarge(size + edges.len()));
                }
            }
            size += edges.len();
            unrolled.push(UnrolledLayer { states_before: states.len(), edges });
            states = next;
        }
        // Minimise from the end, where all accepting states become state 0.
        let mut merged = Vec::from_iter(states.iter().map(|state| accepts(state).then_some(0)));
        let mut layers = Vec::with_capacity(unrolled.len());
        for layer in unrolled.into_iter().rev() {
            layers.push(layer.minimised(&mut merged));
        }
        layers.reverse();
        Ok(Self { cells: cells.to_vec(), layers })
    }

    pub fn layers(&self) -> impl DoubleEndedIterator<Item = &[Edge]> + ExactSizeIterator {
        self.layers.iter().map(Vec::as_slice)
    }

    pub fn edges(&self) -> usize {
        self.layers().map(<[Edge]>::len).sum()
    }

    fn step(&self, state: u32, position: usize, value: u8) -> Option<u32> {
        let layer = &self.layers[position];
        let first = layer.partition_point(|edge| edge.from < state);
        let mut leaving = layer[first..].iter().take_while(|edge| edge.from == state);
        let edge = leaving.find(|edge| edge.values & digits::only(value) != 0)?;
        Some(edge.to)
    }

    pub(super) fn holds(&self, values: impl Iterator<Item = u8>) -> bool {
        let mut state = 0;
        for (position, value) in values.enumerate() {
            let Some(next) = self.step(state, position, value) else { return false };
            state = next;
        }
        true
    }

    /// What is left of the automaton for these candidates.
    pub(super) fn within(&self, candidates: &[Digits], room: usize) -> Result<Self, TooLarge> {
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
