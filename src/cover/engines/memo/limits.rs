//! What forced and forbidden options mean for the search in a fixed order.
//!
//! The count of a subproblem depends on those of them that lie at its stage or later: its *context*.
//! Contexts are numbered, so that all units with the same one share their counts. Past the last such
//! option the context is 0, as it is everywhere in the whole problem.

use std::ops::Range;
use std::sync::{Mutex, PoisonError};

use fixedbitset::FixedBitSet;
use foldhash::HashMap;

use super::Confines;
use super::plan::Plan;

/// Once the known contexts name this many options they are forgotten, which costs only time.
const MOST_NAMED_OPTIONS: usize = 1 << 16;
/// A number must fit beside a stage in the cache's label.
const MOST_CONTEXTS: u32 = 1 << 30;

/// A stage, an option of it, and whether that is forced rather than forbidden.
type Named = (usize, u32, bool);

#[derive(Default)]
pub(super) struct Contexts(Mutex<Numbering>);

#[derive(Default)]
struct Numbering {
    /// By what is named at one stage, and the context that follows.
    numbers: HashMap<(Vec<Named>, u32), u32>,
    named: usize,
    last: u32,
}

impl Contexts {
    /// `None` once the numbers have run out. None is ever given to two contexts.
    fn number(&self, named: &[Named], following: u32) -> Option<u32> {
        let own = &mut *self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if own.named > MOST_NAMED_OPTIONS {
            (own.numbers, own.named) = Default::default();
        }
        if own.last == MOST_CONTEXTS {
            return None;
        }
        Some(*own.numbers.entry((named.to_vec(), following)).or_insert_with(|| {
            own.last = own.last + 1;
            own.named = own.named + named.len();
            own.last
        }))
    }
}

pub(super) struct Limits {
    within: FixedBitSet,
    pub has_forced: FixedBitSet,
    /// Ascending.
    named: Vec<Named>,
    /// The stages of the present part, up to the last that has a named option.
    stages: Range<usize>,
    /// The context of each of those; `None` where nothing is cached.
    contexts: Vec<Option<u32>>,
}

impl Limits {
    pub fn new(plan: &Plan, Confines { forced, forbidden, within }: Confines<'_>) -> Self {
        let options =
            forced.iter().map(|&own| (own, true)).chain(forbidden.iter().map(|&own| (own, false)));
        let mut named = Vec::from_iter(
            options
                .filter_map(|(own, is_forced)| Some((plan.order.stage_of(own)?, own, is_forced))),
        );
        named.sort_unstable();
        let mut has_forced = FixedBitSet::with_capacity(plan.order.stages());
        has_forced.extend(named.iter().filter(|own| own.2).map(|own| own.0));
        Self { within, has_forced, named, stages: 0..0, contexts: Vec::new() }
    }

    /// Whether anything is forced or forbidden from this stage of the present part on.
    #[inline]
    pub fn apply_at(&self, stage: usize) -> bool {
        stage < self.stages.end
    }

    pub fn enter(&mut self, part: Range<usize>, plan: &Plan, contexts: &Contexts) {
        let [first, end] =
            [part.start, part.end].map(|stage| self.named.partition_point(|own| own.0 < stage));
        let named = &self.named[first..end];
        self.stages = part.start..named.last().map_or(part.start, |last| last.0 + 1);
        // Up to the first choice every stage is met once, and most units name nothing after it.
        let first_choice = self.first_choice(plan);
        let mut groups = named.chunk_by(|a, b| a.0 == b.0).rev().peekable();
        let mut context = Some(0);
        self.contexts = vec![None; self.stages.len()];
        for stage in (first_choice + 1..self.stages.end).rev() {
            if let Some(group) = groups.next_if(|group| group[0].0 == stage) {
                context = context.and_then(|following| contexts.number(group, following));
            }
            self.contexts[stage - part.start] = context;
        }
    }

    /// The first stage that has not just one way on.
    fn first_choice(&self, plan: &Plan) -> usize {
        let mut key = vec![0; plan.key_words];
        let mut spare = vec![0; plan.key_words];
        let has_one_way = |&stage: &usize| {
            let places = plan.order.stage(stage);
            let mut follow = |place: usize, key: &[u64]| {
                make_child(plan, Some(self), stage, place, key, &mut spare)
                    && plan.end(stage, &mut spare)
            };
            let ways = Vec::from_iter(
                (places.start..=places.end).filter(|&place| follow(place, &key)).take(2),
            );
            let [only] = ways[..] else { return false };
            follow(only, &key);
            key.copy_from_slice(&spare);
            true
        };
        self.stages.start + self.stages.clone().take_while(has_one_way).count()
    }
}

/// What the cache knows a stage by, unless its counts are not to be cached.
#[inline(always)]
pub(super) fn label(limits: Option<&Limits>, stage: usize) -> Option<u64> {
    let own = limits.filter(|own| own.apply_at(stage));
    let context = own.map_or(Some(0), |own| own.contexts[stage - own.stages.start])?;
    Some(u64::from(context) << 32 | stage as u64)
}

/// Makes `key` from `own` by the option at `place`, or by none at the stage's end, if that is allowed.
#[inline(always)]
pub(super) fn make_child(
    plan: &Plan,
    limits: Option<&Limits>,
    stage: usize,
    place: usize,
    own: &[u64],
    key: &mut [u64],
) -> bool {
    key.iter_mut().zip(own).for_each(|(word, &own)| *word = own);
    if place == plan.order.stage(stage).end {
        return limits.is_none_or(|limits| !limits.has_forced[stage]);
    }
    limits.is_none_or(|own| own.within[plan.order.options[place] as usize]) && plan.take(place, key)
}
