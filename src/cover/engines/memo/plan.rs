//! The problem compiled into operations on a key.
//!
//! While an item is in the frontier it has a field of the key: the number of times it is covered,
//! its colour, or a bit for each colour that is ruled out. After its last stage the field is
//! checked, cleared and given to another item.

use std::ops::Range;

use foldhash::HashMap;

use super::colours::ColourIndex;
use super::order::{Order, strain};
use crate::cover::model::{Matrix, PLAIN};
use crate::runtime::{Halted, Meter};

/// Up to this many colours, a bit for each is hardly wider than a number, and is far quicker.
const MOST_COLOUR_BITS: u64 = 4;

/// A part of more strain may take milliseconds. A few such are searched as one, so that they too are
/// shared out; with more, the counts would grow too long.
const HARD_STRAIN: f64 = 24.0;
const MOST_JOINED_PARTS: usize = 16;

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
    /// These bits must be 0, and then those given are set. One such serves any number of items.
    Claim(u64),
    /// The bits given must be set, and then these become 0. One such serves any number of items.
    Clear(u64),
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
    /// Stages that share no item with the others. The hardest part is the last, since only that
    /// can be shared out.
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
    /// By stage, an index of its options with the field of that index's item. It stops after the last.
    colour_indexes: Vec<Option<Box<(ColourIndex, Field)>>>,
}

impl Plan {
    pub fn new(matrix: &Matrix, order: Order, meter: &mut Meter) -> Result<Self, Halted> {
        // A colour is numbered within its item. All ones stands for a use without a colour.
        let mut shades = HashMap::default();
        let mut largest = vec![1u64; matrix.items];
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
            colour_indexes: Vec::new(),
            order,
        };
        let bits = |item: usize| match largest[item] - 1 {
            // With one colour, a second bit shows that a use without a colour is ruled out.
            colours @ 1..=MOST_COLOUR_BITS => colours.max(2) as u32,
            _ => largest[item].max(matrix.bounds(item).most.into()).ilog2() + 1,
        };
        plan.compile(&matrix, bits, |item| largest[item] - 1 <= MOST_COLOUR_BITS, meter)?;
        let widths = plan.order.widths(&Vec::from_iter((0..matrix.items).map(bits)));
        let strain_of = |part: &Range<usize>| strain(&widths[part.clone()]);
        let hard =
            Vec::from_iter(plan.parts.iter().filter(|part| strain_of(part) > HARD_STRAIN).cloned());
        if let [first, .., last] = &hard[..]
            && hard.len() <= MOST_JOINED_PARTS
        {
            plan.parts.retain(|part| !(first.start..last.end).contains(&part.start));
            plan.parts.push(first.start..last.end);
        }
        plan.parts.sort_by_cached_key(|part| strain_of(part).to_bits());
        Ok(plan)
    }

    /// The bytes of a search's deepest stack of keys.
    pub fn stack_bytes(&self) -> usize {
        let deepest = self.parts.iter().map(ExactSizeIterator::len).max().unwrap_or(0);
        deepest.saturating_mul(size_of::<u64>() * self.key_words)
    }

    fn compile(
        &mut self,
        matrix: &Matrix,
        bits: impl Fn(usize) -> u32,
        has_colour_bits: impl Fn(usize) -> bool,
        meter: &mut Meter,
    ) -> Result<(), Halted> {
        let mut fields = vec![Field::default(); matrix.items];
        let mut space = Space::default();
        let mut leaving = Vec::new();
        let mut part_start = 0;
        for stage in 0..self.order.stages() {
            let mut common: Option<Field> = None;
            for place in self.order.stage(stage) {
                let start = self.operations.len();
                let option = self.order.options[place] as usize;
                meter.busy(10 * matrix.items_of(option).len())?;
                for (item, colour) in matrix.entries_of(option) {
                    let (item, most) = (item as usize, matrix.bounds(item as usize).most);
                    if fields[item].mask == 0 {
                        fields[item] = space.take(bits(item));
                    }
                    let mut field = fields[item];
                    let action = match (colour, most) {
                        (PLAIN, 1) => Action::Claim(field.mask),
                        (PLAIN, _) => Action::Raise(field.holding(most.into())),
                        _ if has_colour_bits(item) => {
                            field.mask = field.holding(1 << (colour - 1));
                            Action::Claim(fields[item].mask & !field.mask)
                        }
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
            if let Some(index) = ColourIndex::of_stage(matrix, &self.order, stage, meter)?
                && !has_colour_bits(index.item)
            {
                let field = fields[index.item];
                self.colour_indexes.resize_with(stage, || None);
                self.colour_indexes.push(Some(Box::new((index, field))));
            }

            leaving.sort_unstable();
            leaving.dedup();
            let start = self.operations.len();
            for item in leaving.drain(..) {
                let least = if item < matrix.primaries { matrix.bounds(item).least } else { 0 };
                let field = fields[item];
                let action = match (least, matrix.bounds(item).most) {
                    (0, _) => Action::Clear(0),
                    (_, 1) => Action::Clear(field.mask),
                    _ => Action::Retire(field.holding(least.into())),
                };
                self.append(start, field, action);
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

    /// Adds an operation to those from `start`, as a part of one of them if it can.
    fn append(&mut self, start: usize, field: Field, action: Action) {
        let recent = self.operations[start..].iter_mut().rev().take(4);
        for (other, its_action) in recent.filter(|(other, _)| other.word == field.word) {
            if let (Action::Claim(bits), Action::Claim(more))
            | (Action::Clear(bits), Action::Clear(more)) = (its_action, action)
            {
                other.mask = other.mask | field.mask;
                *bits = *bits | more;
                return;
            }
        }
        self.operations.push((field, action));
    }

    /// The part of `common` that the operations from `start` claim too.
    fn claimed(&self, start: usize, common: Option<Field>) -> Field {
        let claims = self.operations[start..].iter().filter(|(_, a)| matches!(a, Action::Claim(_)));
        let mut shared = claims.filter_map(|&(Field { word, mask }, _)| match common {
            None => Some(Field { word, mask }),
            Some(common) => {
                (common.word == word).then_some(Field { word, mask: mask & common.mask })
            }
        });
        shared.next().unwrap_or_default()
    }

    /// Whether it is plain that no option of the stage can be taken.
    #[inline(always)]
    pub fn is_blocked(&self, stage: usize, key: &[u64]) -> bool {
        key[self.guards[stage].word as usize] & self.guards[stage].mask != 0
    }

    /// The stage's index, if it has one and the key gives that index's item a colour; and the colour.
    #[inline(always)]
    pub fn colour_index(&self, stage: usize, key: &[u64]) -> Option<(&ColourIndex, u32)> {
        let (index, field) = self.colour_indexes.get(stage)?.as_deref()?;
        let colour = (key[field.word as usize] & field.mask) >> field.mask.trailing_zeros();
        (colour != 0).then_some((index, colour as u32))
    }

    /// Takes the option at this place of the order. On `false` the key is spoilt.
    #[inline(always)]
    pub fn take(&self, place: usize, key: &mut [u64]) -> bool {
        self.apply(&self.takes[place], key)
    }

    /// Leaves a stage. On `false` some item falls short, and the key is spoilt.
    #[inline(always)]
    pub fn end(&self, stage: usize, key: &mut [u64]) -> bool {
        self.apply(&self.ends[stage], key)
    }

    #[inline(always)]
    fn apply(&self, range: &Range<u32>, key: &mut [u64]) -> bool {
        self.operations[range.start as usize..range.end as usize].iter().all(|&(field, action)| {
            let word = &mut key[field.word as usize];
            let old = *word & field.mask;
            let (is_allowed, new) = match action {
                Action::Claim(set) => {
                    *word |= set;
                    return old == 0;
                }
                Action::Clear(needed) => (old & needed == needed, 0),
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
                self.words = self.words + 1;
                self.fresh = 64;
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
