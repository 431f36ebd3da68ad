//! The search under bounds: Knuth's Algorithm M, on sets of bits.
//!
//! Choose the needy item with the fewest ways on and take its first option; on the way back, go on
//! without that option. It stays in one frame, but looks only at words that have a live option.

use fearless_simd::Simd;

use super::frame::{Frame, make_row};
use super::pack::copy;
use super::root::Root;
use crate::cover::engines::walk::{Advance, Move, Walk};
use crate::cover::model::Matrix;
use crate::runtime::{Meter, VectorLevel, Vectorized, ones};

pub(super) struct Bounded {
    level: VectorLevel,
    root: Root,
    frame: Frame,
    live: Vec<u64>,
    /// Room for the numbers of the words of `live` that are not 0.
    busy_words: Vec<usize>,
    /// Per primary item, how many more options it may take, and how many of those it can spare.
    room: Vec<u32>,
    slack: Vec<u32>,
    moves: Vec<Move>,
    /// For each move that has branches left, the live options without its own.
    saved: Vec<u64>,
    descending: bool,
}

impl Bounded {
    pub fn new(matrix: &Matrix, root: Root, frame: Frame, level: VectorLevel) -> Self {
        let bounds = (0..matrix.primaries).map(|item| matrix.bounds(item));
        Self {
            level,
            root,
            live: frame.stacks.state[..frame.shape.options].to_vec(),
            busy_words: vec![0; frame.shape.options],
            frame,
            room: bounds.clone().map(|bounds| bounds.most).collect(),
            slack: bounds.map(|bounds| bounds.most - bounds.least).collect(),
            moves: Vec::new(),
            saved: Vec::new(),
            descending: true,
        }
    }

    /// The item to decide on and its number of ways, which is 0 at a dead end; `None` if solved.
    #[inline(always)]
    fn choose(&mut self, meter: &mut Meter) -> Option<(usize, u32)> {
        let mut busy = 0;
        for word in 0..self.live.len() {
            self.busy_words[busy] = word;
            busy += usize::from(self.live[word] != 0);
        }
        let mut best = None;
        let mut fewest = u32::MAX;
        meter.work += (20 + self.live.len() + self.room.len() * (2 + busy) / 4) as u64;
        for item in 0..self.room.len() {
            let need = self.room[item].saturating_sub(self.slack[item]);
            if need == 0 && (best.is_some() || self.room[item] == 0) {
                continue;
            }
            let mask = self.frame.mask(item);
            let mut size = 0;
            for &word in &self.busy_words[..busy] {
                size += (mask[word] & self.live[word]).count_ones();
            }
            let ways = (size + 1).saturating_sub(need);
            if need == 0 && size > 0 {
                best = Some((item, ways));
            } else if need > 0 && ways < fewest {
                best = Some((item, ways));
                fewest = ways;
                if ways <= 1 {
                    break;
                }
            }
        }
        best
    }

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
    }

    /// Turns the last option that has an alternative from taken to excluded.
    #[inline(always)]
    fn backtrack(&mut self) -> bool {
        let shape = self.frame.shape;
        while let Some(step) = self.moves.pop() {
            let Move::Take { option, left } = step else { continue };
            let option = option as usize;
            if self.frame.has_row[option] {
                let start = self.frame.row_start(option, shape.row()) + shape.options;
                for word in 0..shape.items {
                    let own = ones(self.frame.rows[start + word]);
                    own.for_each(|bit| self.room[64 * word + bit] += 1);
                }
            } else {
                self.root.primaries_of(option).for_each(|item| self.room[item] += 1);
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

struct Descend<'a>(&'a mut Bounded, &'a mut Meter);

impl Vectorized for Descend<'_> {
    type Output = Advance;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> Advance {
        let Self(walk, meter) = self;
        while walk.descending || walk.backtrack() {
            walk.descending = true;
            if !meter.tick() {
                return Advance::Paused;
            }
            match walk.choose(meter) {
                Some((_, 0)) => walk.descending = false,
                Some((item, ways)) => {
                    meter.stats.guesses += u64::from(ways > 1);
                    walk.take_first(simd, item, ways - 1, meter);
                }
                None => {
                    walk.descending = false;
                    return Advance::Solution;
                }
            }
        }
        Advance::Exhausted
    }
}

impl Walk for Bounded {
    fn advance(&mut self, meter: &mut Meter) -> Advance {
        self.level.run(Descend(self, meter))
    }

    fn solution(&self, options: &mut Vec<u32>) {
        let taken = self.moves.iter().filter(|step| matches!(step, Move::Take { .. }));
        options.extend(taken.map(|step| step.option()));
    }

    fn trail(&self) -> Option<Vec<Move>> {
        Some(self.moves.clone())
    }
}
