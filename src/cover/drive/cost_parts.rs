//! The cheapest cover of a problem whose parts share no item, a part at a time.
//!
//! One tree for them all would search each part anew under every branch of the others.

use super::cost_race::{self, Ranked};
use crate::cover::model::Matrix;
use crate::cover::work::parts::Parts;
use crate::runtime::{Halted, Meter, Settings};

pub(super) fn cheapest(
    matrix: &Matrix,
    settings: &Settings,
    meter: &mut Meter,
) -> Result<Ranked, Halted> {
    let parts = Parts::new(matrix, meter)?;
    // A cover of the whole comes first, so that a search that is stopped has one to show.
    let mut whole = cost_race::cheapest(matrix, settings, None, 1, parts.count() > 1, meter);
    let Some((cost, first)) =
        whole.covers.first().filter(|cover| cover.0 > whole.bound && meter.stop.is_none())
    else {
        return Ok(whole);
    };
    let mut cost = *cost;
    let mut cover = Vec::new();
    let mut bound = 0;
    let Ok(by_part) = parts.dealt(first, meter) else { return Ok(whole) };
    for part in 0..parts.count() {
        let mut own = by_part.get(part).to_vec();
        let numbers = parts.options(part);
        let own_cost = matrix.cost_of(&own);
        if own_cost > 0
            && meter.stop.is_none()
            && let Ok(alone) = parts.matrix(part, meter)
        {
            let ranked = cost_race::cheapest(&alone, settings, None, 1, false, meter);
            bound += ranked.bound;
            if let Some((cheaper, options)) =
                ranked.covers.first().filter(|cover| cover.0 < own_cost)
            {
                own = options.iter().map(|&option| numbers[option as usize]).collect();
                cost -= own_cost - cheaper;
            }
        }
        cover.extend(own);
    }
    meter.stats.items = matrix.items;
    meter.stats.options = matrix.options();
    whole.covers = vec![(cost, cover)];
    whole.bound = whole.bound.max(bound);
    Ok(whole)
}
