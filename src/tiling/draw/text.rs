//! Pictures of a tiling that are made of characters.

use std::fmt::Write;

use super::{Edges, Picture, Square};

/// Indexed by the sum of the borders that meet in a corner: 1 goes up, 2 down, 4 left and 8 right.
const CORNERS: [char; 16] =
    [' ', '│', '│', '│', '─', '┘', '┐', '┤', '─', '└', '┌', '├', '─', '┴', '┬', '┼'];

impl Picture {
    /// The names of the pieces, with a line around each piece.
    pub fn outlines(&self) -> String {
        let width = self.widest_label().max(3);
        let mut text = String::new();
        for row in 0..=self.rows {
            let mut borders = String::new();
            let mut labels = String::new();
            for column in 0..=self.columns {
                let edges = self.edges_at(row, column);
                let top = if edges.right { "─" } else { " " };
                let side = if edges.down { '│' } else { ' ' };
                borders.push(corner(&edges));
                borders += &top.repeat(width);
                _ = write!(labels, "{side}{:^width$}", self.label(row, column));
            }
            _ = writeln!(text, "{}", borders.trim_end());
            if row < self.rows {
                _ = writeln!(text, "{}", labels.trim_end());
            }
        }
        text
    }

    /// The names of the pieces on coloured backgrounds, for a terminal with 256 colours.
    pub fn blocks(&self) -> String {
        let width = self.widest_label() + 1;
        let mut text = String::new();
        for row in 0..self.rows {
            for column in 0..self.columns {
                let label = self.label(row, column);
                if let Square::Covered(tile) = self.at(row, column) {
                    let [red, green, blue] = self.tiles[tile].colour;
                    let background = 16 + 36 * red + 6 * green + blue;
                    // Colour 16 is black.
                    _ = write!(text, "\x1b[38;5;16;48;5;{background}m{label:^width$}\x1b[0m");
                } else {
                    _ = write!(text, "{label:^width$}");
                }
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

fn corner(edges: &Edges) -> char {
    let [up, down, left, right] = [edges.up, edges.down, edges.left, edges.right].map(usize::from);
    CORNERS[up + 2 * down + 4 * left + 8 * right]
}
