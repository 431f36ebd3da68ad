//! Results as JSON, or any other format of serde, under the keys that the command line writes.

use std::collections::BTreeMap;

use serde::ser::{Error, SerializeMap};
use serde::{Serialize, Serializer};
use serde_json::Value;

use super::outcome::{Answer, Count, Outcome, Stats, Verdict};
use super::vector::VectorLevel;

/// The keys of its value, then `reason` (why it was stopped, or null) and `stats`. A value that has
/// no keys, such as a list of covers, stands under the key `value`.
///
/// ```
/// let problem: quadrille::cover::Problem = "a\n a\n a".parse()?;
/// let json = serde_json::to_string(&problem.search().count()?)?;
/// assert!(json.starts_with(r#"{"count":"2","exact":true,"reason":null,"stats":{"#));
/// let json = serde_json::to_string(&problem.search().forbid([0]).sample(2, 7)?)?;
/// assert!(json.starts_with(r#"{"value":["2","2"],"reason":null,"#));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
impl<T: Serialize> Serialize for Outcome<T> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let value = serde_json::to_value(&self.value).map_err(S::Error::custom)?;
        let mut map = out.serialize_map(None)?;
        if let Value::Object(members) = &value {
            for (key, member) in members {
                map.serialize_entry(key, member)?;
            }
        } else {
            map.serialize_entry("value", &value)?;
        }
        map.serialize_entry("reason", &self.stopped.map(|stop| stop.to_string()))?;
        map.serialize_entry("stats", &self.stats)?;
        map.end()
    }
}

/// `verdict` and `solutions`.
impl<T: Serialize> Serialize for Answer<T> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Solved(solution) => verdict(out, self.name(), &[solution]),
            Self::None | Self::Unknown => verdict::<T, S>(out, self.name(), &[]),
        }
    }
}

/// `verdict` and `solutions`.
impl<T: Serialize> Serialize for Verdict<T> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Unique(only) => verdict(out, self.name(), &[only]),
            Self::Multiple(first, second) => verdict(out, self.name(), &[first, second]),
            Self::None | Self::Unknown => verdict::<T, S>(out, self.name(), &[]),
        }
    }
}

fn verdict<T: Serialize, S: Serializer>(
    out: S,
    name: &str,
    solutions: &[&T],
) -> Result<S::Ok, S::Error> {
    let mut map = out.serialize_map(Some(2))?;
    map.serialize_entry("verdict", name)?;
    map.serialize_entry("solutions", solutions)?;
    map.end()
}

/// `count`, as a string since JSON readers round large numbers, and `exact`.
impl Serialize for Count {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let mut map = out.serialize_map(Some(2))?;
        map.serialize_entry("count", &self.lower_bound().to_string())?;
        map.serialize_entry("exact", &self.exact().is_some())?;
        map.end()
    }
}

/// Its fields, with the times as `setup_seconds` and `search_seconds`, and any shared
/// `work` as a map of percentages.
impl Serialize for Stats {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let mut map = out.serialize_map(None)?;
        map.serialize_entry("engine", self.engine)?;
        map.serialize_entry("vector", &self.vector.map(VectorLevel::name))?;
        map.serialize_entry("setup_seconds", &self.setup.as_secs_f64())?;
        map.serialize_entry("search_seconds", &self.search.as_secs_f64())?;
        map.serialize_entry("nodes", &self.nodes)?;
        map.serialize_entry("guesses", &self.guesses)?;
        map.serialize_entry("presolved", &self.presolved)?;
        map.serialize_entry("items", &self.items)?;
        map.serialize_entry("options", &self.options)?;
        if self.work().next().is_some() {
            map.serialize_entry("work", &BTreeMap::from_iter(self.work()))?;
        }
        map.end()
    }
}

/// Has types serialize as the text that they display as.
macro_rules! serialize_as_text {
    ($($kind:ty),+) => {$(
        /// As the text that it displays as.
        impl serde::Serialize for $kind {
            fn serialize<S: serde::Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
                out.collect_str(self)
            }
        }
    )+};
}

pub(crate) use serialize_as_text;
