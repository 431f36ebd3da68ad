//! Watching a long count from outside.

use std::sync::{Arc, Mutex, PoisonError};

use num_bigint::BigUint;

/// A handle through which another thread watches a count or a rating. Clones share one state.
///
/// ```
/// use quadrille::{Budget, Progress, cover::Problem};
///
/// let (problem, progress): (Problem, _) = ("a\n a\n a".parse()?, Progress::new());
/// problem.search().budget(Budget::new().watch(&progress)).count()?;
/// assert_eq!((progress.fraction(), progress.found()), (1.0, 2u8.into()));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Progress(Arc<Mutex<(f64, BigUint)>>);

impl Progress {
    /// A handle that has seen nothing yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// How much of the work is done, from 0 to 1. For a tree search this is an estimate.
    pub fn fraction(&self) -> f64 {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).0
    }

    /// The solutions that have been counted so far, or the steps that a rating has taken.
    pub fn found(&self) -> BigUint {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).1.clone()
    }

    pub(crate) fn set(&self, fraction: f64, found: BigUint) {
        *self.0.lock().unwrap_or_else(PoisonError::into_inner) = (fraction.clamp(0.0, 1.0), found);
    }
}
