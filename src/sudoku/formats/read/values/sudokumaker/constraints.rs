//! Turns each type of constraint into rules.

use std::collections::BTreeMap;

use serde_json::Value;

use super::{dots, list, places};
use crate::sudoku::formats::read::values::fpuzzles::{is_in_use, number, small_number, text_of};
use crate::sudoku::grid::{Cell, Geometry};
use crate::sudoku::rules::{Figure, Regions, RulesBuilder, Variant, each_once, square_from};

/// The keys of a constraint that are read, or that only say how it is shown.
pub(super) const KEYS: [&str; 25] = [
    "type",
    "name",
    "style",
    "disabled",
    "regions",
    "groups",
    "cells",
    "clues",
    "negative",
    "overrideNegativeRatios",
    "overrideNegativeDifferences",
    "thermometers",
    "slow",
    "cages",
    "lines",
    "minDifference",
    "singleRegionTotals",
    "bulbsWithArrows",
    "definition",
    "input",
    "areas",
    "params",
    "symbols",
    "effects",
    "triggers",
];

pub(super) fn is_known(kind: u64) -> bool {
    matches!(kind, 1 | 10..=16 | 100..=103 | 200..=202 | 300..=305 | 400..=409 | 500..=504 | 600 | 601)
}

/// `None` if a field is missing or wrong.
pub(super) fn add(
    plan: RulesBuilder,
    kind: u64,
    constraint: &Value,
    all: &[&Value],
) -> Option<RulesBuilder> {
    let geometry = &plan.geometry().clone();
    let cells = || places::cells(&constraint["cells"], geometry);
    let on_each_cell = |plan, add: fn(RulesBuilder, Cell) -> RulesBuilder| {
        Some(cells()?.into_iter().fold(plan, add))
    };
    Some(match kind {
        1 => with_regions(plan, &constraint["regions"])?,
        10 => plan.variant(Variant::MainDiagonal),
        11 => plan.variant(Variant::AntiDiagonal),
        12 => plan.variant(Variant::AntiKing),
        13 => plan.variant(Variant::AntiKnight),
        14 => plan.variant(Variant::Disjoint),
        15 => plan.variant(Variant::AntiConsecutive),
        16 => with_mixed_squares(plan, &sets(&constraint["groups"], geometry)?),
        100 => on_each_cell(plan, RulesBuilder::even)?,
        101 => on_each_cell(plan, RulesBuilder::odd)?,
        102 => on_each_cell(plan, RulesBuilder::maximum)?,
        103 => on_each_cell(plan, RulesBuilder::minimum)?,
        dots::DIFFERENCE | dots::RATIO | dots::SUM => dots::add(plan, kind, constraint, all)?,
        300 => {
            let add = if constraint["slow"] == true {
                RulesBuilder::slow_thermo
            } else {
                RulesBuilder::thermo
            };
            places::lines(&constraint["thermometers"], geometry)?.into_iter().fold(plan, add)
        }
        301 | 304 => constraint["cages"]
            .as_array()?
            .iter()
            .try_fold(plan, |plan, cage| with_cage(plan, kind, cage))?,
        302 => {
            let groups = places::lines(&constraint["groups"], geometry)?;
            let pairs =
                groups.iter().flat_map(|cells| cells[1..].iter().map(|&cell| (cells[0], cell)));
            pairs.fold(plan, |plan, pair| plan.clones([pair]))
        }
        303 => constraint["clues"].as_array()?.iter().try_fold(plan, with_quadruple)?,
        305 => plan.extra_region(cells()?),
        408 => constraint["bulbsWithArrows"].as_array()?.iter().try_fold(plan, with_arrows)?,
        400..=409 => {
            let lines = places::lines(&constraint["lines"], geometry)?;
            lines
                .into_iter()
                .try_fold(plan, |plan, line| with_line(plan, kind, constraint, line))?
        }
        500..=504 => constraint["clues"]
            .as_array()?
            .iter()
            .try_fold(plan, |plan, clue| with_outside_clue(plan, kind, clue))?,
        600 => on_each_cell(plan, RulesBuilder::row_index)?,
        601 => on_each_cell(plan, RulesBuilder::column_index)?,
        _ => return None,
    })
}

/// The first regions take the place of the boxes, and any others lie on top of them.
fn with_regions(plan: RulesBuilder, labels: &Value) -> Option<RulesBuilder> {
    let label = |value: &Value| {
        if *value == -1 { Some(None) } else { Some(Some(u16::try_from(number(value)?).ok()?)) }
    };
    let labels = labels.as_array()?.iter().map(label).collect::<Option<Vec<_>>>()?;
    if labels.len() != plan.geometry().cell_count() {
        return None;
    }
    if plan.regions == Regions::None {
        return Some(plan.jigsaw(labels));
    }
    let regions = plan.branch().jigsaw(labels).region_cells();
    Some(regions.into_iter().fold(plan, RulesBuilder::extra_region))
}

/// The values of each set, which is a number with bit v for the value v.
fn sets(masks: &Value, geometry: &Geometry) -> Option<Vec<Vec<u8>>> {
    let values = |mask: u64| geometry.values().filter(|value| mask >> value & 1 == 1).collect();
    let mut sets = masks
        .as_array()?
        .iter()
        .map(|mask| number(mask).map(values))
        .collect::<Option<Vec<Vec<u8>>>>()?;
    sets.sort_unstable();
    Some(sets)
}

const THIRDS: [[u8; 3]; 3] = [[1, 2, 3], [4, 5, 6], [7, 8, 9]];
const REMAINDERS: [[u8; 3]; 3] = [[1, 4, 7], [2, 5, 8], [3, 6, 9]];

/// Each 2×2 square has a value of every set.
fn with_mixed_squares(mut plan: RulesBuilder, sets: &[Vec<u8>]) -> RulesBuilder {
    let geometry = plan.geometry().clone();
    if geometry.values() == (1..=9) && (sets == THIRDS || sets == REMAINDERS) {
        return plan.variant(if sets == THIRDS {
            Variant::GlobalEntropy
        } else {
            Variant::GlobalMod
        });
    }
    let squares = geometry.cells().map(square_from).filter(|cells| geometry.is_in_grid(cells[3]));
    for cells in squares {
        for values in sets {
            let branches = cells.map(|cell| plan.branch().one_of([cell], values));
            plan = plan.any_of(branches);
        }
    }
    plan
}

fn with_cage(plan: RulesBuilder, kind: u64, cage: &Value) -> Option<RulesBuilder> {
    let cells = places::cells(&cage["cells"], plan.geometry())?;
    let value = &cage["value"];
    if cells.is_empty() || (kind == 304 && !is_in_use(value)) {
        return Some(plan);
    }
    if kind == 301 {
        let sum = if is_in_use(value) { u32::try_from(number(value)?).ok()? } else { 0 };
        return Some(plan.cage(cells, (sum > 0).then_some(sum)));
    }
    Some(plan.figure(Figure::look_and_say(&text_of(value))?, cells))
}

fn with_quadruple(plan: RulesBuilder, clue: &Value) -> Option<RulesBuilder> {
    let cells = places::corner(&clue["corner"], plan.geometry())?;
    let values = list(&clue["digits"]).iter().map(small_number).collect::<Option<Vec<_>>>()?;
    Some(plan.quadruple(cells, &values))
}

/// Each arrow starts in its bulb. Which way a pill is read is certain only if it is in reading order.
fn with_arrows(mut plan: RulesBuilder, entry: &Value) -> Option<RulesBuilder> {
    let bulb =
        places::cells(&entry["bulbCells"], plan.geometry()).filter(|cells| cells.is_sorted())?;
    for arrow in places::lines(&entry["arrows"], plan.geometry())? {
        if arrow.len() > 1 {
            plan = plan.arrow(&bulb, arrow[1..].iter().copied());
        }
    }
    Some(plan)
}

fn with_line(
    plan: RulesBuilder,
    kind: u64,
    constraint: &Value,
    line: Vec<Cell>,
) -> Option<RulesBuilder> {
    Some(match kind {
        _ if line.len() < 2 => plan,
        400 => plan.renban(line),
        401 => plan.whisper(line, small_number(&constraint["minDifference"])?),
        402 => plan.palindrome(line),
        403 => plan.between(line),
        404 if constraint["singleRegionTotals"] == true => {
            let mut visits = BTreeMap::<u16, Vec<Cell>>::new();
            for cell in each_once(&line) {
                visits.entry(plan.region(cell)?).or_default().push(cell);
            }
            plan.equal_sums(&Vec::from_iter(visits.into_values()))
        }
        404 => {
            let line = opened(line, &plan);
            plan.region_sum(line)
        }
        405 => plan.sequence(line),
        406 => {
            let sets = sets(&constraint["groups"], plan.geometry())?;
            with_alternating_sets(plan, &line, &sets)?
        }
        407 => plan.lockout(line, 4),
        409 => plan.double_arrow(line),
        _ => return None,
    })
}

/// A line that comes back to its first cell, cut open where it changes regions. Any other line stays as it is.
fn opened(mut line: Vec<Cell>, plan: &RulesBuilder) -> Vec<Cell> {
    if line.first() == line.last() {
        line.pop();
        let first_region = plan.region(line[0]);
        let leading = line.iter().take_while(|&&cell| plan.region(cell) == first_region).count();
        line.rotate_left(leading);
    }
    line
}

/// With k sets, any k cells in a row are in different ones. `None` if sets overlap.
fn with_alternating_sets(
    mut plan: RulesBuilder,
    line: &[Cell],
    sets: &[Vec<u8>],
) -> Option<RulesBuilder> {
    let cells = line.iter().copied();
    if plan.geometry().values() == (1..=9) && (sets == THIRDS || sets == REMAINDERS) {
        return Some(if sets == THIRDS { plan.entropic(cells) } else { plan.modular(cells, 3) });
    }
    let values = sets.concat();
    if each_once(&values).len() < values.len() {
        return None;
    }
    let set_of = |value: u8| sets.iter().position(|set| set.contains(&value));
    let allows =
        |first, second| set_of(first).zip(set_of(second)).is_some_and(|(one, other)| one != other);
    if sets.len() > 1 {
        for run in line.windows(sets.len().min(line.len())) {
            plan = plan.all_pairs(run.iter().copied(), allows);
        }
    }
    Some(plan)
}

fn with_outside_clue(plan: RulesBuilder, kind: u64, clue: &Value) -> Option<RulesBuilder> {
    if !is_in_use(&clue["value"]) {
        return Some(plan);
    }
    let value = u32::try_from(number(&clue["value"])?).ok()?;
    if kind == 500 {
        let cells = places::diagonal(&clue["outerCell"], &clue["diagonal"], plan.geometry())?;
        return Some(plan.little_killer(cells, value));
    }
    let edge = places::end_of_line(&clue["outerCell"], plan.geometry())?;
    Some(match kind {
        _ if is_in_use(&clue["diagonal"]) && clue["diagonal"] != 0 => return None,
        501 => plan.sandwich(edge, value),
        // A first 0 counts no cell.
        502 if value == 0 && plan.geometry().least() == 0 => {
            let first = edge.cells(plan.geometry())[0];
            plan.one_of([first], &[0])
        }
        502 => plan.x_sum(edge, value),
        503 => plan.skyscraper(edge, value.try_into().ok()?),
        _ => plan.numbered_room(edge, value.try_into().ok()?),
    })
}
