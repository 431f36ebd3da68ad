//! Where the two texts of a proof go, which are kept only once both are whole.

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use super::error::{Failure, ProofError};
use super::files::ProofFiles;
use crate::files::OutputFile;
use crate::runtime::Meter;

/// A proof in memory, for a program that has no files. The two texts are those of the [`ProofFiles`].
///
/// ```
/// use quadrille::{ProofTexts, cover::Problem};
///
/// let mut texts = ProofTexts::default();
/// let problem: Problem = "a b c\n a b\n b c\n a c".parse()?;
/// problem.prover().check(&mut texts)?;
/// assert!(texts.proof.contains("conclusion UNSAT"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ProofTexts {
    /// The problem, in the OPB format.
    pub formula: String,
    /// The steps, in VeriPB's format.
    pub proof: String,
}

/// Where a [`Prover`](super::Prover) writes. It is made from `&ProofFiles` or from `&mut ProofTexts`.
#[derive(Debug)]
#[non_exhaustive]
pub enum ProofTarget<'a> {
    /// Two files.
    Files(&'a ProofFiles),
    /// Two strings. Neither may be longer than the prover's [memory](super::Prover::memory).
    Texts(&'a mut ProofTexts),
}

impl<'a> From<&'a ProofFiles> for ProofTarget<'a> {
    fn from(files: &'a ProofFiles) -> Self {
        Self::Files(files)
    }
}

impl<'a> From<&'a mut ProofTexts> for ProofTarget<'a> {
    fn from(texts: &'a mut ProofTexts) -> Self {
        Self::Texts(texts)
    }
}

/// The texts while they are written. If they are dropped unfinished, nothing is changed and nothing is left.
pub(super) struct Drafts<'a> {
    pub formula: Draft<'a>,
    pub proof: Draft<'a>,
}

impl<'a> Drafts<'a> {
    /// A text in memory may have `most_bytes`.
    pub fn create(target: ProofTarget<'a>, most_bytes: usize) -> Result<Self, ProofError> {
        match target {
            ProofTarget::Files(ProofFiles { formula, proof }) => {
                if OutputFile::would_collide(formula, proof) {
                    let cause = "it is the file of the formula too";
                    let error = io::Error::new(io::ErrorKind::InvalidInput, cause);
                    return Err(cannot_write(proof, error));
                }
                Ok(Self { formula: Draft::in_file(formula)?, proof: Draft::in_file(proof)? })
            }
            ProofTarget::Texts(ProofTexts { formula, proof }) => {
                let in_memory = |text| Draft::Text { bytes: Vec::new(), most_bytes, text };
                Ok(Self { formula: in_memory(formula), proof: in_memory(proof) })
            }
        }
    }

    pub fn finish(self) -> Result<(), ProofError> {
        self.formula.finish()?;
        self.proof.finish()
    }
}

pub(super) enum Draft<'a> {
    File { file: OutputFile, path: PathBuf },
    Text { bytes: Vec<u8>, most_bytes: usize, text: &'a mut String },
}

impl Draft<'_> {
    fn in_file(path: &Path) -> Result<Self, ProofError> {
        let file = OutputFile::create(path).map_err(|error| cannot_write(path, error))?;
        Ok(Self::File { file, path: path.to_owned() })
    }

    pub fn append(&mut self, text: &str) -> Result<(), ProofError> {
        self.append_bytes(text.as_bytes()).map_err(|error| self.explained(error))
    }

    /// Lets `write` fill the text, for as long as the meter allows.
    pub fn fill(
        &mut self,
        meter: &mut Meter,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<(), Failure> {
        const BUFFER: usize = 1 << 16;
        let written = write(&mut BufWriter::with_capacity(BUFFER, Metered { draft: self, meter }));
        match written {
            Ok(()) => Ok(()),
            Err(_) if meter.is_halted() => Err(Failure::Stopped),
            Err(error) => Err(self.explained(error).into()),
        }
    }

    fn append_bytes(&mut self, piece: &[u8]) -> io::Result<()> {
        match self {
            Self::File { file, .. } => file.append(piece),
            Self::Text { bytes, most_bytes, .. } if bytes.len() + piece.len() > *most_bytes => {
                Err(io::ErrorKind::OutOfMemory.into())
            }
            Self::Text { bytes, .. } => bytes.write_all(piece),
        }
    }

    fn explained(&self, error: io::Error) -> ProofError {
        match self {
            Self::File { path, .. } => cannot_write(path, error),
            Self::Text { .. } => ProofError::TooLong,
        }
    }

    fn finish(self) -> Result<(), ProofError> {
        match self {
            Self::File { file, path } => {
                file.finish().map_err(|error| cannot_write(&path, error))?;
            }
            Self::Text { bytes, text, .. } => *text = String::from_utf8_lossy(&bytes).into_owned(),
        }
        Ok(())
    }
}

struct Metered<'a, 'b> {
    draft: &'a mut Draft<'b>,
    meter: &'a mut Meter,
}

impl Write for Metered<'_, '_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if !self.meter.may_go_on() {
            return Err(io::ErrorKind::TimedOut.into());
        }
        self.draft.append_bytes(bytes)?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn cannot_write(path: &Path, error: io::Error) -> ProofError {
    ProofError::Write { path: path.to_owned(), error }
}
