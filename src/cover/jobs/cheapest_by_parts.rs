//! The cheapest cover of a problem whose parts share no item, a part at a time.
//!
//! One tree for them all would search each part anew under every branch of the others.

use super::cheapest::{Ranked, Request, Wanted};
use crate::cover::model::Matrix;
use crate::cover::work::parts::Parts;
use crate::runtime::Meter;

/// The best that is known of one part.
struct PartResult {
    /// A cover of the part, in the numbers of the whole.
    options: Vec<u32>,
    bound: u128,
}

pub(super) fn cheapest(
    matrix: &Matrix,
    request: Request,
    start: Option<&[u32]>,
    meter: &mut Meter,
) -> Ranked {
    let parts = match Parts::new(matrix, meter) {
        Ok(parts) if parts.count() > 1 => parts,
        // A search that is stopped already still reports the start.
        _ => return request.search(matrix, start, meter),
    };
    // A cover of the whole comes first, so that a search that is stopped has one to show.
    let mut best = Request { wanted: Wanted::AnyCover, ..request }.search(matrix, start, meter);
    let Some((_, first_cover)) = best.covers.first() else { return best };
    let Ok(first_by_part) = parts.by_part(first_cover, meter) else { return best };
    let first_result = |part| PartResult { options: first_by_part.get(part).to_vec(), bound: 0 };
    let mut results = Vec::from_iter((0..parts.count()).map(first_result));

    // Each part may leave its share of the tolerated gap. A cheaper cover may tolerate less, and so
    // call for another pass.
    let mut cost = matrix.cost_of(first_cover);
    while !request.tolerates(cost, best.bound) && !meter.is_halted() {
        let share = (request.tolerance)(cost) / parts.count() as u128;
        let of_part = Request { tolerance: &|_| share, ..request };
        for (part, result) in results.iter_mut().enumerate() {
            let is_done = of_part.tolerates(matrix.cost_of(&result.options), result.bound);
            if is_done || meter.is_halted() {
                continue;
            }
            let Ok(part_matrix) = parts.matrix(part, meter) else { break };
            result.improve(&part_matrix, parts.options(part), of_part, meter);
        }
        let mut cover = Vec::from_iter(results.iter().flat_map(|result| &result.options).copied());
        cover.sort_unstable();
        cost = matrix.cost_of(&cover);
        best.covers = vec![(cost, cover)];
        best.bound = best.bound.max(results.iter().map(|result| result.bound).sum());
    }
    meter.stats.items = matrix.items;
    meter.stats.options = matrix.options();
    best
}

impl PartResult {
    /// Searches the part's matrix, whose options have these ascending `numbers` in the whole.
    fn improve(&mut self, matrix: &Matrix, numbers: &[u32], request: Request, meter: &mut Meter) {
        let in_part = |option: &u32| numbers.partition_point(|number| number < option) as u32;
        let start = Vec::from_iter(self.options.iter().map(in_part));
        let ranked = request.search(matrix, Some(&start), meter);
        self.bound = self.bound.max(ranked.bound);
        if let Some((_, options)) = ranked.covers.first() {
            self.options = options.iter().map(|&option| numbers[option as usize]).collect();
        }
    }
}
