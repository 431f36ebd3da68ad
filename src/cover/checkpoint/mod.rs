//! Counts that outlive a process, or spread over machines.

mod checkpoint;
mod fingerprint;
mod job;
mod shard;
mod stored;

pub use checkpoint::Checkpoint;
pub(crate) use fingerprint::Fingerprint;
pub(crate) use job::{Job, Save};
pub use shard::{MergeError, Shard, ShardResult};
pub use stored::StoredError;
