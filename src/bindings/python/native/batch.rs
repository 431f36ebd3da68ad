//! Many puzzles in one call, on all threads. Each thread reads its own rows, straight from the array.

use std::collections::BTreeMap;
use std::ops::{ControlFlow, Range};
use std::sync::Arc;

use numpy::{Element, IntoPyArray, PyArray1, PyReadonlyArray2, PyUntypedArrayMethods};
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::{PyKeyboardInterrupt, PyTypeError};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;
use quadrille::sudoku::{self, LineShape, RateError, Record, Rules, Solver};
use quadrille::{Answer, BigUint, Cancel, Count, Job, Outcome, SearchError, Stop, Verdict};
use smallvec::SmallVec;

use crate::errors::{int, invalid, refused};
use crate::interrupt;
use crate::options::Options;
use crate::puzzle::{self, Puzzle};

// The marks of rows without an answer. Other numbers are from 0.
const INVALID: i64 = -1;
const UNKNOWN: i64 = -2;
/// For a rating, which is in tenths.
const NOT_UNIQUE: i64 = -3;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Task {
    Solve,
    /// The count up to two.
    Check,
    Count,
    Rate,
    /// The least that the rating may be.
    RateAtLeast,
    Canonical,
    Shuffle {
        seed: u64,
    },
}

/// The puzzle of a row, unless it is faulty.
type Rows<'a> = &'a (dyn Fn(usize) -> Option<sudoku::Puzzle> + Sync);

/// The answers for a range of rows.
#[derive(Default)]
struct Table {
    /// The first row of the range.
    first: usize,
    numbers: Vec<i64>,
    /// The counts that are too large for `numbers`, with their rows.
    large: Vec<(usize, BigUint)>,
    /// The length of a grid in `cells`, or 0 if grids go in `grids`.
    stride: usize,
    cells: Vec<u8>,
    /// Grids with their rows, where rows need not have one size.
    grids: Vec<(usize, sudoku::Puzzle)>,
}

/// A number for each row; the grids as an array of the same width, or else as a list with their rows;
/// and the rows whose counts are too large for the numbers.
type Answers<'py> = (Bound<'py, PyArray1<i64>>, Bound<'py, PyAny>, Vec<(usize, Bound<'py, PyAny>)>);

/// `rows` is a contiguous array with a row for each puzzle, or a list of texts and puzzles.
#[pyfunction]
pub fn run_batch<'py>(
    py: Python<'py>,
    task: &str,
    rows: &Bound<'py, PyAny>,
    rule_string: &str,
    options: Options,
    seed: u64,
) -> PyResult<Answers<'py>> {
    let follows_the_verdict = matches!(task, "solve" | "check" | "canonical" | "shuffle");
    let task = match task {
        "solve" => Task::Solve,
        "check" => Task::Check,
        "count" if options.limit == Some(2) && options.engine.supports(Job::Check) => Task::Check,
        "count" => Task::Count,
        "rate" => Task::Rate,
        "rate at least" => Task::RateAtLeast,
        "canonical" => Task::Canonical,
        "shuffle" => Task::Shuffle { seed },
        other => return Err(invalid(format!("there is no task {other:?}"))),
    };
    let batch = Batch { py, task, options: &options, rule_string, follows_the_verdict };
    if rows.is_instance_of::<pyo3::types::PyList>() {
        return batch.of_list(rows);
    }
    let kinds = [
        Batch::of_array::<u8>,
        Batch::of_array::<i8>,
        Batch::of_array::<u16>,
        Batch::of_array::<i16>,
        Batch::of_array::<u32>,
        Batch::of_array::<i32>,
        Batch::of_array::<u64>,
        Batch::of_array::<i64>,
    ];
    kinds
        .iter()
        .find_map(|kind| kind(&batch, rows))
        .unwrap_or_else(|| Err(PyTypeError::new_err("expected an array of integers")))
}

struct Batch<'a, 'py> {
    py: Python<'py>,
    task: Task,
    options: &'a Options,
    /// Rules to add.
    rule_string: &'a str,
    /// Whether a row that is in doubt is answered where its verdict stands.
    follows_the_verdict: bool,
}

/// A row of a list.
enum Row {
    /// A line of a shape that has been met before. It raises no warning, so any thread can read it.
    Line(PyBackedStr, Arc<LineShape>),
    Other(Box<sudoku::Puzzle>),
    Invalid,
    /// Rules may have been left out of the row.
    Unknown,
}

impl<'py> Batch<'_, 'py> {
    /// Answers an array of `T`. It is `None` if `rows` is an array of another type.
    fn of_array<T: Element + Copy + Into<i128> + Sync>(
        &self,
        rows: &Bound<'py, PyAny>,
    ) -> Option<PyResult<Answers<'py>>> {
        let array = rows.extract::<PyReadonlyArray2<'py, T>>().ok()?;
        let count = array.shape()[0];
        let width = array.shape()[1];
        let values = array.as_slice().ok()?;
        let answers = puzzle::rules(width.isqrt(), self.rule_string).and_then(|rules| {
            self.run(count, Some(width), &|row| of_values(&rules, &values[row * width..][..width]))
        });
        Some(answers)
    }

    fn of_list(&self, rows: &Bound<'py, PyAny>) -> PyResult<Answers<'py>> {
        let mut list = Vec::with_capacity(rows.len()?);
        let mut misfit = None;
        let mut shape_of_length = BTreeMap::<usize, Arc<LineShape>>::new();
        for row in rows.try_iter()? {
            let row = row?;
            let puzzle = match row.extract::<PyBackedStr>() {
                Ok(text) => {
                    if let Some(shape) = shape_of_length.get(&text.len())
                        && shape.fits(text.as_bytes())
                    {
                        list.push(Row::Line(text, shape.clone()));
                        continue;
                    }
                    let record = Puzzle::parse_record(self.py, &text, &[]).ok();
                    if let Some(shape) =
                        record.as_ref().and_then(|record| self.shape(&text, record))
                    {
                        let shape = Arc::new(shape);
                        shape_of_length.insert(text.len(), shape.clone());
                        self.py.check_signals()?;
                        list.push(Row::Line(text, shape));
                        continue;
                    }
                    record.as_ref().and_then(Puzzle::of_record)
                }
                Err(_) => row.cast::<Puzzle>().ok().map(|puzzle| puzzle.get().clone()),
            };
            self.py.check_signals()?;
            list.push(match puzzle {
                None => Row::Invalid,
                Some(puzzle) if self.rule_string.is_empty() => self.row(&puzzle)?,
                Some(puzzle) => match puzzle.with_rules(self.rule_string) {
                    Ok(puzzle) => self.row(&puzzle)?,
                    Err(error) => {
                        misfit = Some(error);
                        Row::Invalid
                    }
                },
            });
        }
        // Rules that fit no row are the caller's fault, not the rows'.
        if let Some(error) = misfit
            && list.iter().all(|row| matches!(row, Row::Invalid))
        {
            return Err(error);
        }
        let (numbers, grids, large) = self.run(list.len(), None, &|row| match &list[row] {
            Row::Line(text, shape) => shape.read(text.as_bytes()),
            Row::Other(puzzle) => Some((**puzzle).clone()),
            Row::Invalid | Row::Unknown => None,
        })?;
        for (index, row) in list.iter().enumerate() {
            if matches!(row, Row::Unknown) {
                numbers.set_item(index, UNKNOWN)?;
            }
        }
        Ok((numbers, grids, large))
    }

    /// The shape of a line with the batch's rules added, unless those are faulty or have further cells.
    fn shape(&self, text: &str, record: &Record) -> Option<LineShape> {
        let shape = LineShape::of(text.as_bytes(), record)?;
        if self.rule_string.is_empty() {
            return Some(shape);
        }
        shape.with_further_rules(self.rule_string).ok()?
    }

    fn row(&self, puzzle: &Puzzle) -> PyResult<Row> {
        let known = if self.follows_the_verdict {
            puzzle.confirmed(self.py, self.options).map(|(puzzle, _)| puzzle)
        } else {
            puzzle.certain()
        };
        match known {
            Ok(puzzle) => Ok(Row::Other(puzzle.clone().into())),
            Err(error) if error.is_instance_of::<PyKeyboardInterrupt>(self.py) => Err(error),
            Err(_) => Ok(Row::Unknown),
        }
    }

    fn run(&self, count: usize, width: Option<usize>, rows: Rows<'_>) -> PyResult<Answers<'py>> {
        let Self { py, task, options, .. } = *self;
        let has_grids = matches!(task, Task::Solve | Task::Canonical | Task::Shuffle { .. });
        let stride = if has_grids { width.unwrap_or(0) } else { 0 };
        let answered = interrupt::run(py, |cancel| {
            Work { task, solver: options.solver(cancel), cancel, rows, stride }.answer_all(count)
        })?;
        let table = answered.map_err(refused)?;

        let grids = if width.is_some() {
            table.cells.into_pyarray(py).into_any()
        } else {
            let grids = table.grids.into_iter().map(|(row, grid)| (row, Puzzle::from(grid)));
            Vec::from_iter(grids).into_bound_py_any(py)?
        };
        let large = table.large.iter().map(|(row, count)| Ok((*row, int(py, count)?)));
        Ok((table.numbers.into_pyarray(py), grids, large.collect::<PyResult<_>>()?))
    }
}

#[inline]
fn of_values<T: Copy + Into<i128>>(rules: &Rules, row: &[T]) -> Option<sudoku::Puzzle> {
    let mut values = SmallVec::<[u8; 81]>::from_elem(0, row.len());
    // One test of all the bits at the end lets the loop be vectorised.
    let mut bits = 0;
    for (value, &wide) in values.iter_mut().zip(row) {
        let wide = wide.into() as u64;
        *value = wide as u8;
        bits |= wide;
    }
    if bits > u64::from(u8::MAX) {
        return None;
    }
    sudoku::Puzzle::new(rules, &values).ok()
}

/// What the threads of a batch share.
struct Work<'a> {
    task: Task,
    solver: Solver,
    cancel: &'a Cancel,
    rows: Rows<'a>,
    stride: usize,
}

impl Work<'_> {
    fn answer_all(&self, count: usize) -> Result<Table, SearchError> {
        let mut all = Table::default();
        all.numbers.reserve_exact(count);
        all.cells.reserve_exact(count * self.stride);
        let mut refusal = None;
        let accept = |answered: Result<Table, SearchError>| {
            match answered {
                Ok(table) => all.append(table),
                Err(error) => refusal = Some(error),
            }
            if refusal.is_some() || self.cancel.is_cancelled() {
                return ControlFlow::Break(());
            }
            ControlFlow::Continue(())
        };
        self.solver.share_out(count, |range| self.answer(range), accept);
        refusal.map_or(Ok(all), Err)
    }

    fn answer(&self, range: Range<usize>) -> Result<Table, SearchError> {
        let mut table = Table {
            first: range.start,
            numbers: vec![INVALID; range.len()],
            stride: self.stride,
            cells: vec![0; range.len() * self.stride],
            ..Table::default()
        };
        if self.cancel.is_cancelled() {
            return Ok(table);
        }
        // The place in the table of each row that has a puzzle.
        let mut places = Vec::with_capacity(range.len());
        let mut puzzles = Vec::with_capacity(range.len());
        for (place, row) in range.enumerate() {
            if let Some(puzzle) = (self.rows)(row) {
                places.push(place);
                puzzles.push(puzzle);
            }
        }
        let _reservation = self.solver.reserve(self.task.job(), &puzzles);
        let placed = places.into_iter().zip(&puzzles);
        match self.task {
            Task::Solve => {
                for ((place, puzzle), outcome) in placed.zip(self.solver.solve_iter(&puzzles)) {
                    match &outcome?.value {
                        Answer::Solved(grid) => table.set_grid(place, puzzle, grid),
                        Answer::None => table.numbers[place] = 0,
                        _ => table.numbers[place] = UNKNOWN,
                    }
                }
            }
            Task::Check => {
                for ((place, _), outcome) in placed.zip(self.solver.verdict_iter(&puzzles)) {
                    table.numbers[place] = match outcome?.value {
                        Verdict::None => 0,
                        Verdict::Unique(()) => 1,
                        Verdict::Multiple(..) => 2,
                        _ => UNKNOWN,
                    };
                }
            }
            Task::Count => {
                for ((place, _), outcome) in placed.zip(self.solver.count_iter(&puzzles)) {
                    table.set_count(place, &outcome?);
                }
            }
            Task::Rate | Task::RateAtLeast => {
                for (place, puzzle) in placed {
                    table.numbers[place] = self.rating(puzzle)?;
                }
            }
            Task::Shuffle { seed } => {
                for (place, puzzle) in placed {
                    // The rows of one seed are far from those of the next.
                    let row_seed = seed.rotate_left(32).wrapping_add((table.first + place) as u64);
                    if let Some(shuffled) = puzzle.shuffled(row_seed) {
                        table.set_grid(place, &shuffled, shuffled.givens());
                    }
                }
            }
            Task::Canonical => {
                for (place, puzzle) in placed.take_while(|_| !self.cancel.is_cancelled()) {
                    if let Some(form) = puzzle.canonical() {
                        table.set_grid(place, &form, form.givens());
                    }
                }
            }
        }
        Ok(table)
    }

    /// The rating in tenths, or the mark of a row that has none.
    fn rating(&self, puzzle: &sudoku::Puzzle) -> Result<i64, SearchError> {
        let outcome = match self.solver.rate(puzzle) {
            Ok(outcome) => outcome,
            Err(RateError::Search(error)) => return Err(error),
            Err(_) => return Ok(INVALID),
        };
        if outcome.stopped.is_some() {
            return Ok(UNKNOWN);
        }
        Ok(match outcome.value.rating {
            None => NOT_UNIQUE,
            Some(rating) if self.task == Task::RateAtLeast => rating.least_tenths().into(),
            Some(rating) => rating.tenths().map_or(UNKNOWN, i64::from),
        })
    }
}

impl Task {
    fn job(self) -> Job {
        match self {
            Self::Solve => Job::Solve,
            Self::Check => Job::Check,
            Self::Count => Job::Count,
            Self::Rate | Self::RateAtLeast | Self::Canonical | Self::Shuffle { .. } => Job::Tools,
        }
    }
}

impl Table {
    fn set_grid(&mut self, place: usize, puzzle: &sudoku::Puzzle, grid: &sudoku::Grid) {
        self.numbers[place] = 1;
        if self.stride == 0 {
            self.grids.push((self.first + place, puzzle::filled(puzzle, grid)));
        } else {
            self.cells[place * self.stride..][..self.stride].copy_from_slice(grid.values_in_grid());
        }
    }

    fn set_count(&mut self, place: usize, outcome: &Outcome<Count>) {
        let count = outcome.value.lower_bound();
        if !matches!(outcome.stopped, None | Some(Stop::Solutions)) {
            self.numbers[place] = UNKNOWN;
        } else if let Ok(small) = i64::try_from(count) {
            self.numbers[place] = small;
        } else {
            self.large.push((self.first + place, count.clone()));
        }
    }

    /// Adds the table of the rows that follow.
    fn append(&mut self, next: Self) {
        self.numbers.extend(next.numbers);
        self.large.extend(next.large);
        self.cells.extend(next.cells);
        self.grids.extend(next.grids);
    }
}
