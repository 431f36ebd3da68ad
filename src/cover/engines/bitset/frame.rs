//! The tables of one subproblem, in which its options and its open items are numbered from 0.

use fearless_simd::Simd;

use super::pack::{pack, select, size};
use super::root::Root;
use super::sweep::GROUP;
use crate::runtime::ones;

/// The words of rows that a frame keeps. Past them, making a row again is quicker than fetching it.
pub(super) const MOST_ROW_WORDS: usize = 1 << 19;

/// How many words hold a set of options, and a set of items.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Shape {
    pub options: usize,
    pub items: usize,
}

impl Shape {
    /// Small sets are rounded up to the sizes that the search is compiled for.
    #[inline(always)]
    pub fn holding(options: usize, items: usize) -> Self {
        let words = |bits: usize| match bits.div_ceil(64) {
            few @ ..=4 => few.next_power_of_two(),
            many => many,
        };
        Self { options: words(options), items: words(items) }
    }

    /// The words of a *position*: the live options, then the open items.
    #[inline(always)]
    pub fn position(self) -> usize {
        self.options + self.items
    }

    /// The words of an option's *row*: the options that conflict with it, its items, and the
    /// items whose size it may change.
    #[inline(always)]
    pub fn row(self) -> usize {
        self.options + 2 * self.items
    }
}

/// An item that has options left to try.
#[derive(Clone, Copy, Default)]
pub(super) struct Branch {
    pub item: u32,
    /// How many options are untried.
    pub left: u32,
    /// The untried options in word `word`; those in later words are untried too.
    pub untried: u64,
    pub word: u32,
    /// How many options had been chosen before.
    pub chosen: u32,
}

#[derive(Default)]
pub(super) struct Frame {
    pub shape: Shape,
    pub items: usize,
    /// The position in the next wider frame that this frame was packed from.
    origin: Vec<u64>,
    /// Per item, its options.
    pub masks: Vec<u64>,
    /// Per option, its row. Most options are never chosen, so a row is made when first needed.
    pub rows: Vec<u64>,
    pub has_row: Vec<bool>,
    /// Where the rows would be too many, options that agree in these bits share a place in `rows`.
    place_bits: usize,
    /// Per shared place, the option whose row it last held. Empty if no places are shared.
    row_owners: Vec<u32>,
    pub stacks: Stacks,
}

/// Where the search of a frame stands.
#[derive(Default)]
pub(super) struct Stacks {
    /// The present position, then the items to look at again, then room for the forced items.
    pub state: Vec<u64>,
    /// The stack of branches; valid below `depth`.
    pub branches: Vec<Branch>,
    /// Per branch, the position that it branches from.
    pub positions: Vec<u64>,
    pub depth: usize,
    /// The options that were chosen in this frame; valid below `chosen_count`.
    pub chosen: Vec<u32>,
    pub chosen_count: usize,
}

impl Frame {
    /// Starts with everything live and open. The masks are left for the caller to fill in.
    #[inline(always)]
    pub fn reset(&mut self, options: usize, items: usize) {
        let shape = Shape::holding(options, items);
        self.shape = shape;
        self.items = items;
        grow(&mut self.masks, items.next_multiple_of(GROUP) * shape.options);
        self.row_owners.clear();
        self.place_bits = usize::MAX;
        let mut places = options;
        if options.saturating_mul(shape.row()) > MOST_ROW_WORDS {
            places = 1 << (MOST_ROW_WORDS / shape.row()).max(1).ilog2();
            self.place_bits = places - 1;
            self.row_owners.extend(0..places as u32);
        }
        grow(&mut self.rows, places * shape.row());
        self.has_row.clear();
        self.has_row.resize(options, false);

        let stacks = &mut self.stacks;
        grow(&mut stacks.state, shape.row() + shape.items);
        grow(&mut stacks.branches, items);
        grow(&mut stacks.positions, items * shape.position());
        grow(&mut stacks.chosen, items);
        stacks.depth = 0;
        stacks.chosen_count = 0;
        let (live, rest) = stacks.state.split_at_mut(shape.options);
        let (open, rest) = rest.split_at_mut(shape.items);
        fill(live, options);
        fill(open, items);
        fill(&mut rest[..shape.items], items);
    }

    /// Becomes what is left of `wider` at its present position, and branches on `item` of it.
    #[inline(always)]
    pub fn narrow<S: Simd>(&mut self, simd: S, wider: &Self, item: usize) {
        let position = &wider.stacks.state[..wider.shape.position()];
        let (live, open) = position.split_at(wider.shape.options);
        self.reset(size(live), size(open));
        self.origin.clear();
        self.origin.extend_from_slice(position);

        let words = self.shape.options;
        // The commonest narrowings are compiled for their sizes.
        match (live.len(), words) {
            (2, 1) => pack_masks(simd, &wider.masks, &live[..2], open, &mut self.masks, 1),
            (4, 1) => pack_masks(simd, &wider.masks, &live[..4], open, &mut self.masks, 1),
            (4, 2) => pack_masks(simd, &wider.masks, &live[..4], open, &mut self.masks, 2),
            _ => pack_masks(simd, &wider.masks, live, open, &mut self.masks, words),
        }
        // An item's new number is the number of open items before it.
        let open_before_in_word = open[item / 64] & ((1 << (item % 64)) - 1);
        let renumbered = size(&open[..item / 64]) + size(&[open_before_in_word]);
        let mask = &self.masks[renumbered * self.shape.options..][..self.shape.options];
        let item = renumbered as u32;
        let left = size(mask) as u32;
        let stacks = &mut self.stacks;
        let words = self.shape.position();
        stacks.branches[0] = Branch { item, left, untried: mask[0], word: 0, chosen: 0 };
        stacks.positions[..words].copy_from_slice(&stacks.state[..words]);
        stacks.depth = 1;
    }

    #[inline(always)]
    pub fn mask(&self, item: usize) -> &[u64] {
        &self.masks[item * self.shape.options..][..self.shape.options]
    }

    /// Where an option's row starts, given that a row has this many words.
    #[inline(always)]
    pub fn row_start(&self, option: usize, words: usize) -> usize {
        (option & self.place_bits) * words
    }

    /// Makes room for an option's row, which the caller then writes.
    #[inline(always)]
    fn claim_row_place(&mut self, option: usize) {
        if let Some(owner) = self.row_owners.get_mut(option & self.place_bits) {
            let evicted = std::mem::replace(owner, option as u32);
            self.has_row[evicted as usize] = false;
        }
        self.has_row[option] = true;
    }

    /// The number that an option has in the next wider frame.
    #[inline(always)]
    pub fn widen<S: Simd>(&self, simd: S, option: usize) -> usize {
        select(simd, &self.origin, option as u32)
    }
}

/// Packs the masks of the open items, into `words` words each.
#[inline(always)]
fn pack_masks<S: Simd>(
    simd: S,
    masks: &[u64],
    live: &[u64],
    open: &[u64],
    packed: &mut [u64],
    words: usize,
) {
    let mut start = 0;
    for word in 0..open.len() {
        for bit in ones(open[word]) {
            let mask = &masks[(64 * word + bit) * live.len()..];
            pack(simd, mask, live, &mut packed[start..][..words]);
            start += words;
        }
    }
}

/// Makes the row of an option of the last frame, from the nearest wider frame that has it.
/// Returns the work that it took.
#[inline(always)]
pub(super) fn make_row<S: Simd>(simd: S, root: &Root, frames: &mut [Frame], option: usize) -> u64 {
    // Each frame has at most half the words of the one before, for its options or for its items.
    let mut numbers = [0; 64];
    let mut level = frames.len() - 1;
    let mut option = option;
    let mut work = 0;
    // Go outwards to a frame that has the row, noting the option's number in each frame on the way.
    while !frames[level].has_row[option] {
        numbers[level] = option as u32;
        let frame = &mut frames[level];
        frame.claim_row_place(option);
        if level == 0 {
            let words = frame.shape.row();
            let start = frame.row_start(option, words);
            root.write_row(option, frame.shape, &mut frame.rows[start..][..words]);
            work += root.work_per_row(option, frame.shape);
            break;
        }
        level -= 1;
        option = frame.widen(simd, option);
    }
    // Come back, packing the row into each narrower frame.
    while let [wider, frame, ..] = &mut frames[level..] {
        let from = wider.shape;
        let to = frame.shape;
        let source = &wider.rows[wider.row_start(option, from.row())..][..from.row()];
        level += 1;
        option = numbers[level] as usize;
        let start = frame.row_start(option, to.row());
        let row = &mut frame.rows[start..][..to.row()];
        work += 4 + 2 * from.row();
        let (live, open) = frame.origin.split_at(from.options);
        pack(simd, source, live, &mut row[..to.options]);
        pack(simd, &source[from.options..], open, &mut row[to.options..to.position()]);
        pack(simd, &source[from.position()..], open, &mut row[to.position()..]);
    }
    work as u64
}

/// Makes storage at least this long. Its contents may be lost.
#[inline(always)]
fn grow<T: Clone + Default>(storage: &mut Vec<T>, length: usize) {
    if storage.len() < length {
        *storage = vec![T::default(); length];
    }
}

/// Sets the first `count` bits, and no others.
#[inline(always)]
fn fill(set: &mut [u64], mut count: usize) {
    for word in set {
        *word = if count >= 64 { u64::MAX } else { (1 << count) - 1 };
        count = count.saturating_sub(64);
    }
}
