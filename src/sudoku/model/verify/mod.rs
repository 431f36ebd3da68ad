//! Checks a claimed solution against the definitions of the rules, with nothing from the search.

mod figures;

use super::puzzle::Puzzle;
use crate::sudoku::grid::{Cell, Grid};
use crate::sudoku::rules::{Figure, Rule, Rules, Variant};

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
        let claim = Claim(grid);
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
            Rule::Figure { kind, cells } => self.keeps_figure(kind, cells, rules),
            Rule::RootCage { cells, root } => {
                differ(cells) && !cells.is_empty() && total(cells) % 9 == u32::from(root % 9)
            }
        }
    }

    fn keeps_named(&self, variant: Variant, rules: &Rules) -> bool {
        let side = rules.side();
        let size = rules.side().isqrt();
        let window = |line: usize| (!line.is_multiple_of(size + 1)).then_some(line / (size + 1));
        let place_in_region = |cell: Cell| {
            self.0
                .cells()
                .filter(|&other| other < cell && rules.region(other) == rules.region(cell))
                .count()
        };
        let is_dot = |kind: &Figure| matches!(kind, Figure::Difference(_) | Figure::Ratio(_));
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
            Variant::AntiConsecutive => !self.has_neighbours((0, 1), 1),
            Variant::NonConsecutive => !self.has_bare_edge(rules, is_dot, |a, b| a + 1 == b),
            Variant::NegativeRatio => {
                let ratio = |(kind, _): (&Figure, _)| {
                    if let Figure::Ratio(n) = *kind { Some(n) } else { None }
                };
                let mut ratios = Vec::from_iter(rules.plan().figures().filter_map(ratio));
                ratios.extend(ratios.is_empty().then_some(2));
                !self.has_bare_edge(rules, is_dot, |a, b| b % a == 0 && ratios.contains(&(b / a)))
            }
            Variant::NegativeXv => {
                let is_mark = |kind: &Figure| matches!(kind, Figure::X | Figure::V);
                !self.has_bare_edge(rules, is_mark, |a, b| a + b == 5 || a + b == 10)
            }
            Variant::AntiTaxicab => !self.0.cells().any(|a| {
                let distance = |b: Cell| a.row.abs_diff(b.row) + a.column.abs_diff(b.column);
                self.0.cells().any(|b| {
                    self.value(a) == self.value(b) && distance(b) == usize::from(self.value(a))
                })
            }),
            Variant::GlobalEntropy => self.are_squares_mixed(|value| figures::third(value, side)),
            Variant::GlobalMod => self.are_squares_mixed(|value| value % 3),
            Variant::DutchFlatmates => self.0.cells().all(|cell| {
                let at = |down| cell.moved(down, 0).map(|own| self.value(own));
                self.value(cell) != 5 || at(-1) == Some(1) || at(1) == Some(9)
            }),
        }
    }

    /// Whether two cells that share an edge without such a mark have values that `are_barred`.
    fn has_bare_edge(
        &self,
        rules: &Rules,
        is_mark: fn(&Figure) -> bool,
        are_barred: impl Fn(u8, u8) -> bool,
    ) -> bool {
        let is_marked = |a, b| {
            rules
                .plan()
                .figures()
                .any(|(kind, own)| is_mark(kind) && own.contains(&a) && own.contains(&b))
        };
        self.0.cells().any(|a| {
            a.neighbours(rules.side())
                .any(|b| are_barred(self.value(a), self.value(b)) && !is_marked(a, b))
        })
    }

    fn are_squares_mixed(&self, class: impl Fn(i64) -> i64) -> bool {
        Cell::all(self.0.side() - 1).all(|corner| {
            let square =
                Cell::all(2).map(|own| Cell::new(corner.row + own.row, corner.column + own.column));
            (0..3).all(|wanted| square.clone().any(|cell| class(self.value(cell).into()) == wanted))
        })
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
                let down = a.row.abs_diff(b.row);
                let across = a.column.abs_diff(b.column);
                (down.min(across), down.max(across)) == (short, long)
                    && self.value(a).abs_diff(self.value(b)) == difference
            })
        })
    }
}
