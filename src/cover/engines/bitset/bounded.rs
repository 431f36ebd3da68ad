//! The search under bounds: Knuth's Algorithm M, on sets of bits.
//!
//! Choose the needy item with the fewest ways on and take its first option; on the way back, go on
//! without that option. It stays in one frame, but looks only at words that have a live option.

use fearless_simd::Simd;

use super::frame::{Frame, make_row};
use super::pack::copy;
use super::root::Root;
use super::weights::{Excess, Weights};
use crate::cover::engines::walk::{Advance, Move, Walk};
use crate::cover::model::Matrix;
use crate::runtime::{Meter, VectorLevel, Vectorized, ones};

enum Choice {
    Solved,
    /// The item to decide on, and how many ways on it has, which is 0 at a dead end.
    Item {
        item: usize,
        ways: u32,
    },
}

pub(super) struct BoundedSearch {
    level: VectorLevel,
    root: Root,
    frame: Frame,
    live: Vec<u64>,
    /// Scratch space for the numbers of the words of `live` that are not 0.
    nonzero_words: Vec<usize>,
    /// Per primary item, how many more times it may be covered.
    room: Vec<u32>,
    /// Per primary item, its upper bound less its lower bound.
    slack: Vec<u32>,
    weights: Option<Weights>,
    moves: Vec<Move>,
    /// For each move that has branches left, the live options without the one that it took.
    saved: Vec<u64>,
    descending: bool,
}

impl BoundedSearch {
    pub fn new(
        matrix: &Matrix,
        weights: Option<Weights>,
        root: Root,
        frame: Frame,
        level: VectorLevel,
    ) -> Self {
        let bounds = (0..matrix.primaries).map(|item| matrix.bounds(item));
        Self {
            level,
            root,
            live: frame.stacks.state[..frame.shape.options].to_vec(),
            nonzero_words: vec![0; frame.shape.options],
            frame,
            room: bounds.clone().map(|bounds| bounds.most).collect(),
            slack: bounds.map(|bounds| bounds.most - bounds.least).collect(),
            weights,
            moves: Vec::new(),
            saved: Vec::new(),
            descending: true,
        }
    }

    /// Finds the needy item with the fewest ways on or, if none is needy, the first with a live
    /// option.
    #[inline(always)]
    fn choose(&mut self, meter: &mut Meter) -> Choice {
        let mut nonzero = 0;
        for word in 0..self.live.len() {
            self.nonzero_words[nonzero] = word;
            nonzero += usize::from(self.live[word] != 0);
        }
        let mut best = Choice::Solved;
        let mut fewest = u32::MAX;
        meter.work += (20 + self.live.len() + self.room.len() * (2 + nonzero) / 4) as u64;
        if let Some(weights) = &self.weights {
            meter.work += (2 * self.room.len() + weights.mask_count() * (2 + nonzero) / 2) as u64;
        }
        for item in 0..self.room.len() {
            let need = self.room[item].saturating_sub(self.slack[item]);
            if need == 0 && (matches!(best, Choice::Item { .. }) || self.room[item] == 0) {
                continue;
            }
            let mask = self.frame.mask(item);
            let mut size = 0;
            for &word in &self.nonzero_words[..nonzero] {
                size += (mask[word] & self.live[word]).count_ones();
            }
            let needed = match &self.weights {
                None => need,
                Some(weights) => weights.options_needed(
                    item,
                    need,
                    size,
                    &self.live,
                    &self.nonzero_words[..nonzero],
                ),
            };
            let ways = (size + 1).saturating_sub(needed);
            if need == 0 && size > 0 {
                best = Choice::Item { item, ways };
            } else if need > 0 && ways < fewest {
                best = Choice::Item { item, ways };
                fewest = ways;
                if ways <= 1 {
                    break;
                }
            }
        }
        best
    }

    /// Takes an item's first live option. `left` branches without that option are to come.
    #[inline(always)]
    fn take_first<S: Simd>(&mut self, simd: S, item: usize, left: u32, meter: &mut Meter) {
        let shape = self.frame.shape;
        let mask = self.frame.mask(item);
        let word = (0..mask.len()).find(|&word| mask[word] & self.live[word] != 0).unwrap_or(0);
        let option = 64 * word + (mask[word] & self.live[word]).trailing_zeros() as usize;
        self.live[word] &= !(1 << (option % 64));
        self.moves.push(Move::Take { option: option as u32, left });
        if left > 0 {
            self.saved.extend_from_slice(&self.live);
        }
        if !self.frame.has_row[option] {
            meter.work += make_row(simd, &self.root, std::slice::from_mut(&mut self.frame), option);
        }
        let start = self.frame.row_start(option, shape.row());
        let row = &self.frame.rows[start..][..shape.position()];
        remove(&mut self.live, row);
        for word in 0..shape.items {
            for item in ones(row[shape.options + word]).map(|bit| 64 * word + bit) {
                self.room[item] -= 1;
                if self.room[item] == 0 && self.root.takes_several(item) {
                    remove(&mut self.live, self.frame.mask(item));
                }
            }
        }
        let Some(weights) = &self.weights else { return };
        for &Excess { item, excess } in weights.of_option(option) {
            let item = item as usize;
            self.room[item] -= excess;
            if self.room[item] == 0 {
                remove(&mut self.live, self.frame.mask(item));
            } else {
                weights.remove_heavier(item, self.room[item], &mut self.live);
            }
            meter.work += 4 + shape.options as u64;
        }
    }

    /// Turns the last option that has an alternative from taken to excluded. Returns `false` if
    /// there is none.
    #[inline(always)]
    fn backtrack(&mut self) -> bool {
        let shape = self.frame.shape;
        while let Some(step) = self.moves.pop() {
            let Move::Take { option, left } = step else { continue };
            let option = option as usize;
            if self.frame.has_row[option] {
                let start = self.frame.row_start(option, shape.row()) + shape.options;
                for word in 0..shape.items {
                    for bit in ones(self.frame.rows[start + word]) {
                        self.room[64 * word + bit] += 1;
                    }
                }
            } else {
                for item in self.root.primaries_of(option) {
                    self.room[item] += 1;
                }
            }
            if let Some(weights) = &self.weights {
                for &Excess { item, excess } in weights.of_option(option) {
                    self.room[item as usize] += excess;
                }
            }
            if left > 0 {
                let start = self.saved.len() - shape.options;
                copy(&self.saved[start..], &mut self.live, shape.options);
                self.saved.truncate(start);
                self.moves.push(Move::Exclude(option as u32));
                return true;
            }
        }
        false
    }
}

#[inline(always)]
fn remove(set: &mut [u64], other: &[u64]) {
    let other = &other[..set.len()];
    for word in 0..set.len() {
        set[word] &= !other[word];
    }
}

/// Searches on until the next solution, a pause or the end.
struct DescendWithBounds<'a> {
    walk: &'a mut BoundedSearch,
    meter: &'a mut Meter,
}

impl Vectorized for DescendWithBounds<'_> {
    type Output = Advance;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> Advance {
        let Self { walk, meter } = self;
        loop {
            if !walk.descending && !walk.backtrack() {
                return Advance::Exhausted;
            }
            walk.descending = true;
            if !meter.tick() {
                return Advance::Paused;
            }
            match walk.choose(meter) {
                Choice::Item { ways: 0, .. } => walk.descending = false,
                Choice::Item { item, ways } => {
                    meter.stats.guesses += u64::from(ways > 1);
                    walk.take_first(simd, item, ways - 1, meter);
                }
                Choice::Solved => {
                    walk.descending = false;
                    return Advance::Solution;
                }
            }
        }
    }
}

impl Walk for BoundedSearch {
    fn advance(&mut self, meter: &mut Meter) -> Advance {
        self.level.run(DescendWithBounds { walk: self, meter })
    }

    fn solution(&self, options: &mut Vec<u32>) {
        let taken = self.moves.iter().filter(|step| matches!(step, Move::Take { .. }));
        options.extend(taken.map(|step| step.option()));
    }

    fn trail(&self) -> Option<Vec<Move>> {
        Some(self.moves.clone())
    }
}
