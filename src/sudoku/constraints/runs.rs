//! A cell counts how far some arms run with the value of their origin, as far as a region reaches.

use super::{Automaton, TooLarge};
use crate::sudoku::grid::digits::Digits;

#[derive(Clone, PartialEq)]
pub(crate) struct Runs {
    /// The origin, the cells of each arm without the origin, and last the counter.
    pub cells: Vec<u16>,
    pub arm_lengths: Vec<usize>,
    /// The lengths of the runs add up to the counter's code plus this.
    pub excess: i32,
}

impl Runs {
    pub fn origin(&self) -> u16 {
        self.cells[0]
    }

    pub fn counter(&self) -> u16 {
        self.cells[self.cells.len() - 1]
    }

    pub fn arms(&self) -> Vec<&[u16]> {
        let mut rest = &self.cells[1..];
        self.arm_lengths.iter().filter_map(|&length| rest.split_off(..length)).collect()
    }

    pub(super) fn holds(&self, values: &[u8]) -> bool {
        let value = |cell: u16| values[usize::from(cell)];
        let run = |arm: &[u16]| {
            arm.iter().take_while(|&&cell| value(cell) == value(self.origin())).count()
        };
        let total: usize = self.arms().into_iter().map(run).sum();
        total as i32 == i32::from(value(self.counter())) + self.excess
    }

    /// An automaton whose state is the origin's value, the total so far, and whether the run goes on.
    pub(super) fn automaton(
        &self,
        candidates: &[Digits],
        room: usize,
    ) -> Result<Automaton, TooLarge> {
        let mut starts_an_arm = vec![false];
        for &length in &self.arm_lengths {
            starts_an_arm.extend((0..length).map(|step| step == 0));
        }
        let step =
            |&(origin, total, is_running): &(i32, i32, bool), position: usize, value: i32| {
                if position == 0 {
                    return Some((value, 0, false));
                }
                let Some(&is_start) = starts_an_arm.get(position) else {
                    return (total == value + self.excess).then_some((0, 0, false));
                };
                let goes_on = (is_start || is_running) && value == origin;
                Some((origin, total + i32::from(goes_on), goes_on))
            };
        Automaton::new((&self.cells, candidates, room), (0, 0, false), step, |_| true)
    }

    pub(super) fn words(&self) -> Vec<u64> {
        let lengths = self.arm_lengths.iter().map(|&length| length as u64);
        lengths.chain([i64::from(self.excess) as u64]).collect()
    }
}
