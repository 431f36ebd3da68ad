//! What the first line of a table says about its rows.

use std::collections::HashSet;
use std::ops::Range;

use compact_str::CompactString;
use smallvec::smallvec;

use crate::sudoku::formats::read::dialect::Dialect;
use crate::sudoku::formats::read::forms::{line, one_line};
use crate::sudoku::formats::read::syntax::cells::{holds_cells, is_jigsaw, is_like_cells, side_of};
use crate::sudoku::formats::read::syntax::roles::{Role, role, unnamed};
use crate::sudoku::formats::read::syntax::split::{self, SEPARATORS, bare};
use crate::sudoku::formats::read::tidy;
use crate::sudoku::formats::read::values::schema::Schema;
use crate::text::Line;

pub(super) struct Header {
    pub separator: u8,
    pub schema: Schema,
    /// The columns that make up each field of the schema: one, or one for each cell of a grid.
    pub spans: Vec<Range<usize>>,
}

impl Header {
    /// The header in this line, if it names a column of puzzles or has a column for each cell.
    pub fn named(text: &[u8], dialect: &Dialect) -> Option<Self> {
        for separator in SEPARATORS {
            if separator != b',' && !text.contains(&separator) {
                continue;
            }
            let Some(names) = names(text, separator) else { continue };
            let header = Self::new(separator, names, dialect);
            if header.is_plausible(text.trim_ascii()) {
                return Some(header);
            }
        }
        None
    }

    /// Whether the line that this header was made from is one, rather than a title or a key.
    fn is_plausible(&self, text: &[u8]) -> bool {
        // `puzzles:` heads a list in YAML.
        let is_a_key = self.columns() == 1 && text.ends_with(b":");
        if self.schema.puzzles.is_empty() || is_a_key {
            return false;
        }
        if !b": ".contains(&self.separator) || self.has_cell_columns() {
            return true;
        }
        // Words with spaces between them are mostly a title.
        let has_solution_or_id =
            self.schema.roles.iter().any(|role| matches!(role, Role::Solution | Role::Id));
        let is_terse = self.spans.len() <= 8 && !text.ends_with(b".");
        has_solution_or_id && is_terse
    }

    /// A header of unknown names, if this row has as many fields and one puzzle.
    pub fn guessed(text: &[u8], row: Line<'_>, dialect: &mut Dialect) -> Option<Self> {
        let puzzle = one_line::entry(row, line::read, dialect).puzzle()?.clone();
        SEPARATORS[..4].iter().find_map(|&separator| {
            let names = names(text, separator)?;
            let fields = split::row(row.text, separator).fields;
            let is_puzzle = |field: &&[u8]| {
                dialect.read_puzzle(bare(field)).is_ok_and(|read| read.givens == puzzle.givens)
            };
            if names.len() != fields.len() || names.len() <= 1 {
                return None;
            }
            let place = fields.iter().position(is_puzzle)?;
            let mut header = Self::new(separator, names, dialect);
            if header.has_cell_columns() {
                return None;
            }
            header.schema.puzzles = smallvec![place];
            for (at, role) in header.schema.roles.iter_mut().enumerate() {
                let field = bare(fields[at]);
                if at != place
                    && *role == Role::Other
                    && field.len() == bare(fields[place]).len()
                    && !is_jigsaw(field)
                {
                    *role = Role::Solution;
                }
            }
            Some(header)
        })
    }

    fn new(separator: u8, columns: Vec<CompactString>, dialect: &Dialect) -> Self {
        let mut names = Vec::new();
        let mut spans = Vec::new();
        let mut has_puzzle = false;
        let mut at = 0;
        // Names that differ only in their numbers, such as `r1c1` and `r1c2`, make a run.
        let skeleton = |name: &str| name.replace(|symbol: char| symbol.is_ascii_digit(), "");
        let is_one_run = |left: &CompactString, right: &CompactString| {
            left != right && skeleton(left) == skeleton(right)
        };
        for run in columns.chunk_by(is_one_run) {
            let Some(grids) = grids_in(run) else {
                for name in run {
                    names.push(if name.is_empty() { unnamed(at) } else { name.clone() });
                    spans.push(at..at + 1);
                    at += 1;
                }
                continue;
            };
            let cells = run.len() / grids;
            for _ in 0..grids {
                let is_solution = has_puzzle || role(&skeleton(&run[0])) == Role::Solution;
                names.push(if is_solution { "solution" } else { "puzzle" }.into());
                has_puzzle = names.contains(&"puzzle".into());
                spans.push(at..at + cells);
                at += cells;
            }
        }
        Self { separator, schema: Schema::new(names, dialect), spans }
    }

    pub fn columns(&self) -> usize {
        self.spans.last().map_or(0, |span| span.end)
    }

    pub fn has_cell_columns(&self) -> bool {
        self.columns() > self.spans.len()
    }

    /// Whether the row has something like a puzzle in its place.
    pub fn fits(&self, text: &[u8]) -> bool {
        let fields = split::row(text, self.separator).fields;
        let is_puzzle = |field: &&[u8]| {
            is_like_cells(&tidy::plain(bare(field)))
                || field.starts_with(b"[")
                || field.starts_with(b"http")
        };
        let has_puzzle = |&at: &usize| {
            self.spans.get(at).and_then(|span| fields.get(span.start)).is_some_and(is_puzzle)
        };
        if self.has_cell_columns() {
            fields.len() == self.columns()
        } else {
            self.schema.puzzles.iter().any(has_puzzle)
        }
    }
}

/// How many grids a run of numbered columns holds, if it has a column for each of their cells.
fn grids_in(run: &[CompactString]) -> Option<usize> {
    // Fewer than 81 bare numbers are the columns of one large grid, or its first row.
    let is_named = |name: &CompactString| {
        name.split(|symbol: char| !symbol.is_ascii_digit())
            .filter(|number| !number.is_empty())
            .count()
            == 2
    };
    let fewest = if run.iter().all(is_named) { 16 } else { 81 };
    let grids = [1, 2].into_iter().find(|grids| {
        run.len().is_multiple_of(*grids)
            && run.len() / grids >= fewest
            && side_of(run.len() / grids).is_some()
    })?;
    (HashSet::<_>::from_iter(run).len() == run.len()).then_some(grids)
}

/// The names in a line, unless it has cells.
fn names(text: &[u8], separator: u8) -> Option<Vec<CompactString>> {
    let text = tidy::plain(text);
    let uncommented = text.trim_ascii_start().strip_prefix(b"#").unwrap_or(&text);
    let fields = split::row(uncommented, separator).fields;
    if holds_cells(&text) || fields.iter().any(|field| is_like_cells(field)) {
        return None;
    }
    Some(fields.iter().map(|field| tidy::text(&split::content(bare(field)))).collect())
}
