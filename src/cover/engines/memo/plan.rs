//! The problem compiled into operations on a key.
//!
//! While an item is in the frontier it has a field of the key: the number of times it is covered,
//! or its colour. After its last stage the field is checked, cleared and given to another item.

use std::collections::HashMap;
use std::ops::Range;

use super::order::Order;
use crate::cover::model::{Matrix, PLAIN};
use crate::runtime::{Halted, Meter};

/// Bits of one word of the key.
#[derive(Clone, Copy, Default)]
struct Field {
    word: u32,
    mask: u64,
}

impl Field {
    /// A value in the field's place.
    fn holding(self, value: u64) -> u64 {
        value << self.mask.trailing_zeros()
    }
}

#[derive(Clone, Copy)]
enum Action {
    /// The field must be 0, and is filled with ones.
    Claim,
    /// The field must be 0 or this, and becomes this.
    Paint(u64),
    /// The field must be less than this, and grows by one.
    Raise(u64),
    /// The field must be at least this, and becomes 0.
    Retire(u64),
}

pub(super) struct Plan {
    pub order: Order,
    pub key_words: usize,
    /// Stages that share no item with the others.
    pub parts: Vec<Range<usize>>,
    /// Some item that must be covered is in no option.
    pub is_hopeless: bool,
    /// The base-2 logarithm of a bound on the number of keys at any stage.
    pub widest_bits: u32,
    operations: Vec<(Field, Action)>,
    /// The operations of each option, by its place in the order.
    takes: Vec<Range<u32>>,
    /// The operations that end each stage.
    ends: Vec<Range<u32>>,
    /// Per stage, fields of one item that all its options claim.
    guards: Vec<Field>,
}

impl Plan {
    pub fn new(matrix: &Matrix, meter: &mut Meter) -> Result<Self, Halted> {
        let order = Order::narrowest(matrix, meter)?;
        // A colour is numbered within its item. All ones stands for a use without a colour.
        let (mut shades, mut largest) = (HashMap::new(), vec![1u64; matrix.items]);
        let matrix = matrix.recoloured(meter, |item, colour| {
            *shades.entry((item, colour)).or_insert_with(|| {
                largest[item as usize] += 1;
                largest[item as usize] as u32 - 1
            })
        })?;
        let is_unused = |item: usize| order.spans[item].is_none() && matrix.bounds(item).least > 0;
        let mut plan = Self {
            key_words: 1,
            parts: Vec::new(),
            is_hopeless: (0..matrix.primaries).any(is_unused),
            widest_bits: 0,
            operations: Vec::new(),
            takes: Vec::new(),
            ends: Vec::new(),
            guards: Vec::new(),
            order,
        };
        let bits = |item: usize| largest[item].max(matrix.bounds(item).most.into()).ilog2() + 1;
        plan.compile(&matrix, bits, meter)?;
        Ok(plan)
    }

    fn compile(
        &mut self,
        matrix: &Matrix,
        bits: impl Fn(usize) -> u32,
        meter: &mut Meter,
    ) -> Result<(), Halted> {
        let (mut fields, mut space) = (vec![Field::default(); matrix.items], Space::default());
        let (mut leaving, mut part_start) = (Vec::new(), 0);
        for stage in 0..self.order.stages() {
            let mut common: Option<Field> = None;
            for place in self.order.stage(stage) {
                let (start, option) = (self.operations.len(), self.order.options[place] as usize);
                meter.busy(matrix.items_of(option).len())?;
                for (item, colour) in matrix.entries_of(option) {
                    let (item, most) = (item as usize, matrix.bounds(item as usize).most);
                    if fields[item].mask == 0 {
                        fields[item] = space.take(bits(item));
                    }
                    let field = fields[item];
                    let action = match (colour, most) {
                        (PLAIN, 1) => Action::Claim,
                        (PLAIN, _) => Action::Raise(field.holding(most.into())),
                        _ => Action::Paint(field.holding(colour.into())),
                    };
                    self.append(start, field, action);
                    if self.order.spans[item].is_some_and(|(_, last)| last as usize == stage) {
                        leaving.push(item);
                    }
                }
                common = Some(self.claimed(start, common));
                self.takes.push(start as u32..self.operations.len() as u32);
            }
            self.guards.push(common.unwrap_or_default());

            leaving.sort_unstable();
            leaving.dedup();
            let start = self.operations.len();
            for item in leaving.drain(..) {
                let least = if item < matrix.primaries { matrix.bounds(item).least } else { 0 };
                let field = fields[item];
                self.operations.push((field, Action::Retire(field.holding(least.into()))));
                space.give_back(field);
            }
            self.ends.push(start as u32..self.operations.len() as u32);
            self.widest_bits = self.widest_bits.max(space.used);
            if space.used == 0 {
                self.parts.push(part_start..stage + 1);
                part_start = stage + 1;
            }
        }
        self.key_words = space.words.max(1) as usize;
        Ok(())
    }

    /// Adds an operation to those from `start`. Claims on one word become a single one.
    fn append(&mut self, start: usize, field: Field, action: Action) {
        let recent = self.operations[start..].iter_mut().rev().take(4);
        let mut claims =
            recent.filter(|(_, other)| matches!((other, action), (Action::Claim, Action::Claim)));
        match claims.find(|(other, _)| other.word == field.word) {
            Some((other, _)) => other.mask |= field.mask,
            None => self.operations.push((field, action)),
        }
    }

    /// The part of `common` that the operations from `start` claim too.
    fn claimed(&self, start: usize, common: Option<Field>) -> Field {
        let claims = self.operations[start..].iter().filter(|(_, a)| matches!(a, Action::Claim));
        let mut shared = claims.filter_map(|&(Field { word, mask }, _)| match common {
            None => Some(Field { word, mask }),
            Some(common) => {
                (common.word == word).then_some(Field { word, mask: mask & common.mask })
            }
        });
        shared.next().unwrap_or_default()
    }

    /// Whether it is plain that no option of the stage can be taken.
    #[inline]
    pub fn is_blocked(&self, stage: usize, key: &[u64]) -> bool {
        key[self.guards[stage].word as usize] & self.guards[stage].mask != 0
    }

    /// Takes the option at this place of the order. On `false` the key is spoilt.
    #[inline]
    pub fn take(&self, place: usize, key: &mut [u64]) -> bool {
        self.apply(&self.takes[place], key)
    }

    /// Leaves a stage. On `false` some item falls short, and the key is spoilt.
    #[inline]
    pub fn end(&self, stage: usize, key: &mut [u64]) -> bool {
        self.apply(&self.ends[stage], key)
    }

    #[inline]
    fn apply(&self, range: &Range<u32>, key: &mut [u64]) -> bool {
        self.operations[range.start as usize..range.end as usize].iter().all(|&(field, action)| {
            let word = &mut key[field.word as usize];
            let old = *word & field.mask;
            let (is_allowed, new) = match action {
                Action::Claim => (old == 0, field.mask),
                Action::Paint(colour) => (old == 0 || old == colour, colour),
                Action::Raise(most) => (old < most, old.wrapping_add(field.holding(1))),
                Action::Retire(least) => (old >= least, 0),
            };
            *word ^= old ^ new;
            is_allowed
        })
    }
}

/// Hands out fields.
#[derive(Default)]
struct Space {
    /// Fields that were given back, by their number of bits.
    free: HashMap<u32, Vec<Field>>,
    words: u32,
    /// The bits of the last word that were never handed out.
    fresh: u32,
    used: u32,
}

impl Space {
    fn take(&mut self, bits: u32) -> Field {
        self.used += bits;
        self.free.get_mut(&bits).and_then(Vec::pop).unwrap_or_else(|| {
            if self.fresh < bits {
                (self.words, self.fresh) = (self.words + 1, 64);
            }
            self.fresh -= bits;
            Field { word: self.words - 1, mask: ((1 << bits) - 1) << self.fresh }
        })
    }

    fn give_back(&mut self, field: Field) {
        self.used -= field.mask.count_ones();
        self.free.entry(field.mask.count_ones()).or_default().push(field);
    }
}
