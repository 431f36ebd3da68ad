//! Writes each figure as its ISS type, within the bounds where that type means the same.

use std::collections::BTreeSet;

use base64::Engine as _;

use super::part::{Part, list};
use super::{jigsaw_labels, pattern};
use crate::sudoku::formats::iss::{self, BASE64, LINES, MARKS};
use crate::sudoku::grid::{Cell, Geometry, digits};
use crate::sudoku::rules::{Edge, Figure, Rules, each_once, is_square, ray};

const LARGEST_SUM_OF_STRETCH: u32 = 30;

/// `None` if no type of ISS says just what the figure does.
pub(super) fn parts(kind: &Figure, cells: &[Cell], rules: &Rules) -> Option<Vec<Part>> {
    use Figure::*;
    let cells = &if kind.counts_cells_once() { each_once(cells) } else { cells.to_vec() };
    match *kind {
        Whisper(0) => Some(Vec::new()),
        Renban | Nabner | AllPairs(_) if cells.len() == 1 => Some(Vec::new()),
        Clone => {
            let mut parts = Vec::new();
            for (&original, &copy) in cells.iter().zip(&cells[cells.len() / 2..]) {
                if original != copy {
                    parts.push(Part::new("SameValues").with(2).on(&[original, copy]));
                }
            }
            Some(parts)
        }
        Quadruple(ref values) | AtLeast(ref values) | Exactly(ref values) if values.is_empty() => {
            Some(Vec::new())
        }
        LookAndSay(ref counts) if counts.is_empty() => Some(Vec::new()),
        _ if cells.len() < fewest_cells(kind) || !takes_repeats(kind, cells) => None,
        _ => Some(vec![part(kind, cells, rules)?]),
    }
}

/// On fewer cells, ISS refuses the type or makes another rule of it.
fn fewest_cells(kind: &Figure) -> usize {
    use Figure::*;
    match *kind {
        Between | DoubleArrow | Zipper | Entropic => 3,
        Modular(modulus) => modulus.into(),
        Thermo | SlowThermo | Palindrome | Whisper(_) | Pairs(_) | RegionSum | LittleKiller(_) => 2,
        _ => 1,
    }
}

/// Whether any cell that comes twice does so in a way that ISS is known to count as we do.
fn takes_repeats(kind: &Figure, cells: &[Cell]) -> bool {
    use Figure::*;
    match kind {
        Sum(..) | EqualSums(_) | Regex(_) | ValueIndex | Nfa(..) => true,
        SlowThermo | Whisper(_) | Pairs(_) => cells.windows(2).all(|step| step[0] != step[1]),
        _ => each_once(cells).len() == cells.len(),
    }
}

/// The one part that says what the figure does, if ISS has a type for it.
fn part(kind: &Figure, cells: &[Cell], rules: &Rules) -> Option<Part> {
    use Figure::*;
    let side = rules.side();
    let geometry = rules.geometry();
    let plan = rules.plan();
    let sum_of_row = digits::total(digits::all(side));
    let listed_in = |types: &[(&'static str, Figure)]| {
        types.iter().find(|(_, figure)| figure == kind).map(|(name, _)| Part::new(name))
    };
    // Most parts end with the cells. The arms for the other parts return early.
    let start = match *kind {
        Entropic if side != 9 => return None,
        RegionSum if !plan.has_usual_regions() && jigsaw_labels(rules).is_none() => {
            return region_sum_by_parts(cells, rules);
        }
        Equality if !cells.len().is_multiple_of(2) => return None,
        Thermo | Arrow(1) | DoubleArrow | Renban | Palindrome | Zipper | Between | Entropic
        | RegionSum | Equality | CountingCircles | CountDistinct | ValueIndex => listed_in(&LINES)?,
        Difference(_) | Ratio(_) | X | V | Greater if cells[0].touches(cells[1]) => {
            listed_in(&MARKS)?
        }
        Whisper(gap) => Part::new("Whisper").with(gap),
        Lockout(gap @ 1..) if cells.len() == 2 => Part::new("Whisper").with(gap),
        Lockout(gap @ 1..) => Part::new("Lockout").with(gap),
        Modular(modulus @ 2..) => Part::new("Modular").with(modulus),
        SumLine(sum @ ..=LARGEST_SUM_OF_STRETCH) => Part::new("SumLine").with(sum),
        SumLoop(sum @ ..=LARGEST_SUM_OF_STRETCH) => {
            return Some(Part::new("SumLine").with(sum).on(cells).with("LOOP"));
        }
        Arrow(bulb @ (2 | 3)) if side <= 9 && is_pill(&cells[..bulb.into()]) => {
            Part::new("PillArrow").with(bulb)
        }
        SlowThermo => Part::relation("Pair", &plan.allowed_pairs(|a, b| a <= b), side),
        Nabner => Part::relation("PairX", &plan.allowed_pairs(|a, b| a.abs_diff(b) > 1), side),
        Pairs(ref pairs) if !pairs.is_empty() => Part::relation("Pair", pairs, side),
        AllPairs(ref pairs) if !pairs.is_empty() && iss::is_symmetric(pairs) => {
            Part::relation("PairX", pairs, side)
        }
        Regex(ref pattern) if side <= 9 => {
            Part::new("Regex").with(BASE64.encode(pattern::plain(pattern, side)?))
        }
        RowIndex => Part::new("Indexing").with("R"),
        ColumnIndex => Part::new("Indexing").with("C"),
        SameValues(parts @ 2..) => Part::new("SameValues").with(parts),
        Quadruple(ref values) | AtLeast(ref values) | Exactly(ref values)
            if values.len() > cells.len() =>
        {
            return None;
        }
        Quadruple(ref values) if is_square(cells) => return Some(quad(cells[0], values)),
        Quadruple(ref values) | AtLeast(ref values) => {
            Part::new("ContainAtLeast").with(list(values))
        }
        Exactly(ref values) => Part::new("ContainExact").with(list(values)),
        LookAndSay(ref counts) => Part::new("LookAndSay").with(look_and_say(counts, cells.len())?),
        Sum(total, ref factors) => Part::sum(total, factors),
        EqualSums(ref lengths) => return equal_sum(&cut_into_stretches(cells, lengths)),
        Lunchbox(sum) if cells.len() > 1 && sum <= sum_of_row => Part::new("Lunchbox").with(sum),
        Rellik(sum) if (1..=sum_of_row).contains(&sum) => Part::new("RellikCage").with(sum),
        // No subset has that sum.
        Rellik(_) => Part::new("AllDifferent"),
        Sandwich(sum) if sum <= sum_of_row => {
            return Some(
                Part::new("Sandwich").with(sum).with(line_name(Edge::of(cells, geometry)?)),
            );
        }
        XSum(sum) if (1..=sum_of_row).contains(&sum) => {
            return outside("XSum", sum, cells, geometry);
        }
        Skyscraper(seen) if (1..=side).contains(&seen.into()) => {
            return outside("Skyscraper", seen.into(), cells, geometry);
        }
        HiddenSkyscraper(value) => {
            return outside("HiddenSkyscraper", value.into(), cells, geometry);
        }
        NumberedRoom(value) => return outside("NumberedRoom", value.into(), cells, geometry),
        Rank(rank) if (1..=4 * side).contains(&rank.into()) => {
            return outside("FullRank", rank.into(), cells, geometry);
        }
        Nfa(ref nfa, ref breaks) => {
            return Some(segments(Part::new("NFA").with(nfa).with("_"), cells, breaks));
        }
        Connected(ref values, size) if cells.len() == side * side && !values.is_empty() => {
            let part = Part::new("ConnectedValues").with("").with(list(values));
            return Some(size.into_iter().fold(part, Part::with));
        }
        LittleKiller(sum) => {
            return Some(Part::new("LittleKiller").with(sum).on(&[named_end(cells, geometry)?]));
        }
        Difference(_) | Ratio(_) | X | V | Greater | Lockout(_) | Modular(_) | SumLine(_)
        | SumLoop(_) | Arrow(_) | Pairs(_) | AllPairs(_) | Regex(_) | Clone | SameValues(_)
        | Lunchbox(_) | Sandwich(_) | XSum(_) | Skyscraper(_) | Minimum | Maximum | BoxIndex
        | OneOf(_) | Product(_) | Subtraction(_) | Quotient(_) | Sequence | Rank(_)
        | Connected(..) | Doppelganger | Chaos(_) | ChaosArrow(..) | ChaosCount(_) => {
            return None;
        }
    };
    Some(start.on(cells))
}

/// Adds the cells, with a break after each of these numbers of them.
fn segments(mut part: Part, cells: &[Cell], breaks: &[u16]) -> Part {
    let mut start = 0;
    for end in breaks.iter().copied().map(usize::from) {
        part = part.on(&cells[start..end]).with("-");
        start = end;
    }
    part.on(&cells[start..])
}

fn quad(top_left: Cell, values: &[u8]) -> Part {
    let mut part = Part::new("Quad").on(&[top_left]);
    for value in values {
        part = part.with(value);
    }
    part
}

fn cut_into_stretches<'a>(mut cells: &'a [Cell], lengths: &[u16]) -> Vec<&'a [Cell]> {
    let mut stretches = Vec::new();
    for &length in lengths {
        if let Some(stretch) = cells.split_off(..usize::from(length)) {
            stretches.push(stretch);
        }
    }
    stretches
}

/// Whether each step is to the right, down, or both.
fn is_pill(bulb: &[Cell]) -> bool {
    bulb.windows(2).all(|step| {
        let leads_on = |&(down, across): &_| step[0].moved(down, across) == Some(step[1]);
        [(0, 1), (1, 0), (1, 1)].iter().any(leads_on)
    })
}

/// A region-sum line as an `EqualSum` of its stretches.
///
/// ISS knows regions only as boxes or a jigsaw, and makes a stretch of the cells that are in none.
fn region_sum_by_parts(cells: &[Cell], rules: &Rules) -> Option<Part> {
    let inside = Vec::from_iter(cells.iter().copied().filter(|&cell| rules.region(cell).is_some()));
    let stretches = Vec::from_iter(inside.chunk_by(|&a, &b| rules.region(a) == rules.region(b)));
    equal_sum(&stretches)
}

fn equal_sum(stretches: &[&[Cell]]) -> Option<Part> {
    let [first, others @ ..] = stretches else { return None };
    if others.is_empty() {
        return None;
    }
    let mut part = Part::new("EqualSum").on(first);
    for stretch in others {
        part = part.with("-").on(stretch);
    }
    Some(part)
}

/// The argument of `LookAndSay`: a digit for each count and each value. No value may come twice.
fn look_and_say(counts: &[(u8, u8)], cells: usize) -> Option<String> {
    let mut met = BTreeSet::new();
    let mut text = String::new();
    let mut total = 0;
    for (count, value) in each_once(counts) {
        if count > 9 || value > 9 || met.contains(&value) {
            return None;
        }
        met.insert(value);
        text += &format!("{count}{value}");
        total += usize::from(count);
    }
    (total <= cells).then_some(text)
}

/// The name of a row or a column. Unlike in the name of a cell, the number is decimal.
fn line_name(edge: Edge) -> String {
    match edge {
        Edge::Top(column) | Edge::Bottom(column) => format!("C{}", column + 1),
        Edge::Left(row) | Edge::Right(row) => format!("R{}", row + 1),
    }
}

/// A clue outside a row or a column. The first argument is for the top or left end, and the second
/// for the far end.
fn outside(name: &'static str, clue: u32, cells: &[Cell], geometry: &Geometry) -> Option<Part> {
    let edge = Edge::of(cells, geometry)?;
    let part = Part::new(name).with(line_name(edge));
    Some(match edge {
        Edge::Top(_) | Edge::Left(_) => part.with(clue),
        Edge::Bottom(_) | Edge::Right(_) => part.with("").with(clue),
    })
}

/// The end of a diagonal by which ISS names it.
fn named_end(cells: &[Cell], geometry: &Geometry) -> Option<Cell> {
    let names_it = |&end: &Cell| {
        let Some(step) = iss::little_killer_step(end, geometry) else { return false };
        let diagonal = ray(end, step, geometry);
        diagonal == cells || diagonal.iter().rev().eq(cells)
    };
    [cells[0], cells[cells.len() - 1]].into_iter().find(names_it)
}
