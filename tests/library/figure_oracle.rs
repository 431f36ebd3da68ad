//! Random rules of every kind, each with a test of a full grid that is written from its definition.

use std::collections::BTreeSet;

use quadrille::sudoku::{Cell, Edge, RulesBuilder, Variant};
use rand::RngExt;
use rand::rngs::ChaCha8Rng;
use rand::seq::{IndexedRandom, SliceRandom};

pub type Test = Box<dyn Fn(&[u8]) -> bool>;

/// The rules with one more added, and the test of that rule.
type Added = (RulesBuilder, Test);

/// The random choices from which a rule is made.
struct Choices {
    cells: Vec<Cell>,
    /// The planted grid's values in those cells.
    planted: Vec<i32>,
    /// From 1 to 3, for a rule that takes a number.
    small: u8,
}

pub const KINDS: usize = 59;

/// What a random rule is made from. Its numbers come from the planted grid, where that is easy.
pub struct Maker<'a> {
    pub side: usize,
    pub planted: &'a [u8],
    /// The box of each cell, unless the grid has none.
    pub boxes: Option<Vec<usize>>,
    pub rng: &'a mut ChaCha8Rng,
}

fn sum(values: &[i32]) -> i32 {
    values.iter().sum()
}

fn differ(values: &[i32]) -> bool {
    BTreeSet::from_iter(values).len() == values.len()
}

fn times(values: &[i32], value: i32) -> usize {
    values.iter().filter(|&&held| held == value).count()
}

fn sorted(values: &[i32]) -> Vec<i32> {
    let mut sorted = values.to_vec();
    sorted.sort();
    sorted
}

/// The sum of the values between the least and the greatest.
fn filling(values: &[i32]) -> i32 {
    let place = |value: Option<&i32>| values.iter().position(|held| Some(held) == value).unwrap();
    let a = place(values.iter().min());
    let b = place(values.iter().max());
    sum(values.get(a.min(b) + 1..a.max(b)).unwrap_or(&[]))
}

/// Which values are greater than all before them, as skyscrapers are seen.
fn seen(values: &[i32]) -> Vec<bool> {
    (0..values.len()).map(|at| values[..at].iter().all(|&earlier| earlier < values[at])).collect()
}

/// Whether the values can be cut into runs that each add up to `total`.
fn splits(values: &[i32], total: i32) -> bool {
    values.is_empty()
        || (1..=values.len())
            .any(|cut| sum(&values[..cut]) == total && splits(&values[cut..], total))
}

/// Whether a value is low (0), middle (1) or high (2).
fn class(value: i32, side: usize) -> usize {
    let q = side / 3;
    let sizes = [[q, q, q], [q, q + 1, q], [q + 1, q, q + 1]][side % 3];
    (0..3).flat_map(|class| vec![class; sizes[class]]).nth(value as usize - 1).unwrap()
}

/// A test that holds if `test` does for each value and the next.
fn steps(test: impl Fn(i32, i32) -> bool) -> impl Fn(&[i32]) -> bool {
    move |values| values.windows(2).all(|pair| test(pair[0], pair[1]))
}

/// A test that holds if `test` does for all values at most `reach` places apart.
fn pairs(reach: usize, test: impl Fn(i32, i32) -> bool) -> impl Fn(&[i32]) -> bool {
    move |values| {
        let count = values.len();
        (0..count).all(|i| (i + 1..count).all(|j| j - i > reach || test(values[i], values[j])))
    }
}

/// Whether the values match `[1-3].*[^2]|(4|.1)+.?`.
fn matches_pattern(values: &[i32]) -> bool {
    if values[0] <= 3 && values[values.len() - 1] != 2 {
        return true;
    }
    // What may be left after one or more rounds of `(4|.1)`. A 4 and then a 1 can be read in two ways.
    let mut open = vec![values];
    while let Some(rest) = open.pop() {
        if rest.len() <= 1 && rest.len() < values.len() {
            return true;
        }
        if rest.first() == Some(&4) {
            open.push(&rest[1..]);
        }
        if rest.get(1) == Some(&1) {
            open.push(&rest[2..]);
        }
    }
    false
}

impl Maker<'_> {
    fn cells(&mut self, count: usize) -> Vec<Cell> {
        let side = self.side;
        // Within a few rows, so that they often see each other.
        let top = self.rng.random_range(0..side - 2);
        let rows = 3;
        let all = Vec::from_iter((0..rows * side).map(|at| Cell::new(top + at / side, at % side)));
        let mut cells = Vec::from_iter(all.sample(self.rng, count).copied());
        cells.shuffle(self.rng);
        cells
    }

    fn read(&self, cells: &[Cell]) -> impl Fn(&[u8]) -> Vec<i32> + use<> {
        let places = Vec::from_iter(cells.iter().map(|cell| cell.row * self.side + cell.column));
        move |grid| places.iter().map(|&place| grid[place].into()).collect()
    }

    fn on(&self, cells: &[Cell], test: impl Fn(&[i32]) -> bool + 'static) -> Test {
        let read = self.read(cells);
        Box::new(move |grid| test(&read(grid)))
    }

    /// Pairs the rules with a test of the values in `cells`.
    fn rule(
        &self,
        cells: &[Cell],
        plan: RulesBuilder,
        test: impl Fn(&[i32]) -> bool + 'static,
    ) -> Option<Added> {
        Some((plan, self.on(cells, test)))
    }

    fn edges(&self) -> Vec<[usize; 2]> {
        let side = self.side;
        let cells = 0..self.side.pow(2);
        let across = cells.clone().filter(|at| at % side + 1 < side).map(|at| [at, at + 1]);
        across.chain(cells.skip(side).map(|at| [at - side, at])).collect()
    }

    /// Adds rule number `kind`, unless it makes no sense on this grid.
    pub fn add(&mut self, kind: usize, plan: RulesBuilder) -> Option<Added> {
        let count = self.rng.random_range(2..=5);
        let count = match kind {
            20..=24 => 2,
            30 | 31 | 32 | 37 => 4,
            11 | 15 | 16 | 17 => count.max(3),
            _ => count,
        };
        let cells = self.cells(count);
        let planted = self.read(&cells)(self.planted);
        let small = self.rng.random_range(1..=3u8);
        let choices = Choices { cells, planted, small };
        match kind {
            0..=19 => self.add_line(kind, plan, choices),
            20..=29 => self.add_mark(kind, plan, choices),
            30..=44 | 51 => self.add_group(kind, plan, choices),
            45..=50 => Some(self.add_outside(kind, plan)),
            _ => self.add_global(kind, plan),
        }
    }

    fn add_line(&mut self, kind: usize, plan: RulesBuilder, choices: Choices) -> Option<Added> {
        let Choices { cells, planted, small } = choices;
        let side = self.side;
        let line = cells.clone();
        let count = cells.len();
        let last = count - 1;
        let n = i32::from(small);
        match kind {
            0 => self.rule(&cells, plan.thermo(line), steps(|a, b| a < b)),
            1 => self.rule(&cells, plan.slow_thermo(line), steps(|a, b| a <= b)),
            2 => self.rule(&cells, plan.palindrome(line), move |v| {
                (0..count).all(|i| v[i] == v[last - i])
            }),
            3 => self.rule(&cells, plan.between(line), move |v| {
                v[1..last].iter().all(|x| (x - v[0]) * (x - v[last]) < 0)
            }),
            4 => self.rule(&cells, plan.lockout(line, small), move |v| {
                (v[0] - v[last]).abs() >= n
                    && v[1..last].iter().all(|x| (x - v[0]) * (x - v[last]) > 0)
            }),
            5 => self.rule(&cells, plan.renban(line), |v| {
                sorted(v).windows(2).all(|w| w[0] + 1 == w[1])
            }),
            6 => {
                self.rule(&cells, plan.whisper(line, small), steps(move |a, b| (a - b).abs() >= n))
            }
            7 => {
                let boxes = self.boxes.clone()?;
                let boxes =
                    Vec::from_iter(cells.iter().map(|cell| boxes[cell.row * side + cell.column]));
                self.rule(&cells, plan.region_sum(line), move |v| {
                    let mut sums = vec![0];
                    for at in 0..count {
                        if at > 0 && boxes[at] != boxes[at - 1] {
                            sums.push(0);
                        }
                        *sums.last_mut().unwrap() += v[at];
                    }
                    sums.iter().all(|&part| part == sums[0])
                })
            }
            8 => self.rule(
                &cells,
                plan.entropic(line),
                pairs(2, move |a, b| class(a, side) != class(b, side)),
            ),
            9 => self.rule(
                &cells,
                plan.modular(line, small + 1),
                pairs(n as usize, move |a, b| a % (n + 1) != b % (n + 1)),
            ),
            10 => self.rule(&cells, plan.nabner(line), pairs(9, |a, b| (a - b).abs() >= 2)),
            11 => {
                self.rule(&cells, plan.double_arrow(line), move |v| 2 * (v[0] + v[last]) == sum(v))
            }
            12 => self.rule(&cells, plan.zipper(line), move |v| {
                let wanted = if count % 2 == 1 { v[count / 2] } else { v[0] + v[last] };
                (0..count / 2).all(|i| v[i] + v[last - i] == wanted)
            }),
            13 | 14 => {
                let whole = sum(&planted);
                let total = if whole % 2 == 0 { whole / 2 } else { whole };
                let total = total.min(63);
                let turns = if kind == 13 { 1 } else { count };
                let add = if kind == 13 { RulesBuilder::sum_line } else { RulesBuilder::sum_loop };
                self.rule(&cells, add(plan, line, total as u32), move |v| {
                    (0..turns).any(|at| splits(&[&v[at..], &v[..at]].concat(), total))
                })
            }
            15 => self
                .rule(&cells, plan.arrow(&line[..1], line[1..].to_vec()), |v| 2 * v[0] == sum(v)),
            16 => {
                let cells = self.cells(side.min(9) + 1);
                let test = |v: &[i32]| format!("{}{}", v[0], v[1]).parse() == Ok(sum(&v[2..]));
                self.rule(&cells, plan.arrow(&cells[..2], cells[2..].to_vec()), test)
            }
            17 => self.rule(&cells, plan.value_index(line), move |v| {
                (2..count).any(|at| v[at] == v[0] && v[1] == at as i32 - 1)
            }),
            18 => self.rule(
                &cells,
                plan.pairs(line, |a, b| (2 * a + b + small) % 4 > 0),
                steps(move |a, b| (2 * a + b + n) % 4 > 0),
            ),
            19 if small == 1 => self.rule(
                &cells,
                plan.all_pairs(line, |a, b| a != b && a + b != 5),
                pairs(9, |a, b| a != b && a + b != 5),
            ),
            19 => self.rule(
                &cells,
                plan.all_pairs(line, |a, b| a < b + small),
                pairs(9, move |a, b| a < b + n),
            ),
            _ => unreachable!(),
        }
    }

    /// A mark between two cells, or in one.
    fn add_mark(&self, kind: usize, plan: RulesBuilder, choices: Choices) -> Option<Added> {
        let Choices { cells, small, .. } = choices;
        let side = self.side;
        let pair = [cells[0], cells[1]];
        let n = i32::from(small);
        match kind {
            20 => {
                self.rule(&cells, plan.difference(pair, small), move |v| (v[0] - v[1]).abs() == n)
            }
            21 => self.rule(&cells, plan.ratio(pair, small), move |v| {
                v[0] == n * v[1] || v[1] == n * v[0]
            }),
            22 => self.rule(&cells, plan.x(pair), |v| sum(v) == 10),
            23 => self.rule(&cells, plan.v(pair), |v| sum(v) == 5),
            24 => self.rule(&cells, plan.greater(pair[0], pair[1]), |v| v[0] > v[1]),
            25 | 26 => {
                let marked = pair.map(|cell| cell.row * side + cell.column);
                let edges = self.edges();
                let add = if kind == 25 { RulesBuilder::minimum } else { RulesBuilder::maximum };
                let test = move |grid: &[u8]| {
                    let both_ways = edges.iter().flat_map(|&[a, b]| [[a, b], [b, a]]);
                    both_ways
                        .filter(|[a, b]| marked.contains(a) && !marked.contains(b))
                        .all(|[a, b]| (grid[a] < grid[b]) == (kind == 25))
                };
                Some((add(add(plan, pair[0]), pair[1]), Box::new(test)))
            }
            27..=29 => {
                let place = pair[0].row * side + pair[0].column;
                let (plan, house) = match kind {
                    27 => (
                        plan.row_index(pair[0]),
                        Vec::from_iter((0..side * side).map(|at| at % side)),
                    ),
                    28 => {
                        (plan.column_index(pair[0]), (0..side * side).map(|at| at / side).collect())
                    }
                    _ => (plan.box_index(pair[0]), self.boxes.clone()?),
                };
                let house =
                    Vec::from_iter((0..side * side).filter(|&at| house[at] == house[place]));
                // The cell that this one points at points back.
                let test = move |grid: &[u8]| {
                    let pointed_at = |from: usize| house[usize::from(grid[from]) - 1];
                    pointed_at(pointed_at(place)) == place
                };
                Some((plan, Box::new(test)))
            }
            _ => unreachable!(),
        }
    }

    /// A rule on the values of a group of cells, such as a cage.
    fn add_group(&mut self, kind: usize, plan: RulesBuilder, choices: Choices) -> Option<Added> {
        let Choices { cells, planted, small } = choices;
        let side = self.side;
        let top = side as i32;
        let line = cells.clone();
        let count = cells.len();
        let n = i32::from(small);
        let first_two = Vec::from_iter(planted[..2].iter().map(|&value| value as u8));
        match kind {
            30 => self.rule(&cells, plan.clones([(line[0], line[1]), (line[2], line[3])]), |v| {
                v[0] == v[1] && v[2] == v[3]
            }),
            31 if small == 1 => {
                self.rule(&cells, plan.same_values(line[..2].to_vec(), 2), |v| v[0] == v[1])
            }
            31 => {
                self.rule(&cells, plan.same_values(line, 2), |v| sorted(&v[..2]) == sorted(&v[2..]))
            }
            32 | 33 => {
                let plan = if kind == 32 {
                    plan.quadruple(line.try_into().unwrap(), &first_two)
                } else {
                    plan.at_least(line, &first_two)
                };
                self.rule(&cells, plan, move |v| {
                    planted[..2].iter().all(|&x| times(v, x) >= times(&planted[..2], x))
                })
            }
            34 => self.rule(&cells, plan.exactly(line, &first_two), move |v| {
                planted[..2].iter().all(|&x| times(v, x) == times(&planted[..2], x))
            }),
            35 => self.rule(
                &cells,
                plan.look_and_say(line, &[(1, first_two[0]), (small - 1, 2)]),
                move |v| times(v, planted[0]) == 1 && times(v, 2) == n as usize - 1,
            ),
            36 => {
                let factors = Vec::from_iter([1, -1, n, -7, 2].into_iter().take(count));
                let weigh = |v: &[i32], factors: &[i32]| {
                    v.iter().zip(factors).map(|(v, k)| v * k).sum::<i32>()
                };
                let total = weigh(&planted, &factors);
                self.rule(
                    &cells,
                    plan.weighted_sum(line.into_iter().zip(factors.clone()), total),
                    move |v| weigh(v, &factors) == total,
                )
            }
            37 => self.rule(
                &cells,
                plan.equal_sums(&[line[..2].to_vec(), line[2..].to_vec(), vec![line[0], line[3]]]),
                |v| 2 * (v[0] + v[1]) == sum(v) && v[1] == v[3],
            ),
            38 => self.rule(&cells, plan.lunchbox(line, filling(&planted) as u32), move |v| {
                differ(v) && filling(v) == filling(&planted)
            }),
            39 => self.rule(&cells, plan.rellik_cage(line, 2 + u32::from(small)), move |v| {
                differ(v)
                    && (1..1 << count)
                        .all(|set| (0..count).map(|i| v[i] * (set >> i & 1)).sum::<i32>() != 2 + n)
            }),
            40 => self.rule(&cells, plan.equality_cage(line), move |v| {
                let heights = Vec::from_iter(v.iter().map(|x| (2 * x - top - 1).signum()));
                differ(v)
                    && !heights.contains(&0)
                    && sum(&heights) == 0
                    && v.iter().map(|x| x % 2 * 2 - 1).sum::<i32>() == 0
            }),
            41 => self.rule(&cells, plan.counting_circles(line), |v| {
                v.iter().all(|&x| times(v, x) == x as usize)
            }),
            42 => self.rule(&cells, plan.count_distinct(line[0], line[1..].to_vec()), |v| {
                BTreeSet::from_iter(&v[1..]).len() == v[0] as usize
            }),
            43 => self.rule(&cells, plan.regex(line, "[1-3].*[^2]|(4|.1)+.?"), matches_pattern),
            44 => {
                // Long, and with a cell twice.
                let mut cells = self.cells(2 * side);
                cells.push(cells[0]);
                let total = sum(&self.read(&cells)(self.planted));
                self.rule(&cells, plan.sum(cells.clone(), total), move |v| sum(v) == total)
            }
            51 => self.rule(
                &cells,
                plan.root_cage(line, (sum(&planted) - 1) as u8 % 9 + 1),
                move |v| differ(v) && (sum(v) - sum(&planted)) % 9 == 0,
            ),
            _ => unreachable!(),
        }
    }

    fn add_outside(&mut self, kind: usize, plan: RulesBuilder) -> Added {
        let side = self.side;
        let at = self.rng.random_range(0..self.side);
        let way = self.rng.random_range(0..4);
        let edge = [Edge::Top, Edge::Bottom, Edge::Left, Edge::Right][way](at);
        let place = |along: usize, across: usize| {
            let along = if way % 2 == 1 { side - 1 - along } else { along };
            if way < 2 { Cell::new(along, across) } else { Cell::new(across, along) }
        };
        let cells = match kind {
            50 => Vec::from_iter((at..side).map(|across| place(across - at, across))),
            _ => (0..side).map(|along| place(along, at)).collect(),
        };
        let clue: fn(&[i32]) -> i32 = match kind {
            45 => filling,
            46 => |v| sum(&v[..v[0] as usize]),
            47 => |v| seen(v).into_iter().map(i32::from).sum(),
            48 => |v| seen(v).iter().position(|is_seen| !is_seen).map_or(0, |at| v[at]),
            49 => |v| v[v[0] as usize - 1],
            _ => sum,
        };
        let number = clue(&self.read(&cells)(self.planted)).max(i32::from(kind == 48));
        let plan = match kind {
            45 => plan.sandwich(edge, number as u32),
            46 => plan.x_sum(edge, number as u32),
            47 => plan.skyscraper(edge, number as u8),
            48 => plan.hidden_skyscraper(edge, number as u8),
            49 => plan.numbered_room(edge, number as u8),
            _ => plan.little_killer(cells.clone(), number as u32),
        };
        (plan, self.on(&cells, move |v| clue(v) == number))
    }

    fn add_global(&mut self, kind: usize, mut plan: RulesBuilder) -> Option<Added> {
        let side = self.side;
        let all = 0..self.side.pow(2);
        let cell = move |at: usize| Cell::new(at / side, at % side);
        let corners = all.clone().filter(move |at| at % side + 1 < side && at / side + 1 < side);
        let squares = move |class: Box<dyn Fn(u8) -> usize>| -> Test {
            Box::new(move |grid| {
                corners.clone().all(|at| {
                    let square = [at, at + 1, at + side, at + side + 1];
                    BTreeSet::from_iter(square.map(|at| class(grid[at]))).len() == 3
                })
            })
        };
        let (variant, test): (_, Test) = match kind {
            52..=54 => {
                // Every edge that the planted grid would break gets its mark, and so do a few more.
                let barred: fn(u8, u8) -> bool = [
                    |a: u8, b| a.abs_diff(b) == 1,
                    |a: u8, b: u8| a == 3 * b || b == 3 * a,
                    |a, b| a + b == 5 || a + b == 10,
                ][kind - 52];
                let mut marks = Vec::new();
                let mut bare = Vec::new();
                for edge in self.edges() {
                    let [a, b] = edge.map(|at| self.planted[at]);
                    let cells = edge.map(cell);
                    plan = match (kind, barred(a, b)) {
                        (52 | 53, false) if self.rng.random_bool(0.1) => {
                            plan.difference(cells, a.abs_diff(b))
                        }
                        (_, false) => {
                            bare.push(edge);
                            continue;
                        }
                        (52, _) => plan.difference(cells, 1),
                        (53, _) => plan.ratio(cells, 3),
                        _ if a + b == 5 => plan.v(cells),
                        _ => plan.x(cells),
                    };
                    marks.push((edge, [a, b]));
                }
                if kind == 53 && !marks.iter().any(|(_, [a, b])| barred(*a, *b)) {
                    return None;
                }
                let keeps = move |[x, y]: [u8; 2], [a, b]: [u8; 2]| match kind {
                    54 => x + y == a + b,
                    53 if barred(a, b) => barred(x, y),
                    _ => x.abs_diff(y) == a.abs_diff(b),
                };
                let test = move |grid: &[u8]| {
                    bare.iter().all(|&[a, b]| !barred(grid[a], grid[b]))
                        && marks
                            .iter()
                            .all(|&(edge, planted)| keeps(edge.map(|at| grid[at]), planted))
                };
                let variants =
                    [Variant::NonConsecutive, Variant::NegativeRatio, Variant::NegativeXv];
                (variants[kind - 52], Box::new(test))
            }
            55 => {
                let distance = move |a: usize, b: usize| {
                    (a / side).abs_diff(b / side) + (a % side).abs_diff(b % side)
                };
                let test = move |grid: &[u8]| {
                    all.clone().all(|a| {
                        (0..a).all(|b| grid[a] != grid[b] || distance(a, b) != usize::from(grid[a]))
                    })
                };
                (Variant::AntiTaxicab, Box::new(test))
            }
            56 => {
                (Variant::GlobalEntropy, squares(Box::new(move |value| class(value.into(), side))))
            }
            57 => (Variant::GlobalMod, squares(Box::new(|value| usize::from(value % 3)))),
            _ if side == 9 => {
                let test = |grid: &[u8]| {
                    (0..81).all(|at| {
                        grid[at] != 5
                            || (at >= 9 && grid[at - 9] == 1)
                            || grid.get(at + 9) == Some(&9)
                    })
                };
                (Variant::DutchFlatmates, Box::new(test))
            }
            _ => return None,
        };
        Some((plan.variant(variant), test))
    }
}
