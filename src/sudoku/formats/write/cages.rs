//! A frame for a terminal that shows the cages, and the rules in a few words.

use std::collections::BTreeMap;

use crate::sudoku::grid::{Cell, Grid};
use crate::sudoku::model::Puzzle;
use crate::sudoku::rules::{Regions, Rule, Rules, Variant};

/// What runs between two cells.
#[derive(Clone, Copy, PartialEq)]
enum Border {
    None,
    /// Only that of a box.
    Dotted,
    /// Only that of a cage.
    Light,
    Heavy,
}

impl Grid {
    /// Like [`draw`](Self::draw), with a line around each cage and its sum on that. A box's edge is
    /// dotted where it runs through a cage. This is for people, and does not read back.
    ///
    /// ```
    /// let puzzle: quadrille::sudoku::Puzzle = "1............... rules=cage:7:r1c1+r1c2+r1c3".parse()?;
    /// let picture = puzzle.givens().draw_with_cages(puzzle.rules(), |_, text| text);
    /// assert!(picture.lines().take(2).eq(["┏7━━━━━━━━━━┯━━━┓", "┃ 1   . ┊ . │ . ┃"]));
    /// # Ok::<(), quadrille::ParseError>(())
    /// ```
    pub fn draw_with_cages(&self, rules: &Rules, style: impl Fn(Cell, String) -> String) -> String {
        rules.draw_with_cages(|cell| self.symbol(self.get(cell).unwrap_or(0)), style)
    }
}

impl Puzzle {
    /// Like [`draw`](Self::draw), [with the cages](Grid::draw_with_cages).
    pub fn draw_with_cages(&self) -> String {
        self.rules().draw_with_cages(|cell| self.cell_text(cell), |_, padded| padded)
    }
}

impl Rules {
    /// Each kind of rule, with how many there are of it: `anti-king, 12 cage, 3 thermo`.
    pub fn summary(&self) -> String {
        let mut words = Vec::from_iter(match self.plan().regions {
            ref regions if *regions == Rules::builder(self.side()).regions => None,
            Regions::None => Some(Variant::Latin.to_string()),
            Regions::Boxes(rows, columns) => Some(format!("box:{rows}x{columns}")),
            Regions::Irregular(_) => Some("jigsaw".into()),
        });
        let mut counts = BTreeMap::new();
        for rule in self.iter() {
            match rule {
                Rule::Named(variant) => words.push(variant.to_string()),
                _ => *counts.entry(rule.name()).or_insert(0) += 1,
            }
        }
        words.extend(counts.iter().map(|(name, count)| format!("{count} {name}")));
        words.join(", ")
    }

    /// For each cell the first cell of its cage, and there the label. A cage that overlaps an earlier
    /// one is left out.
    fn shown_cages(&self) -> Vec<Option<(Cell, String)>> {
        let side = self.side();
        let mut shown = vec![None; self.side().pow(2)];
        for rule in self.iter() {
            let label = match rule {
                Rule::Cage { sum, .. } => sum.map(|sum| sum.to_string()).unwrap_or_default(),
                Rule::RootCage { root, .. } => format!("DR{root}"),
                _ => continue,
            };
            let places = rule.cells().iter().map(|cell| cell.row * side + cell.column);
            if places.clone().all(|place| shown[place].is_none()) {
                places.for_each(|place| shown[place] = Some((rule.cells()[0], label.clone())));
            }
        }
        shown
    }

    fn draw_with_cages(
        &self,
        text: impl Fn(Cell) -> String,
        style: impl Fn(Cell, String) -> String,
    ) -> String {
        let side = self.side();
        let cages = self.shown_cages();
        if cages.iter().all(Option::is_none) {
            return self.draw(text, style);
        }
        let texts = Vec::from_iter(Cell::all(side).map(text));
        let width = texts.iter().map(|text| text.chars().count()).max().unwrap_or(1);
        let cage = |cell: Cell| cages[cell.index(side)?].as_ref();
        let between = |a: Cell, b: Cell| match [a, b].map(|cell| cell.index(side).is_some()) {
            [false, false] => Border::None,
            [true, true] => match (cage(a) != cage(b), self.region(a) != self.region(b)) {
                (false, false) => Border::None,
                (false, true) if cage(a).is_some() => Border::Dotted,
                (true, false) => Border::Light,
                (_, true) => Border::Heavy,
            },
            _ => Border::Heavy,
        };
        let top = |row: usize, column| {
            between(Cell::new(row, column), Cell::new(row.wrapping_sub(1), column))
        };
        let left = |row, column: usize| {
            between(Cell::new(row, column), Cell::new(row, column.wrapping_sub(1)))
        };
        let mut picture = String::new();
        for row in 0..=side {
            for column in 0..=side {
                let cell = Cell::new(row, column);
                picture.push(joint([
                    top(row, column.wrapping_sub(1)),
                    top(row, column),
                    left(row.wrapping_sub(1), column),
                    left(row, column),
                ]));
                let label = cage(cell).filter(|own| own.0 == cell).map_or("", |own| &own.1);
                let line = std::iter::repeat([' ', '┈', '─', '━'][top(row, column) as usize]);
                picture.extend(label.chars().chain(line).take(if column < side {
                    width + 2
                } else {
                    0
                }));
            }
            picture.push('\n');
            for column in (0..=side).filter(|_| row < side) {
                picture.push([' ', '┊', '│', '┃'][left(row, column) as usize]);
                picture += &match texts.get(row * side + column).filter(|_| column < side) {
                    Some(text) => style(Cell::new(row, column), format!(" {text:>width$} ")),
                    None => "\n".into(),
                };
            }
        }
        picture
    }
}

/// Where lines meet from the left, the right, above and below.
fn joint(arms: [Border; 4]) -> char {
    /// Each arm is a digit in base 3: none, light or heavy.
    const JOINTS: &str =
        " ╷╻╵│╽╹╿┃╶┌┎└├┟┖┞┠╺┍┏┕┝┢┗┡┣╴┐┒┘┤┧┚┦┨─┬┰┴┼╁┸╀╂╼┮┲┶┾╆┺╄╊╸┑┓┙┥┪┛┩┫╾┭┱┵┽╅┹╃╉━┯┳┷┿╈┻╇╋";
    let weight = |arm: Border| [0, 0, 1, 2][arm as usize];
    match (arms.iter().fold(0, |index, &arm| 3 * index + weight(arm)), arms) {
        (0, [Border::Dotted, Border::Dotted, ..]) => '┈',
        (0, [.., Border::Dotted, Border::Dotted]) => '┊',
        (index, _) => JOINTS.chars().nth(index).unwrap_or(' '),
    }
}
