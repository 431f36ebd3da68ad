//! Finds the conjugacy classes of a group that is too large to list, for Burnside's lemma.
//!
//! The centraliser of an element is the group of the matrix with that element drawn into it, and its
//! order gives the size of the element's class. Random elements of the known centralisers soon meet even
//! the smallest classes. All are known once their sizes add up to the group's order.

use foldhash::HashMap;
use num_bigint::BigUint;
use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;

use super::chain::Chain;
use super::detect::find_all;
use super::digest::scramble;
use super::group::OptionGroup;
use crate::cover::model::{Bounds, Matrix, PLAIN};
use crate::cover::work::unit::Unit;
use crate::runtime::{Halted, Meter, Stop};

/// No item of a problem has these bounds, so no symmetry confuses one with an added item.
const ARROW: Bounds = Bounds { least: 1, most: 0 };
const COPY: Bounds = Bounds { least: 2, most: 0 };

pub(crate) struct ConjugacyClasses<'a> {
    matrix: &'a Matrix,
    order: &'a BigUint,
    /// Per option, a label of its orbit.
    orbits: Vec<u32>,
    classes: Vec<Known>,
    /// The numbers of the classes, by a digest of their cycles.
    by_cycles: HashMap<u64, Vec<usize>>,
    /// How many elements are in no known class.
    missing: BigUint,
    rng: ChaCha8Rng,
    draws: usize,
    /// The work that drawing has taken since the last new class, less that of comparisons.
    credit: i64,
    /// The bytes that it may still take.
    room: usize,
}

struct Known {
    images: Vec<u32>,
    centraliser: Chain,
}

/// One copy of the problem, in a matrix that has an element drawn into each copy.
struct DrawnCopy {
    /// The item that all its options have.
    marker: u32,
    /// Per option, the items of the arrows from it and to it, if the element moves it.
    arrows: Vec<[Option<u32>; 2]>,
    /// The number in the matrix of each item of the problem.
    numbers: Vec<u32>,
}

/// A conjugacy class.
pub(crate) struct Conjugates {
    /// One of its elements, as the image of every option.
    pub images: Vec<u32>,
    pub size: BigUint,
}

impl<'a> ConjugacyClasses<'a> {
    /// Starts with the identity's class. `None` unless the group has all symmetries of the matrix that
    /// keep its orbits.
    pub fn new(
        matrix: &'a Matrix,
        group: &'a OptionGroup,
        room: usize,
        meter: &mut Meter,
    ) -> Result<Option<Self>, Halted> {
        let identity = Vec::from_iter(0..matrix.options() as u32);
        let mut orbits = group.orbits();
        let mut search = Self {
            matrix,
            order: &group.order,
            orbits: identity.iter().map(|&option| orbits.root(option)).collect(),
            classes: Vec::new(),
            by_cycles: HashMap::default(),
            missing: group.order.clone(),
            rng: ChaCha8Rng::seed_from_u64(0),
            draws: 0,
            credit: 0,
            room,
        };
        if search.symmetries_with(&[&identity], meter)?.order != group.order {
            return Ok(None);
        }
        search.add(identity, meter)?;
        Ok(Some(search))
    }

    pub fn is_complete(&self) -> bool {
        self.missing == BigUint::ZERO
    }

    /// Draws one element, and returns its class if that is seen to be new.
    pub fn advance(&mut self, meter: &mut Meter) -> Result<Option<Conjugates>, Halted> {
        let start = meter.work;
        self.draws += 1;
        let source = &self.classes[self.draws % self.classes.len()].centraliser;
        let images = source.random_element(&mut self.rng, meter)?;
        meter.busy(8 * images.len())?;
        self.credit += (meter.work - start) as i64;
        if let Some(alike) = self.by_cycles.get(&self.digest_of_cycles(&images)) {
            // Cycles tell most classes apart, and a comparison takes far longer than a draw.
            if self.credit < 0 {
                return Ok(None);
            }
            let start = meter.work;
            let is_known = self.is_conjugate_to_any(&images, alike, meter)?;
            self.credit -= (meter.work - start) as i64;
            if is_known {
                return Ok(None);
            }
        }
        let size = self.add(images.clone(), meter)?;
        Ok(Some(Conjugates { images, size }))
    }

    /// Returns the size of the new class.
    fn add(&mut self, images: Vec<u32>, meter: &mut Meter) -> Result<BigUint, Halted> {
        let group = self.symmetries_with(&[&images], meter)?;
        let centraliser = Chain::of(&group, self.room, meter)?;
        let Some(room) = self.room.checked_sub(centraliser.bytes() + size_of_val(&images[..]))
        else {
            meter.halt(Stop::Memory);
            return Err(Halted);
        };
        self.room = room;
        let size = self.order / group.order;
        self.missing -= &size;
        self.credit = 0;
        self.by_cycles.entry(self.digest_of_cycles(&images)).or_default().push(self.classes.len());
        self.classes.push(Known { images, centraliser });
        Ok(size)
    }

    /// Two elements are conjugate exactly if a symmetry exchanges two copies of the matrix that have
    /// them drawn in.
    fn is_conjugate_to_any(
        &self,
        images: &[u32],
        classes: &[usize],
        meter: &mut Meter,
    ) -> Result<bool, Halted> {
        let options = self.matrix.options() as u32;
        for &class in classes {
            let both = self.symmetries_with(&[images, &self.classes[class].images], meter)?;
            if both.generators.iter().any(|generator| generator.image(0) >= options) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// A digest of how many cycles of each length an element has in each orbit.
    fn digest_of_cycles(&self, images: &[u32]) -> u64 {
        let mut is_seen = vec![false; images.len()];
        let mut digest = 0u64;
        for (first, &orbit) in self.orbits.iter().enumerate() {
            let mut option = first;
            let mut length = 0;
            while !is_seen[option] {
                is_seen[option] = true;
                option = images[option] as usize;
                length += 1;
            }
            if length > 0 {
                digest = digest.wrapping_add(scramble(length).wrapping_mul(scramble(!orbit) | 1));
            }
        }
        digest
    }

    /// The symmetries of a matrix that has a copy of the problem for each element, with an arrow from
    /// each option to its image. An arrow is an item that the two options have with different weights.
    fn symmetries_with(
        &self,
        elements: &[&[u32]],
        meter: &mut Meter,
    ) -> Result<OptionGroup, Halted> {
        let source = self.matrix;
        let options = source.options();
        meter.busy(4 * elements.len() * (source.entry_count() + options))?;
        let mut is_used = vec![false; source.items];
        for &item in (0..options).flat_map(|option| source.items_of(option)) {
            is_used[item as usize] = true;
        }
        let mut matrix = Matrix::new(0, 0);
        let mut copies = Vec::new();
        for images in elements {
            let mut arrows = vec![[None; 2]; options];
            for (from, &to) in images.iter().enumerate().filter(|&(from, &to)| from != to as usize)
            {
                let arrow = matrix.add_item(Some(ARROW));
                arrows[from][0] = Some(arrow);
                arrows[to as usize][1] = Some(arrow);
            }
            let marker = matrix.add_item(Some(COPY));
            copies.push(DrawnCopy { marker, arrows, numbers: vec![0; source.items] });
        }
        for item in (0..source.items).filter(|&item| is_used[item]) {
            let bounds = (item < source.primaries).then(|| source.bounds(item));
            for copy in &mut copies {
                copy.numbers[item] = matrix.add_item(bounds);
            }
        }
        for DrawnCopy { marker, arrows, numbers } in copies {
            for (option, arrows) in arrows.into_iter().enumerate() {
                for entry in source.full_entries_of(option) {
                    matrix.push_as(numbers[entry.item as usize], entry);
                }
                for (weight, arrow) in (1..).zip(arrows.into_iter().flatten()) {
                    matrix.push_weighted(arrow, weight);
                }
                matrix.push(marker, PLAIN);
                matrix.end_option(0);
            }
        }
        let label_of = |option: usize| u64::from(self.orbits[option % options]);
        find_all(&matrix, &Unit::default(), &label_of, self.room, meter)
    }
}
