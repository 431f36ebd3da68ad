//! The rules as sets of cells, with what they imply.

use std::borrow::Cow;

use fearless_simd::prelude::*;
use fearless_simd::u64x8;
use smallvec::SmallVec;

use super::MOST_HOUSES;
use crate::runtime::ones;
use crate::sudoku::constraints::Layout;
use crate::sudoku::grid::digits::{self, Digits};
use crate::sudoku::rules::Rules;

/// A set of cells.
pub(super) type Cells = u128;

/// A value with more places than this in a house is too seldom seen whole by another cell.
pub(super) const MOST_LOCKED_PLACES: u32 = 2;
/// An implied cage of more cells than this seldom strikes out enough to pay for its time.
const MOST_IMPLIED_CELLS: u32 = 4;

/// One for each inner edge of the rows and of the columns.
const MOST_LEFTOVERS: usize = 16;

/// Sets of cells with their low and their high words apart, so that eight can be examined at once.
type Halves<const N: usize> = [[u64; N]; 2];

pub(super) struct Sets<'a> {
    pub value_count: usize,
    pub all_cells: Cells,
    peers: &'a [[u64; 2]],
    houses: &'a [[u64; 2]],
    house_halves: Halves<MOST_HOUSES>,
    pub cages: Vec<Cage<'a>>,
    /// Pairs of sets of cells that hold the same values.
    leftovers: [Halves<MOST_LEFTOVERS>; 2],
    leftover_count: usize,
    pub has_implied: bool,
}

/// What the houses and the leftovers say about one value.
pub(super) struct Survey {
    /// The cells that are its only place in some house.
    pub singles: Cells,
    /// The cells of the leftovers of which one side has no place for it.
    pub left_over: Cells,
    /// A bit for each house in which it has lost its last place.
    pub empty: u64,
    /// A bit for each house in which it has lost a place, and has a few left.
    pub narrowed: u64,
}

/// Cells that differ, and hold one of some sets of values.
pub(super) struct Cage<'a> {
    pub cells: Cells,
    pub choices: Cow<'a, [Digits]>,
}

#[inline(always)]
fn joined([low, high]: [u64; 2]) -> Cells {
    Cells::from(high) << 64 | Cells::from(low)
}

#[inline(always)]
pub(super) fn members(mut cells: Cells) -> impl Iterator<Item = usize> {
    std::iter::from_fn(
        #[inline(always)]
        move || {
            if cells == 0 {
                return None;
            }
            let cell = cells.trailing_zeros() as usize;
            cells &= cells - 1;
            Some(cell)
        },
    )
}

/// The low and the high words of eight sets, from the set with the index `first` on.
#[inline(always)]
fn load_eight<S: Simd, const N: usize>(
    simd: S,
    [low, high]: &Halves<N>,
    first: usize,
) -> [u64x8<S>; 2] {
    [
        u64x8::from_slice(simd, &low[first..first + 8]),
        u64x8::from_slice(simd, &high[first..first + 8]),
    ]
}

#[inline(always)]
fn union_of_lanes<S: Simd>([low, high]: [u64x8<S>; 2]) -> Cells {
    let mut words = [0; 2];
    for lane in 0..8 {
        words[0] |= low[lane];
        words[1] |= high[lane];
    }
    joined(words)
}

fn set_of(cells: &[u16]) -> Cells {
    cells.iter().fold(0, |set, &cell| set | 1 << cell)
}

fn union(sets: &[Cells]) -> Cells {
    sets.iter().fold(0, |all, set| all | set)
}

impl Cage<'_> {
    /// The sum of its codes, if that is the same for all its choices.
    fn sum(&self) -> Option<u32> {
        let mut sums = self.choices.iter().map(|&set| ones(set).map(|bit| bit as u32 + 1).sum());
        let first = sums.next()?;
        sums.all(|sum: u32| sum == first).then_some(first)
    }
}

impl<'a> Sets<'a> {
    #[inline(always)]
    pub fn new(layout: &'a Layout) -> Self {
        let mut halves = [[0; MOST_HOUSES]; 2];
        for (index, &word) in layout.house_sets.iter().enumerate() {
            halves[index % 2][index / 2] = word;
        }
        let choices = layout.constraints.choices.iter();
        let cages = choices
            .map(|choice| Cage { cells: set_of(&choice.cells), choices: Cow::from(&choice.sets) });
        Self {
            value_count: layout.value_count,
            all_cells: (1 << layout.cell_count) - 1,
            peers: layout.peer_sets.as_chunks().0,
            houses: layout.house_sets.as_chunks().0,
            house_halves: halves,
            cages: cages.collect(),
            leftovers: [[[0; MOST_LEFTOVERS]; 2]; 2],
            leftover_count: 0,
            has_implied: false,
        }
    }

    #[inline(always)]
    pub fn peers(&self, cell: usize) -> Cells {
        joined(self.peers[cell])
    }

    #[inline(always)]
    pub fn house(&self, number: usize) -> Cells {
        joined(self.houses[number])
    }

    /// Sorts the houses by the places that a value has in them, of which it has just `lost` some.
    #[inline(always)]
    pub fn survey<S: Simd>(&self, simd: S, places: Cells, lost: Cells) -> Survey {
        let zero = u64x8::splat(simd, 0);
        let places = [u64x8::splat(simd, places as u64), u64x8::splat(simd, (places >> 64) as u64)];
        let lost = [u64x8::splat(simd, lost as u64), u64x8::splat(simd, (lost >> 64) as u64)];
        let mut singles = [zero; 2];
        let mut survey = Survey { singles: 0, left_over: 0, empty: 0, narrowed: 0 };
        for first in (0..self.houses.len()).step_by(8) {
            let [low, high] = load_eight(simd, &self.house_halves, first);
            let count = (low & places[0]).count_ones() + (high & places[1]).count_ones();
            let is_single = count.simd_eq(u64x8::splat(simd, 1));
            singles[0] = is_single.select(singles[0] | low, singles[0]);
            singles[1] = is_single.select(singles[1] | high, singles[1]);
            let has_lost = ((low & lost[0]) | (high & lost[1])).simd_ne(zero);
            let has_few = count.simd_le(u64x8::splat(simd, MOST_LOCKED_PLACES.into()));
            survey.empty |= (has_lost & count.simd_eq(zero)).to_bitmask() << first;
            survey.narrowed |= (has_lost & has_few & !is_single).to_bitmask() << first;
        }
        survey.singles = union_of_lanes([singles[0] & places[0], singles[1] & places[1]]);
        if self.leftover_count > 0 {
            let mut struck = [zero; 2];
            for first in (0..MOST_LEFTOVERS).step_by(8) {
                let one = load_eight(simd, &self.leftovers[0], first);
                let other = load_eight(simd, &self.leftovers[1], first);
                let is_absent = ((one[0] & places[0]) | (one[1] & places[1])).simd_eq(zero)
                    | ((other[0] & places[0]) | (other[1] & places[1])).simd_eq(zero);
                for half in 0..2 {
                    struck[half] =
                        is_absent.select(struck[half] | one[half] | other[half], struck[half]);
                }
            }
            survey.left_over = union_of_lanes(struck);
        }
        survey
    }

    /// The cells that see all of these cells.
    #[inline(always)]
    pub fn seeing_all(&self, cells: Cells) -> Cells {
        let mut seeing = Cells::MAX;
        for cell in members(cells) {
            seeing &= self.peers(cell);
        }
        seeing
    }

    /// Adds the law of leftovers, and the cages that follow from the sums of whole houses.
    pub fn add_implied(&mut self, rules: &Rules) {
        self.has_implied = true;
        let layout = rules.layout();
        // Between boxes and lines, locked candidates say as much as the leftovers.
        let has_boxes = rules.box_shape().is_some();
        if has_boxes && self.cages.is_empty() {
            return;
        }
        let as_sets = |houses: &[Vec<u16>]| {
            SmallVec::<[Cells; 9]>::from_iter(houses.iter().map(|cells| set_of(cells)))
        };
        let regions = as_sets(layout.regions().unwrap_or_default());
        let mut blocks = Vec::new();
        for lines in layout.lines().map(as_sets) {
            if !has_boxes {
                self.add_leftovers(&lines, regions.clone());
            }
            if !self.cages.is_empty() {
                blocks.extend((1..lines.len()).flat_map(|length| lines.windows(length)).map(union));
            }
        }
        if self.cages.is_empty() {
            return;
        }
        blocks.extend((layout.line_houses..self.houses.len()).map(|number| self.house(number)));
        for (index, &region) in regions.iter().enumerate() {
            blocks.extend(regions[..index].iter().map(|earlier| region | earlier));
        }
        self.add_innies_and_outies(&blocks);
    }

    /// Take a run of lines from an edge, and as many regions. The cells that are only in the lines hold the same
    /// values as the cells that are only in the regions.
    fn add_leftovers(&mut self, lines: &[Cells], mut regions: SmallVec<[Cells; 9]>) {
        for length in 1..regions.len().min(1 + MOST_LEFTOVERS / 2) {
            let run = union(&lines[..length]);
            regions.sort_unstable_by_key(|region| (region & !run).count_ones());
            let block = union(&regions[..length]);
            if (1..=self.value_count).contains(&((run & !block).count_ones() as usize)) {
                for (halves, cells) in self.leftovers.iter_mut().zip([run & !block, block & !run]) {
                    halves[0][self.leftover_count] = cells as u64;
                    halves[1][self.leftover_count] = (cells >> 64) as u64;
                }
                self.leftover_count += 1;
            }
        }
    }

    /// Each block is some houses that do not overlap, so its sum is known. That gives the sum of what is left of it
    /// without the cages inside it, and of what sticks out of the cages that cover it.
    fn add_innies_and_outies(&mut self, blocks: &[Cells]) {
        let mut taken = 0;
        let mut sums = Vec::new();
        for cage in &self.cages {
            if let Some(sum) = cage.sum().filter(|_| cage.cells & taken == 0) {
                taken |= cage.cells;
                sums.push((cage.cells, sum as i32));
            }
        }
        for &block in blocks {
            let total = block.count_ones() as i32 * (self.value_count as i32 + 1) / 2;
            let mut innies = block;
            let mut sum_of_innies = total;
            let mut covered = 0;
            let mut sum_of_outies = -total;
            for &(cells, sum) in sums.iter().filter(|(cells, _)| cells & block != 0) {
                covered |= cells;
                sum_of_outies += sum;
                if cells & !block == 0 {
                    innies &= !cells;
                    sum_of_innies -= sum;
                }
            }
            self.offer_cage(innies, sum_of_innies);
            if block & !covered == 0 {
                self.offer_cage(covered & !block, sum_of_outies);
            }
        }
    }

    /// Adds a cage if it is small and new, and its cells all differ.
    fn offer_cage(&mut self, cells: Cells, sum: i32) {
        let count = cells.count_ones();
        if (1..=MOST_IMPLIED_CELLS).contains(&count)
            && members(cells).all(|cell| cells & !self.peers(cell) == 1 << cell)
            && self.cages.iter().all(|cage| cage.cells != cells)
        {
            // No set has the sum 0.
            let choices =
                digits::with_sum(self.value_count, count as usize, sum.max(0) as u32, usize::MAX);
            self.cages.push(Cage { cells, choices: choices.into() });
        }
    }
}
