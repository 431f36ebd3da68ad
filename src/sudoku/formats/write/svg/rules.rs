//! Draws each kind of rule, and says under the grid what no drawing shows.

use super::pens::{self, cage, diagonal, shape, tint};
use super::{figures, unclear};
use crate::sudoku::rules::{Rule, Rules, Shape, Variant, windows};
use crate::text::canvas::{CELL, Canvas};

const WINDOW_HUE: usize = 210;
/// Steps of this many degrees give neighbouring regions different hues.
const HUE_STEP: usize = 137;
pub(super) const CAPTION_HEIGHT: usize = 16;
/// Captions are wrapped by this.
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

/// The lines of text under the grid: a caption for each kind of rule that needs one, with the colour
/// of its line if it has one, and then each rule that its drawing does not tell.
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
    legend.extend(unclear::notes(rules).into_iter().map(|note| (note, None)));
    let room = CELL * (rules.side() - 1) / PIXELS_PER_LETTER;
    let mut lines = Vec::new();
    for (text, mut colour) in legend {
        for line in wrapped(&text, room) {
            lines.push((line, colour.take()));
        }
    }
    lines
}

/// Cuts a text into lines of at most `room` characters, after a separator where there is one.
fn wrapped(text: &str, room: usize) -> Vec<String> {
    let mut lines = Vec::new();
    let mut rest = text;
    while let Some((limit, _)) = rest.char_indices().nth(room) {
        let cut = rest[..limit].rfind([' ', '+', ':']).map_or(limit, |separator| separator + 1);
        lines.push(rest[..cut].to_owned());
        rest = &rest[cut..];
    }
    lines.push(rest.to_owned());
    lines
}

pub(super) fn draw_legend(
    canvas: &mut Canvas,
    legend: &[(String, Option<&str>)],
    length: usize,
    rim: usize,
) {
    for (index, (text, colour)) in legend.iter().enumerate() {
        let x = length / 2;
        let y = length + rim + 20 + CAPTION_HEIGHT * index;
        canvas.text((x, y), text, &[("font-size", &13)]);
        if let Some(colour) = colour {
            let end = x as f64 - (PIXELS_PER_LETTER * text.chars().count()) as f64 / 2.0 - 10.0;
            let y = y as f64 - 4.0;
            pens::line(canvas, [(end - 16.0, y), (end, y)], colour, 6.0, &[]);
        }
    }
}
