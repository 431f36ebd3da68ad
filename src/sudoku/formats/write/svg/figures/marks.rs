//! The figures that are drawn as small marks between cells, or as clues outside the grid.

use super::{GREY, PlacedFigure};
use crate::sudoku::formats::write::svg::key;
use crate::sudoku::formats::write::svg::layers::Layer;
use crate::sudoku::formats::write::svg::shapes::{
    CELL_SIZE, arrowhead, centres, centroid, label, line, ring, toward,
};
use crate::sudoku::grid::Cell;
use crate::sudoku::rules::{Edge, Figure, Shape, diagonal_step};
use crate::text::canvas::Colour::{Black, White};
use crate::text::canvas::{Canvas, Colour, Point, Stroke, Style};

impl PlacedFigure<'_> {
    /// Draws a white Kropki dot, which shows its difference unless that is 1.
    pub(super) fn draw_white_dot(&self, canvas: &mut Canvas, layer: Layer, difference: u8) {
        if layer == Layer::Marks {
            let number = (difference != 1).then_some(difference);
            self.draw_dot(canvas, number, White, Black);
        }
    }

    /// Draws a black Kropki dot, which shows its ratio unless that is 2.
    pub(super) fn draw_black_dot(&self, canvas: &mut Canvas, layer: Layer, ratio: u8) {
        if layer == Layer::Marks {
            let number = (ratio != 2).then_some(ratio);
            self.draw_dot(canvas, number, Black, White);
        }
    }

    fn draw_dot(&self, canvas: &mut Canvas, number: Option<u8>, fill: Colour, ink: Colour) {
        self.tie_distant_cells(canvas);
        let middle = self.place_on_edge();
        let radius = if number.is_some() { 8.0 } else { 6.0 };
        canvas.badge(|canvas| {
            canvas.circle(middle, radius, Style::filled(fill).outlined(ring(Black)));
            if let Some(number) = number {
                label(canvas, middle, &number.to_string(), 11.0, ink);
            }
        });
    }

    pub(super) fn draw_x_or_v(&self, canvas: &mut Canvas, layer: Layer) {
        if layer != Layer::Marks {
            return;
        }
        self.tie_distant_cells(canvas);
        let middle = self.place_on_edge();
        canvas.circle(middle, 8.0, Style::filled(White));
        label(canvas, middle, &self.kind.name().to_uppercase(), 16.0, Black);
    }

    pub(super) fn draw_greater(&self, canvas: &mut Canvas, layer: Layer) {
        if layer != Layer::Marks {
            return;
        }
        self.tie_distant_cells(canvas);
        let middle = self.place_on_edge();
        canvas.circle(middle, 7.0, Style::filled(White));
        let half_step = self.half_step();
        let tail = middle.moved(-half_step.x, -half_step.y);
        let tip = toward(middle, middle.moved(half_step.x, half_step.y), 3.0);
        arrowhead(canvas, tail, tip, 7.0, Black);
    }

    /// The way from the centre of the first of two cells to the point between them.
    fn half_step(&self) -> Point {
        let first = self.first_centre();
        let last = self.last_centre();
        Point::new((last.x - first.x) / 2.0, (last.y - first.y) / 2.0)
    }

    /// Where a mark between two cells stands. Several marks on one edge stand side by side along it.
    fn place_on_edge(&self) -> Point {
        const SPACING: f64 = 16.0;
        let middle = centroid(self.cells);
        let is_on_this_edge = |(kind, cells): &(&Figure, &[Cell])| {
            use Figure::*;
            let is_a_mark = matches!(kind, Difference(_) | Ratio(_) | X | V | Greater);
            is_a_mark && cells.iter().all(|cell| self.cells.contains(cell))
        };
        let marks = Vec::from_iter(self.rules.plan().figures().filter(is_on_this_edge));
        let Some(index) = marks.iter().position(|&mark| mark == (self.kind, self.cells)) else {
            return middle;
        };
        let shift = SPACING * (index as f64 - (marks.len() as f64 - 1.0) / 2.0);
        let is_edge_upright = self.cells[0].row == self.cells[1].row;
        if is_edge_upright { middle.moved(0.0, shift) } else { middle.moved(shift, 0.0) }
    }

    /// Joins two cells that share no edge, to show which cells the mark between them belongs to.
    fn tie_distant_cells(&self, canvas: &mut Canvas) {
        if !self.cells[0].touches(self.cells[1]) {
            line(canvas, &centres(self.cells), Stroke::new(GREY, 1.0).dashed(1, 3));
        }
    }

    /// Draws a circle with the values in it, in two rows if there are more than two.
    pub(super) fn draw_quadruple(&self, canvas: &mut Canvas, layer: Layer, values: &[u8]) {
        if layer != Layer::Marks {
            return;
        }
        let middle = centroid(self.cells);
        canvas.circle(middle, 14.0, Style::filled(White).outlined(ring(Black)));
        let top_length = if values.len() > 2 { values.len().div_ceil(2) } else { values.len() };
        let (top, bottom) = values.split_at(top_length);
        let lift = if bottom.is_empty() { 0.0 } else { 5.5 };
        label(canvas, middle.moved(0.0, -lift), &self.listed(top), 11.0, Black);
        label(canvas, middle.moved(0.0, lift), &self.listed(bottom), 11.0, Black);
    }

    pub(super) fn draw_outside_clue(&self, canvas: &mut Canvas, layer: Layer, clue: u32) {
        if layer != Layer::Marks {
            return;
        }
        let geometry = self.rules.geometry();
        if let Some(edge) = Edge::of(self.cells, geometry) {
            self.draw_clue_of_line(canvas, edge, clue);
        } else if let Some(step) = diagonal_step(self.cells, geometry) {
            self.draw_clue_of_diagonal(canvas, step, clue);
        }
    }

    /// Draws the clue of a row or a column. Several clues at one place are stacked, with their tags.
    fn draw_clue_of_line(&self, canvas: &mut Canvas, edge: Edge, clue: u32) {
        let place = self.before_first_cell(edge.step(), 1.0);
        let mut stack: Vec<&Figure> = Vec::new();
        for (kind, cells) in self.rules.plan().figures() {
            if cells == self.cells && kind.shape() == Shape::Sight {
                stack.push(kind);
            }
        }
        if stack.len() > 1 || key::has_several_kinds_of_sight(self.rules) {
            let index = stack.iter().position(|&kind| kind == self.kind).unwrap_or(0);
            let lines_below_middle = index as f64 - (stack.len() as f64 - 1.0) / 2.0;
            let text = format!("{}{clue}", key::tag(self.kind));
            label(canvas, place.moved(0.0, 14.0 * lines_below_middle), &text, 14.0, Black);
        } else {
            label(canvas, place, &clue.to_string(), 20.0, Black);
        }
    }

    /// Draws a clue with a small arrow that points along the diagonal.
    fn draw_clue_of_diagonal(&self, canvas: &mut Canvas, step: (isize, isize), clue: u32) {
        let place = self.before_first_cell(step, 1.0);
        let tail = self.before_first_cell(step, 0.76);
        let tip = self.before_first_cell(step, 0.58);
        line(canvas, &[tail, tip], Stroke::new(Black, 1.5));
        arrowhead(canvas, place, tip, 4.0, Black);
        label(canvas, place, &clue.to_string(), 17.0, Black);
    }

    /// The point that lies this many steps back from the centre of the first cell.
    fn before_first_cell(&self, (down, across): (isize, isize), steps: f64) -> Point {
        let first = self.first_centre();
        let distance = steps * CELL_SIZE;
        Point::new(first.x - distance * across as f64, first.y - distance * down as f64)
    }
}
