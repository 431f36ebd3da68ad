//! The two files of a proof, which get their names only once both are whole.

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use super::error::{Failure, ProofError};
use crate::files::OutputFile;
use crate::runtime::Meter;

/// Where a proof is written. `veripb FORMULA PROOF` checks it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ProofFiles {
    /// The problem, in the OPB format.
    pub formula: PathBuf,
    /// The steps, in VeriPB's format.
    pub proof: PathBuf,
}

impl ProofFiles {
    /// `NAME.opb` and `NAME.pbp`. The name may have one of those endings already.
    ///
    /// ```
    /// use quadrille::ProofFiles;
    ///
    /// assert_eq!(ProofFiles::named("puzzle.1").proof.to_str(), Some("puzzle.1.pbp"));
    /// assert_eq!(ProofFiles::named("puzzle.opb"), ProofFiles::named("puzzle"));
    /// ```
    pub fn named(name: impl AsRef<Path>) -> Self {
        Self::with_suffix(name.as_ref(), "")
    }

    /// `NAME-2.opb` and `NAME-2.pbp` for the number 2, and so on.
    pub fn numbered(name: impl AsRef<Path>, number: u64) -> Self {
        Self::with_suffix(name.as_ref(), &format!("-{number}"))
    }

    fn with_suffix(name: &Path, suffix: &str) -> Self {
        let has_ending = name.extension().is_some_and(|ending| ending == "opb" || ending == "pbp");
        let stem = if has_ending { name.with_extension("") } else { name.to_owned() };
        let with_ending = |ending: &str| {
            let mut path = stem.clone().into_os_string();
            path.push(suffix);
            path.push(ending);
            PathBuf::from(path)
        };
        Self { formula: with_ending(".opb"), proof: with_ending(".pbp") }
    }
}

/// The files while they are written. If they are dropped unfinished, nothing is changed and nothing is left.
pub(super) struct Drafts {
    pub formula: Draft,
    pub proof: Draft,
}

impl Drafts {
    pub fn create(files: &ProofFiles) -> Result<Self, ProofError> {
        if OutputFile::would_collide(&files.formula, &files.proof) {
            let error =
                io::Error::new(io::ErrorKind::InvalidInput, "it is the file of the formula too");
            return Err(cannot_write(&files.proof, error));
        }
        Ok(Self { formula: Draft::create(&files.formula)?, proof: Draft::create(&files.proof)? })
    }

    pub fn finish(self) -> Result<(), ProofError> {
        for Draft { file, path } in [self.formula, self.proof] {
            file.finish().map_err(|error| cannot_write(&path, error))?;
        }
        Ok(())
    }
}

pub(super) struct Draft {
    file: OutputFile,
    path: PathBuf,
}

impl Draft {
    fn create(path: &Path) -> Result<Self, ProofError> {
        let file = OutputFile::create(path).map_err(|error| cannot_write(path, error))?;
        Ok(Self { file, path: path.to_owned() })
    }

    pub fn append(&mut self, text: &str) -> Result<(), ProofError> {
        self.file.append(text.as_bytes()).map_err(|error| cannot_write(&self.path, error))
    }

    /// Lets `write` fill the file, for as long as the meter allows.
    pub fn fill(
        &mut self,
        meter: &mut Meter,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<(), Failure> {
        const BUFFER: usize = 1 << 16;
        let written =
            write(&mut BufWriter::with_capacity(BUFFER, Metered { file: &mut self.file, meter }));
        match written {
            Ok(()) => Ok(()),
            Err(_) if meter.is_halted() => Err(Failure::Stopped),
            Err(error) => Err(cannot_write(&self.path, error).into()),
        }
    }
}

struct Metered<'a> {
    file: &'a mut OutputFile,
    meter: &'a mut Meter,
}

impl Write for Metered<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if !self.meter.may_go_on() {
            return Err(io::ErrorKind::TimedOut.into());
        }
        self.file.append(bytes)?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn cannot_write(path: &Path, error: io::Error) -> ProofError {
    ProofError::Write { path: path.to_owned(), error }
}
