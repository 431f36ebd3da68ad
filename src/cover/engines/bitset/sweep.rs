//! Counts the covers of a one-word frame many positions at a time.
//!
//! A depth-first search spends most of its time on mispredicted branches, and on waiting for each
//! node's result before it can start the next. A count needs no order, so here a handful of
//! positions are sized up side by side in vectors, and then all their children are made, both
//! without a branch. That pays where a frame holds more than a few nodes.

use std::hint::select_unpredictable;

use fearless_simd::prelude::*;
use fearless_simd::{u8x32, u64x4};

use super::frame::{Frame, make_row};
use super::root::Root;
use crate::runtime::Vectorized;

/// Masks are read in whole groups of this many.
pub(super) const GROUP: usize = 32;
/// The positions that are sized up in one go.
const HANDFUL: usize = 32;
/// A sweep cannot pause, so a larger tree is left to the search.
const MOST_NODES: u64 = 1 << 15;
/// Fewer nodes than this do not pay for making every row.
const WORTHY_NODES: u64 = 48;
/// While sweeps do not pay, one frame in so many is still tried.
const FRAMES_PER_TRY: u32 = 256;

/// What lasts from one sweep to the next.
#[derive(Default)]
pub(super) struct Sweeper {
    /// The stack of positions that wait, each as its live options and its open items.
    pending: Vec<[u64; 2]>,
    /// A running mean of the nodes in a frame, in which one that was too large counts as none.
    mean_nodes: u64,
    skipped: u32,
}

impl Sweeper {
    /// Notes that a frame could be swept, and returns whether it should be.
    #[inline(always)]
    pub fn should_sweep(&mut self) -> bool {
        self.skipped = (self.skipped + 1) % FRAMES_PER_TRY;
        self.mean_nodes >= WORTHY_NODES || self.skipped == 1
    }
}

#[derive(Clone, Copy, Default)]
pub(super) struct Swept {
    pub covers: u64,
    pub nodes: u64,
    pub guesses: u64,
}

/// Counts the last frame, which is fresh, unless it has too many nodes.
pub(super) struct Sweep<'a> {
    pub sweeper: &'a mut Sweeper,
    pub root: &'a Root,
    pub frames: &'a mut [Frame],
}

impl Vectorized for Sweep<'_> {
    type Output = Option<Swept>;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> Self::Output {
        let Self { sweeper, root, frames } = self;
        let mut rows = [[0; 2]; 64];
        let last = frames.len() - 1;
        for option in 0..frames[last].has_row.len() {
            make_row(simd, root, frames, option);
            // A row of a one-word frame has three words, of which the first two are removed.
            let conflicts = frames[last].rows[3 * option];
            let items = frames[last].rows[3 * option + 1];
            rows[option] = [!conflicts, !items];
        }
        let frame = &frames[last];
        let pending = &mut sweeper.pending;
        let result = match frame.items.div_ceil(8) {
            ..=2 => count::<S, 4>(simd, frame, &rows, pending),
            3 => count::<S, 6>(simd, frame, &rows, pending),
            4 => count::<S, 8>(simd, frame, &rows, pending),
            5 | 6 => count::<S, 12>(simd, frame, &rows, pending),
            _ => count::<S, 16>(simd, frame, &rows, pending),
        };
        sweeper.mean_nodes = (7 * sweeper.mean_nodes + result.map_or(0, |swept| swept.nodes)) / 8;
        result
    }
}

/// `rows` has what each option leaves of the live options and of the open items. The masks fill
/// `VECTORS` vectors of four.
#[inline(always)]
fn count<S: Simd, const VECTORS: usize>(
    simd: S,
    frame: &Frame,
    rows: &[[u64; 2]; 64],
    pending: &mut Vec<[u64; 2]>,
) -> Option<Swept> {
    let mut covers = 0;
    let mut nodes = 0;
    let mut guesses = 0;
    let mut top = 0;
    // A parent is its live options, its open items, and the options to branch on.
    let mut parents = [[0; 3]; HANDFUL + 1];
    parents[0] = [frame.stacks.state[0], frame.stacks.state[1], frame.stacks.branches[0].untried];
    let mut children = parents[0][2].count_ones() as usize;
    while nodes <= MOST_NODES {
        if pending.len() < top + children {
            pending.resize(2 * (top + children), [0; 2]);
        }
        // Make all children of the parents, on top of the stack.
        let mut parent = 0;
        let mut untried = parents[0][2];
        for child in &mut pending[top..top + children] {
            let row = rows[untried.trailing_zeros() as usize % 64];
            let [live, open, _] = parents[parent % HANDFUL];
            *child = [live & row[0], open & row[1]];
            untried &= untried.wrapping_sub(1);
            let next = parents[parent % HANDFUL + 1][2];
            parent += usize::from(untried == 0);
            untried = select_unpredictable(untried == 0, next, untried);
        }
        nodes += children as u64;
        top += children;
        if top == 0 {
            return Some(Swept { covers, nodes, guesses });
        }
        // Take a handful off the stack. Those that have options to branch on are the next parents.
        let start = top.saturating_sub(HANDFUL);
        let mut kept = 0;
        children = 0;
        for &[live, open] in &pending[start..top] {
            let options = branching_options::<S, VECTORS>(simd, &frame.masks, live, open);
            parents[kept % HANDFUL] = [live, open, options];
            kept += usize::from(options != 0);
            children += options.count_ones() as usize;
            covers += u64::from(open == 0);
        }
        top = start;
        guesses += (children - kept) as u64;
    }
    None
}

/// The live options of a small open item: none at a dead end, and none if no item is open.
#[inline(always)]
fn branching_options<S: Simd, const VECTORS: usize>(
    simd: S,
    masks: &[u64],
    live: u64,
    open: u64,
) -> u64 {
    let groups = masks.as_chunks::<GROUP>().0;
    let wide = u64x4::splat(simd, live);
    let low = sizes(simd, &groups[0], VECTORS.min(8), wide);
    let high = if VECTORS > 8 { sizes(simd, &groups[1], VECTORS - 8, wide) } else { low };
    let mut smallest = open;
    for size in [3, 2, 1, 0] {
        let later = if VECTORS > 8 { high.simd_eq(size).to_bitmask() << GROUP } else { 0 };
        let items = (low.simd_eq(size).to_bitmask() | later) & open;
        smallest = select_unpredictable(items == 0, smallest, items);
    }
    // Without an open item no option is live, so any mask will do.
    let used_groups = VECTORS.div_ceil(8);
    let item = smallest.trailing_zeros() as usize % (GROUP * used_groups);
    groups[..used_groups].as_flattened()[item] & live
}

/// The sizes of the items in the first so many vectors of a group, a byte each.
#[inline(always)]
fn sizes<S: Simd>(simd: S, masks: &[u64; GROUP], vectors: usize, live: u64x4<S>) -> u8x32<S> {
    let mut packed = u64x4::splat(simd, 0);
    for at in 0..vectors {
        let options = u64x4::from_slice(simd, &masks[4 * at..][..4]) & live;
        packed |= options.count_ones() << (8 * at as u32);
    }
    // Item `4 * at + lane` is in byte `at` of that lane. This puts the items in order.
    let order = const {
        let mut order = [0; GROUP];
        let mut item = 0;
        while item < GROUP {
            let byte = if cfg!(target_endian = "little") { item / 4 } else { 7 - item / 4 };
            order[item] = (8 * (item % 4) + byte) as u8;
            item += 1;
        }
        order
    };
    packed.to_bytes().swizzle_dyn(u8x32::from_slice(simd, &order))
}
