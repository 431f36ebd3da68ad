//! What a unit leaves of a matrix: a smaller one, and the way back from its covers.

use std::borrow::Cow;

use fixedbitset::FixedBitSet;

use super::unit::Unit;
use crate::cover::engines::walk::{Advance, Move, Walk};
use crate::cover::model::{Bounds, Entry, Lists, Matrix, PLAIN, Size};
use crate::runtime::{Halted, Meter};

pub(crate) struct Reduction<'a> {
    pub matrix: Cow<'a, Matrix>,
    pub way_back: WayBack,
}

/// Turns options of a reduced matrix into those of the whole.
#[derive(Clone, Default)]
pub(crate) struct WayBack {
    /// The number that each option has in the whole, unless the two are the same.
    numbers: Option<Vec<u32>>,
    forced: Vec<u32>,
    /// Where the options start that the caller does not know, if there are any.
    first_hidden: Option<u32>,
    /// If the numbers above are those of orbits, the options of the whole in each.
    orbits: Option<Lists<u32>>,
}

impl<'a> Reduction<'a> {
    /// If the unit's choices conflict, the result is a problem without a cover. It never has a bound
    /// of 0 or an option that passes a bound by itself, so no engine need know of those.
    pub fn new(matrix: &'a Matrix, unit: &Unit, meter: &mut Meter) -> Result<Self, Halted> {
        if unit.is_whole() && !matrix.has_misfits() {
            return Ok(Self { matrix: Cow::Borrowed(matrix), way_back: WayBack::default() });
        }
        Self::copied(matrix, unit, meter)
    }

    /// A reduction that leaves out the options which no cover can use, even if the unit is the whole.
    pub fn copied(matrix: &Matrix, unit: &Unit, meter: &mut Meter) -> Result<Self, Halted> {
        let reduced = |matrix, numbers| {
            let way_back = WayBack {
                numbers: Some(numbers),
                forced: unit.forced.clone(),
                ..WayBack::default()
            };
            Self { matrix: Cow::Owned(matrix), way_back }
        };
        let Some((uses, decided)) = Uses::of(matrix, unit) else {
            return Ok(reduced(Matrix::new(1, 0), Vec::new()));
        };
        let (mut rest, renumbered) = uses.open_items();
        let mut numbers = Vec::new();
        for option in decided.zeroes() {
            meter.busy(matrix.items_of(option).len())?;
            if !uses.has_room_for(option) {
                continue;
            }
            for entry in matrix.full_entries_of(option) {
                if let Some(item) = renumbered[entry.item as usize] {
                    rest.push_as(item, entry);
                }
            }
            rest.end_option(matrix.cost(option));
            numbers.push(option as u32);
        }
        Ok(reduced(rest, numbers))
    }

    /// A bound on the bytes that making one takes.
    pub fn bytes(size: Size) -> usize {
        size.bytes(if size.has_weights() { 20 } else { 12 }, 24, 24)
    }
}

impl WayBack {
    /// Goes on from a matrix of which only the first `options` are the caller's. Only whole covers
    /// and [`spread`](Self::spread) leave the others out.
    pub fn keeping_first(self, options: usize) -> Self {
        Self { first_hidden: Some(options as u32), ..self }
    }

    fn is_shown(&self, option: u32) -> bool {
        self.first_hidden.is_none_or(|first| option < first)
    }

    /// Goes on from a matrix whose options are these orbits. Only whole covers and
    /// [`spread`](Self::spread) then speak of the orbits' members.
    pub fn with_orbits(self, orbits: Lists<u32>) -> Self {
        Self { orbits: Some(orbits), ..self }
    }

    #[inline]
    pub fn option(&self, reduced: u32) -> u32 {
        self.numbers.as_ref().map_or(reduced, |numbers| numbers[reduced as usize])
    }

    /// The options of the whole that an option of the reduced matrix stands for.
    pub fn members(&self, reduced: u32) -> impl Iterator<Item = u32> {
        let number = self.option(reduced);
        let orbit = self.orbits.iter().flat_map(move |orbits| orbits.get(number as usize));
        orbit.copied().chain(self.orbits.is_none().then_some(number))
    }

    /// Turns a cover of the reduced matrix, which is `options` from `start` on, into one of the whole.
    pub fn restore(&self, options: &mut Vec<u32>, start: usize) {
        for option in &mut options[start..] {
            *option = self.option(*option);
        }
        options.extend(&self.forced);
        if self.first_hidden.is_some() {
            let all = options.split_off(start);
            options.extend(all.into_iter().filter(|&option| self.is_shown(option)));
        }
        if let Some(orbits) = &self.orbits {
            for orbit in options.split_off(start) {
                options.extend(orbits.get(orbit as usize));
            }
        }
    }

    /// The cover of the whole for a cover of the reduced matrix.
    pub fn restored(&self, options: &[u32]) -> Vec<u32> {
        let mut whole = options.to_vec();
        self.restore(&mut whole, 0);
        whole
    }

    /// Turns a value for each option of the reduced matrix into one for each of the whole's `options`.
    pub fn spread<T: Clone + Default>(&self, values: Vec<T>, options: usize) -> Vec<T> {
        let mut whole = vec![T::default(); options];
        for (option, value) in (0..).zip(values) {
            if !self.is_shown(self.option(option)) {
                continue;
            }
            for member in self.members(option) {
                whole[member as usize] = value.clone();
            }
        }
        whole
    }

    /// Makes a walk of the reduced matrix speak of the whole's options.
    pub fn around(self, walk: Box<dyn Walk>) -> Box<dyn Walk> {
        if self.numbers.is_none() { walk } else { Box::new(Restored { walk, way_back: self }) }
    }
}

#[derive(Clone, Copy, Default)]
struct Use {
    times: u32,
    colour: u32,
}

/// What the forced options do to each item.
struct Uses<'a> {
    matrix: &'a Matrix,
    of_item: Vec<Use>,
}

/// The options that a cover in the unit may have, the forced ones included. `None` if the unit's
/// choices conflict.
pub(crate) fn options_within(
    matrix: &Matrix,
    unit: &Unit,
    meter: &mut Meter,
) -> Result<Option<FixedBitSet>, Halted> {
    let Some((uses, decided)) = Uses::of(matrix, unit) else { return Ok(None) };
    let mut within = FixedBitSet::with_capacity(matrix.options());
    within.extend(unit.forced.iter().map(|&option| option as usize));
    for option in decided.zeroes() {
        meter.busy(matrix.items_of(option).len())?;
        within.set(option, uses.has_room_for(option));
    }
    Ok(Some(within))
}

impl<'a> Uses<'a> {
    /// With the options that the unit names, or `None` if they conflict.
    fn of(matrix: &'a Matrix, unit: &Unit) -> Option<(Self, FixedBitSet)> {
        let mut decided = FixedBitSet::with_capacity(matrix.options());
        decided.extend(unit.forbidden.iter().map(|&option| option as usize));
        let mut uses = Self { matrix, of_item: vec![Use::default(); matrix.items] };
        for option in unit.forced.iter().map(|&option| option as usize) {
            let was_decided = decided.put(option);
            if was_decided || !uses.has_room_for(option) {
                return None;
            }
            uses.add(option);
        }
        Some((uses, decided))
    }

    /// Whether the option can join those so far.
    fn has_room_for(&self, option: usize) -> bool {
        self.matrix.is_usable(option)
            && self.matrix.full_entries_of(option).all(|Entry { item, colour, weight }| {
                let used = self.of_item[item as usize];
                let room = self.matrix.bounds(item as usize).most.saturating_sub(used.times);
                weight <= room || (colour != PLAIN && colour == used.colour)
            })
    }

    fn add(&mut self, option: usize) {
        for Entry { item, colour, weight } in self.matrix.full_entries_of(option) {
            let used = &mut self.of_item[item as usize];
            *used = Use { times: used.times + weight, colour };
        }
    }

    /// A matrix of the items that have room left, and the number of each item in it.
    fn open_items(&self) -> (Matrix, Vec<Option<u32>>) {
        let mut rest = Matrix::new(0, 0);
        let mut renumbered = vec![None; self.matrix.items];
        for (item, used) in self.of_item.iter().enumerate() {
            let Bounds { least, most } = self.matrix.bounds(item);
            if used.times < most {
                let least = least.saturating_sub(used.times);
                let most = most - used.times;
                let bounds = (item < self.matrix.primaries).then_some(Bounds { least, most });
                renumbered[item] = Some(rest.add_item(bounds));
            }
        }
        (rest, renumbered)
    }
}

struct Restored {
    walk: Box<dyn Walk>,
    way_back: WayBack,
}

impl Walk for Restored {
    fn advance(&mut self, meter: &mut Meter) -> Advance {
        self.walk.advance(meter)
    }

    fn count(&mut self, found: &mut u64, limit: u64, meter: &mut Meter) -> Advance {
        self.walk.count(found, limit, meter)
    }

    fn solution(&self, options: &mut Vec<u32>) {
        let start = options.len();
        self.walk.solution(options);
        self.way_back.restore(options, start);
    }

    fn trail(&self) -> Option<Vec<Move>> {
        let renumber = |step: Move| {
            let option = self.way_back.option(step.option());
            match step {
                Move::Exclude(_) => Move::Exclude(option),
                Move::Take { left, .. } => Move::Take { option, left },
            }
        };
        Some(self.walk.trail()?.into_iter().map(renumber).collect())
    }
}
