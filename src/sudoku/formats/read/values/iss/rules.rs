//! What each type means.

use std::collections::BTreeSet;
use std::str::FromStr;

use base64::Engine as _;

use super::Unread;
use super::grid::Frame;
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
    frame: &Frame,
) -> Result<(), Unread> {
    let side = frame.side;
    if side != 9 && ONLY_NINE.contains(&name) {
        return Err(Unread::Needs("a 9×9"));
    } else if side > 9 && ONE_DIGIT.contains(&name) {
        return Err(Unread::Needs("values of one digit"));
    }
    let change = change(name, arguments, frame, plan)?.ok_or(Unread::Malformed)?;
    *plan = change(std::mem::replace(plan, Rules::builder(side)));
    Ok(())
}

type Change<'a> = Box<dyn FnOnce(RulesBuilder) -> RulesBuilder + 'a>;

/// `None` if the arguments are not those of the type.
fn change<'a>(
    name: &str,
    arguments: &[&'a str],
    frame: &'a Frame,
    plan: &RulesBuilder,
) -> Result<Option<Change<'a>>, Unread> {
    let named = |variants: Vec<Variant>| -> Option<Change<'a>> {
        Some(Box::new(|plan| variants.into_iter().fold(plan, RulesBuilder::variant)))
    };
    let switch = SWITCHES.iter().find(|own| own.0 == name).map(|own| own.1);
    Ok(match (name, arguments) {
        ("Shape" | "RegionSize" | "NoBoxes" | "SearchPriority", _) => named(Vec::new()),
        (_, []) if switch.is_some() => named(Vec::from_iter(switch)),
        ("Diagonal", ["1"]) => named(vec![Variant::AntiDiagonal]),
        ("Diagonal", ["-1"]) => named(vec![Variant::MainDiagonal]),
        ("AntiConsecutive", []) if frame.has_dots => named(vec![Variant::AntiConsecutive]),
        ("AntiConsecutive", []) => named(vec![Variant::NonConsecutive]),
        ("StrictKropki", []) => named(vec![Variant::NonConsecutive, Variant::NegativeRatio]),
        ("Windoku", []) => Some(Box::new(|plan| frame.with_windows(plan))),
        ("DisjointSets", []) => Some(Box::new(|plan| frame.with_disjoint_sets(plan))),
        ("Jigsaw", &[labels] | &[_, labels]) if labels.len() == frame.side.pow(2) => {
            let regions = frame.jigsaw_regions(labels.as_bytes())?;
            Some(Box::new(move |plan| frame.with_jigsaw(plan, &regions)))
        }
        ("AllDifferent", names) => cage("", names),
        ("Cage", [sum, names @ ..]) => cage(sum, names),
        (
            "Diagonal" | "Jigsaw" | "Cage" | "AntiConsecutive" | "StrictKropki" | "Windoku"
            | "DisjointSets",
            _,
        ) => None,
        _ if switch.is_some() => None,
        _ => {
            let Some(figures) = figures(name, arguments, plan)? else { return Ok(None) };
            for (kind, cells) in &figures {
                check_meaning(kind, cells, frame)?;
            }
            Some(Box::new(|plan| {
                figures.into_iter().fold(plan, |plan, (kind, cells)| plan.figure(kind, cells))
            }))
        }
    })
}

/// Refuses a figure for which ISS counts other solutions than its rule has, since either may be meant.
fn check_meaning(kind: &Figure, cells: &[Cell], frame: &Frame) -> Result<(), Unread> {
    let lack = match kind {
        Figure::Lockout(0) => "a gap above 0",
        Figure::Rellik(0) | Figure::XSum(0) => "a sum above 0",
        Figure::Skyscraper(0) => "a clue above 0",
        Figure::DoubleArrow if cells.len() < 3 => "three cells or more",
        Figure::AllPairs(pairs) if !iss::is_symmetric(pairs) => {
            "a relation that is the same both ways round"
        }
        Figure::RegionSum if cells.iter().any(|&cell| frame.is_in_no_region(cell)) => {
            "cells that are all in regions"
        }
        _ if kind.counts_cells_once() && each_once(cells).len() < cells.len() => {
            "each of its cells just once"
        }
        _ => return Ok(()),
    };
    Err(Unread::Needs(lack))
}

fn cage<'a>(sum: &str, names: &[&str]) -> Option<Change<'a>> {
    let cells = cells(names).filter(|own| !own.is_empty())?;
    let sum = if sum.is_empty() { 0 } else { number::<u32>(sum)? };
    // A cell that is listed twice is added twice.
    let has_repeats = BTreeSet::from_iter(&cells).len() < cells.len();
    let total = i32::try_from(sum).ok().filter(|_| has_repeats);
    Some(Box::new(move |plan| match (sum, total) {
        (0, _) => plan.cage(cells, None),
        (_, Some(total)) => plan.cage(cells.clone(), None).sum(cells, total),
        (_, None) => plan.cage(cells, Some(sum)),
    }))
}

type Figures = Vec<(Figure, Vec<Cell>)>;

/// `None` if the arguments are not those of the type.
fn figures(name: &str, arguments: &[&str], plan: &RulesBuilder) -> Result<Option<Figures>, Unread> {
    let (first, rest) = arguments.split_first().map_or(("", arguments), |own| (*own.0, own.1));
    let on = |names: &[&str], kind: Option<Figure>| Some(vec![(kind?, cells(names)?)]);
    let side = plan.side;
    if let Some((_, kind)) = LINES.iter().find(|own| own.0 == name) {
        return Ok(on(arguments, Some(kind.clone())));
    } else if let Some((_, kind)) = MARKS.iter().find(|own| own.0 == name) {
        return Ok(marks(kind, arguments));
    }
    Ok(match name {
        "Whisper" if cell(first).is_some() => on(arguments, Some(Figure::Whisper(5))),
        // ISS takes an empty gap for 0, and a missing one for 5.
        "Whisper" if first.is_empty() => return Err(Unread::Needs("a number for its gap")),
        "Whisper" => on(rest, number(first).map(Figure::Whisper)),
        "Lockout" => on(rest, number(first).map(Figure::Lockout)),
        "Modular" => on(rest, number(first).map(Figure::Modular)),
        "SumLine" => match rest {
            [rest @ .., "LOOP"] => on(rest, number(first).map(Figure::SumLoop)),
            _ => on(rest, number(first).map(Figure::SumLine)),
        },
        "Lunchbox" => on(rest, number(first).map(Figure::Lunchbox)),
        "RellikCage" => on(rest, number(first).map(Figure::Rellik)),
        "SameValues" => on(rest, number(first).map(Figure::SameValues)),
        "ContainAtLeast" => on(rest, numbers(first).map(Figure::AtLeast)),
        "ContainExact" => on(rest, numbers(first).map(Figure::Exactly)),
        "LookAndSay" => on(rest, look_and_say(first)),
        "Sum" => on(rest, sum(first)),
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
        "Skyscraper" => outside(first, rest, side, |n| n.try_into().ok().map(Figure::Skyscraper)),
        "HiddenSkyscraper" => {
            outside(first, rest, side, |n| n.try_into().ok().map(Figure::HiddenSkyscraper))
        }
        "NumberedRoom" => {
            outside(first, rest, side, |n| n.try_into().ok().map(Figure::NumberedRoom))
        }
        "LittleKiller" => little_killer(first, rest, side),
        _ => return Err(Unread::Unsupported),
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
    let pairs = cells
        .iter()
        .enumerate()
        .flat_map(|(at, &cell)| cells[at..].iter().map(move |&other| [cell, other]));
    let marks = pairs
        .filter(|[cell, other]| cell.touches(*other))
        .map(|pair| (kind.clone(), pair.to_vec()));
    Some(Vec::from_iter(marks)).filter(|marks| !marks.is_empty())
}

/// The same figure on each group of cells. An empty argument or a name starts another.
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
    Some(match name.ends_with('X') {
        true if pairs == plan.allowed_pairs(|a, b| a.abs_diff(b) > 1) => Figure::Nabner,
        true => Figure::AllPairs(pairs),
        false if pairs == plan.allowed_pairs(|a, b| a <= b) => Figure::SlowThermo,
        false => Figure::Pairs(pairs),
    })
}

fn look_and_say(text: &str) -> Option<Figure> {
    let digits =
        text.chars().map(|own| Some(own.to_digit(10)? as u8)).collect::<Option<Vec<_>>>()?;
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
    let values = values.iter().map(|own| number(own)).collect::<Option<_>>()?;
    let cells = Cell::all(2).map(|own| Cell::new(corner.row + own.row, corner.column + own.column));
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
