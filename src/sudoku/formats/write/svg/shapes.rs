//! The shapes that rules are drawn with.

use std::collections::BTreeSet;

use crate::sudoku::grid::Cell;
use crate::text::canvas::{
    CELL, Canvas, Colour, LineEnds, Path, Point, Rectangle, Stroke, Style, Text,
};

/// How far inside its cells a cage is drawn.
const CAGE_INSET: isize = 4;
/// How far inside its cell the circle of an odd cell, or the square of an even one, is drawn.
const PARITY_INSET: usize = 7;
const HALF_CELL: isize = CELL as isize / 2;
pub(super) const CELL_SIZE: f64 = CELL as f64;

pub(super) fn top_left(cell: Cell) -> Point {
    Point::at_pixel(CELL * cell.column, CELL * cell.row)
}

pub(super) fn centre(cell: Cell) -> Point {
    top_left(cell).moved(CELL_SIZE / 2.0, CELL_SIZE / 2.0)
}

pub(super) fn centres(cells: &[Cell]) -> Vec<Point> {
    cells.iter().copied().map(centre).collect()
}

/// The mean of the cells' centres. For two neighbours it is the middle of their edge.
pub(super) fn centroid(cells: &[Cell]) -> Point {
    let total_x: f64 = cells.iter().map(|&cell| centre(cell).x).sum();
    let total_y: f64 = cells.iter().map(|&cell| centre(cell).y).sum();
    let count = cells.len() as f64;
    Point::new(total_x / count, total_y / count)
}

/// The point at this distance from `from` in the direction of `to`.
pub(super) fn toward(from: Point, to: Point, distance: f64) -> Point {
    toward_and_left(from, to, distance, 0.0)
}

/// The point that is `ahead` of `from` in the direction of `to`, and `left` to the side of that.
fn toward_and_left(from: Point, to: Point, ahead: f64, left: f64) -> Point {
    let length = (to.x - from.x).hypot(to.y - from.y).max(1.0);
    let unit_x = (to.x - from.x) / length;
    let unit_y = (to.y - from.y) / length;
    Point::new(from.x + ahead * unit_x + left * unit_y, from.y + ahead * unit_y - left * unit_x)
}

/// Draws a line with round ends and corners.
pub(super) fn line(canvas: &mut Canvas, points: &[Point], stroke: Stroke) {
    let mut path = Path::through(points);
    // A segment of no length makes a line of one point show as a dot.
    path.horizontal_by(0);
    canvas.stroke(path, stroke.with_ends(LineEnds::Round));
}

/// Draws the head of an arrow that runs from `from` to `tip`.
pub(super) fn arrowhead(canvas: &mut Canvas, from: Point, tip: Point, size: f64, colour: Colour) {
    let first_barb = toward_and_left(tip, from, size, size * 0.8);
    let second_barb = toward_and_left(tip, from, size, size * -0.8);
    line(canvas, &[first_barb, tip, second_barb], Stroke::new(colour, 2.0));
}

/// The outline of a bulb, a dot or a diamond.
pub(super) fn ring(colour: Colour) -> Stroke {
    Stroke::new(colour, 1.5)
}

/// Draws text with its middle at a point.
pub(super) fn label(canvas: &mut Canvas, centre: Point, text: &str, size: f64, colour: Colour) {
    canvas.text(Text::centred(text, centre, size).coloured(colour));
}

pub(super) fn tint(canvas: &mut Canvas, cells: &[Cell], hue: usize) {
    let side = CELL as isize;
    let mut path = Path::new();
    for &cell in cells {
        path.move_to(top_left(cell));
        path.horizontal_by(side).vertical_by(side).horizontal_by(-side).close();
    }
    canvas.path(path, Style::translucent(Colour::Hue(hue), 0.2));
}

pub(super) fn odd_circle(canvas: &mut Canvas, cell: Cell) {
    parity_shape(canvas, cell, CELL);
}

pub(super) fn even_square(canvas: &mut Canvas, cell: Cell) {
    parity_shape(canvas, cell, 0);
}

fn parity_shape(canvas: &mut Canvas, cell: Cell, corner_radius: usize) {
    let corner = top_left(cell).moved(PARITY_INSET as f64, PARITY_INSET as f64);
    let size = CELL - 2 * PARITY_INSET;
    let rectangle = Rectangle::new(corner, size, size).rounded(corner_radius);
    canvas.rectangle(rectangle, Style::filled(Colour::ShortHex(0xccc)));
}

/// Crosses out a cell that can hold no value.
pub(super) fn cross(canvas: &mut Canvas, cell: Cell) {
    let middle = centre(cell);
    let reach = 0.3 * CELL_SIZE;
    for drop in [-reach, reach] {
        let ends = [middle.moved(-reach, -drop), middle.moved(reach, drop)];
        line(canvas, &ends, Stroke::new(Colour::Black, 2.0));
    }
}

/// Draws a diagonal of a grid that is `length` pixels wide, from the top corner at `top_x`.
pub(super) fn diagonal(canvas: &mut Canvas, top_x: usize, length: usize) {
    let mut path = Path::new();
    path.move_to(Point::at_pixel(top_x, 0)).line_to(Point::at_pixel(length - top_x, length));
    canvas.stroke(path, Stroke::new(Colour::ShortHex(0x9bd), 2.0));
}

/// Draws a dashed outline, with the label in the corner of the first cell.
pub(super) fn cage(canvas: &mut Canvas, cells: &[Cell], label: Option<String>) {
    canvas.stroke(cage_outline(cells), Stroke::thin(Colour::Black).dashed(3, 2));
    if let Some(first) = cells.first()
        && let Some(label) = label
    {
        let x = CELL * first.column + 2;
        let y = CELL * first.row + 2;
        let width = 7 * label.chars().count() + 2;
        let background = Rectangle::new(Point::at_pixel(x, y), width, 12);
        canvas.rectangle(background, Style::filled(Colour::White));
        canvas.text(Text::new(label, Point::at_pixel(x + width / 2, y + 10), 11.0));
    }
}

/// A column and a row, or a step between two cells. It is signed, since the neighbours of a cell
/// may lie outside the grid.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Vector {
    x: isize,
    y: isize,
}

impl Vector {
    fn new(x: isize, y: isize) -> Self {
        Self { x, y }
    }

    fn plus(self, step: Self) -> Self {
        Self::new(self.x + step.x, self.y + step.y)
    }
}

/// A path a little inside the edge of these cells.
fn cage_outline(cells: &[Cell]) -> Path {
    let cage: BTreeSet<Vector> =
        cells.iter().map(|cell| Vector::new(cell.column as isize, cell.row as isize)).collect();
    let mut path = Path::new();
    for &cell in &cage {
        add_corner_ties(&mut path, &cage, cell);
        for (x, y) in [(1, 0), (0, 1), (-1, 0), (0, -1)] {
            let outward = Vector::new(x, y);
            if !cage.contains(&cell.plus(outward)) {
                path.move_to(end_of_edge(&cage, cell, outward, Vector::new(-y, x)));
                path.line_to(end_of_edge(&cage, cell, outward, Vector::new(y, -x)));
            }
        }
    }
    path
}

/// Ties a cell to each cell of the next row that touches it only at a corner.
fn add_corner_ties(path: &mut Path, cage: &BTreeSet<Vector>, cell: Vector) {
    let has = |x, y| cage.contains(&cell.plus(Vector::new(x, y)));
    for sideways in [-1, 1] {
        if has(sideways, 1) && !has(sideways, 0) && !has(0, 1) {
            let corner_x = (2 * cell.x + 1 + sideways) * HALF_CELL;
            let corner_y = (2 * cell.y + 2) * HALF_CELL;
            let start_x = corner_x - 2 * sideways * CAGE_INSET;
            let start_y = corner_y - 2 * CAGE_INSET;
            path.move_to(Point::new(start_x as f64, start_y as f64));
            path.line_by(4 * sideways * CAGE_INSET, 4 * CAGE_INSET);
        }
    }
}

/// Where the outline on the `outward` side of a cell ends, in the direction `along` that side.
fn end_of_edge(cage: &BTreeSet<Vector>, cell: Vector, outward: Vector, along: Vector) -> Point {
    let next = cell.plus(along);
    let reach = if !cage.contains(&next) {
        // The edge stops short at an outer corner.
        HALF_CELL - CAGE_INSET
    } else if cage.contains(&next.plus(outward)) {
        // The edge runs on at an inner corner.
        HALF_CELL + CAGE_INSET
    } else {
        HALF_CELL
    };
    let x = (2 * cell.x + 1) * HALF_CELL + outward.x * (HALF_CELL - CAGE_INSET) + along.x * reach;
    let y = (2 * cell.y + 1) * HALF_CELL + outward.y * (HALF_CELL - CAGE_INSET) + along.y * reach;
    Point::new(x as f64, y as f64)
}
