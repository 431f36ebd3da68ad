//! The covers that a search has met, for a search that may meet one again.
//!
//! Covers that follow each other share most of their options. So a cover is first compared by a
//! checksum, which is kept for every prefix of the options taken and so costs only what has changed.

use super::propagator::Propagator;

#[derive(Default)]
pub(super) struct KnownCovers {
    /// The checksum of each cover, and its options ascending.
    covers: Vec<(u64, Vec<u32>)>,
    /// At `i`, the checksum of the first `i + 1` options that the position has taken.
    prefix_sums: Vec<u64>,
}

impl KnownCovers {
    pub fn len(&self) -> usize {
        self.covers.len()
    }

    /// Must be called whenever the position has been restored.
    pub fn went_back_to(&mut self, position: &Propagator) {
        self.prefix_sums.truncate(position.taken_count());
    }

    /// Whether the options that the position has taken are a known cover.
    pub fn contains(&mut self, position: &Propagator) -> bool {
        let checksum = self.checksum(position);
        let mut alike = self.covers.iter().filter(|(sum, _)| *sum == checksum);
        alike.any(|(_, options)| *options == sorted_options(position))
    }

    pub fn insert(&mut self, position: &Propagator) {
        let checksum = self.checksum(position);
        self.covers.push((checksum, sorted_options(position)));
    }

    /// A checksum of the options taken, which does not depend on their order.
    fn checksum(&mut self, position: &Propagator) -> u64 {
        let mut sum = self.prefix_sums.last().copied().unwrap_or(0);
        for option in position.taken_after(self.prefix_sums.len()) {
            sum = sum.wrapping_add(scrambled(option));
            self.prefix_sums.push(sum);
        }
        sum
    }
}

fn sorted_options(position: &Propagator) -> Vec<u32> {
    let mut options = Vec::from_iter(position.taken());
    options.sort_unstable();
    options
}

/// A hash that is not linear, so that options whose numbers have one sum seldom have one checksum.
fn scrambled(option: u32) -> u64 {
    const ODD: u64 = 0x9e37_79b9_7f4a_7c15;
    let product = (u64::from(option) + 1).wrapping_mul(ODD);
    (product ^ (product >> 32)).wrapping_mul(ODD)
}
