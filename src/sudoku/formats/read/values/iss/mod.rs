//! The strings of Interactive Sudoku Solver: `.Type~argument~argument...`.

mod areas;
mod cells;
mod grid;
mod groups;
mod rules;

use crate::sudoku::formats::read::dialect::{Dialect, Fault};
use crate::sudoku::formats::read::judge::{Entry, Finding, Kind};
use crate::sudoku::formats::read::tidy;
use crate::sudoku::grid::{Cell, digits};
use crate::sudoku::model::Puzzle;
use crate::sudoku::rules::{MOST_FIGURES, RulesBuilder};
use crate::text::quoted;
use grid::GridShape;

/// Several for each cell of the largest grid.
const MOST_PARTS: usize = 5000;

/// The types that cannot be copied to other cells.
const UNMOVABLE: [&str; 7] = [
    "Sandwich",
    "XSum",
    "Skyscraper",
    "HiddenSkyscraper",
    "NumberedRoom",
    "LittleKiller",
    "FullRank",
];

/// A type and its arguments.
struct Part<'a> {
    name: &'a str,
    arguments: Vec<&'a str>,
    /// The parts of a group.
    contents: Vec<Self>,
}

impl<'a> Part<'a> {
    fn new(text: &'a str) -> Self {
        let mut words = text.split('~');
        let name = words.next().unwrap_or_default();
        Self { name, arguments: words.collect(), contents: Vec::new() }
    }

    fn is_givens(&self) -> bool {
        matches!(self.name, "" | "Given")
    }

    /// Whether a part within this group, at any depth, has such a type.
    fn contains(&self, is_wanted: &dyn Fn(&str) -> bool) -> bool {
        self.contents.iter().any(|part| is_wanted(part.name) || part.contains(is_wanted))
    }

    fn malformed(&self) -> String {
        let part = quoted(format!(".{}~{}", self.name, self.arguments.join("~")).as_bytes());
        format!("{part} has an argument that is missing, misspelt, or a cell that it cannot have")
    }
}

/// Why a part is not read.
enum PartError {
    Unsupported,
    Malformed,
    /// The rule is not defined on such a grid or such cells, or ISS makes another rule of it than it says.
    Needs(&'static str),
    /// Its copies would be past the limit on rules.
    TooMany,
}

impl PartError {
    fn of(self, part: &Part<'_>) -> Fault {
        match self {
            Self::Needs(what) => format!("the rule {} needs {what}", part.name).into(),
            Self::TooMany => format!(
                "with those of {}, the rules are past the limit of {MOST_FIGURES}",
                part.name
            )
            .into(),
            Self::Malformed | Self::Unsupported => part.malformed().into(),
        }
    }
}

pub(crate) fn read(line: u64, text: &[u8], dialect: &mut Dialect) -> Entry {
    let text = String::from_iter(tidy::text(text).chars().filter(|symbol| !symbol.is_whitespace()));
    let texts = text.split('.').filter(|part| !part.is_empty());
    if texts.clone().count() > MOST_PARTS {
        return Entry::invalid(
            Fault::from(format!("the string is past the limit of {MOST_PARTS} parts"))
                .on_line(line),
        );
    }
    let groups::Nested { kept, left_out } = match groups::nest(texts.map(Part::new), dialect) {
        Ok(nested) => nested,
        Err(fault) => return Entry::invalid(fault.on_line(line)),
    };
    let mut refused = Vec::new();
    let puzzle = puzzle(&kept, &mut refused, dialect);
    let mut entry = Entry::new(line, puzzle.map_err(|fault| fault.on_line(line)));
    for name in left_out {
        entry.add(Finding::of_key(name, Kind::NoRule));
    }
    for name in refused {
        entry.add(Finding::of_key(name, Kind::Unsupported));
    }
    entry
}

/// Reads the parts as a puzzle, and adds to `refused` the types that are not supported.
fn puzzle<'a>(
    parts: &[Part<'a>],
    refused: &mut Vec<&'a str>,
    dialect: &mut Dialect,
) -> Result<Puzzle, Fault> {
    let (shape, mut plan) = GridShape::of(parts)?;
    let geometry = plan.geometry().clone();
    let mut candidates = vec![digits::all(geometry.value_count()); geometry.cell_count()];
    let mut reader = PartReader { shape: &shape, refused };
    for part in parts {
        if !part.is_givens() {
            plan = reader.add(plan, part)?;
            continue;
        }
        for (cell, values) in givens(part, &shape, &plan)? {
            let codes = values.iter().filter_map(|&value| geometry.code(value));
            let index = geometry.index(cell).ok_or_else(|| part.malformed())?;
            candidates[index] &= codes.map(digits::only).fold(0, |set, one| set | one);
        }
    }
    let puzzle = dialect.marked(&candidates, plan)?;
    areas::check_names_of_regions(&puzzle)?;
    Ok(puzzle)
}

/// The cell and the values of each `R1C1_5`, or `R1C1_1_2` for candidates.
fn givens(
    part: &Part<'_>,
    shape: &GridShape,
    plan: &RulesBuilder,
) -> Result<Vec<(Cell, Vec<u8>)>, String> {
    let value =
        |word: &str| word.parse().ok().filter(|value| plan.geometry().values().contains(value));
    let given = |text: &&str| {
        let (name, values) = text.split_once('_')?;
        shape.names.cell(name).zip(values.split('_').map(value).collect())
    };
    part.arguments.iter().map(given).collect::<Option<_>>().ok_or_else(|| part.malformed())
}

struct PartReader<'a, 'b> {
    shape: &'b GridShape,
    refused: &'b mut Vec<&'a str>,
}

impl<'a> PartReader<'a, '_> {
    fn add(&mut self, mut plan: RulesBuilder, part: &Part<'a>) -> Result<RulesBuilder, Fault> {
        match part.name {
            _ if part.is_givens() => {
                for (cell, values) in givens(part, self.shape, &plan)? {
                    plan = plan.one_of([cell], &values);
                }
                Ok(plan)
            }
            "And" => self.add_contents(plan, &part.contents),
            "Or" => self.add_disjunction(plan, part),
            "Replicate" if part.contains(&|name| UNMOVABLE.contains(&name)) => {
                Err(PartError::Needs("rules within the grid, and no clue outside it").of(part))
            }
            "Replicate" => {
                let template = self.add_contents(plan.branch(), &part.contents)?;
                groups::with_copies(plan, template, &part.arguments, &self.shape.names)
                    .map_err(|error| error.of(part))
            }
            _ => match rules::read(part.name, &part.arguments, self.shape, &plan) {
                Ok(addition) => Ok(addition.apply(plan, self.shape)),
                Err(PartError::Unsupported) => {
                    self.refused.push(part.name);
                    Ok(plan)
                }
                Err(error) => Err(error.of(part)),
            },
        }
    }

    /// Adds parts that stand in an `Or` or a `Replicate`.
    fn add_contents(
        &mut self,
        mut plan: RulesBuilder,
        parts: &[Part<'a>],
    ) -> Result<RulesBuilder, Fault> {
        for part in parts {
            if rules::is_on_the_whole_grid(part.name) {
                return Err(PartError::Needs("to stand outside Or and Replicate").of(part));
            }
            plan = self.add(plan, part)?;
        }
        Ok(plan)
    }

    fn add_disjunction(
        &mut self,
        plan: RulesBuilder,
        part: &Part<'a>,
    ) -> Result<RulesBuilder, Fault> {
        let is_under_negative_rule = |name: &str| match name {
            "WhiteDot" | "BlackDot" => self.shape.has("StrictKropki"),
            "X" | "V" => self.shape.has("StrictXV"),
            _ => false,
        };
        if part.contains(&is_under_negative_rule) {
            return Err(
                PartError::Needs("to be without the dots of StrictKropki or StrictXV").of(part)
            );
        }
        let mut branches = Vec::new();
        let mut rule_count = plan.rule_count();
        for branch in &part.contents {
            let branch = self.add_contents(plan.branch(), std::slice::from_ref(branch))?;
            rule_count += branch.rule_count();
            if rule_count > MOST_FIGURES {
                return Err(PartError::TooMany.of(part));
            }
            branches.push(branch);
        }
        Ok(plan.any_of(branches))
    }
}
