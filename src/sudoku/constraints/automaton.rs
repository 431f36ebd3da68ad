//! A deterministic automaton that reads the values of some cells, unrolled into a layer per cell.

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
    /// For each cell, in the order of `from`.
    layers: Vec<Vec<Edge>>,
}

impl Automaton {
    /// `step` takes a state, a position among the cells and the value there, and may refuse it. Only
    /// `candidates` are tried, and at most `room` steps are kept.
    pub fn new<S: Clone + Eq + Hash>(
        (cells, candidates, room): (&[u16], &[Digits], usize),
        start: S,
        step: impl Fn(&S, usize, i32) -> Option<S>,
        accepts: impl Fn(&S) -> bool,
    ) -> Result<Self, TooLarge> {
        let mut states = vec![start];
        let mut layers = Vec::new();
        let mut size = 0;
        let mut numbers = HashMap::default();
        for (position, &cell) in cells.iter().enumerate() {
            let mut next = Vec::new();
            let mut edges = Vec::new();
            numbers.clear();
            for (from, state) in (0..).zip(&states) {
                for value in digits::values(candidates[usize::from(cell)]) {
                    let Some(after) = step(state, position, value.into()) else { continue };
                    let to = *numbers.entry(after).or_insert_with_key(|after| {
                        next.push(after.clone());
                        next.len() as u32 - 1
                    });
                    edges.push(Edge { from, to, values: digits::only(value) });
                }
                if size + edges.len() > room {
                    return Err(TooLarge(size + edges.len()));
                }
            }
            size += edges.len();
            layers.push((states.len(), edges));
            states = next;
        }
        let mut merged = Vec::from_iter(states.iter().map(|state| accepts(state).then_some(0)));
        let reduce = |(count, edges): (usize, Vec<Edge>)| reduced(count, &edges, &mut merged);
        let mut layers = Vec::from_iter(layers.into_iter().rev().map(reduce));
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
        let own = &layer[layer.partition_point(|edge| edge.from < state)..];
        let mut own = own.iter().take_while(|edge| edge.from == state);
        own.find(|edge| edge.values & digits::only(value) != 0).map(|edge| edge.to)
    }

    pub(super) fn holds(&self, values: impl Iterator<Item = u8>) -> bool {
        values.enumerate().try_fold(0, |state, (at, value)| self.step(state, at, value)).is_some()
    }

    /// What is left of it for these candidates.
    pub(super) fn within(&self, candidates: &[Digits], room: usize) -> Result<Self, TooLarge> {
        let step = |&state: &u32, position, value| self.step(state, position, value as u8);
        Self::new((&self.cells, candidates, room), 0, step, |_| true)
    }
}

/// A layer without dead ends, in which states with the same future are one. `merged` has the new
/// number of each state after the layer, and is left with those of the `count` before it.
fn reduced(count: usize, edges: &[Edge], merged: &mut Vec<Option<u32>>) -> Vec<Edge> {
    let mut before = vec![None; count];
    let mut layer = Vec::new();
    let mut numbers = HashMap::default();
    let mut future = Vec::<(u32, Digits)>::new();
    for own in edges.chunk_by(|a, b| a.from == b.from) {
        future.clear();
        for edge in own {
            let Some(to) = merged[edge.to as usize] else { continue };
            match future.iter_mut().find(|known| known.0 == to) {
                Some(known) => known.1 |= edge.values,
                None => future.push((to, edge.values)),
            }
        }
        if future.is_empty() {
            continue;
        }
        before[own[0].from as usize] = numbers.get(&future).copied().or_else(|| {
            let from = numbers.len() as u32;
            numbers.insert(future.clone(), from);
            layer.extend(future.iter().map(|&(to, values)| Edge { from, to, values }));
            Some(from)
        });
    }
    *merged = before;
    layer
}
