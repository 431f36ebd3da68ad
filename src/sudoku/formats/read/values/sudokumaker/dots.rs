//! Differences, ratios and sums on edges, and their negative rules.

use std::collections::BTreeSet;

use serde_json::Value;

use super::{list, places};
use crate::sudoku::formats::read::values::fpuzzles::small_number;
use crate::sudoku::grid::{Cell, Geometry};
use crate::sudoku::rules::{RulesBuilder, Variant};

pub(super) const DIFFERENCE: u64 = 200;
pub(super) const RATIO: u64 = 201;
pub(super) const SUM: u64 = 202;

/// `all` are the constraints of the puzzle, whose dots may exempt edges from the negative rule of this one.
pub(super) fn add(
    mut plan: RulesBuilder,
    kind: u64,
    constraint: &Value,
    all: &[&Value],
) -> Option<RulesBuilder> {
    let geometry = &plan.geometry().clone();
    for (cells, value) in dots([constraint], geometry)? {
        plan = match (kind, value) {
            (DIFFERENCE, _) => plan.difference(cells, value),
            (RATIO, _) => plan.ratio(cells, value),
            (_, 10) => plan.x(cells),
            (_, 5) => plan.v(cells),
            _ => plan.sum(cells, value.into()),
        };
    }
    let forbidden =
        list(&constraint["negative"]).iter().map(small_number).collect::<Option<BTreeSet<u8>>>()?;
    if forbidden.is_empty() {
        return Some(plan);
    }
    let exempts = |other: &&Value| match kind {
        _ if other["type"] == kind => true,
        DIFFERENCE => other["type"] == RATIO && other["overrideNegativeDifferences"] == true,
        RATIO => other["type"] == DIFFERENCE && other["overrideNegativeRatios"] == true,
        _ => false,
    };
    let exempt = edges(&dots(all.iter().copied().filter(exempts), geometry)?);
    if let Some(variant) = as_variant(kind, &forbidden, &exempt, all, geometry) {
        return Some(plan.variant(variant));
    }
    let is_met = |first: u8, second: u8, value: u8| match kind {
        DIFFERENCE => first.abs_diff(second) == value,
        RATIO => Some(first.max(second)) == value.checked_mul(first.min(second)),
        _ => first + second == value,
    };
    let allows = |first, second| !forbidden.iter().any(|&value| is_met(first, second, value));
    for cell in geometry.cells() {
        for next in
            geometry.neighbours(cell).filter(|&next| next > cell && !exempt.contains(&[cell, next]))
        {
            plan = plan.pairs([cell, next], allows);
        }
    }
    Some(plan)
}

type Dots = Vec<([Cell; 2], u8)>;

fn dots<'a>(constraints: impl IntoIterator<Item = &'a Value>, geometry: &Geometry) -> Option<Dots> {
    let clues = constraints.into_iter().flat_map(|constraint| list(&constraint["clues"]));
    clues
        .map(|clue| places::edge(&clue["edge"], geometry).zip(small_number(&clue["value"])))
        .collect()
}

fn edges(dots: &Dots) -> BTreeSet<[Cell; 2]> {
    dots.iter().map(|&(cells, _)| cells).collect()
}

/// The named rule that forbids just these values on just the edges that are not exempt, if there is one.
fn as_variant(
    kind: u64,
    forbidden: &BTreeSet<u8>,
    exempt: &BTreeSet<[Cell; 2]>,
    all: &[&Value],
    geometry: &Geometry,
) -> Option<Variant> {
    let dots_of = |kinds: &[u64]| {
        dots(
            all.iter().copied().filter(|other| kinds.iter().any(|&kind| other["type"] == kind)),
            geometry,
        )
    };
    let has_only = |dots: Dots| dots.iter().all(|(_, value)| forbidden.contains(value));
    let exempts_all_dots = *exempt == edges(&dots_of(&[DIFFERENCE, RATIO])?);
    match kind {
        DIFFERENCE if forbidden.iter().eq(&[1]) && exempts_all_dots => {
            Some(Variant::NonConsecutive)
        }
        RATIO if forbidden.iter().eq(&[2]) && exempts_all_dots && has_only(dots_of(&[RATIO])?) => {
            Some(Variant::NegativeRatio)
        }
        SUM if forbidden.iter().eq(&[5, 10]) && has_only(dots_of(&[SUM])?) => {
            Some(Variant::NegativeXv)
        }
        _ => None,
    }
}
