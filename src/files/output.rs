//! A file of results, which replaces an older one only when it is complete.

use std::fs::File;
use std::io::{self, ErrorKind, Seek, Write};
use std::path::{Path, PathBuf};

use super::links;
use super::temporary::TemporaryFile;

/// A file that is written beside its path, and takes that path only when it is
/// [finished](Self::finish). If it is dropped instead, nothing is changed and nothing is left.
///
/// A symbolic link stays a link, and its target is replaced. The new file has the permissions of
/// the old. A device or a pipe is [written directly](Self::is_stream).
///
/// ```
/// use quadrille::OutputFile;
///
/// let folder = tempfile::tempdir()?;
/// let path = folder.path().join("counts.txt");
/// std::fs::write(&path, "old")?;
/// let mut file = OutputFile::create(&path)?;
/// file.append(b"new")?;
/// assert_eq!(std::fs::read(&path)?, b"old");
/// file.finish()?;
/// assert_eq!(std::fs::read(&path)?, b"new");
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Debug)]
pub struct OutputFile(Sink);

#[derive(Debug)]
enum Sink {
    Stream(File),
    Replacement(Replacement),
}

#[derive(Debug)]
struct Replacement {
    draft: TemporaryFile,
    target: PathBuf,
    /// What the names of new files begin with: the target, unless its folder takes no new file.
    stem: PathBuf,
    /// The number of bytes in the pieces that were written whole.
    length: u64,
}

impl OutputFile {
    /// Starts a file for this path. Opening a named pipe waits for its reader.
    ///
    /// # Errors
    /// If the path cannot be written, so that this is known before any work is done.
    pub fn create(path: impl AsRef<Path>) -> io::Result<Self> {
        let path = path.as_ref();
        let sink = if Self::is_stream(path) {
            // Behind a descriptor there may be an ordinary file, which keeps what it has.
            Sink::Stream(File::options().write(true).append(path.is_file()).open(path)?)
        } else {
            Sink::Replacement(Replacement::start(links::followed(path))?)
        };
        Ok(Self(sink))
    }

    /// Whether this path is written directly, since it is no file that could be replaced: a
    /// device, a pipe, or an open descriptor such as `/dev/stdout`.
    pub fn is_stream(path: &Path) -> bool {
        path.metadata().is_ok_and(|metadata| !metadata.is_file()) || links::names_a_descriptor(path)
    }

    /// Whether files for these two paths would replace each other. Neither need exist yet.
    pub fn would_collide(first: &Path, second: &Path) -> bool {
        !Self::is_stream(first) && links::have_one_target(first, second)
    }

    /// Writes a piece, without buffering.
    ///
    /// # Errors
    /// If it cannot be written. Except in a stream, no part of the piece then stays.
    pub fn append(&mut self, piece: &[u8]) -> io::Result<()> {
        match &mut self.0 {
            Sink::Stream(file) => file.write_all(piece),
            Sink::Replacement(replacement) => replacement.append(piece),
        }
    }

    /// Gives the file its path, in place of any older one.
    ///
    /// That is one step, unless the old file can be written but not replaced, as in a folder that
    /// is read-only. The new contents are then copied into it.
    ///
    /// # Errors
    /// If neither can be done. The message says where the new contents are kept.
    pub fn finish(self) -> io::Result<()> {
        let Sink::Replacement(mut replacement) = self.0 else { return Ok(()) };
        let Err(error) = replacement.replace() else { return Ok(()) };
        let kept = replacement.draft.set_aside(&replacement.stem);
        let message = format!("{error}; the new contents are in {}", kept.display());
        Err(io::Error::new(error.kind(), message))
    }

    /// Keeps what is written without replacing any file: under the path if that is free, and else
    /// beside it, as `PATH.N.partial`.
    ///
    /// Returns where the contents are. There is no such file for a stream, or if nothing was written.
    pub fn keep_partial(self) -> Option<PathBuf> {
        let Sink::Replacement(mut replacement) = self.0 else { return None };
        if replacement.length == 0 {
            return None;
        }
        match replacement.draft.rename_if_free(&replacement.target) {
            Ok(()) => Some(replacement.target),
            Err(_) => Some(replacement.draft.set_aside(&replacement.stem)),
        }
    }
}

impl Replacement {
    fn start(target: PathBuf) -> io::Result<Self> {
        // Renaming would replace even a file that is protected from writing.
        let exists = match File::options().write(true).open(&target) {
            Ok(_) => true,
            Err(error) if error.kind() == ErrorKind::NotFound => false,
            Err(error) => return Err(error),
        };
        let mut stem = target.clone();
        let draft = match TemporaryFile::beside(&target) {
            Err(error) if exists && is_refusal(&error) => {
                stem = std::env::temp_dir().join(target.file_name().unwrap_or_default());
                TemporaryFile::private(&stem)?
            }
            draft => draft?,
        };
        Ok(Self { draft, target, stem, length: 0 })
    }

    fn append(&mut self, piece: &[u8]) -> io::Result<()> {
        let mut file = self.draft.file();
        if let Err(error) = file.write_all(piece) {
            _ = file.set_len(self.length);
            _ = file.seek(io::SeekFrom::Start(self.length));
            return Err(error);
        }
        self.length += piece.len() as u64;
        Ok(())
    }

    fn replace(&mut self) -> io::Result<()> {
        if !self.target.exists() {
            return self.draft.rename(&self.target);
        }
        // The old contents go only once the new ones would survive a crash.
        self.draft.file().sync_data()?;
        match self.draft.rename(&self.target) {
            Err(error) if is_refusal(&error) => self.copy_into_target(),
            renamed => renamed,
        }
    }

    fn copy_into_target(&self) -> io::Result<()> {
        let mut contents = self.draft.file();
        contents.rewind()?;
        let mut target = File::options().write(true).truncate(true).open(&self.target)?;
        io::copy(&mut contents, &mut target)?;
        target.sync_data()
    }
}

/// Whether a folder's names cannot be changed, though its files may be: it is another user's or
/// read-only, or the file is mounted there by itself, as in a container.
fn is_refusal(error: &io::Error) -> bool {
    matches!(
        error.kind(),
        ErrorKind::PermissionDenied
            | ErrorKind::ReadOnlyFilesystem
            | ErrorKind::ResourceBusy
            | ErrorKind::CrossesDevices
    )
}
