//! Regions that the solver must find: the grid splits into connected regions of one size, in each of which
//! no value repeats.
//!
//! Each cell of the grid has an extra cell that holds the *label* of its region. The labels first come in
//! ascending order, so that a partition is one solution.

use super::connected::{Connected, Neighbours};
use super::{Automaton, TooLarge};
use crate::sudoku::grid::digits::{self, Digits};

#[derive(Clone, PartialEq)]
pub(crate) struct Partition {
    /// The cells of the grid, and then the cells of their labels.
    pub cells: Vec<u16>,
    pub neighbours: Neighbours,
    /// The cells of a region.
    pub size: usize,
}

impl Partition {
    pub fn grid(&self) -> &[u16] {
        &self.cells[..self.neighbours.len()]
    }

    pub fn labels(&self) -> &[u16] {
        &self.cells[self.neighbours.len()..]
    }

    pub fn region_count(&self) -> usize {
        self.neighbours.len() / self.size
    }

    fn region(&self, label: u8) -> Connected {
        Connected {
            cells: self.labels().to_vec(),
            neighbours: self.neighbours.clone(),
            values: digits::only(label),
            size: Some(self.size),
        }
    }

    pub(super) fn holds(&self, values: &[u8]) -> bool {
        // For each label so far, the values in its region.
        let mut held: Vec<Digits> = Vec::new();
        for (&cell, &label_cell) in self.grid().iter().zip(self.labels()) {
            let label = usize::from(values[usize::from(label_cell)]);
            let value = digits::only(values[usize::from(cell)]);
            if label == held.len() + 1 {
                held.push(0);
            }
            match held.get_mut(label - 1) {
                Some(set) if *set & value == 0 => *set |= value,
                _ => return false,
            }
        }
        (1..=self.region_count() as u8).all(|label| self.region(label).holds(values))
    }

    /// An automaton for the order of the labels. The regions themselves are options in the matrix.
    pub(super) fn order_of_labels(
        &self,
        candidates: &[Digits],
        room: usize,
    ) -> Result<Automaton, TooLarge> {
        let in_order =
            |&greatest: &i32, _, label: i32| (label <= greatest + 1).then_some(greatest.max(label));
        Automaton::new((self.labels(), candidates, room), 0, in_order, |_| true)
    }
}
