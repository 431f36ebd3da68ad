//! What a caller allows a search: a budget, threads, vector instructions and memory.

use std::num::NonZeroUsize;
use std::sync::{Arc, LazyLock};

use super::pool::{Lease, MIB, Pool, Reservation};
use super::{Budget, VectorLevel};

/// Added to any limit on memory, so that small problems run, on several threads, even at 0.
const BASE_MEMORY: usize = 16 * MIB;
/// More threads than this would only wait for a core, and be slow to notice a stop.
const THREADS_PER_CORE: usize = 4;

#[derive(Clone, Debug)]
pub(crate) struct Settings {
    pub budget: Budget,
    pub vector: VectorLevel,
    /// Whether a count may use symmetry to go faster.
    pub uses_symmetry: bool,
    threads: usize,
    memory: usize,
    /// Made only once a limit is set, so that the default settings allocate nothing.
    pool: Option<Arc<Pool>>,
}

impl Default for Settings {
    fn default() -> Self {
        let budget = Budget::new();
        let vector = VectorLevel::best();
        Self { budget, vector, uses_symmetry: true, threads: 1, memory: 1024 * MIB, pool: None }
    }
}

impl Settings {
    /// No answer may depend on this.
    pub fn threads(&self) -> usize {
        self.threads
    }

    pub fn set_threads(&mut self, threads: usize) {
        static CORES: LazyLock<usize> =
            LazyLock::new(|| std::thread::available_parallelism().map_or(1, NonZeroUsize::get));
        self.threads = if threads <= 1 { 1 } else { threads.min(THREADS_PER_CORE * *CORES) };
        self.pool.get_or_insert_default();
    }

    /// These settings without a limit on solutions, for a count that is only a step of another job.
    pub fn without_limit(&self) -> Self {
        Self { budget: Budget { solutions: None, ..self.budget.clone() }, ..self.clone() }
    }

    /// These settings on one thread, for a search whose winner must not be a matter of chance.
    pub fn on_one_thread(&self) -> Self {
        let mut settings = self.clone();
        settings.set_threads(1);
        settings
    }

    /// The length of a round, turn or stretch, after any [shortening](Budget::shorten_turns).
    pub fn shortened(&self, length: u64) -> u64 {
        match self.budget.shortening {
            Some(divisor) => length.div_ceil(divisor.get()),
            None => length,
        }
    }

    /// The bytes for tables and caches.
    pub fn memory(&self) -> usize {
        self.memory
    }

    pub fn set_memory(&mut self, bytes: usize) {
        self.memory = bytes;
        self.pool.get_or_insert_default();
    }

    /// The bytes that all threads together may hold, for any purpose.
    pub fn ceiling(&self) -> usize {
        self.memory.saturating_add(BASE_MEMORY)
    }

    /// A lease of nothing yet.
    pub fn lease(&self) -> Lease {
        Lease::empty(self.pool.clone(), self.ceiling())
    }

    /// The lease for one more thread that needs this many bytes, if there is room for it now.
    pub(super) fn try_lease_thread(&self, bytes: usize) -> Option<Lease> {
        if self.threads == 1 {
            return None;
        }
        self.lease().try_lease_thread(bytes, self.threads)
    }

    /// Waits for room for a search that needs this many bytes.
    pub fn reserve(&self, bytes: usize) -> Reservation {
        self.lease().reserve(bytes.min(self.ceiling()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn memory_without_a_limit_has_room_for_every_reservation() {
        let mut settings = Settings::default();
        settings.set_memory(usize::MAX);
        drop([settings.reserve(usize::MAX), settings.reserve(usize::MAX)]);
        assert!(settings.lease().try_grow(usize::MAX));
    }
}
