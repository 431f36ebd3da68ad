//! The state of a count, from which it can be resumed.

use std::fmt;
use std::str::FromStr;

use super::shard::{Shard, ShardResult};
use super::stored::{self, Share, StoredError};
use crate::cover::work::unit::{Unit, WHOLE_SHARE};
use crate::runtime::Count;

const FORMAT: &str = "quadrille-checkpoint";

/// A count under way: what is counted, and the units of work that are left.
///
/// It displays as JSON, and parses from that in every later release. Any engine that
/// [resumes](crate::Job::Resume) can take it up, on any number of threads.
///
/// ```
/// use quadrille::{Checkpoint, Shard, ShardResult, cover::Problem};
///
/// let problem: Problem = "a b\n a\n a\n b\n b".parse()?;
/// let mut results = Vec::new();
/// for shard in (1..=3).filter_map(|index| Shard::new(index, 3)) {
///     let stored = problem.search().checkpoint(shard)?.value.unwrap().to_string();
///     let mut checkpoint: Checkpoint = stored.parse()?;
///     problem.search().resume(&mut checkpoint, std::time::Duration::MAX, |_| ())?;
///     results.push(checkpoint.result());
/// }
/// assert_eq!(ShardResult::merge(&results)?, 4u8.into());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Checkpoint {
    pub(super) share: Share,
    pub(super) units: Vec<Unit>,
}

impl Checkpoint {
    /// Which share of the problem it counts.
    pub fn shard(&self) -> Shard {
        self.share.shard()
    }

    /// The solutions of that share that are counted so far.
    pub fn count(&self) -> Count {
        self.share.counted()
    }

    /// What [`ShardResult::merge`] needs of it.
    pub fn result(&self) -> ShardResult {
        ShardResult(self.share.clone())
    }
}

impl fmt::Display for Checkpoint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&stored::seal(FORMAT, &self.share, Some(&self.units)))
    }
}

impl FromStr for Checkpoint {
    type Err = StoredError;

    fn from_str(text: &str) -> Result<Self, StoredError> {
        let damaged = StoredError::Damaged { format: FORMAT };
        let (share, Some(units)) = stored::open(FORMAT, text)? else { return Err(damaged) };
        let shares: u128 = units.iter().map(|unit| u128::from(unit.share)).sum();
        let is_sound = shares <= WHOLE_SHARE.into() && share.finished == units.is_empty();
        if is_sound { Ok(Self { share, units }) } else { Err(damaged) }
    }
}
