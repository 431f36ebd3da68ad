//! A problem as engines see it: numbers only, in flat arrays.

use std::ops::Range;

use crate::runtime::{Halted, Meter};

/// The colour of an entry that has none.
pub(crate) const PLAIN: u32 = 0;

/// How often a primary item must be covered.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Bounds {
    pub least: u32,
    pub most: u32,
}

impl Bounds {
    pub const ONCE: Self = Self { least: 1, most: 1 };
    pub const AT_LEAST_ONCE: Self = Self { least: 1, most: u32::MAX };
}

/// An option's use of an item.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Entry {
    pub item: u32,
    pub colour: u32,
    /// How many times it counts towards the item.
    pub weight: u32,
}

/// The dimensions of a matrix, or bounds on them.
#[derive(Clone, Copy)]
pub(crate) struct Size {
    pub primaries: usize,
    pub items: usize,
    pub options: usize,
    pub entries: usize,
    /// A bound on the number of different pairs of an item and a colour.
    pub colour_pairs: usize,
    /// The binary digits of each item's largest weight, added up over the items that have weights.
    pub weight_digits: usize,
}

impl Size {
    pub fn has_weights(self) -> bool {
        self.weight_digits > 0
    }

    /// The bytes of tables that take so many for each entry, option and item.
    pub fn bytes(self, per_entry: usize, per_option: usize, per_item: usize) -> usize {
        let entries = self.entries.saturating_mul(per_entry);
        let options = self.options.saturating_mul(per_option);
        let items = self.items.saturating_mul(per_item);
        entries.saturating_add(options).saturating_add(items)
    }
}

/// Items are numbered from 0, the primary ones first. No option names an item twice, and an
/// option without a primary item is in no cover.
#[derive(Clone, Debug)]
pub(crate) struct Matrix {
    pub primaries: usize,
    pub items: usize,
    /// Where each option starts in `entries`, and then where the last one ends.
    starts: Vec<u32>,
    entries: Vec<u32>,
    // These four stop after their last unusual value, so that plain problems pay nothing.
    colours: Vec<u32>,
    /// How many times each entry counts towards its item. Only a primary item has another than 1.
    weights: Vec<u32>,

    bounds: Vec<Bounds>,
    costs: Vec<u64>,
}

impl Matrix {
    pub fn new(primaries: usize, secondaries: usize) -> Self {
        Self {
            primaries,
            items: primaries + secondaries,
            starts: vec![0],
            entries: Vec::new(),
            colours: Vec::new(),
            weights: Vec::new(),

            bounds: Vec::new(),
            costs: Vec::new(),
        }
    }

    /// A matrix without options that has these items, and further primary items after the present
    /// ones.
    pub fn without_options(&self, more_primaries: usize) -> Self {
        let fresh = Self::new(self.primaries + more_primaries, self.items - self.primaries);
        Self { bounds: self.bounds.clone(), ..fresh }
    }

    /// The number that an item has in the result of [`without_options`](Self::without_options).
    pub fn moved_past(&self, item: u32, more_primaries: u32) -> u32 {
        if (item as usize) < self.primaries { item } else { item + more_primaries }
    }

    pub fn reserve(&mut self, options: usize, entries: usize) {
        self.starts.reserve(options);
        self.entries.reserve(entries);
    }

    /// Adds a primary item with these bounds, or else a secondary one, and returns its number. If a
    /// primary item follows a secondary one, the items must be [renumbered](Self::renumber).
    pub fn add_item(&mut self, bounds: Option<Bounds>) -> u32 {
        if let Some(bounds) = bounds {
            self.set_bounds(self.primaries, bounds);
            self.primaries += 1;
        }
        self.items += 1;
        self.items as u32 - 1
    }

    pub fn set_bounds(&mut self, item: usize, bounds: Bounds) {
        set_sparse(&mut self.bounds, item, bounds, Bounds::ONCE);
    }

    /// Adds an entry to the option being written.
    #[inline]
    pub fn push(&mut self, item: u32, colour: u32) {
        debug_assert!((item as usize) < self.items);
        set_sparse(&mut self.colours, self.entries.len(), colour, PLAIN);
        self.entries.push(item);
    }

    /// Adds an entry that counts `weight` times, at least once, towards a primary item.
    #[inline]
    pub fn push_weighted(&mut self, item: u32, weight: u32) {
        debug_assert!(weight > 0);
        set_sparse(&mut self.weights, self.entries.len(), weight, 1);
        self.entries.push(item);
    }

    /// Adds an entry of another matrix to the option being written, with a new number for its item.
    #[inline]
    pub fn push_as(&mut self, item: u32, entry: Entry) {
        set_sparse(&mut self.weights, self.entries.len(), entry.weight, 1);
        self.push(item, entry.colour);
    }

    /// Adds entries without colours to the option being written.
    #[inline]
    pub fn extend(&mut self, items: impl Iterator<Item = u32>) {
        self.entries.extend(items);
    }

    /// Ends the option being written.
    #[inline]
    pub fn end_option(&mut self, cost: u64) {
        set_sparse(&mut self.costs, self.starts.len() - 1, cost, 0);
        self.starts.push(self.entries.len() as u32);
    }

    pub fn set_cost(&mut self, option: usize, cost: u64) {
        match self.costs.get_mut(option) {
            Some(stored) => *stored = cost,
            None => set_sparse(&mut self.costs, option, cost, 0),
        }
    }

    /// Gives item `i` the number `numbers[i]` in every option.
    pub fn renumber(&mut self, numbers: &[u32]) {
        for item in &mut self.entries {
            *item = numbers[*item as usize];
        }
    }

    /// A copy in which each coloured entry has the colour that `paint` makes of its item and colour.
    pub fn recoloured(
        &self,
        meter: &mut Meter,
        mut paint: impl FnMut(u32, u32) -> u32,
    ) -> Result<Self, Halted> {
        meter.busy(self.entry_count())?;
        let mut copy = self.clone();
        for (colour, &item) in copy.colours.iter_mut().zip(&self.entries) {
            meter.busy(1)?;
            if *colour != PLAIN {
                *colour = paint(item, *colour);
            }
        }
        Ok(copy)
    }

    /// What the memory of a search depends on.
    pub fn size(&self) -> Size {
        let mut weight_digits = 0;
        if self.has_weights() {
            let heaviest = self.heaviest_weights().into_iter().filter(|&weight| weight > 1);
            weight_digits = heaviest.map(|weight| weight.ilog2() as usize + 1).sum();
        }
        let colours = self.colours.iter().max().map_or(0, |&last| last as usize);
        Size {
            primaries: self.primaries,
            items: self.items,
            options: self.options(),
            entries: self.entry_count(),
            colour_pairs: colours
                .saturating_mul(self.items - self.primaries)
                .min(self.colours.len()),
            weight_digits,
        }
    }

    pub fn options(&self) -> usize {
        self.starts.len() - 1
    }

    /// The ones in the matrix: each item of each option.
    pub fn entry_count(&self) -> usize {
        self.entries.len()
    }

    #[inline]
    fn span(&self, option: usize) -> Range<usize> {
        self.starts[option] as usize..self.starts[option + 1] as usize
    }

    #[inline]
    pub fn items_of(&self, option: usize) -> &[u32] {
        &self.entries[self.span(option)]
    }

    /// The items of an option, each with its colour.
    #[inline]
    pub fn entries_of(&self, option: usize) -> impl Iterator<Item = (u32, u32)> + Clone {
        let colour = |entry: usize| self.colours.get(entry).copied().unwrap_or(PLAIN);
        self.span(option).map(move |entry| (self.entries[entry], colour(entry)))
    }

    /// The items of an option, each with how many times the option counts towards it.
    #[inline]
    pub fn weights_of(&self, option: usize) -> impl Iterator<Item = (u32, u32)> + Clone {
        let weight = |entry: usize| self.weights.get(entry).copied().unwrap_or(1);
        self.span(option).map(move |entry| (self.entries[entry], weight(entry)))
    }

    /// The items of an option, each with its colour and its weight.
    #[inline]
    pub fn full_entries_of(&self, option: usize) -> impl Iterator<Item = Entry> + Clone {
        let pairs = self.entries_of(option).zip(self.weights_of(option));
        pairs.map(|((item, colour), (_, weight))| Entry { item, colour, weight })
    }

    #[inline]
    pub fn primaries_of(&self, option: usize) -> impl Iterator<Item = usize> + Clone {
        let items = self.items_of(option).iter().map(|&item| item as usize);
        items.filter(|&item| item < self.primaries)
    }

    /// Whether the option has a primary item, without which it is never chosen.
    #[inline]
    pub fn is_usable(&self, option: usize) -> bool {
        self.primaries_of(option).next().is_some()
    }

    /// Whether the option by itself stays within the upper bound of each of its items.
    pub fn fits(&self, option: usize) -> bool {
        self.weights_of(option).all(|(item, weight)| weight <= self.bounds(item as usize).most)
    }

    /// Whether some item has an upper bound of 0, or some option does not [fit](Self::fits).
    pub fn has_misfits(&self) -> bool {
        self.bounds.iter().any(|bounds| bounds.most == 0)
            || (self.has_weights() && !(0..self.options()).all(|option| self.fits(option)))
    }

    /// For each primary item, the sum of its weights.
    pub fn total_weights(&self) -> Vec<u64> {
        let mut totals = vec![0; self.primaries];
        for (item, weight) in (0..self.options()).flat_map(|option| self.weights_of(option)) {
            if let Some(total) = totals.get_mut(item as usize) {
                *total += u64::from(weight);
            }
        }
        totals
    }

    /// For each primary item, the largest of its weights, or 1 if it has none.
    pub fn heaviest_weights(&self) -> Vec<u32> {
        let mut heaviest = vec![1; self.primaries];
        for (&item, &weight) in self.entries.iter().zip(&self.weights) {
            if weight > 1 {
                heaviest[item as usize] = weight.max(heaviest[item as usize]);
            }
        }
        heaviest
    }

    #[inline]
    pub fn bounds(&self, item: usize) -> Bounds {
        self.bounds.get(item).copied().unwrap_or(Bounds::ONCE)
    }

    #[inline]
    pub fn cost(&self, option: usize) -> u64 {
        self.costs.get(option).copied().unwrap_or(0)
    }

    pub fn cost_of(&self, options: &[u32]) -> u128 {
        options.iter().map(|&option| u128::from(self.cost(option as usize))).sum()
    }

    /// Each option of a cover has a primary item, so a cover has no more than those items' bounds
    /// allow.
    pub fn most_options_in_a_cover(&self) -> usize {
        let most = (0..self.primaries).map(|item| self.bounds(item).most as usize);
        most.fold(0, usize::saturating_add).min(self.options())
    }

    pub fn has_colours(&self) -> bool {
        !self.colours.is_empty()
    }

    pub fn has_weights(&self) -> bool {
        !self.weights.is_empty()
    }

    pub fn has_bounds(&self) -> bool {
        !self.bounds.is_empty()
    }
}

/// Sets a value in a vector that stops after its last unusual value. A `usual` value is not written.
#[inline]
fn set_sparse<T: Copy + PartialEq>(values: &mut Vec<T>, index: usize, value: T, usual: T) {
    if value != usual {
        if values.len() <= index {
            values.resize(index + 1, usual);
        }
        values[index] = value;
    }
}
