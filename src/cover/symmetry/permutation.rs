//! A permutation of options, most of which it may leave alone.

use crate::cover::model::DisjointSets;

/// The options that move, ascending, each with its image.
#[derive(Clone, Debug)]
pub(crate) struct Permutation(Vec<(u32, u32)>);

impl Permutation {
    /// Makes a permutation from the image of each option in turn.
    pub fn of(images: &[u32]) -> Self {
        Self((0..).zip(images.iter().copied()).filter(|(from, to)| from != to).collect())
    }

    pub fn moves(&self) -> &[(u32, u32)] {
        &self.0
    }

    pub fn image(&self, option: u32) -> u32 {
        match self.0.binary_search_by_key(&option, |&(from, _)| from) {
            Ok(index) => self.0[index].1,
            Err(_) => option,
        }
    }

    /// The image of each of so many options.
    pub fn images(&self, options: usize) -> Vec<u32> {
        let mut images = Vec::from_iter(0..options as u32);
        for &(from, to) in &self.0 {
            images[from as usize] = to;
        }
        images
    }

    /// This permutation with its options renumbered. `number` must keep their order.
    pub fn renumbered(&self, number: impl Fn(u32) -> u32) -> Self {
        Self(self.0.iter().map(|&(from, to)| (number(from), number(to))).collect())
    }

    /// Puts each option in one orbit with its image.
    pub fn join(&self, orbits: &mut DisjointSets) {
        for &(from, to) in &self.0 {
            orbits.join(from, to);
        }
    }
}
