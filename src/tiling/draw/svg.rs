//! A picture of a tiling as SVG.

use super::{Picture, Square};
use crate::text::canvas::{CELL, Canvas, Colour, Path, Point, Rectangle, Stroke, Style, Text};

/// The six levels of a terminal's cube of colours.
const LEVELS: [u8; 6] = [0, 95, 135, 175, 215, 255];
const EMPTY_COLOUR: Colour = Colour::ShortHex(0xeee);

impl Picture {
    pub fn svg(&self) -> String {
        let mut canvas = Canvas::new(CELL * self.columns, CELL * self.rows, 0);
        for row in 0..self.rows {
            for column in 0..self.columns {
                self.draw_square(&mut canvas, row, column);
            }
        }
        canvas.stroke(self.borders(), Stroke::border());
        canvas.to_svg()
    }

    fn draw_square(&self, canvas: &mut Canvas, row: usize, column: usize) {
        let square = self.at(row, column);
        let fill = match square {
            Square::Outside => return,
            Square::Empty => EMPTY_COLOUR,
            Square::Covered(tile) => colour_in_cube(self.tiles[tile].colour),
        };
        let x = CELL * column;
        let y = CELL * row;
        let faint_line = Stroke::thin(Colour::Black).with_opacity(0.12);
        let rectangle = Rectangle::new(Point::at_pixel(x, y), CELL, CELL);
        canvas.rectangle(rectangle, Style::filled(fill).outlined(faint_line));
        if square != Square::Empty {
            let place = Point::at_pixel(x + CELL / 2, y + CELL / 2 + 5);
            canvas.text(Text::new(self.label(row, column), place, 14.0));
        }
    }

    /// The edges around each tile, and around the board.
    fn borders(&self) -> Path {
        let mut path = Path::new();
        for row in 0..=self.rows {
            for column in 0..=self.columns {
                let corner = Point::at_pixel(CELL * column, CELL * row);
                let edges = self.edges_at(row, column);
                if edges.right {
                    path.move_to(corner).horizontal_by(CELL as isize);
                }
                if edges.down {
                    path.move_to(corner).vertical_by(CELL as isize);
                }
            }
        }
        path
    }
}

fn colour_in_cube(levels: [u8; 3]) -> Colour {
    let [red, green, blue] = levels.map(|level| LEVELS[usize::from(level)]);
    Colour::Hex(u32::from_be_bytes([0, red, green, blue]))
}
