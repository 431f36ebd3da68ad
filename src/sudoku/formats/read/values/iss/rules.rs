//! Turns each type of part into rules.

use std::collections::BTreeSet;
use std::str::FromStr;

use base64::Engine as _;

use super::cells::CellNames;
use super::grid::GridShape;
use super::{PartError, areas};
use crate::sudoku::formats::iss::{self, BASE64, LINES, MARKS, SWITCHES};
use crate::sudoku::grid::{Cell, Geometry};
use crate::sudoku::rules::{
    Edge, Figure, Nfa, Rule, RulesBuilder, Variant, each_once, ray, square_from,
};

/// The types that are defined only for the values from 1 to 9.
const ONLY_NINE: [&str; 3] = ["Entropic", "GlobalEntropy", "DutchFlatmates"];
/// The types that [`GridShape`] reads, or that are no rules.
const READ_ELSEWHERE: [&str; 7] = [
    "Shape",
    "RegionSize",
    "NoBoxes",
    "SearchPriority",
    "Var",
    "Doppelganger",
    "ChaosConstruction",
];
const ON_THE_WHOLE_GRID: [&str; 7] = [
    "Diagonal",
    "AntiConsecutive",
    "StrictKropki",
    "Windoku",
    "DisjointSets",
    "Jigsaw",
    "FullRankTies",
];

pub(super) fn is_on_the_whole_grid(name: &str) -> bool {
    READ_ELSEWHERE.contains(&name)
        || ON_THE_WHOLE_GRID.contains(&name)
        || SWITCHES.iter().any(|(switch, _)| *switch == name)
}

/// What a part that is no group adds to a plan.
pub(super) fn read(
    name: &str,
    arguments: &[&str],
    shape: &GridShape,
    plan: &RulesBuilder,
) -> Result<Addition, PartError> {
    let geometry = plan.geometry();
    if ONLY_NINE.contains(&name) && geometry.values() != (1..=9) {
        return Err(PartError::Needs("the values from 1 to 9, as a 9×9 has"));
    }
    if matches!(name, "Windoku" | "DisjointSets") && geometry.rows() != geometry.columns() {
        return Err(PartError::Needs("a square grid"));
    }
    if name == "RegionSumLine" && shape.has("ChaosConstruction") {
        return Err(PartError::Needs("regions that are given"));
    }
    if matches!(name, "ChaosArrow" | "ChaosCount") && !shape.has("ChaosConstruction") {
        return Err(PartError::Needs("a ChaosConstruction"));
    }
    addition(name, arguments, shape, plan)?.ok_or(PartError::Malformed)
}

/// What one part adds to a plan.
pub(super) enum Addition {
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
    Rules(Vec<Rule>),
}

impl Addition {
    pub fn apply(self, mut plan: RulesBuilder, shape: &GridShape) -> RulesBuilder {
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
            Self::Rules(rules) => rules.into_iter().fold(plan, RulesBuilder::rule),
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
    let names = &shape.names;
    let rules_of =
        |plan: Option<RulesBuilder>| Some(Addition::Rules(plan?.rules().cloned().collect()));
    Ok(match (name, arguments) {
        ("Doppelganger" | "ChaosConstruction", [_, ..]) => None,
        _ if READ_ELSEWHERE.contains(&name) => variants(&[]),
        ("FullRankTies", ["only-unclued"]) => variants(&[]),
        ("FullRankTies", ["any"]) => variants(&[Variant::AnyRankTies]),
        ("FullRankTies", ["none"]) => variants(&[Variant::NoRankTies]),
        ("ConnectedValues", _) => {
            rules_of(areas::with_connected_values(plan.branch(), arguments, names))
        }
        ("ChaosArrow", _) => rules_of(areas::with_chaos_arrow(plan.branch(), arguments, names)),
        ("ChaosCount", _) => rules_of(areas::with_chaos_count(plan.branch(), arguments, names)),
        ("NFA", [code, cells @ ..]) => {
            let nfa = code
                .parse()
                .map_err(|_| PartError::Needs("a code that is whole and in a known form"))?;
            rules_of(with_automata(plan.branch(), &nfa, cells, names))
        }
        ("Diagonal", ["1"]) => variants(&[Variant::AntiDiagonal]),
        ("Diagonal", ["-1"]) => variants(&[Variant::MainDiagonal]),
        ("AntiConsecutive", []) if shape.has_dots => variants(&[Variant::AntiConsecutive]),
        ("AntiConsecutive", []) => variants(&[Variant::NonConsecutive]),
        ("StrictKropki", []) => variants(&[Variant::NonConsecutive, Variant::NegativeRatio]),
        ("Windoku", []) => Some(Addition::Windows),
        ("DisjointSets", []) => Some(Addition::DisjointSets),
        ("Jigsaw", &[labels] | &[_, labels])
            if labels.len() == plan.geometry().grid_cell_count() =>
        {
            Some(Addition::Jigsaw(shape.jigsaw_regions(labels.as_bytes())?))
        }
        ("AllDifferent", cells) => cage("", names.cells(cells)),
        ("Cage", [sum, cells @ ..]) => cage(sum, names.cells(cells)),
        _ if name == "Cage" || ON_THE_WHOLE_GRID.contains(&name) => None,
        _ => {
            let Some(figures) = figures(name, arguments, names, plan)? else { return Ok(None) };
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

fn cage(sum: &str, cells: Option<Vec<Cell>>) -> Option<Addition> {
    let cells = cells.filter(|cells| !cells.is_empty())?;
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
    names: &CellNames,
    plan: &RulesBuilder,
) -> Result<Option<Figures>, PartError> {
    let first = arguments.first().copied().unwrap_or_default();
    let rest = arguments.get(1..).unwrap_or_default();
    let on_cells = |cells: &[&str], kind: Option<Figure>| Some(vec![(kind?, names.cells(cells)?)]);
    let geometry = plan.geometry();
    if let Some((_, kind)) = LINES.iter().find(|(known, _)| *known == name) {
        return Ok(on_cells(arguments, Some(kind.clone())));
    }
    if let Some((_, kind)) = MARKS.iter().find(|(known, _)| *known == name) {
        return Ok(names.cells(arguments).and_then(|cells| marks(kind, &cells)));
    }
    Ok(match name {
        "Whisper" if names.cell(first).is_some() => on_cells(arguments, Some(Figure::Whisper(5))),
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
        "LookAndSay" => on_cells(rest, Figure::look_and_say(first)),
        "Sum" => on_cells(rest, sum(first)),
        "PillArrow" => names.cells(rest).and_then(|cells| pill_arrow(first, cells)),
        "EqualSum" => equal_sums(arguments, names),
        "Quad" => names.cell(first).and_then(|corner| quadruple(corner, rest)),
        "Indexing" => names.cells(rest).and_then(|cells| indexers(first, cells)),
        "Pair" | "PairX" | "Binary" | "BinaryX" => {
            relation(name, first, plan).and_then(|kind| on_groups(&kind, rest, names))
        }
        "Regex" => {
            let pattern = BASE64.decode(first).ok().and_then(|bytes| String::from_utf8(bytes).ok());
            // A value over 9 is a letter in either case.
            let has_letters = geometry.greatest() > 9;
            let pattern = pattern
                .map(|pattern| if has_letters { pattern.to_ascii_uppercase() } else { pattern });
            pattern.and_then(|pattern| on_groups(&Figure::Regex(pattern), rest, names))
        }
        "Sandwich" => match rest {
            [line] => outside(line, &[first], geometry, |sum| Some(Figure::Sandwich(sum))),
            _ => None,
        },
        "XSum" => outside(first, rest, geometry, |sum| Some(Figure::XSum(sum))),
        "Skyscraper" => {
            outside(first, rest, geometry, |clue| clue.try_into().ok().map(Figure::Skyscraper))
        }
        "HiddenSkyscraper" => outside(first, rest, geometry, |clue| {
            clue.try_into().ok().map(Figure::HiddenSkyscraper)
        }),
        "NumberedRoom" => {
            outside(first, rest, geometry, |clue| clue.try_into().ok().map(Figure::NumberedRoom))
        }
        "FullRank" => outside(first, rest, geometry, |clue| clue.try_into().ok().map(Figure::Rank)),
        "LittleKiller" => little_killer(first, rest, geometry),
        _ => return Err(PartError::Unsupported),
    })
}

fn number<T: FromStr>(text: &str) -> Option<T> {
    text.parse().ok()
}

fn numbers<T: FromStr>(text: &str) -> Option<Vec<T>> {
    text.split('_').map(number).collect()
}

/// A mark for each cell and every later one that shares an edge with it. There must be some.
fn marks(kind: &Figure, cells: &[Cell]) -> Option<Figures> {
    if cells.len() > 256 {
        return None;
    }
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

/// The groups of cells of a part. An empty argument or a name starts a new one.
fn groups<'a>(arguments: &'a [&'a str]) -> impl Iterator<Item = &'a [&'a str]> {
    arguments
        .split(|name| name.is_empty() || name.starts_with('_'))
        .filter(|group| !group.is_empty())
}

fn on_groups(kind: &Figure, arguments: &[&str], names: &CellNames) -> Option<Figures> {
    groups(arguments).map(|group| Some((kind.clone(), names.cells(group)?))).collect()
}

fn with_automata(
    mut plan: RulesBuilder,
    nfa: &Nfa,
    arguments: &[&str],
    names: &CellNames,
) -> Option<RulesBuilder> {
    for group in groups(arguments) {
        let segments = group.split(|&name| name == "-").map(|segment| names.cells(segment));
        plan = plan.nfa(nfa, &segments.collect::<Option<Vec<_>>>()?);
    }
    Some(plan)
}

fn relation(name: &str, key: &str, plan: &RulesBuilder) -> Option<Figure> {
    let swap = |symbol| match symbol {
        '-' if name.starts_with("Binary") => '_',
        '_' if name.starts_with("Binary") => '-',
        symbol => symbol,
    };
    let pairs = iss::pairs_of_key(&String::from_iter(key.chars().map(swap)), plan.geometry())?;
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

fn sum(text: &str) -> Option<Figure> {
    Some(match text.split_once("_=_") {
        Some((total, factors)) => Figure::Sum(number(total)?, numbers(factors)?),
        None => Figure::Sum(number(text)?, Vec::new()),
    })
}

fn pill_arrow(length: &str, mut cells: Vec<Cell>) -> Option<Figures> {
    let length = number::<u8>(length)?;
    cells.get_mut(..length.into())?.sort_unstable();
    Some(vec![(Figure::Arrow(length), cells)])
}

fn equal_sums(arguments: &[&str], names: &CellNames) -> Option<Figures> {
    let parts = arguments
        .split(|&name| name == "-")
        .map(|part| names.cells(part))
        .collect::<Option<Vec<_>>>()?;
    let lengths = parts.iter().map(|part| part.len().try_into().ok()).collect::<Option<_>>()?;
    Some(vec![(Figure::EqualSums(lengths), parts.concat())])
}

fn quadruple(corner: Cell, values: &[&str]) -> Option<Figures> {
    let values = values.iter().map(|value| number(value)).collect::<Option<_>>()?;
    Some(vec![(Figure::Quadruple(values), square_from(corner).into())])
}

fn indexers(kind: &str, cells: Vec<Cell>) -> Option<Figures> {
    let kind = match kind {
        "C" => Figure::ColumnIndex,
        "R" => Figure::RowIndex,
        _ => return None,
    };
    Some(cells.into_iter().map(|cell| (kind.clone(), vec![cell])).collect())
}

/// The clues at the two ends of a line such as `C2`. Either may be empty.
fn outside(
    line: &str,
    clues: &[&str],
    geometry: &Geometry,
    kind: impl Fn(u32) -> Option<Figure>,
) -> Option<Figures> {
    let (letter, digits) = line.split_at_checked(1)?;
    // Unlike those of cells, these names are decimal.
    let line_count =
        if letter.eq_ignore_ascii_case("C") { geometry.columns() } else { geometry.rows() };
    let index = (0..line_count).find(|index| (index + 1).to_string() == digits)?;
    let edges = match letter {
        "C" | "c" => [Edge::Top(index), Edge::Bottom(index)],
        "R" | "r" => [Edge::Left(index), Edge::Right(index)],
        _ => return None,
    };
    let mut figures = Figures::new();
    for (clue, edge) in clues.iter().zip(edges) {
        if !clue.is_empty() {
            figures.push((kind(number(clue)?)?, edge.cells(geometry)));
        }
    }
    (clues.len() <= 2 && !figures.is_empty()).then_some(figures)
}

fn little_killer(sum: &str, names: &[&str], geometry: &Geometry) -> Option<Figures> {
    let [name] = names else { return None };
    let first = iss::cell(name).filter(|&cell| geometry.is_in_grid(cell))?;
    let cells = ray(first, iss::little_killer_step(first, geometry)?, geometry);
    Some(vec![(Figure::LittleKiller(number(sum)?), cells)])
}
