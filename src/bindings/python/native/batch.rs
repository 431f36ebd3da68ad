//! Many puzzles in one call, on all threads. Each thread reads its own rows, straight from the array.

use std::sync::{Mutex, PoisonError};

use numpy::{Element, IntoPyArray, PyArray1, PyReadonlyArray2, PyUntypedArrayMethods};
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::{PyKeyboardInterrupt, PyTypeError};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;
use quadrille::sudoku::{self, RateError, Rules, Solver};
use quadrille::{Answer, BigUint, Cancel, Job, SearchError, Stop, Verdict};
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

/// Lanes idle at the end of each stretch, so it is long, but each thread holds all its puzzles.
const MOST_ROWS: usize = 8192;
/// So that a thread with slow rows does not keep the others waiting at the end.
const STRETCHES_PER_THREAD: usize = 16;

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
}

/// The puzzle of a row, unless it is faulty.
type Rows<'a> = &'a (dyn Fn(usize) -> Option<sudoku::Puzzle> + Sync);

/// What the rows of one stretch have come to, beside their numbers.
#[derive(Default)]
struct Extras {
    /// Counts that are too large for those.
    large: Vec<(usize, BigUint)>,
    /// Grids, where rows need not have one size.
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
    note: &str,
    options: Options,
) -> PyResult<Answers<'py>> {
    let follows_the_verdict = matches!(task, "solve" | "check" | "canonical");
    let task = match task {
        "solve" => Task::Solve,
        "check" => Task::Check,
        "count" if options.limit == Some(2) && options.engine.supports(Job::Check) => Task::Check,
        "count" => Task::Count,
        "rate" => Task::Rate,
        "rate at least" => Task::RateAtLeast,
        "canonical" => Task::Canonical,
        other => return Err(invalid(format!("there is no task {other:?}"))),
    };
    let batch = Batch { py, task, options: &options, note, follows_the_verdict };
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
    note: &'a str,
    /// Whether a row that is in doubt is answered where its verdict stands.
    follows_the_verdict: bool,
}

/// A row of a list.
enum Row {
    Plain(PyBackedStr),
    Other(Box<sudoku::Puzzle>),
    Invalid,
    /// Rules may have been left out of it.
    Unknown,
}

/// Such a line has nothing beside its cells, so any thread can read it.
fn is_plain_line(text: &str) -> bool {
    text.len() == 81 && text.bytes().fold(true, |all, cell| all & (b'.'..=b'9').contains(&cell))
}

impl<'py> Batch<'_, 'py> {
    /// `None` if it is an array of another type.
    fn of_array<T: Element + Copy + Into<i128> + Sync>(
        &self,
        rows: &Bound<'py, PyAny>,
    ) -> Option<PyResult<Answers<'py>>> {
        let array = rows.extract::<PyReadonlyArray2<'py, T>>().ok()?;
        let count = array.shape()[0];
        let width = array.shape()[1];
        let values = array.as_slice().ok()?;
        let answers = puzzle::rules(width.isqrt(), self.note).and_then(|rules| {
            self.run(count, Some(width), &|row| of_values(&rules, &values[row * width..][..width]))
        });
        Some(answers)
    }

    fn of_list(&self, rows: &Bound<'py, PyAny>) -> PyResult<Answers<'py>> {
        let mut list = Vec::with_capacity(rows.len()?);
        let mut misfit = None;
        for row in rows.try_iter()? {
            let row = row?;
            let puzzle = match row.extract::<PyBackedStr>() {
                Ok(text) if is_plain_line(&text) && self.note.is_empty() => {
                    list.push(Row::Plain(text));
                    continue;
                }
                Ok(text) => Puzzle::parse(self.py, &text, &[]).ok(),
                Err(_) => row.cast::<Puzzle>().ok().map(|puzzle| puzzle.get().clone()),
            };
            self.py.check_signals()?;
            list.push(match puzzle {
                None => Row::Invalid,
                Some(puzzle) if self.note.is_empty() => self.row(&puzzle)?,
                Some(puzzle) => match puzzle.with_rules(self.note) {
                    Ok(puzzle) => self.row(&puzzle)?,
                    Err(error) => {
                        misfit = Some(error);
                        Row::Invalid
                    }
                },
            });
        }
        // Rules that fit no row are the caller's fault, not the rows'.
        if let Some(error) = misfit.filter(|_| list.iter().all(|row| matches!(row, Row::Invalid))) {
            return Err(error);
        }
        let answers = self.run(list.len(), None, &|row| match &list[row] {
            Row::Plain(text) => text.parse().ok(),
            Row::Other(puzzle) => Some((**puzzle).clone()),
            Row::Invalid | Row::Unknown => None,
        })?;
        for (row, _) in list.iter().enumerate().filter(|(_, row)| matches!(row, Row::Unknown)) {
            answers.0.set_item(row, UNKNOWN)?;
        }
        Ok(answers)
    }

    fn row(&self, puzzle: &Puzzle) -> PyResult<Row> {
        let known = match self.follows_the_verdict {
            true => puzzle.confirmed(self.py, Some(self.options)).map(|(puzzle, _)| puzzle),
            false => puzzle.certain(),
        };
        match known {
            Ok(puzzle) => Ok(Row::Other(puzzle.clone().into())),
            Err(error) if error.is_instance_of::<PyKeyboardInterrupt>(self.py) => Err(error),
            Err(_) => Ok(Row::Unknown),
        }
    }

    fn run(&self, count: usize, width: Option<usize>, rows: Rows<'_>) -> PyResult<Answers<'py>> {
        let Self { py, task, options, .. } = *self;
        let has_grids = matches!(task, Task::Solve | Task::Canonical);
        let stride = width.filter(|_| has_grids).unwrap_or(0);
        let mut numbers = vec![INVALID; count];
        let mut cells = vec![0u8; count * stride];
        let extras = interrupt::run(py, |cancel| {
            share_out(task, options, cancel, rows, &mut numbers, &mut cells)
        })?
        .map_err(refused)?;
        let grids = match width {
            Some(_) => cells.into_pyarray(py).into_any(),
            None => Vec::from_iter(
                extras.grids.into_iter().map(|(row, grid)| (row, Puzzle::from(grid))),
            )
            .into_bound_py_any(py)?,
        };
        let large = extras.large.iter().map(|(row, count)| Ok((*row, int(py, count)?)));
        Ok((numbers.into_pyarray(py), grids, large.collect::<PyResult<_>>()?))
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
        bits = bits | wide;
    }
    u8::try_from(bits).ok().and_then(|_| sudoku::Puzzle::new(rules, &values).ok())
}

/// Some rows from `first` on, and where their answers go.
struct Stretch<'a> {
    first: usize,
    numbers: &'a mut [i64],
    cells: &'a mut [u8],
}

fn share_out(
    task: Task,
    options: &Options,
    cancel: &Cancel,
    rows: Rows<'_>,
    numbers: &mut [i64],
    mut cells: &mut [u8],
) -> Result<Extras, SearchError> {
    let threads = options.threads().min(numbers.len());
    let solver = options.solver(cancel);
    let stride = cells.len() / numbers.len().max(1);
    let length = (numbers.len() / (STRETCHES_PER_THREAD * threads.max(1))).clamp(1, MOST_ROWS);
    let stretches = Mutex::new((0..).step_by(length).zip(numbers.chunks_mut(length)).map(
        |(first, numbers)| {
            let own;
            (own, cells) = std::mem::take(&mut cells).split_at_mut(numbers.len() * stride);
            Stretch { first, numbers, cells: own }
        },
    ));
    let work = || {
        let mut extras = Extras::default();
        let mut puzzles = Vec::new();
        let next = || {
            stretches
                .lock()
                .unwrap_or_else(PoisonError::into_inner)
                .next()
                .filter(|_| !cancel.is_cancelled())
        };
        while let Some(stretch) = next() {
            stretch.answer(task, (&solver, cancel), rows, &mut puzzles, &mut extras)?;
        }
        Ok(extras)
    };
    std::thread::scope(|scope| {
        // If the system has no more threads, those that started do all the work.
        let helpers = Vec::from_iter(
            (1..threads).filter_map(|_| interrupt::thread().spawn_scoped(scope, work).ok()),
        );
        helpers.into_iter().fold(work(), |all, helper| {
            let mut all = all?;
            let more = helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?;
            all.large.extend(more.large);
            all.grids.extend(more.grids);
            Ok(all)
        })
    })
}

impl Stretch<'_> {
    fn answer(
        self,
        task: Task,
        (solver, cancel): (&Solver, &Cancel),
        rows: Rows<'_>,
        puzzles: &mut Vec<sudoku::Puzzle>,
        extras: &mut Extras,
    ) -> Result<(), SearchError> {
        let Self { first, numbers, cells } = self;
        let stride = cells.len() / numbers.len();
        let mut places = Vec::with_capacity(numbers.len());
        puzzles.clear();
        puzzles.extend(
            (0..numbers.len())
                .filter_map(|place| rows(first + place).inspect(|_| places.push(place))),
        );
        let job = match task {
            Task::Solve => Job::Solve,
            Task::Check => Job::Check,
            Task::Count => Job::Count,
            Task::Rate | Task::RateAtLeast | Task::Canonical => Job::Tools,
        };
        let _room = solver.reserve(job, &*puzzles);
        let places = places.into_iter();
        let mut keep = |place: usize, puzzle: &sudoku::Puzzle, grid: &sudoku::Grid| {
            match stride {
                0 => extras.grids.push((first + place, puzzle::filled(puzzle, grid))),
                _ => cells[place * stride..][..stride].copy_from_slice(grid.values()),
            }
            1
        };
        match task {
            Task::Solve => {
                for ((place, puzzle), outcome) in
                    places.zip(&*puzzles).zip(solver.solve_iter(&*puzzles))
                {
                    numbers[place] = match &outcome?.value {
                        Answer::Solved(grid) => keep(place, puzzle, grid),
                        Answer::None => 0,
                        _ => UNKNOWN,
                    };
                }
            }
            Task::Check => {
                for (place, outcome) in places.zip(solver.verdict_iter(&*puzzles)) {
                    numbers[place] = match outcome?.value {
                        Verdict::None => 0,
                        Verdict::Unique(()) => 1,
                        Verdict::Multiple(..) => 2,
                        _ => UNKNOWN,
                    };
                }
            }
            Task::Count => {
                for (place, outcome) in places.zip(solver.count_iter(&*puzzles)) {
                    let outcome = outcome?;
                    let count = outcome.value.lower_bound();
                    match (outcome.stopped, i64::try_from(count)) {
                        (None | Some(Stop::Solutions), Ok(count)) => numbers[place] = count,
                        (None | Some(Stop::Solutions), Err(_)) => {
                            extras.large.push((first + place, count.clone()))
                        }
                        _ => numbers[place] = UNKNOWN,
                    }
                }
            }
            Task::Rate | Task::RateAtLeast => {
                for (place, puzzle) in places.zip(&*puzzles) {
                    numbers[place] = match solver.rate(puzzle) {
                        Ok(outcome) if outcome.stopped.is_some() => UNKNOWN,
                        Ok(outcome) => match outcome.value.rating {
                            None => NOT_UNIQUE,
                            Some(rating) if task == Task::RateAtLeast => {
                                rating.least_tenths().into()
                            }
                            Some(rating) => rating.tenths().map_or(UNKNOWN, i64::from),
                        },
                        Err(RateError::Search(error)) => return Err(error),
                        Err(_) => INVALID,
                    };
                }
            }
            Task::Canonical => {
                for (place, puzzle) in places.zip(&*puzzles).take_while(|_| !cancel.is_cancelled())
                {
                    numbers[place] = puzzle
                        .canonical()
                        .map_or(INVALID, |form| keep(place, &form, form.givens()));
                }
            }
        }
        Ok(())
    }
}
