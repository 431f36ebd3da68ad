//! Finds the options of a stage that agree with a colour, without trying each.
//!
//! An item with n colours leads to n keys. If each of them tried all the options of a later stage,
//! most of which give the item another colour, the count would take quadratic time.

use foldhash::HashMap;

use super::order::Order;
use crate::cover::model::{Matrix, PLAIN};
use crate::runtime::{Halted, Meter};

/// An index is made only if it leaves at most this part of the stage's options for any colour.
const PART_LEFT: usize = 8;
/// Fewer options are tried sooner than looked up.
const LEAST_OPTIONS: usize = 128;

/// The places of one stage's options, by the colour that they give one item.
pub(super) struct ColourIndex {
    pub item: usize,
    /// Each colour with a place, ascending.
    coloured: Vec<(u32, u32)>,
    /// The places of the options that give the item no colour, ascending.
    others: Vec<u32>,
    end: usize,
}

impl ColourIndex {
    /// An index by the item whose colour rules out the most, if any is worth it.
    pub fn of_stage(
        matrix: &Matrix,
        order: &Order,
        stage: usize,
        meter: &mut Meter,
    ) -> Result<Option<Self>, Halted> {
        let places = order.stage(stage);
        if !matrix.has_colours() || places.len() < LEAST_OPTIONS {
            return Ok(None);
        }
        let mut uses: HashMap<u32, Vec<(u32, u32)>> = HashMap::default();
        for place in places.clone() {
            let option = order.options[place] as usize;
            meter.busy(2 * matrix.items_of(option).len())?;
            for (item, colour) in matrix.entries_of(option) {
                let span = order.spans[item as usize];
                let may_have_colour = span.is_some_and(|span| (span.first as usize) < stage);
                if colour != PLAIN && may_have_colour {
                    uses.entry(item).or_default().push((colour, place as u32));
                }
            }
        }
        let mut candidates = Vec::new();
        for (item, mut coloured) in uses {
            coloured.sort_unstable();
            let commonest = coloured.chunk_by(|a, b| a.0 == b.0).map(<[_]>::len).max();
            let most_left = places.len() - coloured.len() + commonest.unwrap_or(0);
            if most_left <= places.len() / PART_LEFT {
                candidates.push((most_left, item, coloured));
            }
        }
        let Some((_, item, coloured)) = candidates.into_iter().min() else { return Ok(None) };

        let lacks_colour = |&place: &usize| {
            let mut entries = matrix.entries_of(order.options[place] as usize);
            !entries.any(|(other, colour)| other == item && colour != PLAIN)
        };
        let end = places.end;
        let others = places.filter(lacks_colour).map(|place| place as u32).collect();
        Ok(Some(Self { item: item as usize, coloured, others, end }))
    }

    /// The first place from `from` on whose option gives the item this colour or none, or else the
    /// end of the stage.
    pub fn next_place(&self, colour: u32, from: usize) -> usize {
        let mut next = self.end;
        let at = self.coloured.partition_point(|&entry| entry < (colour, from as u32));
        if let Some(&(found, place)) = self.coloured.get(at)
            && found == colour
        {
            next = place as usize;
        }
        let at = self.others.partition_point(|&place| (place as usize) < from);
        if let Some(&place) = self.others.get(at) {
            next = next.min(place as usize);
        }
        next
    }
}
