//! Counts that outlive a process, or spread over machines.

mod file;
mod fingerprint;
mod long_count;
mod search;
mod shard;
mod state;
mod stored;

pub use file::CheckpointFile;
pub(crate) use fingerprint::Fingerprint;
pub(crate) use long_count::{LongCount, Save};
pub use shard::{MergeError, Shard, ShardResult};
pub use state::Checkpoint;
pub use stored::StoredError;
