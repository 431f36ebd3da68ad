//! A group of symmetries.

use std::fmt::Debug;
use std::panic::RefUnwindSafe;

use num_bigint::BigUint;

use super::permutation::Permutation;
use crate::cover::model::DisjointSets;
use crate::cover::work::unit::Unit;
use crate::runtime::{Halted, Meter};

/// A model that says itself which symmetries matter.
pub(crate) trait Symmetries: Debug + Sync + RefUnwindSafe {
    /// All the symmetries, each as the image of every option. They must form a group.
    fn elements(&self, meter: &mut Meter) -> Result<Vec<Vec<u32>>, Halted>;
}

pub(crate) struct OptionGroup {
    /// How many options the group acts on.
    pub options: usize,
    pub generators: Vec<Permutation>,
    /// Options whose images tell all elements apart.
    pub base: Vec<u32>,
    pub order: BigUint,
}

impl OptionGroup {
    pub fn trivial(options: usize) -> Self {
        Self { options, generators: Vec::new(), base: Vec::new(), order: 1u8.into() }
    }

    /// The subgroup of those `elements` that keep what the unit forces and what it forbids.
    pub fn of_elements(mut elements: Vec<Vec<u32>>, options: usize, unit: &Unit) -> Self {
        let marks = marks(options, unit);
        elements.retain(|images| images.iter().map(|&to| &marks[to as usize]).eq(&marks));
        let mut group = Self::trivial(options);
        let first_moved = |images: &Vec<u32>| {
            (0..options as u32).find(|&option| images[option as usize] != option)
        };
        while let Some(point) = elements.iter().find_map(first_moved) {
            let mut orbits = DisjointSets::new(options);
            for images in &elements {
                if !orbits.are_joined(point, images[point as usize]) {
                    let generator = Permutation::of(images);
                    generator.join(&mut orbits);
                    group.generators.push(generator);
                }
            }
            group.order *= orbits.size(point);
            group.base.push(point);
            elements.retain(|images| images[point as usize] == point);
        }
        group
    }

    pub fn orbits(&self) -> DisjointSets {
        let mut orbits = DisjointSets::new(self.options);
        for generator in &self.generators {
            generator.join(&mut orbits);
        }
        orbits
    }

    /// These options and all their images, ascending.
    pub fn closure(&self, options: &[u32]) -> Vec<u32> {
        let mut orbits = self.orbits();
        let mut is_in = vec![false; self.options];
        for &option in options {
            is_in[orbits.root(option) as usize] = true;
        }
        (0..self.options as u32).filter(|&option| is_in[orbits.root(option) as usize]).collect()
    }

    /// The generators as tables, which are quicker to apply.
    pub(super) fn tables(&self) -> Vec<Vec<u32>> {
        self.generators.iter().map(|generator| generator.images(self.options)).collect()
    }
}

/// A number for each option that says whether the unit forces it, forbids it, or both.
pub(super) fn marks(options: usize, unit: &Unit) -> Vec<u8> {
    let mut marks = vec![0; options];
    for &option in &unit.forced {
        marks[option as usize] |= 1;
    }
    for &option in &unit.forbidden {
        marks[option as usize] |= 2;
    }
    marks
}
