//! The envelope of every stored file: one JSON object with a format, a version and a checksum.

use num_bigint::BigUint;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use super::Fingerprint;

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

pub(super) fn seal(format: &str, body: &impl Serialize) -> String {
    let mut object =
        Map::from_iter([("format".into(), format.into()), ("version".into(), VERSION.into())]);
    if let Ok(Value::Object(fields)) = serde_json::to_value(body) {
        object.extend(fields);
    }
    object.insert("checksum".into(), checksum(&object).into());
    Value::Object(object).to_string()
}

pub(super) fn open<T: DeserializeOwned>(
    format: &'static str,
    text: &str,
) -> Result<T, StoredError> {
    let damaged = || StoredError::Damaged { format };
    let mut object: Map<String, Value> = serde_json::from_str(text).map_err(|_| damaged())?;
    let stated = object.shift_remove("checksum").ok_or_else(damaged)?;
    if object.get("format") != Some(&format.into()) {
        return Err(damaged());
    }
    match object.get("version").and_then(Value::as_u64) {
        Some(VERSION) if stated == checksum(&object) => {}
        Some(version) if version > VERSION => return Err(StoredError::TooNew { version }),
        _ => return Err(damaged()),
    }
    serde_json::from_value(Value::Object(object)).map_err(|_| damaged())
}

/// The same however the object is spaced, and in whatever order its keys come.
fn checksum(object: &Map<String, Value>) -> String {
    let mut sorted = Value::Object(object.clone());
    sorted.sort_all_objects();
    Fingerprint::of("checksum").text(&sorted.to_string()).finish()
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
