//! The orbit of one option, with an element of the group for each of its members: a Schreier tree.

use std::collections::hash_map::Entry;
use std::rc::Rc;

use foldhash::HashMap;

use crate::runtime::{Halted, Meter};

const WORK_PER_LOOKUP: usize = 6;
const BYTES_PER_MEMBER: usize = 24;
/// A tree that is deeper gets a shortcut, up to a number of them that is enough for any cycle.
const MOST_DEPTH: usize = 24;
const MOST_SHORTCUTS: usize = 24;

/// A permutation of the options, as a table in each direction.
pub(super) struct Element {
    pub images: Vec<u32>,
    pub preimages: Vec<u32>,
}

impl Element {
    pub fn new(images: Vec<u32>) -> Rc<Self> {
        let mut preimages = vec![0; images.len()];
        for (option, &image) in (0..).zip(&images) {
            preimages[image as usize] = option;
        }
        Rc::new(Self { images, preimages })
    }
}

/// Replaces each point by its entry in the table.
#[inline]
pub(super) fn apply(table: &[u32], points: &mut [u32]) {
    for point in points {
        *point = table[*point as usize];
    }
}

pub(super) struct Transversal {
    /// The root first, and each member after its parent.
    pub orbit: Vec<u32>,
    pub generators: Vec<Rc<Element>>,
    /// Per member but the root, the generator that takes its parent to it.
    edges: HashMap<u32, u32>,
}

impl Transversal {
    pub fn new(root: u32, generators: Vec<Rc<Element>>, meter: &mut Meter) -> Result<Self, Halted> {
        let mut tree = Self { orbit: vec![root], generators, edges: HashMap::default() };
        tree.grow(meter)?;
        Ok(tree)
    }

    pub fn root(&self) -> u32 {
        self.orbit[0]
    }

    pub fn contains(&self, point: u32) -> bool {
        point == self.root() || self.edges.contains_key(&point)
    }

    /// What it holds beside the generators' tables.
    pub fn bytes(&self) -> usize {
        BYTES_PER_MEMBER * self.orbit.len() + size_of_val(&self.generators[..])
    }

    pub fn is_closed_under(&self, element: &Element) -> bool {
        self.orbit.iter().all(|&point| self.contains(element.images[point as usize]))
    }

    pub fn add_generator(&mut self, element: Rc<Element>, meter: &mut Meter) -> Result<(), Halted> {
        meter.busy(WORK_PER_LOOKUP * self.orbit.len())?;
        let is_closed = self.is_closed_under(&element);
        self.generators.push(element);
        if is_closed { Ok(()) } else { self.grow(meter) }
    }

    /// The generator that takes a member's parent to it, or `None` for the root.
    pub fn edge_to(&self, member: u32) -> Option<&Element> {
        self.edges.get(&member).map(|&number| &*self.generators[number as usize])
    }

    /// Moves the points by an element that takes the member to the root. Returns the work.
    pub fn move_to_root(&self, mut member: u32, points: &mut [u32]) -> usize {
        let mut work = WORK_PER_LOOKUP;
        while let Some(edge) = self.edge_to(member) {
            member = edge.preimages[member as usize];
            apply(&edge.preimages, points);
            work += WORK_PER_LOOKUP + points.len();
        }
        work
    }

    /// Undoes [`move_to_root`](Self::move_to_root). Returns the work.
    pub fn move_from_root(&self, member: u32, points: &mut [u32]) -> usize {
        let edges = self.edges_above(member);
        for edge in edges.iter().rev() {
            apply(&edge.images, points);
        }
        (edges.len() + 1) * (WORK_PER_LOOKUP + points.len())
    }

    fn edges_above(&self, mut member: u32) -> Vec<&Element> {
        let mut edges = Vec::new();
        while let Some(edge) = self.edge_to(member) {
            member = edge.preimages[member as usize];
            edges.push(edge);
        }
        edges
    }

    /// Makes the tree afresh, and keeps it shallow.
    fn grow(&mut self, meter: &mut Meter) -> Result<(), Halted> {
        self.search_breadth_first(meter)?;
        for _ in 0..MOST_SHORTCUTS {
            let deepest = self.orbit[self.orbit.len() - 1];
            if self.orbit.len() <= MOST_DEPTH || self.edges_above(deepest).len() <= MOST_DEPTH {
                break;
            }
            let mut images = Vec::from_iter(0..self.generators[0].images.len() as u32);
            let middle = self.orbit[self.orbit.len() / 2];
            meter.busy(self.move_from_root(middle, &mut images))?;
            self.generators.push(Element::new(images));
            self.search_breadth_first(meter)?;
        }
        Ok(())
    }

    fn search_breadth_first(&mut self, meter: &mut Meter) -> Result<(), Halted> {
        let root = self.root();
        self.orbit.truncate(1);
        self.edges.clear();
        let mut next = 0;
        while let Some(&member) = self.orbit.get(next) {
            meter.busy(WORK_PER_LOOKUP * self.generators.len())?;
            for (number, generator) in (0..).zip(&self.generators) {
                let image = generator.images[member as usize];
                if image != root
                    && image != member
                    && let Entry::Vacant(entry) = self.edges.entry(image)
                {
                    entry.insert(number);
                    self.orbit.push(image);
                }
            }
            next += 1;
        }
        Ok(())
    }
}
