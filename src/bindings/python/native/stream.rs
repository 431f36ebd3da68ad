//! An iterator over what a search finds, which runs a little ahead on a thread of its own.

use std::ops::ControlFlow;
use std::sync::mpsc::{self, Receiver};
use std::sync::{Mutex, PoisonError};

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use quadrille::Cancel;

use crate::interrupt;
use crate::subject::Solution;

/// How many solutions the search may be ahead.
const LEAD: usize = 64;

pub type Visit<'a> = &'a mut dyn FnMut(Solution) -> ControlFlow<()>;

#[pyclass(frozen, module = "quadrille._native")]
pub struct Stream {
    /// `None` is the end, and an error is one too.
    found: Mutex<Option<Receiver<PyResult<Option<Solution>>>>>,
    cancel: Cancel,
    process: u32,
}

impl Stream {
    pub fn of(
        search: impl FnOnce(&Cancel, Visit<'_>) -> PyResult<()> + Send + 'static,
    ) -> PyResult<Self> {
        let (sender, found) = mpsc::sync_channel(LEAD);
        let cancel = Cancel::new();
        let own = cancel.clone();
        interrupt::thread().spawn(move || {
            let ended = search(&own, &mut |solution| match sender.send(Ok(Some(solution))) {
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
    fn __iter__(own: PyRef<'_, Self>) -> PyRef<'_, Self> {
        own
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
            found.take_if(|_| !matches!(next, Ok(Some(_))));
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
