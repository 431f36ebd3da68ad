//! Draws a grid as text with its cages, and sums up the rules in a few words.

use std::collections::BTreeMap;

use super::borders::Borders;
use super::draw::{CellTexts, end_line};
use crate::sudoku::grid::{Cell, Grid};
use crate::sudoku::model::Puzzle;
use crate::sudoku::rules::{Figure, Regions, Rule, Rules, Variant};

/// What runs between two cells.
#[derive(Clone, Copy, PartialEq)]
enum Border {
    None,
    /// The edge of a region, where it runs through a cage.
    Dotted,
    /// The edge of a cage, where it runs through a region.
    Light,
    /// The edge of the grid, or any other edge of a region.
    Heavy,
}

impl Border {
    fn horizontal(self) -> char {
        match self {
            Self::None => ' ',
            Self::Dotted => '┈',
            Self::Light => '─',
            Self::Heavy => '━',
        }
    }

    fn vertical(self) -> char {
        match self {
            Self::None => ' ',
            Self::Dotted => '┊',
            Self::Light => '│',
            Self::Heavy => '┃',
        }
    }

    /// The weight of an arm of a joint. No joint has a dotted arm.
    fn weight(self) -> usize {
        match self {
            Self::None | Self::Dotted => 0,
            Self::Light => 1,
            Self::Heavy => 2,
        }
    }
}

/// A cage that is drawn. Its label stands above its first cell.
#[derive(Clone, PartialEq)]
struct ShownCage {
    first_cell: Cell,
    label: String,
}

impl Grid {
    /// Draws the grid [in a frame](Self::draw), with a line around each cage and the sum on that line.
    /// A box's edge is dotted where it runs through a cage. This is for people, and does not read back.
    ///
    /// ```
    /// let puzzle: quadrille::sudoku::Puzzle = "1............... rules=cage:7:r1c1+r1c2+r1c3".parse()?;
    /// let picture = puzzle.givens().draw_with_cages(puzzle.rules(), |_, text| text);
    /// assert!(picture.lines().take(2).eq(["┏7━━━━━━━━━━┯━━━┓", "┃ 1   . ┊ . │ . ┃"]));
    /// # Ok::<(), quadrille::ParseError>(())
    /// ```
    pub fn draw_with_cages(&self, rules: &Rules, style: impl Fn(Cell, String) -> String) -> String {
        Borders { rules, grid: self }.draw_with_cages(|cell| self.symbol_at(cell), style)
    }
}

impl Puzzle {
    /// The puzzle [in a frame](Self::draw), [with its cages](Grid::draw_with_cages).
    pub fn draw_with_cages(&self) -> String {
        self.borders().draw_with_cages(|cell| self.cell_text(cell), |_, padded| padded)
    }
}

impl Rules {
    /// Each kind of rule, with how many there are of it: `anti-king, 12 cage, 3 thermo`.
    pub fn summary(&self) -> String {
        let mut words = Vec::new();
        match self.plan().regions {
            _ if self.plan().has_usual_regions() => {}
            Regions::None => words.push(Variant::Latin.to_string()),
            Regions::Boxes(rows, columns) => words.push(format!("box:{rows}x{columns}")),
            Regions::Irregular(_) => words.push("jigsaw".into()),
        }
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

    /// The cage of each cell, in reading order. A cage that overlaps an earlier one is not shown.
    fn shown_cages(&self) -> Vec<Option<ShownCage>> {
        let geometry = self.geometry();
        let mut shown = vec![None; geometry.cell_count()];
        for rule in self.iter() {
            let Some(label) = cage_label(rule) else { continue };
            let indexes =
                Vec::from_iter(rule.cells().iter().filter_map(|&cell| geometry.index(cell)));
            let Some(&first_cell) = rule.cells().iter().min() else { continue };
            if indexes.iter().any(|&index| shown[index].is_some()) {
                continue;
            }
            for index in indexes {
                shown[index] = Some(ShownCage { first_cell, label: label.clone() });
            }
        }
        shown
    }
}

fn cage_label(rule: &Rule) -> Option<String> {
    Some(match rule {
        Rule::Cage { sum, .. } => sum.map(|sum| sum.to_string()).unwrap_or_default(),
        Rule::RootCage { root, .. } => format!("DR{root}"),
        Rule::Figure { kind: Figure::Sum(sum, factors), .. } if factors.is_empty() => {
            format!("{sum}+")
        }
        Rule::Figure { kind: Figure::Product(product), .. } => format!("{product}×"),
        Rule::Figure { kind: Figure::Subtraction(difference), .. } => format!("{difference}−"),
        Rule::Figure { kind: Figure::Quotient(quotient), .. } => format!("{quotient}÷"),
        _ => return None,
    })
}

impl Borders<'_> {
    fn draw_with_cages(
        self,
        text: impl Fn(Cell) -> String,
        style: impl Fn(Cell, String) -> String,
    ) -> String {
        let geometry = self.geometry();
        let cages = self.rules.shown_cages();
        let Some(longest_label) =
            cages.iter().flatten().map(|cage| cage.label.chars().count()).max()
        else {
            return self.draw(text, style);
        };
        let texts = CellTexts::new(geometry, |cell| {
            format!("{:>1$}", text(cell), longest_label.saturating_sub(2))
        });
        let frame = CageFrame { borders: self, cages };
        let mut picture = String::new();
        for row in 0..geometry.height() {
            frame.push_line_above(&mut picture, row, texts.padded_width());
            if !texts.has_row(row) {
                continue;
            }
            for column in 0..geometry.width() {
                picture.push(frame.left_border(row, column).vertical());
                picture += &texts.styled(Cell::new(row, column), &style);
            }
            picture.push(frame.left_border(row, geometry.width()).vertical());
            end_line(&mut picture);
        }
        frame.push_line_above(&mut picture, geometry.height(), texts.padded_width());
        picture
    }
}

/// The lines around the regions and the cages.
struct CageFrame<'a> {
    borders: Borders<'a>,
    cages: Vec<Option<ShownCage>>,
}

impl CageFrame<'_> {
    /// Adds the line of text above a row, with the labels of the cages that start in that row.
    fn push_line_above(&self, picture: &mut String, row: usize, cell_width: usize) {
        let width = self.borders.geometry().width();
        for column in 0..width {
            picture.push(self.joint(row, column));
            let cell = Cell::new(row, column);
            let label = match self.cage_of(cell) {
                Some(cage) if cage.first_cell == cell => cage.label.as_str(),
                _ => "",
            };
            let line = std::iter::repeat(self.top_border(row, column).horizontal());
            picture.extend(label.chars().chain(line).take(cell_width));
        }
        picture.push(self.joint(row, width));
        end_line(picture);
    }

    /// The character at the top left corner of a cell.
    fn joint(&self, row: usize, column: usize) -> char {
        /// Indexed by four digits in base 3: the weights of the arms to the left, right, top and bottom.
        const JOINTS: &str =
            " ╷╻╵│╽╹╿┃╶┌┎└├┟┖┞┠╺┍┏┕┝┢┗┡┣╴┐┒┘┤┧┚┦┨─┬┰┴┼╁┸╀╂╼┮┲┶┾╆┺╄╊╸┑┓┙┥┪┛┩┫╾┭┱┵┽╅┹╃╉━┯┳┷┿╈┻╇╋";
        let left = self.top_border(row, column.wrapping_sub(1));
        let right = self.top_border(row, column);
        let up = self.left_border(row.wrapping_sub(1), column);
        let down = self.left_border(row, column);
        let index = 27 * left.weight() + 9 * right.weight() + 3 * up.weight() + down.weight();
        if index > 0 {
            JOINTS.chars().nth(index).unwrap_or(' ')
        } else if left == Border::Dotted && right == Border::Dotted {
            Border::Dotted.horizontal()
        } else if up == Border::Dotted && down == Border::Dotted {
            Border::Dotted.vertical()
        } else {
            ' '
        }
    }

    fn top_border(&self, row: usize, column: usize) -> Border {
        self.border_between(Cell::new(row, column), Cell::new(row.wrapping_sub(1), column))
    }

    fn left_border(&self, row: usize, column: usize) -> Border {
        self.border_between(Cell::new(row, column), Cell::new(row, column.wrapping_sub(1)))
    }

    fn border_between(&self, first: Cell, second: Cell) -> Border {
        match (self.borders.has(first), self.borders.has(second)) {
            (true, true) => {}
            (false, false) => return Border::None,
            _ => return Border::Heavy,
        }
        let cages_differ = self.cage_of(first) != self.cage_of(second);
        let regions_differ = self.borders.are_between(first, second);
        let is_inside_cage = !cages_differ && self.cage_of(first).is_some();
        if regions_differ && is_inside_cage {
            Border::Dotted
        } else if regions_differ {
            Border::Heavy
        } else if cages_differ {
            Border::Light
        } else {
            Border::None
        }
    }

    fn cage_of(&self, cell: Cell) -> Option<&ShownCage> {
        self.cages[self.borders.geometry().index(cell)?].as_ref()
    }
}
