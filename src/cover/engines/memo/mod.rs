//! The `memo` engine: counts each subproblem once, however often it comes up.
//!
//! It has two searches, and either can be far ahead of the other. [`fixed`] decides options in one
//! [`order`], which [`sweeps`] choose so that few items have options on both sides of any decision;
//! [`plan`] packs the state of those into a short key. [`free`] makes forced moves at once, branches
//! on the smallest item, and takes the live options as its key. Both remember in a [`cache`] that
//! all threads share, from which [`ranks`] finds the cover with any number.

mod cache;
mod colours;
mod embedding;
mod fixed;
mod free;
mod order;
mod plan;
mod ranks;
mod restrictions;
mod sum;
mod sweeps;

use std::sync::{Arc, OnceLock};

use fixedbitset::FixedBitSet;
use num_bigint::BigUint;

use super::counter::{Counter, Ranking};
use super::propagator::{self, Tables};
use super::{Kind, Method};
use crate::cover::model::{Matrix, OptionIndex, Size};
use crate::runtime::{Halted, Lease, Meter};
use cache::{Allowance, Cache};
use order::Order;
use plan::Plan;
use ranks::FixedRanking;

pub(crate) static FIXED_MEMO: Method =
    method(Branching::Fixed, |size| bytes(Branching::Fixed, size));
pub(crate) static FREE_MEMO: Method = method(Branching::Free, |size| bytes(Branching::Free, size));

const fn method(branching: Branching, bytes: fn(Size) -> usize) -> Method {
    Method {
        set_up_work_per_entry: 60,
        // The subproblems that a cut goes through are never cached, so it is cut less often.
        stretch_factor: 4,
        ..Method::new("memo", Kind::Memo(branching), bytes)
    }
}

/// Which of the two searches.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Branching {
    Fixed,
    Free,
}

/// A bound on the bytes of a search's tables and stack. The cache comes on top, as far as there is
/// room.
pub(crate) fn bytes(branching: Branching, size: Size) -> usize {
    match branching {
        Branching::Fixed => size.bytes(96, 128, 96),
        Branching::Free => propagator::bytes(size).saturating_add(size.bytes(16, 96, 96)),
    }
}

/// The part of a problem that one counter is to count.
pub(crate) struct UnitOptions<'a> {
    pub forced: &'a [u32],
    pub forbidden: &'a [u32],
    /// The options that are not forbidden, and do not conflict with a forced one.
    pub within: FixedBitSet,
}

/// What both searches of one problem share.
pub(crate) struct SharedSetUp {
    allowance: Arc<Allowance>,
    /// The primary items in the best order, once one search has needed that.
    items: OnceLock<Vec<usize>>,
}

impl SharedSetUp {
    /// The caches may take up to `bytes` together, as far as `lease` can grow.
    pub fn new(bytes: usize, lease: Lease) -> Self {
        Self { allowance: Allowance::new(bytes, lease), items: OnceLock::new() }
    }
}

/// What all counters of one search share.
pub(crate) struct Memo {
    tables: SearchTables,
    cache: Arc<Cache>,
}

enum SearchTables {
    Fixed(Arc<Plan>, Arc<restrictions::Contexts>),
    Free(Arc<Tables>),
}

impl Memo {
    /// `None` if the frontier is so wide that a stack of keys alone would pass the allowance.
    pub fn new(
        matrix: &Matrix,
        branching: Branching,
        common: &SharedSetUp,
        meter: &mut Meter,
    ) -> Result<Option<Self>, Halted> {
        let SharedSetUp { allowance, items } = common;
        let items = match items.get() {
            Some(items) => items,
            None => {
                let found = sweeps::narrowest(matrix, meter)?;
                items.get_or_init(|| found)
            }
        };
        let (tables, key_words) = match branching {
            Branching::Fixed => {
                let order = {
                    let index = OptionIndex::new(matrix, meter)?;
                    Order::following(matrix, &index, items, meter)?
                };
                let plan = Plan::new(matrix, order, meter)?;
                // A stack no larger than the problem is no table.
                let is_small = plan.stack_bytes() <= 64 * matrix.entry_count();
                if !is_small && !allowance.could_hold(plan.stack_bytes()) {
                    return Ok(None);
                }
                let key_words = plan.key_words;
                (SearchTables::Fixed(plan.into(), Arc::default()), key_words)
            }
            Branching::Free => {
                let tables = Tables::new(matrix, items.iter().copied(), meter)?;
                let key_words = free::key_words(&tables);
                (SearchTables::Free(tables.into()), key_words)
            }
        };
        // The long keys of the free order must not crowd the other search out.
        let most = match branching {
            Branching::Fixed => allowance.for_slots(),
            Branching::Free => allowance.for_slots() / 2,
        };
        Ok(Some(Self { tables, cache: Cache::new(key_words, most, allowance).into() }))
    }

    /// Starts a count of the whole problem, or of what lies within `confines`.
    pub fn open(&self, confines: Option<UnitOptions<'_>>, limit: Option<u64>) -> Box<dyn Counter> {
        match &self.tables {
            SearchTables::Fixed(plan, contexts) => {
                Box::new(fixed::FixedOrderSearch::new(plan, &self.cache, contexts, confines, limit))
            }
            SearchTables::Free(tables) => {
                Box::new(free::FreeOrderSearch::new(tables, &self.cache, confines, limit))
            }
        }
    }

    /// Numbers the covers of the whole problem. That is quick once they have been counted.
    pub fn ranking(&self) -> Box<dyn Ranking> {
        match &self.tables {
            SearchTables::Fixed(plan, contexts) => {
                Box::new(FixedRanking::new(plan, &self.cache, contexts))
            }
            SearchTables::Free(tables) => {
                Box::new(free::FreeOrderSearch::of_whole(tables, &self.cache))
            }
        }
    }

    /// How many covers each of the problem's `options` is in. There must be a cover. The result is
    /// `None` if the order is free or `lease` has no room.
    pub fn counts_of_options(
        &self,
        options: usize,
        lease: Lease,
        meter: &mut Meter,
    ) -> Result<Option<Vec<BigUint>>, Halted> {
        let SearchTables::Fixed(plan, contexts) = &self.tables else { return Ok(None) };
        FixedRanking::new(plan, &self.cache, contexts).counts_of_options(options, lease, meter)
    }

    /// What a counter may hold beside [`bytes`].
    pub fn stack_bytes(&self) -> usize {
        match &self.tables {
            SearchTables::Fixed(plan, _) => plan.stack_bytes(),
            SearchTables::Free(_) => 0,
        }
    }

    /// The part of all subproblems so far that were found in the cache.
    pub fn hit_rate(&self) -> f64 {
        self.cache.hit_rate()
    }

    /// A bound on the subproblems at any one stage, as a power of two, if one is known.
    pub fn widest_bits(&self) -> Option<u32> {
        match &self.tables {
            SearchTables::Fixed(plan, _) => Some(plan.widest_bits),
            SearchTables::Free(_) => None,
        }
    }
}
