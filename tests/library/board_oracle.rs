//! Random boards of any geometry, rules that nest, and a search that knows only their definitions.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use quadrille::sudoku::{Cell, Edge, Geometry, Nfa, Puzzle, Rules, RulesBuilder, Variant};
use rand::RngExt;
use rand::rngs::ChaCha8Rng;
use rand::seq::{IndexedRandom, SliceRandom};

/// The value in each cell.
type Filling = BTreeMap<Cell, i32>;
type TestOfValues = Box<dyn Fn(&[i32]) -> bool>;
type Test = Rc<dyn Fn(&Filling) -> bool>;

pub const KINDS: usize = 24;
const MOST_FILLINGS: usize = 400;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Style {
    Square,
    /// Any sides and values, perhaps with holes and extra cells.
    Oblong,
    NoLines,
    Chaos,
    Doppelganger,
}

pub const STYLES: [Style; 5] =
    [Style::Square, Style::Oblong, Style::NoLines, Style::Chaos, Style::Doppelganger];

/// A board with givens, and every way to fill it.
pub struct Board {
    style: Style,
    plan: RulesBuilder,
    rows: usize,
    columns: usize,
    values: Vec<i32>,
    grid: Vec<Cell>,
    /// The cells that rules may name.
    named: Vec<Cell>,
    givens: Filling,
    pub fillings: Vec<Filling>,
}

fn touch(a: Cell, b: Cell) -> bool {
    a.row.abs_diff(b.row) + a.column.abs_diff(b.column) == 1
}

fn is_one_area(cells: &[Cell]) -> bool {
    let mut reached = Vec::from_iter(cells.first().copied());
    while let Some(&next) = cells
        .iter()
        .find(|&cell| !reached.contains(cell) && reached.iter().any(|&near| touch(near, *cell)))
    {
        reached.push(next);
    }
    !cells.is_empty() && reached.len() == cells.len()
}

fn differ(values: impl IntoIterator<Item = i32>) -> bool {
    let mut seen = BTreeSet::new();
    values.into_iter().all(|value| seen.insert(value))
}

/// Every way to give values to the open cells, so that cells that see each other differ. It stops past a limit.
fn fill(
    open: &[Cell],
    values: &[i32],
    sees: &dyn Fn(Cell, Cell) -> bool,
    filling: &mut Filling,
    found: &mut Vec<Filling>,
    most: usize,
) {
    let Some((&cell, rest)) = open.split_first() else {
        found.push(filling.clone());
        return;
    };
    for &value in values {
        if found.len() <= most
            && !filling.iter().any(|(&other, &held)| held == value && sees(cell, other))
        {
            filling.insert(cell, value);
            fill(rest, values, sees, filling, found, most);
            filling.remove(&cell);
        }
    }
}

/// Every way to cut cells into areas of this size without repeats, each as its areas in the order of their first cells.
fn partitions(cells: &[Cell], size: usize, filling: &Filling) -> Vec<Vec<Vec<Cell>>> {
    let Some(&first) = cells.first() else { return vec![Vec::new()] };
    let mut areas = BTreeSet::from([BTreeSet::from([first])]);
    for _ in 1..size {
        let mut larger = BTreeSet::new();
        for area in &areas {
            let fits = |cell: &&Cell| {
                area.iter().any(|&near| touch(near, **cell))
                    && area.iter().all(|member| filling[member] != filling[cell])
            };
            larger.extend(
                cells.iter().filter(fits).map(|&cell| area.iter().copied().chain([cell]).collect()),
            );
        }
        areas = larger;
    }
    let mut all = Vec::new();
    for area in areas {
        let rest = Vec::from_iter(cells.iter().copied().filter(|cell| !area.contains(cell)));
        for others in partitions(&rest, size, filling) {
            all.push([vec![Vec::from_iter(area.iter().copied())], others].concat());
        }
    }
    all
}

impl Board {
    pub fn new(style: Style, rng: &mut ChaCha8Rng) -> Self {
        let (rows, columns) = match style {
            Style::Square | Style::Doppelganger => (4, 4),
            Style::Chaos => *[(3, 3), (4, 4), (3, 4), (2, 4), (5, 5)].choose(rng).unwrap(),
            _ => (rng.random_range(1..=4), rng.random_range(2..=5)),
        };
        let count = match style {
            Style::NoLines => rng.random_range(2..=4),
            Style::Square => 4,
            Style::Doppelganger => 5,
            _ => rows.max(columns) + rng.random_range(0..=1),
        };
        let least = if style == Style::Doppelganger { 0 } else { rng.random_range(0..=1) };
        let values = Vec::from_iter(least..least + count as i32);
        let mut geometry =
            Geometry::new(rows, columns).with_values(least as u8..=values[count - 1] as u8);
        let is_free = matches!(style, Style::Oblong | Style::NoLines);
        if is_free && rows > 1 && rng.random_ratio(1, 3) {
            geometry = geometry
                .with_holes([Cell::new(rng.random_range(0..rows), rng.random_range(0..columns))]);
        }
        let grid = Vec::from_iter(geometry.cells());
        if is_free && rng.random() {
            geometry = geometry.with_extra_cells(rng.random_range(1..=3), 2);
        }
        let named = Vec::from_iter(geometry.cells());
        let has_boxes = style == Style::Doppelganger || (style == Style::Square && rng.random());
        let plan = Rules::on(geometry);
        let plan = if has_boxes { plan } else { plan.variant(Variant::Latin) };
        let plan = match style {
            Style::NoLines => plan.variant(Variant::NoLines),
            Style::Chaos => plan.chaos(None),
            Style::Doppelganger => plan.doppelganger(),
            _ => plan,
        };
        let sees = |a: Cell, b: Cell| {
            let share_a_box = has_boxes && a.row / 2 == b.row / 2 && a.column / 2 == b.column / 2;
            style != Style::NoLines
                && a.row < rows
                && b.row < rows
                && (a.row == b.row || a.column == b.column || share_a_box)
        };
        let mut board = Self {
            style,
            plan,
            rows,
            columns,
            values,
            grid,
            named,
            givens: Filling::new(),
            fillings: Vec::new(),
        };
        board.choose_givens(&sees, rng);
        board
    }

    /// Gives cells of one filling until there are few, and then adds what the chaos or the doppelganger adds.
    fn choose_givens(&mut self, sees: &dyn Fn(Cell, Cell) -> bool, rng: &mut ChaCha8Rng) {
        let mut values = self.values.clone();
        values.shuffle(rng);
        let mut some = Vec::new();
        fill(&self.named, &values, sees, &mut Filling::new(), &mut some, 2000);
        some.shuffle(rng);
        let planted =
            some.iter().find(|filling| !self.completed(filling).is_empty()).unwrap_or(&some[0]);
        let mut order = self.named.clone();
        order.shuffle(rng);
        let most = if self.style == Style::Chaos { 10 } else { MOST_FILLINGS };
        for cell in order {
            let open = Vec::from_iter(
                self.named.iter().copied().filter(|cell| !self.givens.contains_key(cell)),
            );
            let mut found = Vec::new();
            fill(&open, &values, sees, &mut self.givens.clone(), &mut found, most);
            if found.len() <= most {
                self.fillings = found.iter().flat_map(|filling| self.completed(filling)).collect();
                return;
            }
            self.givens.insert(cell, planted[&cell]);
        }
        unreachable!("one open cell has few values");
    }

    /// A filling with each content that the extra cells of its style can have.
    fn completed(&self, filling: &Filling) -> Vec<Filling> {
        let mut filling = filling.clone();
        match self.style {
            Style::Chaos => {
                let all = partitions(&self.grid, self.rows.max(self.columns), &filling);
                let with_labels = |areas: Vec<Vec<Cell>>| {
                    for (area, &label) in areas.iter().zip(&self.values) {
                        filling.extend(area.iter().map(|&cell| (self.label(cell), label)));
                    }
                    filling.clone()
                };
                all.into_iter().map(with_labels).collect()
            }
            Style::Doppelganger => {
                let houses =
                    |cell: Cell| [cell.row, cell.column, cell.row / 2 * 2 + cell.column / 2];
                let lacked = |kind: usize, number: usize| {
                    10 - self
                        .grid
                        .iter()
                        .filter(|&&cell| houses(cell)[kind] == number)
                        .map(|cell| filling[cell])
                        .sum::<i32>()
                };
                let table = [0, 1, 2].map(|kind| [0, 1, 2, 3].map(|number| lacked(kind, number)));
                let mut zeros = self.grid.iter().filter(|cell| filling[cell] == 0);
                let holds = table.iter().all(|row| differ(*row) && !row.contains(&0))
                    && zeros
                        .all(|&cell| differ((0..3).map(|kind| table[kind][houses(cell)[kind]])));
                filling.extend(
                    (0..12).map(|at| (Cell::new(5 + at / 4, at % 4), table[at / 4][at % 4])),
                );
                if holds { vec![filling] } else { Vec::new() }
            }
            _ => vec![filling],
        }
    }

    fn label(&self, cell: Cell) -> Cell {
        Cell::new(self.rows + 1 + cell.row, cell.column)
    }

    /// A filling as [`quadrille::sudoku::Grid::values`] has it.
    pub fn codes(&self, filling: &Filling) -> Vec<u8> {
        filling.values().map(|value| (value - self.values[0] + 1) as u8).collect()
    }

    /// A puzzle with a rule of each of these kinds that makes sense on the board, and its solutions in ascending order.
    pub fn case(&self, kinds: &[usize], rng: &mut ChaCha8Rng) -> Option<(Puzzle, Vec<Vec<u8>>)> {
        let planted = self.fillings.choose(rng)?;
        let mut plan = self.plan.clone();
        let mut tests = Vec::new();
        for &kind in kinds {
            let tries = if rng.random_bool(0.8) { 20 } else { 1 };
            let attempt = |number| {
                self.rule(kind, plan.clone(), 0, rng)
                    .filter(|(_, test)| number == tries || test(planted))
            };
            if let Some((with_rule, test)) = (1..=tries).find_map(attempt) {
                plan = with_rule;
                tests.push(test);
            }
        }
        let mut puzzle = Puzzle::empty(&plan.build().unwrap());
        for (&cell, &value) in &self.givens {
            puzzle.set(cell, Some(value as u8)).unwrap();
        }
        let kept = self.fillings.iter().filter(|filling| tests.iter().all(|test| test(filling)));
        let mut solutions = Vec::from_iter(kept.map(|filling| self.codes(filling)));
        solutions.sort();
        (!tests.is_empty()).then_some((puzzle, solutions))
    }

    fn rule(
        &self,
        kind: usize,
        plan: RulesBuilder,
        depth: usize,
        rng: &mut ChaCha8Rng,
    ) -> Option<(RulesBuilder, Test)> {
        let count = rng.random_range(2..=4).min(self.named.len());
        let mut cells = Vec::from_iter(self.named.sample(rng, count).copied());
        cells.shuffle(rng);
        let value = *self.values.choose(rng).unwrap();
        let number = rng.random_range(0..=8);
        let line = cells.clone();
        let pair = [cells[0], cells[1]];
        let (plan, test): (_, TestOfValues) = match kind {
            0 => (plan.one_of(line, &[value as u8, self.values[0] as u8]), {
                let allowed = [value, self.values[0]];
                Box::new(move |v| v.iter().all(|held| allowed.contains(held)))
            }),
            1 => (
                plan.product(line, number as u64),
                Box::new(move |v| v.iter().product::<i32>() == number),
            ),
            2 => (
                plan.subtraction(pair, number as u8 / 3),
                Box::new(move |v| (v[0] - v[1]).abs() == number / 3),
            ),
            3 => (plan.quotient(pair, 2), Box::new(|v| v[0] == 2 * v[1] || v[1] == 2 * v[0])),
            4 => (
                plan.sequence(line),
                Box::new(|v| v.windows(2).all(|step| step[1] - step[0] == v[1] - v[0])),
            ),
            5 => (plan.sum(line, number), Box::new(move |v| v.iter().sum::<i32>() == number)),
            6 => (
                plan.cage(line, Some(number as u32)),
                Box::new(move |v| differ(v.iter().copied()) && v.iter().sum::<i32>() == number),
            ),
            7 => (
                plan.arrow(&line[..1], line[1..].to_vec()),
                Box::new(|v| 2 * v[0] == v.iter().sum::<i32>()),
            ),
            8 => (plan.thermo(line), Box::new(|v| v.windows(2).all(|step| step[0] < step[1]))),
            9 => (
                plan.count_distinct(line[0], line[1..].to_vec()),
                Box::new(|v| BTreeSet::from_iter(&v[1..]).len() as i32 == v[0]),
            ),
            10 => (
                plan.counting_circles(line),
                Box::new(|v| {
                    v.iter()
                        .all(|held| v.iter().filter(|other| *other == held).count() as i32 == *held)
                }),
            ),
            11 => (
                plan.renban(line),
                Box::new(|v| {
                    differ(v.iter().copied())
                        && v.iter().max().unwrap() - v.iter().min().unwrap() + 1 == v.len() as i32
                }),
            ),
            12 => return Some(self.automaton(plan, cells, rng)),
            13 | 14 if depth < 2 => return Some(self.disjunction(plan, depth, rng)),
            15 => return self.copies(plan, rng),
            16 => return Some(self.connected(plan, rng)),
            17..=20 => return self.outside(kind, plan, depth, rng),
            21..=23 => return self.chaos_clue(kind, plan, rng),
            _ => return None,
        };
        Some((
            plan,
            Rc::new(move |filling| test(&Vec::from_iter(cells.iter().map(|cell| filling[cell])))),
        ))
    }

    /// A random automaton on two segments, in which a cell may come twice.
    fn automaton(
        &self,
        plan: RulesBuilder,
        cells: Vec<Cell>,
        rng: &mut ChaCha8Rng,
    ) -> (RulesBuilder, Test) {
        let least = self.values[0];
        let break_symbol = self.values.len() as u8;
        let all_moves =
            (0..9).flat_map(|at| (0..=break_symbol).map(move |symbol| (at / 3, symbol, at % 3)));
        let mut moves = Vec::from_iter(all_moves.filter(|_| rng.random_ratio(1, 3)));
        moves.push((0, break_symbol, 1));
        let starts = vec![0, rng.random_range(0..3)];
        let accepting = rng.random_range(0..3);
        let nfa = Nfa::new(starts.clone(), [accepting], moves.clone()).unwrap();
        let segments = [cells.clone(), cells[..rng.random_range(0..2)].to_vec()];
        let plan = plan.nfa(&nfa, &segments);
        let test = move |filling: &Filling| {
            let symbols = segments.each_ref().map(|cells| {
                Vec::from_iter(cells.iter().map(|cell| (filling[cell] - least) as u8))
            });
            let mut states = starts.clone();
            for symbol in symbols.join(&break_symbol) {
                states = moves
                    .iter()
                    .filter(|(from, read, _)| states.contains(from) && *read == symbol)
                    .map(|&(_, _, to)| to)
                    .collect();
            }
            states.contains(&accepting)
        };
        (plan, Rc::new(test))
    }

    fn disjunction(
        &self,
        plan: RulesBuilder,
        depth: usize,
        rng: &mut ChaCha8Rng,
    ) -> (RulesBuilder, Test) {
        let mut branches = Vec::new();
        let mut tests: Vec<Vec<Test>> = Vec::new();
        for _ in 0..rng.random_range(1..=4) {
            let mut branch = plan.branch();
            let mut branch_tests = Vec::new();
            for _ in 0..rng.random_range(1..=2) {
                if let Some((with_rule, test)) =
                    self.rule(rng.random_range(0..KINDS), branch.clone(), depth + 1, rng)
                {
                    branch = with_rule;
                    branch_tests.push(test);
                }
            }
            if !branch_tests.is_empty() {
                branches.push(branch);
                tests.push(branch_tests);
            }
        }
        (
            plan.any_of(branches),
            Rc::new(move |filling| tests.iter().any(|all| all.iter().all(|test| test(filling)))),
        )
    }

    /// Some cells are greater than the next in their rows.
    fn copies(&self, plan: RulesBuilder, rng: &mut ChaCha8Rng) -> Option<(RulesBuilder, Test)> {
        let next = |cell: &Cell| Cell::new(cell.row, cell.column + 1);
        let places = Vec::from_iter(
            self.named.iter().copied().filter(|cell| self.named.contains(&next(cell))),
        );
        let origin = *places.choose(rng)?;
        let targets = Vec::from_iter(places.sample(rng, 2).copied());
        let template = plan.branch().greater(origin, next(&origin));
        let plan = plan.repeat(template, origin, targets.clone());
        Some((
            plan,
            Rc::new(move |filling| targets.iter().all(|cell| filling[cell] > filling[&next(cell)])),
        ))
    }

    fn connected(&self, plan: RulesBuilder, rng: &mut ChaCha8Rng) -> (RulesBuilder, Test) {
        let count = rng.random_range(1..self.values.len());
        let values = Vec::from_iter(self.values.sample(rng, count).map(|&value| value as u8));
        let size = rng.random::<bool>().then(|| rng.random_range(1..=self.grid.len() as u16));
        let grid = self.grid.clone();
        let plan = plan.connected(grid.clone(), &values, size);
        let test = move |filling: &Filling| {
            let area = Vec::from_iter(
                grid.iter().copied().filter(|cell| values.contains(&(filling[cell] as u8))),
            );
            is_one_area(&area) && size.is_none_or(|size| area.len() == usize::from(size))
        };
        (plan, Rc::new(test))
    }

    /// A clue at the right end of a row.
    fn outside(
        &self,
        kind: usize,
        plan: RulesBuilder,
        depth: usize,
        rng: &mut ChaCha8Rng,
    ) -> Option<(RulesBuilder, Test)> {
        if self.style == Style::NoLines || self.grid.len() < self.rows * self.columns {
            return None;
        }
        let row = rng.random_range(0..self.rows);
        let side = self.columns;
        let read = move |filling: &Filling| {
            Vec::from_iter((0..side).rev().map(|column| filling[&Cell::new(row, column)]))
        };
        let edge = Edge::Right(row);
        let clue = rng.random_range(0..=6);
        Some(match kind {
            17 => (
                plan.sandwich(edge, clue as u32),
                Rc::new(move |filling| {
                    let v = read(filling);
                    let mut ends = [v.iter().min(), v.iter().max()]
                        .map(|end| v.iter().position(|held| Some(held) == end).unwrap());
                    ends.sort();
                    v[ends[0] + 1..ends[1]].iter().sum::<i32>() == clue
                }),
            ),
            18 => (
                plan.x_sum(edge, clue as u32),
                Rc::new(move |filling| {
                    let v = read(filling);
                    v[0] > 0
                        && v.get(..v[0] as usize)
                            .is_some_and(|first| first.iter().sum::<i32>() == clue)
                }),
            ),
            19 => (
                plan.skyscraper(edge, clue as u8 / 2),
                Rc::new(move |filling| {
                    let v = read(filling);
                    (0..side)
                        .filter(|&at| v[at] > 0 && v[..at].iter().all(|&earlier| earlier < v[at]))
                        .count() as i32
                        == clue / 2
                }),
            ),
            _ if self.style == Style::Square && depth == 0 => {
                let rank = rng.random_range(1..=16);
                (
                    plan.rank(edge, rank),
                    Rc::new(move |filling| {
                        let across = (0..4).map(|row| {
                            Vec::from_iter((0..4).map(|column| filling[&Cell::new(row, column)]))
                        });
                        let down = (0..4).map(|column| {
                            Vec::from_iter((0..4).map(|row| filling[&Cell::new(row, column)]))
                        });
                        let lines = Vec::from_iter(
                            across
                                .chain(down)
                                .flat_map(|line| [line.iter().rev().copied().collect(), line]),
                        );
                        let clued = read(filling);
                        lines.iter().filter(|line| **line < clued).count() + 1 == usize::from(rank)
                            && lines.iter().filter(|line| **line == clued).count() == 1
                    }),
                )
            }
            _ => return None,
        })
    }

    fn chaos_clue(
        &self,
        kind: usize,
        plan: RulesBuilder,
        rng: &mut ChaCha8Rng,
    ) -> Option<(RulesBuilder, Test)> {
        if self.style != Style::Chaos {
            return None;
        }
        let counter = *self.grid.choose(rng).unwrap();
        let offset = rng.random_range(0..=1);
        let mut cells = Vec::from_iter(self.grid.sample(rng, 5).copied());
        cells.shuffle(rng);
        if rng.random() {
            // An origin, and the cells nearest to it.
            let origin = cells[0];
            cells.clone_from(&self.grid);
            cells.sort_by_key(|cell| {
                cell.row.abs_diff(origin.row) + cell.column.abs_diff(origin.column)
            });
            cells.truncate(5);
        }
        let labels = Vec::from_iter(cells.iter().map(|&cell| self.label(cell)));
        let first_label = labels[0];
        let plan = match kind {
            21 => plan.chaos_count(counter, offset, cells),
            22 => plan.chaos_arrow(
                counter,
                offset,
                cells[0],
                &[cells[1..3].to_vec(), cells[3..].to_vec()],
            ),
            // This rule depends on which region has which value.
            _ if offset == 0 => {
                let test = move |filling: &Filling| filling[&first_label] > filling[&counter];
                return Some((plan.greater(first_label, counter), Rc::new(test)));
            }
            _ => {
                let plan = plan.same_values(labels[..2].to_vec(), 2);
                return Some((
                    plan,
                    Rc::new(move |filling| filling[&labels[0]] == filling[&labels[1]]),
                ));
            }
        };
        let test = move |filling: &Filling| {
            let arms = labels[1..].chunks(if kind == 21 { 1 } else { 2 });
            let run = |arm: &[Cell]| {
                arm.iter().take_while(|label| filling[label] == filling[&first_label]).count()
                    as i32
            };
            filling[&counter] + i32::from(offset) == 1 + arms.map(run).sum::<i32>()
        };
        Some((plan, Rc::new(test)))
    }
}
