//! Draws each figure as setters do.

mod areas;
mod lines;
mod marks;

use super::layers::Layer;
use super::shapes::centre;
use crate::sudoku::grid::Cell;
use crate::sudoku::rules::{Figure, Rules};
use crate::text::canvas::{Canvas, Colour, Point};

const GREY: Colour = Colour::ShortHex(0x999);
const DARK_GREY: Colour = Colour::ShortHex(0x555);

/// A figure with its cells, of which there is at least one.
pub(super) struct PlacedFigure<'a> {
    pub kind: &'a Figure,
    pub cells: &'a [Cell],
    /// The hue for a tint, which differs from those of the rules next to this one.
    pub hue: usize,
    pub rules: &'a Rules,
}

impl PlacedFigure<'_> {
    /// Draws what the figure has in one layer.
    pub fn draw(&self, canvas: &mut Canvas, layer: Layer) {
        use Figure::*;
        // There is no wildcard, so that a new kind cannot go undrawn.
        match *self.kind {
            AtLeast(ref values) | Exactly(ref values) => {
                self.draw_cage(canvas, layer, &self.listed(values));
            }
            LookAndSay(ref counts) => {
                let numbers: Vec<u8> =
                    counts.iter().flat_map(|&(count, value)| [count, value]).collect();
                self.draw_cage(canvas, layer, &self.listed(&numbers));
            }
            Rellik(sum) | Lunchbox(sum) => self.draw_cage(canvas, layer, &sum.to_string()),
            Equality => self.draw_cage(canvas, layer, ""),
            Sum(total, ref factors) => {
                self.draw_cage(canvas, layer, &format!("{total}+"));
                self.draw_factors(canvas, layer, factors);
            }
            OneOf(ref values) => self.draw_cage(canvas, layer, &self.listed(values)),
            Product(product) => self.draw_cage(canvas, layer, &format!("{product}×")),
            Subtraction(difference) => self.draw_cage(canvas, layer, &format!("{difference}−")),
            Quotient(quotient) => self.draw_cage(canvas, layer, &format!("{quotient}÷")),
            // These hold for a whole grid or group, and only the legend names them.
            Connected(..) | Chaos(_) | Doppelganger => {}
            Clone => self.draw_parts(canvas, layer, &[], ""),
            SameValues(parts) => {
                let parts = usize::from(parts);
                let lengths = vec![self.cells.len() / parts; parts];
                self.draw_parts(canvas, layer, &lengths, "≡");
            }
            EqualSums(ref lengths) => {
                let lengths: Vec<usize> = lengths.iter().copied().map(usize::from).collect();
                self.draw_parts(canvas, layer, &lengths, "Σ");
            }
            RowIndex => self.draw_indexer(canvas, layer, 220),
            ColumnIndex => self.draw_indexer(canvas, layer, 0),
            BoxIndex => self.draw_indexer(canvas, layer, 120),
            Minimum | Maximum => self.draw_extreme(canvas, layer),

            Thermo | SlowThermo => self.draw_thermometer(canvas, layer),
            Palindrome | Renban | Whisper(_) | RegionSum | Entropic | Modular(_) | Nabner
            | Zipper | SumLine(_) | SumLoop(_) | Pairs(_) | AllPairs(_) | Regex(_) | Sequence
            | Nfa(..) => {
                self.draw_coloured_line(canvas, layer);
            }
            Between | DoubleArrow => self.draw_line_between_circles(canvas, layer),
            Lockout(_) => self.draw_lockout(canvas, layer),
            CountDistinct => self.draw_count_distinct(canvas, layer),
            ChaosArrow(_, ref lengths) => self.draw_chaos_clue(canvas, layer, lengths),
            ChaosCount(_) => self.draw_chaos_clue(canvas, layer, &[]),
            CountingCircles => self.draw_counting_circles(canvas, layer),
            Arrow(bulb_length) => self.draw_arrow(canvas, layer, bulb_length.into()),
            ValueIndex => self.draw_value_index(canvas, layer),

            Difference(difference) => self.draw_white_dot(canvas, layer, difference),
            Ratio(ratio) => self.draw_black_dot(canvas, layer, ratio),
            X | V => self.draw_x_or_v(canvas, layer),
            Greater => self.draw_greater(canvas, layer),
            Quadruple(ref values) => self.draw_quadruple(canvas, layer, values),
            Sandwich(clue) | XSum(clue) | LittleKiller(clue) => {
                self.draw_outside_clue(canvas, layer, clue);
            }
            Skyscraper(clue) | HiddenSkyscraper(clue) | NumberedRoom(clue) | Rank(clue) => {
                self.draw_outside_clue(canvas, layer, clue.into());
            }
        }
    }

    fn first_centre(&self) -> Point {
        centre(self.cells[0])
    }

    fn last_centre(&self) -> Point {
        centre(self.cells[self.cells.len() - 1])
    }

    /// Values in a row, with spaces between them if a value may have two digits.
    fn listed(&self, values: &[u8]) -> String {
        let separator = if self.rules.side() > 9 { " " } else { "" };
        let numbers: Vec<String> = values.iter().map(u8::to_string).collect();
        numbers.join(separator)
    }
}
