//! A printable picture of a puzzle.

mod figures;
mod key;
mod layers;
mod legend;
mod shapes;
mod unclear;

use super::borders::Borders;
use crate::sudoku::grid::{Cell, Geometry, Grid};
use crate::sudoku::model::Puzzle;
use crate::text::canvas::{CELL, Canvas, Colour, Path, Point, Stroke, Text};
use layers::Layer;

const THIN_LINE_COLOUR: Colour = Colour::ShortHex(0x888);
const SOLUTION_COLOUR: Colour = Colour::ShortHex(0x26a);
const VALUE_SIZE: f64 = 28.0;

impl Puzzle {
    /// An SVG picture of the puzzle and its rules, with a solution filled in if one is given. A rule
    /// that is not clear from its drawing is spelt out under the grid.
    ///
    /// ```
    /// let puzzle: quadrille::sudoku::Puzzle = "1..............1".parse()?;
    /// assert!(puzzle.to_svg(puzzle.solve().as_ref()).starts_with("<svg"));
    /// # Ok::<(), quadrille::ParseError>(())
    /// ```
    pub fn to_svg(&self, solution: Option<&Grid>) -> String {
        self.to_canvas(solution).to_svg()
    }

    pub(super) fn to_canvas(&self, solution: Option<&Grid>) -> Canvas {
        let rules = self.rules();
        let geometry = rules.geometry();
        let height = CELL * geometry.height();
        let legend = legend::lines(rules);
        let rim = layers::rim(rules);
        let mut canvas =
            Canvas::new(legend::width(geometry), height + legend::LINE_HEIGHT * legend.len(), rim);
        for layer in Layer::UNDER_GRID {
            layers::draw(&mut canvas, rules, layer);
        }
        canvas.stroke(thin_lines(geometry), Stroke::thin(THIN_LINE_COLOUR));
        canvas.stroke(
            heavy_lines(Borders { rules, grid: solution.unwrap_or(self.givens()) }),
            Stroke::border(),
        );
        for layer in Layer::OVER_GRID {
            layers::draw(&mut canvas, rules, layer);
        }
        for cell in self.givens().cells() {
            self.draw_contents(&mut canvas, cell, solution);
        }
        legend::draw(&mut canvas, &legend, geometry, rim);
        canvas
    }

    /// Draws a cell's given, its value in the solution, or its pencil marks.
    fn draw_contents(&self, canvas: &mut Canvas, cell: Cell, solution: Option<&Grid>) {
        let givens = self.givens();
        let place = shapes::centre(cell).moved(0.0, 11.0);
        let large = |value| Text::new(givens.symbol(value), place, VALUE_SIZE);
        if self.allowed(cell).next().is_none() {
            shapes::cross(canvas, cell);
        } else if let Some(value) = givens.get(cell) {
            canvas.text(large(value).bold());
        } else if let Some(value) = solution.and_then(|grid| grid.get(cell)) {
            canvas.text(large(value).coloured(SOLUTION_COLOUR));
        } else if self.allowed(cell).count() < givens.side() {
            self.draw_pencil_marks(canvas, cell);
        }
    }

    /// Each value has a fixed place in a small square grid inside the cell.
    fn draw_pencil_marks(&self, canvas: &mut Canvas, cell: Cell) {
        let givens = self.givens();
        let marks_per_row = (givens.side() - 1).isqrt() + 1;
        let spacing = (CELL - 8) / marks_per_row;
        let size = (spacing - 1) as f64;
        for value in self.allowed(cell) {
            let slot =
                Cell::at(usize::from(value) - givens.geometry().least() as usize, marks_per_row);
            let x = CELL * cell.column + 4 + slot.column * spacing + spacing / 2;
            let y = CELL * cell.row + 3 + (slot.row + 1) * spacing;
            canvas.text(Text::new(givens.symbol(value), Point::at_pixel(x, y), size));
        }
    }
}

/// The lines between all cells.
fn thin_lines(geometry: &Geometry) -> Path {
    let mut path = Path::new();
    if !geometry.is_usual() {
        for cell in geometry.cells() {
            let corner = shapes::top_left(cell);
            path.move_to(corner).horizontal_by(CELL as isize);
            path.move_to(corner).vertical_by(CELL as isize);
        }
        return path;
    }
    let length = CELL * geometry.rows();
    for offset in (0..=length).step_by(CELL) {
        path.move_to(Point::at_pixel(offset, 0)).vertical_to(length);
        path.move_to(Point::at_pixel(0, offset)).horizontal_to(length);
    }
    path
}

/// The edge of the board, and each edge between two regions. A square has a frame in one stroke.
fn heavy_lines(borders: Borders<'_>) -> Path {
    let geometry = borders.geometry();
    let has_frame = geometry.is_usual();
    let mut path = Path::new();
    if has_frame {
        let length = CELL * geometry.rows();
        path.move_to(Point::at_pixel(0, 0));
        path.horizontal_to(length).vertical_to(length).horizontal_to(0).close();
    }
    let is_in_frame = |line: usize| has_frame && line.is_multiple_of(geometry.rows());
    for row in 0..=geometry.height() {
        for cell in (0..=geometry.width()).map(|column| Cell::new(row, column)) {
            if borders.are_above(cell) && !is_in_frame(cell.row) {
                path.move_to(shapes::top_left(cell)).horizontal_by(CELL as isize);
            }
            if borders.are_left_of(cell) && !is_in_frame(cell.column) {
                path.move_to(shapes::top_left(cell)).vertical_by(CELL as isize);
            }
        }
    }
    path
}
