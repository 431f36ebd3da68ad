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
use super::boxes::Triple;
use super::plan::{Lead, Plan};
use super::splits::{SPLITS, Split};
use crate::cover::work::tally::Counted;
use crate::runtime::{Lease, Meter, Settings, VectorLevel, Vectorized};
use crate::sudoku::engines::transpose::transpose;

const LANES: usize = 32;

/// Aligned, so that no load spans two lines of the cache.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Lanes([u16; LANES]);

type Group = smallvec::SmallVec<[[u16; 2]; 6]>;
type Kept = OnceLock<Option<Vec<u16>>>;

pub(super) struct Sum {
    level: VectorLevel,
    /// In the plan's order, as are all triples here.
    bands: [Band; 3],
    band_order: [usize; 3],
    /// Per column of the first band's slices, the columns of the other two that go with it.
    middle: Vec<Group>,
    /// Per band, the row of its slice for each lane. Lanes `2i` and `2i + 1` share the first's.
    blocks: Vec<[[u16; LANES]; 3]>,
    /// Per band and split of the lead box, the slice if there was room to keep it.
    slices: [Vec<(Split, Kept)>; 2],
    /// Pays for the slices that are kept.
    lease: Mutex<Lease>,
}

impl Sum {
    pub fn new(plan: &Plan, settings: &Settings) -> Self {
        let [middle, last] = [1, 2].map(|stack| {
            let stack = &plan.stacks[stack];
            let mut numbers = [[0; SPLITS]; 3];
            for band in 0..3 {
                (0..).zip(&stack.used[band]).for_each(|(n, &k)| numbers[band][usize::from(k)] = n);
            }
            let renumber = |t: &[Split; 3]| plan.bands.map(|b| numbers[b][usize::from(t[b])]);
            Vec::<[u16; 3]>::from_iter(stack.triples.iter().map(renumber))
        });
        let idle = plan.bands.map(|band| plan.stacks[2].used[band].len() as u16);
        let mut lanes = Vec::new();
        for group in last.chunk_by(|a, b| a[0] == b[0]) {
            lanes.extend(group.iter().chain((group.len() % 2 == 1).then_some(&idle)));
        }
        let block = |lanes: &[&[u16; 3]]| {
            [0, 1, 2]
                .map(|band| std::array::from_fn(|lane| lanes.get(lane).unwrap_or(&&idle)[band]))
        };
        let groups = middle.chunk_by(|a, b| a[0] == b[0]);
        Self {
            level: settings.vector,
            bands: plan.bands.map(|band| Band::new(plan, band)),
            band_order: plan.bands,
            middle: groups.map(|group| group.iter().map(|t| [t[1], t[2]]).collect()).collect(),
            blocks: lanes.chunks(LANES).map(block).collect(),
            slices: [1, 2].map(|band| {
                plan.stacks[0].used[plan.bands[band]]
                    .iter()
                    .map(|&split| (split, OnceLock::new()))
                    .collect()
            }),
            lease: settings.lease().into(),
        }
    }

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

    /// Adds up each block of such a range. Breaks if `visit` does, or the meter stops.
    pub fn for_each_block(
        &self,
        leads: &[Lead],
        range: Range<usize>,
        meter: &mut Meter,
        mut visit: impl FnMut(Summed<'_>, &mut Meter) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let mut scratch = [0, 1, 2].map(|band| vec![Lanes([0; LANES]); self.bands[band].width]);
        let mut start = range.start;
        let mut first = (None, Vec::new());
        while start < range.end {
            if !meter.may_go_on() {
                return ControlFlow::Break(());
            }
            let lead = &leads[start / self.blocks()];
            let block = start % self.blocks();
            let blocks = &self.blocks[block..self.blocks().min(block + range.end - start)];
            // Leads come in order of their first band, so its slice need not be kept.
            let splits = self.band_order.map(|band| lead.triple[band]);
            if first.0.replace(splits[0]) != Some(splits[0]) {
                first.1 = self.make_slice(0, splits[0]);
            }
            let others = [1, 2].map(|band| self.slice(band, splits[band]));
            let slices = [&first.1[..], &others[0], &others[1]];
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

    fn slice(&self, band: usize, lead: Split) -> Cow<'_, [u16]> {
        let slices = &self.slices[band - 1];
        let kept = slices[slices.partition_point(|kept| kept.0 < lead)].1.get_or_init(|| {
            let bytes = size_of::<u16>() * self.bands[band].slice_len();
            let has_room =
                self.lease.lock().unwrap_or_else(PoisonError::into_inner).try_grow(bytes);
            has_room.then(|| self.make_slice(band, lead))
        });
        kept.as_deref().map_or_else(|| self.make_slice(band, lead).into(), Cow::from)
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
    /// With the lead's weight.
    pub solutions: u128,
    sum: &'a Sum,
    block: &'a [[u16; LANES]; 3],
    factors: &'a [Vec<Lanes>; 3],
}

impl Summed<'_> {
    /// The triples of the plan's three stacks in the term that has this one of the block's solutions.
    pub fn term_at(&self, rank: u128, plan: &Plan) -> [Triple; 3] {
        let mut rank = (rank / u128::from(self.lead.weight)) as u64;
        let [first, second, third] = self.factors;
        let groups = self.sum.middle.iter().zip(first);
        let columns =
            groups.flat_map(|(group, first)| group.iter().map(move |others| (first, others)));
        for ((first, &[a, b]), &middle) in columns.zip(&plan.stacks[1].triples) {
            let a = &second[usize::from(a)].0;
            let b = &third[usize::from(b)].0;
            let term = |lane: usize| {
                u64::from(u32::from(a[lane]) * u32::from(b[lane])) * u64::from(first.0[lane])
            };
            if let Some(rest) = rank.checked_sub((0..LANES).map(term).sum()) {
                rank = rest;
                continue;
            }
            let mut lane = 0;
            while let Some(rest) = rank.checked_sub(term(lane)) {
                rank = rest;
                lane = lane + 1;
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

struct Block<'a> {
    sum: &'a Sum,
    block: &'a [[u16; LANES]; 3],
    slices: [&'a [u16]; 3],
    scratch: &'a mut [Vec<Lanes>; 3],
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
            for &[a, b] in &sum.middle[group] {
                let a = &second[usize::from(a)].0;
                let b = &third[usize::from(b)].0;
                for lane in 0..LANES {
                    inner[lane] += u32::from(a[lane]) * u32::from(b[lane]);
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
fn gather<S: Simd>(simd: S, slice: &[u16], rows: &[u16; LANES], columns: &mut [Lanes]) {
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

    use super::{Group, Lanes};

    kernel!(
        /// The same sum, where one instruction multiplies sixteen lanes and adds them in pairs.
        #[inline(always)]
        pub fn products(
            cpu: Avx2,
            middle: &[Group],
            first: &[Lanes],
            second: &[Lanes],
            third: &[Lanes],
        ) -> u64 {
            let half = |lanes: &Lanes, half: usize| -> __m256i {
                u16x16::from_slice(cpu, &lanes.0[16 * half..][..16]).into()
            };
            let mut total = _mm256_setzero_si256();
            for group in 0..middle.len() {
                let mut inner = [_mm256_setzero_si256(); 2];
                for &[a, b] in &middle[group] {
                    let a = &second[usize::from(a)];
                    let b = &third[usize::from(b)];
                    for i in 0..2 {
                        inner[i] =
                            _mm256_add_epi32(inner[i], _mm256_madd_epi16(half(a, i), half(b, i)));
                    }
                }
                for i in 0..2 {
                    let factors =
                        _mm256_and_si256(half(&first[group], i), _mm256_set1_epi32(0xffff));
                    let high = _mm256_mul_epu32(
                        _mm256_srli_epi64::<32>(inner[i]),
                        _mm256_srli_epi64::<32>(factors),
                    );
                    total = _mm256_add_epi64(
                        total,
                        _mm256_add_epi64(high, _mm256_mul_epu32(inner[i], factors)),
                    );
                }
            }
            let [a, b, c, d] = *u64x4::simd_from(cpu, total);
            a + b + c + d
        }
    );
}
