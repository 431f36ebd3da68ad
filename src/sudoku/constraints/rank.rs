//! The rank of a line of a Latin square, among its rows and columns read from either end.
//!
//! Each value starts one line from each of the four edges. So a rank fixes the first value, and how many
//! of the other three lines with that first value are smaller.

use std::cmp::Ordering;

use super::{Automaton, TooLarge};
use crate::sudoku::grid::digits::Digits;

#[derive(Clone, PartialEq)]
pub(crate) struct Rank {
    /// All cells of the grid.
    pub cells: Vec<u16>,
    pub line: Vec<u16>,
    /// The lines from each of the other three edges.
    pub rivals: Vec<Vec<Vec<u16>>>,
    /// The first value of the line, which its cell allows alone.
    pub first: u8,
    /// How many rivals that start with that value are smaller than the line.
    pub smaller: usize,
    /// Whether a rival may equal the line.
    pub allows_ties: bool,
}

/// How far the comparison with one rival has come.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Comparison {
    /// It is over, or the rival starts with another value.
    Settled,
    EqualSoFar,
    /// The rival has this value where the line is read next.
    Pending(i32),
}

impl Rank {
    pub(super) fn holds(&self, values: &[u8]) -> bool {
        let value = |&cell: &u16| values[usize::from(cell)];
        let mut smaller = 0;
        for rival in self.rivals.iter().flatten().filter(|rival| value(&rival[0]) == self.first) {
            match rival.iter().map(value).cmp(self.line.iter().map(value)) {
                Ordering::Less => smaller += 1,
                Ordering::Equal if !self.allows_ties => return false,
                Ordering::Equal | Ordering::Greater => {}
            }
        }
        smaller == self.smaller
    }

    /// An automaton that reads the first cell of each rival, and then its other cells in turn with those of
    /// the line. Its state has the number of smaller rivals so far.
    pub(super) fn automaton(
        &self,
        candidates: &[Digits],
        room: usize,
    ) -> Result<Automaton, TooLarge> {
        use Comparison::*;
        let mut cells = Vec::new();
        for rival in self.rivals.iter().flatten() {
            cells.push(rival[0]);
            cells.extend(rival.iter().zip(&self.line).skip(1).flat_map(|(&a, &b)| [a, b]));
        }
        let cells_per_rival = 2 * self.line.len() - 1;
        let is_barred_tie = |comparison| comparison == EqualSoFar && !self.allows_ties;
        let step = |&(smaller, comparison): &(usize, Comparison), position: usize, value: i32| {
            if position.is_multiple_of(cells_per_rival) {
                let next = if value == i32::from(self.first) { EqualSoFar } else { Settled };
                return (!is_barred_tie(comparison)).then_some((smaller, next));
            }
            match comparison {
                EqualSoFar => Some((smaller, Pending(value))),
                Pending(of_rival) if of_rival == value => Some((smaller, EqualSoFar)),
                Pending(of_rival) if of_rival < value => {
                    (smaller < self.smaller).then_some((smaller + 1, Settled))
                }
                Pending(_) | Settled => Some((smaller, Settled)),
            }
        };
        let accepts =
            |&(smaller, comparison): &_| smaller == self.smaller && !is_barred_tie(comparison);
        Automaton::new((&cells, candidates, room), (0, Settled), step, accepts)
    }

    pub(super) fn words(&self) -> Vec<u64> {
        let numbers = [self.first.into(), self.smaller as u64, self.allows_ties.into()];
        self.line.iter().map(|&cell| cell.into()).chain(numbers).collect()
    }
}
