//! The account of the threads and the memory that searches hold.
//!
//! Whatever decides an answer, such as the choice of engine, looks at the *limit* on memory and
//! never at this account. The account decides only how many threads work and how large caches
//! grow, so running short of either costs time and nothing else.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};

pub(crate) const MIB: usize = 1 << 20;

/// Shared by the clones of one solver or search. Each of them brings its own limits.
#[derive(Debug, Default)]
pub(super) struct Pool {
    held: Mutex<Amount>,
    returned: Condvar,
    /// Reservations that wait. Waking nobody would still cost a system call.
    waiting: AtomicUsize,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Amount {
    pub bytes: usize,
    pub threads: usize,
    pub reservations: usize,
}

impl Pool {
    fn held(&self) -> MutexGuard<'_, Amount> {
        self.held.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// A part of a pool, which goes back when this is dropped.
#[derive(Debug)]
pub(crate) struct Lease {
    /// `None` where a search shares nothing, and so has only its own limits to keep.
    pool: Option<Arc<Pool>>,
    most_bytes: usize,
    amount: Amount,
}

impl Lease {
    pub(super) fn empty(pool: Option<Arc<Pool>>, most_bytes: usize) -> Self {
        Self { pool, most_bytes, amount: Amount::default() }
    }

    /// Takes bytes that are in use already, whether or not they fit.
    pub fn with(mut self, bytes: usize) -> Self {
        self.take_if(Amount { bytes, ..Amount::default() }, |_| true);
        self
    }

    /// Takes more bytes, if they fit.
    pub fn try_grow(&mut self, bytes: usize) -> bool {
        let most = self.most_bytes;
        self.take_if(Amount { bytes, ..Amount::default() }, |after| after.bytes <= most)
    }

    /// Gives some bytes back.
    pub fn shrink(&mut self, bytes: usize) {
        self.give_back(Amount { bytes, ..Amount::default() });
    }

    /// Takes one of `most_threads` with the bytes that it needs, if both are free.
    pub(super) fn try_lease_thread(mut self, bytes: usize, most_threads: usize) -> Option<Self> {
        let most = self.most_bytes;
        let fits = |after: Amount| after.bytes <= most && after.threads <= most_threads;
        self.take_if(Amount { bytes, threads: 1, reservations: 0 }, fits).then_some(self)
    }

    /// Waits until the bytes fit, or there is no other reservation to wait for.
    pub(super) fn reserve(mut self, bytes: usize) -> Reservation {
        if let Some(pool) = self.pool.as_ref().filter(|_| bytes > 0) {
            let is_full = |held: &mut Amount| {
                held.reservations > 0 && held.bytes.saturating_add(bytes) > self.most_bytes
            };
            pool.waiting.fetch_add(1, Ordering::SeqCst);
            let waited = pool.returned.wait_while(pool.held(), is_full);
            pool.waiting.fetch_sub(1, Ordering::SeqCst);
            let mut held = waited.unwrap_or_else(PoisonError::into_inner);
            self.amount = Amount { bytes, threads: 0, reservations: 1 };
            *held = held.plus(self.amount);
        }
        Reservation { _lease: self }
    }

    fn take_if(&mut self, more: Amount, fits: impl FnOnce(Amount) -> bool) -> bool {
        let mut shared = self.pool.as_ref().map(|pool| pool.held());
        if !fits(shared.as_deref().unwrap_or(&self.amount).plus(more)) {
            return false;
        }
        if let Some(held) = &mut shared {
            **held = held.plus(more);
        }
        self.amount = self.amount.plus(more);
        true
    }

    fn give_back(&mut self, part: Amount) {
        self.amount = self.amount.minus(part);
        if let Some(pool) = self.pool.as_ref().filter(|_| part.bytes + part.threads > 0) {
            let mut held = pool.held();
            *held = held.minus(part);
            if pool.waiting.load(Ordering::SeqCst) > 0 {
                pool.returned.notify_all();
            }
        }
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        self.give_back(self.amount);
    }
}

impl Amount {
    fn plus(self, other: Self) -> Self {
        Self {
            bytes: self.bytes.saturating_add(other.bytes),
            threads: self.threads + other.threads,
            reservations: self.reservations + other.reservations,
        }
    }

    fn minus(self, other: Self) -> Self {
        Self {
            bytes: self.bytes.saturating_sub(other.bytes),
            threads: self.threads - other.threads,
            reservations: self.reservations - other.reservations,
        }
    }
}

/// Room in a solver's memory for one search at a time, until this is dropped; see
/// [`Solver::reserve`](crate::sudoku::Solver::reserve).
#[derive(Debug)]
#[must_use]
pub struct Reservation {
    _lease: Lease,
}
