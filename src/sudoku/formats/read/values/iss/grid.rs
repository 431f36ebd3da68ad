//! The size of the grid, and its boxes and regions.

use std::collections::{BTreeMap, BTreeSet};

use super::{Part, PartError};
use crate::sudoku::formats::read::dialect::Fault;
use crate::sudoku::grid::Cell;
use crate::sudoku::rules::{Regions, RulesBuilder, Variant};

const UNSUPPORTED_SHAPE: &str = "this Shape is not supported: the grid must be a square Sudoku from 4x4 to 16x16, with the values from 1 to its side";

pub(super) struct GridShape {
    pub side: usize,
    /// The rows and columns of a box, if one fits, whether or not the grid has boxes.
    box_shape: Option<(usize, usize)>,
    has_boxes: bool,
    /// Whether the boxes are of the usual size.
    is_usual: bool,
    /// The cells of a box, or of a region of a jigsaw.
    region_size: usize,
    /// The labels of the jigsaw that takes the place of the boxes, if one does.
    main_jigsaw: Option<Vec<u8>>,
    /// Whether a dot might lift a rule against consecutive values.
    pub has_dots: bool,
}

impl GridShape {
    pub fn of(parts: &[Part<'_>]) -> Result<Self, Fault> {
        let side = match arguments_of(parts, "Shape")? {
            Some(shape) => side(shape).ok_or(UNSUPPORTED_SHAPE)?,
            None => 9,
        };
        let size = match arguments_of(parts, "RegionSize")? {
            None => Some(side),
            Some([size]) => size.parse().ok().filter(|size| (2..=side).contains(size)),
            Some(_) => None,
        };
        let size = size.ok_or("RegionSize must be from 2 to the side")?;
        let fits = |&rows: &usize| {
            size.is_multiple_of(rows)
                && side.is_multiple_of(rows)
                && side.is_multiple_of(size / rows)
        };
        let box_shape = (2..=size.isqrt()).rev().find(fits).map(|rows| (rows, size / rows));
        let has = |name| parts.iter().any(|part| part.name == name);
        let has_boxes = box_shape.is_some() && !has("NoBoxes");
        let jigsaw = parts.iter().find(|part| part.name == "Jigsaw" && !has_boxes);
        let main_jigsaw =
            jigsaw.and_then(|part| part.arguments.last()).map(|text| text.as_bytes().to_vec());
        Ok(Self {
            side,
            box_shape,
            has_boxes,
            is_usual: size == side,
            region_size: size,
            main_jigsaw,
            has_dots: has("WhiteDot") || has("BlackDot"),
        })
    }

    pub fn with_boxes(&self, plan: RulesBuilder) -> RulesBuilder {
        match self.box_shape {
            None => plan.variant(Variant::Latin),
            Some(_) if !self.has_boxes => plan.variant(Variant::Latin),
            Some(_) if self.is_usual => plan,
            Some((rows, columns)) => {
                let label = |cell: Cell| cell.row / rows * self.side + cell.column / columns;
                plan.jigsaw(Cell::all(self.side).map(|cell| Some(label(cell) as u16)))
            }
        }
    }

    /// The region of each cell. One label may stand for the cells that are in none, and is known by
    /// their number.
    pub fn jigsaw_regions(&self, labels: &[u8]) -> Result<Vec<Option<u16>>, PartError> {
        let mut sizes = BTreeMap::new();
        for &label in labels {
            *sizes.entry(label).or_insert(0) += 1;
        }
        sizes.retain(|_, size| *size != self.region_size);
        if sizes.len() > 1 || sizes.values().any(|&size| size == self.side) {
            return Err(PartError::Needs("regions that each have as many cells as a box"));
        }
        let region = |label: &u8| (!sizes.contains_key(label)).then_some(u16::from(*label));
        Ok(labels.iter().map(region).collect())
    }

    /// Whether a jigsaw takes the place of the boxes, and leaves this cell out.
    pub fn is_in_no_region(&self, cell: Cell) -> bool {
        let Some(labels) = &self.main_jigsaw else { return false };
        let Some(label) = cell.index(self.side).and_then(|index| labels.get(index)) else {
            return false;
        };
        labels.iter().filter(|&candidate| candidate == label).count() != self.region_size
    }

    /// Adds the regions of a jigsaw, on top of any that the plan has.
    pub fn with_jigsaw(&self, plan: RulesBuilder, regions: &[Option<u16>]) -> RulesBuilder {
        if plan.regions == Regions::None {
            return plan.jigsaw(regions.iter().copied());
        }
        self.with_regions(plan, |cell| regions[cell.row * self.side + cell.column])
    }

    pub fn with_windows(&self, plan: RulesBuilder) -> RulesBuilder {
        let Some((rows, columns)) = self.box_shape else { return plan };
        if rows == columns && self.is_usual {
            return plan.variant(Variant::Windoku);
        }
        let window = |line: usize, size: usize| {
            let number = line / (size + 1);
            (!line.is_multiple_of(size + 1) && (number + 1) * (size + 1) < self.side)
                .then_some(number)
        };
        self.with_regions(plan, |cell| window(cell.row, rows).zip(window(cell.column, columns)))
    }

    pub fn with_disjoint_sets(&self, plan: RulesBuilder) -> RulesBuilder {
        let Some((rows, columns)) = self.box_shape else { return plan };
        if self.has_boxes && self.is_usual {
            return plan.variant(Variant::Disjoint);
        }
        self.with_regions(plan, |cell| Some((cell.row % rows, cell.column % columns)))
    }

    /// Adds an extra region for each label that some cell has.
    fn with_regions<L: Ord>(
        &self,
        mut plan: RulesBuilder,
        label_of: impl Fn(Cell) -> Option<L>,
    ) -> RulesBuilder {
        for label in BTreeSet::from_iter(Cell::all(self.side).filter_map(&label_of)) {
            let cells =
                Cell::all(self.side).filter(|&cell| label_of(cell).as_ref() == Some(&label));
            plan = plan.extra_region(cells);
        }
        plan
    }
}

/// The arguments of the parts of this type, which must all agree.
fn arguments_of<'a>(parts: &'a [Part<'a>], name: &str) -> Result<Option<&'a [&'a str]>, String> {
    let mut of_type = parts.iter().filter(|part| part.name == name);
    let Some(first) = of_type.next() else { return Ok(None) };
    if of_type.any(|later| later.arguments != first.arguments) {
        return Err(format!("there are two different {name} parts"));
    }
    Ok(Some(&first.arguments))
}

fn side(arguments: &[&str]) -> Option<usize> {
    let (shape, values) = match *arguments {
        [shape] => (shape, ""),
        [shape, values] | [shape, values, ""] => (shape, values),
        _ => return None,
    };
    let (rows, columns) = shape.split_once('x')?;
    let is_plain = rows == columns && ["", rows].contains(&values.trim_start_matches("1-"));
    rows.parse().ok().filter(|side| is_plain && (4..=16).contains(side))
}
