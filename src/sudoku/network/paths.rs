//! Constraints that read a line: a pass forward finds the states that can be reached, and a pass
//! back keeps the values on the paths that end well.

use fearless_simd::prelude::*;

use super::lanes::Lanes;
use super::pass::Pass;
use crate::sudoku::constraints::{Automaton, Edge, Stretches};

/// How many states are the bits of one word, which fits a narrow lane.
const WORD: u32 = 16;

/// An automaton whose states are bits in some words of the scratch space.
pub(super) struct PackedAutomaton {
    pub cells: Vec<u16>,
    /// For each cell, its edges.
    layers: Vec<Vec<Bundle>>,
    /// How many words the states of all layers take.
    pub words: usize,
}

/// The edges from the states of one word to those of another.
struct Bundle {
    from_word: usize,
    to_word: usize,
    edges: Vec<BitEdge>,
}

/// An edge whose two states are each a bit of a word.
#[derive(Clone, Copy)]
struct BitEdge {
    from: u64,
    values: u64,
    to: u64,
}

impl PackedAutomaton {
    pub fn new(automaton: &Automaton) -> Self {
        let word_of = |state: u32| (state / WORD) as usize;
        let bit_edge = |edge: &Edge| BitEdge {
            from: 1 << (edge.from % WORD),
            values: edge.values,
            to: 1 << (edge.to % WORD),
        };
        let mut layers = Vec::new();
        // The first word of the states before the layer.
        let mut start = 0;
        for layer in automaton.layers() {
            let next_start = start + layer.last().map_or(0, |edge| word_of(edge.from)) + 1;
            let words = |edge: &Edge| (start + word_of(edge.from), next_start + word_of(edge.to));
            let mut edges = layer.to_vec();
            edges.sort_by_key(words);
            let mut bundles = Vec::new();
            for bundle in edges.chunk_by(|a, b| words(a) == words(b)) {
                let (from_word, to_word) = words(&bundle[0]);
                bundles.push(Bundle {
                    from_word,
                    to_word,
                    edges: bundle.iter().map(bit_edge).collect(),
                });
            }
            layers.push(bundles);
            start = next_start;
        }
        Self { cells: automaton.cells.clone(), layers, words: start + 1 }
    }

    pub fn cost(&self) -> usize {
        self.layers.iter().flatten().map(|bundle| 20 + 12 * bundle.edges.len()).sum()
    }
}

impl<S: Simd, V: Lanes<S>> Pass<'_, S, V> {
    /// Keeps the values that lie on a path through an automaton.
    ///
    /// The scratch space has the states that are reached, and then those that also lead on to the end.
    #[inline(always)]
    pub fn automaton(&mut self, automaton: &PackedAutomaton) -> V::Mask {
        for place in 0..2 * automaton.words {
            self.write_scratch(place, self.zero);
        }
        self.automaton_forward(automaton);
        self.automaton_backward(automaton)
    }

    /// Finds the states that can be reached from the start.
    #[inline(always)]
    fn automaton_forward(&mut self, PackedAutomaton { cells, layers, .. }: &PackedAutomaton) {
        self.write_scratch(0, self.splat(1));
        for position in 0..cells.len() {
            let candidates = self.candidates(cells[position]);
            for Bundle { from_word, to_word, edges } in &layers[position] {
                let before = self.read_scratch(*from_word);
                let mut after = self.read_scratch(*to_word);
                for &BitEdge { from, values, to } in edges {
                    let is_reached = (before & self.splat(from)).is_some();
                    let is_live = is_reached & (candidates & self.splat(values)).is_some();
                    after |= self.splat(to).only_if(is_live);
                }
                self.write_scratch(*to_word, after);
            }
        }
    }

    /// Keeps the values of the edges that lead from a reached state on to the end.
    #[inline(always)]
    fn automaton_backward(
        &mut self,
        PackedAutomaton { cells, layers, words }: &PackedAutomaton,
    ) -> V::Mask {
        self.write_scratch(2 * words - 1, self.splat(1));
        let mut failed = self.no_lanes();
        for position in (0..cells.len()).rev() {
            let candidates = self.candidates(cells[position]);
            let mut kept = self.zero;
            for Bundle { from_word, to_word, edges } in &layers[position] {
                let before = self.read_scratch(*from_word);
                let after = self.read_scratch(words + to_word);
                let mut useful = self.zero;
                for &BitEdge { from, values, to } in edges {
                    let reached = before & self.splat(from);
                    let allowed = candidates & self.splat(values);
                    let is_live =
                        reached.is_some() & allowed.is_some() & (after & self.splat(to)).is_some();
                    useful |= reached.only_if(is_live);
                    kept |= allowed.only_if(is_live);
                }
                self.add_to_scratch(words + from_word, useful);
            }
            failed |= self.keep(cells[position], kept);
        }
        failed
    }

    /// Keeps the values with which a line can be cut into stretches of one sum.
    ///
    /// The states are partial sums, as bits. The scratch space has the states before each cell, and
    /// then the values that each cell keeps.
    #[inline(always)]
    pub fn stretches(&mut self, line: &Stretches) -> V::Mask {
        let count = line.cells.len();
        for position in 0..count {
            self.write_scratch(count + position, self.zero);
        }
        for start in line.starts() {
            let reached = self.stretches_forward(line, start);
            // The line has to end with the partial sum that it started with.
            self.stretches_backward(line, reached & self.splat(1 << start));
        }
        let mut failed = self.no_lanes();
        for position in 0..count {
            failed |= self.keep(line.cells[position], self.read_scratch(count + position));
        }
        failed
    }

    /// Finds the partial sums before each cell, and returns the partial sums after the last cell.
    #[inline(always)]
    fn stretches_forward(&mut self, line: &Stretches, start: u32) -> V {
        let sum = line.sum;
        let one = self.splat(1);
        let largest_value = sum.min(self.value_count as u32);
        let mut reached = self.splat(1 << start);
        for position in 0..line.cells.len() {
            self.write_scratch(position, reached);
            let candidates = self.candidates(line.cells[position]);
            let mut value = one;
            let mut sums = self.zero;
            for _ in 0..largest_value {
                // Doubling a set adds 1 to each of its members.
                reached += reached;
                sums |= reached.only_if((candidates & value).is_some());
                value += value;
            }
            // A full stretch is the start of the next.
            reached = (sums & self.splat((1 << sum) - 1)) | ((sums >> sum) & one);
        }
        reached
    }

    /// Gathers for each cell the values that lead on to the `wanted` partial sums after the last cell.
    #[inline(always)]
    fn stretches_backward(&mut self, line: &Stretches, mut wanted: V) {
        let count = line.cells.len();
        let sum = line.sum;
        let one = self.splat(1);
        let largest_value = sum.min(self.value_count as u32);
        for position in (0..count).rev() {
            let candidates = self.candidates(line.cells[position]);
            let before = self.read_scratch(position);
            // A partial sum of 0 may also be a stretch that has just been filled.
            let mut sums = wanted | ((wanted & one) << sum);
            let mut value = one;
            let mut kept = self.zero;
            wanted = self.zero;
            for _ in 0..largest_value {
                sums >>= 1;
                let origins = (sums & before).only_if((candidates & value).is_some());
                wanted |= origins;
                kept |= value.only_if(origins.is_some());
                value += value;
            }
            self.add_to_scratch(count + position, kept);
        }
    }
}
