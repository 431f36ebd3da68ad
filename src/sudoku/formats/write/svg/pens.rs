//! The shapes that rules are drawn with.

use std::collections::BTreeSet;
use std::fmt::Write;

use crate::sudoku::grid::Cell;
use crate::text::canvas::{Attributes, CELL, Canvas};

/// How far inside its cells a cage is drawn.
const INSET: isize = 4;
/// The same for the circle of an odd cell and the square of an even one.
const PARITY_INSET: usize = 7;
pub(super) const SIZE: f64 = CELL as f64;

pub(super) type Point = (f64, f64);

pub(super) fn centre(cell: Cell) -> Point {
    (SIZE * (cell.column as f64 + 0.5), SIZE * (cell.row as f64 + 0.5))
}

/// The point amid these cells.
pub(super) fn amid(cells: &[Cell]) -> Point {
    let (x, y) = cells
        .iter()
        .map(|&cell| centre(cell))
        .fold((0.0, 0.0), |all, own| (all.0 + own.0, all.1 + own.1));
    (x / cells.len() as f64, y / cells.len() as f64)
}

/// The point that is this far from one in the direction of another, and this far to the left.
pub(super) fn toward(from: Point, to: Point, along: f64, aside: f64) -> Point {
    let length = (to.0 - from.0).hypot(to.1 - from.1).max(1.0);
    let x = (to.0 - from.0) / length;
    let y = (to.1 - from.1) / length;
    (from.0 + along * x + aside * y, from.1 + along * y - aside * x)
}

pub(super) fn path(points: impl IntoIterator<Item = Point>) -> String {
    let steps = points.into_iter().enumerate();
    steps
        .map(|(index, (x, y))| format!("{}{x:.1} {y:.1}", if index == 0 { 'M' } else { 'L' }))
        .collect()
}

pub(super) fn line(
    canvas: &mut Canvas,
    points: impl IntoIterator<Item = Point>,
    colour: &str,
    width: f64,
    more: Attributes<'_>,
) {
    let style: Attributes<'_> = &[
        ("stroke", &colour),
        ("stroke-width", &width),
        ("stroke-linecap", &"round"),
        ("stroke-linejoin", &"round"),
    ];
    // A line of one cell is a dot.
    canvas.stroke(&(path(points) + "h0"), &[style, more].concat());
}

/// The head of an arrow with its tip at `tip`.
pub(super) fn head(canvas: &mut Canvas, from: Point, tip: Point, size: f64, colour: &str) {
    let barb = |aside| toward(tip, from, size, aside);
    line(canvas, [barb(size * 0.8), tip, barb(size * -0.8)], colour, 2.0, &[]);
}

pub(super) fn ring(canvas: &mut Canvas, point: Point, radius: f64, fill: &str, colour: &str) {
    canvas.circle(point, radius, &[("fill", &fill), ("stroke", &colour), ("stroke-width", &1.5)]);
}

/// Text whose middle is at a point.
pub(super) fn label(canvas: &mut Canvas, (x, y): Point, text: &str, size: f64, colour: &str) {
    canvas.text(
        (x, format!("{:.1}", y + 0.36 * size)),
        text,
        &[("font-size", &size), ("fill", &colour)],
    );
}

pub(super) fn tint(canvas: &mut Canvas, cells: &[Cell], hue: usize) {
    let square =
        |cell: &Cell| format!("M{} {}h{CELL}v{CELL}h-{CELL}z", CELL * cell.column, CELL * cell.row);
    let colour = format!("hsl({hue}, 50%, 50%)");
    canvas.fill(
        &String::from_iter(cells.iter().map(square)),
        &[("fill", &colour), ("fill-opacity", &0.2)],
    );
}

pub(super) fn shape(canvas: &mut Canvas, cell: Cell, radius: usize) {
    let corner = (CELL * cell.column + PARITY_INSET, CELL * cell.row + PARITY_INSET);
    let size = CELL - 2 * PARITY_INSET;
    canvas.rectangle(corner, (size, size), &[("rx", &radius), ("fill", &"#ccc")]);
}

/// Crosses out a cell that can hold no value.
pub(super) fn cross(canvas: &mut Canvas, cell: Cell) {
    let (x, y) = centre(cell);
    let reach = 0.3 * SIZE;
    for rise in [-reach, reach] {
        line(canvas, [(x - reach, y - rise), (x + reach, y + rise)], "black", 2.0, &[]);
    }
}

pub(super) fn diagonal(canvas: &mut Canvas, from: usize, length: usize) {
    canvas.stroke(
        &format!("M{from} 0L{} {length}", length - from),
        &[("stroke", &"#9bd"), ("stroke-width", &2)],
    );
}

pub(super) fn cage(canvas: &mut Canvas, cells: &[Cell], label: Option<String>) {
    canvas.stroke(&outline(cells), &[("stroke", &"black"), ("stroke-dasharray", &"3 2")]);
    if let Some((first, label)) = cells.first().zip(label) {
        let x = CELL * first.column + 2;
        let y = CELL * first.row + 2;
        let width = 7 * label.chars().count() + 2;
        canvas.rectangle((x, y), (width, 12), &[("fill", &"white")]);
        canvas.text((x + width / 2, y + 10), &label, &[("font-size", &11)]);
    }
}

/// A path a little inside the edge of these cells.
fn outline(cells: &[Cell]) -> String {
    let cells =
        BTreeSet::from_iter(cells.iter().map(|cell| (cell.column as isize, cell.row as isize)));
    let mut path = String::new();
    let half = CELL as isize / 2;
    for &(x, y) in &cells {
        // Cells that touch only at a corner are tied across it.
        for dx in [-1, 1]
            .into_iter()
            .filter(|dx| [(x + dx, y), (x, y + 1)].iter().all(|own| !cells.contains(own)))
        {
            if cells.contains(&(x + dx, y + 1)) {
                let across = (2 * x + 1 + dx) * half;
                let down = (2 * y + 2) * half;
                _ = write!(
                    path,
                    "M{} {}l{} {}",
                    across - 2 * dx * INSET,
                    down - 2 * INSET,
                    4 * dx * INSET,
                    4 * INSET
                );
            }
        }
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
