//! A node of the search: its deductions, and its guess.

use fearless_simd::Simd;

use super::MOST_VALUES;
use super::sets::{Cage, Cells, MOST_LOCKED_PLACES, Sets, members};
use crate::runtime::ones;
use crate::sudoku::grid::Grid;
use crate::sudoku::grid::digits::{self, Digits};
use crate::sudoku::model::Puzzle;

/// In the choice of a guess, a candidate counts this much more if striking it out leaves a single.
const WORTH_OF_A_SINGLE: u32 = 4;

/// For each value, the cells that hold it or may hold it.
type Places = [Cells; MOST_VALUES];

#[derive(Clone)]
pub(super) struct Node {
    places: Places,
    /// The places when the houses were last examined.
    seen_by_houses: Places,
    /// The places when the cages were last examined.
    seen_by_cages: Places,
    /// The cells whose value has not been struck from their peers.
    open: Cells,
}

/// A node has no solution.
pub(super) struct Contradiction;

type Deduced = Result<(), Contradiction>;

impl Node {
    #[inline(always)]
    pub fn root(puzzle: &Puzzle, barred: Option<(usize, u8)>) -> Self {
        let layout = puzzle.rules().layout();
        // The blank cells, and then the cells in which each value is given.
        let mut given: [Cells; MOST_VALUES + 1] = [0; MOST_VALUES + 1];
        for (cell, &value) in puzzle.givens().values().iter().enumerate() {
            given[usize::from(value)] |= 1 << cell;
        }
        let mut places = [0; MOST_VALUES];
        for value in 0..layout.value_count {
            places[value] = given[0] | given[value + 1];
        }
        let all = digits::all(layout.value_count);
        if puzzle.has_marks() || layout.allowed.iter().any(|&allowed| allowed != all) {
            for (cell, allowed) in layout.allowed.iter().enumerate() {
                for value in ones(all & !(allowed & puzzle.allowed_at(cell))) {
                    places[value] &= !(1 << cell);
                }
            }
        }
        if let Some((cell, value)) = barred {
            places[usize::from(value - 1)] &= !(1 << cell);
        }
        let mut root = Self {
            places,
            seen_by_houses: places,
            seen_by_cages: places,
            open: (1 << layout.cell_count) - 1,
        };
        root.forget_examinations();
        root
    }

    /// Makes every cell count as changed, whatever its candidates are by then.
    #[inline(always)]
    pub fn forget_examinations(&mut self) {
        self.seen_by_houses = [Cells::MAX; MOST_VALUES];
        self.seen_by_cages = [Cells::MAX; MOST_VALUES];
    }

    #[inline(always)]
    pub fn is_solved(&self) -> bool {
        self.open == 0
    }

    /// Leaves these cells no other value.
    #[inline(always)]
    fn fill(&mut self, cells: Cells, value: usize) {
        let kept = self.places[value];
        for places in &mut self.places {
            *places &= !cells;
        }
        self.places[value] = kept;
    }

    /// Deduces until nothing changes, by the cheapest means first.
    #[inline(always)]
    pub fn propagate<S: Simd>(&mut self, simd: S, sets: &Sets<'_>) -> Deduced {
        loop {
            self.place_naked_singles(sets)?;
            let before = self.places;
            if !self.is_solved() {
                for value in 0..sets.value_count {
                    self.examine_houses(simd, value, sets)?;
                }
            }
            if !sets.cages.is_empty() {
                self.examine_cages(sets)?;
            }
            if self.places == before {
                return Ok(());
            }
        }
    }

    #[inline(always)]
    fn place_naked_singles(&mut self, sets: &Sets<'_>) -> Deduced {
        loop {
            let mut once = 0;
            let mut twice = 0;
            for places in self.places {
                twice |= once & places;
                once |= places;
            }
            if once != sets.all_cells {
                return Err(Contradiction);
            }
            let singles = self.open & !twice;
            if singles == 0 {
                return Ok(());
            }
            self.open &= twice;
            for places in &mut self.places {
                for cell in members(*places & singles) {
                    *places &= !sets.peers(cell);
                }
            }
        }
    }

    /// Examines the houses in which a value has lost a place, and the leftovers.
    #[inline(always)]
    fn examine_houses<S: Simd>(&mut self, simd: S, value: usize, sets: &Sets<'_>) -> Deduced {
        let lost = self.seen_by_houses[value] ^ self.places[value];
        if lost == 0 {
            return Ok(());
        }
        self.seen_by_houses[value] = self.places[value];
        let survey = sets.survey(simd, self.places[value], lost);
        if survey.empty != 0 {
            return Err(Contradiction);
        }
        self.fill(survey.singles, value);
        let mut struck = survey.left_over;
        for house in ones(survey.narrowed) {
            struck |= sets.seeing_all(self.places[value] & sets.house(house));
        }
        self.places[value] &= !struck;
        Ok(())
    }

    /// One of these places has the value. That may be a hidden single, or a locked candidate.
    #[inline(always)]
    fn require(&mut self, value: usize, places: Cells, sets: &Sets<'_>) -> Deduced {
        let count = places.count_ones();
        if count == 0 {
            return Err(Contradiction);
        }
        if places & self.open != 0 && count <= MOST_LOCKED_PLACES {
            if count == 1 {
                self.fill(places, value);
            }
            self.places[value] &= !sets.seeing_all(places);
        }
        Ok(())
    }

    /// Examines the cages that have lost a candidate.
    #[inline(always)]
    fn examine_cages(&mut self, sets: &Sets<'_>) -> Deduced {
        let mut changed = 0;
        for value in 0..MOST_VALUES {
            changed |= self.places[value] ^ self.seen_by_cages[value];
        }
        self.seen_by_cages = self.places;
        for cage in &sets.cages {
            if cage.cells & changed != 0 {
                self.examine_cage(cage, sets)?;
            }
        }
        Ok(())
    }

    /// Keeps in a cage the values of the choices that still fit it.
    #[inline(always)]
    fn examine_cage(&mut self, Cage { cells, choices }: &Cage<'_>, sets: &Sets<'_>) -> Deduced {
        let mut present = 0;
        let mut placed = 0;
        for value in 0..MOST_VALUES {
            let places = self.places[value] & cells;
            present |= u64::from(places != 0) << value;
            placed |= u64::from(places & !self.open != 0) << value;
        }
        let mut possible = 0;
        let mut required = Digits::MAX;
        for &choice in choices.iter() {
            if (placed & !choice) | (choice & !present) != 0 {
                continue;
            }
            let reached = ones(choice).fold(0, |reached, value| reached | self.places[value]);
            if cells & !reached == 0 {
                possible |= choice;
                required &= choice;
            }
        }
        if possible == 0 {
            return Err(Contradiction);
        }
        for value in ones(present & !possible) {
            self.places[value] &= !cells;
        }
        for value in ones(required & !placed) {
            self.require(value, self.places[value] & cells, sets)?;
        }
        Ok(())
    }

    /// Tries a value in a cell, and returns the node in which the cell lacks it. Of the cells with the fewest
    /// candidates, it takes the one whose values strike out the most.
    #[inline(always)]
    pub fn guess(&mut self, sets: &Sets<'_>) -> Self {
        // For each number from 0, the cells with more candidates than that.
        let mut more_than: [Cells; 5] = [0; 5];
        for places in self.places {
            for count in (1..more_than.len()).rev() {
                more_than[count] |= more_than[count - 1] & places;
            }
            more_than[0] |= places;
        }
        let fewest = more_than[2..].iter().map(|more| self.open & !more).find(|&cells| cells != 0);
        let mut best_cell: Cells = 0;
        let mut best_value = 0;
        let mut best_score = 0;
        for cell in members(fewest.unwrap_or(self.open)) {
            let only = 1 << cell;
            let mut values = 0;
            for value in 0..MOST_VALUES {
                values |= u64::from(self.places[value] & only != 0) << value;
            }
            let mut score = 1;
            for value in ones(values) {
                let struck = self.places[value] & sets.peers(cell);
                score +=
                    struck.count_ones() + WORTH_OF_A_SINGLE * (struck & !more_than[2]).count_ones();
            }
            if score > best_score {
                best_score = score;
                best_cell = only;
                best_value = values.trailing_zeros() as usize;
            }
        }
        let mut other = self.clone();
        other.places[best_value] &= !best_cell;
        self.fill(best_cell, best_value);
        other
    }

    pub fn solution(&self, puzzle: &Puzzle) -> Grid {
        let mut grid = puzzle.givens().clone();
        for (value, &places) in (1..).zip(&self.places) {
            for cell in members(places) {
                grid.values[cell] = value;
            }
        }
        grid
    }
}
