//! The options that use each item with colours, in groups whose members exclude each other.
//!
//! The options of a group give the item one colour, and share an *owner*: an item that a cover has at
//! most once.

use crate::cover::model::{Lists, Matrix, OptionIndex, PLAIN};
use crate::runtime::{Halted, Meter};

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct ColouredUse {
    pub colour: u32,
    /// An item; or, for an option that has no such item, a number of its own.
    pub owner: usize,
    pub option: u32,
}

#[derive(Default)]
pub(super) struct ColourGroups {
    /// Per item with colours, its uses in order, so that each group is a run.
    uses: Lists<ColouredUse>,
    items: usize,
}

impl ColourGroups {
    pub fn new(matrix: &Matrix, meter: &mut Meter) -> Result<Self, Halted> {
        let mut groups = Self::default();
        if !matrix.has_colours() {
            return Ok(groups);
        }
        let index = OptionIndex::new(matrix, meter)?;
        let is_plain = Vec::from_iter(
            (0..matrix.items).map(|item| index.uses_of(item).all(|(_, colour)| colour == PLAIN)),
        );
        // Each option goes with its exclusive item that has the fewest options.
        let owners = Vec::from_iter((0..matrix.options()).map(|option| {
            let items = matrix.items_of(option).iter().map(|&item| item as usize);
            let exclusive = items.filter(|&item| is_plain[item] && matrix.bounds(item).most == 1);
            let scarcest = exclusive.min_by_key(|&item| index.options_of(item).len());
            scarcest.unwrap_or(matrix.items + option)
        }));
        for item in (0..matrix.items).filter(|&item| !is_plain[item]) {
            meter.busy(30 * index.options_of(item).len())?;
            let mut uses = Vec::from_iter(index.uses_of(item).map(|(option, colour)| {
                // An option that gives the item no colour excludes all others.
                let owner = if colour == PLAIN { item } else { owners[option] };
                ColouredUse { colour, owner, option: option as u32 }
            }));
            uses.sort_unstable();
            for used in uses {
                groups.uses.push(used);
            }
            groups.uses.end_list();
            groups.items += 1;
        }
        Ok(groups)
    }

    pub fn is_empty(&self) -> bool {
        self.items == 0
    }

    /// The uses of each item in turn.
    pub fn by_item(&self) -> impl Iterator<Item = &[ColouredUse]> {
        (0..self.items).map(|item| self.uses.get(item))
    }
}
