//! A new file that is to take another's name once it is whole.

use std::fs::{self, File, Metadata, OpenOptions};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

/// Stands in for a name that is too long to add to.
const SHORT_NAME: &str = "quadrille";

/// A temporary file, which is removed when dropped, unless it has been renamed or kept.
#[derive(Debug)]
pub struct TemporaryFile {
    file: File,
    path: PathBuf,
    is_kept: bool,
}

impl TemporaryFile {
    /// Makes `TARGET.N.tmp`, with the permissions of the target if that exists.
    pub fn beside(target: &Path) -> io::Result<Self> {
        let Ok(replaced) = target.metadata() else { return Self::create(target, File::options()) };
        // The target may be private, so nobody else may open the draft before it has those permissions.
        let draft = Self::private(target)?;
        copy_access(&replaced, &draft.file);
        Ok(draft)
    }

    /// Makes `STEM.N.tmp`, which no other user can open.
    pub fn private(stem: &Path) -> io::Result<Self> {
        #[cfg_attr(not(unix), allow(unused_mut))]
        let mut options = File::options();
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
        Self::create(stem, options)
    }

    fn create(stem: &Path, mut options: OpenOptions) -> io::Result<Self> {
        options.read(true).write(true).create_new(true);
        let (path, file) = claim_name(stem, "tmp", |path| options.open(path))?;
        Ok(Self { file, path, is_kept: false })
    }

    pub fn file(&self) -> &File {
        &self.file
    }

    /// Gives the file the target's name in one step, in place of any file that has that name.
    pub fn rename(&mut self, target: &Path) -> io::Result<()> {
        fs::rename(&self.path, target)?;
        self.is_kept = true;
        Ok(())
    }

    /// Gives the file the target's name, or fails with [`ErrorKind::AlreadyExists`] if it is taken.
    pub fn rename_if_free(&mut self, target: &Path) -> io::Result<()> {
        // Unlike renaming, linking fails if the name is taken. Not all file systems can link.
        match fs::hard_link(&self.path, target) {
            Ok(()) => {
                self.is_kept = true;
                fs::remove_file(&self.path)
            }
            Err(_) if target.symlink_metadata().is_ok() => Err(ErrorKind::AlreadyExists.into()),
            Err(_) => self.rename(target),
        }
    }

    /// Keeps the file as `STEM.N.partial`, or failing that under the name that it has. Returns the name.
    pub fn set_aside(mut self, stem: &Path) -> PathBuf {
        let renamed = claim_name(stem, "partial", |path| self.rename_if_free(path));
        self.is_kept = true;
        match renamed {
            Ok((path, ())) => path,
            Err(_) => self.path.clone(),
        }
    }
}

impl Drop for TemporaryFile {
    fn drop(&mut self) {
        if !self.is_kept {
            _ = fs::remove_file(&self.path);
        }
    }
}

/// Tries `STEM.0.ENDING`, `STEM.1.ENDING` and so on, until `claim` finds a name that is not taken.
fn claim_name<T>(
    stem: &Path,
    ending: &str,
    mut claim: impl FnMut(&Path) -> io::Result<T>,
) -> io::Result<(PathBuf, T)> {
    if stem.file_name().is_none() {
        return Err(io::Error::new(ErrorKind::InvalidInput, "it is not the name of a file"));
    }
    let mut number = 0u64;
    loop {
        let mut name = stem.as_os_str().to_owned();
        name.push(format!(".{number}.{ending}"));
        let path = PathBuf::from(name);
        match claim(&path) {
            Ok(claimed) => return Ok((path, claimed)),
            Err(error) => match error.kind() {
                ErrorKind::AlreadyExists => number += 1,
                ErrorKind::InvalidFilename if !stem.ends_with(SHORT_NAME) => {
                    return claim_name(&stem.with_file_name(SHORT_NAME), ending, claim);
                }
                _ => return Err(error),
            },
        }
    }
}

/// Copies the owner, the group and the permissions, as far as the system allows each.
fn copy_access(from: &Metadata, to: &File) {
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        let group = Some(from.gid());
        if fchown(to, Some(from.uid()), group).is_err() {
            let same_owner = None;
            _ = fchown(to, same_owner, group);
        }
    }
    _ = to.set_permissions(from.permissions());
}
