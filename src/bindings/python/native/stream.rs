//! An iterator over what a search finds, which runs a little ahead on a thread of its own.

use std::ops::ControlFlow;
use std::sync::mpsc::{self, Receiver};
use std::sync::{Mutex, PoisonError};

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use quadrille::{Cancel, Visitor};

use crate::interrupt;
use crate::problem::Solution;

/// How many solutions the search may be ahead.
const LEAD: usize = 64;

#[pyclass(frozen, module = "quadrille._native")]
pub struct Stream {
    /// A message of `None` or an error ends the stream, and the receiver is then dropped.
    found: Mutex<Option<Receiver<PyResult<Option<Solution>>>>>,
    cancel: Cancel,
    process: u32,
}

impl Stream {
    pub fn of(
        search: impl FnOnce(&Cancel, Visitor<'_, Solution>) -> PyResult<()> + Send + 'static,
    ) -> PyResult<Self> {
        let (sender, found) = mpsc::sync_channel(LEAD);
        let cancel = Cancel::new();
        let handle = cancel.clone();
        interrupt::thread().spawn(move || {
            let ended = search(&handle, &mut |solution| match sender.send(Ok(Some(solution))) {
                Ok(()) => ControlFlow::Continue(()),
                Err(_) => ControlFlow::Break(()),
            });
            _ = sender.send(ended.map(|()| None));
        })?;
        Ok(Self { found: Mutex::new(Some(found)), cancel, process: std::process::id() })
    }
}

#[pymethods]
impl Stream {
    fn __iter__(stream: PyRef<'_, Self>) -> PyRef<'_, Self> {
        stream
    }

    fn __next__(&self, py: Python<'_>) -> PyResult<Option<Solution>> {
        if std::process::id() != self.process {
            return Err(PyRuntimeError::new_err(
                "this iterator was started before a fork; start another",
            ));
        }
        py.check_signals()?;
        py.detach(|| {
            let mut found = self.found.lock().unwrap_or_else(PoisonError::into_inner);
            let Some(messages) = &*found else { return Ok(None) };
            // Without a last message, the list must not pass for whole.
            let next = interrupt::wait(messages)?
                .unwrap_or_else(|| Err(PyRuntimeError::new_err("the search has failed")));
            if !matches!(next, Ok(Some(_))) {
                *found = None;
            }
            next
        })
    }
}

impl Drop for Stream {
    fn drop(&mut self) {
        self.cancel.cancel();
        if std::process::id() != self.process {
            // The search's thread may have held the channel's lock at the fork.
            std::mem::forget(self.found.get_mut().map(Option::take));
        }
    }
}
