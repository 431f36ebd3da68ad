//! The cheapest cover of a problem whose parts share no item, a part at a time.
//!
//! One tree for them all would search each part anew under every branch of the others.

use super::cheapest::{Ranked, Request, Wanted};
use crate::cover::model::Matrix;
use crate::cover::work::parts::Parts;
use crate::runtime::{Halted, Meter, Settings};

pub(super) fn cheapest(
    matrix: &Matrix,
    settings: &Settings,
    meter: &mut Meter,
) -> Result<Ranked, Halted> {
    let for_cheapest = Request { settings, named: None, wanted: Wanted::Cheapest(1) };
    let parts = Parts::new(matrix, meter)?;
    // A cover of the whole comes first, so that a search that is stopped has one to show.
    let wanted = if parts.count() > 1 { Wanted::AnyCover } else { for_cheapest.wanted };
    let whole = Request { wanted, ..for_cheapest }.search(matrix, meter);
    let Some((first_cost, first_cover)) = whole.covers.first() else { return Ok(whole) };
    if *first_cost <= whole.bound || meter.stop.is_some() {
        return Ok(whole);
    }
    let Ok(first_by_part) = parts.by_part(first_cover, meter) else { return Ok(whole) };

    let mut cover = Vec::new();
    let mut bound = 0;
    for part in 0..parts.count() {
        let mut best = first_by_part.get(part).to_vec();
        let cost_to_beat = matrix.cost_of(&best);
        if cost_to_beat > 0
            && meter.stop.is_none()
            && let Ok(part_matrix) = parts.matrix(part, meter)
        {
            let ranked = for_cheapest.search(&part_matrix, meter);
            bound += ranked.bound;
            if let Some((cost, options)) = ranked.covers.first()
                && *cost < cost_to_beat
            {
                let numbers = parts.options(part);
                best = options.iter().map(|&option| numbers[option as usize]).collect();
            }
        }
        cover.extend(best);
    }
    meter.stats.items = matrix.items;
    meter.stats.options = matrix.options();
    Ok(Ranked { covers: vec![(matrix.cost_of(&cover), cover)], bound: whole.bound.max(bound) })
}
