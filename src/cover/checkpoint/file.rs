//! Keeps a checkpoint on disk. The file is always whole, overwrites no other, and has one writer.
//!
//! A save writes a fresh *draft* beside the file and renames it. The lock is on the file itself, so
//! nothing is left behind when a process dies, and each draft is locked before it takes the name.

use std::fs::{File, TryLockError};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

use super::state::Checkpoint;
use crate::files::{TemporaryFile, followed};

/// The file of a checkpoint, which no other process can open as such while this one has it.
///
/// ```
/// use quadrille::{CheckpointFile, Shard, cover::Problem};
///
/// let problem: Problem = "a\n a\n a".parse()?;
/// let folder = tempfile::tempdir()?;
/// let path = folder.path().join("run.checkpoint");
/// let (mut file, stored) = CheckpointFile::open(&path)?;
/// assert!(stored.is_none());
/// let checkpoint = problem.search().checkpoint(Shard::WHOLE)?.value.unwrap();
/// file.save(&checkpoint)?;
/// assert!(CheckpointFile::open(&path).is_err());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct CheckpointFile {
    path: PathBuf,
    /// The file that has the name at present, unless there is none yet.
    locked: Option<File>,
}

impl CheckpointFile {
    /// Claims the file, and reads the checkpoint in it. The file need not exist yet.
    ///
    /// Where the file system has no locks, a second process is not noticed. The file is still
    /// always whole, and a true state of the count.
    ///
    /// # Errors
    /// [`ErrorKind::ResourceBusy`] if another process has it, [`ErrorKind::InvalidData`] with a
    /// [`StoredError`](crate::StoredError) if it is no checkpoint, or if it cannot be read.
    pub fn open(path: impl AsRef<Path>) -> io::Result<(Self, Option<Checkpoint>)> {
        let path = followed(path.as_ref());
        match path.metadata() {
            Err(error) if error.kind() == ErrorKind::NotFound => {
                return Ok((Self { path, locked: None }, None));
            }
            Ok(metadata) if !metadata.is_file() => {
                return Err(io::Error::new(ErrorKind::InvalidInput, "it is no ordinary file"));
            }
            Err(error) => return Err(error),
            Ok(_) => {}
        }
        // Network file systems lock only what is open for writing.
        let mut file =
            File::options().read(true).write(true).open(&path).or_else(|_| File::open(&path))?;
        lock(&file)?;
        // Only a writer that is still running can have replaced it since.
        if !is_at(&file, &path)? {
            return Err(busy());
        }
        let mut bytes = Vec::new();
        file.read_to_end(&mut bytes)?;
        let parsed = String::from_utf8_lossy(&bytes).parse::<Checkpoint>();
        let checkpoint = parsed.map_err(|error| io::Error::new(ErrorKind::InvalidData, error))?;
        Ok((Self { path, locked: Some(file) }, Some(checkpoint)))
    }

    /// Replaces the contents as [`Checkpoint::save`] does, and keeps the claim.
    ///
    /// # Errors
    /// If the file cannot be written, or another process has made it since it was opened.
    pub fn save(&mut self, checkpoint: &Checkpoint) -> io::Result<()> {
        let mut draft = write_draft(checkpoint, &self.path)?;
        lock(draft.file())?;
        // The lock lasts as long as any handle of the file.
        let locked = draft.file().try_clone()?;
        if self.locked.is_some() {
            draft.rename(&self.path)?;
        } else {
            match draft.rename_if_free(&self.path) {
                Err(error) if error.kind() == ErrorKind::AlreadyExists => return Err(busy()),
                renamed => renamed?,
            }
        }
        self.locked = Some(locked);
        Ok(())
    }
}

impl Checkpoint {
    /// Writes it so that the file is whole, old or new, whenever the program or the machine stops.
    /// The draft is a new file beside it, whose name ends in `.tmp`. To keep other processes off
    /// the file, use a [`CheckpointFile`].
    ///
    /// # Errors
    /// If the file cannot be written. An earlier one is then as it was.
    pub fn save(&self, path: impl AsRef<Path>) -> io::Result<()> {
        let path = followed(path.as_ref());
        write_draft(self, &path)?.rename(&path)
    }
}

fn write_draft(checkpoint: &Checkpoint, path: &Path) -> io::Result<TemporaryFile> {
    let draft = TemporaryFile::beside(path)?;
    draft.file().write_all(format!("{checkpoint}\n").as_bytes())?;
    draft.file().sync_data()?;
    Ok(draft)
}

fn lock(file: &File) -> io::Result<()> {
    match file.try_lock() {
        Err(TryLockError::WouldBlock) => Err(busy()),
        // Some file systems of clusters have no locks, which is no reason not to count.
        Ok(()) | Err(TryLockError::Error(_)) => Ok(()),
    }
}

fn is_at(file: &File, path: &Path) -> io::Result<bool> {
    Ok(same_file::Handle::from_file(file.try_clone()?)? == same_file::Handle::from_path(path)?)
}

fn busy() -> io::Error {
    let cause = "another process is counting with it; wait for that, or use another file";
    io::Error::new(ErrorKind::ResourceBusy, cause)
}
