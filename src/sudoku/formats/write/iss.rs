//! The strings of Interactive Sudoku Solver.

use std::fmt::Display;

use base64::Engine as _;

use super::WriteError;
use crate::sudoku::constraints::{Constraint, Constraints, Relation};
use crate::sudoku::formats::iss::{self, BASE64, LINES, MARKS, SWITCHES, line_digit};
use crate::sudoku::grid::{Cell, digits};
use crate::sudoku::model::Puzzle;
use crate::sudoku::rules::{Edge, Figure, Rule, Rules, Variant, constraints_of, ray};

const FORM: &str = "Interactive Sudoku Solver";

impl Puzzle {
    /// The puzzle as a string of Interactive Sudoku Solver. A rule that has no type there is written
    /// as the pairs, sums or regions that it comes to, if it does.
    ///
    /// ```
    /// let puzzle: quadrille::sudoku::Puzzle = "1............... rules=thermo:r2c1+r2c2".parse()?;
    /// assert_eq!(puzzle.to_iss()?, ".Shape~4x4.~R1C1_1.Thermo~R2C1~R2C2");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the side is over 16, or some rule cannot be said.
    pub fn to_iss(&self) -> Result<String, WriteError> {
        let (rules, side) = (self.rules(), self.rules().side());
        if side > 16 {
            return Err(WriteError { form: FORM, what: "a side over 16".into() });
        }
        // The shape comes first even for a 9×9, since that is where a puzzle starts in a file of many.
        let mut text = format!(".Shape~{side}x{side}{}", regions(rules));
        text += &givens(
            Cell::all(side).map(|cell| (cell, self.allowed_at(cell.row * side + cell.column))),
            side,
        );
        let mut foreign = Vec::new();
        for rule in rules.iter() {
            match by_name(rule, rules).or_else(|| by_constraints(rule, rules)) {
                Some(parts) => text += &parts,
                None => foreign.push(rule.name()),
            }
        }
        WriteError::of_rules(FORM, foreign).map(|()| text)
    }
}

/// A link that opens a [string](Puzzle::to_iss) in Interactive Sudoku Solver.
pub fn iss_link(text: &str) -> String {
    format!("https://sigh.github.io/Interactive-Sudoku-Solver/?q={}", text.replace('=', "%3D"))
}

fn name(cell: Cell) -> String {
    format!("R{}C{}", line_digit(cell.row), line_digit(cell.column))
}

fn joined(words: impl IntoIterator<Item = impl Display>, between: &str) -> String {
    Vec::from_iter(words.into_iter().map(|word| word.to_string())).join(between)
}

/// A type with any arguments that come before its cells.
fn part(start: impl Display, cells: &[Cell]) -> String {
    format!(".{start}~{}", joined(cells.iter().copied().map(name), "~"))
}

/// A cell without a candidate is given two values in turn.
fn givens(cells: impl Iterator<Item = (Cell, u64)>, side: usize) -> String {
    let given = |(cell, allowed): (Cell, u64)| match allowed {
        0 => format!("~{0}_1~{0}_2", name(cell)),
        _ => format!("~{}_{}", name(cell), joined(digits::values(allowed), "_")),
    };
    let all = String::from_iter(cells.filter(|own| own.1 != digits::all(side)).map(given));
    if all.is_empty() { all } else { format!(".{all}") }
}

/// The label of each cell, if the regions are as many as the rows, and as large.
fn labels(rules: &Rules) -> Option<String> {
    let is_partition =
        rules.layout().partitions().count() == 3 && rules.region(Cell::new(0, 0)).is_some();
    let label = |cell| char::from_digit(rules.region(cell)? as u32, rules.side() as u32);
    Cell::all(rules.side()).map(label).collect::<Option<_>>().filter(|_| is_partition)
}

fn has_usual_boxes(rules: &Rules) -> bool {
    rules.plan().regions == Rules::builder(rules.side()).regions
}

fn regions(rules: &Rules) -> String {
    if has_usual_boxes(rules) {
        return String::new();
    } else if let Some(labels) = labels(rules) {
        return format!(".NoBoxes.Jigsaw~{labels}");
    }
    let region = |number| {
        Vec::from_iter(Cell::all(rules.side()).filter(|&cell| rules.region(cell) == Some(number)))
    };
    let regions = (0..).map(region).take_while(|cells| !cells.is_empty());
    format!(".NoBoxes{}", String::from_iter(regions.map(|cells| part("AllDifferent", &cells))))
}

/// The rule as the type that it has there, if that means just the same.
fn by_name(rule: &Rule, rules: &Rules) -> Option<String> {
    let dots = || rules.plan().figures().filter(|own| own.0.is_kropki_dot());
    let is_kropki = rules.has(Variant::NonConsecutive)
        && rules.has(Variant::NegativeRatio)
        && dots().all(|own| matches!(own.0, Figure::Difference(1) | Figure::Ratio(2)));
    Some(match rule {
        Rule::Named(Variant::MainDiagonal) => ".Diagonal~-1".into(),
        Rule::Named(Variant::AntiDiagonal) => ".Diagonal~1".into(),
        Rule::Named(Variant::Windoku) => ".Windoku".into(),
        Rule::Named(Variant::Disjoint) if has_usual_boxes(rules) => ".DisjointSets".into(),
        Rule::Named(Variant::NonConsecutive) if is_kropki => ".StrictKropki".into(),
        Rule::Named(Variant::NegativeRatio) if is_kropki => String::new(),
        Rule::Named(Variant::NonConsecutive) if dots().next().is_none() => {
            ".AntiConsecutive".into()
        }
        Rule::Named(Variant::AntiConsecutive) => ".AntiConsecutive".into(),
        Rule::Named(Variant::GlobalEntropy) if rules.side() != 9 => return None,
        Rule::Named(variant) => format!(".{}", SWITCHES.iter().find(|own| own.1 == *variant)?.0),
        Rule::Cage { cells, sum: Some(sum @ 1..) } if !cells.is_empty() => {
            part(format_args!("Cage~{sum}"), cells)
        }
        Rule::Cage { cells, sum: None } if !cells.is_empty() => part("Cage~0", cells),
        Rule::ExtraRegion { .. }
        | Rule::Odd(_)
        | Rule::Even(_)
        | Rule::Cage { .. }
        | Rule::RootCage { .. } => return None,
        Rule::Figure { kind, cells } => figure(kind, cells, rules)?,
    })
}

fn figure(kind: &Figure, cells: &[Cell], rules: &Rules) -> Option<String> {
    use Figure::*;
    let side = rules.side();
    let named =
        |types: &[(&str, Figure)]| Some(part(types.iter().find(|own| own.1 == *kind)?.0, cells));
    let with = |name: &str, argument: &dyn Display| part(format_args!("{name}~{argument}"), cells);
    let related = |name: &str, pairs: &[(u8, u8)]| {
        with(name, &format_args!("{}~_", iss::key_of_pairs(pairs.iter().copied(), side)))
    };
    // The line, and what comes before the clue at this end.
    let line = || {
        Some(match Edge::of(cells, side)? {
            Edge::Top(column) => (format!("C{}", line_digit(column)), ""),
            Edge::Bottom(column) => (format!("C{}", line_digit(column)), "~"),
            Edge::Left(row) => (format!("R{}", line_digit(row)), ""),
            Edge::Right(row) => (format!("R{}", line_digit(row)), "~"),
        })
    };
    let outside =
        |name: &str, clue: u32| line().map(|(line, gap)| format!(".{name}~{line}~{gap}{clue}"));
    Some(match *kind {
        Entropic if side != 9 => return None,
        RegionSum if !has_usual_boxes(rules) && labels(rules).is_none() => return None,
        Thermo | Arrow(1) | DoubleArrow | Renban | Palindrome | Zipper | Between | Entropic
        | RegionSum | Equality | CountingCircles | CountDistinct | ValueIndex => named(&LINES)?,
        Difference(_) | Ratio(_) | X | V | Greater => {
            named(&MARKS).filter(|_| cells[0].touches(cells[1]))?
        }
        Whisper(gap) => with("Whisper", &gap),
        Lockout(gap) => with("Lockout", &gap),
        Modular(modulus) => with("Modular", &modulus),
        SumLine(sum) => with("SumLine", &sum),
        SumLoop(sum) => with("SumLine", &sum) + "~LOOP",
        Arrow(bulb @ (2 | 3)) if side <= 9 && cells[..bulb.into()].is_sorted() => {
            with("PillArrow", &bulb)
        }
        SlowThermo => related("Pair", &rules.plan().allowed_pairs(|a, b| a <= b)),
        Nabner => related("PairX", &rules.plan().allowed_pairs(|a, b| a.abs_diff(b) > 1)),
        Pairs(ref pairs) => related("Pair", pairs),
        AllPairs(ref pairs) => related("PairX", pairs),
        Regex(ref pattern) if side <= 9 => with("Regex", &BASE64.encode(pattern)),
        RowIndex => with("Indexing", &"R"),
        ColumnIndex => with("Indexing", &"C"),
        Clone => cells
            .iter()
            .zip(&cells[cells.len() / 2..])
            .map(|(&a, &b)| part("SameValues~2", &[a, b]))
            .collect(),
        SameValues(parts) => with("SameValues", &parts),
        Quadruple(ref values) | AtLeast(ref values) | Exactly(ref values) if values.is_empty() => {
            String::new()
        }
        Quadruple(ref values) if is_square(cells) => {
            format!(".Quad~{}~{}", name(cells[0]), joined(values, "~"))
        }
        Quadruple(ref values) | AtLeast(ref values) => with("ContainAtLeast", &joined(values, "_")),
        Exactly(ref values) => with("ContainExact", &joined(values, "_")),
        LookAndSay(ref pairs) if pairs.iter().all(|own| own.0.max(own.1) < 10) => {
            with("LookAndSay", &joined(pairs.iter().flat_map(|own| [own.0, own.1]), ""))
        }
        Sum(total, ref factors) if factors.is_empty() => with("Sum", &total),
        Sum(total, ref factors) => with("Sum", &format_args!("{total}_=_{}", joined(factors, "_"))),
        EqualSums(ref lengths) => {
            let mut names = cells.iter().copied().map(name);
            format!(
                ".EqualSum~{}",
                joined(
                    lengths.iter().map(|&own| joined(names.by_ref().take(own.into()), "~")),
                    "~-~"
                )
            )
        }
        Lunchbox(sum) => with("Lunchbox", &sum),
        Rellik(sum) => with("RellikCage", &sum),
        Sandwich(sum) => format!(".Sandwich~{sum}~{}", line()?.0),
        XSum(sum) => outside("XSum", sum)?,
        Skyscraper(seen) => outside("Skyscraper", seen.into())?,
        HiddenSkyscraper(value) => outside("HiddenSkyscraper", value.into())?,
        NumberedRoom(value) => outside("NumberedRoom", value.into())?,
        LittleKiller(sum) => {
            let is_start = |&end: &Cell| {
                iss::little_killer_step(end, side)
                    .map(|step| ray(end, step, side))
                    .is_some_and(|own| own == cells || own.iter().rev().eq(cells))
            };
            format!(
                ".LittleKiller~{sum}~{}",
                name([cells[0], cells[cells.len() - 1]].into_iter().find(is_start)?)
            )
        }
        Arrow(_) | Regex(_) | Minimum | Maximum | BoxIndex | LookAndSay(_) => return None,
    })
}

fn is_square(cells: &[Cell]) -> bool {
    Cell::all(2)
        .map(|own| Cell::new(cells[0].row + own.row, cells[0].column + own.column))
        .eq(cells.iter().copied())
}

/// The rule as what it is made of, if all of that has a type.
fn by_constraints(rule: &Rule, rules: &Rules) -> Option<String> {
    let (layout, side) = (constraints_of(rule, rules.plan()), rules.side());
    let Constraints { groups, choices, apart, others } = &layout.constraints;
    let places =
        |cells: &[u16]| Vec::from_iter(cells.iter().map(|&cell| Cell::at(cell.into(), side)));
    let pair = |cells: &[u16], relation: &Relation| {
        let pairs = rules.plan().allowed_pairs(|a, b| relation.allows(a.into(), b.into()));
        part(format_args!("Pair~{}~_", iss::key_of_pairs(pairs, side)), &places(cells))
    };
    let mut text = givens(Cell::all(side).zip(layout.allowed.iter().copied()), side);
    text.extend(
        layout.houses.iter().chain(groups).map(|cells| part("AllDifferent", &places(cells))),
    );
    text.extend(
        apart.iter().map(|cells| pair(cells, &Relation::new(side, |a, b| (a - b).abs() > 1))),
    );
    for constraint in others {
        text += &match constraint {
            Constraint::Pair(own) => pair(&own.cells, &own.relation),
            Constraint::Sum(own) if own.factors.iter().all(|factor| factor.abs() <= 100) => {
                figure(&Figure::Sum(own.total, own.factors.clone()), &places(&own.cells), rules)?
            }
            _ => return None,
        };
    }
    choices.is_empty().then_some(text)
}
