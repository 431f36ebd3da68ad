//! What the first line of a table says about its rows.

use std::collections::HashSet;
use std::ops::Range;

use compact_str::CompactString;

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
        SEPARATORS
            .into_iter()
            .filter(|separator| *separator == b',' || text.contains(separator))
            .find_map(|separator| {
                let header = Self::new(separator, names(text, separator)?, dialect);
                // Words with spaces between them are mostly a title.
                let has_more = header
                    .schema
                    .roles
                    .iter()
                    .any(|role| matches!(role, Role::Solution | Role::Id));
                let is_terse = header.spans.len() <= 8 && !text.trim_ascii().ends_with(b".");
                let is_supported = !b": ".contains(&separator)
                    || (has_more && is_terse)
                    || header.has_cell_columns();
                // `puzzles:` heads a list in YAML.
                let is_a_key = header.columns() == 1 && text.trim_ascii().ends_with(b":");
                (!header.schema.puzzles.is_empty() && is_supported && !is_a_key).then_some(header)
            })
    }

    /// A header of unknown names, if this row has as many fields and one puzzle.
    pub fn guessed(text: &[u8], row: Line<'_>, dialect: &mut Dialect) -> Option<Self> {
        let puzzle = one_line::entry(row, line::read, dialect).puzzle()?.clone();
        SEPARATORS[..4].iter().find_map(|&separator| {
            let names = names(text, separator)?;
            let fields = split::fields(row.text, separator).0;
            let is_puzzle = |field: &&[u8]| {
                dialect.read_puzzle(bare(field)).is_ok_and(|read| read.givens == puzzle.givens)
            };
            let place = fields
                .iter()
                .position(is_puzzle)
                .filter(|_| names.len() == fields.len() && names.len() > 1)?;
            let mut header = Self::new(separator, names, dialect);
            if header.has_cell_columns() {
                return None;
            }
            header.schema.puzzles = [place].into_iter().collect();
            for (at, role) in header.schema.roles.iter_mut().enumerate() {
                let own = bare(fields[at]);
                if at != place
                    && *role == Role::Other
                    && own.len() == bare(fields[place]).len()
                    && !is_jigsaw(own)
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
        let skeleton = |name: &str| name.replace(|c: char| c.is_ascii_digit(), "");
        for run in columns.chunk_by(|a, b| a != b && skeleton(a) == skeleton(b)) {
            match grids_in(run) {
                Some(grids) => {
                    for _ in 0..grids {
                        let is_solution = std::mem::replace(&mut has_puzzle, true)
                            || role(&skeleton(&run[0])) == Role::Solution;
                        has_puzzle &= !is_solution || names.contains(&"puzzle".into());
                        names.push(if is_solution { "solution" } else { "puzzle" }.into());
                        spans.push(at..at + run.len() / grids);
                        at += run.len() / grids;
                    }
                }
                None => {
                    for name in run {
                        names.push(if name.is_empty() { unnamed(at) } else { name.clone() });
                        spans.push(at..at + 1);
                        at += 1;
                    }
                }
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
        let fields = split::fields(text, self.separator).0;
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
        name.split(|c: char| !c.is_ascii_digit()).filter(|number| !number.is_empty()).count() == 2
    };
    let fewest = if run.iter().all(is_named) { 16 } else { 81 };
    let grids = [1, 2].into_iter().find(|grids| {
        run.len().is_multiple_of(*grids)
            && run.len() / grids >= fewest
            && side_of(run.len() / grids).is_some()
    })?;
    (HashSet::<_>::from_iter(run).len() == run.len()).then_some(grids)
}

fn names(text: &[u8], separator: u8) -> Option<Vec<CompactString>> {
    let text = tidy::plain(text);
    let fields =
        split::fields(text.trim_ascii_start().strip_prefix(b"#").unwrap_or(&text), separator).0;
    let name = |field: &&[u8]| tidy::text(&split::content(bare(field)));
    (!holds_cells(&text) && !fields.iter().any(|field| is_like_cells(field)))
        .then(|| fields.iter().map(name).collect())
}
