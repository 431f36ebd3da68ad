//! The problem compiled into operations on a key.
//!
//! While an item is in the frontier it has a field of the key: the number of times it is covered,
//! its colour, or a bit for each colour that is ruled out. After its last stage the field is
//! checked, cleared and given to another item.

use std::ops::Range;

use foldhash::HashMap;

use super::colours::ColourIndex;
use super::order::{Order, strain};
use crate::cover::model::{Entry, Matrix, PLAIN};
use crate::runtime::{Halted, Meter};

/// Up to this many colours, a bit for each is hardly wider than a number, and is far quicker.
const MOST_COLOUR_BITS: u32 = 4;

/// A part of more strain may take milliseconds. A few hard parts are searched as one, so that they
/// too are shared out; with more, the counts would grow too long.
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
    /// The field must be 0, and then the given bits are set. One action serves any number of items.
    Claim(u64),
    /// The given bits must be set, and then the field becomes 0. One action serves any number of
    /// items.
    Clear(u64),
    /// The field must be 0 or this, and becomes this.
    Paint(u64),
    /// The field must be less than this, and grows by one.
    Raise(u64),
    /// The field grows by `weight`, and must then be at most `most`.
    Add { weight: u32, most: u32 },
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
    /// By stage, an index of its options with the field of that index's item. It ends at the last
    /// index.
    colour_indexes: Vec<Option<Box<(ColourIndex, Field)>>>,
}

impl Plan {
    pub fn new(matrix: &Matrix, order: Order, meter: &mut Meter) -> Result<Self, Halted> {
        // Colours are numbered from 1 within each item. A field of all ones stands for a use without
        // a colour.
        let mut colour_numbers = HashMap::default();
        let mut colour_counts = vec![0u32; matrix.items];
        let matrix = matrix.recoloured(meter, |item, colour| {
            *colour_numbers.entry((item, colour)).or_insert_with(|| {
                colour_counts[item as usize] += 1;
                colour_counts[item as usize]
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
        let mut layout = KeyLayout {
            matrix: &matrix,
            colour_counts,
            fields: vec![Field::default(); matrix.items],
            allocator: FieldAllocator::default(),
        };
        plan.compile(&mut layout, meter)?;
        let bits = Vec::from_iter((0..matrix.items).map(|item| layout.bits(item)));
        let widths = plan.order.widths(&bits);
        plan.arrange_parts(&widths);
        Ok(plan)
    }

    /// Joins the hard parts if they are few, and sorts all parts from the easiest to the hardest.
    fn arrange_parts(&mut self, widths: &[u32]) {
        let strain_of = |part: &Range<usize>| strain(&widths[part.clone()]);
        let hard = self.parts.iter().filter(|part| strain_of(part) > HARD_STRAIN);
        let hard = Vec::from_iter(hard.cloned());
        if let [first, .., last] = &hard[..]
            && hard.len() <= MOST_JOINED_PARTS
        {
            let joined = first.start..last.end;
            self.parts.retain(|part| !joined.contains(&part.start));
            self.parts.push(joined);
        }
        self.parts.sort_by_cached_key(|part| strain_of(part).to_bits());
    }

    /// The bytes of a search's deepest stack of keys.
    pub fn stack_bytes(&self) -> usize {
        let deepest = self.parts.iter().map(ExactSizeIterator::len).max().unwrap_or(0);
        deepest.saturating_mul(size_of::<u64>() * self.key_words)
    }

    /// Writes the operations of every option and stage, and cuts the stages into parts.
    fn compile(&mut self, layout: &mut KeyLayout<'_>, meter: &mut Meter) -> Result<(), Halted> {
        let mut leaving = Vec::new();
        let mut part_start = 0;
        for stage in 0..self.order.stages() {
            self.compile_options(stage, layout, &mut leaving, meter)?;
            if let Some(index) = ColourIndex::of_stage(layout.matrix, &self.order, stage, meter)?
                && !layout.has_colour_bits(index.item)
            {
                let field = layout.fields[index.item];
                self.colour_indexes.resize_with(stage, || None);
                self.colour_indexes.push(Some(Box::new((index, field))));
            }
            self.compile_end(layout, &mut leaving);
            self.widest_bits = self.widest_bits.max(layout.allocator.used);
            if layout.allocator.used == 0 {
                self.parts.push(part_start..stage + 1);
                part_start = stage + 1;
            }
        }
        self.key_words = layout.allocator.words.max(1) as usize;
        Ok(())
    }

    /// Writes a stage's guard and the operations of its options. The items that no later stage uses
    /// are added to `leaving`.
    fn compile_options(
        &mut self,
        stage: usize,
        layout: &mut KeyLayout<'_>,
        leaving: &mut Vec<usize>,
        meter: &mut Meter,
    ) -> Result<(), Halted> {
        let matrix = layout.matrix;
        let mut guard: Option<Field> = None;
        for place in self.order.stage(stage) {
            let start = self.operations.len();
            let option = self.order.options[place] as usize;
            meter.busy(10 * matrix.items_of(option).len())?;
            for entry in matrix.full_entries_of(option) {
                let item = entry.item as usize;
                let (field, action) = layout.use_item(entry);
                self.append(start, field, action);
                if self.order.spans[item].is_some_and(|span| span.last as usize == stage) {
                    leaving.push(item);
                }
            }
            guard = Some(self.claimed(start, guard));
            self.takes.push(start as u32..self.operations.len() as u32);
        }
        self.guards.push(guard.unwrap_or_default());
        Ok(())
    }

    /// Writes the operations that end a stage, and empties `leaving`.
    fn compile_end(&mut self, layout: &mut KeyLayout<'_>, leaving: &mut Vec<usize>) {
        leaving.sort_unstable();
        leaving.dedup();
        let start = self.operations.len();
        for item in leaving.drain(..) {
            let (field, action) = layout.retire_item(item);
            self.append(start, field, action);
        }
        self.ends.push(start as u32..self.operations.len() as u32);
    }

    /// Adds an operation to those from `start`, as a part of one of them if it can.
    fn append(&mut self, start: usize, field: Field, action: Action) {
        let recent = self.operations[start..].iter_mut().rev().take(4);
        for (earlier, earlier_action) in recent.filter(|(earlier, _)| earlier.word == field.word) {
            if let (Action::Claim(bits), Action::Claim(more))
            | (Action::Clear(bits), Action::Clear(more)) = (earlier_action, action)
            {
                earlier.mask |= field.mask;
                *bits |= more;
                return;
            }
        }
        self.operations.push((field, action));
    }

    /// The part of `common` that the operations from `start` claim too, or without `common` their
    /// first claim.
    fn claimed(&self, start: usize, common: Option<Field>) -> Field {
        for &(field, action) in &self.operations[start..] {
            if !matches!(action, Action::Claim(_)) {
                continue;
            }
            let Some(common) = common else { return field };
            if common.word == field.word {
                return Field { word: field.word, mask: field.mask & common.mask };
            }
        }
        Field::default()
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
        let operations = &self.operations[range.start as usize..range.end as usize];
        operations.iter().all(|&(field, action)| {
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
                Action::Add { weight, most } => {
                    let sum = (old >> field.mask.trailing_zeros()) + u64::from(weight);
                    (sum <= u64::from(most), field.holding(sum))
                }
                Action::Retire(least) => (old >= least, 0),
            };
            *word ^= old ^ new;
            is_allowed
        })
    }
}

/// Where each item has its state in the key, while a plan is compiled.
struct KeyLayout<'a> {
    matrix: &'a Matrix,
    /// Per item, how many colours it is given.
    colour_counts: Vec<u32>,
    /// Per item. The mask is 0 until the item enters the frontier.
    fields: Vec<Field>,
    allocator: FieldAllocator,
}

impl KeyLayout<'_> {
    /// Whether an item's field has a bit for each colour, rather than the number of one.
    fn has_colour_bits(&self, item: usize) -> bool {
        self.colour_counts[item] <= MOST_COLOUR_BITS
    }

    /// The width of an item's field.
    fn bits(&self, item: usize) -> u32 {
        match self.colour_counts[item] {
            // With one colour, a second bit shows that a use without a colour is ruled out.
            colours @ 1..=MOST_COLOUR_BITS => colours.max(2),
            colours => (colours + 1).max(self.matrix.bounds(item).most).ilog2() + 1,
        }
    }

    /// The operation for one use of an item, which is given a field if it has none.
    fn use_item(&mut self, Entry { item, colour, weight }: Entry) -> (Field, Action) {
        let item = item as usize;
        if self.fields[item].mask == 0 {
            let bits = self.bits(item);
            self.fields[item] = self.allocator.take(bits);
        }
        let field = self.fields[item];
        let most = self.matrix.bounds(item).most;
        if weight > 1 {
            (field, Action::Add { weight, most })
        } else if colour == PLAIN && most == 1 {
            (field, Action::Claim(field.mask))
        } else if colour == PLAIN {
            (field, Action::Raise(field.holding(most.into())))
        } else if self.has_colour_bits(item) {
            // This colour must not be ruled out, and it rules out all others.
            let colour_bit = field.holding(1 << (colour - 1));
            (Field { word: field.word, mask: colour_bit }, Action::Claim(field.mask & !colour_bit))
        } else {
            (field, Action::Paint(field.holding(colour.into())))
        }
    }

    /// The operation that checks an item's lower bound and clears its field, which is then free.
    fn retire_item(&mut self, item: usize) -> (Field, Action) {
        let field = self.fields[item];
        self.allocator.give_back(field);
        let bounds = self.matrix.bounds(item);
        let action = if item >= self.matrix.primaries || bounds.least == 0 {
            Action::Clear(0)
        } else if bounds.most == 1 {
            Action::Clear(field.mask)
        } else {
            Action::Retire(field.holding(bounds.least.into()))
        };
        (field, action)
    }
}

/// Hands out fields.
#[derive(Default)]
struct FieldAllocator {
    /// Fields that were given back, by their number of bits.
    free: HashMap<u32, Vec<Field>>,
    words: u32,
    /// The bits of the last word that were never handed out.
    fresh: u32,
    used: u32,
}

impl FieldAllocator {
    fn take(&mut self, bits: u32) -> Field {
        self.used += bits;
        if let Some(field) = self.free.get_mut(&bits).and_then(Vec::pop) {
            return field;
        }
        if self.fresh < bits {
            self.words += 1;
            self.fresh = 64;
        }
        self.fresh -= bits;
        Field { word: self.words - 1, mask: ((1 << bits) - 1) << self.fresh }
    }

    fn give_back(&mut self, field: Field) {
        self.used -= field.mask.count_ones();
        self.free.entry(field.mask.count_ones()).or_default().push(field);
    }
}
