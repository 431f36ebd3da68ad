//! A printable picture.

use std::collections::BTreeSet;
use std::fmt::Write;

use crate::sudoku::grid::{Cell, Grid};
use crate::sudoku::model::Puzzle;
use crate::sudoku::rules::{Cage, Variant};

const CELL: usize = 48;
const MARGIN: usize = 12;
/// How far inside its cells a cage is drawn.
const INSET: isize = 4;
/// The rules that are written under the grid, since no drawing shows them.
const CAPTIONED: [Variant; 4] =
    [Variant::Disjoint, Variant::AntiKnight, Variant::AntiKing, Variant::NonConsecutive];

impl Puzzle {
    /// An SVG picture of the puzzle and its rules, with a solution filled in if one is given.
    ///
    /// ```
    /// let puzzle: quadrille::sudoku::Puzzle = "1..............1".parse()?;
    /// assert!(puzzle.to_svg(puzzle.solve().as_ref()).starts_with("<svg"));
    /// # Ok::<(), quadrille::ParseError>(())
    /// ```
    pub fn to_svg(&self, solution: Option<&Grid>) -> String {
        let (plan, length) = (self.rules().plan(), CELL * self.givens().side());
        let captions = Vec::from_iter(
            CAPTIONED.iter().filter(|&&rule| plan.has(rule)).map(Variant::to_string),
        );
        let (width, height) = (length + 2 * MARGIN, length + 2 * MARGIN + 16 * captions.len());
        let mut svg = Svg(String::new());
        svg.add(format_args!(r#"svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="-{MARGIN} -{MARGIN} {width} {height}" font-family="sans-serif" text-anchor="middle""#));
        svg.add(format_args!(
            r#"rect x="-{MARGIN}" y="-{MARGIN}" width="{width}" height="{height}" fill="white"/"#
        ));
        self.shade(&mut svg);
        self.rule_lines(&mut svg);
        plan.cages.iter().for_each(|cage| svg.cage(cage));
        for cell in self.givens().cells() {
            self.write_cell(&mut svg, cell, solution);
        }
        for (index, caption) in captions.iter().enumerate() {
            svg.text((length / 2, length + 20 + 16 * index), r#"font-size="13""#, caption);
        }
        svg.0 + "</svg>\n"
    }

    fn shade(&self, svg: &mut Svg) {
        let (plan, length) = (self.rules().plan(), CELL * self.givens().side());
        let windows =
            plan.windows().ok().filter(|_| plan.has(Variant::Windoku)).unwrap_or_default();
        let extra = plan.extra_regions.iter().map(|cells| Vec::from_iter(cells.iter().copied()));
        // Neighbouring regions get different tints.
        for (cells, tint) in
            windows.into_iter().map(|cells| (cells, 210)).chain(extra.zip((30..).step_by(137)))
        {
            let squares =
                String::from_iter(cells.iter().map(|c| {
                    format!("M{} {}h{CELL}v{CELL}h-{CELL}z", CELL * c.column, CELL * c.row)
                }));
            svg.add(format_args!(
                r#"path d="{squares}" fill="hsl({}, 50%, 50%)" fill-opacity="0.2"/"#,
                tint % 360
            ));
        }
        for (cells, radius) in [(&plan.odd, CELL), (&plan.even, 0)] {
            for (x, y, size) in
                cells.iter().map(|cell| (CELL * cell.column + 7, CELL * cell.row + 7, CELL - 14))
            {
                svg.add(format_args!(r##"rect x="{x}" y="{y}" width="{size}" height="{size}" rx="{radius}" fill="#ccc"/"##));
            }
        }
        for (variant, from, to) in
            [(Variant::MainDiagonal, 0, length), (Variant::AntiDiagonal, length, 0)]
        {
            if plan.has(variant) {
                svg.stroke(
                    &format!("M{from} 0L{to} {length}"),
                    r##"stroke="#9bd" stroke-width="2""##,
                );
            }
        }
    }

    fn rule_lines(&self, svg: &mut Svg) {
        let (rules, length) = (self.rules(), CELL * self.givens().side());
        let thin = String::from_iter(
            (0..=length).step_by(CELL).map(|at| format!("M{at} 0V{length}M0 {at}H{length}")),
        );
        svg.stroke(&thin, r##"stroke="#888""##);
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
        svg.stroke(&thick, r#"stroke="black" stroke-width="3" stroke-linecap="square""#);
    }

    fn write_cell(&self, svg: &mut Svg, cell: Cell, solution: Option<&Grid>) {
        let (givens, x, y) = (self.givens(), CELL * cell.column, CELL * cell.row);
        let given = givens.get(cell).map(|value| (value, r#"font-size="28" font-weight="bold""#));
        let solved = solution
            .and_then(|grid| grid.get(cell))
            .map(|value| (value, r##"font-size="28" fill="#26a""##));
        if let Some((value, style)) = given.or(solved) {
            svg.text((x + CELL / 2, y + CELL / 2 + 11), style, &givens.symbol(value));
        } else if self.allowed(cell).count() < givens.side() {
            let across = (givens.side() - 1).isqrt() + 1;
            let step = (CELL - 8) / across;
            for value in self.allowed(cell) {
                let Cell { row, column } = Cell::at(usize::from(value - 1), across);
                let place = (x + 4 + column * step + step / 2, y + 3 + (row + 1) * step);
                svg.text(place, &format!(r#"font-size="{}""#, step - 1), &givens.symbol(value));
            }
        }
    }
}

struct Svg(String);

impl Svg {
    fn add(&mut self, tag: std::fmt::Arguments<'_>) {
        _ = writeln!(self.0, "<{tag}>");
    }

    fn stroke(&mut self, path: &str, style: &str) {
        self.add(format_args!(r#"path d="{path}" fill="none" {style}/"#));
    }

    fn text(&mut self, (x, y): (usize, usize), style: &str, text: &str) {
        self.add(format_args!(r#"text x="{x}" y="{y}" {style}>{text}</text"#));
    }

    fn cage(&mut self, cage: &Cage) {
        let cells = BTreeSet::from_iter(
            cage.cells.iter().map(|cell| (cell.column as isize, cell.row as isize)),
        );
        let (mut path, half) = (String::new(), CELL as isize / 2);
        for &(x, y) in &cells {
            for (dx, dy) in [(1, 0), (0, 1), (-1, 0), (0, -1)]
                .into_iter()
                .filter(|(dx, dy)| !cells.contains(&(x + dx, y + dy)))
            {
                // An edge stops short at an outer corner, and runs on at an inner one.
                let [from, to] = [(-dy, dx), (dy, -dx)].map(|(ax, ay)| {
                    let turns = [(x + ax, y + ay), (x + ax + dx, y + ay + dy)]
                        .map(|at| cells.contains(&at));
                    let reach = half
                        + if !turns[0] {
                            -INSET
                        } else if turns[1] {
                            INSET
                        } else {
                            0
                        };
                    let place = |at: isize, out: isize, along: isize| {
                        (2 * at + 1) * half + out * (half - INSET) + along * reach
                    };
                    format!("{} {}", place(x, dx, ax), place(y, dy, ay))
                });
                _ = write!(path, "M{from}L{to}");
            }
        }
        self.stroke(&path, r#"stroke="black" stroke-dasharray="3 2""#);
        if let Some((first, sum)) = cage.cells.first().zip(cage.sum.map(|sum| sum.to_string())) {
            let (x, y, width) = (CELL * first.column + 2, CELL * first.row + 2, 7 * sum.len() + 2);
            self.add(format_args!(
                r#"rect x="{x}" y="{y}" width="{width}" height="12" fill="white"/"#
            ));
            self.text((x + width / 2, y + 10), r#"font-size="11""#, &sum);
        }
    }
}
