//! Removes clues from many standard puzzles in step, so that their searches fill the lanes.
//!
//! Whether a clue can go is a fact about the puzzle, so the results are those of one at a time.

use super::probe::Probe;
use super::symmetry::Orbit;
use crate::runtime::{Budget, Halt};
use crate::sudoku::drive::Config;
use crate::sudoku::engine::Engine;
use crate::sudoku::engines::lanes::{self, End, Request, Start};
use crate::sudoku::grid::nine::{ALL, Cells, HOUSES, PEERS, cells_of, houses_of};
use crate::sudoku::model::Puzzle;

/// With fewer puzzles than this, too many lanes idle for them to beat `bands`.
pub(super) const FEWEST_TOGETHER: usize = 32;
/// Each step waits for its slowest search. With this many that costs little, and they stay in the cache.
pub(super) const MOST_TOGETHER: usize = 1024;

static HOUSES_OF: [[u8; 3]; 81] = {
    let mut houses = [[0; 3]; 81];
    let mut index = 0;
    while index < 3 * 81 {
        houses[index / 3][index % 3] = houses_of(index / 3)[index % 3].0 as u8;
        index += 1;
    }
    houses
};

/// A puzzle with one solution, on its way down.
pub(super) struct Dig<'a> {
    pub puzzle: &'a mut Puzzle,
    /// The sets of clues that go together, and the numbers of those to try, in order.
    orbits: &'a [Orbit],
    untried: &'a [usize],
    /// How many more clues may go.
    spare: usize,
    sets: [u16; 81],
    /// The givens of each digit.
    holding: [Cells; 9],
    filled: Cells,
    /// The digits that are given in each house.
    in_house: [u16; 27],
    pub nodes: u64,
}

impl<'a> Dig<'a> {
    /// Whether the lanes may take this puzzle.
    pub fn suits(config: &Config, puzzle: &Puzzle) -> bool {
        config.engine == Engine::Auto
            && !config.is_raw
            && puzzle.is_standard()
            && !puzzle.has_marks()
    }

    /// It keeps at least `fewest` clues.
    pub fn new(
        puzzle: &'a mut Puzzle,
        orbits: &'a [Orbit],
        untried: &'a [usize],
        fewest: usize,
    ) -> Self {
        let spare = puzzle.givens.filled().saturating_sub(fewest);
        let sets = [ALL; 81];
        let holding = [0; 9];
        let in_house = [0; 27];
        let mut dig =
            Self { puzzle, orbits, untried, spare, sets, holding, filled: 0, in_house, nodes: 0 };
        for cell in 0..81 {
            if let Some(digit) = dig.puzzle.givens.values[cell].checked_sub(1) {
                dig.sets[cell] = 1 << digit;
                dig.toggle(cell);
            }
        }
        dig
    }

    /// Removes clues until it comes to some that take a search.
    fn next_doubtful(&mut self) -> Option<&'a Orbit> {
        while let Some(&number) = self.untried.split_off_first() {
            let orbit = &self.orbits[number];
            if orbit.len() > self.spare {
                continue;
            }
            orbit.iter().for_each(|&cell| self.toggle(cell));
            if !orbit.iter().all(|&cell| self.is_single(cell)) {
                return Some(orbit);
            }
            self.settle(orbit, true);
        }
        None
    }

    /// Removes the clues in doubt, or counts them as givens again.
    fn settle(&mut self, orbit: &Orbit, can_go: bool) {
        for &cell in orbit {
            if can_go {
                self.sets[cell] = ALL;
                self.puzzle.givens.values[cell] = 0;
                self.spare -= 1;
            } else {
                self.toggle(cell);
            }
        }
    }

    /// Adds a clue to the account of the givens, or takes it out while it is in doubt.
    #[inline]
    fn toggle(&mut self, cell: usize) {
        self.holding[self.sets[cell].trailing_zeros() as usize] ^= 1 << cell;
        self.filled ^= 1 << cell;
        for house in HOUSES_OF[cell] {
            self.in_house[usize::from(house)] ^= self.sets[cell];
        }
    }

    /// Whether a clue in doubt is a naked or a hidden single of the givens.
    #[inline]
    fn is_single(&self, cell: usize) -> bool {
        let houses = HOUSES_OF[cell].map(usize::from);
        if houses.iter().fold(self.sets[cell], |seen, &house| seen | self.in_house[house]) == ALL {
            return true;
        }
        let twins = self.holding[self.sets[cell].trailing_zeros() as usize];
        let closed = cells_of(twins).fold(self.filled, |closed, twin| closed | PEERS[twin]);
        houses.iter().any(|&house| HOUSES[house] & !closed == 1 << cell)
    }
}

impl Probe<'_> {
    /// Tries all the clues of each.
    pub fn dig_together(&mut self, digs: &mut [Dig<'_>]) -> Result<(), Halt> {
        // A search is short, or given up, so the meter is asked only between the steps.
        let level = self.config.settings.vector;
        let budget = &Budget::new();
        let request = Request { level, limit: 1, keep: 0, budget };
        let mut doubts = Vec::new();
        let mut rivals = Vec::<[u16; 81]>::new();
        loop {
            rivals.clear();
            for (number, dig) in digs.iter_mut().enumerate() {
                let Some(orbit) = dig.next_doubtful() else { continue };
                doubts.push((number, orbit));
                // Another solution would differ in one of these cells.
                for &cell in orbit {
                    // A copy that is changed before it is moved stalls the processor.
                    let last = rivals.len();
                    rivals.extend_from_slice(std::slice::from_ref(&dig.sets));
                    orbit.iter().for_each(|&other| rivals[last][other] = ALL);
                    rivals[last][cell] = ALL ^ dig.sets[cell];
                }
            }
            if doubts.is_empty() {
                return Ok(());
            }
            let answers =
                lanes::solve(&Vec::from_iter(rivals.iter().map(Start::Candidates)), &request);
            let mut unread = &answers.findings[..];
            for (number, orbit) in doubts.drain(..) {
                let dig = &mut digs[number];
                let own = &unread[..orbit.len()];
                unread = &unread[orbit.len()..];
                let nodes = own.iter().map(|finding| finding.guesses + 1).sum();
                dig.nodes += nodes;
                if !self.meter.spend(nodes) {
                    return Err(Halt::Stopped);
                }
                let can_go = own.iter().all(|finding| finding.end == End::Exhausted)
                    || (own.iter().all(|finding| finding.found == 0)
                        && self.try_removing(&mut dig.puzzle.clone(), orbit)?);
                dig.settle(orbit, can_go);
            }
        }
    }
}
