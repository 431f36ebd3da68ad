//! A printable picture.

mod figures;
mod pens;
mod rules;
mod unclear;

use std::fmt::Write;

use crate::sudoku::grid::{Cell, Grid};
use crate::sudoku::model::Puzzle;
use crate::text::canvas::{CELL, Canvas};
use rules::{CAPTION_HEIGHT, Layer};

impl Puzzle {
    /// An SVG picture of the puzzle and its rules, with a solution filled in if one is given. A rule
    /// that its drawing does not tell is spelt out under the grid.
    ///
    /// ```
    /// let puzzle: quadrille::sudoku::Puzzle = "1..............1".parse()?;
    /// assert!(puzzle.to_svg(puzzle.solve().as_ref()).starts_with("<svg"));
    /// # Ok::<(), quadrille::ParseError>(())
    /// ```
    pub fn to_svg(&self, solution: Option<&Grid>) -> String {
        let length = CELL * self.givens().side();
        let legend = rules::legend(self.rules());
        let rim = rules::rim(self.rules());
        let mut canvas = Canvas::new(length, length + CAPTION_HEIGHT * legend.len(), rim);
        for layer in [
            Layer::Windows,
            Layer::Tints,
            Layer::Shapes,
            Layer::Diagonals,
            Layer::Lines,
            Layer::Bulbs,
        ] {
            rules::draw(&mut canvas, self.rules(), layer);
        }
        self.rule_lines(&mut canvas);
        for layer in [Layer::Cages, Layer::Marks] {
            rules::draw(&mut canvas, self.rules(), layer);
        }
        for cell in self.givens().cells() {
            self.write_cell(&mut canvas, cell, solution);
        }
        rules::draw_legend(&mut canvas, &legend, length, rim);
        canvas.finish()
    }

    fn rule_lines(&self, canvas: &mut Canvas) {
        let rules = self.rules();
        let length = CELL * self.givens().side();
        let thin = String::from_iter(
            (0..=length).step_by(CELL).map(|at| format!("M{at} 0V{length}M0 {at}H{length}")),
        );
        canvas.stroke(&thin, &[("stroke", &"#888")]);
        let mut thick = format!("M0 0H{length}V{length}H0z");
        for cell @ Cell { row, column } in self.givens().cells() {
            for (before, way) in [
                (Cell::new(row.saturating_sub(1), column), 'h'),
                (Cell::new(row, column.saturating_sub(1)), 'v'),
            ] {
                if rules.region(before) != rules.region(cell) {
                    _ = write!(thick, "M{} {}{way}{CELL}", CELL * column, CELL * row);
                }
            }
        }
        canvas.stroke(
            &thick,
            &[("stroke", &"black"), ("stroke-width", &3), ("stroke-linecap", &"square")],
        );
    }

    fn write_cell(&self, canvas: &mut Canvas, cell: Cell, solution: Option<&Grid>) {
        let givens = self.givens();
        let x = CELL * cell.column;
        let y = CELL * cell.row;
        let middle = (x + CELL / 2, y + CELL / 2 + 11);
        if self.allowed(cell).next().is_none() {
            pens::cross(canvas, cell);
        } else if let Some(value) = givens.get(cell) {
            canvas.text(
                middle,
                &givens.symbol(value),
                &[("font-size", &28), ("font-weight", &"bold")],
            );
        } else if let Some(value) = solution.and_then(|grid| grid.get(cell)) {
            canvas.text(middle, &givens.symbol(value), &[("font-size", &28), ("fill", &"#26a")]);
        } else if self.allowed(cell).count() < givens.side() {
            let across = (givens.side() - 1).isqrt() + 1;
            let step = (CELL - 8) / across;
            for value in self.allowed(cell) {
                let Cell { row, column } = Cell::at(usize::from(value - 1), across);
                let place = (x + 4 + column * step + step / 2, y + 3 + (row + 1) * step);
                canvas.text(place, &givens.symbol(value), &[("font-size", &(step - 1))]);
            }
        }
    }
}
