//! The envelope of every stored file: one JSON object with a format, a version and a checksum.
//!
//! The checksum is of the object without it, with sorted keys and no spaces, so it is the same
//! however a file was laid out since.

use std::collections::BTreeMap;

use num_bigint::BigUint;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use super::Fingerprint;
use crate::cover::work::unit::Unit;

const VERSION: u64 = 1;

/// Why a checkpoint or a shard's result cannot be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages explain the variants and their fields")]
pub enum StoredError {
    #[error("it is damaged, or no {format} file")]
    Damaged { format: &'static str },
    #[error("it has format version {version}, which needs a later release of quadrille")]
    TooNew { version: u64 },
}

/// What identifies a share, and its count. Both kinds of file have these keys.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Share {
    /// The fingerprints of the problem, and of the units of all shards.
    pub problem: String,
    pub split: String,
    pub shard: u32,
    pub shards: u32,
    #[serde(with = "decimal")]
    pub count: BigUint,
    pub finished: bool,
}

/// The values stay text, since a tree of them would take twenty times the memory of the units.
type Object<'a> = BTreeMap<String, &'a RawValue>;

pub(super) fn seal(format: &str, share: &Share, units: Option<&[Unit]>) -> String {
    #[derive(Serialize)]
    struct Sealed<'a> {
        format: &'a str,
        version: u64,
        #[serde(flatten)]
        share: &'a Share,
        #[serde(skip_serializing_if = "Option::is_none")]
        units: Option<&'a [Unit]>,
        checksum: String,
    }
    let checksum = checksum(format, share, units);
    serde_json::to_string(&Sealed { format, version: VERSION, share, units, checksum })
        .expect("these types are all JSON")
}

pub(super) fn open(
    format: &'static str,
    text: &str,
) -> Result<(Share, Option<Vec<Unit>>), StoredError> {
    fn value<T: DeserializeOwned>(object: &Object<'_>, key: &str) -> Option<T> {
        serde_json::from_str(object.get(key)?.get()).ok()
    }
    let damaged = || StoredError::Damaged { format };
    let object: Object<'_> = serde_json::from_str(text).map_err(|_| damaged())?;
    let stated: String = value(&object, "checksum").ok_or_else(damaged)?;
    if value::<String>(&object, "format").as_deref() != Some(format) {
        return Err(damaged());
    }
    match value::<u64>(&object, "version") {
        Some(VERSION) => {}
        Some(version) if version > VERSION => return Err(StoredError::TooNew { version }),
        _ => return Err(damaged()),
    }
    let share: Share = serde_json::from_str(text).map_err(|_| damaged())?;
    let units: Option<Vec<Unit>> = value(&object, "units");
    let is_sound = (1..=share.shards).contains(&share.shard)
        && stated == checksum(format, &share, units.as_deref());
    if is_sound { Ok((share, units)) } else { Err(damaged()) }
}

fn checksum(format: &str, share: &Share, units: Option<&[Unit]>) -> String {
    // The fields of both structs are in alphabetical order.
    #[derive(Serialize)]
    struct Sorted<'a> {
        count: String,
        finished: bool,
        format: &'a str,
        problem: &'a str,
        shard: u32,
        shards: u32,
        split: &'a str,
        #[serde(skip_serializing_if = "Option::is_none")]
        units: Option<Vec<SortedUnit<'a>>>,
        version: u64,
    }
    #[derive(Serialize)]
    struct SortedUnit<'a> {
        forbidden: &'a [u32],
        forced: &'a [u32],
        share: u64,
        weight: u64,
    }
    fn sorted(unit: &Unit) -> SortedUnit<'_> {
        SortedUnit {
            forbidden: &unit.forbidden,
            forced: &unit.forced,
            share: unit.share,
            weight: unit.weight,
        }
    }
    let all = Sorted {
        count: share.count.to_string(),
        finished: share.finished,
        format,
        problem: &share.problem,
        shard: share.shard,
        shards: share.shards,
        split: &share.split,
        units: units.map(|units| units.iter().map(sorted).collect()),
        version: VERSION,
    };
    let text = serde_json::to_string(&all).expect("these types are all JSON");
    Fingerprint::of("checksum").text(&text).finish()
}

/// A count as a string, since JSON readers round large numbers.
pub(super) mod decimal {
    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serializer};

    use super::BigUint;

    pub fn serialize<S: Serializer>(count: &BigUint, out: S) -> Result<S::Ok, S::Error> {
        out.collect_str(count)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(input: D) -> Result<BigUint, D::Error> {
        String::deserialize(input)?.parse().map_err(D::Error::custom)
    }
}
