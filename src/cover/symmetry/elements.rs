//! Lists a group's elements, and sorts them into classes that fix equally many covers.
//!
//! Conjugate elements do, and so do elements that are powers of each other. An element is held as the
//! images of the base, so the table does not grow with the problem.

use foldhash::fast::RandomState;
use indexmap::IndexSet;
use num_integer::gcd;

use super::group::Group;
use crate::cover::model::DisjointSets;
use crate::runtime::{Halt, Halted, Meter};

/// An element is made again from its word, so one with a longer word becomes a generator itself. A few
/// such shortcuts are enough even for a cyclic group.
const LONGEST_WORD: usize = 64;
const MOST_SHORTCUTS: usize = 8;
const WORK_PER_PRODUCT: usize = 40;

impl Group {
    /// A bound on what [`for_each_class`] holds for a group of this order.
    pub(crate) fn table_bytes(&self, order: usize) -> usize {
        let generators = self.generators.len() + MOST_SHORTCUTS;
        order * (64 + 4 * self.base.len() + 4 * generators) + 4 * generators * self.options
    }
}

/// Calls `visit` with one element of each class but the identity's, as the image of every option,
/// and with the size of the class.
pub(crate) fn for_each_class(
    group: &Group,
    meter: &mut Meter,
    mut visit: impl FnMut(&[u32], u64, &mut Meter) -> Result<(), Halt>,
) -> Result<(), Halt> {
    let table = Table::new(group, meter)?;
    debug_assert_eq!(group.order, table.elements.len().into());
    let mut classes = table.conjugates(meter)?;
    let mut is_done = vec![false; table.elements.len()];
    for element in 1..table.elements.len() as u32 {
        if is_done[classes.root(element) as usize] {
            continue;
        }
        let images = table.images(element, meter)?;
        let mut size = 0;
        let powers = table.powers(&images, meter)?;
        for (_, &power) in (1..).zip(&powers).filter(|own| gcd(own.0, powers.len()) == 1) {
            if !std::mem::replace(&mut is_done[classes.root(power) as usize], true) {
                size += u64::from(classes.size(power));
            }
        }
        visit(&images, size, meter)?;
    }
    Ok(())
}

struct Table {
    options: usize,
    generators: Vec<Vec<u32>>,
    /// In the order that they were reached, from the identity.
    elements: IndexSet<Box<[u32]>, RandomState>,
    /// Per element but the first, an earlier one and the generator after which that gives it.
    parents: Vec<(u32, u32)>,
    /// Per generator and element, that element and then the generator.
    products: Vec<Vec<u32>>,
}

impl Table {
    fn new(group: &Group, meter: &mut Meter) -> Result<Self, Halted> {
        let mut generators = group.tables();
        loop {
            let mut table = Self {
                options: group.options,
                elements: IndexSet::from_iter([group.base.clone().into()]),
                parents: vec![(0, 0)],
                products: vec![Vec::new(); generators.len()],
                generators,
            };
            let has_room = table.generators.len() < group.generators.len() + MOST_SHORTCUTS;
            let Some(far) = table.fill(if has_room { LONGEST_WORD } else { usize::MAX }, meter)?
            else {
                return Ok(table);
            };
            let shortcut = table.images(far, meter)?;
            generators = table.generators;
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
                length = length + 1;
                end_of_length = self.elements.len();
                if length > longest {
                    return Ok(Some(next as u32));
                }
            }
            meter.busy(WORK_PER_PRODUCT * self.generators.len())?;
            for (number, generator) in self.generators.iter().enumerate() {
                let product =
                    self.elements[next].iter().map(|&own| generator[own as usize]).collect();
                let (product, is_new) = self.elements.insert_full(product);
                self.products[number].push(product as u32);
                self.parents.extend(is_new.then_some((next as u32, number as u32)));
            }
            next += 1;
        }
        Ok(None)
    }

    /// An element and then a generator is conjugate to that generator and then the element.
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

    fn images(&self, mut element: u32, meter: &mut Meter) -> Result<Vec<u32>, Halted> {
        let mut images = Vec::from_iter(0..self.options as u32);
        while element != 0 {
            meter.busy(self.options)?;
            let (parent, last) = self.parents[element as usize];
            images =
                self.generators[last as usize].iter().map(|&own| images[own as usize]).collect();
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
            power.iter_mut().for_each(|own| *own = images[*own as usize]);
            powers
                .push(self.elements.get_index_of(&power).expect("a group has all products") as u32);
        }
        Ok(powers)
    }
}
