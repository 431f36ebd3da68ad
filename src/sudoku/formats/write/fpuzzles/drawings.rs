//! Pictures of the rules that the userscript adds to f-puzzles.
//!
//! SudokuPad skips the keys of these rules, and shows only what is drawn beside them. Each drawing names its rule
//! under `fromConstraint`, as the userscript's do, so that a reader does not take it for a further rule.

use serde_json::{Value, json};

use super::{Entry, names, outside_cell};
use crate::sudoku::grid::Cell;
use crate::sudoku::rules::{Figure, Rules};

const BLACK: &str = "#000000";
const WHITE: &str = "#FFFFFF";
const GREY: &str = "#CCCCCC";

/// The drawings of a figure that f-puzzles holds. Most keys that f-puzzles itself defines need none.
pub(super) fn of(kind: &Figure, cells: &[Cell], rules: &Rules) -> Vec<Entry> {
    use Figure::*;
    let side = rules.side();
    let first = cells[0];
    let last = cells[cells.len() - 1];
    let (rule, mut drawings) = match *kind {
        Renban => ("Renban", vec![line(cells, "#F067F0", 0.4)]),
        Whisper(gap) if usize::from(gap) == side.div_ceil(2) => {
            ("German Whispers", vec![line(cells, "#67F067", 0.3)])
        }
        Whisper(gap) if usize::from(gap) + 1 == side.div_ceil(2) => {
            ("Dutch Whispers", vec![line(cells, "#FF9A00", 0.3)])
        }
        // No colour stands for another gap.
        Whisper(gap) => {
            let first_step = names(&cells[..cells.len().min(2)]);
            ("Whispers", vec![line(cells, "#A0C060", 0.3), text(first_step, gap, 0.4)])
        }
        RegionSum => ("Region Sum Line", vec![line(cells, "#2ECBFF", 0.25)]),
        Entropic => ("Entropic Line", vec![line(cells, "#FFCCAA", 0.25)]),
        Modular(_) => ("Modular Line", vec![line(cells, "#33BBAA", 0.25)]),
        Nabner => ("Nabner", vec![line(cells, "#E0C030", 0.35)]),
        Zipper => ("Zipper Line", vec![line(cells, "#B09CE8", 0.25)]),
        DoubleArrow => {
            let colour = "#8F5F3F";
            let start = circle(first, WHITE, colour);
            let end = circle(last, WHITE, colour);
            ("Double Arrow", vec![line(cells, colour, 0.1), start, end])
        }
        Lockout(_) => {
            let colour = "#5577CC";
            let ends = [first, last].map(|cell| diamond(cell, colour));
            ("Lockout", [line(cells, colour, 0.1)].into_iter().chain(ends).collect())
        }
        // A hollow bulb tells a slow thermometer from an ordinary one.
        SlowThermo => {
            ("Slow Thermometer", vec![line(cells, GREY, 0.3), circle(first, WHITE, GREY)])
        }
        RowIndex => ("Row Indexer", vec![indexer(first, "#7CC77C", rules)]),
        ColumnIndex => ("Column Indexer", vec![indexer(first, "#C77C7C", rules)]),
        BoxIndex => ("Box Indexer", vec![indexer(first, "#7C7CC7", rules)]),
        XSum(sum) => ("X Sum", framed_clue(sum, "◯", outside_cell(kind, cells, rules.geometry()))),
        Skyscraper(seen) => (
            "Skyscraper",
            framed_clue(seen.into(), "▯", outside_cell(kind, cells, rules.geometry())),
        ),
        _ => return Vec::new(),
    };
    for (_, drawing) in &mut drawings {
        drawing["fromConstraint"] = rule.into();
    }
    drawings
}

fn line(cells: &[Cell], colour: &str, width: f64) -> Entry {
    ("line", json!({ "lines": [names(cells)], "outlineC": colour, "width": width }))
}

fn circle(cell: Cell, fill: &str, outline: &str) -> Entry {
    let circle = json!({
        "cells": names(&[cell]),
        "baseC": fill,
        "outlineC": outline,
        "fontC": BLACK,
        "width": 0.85,
        "height": 0.85,
    });
    ("circle", circle)
}

fn diamond(cell: Cell, outline: &str) -> Entry {
    let (_, mut shape) = circle(cell, WHITE, outline);
    shape["width"] = 0.6.into();
    shape["height"] = 0.6.into();
    shape["angle"] = 45.into();
    ("rectangle", shape)
}

fn text(cells: Value, value: impl ToString, size: f64) -> Entry {
    ("text", json!({ "cells": cells, "value": value.to_string(), "fontC": BLACK, "size": size }))
}

/// A cage around an indexing cell. The label has a letter for each way in which the cell indexes,
/// since one cage may hide another.
fn indexer(cell: Cell, colour: &str, rules: &Rules) -> Entry {
    let ways = [(Figure::RowIndex, 'R'), (Figure::ColumnIndex, 'C'), (Figure::BoxIndex, 'B')];
    let mut label = String::new();
    for (kind, letter) in ways {
        if rules.plan().has_figure(&kind, &[cell]) {
            label.push(letter);
        }
    }
    let cage =
        json!({ "cells": names(&[cell]), "value": label, "outlineC": colour, "fontC": colour });
    ("cage", cage)
}

/// The frame tells the clue from a sandwich sum.
fn framed_clue(clue: u32, frame: &str, place: Option<String>) -> Vec<Entry> {
    vec![text(json!([place]), frame, 1.0), text(json!([place]), clue, 0.5)]
}
