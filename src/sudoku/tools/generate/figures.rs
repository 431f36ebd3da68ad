//! Random lines, dots and other clues that a solution satisfies.

use std::fmt;
use std::str::FromStr;

use rand::RngExt;
use rand::rngs::ChaCha8Rng;
use rand::seq::{IndexedRandom, SliceRandom};

use super::layouts::random_cages;
use crate::runtime::{UnknownName, parse_name};
use crate::sudoku::grid::{Cell, Grid};
use crate::sudoku::rules::{Edge, RulesBuilder};

/// The share of the edges that get a futoshiki's sign, before the spare ones go.
const SHARE_OF_SIGNS: f64 = 0.5;
/// The lines that are tried from each cell. The longest is drawn.
const LINES_PER_START: usize = 12;

/// A kind of clue that a [generator](super::Generator::draw) draws for each puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Drawing {
    /// Thermometers.
    Thermo,
    /// Arrows.
    Arrow,
    /// Black and white dots. Not every dot that could be there is.
    Kropki,
    /// Sandwich sums.
    Sandwich,
    /// Cages with a sum, a difference, a product or a quotient, on a grid without boxes.
    KenKen,
    /// Signs of inequality, on a grid without boxes.
    Futoshiki,
}

impl Drawing {
    /// Every kind.
    pub const ALL: &[Self] =
        &[Self::Thermo, Self::Arrow, Self::Kropki, Self::Sandwich, Self::KenKen, Self::Futoshiki];

    /// Its name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Thermo => "thermo",
            Self::Arrow => "arrow",
            Self::Kropki => "kropki",
            Self::Sandwich => "sandwich",
            Self::KenKen => "kenken",
            Self::Futoshiki => "futoshiki",
        }
    }

    pub(super) fn has_boxes(self) -> bool {
        !matches!(self, Self::KenKen | Self::Futoshiki)
    }
}

impl fmt::Display for Drawing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Drawing {
    type Err = UnknownName;

    fn from_str(text: &str) -> Result<Self, UnknownName> {
        parse_name(text, Self::ALL, Self::name)
    }
}

/// Draws on the solution of a square.
pub(super) struct FigureMaker<'a> {
    solution: &'a Grid,
    rng: &'a mut ChaCha8Rng,
    /// The lines so far. No two share a cell or cross.
    lines: Vec<Vec<Cell>>,
}

impl<'a> FigureMaker<'a> {
    pub fn new(solution: &'a Grid, rng: &'a mut ChaCha8Rng) -> Self {
        Self { solution, rng, lines: Vec::new() }
    }

    /// Adds figures of one kind to a plan.
    pub fn draw(&mut self, drawing: Drawing, plan: RulesBuilder) -> RulesBuilder {
        match drawing {
            Drawing::Thermo => self.add_thermos(plan),
            Drawing::Arrow => self.add_arrows(plan),
            Drawing::Kropki => self.add_dots(plan),
            Drawing::Futoshiki => self.add_signs(plan),
            Drawing::Sandwich => self.add_sandwiches(plan),
            Drawing::KenKen => self.add_kenken_cages(plan),
        }
    }

    fn add_thermos(&mut self, mut plan: RulesBuilder) -> RulesBuilder {
        let solution = self.solution;
        let rises = |line: &[Cell]| line.is_sorted_by(|&a, &b| solution.get(a) < solution.get(b));
        let may_end_anywhere = |_: &[Cell]| true;
        for line in self.add_lines(&rises, &may_end_anywhere) {
            plan = plan.thermo(line);
        }
        plan
    }

    fn add_arrows(&mut self, mut plan: RulesBuilder) -> RulesBuilder {
        let solution = self.solution;
        let bulb = |line: &[Cell]| solution.sum(&line[..1]);
        let shaft = |line: &[Cell]| solution.sum(&line[1..]);
        let stays_within_bulb = |line: &[Cell]| shaft(line) <= bulb(line);
        let adds_up_to_bulb = |line: &[Cell]| shaft(line) == bulb(line);
        for line in self.add_lines(&stays_within_bulb, &adds_up_to_bulb) {
            plan = plan.arrow(&line[..1], line[1..].iter().copied());
        }
        plan
    }

    fn add_dots(&self, mut plan: RulesBuilder) -> RulesBuilder {
        for pair in neighbouring_pairs(self.solution) {
            let [first, second] = pair.map(|cell| self.value(cell));
            if first.abs_diff(second) == 1 {
                plan = plan.difference(pair, 1);
            } else if first.max(second) == 2 * first.min(second) {
                plan = plan.ratio(pair, 2);
            }
        }
        plan
    }

    fn add_signs(&mut self, mut plan: RulesBuilder) -> RulesBuilder {
        for mut pair in neighbouring_pairs(self.solution) {
            if self.rng.random_bool(SHARE_OF_SIGNS) {
                pair.sort_by_key(|&cell| self.value(cell));
                let [less, greater] = pair;
                plan = plan.greater(greater, less);
            }
        }
        plan
    }

    fn add_sandwiches(&self, mut plan: RulesBuilder) -> RulesBuilder {
        let side = self.solution.side();
        let is_crust = |&cell: &Cell| [1, side].contains(&self.value(cell).into());
        for edge in (0..side).flat_map(|line| [Edge::Left(line), Edge::Top(line)]) {
            let cells = edge.cells(self.solution.geometry());
            let filling = cells.split(is_crust).nth(1).unwrap_or_default();
            plan = plan.sandwich(edge, self.solution.sum(filling));
        }
        plan
    }

    fn add_kenken_cages(&mut self, mut plan: RulesBuilder) -> RulesBuilder {
        for cage in random_cages(self.solution, self.rng) {
            plan = self.add_arithmetic(cage, plan);
        }
        plan
    }

    fn value(&self, cell: Cell) -> u8 {
        self.solution.get(cell).unwrap_or(0)
    }

    fn add_arithmetic(&mut self, cage: Vec<Cell>, plan: RulesBuilder) -> RulesBuilder {
        let mut values = Vec::from_iter(cage.iter().filter_map(|&cell| self.solution.get(cell)));
        values.sort_unstable();
        // Only a cage of two cells can have a quotient or a difference, so it mostly gets one.
        if let (&[first, second], &[less, greater]) = (&cage[..], &values[..])
            && self.rng.random_ratio(2, 3)
        {
            return if greater.is_multiple_of(less) {
                plan.quotient([first, second], greater / less)
            } else {
                plan.subtraction([first, second], greater - less)
            };
        }
        if cage.len() > 1 && self.rng.random() {
            plan.product(cage, values.into_iter().map(u64::from).product())
        } else {
            let total = self.solution.sum(&cage) as i32;
            plan.sum(cage, total)
        }
    }

    /// Adds lines of three cells or more, until they have half of the grid. Every beginning of a line passes
    /// `may_begin`, and the line itself `may_end`.
    fn add_lines(
        &mut self,
        may_begin: &dyn Fn(&[Cell]) -> bool,
        may_end: &dyn Fn(&[Cell]) -> bool,
    ) -> Vec<Vec<Cell>> {
        let first_new = self.lines.len();
        let mut starts = Vec::from_iter(self.solution.cells());
        starts.shuffle(self.rng);
        let mut cells_left = starts.len() / 2;
        for start in starts {
            if self.is_taken(start) {
                continue;
            }
            let tried =
                Vec::from_iter((0..LINES_PER_START).map(|_| self.random_line(start, may_begin)));
            let fitting = tried
                .into_iter()
                .filter(|line| (3..=cells_left).contains(&line.len()) && may_end(line));
            if let Some(line) = fitting.max_by_key(Vec::len) {
                cells_left -= line.len();
                self.lines.push(line);
            }
        }
        self.lines[first_new..].to_vec()
    }

    /// A line of king's moves that cannot be made longer.
    fn random_line(&mut self, start: Cell, may_begin: &dyn Fn(&[Cell]) -> bool) -> Vec<Cell> {
        let mut line = vec![start];
        loop {
            let last = line[line.len() - 1];
            let moves = (-1..=1)
                .flat_map(|down| (-1..=1).filter_map(move |across| last.moved(down, across)));
            let choices = Vec::from_iter(moves.filter(|&next| {
                self.solution.get(next).is_some()
                    && !self.is_taken(next)
                    && !line.contains(&next)
                    && !self.lines.iter().chain([&line]).any(|drawn| crosses(drawn, last, next))
                    && may_begin(&[&line[..], &[next]].concat())
            }));
            match choices.choose(self.rng) {
                Some(&next) => line.push(next),
                None => return line,
            }
        }
    }

    fn is_taken(&self, cell: Cell) -> bool {
        self.lines.iter().any(|line| line.contains(&cell))
    }
}

/// Each two cells that share an edge, once.
fn neighbouring_pairs(grid: &Grid) -> impl Iterator<Item = [Cell; 2]> {
    grid.cells().flat_map(move |cell| {
        let later = grid.geometry().neighbours(cell).filter(move |&other| other > cell);
        later.map(move |other| [cell, other])
    })
}

/// Whether a diagonal move crosses a line.
fn crosses(line: &[Cell], from: Cell, to: Cell) -> bool {
    let corners = [Cell::new(from.row, to.column), Cell::new(to.row, from.column)];
    line.array_windows()
        .any(|&[first, second]| corners == [first, second] || corners == [second, first])
}
