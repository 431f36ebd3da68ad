//! The package's exceptions, and the way from an outcome to a value or one of them.

use std::ffi::CString;
use std::fmt::Display;

use pyo3::exceptions::PyUserWarning;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyInt};
use quadrille::{BigUint, Count, Outcome, ParseError, ReadError, Remedy, SearchError, Stop};

pyo3::import_exception!(quadrille._errors, InvalidInput);
pyo3::import_exception!(quadrille._errors, Stopped);
pyo3::import_exception!(quadrille._errors, Unsupported);

pub fn invalid(error: impl Display) -> PyErr {
    InvalidInput::new_err(error.to_string())
}

pub fn unsupported(error: impl Display) -> PyErr {
    Unsupported::new_err(error.to_string())
}

/// Issues a `UserWarning`, which fails if warnings are set to be errors.
pub fn warn(py: Python<'_>, message: &str) -> PyResult<()> {
    let message = CString::new(message.replace('\0', " "))?;
    let stack_level = 2;
    PyErr::warn(py, &py.get_type::<PyUserWarning>(), &message, stack_level)
}

pub fn refused(error: SearchError) -> PyErr {
    match error {
        SearchError::UnknownOption { .. }
        | SearchError::OtherProblem
        | SearchError::UnusableStart => invalid(error),
        _ => unsupported(error),
    }
}

pub fn unreadable(error: ReadError) -> PyErr {
    match error {
        ReadError::Io(error) => error.into(),
        _ => invalid(error),
    }
}

/// An error of the Sudoku reader, with Python's keywords where it suggests a setting.
pub fn with_keywords(error: &ParseError) -> String {
    error.reworded(keyword).to_string()
}

fn keyword(remedy: &Remedy) -> String {
    let values = remedy.values();
    let name = match remedy {
        Remedy::Format(_) if matches!(values[..], ["dlx" | "matrix"]) => {
            return format!("cover.Problem.read(format={:?})", values[0]);
        }
        // No keyword gives the boxes, but the text can.
        Remedy::Boxes => return "the boxes after rules=".into(),
        Remedy::Variant => "rules",
        _ => remedy.setting(),
    };
    let quoted = Vec::from_iter(values.iter().map(|value| format!("{value:?}")));
    format!("{name}={}", quoted.join(" or "))
}

pub fn stopped(stop: Stop) -> PyErr {
    Stopped::new_err(stop.to_string())
}

/// The value of a search that has ended, or has reached the limit that was asked for.
pub fn finished<T>(outcome: Outcome<T>) -> PyResult<T> {
    match outcome.stopped {
        None | Some(Stop::Solutions) => Ok(outcome.value),
        Some(stop) => Err(stopped(stop)),
    }
}

/// A count that has ended or has reached its limit. If it was stopped, the exception has the
/// solutions that are known.
pub fn counted<'py>(
    py: Python<'py>,
    count: &Count,
    stop: Option<Stop>,
) -> PyResult<Bound<'py, PyAny>> {
    let known = int(py, count.lower_bound())?;
    match stop {
        None | Some(Stop::Solutions) => Ok(known),
        Some(stop) => Err(Stopped::new_err((stop.to_string(), known.unbind()))),
    }
}

/// A Python integer. A large one crosses as bytes, since Python reads only so many decimal digits.
pub fn int<'py>(py: Python<'py>, number: &BigUint) -> PyResult<Bound<'py, PyAny>> {
    match u64::try_from(number) {
        Ok(small) => Ok(PyInt::new(py, small).into_any()),
        Err(_) => py
            .get_type::<PyInt>()
            .call_method1("from_bytes", (PyBytes::new(py, &number.to_bytes_le()), "little")),
    }
}
