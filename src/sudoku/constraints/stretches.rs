//! A line that can be cut into stretches of one sum.
//!
//! An automaton can say this, but for a loop it has to follow every place of the first cut at once.

use super::{Automaton, TooLarge};
use crate::sudoku::grid::digits::Digits;

#[derive(Clone, PartialEq)]
pub(crate) struct Stretches {
    pub cells: Vec<u16>,
    /// The sum of each stretch, from 1 to `LARGEST_SUM`.
    pub sum: u32,
    /// Whether a stretch may run on from the last cell to the first.
    pub is_loop: bool,
}

impl Stretches {
    /// The limit on the sum, which lets a set of partial sums be the bits of a word.
    pub const LARGEST_SUM: u32 = 63;

    /// What the first stretch may have gathered before the first cell.
    pub fn starts(&self) -> std::ops::Range<u32> {
        0..if self.is_loop { self.sum } else { 1 }
    }

    /// The partial sum after one more value, unless it overshoots. A full stretch starts again at 0.
    fn step(&self, partial: u32, value: u32) -> Option<u32> {
        (partial + value <= self.sum).then_some((partial + value) % self.sum)
    }

    pub(super) fn holds(&self, values: impl Iterator<Item = u8> + Clone) -> bool {
        self.starts().any(|start| {
            let end =
                values.clone().try_fold(start, |partial, value| self.step(partial, value.into()));
            end == Some(start)
        })
    }

    /// The next state of an automaton that follows all the starts at once. The value may be 0.
    pub fn next_state(&self, state: &StretchState, value: i32) -> Option<StretchState> {
        let mut starts = 0;
        for start in self.starts() {
            let is_alive = state.starts >> start & 1 == 1;
            let partial = (start + state.gathered) % self.sum;
            if is_alive && self.step(partial, value as u32).is_some() {
                starts |= 1 << start;
            }
        }
        let gathered = (state.gathered + value as u32) % self.sum;
        (starts != 0).then_some(StretchState { gathered, starts })
    }

    pub(super) fn automaton(
        &self,
        candidates: &[Digits],
        room: usize,
    ) -> Result<Automaton, TooLarge> {
        let step = |state: &StretchState, _, value| self.next_state(state, value);
        Automaton::new(
            (&self.cells, candidates, room),
            StretchState::FIRST,
            step,
            StretchState::is_whole,
        )
    }
}

/// A state of the automaton for a line of stretches.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct StretchState {
    /// The sum so far, modulo the sum of a stretch.
    gathered: u32,
    /// A bit for each start that has survived.
    starts: u64,
}

impl StretchState {
    pub const FIRST: Self = Self { gathered: 0, starts: u64::MAX };

    /// Whether the line may end here.
    pub fn is_whole(&self) -> bool {
        self.gathered == 0
    }
}
