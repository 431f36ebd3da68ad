//! The output files that are still being written. They are listed in one place, so that an exit on
//! a signal can settle them as the end of a run does.

use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::{io, mem};

use quadrille::OutputFile;

use super::text;

/// How much of its work a run has done, which decides what becomes of its file.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Extent {
    /// No file is made or changed.
    Nothing,
    /// What is written is kept, but replaces no file.
    Partial,
    /// What is written replaces the file.
    Complete,
}

struct Entry {
    file: OutputFile,
    path: PathBuf,
    had_a_file: bool,
    /// The extent that applies if the run ends now.
    so_far: Extent,
}

/// An entry is taken out when it is settled.
static ENTRIES: Mutex<Vec<Option<Entry>>> = Mutex::new(Vec::new());

fn entries() -> MutexGuard<'static, Vec<Option<Entry>>> {
    ENTRIES.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A file in the list. If it is dropped unfinished, it replaces nothing.
pub struct Draft {
    index: usize,
}

impl Draft {
    pub fn create(path: &Path) -> io::Result<Self> {
        // The lock comes first, so that no exit finds a file that is not listed.
        let mut entries = entries();
        let entry = Entry {
            file: OutputFile::create(path)?,
            path: path.to_owned(),
            had_a_file: path.exists(),
            so_far: Extent::Nothing,
        };
        entries.push(Some(entry));
        Ok(Self { index: entries.len() - 1 })
    }

    pub fn append(&self, piece: &[u8]) -> io::Result<()> {
        match &mut entries()[self.index] {
            Some(entry) => entry.file.append(piece),
            None => Ok(()),
        }
    }

    /// Notes that it holds results, which are to be kept however the run ends.
    pub fn mark_worth_keeping(&self) {
        if let Some(entry) = &mut entries()[self.index] {
            entry.so_far = Extent::Partial;
        }
    }

    pub fn finish(self, extent: Extent) -> io::Result<()> {
        let mut entries = entries();
        match entries[self.index].take() {
            Some(entry) => entry.settle(extent),
            None => Ok(()),
        }
    }
}

impl Drop for Draft {
    fn drop(&mut self) {
        let mut entries = entries();
        if let Some(entry) = entries[self.index].take() {
            entry.settle_early();
        }
    }
}

/// Settles every file, just before the program exits in mid-run.
pub fn settle_all() {
    let mut entries = entries();
    for entry in entries.iter_mut().filter_map(Option::take) {
        entry.settle_early();
    }
    // Other threads are still running, and must start no further file.
    mem::forget(entries);
}

impl Entry {
    fn settle_early(self) {
        let so_far = self.so_far;
        // Only replacing a file can fail.
        _ = self.settle(so_far);
    }

    fn settle(self, extent: Extent) -> io::Result<()> {
        let kept = match extent {
            Extent::Complete => return self.file.finish(),
            Extent::Partial => self.file.keep_partial(),
            Extent::Nothing => {
                drop(self.file);
                None
            }
        };
        let path = self.path.display();
        let message = match (kept, self.had_a_file) {
            (Some(kept), true) => format!(
                "the run is incomplete, so {path} is left as it was; what was finished is in {}",
                kept.display()
            ),
            (Some(kept), false) => {
                format!("the run is incomplete; what was finished is in {}", kept.display())
            }
            (None, true) => format!("there are no results, so {path} is left as it was"),
            (None, false) => return Ok(()),
        };
        text::inform(&message);
        Ok(())
    }
}
