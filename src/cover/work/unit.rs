//! A unit of work: the covers that have some options and lack others.
//!
//! Threads, checkpoints and shards all divide a search into units. A unit names options of the
//! problem, never a place in an engine's tree, so any engine can take it up.

use fixedbitset::FixedBitSet;
use serde::{Deserialize, Serialize};

use crate::cover::engines::walk::{Move, Advance, Walk};
use crate::cover::model::{Bounds, Matrix, PLAIN};
use crate::runtime::Meter;

/// The share of all the work. JSON readers keep numbers up to this exactly.
pub(crate) const WHOLE_SHARE: u64 = 1 << 52;

/// Checkpoints store these fields under these names.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Unit {
    /// No option comes twice.
    pub forced: Vec<u32>,
    pub forbidden: Vec<u32>,
    /// How many units with the same number of covers it stands for.
    pub weight: u64,
    /// A guess at its part of the work, for showing progress.
    pub share: u64,
}

impl Default for Unit {
    fn default() -> Self {
        Self { forced: Vec::new(), forbidden: Vec::new(), weight: 1, share: WHOLE_SHARE }
    }
}

/// What a unit leaves of a matrix.
pub(crate) struct Residue {
    pub matrix: Matrix,
    /// The number that each of its options has in the whole.
    pub numbers: Vec<u32>,
}

impl Unit {
    pub fn is_whole(&self) -> bool {
        self.forced.is_empty() && self.forbidden.is_empty()
    }

    /// The units that a walk of this one has still to search, in the walk's order.
    pub fn remainder(&self, trail: &[Move]) -> Vec<Self> {
        let (mut path, mut units) = (self.clone(), Vec::new());
        for &step in trail {
            match step {
                Move::Exclude(option) => path.forbidden.push(option),
                Move::Take { option, left } => {
                    if left > 0 {
                        let forbidden = [&path.forbidden[..], &[option]].concat();
                        let share = path.share - path.share / (u64::from(left) + 1);
                        units.push(Self { forced: path.forced.clone(), forbidden, share, ..path });
                        path.share -= share;
                    }
                    path.forced.push(option);
                }
            }
        }
        units.push(path);
        units.reverse();
        units
    }

    /// The problem that is left. If the choices conflict, that is one without a cover.
    pub fn residue(&self, matrix: &Matrix) -> Residue {
        let hopeless = || Residue { matrix: Matrix::new(1, 0), numbers: Vec::new() };
        let mut decided = FixedBitSet::with_capacity(matrix.options());
        decided.extend(self.forbidden.iter().map(|&option| option as usize));
        let mut uses = Uses { matrix, of_item: vec![Use::default(); matrix.items] };
        for option in self.forced.iter().map(|&option| option as usize) {
            if decided.put(option) || !uses.admit(option) {
                return hopeless();
            }
            for (item, colour) in matrix.entries_of(option) {
                let used = &mut uses.of_item[item as usize];
                *used = Use { times: used.times + 1, colour };
            }
        }

        let (mut rest, mut renumbered) = (Matrix::new(0, 0), vec![None; matrix.items]);
        for (item, used) in uses.of_item.iter().enumerate() {
            let Bounds { least, most } = matrix.bounds(item);
            if used.times < most {
                let (least, most) = (least.saturating_sub(used.times), most - used.times);
                renumbered[item] = Some(rest.items as u32);
                rest.set_bounds(rest.items, Bounds { least, most });
                rest.primaries += usize::from(item < matrix.primaries);
                rest.items += 1;
            }
        }
        let mut numbers = Vec::new();
        for option in decided.zeroes().filter(|&option| uses.admit(option)) {
            for (item, colour) in matrix.entries_of(option) {
                renumbered[item as usize].into_iter().for_each(|item| rest.push(item, colour));
            }
            rest.end_option(matrix.cost(option));
            numbers.push(option as u32);
        }
        Residue { matrix: rest, numbers }
    }
}

#[derive(Clone, Copy, Default)]
struct Use {
    times: u32,
    colour: u32,
}

struct Uses<'a> {
    matrix: &'a Matrix,
    of_item: Vec<Use>,
}

impl Uses<'_> {
    /// Whether the option can join those so far.
    fn admit(&self, option: usize) -> bool {
        self.matrix.is_usable(option)
            && self.matrix.entries_of(option).all(|(item, colour)| {
                let used = self.of_item[item as usize];
                used.times < self.matrix.bounds(item as usize).most
                    || (colour != PLAIN && colour == used.colour)
            })
    }
}

/// A walk of a unit's residue that speaks of the whole matrix's options.
pub(crate) struct Within {
    pub walk: Box<dyn Walk>,
    pub forced: Vec<u32>,
    pub numbers: Vec<u32>,
}

impl Walk for Within {
    fn advance(&mut self, meter: &mut Meter) -> Advance {
        self.walk.advance(meter)
    }

    fn count(&mut self, found: &mut u64, limit: u64, meter: &mut Meter) -> Advance {
        self.walk.count(found, limit, meter)
    }

    fn solution(&self, options: &mut Vec<u32>) {
        let start = options.len();
        self.walk.solution(options);
        options[start..].iter_mut().for_each(|option| *option = self.numbers[*option as usize]);
        options.extend(&self.forced);
    }

    fn trail(&self) -> Option<Vec<Move>> {
        let renumber = |step: Move| {
            let option = self.numbers[step.option() as usize];
            match step {
                Move::Exclude(_) => Move::Exclude(option),
                Move::Take { left, .. } => Move::Take { option, left },
            }
        };
        Some(self.walk.trail()?.into_iter().map(renumber).collect())
    }
}
