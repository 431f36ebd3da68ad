//! Checks a claimed solution against the definitions of the rules, with nothing from the search.

use super::puzzle::Puzzle;
use crate::sudoku::grid::{Cell, Grid};
use crate::sudoku::rules::{Rule, Rules, Variant};

impl Puzzle {
    /// Whether the grid is a solution. This shares no table with any engine, so it can judge them;
    /// [`first_fault`](Self::first_fault) says where a grid is wrong.
    ///
    /// ```
    /// let puzzle: quadrille::sudoku::Puzzle = "1............... rules=diagonal".parse()?;
    /// assert!(puzzle.is_solution(&puzzle.solve().unwrap()) && !puzzle.is_solution(puzzle.givens()));
    /// # Ok::<(), quadrille::ParseError>(())
    /// ```
    pub fn is_solution(&self, grid: &Grid) -> bool {
        let (rules, claim) = (self.rules(), Claim(grid));
        let is_allowed = |cell| self.allowed(cell).any(|value| Some(value) == grid.get(cell));
        grid.side() == rules.side()
            && grid.cells().all(is_allowed)
            && claim.differs_within(|cell| Some(cell.row))
            && claim.differs_within(|cell| Some(cell.column))
            && claim.differs_within(|cell| rules.region(cell))
            && rules.iter().all(|rule| claim.keeps(rule, rules))
    }
}

struct Claim<'a>(&'a Grid);

impl Claim<'_> {
    fn value(&self, cell: Cell) -> u8 {
        self.0.get(cell).unwrap_or(0)
    }

    fn keeps(&self, rule: &Rule, rules: &Rules) -> bool {
        let differ =
            |cells: &[Cell]| self.differs_within(|cell| cells.contains(&cell).then_some(0));
        let total =
            |cells: &[Cell]| cells.iter().map(|&cell| u32::from(self.value(cell))).sum::<u32>();
        match rule {
            Rule::Named(variant) => self.keeps_named(*variant, rules),
            Rule::ExtraRegion { cells } => differ(cells),
            Rule::Odd(cell) => !self.value(*cell).is_multiple_of(2),
            Rule::Even(cell) => self.value(*cell).is_multiple_of(2),
            Rule::Cage { cells, sum } => differ(cells) && sum.is_none_or(|sum| sum == total(cells)),
            Rule::RootCage { cells, root } => {
                differ(cells) && !cells.is_empty() && total(cells) % 9 == u32::from(root % 9)
            }
        }
    }

    fn keeps_named(&self, variant: Variant, rules: &Rules) -> bool {
        let (side, size) = (rules.side(), rules.side().isqrt());
        let window = |line: usize| (!line.is_multiple_of(size + 1)).then_some(line / (size + 1));
        let place_in_region = |cell: Cell| {
            self.0
                .cells()
                .filter(|&other| other < cell && rules.region(other) == rules.region(cell))
                .count()
        };
        match variant {
            Variant::Latin => true,
            Variant::Diagonal => {
                self.keeps_named(Variant::MainDiagonal, rules)
                    && self.keeps_named(Variant::AntiDiagonal, rules)
            }
            Variant::MainDiagonal => {
                self.differs_within(|cell| (cell.row == cell.column).then_some(0))
            }
            Variant::AntiDiagonal => {
                self.differs_within(|cell| (cell.row + cell.column + 1 == side).then_some(0))
            }
            Variant::Windoku => {
                self.differs_within(|cell| Some(window(cell.row)? * size + window(cell.column)?))
            }
            Variant::Disjoint => self.differs_within(|cell| Some(place_in_region(cell))),
            Variant::AntiKnight => !self.has_neighbours((1, 2), 0),
            Variant::AntiKing => !self.has_neighbours((1, 1), 0),
            Variant::NonConsecutive => !self.has_neighbours((0, 1), 1),
        }
    }

    /// Whether cells to which `set_of` gives the same number all differ.
    fn differs_within(&self, set_of: impl Fn(Cell) -> Option<usize>) -> bool {
        let mut seen = vec![0u64; self.0.values().len()];
        self.0.cells().all(|cell| {
            let Some(set) = set_of(cell) else { return true };
            let before = seen[set];
            seen[set] |= 1 << self.value(cell);
            seen[set] != before
        })
    }

    /// Whether two cells that lie so far apart, in any direction, have this difference.
    fn has_neighbours(&self, (short, long): (usize, usize), difference: u8) -> bool {
        self.0.cells().any(|a| {
            self.0.cells().any(|b| {
                let (down, across) = (a.row.abs_diff(b.row), a.column.abs_diff(b.column));
                (down.min(across), down.max(across)) == (short, long)
                    && self.value(a).abs_diff(self.value(b)) == difference
            })
        })
    }
}
