//! Checks a claimed solution against the definitions of the rules, with nothing from the search.

mod areas;
mod figures;
mod ranks;

use std::collections::BTreeSet;

use super::puzzle::Puzzle;
use crate::sudoku::grid::{Cell, Geometry, Grid};
use crate::sudoku::rules::{Figure, Rule, Rules, Variant, square_from};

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
        let rules = self.rules();
        let claim = Claim { grid };
        let is_allowed = |cell| self.allowed(cell).any(|value| Some(value) == grid.get(cell));
        let may_repeat_in_lines = rules.has(Variant::NoLines) || rules.has(Variant::Samurai);
        grid.geometry() == rules.geometry()
            && grid.cells().all(is_allowed)
            && (may_repeat_in_lines || claim.differs_within(|cell| Some(cell.row)))
            && (may_repeat_in_lines || claim.differs_within(|cell| Some(cell.column)))
            && claim.differs_within(|cell| rules.region(cell))
            && rules.iter().all(|rule| claim.keeps(rule, rules))
    }
}

/// A grid that is claimed to be a solution.
struct Claim<'a> {
    grid: &'a Grid,
}

impl Claim<'_> {
    fn value(&self, cell: Cell) -> u8 {
        self.grid.get(cell).unwrap_or(0)
    }

    fn geometry(&self) -> &Geometry {
        self.grid.geometry()
    }

    /// The cells of the grid, without the extra cells.
    fn cells(&self) -> impl Iterator<Item = Cell> + Clone {
        self.geometry().grid_cells()
    }

    fn keeps(&self, rule: &Rule, rules: &Rules) -> bool {
        let differ = |cells: &[Cell]| figures::all_differ(&self.values_along(cells));
        let total =
            |cells: &[Cell]| cells.iter().map(|&cell| u32::from(self.value(cell))).sum::<u32>();
        match rule {
            Rule::Named(variant) => self.keeps_named(*variant, rules),
            Rule::ExtraRegion { cells } => differ(cells),
            Rule::Odd(cell) => !self.value(*cell).is_multiple_of(2),
            Rule::Even(cell) => self.value(*cell).is_multiple_of(2),
            Rule::Cage { cells, sum } => differ(cells) && sum.is_none_or(|sum| sum == total(cells)),
            Rule::Figure { kind, cells } => self.keeps_figure(kind, cells, rules),
            Rule::RootCage { cells, root } => {
                differ(cells) && total(cells) > 0 && total(cells) % 9 == u32::from(root % 9)
            }
            Rule::AnyOf { branches, .. } => {
                branches.iter().any(|branch| branch.iter().all(|rule| self.keeps(rule, rules)))
            }
        }
    }

    fn keeps_named(&self, variant: Variant, rules: &Rules) -> bool {
        let side = self.geometry().rows();
        let size = side.isqrt();
        let window = |line: usize| (!line.is_multiple_of(size + 1)).then_some(line / (size + 1));
        let place_in_region = |cell: Cell| {
            let earlier = self.cells().filter(|&earlier| earlier < cell);
            earlier.filter(|&earlier| rules.region(earlier) == rules.region(cell)).count()
        };
        let is_dot = |kind: &Figure| matches!(kind, Figure::Difference(_) | Figure::Ratio(_));
        match variant {
            Variant::Latin | Variant::NoLines | Variant::AnyRankTies => true,
            Variant::Samurai => self.keeps_samurai(),
            Variant::RegionSameValues => self.has_one_set_in_largest_houses(rules),
            Variant::NoRankTies => self.has_no_rank_ties(),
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
            Variant::AntiKnight => !self.has_pair(KNIGHT_MOVE, |a, b| a == b),
            Variant::AntiKing => ![DIAGONAL_STEP, STRAIGHT_STEP]
                .into_iter()
                .any(|step| self.has_pair(step, |a, b| a == b)),
            Variant::AntiConsecutive => !self.has_pair(STRAIGHT_STEP, |a, b| a.abs_diff(b) == 1),
            Variant::NonConsecutive => !self.has_unmarked_edge(rules, is_dot, |a, b| a + 1 == b),
            Variant::NegativeRatio => {
                let ratios = dotted_ratios(rules);
                !self.has_unmarked_edge(rules, is_dot, |a, b| {
                    ratios.iter().any(|&ratio| u32::from(b) == u32::from(ratio) * u32::from(a))
                })
            }
            Variant::NegativeXv => {
                let is_mark = |kind: &Figure| matches!(kind, Figure::X | Figure::V);
                !self.has_unmarked_edge(rules, is_mark, |a, b| a + b == 5 || a + b == 10)
            }
            Variant::AntiTaxicab => !self.has_taxicab_repeat(),
            Variant::GlobalEntropy => {
                self.are_squares_mixed(|value| figures::third(value, self.geometry()))
            }
            Variant::GlobalMod => self.are_squares_mixed(|value| value % 3),
            Variant::DutchFlatmates => self.cells().all(|cell| {
                let above = cell.moved(-1, 0).map(|above| self.value(above));
                let below = cell.moved(1, 0).map(|below| self.value(below));
                self.value(cell) != 5 || above == Some(1) || below == Some(9)
            }),
        }
    }

    /// Whether some value comes again at a taxicab distance that equals the value.
    fn has_taxicab_repeat(&self) -> bool {
        self.cells().any(|first| {
            let value = self.value(first);
            self.cells().any(|second| {
                let distance =
                    first.row.abs_diff(second.row) + first.column.abs_diff(second.column);
                self.value(second) == value && distance == usize::from(value)
            })
        })
    }

    /// Whether two cells share an edge that has no figure which `is_mark`, and have values that
    /// `are_barred`.
    fn has_unmarked_edge(
        &self,
        rules: &Rules,
        is_mark: fn(&Figure) -> bool,
        are_barred: impl Fn(u8, u8) -> bool,
    ) -> bool {
        let is_marked = |a, b| {
            let mut figures = rules.plan().figures();
            figures.any(|(kind, cells)| is_mark(kind) && cells.contains(&a) && cells.contains(&b))
        };
        self.cells().any(|a| {
            self.geometry()
                .neighbours(a)
                .any(|b| are_barred(self.value(a), self.value(b)) && !is_marked(a, b))
        })
    }

    /// Whether every 2×2 square has a value of each class from 0 to 2.
    fn are_squares_mixed(&self, class: impl Fn(i64) -> i64) -> bool {
        let is_whole =
            |square: &[Cell; 4]| square.iter().all(|&cell| self.geometry().is_in_grid(cell));
        self.cells().map(square_from).filter(is_whole).all(|square| {
            (0..3).all(|wanted| square.iter().any(|&cell| class(self.value(cell).into()) == wanted))
        })
    }

    /// Whether each of the five grids has no repeat in a row or a column.
    fn keeps_samurai(&self) -> bool {
        [(0, 0), (0, 12), (6, 6), (12, 0), (12, 12)].into_iter().all(|(top, left)| {
            let is_inside = |cell: Cell| {
                (top..top + 9).contains(&cell.row) && (left..left + 9).contains(&cell.column)
            };
            self.differs_within(|cell| is_inside(cell).then_some(cell.row))
                && self.differs_within(|cell| is_inside(cell).then_some(cell.column))
        })
    }

    fn has_one_set_in_largest_houses(&self, rules: &Rules) -> bool {
        let values_where = |is_inside: &dyn Fn(Cell) -> bool| {
            BTreeSet::from_iter(
                self.cells().filter(|&cell| is_inside(cell)).map(|cell| self.value(cell)),
            )
        };
        let mut sets = BTreeSet::new();
        for cell in self.cells() {
            sets.insert(values_where(&|other| other.row == cell.row));
            sets.insert(values_where(&|other| other.column == cell.column));
            if let Some(region) = rules.region(cell) {
                sets.insert(values_where(&|other| rules.region(other) == Some(region)));
            }
        }
        let largest = sets.iter().map(BTreeSet::len).max();
        sets.iter().filter(|set| Some(set.len()) == largest).count() == 1
    }

    /// Whether cells of the grid to which `set_of` gives the same number all differ.
    fn differs_within(&self, set_of: impl Fn(Cell) -> Option<usize>) -> bool {
        let mut seen = vec![0u64; self.geometry().rows() * self.geometry().columns()];
        self.cells().all(|cell| {
            let Some(set) = set_of(cell) else { return true };
            let before = seen[set];
            seen[set] |= 1 << self.value(cell);
            seen[set] != before
        })
    }

    /// Whether two cells that lie a move apart, in any direction, have values that `are_barred`.
    fn has_pair(&self, step: Move, are_barred: fn(u8, u8) -> bool) -> bool {
        self.cells().any(|first| {
            self.cells().any(|second| {
                let down = first.row.abs_diff(second.row);
                let across = first.column.abs_diff(second.column);
                down.min(across) == step.short
                    && down.max(across) == step.long
                    && are_barred(self.value(first), self.value(second))
            })
        })
    }
}

/// How far two cells lie apart along the two axes.
#[derive(Clone, Copy)]
struct Move {
    short: usize,
    long: usize,
}

const KNIGHT_MOVE: Move = Move { short: 1, long: 2 };
const DIAGONAL_STEP: Move = Move { short: 1, long: 1 };
const STRAIGHT_STEP: Move = Move { short: 0, long: 1 };

/// The ratios of the ratio dots among the rules, or just 2 if there is no such dot.
fn dotted_ratios(rules: &Rules) -> Vec<u8> {
    let mut ratios = Vec::new();
    for (kind, _) in rules.plan().figures() {
        if let Figure::Ratio(ratio) = *kind {
            ratios.push(ratio);
        }
    }
    if ratios.is_empty() {
        ratios.push(2);
    }
    ratios
}
