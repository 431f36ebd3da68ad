//! The figures that are drawn as lines through their cells, and the bulbs on those lines.

use super::{DARK_GREY, GREY, PlacedFigure};
use crate::sudoku::formats::write::fpuzzles::nearest;
use crate::sudoku::formats::write::svg::key;
use crate::sudoku::formats::write::svg::layers::Layer;
use crate::sudoku::formats::write::svg::shapes::{
    CELL_SIZE, arrowhead, centre, centres, centroid, line, ring, toward,
};
use crate::sudoku::rules::Figure;
use crate::text::canvas::{Canvas, Colour, Path, Point, Stroke, Style};

const THERMOMETER_GREY: Colour = Colour::Hex(0xd0d0d0);
const BULB_RADIUS: f64 = 0.4 * CELL_SIZE;

impl PlacedFigure<'_> {
    pub(super) fn draw_thermometer(&self, canvas: &mut Canvas, layer: Layer) {
        if layer != Layer::Lines {
            return;
        }
        let points = centres(self.cells);
        line(canvas, &points, Stroke::new(THERMOMETER_GREY, 0.3 * CELL_SIZE));
        canvas.circle(self.first_centre(), BULB_RADIUS, Style::filled(THERMOMETER_GREY));
        if *self.kind == Figure::SlowThermo {
            line(canvas, &points, Stroke::new(Colour::White, 2.0).dashed(4, 6));
        }
    }

    pub(super) fn draw_coloured_line(&self, canvas: &mut Canvas, layer: Layer) {
        if layer != Layer::Lines {
            return;
        }
        let colour = key::colour(self.kind, self.rules).unwrap_or(GREY);
        let mut points = centres(self.cells);
        if matches!(self.kind, Figure::SumLoop(_)) {
            points.push(self.first_centre());
        }
        line(canvas, &points, Stroke::new(colour, 0.2 * CELL_SIZE));

        // A knob marks the middle of a zipper, and the start of a line that has a direction.
        let length = self.cells.len();
        let knob = match self.kind {
            Figure::Zipper => centroid(&self.cells[(length - 1) / 2..=length / 2]),
            Figure::Pairs(_) | Figure::Regex(_) | Figure::Nfa(..) => self.first_centre(),
            _ => return,
        };
        canvas.circle(knob, 0.22 * CELL_SIZE, Style::filled(colour));
    }

    /// Draws a between line, or a double arrow, which has an arrowhead next to each circle.
    pub(super) fn draw_line_between_circles(&self, canvas: &mut Canvas, layer: Layer) {
        match layer {
            Layer::Lines => {
                let points = centres(self.cells);
                line(canvas, &points, thin_line());
                if *self.kind == Figure::DoubleArrow
                    && let [first, second, ..] = points[..]
                    && let [.., before_last, last] = points[..]
                {
                    arrowhead(canvas, first, toward(first, second, BULB_RADIUS + 8.0), 6.0, GREY);
                    arrowhead(
                        canvas,
                        last,
                        toward(last, before_last, BULB_RADIUS + 8.0),
                        6.0,
                        GREY,
                    );
                }
            }
            Layer::Bulbs => {
                white_bulb(canvas, self.first_centre());
                white_bulb(canvas, self.last_centre());
            }
            _ => {}
        }
    }

    pub(super) fn draw_lockout(&self, canvas: &mut Canvas, layer: Layer) {
        match layer {
            Layer::Lines => line(canvas, &centres(self.cells), thin_line()),
            Layer::Bulbs => {
                diamond(canvas, self.first_centre());
                diamond(canvas, self.last_centre());
            }
            _ => {}
        }
    }

    pub(super) fn draw_count_distinct(&self, canvas: &mut Canvas, layer: Layer) {
        match layer {
            Layer::Lines => line(canvas, &centres(self.cells), thin_line().dashed(2, 5)),
            Layer::Bulbs => white_bulb(canvas, self.first_centre()),
            _ => {}
        }
    }

    /// Draws a circle on the cell that counts, and an arrow from the origin into each arm.
    pub(super) fn draw_chaos_clue(&self, canvas: &mut Canvas, layer: Layer, arm_lengths: &[u16]) {
        match layer {
            Layer::Lines => {
                let mut rest = &self.cells[2..];
                for &length in arm_lengths {
                    let Some(arm) = rest.split_off(..length.into()) else { continue };
                    let origin = centre(self.cells[1]);
                    line_with_arrowhead(
                        canvas,
                        &[origin, toward(origin, centre(arm[0]), 0.65 * CELL_SIZE)],
                    );
                }
            }
            Layer::Bulbs => white_bulb(canvas, self.first_centre()),
            _ => {}
        }
    }

    pub(super) fn draw_counting_circles(&self, canvas: &mut Canvas, layer: Layer) {
        if layer != Layer::Bulbs {
            return;
        }
        for &cell in self.cells {
            canvas.circle(centre(cell), BULB_RADIUS, Style::stroked(ring(DARK_GREY)));
        }
    }

    pub(super) fn draw_arrow(&self, canvas: &mut Canvas, layer: Layer, bulb_length: usize) {
        let (bulb, shaft) = self.cells.split_at(bulb_length);
        match layer {
            Layer::Lines => {
                let mut points = vec![centre(nearest(bulb, shaft[0]))];
                points.extend(centres(shaft));
                line_with_arrowhead(canvas, &points);
            }
            Layer::Bulbs => {
                // A white line on a slightly wider grey one leaves the outline of a pill.
                let points = centres(bulb);
                line(canvas, &points, Stroke::new(GREY, 2.0 * BULB_RADIUS + 2.0));
                line(canvas, &points, Stroke::new(Colour::White, 2.0 * BULB_RADIUS - 2.0));
            }
            _ => {}
        }
    }

    pub(super) fn draw_value_index(&self, canvas: &mut Canvas, layer: Layer) {
        if layer != Layer::Lines {
            return;
        }
        line_with_arrowhead(canvas, &centres(self.cells));
        canvas.circle(self.first_centre(), 0.15 * CELL_SIZE, Style::filled(GREY));
    }
}

fn thin_line() -> Stroke {
    Stroke::new(GREY, 2.0)
}

fn line_with_arrowhead(canvas: &mut Canvas, points: &[Point]) {
    if let [.., before_tip, tip] = *points {
        arrowhead(canvas, before_tip, tip, 8.0, GREY);
    }
    line(canvas, points, thin_line());
}

fn white_bulb(canvas: &mut Canvas, middle: Point) {
    canvas.circle(middle, BULB_RADIUS, Style::filled(Colour::White).outlined(ring(GREY)));
}

fn diamond(canvas: &mut Canvas, middle: Point) {
    let mut path = Path::through(&[
        middle.moved(-BULB_RADIUS, 0.0),
        middle.moved(0.0, -BULB_RADIUS),
        middle.moved(BULB_RADIUS, 0.0),
        middle.moved(0.0, BULB_RADIUS),
    ]);
    path.close();
    let outline = ring(Colour::ShortHex(0x57c));
    canvas.path(path, Style::filled(Colour::Hex(0xfffbe0)).outlined(outline));
}
