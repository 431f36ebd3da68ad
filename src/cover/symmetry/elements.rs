//! Lists a group's elements, and sorts them into classes that fix equally many covers.
//!
//! Conjugate elements fix equally many, and so do elements that are powers of each other. An
//! element is held as the images of the base, so the table does not grow with the problem.

use foldhash::fast::RandomState;
use indexmap::IndexSet;
use num_integer::gcd;

use super::group::OptionGroup;
use crate::cover::model::DisjointSets;
use crate::runtime::{Halt, Halted, Meter};

/// An element is made again from its word, so one with a longer word becomes a generator itself. A few
/// such shortcuts are enough even for a cyclic group.
const LONGEST_WORD: usize = 64;
const MOST_SHORTCUTS: usize = 8;
const WORK_PER_PRODUCT: usize = 40;

impl OptionGroup {
    /// A bound on what [`for_each_class`] holds for a group of this order.
    pub(crate) fn table_bytes(&self, order: usize) -> usize {
        let generators = self.generators.len() + MOST_SHORTCUTS;
        order * (64 + 4 * self.base.len() + 4 * generators) + 4 * generators * self.options
    }
}

/// Calls `visit` with one element of each class but the identity's, as the image of every option,
/// and with the size of the class.
pub(crate) fn for_each_class(
    group: &OptionGroup,
    meter: &mut Meter,
    mut visit: impl FnMut(&[u32], u64, &mut Meter) -> Result<(), Halt>,
) -> Result<(), Halt> {
    let graph = CayleyGraph::new(group, meter)?;
    debug_assert_eq!(group.order, graph.elements.len().into());
    let mut classes = graph.conjugates(meter)?;
    let mut is_done = vec![false; graph.elements.len()];
    for element in 1..graph.elements.len() as u32 {
        if is_done[classes.root(element) as usize] {
            continue;
        }
        let images = graph.images(element, meter)?;
        let mut size = 0;
        let powers = graph.powers(&images, meter)?;
        for (exponent, &power) in (1..).zip(&powers) {
            // The element is in turn a power of this one only if the exponent is prime to its order.
            if gcd(exponent, powers.len()) != 1 {
                continue;
            }
            let class = classes.root(power) as usize;
            if !is_done[class] {
                is_done[class] = true;
                size += u64::from(classes.size(power));
            }
        }
        visit(&images, size, meter)?;
    }
    Ok(())
}

/// The elements of a group, numbered from the identity, and their products with the generators.
struct CayleyGraph {
    options: usize,
    generators: Vec<Vec<u32>>,
    /// The elements in the order that a breadth-first search reached them.
    elements: IndexSet<Box<[u32]>, RandomState>,
    /// Per element but the first, the earlier element and the generator whose product it is.
    parents: Vec<(u32, u32)>,
    /// Per generator and element, the product of the element and then the generator.
    products: Vec<Vec<u32>>,
}

impl CayleyGraph {
    fn new(group: &OptionGroup, meter: &mut Meter) -> Result<Self, Halted> {
        let mut generators = group.tables();
        loop {
            let mut graph = Self {
                options: group.options,
                elements: IndexSet::from_iter([group.base.clone().into()]),
                parents: vec![(0, 0)],
                products: vec![Vec::new(); generators.len()],
                generators,
            };
            let has_room = graph.generators.len() < group.generators.len() + MOST_SHORTCUTS;
            let longest = if has_room { LONGEST_WORD } else { usize::MAX };
            let Some(far) = graph.fill(longest, meter)? else { return Ok(graph) };
            let shortcut = graph.images(far, meter)?;
            generators = graph.generators;
            generators.push(shortcut);
        }
    }

    /// Reaches all elements, unless it meets one whose word is too long, and returns that.
    fn fill(&mut self, longest: usize, meter: &mut Meter) -> Result<Option<u32>, Halted> {
        let mut next = 0;
        let mut length = 0;
        let mut end_of_length = 1;
        while next < self.elements.len() {
            if next == end_of_length {
                length += 1;
                end_of_length = self.elements.len();
                if length > longest {
                    return Ok(Some(next as u32));
                }
            }
            meter.busy(WORK_PER_PRODUCT * self.generators.len())?;
            for (number, generator) in self.generators.iter().enumerate() {
                let product =
                    self.elements[next].iter().map(|&option| generator[option as usize]).collect();
                let (product, is_new) = self.elements.insert_full(product);
                self.products[number].push(product as u32);
                if is_new {
                    self.parents.push((next as u32, number as u32));
                }
            }
            next += 1;
        }
        Ok(None)
    }

    /// The conjugacy classes. They follow from the fact that the two products of an element and a
    /// generator, in either order, are conjugate.
    fn conjugates(&self, meter: &mut Meter) -> Result<DisjointSets, Halted> {
        let mut classes = DisjointSets::new(self.elements.len());
        for after in &self.products {
            let mut before = vec![after[0]];
            for (element, &(parent, last)) in self.parents.iter().enumerate().skip(1) {
                meter.busy(10)?;
                before.push(self.products[last as usize][before[parent as usize] as usize]);
                classes.join(after[element], before[element]);
            }
        }
        Ok(classes)
    }

    /// The image of every option under an element.
    fn images(&self, mut element: u32, meter: &mut Meter) -> Result<Vec<u32>, Halted> {
        let mut images = Vec::from_iter(0..self.options as u32);
        while element != 0 {
            meter.busy(self.options)?;
            let (parent, last) = self.parents[element as usize];
            images = self.generators[last as usize]
                .iter()
                .map(|&option| images[option as usize])
                .collect();
            element = parent;
        }
        Ok(images)
    }

    /// The powers of an element, from itself to the identity.
    fn powers(&self, images: &[u32], meter: &mut Meter) -> Result<Vec<u32>, Halted> {
        let mut power = self.elements[0].clone();
        let mut powers = Vec::new();
        while powers.last() != Some(&0) {
            meter.busy(WORK_PER_PRODUCT)?;
            for option in &mut power {
                *option = images[*option as usize];
            }
            let number = self.elements.get_index_of(&power).expect("a group has all products");
            powers.push(number as u32);
        }
        Ok(powers)
    }
}
