//! The strings of Interactive Sudoku Solver (ISS).
//!
//! A rule is written as the ISS type of its kind only where ISS takes that to mean just the same. Otherwise it is
//! written as the constraints that it is made of, or refused.

mod constraints;
mod figures;
mod part;
mod pattern;

use super::WriteError;
use crate::sudoku::formats::iss::SWITCHES;
use crate::sudoku::grid::Cell;
use crate::sudoku::model::Puzzle;
use crate::sudoku::rules::{Figure, Rule, Rules, Variant};
use part::Part;

const FORM: &str = "Interactive Sudoku Solver";

impl Puzzle {
    /// The puzzle as a string of Interactive Sudoku Solver. A rule that has no type there is written
    /// as the pairs, sums or regions that it is made of, where that is possible.
    ///
    /// ```
    /// let puzzle: quadrille::sudoku::Puzzle = "1............... rules=thermo:r2c1+r2c2".parse()?;
    /// assert_eq!(puzzle.to_iss()?, ".Shape~4x4.~R1C1_1.Thermo~R2C1~R2C2");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the geometry is not [usual](crate::sudoku::Geometry::is_usual), the side is over 16, or some rule cannot be said.
    pub fn to_iss(&self) -> Result<String, WriteError> {
        let rules = self.rules();
        let side = rules.side();
        // ISS itself has such boards.
        WriteError::of_geometry("the export to Interactive Sudoku Solver", rules.geometry())?;
        if side > 16 {
            return Err(WriteError { form: FORM, what: "a side over 16".into() });
        }
        // The shape comes first even for a 9×9, since that is where a puzzle starts in a file of many.
        let mut parts = vec![Part::new("Shape").with(format!("{side}x{side}"))];
        parts.extend(regions(rules));
        let allowed = Vec::from_iter((0..side * side).map(|index| self.allowed_at(index)));
        if let Some(givens) = Part::givens(&allowed, side) {
            parts.push(givens);
        }
        let mut refused = Vec::new();
        for rule in rules.iter() {
            match parts_of(rule, rules) {
                Some(written) => parts.extend(written),
                None => refused.push(rule),
            }
        }
        WriteError::of_rules(FORM, refused)?;
        Ok(part::join(&parts))
    }
}

/// A link that opens a [string](Puzzle::to_iss) in Interactive Sudoku Solver.
pub fn iss_link(text: &str) -> String {
    format!("https://sigh.github.io/Interactive-Sudoku-Solver/?q={}", text.replace('=', "%3D"))
}

/// The label of each cell, if the regions are as many as the rows, and fill the grid.
fn jigsaw_labels(rules: &Rules) -> Option<String> {
    let label = |cell| char::from_digit(rules.region(cell)? as u32, rules.side() as u32);
    Cell::all(rules.side()).map(label).collect()
}

/// The parts that state the regions. The usual boxes need none.
fn regions(rules: &Rules) -> Vec<Part> {
    if rules.plan().has_usual_regions() {
        return Vec::new();
    }
    let mut parts = vec![Part::new("NoBoxes")];
    if let Some(labels) = jigsaw_labels(rules) {
        parts.push(Part::new("Jigsaw").with(labels));
        return parts;
    }
    for region in 0.. {
        let is_inside = |&cell: &Cell| rules.region(cell) == Some(region);
        let cells = Vec::from_iter(Cell::all(rules.side()).filter(is_inside));
        match cells.len() {
            0 => break,
            1 => {}
            _ => parts.push(Part::new("AllDifferent").on(&cells)),
        }
    }
    parts
}

fn parts_of(rule: &Rule, rules: &Rules) -> Option<Vec<Part>> {
    match rule {
        // It has no constraints, but takes some away.
        Rule::Named(Variant::NoLines) => None,
        Rule::AnyOf { branches, .. } => disjunction(branches, rules),
        _ => as_native_type(rule, rules).or_else(|| constraints::parts(rule, rules)),
    }
}

fn disjunction(branches: &[Vec<Rule>], rules: &Rules) -> Option<Vec<Part>> {
    let mut parts = vec![Part::new("Or")];
    for branch in branches {
        parts.push(Part::new("And"));
        for rule in branch {
            // ISS takes no dot there under a negative rule, and none of these others at all.
            let is_barred = matches!(
                rule,
                Rule::Figure {
                    kind: Figure::RowIndex
                        | Figure::ColumnIndex
                        | Figure::Rank(_)
                        | Figure::Connected(..),
                    ..
                }
            );
            let written = if is_barred || rule.lifts_another_rule() {
                constraints::parts(rule, rules)
            } else {
                parts_of(rule, rules)
            };
            parts.extend(written?);
        }
        parts.push(Part::new("End"));
    }
    parts.push(Part::new("End"));
    Some(parts)
}

/// The rule as the type that it has in ISS, if that means just the same.
fn as_native_type(rule: &Rule, rules: &Rules) -> Option<Vec<Part>> {
    match rule {
        Rule::Named(variant) => variant_parts(*variant, rules),
        Rule::Figure { kind, cells } => figures::parts(kind, cells, rules),
        // ISS takes a sum of 0 for none.
        Rule::Cage { sum: Some(0), .. } => None,
        Rule::Cage { cells, .. } if cells.is_empty() => None,
        Rule::Cage { cells, sum } => Some(vec![Part::new("Cage").with(sum.unwrap_or(0)).on(cells)]),
        Rule::ExtraRegion { .. }
        | Rule::Odd(_)
        | Rule::Even(_)
        | Rule::RootCage { .. }
        | Rule::AnyOf { .. } => None,
    }
}

fn variant_parts(variant: Variant, rules: &Rules) -> Option<Vec<Part>> {
    let kinds = rules.plan().figures().map(|(kind, _)| kind);
    let dots: Vec<&Figure> = kinds.filter(|kind| kind.is_kropki_dot()).collect();
    let is_strict_kropki = rules.has(Variant::NonConsecutive)
        && rules.has(Variant::NegativeRatio)
        && dots.iter().all(|dot| matches!(dot, Figure::Difference(1) | Figure::Ratio(2)));
    let part = match variant {
        Variant::MainDiagonal => Part::new("Diagonal").with(-1),
        Variant::AntiDiagonal => Part::new("Diagonal").with(1),
        Variant::AnyRankTies if rules.has(Variant::NoRankTies) => return Some(Vec::new()),
        Variant::AnyRankTies => Part::new("FullRankTies").with("any"),
        Variant::NoRankTies => Part::new("FullRankTies").with("none"),
        Variant::Windoku => Part::new("Windoku"),
        Variant::Disjoint if rules.plan().has_usual_regions() => Part::new("DisjointSets"),
        Variant::NonConsecutive if is_strict_kropki => Part::new("StrictKropki"),
        Variant::NegativeRatio if is_strict_kropki => return Some(Vec::new()),
        Variant::NonConsecutive if dots.is_empty() => Part::new("AntiConsecutive"),
        Variant::AntiConsecutive => Part::new("AntiConsecutive"),
        Variant::GlobalEntropy | Variant::GlobalMod if rules.side() != 9 => return None,
        _ => {
            let (name, _) = SWITCHES.iter().find(|(_, switch)| *switch == variant)?;
            Part::new(name)
        }
    };
    Some(vec![part])
}
