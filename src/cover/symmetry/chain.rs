//! A stabiliser chain, which holds a group of any order in little space.
//!
//! Level `i` has the orbit of the `i`th option of the base under the elements that fix the earlier
//! ones. The group's order is the product of the orbits' sizes. Chains are made by the Schreier-Sims
//! method. Random elements are used only where the order is known, which shows when a chain is whole.

use std::rc::Rc;

use num_bigint::BigUint;
use rand::RngExt;
use rand::rngs::ChaCha8Rng;

use super::group::OptionGroup;
use super::permutation::Permutation;
use super::transversal::{Element, Transversal, apply};
use crate::cover::model::DisjointSets;
use crate::runtime::{Halted, Meter, Stop};

pub(super) struct Chain {
    options: usize,
    levels: Vec<Transversal>,
    /// Each with the first level whose root it moves.
    generators: Vec<(usize, Rc<Element>)>,
    /// How many generators it shares with the chain that it was made from.
    shared: usize,
    /// The bytes that it may hold.
    room: usize,
}

impl Chain {
    /// The chain of a group whose generators are strong for its base.
    pub fn of(group: &OptionGroup, room: usize, meter: &mut Meter) -> Result<Self, Halted> {
        let mut chain = Self::trivial(group.options, &group.base, room, meter)?;
        for generator in &group.generators {
            meter.busy(2 * group.options)?;
            chain.add(Element::new(generator.images(group.options)), meter)?;
        }
        debug_assert_eq!(chain.order(), group.order);
        Ok(chain.without_trivial_levels())
    }

    fn trivial(
        options: usize,
        base: &[u32],
        room: usize,
        meter: &mut Meter,
    ) -> Result<Self, Halted> {
        let levels = base.iter().map(|&root| Transversal::new(root, Vec::new(), meter));
        Ok(Self {
            options,
            levels: levels.collect::<Result<_, _>>()?,
            generators: Vec::new(),
            shared: 0,
            room,
        })
    }

    pub fn order(&self) -> BigUint {
        self.levels.iter().map(|level| level.orbit.len()).product()
    }

    pub fn is_trivial(&self) -> bool {
        self.generators.is_empty()
    }

    pub fn bytes(&self) -> usize {
        let of_levels: usize = self.levels.iter().map(Transversal::bytes).sum();
        let per_generator = 2 * size_of::<u32>() * self.options;
        let unshared = self.generators.len().saturating_sub(self.shared);
        of_levels + per_generator * unshared
    }

    fn base(&self) -> Vec<u32> {
        self.levels.iter().map(Transversal::root).collect()
    }

    /// The orbits on some options, by their places in the list. The group must keep that set.
    pub fn orbits_on(&self, options: &[u32], meter: &mut Meter) -> Result<DisjointSets, Halted> {
        let mut orbits = DisjointSets::new(options.len());
        if self.is_trivial() {
            return Ok(orbits);
        }
        let mut places = vec![0; self.options];
        for (place, &option) in (0..).zip(options) {
            places[option as usize] = place;
        }
        for (_, generator) in &self.generators {
            meter.busy(4 * options.len())?;
            for (place, &option) in (0..).zip(options) {
                orbits.join(place, places[generator.images[option as usize] as usize]);
            }
        }
        Ok(orbits)
    }

    pub fn transversal(&self, root: u32, meter: &mut Meter) -> Result<Transversal, Halted> {
        let generators = self.generators.iter().map(|(_, generator)| Rc::clone(generator));
        Transversal::new(root, generators.collect(), meter)
    }

    /// The chain of the elements that fix the root of one of this group's transversals.
    pub fn stabiliser(
        &self,
        transversal: &Transversal,
        rng: &mut ChaCha8Rng,
        meter: &mut Meter,
    ) -> Result<Self, Halted> {
        let fixed = transversal.root() as usize;
        let order = self.order() / transversal.orbit.len();
        let mut chain = Self::trivial(self.options, &self.base(), self.room, meter)?;
        for (level, generator) in &self.generators {
            if generator.images[fixed] as usize == fixed
                && !chain.levels[*level].is_closed_under(generator)
            {
                chain.shared += 1;
                chain.add(Rc::clone(generator), meter)?;
            }
        }
        while chain.order() != order {
            let random_element = self.draw(rng);
            let mut image = [fixed as u32];
            meter.busy(random_element(&mut image))?;
            let fixing = |points: &mut [u32]| {
                let work = random_element(points);
                work + transversal.move_to_root(image[0], points)
            };
            chain.include(&fixing, meter)?;
        }
        Ok(chain.without_trivial_levels())
    }

    /// A uniformly random element, as the image of every option.
    pub fn random_element(
        &self,
        rng: &mut ChaCha8Rng,
        meter: &mut Meter,
    ) -> Result<Vec<u32>, Halted> {
        let mut images = Vec::from_iter(0..self.options as u32);
        meter.busy(self.draw(rng)(&mut images))?;
        Ok(images)
    }

    /// A uniformly random element, which moves the points that it is given and returns its work.
    fn draw(&self, rng: &mut ChaCha8Rng) -> impl Fn(&mut [u32]) -> usize + use<'_> {
        let mut members = Vec::new();
        for level in &self.levels {
            members.push(level.orbit[rng.random_range(0..level.orbit.len() as u32) as usize]);
        }
        move |points| {
            let moves = self.levels.iter().zip(&members);
            moves.map(|(level, &member)| level.move_to_root(member, points)).sum()
        }
    }

    /// Makes an element a member, if sifting does not show that it is one. `element` moves the points
    /// that it is given, and returns its work. The result is the level of the new generator, if any.
    fn include(
        &mut self,
        element: &dyn Fn(&mut [u32]) -> usize,
        meter: &mut Meter,
    ) -> Result<Option<usize>, Halted> {
        // The images of the base are enough to sift, and far fewer than those of all options.
        let mut points = self.base();
        meter.busy(element(&mut points))?;
        if self.sift(&mut points, meter)? {
            return Ok(None);
        }
        let mut points = self.base();
        points.extend(0..self.options as u32);
        meter.busy(element(&mut points))?;
        self.sift(&mut points, meter)?;
        self.add(Element::new(points.split_off(self.levels.len())), meter)
    }

    /// Moves the points, which start with the images of the base, back level by level. Returns whether
    /// that reaches the identity.
    fn sift(&self, points: &mut [u32], meter: &mut Meter) -> Result<bool, Halted> {
        for (index, level) in self.levels.iter().enumerate() {
            if !level.contains(points[index]) {
                return Ok(false);
            }
            meter.busy(level.move_to_root(points[index], &mut points[index..]))?;
        }
        Ok(true)
    }

    /// Adds a generator to each level whose earlier roots it fixes, and returns the last of those.
    fn add(&mut self, element: Rc<Element>, meter: &mut Meter) -> Result<Option<usize>, Halted> {
        let is_moved = |level: &Transversal| element.images[level.root() as usize] != level.root();
        let Some(last) = self.levels.iter().position(is_moved) else { return Ok(None) };
        for level in &mut self.levels[..=last] {
            level.add_generator(Rc::clone(&element), meter)?;
        }
        self.generators.push((last, element));
        if self.bytes() > self.room {
            meter.halt(Stop::Memory);
            return Err(Halted);
        }
        Ok(Some(last))
    }

    fn without_trivial_levels(mut self) -> Self {
        let mut kept_before = Vec::new();
        let mut kept = 0;
        for level in &self.levels {
            kept_before.push(kept);
            kept += usize::from(level.orbit.len() > 1);
        }
        self.levels.retain(|level| level.orbit.len() > 1);
        for (level, _) in &mut self.generators {
            *level = kept_before[*level];
        }
        self
    }

    /// Sifts the Schreier generators of a level until one is new. It adds that one, and returns its level.
    fn add_schreier_generator(
        &mut self,
        index: usize,
        meter: &mut Meter,
    ) -> Result<Option<usize>, Halted> {
        let generators = self.levels[index].generators.clone();
        let tree = Transversal::new(self.levels[index].root(), generators, meter)?;
        for &member in &tree.orbit {
            for generator in &tree.generators {
                let product = |points: &mut [u32]| {
                    let work = tree.move_from_root(member, points);
                    apply(&generator.images, points);
                    work + points.len()
                };
                if let Some(level) = self.include(&product, meter)? {
                    return Ok(Some(level));
                }
            }
        }
        Ok(None)
    }
}

impl OptionGroup {
    /// The group with these generators. `base` must tell its elements apart, as does the base of any
    /// group that contains it.
    pub(crate) fn generated_by(
        generators: &[Permutation],
        options: usize,
        base: &[u32],
        room: usize,
        meter: &mut Meter,
    ) -> Result<Self, Halted> {
        let mut chain = Chain::trivial(options, base, room, meter)?;
        for generator in generators {
            let images = generator.images(options);
            let element = |points: &mut [u32]| {
                apply(&images, points);
                points.len()
            };
            meter.busy(options)?;
            let mut unchecked = chain.include(&element, meter)?;
            while let Some(level) = unchecked {
                unchecked = match chain.add_schreier_generator(level, meter)? {
                    Some(changed) => Some(changed),
                    None => level.checked_sub(1),
                };
            }
        }
        let chain = chain.without_trivial_levels();
        let strong = chain.generators.iter().map(|(_, element)| Permutation::of(&element.images));
        Ok(Self { options, generators: strong.collect(), base: chain.base(), order: chain.order() })
    }
}
