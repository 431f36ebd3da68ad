//! Draws the rules layer by layer, so that no tint or line hides a mark of another rule.

use super::figures::PlacedFigure;
use super::shapes;
use crate::sudoku::rules::{Rule, Rules, Shape, Variant, windows};
use crate::text::canvas::{CELL, Canvas};

const WINDOW_HUE: usize = 210;
/// Steps of this many degrees give neighbouring regions different hues.
const HUE_STEP: usize = 137;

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

impl Layer {
    /// The layers that are drawn before the grid's lines, in order.
    pub const UNDER_GRID: [Self; 6] =
        [Self::Windows, Self::Tints, Self::Shapes, Self::Diagonals, Self::Lines, Self::Bulbs];
    /// The layers that are drawn after the grid's lines, in order.
    pub const OVER_GRID: [Self; 2] = [Self::Cages, Self::Marks];
}

/// Draws what the rules have in one layer.
pub(super) fn draw(canvas: &mut Canvas, rules: &Rules, layer: Layer) {
    let length = CELL * rules.geometry().rows();
    for (index, rule) in rules.iter().enumerate() {
        let hue = (30 + HUE_STEP * index) % 360;
        match (rule, layer) {
            (Rule::Named(Variant::Windoku), Layer::Windows) => {
                for cells in windows(rules.geometry().rows()).iter().flatten() {
                    shapes::tint(canvas, cells, WINDOW_HUE);
                }
            }
            (Rule::ExtraRegion { cells }, Layer::Tints) => shapes::tint(canvas, cells, hue),
            (Rule::Odd(cell), Layer::Shapes) => shapes::odd_circle(canvas, *cell),
            (Rule::Even(cell), Layer::Shapes) => shapes::even_square(canvas, *cell),
            (Rule::Named(Variant::MainDiagonal), Layer::Diagonals) => {
                shapes::diagonal(canvas, 0, length);
            }
            (Rule::Named(Variant::AntiDiagonal), Layer::Diagonals) => {
                shapes::diagonal(canvas, length, length);
            }
            (Rule::Cage { cells, sum }, Layer::Cages) => {
                shapes::cage(canvas, cells, sum.map(|sum| sum.to_string()));
            }
            (Rule::RootCage { cells, root }, Layer::Cages) => {
                shapes::cage(canvas, cells, Some(format!("DR{root}")));
            }
            (Rule::Figure { kind, cells }, _) => {
                PlacedFigure { kind, cells, hue, rules }.draw(canvas, layer);
            }
            (Rule::AnyOf { cells, .. }, Layer::Tints) => shapes::tint(canvas, cells, hue),
            // These are listed, so that a new kind of rule cannot go undrawn.
            (
                Rule::Named(_)
                | Rule::ExtraRegion { .. }
                | Rule::Odd(_)
                | Rule::Even(_)
                | Rule::Cage { .. }
                | Rule::RootCage { .. }
                | Rule::AnyOf { .. },
                _,
            ) => {}
        }
    }
}

/// The room that clues take around the grid.
pub(super) fn rim(rules: &Rules) -> usize {
    let mut figures = rules.plan().figures();
    let has_outside_clue =
        figures.any(|(kind, _)| matches!(kind.shape(), Shape::Sight | Shape::Diagonal));
    if has_outside_clue { CELL * 3 / 4 } else { 0 }
}
