//! A picture to print.

use std::fmt::Write;

use super::{Picture, Square};
use crate::text::canvas::{CELL, Canvas};

/// The six levels of a terminal's cube of colours.
const LEVELS: [u8; 6] = [0, 95, 135, 175, 215, 255];

impl Picture {
    pub fn svg(&self) -> String {
        let mut canvas = Canvas::new(CELL * self.columns, CELL * self.rows, 0);
        let mut outlines = String::new();
        for (row, column) in
            (0..=self.rows).flat_map(|row| (0..=self.columns).map(move |column| (row, column)))
        {
            let [_, above, left, own] = self.around(row, column);
            let x = CELL * column;
            let y = CELL * row;
            for (_, way) in [(above, 'h'), (left, 'v')].into_iter().filter(|other| other.0 != own) {
                _ = write!(outlines, "M{x} {y}{way}{CELL}");
            }
            let fill = match own {
                Square::Outside => continue,
                Square::Empty => "#eee".into(),
                Square::Covered(tile) => {
                    let [red, green, blue] =
                        self.tiles[tile].colour.map(|level| LEVELS[usize::from(level)]);
                    format!("#{red:02x}{green:02x}{blue:02x}")
                }
            };
            canvas.rectangle(
                (x, y),
                (CELL, CELL),
                &[("fill", &fill), ("stroke", &"black"), ("stroke-opacity", &0.12)],
            );
            if own != Square::Empty {
                canvas.text(
                    (x + CELL / 2, y + CELL / 2 + 5),
                    self.label(row, column),
                    &[("font-size", &14)],
                );
            }
        }
        canvas.stroke(
            &outlines,
            &[("stroke", &"black"), ("stroke-width", &3), ("stroke-linecap", &"square")],
        );
        canvas.finish()
    }
}
