//! Regions that the solver must find. A label is a bit, so each step serves all regions at once.
//!
//! A region that cannot be completed is struck from all cells. That empties its own cells, which are then
//! the ones to blame.

use fearless_simd::prelude::*;

use super::connected::Flood;
use super::lanes::Lanes;
use super::pass::{Labelling, Pass};
use crate::sudoku::constraints::Partition;
use crate::sudoku::grid::digits;

/// Where each row of the scratch space starts.
#[derive(Clone, Copy)]
struct Rows {
    /// For each cell, its label if that is known.
    known: usize,
    /// For each cell, the regions that have reached it.
    reached: usize,
    /// For each cell, the regions that reach it in the next step.
    entering: usize,
    /// For each value, some regions.
    by_value: usize,
    /// For each number from 0, the regions that lack more cells than that.
    lacking: usize,
}

impl Rows {
    fn new(cells: usize, value_count: usize) -> Self {
        Self {
            known: 0,
            reached: cells,
            entering: 2 * cells,
            by_value: 3 * cells,
            lacking: 3 * cells + value_count,
        }
    }
}

/// The slots of scratch space that the propagator needs.
pub(super) fn scratch(partition: &Partition, value_count: usize) -> usize {
    Rows::new(partition.neighbours.len(), value_count).lacking + partition.size
}

/// The known cell of each region from which the region is grown.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Seed {
    First,
    Last,
}

impl<S: Simd, V: Lanes<S>> Pass<'_, S, V> {
    #[inline(always)]
    pub fn partition(&mut self, partition: &Partition) -> V::Mask {
        let rows = Rows::new(partition.neighbours.len(), self.value_count);
        if self.labelling == Labelling::InOrder {
            self.order_labels(partition.labels());
        }
        let begun = self.note_known_labels(partition, rows);
        let mut impossible = self.separate_equal_values(partition, rows);
        impossible |= self.count_lacking_cells(partition, rows);
        for seed in [Seed::First, Seed::Last] {
            self.grow_regions(partition, rows, seed, begun);
        }
        impossible |= self.fill_tight_regions(partition);
        if partition.size == self.value_count {
            impossible |= self.place_each_value(partition);
        }
        for &cell in partition.labels() {
            self.keep(cell, !impossible);
        }
        if self.labelling == Labelling::AsGuessed {
            self.begin_a_region(partition.labels());
        }
        self.suggest_neighbours(partition, rows);
        (impossible & !begun).is_some()
    }

    /// Gives an unused label to the first cell that no region can reach. Which one it is makes no difference, and the
    /// new region then shows whether it has room.
    #[inline(always)]
    fn begin_a_region(&mut self, labels: &[u16]) {
        let mut used = self.zero;
        for &cell in labels {
            used |= self.candidates(cell).if_single();
        }
        let mut is_done = self.no_lanes();
        for &cell in labels {
            let regions = self.candidates(cell);
            let begins = (regions & used).is_empty() & !is_done;
            self.set(cell, begins.select(regions.lowest(), regions));
            is_done |= begins;
        }
    }

    /// Joining the region of a neighbour is a good guess.
    #[inline(always)]
    fn suggest_neighbours(&mut self, partition: &Partition, rows: Rows) {
        let labels = partition.labels();
        for position in 0..labels.len() {
            self.suggest(labels[position], self.around(rows.known, partition.neighbours[position]));
        }
    }

    /// A label comes only after the one below it has.
    #[inline(always)]
    fn order_labels(&mut self, labels: &[u16]) {
        let mut earlier = self.zero;
        for &cell in labels {
            self.keep(cell, earlier << 1 | self.splat(1));
            earlier |= self.candidates(cell);
        }
    }

    /// Fills the row of known labels, and returns the regions that have a known cell.
    #[inline(always)]
    fn note_known_labels(&mut self, partition: &Partition, rows: Rows) -> V {
        let labels = partition.labels();
        let mut begun = self.zero;
        for position in 0..labels.len() {
            let known = self.candidates(labels[position]).if_single();
            self.write_scratch(rows.known + position, known);
            begun |= known;
        }
        begun
    }

    /// Keeps a value out of a region that has it. Returns the regions that have a value twice.
    #[inline(always)]
    fn separate_equal_values(&mut self, partition: &Partition, rows: Rows) -> V {
        let grid = partition.grid();
        let labels = partition.labels();
        let mut repeating = self.zero;
        for bit in 0..self.value_count {
            let value = self.splat(1 << bit);
            let mut holding = self.zero;
            for position in 0..grid.len() {
                let has_value = self.candidates(grid[position]).simd_eq(value);
                let region = self.read_scratch(rows.known + position).only_if(has_value);
                repeating |= holding & region;
                holding |= region;
            }
            self.write_scratch(rows.by_value + bit, !holding);
        }
        for position in 0..grid.len() {
            let values = self.candidates(grid[position]);
            let regions = self.candidates(labels[position]);
            let mut kept_values = self.zero;
            let mut kept_regions = self.zero;
            let mut value = self.splat(1);
            for bit in 0..self.value_count {
                let lacking_it = (regions & self.read_scratch(rows.by_value + bit))
                    .only_if((values & value).is_some());
                kept_regions |= lacking_it;
                kept_values |= value.only_if(lacking_it.is_some());
                value += value;
            }
            // A cell with a known value and region is the very cell that holds the value there.
            let is_settled = (values.without_lowest() | regions.without_lowest()).is_empty();
            self.set(grid[position], is_settled.select(values, kept_values));
            self.set(labels[position], is_settled.select(regions, kept_regions));
        }
        repeating
    }

    /// Fills the row of the regions that lack cells. Returns the regions that have too many.
    #[inline(always)]
    fn count_lacking_cells(&mut self, partition: &Partition, rows: Rows) -> V {
        let one = self.splat(1);
        for number in 0..partition.size {
            self.write_scratch(rows.lacking + number, self.zero);
        }
        let mut overfull = self.zero;
        for bit in 0..partition.region_count() {
            let region = self.splat(1 << bit);
            let mut known = self.zero;
            for position in 0..partition.neighbours.len() {
                known += one.only_if(self.read_scratch(rows.known + position).simd_eq(region));
            }
            overfull |= region.only_if(known.simd_gt(self.splat(partition.size as u64)));
            for number in 0..partition.size {
                let lacks_more = known.simd_lt(self.splat((partition.size - number) as u64));
                self.add_to_scratch(rows.lacking + number, region.only_if(lacks_more));
            }
        }
        overfull
    }

    /// Grows each region from one of its known cells, by as many further cells as it lacks, and strikes it
    /// from the cells that it does not reach. Its known cells cost nothing on the way.
    #[inline(always)]
    fn grow_regions(&mut self, partition: &Partition, rows: Rows, seed: Seed, begun: V) {
        let labels = partition.labels();
        let count = labels.len();
        let mut seeded = self.zero;
        for step in 0..count {
            let position = if seed == Seed::First { step } else { count - 1 - step };
            let known = self.read_scratch(rows.known + position);
            self.write_scratch(rows.reached + position, known & !seeded);
            seeded |= known;
        }
        let through_known_cells = Flood { open: rows.known, reached: rows.reached };
        self.spread(through_known_cells, &partition.neighbours);
        for added in 0..partition.size - 1 {
            let growing = self.read_scratch(rows.lacking + added) & begun;
            if !growing.is_some().any_true() {
                break;
            }
            let with_one_way = self.step_outwards(partition, rows, growing);
            for position in 0..count {
                let entering = self.read_scratch(rows.entering + position);
                self.add_to_scratch(rows.reached + position, entering);
                if added == 0 {
                    self.force(labels[position], entering & with_one_way);
                }
            }
            self.spread(through_known_cells, &partition.neighbours);
        }
        for position in 0..count {
            self.keep(labels[position], self.read_scratch(rows.reached + position) | !begun);
        }
    }

    /// Finds the cells that the `growing` regions enter next. Returns the regions that enter just one.
    #[inline(always)]
    fn step_outwards(&mut self, partition: &Partition, rows: Rows, growing: V) -> V {
        let labels = partition.labels();
        let mut once = self.zero;
        let mut twice = self.zero;
        for position in 0..labels.len() {
            let beside = self.around(rows.reached, partition.neighbours[position]);
            let is_new = !self.read_scratch(rows.reached + position);
            let entering = beside & is_new & growing & self.candidates(labels[position]);
            self.write_scratch(rows.entering + position, entering);
            twice |= once & entering;
            once |= entering;
        }
        once & !twice
    }

    /// Gives a cell the one candidate in `forced`, in the lanes where that has any. Two leave it none.
    #[inline(always)]
    fn force(&mut self, cell: u16, forced: V) {
        self.keep(cell, forced.is_some().select(forced.if_single(), self.all_values));
    }

    /// Gives a region all the cells that may be in it, if it needs them all. Returns the regions for which
    /// there are too few.
    #[inline(always)]
    fn fill_tight_regions(&mut self, partition: &Partition) -> V {
        let size = self.splat(partition.size as u64);
        let mut tight = self.zero;
        let mut short = self.zero;
        for bit in 0..partition.region_count() {
            let region = self.splat(1 << bit);
            let mut places = self.zero;
            for &cell in partition.labels() {
                places += self.splat(1).only_if((self.candidates(cell) & region).is_some());
            }
            tight |= region.only_if(places.simd_eq(size));
            short |= region.only_if(places.simd_lt(size));
        }
        for &cell in partition.labels() {
            self.force(cell, self.candidates(cell) & tight);
        }
        short
    }

    /// Places the hidden singles of regions that hold every value. Returns the regions in which some value
    /// has no place.
    #[inline(always)]
    fn place_each_value(&mut self, partition: &Partition) -> V {
        let grid = partition.grid();
        let labels = partition.labels();
        let mut without_a_place = self.zero;
        for bit in 0..self.value_count {
            let value = self.splat(1 << bit);
            let mut once = self.zero;
            let mut twice = self.zero;
            for position in 0..grid.len() {
                let has_value = (self.candidates(grid[position]) & value).is_some();
                let regions = self.candidates(labels[position]).only_if(has_value);
                twice |= once & regions;
                once |= regions;
            }
            without_a_place |= !once;
            for position in 0..grid.len() {
                let values = self.candidates(grid[position]);
                let forced = (self.candidates(labels[position]) & !twice)
                    .only_if((values & value).is_some());
                self.set(grid[position], forced.is_some().select(value, values));
                self.force(labels[position], forced);
            }
        }
        without_a_place & self.splat(digits::all(partition.region_count()))
    }
}
