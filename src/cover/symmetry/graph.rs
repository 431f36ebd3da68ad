//! A problem as a graph that has the same symmetries.
//!
//! The vertices are the options, then the items, then a *shade* for each colour of each item. An
//! option is next to its items, or to the shade where it gives a colour, and a shade to its item.
//! Each weight above 1 of each item has a shade too.

use foldhash::HashMap;

use super::group::marks;
use crate::cover::model::{Bounds, Entry, Lists, Matrix, PLAIN};
use crate::cover::work::unit::Unit;
use crate::runtime::{Halted, Meter};

/// A symmetry keeps the kind of each vertex.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Kind {
    Option {
        mark: u8,
        label: u64,
    },
    Primary {
        least: u32,
        most: u32,
    },
    Secondary,
    Shade {
        weight: u32,
    },
    /// An item of no option, which is best left where it is.
    Unused {
        item: u32,
    },
}

pub(super) struct Graph {
    pub options: usize,
    pub kinds: Vec<Kind>,
    neighbours: Lists<u32>,
}

impl Graph {
    /// Options that the unit forces or forbids are of other kinds than the rest, and so are options
    /// with different labels.
    pub fn new(
        matrix: &Matrix,
        unit: &Unit,
        label_of: &dyn Fn(usize) -> u64,
        meter: &mut Meter,
    ) -> Result<Self, Halted> {
        let options = matrix.options() as u32;
        let items = matrix.items as u32;
        let mut shades = HashMap::default();
        let mut shade_kinds = Vec::new();
        let mut edges = Vec::with_capacity(matrix.entry_count());
        for option in 0..options {
            meter.busy(2 * matrix.items_of(option as usize).len())?;
            for Entry { item, colour, weight } in matrix.full_entries_of(option as usize) {
                let mut end = options + item;
                let fresh = options + items + shades.len() as u32;
                if colour != PLAIN || weight != 1 {
                    end = *shades.entry((item, colour, weight)).or_insert(fresh);
                    if end == fresh {
                        edges.push((fresh, options + item));
                        shade_kinds.push(Kind::Shade { weight });
                    }
                }
                edges.push((option, end));
            }
        }
        let both_ways = || edges.iter().flat_map(|&(a, b)| [(a as usize, b), (b as usize, a)]);
        let neighbours =
            Lists::grouped((options + items) as usize + shades.len(), meter, both_ways)?;
        let of_item = |item: u32| {
            if neighbours.get((options + item) as usize).is_empty() {
                Kind::Unused { item }
            } else if item as usize >= matrix.primaries {
                Kind::Secondary
            } else {
                let Bounds { least, most } = matrix.bounds(item as usize);
                Kind::Primary { least, most }
            }
        };
        let of_options = marks(matrix.options(), unit)
            .into_iter()
            .enumerate()
            .map(|(option, mark)| Kind::Option { mark, label: label_of(option) });
        let kinds = of_options.chain((0..items).map(of_item)).chain(shade_kinds);
        Ok(Self { options: matrix.options(), kinds: kinds.collect(), neighbours })
    }

    pub fn vertices(&self) -> usize {
        self.kinds.len()
    }

    #[inline]
    pub fn neighbours(&self, vertex: u32) -> &[u32] {
        self.neighbours.get(vertex as usize)
    }

    /// Whether a permutation of the vertices keeps every kind and every edge.
    pub fn is_symmetry(&self, images: &[u32], meter: &mut Meter) -> Result<bool, Halted> {
        meter.busy(images.len())?;
        // Per vertex, the last one whose image it was seen to be next to.
        let mut marked_by = vec![u32::MAX; images.len()];
        for (from, &to) in (0..).zip(images).filter(|&(from, &to)| from != to) {
            let neighbours = self.neighbours(from);
            let wanted = self.neighbours(to);
            meter.busy(5 + neighbours.len())?;
            for &vertex in wanted {
                marked_by[vertex as usize] = from;
            }
            if self.kinds[from as usize] != self.kinds[to as usize]
                || neighbours.len() != wanted.len()
                || neighbours
                    .iter()
                    .any(|&vertex| marked_by[images[vertex as usize] as usize] != from)
            {
                return Ok(false);
            }
        }
        Ok(true)
    }
}
