//! The cheapest covers as a list.

use std::ops::Deref;

use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use crate::cover::model::{Cheapest, Cover};

/// The covers, cheapest first.
impl Deref for Cheapest {
    type Target = [Cover];

    fn deref(&self) -> &[Cover] {
        &self.covers
    }
}

/// The covers, cheapest first.
impl IntoIterator for Cheapest {
    type Item = Cover;
    type IntoIter = std::vec::IntoIter<Cover>;

    fn into_iter(self) -> Self::IntoIter {
        self.covers.into_iter()
    }
}

/// `solutions`, and then `costs` and `bound` as strings, since JSON readers round large numbers.
impl Serialize for Cheapest {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let costs = Vec::from_iter(self.covers.iter().map(|cover| cover.cost().to_string()));
        let mut map = out.serialize_map(Some(3))?;
        map.serialize_entry("solutions", &self.covers)?;
        map.serialize_entry("costs", &costs)?;
        map.serialize_entry("bound", &self.bound.map(|bound| bound.to_string()))?;
        map.end()
    }
}
