//! A Sudoku, and its forms.

use pyo3::prelude::*;
use pyo3::types::PyBytes;
use quadrille::sudoku::{self, Alphabet, Reader, Rules, fpuzzles_link, iss_link};

use crate::errors::{invalid, unsupported, warn};

const ALPHABETS: [(&str, Alphabet); 4] = [
    ("digits", Alphabet::Digits),
    ("hex", Alphabet::Hex),
    ("letters", Alphabet::Letters),
    ("numbers", Alphabet::Numbers),
];
/// A text of this length is a plain line or faulty, and so says nothing that could be left out.
pub const PLAIN_LENGTH: usize = 81;

pub fn alphabet(name: &str) -> PyResult<Alphabet> {
    let known = ALPHABETS.iter().find(|own| own.0 == name);
    known.map(|own| own.1).ok_or_else(|| {
        invalid(format!("expected the alphabet digits, hex, letters or numbers, not {name:?}"))
    })
}

/// Warns of whatever the text says that a verdict would take no account of.
pub fn parse(py: Python<'_>, text: &str) -> PyResult<sudoku::Puzzle> {
    let puzzle = text.parse().map_err(invalid)?;
    if text.len() != PLAIN_LENGTH
        && let Some(Ok(record)) = Reader::new(text.as_bytes()).next()
    {
        for warning in record.warnings() {
            warn(py, warning)?;
        }
    }
    Ok(puzzle)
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
pub fn with_rules(puzzle: &sudoku::Puzzle, note: &str) -> PyResult<sudoku::Puzzle> {
    let (own, givens) = (puzzle.rules(), puzzle.givens());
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
#[derive(PartialEq)]
pub struct Puzzle(pub sudoku::Puzzle);

#[pymethods]
impl Puzzle {
    #[new]
    fn new(py: Python<'_>, text: &str) -> PyResult<Self> {
        parse(py, text).map(Self)
    }

    #[staticmethod]
    fn of_values(values: &[u8], note: &str) -> PyResult<Self> {
        sudoku::Puzzle::new(&rules(values.len().isqrt(), note)?, values).map(Self).map_err(invalid)
    }

    fn with_rules(&self, note: &str) -> PyResult<Self> {
        with_rules(&self.0, note).map(Self)
    }

    fn with_alphabet(&self, name: &str) -> PyResult<Self> {
        Ok(Self(self.0.clone().with_alphabet(alphabet(name)?)))
    }

    fn alphabet(&self) -> &'static str {
        ALPHABETS
            .iter()
            .find(|own| own.1 == self.0.givens().alphabet())
            .map_or("digits", |own| own.0)
    }

    fn rules(&self) -> String {
        if self.0.rules().is_plain() { String::new() } else { self.0.rules().to_string() }
    }

    /// The givens alone, as a line.
    fn cells(&self) -> String {
        self.0.givens().to_string()
    }

    fn values<'py>(&self, py: Python<'py>) -> Bound<'py, PyBytes> {
        PyBytes::new(py, self.0.givens().values())
    }

    fn canonical(&self) -> PyResult<Self> {
        self.0.canonical().map(Self).ok_or_else(|| {
            unsupported("only a plain 9×9 without pencil marks has a canonical form")
        })
    }

    fn shuffled(&self, seed: u64) -> PyResult<Self> {
        self.0.shuffled(seed).map(Self).ok_or_else(|| {
            unsupported("a puzzle with rules or marks of its own cannot be shuffled")
        })
    }

    fn is_solved_by(&self, other: &Self) -> bool {
        self.0.is_solution(other.0.givens())
    }

    fn svg(&self, solution: Option<&Self>) -> String {
        self.0.to_svg(solution.map(|own| own.0.givens()))
    }

    fn write(&self, format: &str) -> PyResult<String> {
        let (own, mut text) = (&self.0, Vec::new());
        let fpuzzles = || own.fits_fpuzzles().map(|()| own.to_fpuzzles());
        let problem = || own.try_to_problem().map_err(unsupported);
        let written = match format {
            "line" => Ok(own.to_string()),
            "grid" => Ok(own.draw_with_cages()),
            "marks" => {
                return own.to_marks().ok_or_else(|| unsupported("only a 9×9 has a line of marks"));
            }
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
