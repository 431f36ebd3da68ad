//! Any set of options, with the items that it violates and a penalty for those.
//!
//! An item that is d uses outside its bounds has the penalty d(d + 1)/2, times its *urgency*. The
//! square spreads the errors thinly, which leaves more flips that mend one. For a secondary item
//! that is the number of pairs of its options, so the pairs that agree in a colour are taken off.
//!
//! The penalty is a float, and only guides the search. Whether an item is violated is exact.

use foldhash::HashMap;

use super::indexed_set::IndexedSet;
use crate::cover::model::{Bounds, Lists, Matrix, PLAIN};
use crate::runtime::{Halted, Meter};

const WORK_PER_UPDATE: usize = 12;
/// A step raises the urgency of at most this many items, so that it stays short while most are violated.
const MOST_RAISED: usize = 64;

/// An entry with a weight other than 1.
#[derive(Clone, Copy, Default)]
struct Weighted {
    item: u32,
    weight: u32,
}

/// An entry with a colour.
#[derive(Clone, Copy, Default)]
struct Coloured {
    item: u32,
    /// The number of this pair of an item and a colour.
    pair: u32,
}

struct Item {
    bounds: Bounds,
    /// The inverse of the mean weight of its entries, which turns a sum of weights into uses.
    scale: f32,
    urgency: f32,
    /// The sum of the weights of its taken options.
    sum: u64,
    /// The pairs of its taken options that agree in a colour.
    agreeing: u64,
    taken: Vec<u32>,
}

pub(super) struct Assignment {
    /// For each option, its items of weight 1, with or without a colour.
    plain: Lists<u32>,
    weighted: Lists<Weighted>,
    coloured: Lists<Coloured>,
    options_of: Lists<u32>,
    usable: Vec<u32>,
    items: Vec<Item>,
    /// For each item, the change of its penalty by one more use, and by one use fewer.
    changes: Vec<[f32; 2]>,
    /// For each pair of an item and a colour, the taken options that have it.
    uses_of_pair: Vec<u32>,
    taken: IndexedSet,
    violated: IndexedSet,
    /// The place among the violated items at which the urgency is raised next.
    next_raised: usize,
    work: usize,
}

impl Item {
    fn penalty(&self, sum: i64) -> f32 {
        let short = i64::from(self.bounds.least) - sum;
        let over = sum - i64::from(self.bounds.most);
        let distance = short.max(over).max(0) as f32 * self.scale;
        distance * (distance + 1.0) / 2.0
    }

    fn change_by(&self, weight: i64) -> f32 {
        let sum = self.sum as i64;
        self.urgency * (self.penalty(sum + weight) - self.penalty(sum))
    }

    fn is_short(&self) -> bool {
        self.sum < u64::from(self.bounds.least)
    }

    fn is_violated(&self) -> bool {
        let is_one_colour = self.agreeing > 0 && 2 * self.agreeing == self.sum * (self.sum - 1);
        self.is_short() || (self.sum > u64::from(self.bounds.most) && !is_one_colour)
    }
}

impl Assignment {
    /// The empty set.
    pub fn new(matrix: &Matrix, meter: &mut Meter) -> Result<Self, Halted> {
        let usable =
            (0..matrix.options() as u32).filter(|&option| matrix.is_usable(option as usize));
        let usable = Vec::from_iter(usable);
        let options_of = Lists::grouped(matrix.items, meter, || {
            usable.iter().flat_map(|&option| {
                matrix.items_of(option as usize).iter().map(move |&item| (item as usize, option))
            })
        })?;
        let mut assignment = Self {
            plain: Lists::default(),
            weighted: Lists::default(),
            coloured: Lists::default(),
            options_of,
            usable,
            items: Vec::with_capacity(matrix.items),
            changes: vec![[0.0; 2]; matrix.items],
            uses_of_pair: Vec::new(),
            taken: IndexedSet::new(matrix.options()),
            violated: IndexedSet::new(matrix.items),
            next_raised: 0,
            work: 0,
        };
        let extra_weights = assignment.add_entries(matrix, meter)?;
        for (item, extra_weight) in extra_weights.into_iter().enumerate() {
            let entries = assignment.options_of.get(item).len().max(1) as f32;
            assignment.items.push(Item {
                bounds: matrix.bounds(item),
                scale: entries / (entries + extra_weight as f32),
                urgency: 1.0,
                sum: 0,
                agreeing: 0,
                taken: Vec::new(),
            });
            assignment.update(item as u32);
        }
        Ok(assignment)
    }

    /// Returns for each item by how much the sum of its weights passes its number of entries.
    fn add_entries(&mut self, matrix: &Matrix, meter: &mut Meter) -> Result<Vec<u64>, Halted> {
        let mut extra_weights = vec![0; matrix.items];
        let mut pairs = HashMap::default();
        for option in 0..matrix.options() {
            meter.busy(6 + 6 * matrix.items_of(option).len())?;
            for (item, weight) in matrix.weights_of(option) {
                if weight == 1 {
                    self.plain.push(item);
                } else {
                    self.weighted.push(Weighted { item, weight });
                    extra_weights[item as usize] += u64::from(weight - 1);
                }
            }
            for (item, colour) in matrix.entries_of(option).filter(|&(_, colour)| colour != PLAIN) {
                let fresh = pairs.len() as u32;
                let pair = *pairs.entry((item, colour)).or_insert(fresh);
                self.coloured.push(Coloured { item, pair });
            }
            self.plain.end_list();
            self.weighted.end_list();
            self.coloured.end_list();
        }
        self.uses_of_pair = vec![0; pairs.len()];
        Ok(extra_weights)
    }

    /// The options that have a primary item. No other may be flipped.
    pub fn usable(&self) -> &[u32] {
        &self.usable
    }

    pub fn taken(&self) -> &[u32] {
        self.taken.members()
    }

    pub fn is_taken(&self, option: u32) -> bool {
        self.taken.contains(option)
    }

    /// The set is a cover if there are none.
    pub fn violated(&self) -> &[u32] {
        self.violated.members()
    }

    pub fn is_short(&self, item: u32) -> bool {
        self.items[item as usize].is_short()
    }

    /// Options among which are all whose flip would bring a violated item nearer to its bounds.
    pub fn repairs_of(&self, item: u32) -> &[u32] {
        let state = &self.items[item as usize];
        if state.is_short() { self.options_of.get(item as usize) } else { &state.taken }
    }

    /// By how much a flip of the option would change the penalty.
    #[inline]
    pub fn change(&self, option: u32) -> f32 {
        let is_drop = self.is_taken(option);
        let option = option as usize;
        let mut change = 0.0;
        for &item in self.plain.get(option) {
            change += self.changes[item as usize][usize::from(is_drop)];
        }
        for &Weighted { item, weight } in self.weighted.get(option) {
            let weight = if is_drop { -i64::from(weight) } else { i64::from(weight) };
            change += self.items[item as usize].change_by(weight);
        }
        for &Coloured { item, pair } in self.coloured.get(option) {
            let uses = self.uses_of_pair[pair as usize] as f32;
            let agreeing_gained = if is_drop { 1.0 - uses } else { uses };
            change -= self.items[item as usize].urgency * agreeing_gained;
        }
        change
    }

    /// The work of [`change`](Self::change).
    #[inline]
    pub fn work_of_change(&self, option: u32) -> usize {
        let option = option as usize;
        let others = 4 * self.weighted.get(option).len() + 2 * self.coloured.get(option).len();
        8 + self.plain.get(option).len() + others
    }

    pub fn flip(&mut self, option: u32) {
        let is_drop = self.is_taken(option);
        self.taken.set(option, !is_drop);
        for &Coloured { item, pair } in self.coloured.get(option as usize) {
            let uses = &mut self.uses_of_pair[pair as usize];
            let agreeing = &mut self.items[item as usize].agreeing;
            if is_drop {
                *uses -= 1;
                *agreeing -= u64::from(*uses);
            } else {
                *agreeing += u64::from(*uses);
                *uses += 1;
            }
        }
        for place in 0..self.plain.get(option as usize).len() {
            let item = self.plain.get(option as usize)[place];
            self.flip_entry(option, Weighted { item, weight: 1 });
        }
        for place in 0..self.weighted.get(option as usize).len() {
            self.flip_entry(option, self.weighted.get(option as usize)[place]);
        }
    }

    /// Brings an item up to date with an option of it that has just been flipped.
    fn flip_entry(&mut self, option: u32, Weighted { item, weight }: Weighted) {
        let state = &mut self.items[item as usize];
        if self.taken.contains(option) {
            state.sum += u64::from(weight);
            state.taken.push(option);
        } else {
            state.sum -= u64::from(weight);
            let place = state.taken.iter().position(|&taken| taken == option);
            let place = place.expect("the option was taken");
            state.taken.swap_remove(place);
            self.work += place / 2;
        }
        self.work += WORK_PER_UPDATE;
        self.update(item);
    }

    /// Makes the violated items more urgent.
    pub fn raise_urgency(&mut self) {
        let count = self.violated().len();
        for _ in 0..count.min(MOST_RAISED) {
            self.next_raised += 1;
            if self.next_raised >= count {
                self.next_raised = 0;
            }
            let item = self.violated()[self.next_raised];
            self.items[item as usize].urgency += 1.0;
            self.update(item);
        }
    }

    pub fn reset_urgency(&mut self) {
        for item in 0..self.items.len() {
            self.items[item].urgency = 1.0;
            self.update(item as u32);
        }
    }

    /// The work of the changes since the last call.
    pub fn take_work(&mut self) -> usize {
        std::mem::take(&mut self.work)
    }

    fn update(&mut self, item: u32) {
        let state = &self.items[item as usize];
        self.changes[item as usize] = [state.change_by(1), state.change_by(-1)];
        self.violated.set(item, state.is_violated());
        self.work += WORK_PER_UPDATE;
    }
}
