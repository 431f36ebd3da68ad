//! Reads and writes the *rule string*: all rules as one word, so that any form of a puzzle can
//! carry them.
//!
//! The string lists, with commas between them, how the rules differ from the plain ones:
//! `box:3x2`, `jigsaw:AAB…`, `anti-king`, `region:r1c1+r2c2`, `odd:r1c1`, `cage:7:r1c1+r1c2`,
//! `thermo:r1c1+r1c2`. A straight run of cells may be written by its ends: `sandwich:8:r1c1-r9c1`.

use std::fmt;

use super::error::unsupported;
use super::nested_notation::write_branches;
use super::rule::Rule;
use super::{Figure, MOST_FIGURES, Regions, Rules, RulesBuilder, RulesError, Shape, Variant};
use crate::sudoku::grid::Cell;
use crate::sudoku::grid::geometry::MOST_CELLS;
use crate::text::quoted;

/// The letters that label jigsaw regions, if there are no more regions than these.
const LABELS: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789";

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let plan = self.plan();
        let mut parts = Vec::new();
        if !plan.has_usual_regions() {
            parts.push(write_regions(&plan.regions));
        }
        let mut extra_regions = Vec::new();
        let mut odd = Vec::new();
        let mut even = Vec::new();
        let mut drawn = Vec::new();
        for rule in self.iter() {
            match rule {
                Rule::Named(Variant::MainDiagonal) if self.has(Variant::Diagonal) => {
                    parts.push(Variant::Diagonal.to_string());
                }
                Rule::Named(Variant::AntiDiagonal) if self.has(Variant::Diagonal) => {}
                Rule::Named(_) => parts.push(rule.to_string()),
                Rule::ExtraRegion { .. } => extra_regions.push(rule.to_string()),
                Rule::Odd(cell) => odd.push(*cell),
                Rule::Even(cell) => even.push(*cell),
                Rule::Cage { .. }
                | Rule::RootCage { .. }
                | Rule::Figure { .. }
                | Rule::AnyOf { .. } => {
                    drawn.push(rule.to_string());
                }
            }
        }
        parts.extend(extra_regions);
        if !odd.is_empty() {
            parts.push(format!("odd:{}", write_cells(&odd)));
        }
        if !even.is_empty() {
            parts.push(format!("even:{}", write_cells(&even)));
        }
        parts.extend(drawn);
        if parts.is_empty() { f.write_str("plain") } else { f.write_str(&parts.join(",")) }
    }
}

fn write_regions(regions: &Regions) -> String {
    match regions {
        Regions::None => Variant::Latin.to_string(),
        Regions::Boxes(rows, columns) => format!("box:{rows}x{columns}"),
        Regions::Irregular(labels) => format!("jigsaw:{}", write_labels(labels)),
    }
}

/// A letter for each cell, or numbers with `+` between them if there are too few letters. A cell in
/// no region is a dot.
fn write_labels(labels: &[Option<u16>]) -> String {
    let has_letters = labels.iter().flatten().all(|&label| usize::from(label) < LABELS.len());
    let write_label = |label: &Option<u16>| match *label {
        None => ".".to_owned(),
        Some(number) if has_letters => char::from(LABELS[usize::from(number)]).to_string(),
        Some(number) => number.to_string(),
    };
    let separator = if has_letters { "" } else { "+" };
    Vec::from_iter(labels.iter().map(write_label)).join(separator)
}

impl Rule {
    /// The first word of its part of a rule string, such as `cage`.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Named(variant) => variant.name(),
            Self::ExtraRegion { .. } => "region",
            Self::Odd(_) => "odd",
            Self::Even(_) => "even",
            Self::Cage { .. } => "cage",
            Self::RootCage { .. } => "root",
            Self::Figure { kind, .. } => kind.name(),
            Self::AnyOf { .. } => "or",
        }
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let detail = match self {
            Self::Named(variant) => return variant.fmt(f),
            Self::AnyOf { branches, .. } => return write!(f, "or:{}", write_branches(branches)),
            Self::ExtraRegion { .. } | Self::Odd(_) | Self::Even(_) => None,
            Self::Cage { sum: Some(sum), .. } => Some(sum.to_string()),
            Self::Cage { sum: None, .. } => Some(String::new()),
            Self::RootCage { root, .. } => Some(root.to_string()),
            Self::Figure { kind, .. } => kind.detail(),
        };
        write!(f, "{}:", self.name())?;
        if let Some(detail) = detail {
            write!(f, "{detail}:")?;
        }
        let is_straight = match self {
            Self::Figure { kind, .. } => matches!(kind.shape(), Shape::Sight | Shape::Diagonal),
            _ => false,
        };
        let is_large_area = matches!(
            self,
            Self::Figure {
                kind: Figure::Connected(..) | Figure::Chaos(_) | Figure::Doppelganger,
                ..
            }
        );
        match self.cells() {
            [first, .., last] if is_straight => write!(f, "{first}-{last}"),
            cells if is_large_area => f.write_str(&write_by_rows(cells)),
            cells => f.write_str(&write_cells(cells)),
        }
    }
}

crate::runtime::serialize_as_text!(Rule);

fn write_cells(cells: &[Cell]) -> String {
    Vec::from_iter(cells.iter().map(Cell::to_string)).join("+")
}

/// The cells, with each run along a row written by its ends.
fn write_by_rows(cells: &[Cell]) -> String {
    let runs = cells.chunk_by(|&cell, &next| cell.moved(0, 1) == Some(next));
    let write_run = |run: &[Cell]| match run {
        [first, .., last] => format!("{first}-{last}"),
        _ => write_cells(run),
    };
    Vec::from_iter(runs.map(write_run)).join("+")
}

/// The cells of a list, in which two ends stand for a row, a column or a diagonal between them.
pub(super) fn parse_cells(list: &str) -> Option<Vec<Cell>> {
    let mut cells = Vec::new();
    for item in list.split_terminator('+') {
        match item.split_once('-') {
            Some((first, last)) => {
                let run = straight_run(Cell::named(first)?, Cell::named(last)?)?;
                cells.extend(run);
                // Short text must not stand for more cells than any rule may have.
                if cells.len() > 4 * MOST_CELLS {
                    return None;
                }
            }
            None => cells.push(Cell::named(item)?),
        }
    }
    Some(cells)
}

/// The cells from `first` to `last`, if those two are in one row, column or diagonal.
fn straight_run(first: Cell, last: Cell) -> Option<Vec<Cell>> {
    if first == last {
        return Some(vec![first]);
    }
    // An `Ordering` as a number is -1, 0 or 1.
    let down = last.row.cmp(&first.row) as isize;
    let across = last.column.cmp(&first.column) as isize;
    let length = 1 + last.row.abs_diff(first.row).max(last.column.abs_diff(first.column));
    let run = std::iter::successors(Some(first), |cell| cell.moved(down, across));
    let run = Vec::from_iter(run.take(length.min(MOST_CELLS)));
    (run.last() == Some(&last)).then_some(run)
}

/// Reads the labels of a jigsaw: a character for each cell, or numbers with `+` between them.
fn parse_labels(text: &str) -> Option<Vec<Option<u16>>> {
    if !text.contains('+') {
        let label = |letter: u8| if letter == b'.' { None } else { Some(u16::from(letter)) };
        return Some(text.bytes().map(label).collect());
    }
    let mut labels = Vec::new();
    for number in text.split('+') {
        let label = if number == "." { None } else { Some(number.parse().ok()?) };
        labels.push(label);
    }
    Some(labels)
}

impl RulesBuilder {
    /// Adds the rules of a rule string, as [`Rules`] displays them.
    ///
    /// # Errors
    /// If any rules are unknown or wrongly written, which it all names, or if two give different
    /// boxes or regions.
    pub fn note(mut self, note: &str) -> Result<Self, RulesError> {
        let usual_regions = self.branch().regions;
        let mut has_stated_regions = self.regions != usual_regions;
        let mut refused = Vec::new();
        for part in note.split(',').filter(|&part| part != "plain") {
            let Some(Self { geometry, regions, rules }) = self.branch().with_part(part) else {
                refused.push(part);
                continue;
            };
            self.geometry = geometry;
            if self.rules.len() > 2 * MOST_FIGURES {
                return Err(RulesError(format!(
                    "the limit is {MOST_FIGURES} lines, dots and the like"
                )));
            }
            let states_regions = regions != usual_regions || part.starts_with("box:");
            if states_regions {
                self.regions =
                    if has_stated_regions { self.merged_regions(regions, part)? } else { regions };
                has_stated_regions = true;
            }
            self.rules.extend(rules);
        }
        if refused.is_empty() { Ok(self) } else { Err(refusal(&refused)) }
    }

    /// The regions that this builder's regions and the `later` ones give together. `part` is the
    /// text that states the later ones.
    fn merged_regions(&self, later: Regions, part: &str) -> Result<Regions, RulesError> {
        let earlier = &self.regions;
        // A jigsaw has no boxes, so `latin` adds nothing to it.
        match (earlier, &later) {
            (Regions::Irregular(_), Regions::None) => return Ok(earlier.clone()),
            (Regions::None, Regions::Irregular(_)) => return Ok(later),
            _ => {}
        }
        if earlier.simplified(&self.geometry)? == later.simplified(&self.geometry)? {
            return Ok(later);
        }
        let earlier_name = match earlier {
            Regions::None | Regions::Boxes(..) => write_regions(earlier),
            Regions::Irregular(_) => "a jigsaw".to_owned(),
        };
        let part = quoted(part.as_bytes());
        Err(RulesError(format!(
            "the rule {part} contradicts {earlier_name}: a grid has one set of regions"
        )))
    }

    /// Adds one part of a rule string. `None` if the part is unknown or wrongly written.
    pub(super) fn with_part(mut self, part: &str) -> Option<Self> {
        let Some((name, arguments)) = part.split_once(':') else {
            return Some(match part {
                "chaos" => self.chaos(None),
                "doppelganger" => self.doppelganger(),
                _ => self.variant(Variant::named(part)?),
            });
        };
        match name {
            "or" => self.with_branches(arguments),
            "repeat" => self.with_copies(arguments),
            "chaos" if !arguments.contains(':') => Some(self.chaos(Some(arguments.parse().ok()?))),
            "box" => {
                let (rows, columns) = arguments.split_once('x')?;
                Some(self.boxes(rows.parse().ok()?, columns.parse().ok()?))
            }
            "jigsaw" => Some(self.jigsaw(parse_labels(arguments)?)),
            "root" => {
                let (root, cells) = arguments.split_once(':')?;
                Some(self.root_cage(parse_cells(cells)?, root.parse().ok()?))
            }
            "region" => Some(self.extra_region(parse_cells(arguments)?)),
            "odd" | "even" => {
                for cell in parse_cells(arguments)? {
                    self = if name == "odd" { self.odd(cell) } else { self.even(cell) };
                }
                Some(self)
            }
            "cage" => {
                let (sum, cells) = arguments.split_once(':').unwrap_or(("", arguments));
                let sum = if sum.is_empty() { None } else { Some(sum.parse().ok()?) };
                Some(self.cage(parse_cells(cells)?, sum))
            }
            _ => {
                let (detail, cells) = match arguments.rsplit_once(':') {
                    Some((detail, cells)) => (Some(detail), cells),
                    None => (None, arguments),
                };
                Some(self.figure(Figure::parse(name, detail)?, parse_cells(cells)?))
            }
        }
    }
}

/// The error for the parts of a rule string that could not be read.
fn refusal(parts: &[&str]) -> RulesError {
    for part in parts {
        if part.starts_with("or:") || part.starts_with("repeat:") {
            let part = quoted(part.as_bytes());
            let remedy = "write it like or:(odd:r1c1&even:r1c2|thermo:r1c1+r1c2) or repeat:r1c1:r1c1+r2c2:(v:r1c1+r1c2)";
            return RulesError(format!(
                "the rule {part} is wrongly written, or is past the limit of {MOST_FIGURES} rules; {remedy}"
            ));
        }
        if let Some((name, _)) = part.split_once(':')
            && Figure::is_name(name)
        {
            let part = quoted(part.as_bytes());
            let remedy = "write the name, its numbers if it has any, and the cells, as in whisper:5:r1c1+r2c2 or thermo:r1c1-r1c4";
            return RulesError(format!("the rule {part} is wrongly written; {remedy}"));
        }
    }
    let names = Variant::names();
    let remedy =
        format!("the named ones are {names}, and others are written like cage:7:r1c1+r1c2");
    RulesError(format!("{}; {remedy}", unsupported(parts)))
}
