//! The text under the grid, which says what no drawing shows.

use super::key::{self, Caption};
use super::{shapes, unclear};
use crate::sudoku::grid::Geometry;
use crate::sudoku::rules::{Rule, Rules, Variant};
use crate::text::canvas::{CELL, Canvas, Point, Stroke, Text};

pub(super) const LINE_HEIGHT: usize = 16;
/// An estimate, by which captions are wrapped.
const PIXELS_PER_LETTER: usize = 7;

/// The lines of the legend: a caption for each kind of rule that needs one, and then each rule that
/// is not clear from its drawing.
pub(super) fn lines(rules: &Rules) -> Vec<Caption> {
    let mut captions = Vec::new();
    for rule in rules.iter() {
        if let Some(caption) = caption_of(rule, rules)
            && !captions.contains(&caption)
        {
            captions.push(caption);
        }
    }
    for text in unclear::rule_strings(rules) {
        captions.push(Caption { text, colour: None });
    }

    let letters_per_line = (width(rules.geometry()) - CELL) / PIXELS_PER_LETTER;
    let mut lines = Vec::new();
    for caption in captions {
        for (index, text) in wrapped(&caption.text, letters_per_line).into_iter().enumerate() {
            let colour = if index == 0 { caption.colour } else { None };
            lines.push(Caption { text, colour });
        }
    }
    lines
}

/// The width of a picture, which leaves room for words under the smallest boards.
pub(super) fn width(geometry: &Geometry) -> usize {
    CELL * geometry.width().max(4)
}

fn caption_of(rule: &Rule, rules: &Rules) -> Option<Caption> {
    match rule {
        Rule::Named(
            Variant::Windoku | Variant::MainDiagonal | Variant::AntiDiagonal | Variant::Samurai,
        ) => None,
        Rule::Named(variant) => Some(Caption { text: variant.to_string(), colour: None }),
        Rule::Figure { kind, .. } => key::caption(kind, rules),
        Rule::ExtraRegion { .. }
        | Rule::Odd(_)
        | Rule::Even(_)
        | Rule::Cage { .. }
        | Rule::RootCage { .. }
        | Rule::AnyOf { .. } => None,
    }
}

/// Cuts a text into lines of at most `room` characters, after a separator where there is one.
fn wrapped(text: &str, room: usize) -> Vec<String> {
    let mut lines = Vec::new();
    let mut rest = text;
    while let Some((limit, _)) = rest.char_indices().nth(room) {
        let cut = match rest[..limit].rfind([' ', '+', ':']) {
            Some(separator) => separator + 1,
            None => limit,
        };
        lines.push(rest[..cut].to_owned());
        rest = &rest[cut..];
    }
    lines.push(rest.to_owned());
    lines
}

/// Draws the lines under a board, and under the `rim` around it. A line
/// with a colour has a sample of that colour to its left.
pub(super) fn draw(canvas: &mut Canvas, lines: &[Caption], geometry: &Geometry, rim: usize) {
    for (index, line) in lines.iter().enumerate() {
        let place = Point::at_pixel(
            width(geometry) / 2,
            CELL * geometry.height() + rim + 20 + LINE_HEIGHT * index,
        );
        canvas.text(Text::new(&line.text, place, 13.0));
        if let Some(colour) = line.colour {
            let text_width = (PIXELS_PER_LETTER * line.text.chars().count()) as f64;
            let end = place.moved(-text_width / 2.0 - 10.0, -4.0);
            shapes::line(canvas, &[end.moved(-16.0, 0.0), end], Stroke::new(colour, 6.0));
        }
    }
}
