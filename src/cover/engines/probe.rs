//! What an incomplete method must provide. It may settle a question early, but need never end.

use crate::runtime::Meter;

/// Why a [`Probe`] returned.
pub(crate) enum Finding {
    /// The options of a cover, which it may have found before.
    Cover(Vec<u32>),
    /// It is proved that there is no cover.
    NoCover,
    /// It has nothing more to try.
    GaveUp,
    /// The work is done, or the meter has halted. It can go on later from the same place.
    Paused,
}

pub(crate) trait Probe: Send {
    /// Goes on until it has a finding, or the meter's work has reached `end`.
    fn advance(&mut self, end: u64, meter: &mut Meter) -> Finding;
}
