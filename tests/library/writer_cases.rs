//! Random puzzles under every kind of rule, the degenerate ones too, to be written and read back.

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use quadrille::Budget;
use quadrille::sudoku::{Cell, Grid, Nfa, Puzzle, Record, Rules, Solver};
use rand::rngs::ChaCha8Rng;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};

/// The first word of each kind of rule in a rule string.
pub const KINDS: &str = "latin box jigsaw diagonal main-diagonal anti-diagonal windoku disjoint \
    anti-knight anti-king anti-taxicab anti-consecutive non-consecutive negative-ratio negative-xv \
    global-entropy global-mod dutch-flatmates no-lines region-same-values \
    any-rank-ties no-rank-ties region cage root rellik equality lunchbox sum \
    equal-sums clone same-values quadruple at-least exactly look-and-say counting-circles \
    count-distinct thermo slow-thermo arrow double-arrow between lockout palindrome renban nabner \
    whisper entropic modular region-sum zipper sum-line sum-loop value-index pairs all-pairs regex \
    difference ratio x v greater odd even minimum maximum column-index row-index box-index sandwich \
    x-sum skyscraper hidden-skyscraper numbered-room little-killer \
    one-of product subtraction quotient sequence nfa rank connected";
/// The kinds before this place in the list are rules of the whole grid.
const KINDS_WITHOUT_CELLS: usize = 22;

/// The values of a full grid, in reading order.
type Values = Vec<u8>;

pub struct Case {
    pub puzzle: Puzzle,
    /// Grids on which to try the rules, where the solutions are too many to list.
    samples: Vec<Grid>,
}

impl Case {
    /// Asserts that a record is this puzzle: it has the same solutions, and nothing is left out.
    #[track_caller]
    pub fn assert_same(&self, record: &Record, text: &str) {
        let context = format!("{}\nwas written as\n{text}", self.puzzle);
        let read = record.puzzle().unwrap_or_else(|error| panic!("{error}\n{context}"));
        assert!(record.left_out().is_empty(), "{:?}\n{context}", record.left_out());
        assert_eq!(read.rules().side(), self.puzzle.rules().side(), "{context}");
        if *read != self.puzzle {
            assert!(self.solutions(read) == self.solutions(&self.puzzle), "{context}");
        }
    }

    /// All the solutions of a 4×4, and otherwise those among the samples.
    fn solutions(&self, puzzle: &Puzzle) -> BTreeSet<Values> {
        if puzzle.rules().side() > 4 {
            let kept = self.samples.iter().filter(|grid| puzzle.is_solution(grid));
            return kept.map(|grid| grid.values().to_vec()).collect();
        }
        let mut found = BTreeSet::new();
        let keep = |grid: Grid| {
            found.insert(grid.values().to_vec());
            ControlFlow::Continue(())
        };
        Solver::new().threads(1).for_each(puzzle, keep).unwrap();
        found
    }
}

/// For each side, a case of every kind that fits it, and some killers if it is 9.
pub fn cases(seed: u64, sides: &[usize]) -> Vec<Case> {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let mut cases = Vec::new();
    for &side in sides {
        let mut maker = Maker { side, rng: &mut rng };
        cases.extend(KINDS.split_whitespace().filter_map(|kind| maker.case(kind)));
        if side == 9 {
            cases.extend((0..20).map(|_| maker.killer()));
        }
    }
    cases
}

fn joined(words: impl IntoIterator<Item = impl ToString>) -> String {
    Vec::from_iter(words.into_iter().map(|word| word.to_string())).join("+")
}

struct Maker<'a> {
    side: usize,
    rng: &'a mut ChaCha8Rng,
}

impl Maker<'_> {
    fn rules(&self, parts: &[String]) -> Option<Rules> {
        Rules::builder(self.side).note(&parts.join(",")).ok()?.build().ok()
    }

    /// `None` if the kind does not fit the side.
    fn case(&mut self, kind: &str) -> Option<Case> {
        let kinds = Vec::from_iter(KINDS.split_whitespace());
        let (of_grid, on_cells) = kinds.split_at(KINDS_WITHOUT_CELLS);
        let mut parts = vec!["plain".to_owned()];
        let mut drawn = vec![kind];
        if of_grid.contains(&kind) {
            parts.push(self.grid_rule(kind));
            if kind == "no-lines" {
                // Without givens a 4×4 would have too many solutions to list.
                parts.push("disjoint,anti-king".into());
            }
            if kind == "negative-ratio" && self.rng.random_bool(0.5) {
                parts.push("non-consecutive".into());
            }
            let beside = ["difference", "ratio", "x", "v", "region-sum", "box-index"];
            let count = self.rng.random_range(0..3);
            drawn = beside.sample(self.rng, count).copied().collect();
        } else if self.rng.random_bool(0.3) {
            let regions = *of_grid[..3].choose(self.rng).unwrap();
            parts.push(self.grid_rule(regions));
        }
        if self.rng.random_bool(0.2) {
            drawn.push(on_cells.choose(self.rng).unwrap());
        }
        let planted = self.planted(&self.rules(&parts)?);
        for kind in drawn {
            self.add_drawn(kind, &planted, &mut parts);
        }
        let mut puzzle = Puzzle::empty(&self.rules(&parts).unwrap());
        if self.rng.random_bool(0.3) {
            self.add_clues(&mut puzzle, &planted);
        }
        Some(Case { puzzle, samples: self.samples(&planted) })
    }

    /// A solution if one is found soon, and otherwise some full grid.
    fn planted(&mut self, rules: &Rules) -> Grid {
        let solver = Solver::new().threads(1).budget(Budget::new().nodes(500));
        let found = solver.solve(&Puzzle::empty(rules)).unwrap().value.solution();
        found.unwrap_or_else(|| self.plain_grid())
    }

    fn plain_grid(&self) -> Grid {
        Puzzle::empty(&Rules::builder(self.side).build().unwrap()).solve().unwrap()
    }

    /// The grid, and others with its values renamed, which keep the same regions.
    fn samples(&mut self, planted: &Grid) -> Vec<Grid> {
        let plain = Rules::builder(self.side).build().unwrap();
        let mut names = Vec::from_iter(1..=self.side as u8);
        let mut samples = Vec::new();
        for _ in 0..30 {
            let renamed = planted.values().iter().map(|&value| names[usize::from(value) - 1]);
            samples.push(Puzzle::new(&plain, &Vec::from_iter(renamed)).unwrap().givens().clone());
            names.shuffle(self.rng);
        }
        samples
    }

    /// A given, pencil marks, and at times a cell without a candidate.
    fn add_clues(&mut self, puzzle: &mut Puzzle, planted: &Grid) {
        let given = self.cell();
        puzzle.set(given, planted.get(given)).unwrap();
        if self.rng.random_bool(0.7) {
            let marked = self.cell();
            let mut marks = self.values(0..=2);
            if self.rng.random_bool(0.8) {
                marks.extend(planted.get(marked));
            }
            puzzle.mark(marked, &marks).unwrap();
        }
    }

    fn grid_rule(&mut self, kind: &str) -> String {
        let side = self.side;
        match kind {
            "box" => {
                let heights = Vec::from_iter((1..=side).filter(|&rows| side.is_multiple_of(rows)));
                let rows = heights.choose(self.rng).unwrap();
                format!("box:{rows}x{}", side / rows)
            }
            "jigsaw" => format!("jigsaw:{}", self.jigsaw()),
            _ => kind.into(),
        }
    }

    /// The boxes, or else the rows, after some cells have changed regions or left them.
    fn jigsaw(&mut self) -> String {
        let plain = Rules::builder(self.side).build().unwrap();
        let grid = self.plain_grid();
        let label = |cell: Cell| char::from(b'A' + plain.region(cell).unwrap_or(cell.row) as u8);
        let mut labels = Vec::from_iter(grid.cells().map(label));
        // Cells of one value can trade regions, and leave the grid a solution.
        let ones = Vec::from_iter((0..labels.len()).filter(|&index| grid.values()[index] == 1));
        labels.swap(ones[0], ones[self.rng.random_range(1..ones.len())]);
        for _ in 0..*[0, 0, 1, 5].choose(self.rng).unwrap() {
            labels[self.rng.random_range(0..2 * self.side)] = '.';
        }
        String::from_iter(labels)
    }

    /// Adds a rule on some cells, and at times another of its kind in the same place.
    fn add_drawn(&mut self, kind: &str, planted: &Grid, parts: &mut Vec<String>) {
        for _ in 0..20 {
            let mut cells = self.cells_for(kind);
            let is_added = self.add_on(kind, &cells, planted, parts);
            if !is_added {
                continue;
            }
            if self.rng.random_bool(0.25) {
                if self.rng.random_bool(0.3) {
                    cells.reverse();
                }
                self.add_on(kind, &cells, planted, parts);
            }
            return;
        }
    }

    /// Mostly takes numbers that the planted grid keeps. Returns whether any fit the cells.
    fn add_on(
        &mut self,
        kind: &str,
        cells: &[Cell],
        planted: &Grid,
        parts: &mut Vec<String>,
    ) -> bool {
        let tries = if self.rng.random_bool(0.7) { 8 } else { 1 };
        let mut chosen = None;
        for _ in 0..tries {
            let numbers = self.numbers_for(kind, cells, planted);
            let numbers = numbers.map(|numbers| numbers + ":").unwrap_or_default();
            let part = format!("{kind}:{numbers}{}", joined(cells));
            let Some(rules) = self.rules(&[&parts[..], std::slice::from_ref(&part)].concat())
            else {
                continue;
            };
            chosen = Some(part);
            if numbers.is_empty() || Puzzle::empty(&rules).is_solution(planted) {
                break;
            }
        }
        let Some(part) = chosen else { return false };
        parts.push(part);
        true
    }

    fn cell(&mut self) -> Cell {
        Cell::new(self.rng.random_range(0..self.side), self.rng.random_range(0..self.side))
    }

    fn moved(&self, cell: Cell, (down, across): (isize, isize)) -> Option<Cell> {
        let row = cell.row.checked_add_signed(down).filter(|&row| row < self.side)?;
        let column = cell.column.checked_add_signed(across).filter(|&column| column < self.side)?;
        Some(Cell::new(row, column))
    }

    fn ray(&self, first: Cell, step: (isize, isize)) -> Vec<Cell> {
        std::iter::successors(Some(first), |&cell| self.moved(cell, step)).collect()
    }

    /// A path that mostly goes on to a new neighbour, but may jump, come back or stand still.
    fn walk(&mut self, length: usize) -> Vec<Cell> {
        let mut cells = vec![self.cell()];
        while cells.len() < length {
            let last = cells[cells.len() - 1];
            let steps = [(0, 1), (1, 0), (0, -1), (-1, 0), (0, 1), (1, 0), (1, 1), (1, -1)];
            let near = steps.iter().filter_map(|&step| self.moved(last, step));
            let new = Vec::from_iter(near.filter(|cell| !cells.contains(cell)));
            let next = match (self.rng.random_range(0..20), new.choose(self.rng)) {
                (0, _) => *cells.choose(self.rng).unwrap(),
                (1, _) | (_, None) => self.cell(),
                (_, Some(&cell)) => cell,
            };
            cells.push(next);
        }
        if length > 2 && self.rng.random_bool(0.15) {
            cells[length - 1] = cells[0];
        }
        cells
    }

    fn cells_for(&mut self, kind: &str) -> Vec<Cell> {
        let mut across_grid = |steps: [(isize, isize); 4]| {
            let (down, across) = *steps.choose(self.rng).unwrap();
            let inside = self.cell();
            let start = self.ray(inside, (-down, -across)).pop().unwrap();
            self.ray(start, (down, across))
        };
        match kind {
            "sandwich" | "x-sum" | "skyscraper" | "hidden-skyscraper" | "numbered-room"
            | "rank" => across_grid([(0, 1), (1, 0), (0, -1), (-1, 0)]),
            "little-killer" => across_grid([(1, 1), (1, -1), (-1, 1), (-1, -1)]),
            "minimum" | "maximum" | "row-index" | "column-index" | "box-index" => self.walk(1),
            "difference" | "ratio" | "x" | "v" | "greater" | "subtraction" | "quotient" => {
                self.walk(2)
            }
            "connected" if self.rng.random_bool(0.7) => self.plain_grid().cells().collect(),
            "quadruple" if self.rng.random_bool(0.8) => {
                let corner = self.cell();
                let steps = [(0, 0), (0, 1), (1, 0), (1, 1)];
                steps.iter().filter_map(|&step| self.moved(corner, step)).collect()
            }
            "cage" | "root" | "region" if self.rng.random_bool(0.05) => Vec::new(),
            _ => {
                let length = self.rng.random_range(1..=5);
                self.walk(length)
            }
        }
    }

    fn values(&mut self, count: std::ops::RangeInclusive<usize>) -> Values {
        let count = self.rng.random_range(count);
        (0..count).map(|_| self.rng.random_range(1..=self.side as u8)).collect()
    }

    /// The planted grid's sum over the first few cells or over all, or else 0 or a random number.
    fn sum(&mut self, cells: &[Cell], planted: &Grid) -> usize {
        let count = match self.rng.random_range(0..8) {
            0 => return 0,
            1 => return self.rng.random_range(1..64),
            2..=4 => self.rng.random_range(0..=cells.len()),
            _ => cells.len(),
        };
        cells[..count].iter().map(|&cell| usize::from(planted.get(cell).unwrap())).sum()
    }

    fn relation(&mut self) -> String {
        let density = *[0.0, 0.5, 0.8, 0.8, 0.9].choose(self.rng).unwrap();
        let is_symmetric = self.rng.random_bool(0.5);
        let mut pairs = BTreeSet::new();
        for first in 1..=self.side {
            for second in 1..=self.side {
                let is_allowed = if is_symmetric && second < first {
                    pairs.contains(&(second, first))
                } else {
                    self.rng.random_bool(density)
                };
                if is_allowed {
                    pairs.insert((first, second));
                }
            }
        }
        joined(pairs.iter().map(|(first, second)| format!("{first}x{second}")))
    }

    /// A regular expression as a rule string has it, where `%2C` is a comma and `%3A` a colon.
    fn pattern(&mut self, depth: usize) -> String {
        let atoms = ["1", "2", "7", ".", ".", "[1-9]", "[^2]", "[13-]", "\\d", "[A-G]", "12", ""];
        let counts = ["", "", "?", "*", "+", "{2}", "{0%2C2}", "{1%2C}", "*?"];
        let mut pattern = String::new();
        for _ in 0..self.rng.random_range(1..=2) {
            pattern += &match self.rng.random_range(0..4) {
                0 if depth > 0 => format!("({})", self.pattern(depth - 1)),
                1 if depth > 0 => {
                    format!("(?%3A{}|{})", self.pattern(depth - 1), self.pattern(depth - 1))
                }
                _ => format!("({})", atoms.choose(self.rng).unwrap()),
            };
            pattern += counts.choose(self.rng).unwrap();
        }
        pattern
    }

    fn numbers_for(&mut self, kind: &str, cells: &[Cell], planted: &Grid) -> Option<String> {
        Some(match kind {
            "cage" if self.rng.random_bool(0.2) => return None,
            "arrow" if self.rng.random_bool(0.5) => return None,
            "cage" | "rellik" | "lunchbox" | "sum-line" | "sum-loop" | "sandwich" | "x-sum"
            | "little-killer" => self.sum(cells, planted).to_string(),
            "sum" if self.rng.random_bool(0.5) => self.sum(cells, planted).to_string(),
            "sum" => {
                let factors = Vec::from_iter(cells.iter().map(|_| self.rng.random_range(-2..=3)));
                let values = cells.iter().map(|&cell| i32::from(planted.get(cell).unwrap()));
                let total: i32 = values.zip(&factors).map(|(value, factor)| value * factor).sum();
                format!("{total}+{}", joined(factors))
            }
            "equal-sums" => {
                let first = self.rng.random_range(1..=cells.len());
                joined([first, cells.len() - first].into_iter().filter(|&length| length > 0))
            }
            "quadruple" | "at-least" | "exactly" | "one-of" | "connected" => {
                joined(self.values(0..=5))
            }
            "look-and-say" => {
                let values = self.values(0..=2).into_iter();
                joined(values.map(|value| format!("{}x{value}", self.rng.random_range(0..3))))
            }
            "product" => cells
                .iter()
                .filter_map(|&cell| planted.get(cell))
                .map(u64::from)
                .product::<u64>()
                .to_string(),
            "rank" => self.rng.random_range(0..=4 * self.side).to_string(),
            "nfa" => {
                let all_moves = (0..4).flat_map(|at| {
                    (0..self.side as u8).map(move |symbol| (at / 2, symbol, at % 2))
                });
                let moves = Vec::from_iter(all_moves.filter(|_| self.rng.random_bool(0.5)));
                Nfa::new([0], [1], moves).unwrap().to_string()
            }
            "pairs" | "all-pairs" => self.relation(),
            "regex" if self.rng.random_bool(0.2) => format!("^{}$", self.pattern(2)),
            "regex" => self.pattern(2) + ["", ".*"].choose(self.rng).unwrap(),
            "arrow" | "same-values" | "modular" | "ratio" | "difference" | "lockout"
            | "subtraction" | "quotient" => self.rng.random_range(0..=4).to_string(),
            "root" | "whisper" | "skyscraper" | "hidden-skyscraper" | "numbered-room" => {
                self.rng.random_range(0..=self.side + 1).to_string()
            }
            _ => return None,
        })
    }

    /// Mostly one that the compact forms can hold: cages apart from each other, and nothing else.
    fn killer(&mut self) -> Case {
        let start = ["plain", "plain", "plain", "diagonal"].choose(self.rng).unwrap();
        let mut parts = vec![start.to_string()];
        let planted = self.planted(&self.rules(&parts).unwrap());
        let mut taken = BTreeSet::new();
        for _ in 0..self.rng.random_range(1..12) {
            let length = self.rng.random_range(1..=4);
            let mut cells = self.walk(length);
            let mut values = BTreeSet::new();
            cells.retain(|&cell| values.insert(planted.get(cell).unwrap()) && taken.insert(cell));
            let total: u8 = cells.iter().filter_map(|&cell| planted.get(cell)).sum();
            let sum = match self.rng.random_range(0..40) {
                0 => "0".into(),
                1..=3 => String::new(),
                _ => total.to_string(),
            };
            if !cells.is_empty() {
                parts.push(format!("cage:{sum}:{}", joined(cells)));
            }
        }
        let puzzle = Puzzle::empty(&self.rules(&parts).unwrap());
        Case { puzzle, samples: self.samples(&planted) }
    }
}
