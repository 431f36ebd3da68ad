//! What the [scheduler](crate::runtime::schedule) needs to know of the general engines.

use super::tree::announce;
use crate::cover::engine::Engine;
use crate::cover::engines::Method;
use crate::cover::model::Matrix;
use crate::runtime::{Meter, Settings};

pub(super) use crate::runtime::schedule::{Pace, Round, has_overflowed};

pub(super) type Account = crate::runtime::schedule::Account<Method>;

/// Tells the meter which engine gave the answer, and where the work went.
pub(super) fn report<'a>(
    winner: Method,
    accounts: impl Iterator<Item = &'a Account>,
    matrix: &Matrix,
    settings: &Settings,
    meter: &mut Meter,
) {
    announce(winner, matrix, settings, meter);
    meter.stats.set_work(accounts.map(|own| (Engine::of(own.method).name(), own.spent)));
}
