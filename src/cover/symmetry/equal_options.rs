//! Merges equal options, so that no search has to deal with the symmetries that only exchange them.
//!
//! Up to those symmetries, all that matters is how many options a cover takes from each *set* of equal
//! ones. The merged matrix has an option for each such number, with its weights multiplied by it, and a
//! secondary item that lets a cover have only one of them.

use std::ops::Range;

use foldhash::fast::RandomState;
use indexmap::IndexSet;
use num_bigint::BigUint;
use num_integer::binomial;

use super::detect::find_all;
use super::digest::scramble;
use super::group::{OptionGroup, marks};
use super::permutation::Permutation;
use crate::cover::model::{Entry, Lists, Matrix, PLAIN};
use crate::cover::work::unit::Unit;
use crate::runtime::{Halted, Meter};

const WORK_PER_ENTRY: usize = 12;

/// The options of a matrix in sets of equal ones. A unit treats all options of a set alike.
pub(super) struct EqualOptions {
    sets: Lists<u32>,
    count: usize,
    /// Which sets the unit forces and forbids.
    unit: Unit,
}

/// What an option of the merged matrix stands for.
struct Choice {
    set: usize,
    /// The places in the set of the options that a listed cover has for it.
    taken: Range<usize>,
    /// Whether any other options of the set would do as well.
    is_free: bool,
}

/// The way back from a merged matrix.
pub(super) struct Merged {
    sets: Lists<u32>,
    choices: Vec<Choice>,
}

impl EqualOptions {
    /// `None` if all options differ.
    pub fn find(matrix: &Matrix, unit: &Unit, meter: &mut Meter) -> Result<Option<Self>, Halted> {
        if !may_have_equal_options(matrix, meter)? {
            return Ok(None);
        }
        let mut keys = IndexSet::<_, RandomState>::default();
        let mut set_of = Vec::with_capacity(matrix.options());
        for (option, mark) in marks(matrix.options(), unit).into_iter().enumerate() {
            meter.busy(WORK_PER_ENTRY * (1 + matrix.items_of(option).len()))?;
            set_of.push(keys.insert_full((mark, sorted_entries(matrix, option))).0);
        }
        let count = keys.len();
        if count == matrix.options() {
            return Ok(None);
        }
        let sets_of = |options: &[u32]| {
            let mut sets = Vec::from_iter(options.iter().map(|&at| set_of[at as usize] as u32));
            sets.sort_unstable();
            sets.dedup();
            sets
        };
        let forced = sets_of(&unit.forced);
        let forbidden = sets_of(&unit.forbidden);
        let sets = Lists::grouped(count, meter, || set_of.iter().copied().zip(0..))?;
        Ok(Some(Self { sets, count, unit: Unit { forced, forbidden, ..Unit::default() } }))
    }

    pub fn first_of(&self, set: u32) -> u32 {
        self.sets.get(set as usize)[0]
    }

    /// What the symmetries of the matrix do to the sets.
    pub fn group(
        &self,
        matrix: &Matrix,
        room: usize,
        meter: &mut Meter,
    ) -> Result<OptionGroup, Halted> {
        let mut firsts = matrix.without_options(0);
        for set in 0..self.count {
            push_times(&mut firsts, matrix, self.first_of(set as u32), 1, meter)?;
            firsts.end_option(0);
        }
        find_all(&firsts, &self.unit, &|set| self.sets.get(set).len() as u64, room, meter)
    }

    /// How many symmetries only exchange equal options.
    pub fn exchanges(&self, meter: &mut Meter) -> Result<BigUint, Halted> {
        let mut product = BigUint::from(1u8);
        for factor in (0..self.count).flat_map(|set| 2..=self.sets.get(set).len()) {
            meter.busy(product.bits() as usize / 32)?;
            product *= factor;
        }
        Ok(product)
    }

    /// The merged matrix with the unit written into it, and what a group of the sets does to that.
    pub fn merge(
        self,
        matrix: &Matrix,
        of_sets: &OptionGroup,
        meter: &mut Meter,
    ) -> Result<(Matrix, OptionGroup, Merged), Halted> {
        let mut merged = matrix.without_options(0);
        let mut unit = Unit::default();
        let mut choices = Vec::new();
        let mut starts = Vec::new();
        for set in 0..self.count {
            let start = choices.len() as u32;
            let option = self.first_of(set as u32);
            let copies = self.sets.get(set).len();
            let is_forced = self.unit.forced.binary_search(&(set as u32)).is_ok();
            let count =
                if is_forced { copies } else { most_copies(matrix, option).clamp(1, copies) };
            let mut at_most_one = None;
            if count > 1 && !is_forced {
                let no_bounds = None;
                at_most_one = Some(merged.add_item(no_bounds));
            }
            for last in 0..count {
                let taken = if is_forced { last..last + 1 } else { 0..last + 1 };
                push_times(&mut merged, matrix, option, taken.len() as u32, meter)?;
                merged.extend(at_most_one.into_iter());
                merged.end_option(0);
                choices.push(Choice { set, taken, is_free: !is_forced });
            }
            if is_forced {
                unit.forced.extend(start..choices.len() as u32);
            }
            if self.unit.forbidden.binary_search(&(set as u32)).is_ok() {
                unit.forbidden.extend(start..choices.len() as u32);
            }
            starts.push(start);
        }
        let mut group = OptionGroup::trivial(choices.len());
        group.order.clone_from(&of_sets.order);
        group.base.extend(of_sets.base.iter().map(|&set| starts[set as usize]));
        for generator in &of_sets.generators {
            meter.busy(2 * choices.len())?;
            let sets = generator.images(self.count);
            let image =
                |choice: &Choice| starts[sets[choice.set] as usize] + choice.taken.end as u32 - 1;
            group.generators.push(Permutation::of(&Vec::from_iter(choices.iter().map(image))));
        }
        let restricted = merged.restricted(&unit.forced, &unit.forbidden);
        Ok((restricted, group, Merged { sets: self.sets, choices }))
    }
}

impl Merged {
    /// A cover of the whole for one of the merged matrix, and how many such covers there are.
    pub fn restore(&self, cover: &[u32]) -> (Vec<u32>, BigUint) {
        let mut options = Vec::new();
        let mut ways = BigUint::from(1u8);
        for choice in cover.iter().map(|&option| &self.choices[option as usize]) {
            let set = self.sets.get(choice.set);
            options.extend(&set[choice.taken.clone()]);
            if choice.is_free && choice.taken.len() < set.len() {
                ways *= binomial(BigUint::from(set.len()), choice.taken.len().into());
            }
        }
        (options, ways)
    }
}

/// A value that is the same for two options exactly if they are equal.
pub(super) fn sorted_entries(matrix: &Matrix, option: usize) -> Vec<Entry> {
    let mut entries = Vec::from_iter(matrix.full_entries_of(option));
    entries.sort_unstable();
    entries
}

/// Compares digests of the options, and so may wrongly say yes.
fn may_have_equal_options(matrix: &Matrix, meter: &mut Meter) -> Result<bool, Halted> {
    let mut digests = Vec::with_capacity(matrix.options());
    for option in 0..matrix.options() {
        meter.busy(WORK_PER_ENTRY + matrix.items_of(option).len())?;
        let of_entries =
            matrix.entries_of(option).map(|(item, colour)| scramble(item ^ colour << 20));
        digests.push(of_entries.fold(0, u64::wrapping_add));
    }
    digests.sort_unstable();
    Ok(digests.windows(2).any(|pair| pair[0] == pair[1]))
}

/// How many copies of an option the bounds allow in one cover.
fn most_copies(matrix: &Matrix, option: u32) -> usize {
    let option = option as usize;
    if !matrix.is_usable(option) {
        return 0;
    }
    let plain = matrix.full_entries_of(option).filter(|entry| entry.colour == PLAIN);
    let most = plain.map(|entry| matrix.bounds(entry.item as usize).most / entry.weight);
    most.min().unwrap_or(0) as usize
}

/// Writes the entries of so many copies of an option.
fn push_times(
    target: &mut Matrix,
    source: &Matrix,
    option: u32,
    times: u32,
    meter: &mut Meter,
) -> Result<(), Halted> {
    let option = option as usize;
    meter.busy(2 * source.items_of(option).len())?;
    for entry in source.full_entries_of(option) {
        // Options that agree in a colour share one use of the item.
        let weight = if entry.colour == PLAIN { entry.weight * times } else { 1 };
        target.push_as(entry.item, Entry { weight, ..entry });
    }
    Ok(())
}
