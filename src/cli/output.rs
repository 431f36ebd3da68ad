//! Standard output, or the file of `-o`.

use std::io::{self, ErrorKind, IsTerminal, Write};
use std::mem;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use quadrille::OutputFile;

use super::args::Destination;
use super::drafts::{Draft, Extent};
use super::files::Place;
use super::input::Source;
use super::signals;

/// Unbuffered: callers write whole pages. A file is replaced only by [`Output::finish`].
pub struct Output {
    sink: Sink,
    /// `None` for standard output.
    path: Option<PathBuf>,
    header: Vec<u8>,
    started: bool,
    has_text: bool,
}

enum Sink {
    Stdout,
    /// A device or a pipe. A write may block for ever, so it stays out of the list of drafts.
    Stream(OutputFile),
    Draft(Draft),
}

impl Destination {
    pub fn is_terminal(&self) -> bool {
        self.path().is_none() && io::stdout().is_terminal()
    }

    fn path(&self) -> Option<&Path> {
        self.output.as_deref().filter(|path| *path != Path::new("-"))
    }

    /// Makes sure that the output is not the file, if any, that a flag has named as a further input.
    pub fn keep_apart_from_file(&self, path: Option<&Path>) -> Result<()> {
        match path {
            Some(path) => self.keep_apart_from(&[Source::File(path.to_owned())]),
            None => Ok(()),
        }
    }

    /// Makes sure that the output is none of these.
    pub fn keep_apart_from(&self, sources: &[Source]) -> Result<()> {
        let is_input = |place| sources.iter().any(|source| source.is_at(place));
        match self.path() {
            Some(path) if is_input(Place::Path(path)) => {
                bail!("{} is an input too; choose another file to write to", path.display())
            }
            None if is_input(Place::Stdout) => {
                bail!("standard output goes to an input; send it to another file")
            }
            _ if is_input(Place::Stderr) => {
                bail!("standard error goes to an input; send it to another file")
            }
            _ => Ok(()),
        }
    }

    /// Makes sure that the output can be written, and is none of the inputs.
    pub fn open(&self, sources: &[Source]) -> Result<Output> {
        self.keep_apart_from(sources)?;
        let Some(path) = self.path() else { return Ok(Output::new(Sink::Stdout)) };
        signals::listen();
        let sink = if OutputFile::is_stream(path) {
            // Opening a named pipe waits for its reader.
            signals::while_waiting(|| OutputFile::create(path)).map(Sink::Stream)
        } else {
            Draft::create(path).map(Sink::Draft)
        };
        let sink = sink.with_context(|| cannot_write(Some(path)))?;
        Ok(Output { path: Some(path.to_owned()), ..Output::new(sink) })
    }
}

impl Output {
    fn new(sink: Sink) -> Self {
        Self { sink, path: None, header: Vec::new(), started: false, has_text: false }
    }

    /// For a run that has no answers to write.
    pub fn nowhere() -> Self {
        Self { started: true, ..Self::new(Sink::Stdout) }
    }

    /// Makes sure that the file of another flag is not this output.
    pub fn keep_apart_from(&self, flag: &str, path: &Path) -> Result<()> {
        let (name, place) = match &self.path {
            Some(output) => ("-o", Place::Path(output)),
            None => ("standard output", Place::Stdout),
        };
        ensure!(!place.is_same_file(Place::Path(path)), "{name} and {flag} need a file each");
        Ok(())
    }

    /// Sets what goes before the first write.
    pub fn set_header(&mut self, header: Vec<u8>) {
        self.header = header;
    }

    /// Writes text. Pages put a blank line before each record where records are to be kept apart,
    /// so the very first one is dropped.
    pub fn write(&mut self, text: &[u8]) -> Result<()> {
        let written = if self.started {
            self.append(text)
        } else {
            self.started = true;
            let mut start = mem::take(&mut self.header);
            start.extend_from_slice(text.strip_prefix(b"\n").unwrap_or(text));
            self.append(&start)
        };
        self.has_text |= !text.is_empty();
        written.with_context(|| cannot_write(self.path.as_deref()))
    }

    fn append(&mut self, piece: &[u8]) -> io::Result<()> {
        match &mut self.sink {
            Sink::Stdout => {
                let mut stdout = io::stdout().lock();
                stdout.write_all(piece)?;
                stdout.flush()
            }
            Sink::Stream(stream) => stream.append(piece),
            Sink::Draft(draft) => draft.append(piece),
        }
    }

    /// Whether anything but a header has been written.
    pub fn has_text(&self) -> bool {
        self.has_text
    }

    pub fn would_replace_a_file(&self) -> bool {
        self.path.as_deref().is_some_and(Path::exists)
    }

    /// Notes that there are results, which are to be kept even if the run never finishes.
    pub fn mark_worth_keeping(&self) {
        if let Sink::Draft(draft) = &self.sink {
            draft.mark_worth_keeping();
        }
    }

    /// Ends the output. After a signal, no run counts as complete.
    pub fn finish(self, mut extent: Extent) -> Result<()> {
        let Sink::Draft(draft) = self.sink else { return Ok(()) };
        if extent == Extent::Complete && signals::exit_code().is_some() {
            extent = Extent::Partial;
        }
        draft.finish(extent).with_context(|| cannot_write(self.path.as_deref()))
    }

    /// Writes all of a run's text at once, and ends the output.
    pub fn finish_with(mut self, text: &[u8], extent: Extent) -> Result<()> {
        self.write(text)?;
        self.finish(extent)
    }
}

fn cannot_write(path: Option<&Path>) -> String {
    match path {
        Some(path) => format!("cannot write to {}", path.display()),
        None => "cannot write to standard output".to_owned(),
    }
}

/// Whether the reader of our output has gone, which is no fault.
pub fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == ErrorKind::BrokenPipe)
}
