//! A contender's place in a race.

use super::{Account, Contender, Standing, Status};
use crate::runtime::{Lease, Meter, Settings, Sink};

pub(crate) struct Entry<C> {
    /// `None` once it is retired.
    pub contender: Option<C>,
    pub account: Account,
    /// The name of the contender's engine, as of its last turn.
    pub engine: &'static str,
    /// Whether its search has got past the root.
    pub has_guessed: bool,
    /// Whether it uses one thread, and so takes its turn at the same time as neighbours that do too.
    /// Its solutions are then kept until its turn ends, so it must not meet too many in one turn.
    pub is_side_by_side: bool,
    /// The memory that is leased for it from its first turn on.
    bytes: usize,
    lease: Option<Lease>,
}

impl<C: Contender> Entry<C> {
    /// An entry that has its turns by itself, with all threads.
    pub fn new(contender: C, account: Account) -> Self {
        Self {
            engine: contender.engine(),
            contender: Some(contender),
            account,
            has_guessed: false,
            is_side_by_side: false,
            bytes: 0,
            lease: None,
        }
    }

    /// Leases this much memory for the contender while it is in the race.
    pub fn leasing(self, bytes: usize) -> Self {
        Self { bytes, ..self }
    }

    /// Takes the contender out of the race, and frees its memory.
    pub fn retire(&mut self) {
        self.contender = None;
        self.lease = None;
    }

    pub fn is_retired(&self) -> bool {
        self.contender.is_none()
    }

    /// A retired contender has shown nothing.
    pub fn standing(&self) -> Standing {
        self.contender.as_ref().map(C::standing).unwrap_or_default()
    }

    /// Returns how the turn ended. If none is due, it does nothing and is unfinished.
    pub(super) fn take_turn(
        &mut self,
        settings: &Settings,
        meter: &mut Meter,
        sink: &mut Sink<C::Solution>,
    ) -> Status {
        let Some(contender) = &mut self.contender else { return Status::Unfinished };
        let Some(work) = self.account.allowance() else { return Status::Unfinished };
        if meter.is_halted() {
            return Status::Unfinished;
        }
        if self.lease.is_none() && self.bytes > 0 {
            self.lease = Some(settings.lease().with(self.bytes));
        }
        let guesses_before = meter.stats.guesses;
        let turn = contender.take_turn(work, meter, sink);
        self.account.charge(turn.work);
        self.engine = contender.engine();
        self.has_guessed |= meter.stats.guesses > guesses_before;
        let has_filled_memory = meter.take_memory_stop();
        let status = match turn.status {
            Status::Unfinished if has_filled_memory => Status::Withdrawn,
            status => status,
        };
        if status == Status::Withdrawn {
            self.retire();
        }
        status
    }
}
