//! Splits a long search into *units*, so that threads can share it.
//!
//! A thread searches a unit for one *stretch*, and hands back the branches that are left as new
//! units. Where a stretch ends depends on counted nodes or work alone, so one thread and many cut a
//! search in the same places. [`OrderedUnits`] takes the results in the order of the search tree. A
//! count needs no order, and takes them as they come.

mod ordered;

use super::Meter;

pub(crate) use ordered::{Advanced, OrderedUnits, UnitsState};

/// A search that can be taken up at any of its units, on any thread.
pub(crate) trait Splittable: Sync {
    /// A part of the search.
    type Unit: Clone + Send + Sync;
    /// What a stretch finds: solutions, or their number.
    type Found: Send;

    fn search_stretch(
        &self,
        unit: &Self::Unit,
        meter: &mut Meter,
    ) -> Stretch<Self::Unit, Self::Found>;

    /// A bound on the memory that one call of `search_stretch` holds.
    fn stretch_bytes(&self) -> usize;

    /// Roughly the size of a result, where results that wait for their turn can be large.
    fn result_bytes(&self, _stretch: &Stretch<Self::Unit, Self::Found>) -> usize {
        0
    }
}

/// The result of searching a unit for one stretch.
pub(crate) struct Stretch<Unit, Found> {
    pub found: Found,
    /// The units that hold all the unit's other solutions, in the order of the search. `None` if
    /// the stretch was cut short where the rest cannot be told.
    pub rest: Option<Vec<Unit>>,
}
