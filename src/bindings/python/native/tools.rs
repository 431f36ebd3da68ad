//! A setter's tools. Their results cross as the library's JSON.

use pyo3::prelude::*;
use pyo3::types::PyBytes;
use quadrille::sudoku::{
    Book, CanonicalSet, GenerateError, Generator, HintError, Minimized, Rating, Rules, Solver,
};
use serde_json::json;

use crate::errors::{finished, int, invalid, refused, unsupported};
use crate::interrupt;
use crate::options::Options;
use crate::problem::Solution;
use crate::puzzle::{Puzzle, rules};
use crate::stream::Stream;

#[pyfunction]
pub fn analyze(py: Python<'_>, puzzle: &Puzzle, options: Options) -> PyResult<String> {
    let puzzle = puzzle.certain()?;
    let outcome = options.on_puzzle(py, |solver| solver.analyze(puzzle))?.map_err(refused)?;
    Ok(json!(finished(outcome)?).to_string())
}

#[pyfunction]
pub fn explain(py: Python<'_>, puzzle: &Puzzle, options: Options) -> PyResult<String> {
    let puzzle = puzzle.certain()?;
    let outcome = options.on_puzzle(py, |solver| solver.explain(puzzle))?.map_err(refused)?;
    Ok(json!(finished(outcome)?).to_string())
}

#[pyfunction]
pub fn rate(
    py: Python<'_>,
    puzzle: &Puzzle,
    with_steps: bool,
    options: Options,
) -> PyResult<String> {
    let puzzle = puzzle.certain()?;
    let rate = if with_steps { Solver::rate_with_steps } else { Solver::rate };
    let outcome = options.on_puzzle(py, |solver| rate(solver, puzzle))?.map_err(unsupported)?;
    Ok(json!(finished(outcome)?).to_string())
}

#[pyfunction]
pub fn hint(
    py: Python<'_>,
    puzzle: &Puzzle,
    position: Option<&Puzzle>,
    options: Options,
) -> PyResult<String> {
    let puzzle = puzzle.certain()?;
    let position = position.map(Puzzle::certain).transpose()?;
    let outcome = options.on_puzzle(py, |solver| solver.hint(puzzle, position))?;
    let outcome = outcome.map_err(|error| match error {
        HintError::OtherBoard => invalid(error),
        _ => unsupported(error),
    })?;
    Ok(json!(finished(outcome)?).to_string())
}

/// The name of a cell, and its number of solutions for each value.
type CellCounts<'py> = (String, Vec<Bound<'py, PyAny>>);

#[pyfunction]
pub fn count_candidates<'py>(
    py: Python<'py>,
    puzzle: &Puzzle,
    options: Options,
) -> PyResult<Vec<CellCounts<'py>>> {
    let puzzle = puzzle.certain()?;
    let outcome = options.on_puzzle(py, |solver| solver.count_candidates(puzzle))?;
    let counts = finished(outcome.map_err(refused)?)?.unwrap_or_default();
    let mut cells = Vec::new();
    for (cell, of_values) in puzzle.givens().cells().zip(&counts) {
        let numbers = of_values.iter().map(|count| int(py, count)).collect::<PyResult<_>>()?;
        cells.push((cell.to_string(), numbers));
    }
    Ok(cells)
}

#[pyfunction]
pub fn minimize(
    py: Python<'_>,
    puzzle: &Puzzle,
    seed: Option<u64>,
    drops_rules: bool,
    options: Options,
) -> PyResult<Puzzle> {
    let puzzle = puzzle.certain()?;
    let minimize = if drops_rules { Solver::minimize_with_rules } else { Solver::minimize };
    let outcome = options.on_puzzle(py, |solver| minimize(solver, puzzle, seed))?;
    match finished(outcome.map_err(refused)?)? {
        Minimized::Minimal(minimal) => Ok(minimal.into()),
        Minimized::None => {
            Err(invalid("only a unique puzzle can be minimized, and this has no solution"))
        }
        _ => Err(invalid("only a unique puzzle can be minimized, and this has several solutions")),
    }
}

/// What puzzles to make, from a dictionary.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Request {
    size: usize,
    rules: String,
    seed: u64,
    symmetry: String,
    clues: Option<[Option<usize>; 2]>,
    pattern: Option<String>,
    needs: Option<String>,
    drawings: Vec<String>,
    samurai: bool,
    grade: Option<String>,
    ratings: Vec<[Option<String>; 2]>,
    killer: bool,
    jigsaw: bool,
    distinct: bool,
}

impl Request {
    fn generator(self) -> PyResult<Generator> {
        let rules = if self.samurai {
            Rules::samurai()
                .note(&self.rules)
                .and_then(|builder| builder.build())
                .map_err(invalid)?
        } else {
            rules(self.size, &self.rules)?
        };
        let mut generator =
            Generator::new(&rules, self.seed).symmetry(self.symmetry.parse().map_err(invalid)?);
        if let Some([least, most]) = self.clues {
            generator = generator.clues_within(least.unwrap_or(0)..=most.unwrap_or(usize::MAX));
        }
        if let Some(pattern) = self.pattern {
            generator = generator.pattern(pattern.parse().map_err(invalid)?);
        }
        if let Some(technique) = self.needs {
            generator = generator.needs(technique.parse().map_err(invalid)?);
        }
        for drawing in self.drawings {
            generator = generator.draw(drawing.parse().map_err(invalid)?);
        }
        if let Some(grade) = self.grade {
            generator = generator.grade(grade.parse().map_err(invalid)?);
        }
        let rating_or = |text: Option<String>, open_end| match text {
            Some(text) => text.parse().map_err(invalid),
            None => Ok(open_end),
        };
        for [least, most] in self.ratings {
            let band = rating_or(least, Rating::ZERO)?..=rating_or(most, Rating::BEYOND)?;
            generator = generator.add_rating_band(band);
        }
        if self.killer {
            generator = generator.killer();
        }
        if self.jigsaw {
            generator = generator.jigsaw();
        }
        if self.distinct {
            generator = generator.distinct_from(CanonicalSet::new());
        }
        Ok(generator)
    }
}

#[pyfunction]
pub fn generate(count: u64, request: Request, options: Options) -> PyResult<Stream> {
    let generator = request.generator()?;
    Stream::of(move |cancel, visit| {
        let solver = options.solver(cancel);
        match solver.generate(&generator, count, |puzzle| visit(Solution::Puzzle(puzzle))) {
            Ok(outcome) => finished(outcome).map(drop),
            Err(GenerateError::Search(error)) => Err(refused(error)),
            Err(error) => Err(invalid(error)),
        }
    })
}

/// The PDF, and the places of the puzzles that are not unique.
#[pyfunction]
pub fn book<'py>(
    py: Python<'py>,
    puzzles: Vec<(Bound<'py, Puzzle>, Option<String>)>,
    title: Option<String>,
    paper: &str,
    per_page: usize,
    options: Options,
) -> PyResult<(Bound<'py, PyBytes>, Vec<usize>)> {
    if !(1..=Book::MOST_PER_PAGE).contains(&per_page) {
        return Err(invalid(format!("per_page must be from 1 to {}", Book::MOST_PER_PAGE)));
    }
    let mut book = Book::new().paper(paper.parse().map_err(invalid)?).per_page(per_page);
    if let Some(title) = title {
        book = book.title(title);
    }
    let confirmed = |(puzzle, title): (Bound<'py, Puzzle>, Option<String>)| {
        let (puzzle, _) = puzzle.get().confirmed(py, &options)?;
        Ok((puzzle.clone(), title))
    };
    let puzzles = puzzles.into_iter().map(confirmed).collect::<PyResult<Vec<_>>>()?;
    let (pdf, doubtful) = interrupt::run(py, |cancel| {
        let solver = options.solver(cancel);
        let mut entries = Vec::new();
        let mut doubtful = Vec::new();
        for (puzzle, title) in puzzles {
            let mut entry = finished(solver.book_entry(puzzle).map_err(refused)?)?;
            if !entry.verdict.is_unique() {
                doubtful.push(entries.len());
            }
            entry.title = title;
            entries.push(entry);
        }
        PyResult::Ok((book.to_pdf(&entries), doubtful))
    })??;
    Ok((PyBytes::new(py, &pdf), doubtful))
}
