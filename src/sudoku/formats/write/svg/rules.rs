//! Draws each kind of rule, and says under the grid what no drawing shows.

use super::figures;
use super::pens::{self, cage, diagonal, shape, tint};
use crate::sudoku::rules::{Rule, Rules, Shape, Variant, windows};
use crate::text::canvas::{CELL, Canvas};

const WINDOW_HUE: usize = 210;
/// Steps of this many degrees give neighbouring regions different hues.
const HUE_STEP: usize = 137;
pub(super) const CAPTION_HEIGHT: usize = 16;
/// A longer caption would not fit under a small grid.
const PIXELS_PER_LETTER: usize = 7;

/// What shows a rule. They are drawn in this order, and the grid's lines come before the cages.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Layer {
    Windows,
    Tints,
    Shapes,
    Diagonals,
    Lines,
    /// What covers the end of a line.
    Bulbs,
    Cages,
    /// Dots, and clues outside the grid.
    Marks,
}

/// A hue that differs from those before it.
pub(super) fn hue(index: usize) -> usize {
    (30 + HUE_STEP * index) % 360
}

/// Draws what the rules have in one layer.
pub(super) fn draw(canvas: &mut Canvas, rules: &Rules, layer: Layer) {
    let length = CELL * rules.side();
    for (index, rule) in rules.iter().enumerate() {
        match (rule, layer) {
            (Rule::Named(Variant::Windoku), Layer::Windows) => {
                windows(rules.side())
                    .iter()
                    .flatten()
                    .for_each(|cells| tint(canvas, cells, WINDOW_HUE));
            }
            (Rule::ExtraRegion { cells }, Layer::Tints) => tint(canvas, cells, hue(index)),
            (Rule::Odd(cell), Layer::Shapes) => shape(canvas, *cell, CELL),
            (Rule::Even(cell), Layer::Shapes) => shape(canvas, *cell, 0),
            (Rule::Named(Variant::MainDiagonal), Layer::Diagonals) => diagonal(canvas, 0, length),
            (Rule::Named(Variant::AntiDiagonal), Layer::Diagonals) => {
                diagonal(canvas, length, length)
            }
            (Rule::Cage { cells, sum }, Layer::Cages) => {
                cage(canvas, cells, sum.map(|sum| sum.to_string()))
            }
            (Rule::RootCage { cells, root }, Layer::Cages) => {
                cage(canvas, cells, Some(format!("DR{root}")))
            }
            (Rule::Figure { kind, cells }, _) => {
                figures::draw(canvas, (kind, cells, index), rules, layer)
            }
            (
                Rule::Named(_)
                | Rule::ExtraRegion { .. }
                | Rule::Odd(_)
                | Rule::Even(_)
                | Rule::Cage { .. }
                | Rule::RootCage { .. },
                _,
            ) => {}
        }
    }
}

/// The room that clues take around the grid.
pub(super) fn rim(rules: &Rules) -> usize {
    let has_any =
        rules.plan().figures().any(|own| matches!(own.0.shape(), Shape::Sight | Shape::Diagonal));
    if has_any { CELL * 3 / 4 } else { 0 }
}

/// A caption for each kind of rule that needs one, with the colour of its line if it has one.
pub(super) fn legend(rules: &Rules) -> Vec<(String, Option<&'static str>)> {
    let mut legend = Vec::new();
    for rule in rules.iter() {
        let caption = match rule {
            Rule::Named(Variant::Windoku | Variant::MainDiagonal | Variant::AntiDiagonal) => None,
            Rule::Named(variant) => Some((variant.to_string(), None)),
            Rule::Figure { kind, .. } => figures::caption(kind, rules),
            Rule::ExtraRegion { .. }
            | Rule::Odd(_)
            | Rule::Even(_)
            | Rule::Cage { .. }
            | Rule::RootCage { .. } => None,
        };
        legend.extend(caption.filter(|own| !legend.contains(own)));
    }
    legend
}

pub(super) fn draw_legend(
    canvas: &mut Canvas,
    legend: &[(String, Option<&str>)],
    length: usize,
    rim: usize,
) {
    for (index, (text, colour)) in legend.iter().enumerate() {
        let (x, y, room) = (
            length / 2,
            length + rim + 20 + CAPTION_HEIGHT * index,
            (length - CELL) / PIXELS_PER_LETTER,
        );
        let shown = String::from_iter(text.chars().take(room))
            + if text.chars().count() > room { "…" } else { "" };
        canvas.text((x, y), &shown, &[("font-size", &13)]);
        if let Some(colour) = colour {
            let (end, y) = (
                x as f64 - (PIXELS_PER_LETTER * shown.chars().count()) as f64 / 2.0 - 10.0,
                y as f64 - 4.0,
            );
            pens::line(canvas, [(end - 16.0, y), (end, y)], colour, 6.0, &[]);
        }
    }
}
