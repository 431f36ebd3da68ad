//! Draws each kind of rule.

use std::collections::BTreeSet;
use std::fmt::Write;

use super::canvas::{CELL, Canvas};
use crate::sudoku::grid::Cell;
use crate::sudoku::rules::{Rule, Rules, Variant, windows};

/// How far inside its cells a cage is drawn.
const INSET: isize = 4;
/// The same for the circle of an odd cell and the square of an even one.
const PARITY_INSET: usize = 7;
const WINDOW_HUE: usize = 210;
/// Steps of this many degrees give neighbouring regions different hues.
const HUE_STEP: usize = 137;

/// What shows a rule. They are drawn in this order, and the grid's lines come before the cages.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Layer {
    Windows,
    Tints,
    Shapes,
    Diagonals,
    Cages,
    /// No drawing shows the rule, so its name is written under the grid.
    Caption,
}

pub(super) fn layer(rule: &Rule) -> Layer {
    use Variant::*;
    match rule {
        Rule::Named(Windoku) => Layer::Windows,
        Rule::ExtraRegion { .. } => Layer::Tints,
        Rule::Odd(_) | Rule::Even(_) => Layer::Shapes,
        Rule::Named(Diagonal | MainDiagonal | AntiDiagonal) => Layer::Diagonals,
        Rule::Cage { .. } | Rule::RootCage { .. } => Layer::Cages,
        Rule::Named(Latin | Disjoint | AntiKnight | AntiKing | NonConsecutive) => Layer::Caption,
    }
}

/// Draws the rules of one layer.
pub(super) fn draw(canvas: &mut Canvas, rules: &Rules, own: Layer) {
    let length = CELL * rules.side();
    for (index, rule) in rules.iter().filter(|rule| layer(rule) == own).enumerate() {
        match rule {
            Rule::Named(Variant::Windoku) => {
                windows(rules.side())
                    .iter()
                    .flatten()
                    .for_each(|cells| tint(canvas, cells, WINDOW_HUE));
            }
            Rule::ExtraRegion { cells } => tint(canvas, cells, (30 + HUE_STEP * index) % 360),
            Rule::Odd(cell) => shape(canvas, *cell, CELL),
            Rule::Even(cell) => shape(canvas, *cell, 0),
            Rule::Named(Variant::MainDiagonal) => diagonal(canvas, 0, length),
            Rule::Named(Variant::AntiDiagonal) => diagonal(canvas, length, length),
            Rule::Cage { cells, sum } => cage(canvas, cells, sum.map(|sum| sum.to_string())),
            Rule::RootCage { cells, root } => cage(canvas, cells, Some(format!("DR{root}"))),
            Rule::Named(variant) => {
                let place = (length / 2, length + 20 + CAPTION_HEIGHT * index);
                canvas.text(place, &variant.to_string(), &[("font-size", &13)]);
            }
        }
    }
}

pub(super) const CAPTION_HEIGHT: usize = 16;

fn tint(canvas: &mut Canvas, cells: &[Cell], hue: usize) {
    let square =
        |cell: &Cell| format!("M{} {}h{CELL}v{CELL}h-{CELL}z", CELL * cell.column, CELL * cell.row);
    let colour = format!("hsl({hue}, 50%, 50%)");
    canvas.fill(
        &String::from_iter(cells.iter().map(square)),
        &[("fill", &colour), ("fill-opacity", &0.2)],
    );
}

fn shape(canvas: &mut Canvas, cell: Cell, radius: usize) {
    let (corner, size) = (
        (CELL * cell.column + PARITY_INSET, CELL * cell.row + PARITY_INSET),
        CELL - 2 * PARITY_INSET,
    );
    canvas.rectangle(corner, (size, size), &[("rx", &radius), ("fill", &"#ccc")]);
}

fn diagonal(canvas: &mut Canvas, from: usize, length: usize) {
    canvas.stroke(
        &format!("M{from} 0L{} {length}", length - from),
        &[("stroke", &"#9bd"), ("stroke-width", &2)],
    );
}

fn cage(canvas: &mut Canvas, cells: &[Cell], label: Option<String>) {
    canvas.stroke(&outline(cells), &[("stroke", &"black"), ("stroke-dasharray", &"3 2")]);
    if let Some((first, label)) = cells.first().zip(label) {
        let (x, y, width) = (CELL * first.column + 2, CELL * first.row + 2, 7 * label.len() + 2);
        canvas.rectangle((x, y), (width, 12), &[("fill", &"white")]);
        canvas.text((x + width / 2, y + 10), &label, &[("font-size", &11)]);
    }
}

/// A path a little inside the edge of these cells.
fn outline(cells: &[Cell]) -> String {
    let cells =
        BTreeSet::from_iter(cells.iter().map(|cell| (cell.column as isize, cell.row as isize)));
    let (mut path, half) = (String::new(), CELL as isize / 2);
    for &(x, y) in &cells {
        for (dx, dy) in [(1, 0), (0, 1), (-1, 0), (0, -1)] {
            if cells.contains(&(x + dx, y + dy)) {
                continue;
            }
            let [from, to] = [(-dy, dx), (dy, -dx)].map(|(ax, ay)| {
                // An edge stops short at an outer corner, and runs on at an inner one.
                let reach = match [(x + ax, y + ay), (x + ax + dx, y + ay + dy)]
                    .map(|at| cells.contains(&at))
                {
                    [false, _] => half - INSET,
                    [true, true] => half + INSET,
                    [true, false] => half,
                };
                let place = |at: isize, out: isize, along: isize| {
                    (2 * at + 1) * half + out * (half - INSET) + along * reach
                };
                format!("{} {}", place(x, dx, ax), place(y, dy, ay))
            });
            _ = write!(path, "M{from}L{to}");
        }
    }
    path
}
