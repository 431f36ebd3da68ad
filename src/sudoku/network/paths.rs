//! Constraints that read a line: a pass forward finds the states that can be reached, and a pass
//! back keeps the values on the paths that end well.

use fearless_simd::prelude::*;

use super::lanes::Lanes;
use super::pass::Pass;
use crate::sudoku::constraints::{Automaton, Edge, Stretches};

/// The states that are bits of one lane.
const WORD: u32 = 16;

/// An automaton whose states are bits in some words of the scratch.
pub(super) struct Paths {
    pub cells: Vec<u16>,
    /// For each cell.
    layers: Vec<Vec<Bundle>>,
    pub words: usize,
}

/// The edges from the states of one word to those of another.
struct Bundle {
    from: usize,
    to: usize,
    /// The bit of the state before, the values, and the bit of the state after.
    edges: Vec<[u64; 3]>,
}

impl Paths {
    pub fn new(automaton: &Automaton) -> Self {
        let mut layers = Vec::new();
        let mut here = 0;
        for layer in automaton.layers() {
            let next = here + layer.last().map_or(0, |edge| (edge.from / WORD) as usize) + 1;
            let words = |edge: &Edge| {
                (here + (edge.from / WORD) as usize, next + (edge.to / WORD) as usize)
            };
            let mut edges = layer.to_vec();
            edges.sort_by_key(words);
            let bundle = |own: &[Edge]| Bundle {
                from: words(&own[0]).0,
                to: words(&own[0]).1,
                edges: own
                    .iter()
                    .map(|edge| [1 << (edge.from % WORD), edge.values, 1 << (edge.to % WORD)])
                    .collect(),
            };
            layers.push(edges.chunk_by(|a, b| words(a) == words(b)).map(bundle).collect());
            here = next;
        }
        Self { cells: automaton.cells.clone(), layers, words: here + 1 }
    }

    pub fn cost(&self) -> usize {
        self.layers.iter().flatten().map(|bundle| 20 + 12 * bundle.edges.len()).sum()
    }
}

impl<S: Simd, V: Lanes<S>> Pass<'_, S, V> {
    /// The scratch has the states that are reached, and then those that also lead on to the end.
    #[inline(always)]
    pub fn automaton(&mut self, Paths { cells, layers, words }: &Paths) -> V::Mask {
        for place in 0..2 * words {
            self.note(place, self.none);
        }
        self.note(0, self.of(1));
        for position in 0..cells.len() {
            let own = self.at(cells[position]);
            for Bundle { from, to, edges } in &layers[position] {
                let before = self.recall(*from);
                let mut after = self.recall(*to);
                for &[from, values, to] in edges {
                    let is_live =
                        (before & self.of(from)).is_some() & (own & self.of(values)).is_some();
                    after |= self.of(to).only_if(is_live);
                }
                self.note(*to, after);
            }
        }
        self.note(2 * words - 1, self.of(1));
        let mut failed = self.nowhere();
        for position in (0..cells.len()).rev() {
            let own = self.at(cells[position]);
            let mut kept = self.none;
            for Bundle { from, to, edges } in &layers[position] {
                let before = self.recall(*from);
                let after = self.recall(words + to);
                let mut useful = self.none;
                for &[from, values, to] in edges {
                    let from = before & self.of(from);
                    let values = own & self.of(values);
                    let is_live =
                        from.is_some() & values.is_some() & (after & self.of(to)).is_some();
                    useful = useful | from.only_if(is_live);
                    kept = kept | values.only_if(is_live);
                }
                self.gather(words + from, useful);
            }
            failed |= self.keep(cells[position], kept);
        }
        failed
    }

    /// The states are partial sums, as bits. The scratch has those before each cell, and what it keeps.
    #[inline(always)]
    pub fn stretches(&mut self, line: &Stretches) -> V::Mask {
        let count = line.cells.len();
        let sum = line.sum;
        let one = self.of(1);
        let steps = sum.min(self.side as u32);
        for position in 0..count {
            self.note(count + position, self.none);
        }
        for start in line.starts() {
            let mut reached = self.of(1 << start);
            for position in 0..count {
                self.note(position, reached);
                let own = self.at(line.cells[position]);
                let mut value = one;
                let mut sums = self.none;
                for _ in 0..steps {
                    reached += reached;
                    sums |= reached.only_if((own & value).is_some());
                    value += value;
                }
                // A full stretch is the start of the next.
                reached = sums & self.of((1 << sum) - 1) | sums >> sum & one;
            }
            let mut wanted = reached & self.of(1 << start);
            for position in (0..count).rev() {
                let own = self.at(line.cells[position]);
                let before = self.recall(position);
                let mut sums = wanted | (wanted & one) << sum;
                let mut value = one;
                let mut kept = self.none;
                wanted = self.none;
                for _ in 0..steps {
                    sums >>= 1;
                    let origins = (sums & before).only_if((own & value).is_some());
                    wanted = wanted | origins;
                    kept = kept | value.only_if(origins.is_some());
                    value += value;
                }
                self.gather(count + position, kept);
            }
        }
        let mut failed = self.nowhere();
        for position in 0..count {
            failed |= self.keep(line.cells[position], self.recall(count + position));
        }
        failed
    }
}
