//! A Sudoku, and its forms.

use pyo3::prelude::*;
use pyo3::types::PyBytes;
use quadrille::cover::OutputFormat;
use quadrille::sudoku::{
    self, Alphabet, Cell, Doubt, ForeignFormat, Grid, Nfa, Reader, Record, Rules,
};

use crate::doubt;
use crate::errors::{invalid, unsupported, warn, with_keywords};
use crate::options::Options;

const ALPHABETS: [(&str, Alphabet); 4] = [
    ("digits", Alphabet::Digits),
    ("hex", Alphabet::Hex),
    ("letters", Alphabet::Letters),
    ("numbers", Alphabet::Numbers),
];

pub fn alphabet(name: &str) -> PyResult<Alphabet> {
    match ALPHABETS.iter().find(|(known, _)| *known == name) {
        Some(&(_, alphabet)) => Ok(alphabet),
        None => Err(invalid(format!(
            "expected the alphabet digits, hex, letters or numbers, not {name:?}"
        ))),
    }
}

/// One of a puzzle's grids, as a puzzle under the same rules.
pub fn filled(puzzle: &sudoku::Puzzle, grid: &sudoku::Grid) -> sudoku::Puzzle {
    puzzle.with_givens(grid).expect("it is of this puzzle")
}

/// The plain rules of this side, changed as the rule string says.
pub fn rules(side: usize, rule_string: &str) -> PyResult<Rules> {
    let mut builder = Rules::builder(side);
    if !rule_string.is_empty() {
        builder = builder.note(rule_string).map_err(invalid)?;
    }
    builder.build().map_err(invalid)
}

/// The code of an automaton, for a rule string.
#[pyfunction]
pub fn nfa_code(
    starts: Vec<usize>,
    accepting: Vec<usize>,
    moves: Vec<(usize, u8, usize)>,
) -> PyResult<String> {
    Ok(Nfa::new(starts, accepting, moves).map_err(invalid)?.to_string())
}

#[pyclass(frozen, eq, module = "quadrille._native")]
#[derive(Clone, PartialEq)]
pub struct Puzzle {
    /// Private, so that no job takes it without saying what becomes of the doubt.
    read: sudoku::Puzzle,
    doubt: Option<Doubt>,
}

impl From<sudoku::Puzzle> for Puzzle {
    fn from(read: sudoku::Puzzle) -> Self {
        Self { read, doubt: None }
    }
}

impl Puzzle {
    pub fn of_record(record: &Record) -> Option<Self> {
        Some(Self { read: record.puzzle().ok()?.clone(), doubt: record.doubt().cloned() })
    }

    /// Warns of whatever the text says that a verdict takes no account of, unless some is ignored.
    pub fn parse(py: Python<'_>, text: &str, ignored: &[String]) -> PyResult<Self> {
        Self::of_record(&Self::parse_record(py, text, ignored)?)
            .ok_or_else(|| invalid("there is no puzzle"))
    }

    /// The record from which [`parse`](Self::parse) takes its puzzle.
    pub fn parse_record(py: Python<'_>, text: &str, ignored: &[String]) -> PyResult<Record> {
        let record: Result<Record, _> = if ignored.is_empty() {
            text.parse()
        } else {
            let mut reader = Reader::new(text.as_bytes());
            for name in ignored {
                reader = reader.ignore(name);
            }
            reader.only_record()
        };
        let record = record.map_err(|error| invalid(with_keywords(&error)))?;
        if ignored.is_empty() {
            for warning in record.warnings() {
                warn(py, warning)?;
            }
        }
        Ok(record)
    }

    /// For a count, a sample, a rating or an analysis, which any doubt makes unknown.
    pub fn certain(&self) -> PyResult<&sudoku::Puzzle> {
        match &self.doubt {
            Some(doubt) => Err(doubt::unknown(doubt, &doubt.reason(None))),
            None => Ok(&self.read),
        }
    }

    /// For a verdict or a copy, with the only solution if it took a check to settle the doubt.
    pub fn confirmed(
        &self,
        py: Python<'_>,
        options: &Options,
    ) -> PyResult<(&sudoku::Puzzle, Option<Grid>)> {
        let Some(doubt) = &self.doubt else { return Ok((&self.read, None)) };
        let only = doubt::confirm(py, &self.read, doubt, options)?;
        Ok((&self.read, Some(only)))
    }

    /// For a copy that is made without any keywords for a search.
    fn confirmed_by_default(&self, py: Python<'_>) -> PyResult<&sudoku::Puzzle> {
        let (puzzle, _) = self.confirmed(py, &Options::default())?;
        Ok(puzzle)
    }

    pub fn into_certain(self) -> PyResult<sudoku::Puzzle> {
        self.certain()?;
        Ok(self.read)
    }
}

#[pymethods]
impl Puzzle {
    #[new]
    #[pyo3(signature = (text, ignored = Vec::new()))]
    fn new(py: Python<'_>, text: &str, ignored: Vec<String>) -> PyResult<Self> {
        Self::parse(py, text, &ignored)
    }

    /// The names of what may be a rule and is left out.
    fn left_out(&self) -> Vec<String> {
        self.doubt.as_ref().map(|doubt| doubt.names().to_vec()).unwrap_or_default()
    }

    /// The doubt as JSON, for a pickle.
    fn doubt(&self) -> PyResult<String> {
        serde_json::to_string(&self.doubt).map_err(invalid)
    }

    fn with_doubt(&self, json: &str) -> PyResult<Self> {
        Ok(Self { read: self.read.clone(), doubt: serde_json::from_str(json).map_err(invalid)? })
    }

    #[staticmethod]
    fn of_values(values: &[u8], rule_string: &str) -> PyResult<Self> {
        sudoku::Puzzle::new(&rules(values.len().isqrt(), rule_string)?, values)
            .map(Self::from)
            .map_err(invalid)
    }

    pub fn with_rules(&self, rule_string: &str) -> PyResult<Self> {
        let read = self.read.with_further_rules(rule_string).map_err(invalid)?;
        Ok(Self { read, doubt: self.doubt.clone() })
    }

    fn with_alphabet(&self, name: &str) -> PyResult<Self> {
        let read = self.read.clone().with_alphabet(alphabet(name)?);
        Ok(Self { read, doubt: self.doubt.clone() })
    }

    fn alphabet(&self) -> &'static str {
        ALPHABETS
            .iter()
            .find(|(_, alphabet)| *alphabet == self.read.givens().alphabet())
            .map_or("digits", |&(name, _)| name)
    }

    fn rules(&self) -> String {
        self.read.rule_string().unwrap_or_default()
    }

    /// The givens alone, as a line.
    fn cells(&self) -> String {
        self.read.givens().to_string()
    }

    fn values<'py>(&self, py: Python<'py>) -> Bound<'py, PyBytes> {
        PyBytes::new(py, self.read.givens().values_in_grid())
    }

    fn is_usual(&self) -> bool {
        self.read.givens().geometry().is_usual()
    }

    /// The least value and the greatest.
    fn value_range(&self) -> (u8, u8) {
        self.read.givens().geometry().values().into_inner()
    }

    /// The rows of the grid, in which a blank and a hole are `None`.
    fn rows(&self) -> Vec<Vec<Option<u8>>> {
        let givens = self.read.givens();
        let columns = 0..givens.geometry().columns();
        let row = |row| columns.clone().map(|column| givens.get(Cell::new(row, column))).collect();
        (0..givens.geometry().rows()).map(row).collect()
    }

    /// The name and the value of each extra cell.
    fn extra_cells(&self) -> Vec<(String, Option<u8>)> {
        let givens = self.read.givens();
        let cells = givens.geometry().extra_groups().into_iter().flatten();
        cells.map(|cell| (cell.to_string(), givens.get(cell))).collect()
    }

    /// The values in a text, as the givens of a puzzle with these rules.
    fn read_grid(&self, text: &str) -> Option<Self> {
        Some(filled(&self.read, &self.read.read_grid(text)?).into())
    }

    fn canonical(&self, py: Python<'_>) -> PyResult<Self> {
        self.confirmed_by_default(py)?.canonical().map(Self::from).ok_or_else(|| {
            unsupported("only a plain 4×4, 6×6 or 9×9 without pencil marks has a canonical form")
        })
    }

    fn shuffled(&self, py: Python<'_>, seed: u64) -> PyResult<Self> {
        self.confirmed_by_default(py)?.shuffled(seed).map(Self::from).ok_or_else(|| {
            unsupported("a puzzle with rules or marks of its own cannot be shuffled")
        })
    }

    fn is_solved_by(&self, py: Python<'_>, other: &Self) -> PyResult<bool> {
        Ok(self.confirmed_by_default(py)?.is_solution(other.read.givens()))
    }

    fn svg(&self, solution: Option<&Self>) -> String {
        self.read.to_svg(solution.map(|solution| solution.read.givens()))
    }

    fn write(&self, py: Python<'_>, format: &str) -> PyResult<String> {
        if let ("line", Some(doubt)) = (format, &self.doubt) {
            return Ok(doubt.to_line(&self.read));
        }
        let puzzle = self.confirmed_by_default(py)?;
        if let Some(foreign) = ForeignFormat::from_name(format) {
            return foreign.write(puzzle).map_err(unsupported);
        }
        if format == "opb" {
            return puzzle.to_opb().map_err(unsupported);
        }
        if let Some(cover_format) = OutputFormat::from_name(format) {
            let mut text = Vec::new();
            puzzle.to_problem().map_err(unsupported)?.write(cover_format, &mut text)?;
            return Ok(String::from_utf8_lossy(&text).into());
        }
        match format {
            "line" => Ok(puzzle.to_string()),
            "grid" if puzzle.frame_reads_back() => Ok(puzzle.rules_comment() + &puzzle.draw()),
            "grid" => Ok(format!("{puzzle}\n")),
            "marks" => puzzle
                .to_marks_with_rules()
                .ok_or_else(|| unsupported("only sides from 5 to 9 have a line of marks")),
            "svg" => Ok(puzzle.to_svg(None)),
            _ => Err(invalid(format!("there is no format {format:?}; see help(Puzzle.to)"))),
        }
    }
}
