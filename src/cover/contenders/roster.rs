//! The methods that are to share a search, and their parts of the memory.

use std::sync::Arc;

use super::counting::Counting;
use super::tree::TreeSearch;
use super::unit_counter::UnitCounter;
use crate::cover::auto::{Evidence, Shape};
use crate::cover::engines::memo::SharedSetUp;
use crate::cover::engines::{Growth, Method};
use crate::cover::model::{Matrix, Size};
use crate::runtime::race::{Account, Contender, Entry};
use crate::runtime::{MIB, Settings};

/// An engine that grows with the problem may add this many times its first size, within the limits below.
const GROWTH_FACTOR: usize = 8;
const LEAST_GROWTH: usize = 4 * MIB;
const MOST_GROWTH: usize = 128 * MIB;
/// Caches leave this part of the memory, so that threads can still start.
const THREADS_PART: usize = 8;

/// The methods that take part in a race. They follow from the problem and the limit on memory, never
/// from how much of it is free.
pub(crate) struct Roster<'a> {
    pub matrix: &'a Matrix,
    pub settings: &'a Settings,
    pub size: Size,
    pub shape: Shape,
    pub members: Vec<Member>,
    /// What the searches of `memo` share.
    memo_set_up: Arc<SharedSetUp>,
}

#[derive(Clone, Copy)]
pub(crate) struct Member {
    pub method: &'static Method,
    /// The bytes that it may hold, beside caches.
    pub bytes: usize,
}

impl<'a> Roster<'a> {
    /// The first method, and as many of the others as fit beside it.
    pub fn new(matrix: &'a Matrix, settings: &'a Settings, methods: &[&'static Method]) -> Self {
        let size = matrix.size();
        let members = admitted(methods, size, settings);
        let held = members.iter().map(|member| member.bytes).fold(0, usize::saturating_add);
        let free = settings.memory().min(settings.ceiling().saturating_sub(held));
        let memo_set_up = SharedSetUp::new(free - free / THREADS_PART, settings.lease());
        let shape = Shape::of(matrix, size);
        Self { matrix, settings, size, shape, members, memo_set_up: Arc::new(memo_set_up) }
    }

    /// The search of a member that walks.
    pub fn tree(&self, member: Member) -> TreeSearch<'a> {
        let Self { matrix, settings, .. } = *self;
        TreeSearch { matrix, method: member.method, settings, memory: self.room(member) }
    }

    /// The means for a member to count any unit, up to `limit` covers.
    pub fn unit_counter(&self, member: Member, limit: Option<u64>) -> UnitCounter<'a> {
        UnitCounter {
            matrix: self.matrix,
            settings: self.settings,
            method: member.method,
            limit,
            memory: self.room(member),
            memo_set_up: Arc::clone(&self.memo_set_up),
            memo: None,
        }
    }

    /// A member's count of the whole problem, up to `limit` covers.
    pub fn counting(&self, member: Member, limit: Option<u64>) -> Counting<'a> {
        Counting::new(self.unit_counter(member, limit))
    }

    /// A member's place in a race. The first member starts at once, and has all threads. The other
    /// walks have one thread each.
    pub fn entry<C: Contender>(&self, member: Member, contender: C) -> Entry<C> {
        let set_up_work = self.settings.shortened(member.method.set_up_work(self.size));
        let account = if self.is_first(member) {
            Account::with_head_start(set_up_work)
        } else {
            Account::saving_for(set_up_work)
        };
        let mut entry = Entry::new(contender, account).leasing(member.bytes);
        entry.is_side_by_side = !self.is_first(member) && !member.method.is_memo();
        entry
    }

    /// What each member has shown so far, from its entry.
    pub fn evidence(&self, entries: &[Entry<impl Contender>]) -> Vec<Evidence> {
        let pairs = self.members.iter().zip(entries);
        pairs.map(|(member, entry)| Evidence::of(member.method, entry)).collect()
    }

    /// The first member has not been given a share to grow in, and may use all there is.
    fn room(&self, member: Member) -> usize {
        if self.is_first(member) { self.settings.ceiling() } else { member.bytes }
    }

    fn is_first(&self, member: Member) -> bool {
        member.method == self.members[0].method
    }
}

/// The first method, and each further one that fits in the memory beside those before it.
pub(crate) fn admitted(
    methods: &[&'static Method],
    size: Size,
    settings: &Settings,
) -> Vec<Member> {
    let mut members = Vec::with_capacity(methods.len());
    let mut total = 0usize;
    for &method in methods {
        let bytes = if members.is_empty() && !method.is_memo() {
            // One set of links comes with the problem.
            (method.table_bytes)(size)
        } else {
            bytes_with_growth(method, size, settings)
        };
        if members.is_empty() || total.saturating_add(bytes) <= settings.ceiling() {
            members.push(Member { method, bytes });
            total = total.saturating_add(bytes);
        }
    }
    members
}

fn bytes_with_growth(method: &Method, size: Size, settings: &Settings) -> usize {
    let at_start = (method.bytes)(size);
    let growth = match method.growth {
        Growth::None => 0,
        Growth::WithSize => at_start.saturating_mul(GROWTH_FACTOR).clamp(LEAST_GROWTH, MOST_GROWTH),
        Growth::WithDifficulty => MOST_GROWTH,
    };
    at_start.saturating_add(growth.min(settings.ceiling() / 4))
}
