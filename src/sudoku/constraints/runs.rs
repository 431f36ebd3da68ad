//! A cell counts the *runs* of some arms: in each arm, the first cells that have the value of the origin.
//! On the labels of a partition, that is how far the origin's region reaches.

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

/// A state of the automaton.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct State {
    /// The value of the origin.
    origin: i32,
    /// The lengths of the runs so far.
    total: i32,
    /// Whether the last cell was part of a run.
    is_running: bool,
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

    pub(super) fn automaton(
        &self,
        candidates: &[Digits],
        room: usize,
    ) -> Result<Automaton, TooLarge> {
        let mut starts_an_arm = vec![false];
        for &length in &self.arm_lengths {
            starts_an_arm.extend((0..length).map(|step| step == 0));
        }
        let step = |&State { origin, total, is_running }: &State, position: usize, value: i32| {
            if position == 0 {
                return Some(State { origin: value, ..State::default() });
            }
            let Some(&is_start) = starts_an_arm.get(position) else {
                // This cell is the counter.
                return (total == value + self.excess).then_some(State::default());
            };
            let is_running = (is_start || is_running) && value == origin;
            Some(State { origin, total: total + i32::from(is_running), is_running })
        };
        Automaton::new((&self.cells, candidates, room), State::default(), step, |_| true)
    }

    pub(super) fn words(&self) -> Vec<u64> {
        let lengths = self.arm_lengths.iter().map(|&length| length as u64);
        lengths.chain([i64::from(self.excess) as u64]).collect()
    }
}
