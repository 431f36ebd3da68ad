//! A count that can be put down and taken up again.

use std::fmt;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::shard::{Shard, ShardResult, Share};
use super::stored::{self, StoredError};
use crate::cover::work::unit::{Unit, WHOLE_SHARE};
use crate::runtime::Count;

const FORMAT: &str = "quadrille-checkpoint";

/// A count under way: what is counted, and the units of work that are left.
///
/// It displays as JSON, and parses from that in every later release. Any engine can take it up, on
/// any number of threads.
///
/// ```
/// use quadrille::{Checkpoint, Shard, ShardResult, cover::Problem};
///
/// let problem: Problem = "a b\n a\n a\n b\n b".parse()?;
/// let mut results = Vec::new();
/// for shard in (1..=3).filter_map(|index| Shard::new(index, 3)) {
///     let stored = problem.search().checkpoint(shard)?.to_string();
///     let mut checkpoint: Checkpoint = stored.parse()?;
///     problem.search().resume(&mut checkpoint, std::time::Duration::MAX, |_| ())?;
///     results.push(checkpoint.result());
/// }
/// assert_eq!(ShardResult::merge(&results)?, 4u8.into());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Checkpoint(pub(super) Body);

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Body {
    #[serde(flatten)]
    pub share: Share,
    pub units: Vec<Unit>,
}

impl Checkpoint {
    /// Which share of the problem it counts.
    pub fn shard(&self) -> Shard {
        self.0.share.shard()
    }

    /// The solutions of that share that are counted so far.
    pub fn count(&self) -> Count {
        let count = self.0.share.count.clone();
        if self.0.share.finished { Count::Exactly(count) } else { Count::AtLeast(count) }
    }

    /// What [`ShardResult::merge`] needs of it.
    pub fn result(&self) -> ShardResult {
        ShardResult(self.0.share.clone())
    }

    /// Writes it so that the file is whole, old or new, whenever the program or the machine stops.
    /// The draft is a file beside it, with `.tmp` added to the name.
    ///
    /// # Errors
    /// If the file cannot be written. An earlier one is then as it was.
    pub fn save(&self, path: impl AsRef<Path>) -> io::Result<()> {
        let mut draft = path.as_ref().as_os_str().to_owned();
        draft.push(".tmp");
        let write =
            |mut file: File| file.write_all(format!("{self}\n").as_bytes()).and(file.sync_data());
        let saved = File::create(&draft).and_then(write).and_then(|()| fs::rename(&draft, path));
        saved.inspect_err(|_| _ = fs::remove_file(&draft))
    }
}

impl fmt::Display for Checkpoint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&stored::seal(FORMAT, &self.0))
    }
}

impl FromStr for Checkpoint {
    type Err = StoredError;

    fn from_str(text: &str) -> Result<Self, StoredError> {
        let body: Body = stored::open(FORMAT, text)?;
        body.share.validate(FORMAT)?;
        let shares: u128 = body.units.iter().map(|unit| u128::from(unit.share)).sum();
        let is_sound = shares <= WHOLE_SHARE.into() && body.share.finished == body.units.is_empty();
        if is_sound { Ok(Self(body)) } else { Err(StoredError::Damaged { format: FORMAT }) }
    }
}
