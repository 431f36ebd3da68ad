//! Finds the rules that are not clear from their drawings, so that they can be spelt out under the grid.
//!
//! A rule is unclear if its shape does not show its cells, or if its drawing takes the same spot as
//! the drawing of another rule.

use std::collections::{BTreeMap, BTreeSet};

use super::key;
use crate::sudoku::grid::Cell;
use crate::sudoku::rules::{
    Edge, Figure, Regions, Rule, Rules, Shape, diagonal_step, each_once, is_square,
};
use crate::text::canvas::Colour;

/// Something that drawings compete for.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Spot {
    /// The outline of a cage in this cell.
    Outline(Cell),
    /// The grey shape of an odd, even, least or greatest cell.
    Shade(Cell),
    IndexLetter(Cell),
    /// The edge or corner between these cells.
    Between(Vec<Cell>),
    /// A row and a column outside the grid.
    Outside(isize, isize),
    /// The stretch of line from a cell to a later one.
    Step(Cell, Cell),
    /// A cell on lines of this colour, where they would look like one line.
    Joint(Cell, Colour),
    /// A colour that the legend explains.
    LegendColour(Colour),
    /// The shape of the figure with this name, which the legend explains.
    LegendShape(&'static str),
}

/// A spot that a rule takes. Rules can share it if they have the same `family`.
struct Claim {
    spot: Spot,
    family: Option<String>,
}

impl Claim {
    fn alone(spot: Spot) -> Self {
        Self { spot, family: None }
    }

    fn shared(spot: Spot, family: &str) -> Self {
        Self { spot, family: Some(family.into()) }
    }
}

/// A rule that takes some spot.
struct Claimant<'a> {
    rule: &'a Rule,
    family: Option<String>,
}

impl Claimant<'_> {
    fn can_share_with(&self, other: &Self) -> bool {
        self.rule == other.rule || (self.family.is_some() && self.family == other.family)
    }
}

/// The rule string of each rule that is hidden by another, or could be taken for another.
pub(super) fn rule_strings(rules: &Rules) -> Vec<String> {
    let mut unclear: BTreeSet<&Rule> =
        rules.iter().filter(|rule| !has_clear_shape(rule, rules)).collect();
    let mut claimants_by_spot: BTreeMap<Spot, Vec<Claimant<'_>>> = BTreeMap::new();
    for rule in rules.iter() {
        for Claim { spot, family } in claims(rule, rules) {
            claimants_by_spot.entry(spot).or_default().push(Claimant { rule, family });
        }
    }
    for claimants in claimants_by_spot.values() {
        let first = &claimants[0];
        if !claimants.iter().all(|claimant| claimant.can_share_with(first)) {
            unclear.extend(claimants.iter().map(|claimant| claimant.rule));
        }
    }
    let mut strings = Vec::new();
    if let Some(regions) = unclear_regions(rules) {
        strings.push(regions);
    }
    strings.extend(unclear.into_iter().map(Rule::to_string));
    strings
}

/// The rule string of a jigsaw, if a region is in several pieces or a cell is in no region. Borders
/// show neither.
fn unclear_regions(rules: &Rules) -> Option<String> {
    if !matches!(rules.plan().regions, Regions::Irregular(_)) {
        return None;
    }
    let mut regions: BTreeMap<Option<usize>, Vec<Cell>> = BTreeMap::new();
    for cell in rules.geometry().grid_cells() {
        regions.entry(rules.region(cell)).or_default().push(cell);
    }
    if regions.iter().all(|(label, cells)| label.is_some() && is_one_piece(cells, Cell::touches)) {
        return None;
    }
    // The regions come first in a rule string.
    rules.to_string().split(',').next().map(String::from)
}

fn claims(rule: &Rule, rules: &Rules) -> Vec<Claim> {
    match rule {
        Rule::Named(_) | Rule::ExtraRegion { .. } | Rule::AnyOf { .. } => Vec::new(),
        Rule::Odd(cell) | Rule::Even(cell) => vec![Claim::alone(Spot::Shade(*cell))],
        Rule::Cage { cells, .. } | Rule::RootCage { cells, .. } => outline_claims(cells),
        Rule::Figure { kind, cells } => figure_claims(kind, cells, rules),
    }
}

fn outline_claims(cells: &[Cell]) -> Vec<Claim> {
    cells.iter().map(|&cell| Claim::alone(Spot::Outline(cell))).collect()
}

fn figure_claims(kind: &Figure, cells: &[Cell], rules: &Rules) -> Vec<Claim> {
    use Figure::*;
    let first = cells[0];
    let outside = |(down, across): (isize, isize)| {
        Spot::Outside(first.row as isize - down, first.column as isize - across)
    };
    let claim = match kind {
        _ if is_drawn_as_cages(kind) => return outline_claims(cells),
        Minimum | Maximum => Some(Claim::alone(Spot::Shade(first))),
        RowIndex | ColumnIndex | BoxIndex => Some(Claim::alone(Spot::IndexLetter(first))),
        Difference(_) | Ratio(_) | X | V | Greater | Quadruple(_) => {
            let mut around = cells.to_vec();
            around.sort_unstable();
            Some(Claim::alone(Spot::Between(around)))
        }
        // Several sets of circles look like one.
        CountingCircles => Some(Claim::alone(Spot::LegendShape(kind.name()))),
        Clone | Connected(..) | Chaos(_) | Doppelganger | ChaosArrow(..) | ChaosCount(_) => None,
        LittleKiller(_) => diagonal_step(cells, rules.geometry()).map(outside).map(Claim::alone),
        // The clues of a row or a column are stacked where they share a place.
        _ if kind.shape() == Shape::Sight => Edge::of(cells, rules.geometry())
            .map(|edge| Claim::shared(outside(edge.step()), "sight")),
        _ => return line_claims(kind, cells, rules),
    };
    match claim {
        Some(claim) => vec![claim],
        None => Vec::new(),
    }
}

fn line_claims(kind: &Figure, cells: &[Cell], rules: &Rules) -> Vec<Claim> {
    let mut claims = Vec::new();
    // Thermometers and arrows may branch from one stem.
    for step in cells.windows(2) {
        let spot = Spot::Step(step[0].min(step[1]), step[0].max(step[1]));
        claims.push(Claim::shared(spot, kind.name()));
    }
    let colour = key::colour(kind, rules);
    if let Some(caption) = key::caption(kind, rules) {
        let spot = match colour {
            Some(colour) => Spot::LegendColour(colour),
            None => Spot::LegendShape(kind.name()),
        };
        claims.push(Claim::shared(spot, &caption.text));
    }
    // Whispers that meet say the same as one.
    if let Some(colour) = colour
        && !matches!(kind, Figure::Whisper(_))
    {
        claims.extend(cells.iter().map(|&cell| Claim::alone(Spot::Joint(cell, colour))));
    }
    claims
}

fn is_drawn_as_cages(kind: &Figure) -> bool {
    use Figure::*;
    matches!(
        kind,
        AtLeast(_)
            | Exactly(_)
            | LookAndSay(_)
            | Rellik(_)
            | Lunchbox(_)
            | Equality
            | Sum(..)
            | SameValues(_)
            | EqualSums(_)
            | OneOf(_)
            | Product(_)
            | Subtraction(_)
            | Quotient(_)
    )
}

/// Whether a rule's drawing alone shows its cells, and their order where that matters.
fn has_clear_shape(rule: &Rule, rules: &Rules) -> bool {
    match rule {
        Rule::AnyOf { .. } => false,
        Rule::Figure { kind: Figure::Connected(..), cells } => {
            cells.iter().copied().eq(rules.geometry().grid_cells())
        }
        Rule::Named(_) | Rule::ExtraRegion { .. } | Rule::Odd(_) | Rule::Even(_) => true,
        Rule::Cage { cells, .. } | Rule::RootCage { cells, .. } => is_one_piece(cells, are_near),
        Rule::Figure { kind, cells } => is_clear_figure(kind, cells),
    }
}

fn is_clear_figure(kind: &Figure, cells: &[Cell]) -> bool {
    use Figure::*;
    let is_path = |cells: &[Cell]| cells.windows(2).all(|step| are_near(step[0], step[1]));
    let first = cells[0];
    let last = cells[cells.len() - 1];
    match *kind {
        Chaos(_) | Doppelganger => true,
        ChaosArrow(..) | ChaosCount(_) => false,
        Nfa(_, ref breaks) if !breaks.is_empty() => false,
        Renban | Nabner | Whisper(_) => is_path(cells),
        _ if each_once(cells).len() < cells.len() => false,
        Quadruple(_) => is_square(cells),
        Clone => {
            let (originals, clones) = cells.split_at(cells.len() / 2);
            are_equal(originals.iter().zip(clones).map(|(&from, &to)| offset(from, to)))
        }
        // An outline shows no order.
        Lunchbox(_) => {
            is_path(cells) && are_equal(cells.windows(2).map(|step| offset(step[0], step[1])))
        }
        SameValues(parts) => {
            cells.chunks(cells.len() / usize::from(parts)).all(|part| is_one_piece(part, are_near))
        }
        EqualSums(ref lengths) => {
            let mut rest = cells;
            for &length in lengths {
                let Some(part) = rest.split_off(..length.into()) else { continue };
                if !is_one_piece(part, are_near) {
                    return false;
                }
            }
            true
        }
        _ if is_drawn_as_cages(kind) => is_one_piece(cells, are_near),
        Arrow(bulb) => {
            let (bulb, shaft) = cells.split_at(bulb.into());
            let leaves_bulb = bulb.iter().any(|&cell| are_near(cell, shaft[0]));
            bulb.is_sorted() && is_path(bulb) && leaves_bulb && is_path(shaft)
        }
        SumLoop(_) => is_path(cells) && are_near(last, first),
        // The line has no mark at its start, so the pairs must read the same from both ends.
        AllPairs(ref pairs) => {
            is_path(cells) && pairs.iter().all(|&(a, b)| pairs.contains(&(b, a)))
        }
        _ => kind.shape() != Shape::Line || is_path(cells),
    }
}

fn offset(from: Cell, to: Cell) -> (isize, isize) {
    (to.row as isize - from.row as isize, to.column as isize - from.column as isize)
}

fn are_equal(offsets: impl Iterator<Item = (isize, isize)>) -> bool {
    BTreeSet::from_iter(offsets).len() <= 1
}

/// Whether two cells share an edge or a corner.
fn are_near(a: Cell, b: Cell) -> bool {
    a.row.abs_diff(b.row) <= 1 && a.column.abs_diff(b.column) <= 1
}

fn is_one_piece(cells: &[Cell], are_joined: fn(Cell, Cell) -> bool) -> bool {
    let mut unreached = cells.to_vec();
    let Some(start) = unreached.pop() else { return false };
    let mut frontier = vec![start];
    while let Some(cell) = frontier.pop() {
        frontier.extend(unreached.extract_if(.., |other| are_joined(cell, *other)));
    }
    unreached.is_empty()
}
