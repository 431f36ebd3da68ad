//! A connected area, by flooding from one of its members. Each bit of a lane is a flood of its own.

use fearless_simd::prelude::*;

use super::lanes::Lanes;
use super::pass::Pass;
use crate::sudoku::constraints::Connected;

/// Where two rows of the scratch space start, each with a place for every cell.
#[derive(Clone, Copy)]
pub(super) struct Flood {
    /// The floods that may enter the cell.
    pub open: usize,
    /// The floods that have reached it.
    pub reached: usize,
}

impl<S: Simd, V: Lanes<S>> Pass<'_, S, V> {
    /// The union of a row of the scratch space over the neighbours of a cell.
    #[inline(always)]
    pub fn around(&self, row: usize, [up, left, right, down]: [u16; 4]) -> V {
        self.read_scratch(row + usize::from(up))
            | self.read_scratch(row + usize::from(left))
            | self.read_scratch(row + usize::from(right))
            | self.read_scratch(row + usize::from(down))
    }

    /// Lets the floods spread as far as they can, in sweeps that go forward and back in turn.
    #[inline(always)]
    pub fn spread(&mut self, Flood { open, reached }: Flood, neighbours: &[[u16; 4]]) {
        let count = neighbours.len();
        for sweep in 0.. {
            let mut gained = self.zero;
            for step in 0..count {
                let position = if sweep % 2 == 0 { step } else { count - 1 - step };
                let before = self.read_scratch(reached + position);
                let entering =
                    self.around(reached, neighbours[position]) & self.read_scratch(open + position);
                gained |= entering & !before;
                self.write_scratch(reached + position, before | entering);
            }
            if !gained.is_some().any_true() {
                return;
            }
        }
    }

    /// Strikes the values from the cells that the area cannot reach, and gives them to the cells without
    /// which it would fall apart.
    #[inline(always)]
    pub fn connected(&mut self, area: &Connected) -> V::Mask {
        let Connected { cells, neighbours, .. } = area;
        let count = cells.len();
        let values = self.splat(area.values);
        let flood = Flood { open: 0, reached: count };

        // Flood number `bit` leaves out one cell, except the last flood, which leaves out none.
        let left_out_at_once = V::BITS as usize - 1;
        let whole_flood = self.splat(1 << left_out_at_once);
        let mut failed = self.no_lanes();
        for first_left_out in (0..count).step_by(left_out_at_once) {
            let left_out = first_left_out..count.min(first_left_out + left_out_at_once);
            let has_member = self.seed_floods(area, flood);
            for position in left_out.clone() {
                let others = !self.splat(1 << (position - first_left_out));
                self.write_scratch(
                    flood.open + position,
                    self.read_scratch(flood.open + position) & others,
                );
            }
            self.spread(flood, neighbours);

            let mut broken_floods = self.zero;
            for position in 0..count {
                let reached = self.read_scratch(flood.reached + position);
                let is_member = (self.candidates(cells[position]) & !values).is_empty();
                broken_floods |= (!reached).only_if(is_member);
                let is_cut_off = has_member & (reached & whole_flood).is_empty();
                failed |= self.keep(cells[position], !values.only_if(is_cut_off));
            }
            for position in left_out {
                let is_needed =
                    (broken_floods & self.splat(1 << (position - first_left_out))).is_some();
                self.keep(cells[position], is_needed.select(values, self.all_values));
            }
        }
        failed | self.count_members(area)
    }

    /// Opens the cells that may be members, and starts every flood at the first cell that is one. Returns the
    /// lanes that have such a cell.
    #[inline(always)]
    fn seed_floods(&mut self, area: &Connected, flood: Flood) -> V::Mask {
        let values = self.splat(area.values);
        let mut has_member = self.no_lanes();
        for position in 0..area.cells.len() {
            let candidates = self.candidates(area.cells[position]);
            let is_member = (candidates & !values).is_empty();
            self.write_scratch(
                flood.open + position,
                (!self.zero).only_if((candidates & values).is_some()),
            );
            self.write_scratch(
                flood.reached + position,
                (!self.zero).only_if(is_member & !has_member),
            );
            has_member |= is_member;
        }
        has_member
    }

    /// Keeps the number of members above 0, or at the size of the area if that is given.
    #[inline(always)]
    fn count_members(&mut self, area: &Connected) -> V::Mask {
        let one = self.splat(1);
        let values = self.splat(area.values);
        let mut fewest = self.zero;
        let mut most = self.zero;
        for &cell in &area.cells {
            let candidates = self.candidates(cell);
            fewest += one.only_if((candidates & !values).is_empty());
            most += one.only_if((candidates & values).is_some());
        }
        let Some(size) = area.size else { return most.is_empty() };
        let size = self.splat(size as u64);
        let kept = fewest
            .simd_eq(size)
            .select(!values, most.simd_eq(size).select(values, self.all_values));
        for &cell in &area.cells {
            let candidates = self.candidates(cell);
            let is_open = (candidates & values).is_some() & (candidates & !values).is_some();
            self.set(cell, is_open.select(candidates & kept, candidates));
        }
        fewest.simd_gt(size) | most.simd_lt(size)
    }
}
