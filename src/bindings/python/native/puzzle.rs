//! A Sudoku, and its forms.

use pyo3::prelude::*;
use pyo3::types::PyBytes;
use quadrille::sudoku::{
    self, Alphabet, Doubt, Grid, Reader, Record, Rules, fpuzzles_link, iss_link,
};

use crate::doubt;
use crate::errors::{invalid, unsupported, warn};
use crate::options::Options;

const ALPHABETS: [(&str, Alphabet); 4] = [
    ("digits", Alphabet::Digits),
    ("hex", Alphabet::Hex),
    ("letters", Alphabet::Letters),
    ("numbers", Alphabet::Numbers),
];

pub fn alphabet(name: &str) -> PyResult<Alphabet> {
    let known = ALPHABETS.iter().find(|own| own.0 == name);
    known.map(|own| own.1).ok_or_else(|| {
        invalid(format!("expected the alphabet digits, hex, letters or numbers, not {name:?}"))
    })
}

/// One of a puzzle's grids, as a puzzle under the same rules.
pub fn filled(puzzle: &sudoku::Puzzle, grid: &sudoku::Grid) -> sudoku::Puzzle {
    let full = sudoku::Puzzle::new(puzzle.rules(), grid.values()).expect("it is of this puzzle");
    full.with_alphabet(grid.alphabet())
}

/// The plain rules of this side, changed as the note says.
pub fn rules(side: usize, note: &str) -> PyResult<Rules> {
    let builder = Rules::builder(side);
    if note.is_empty() { builder } else { builder.note(note).map_err(invalid)? }
        .build()
        .map_err(invalid)
}

/// The same puzzle under further rules.
fn with_rules(puzzle: &sudoku::Puzzle, note: &str) -> PyResult<sudoku::Puzzle> {
    let own = puzzle.rules();
    let givens = puzzle.givens();
    let rules =
        rules(own.side(), &if own.is_plain() { note.into() } else { format!("{own},{note}") })?;
    let mut other = sudoku::Puzzle::new(&rules, givens.values())
        .map_err(invalid)?
        .with_alphabet(givens.alphabet());
    for cell in givens.cells().filter(|_| puzzle.has_marks()) {
        let allowed = Vec::from_iter(puzzle.allowed(cell));
        // The marks of a given matter only if they rule it out.
        if givens.get(cell).is_none() || allowed.is_empty() {
            other.mark(cell, &allowed).map_err(invalid)?;
        }
    }
    Ok(other)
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
        let record: Result<Record, _> = if ignored.is_empty() {
            text.parse()
        } else {
            let mut reader = Reader::new(text.as_bytes());
            for name in ignored {
                reader = reader.ignore(name);
            }
            reader.only_record()
        };
        let record = record.map_err(invalid)?;
        for warning in record.warnings().iter().filter(|_| ignored.is_empty()) {
            warn(py, warning)?;
        }
        Self::of_record(&record).ok_or_else(|| invalid("there is no puzzle"))
    }

    /// For a count, a sample, a rating or an analysis, which any doubt makes unknown.
    pub fn certain(&self) -> PyResult<&sudoku::Puzzle> {
        match &self.doubt {
            Some(doubt) => Err(doubt::unknown(doubt, None)),
            None => Ok(&self.read),
        }
    }

    /// For a verdict or a copy, with the only solution if it took a check to settle the doubt.
    pub fn confirmed(
        &self,
        py: Python<'_>,
        options: Option<&Options>,
    ) -> PyResult<(&sudoku::Puzzle, Option<Grid>)> {
        let confirm = |doubt| doubt::confirm(py, &self.read, doubt, options);
        Ok((&self.read, self.doubt.as_ref().map(confirm).transpose()?))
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
    fn of_values(values: &[u8], note: &str) -> PyResult<Self> {
        sudoku::Puzzle::new(&rules(values.len().isqrt(), note)?, values)
            .map(Self::from)
            .map_err(invalid)
    }

    pub fn with_rules(&self, note: &str) -> PyResult<Self> {
        Ok(Self { read: with_rules(&self.read, note)?, doubt: self.doubt.clone() })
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
        if self.read.rules().is_plain() { String::new() } else { self.read.rules().to_string() }
    }

    /// The givens alone, as a line.
    fn cells(&self) -> String {
        self.read.givens().to_string()
    }

    fn values<'py>(&self, py: Python<'py>) -> Bound<'py, PyBytes> {
        PyBytes::new(py, self.read.givens().values())
    }

    fn canonical(&self, py: Python<'_>) -> PyResult<Self> {
        self.confirmed(py, None)?.0.canonical().map(Self::from).ok_or_else(|| {
            unsupported("only a plain 9×9 without pencil marks has a canonical form")
        })
    }

    fn shuffled(&self, py: Python<'_>, seed: u64) -> PyResult<Self> {
        self.confirmed(py, None)?.0.shuffled(seed).map(Self::from).ok_or_else(|| {
            unsupported("a puzzle with rules or marks of its own cannot be shuffled")
        })
    }

    fn is_solved_by(&self, py: Python<'_>, other: &Self) -> PyResult<bool> {
        Ok(self.confirmed(py, None)?.0.is_solution(other.read.givens()))
    }

    fn svg(&self, solution: Option<&Self>) -> String {
        self.read.to_svg(solution.map(|solution| solution.read.givens()))
    }

    fn write(&self, py: Python<'_>, format: &str) -> PyResult<String> {
        if let ("line", Some(doubt)) = (format, &self.doubt) {
            return Ok(doubt.to_line(&self.read));
        }
        let (own, _) = self.confirmed(py, None)?;
        let mut text = Vec::new();
        let fpuzzles = || own.fits_fpuzzles().map(|()| own.to_fpuzzles());
        let problem = || own.to_problem().map_err(unsupported);
        let written = match format {
            "line" => Ok(own.to_string()),
            "grid" if own.rules().is_plain() => Ok(own.draw()),
            "grid" => Ok(format!("# rules={}\n{}", own.rules(), own.draw())),
            "marks" => match own.to_marks() {
                Some(marks) if own.rules().is_plain() => Ok(marks),
                Some(marks) => Ok(format!("{marks}\trules={}", own.rules())),
                None => return Err(unsupported("only sides from 5 to 9 have a line of marks")),
            },
            "svg" => Ok(own.to_svg(None)),
            "fpuzzles" => fpuzzles(),
            "link" => fpuzzles().map(|json| fpuzzles_link(&json)),
            "iss" => own.to_iss(),
            "iss-link" => own.to_iss().map(|text| iss_link(&text)),
            "killer" => own.to_killer(),
            "killer-numbers" => own.to_killer_numbers(),
            "dlx" => Ok(problem()?
                .write_dlx(&mut text)
                .map(|()| String::from_utf8_lossy(&text).into())?),
            "cnf" => Ok(problem()?
                .write_cnf(&mut text)
                .map(|()| String::from_utf8_lossy(&text).into())?),
            "lp" => Ok(problem()?
                .write_lp(&mut text)
                .map(|()| String::from_utf8_lossy(&text).into())?),
            _ => {
                return Err(invalid(format!("there is no format {format:?}; see help(Puzzle.to)")));
            }
        };
        written.map_err(unsupported)
    }
}
