//! The records of a file of puzzles.

use std::fs::File;
use std::io::{Cursor, Read};
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use pyo3::prelude::*;
use quadrille::sudoku::{Format, Reader, Record, Variant};

use crate::errors::{invalid, unreadable, with_keywords};
use crate::puzzle::{Puzzle, alphabet};

/// Records cross to Python in batches, so that the GIL is not let go for each.
const BATCH: usize = 1024;

/// The line, the id, the puzzle or why there is none, the stated solution, other fields, and what is left out.
type Row = (
    u64,
    Option<String>,
    Option<Puzzle>,
    Option<String>,
    Option<String>,
    Vec<(String, String)>,
    Vec<String>,
);

#[derive(FromPyObject)]
enum Source {
    Bytes(pyo3::pybacked::PyBackedBytes),
    Path(PathBuf),
}

#[pyclass(frozen, module = "quadrille._native")]
pub struct Records(Mutex<Reader<Box<dyn Read + Send>>>);

#[pymethods]
impl Records {
    #[new]
    fn new(
        source: Source,
        format: Option<&str>,
        column: Option<&str>,
        alphabet_name: Option<&str>,
        variants: Vec<String>,
        ignored: Vec<String>,
    ) -> PyResult<Self> {
        let input: Box<dyn Read + Send> = match source {
            Source::Bytes(bytes) => Box::new(Cursor::new(bytes)),
            Source::Path(path) => Box::new(File::open(path)?),
        };
        let mut reader = Reader::new(input).look_ahead();
        if let Some(name) = format {
            reader = reader.format(format_named(name)?);
        }
        if let Some(name) = alphabet_name {
            reader = reader.alphabet(alphabet(name)?);
        }
        if let Some(column) = column {
            reader = reader.column(column);
        }
        for name in &ignored {
            reader = reader.ignore(name);
        }
        for name in &variants {
            reader = reader.variant(name.parse::<Variant>().map_err(invalid)?);
        }
        Ok(Self(Mutex::new(reader)))
    }

    /// The next batch of records, which is empty at the end.
    fn read(&self, py: Python<'_>) -> PyResult<Vec<Row>> {
        py.detach(|| {
            let mut records = Vec::new();
            let mut reader = self.0.lock().unwrap_or_else(PoisonError::into_inner);
            reader.read_batch(&mut records, BATCH).map_err(unreadable)?;
            Ok(records.iter().map(row).collect())
        })
    }
}

fn format_named(name: &str) -> PyResult<Format> {
    Format::from_name(name).ok_or_else(|| {
        invalid(format!(
            "expected the format line, grid, marks, csv, json, iss or samurai, not {name:?}"
        ))
    })
}

fn row(record: &Record) -> Row {
    (
        record.line(),
        record.id().map(String::from),
        Puzzle::of_record(record),
        record.puzzle().err().map(with_keywords),
        record.stated_solution().and_then(Result::ok).map(ToString::to_string),
        record.fields().map(|(name, value)| (name.into(), value.into())).collect(),
        record.left_out().to_vec(),
    )
}
