//! The figures that are drawn as cages, tints or shaded cells.

use super::{DARK_GREY, PlacedFigure};
use crate::sudoku::formats::write::svg::key;
use crate::sudoku::formats::write::svg::layers::Layer;
use crate::sudoku::formats::write::svg::shapes::{self, arrowhead, centre, label, toward};
use crate::sudoku::rules::Figure;
use crate::text::canvas::{CELL, Canvas, Colour, Rectangle, Style};

impl PlacedFigure<'_> {
    /// Draws a cage, whose label is the figure's tag and then the clue.
    pub(super) fn draw_cage(&self, canvas: &mut Canvas, layer: Layer, clue: &str) {
        if layer != Layer::Cages {
            return;
        }
        let mut cells = self.cells.to_vec();
        cells.sort_unstable();
        shapes::cage(canvas, &cells, Some(format!("{}{clue}", key::tag(self.kind))));
    }

    /// Writes each factor of a weighted sum into its cell, unless it is 1.
    pub(super) fn draw_factors(&self, canvas: &mut Canvas, layer: Layer, factors: &[i32]) {
        if layer != Layer::Marks {
            return;
        }
        for (&factor, &cell) in factors.iter().zip(self.cells) {
            if factor != 1 {
                let place = centre(cell).moved(10.0, 14.0);
                label(canvas, place, &format!("×{factor}"), 9.0, Colour::Black);
            }
        }
    }

    /// Tints all the cells alike, and draws a cage with the sign around each run of these lengths.
    pub(super) fn draw_parts(
        &self,
        canvas: &mut Canvas,
        layer: Layer,
        lengths: &[usize],
        sign: &str,
    ) {
        match layer {
            Layer::Tints => shapes::tint(canvas, self.cells, self.hue),
            Layer::Cages => {
                let mut rest = self.cells;
                for &length in lengths {
                    if let Some(part) = rest.split_off(..length) {
                        shapes::cage(canvas, part, Some(sign.into()));
                    }
                }
            }
            _ => {}
        }
    }

    pub(super) fn draw_indexer(&self, canvas: &mut Canvas, layer: Layer, hue: usize) {
        match layer {
            Layer::Tints => shapes::tint(canvas, self.cells, hue),
            Layer::Marks => {
                let place = self.first_centre().moved(17.0, 17.0);
                label(canvas, place, key::tag(self.kind), 9.0, DARK_GREY);
            }
            _ => {}
        }
    }

    /// Draws a minimum or a maximum: a grey cell, with an arrowhead at each edge that the rule holds
    /// across. Each arrowhead points to the lesser value.
    pub(super) fn draw_extreme(&self, canvas: &mut Canvas, layer: Layer) {
        if layer != Layer::Shapes {
            return;
        }
        let cell = self.cells[0];
        let square = Rectangle::new(shapes::top_left(cell), CELL, CELL);
        canvas.rectangle(square, Style::filled(Colour::Hex(0xe2e2e2)));
        let inside = centre(cell);
        for neighbour in self.rules.geometry().neighbours(cell) {
            if self.rules.plan().has_figure(self.kind, &[neighbour]) {
                continue;
            }
            let outside = centre(neighbour);
            if *self.kind == Figure::Maximum {
                arrowhead(canvas, inside, toward(inside, outside, 21.0), 5.0, DARK_GREY);
            } else {
                arrowhead(canvas, outside, toward(inside, outside, 16.0), 5.0, DARK_GREY);
            }
        }
    }
}
