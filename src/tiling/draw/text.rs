//! Pictures made of characters.

use std::fmt::Write;

use super::{Picture, Square};

/// By the lines that meet in a corner: 1 goes up, 2 down, 4 left and 8 right.
const CORNERS: [char; 16] =
    [' ', '│', '│', '│', '─', '┘', '┐', '┤', '─', '└', '┌', '├', '─', '┴', '┬', '┼'];

impl Picture {
    pub fn outlines(&self) -> String {
        let width = self.widest_label().max(3);
        let mut text = String::new();
        for row in 0..=self.rows {
            let mut edges = String::new();
            let mut labels = String::new();
            for column in 0..=self.columns {
                let [a, b, c, d] = self.around(row, column);
                let [up, down, left, right] = [a != b, c != d, a != c, b != d].map(usize::from);
                edges.push(CORNERS[up + 2 * down + 4 * left + 8 * right]);
                edges += &[" ", "─"][right].repeat(width);
                _ = write!(labels, "{}{:^width$}", [' ', '│'][down], self.label(row, column));
            }
            for line in [edges, labels].iter().take(if row < self.rows { 2 } else { 1 }) {
                _ = writeln!(text, "{}", line.trim_end());
            }
        }
        text
    }

    pub fn blocks(&self) -> String {
        let width = self.widest_label() + 1;
        let mut text = String::new();
        for row in 0..self.rows {
            for column in 0..self.columns {
                let label = self.label(row, column);
                _ = match self.at(row, column) {
                    Square::Covered(tile) => {
                        let [red, green, blue] = self.tiles[tile].colour;
                        write!(
                            text,
                            "\x1b[38;5;16;48;5;{}m{label:^width$}\x1b[0m",
                            16 + 36 * red + 6 * green + blue
                        )
                    }
                    Square::Empty | Square::Outside => write!(text, "{label:^width$}"),
                };
            }
            text.truncate(text.trim_end_matches(' ').len());
            text.push('\n');
        }
        text
    }

    fn widest_label(&self) -> usize {
        self.tiles.iter().map(|tile| tile.label.chars().count()).max().unwrap_or(1)
    }
}
