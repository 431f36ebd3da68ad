//! Standard output, or the file of `-o`.

use std::fs::{self, File};
use std::io::{self, ErrorKind, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::args::Destination;
use super::files::Place;
use super::input::Source;

/// Unbuffered: callers write whole pages. A file keeps its contents until the first write.
pub struct Output {
    file: Option<OutputFile>,
    header: Vec<u8>,
    started: bool,
}

struct OutputFile {
    file: File,
    path: PathBuf,
    is_new: bool,
}

impl Destination {
    pub fn is_terminal(&self) -> bool {
        self.path().is_none() && io::stdout().is_terminal()
    }

    fn path(&self) -> Option<&Path> {
        self.output.as_deref().filter(|path| *path != Path::new("-"))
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
        let file = self.path().map(|path| {
            let is_new = path.symlink_metadata().is_err();
            let file = File::options().write(true).create(true).truncate(false).open(path);
            let file = file.with_context(|| format!("cannot write to {}", path.display()))?;
            anyhow::Ok(OutputFile { file, path: path.to_owned(), is_new })
        });
        Ok(Output { file: file.transpose()?, header: Vec::new(), started: false })
    }
}

impl Output {
    /// For a run that has no answers to write.
    pub fn nowhere() -> Self {
        Self { file: None, header: Vec::new(), started: true }
    }

    /// Makes sure that the file of another flag is not this output.
    pub fn keep_apart_from(&self, flag: &str, path: &Path) -> Result<()> {
        let (own, place) = match &self.file {
            Some(file) => ("-o", Place::Path(&file.path)),
            None => ("standard output", Place::Stdout),
        };
        ensure!(!place.is_same_file(Place::Path(path)), "{own} and {flag} need a file each");
        Ok(())
    }

    /// Sets what goes before the first write.
    pub fn set_header(&mut self, header: Vec<u8>) {
        self.header = header;
    }

    /// Writes text. Pages put a blank line before each record where records are to be kept apart,
    /// so the very first one is dropped.
    pub fn write(&mut self, mut text: &[u8]) -> Result<()> {
        if !self.started {
            self.started = true;
            if let Some(OutputFile { file, path, .. }) = &self.file
                && file.metadata().is_ok_and(|metadata| metadata.is_file())
            {
                file.set_len(0).with_context(|| format!("cannot write to {}", path.display()))?;
            }
            let header = std::mem::take(&mut self.header);
            self.write(&header)?;
            text = text.strip_prefix(b"\n").unwrap_or(text);
        }
        match &mut self.file {
            Some(OutputFile { file, path, .. }) => {
                file.write_all(text).with_context(|| format!("cannot write to {}", path.display()))
            }
            None => {
                let mut stdout = io::stdout().lock();
                let written = stdout.write_all(text).and_then(|()| stdout.flush());
                written.context("cannot write to standard output")
            }
        }
    }
}

impl Drop for Output {
    fn drop(&mut self) {
        if let Some(OutputFile { path, is_new: true, .. }) = &self.file
            && !self.started
        {
            // The run never started, and an empty file would pass for its result.
            let _ = fs::remove_file(path);
        }
    }
}

/// Whether the reader of our output has gone, which is no fault.
pub fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == ErrorKind::BrokenPipe)
}
