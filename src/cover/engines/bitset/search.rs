//! The search within one frame.
//!
//! A node looks only at the items whose size the last choices may have changed. If some are down
//! to one option it takes all of those at once; otherwise it branches on the smallest item.

use fearless_simd::Simd;

use super::frame::{Branch, Frame, Shape, Stacks};
use super::pack::{copy, size};
use super::root::Root;
use super::walk::MakeRow;
use crate::runtime::{Meter, ones, rerun};

/// The largest state that is kept in registers.
const SMALL_STATE: usize = 16;

/// Why the search of a frame returned.
pub(super) enum Event {
    /// As many solutions as were wanted have been found.
    Enough,
    Paused,
    Exhausted,
    /// The branch on this item is to be searched in a narrower frame.
    Narrow(usize),
}

enum Scan {
    Solved,
    DeadEnd,
    /// Some items have one option left. They are the last set of the state.
    Forced,
    Smallest {
        item: usize,
        size: u32,
    },
}

pub(super) struct Search<'a> {
    pub root: &'a Root,
    /// The stack of frames, of which the last is searched.
    pub frames: &'a mut [Frame],
    /// Whether to enter the present position, rather than to leave it.
    pub descending: &'a mut bool,
    /// The number of solutions that are still wanted.
    pub wanted: &'a mut u64,
    pub meter: &'a mut Meter,
}

impl Search<'_> {
    /// Compiled for a shape of so many words, or for any shape if they are 0.
    #[inline(always)]
    pub fn run<S: Simd, const OPTION_WORDS: usize, const ITEM_WORDS: usize>(
        mut self,
        simd: S,
    ) -> Event {
        let last = self.frames.len() - 1;
        let shape = if OPTION_WORDS == 0 {
            self.frames[last].shape
        } else {
            Shape { options: OPTION_WORDS, items: ITEM_WORDS }
        };
        let words = shape.row() + shape.items;
        let mut stored = std::mem::take(&mut self.frames[last].stacks.state);
        let event = if OPTION_WORDS == 0 {
            self.explore(simd, shape, &mut stored[..words])
        } else {
            let mut small = [0; SMALL_STATE];
            copy(&stored, &mut small, words);
            let event = self.explore(simd, shape, &mut small[..words]);
            copy(&small, &mut stored, words);
            event
        };
        self.frames[last].stacks.state = stored;
        event
    }

    #[inline(always)]
    fn explore<S: Simd>(&mut self, simd: S, shape: Shape, state: &mut [u64]) -> Event {
        let last = self.frames.len() - 1;
        let mut descending = std::mem::replace(self.descending, false);
        loop {
            let frame = &mut self.frames[last];
            if descending {
                if !self.meter.tick() {
                    *self.descending = true;
                    return Event::Paused;
                }
                if shape.row() + shape.items > SMALL_STATE {
                    self.meter.work += work_of_wide_node(shape, state);
                }
                match scan(shape, &frame.masks, state) {
                    Scan::DeadEnd => {}
                    Scan::Solved if *self.wanted == 1 => return Event::Enough,
                    Scan::Solved => *self.wanted -= 1,
                    Scan::Forced => {
                        descending = self.take_forced(simd, shape, state);
                        continue;
                    }
                    Scan::Smallest { item, size } => {
                        self.meter.stats.guesses += u64::from(size) - 1;
                        if is_worth_narrowing(shape, state) {
                            return Event::Narrow(item);
                        }
                        push_branch(shape, frame, state, item, size);
                    }
                }
            }
            let Some(option) = next_option(shape, frame, state) else { return Event::Exhausted };
            self.take(simd, shape, state, option);
            descending = true;
        }
    }

    /// Takes the one option of each forced item. Returns `false` if one of them rules out another.
    #[inline(always)]
    fn take_forced<S: Simd>(&mut self, simd: S, shape: Shape, state: &mut [u64]) -> bool {
        for word in 0..shape.items {
            let mut forced = state[shape.row() + word] & state[shape.options + word];
            while forced != 0 {
                let item = 64 * word + forced.trailing_zeros() as usize;
                let masks = &self.frames[self.frames.len() - 1].masks;
                let mask = &masks[item * shape.options..][..shape.options];
                let mut option = usize::MAX;
                for word in 0..shape.options {
                    let bits = mask[word] & state[word];
                    let here = 64 * word + bits.trailing_zeros() as usize;
                    option = std::hint::select_unpredictable(bits != 0, here, option);
                }
                if option == usize::MAX {
                    return false;
                }
                self.take(simd, shape, state, option);
                forced &= state[shape.options + word];
            }
        }
        true
    }

    /// Chooses an option: removes its conflicts and its items, and notes the items that it touches.
    #[inline(always)]
    fn take<S: Simd>(&mut self, simd: S, shape: Shape, state: &mut [u64], option: usize) {
        let last = self.frames.len() - 1;
        if !self.frames[last].has_row[option] {
            let work = rerun(simd, MakeRow { root: self.root, frames: self.frames, option });
            self.meter.work += work;
        }
        let start = self.frames[last].row_start(option, shape.row());
        let Frame { rows, stacks, .. } = &mut self.frames[last];
        let row = &rows[start..][..shape.row()];
        for word in 0..shape.position() {
            state[word] &= !row[word];
        }
        for word in shape.position()..shape.row() {
            state[word] |= row[word];
        }
        stacks.chosen[stacks.chosen_count] = option as u32;
        stacks.chosen_count += 1;
    }
}

/// Finds the smallest open item, and notes those that are forced. An item is compared as one number,
/// [`size_and_item`], so `n << 32` is the least value of an item with `n` options.
#[inline(always)]
fn scan(shape: Shape, masks: &[u64], state: &mut [u64]) -> Scan {
    let (live, rest) = state.split_at_mut(shape.options);
    let (open, rest) = rest.split_at_mut(shape.items);
    let (touched, forced) = rest.split_at_mut(shape.items);
    let mut least = u64::MAX;
    for word in 0..shape.items {
        let mut singles = 0;
        for bit in ones(open[word] & touched[word]) {
            let rank = size_and_item(masks, live, 64 * word + bit);
            if rank < 1 << 32 {
                return Scan::DeadEnd;
            }
            singles |= u64::from(rank < 2 << 32) << bit;
            least = least.min(rank);
        }
        forced[word] = singles;
    }
    // An untouched item has two options or more, so it matters only while the best has three or more.
    for word in 0..shape.items {
        let mut others = open[word] & !std::mem::take(&mut touched[word]);
        while least >= 3 << 32 && others != 0 {
            least =
                least.min(size_and_item(masks, live, 64 * word + others.trailing_zeros() as usize));
            others &= others - 1;
        }
    }
    match (least >> 32) as u32 {
        1 => Scan::Forced,
        u32::MAX => Scan::Solved,
        size => Scan::Smallest { item: least as u32 as usize, size },
    }
}

/// The work of a node of a wide frame. It sizes up the items that were touched, or about half of them
/// at a dead end.
#[inline(always)]
fn work_of_wide_node(shape: Shape, state: &[u64]) -> u64 {
    let mut touched = 0;
    for word in shape.options..shape.position() {
        touched += (state[word] & state[word + shape.items]).count_ones() as usize;
    }
    (shape.row() + touched * (8 + shape.options) / 6) as u64
}

/// An item's size above its number, so that one comparison keeps both.
#[inline(always)]
fn size_and_item(masks: &[u64], live: &[u64], item: usize) -> u64 {
    let mask = &masks[item * live.len()..][..live.len()];
    let mut size = 0;
    for word in 0..live.len() {
        size += u64::from((mask[word] & live[word]).count_ones());
    }
    size << 32 | item as u64
}

/// Whether the live options would fit in half the words.
#[inline(always)]
fn is_worth_narrowing(shape: Shape, state: &[u64]) -> bool {
    shape.options > 1 && size(&state[..shape.options]) <= 64 * (shape.options / 2)
}

#[inline(always)]
fn push_branch(shape: Shape, frame: &mut Frame, state: &[u64], item: usize, left: u32) {
    let stacks = &mut frame.stacks;
    let words = shape.position();
    let untried = frame.masks[item * shape.options] & state[0];
    let chosen = stacks.chosen_count;
    stacks.branches[stacks.depth] =
        Branch { item: item as u32, left, untried, word: 0, chosen: chosen as u32 };
    copy(state, &mut stacks.positions[stacks.depth * words..], words);
    stacks.depth += 1;
}

/// Goes back to the last branch, and returns its next option.
#[inline(always)]
fn next_option(shape: Shape, frame: &mut Frame, state: &mut [u64]) -> Option<usize> {
    let Stacks { branches, positions, depth, chosen_count, .. } = &mut frame.stacks;
    let top = depth.checked_sub(1)?;
    let branch = &mut branches[top];
    let words = shape.position();
    let position = &positions[top * words..][..words];
    copy(position, state, words);
    for word in words..shape.row() {
        state[word] = 0;
    }
    *chosen_count = branch.chosen as usize;
    while shape.options > 1 && branch.untried == 0 {
        branch.word += 1;
        let word = branch.word as usize;
        branch.untried = position[word] & frame.masks[branch.item as usize * shape.options + word];
    }
    let option = 64 * branch.word as usize + branch.untried.trailing_zeros() as usize;
    branch.untried &= branch.untried - 1;
    branch.left -= 1;
    *depth -= usize::from(branch.left == 0);
    Some(option)
}
