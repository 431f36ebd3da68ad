//! Removes clues in lockstep from plain 9×9 puzzles, whose searches fill the [`lanes`].

use super::Removal;
use crate::runtime::{Budget, Halt};
use crate::sudoku::engines::lanes::{self, End, Request, Start};
use crate::sudoku::grid::nine::{ALL, Cells, HOUSES, PEERS, cells_of, houses_of};
use crate::sudoku::tools::probe::Probe;
use crate::sudoku::tools::symmetry::Orbit;

/// The box, row and column of each cell.
static HOUSES_OF: [[u8; 3]; 81] = {
    let mut houses = [[0; 3]; 81];
    let mut cell = 0;
    while cell < 81 {
        let [(box_house, _), (row, _), (column, _)] = houses_of(cell);
        houses[cell] = [box_house as u8, row as u8, column as u8];
        cell += 1;
    }
    houses
};

/// A removal from a standard puzzle, with its givens as sets.
///
/// While the removal of an orbit is being tested, its clues are *lifted*: they are still in the puzzle
/// and `candidates`, but not in `givens_by_digit`, `filled` and `digits_by_house`.
struct ClueRemoval<'a, 'puzzle> {
    progress: &'a mut Removal<'puzzle>,
    /// The sets of clues that go together.
    orbits: &'a [Orbit],
    /// For each cell, its given as a set of one, or else all digits.
    candidates: [u16; 81],
    /// The cells in which each digit is given.
    givens_by_digit: [Cells; 9],
    /// The cells that have a given.
    filled: Cells,
    /// The digits that are given in each house.
    digits_by_house: [u16; 27],
}

impl<'a, 'puzzle> ClueRemoval<'a, 'puzzle> {
    fn new(progress: &'a mut Removal<'puzzle>, orbits: &'a [Orbit]) -> Self {
        let mut removal = Self {
            progress,
            orbits,
            candidates: [ALL; 81],
            givens_by_digit: [0; 9],
            filled: 0,
            digits_by_house: [0; 27],
        };
        for cell in 0..81 {
            let value = removal.progress.puzzle.givens.values[cell];
            if value != 0 {
                removal.candidates[cell] = 1 << (value - 1);
                removal.toggle_lifted(cell);
            }
        }
        removal
    }

    /// Removes the orbits that singles would restore, up to the first orbit that takes a search to
    /// decide. Returns that orbit, and leaves it lifted.
    fn next_orbit_to_search(&mut self) -> Option<&'a Orbit> {
        while let Some(&number) = self.progress.untried.split_off_first() {
            let orbit = &self.orbits[number];
            if orbit.len() > self.progress.removals_left {
                continue;
            }
            for &cell in orbit {
                self.toggle_lifted(cell);
            }
            if !orbit.iter().all(|&cell| self.is_single(cell)) {
                return Some(orbit);
            }
            self.remove_lifted(orbit);
        }
        None
    }

    /// Removes the clues of a lifted orbit for good.
    fn remove_lifted(&mut self, orbit: &Orbit) {
        for &cell in orbit {
            self.candidates[cell] = ALL;
            self.progress.puzzle.givens.values[cell] = 0;
            self.progress.removals_left -= 1;
        }
    }

    /// Counts the clues of a lifted orbit as givens again.
    fn restore_lifted(&mut self, orbit: &Orbit) {
        for &cell in orbit {
            self.toggle_lifted(cell);
        }
    }

    /// Lifts a clue, or puts a lifted clue back.
    #[inline]
    fn toggle_lifted(&mut self, cell: usize) {
        let digit = self.candidates[cell].trailing_zeros() as usize;
        self.givens_by_digit[digit] ^= 1 << cell;
        self.filled ^= 1 << cell;
        for house in HOUSES_OF[cell] {
            self.digits_by_house[usize::from(house)] ^= self.candidates[cell];
        }
    }

    /// Whether a lifted clue is a naked or a hidden single of the other givens.
    #[inline]
    fn is_single(&self, cell: usize) -> bool {
        let houses = HOUSES_OF[cell].map(usize::from);
        let mut seen = self.candidates[cell];
        for house in houses {
            seen |= self.digits_by_house[house];
        }
        if seen == ALL {
            return true;
        }
        let digit = self.candidates[cell].trailing_zeros() as usize;
        let mut blocked = self.filled;
        for given in cells_of(self.givens_by_digit[digit]) {
            blocked |= PEERS[given];
        }
        houses.iter().any(|&house| HOUSES[house] & !blocked == 1 << cell)
    }

    /// Adds a search for each cell of a lifted orbit: for a solution, without the orbit, that has
    /// another value in that cell. Any second solution would be found by one of these.
    #[inline]
    fn push_searches(&self, orbit: &Orbit, searches: &mut Vec<[u16; 81]>) {
        for &cell in orbit {
            // The copy is changed in place, since changing it before it is moved stalls the processor.
            let index = searches.len();
            searches.extend_from_slice(std::slice::from_ref(&self.candidates));
            for &lifted in orbit {
                searches[index][lifted] = ALL;
            }
            searches[index][cell] = ALL ^ self.candidates[cell];
        }
    }
}

impl Probe<'_> {
    pub(super) fn remove_standard_clues(
        &mut self,
        removals: &mut [Removal<'_>],
        orbits: &[Orbit],
    ) -> Result<(), Halt> {
        let mut removals =
            Vec::from_iter(removals.iter_mut().map(|removal| ClueRemoval::new(removal, orbits)));
        // A search is short, or given up, so the meter is asked only between the steps.
        let level = self.config.settings.vector;
        let budget = &Budget::new();
        let request = Request { level, limit: 1, keep: 0, budget };
        let mut lifted_orbits = Vec::new();
        let mut searches = Vec::new();
        loop {
            searches.clear();
            for (index, removal) in removals.iter_mut().enumerate() {
                if let Some(orbit) = removal.next_orbit_to_search() {
                    lifted_orbits.push((index, orbit));
                    removal.push_searches(orbit, &mut searches);
                }
            }
            if lifted_orbits.is_empty() {
                return Ok(());
            }
            let starts = Vec::from_iter(searches.iter().map(Start::Candidates));
            let answers = lanes::solve(&starts, &request);
            let mut unread = &answers.findings[..];
            for (index, orbit) in lifted_orbits.drain(..) {
                let removal = &mut removals[index];
                let (findings, later) = unread.split_at(orbit.len());
                unread = later;
                let nodes = findings.iter().map(|finding| finding.guesses + 1).sum();
                removal.progress.nodes += nodes;
                if !self.meter.spend(nodes) {
                    return Err(Halt::Stopped);
                }
                let can_go = if findings.iter().all(|finding| finding.end == End::Exhausted) {
                    true
                } else if findings.iter().all(|finding| finding.found == 0) {
                    // The lanes gave up on a search, so another engine has to decide.
                    self.try_removing(&mut removal.progress.puzzle.clone(), orbit)?
                } else {
                    false
                };
                if can_go {
                    removal.remove_lifted(orbit);
                } else {
                    removal.restore_lifted(orbit);
                }
            }
        }
    }
}
