//! The names of the two files of a proof.

use std::path::{Path, PathBuf};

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
