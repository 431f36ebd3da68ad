//! Tells whether two names or streams are one file, so that no output overwrites or feeds another.

use std::path::Path;

use quadrille::OutputFile;
use same_file::Handle;

#[derive(Clone, Copy)]
pub enum Place<'a> {
    Stdin,
    Stdout,
    Stderr,
    Path(&'a Path),
}

impl Place<'_> {
    /// Terminals, pipes and devices can be shared without harm, and never count.
    pub fn is_same_file(self, other: Place<'_>) -> bool {
        // An output does not exist under its name until it is finished.
        if let (Self::Path(first), Place::Path(second)) = (self, other)
            && OutputFile::would_collide(first, second)
        {
            return true;
        }
        self.handle().is_some_and(|handle| other.handle() == Some(handle))
    }

    fn handle(self) -> Option<Handle> {
        let handle = match self {
            Self::Stdin => Handle::stdin(),
            Self::Stdout => Handle::stdout(),
            Self::Stderr => Handle::stderr(),
            // Opening a named pipe would wait for its other end.
            Self::Path(path) if path.is_file() => Handle::from_path(path),
            Self::Path(_) => return None,
        };
        let handle = handle.ok()?;
        let is_file = handle.as_file().metadata().ok()?.is_file();
        is_file.then_some(handle)
    }
}
