//! The board: its size and values, its extra cells, and its boxes and regions.

use std::collections::{BTreeMap, BTreeSet};

use super::cells::{CellNames, REGIONS};
use super::{Part, PartError};
use crate::sudoku::formats::read::dialect::Fault;
use crate::sudoku::grid::{Cell, Geometry};
use crate::sudoku::rules::{Regions, Rules, RulesBuilder, Variant, squarest_boxes};

const UNSUPPORTED_SHAPE: &str = "this Shape is not supported: it needs 1 to 16 rows and columns, and at most 16 values from 0 or 1, as in .Shape~6x9 or .Shape~9x9~0-8";
const LARGEST: usize = 16;

pub(super) struct GridShape {
    /// The grid, without the extra cells.
    grid: Geometry,
    pub names: CellNames,
    /// The rows and columns of a box, if one fits, whether or not the grid has boxes.
    box_shape: Option<(usize, usize)>,
    window_shape: Option<(usize, usize)>,
    has_boxes: bool,
    /// The cells of a box, or of a region of a jigsaw.
    region_size: usize,
    /// The labels of the jigsaw that takes the place of the boxes, if one does.
    main_jigsaw: Option<Vec<u8>>,
    /// Whether a dot might lift a rule against consecutive values.
    pub has_dots: bool,
    types: BTreeSet<String>,
}

impl GridShape {
    /// The shape that the parts state, and a plan with its boxes and its extra cells.
    pub fn of(parts: &[Part<'_>]) -> Result<(Self, RulesBuilder), Fault> {
        let arguments = arguments_of(parts, "Shape")?.unwrap_or(&["9x9"]);
        let (grid, is_raw) = geometry(arguments).ok_or(UNSUPPORTED_SHAPE)?;
        let stated_size = match arguments_of(parts, "RegionSize")? {
            None => None,
            Some(arguments) => {
                let size = arguments
                    .concat()
                    .parse()
                    .ok()
                    .filter(|size| (2..=grid.value_count()).contains(size));
                Some(
                    size.filter(|_| arguments.len() == 1)
                        .ok_or("RegionSize must be from 2 to the number of values")?,
                )
            }
        };
        let region_size = stated_size.unwrap_or(grid.rows().max(grid.columns()));
        let box_shape = squarest_boxes(region_size, &grid);
        let types = BTreeSet::from_iter(parts.iter().map(|part| part.name.to_owned()));
        let has_boxes = box_shape.is_some() && !is_raw && !types.contains("NoBoxes");
        let jigsaw = parts.iter().find(|part| part.name == "Jigsaw" && !has_boxes);
        let is_dot = |name: &str| matches!(name, "WhiteDot" | "BlackDot");
        let mut shape = Self {
            names: CellNames::of_grid(&grid),
            box_shape,
            window_shape: squarest_boxes(stated_size.unwrap_or(grid.value_count()), &grid),
            has_boxes,
            region_size,
            main_jigsaw: jigsaw
                .and_then(|part| part.arguments.last())
                .map(|text| text.as_bytes().to_vec()),
            has_dots: parts.iter().any(|part| is_dot(part.name) || part.contains(&is_dot)),
            types,
            grid,
        };
        let plan = shape.with_extra_cells(parts)?;
        let plan = shape.with_boxes(if is_raw { plan.variant(Variant::NoLines) } else { plan });
        Ok((shape, plan))
    }

    /// Whether some part has this type.
    pub fn has(&self, name: &str) -> bool {
        self.types.contains(name)
    }

    /// A plan with the groups of extra cells, each of which gets its names.
    fn with_extra_cells(&mut self, parts: &[Part<'_>]) -> Result<RulesBuilder, Fault> {
        let last_group = |geometry: &Geometry| geometry.extra_groups().pop().unwrap_or_default();
        let mut geometry = self.grid.clone();
        for part in parts.iter().filter(|part| part.name == "Var") {
            let (prefix, count, columns) =
                variables(&part.arguments, self.grid.columns()).ok_or_else(|| part.malformed())?;
            geometry = geometry.with_extra_cells(count, columns);
            geometry.check()?;
            if !self.names.add_group(&prefix, &last_group(&geometry)) {
                return Err(format!("there are two Var parts for {prefix}").into());
            }
        }
        let mut plan = Rules::on(geometry);
        if self.has("Doppelganger") {
            plan = plan.doppelganger();
            // ISS names these by the edge along which it draws them.
            for (prefix, cells) in ["DGC", "DGR", "DGB"]
                .into_iter()
                .zip(last_group(plan.geometry()).chunks(self.grid.rows()))
            {
                self.names.add_group(prefix, cells);
            }
        }
        if self.has("ChaosConstruction") {
            plan = plan.chaos(Some(self.region_size as u8));
            self.names.add_group(REGIONS, &last_group(plan.geometry()));
        }
        plan.geometry().check()?;
        Ok(plan)
    }

    fn with_boxes(&self, plan: RulesBuilder) -> RulesBuilder {
        match self.box_shape.filter(|_| self.has_boxes) {
            None => plan.variant(Variant::Latin),
            shape if shape == plan.box_shape() => plan,
            Some((rows, columns)) => {
                let label = |cell: Cell| cell.row / rows * LARGEST + cell.column / columns;
                plan.jigsaw(self.grid.cells().map(|cell| Some(label(cell) as u16)))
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
        if sizes.len() == 1 {
            return Ok(vec![None; labels.len()]);
        }
        sizes.retain(|_, size| *size != self.region_size);
        let sizes_of_regions = self.grid.rows().max(self.grid.columns())..=self.grid.value_count();
        if sizes.len() > 1 || sizes.values().any(|size| sizes_of_regions.contains(size)) {
            return Err(PartError::Needs("regions that each have as many cells as a box"));
        }
        let region = |label: &u8| (!sizes.contains_key(label)).then_some(u16::from(*label));
        Ok(labels.iter().map(region).collect())
    }

    /// Whether a jigsaw takes the place of the boxes, and leaves this cell out.
    pub fn is_in_no_region(&self, cell: Cell) -> bool {
        let Some(labels) = &self.main_jigsaw else { return false };
        let Some(label) = self.grid.index(cell).and_then(|index| labels.get(index)) else {
            return false;
        };
        labels.iter().filter(|&candidate| candidate == label).count() != self.region_size
    }

    /// Adds the regions of a jigsaw, on top of any that the plan has.
    pub fn with_jigsaw(&self, plan: RulesBuilder, regions: &[Option<u16>]) -> RulesBuilder {
        if plan.regions == Regions::None {
            return plan.jigsaw(regions.iter().copied());
        }
        self.with_regions(plan, |cell| regions[cell.row * self.grid.columns() + cell.column])
    }

    pub fn with_windows(&self, plan: RulesBuilder) -> RulesBuilder {
        let Some((rows, columns)) = self.window_shape else { return plan };
        if rows == columns && rows * columns == self.grid.rows() {
            return plan.variant(Variant::Windoku);
        }
        let window = |line: usize, size: usize| {
            let number = line / (size + 1);
            (!line.is_multiple_of(size + 1) && (number + 1) * (size + 1) < self.grid.rows())
                .then_some(number)
        };
        self.with_regions(plan, |cell| window(cell.row, rows).zip(window(cell.column, columns)))
    }

    pub fn with_disjoint_sets(&self, plan: RulesBuilder) -> RulesBuilder {
        let Some((rows, columns)) = self.box_shape else { return plan };
        if self.has_boxes && self.region_size == self.grid.rows() {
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
        for label in BTreeSet::from_iter(self.grid.cells().filter_map(&label_of)) {
            let cells = self.grid.cells().filter(|&cell| label_of(cell).as_ref() == Some(&label));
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

/// The grid of a `Shape`, and whether it is without rows, columns and boxes.
fn geometry(arguments: &[&str]) -> Option<(Geometry, bool)> {
    let (size, values, is_raw) = match *arguments {
        [size] => (size, "", false),
        [size, values] | [size, values, ""] => (size, values, false),
        [size, values, "Raw"] => (size, values, true),
        _ => return None,
    };
    let (rows, columns) =
        rectangle(size).filter(|&(rows, columns)| rows.max(columns) <= LARGEST)?;
    let mut geometry = Geometry::new(rows, columns);
    if !values.is_empty() {
        let (least, greatest) = values.split_once('-').unwrap_or(("1", values));
        geometry = geometry.with_values(least.parse().ok()?..=greatest.parse().ok()?);
    }
    (geometry.check().is_ok() && geometry.value_count() <= LARGEST).then_some((geometry, is_raw))
}

/// The rows and the columns in a text such as `6x9`.
fn rectangle(text: &str) -> Option<(usize, usize)> {
    let (rows, columns) = text.split_once('x')?;
    rows.parse().ok().zip(columns.parse().ok())
}

/// The prefix, the number of cells and the columns of a `Var`.
fn variables(arguments: &[&str], grid_columns: usize) -> Option<(String, usize, usize)> {
    let (letters, size) = match *arguments {
        [letters] | [letters, _] | [letters, _, ""] => (letters, "1"),
        [letters, _, size] => (letters, size),
        _ => return None,
    };
    let (count, columns) = match rectangle(size) {
        Some((rows, columns)) => (rows.saturating_mul(columns), columns),
        None => (size.parse().ok()?, grid_columns),
    };
    let is_sound = count > 0
        && !letters.is_empty()
        && letters.bytes().all(|letter| letter.is_ascii_uppercase());
    is_sound.then(|| (format!("V{letters}"), count, columns))
}
