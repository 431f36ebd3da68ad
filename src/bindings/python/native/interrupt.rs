//! Searches without the GIL that Ctrl-C can stop.
//!
//! Python handles signals only when its main thread checks for them. So a search gets a thread of its
//! own, while the caller waits and checks. No thread outlives its call, so the package works after `fork`.

use std::io::{self, Read, Write};
use std::panic::resume_unwind;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use pyo3::prelude::*;
use quadrille::Cancel;

/// A person does not notice this wait after Ctrl-C, and each look takes the GIL.
const LOOK_EVERY: Duration = Duration::from_millis(40);
/// As much as a main thread has.
const STACK_BYTES: usize = 8 << 20;

pub fn thread() -> thread::Builder {
    thread::Builder::new().name("quadrille".into()).stack_size(STACK_BYTES)
}

/// Runs `work`, which has to end soon once its handle is cancelled.
pub fn run<T: Send>(py: Python<'_>, work: impl FnOnce(&Cancel) -> T + Send) -> PyResult<T> {
    let cancel = &Cancel::new();
    py.detach(|| {
        thread::scope(|scope| {
            let (running, ended) = mpsc::channel::<()>();
            let worker = thread().spawn_scoped(scope, move || {
                let _running = running;
                work(cancel)
            })?;
            let waited = wait(&ended);
            if waited.is_err() {
                cancel.cancel();
            }
            let result = worker.join().unwrap_or_else(|panic| resume_unwind(panic));
            waited.map(|_| result)
        })
    })
}

/// A reader or a writer that fails once the handle is cancelled, and so ends the work on it.
pub struct Cancellable<'a, T> {
    pub stream: T,
    pub cancel: &'a Cancel,
}

impl<T> Cancellable<'_, T> {
    fn check(&self) -> io::Result<()> {
        if self.cancel.is_cancelled() {
            Err(io::Error::other("it was interrupted"))
        } else {
            Ok(())
        }
    }
}

impl<T: Read> Read for Cancellable<'_, T> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.check()?;
        self.stream.read(buffer)
    }
}

impl<T: Write> Write for Cancellable<'_, T> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.check()?;
        self.stream.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        // Clauses are counted before any is written, and meanwhile there are only flushes.
        self.check()?;
        self.stream.flush()
    }
}

/// The next message, or `None` once there can be no more. The caller must not hold the GIL.
pub fn wait<T>(messages: &Receiver<T>) -> PyResult<Option<T>> {
    loop {
        match messages.recv_timeout(LOOK_EVERY) {
            Ok(message) => return Ok(Some(message)),
            Err(RecvTimeoutError::Disconnected) => return Ok(None),
            // There is nobody to ask while the interpreter shuts down.
            Err(RecvTimeoutError::Timeout) => {
                Python::try_attach(|py| py.check_signals()).unwrap_or(Ok(()))?
            }
        }
    }
}
