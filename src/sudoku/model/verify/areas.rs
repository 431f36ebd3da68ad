//! The definitions of the rules on areas that the solver must find.

use super::Claim;
use super::figures::all_differ;
use crate::sudoku::grid::Cell;
use crate::sudoku::rules::Rules;

/// Whether there are some cells, and each can be reached from the others over shared edges.
fn is_one_area(cells: &[Cell]) -> bool {
    let mut unreached = cells.to_vec();
    let mut open = Vec::from_iter(unreached.pop());
    while let Some(cell) = open.pop() {
        open.extend(unreached.extract_if(.., |other| cell.touches(*other)));
    }
    !cells.is_empty() && unreached.is_empty()
}

impl Claim<'_> {
    pub(super) fn has_one_area(&self, cells: &[Cell], values: &[u8], size: Option<u16>) -> bool {
        let members = Vec::from_iter(
            cells.iter().copied().filter(|&cell| values.contains(&self.value(cell))),
        );
        is_one_area(&members) && size.is_none_or(|size| members.len() == usize::from(size))
    }

    /// Whether the labels, in the order in which they first come, name connected regions without repeats.
    pub(super) fn has_regions(&self, labels: &[Cell], size: usize) -> bool {
        let mut unnamed = Vec::from_iter(self.cells().zip(self.values_along(labels)));
        for label in self.geometry().values().map(i64::from) {
            let Some(&(_, first_label)) = unnamed.first() else { break };
            let region = Vec::from_iter(
                unnamed.extract_if(.., |(_, held)| *held == label).map(|(cell, _)| cell),
            );
            let is_region = region.len() == size
                && is_one_area(&region)
                && all_differ(&self.values_along(&region));
            if first_label != label || !is_region {
                return false;
            }
        }
        unnamed.is_empty()
    }

    fn are_in_one_region(&self, first: Cell, second: Cell, rules: &Rules) -> bool {
        let labels = rules.plan().region_labels().unwrap_or_default();
        let label_of = |cell| self.geometry().index(cell).map(|index| self.value(labels[index]));
        label_of(first) == label_of(second)
    }

    /// How many of the cells are in the region of the first.
    pub(super) fn cells_in_region(&self, cells: &[Cell], rules: &Rules) -> i64 {
        cells.iter().filter(|&&cell| self.are_in_one_region(cells[0], cell, rules)).count() as i64
    }

    /// The first cell, and of each arm after it the cells up to the first in another region.
    pub(super) fn cells_in_sight(&self, cells: &[Cell], arm_lengths: &[u16], rules: &Rules) -> i64 {
        let mut seen = 1;
        let mut start = 1;
        for &length in arm_lengths {
            let arm = &cells[start..start + usize::from(length)];
            seen += arm
                .iter()
                .take_while(|&&cell| self.are_in_one_region(cells[0], cell, rules))
                .count();
            start += arm.len();
        }
        seen as i64
    }
}
