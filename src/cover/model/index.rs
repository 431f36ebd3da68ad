//! The options of each item.

use std::ops::Range;

use super::matrix::{Matrix, PLAIN};
use crate::runtime::{Halted, Meter};

pub(crate) struct OptionIndex {
    /// Where each item starts in `options`, and then where the last one ends.
    starts: Vec<u32>,
    options: Vec<u32>,
    /// The colour of each entry of `options`, or empty if there are no colours.
    colours: Vec<u32>,
    /// The largest weight of each primary item, or empty if there are no weights.
    heaviest: Vec<u32>,
}

impl OptionIndex {
    pub fn new(matrix: &Matrix, meter: &mut Meter) -> Result<Self, Halted> {
        let mut starts = vec![0; matrix.items + 1];
        for option in 0..matrix.options() {
            meter.busy(matrix.items_of(option).len())?;
            for &item in matrix.items_of(option) {
                starts[item as usize] += 1;
            }
        }
        for item in 1..starts.len() {
            starts[item] += starts[item - 1];
        }
        // Each start is at the end of its item, and moves back as the options are filled in.
        let mut options = vec![0; matrix.entry_count()];
        let mut colours = vec![PLAIN; if matrix.has_colours() { options.len() } else { 0 }];
        for option in (0..matrix.options()).rev() {
            meter.busy(matrix.items_of(option).len())?;
            for (item, colour) in matrix.entries_of(option) {
                starts[item as usize] -= 1;
                let place = starts[item as usize] as usize;
                options[place] = option as u32;
                if colour != PLAIN {
                    colours[place] = colour;
                }
            }
        }
        let heaviest = if matrix.has_weights() { matrix.heaviest_weights() } else { Vec::new() };
        Ok(Self { starts, options, colours, heaviest })
    }

    #[inline]
    fn span(&self, item: usize) -> Range<usize> {
        self.starts[item] as usize..self.starts[item + 1] as usize
    }

    /// The options of an item, ascending.
    #[inline]
    pub fn options_of(&self, item: usize) -> &[u32] {
        &self.options[self.span(item)]
    }

    /// It takes at least this many of an item's options to count `times` towards it.
    pub fn options_needed(&self, item: usize, times: u32) -> u32 {
        self.heaviest.get(item).map_or(times, |&heaviest| times.div_ceil(heaviest))
    }

    /// The options of an item, ascending, each with the colour that it gives the item.
    pub fn uses_of(&self, item: usize) -> impl Iterator<Item = (usize, u32)> {
        let colour = |place: usize| self.colours.get(place).copied().unwrap_or(PLAIN);
        self.span(item).map(move |place| (self.options[place] as usize, colour(place)))
    }
}
