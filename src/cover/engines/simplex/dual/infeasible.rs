//! Keeps track of the basic variables that are beyond their bounds.
//!
//! A sparse step changes few values. So the places are in blocks of 64, each block remembers its
//! steepest place, and only the blocks that have changed are looked at again.

use crate::runtime::ones;

#[derive(Clone, Copy, Default)]
struct Block {
    /// A bit for each place that may be beyond a bound.
    suspects: u64,
    has_changed: bool,
    steepest_place: u32,
    steepness: f64,
}

#[derive(Clone, Default)]
pub(super) struct InfeasiblePlaces {
    places: usize,
    blocks: Vec<Block>,
}

impl InfeasiblePlaces {
    /// Nothing is known of any place.
    pub fn new(places: usize) -> Self {
        let mut infeasible = Self { places, blocks: vec![Block::default(); places.div_ceil(64)] };
        infeasible.suspect_all();
        infeasible
    }

    pub fn suspect_all(&mut self) {
        for (index, block) in self.blocks.iter_mut().enumerate() {
            block.suspects = u64::MAX >> (64 * (index + 1)).saturating_sub(self.places);
            block.has_changed = true;
        }
    }

    /// `changed` has a bit for each place whose value or weight has changed.
    pub fn suspect(&mut self, changed: &[u64]) {
        for (block, &places) in self.blocks.iter_mut().zip(changed) {
            block.suspects |= places;
            block.has_changed |= places != 0;
        }
    }

    /// The place with the greatest `steepness`, which is 0 for one within its bounds.
    #[inline(always)]
    pub fn steepest(&mut self, steepness: impl Fn(usize) -> f64, work: &mut u64) -> Option<usize> {
        let mut best = None;
        let mut greatest = 0.0;
        *work += 3 * self.blocks.len() as u64;
        for (index, block) in self.blocks.iter_mut().enumerate() {
            if block.has_changed {
                *work += 3 * u64::from(block.suspects.count_ones());
                block.has_changed = false;
                block.steepness = 0.0;
                for bit in ones(std::mem::take(&mut block.suspects)) {
                    let place = 64 * index + bit;
                    let steepness = steepness(place);
                    block.suspects |= u64::from(steepness > 0.0) << bit;
                    if steepness > block.steepness {
                        block.steepness = steepness;
                        block.steepest_place = place as u32;
                    }
                }
            }
            if block.steepness > greatest {
                greatest = block.steepness;
                best = Some(block.steepest_place as usize);
            }
        }
        best
    }
}
