//! Turns each type of part into rules.

use std::collections::BTreeSet;
use std::str::FromStr;

use base64::Engine as _;

use super::PartError;
use super::grid::GridShape;
use crate::sudoku::formats::iss::{self, BASE64, LINES, MARKS, SWITCHES, cell};
use crate::sudoku::grid::Cell;
use crate::sudoku::rules::{Edge, Figure, Rules, RulesBuilder, Variant, each_once, ray};

/// The types that are defined only for 9 values, or only for values of one digit.
const ONLY_NINE: [&str; 3] = ["Entropic", "GlobalEntropy", "DutchFlatmates"];
const ONE_DIGIT: [&str; 2] = ["Regex", "PillArrow"];

/// Adds one part to a plan, which is left as it was if the part cannot be read.
pub(super) fn add(
    plan: &mut RulesBuilder,
    name: &str,
    arguments: &[&str],
    shape: &GridShape,
) -> Result<(), PartError> {
    let side = shape.side;
    if side != 9 && ONLY_NINE.contains(&name) {
        return Err(PartError::Needs("a 9×9"));
    } else if side > 9 && ONE_DIGIT.contains(&name) {
        return Err(PartError::Needs("values of one digit"));
    }
    let addition = addition(name, arguments, shape, plan)?.ok_or(PartError::Malformed)?;
    let before = std::mem::replace(plan, Rules::builder(side));
    *plan = addition.apply(before, shape);
    Ok(())
}

/// What one part adds to a plan.
enum Addition {
    Variants(Vec<Variant>),
    Windows,
    DisjointSets,
    Jigsaw(Vec<Option<u16>>),
    /// A sum of 0 stands for none.
    Cage {
        cells: Vec<Cell>,
        sum: u32,
    },
    Figures(Figures),
}

impl Addition {
    fn apply(self, mut plan: RulesBuilder, shape: &GridShape) -> RulesBuilder {
        match self {
            Self::Variants(variants) => {
                for variant in variants {
                    plan = plan.variant(variant);
                }
                plan
            }
            Self::Windows => shape.with_windows(plan),
            Self::DisjointSets => shape.with_disjoint_sets(plan),
            Self::Jigsaw(regions) => shape.with_jigsaw(plan, &regions),
            Self::Cage { cells, sum } => with_cage(plan, cells, sum),
            Self::Figures(figures) => {
                for (kind, cells) in figures {
                    plan = plan.figure(kind, cells);
                }
                plan
            }
        }
    }
}

/// What a part adds, or `None` if the arguments are not those of the type.
fn addition(
    name: &str,
    arguments: &[&str],
    shape: &GridShape,
    plan: &RulesBuilder,
) -> Result<Option<Addition>, PartError> {
    let variants = |variants: &[Variant]| Some(Addition::Variants(variants.to_vec()));
    if let Some(&(_, variant)) = SWITCHES.iter().find(|(switch, _)| *switch == name) {
        return Ok(if arguments.is_empty() { variants(&[variant]) } else { None });
    }
    Ok(match (name, arguments) {
        ("Shape" | "RegionSize" | "NoBoxes" | "SearchPriority", _) => variants(&[]),
        ("Diagonal", ["1"]) => variants(&[Variant::AntiDiagonal]),
        ("Diagonal", ["-1"]) => variants(&[Variant::MainDiagonal]),
        ("AntiConsecutive", []) if shape.has_dots => variants(&[Variant::AntiConsecutive]),
        ("AntiConsecutive", []) => variants(&[Variant::NonConsecutive]),
        ("StrictKropki", []) => variants(&[Variant::NonConsecutive, Variant::NegativeRatio]),
        ("Windoku", []) => Some(Addition::Windows),
        ("DisjointSets", []) => Some(Addition::DisjointSets),
        ("Jigsaw", &[labels] | &[_, labels]) if labels.len() == shape.side.pow(2) => {
            Some(Addition::Jigsaw(shape.jigsaw_regions(labels.as_bytes())?))
        }
        ("AllDifferent", names) => cage("", names),
        ("Cage", [sum, names @ ..]) => cage(sum, names),
        (
            "Diagonal" | "Jigsaw" | "Cage" | "AntiConsecutive" | "StrictKropki" | "Windoku"
            | "DisjointSets",
            _,
        ) => None,
        _ => {
            let Some(figures) = figures(name, arguments, plan)? else { return Ok(None) };
            for (kind, cells) in &figures {
                check_meaning(kind, cells, shape)?;
            }
            Some(Addition::Figures(figures))
        }
    })
}

/// Refuses a figure for which ISS counts other solutions than its rule has, since either may be meant.
fn check_meaning(kind: &Figure, cells: &[Cell], shape: &GridShape) -> Result<(), PartError> {
    let lack = match kind {
        Figure::Lockout(0) => "a gap above 0",
        Figure::Rellik(0) | Figure::XSum(0) => "a sum above 0",
        Figure::Skyscraper(0) => "a clue above 0",
        Figure::DoubleArrow if cells.len() < 3 => "three cells or more",
        Figure::AllPairs(pairs) if !iss::is_symmetric(pairs) => {
            "a relation that is the same both ways round"
        }
        Figure::RegionSum if cells.iter().any(|&cell| shape.is_in_no_region(cell)) => {
            "cells that are all in regions"
        }
        _ if kind.counts_cells_once() && each_once(cells).len() < cells.len() => {
            "each of its cells just once"
        }
        _ => return Ok(()),
    };
    Err(PartError::Needs(lack))
}

fn cage(sum: &str, names: &[&str]) -> Option<Addition> {
    let cells = cells(names).filter(|cells| !cells.is_empty())?;
    let sum = if sum.is_empty() { 0 } else { number::<u32>(sum)? };
    Some(Addition::Cage { cells, sum })
}

fn with_cage(plan: RulesBuilder, cells: Vec<Cell>, sum: u32) -> RulesBuilder {
    if sum == 0 {
        return plan.cage(cells, None);
    }
    // A cell that is listed twice is added twice.
    let has_repeats = BTreeSet::from_iter(&cells).len() < cells.len();
    if has_repeats && let Ok(total) = i32::try_from(sum) {
        return plan.cage(cells.clone(), None).sum(cells, total);
    }
    plan.cage(cells, Some(sum))
}

type Figures = Vec<(Figure, Vec<Cell>)>;

/// The figures of a part, or `None` if the arguments are not those of the type.
fn figures(
    name: &str,
    arguments: &[&str],
    plan: &RulesBuilder,
) -> Result<Option<Figures>, PartError> {
    let first = arguments.first().copied().unwrap_or_default();
    let rest = arguments.get(1..).unwrap_or_default();
    let on_cells = |names: &[&str], kind: Option<Figure>| Some(vec![(kind?, cells(names)?)]);
    let side = plan.side;
    if let Some((_, kind)) = LINES.iter().find(|(known, _)| *known == name) {
        return Ok(on_cells(arguments, Some(kind.clone())));
    }
    if let Some((_, kind)) = MARKS.iter().find(|(known, _)| *known == name) {
        return Ok(marks(kind, arguments));
    }
    Ok(match name {
        "Whisper" if cell(first).is_some() => on_cells(arguments, Some(Figure::Whisper(5))),
        // ISS takes an empty gap for 0, and a missing one for 5.
        "Whisper" if first.is_empty() => return Err(PartError::Needs("a number for its gap")),
        "Whisper" => on_cells(rest, number(first).map(Figure::Whisper)),
        "Lockout" => on_cells(rest, number(first).map(Figure::Lockout)),
        "Modular" => on_cells(rest, number(first).map(Figure::Modular)),
        "SumLine" => match rest {
            [rest @ .., "LOOP"] => on_cells(rest, number(first).map(Figure::SumLoop)),
            _ => on_cells(rest, number(first).map(Figure::SumLine)),
        },
        "Lunchbox" => on_cells(rest, number(first).map(Figure::Lunchbox)),
        "RellikCage" => on_cells(rest, number(first).map(Figure::Rellik)),
        "SameValues" => on_cells(rest, number(first).map(Figure::SameValues)),
        "ContainAtLeast" => on_cells(rest, numbers(first).map(Figure::AtLeast)),
        "ContainExact" => on_cells(rest, numbers(first).map(Figure::Exactly)),
        "LookAndSay" => on_cells(rest, look_and_say(first)),
        "Sum" => on_cells(rest, sum(first)),
        "PillArrow" => pill_arrow(first, rest),
        "EqualSum" => equal_sums(arguments),
        "Quad" => quadruple(first, rest),
        "Indexing" => indexers(first, rest),
        "Pair" | "PairX" | "Binary" | "BinaryX" => {
            relation(name, first, plan).and_then(|kind| on_groups(&kind, rest))
        }
        "Regex" => {
            let pattern = BASE64.decode(first).ok().and_then(|bytes| String::from_utf8(bytes).ok());
            pattern.and_then(|pattern| on_groups(&Figure::Regex(pattern), rest))
        }
        "Sandwich" => match rest {
            [line] => outside(line, &[first], side, |sum| Some(Figure::Sandwich(sum))),
            _ => None,
        },
        "XSum" => outside(first, rest, side, |sum| Some(Figure::XSum(sum))),
        "Skyscraper" => {
            outside(first, rest, side, |clue| clue.try_into().ok().map(Figure::Skyscraper))
        }
        "HiddenSkyscraper" => {
            outside(first, rest, side, |clue| clue.try_into().ok().map(Figure::HiddenSkyscraper))
        }
        "NumberedRoom" => {
            outside(first, rest, side, |clue| clue.try_into().ok().map(Figure::NumberedRoom))
        }
        "LittleKiller" => little_killer(first, rest, side),
        _ => return Err(PartError::Unsupported),
    })
}

fn cells(names: &[&str]) -> Option<Vec<Cell>> {
    names.iter().map(|name| cell(name)).collect()
}

fn number<T: FromStr>(text: &str) -> Option<T> {
    text.parse().ok()
}

fn numbers<T: FromStr>(text: &str) -> Option<Vec<T>> {
    text.split('_').map(number).collect()
}

/// A mark for each cell and every later one that shares an edge with it. There must be some.
fn marks(kind: &Figure, names: &[&str]) -> Option<Figures> {
    let cells = cells(names).filter(|cells| cells.len() <= 256)?;
    let mut marks = Figures::new();
    for (at, &cell) in cells.iter().enumerate() {
        for &later in &cells[at..] {
            if cell.touches(later) {
                marks.push((kind.clone(), vec![cell, later]));
            }
        }
    }
    if marks.is_empty() { None } else { Some(marks) }
}

/// One figure of this kind on each group of cells. An empty argument or a name starts a new group.
fn on_groups(kind: &Figure, names: &[&str]) -> Option<Figures> {
    let groups = names.split(|name| name.is_empty() || name.starts_with('_'));
    groups
        .filter(|group| !group.is_empty())
        .map(|group| Some((kind.clone(), cells(group)?)))
        .collect()
}

fn relation(name: &str, key: &str, plan: &RulesBuilder) -> Option<Figure> {
    let swap = |symbol| match symbol {
        '-' if name.starts_with("Binary") => '_',
        '_' if name.starts_with("Binary") => '-',
        symbol => symbol,
    };
    let pairs = iss::pairs_of_key(&String::from_iter(key.chars().map(swap)), plan.side)?;
    let is_for_all_pairs = name.ends_with('X');
    let figure = if is_for_all_pairs {
        let is_nabner = pairs == plan.allowed_pairs(|first, second| first.abs_diff(second) > 1);
        if is_nabner { Figure::Nabner } else { Figure::AllPairs(pairs) }
    } else {
        let is_slow_thermo = pairs == plan.allowed_pairs(|first, second| first <= second);
        if is_slow_thermo { Figure::SlowThermo } else { Figure::Pairs(pairs) }
    };
    Some(figure)
}

fn look_and_say(text: &str) -> Option<Figure> {
    let digits =
        text.chars().map(|digit| Some(digit.to_digit(10)? as u8)).collect::<Option<Vec<_>>>()?;
    let (pairs, []) = digits.as_chunks() else { return None };
    Some(Figure::LookAndSay(pairs.iter().map(|&[count, value]| (count, value)).collect()))
}

fn sum(text: &str) -> Option<Figure> {
    Some(match text.split_once("_=_") {
        Some((total, factors)) => Figure::Sum(number(total)?, numbers(factors)?),
        None => Figure::Sum(number(text)?, Vec::new()),
    })
}

fn pill_arrow(length: &str, names: &[&str]) -> Option<Figures> {
    let length = number::<u8>(length)?;
    let mut cells = cells(names)?;
    cells.get_mut(..length.into())?.sort_unstable();
    Some(vec![(Figure::Arrow(length), cells)])
}

fn equal_sums(names: &[&str]) -> Option<Figures> {
    let parts = names.split(|&name| name == "-").map(cells).collect::<Option<Vec<_>>>()?;
    let lengths = parts.iter().map(|part| part.len().try_into().ok()).collect::<Option<_>>()?;
    Some(vec![(Figure::EqualSums(lengths), parts.concat())])
}

fn quadruple(corner: &str, values: &[&str]) -> Option<Figures> {
    let corner = cell(corner)?;
    let values = values.iter().map(|value| number(value)).collect::<Option<_>>()?;
    let cells =
        Cell::all(2).map(|step| Cell::new(corner.row + step.row, corner.column + step.column));
    Some(vec![(Figure::Quadruple(values), cells.collect())])
}

fn indexers(kind: &str, names: &[&str]) -> Option<Figures> {
    let kind = match kind {
        "C" => Figure::ColumnIndex,
        "R" => Figure::RowIndex,
        _ => return None,
    };
    Some(cells(names)?.into_iter().map(|cell| (kind.clone(), vec![cell])).collect())
}

/// The clues at the two ends of a line such as `C2`. Either may be empty.
fn outside(
    line: &str,
    clues: &[&str],
    side: usize,
    kind: impl Fn(u32) -> Option<Figure>,
) -> Option<Figures> {
    let (letter, digits) = line.split_at_checked(1)?;
    // Unlike those of cells, these names are decimal.
    let index = (0..side).find(|index| (index + 1).to_string() == digits)?;
    let edges = match letter {
        "C" | "c" => [Edge::Top(index), Edge::Bottom(index)],
        "R" | "r" => [Edge::Left(index), Edge::Right(index)],
        _ => return None,
    };
    let mut figures = Figures::new();
    for (clue, edge) in clues.iter().zip(edges) {
        if !clue.is_empty() {
            figures.push((kind(number(clue)?)?, edge.cells(side)));
        }
    }
    (clues.len() <= 2 && !figures.is_empty()).then_some(figures)
}

fn little_killer(sum: &str, names: &[&str], side: usize) -> Option<Figures> {
    let [first] = cells(names)?[..] else { return None };
    first.index(side)?;
    let cells = ray(first, iss::little_killer_step(first, side)?, side);
    Some(vec![(Figure::LittleKiller(number(sum)?), cells)])
}
