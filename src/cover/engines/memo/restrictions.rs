//! What forced and forbidden options mean for the search in a fixed order.
//!
//! The count of a subproblem depends on those of them that lie at its stage or later: its *context*.
//! Contexts are numbered, so that all units with the same one share their counts. Past the last such
//! option the context is 0, as it is everywhere in the whole problem.

use std::ops::Range;
use std::sync::{Mutex, PoisonError};

use fixedbitset::FixedBitSet;
use foldhash::HashMap;

use super::UnitOptions;
use super::plan::Plan;

/// Once the known contexts name this many options they are forgotten, which costs only time.
const MOST_NAMED_OPTIONS: usize = 1 << 16;
/// A number must fit beside a stage in the cache's label.
const MOST_CONTEXTS: u32 = 1 << 30;

/// An option that is forced or forbidden.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Named {
    stage: usize,
    option: u32,
    is_forced: bool,
}

#[derive(Default)]
pub(super) struct Contexts(Mutex<Numbering>);

#[derive(Default)]
struct Numbering {
    /// By what is named at one stage, and the context that follows.
    numbers: HashMap<(Vec<Named>, u32), u32>,
    /// How many options the keys of `numbers` name.
    named: usize,
    /// The last number that was given out.
    last: u32,
}

impl Contexts {
    /// The number of a context, or `None` once the numbers have run out. No number is given twice.
    fn number(&self, named: &[Named], following: u32) -> Option<u32> {
        let numbering = &mut *self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if numbering.named > MOST_NAMED_OPTIONS {
            numbering.numbers = HashMap::default();
            numbering.named = 0;
        }
        if numbering.last == MOST_CONTEXTS {
            return None;
        }
        let context = (named.to_vec(), following);
        if let Some(&number) = numbering.numbers.get(&context) {
            return Some(number);
        }
        numbering.last += 1;
        numbering.named += named.len();
        numbering.numbers.insert(context, numbering.last);
        Some(numbering.last)
    }
}

pub(super) struct Restrictions {
    within: FixedBitSet,
    pub has_forced: FixedBitSet,
    /// Ascending.
    named: Vec<Named>,
    /// The stages of the present part, up to the last that has a named option.
    stages: Range<usize>,
    /// The context of each of `stages`; `None` where nothing is cached.
    contexts: Vec<Option<u32>>,
}

impl Restrictions {
    pub fn new(plan: &Plan, UnitOptions { forced, forbidden, within }: UnitOptions<'_>) -> Self {
        let mut named = Vec::new();
        for (options, is_forced) in [(forced, true), (forbidden, false)] {
            for &option in options {
                if let Some(stage) = plan.order.stage_of(option) {
                    named.push(Named { stage, option, is_forced });
                }
            }
        }
        named.sort_unstable();
        let mut has_forced = FixedBitSet::with_capacity(plan.order.stages());
        has_forced.extend(named.iter().filter(|named| named.is_forced).map(|named| named.stage));
        Self { within, has_forced, named, stages: 0..0, contexts: Vec::new() }
    }

    /// Whether anything is forced or forbidden from this stage of the present part on.
    #[inline]
    pub fn apply_at(&self, stage: usize) -> bool {
        stage < self.stages.end
    }

    /// Numbers the contexts of a part's stages, before the part is searched.
    pub fn enter(&mut self, part: Range<usize>, plan: &Plan, contexts: &Contexts) {
        let first = self.named.partition_point(|named| named.stage < part.start);
        let end = self.named.partition_point(|named| named.stage < part.end);
        let named = &self.named[first..end];
        self.stages = part.start..named.last().map_or(part.start, |last| last.stage + 1);
        // Up to the first choice every stage is met once, and most units name nothing after it.
        let first_choice = self.first_choice(plan);
        let mut groups = named.chunk_by(|a, b| a.stage == b.stage).rev().peekable();
        let mut context = Some(0);
        self.contexts = vec![None; self.stages.len()];
        for stage in (first_choice + 1..self.stages.end).rev() {
            if let Some(group) = groups.next_if(|group| group[0].stage == stage) {
                context = context.and_then(|following| contexts.number(group, following));
            }
            self.contexts[stage - part.start] = context;
        }
    }

    /// The first stage that has no way on, or several.
    fn first_choice(&self, plan: &Plan) -> usize {
        let mut key = vec![0; plan.key_words];
        let mut child = vec![0; plan.key_words];
        for stage in self.stages.clone() {
            let places = plan.order.stage(stage);
            let mut follow =
                |place: usize| make_next_key(plan, Some(self), stage, place, &key, &mut child);
            let ways = (places.start..=places.end).filter(|&place| follow(place));
            let ways = Vec::from_iter(ways.take(2));
            let [only] = ways[..] else { return stage };
            follow(only);
            key.copy_from_slice(&child);
        }
        self.stages.end
    }
}

/// What the cache knows a stage by, unless its counts are not to be cached.
#[inline(always)]
pub(super) fn label(restrictions: Option<&Restrictions>, stage: usize) -> Option<u64> {
    let context = match restrictions {
        Some(restrictions) if restrictions.apply_at(stage) => {
            restrictions.contexts[stage - restrictions.stages.start]?
        }
        _ => 0,
    };
    Some(u64::from(context) << 32 | stage as u64)
}

/// Makes the key `child` from `parent` by taking the option at `place`, or no option if `place` is the
/// stage's end. Returns whether that is allowed.
#[inline(always)]
pub(super) fn make_child(
    plan: &Plan,
    restrictions: Option<&Restrictions>,
    stage: usize,
    place: usize,
    parent: &[u64],
    child: &mut [u64],
) -> bool {
    for (copy, &word) in child.iter_mut().zip(parent) {
        *copy = word;
    }
    if place == plan.order.stage(stage).end {
        return restrictions.is_none_or(|restrictions| !restrictions.has_forced[stage]);
    }
    let is_within = restrictions
        .is_none_or(|restrictions| restrictions.within[plan.order.options[place] as usize]);
    is_within && plan.take(place, child)
}

/// Makes a [child](make_child) and ends the stage, which gives the key at the next stage. Returns
/// whether both are allowed.
#[inline(always)]
pub(super) fn make_next_key(
    plan: &Plan,
    restrictions: Option<&Restrictions>,
    stage: usize,
    place: usize,
    parent: &[u64],
    child: &mut [u64],
) -> bool {
    make_child(plan, restrictions, stage, place, parent, child) && plan.end(stage, child)
}
