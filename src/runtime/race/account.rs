//! The work that a contender has done, and the work that it is owed.

#[derive(Clone, Copy)]
pub(crate) struct Account {
    /// The work of all its turns.
    pub spent: u64,
    /// What it may still spend. This is negative after a turn that took too long.
    credit: f64,
    /// A turn is due once the credit is above this.
    threshold: f64,
}

impl Account {
    /// For a contender whose first turn waits until it has saved up for its set-up.
    pub fn saving_for(set_up_work: u64) -> Self {
        Self { spent: 0, credit: 0.0, threshold: set_up_work as f64 }
    }

    /// For a contender that starts at once, with this much work on top of its first share.
    pub fn with_head_start(work: u64) -> Self {
        Self { spent: 0, credit: work as f64, threshold: 0.0 }
    }

    pub(super) fn credit(&mut self, work: f64) {
        self.credit += work;
    }

    /// The work that its turn may take, if a turn is due.
    pub(super) fn allowance(&self) -> Option<u64> {
        if self.credit > self.threshold { Some((self.credit as u64).max(1)) } else { None }
    }

    pub(super) fn charge(&mut self, work: u64) {
        self.spent += work;
        self.credit -= work as f64;
        self.threshold = 0.0;
    }
}
