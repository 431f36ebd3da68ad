//! The sum over the middle and the last stack, for one triple of the lead stack.
//!
//! The last stack's triples are taken a *block* at a time, one in each lane. Their rows of the
//! three slices are transposed, so that each triple of the middle stack is then a product of three
//! vectors. Both lists are sorted by their split in the first band, whose factor so comes out of
//! the inner loop.

use std::borrow::Cow;
use std::ops::{ControlFlow, Range};
use std::sync::{Mutex, OnceLock, PoisonError};

use fearless_simd::prelude::*;

use super::band::{Band, MakeSlice};
use super::boxes::{Stack, Triple};
use super::plan::{Lead, Plan};
use super::splits::{SPLITS, Split};
use crate::cover::work::tally::Counted;
use crate::runtime::{Lease, Meter, Settings, VectorLevel, Vectorized};
use crate::sudoku::engines::transpose::transpose;

const LANES: usize = 32;

/// A number for each lane of a block. It is aligned, so that no load spans two lines of the cache.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct LaneNumbers([u16; LANES]);

/// The middle stack's triples that share their split in the first band, each as its columns in the
/// slices of the other two bands.
type Group = smallvec::SmallVec<[[u16; 2]; 6]>;

/// The slice for one split of the lead box.
struct CachedSlice {
    lead: Split,
    /// It is set when the slice is first needed: to `None` if there is no room to keep the slice.
    entries: OnceLock<Option<Vec<u16>>>,
}

/// The tables for adding up the terms of a plan.
pub(super) struct StackSum {
    level: VectorLevel,
    /// The bands in the plan's order. All triples here are in that order too.
    bands: [Band; 3],
    band_order: [usize; 3],
    /// Per column of the first band's slices, the columns of the other two that go with it.
    middle: Vec<Group>,
    /// Per block and band, the row of the band's slice for each lane. Lanes `2i` and `2i + 1` have
    /// the same row in the first band.
    blocks: Vec<[[u16; LANES]; 3]>,
    /// For the second and the third band, a slice for each split of the lead box, ascending.
    slices: [Vec<CachedSlice>; 2],
    /// Pays for the slices that are kept.
    lease: Mutex<Lease>,
}

/// A stack's triples in this order of bands, with each split as its index among its box's used splits.
fn renumbered_triples(stack: &Stack, bands: [usize; 3]) -> Vec<[u16; 3]> {
    let mut numbers = [[0; SPLITS]; 3];
    for band in 0..3 {
        for (number, &split) in (0..).zip(&stack.used[band]) {
            numbers[band][usize::from(split)] = number;
        }
    }
    let renumber = |triple: &Triple| bands.map(|band| numbers[band][usize::from(triple[band])]);
    stack.triples.iter().map(renumber).collect()
}

/// The middle stack's triples, grouped by their split in the first band.
fn middle_groups(plan: &Plan) -> Vec<Group> {
    let triples = renumbered_triples(&plan.stacks[1], plan.bands);
    let groups = triples.chunk_by(|a, b| a[0] == b[0]);
    groups.map(|group| group.iter().map(|&[_, second, third]| [second, third]).collect()).collect()
}

/// The last stack's triples, dealt to the lanes of blocks.
fn last_blocks(plan: &Plan) -> Vec<[[u16; LANES]; 3]> {
    let triples = renumbered_triples(&plan.stacks[2], plan.bands);
    // An idle lane takes the row of zeros at the end of each slice.
    let idle = plan.bands.map(|band| plan.stacks[2].used[band].len() as u16);
    let mut lanes = Vec::new();
    for group in triples.chunk_by(|a, b| a[0] == b[0]) {
        lanes.extend_from_slice(group);
        if group.len() % 2 == 1 {
            lanes.push(idle);
        }
    }
    lanes.resize(lanes.len().next_multiple_of(LANES), idle);
    let rows_by_band = |block: &[[u16; 3]; LANES]| {
        [0, 1, 2].map(|band| std::array::from_fn(|lane| block[lane][band]))
    };
    lanes.as_chunks().0.iter().map(rows_by_band).collect()
}

impl StackSum {
    pub fn new(plan: &Plan, settings: &Settings) -> Self {
        let empty_cache = |band: usize| {
            let splits = &plan.stacks[0].used[plan.bands[band]];
            splits.iter().map(|&lead| CachedSlice { lead, entries: OnceLock::new() }).collect()
        };
        Self {
            level: settings.vector,
            bands: plan.bands.map(|band| Band::new(plan, band)),
            band_order: plan.bands,
            middle: middle_groups(plan),
            blocks: last_blocks(plan),
            slices: [1, 2].map(empty_cache),
            lease: settings.lease().into(),
        }
    }

    /// How many blocks each lead has.
    pub fn blocks(&self) -> usize {
        self.blocks.len()
    }

    /// How many blocks hold about this many terms, or take as long.
    pub fn blocks_within(&self, terms: usize) -> usize {
        let columns: usize = self.bands.iter().map(|band| band.width).sum();
        let steps = self.middle.iter().map(Group::len).sum::<usize>() + 2 * columns + 1;
        // Making the slices costs as much as this many blocks.
        let slices = self.bands.iter().map(Band::slice_len).sum::<usize>() * 16 / steps;
        (terms / LANES / steps).max(slices.min(self.blocks())).max(1)
    }

    /// What a call of [`over`](Self::over) holds: a slice per band, and one more while it makes the next.
    pub fn task_bytes(&self) -> usize {
        let [first, second, third] = self.bands.each_ref().map(Band::slice_len);
        size_of::<u16>() * (2 * first + second + third)
    }

    /// The solutions in a range of all the leads' blocks.
    pub fn over(&self, leads: &[Lead], range: Range<usize>, meter: &mut Meter) -> Counted {
        let mut found = 0;
        let ended = self.for_each_block(leads, range, meter, |block, _| {
            found += block.solutions;
            ControlFlow::Continue(())
        });
        Counted::whole_or_cut(found.into(), ended.is_continue())
    }

    /// Adds up each block in a range of all the leads' blocks. Breaks if `visit` does, or the meter stops.
    pub fn for_each_block(
        &self,
        leads: &[Lead],
        range: Range<usize>,
        meter: &mut Meter,
        mut visit: impl FnMut(Summed<'_>, &mut Meter) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let mut scratch =
            [0, 1, 2].map(|band| vec![LaneNumbers([0; LANES]); self.bands[band].width]);
        let mut start = range.start;
        let mut first_split = None;
        let mut first_slice = Vec::new();
        while start < range.end {
            if !meter.may_go_on() {
                return ControlFlow::Break(());
            }
            let lead = &leads[start / self.blocks()];
            let first_block = start % self.blocks();
            let end_block = self.blocks().min(first_block + range.end - start);
            let blocks = &self.blocks[first_block..end_block];
            // Leads come in order of their first band, so its slice need not be kept.
            let splits = self.band_order.map(|band| lead.triple[band]);
            if first_split != Some(splits[0]) {
                first_split = Some(splits[0]);
                first_slice = self.make_slice(0, splits[0]);
            }
            let second_slice = self.slice(1, splits[1]);
            let third_slice = self.slice(2, splits[2]);
            let slices = [&first_slice[..], &second_slice, &third_slice];
            for block in blocks {
                if !meter.tick() {
                    return ControlFlow::Break(());
                }
                let sum = self.level.run(Block { sum: self, block, slices, scratch: &mut scratch });
                let solutions = u128::from(sum) * u128::from(lead.weight);
                visit(Summed { lead, solutions, sum: self, block, factors: &scratch }, meter)?;
            }
            start += blocks.len();
        }
        ControlFlow::Continue(())
    }

    /// A slice of the second or the third band, which is kept for later if there is room.
    fn slice(&self, band: usize, lead: Split) -> Cow<'_, [u16]> {
        let cache = &self.slices[band - 1];
        let cached = &cache[cache.partition_point(|cached| cached.lead < lead)];
        let kept = cached.entries.get_or_init(|| {
            let bytes = size_of::<u16>() * self.bands[band].slice_len();
            let has_room =
                self.lease.lock().unwrap_or_else(PoisonError::into_inner).try_grow(bytes);
            has_room.then(|| self.make_slice(band, lead))
        });
        match kept {
            Some(slice) => Cow::Borrowed(slice),
            None => Cow::Owned(self.make_slice(band, lead)),
        }
    }

    fn make_slice(&self, band: usize, lead: Split) -> Vec<u16> {
        let mut slice = vec![0; self.bands[band].slice_len()];
        self.level.run(MakeSlice { band: &self.bands[band], lead, slice: &mut slice });
        slice
    }
}

/// A block that has been added up.
pub(super) struct Summed<'a> {
    lead: &'a Lead,
    /// The block's solutions, times the lead's weight.
    pub solutions: u128,
    sum: &'a StackSum,
    block: &'a [[u16; LANES]; 3],
    factors: &'a [Vec<LaneNumbers>; 3],
}

impl Summed<'_> {
    /// The triples of the plan's three stacks in the term that has the block's solution of this rank.
    pub fn term_at(&self, rank: u128, plan: &Plan) -> [Triple; 3] {
        let mut rank = (rank / u128::from(self.lead.weight)) as u64;
        let [first, second, third] = self.factors;
        let groups = self.sum.middle.iter().zip(first);
        let columns =
            groups.flat_map(|(group, first)| group.iter().map(move |others| (first, others)));
        for ((first, &[second_column, third_column]), &middle) in
            columns.zip(&plan.stacks[1].triples)
        {
            let second = &second[usize::from(second_column)];
            let third = &third[usize::from(third_column)];
            let term = |lane: usize| {
                let inner = u32::from(second.0[lane]) * u32::from(third.0[lane]);
                u64::from(inner) * u64::from(first.0[lane])
            };
            let in_all_lanes: u64 = (0..LANES).map(term).sum();
            if rank >= in_all_lanes {
                rank -= in_all_lanes;
                continue;
            }
            let mut lane = 0;
            while rank >= term(lane) {
                rank -= term(lane);
                lane += 1;
            }
            let mut last = [0; 3];
            for (rows, band) in self.block.iter().zip(plan.bands) {
                last[band] = plan.stacks[2].used[band][usize::from(rows[lane])];
            }
            return [self.lead.triple, middle, last];
        }
        unreachable!("the terms add up to the block's solutions")
    }
}

/// Adds up the terms of one block.
struct Block<'a> {
    sum: &'a StackSum,
    block: &'a [[u16; LANES]; 3],
    slices: [&'a [u16]; 3],
    scratch: &'a mut [Vec<LaneNumbers>; 3],
}

impl Vectorized for Block<'_> {
    /// At most 94,080 × 32 terms of at most 1,728³, which is below 2⁵⁴.
    type Output = u64;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> u64 {
        let Self { sum, block, slices, scratch } = self;
        for band in 0..3 {
            gather(simd, slices[band], &block[band], &mut scratch[band]);
        }
        let first = &scratch[0][..];
        let second = &scratch[1][..];
        let third = &scratch[2][..];
        #[cfg(target_arch = "x86_64")]
        if let Some(cpu) = simd.level().as_avx2() {
            return avx2::products(cpu, &sum.middle, first, second, third);
        }
        let mut total = 0;
        for group in 0..sum.middle.len() {
            // At most 56 terms of at most 1,728².
            let mut inner = [0u32; LANES];
            for &[second_column, third_column] in &sum.middle[group] {
                let second = &second[usize::from(second_column)].0;
                let third = &third[usize::from(third_column)].0;
                for lane in 0..LANES {
                    inner[lane] += u32::from(second[lane]) * u32::from(third[lane]);
                }
            }
            for lane in 0..LANES {
                total += u64::from(inner[lane]) * u64::from(first[group].0[lane]);
            }
        }
        total
    }
}

/// Makes `columns[c]` hold column `c` of the given rows of a slice.
#[inline(always)]
fn gather<S: Simd>(simd: S, slice: &[u16], rows: &[u16; LANES], columns: &mut [LaneNumbers]) {
    let width = columns.len();
    let columns = columns.as_chunks_mut::<8>().0;
    for part in (0..LANES).step_by(S::u16s::LEN) {
        let mut sources: [&[[u16; 8]]; LANES] = [&[]; LANES];
        for lane in 0..S::u16s::LEN {
            let row = &slice[usize::from(rows[part + lane]) * width..];
            sources[lane] = &row.as_chunks().0[..columns.len()];
        }
        for chunk in 0..columns.len() {
            let mut square = [S::u16s::splat(simd, 0); 8];
            for lane in 0..S::u16s::LEN {
                square[lane % 8].as_mut_slice().as_chunks_mut().0[lane / 8] = sources[lane][chunk];
            }
            let square = transpose(simd, square);
            for column in 0..8 {
                square[column].store_slice(&mut columns[chunk][column].0[part..][..S::u16s::LEN]);
            }
        }
    }
}

#[cfg(target_arch = "x86_64")]
mod avx2 {
    use std::arch::x86_64::*;

    use fearless_simd::prelude::*;
    use fearless_simd::{kernel, u16x16, u64x4};

    use super::{Group, LaneNumbers};

    kernel!(
        /// The sum of a block's terms, where one instruction multiplies sixteen lanes and adds them in pairs.
        #[inline(always)]
        pub fn products(
            cpu: Avx2,
            middle: &[Group],
            first: &[LaneNumbers],
            second: &[LaneNumbers],
            third: &[LaneNumbers],
        ) -> u64 {
            let half = |lanes: &LaneNumbers, half: usize| -> __m256i {
                u16x16::from_slice(cpu, &lanes.0[16 * half..][..16]).into()
            };
            let mut total = _mm256_setzero_si256();
            for group in 0..middle.len() {
                let mut inner = [_mm256_setzero_si256(); 2];
                for &[second_column, third_column] in &middle[group] {
                    let second = &second[usize::from(second_column)];
                    let third = &third[usize::from(third_column)];
                    for i in 0..2 {
                        let pair_sums = _mm256_madd_epi16(half(second, i), half(third, i));
                        inner[i] = _mm256_add_epi32(inner[i], pair_sums);
                    }
                }
                for i in 0..2 {
                    // Each pair of lanes shares its factor, so only the first of the two is kept.
                    let factors =
                        _mm256_and_si256(half(&first[group], i), _mm256_set1_epi32(0xffff));
                    // A multiplication into 64 bits takes only every other 32-bit number.
                    let high = _mm256_mul_epu32(
                        _mm256_srli_epi64::<32>(inner[i]),
                        _mm256_srli_epi64::<32>(factors),
                    );
                    let low = _mm256_mul_epu32(inner[i], factors);
                    total = _mm256_add_epi64(total, _mm256_add_epi64(high, low));
                }
            }
            let [a, b, c, d] = *u64x4::simd_from(cpu, total);
            a + b + c + d
        }
    );
}
