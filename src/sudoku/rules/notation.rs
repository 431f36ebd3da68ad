//! Rules as one word, so that any form of a puzzle can carry them.
//!
//! The word lists, with commas between them, how the rules differ from the plain ones:
//! `box:3x2`, `jigsaw:AAB…`, `anti-king`, `region:r1c1+r2c2`, `odd:r1c1`, `cage:7:r1c1+r1c2`,
//! `thermo:r1c1+r1c2`. A straight run of cells may be written by its ends: `sandwich:8:r1c1-r9c1`.

use std::fmt;

use super::error::unsupported;
use super::rule::Rule;
use super::{Figure, Regions, Rules, RulesBuilder, RulesError, Shape, Variant};
use crate::sudoku::grid::Cell;
use crate::text::quoted;

const LABELS: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789";

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let plan = self.plan();
        let mut parts = Vec::new();
        match &plan.regions {
            regions if *regions == RulesBuilder::new(plan.side).regions => {}
            Regions::None => parts.push(Variant::Latin.to_string()),
            Regions::Boxes(rows, columns) => parts.push(format!("box:{rows}x{columns}")),
            Regions::Irregular(labels) => {
                let letter =
                    |label: &Option<u16>| label.map_or(Some(&b'.'), |n| LABELS.get(usize::from(n)));
                let letters =
                    labels.iter().map(|label| letter(label).map(|&byte| char::from(byte)));
                let numbers =
                    labels.iter().map(|label| label.map_or(".".into(), |n| n.to_string()));
                let labels = letters
                    .collect::<Option<String>>()
                    .unwrap_or_else(|| Vec::from_iter(numbers).join("+"));
                parts.push(format!("jigsaw:{labels}"));
            }
        }
        let mut regions = Vec::new();
        let mut odd = Vec::new();
        let mut even = Vec::new();
        let mut drawn = Vec::new();
        for rule in self.iter() {
            match rule {
                Rule::Named(Variant::MainDiagonal) if self.has(Variant::Diagonal) => {
                    parts.push(Variant::Diagonal.to_string())
                }
                Rule::Named(Variant::AntiDiagonal) if self.has(Variant::Diagonal) => {}
                Rule::Named(_) => parts.push(rule.to_string()),
                Rule::ExtraRegion { .. } => regions.push(rule.to_string()),
                Rule::Odd(cell) => odd.push(*cell),
                Rule::Even(cell) => even.push(*cell),
                Rule::Cage { .. } | Rule::RootCage { .. } | Rule::Figure { .. } => {
                    drawn.push(rule.to_string())
                }
            }
        }
        parts.extend(regions);
        for (name, cells) in [("odd", odd), ("even", even)] {
            parts.extend((!cells.is_empty()).then(|| format!("{name}:{}", list(&cells))));
        }
        parts.extend(drawn);
        f.write_str(&if parts.is_empty() { "plain".into() } else { parts.join(",") })
    }
}

impl Rule {
    /// The first word of its part of a note, such as `cage`.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Named(variant) => variant.name(),
            Self::ExtraRegion { .. } => "region",
            Self::Odd(_) => "odd",
            Self::Even(_) => "even",
            Self::Cage { .. } => "cage",
            Self::RootCage { .. } => "root",
            Self::Figure { kind, .. } => kind.name(),
        }
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (detail, is_straight) = match self {
            Self::Named(variant) => return variant.fmt(f),
            Self::ExtraRegion { .. } | Self::Odd(_) | Self::Even(_) => (None, false),
            Self::Cage { sum, .. } => (Some(sum.map(|n| n.to_string()).unwrap_or_default()), false),
            Self::RootCage { root, .. } => (Some(root.to_string()), false),
            Self::Figure { kind, .. } => {
                (kind.words().1, matches!(kind.shape(), Shape::Sight | Shape::Diagonal))
            }
        };
        let detail = detail.map(|detail| detail + ":").unwrap_or_default();
        match self.cells() {
            [first, .., last] if is_straight => write!(f, "{}:{detail}{first}-{last}", self.name()),
            cells => write!(f, "{}:{detail}{}", self.name(), list(cells)),
        }
    }
}

crate::runtime::serialize_as_text!(Rule);

fn list(cells: &[Cell]) -> String {
    Vec::from_iter(cells.iter().map(Cell::to_string)).join("+")
}

/// The cells of a list, in which two ends stand for a row, a column or a diagonal between them.
fn cells(list: &str) -> Option<Vec<Cell>> {
    let mut cells = Vec::new();
    for run in list.split_terminator('+') {
        let Some((first, last)) = run.split_once('-') else {
            cells.push(Cell::named(run)?);
            continue;
        };
        let first = Cell::named(first)?;
        let last = Cell::named(last)?;
        let step = (last.row.cmp(&first.row) as isize, last.column.cmp(&first.column) as isize);
        let run =
            if first == last { vec![first] } else { super::ray(first, step, super::LARGEST_SIDE) };
        cells.extend(&run[..=run.iter().position(|&cell| cell == last)?]);
    }
    Some(cells)
}

impl RulesBuilder {
    /// Adds the rules of a note, as [`Rules`] displays them.
    ///
    /// # Errors
    /// If any rules are unknown or wrongly written, which it all names, or if two give different
    /// boxes or regions.
    pub fn note(mut self, note: &str) -> Result<Self, RulesError> {
        let usual = Self::new(self.side).regions;
        let mut stated = Some(self.regions.clone()).filter(|regions| *regions != usual);
        let mut refused = Vec::new();
        for part in note.split(',').filter(|&part| part != "plain") {
            let Some(Self { regions, rules, .. }) = Self::of_part(self.side, part) else {
                refused.push(part);
                continue;
            };
            if regions != usual || part.starts_with("box:") {
                self.regions = match stated {
                    Some(earlier) => self.reconcile(earlier, regions, part)?,
                    None => regions,
                };
                stated = Some(self.regions.clone());
            }
            self.rules.extend(rules);
        }
        if refused.is_empty() {
            return Ok(self);
        }
        let is_known = |part: &&&str| {
            let name = part.split_once(':').map_or("", |own| own.0);
            [None, Some("1"), Some("1x1")]
                .iter()
                .any(|&detail| Figure::of_words(name, detail).is_some())
        };
        if let Some(part) = refused.iter().find(is_known) {
            let remedy = "write the name, its numbers if it has any, and the cells, as in whisper:5:r1c1+r2c2 or thermo:r1c1-r1c4";
            return Err(RulesError(format!(
                "the rule {} is wrongly written; {remedy}",
                quoted(part.as_bytes())
            )));
        }
        let remedy = format!(
            "the named ones are {}, and others are written like cage:7:r1c1+r1c2",
            Variant::names()
        );
        Err(RulesError(format!("{}; {remedy}", unsupported(refused))))
    }

    /// The plain rules with one part of a note, if it is one.
    fn of_part(side: usize, part: &str) -> Option<Self> {
        match part.split_once(':') {
            Some((name, detail)) => Self::new(side).detailed(name, detail),
            None => part.parse().ok().map(|variant| Self::new(side).variant(variant)),
        }
    }

    /// The regions that two rules give together. `part` is the later one.
    fn reconcile(
        &self,
        earlier: Regions,
        later: Regions,
        part: &str,
    ) -> Result<Regions, RulesError> {
        let simplest = |regions: &Regions| {
            Self { regions: regions.clone(), ..Self::new(self.side) }.simplest_regions()
        };
        let name = match (&earlier, &later) {
            // A jigsaw has no boxes, so `latin` adds nothing to it.
            (Regions::Irregular(_), Regions::None) => return Ok(earlier),
            (Regions::None, Regions::Irregular(_)) => return Ok(later),
            _ if simplest(&earlier)? == simplest(&later)? => return Ok(later),
            (Regions::None, _) => Variant::Latin.to_string(),
            (Regions::Boxes(rows, columns), _) => format!("box:{rows}x{columns}"),
            (Regions::Irregular(_), _) => "a jigsaw".to_owned(),
        };
        let part = quoted(part.as_bytes());
        Err(RulesError(format!(
            "the rule {part} contradicts {name}: a grid has one set of regions"
        )))
    }

    fn detailed(self, name: &str, detail: &str) -> Option<Self> {
        Some(match name {
            "box" => detail
                .split_once('x')
                .and_then(|(r, c)| Some(self.boxes(r.parse().ok()?, c.parse().ok()?)))?,
            "jigsaw" if detail.contains('+') => {
                let label =
                    |text: &str| if text == "." { Some(None) } else { text.parse().ok().map(Some) };
                self.jigsaw(detail.split('+').map(label).collect::<Option<Vec<_>>>()?)
            }
            "jigsaw" => {
                self.jigsaw(detail.bytes().map(|label| (label != b'.').then_some(label.into())))
            }
            "root" => detail
                .split_once(':')
                .and_then(|(root, list)| Some(self.root_cage(cells(list)?, root.parse().ok()?)))?,
            "region" => self.extra_region(cells(detail)?),
            "odd" => cells(detail)?.into_iter().fold(self, Self::odd),
            "even" => cells(detail)?.into_iter().fold(self, Self::even),
            "cage" => match detail.split_once(':').unwrap_or(("", detail)) {
                ("", list) => self.cage(cells(list)?, None),
                (sum, list) => self.cage(cells(list)?, Some(sum.parse().ok()?)),
            },
            _ => {
                let parts = detail.rsplit_once(':');
                let kind = Figure::of_words(name, parts.map(|own| own.0))?;
                self.figure(kind, cells(parts.map_or(detail, |own| own.1))?)
            }
        })
    }
}
