//! What is kept of the solutions of one record while they are written.

use std::io::{self, BufWriter, Seek, Write};
use std::ops::ControlFlow;

use tempfile::SpooledTempFile;

use super::page::Page;

/// More than this goes to a temporary file.
const HELD_BYTES: usize = 4 << 20;

#[derive(Default)]
pub struct Listing {
    /// How many solutions are written.
    pub length: u64,
    /// For JSON, those of each solution, if the solutions stand for classes.
    pub automorphisms: Vec<String>,
    /// What a row of a table must say of each solution, since rows are often taken by themselves.
    pub caveat: Option<&'static str>,
    /// JSON has each cover as a text and as a list of options. The lists wait here until all the texts
    /// are written.
    deferred: Option<io::Result<BufWriter<SpooledTempFile>>>,
}

impl Listing {
    pub fn defer(&mut self, text: &[u8]) {
        let deferred = self
            .deferred
            .get_or_insert_with(|| Ok(BufWriter::new(SpooledTempFile::new(HELD_BYTES))));
        let Ok(file) = deferred else { return };
        if let Err(error) = file.write_all(text) {
            *deferred = Err(error);
        }
    }

    /// Writes what was deferred, if anything was, as a list under this key.
    pub fn write_deferred(self, key: &str, page: &mut Page<'_>) {
        let Some(deferred) = self.deferred else { return };
        let written = deferred.and_then(|file| {
            let mut file = file.into_inner()?;
            file.rewind()?;
            page.buffer.text.extend(format!(",\"{key}\":[").bytes());
            let copied = io::copy(&mut file, &mut Spilling(page));
            page.buffer.text.push(b']');
            copied
        });
        if let Err(error) = written
            && error.kind() != io::ErrorKind::BrokenPipe
        {
            page.fail(&anyhow::anyhow!(
                "{key:?} is left out, since its temporary file failed: {error}"
            ));
        }
    }
}

/// Writes to a page even after a signal, so that the object is whole.
struct Spilling<'a, 'b>(&'a mut Page<'b>);

impl Write for Spilling<'_, '_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.buffer.text.extend_from_slice(bytes);
        self.flush()?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        match self.0.spill() {
            ControlFlow::Continue(()) => Ok(()),
            ControlFlow::Break(()) => Err(io::ErrorKind::BrokenPipe.into()),
        }
    }
}
