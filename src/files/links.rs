//! Follows symbolic links, to find which file a path stands for.

use std::iter;
use std::path::{Path, PathBuf};

/// The system would give up on a longer chain too.
const MOST_LINKS: usize = 40;

/// The path itself, and then the target of each symbolic link in turn.
fn chain(path: &Path) -> impl Iterator<Item = PathBuf> {
    iter::successors(Some(path.to_owned()), |link| target_of(link)).take(MOST_LINKS + 1)
}

/// `None` unless the path is a symbolic link.
fn target_of(link: &Path) -> Option<PathBuf> {
    let folder = link.parent()?;
    let target = link.read_link().ok()?;
    Some(folder.join(target))
}

/// Where a symbolic link leads, so that the file is replaced and not the link. The file need
/// not exist.
pub fn followed(path: &Path) -> PathBuf {
    chain(path).last().unwrap_or_default()
}

/// The folder that holds a path, spelt in one way.
fn folder(path: &Path) -> Option<PathBuf> {
    std::path::absolute(path).ok()?.parent()?.canonicalize().ok()
}

/// Whether two paths lead to one name in one folder, even if no file has it yet.
pub fn have_one_target(first: &Path, second: &Path) -> bool {
    let first = followed(first);
    let second = followed(second);
    first.file_name() == second.file_name() && folder(&first) == folder(&second)
}

/// Whether a path stands for a stream that is open already, as `/dev/stdout` does. If the file behind
/// it were replaced, whoever opened the stream would be left with the old file.
pub fn names_a_descriptor(path: &Path) -> bool {
    let holds_descriptors = |folder: PathBuf| {
        folder == Path::new("/dev/fd") || (folder.starts_with("/proc") && folder.ends_with("fd"))
    };
    chain(path).filter_map(|link| folder(&link)).any(holds_descriptors)
}
