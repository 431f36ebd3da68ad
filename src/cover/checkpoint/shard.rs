//! Shares of one count, and their sum.

use std::fmt;
use std::str::FromStr;

use num_bigint::BigUint;

use super::stored::{self, Share, StoredError};
use crate::runtime::{Count, UnknownName};

const FORMAT: &str = "quadrille-shard";

/// One of several shares of a count. It displays as `3/16`, and parses from that.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shard {
    index: u32,
    total: u32,
}

impl Shard {
    /// The whole count as a single share.
    pub const WHOLE: Self = Self { index: 1, total: 1 };

    /// Share number `index` of `total`, if `index` is from 1 to `total`.
    pub fn new(index: u32, total: u32) -> Option<Self> {
        (1..=total).contains(&index).then_some(Self { index, total })
    }

    /// Its number, from 1.
    pub fn index(self) -> u32 {
        self.index
    }

    /// The number of shares.
    pub fn total(self) -> u32 {
        self.total
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.total)
    }
}

impl FromStr for Shard {
    type Err = UnknownName;

    fn from_str(text: &str) -> Result<Self, UnknownName> {
        let parse = || {
            let (index, total) = text.split_once('/')?;
            Self::new(index.parse().ok()?, total.parse().ok()?)
        };
        parse().ok_or_else(|| UnknownName::new("I/N with I from 1 to N, such as 3/16", text))
    }
}

impl Share {
    pub fn shard(&self) -> Shard {
        Shard { index: self.shard, total: self.shards }
    }

    pub fn counted(&self) -> Count {
        let count = self.count.clone();
        if self.finished { Count::Exactly(count) } else { Count::AtLeast(count) }
    }
}

/// What one shard counted. It displays as one line of JSON, and parses from that in every later
/// release. See [`Checkpoint`](crate::Checkpoint) for an example.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ShardResult(pub(super) Share);

/// Why results do not add up to a count. Each `result` is an index into those that were given.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages explain the variants and their fields")]
pub enum MergeError {
    #[error("there is no result to merge")]
    Empty,
    #[error("it is from another problem than the first result")]
    OtherProblem { result: usize },
    #[error(
        "it is from another split than the first result; use one number of shards and one release, with symmetry in all or in none"
    )]
    OtherSplit { result: usize },
    #[error("shard {shard} is unfinished; run it again")]
    Unfinished { result: usize, shard: Shard },
    #[error("shard {shard} comes twice")]
    Doubled { result: usize, shard: Shard },
    #[error("shard {first} is missing ({missing} in all)")]
    Missing { first: Shard, missing: usize },
}

impl MergeError {
    /// The index of the result that is at fault, if one is.
    pub fn result(&self) -> Option<usize> {
        match *self {
            Self::OtherProblem { result } | Self::OtherSplit { result } => Some(result),
            Self::Unfinished { result, .. } | Self::Doubled { result, .. } => Some(result),
            Self::Empty | Self::Missing { .. } => None,
        }
    }
}

impl ShardResult {
    /// The result of a shard that was stopped before it had a checkpoint. No merge takes it.
    pub fn unstarted(shard: Shard) -> Self {
        Self(Share {
            problem: String::new(),
            split: String::new(),
            shard: shard.index,
            shards: shard.total,
            count: BigUint::ZERO,
            finished: false,
        })
    }

    /// Which share this is.
    pub fn shard(&self) -> Shard {
        self.0.shard()
    }

    /// The solutions of this share. The count is exact if the shard is finished.
    pub fn count(&self) -> Count {
        self.0.counted()
    }

    /// The number of solutions of the whole problem, from the results of all its shards.
    ///
    /// # Errors
    /// Unless there is exactly one finished result for each shard of one split of one problem.
    pub fn merge(results: &[Self]) -> Result<BigUint, MergeError> {
        let Self(first) = results.first().ok_or(MergeError::Empty)?;
        let mut seen = std::collections::HashSet::new();
        for (result, Self(share)) in results.iter().enumerate() {
            let shard = share.shard();
            if !share.finished {
                return Err(MergeError::Unfinished { result, shard });
            } else if share.problem != first.problem {
                return Err(MergeError::OtherProblem { result });
            } else if share.split != first.split || share.shards != first.shards {
                return Err(MergeError::OtherSplit { result });
            } else if seen.contains(&shard.index) {
                return Err(MergeError::Doubled { result, shard });
            }
            seen.insert(shard.index);
        }
        if let Some(index) = (1..=first.shards).find(|index| !seen.contains(index)) {
            let missing = first.shards as usize - seen.len();
            return Err(MergeError::Missing {
                first: Shard { index, total: first.shards },
                missing,
            });
        }
        Ok(results.iter().map(|Self(share)| &share.count).sum())
    }
}

impl fmt::Display for ShardResult {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&stored::seal(FORMAT, &self.0, None))
    }
}

impl FromStr for ShardResult {
    type Err = StoredError;

    fn from_str(text: &str) -> Result<Self, StoredError> {
        let (share, _) = stored::open(FORMAT, text)?;
        Ok(Self(share))
    }
}
