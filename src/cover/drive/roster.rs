//! The engines that are to share a search, and their parts of the memory.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::counting::UnitCounter;
use super::schedule::Account;
use super::tree::TreeSearch;
use crate::cover::engines::memo::Common;
use crate::cover::engines::{Method, Walker};
use crate::cover::model::{Matrix, Size};
use crate::runtime::{Lease, MIB, Settings};

/// An engine that grows may add this many times its first size, within these limits. What `sat` learns
/// depends on how hard a problem is and not on its size, so that always gets the most.
const GROWTH_FACTOR: usize = 8;
const GROWTH_BYTES: RangeInclusive<usize> = 4 * MIB..=128 * MIB;
/// Caches leave this part of the memory, so that threads can still start.
const THREADS_PART: usize = 8;

/// Who is in follows from the problem and the limit on memory, never from what is free.
pub(super) struct Roster<'a> {
    pub matrix: &'a Matrix,
    pub settings: &'a Settings,
    pub size: Size,
    /// Each with the bytes that it may hold, beside caches.
    pub members: Vec<(Method, usize)>,
    common: Arc<Common>,
}

impl<'a> Roster<'a> {
    /// The first method, and as many of the others as fit beside it.
    pub fn new(
        matrix: &'a Matrix,
        settings: &'a Settings,
        methods: impl IntoIterator<Item = Method>,
    ) -> Self {
        let size = matrix.size();
        let (members, bytes) = admitted(methods, size, settings);
        let for_caches = settings.memory().min(settings.ceiling().saturating_sub(bytes));
        let for_caches = for_caches - for_caches / THREADS_PART;
        Self {
            matrix,
            settings,
            size,
            members,
            common: Common::new(for_caches, settings.lease()).into(),
        }
    }

    pub fn tree(&self, walker: Walker, bytes: usize) -> TreeSearch<'a> {
        let memory = self.room(Method::Walk(walker), bytes);
        TreeSearch { matrix: self.matrix, walker, settings: self.settings, memory }
    }

    pub fn counter(&self, (method, bytes): (Method, usize), limit: Option<u64>) -> UnitCounter<'a> {
        let matrix = self.matrix;
        let settings = self.settings;
        let common = Arc::clone(&self.common);
        let memory = self.room(method, bytes);
        UnitCounter { matrix, settings, method, limit, memory, common, memo: None }
    }

    /// The first member starts at once.
    pub fn account(&self, method: Method) -> Account {
        if self.is_first(method) {
            Account::first(method, method.set_up_work(self.size))
        } else {
            Account::new(method, method.set_up_work(self.size))
        }
    }

    /// The first member has not been given a share to grow in, and may use all there is.
    fn room(&self, method: Method, bytes: usize) -> usize {
        if self.is_first(method) { self.settings.ceiling() } else { bytes }
    }

    fn is_first(&self, method: Method) -> bool {
        method == self.members[0].0
    }

    /// Takes a member's bytes from the pool, when its first turn comes.
    pub fn lease(&self, bytes: usize) -> Lease {
        self.settings.lease().with(bytes)
    }
}

/// Those that fit, each with its bytes, and the bytes of them all that count against the limit.
pub(super) fn admitted(
    methods: impl IntoIterator<Item = Method>,
    size: Size,
    settings: &Settings,
) -> (Vec<(Method, usize)>, usize) {
    let mut members = Vec::new();
    let mut total = 0usize;
    for method in methods {
        let fresh = method.bytes(size);
        let (least, most) = GROWTH_BYTES.into_inner();
        let growth = match method {
            Method::Walk(Walker::Sat) => most,
            _ => fresh.saturating_mul(GROWTH_FACTOR).clamp(least, most),
        };
        let bytes = match method {
            // One set of links comes with the problem.
            Method::Walk(walker) if members.is_empty() => walker.table_bytes(size),
            Method::Walk(walker) if walker.grows() => {
                fresh.saturating_add(growth.min(settings.ceiling() / 4))
            }
            _ => fresh,
        };
        if members.is_empty() || total.saturating_add(bytes) <= settings.ceiling() {
            members.push((method, bytes));
            total = total.saturating_add(bytes);
        }
    }
    (members, total)
}
