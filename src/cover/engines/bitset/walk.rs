//! The stack of frames, from the widest to the one being searched.

use fearless_simd::Simd;

use super::frame::{Branch, Frame, Shape, make_row};
use super::root::Root;
use super::search::{Event, Search};
use super::sweep::{Sweep, Sweeper, Swept};
use crate::cover::engines::walk::{Advance, Move, Walk};
use crate::runtime::{Meter, VectorLevel, Vectorized, members, rerun};

/// A search for no more covers than this is likely to end within a frame, so it does not sweep.
const SWEEP_FROM: u64 = 64;
/// The work of a node in a narrow frame. The search of a wide one counts its words on top.
const WORK_PER_NODE: u64 = 20;
const WORK_PER_SWEPT_NODE: u64 = 6;

pub(super) struct Frames {
    level: VectorLevel,
    root: Root,
    /// The frames from `depth` on are not in use, and are kept for their storage.
    frames: Vec<Frame>,
    depth: usize,
    descending: bool,
    sweeper: Sweeper,
}

impl Frames {
    pub fn new(root: Root, first: Frame, level: VectorLevel) -> Self {
        Self {
            level,
            root,
            frames: vec![first],
            depth: 1,
            descending: true,
            sweeper: Sweeper::default(),
        }
    }

    /// Turns options of the frame at `depth` into the matrix's.
    fn widen(&self, depth: usize, options: &mut [u32]) {
        self.level.run(Widen { frames: &self.frames[1..=depth], options });
    }
}

impl Walk for Frames {
    fn advance(&mut self, meter: &mut Meter) -> Advance {
        self.count(&mut 0, 1, meter)
    }

    fn count(&mut self, found: &mut u64, limit: u64, meter: &mut Meter) -> Advance {
        if *found >= limit {
            return Advance::Solution;
        }
        let mut wanted = limit - *found;
        let step = self.level.run(Descend { walk: self, wanted: &mut wanted, meter });
        *found = if step == Advance::Solution { limit } else { limit - wanted };
        step
    }

    fn solution(&self, options: &mut Vec<u32>) {
        for (depth, Frame { stacks, .. }) in self.frames[..self.depth].iter().enumerate() {
            let start = options.len();
            options.extend(&stacks.chosen[..stacks.chosen_count]);
            self.widen(depth, &mut options[start..]);
        }
    }

    fn trail(&self) -> Option<Vec<Move>> {
        let mut moves = Vec::new();
        for (depth, frame) in self.frames[..self.depth].iter().enumerate() {
            let stacks = &frame.stacks;
            let positions = stacks.positions.chunks(frame.shape.position());
            let mut branches = stacks.branches[..stacks.depth].iter().zip(positions).peekable();
            for (index, &option) in stacks.chosen[..stacks.chosen_count].iter().enumerate() {
                let mut options = Vec::new();
                let mut left = 0;
                let is_here = |(branch, _): &(&Branch, _)| branch.chosen as usize == index;
                if let Some((branch, live)) = branches.next_if(is_here) {
                    let words = frame.mask(branch.item as usize).iter().zip(live);
                    let all = members(words.map(|(mask, live)| mask & live));
                    options.extend(all.map(|tried| tried as u32).filter(|&tried| tried < option));
                    left = branch.left;
                }
                options.push(option);
                self.widen(depth, &mut options);
                let option = options.pop().unwrap_or(option);
                moves.extend(options.into_iter().map(Move::Exclude));
                moves.push(Move::Take { option, left });
            }
        }
        Some(moves)
    }
}

/// Searches the stack of frames until `wanted` solutions are found, the meter pauses, or none is left.
struct Descend<'a> {
    walk: &'a mut Frames,
    wanted: &'a mut u64,
    meter: &'a mut Meter,
}

impl Vectorized for Descend<'_> {
    type Output = Advance;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> Advance {
        let Frames { root, frames, depth, descending, sweeper, .. } = self.walk;
        while *depth > 0 {
            let shape = frames[*depth - 1].shape;
            let wanted = &mut *self.wanted;
            let meter = &mut *self.meter;
            let nodes_before = meter.nodes();
            let search = Search { root, frames: &mut frames[..*depth], descending, wanted, meter };
            let event = match shape {
                Shape { options: 1, items: 1 } => rerun(simd, SearchOfShape::<1, 1>(search)),
                Shape { options: 1, items: 2 } => rerun(simd, SearchOfShape::<1, 2>(search)),
                Shape { options: 2, items: 1 } => rerun(simd, SearchOfShape::<2, 1>(search)),
                Shape { options: 2, items: 2 } => rerun(simd, SearchOfShape::<2, 2>(search)),
                Shape { options: 2, items: 4 } => rerun(simd, SearchOfShape::<2, 4>(search)),
                Shape { options: 4, items: 1 } => rerun(simd, SearchOfShape::<4, 1>(search)),
                Shape { options: 4, items: 4 } => rerun(simd, SearchOfShape::<4, 4>(search)),
                _ => rerun(simd, SearchOfShape::<0, 0>(search)),
            };
            self.meter.work += (self.meter.nodes() - nodes_before) * WORK_PER_NODE;
            match event {
                Event::Enough => return Advance::Solution,
                Event::Paused => return Advance::Paused,
                Event::Exhausted => *depth -= 1,
                Event::Narrow(item) => {
                    if frames.len() == *depth {
                        frames.push(Frame::default());
                    }
                    let (wider, narrower) = frames.split_at_mut(*depth);
                    narrower[0].narrow(simd, &wider[*depth - 1], item);
                    self.meter.work += (narrower[0].items * (2 + shape.options)) as u64;
                    let may_sweep = *self.wanted > SWEEP_FROM
                        && narrower[0].shape == (Shape { options: 1, items: 1 });
                    let swept = if may_sweep && sweeper.should_sweep() {
                        rerun(simd, Sweep { sweeper, root, frames: &mut frames[..=*depth] })
                    } else {
                        None
                    };
                    // A sweep counts only if the search would not have stopped within the frame.
                    if let Some(Swept { covers, nodes, guesses }) = swept
                        && covers < *self.wanted
                        && self.meter.spend(nodes)
                    {
                        *self.wanted -= covers;
                        self.meter.work += nodes * WORK_PER_SWEPT_NODE;
                        self.meter.stats.guesses += guesses;
                    } else {
                        *depth += 1;
                    }
                }
            }
        }
        Advance::Exhausted
    }
}

/// A search that is compiled for a frame of so many words, or for any frame if they are 0.
struct SearchOfShape<'a, const OPTION_WORDS: usize, const ITEM_WORDS: usize>(Search<'a>);

impl<const OPTION_WORDS: usize, const ITEM_WORDS: usize> Vectorized
    for SearchOfShape<'_, OPTION_WORDS, ITEM_WORDS>
{
    type Output = Event;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> Event {
        self.0.run::<S, OPTION_WORDS, ITEM_WORDS>(simd)
    }
}

/// A call of [`make_row`] that is compiled apart from the search.
pub(super) struct MakeRow<'a> {
    pub root: &'a Root,
    pub frames: &'a mut [Frame],
    pub option: usize,
}

impl Vectorized for MakeRow<'_> {
    type Output = u64;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> u64 {
        make_row(simd, self.root, self.frames, self.option)
    }
}

/// Turns options of the last of `frames` into those of the frame before the first.
struct Widen<'a> {
    frames: &'a [Frame],
    options: &'a mut [u32],
}

impl Vectorized for Widen<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        for frame in self.frames.iter().rev() {
            for option in &mut *self.options {
                *option = frame.widen(simd, *option as usize) as u32;
            }
        }
    }
}
