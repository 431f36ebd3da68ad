//! What a propagator reads and never changes.

use std::num::NonZeroU32;

use foldhash::HashMap;

use super::weighted::WeightedItems;
use crate::cover::model::{Bounds, Lists, Matrix, PLAIN};
use crate::runtime::{Halted, Meter};

/// The problem with its primary items in a given order, and each usable option at a *place* that
/// follows from its first item. Options that conflict then tend to share a word of a bitset.
pub(crate) struct Tables {
    pub(super) primaries: usize,
    /// Per item, the bounds on its number of options. A weighted item has none.
    pub(super) bounds: Vec<Bounds>,
    pub(super) weighted: WeightedItems,
    /// The option at each place.
    pub(super) numbers: Vec<u32>,
    /// The place of each option, or `u32::MAX` for an unusable one.
    pub(super) places: Vec<u32>,
    /// Per place, the option's primary items.
    pub(super) primaries_of: Lists<u32>,
    /// Per place, the option's secondary items. One with a colour comes with the number of the set of
    /// the options that agree.
    pub(super) secondaries_of: Lists<(u32, Option<NonZeroU32>)>,
    /// The places of each item, and then of each item in each of its colours, as the words of a
    /// bitset that are not 0.
    pub(super) sets: Lists<(u32, u64)>,
}

impl Tables {
    /// `order` has each primary item once.
    pub fn new(
        matrix: &Matrix,
        order: impl Iterator<Item = usize>,
        meter: &mut Meter,
    ) -> Result<Self, Halted> {
        let mut ranks = Vec::from_iter(0..matrix.items as u32);
        let mut bounds = vec![Bounds::ONCE; matrix.items];
        for (rank, item) in order.enumerate() {
            ranks[item] = rank as u32;
            bounds[rank] = matrix.bounds(item);
        }
        let has_misfits = matrix.has_misfits();
        let by_first_item = Lists::grouped(matrix.primaries, meter, || {
            (0..matrix.options()).filter_map(|option| {
                let first = matrix.primaries_of(option).map(|item| ranks[item]).min()?;
                (!has_misfits || matrix.fits(option)).then_some((first as usize, option as u32))
            })
        })?;
        let weighted = WeightedItems::new(matrix, &ranks, by_first_item.values(), meter)?;
        for item in weighted.items() {
            bounds[item] = Bounds { least: 0, most: u32::MAX };
        }
        let mut tables = Self {
            primaries: matrix.primaries,
            bounds,
            weighted,
            numbers: by_first_item.values().to_vec(),
            places: vec![u32::MAX; matrix.options()],
            primaries_of: Lists::default(),
            secondaries_of: Lists::default(),
            sets: Lists::default(),
        };
        let mut colour_sets = HashMap::default();
        for (place, &option) in by_first_item.values().iter().enumerate() {
            meter.busy(4 * matrix.items_of(option as usize).len())?;
            tables.places[option as usize] = place as u32;
            for (item, colour) in matrix.entries_of(option as usize) {
                if (item as usize) < matrix.primaries {
                    tables.primaries_of.push(ranks[item as usize]);
                    continue;
                }
                let mut same_colour = None;
                if colour != PLAIN {
                    let fresh = (matrix.items + colour_sets.len()) as u32;
                    let set = *colour_sets.entry((item, colour)).or_insert(fresh);
                    same_colour = NonZeroU32::new(set);
                }
                tables.secondaries_of.push((item, same_colour));
            }
            tables.primaries_of.end_list();
            tables.secondaries_of.end_list();
        }
        tables.sets = tables.make_sets(matrix.items + colour_sets.len(), meter)?;
        Ok(tables)
    }

    pub fn primaries(&self) -> usize {
        self.primaries
    }

    pub fn bounds(&self, item: usize) -> Bounds {
        self.weighted.bounds(item).unwrap_or(self.bounds[item])
    }

    /// The words of a set of options.
    pub fn words(&self) -> usize {
        self.numbers.len().div_ceil(64)
    }

    fn make_sets(&self, count: usize, meter: &mut Meter) -> Result<Lists<(u32, u64)>, Halted> {
        let places = Lists::grouped(count, meter, || {
            (0..self.numbers.len()).flat_map(|place| {
                let secondary =
                    self.secondaries_of.get(place).iter().flat_map(|&(item, colour)| {
                        std::iter::once(item).chain(colour.map(NonZeroU32::get))
                    });
                let sets = self.primaries_of.get(place).iter().copied().chain(secondary);
                sets.map(move |set| (set as usize, place as u32))
            })
        })?;
        let mut sets = Lists::default();
        for set in 0..count {
            meter.busy(1 + 2 * places.get(set).len())?;
            for run in places.get(set).chunk_by(|a, b| a / 64 == b / 64) {
                let mask = run.iter().fold(0, |mask, place| mask | 1 << (place % 64));
                sets.push((run[0] / 64, mask));
            }
            sets.end_list();
        }
        Ok(sets)
    }
}
