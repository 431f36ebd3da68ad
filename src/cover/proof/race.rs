//! Lets the methods of proof race, and writes the proof of the first that finishes.
//!
//! Each keeps its text in memory while that is short. If the winner's has grown too long, the winner
//! searches once more, by itself, and its text goes to the file as it comes. A method that has no rival does
//! so at once.

use std::ops::ControlFlow;

use super::error::{Failure, ProofError};
use super::log::Log;
use super::method::ProofMethod;
use super::refuter::{Goal, Open, Progress, Refuter, Task};
use super::target::Draft;
use super::{clauses, parity, prices, tree};
use crate::cover::auto::{self, ProofShares};
use crate::cover::engines::Method;
use crate::cover::engines::parity::PARITY;
use crate::cover::engines::restart::RESTART;
use crate::cover::engines::sat::SAT;
use crate::cover::engines::simplex::SIMPLEX;
use crate::runtime::race::{
    Account, Contender, Entry, Next, Pace, Race, RaceJob, Shares, Status, Turn,
};
use crate::runtime::{Ending, Halted, MIB, Meter, Settings, Sink, Stop};

/// A method keeps this much of its text during the race.
const MOST_KEPT_TEXT: usize = MIB;
/// The text is looked at after this much work, which adds at most a few times as many bytes.
const WORK_PER_PIECE: u64 = 1 << 20;

#[derive(Debug, Default)]
pub(super) struct ProofSettings {
    pub method: ProofMethod,
    pub search: Settings,
}

/// A method of proof.
struct Kind {
    method: ProofMethod,
    open: Open,
    /// An engine that has the same tables, and so the same size and set-up.
    like: &'static Method,
}

/// In the order of their turns.
static KINDS: [Kind; 4] = [
    Kind { method: ProofMethod::Tree, open: tree::open, like: &RESTART },
    Kind { method: ProofMethod::Sat, open: clauses::open, like: &SAT },
    Kind { method: ProofMethod::Simplex, open: prices::open, like: &SIMPLEX },
    Kind { method: ProofMethod::Parity, open: parity::open, like: &PARITY },
];

/// Writes a refutation, without its conclusion. Returns the log, and every cover if the goal is their number.
pub(super) fn refute(
    task: &Task<'_>,
    settings: &ProofSettings,
    file: &mut Draft<'_>,
    meter: &mut Meter,
) -> Result<(Log, Vec<Vec<u32>>), Failure> {
    meter.stats.engine = settings.method.name();
    let Admitted { methods, free } = admit(task, settings);
    let search_memory = free / methods.len().max(1) / 2;
    let attempt = |kind, cover_memory| Attempt::new(task, kind, search_memory, cover_memory);
    let winner = if let [(only, _)] = methods[..] {
        attempt(only, free - search_memory).stream(file, meter)?
    } else {
        let attempts = methods.iter().map(|&(kind, share)| (attempt(kind, search_memory), share));
        let winner = race(attempts, &settings.search, meter)?;
        if winner.log.is_silent() && !winner.is_contradicted {
            let kind = winner.kind;
            drop(winner);
            attempt(kind, free - search_memory).stream(file, meter)?
        } else {
            winner
        }
    };
    meter.stats.engine = winner.kind.method.name();
    if winner.is_contradicted {
        return Err(ProofError::Disagreement.into());
    }
    Ok((winner.log, winner.covers))
}

/// The methods that were asked for and whose tables fit.
struct Admitted {
    /// Each with its share of the work.
    methods: Vec<(&'static Kind, f64)>,
    /// The bytes that their tables leave.
    free: usize,
}

fn admit(task: &Task<'_>, ProofSettings { method, search: settings }: &ProofSettings) -> Admitted {
    let size = task.matrix.size();
    let ProofShares { tree, sat, simplex, parity } = match task.goal {
        Goal::Count(covers) => auto::shares_of_proving_count(covers),
        Goal::Optimum(_) => auto::SHARES_OF_PROVING_OPTIMUM,
    };
    let mut free = settings.ceiling().saturating_sub(task.formula.bytes());
    let mut methods = Vec::new();
    for (kind, share) in KINDS.iter().zip([tree, sat, simplex, parity]) {
        let bytes = (kind.like.bytes)(size).saturating_add(2 * MOST_KEPT_TEXT);
        let share =
            if *method == ProofMethod::Auto { share } else { f64::from(*method == kind.method) };
        if share > 0.0 && bytes <= free {
            free -= bytes;
            methods.push((kind, share));
        }
    }
    Admitted { methods, free }
}

fn race<'a>(
    attempts: impl Iterator<Item = (Attempt<'a>, f64)>,
    settings: &Settings,
    meter: &mut Meter,
) -> Result<Attempt<'a>, Failure> {
    let mut entries = Vec::new();
    let mut job = FirstToFinish { shares: Vec::new() };
    for (attempt, share) in attempts {
        let set_up_work = attempt.kind.like.set_up_work(attempt.task.matrix.size());
        let mut entry = Entry::new(attempt, Account::saving_for(set_up_work));
        entry.is_side_by_side = true;
        entries.push(entry);
        job.shares.push(share);
    }
    let mut race = Race::new(entries, settings);
    match race.run(&mut job, u64::MAX, meter) {
        Ending::Finished(winner) => {
            Ok(race.entries[winner].contender.take().expect("a winner is not retired"))
        }
        Ending::Stopped(_) | Ending::Paused => Err(Failure::Stopped),
    }
}

struct FirstToFinish {
    shares: Vec<f64>,
}

impl<'a> RaceJob<Attempt<'a>> for FirstToFinish {
    fn shares(&mut self, _: &mut [Entry<Attempt<'a>>]) -> Shares {
        Shares { of_entries: self.shares.clone(), leader: 0 }
    }

    fn after_turn(
        &mut self,
        index: usize,
        status: Status,
        _: &mut [Entry<Attempt<'a>>],
        _: &mut Meter,
    ) -> Next {
        match status {
            Status::Finished => Next::Finish(index),
            Status::Withdrawn | Status::Unfinished => Next::Continue,
        }
    }
}

/// One method's proof, as far as it has come.
struct Attempt<'a> {
    task: &'a Task<'a>,
    kind: &'static Kind,
    /// The bytes that its search may keep beside its tables.
    search_memory: usize,
    /// The bytes that are left for covers.
    cover_memory: usize,
    /// It is set up in the first turn.
    refuter: Option<Box<dyn Refuter + 'a>>,
    pace: Pace,
    log: Log,
    /// The options of each are ascending. They are dropped with the text.
    covers: Vec<Vec<u32>>,
    cover_count: usize,
    /// Whether it has shown that the goal is false.
    is_contradicted: bool,
}

impl<'a> Attempt<'a> {
    fn new(
        task: &'a Task<'a>,
        kind: &'static Kind,
        search_memory: usize,
        cover_memory: usize,
    ) -> Self {
        Self {
            task,
            kind,
            search_memory,
            cover_memory,
            refuter: None,
            pace: Pace::default(),
            log: task.opening.clone(),
            covers: Vec::new(),
            cover_count: 0,
            is_contradicted: false,
        }
    }

    /// Searches to the end, and writes the text as it comes.
    fn stream(mut self, file: &mut Draft<'_>, meter: &mut Meter) -> Result<Self, Failure> {
        loop {
            match self.search(WORK_PER_PIECE, meter) {
                Status::Finished => return Ok(self),
                Status::Unfinished => file.append(&self.log.take_text())?,
                Status::Withdrawn if self.kind.method == ProofMethod::Parity => {
                    return Err(ProofError::NoParityArgument.into());
                }
                // Any other method gives up only for lack of memory.
                Status::Withdrawn => meter.halt(Stop::Memory),
            }
            if meter.is_halted() {
                return Err(Halted.into());
            }
        }
    }

    fn search(&mut self, work: u64, meter: &mut Meter) -> Status {
        meter.pace(self.kind.like.work_per_node(self.task.matrix));
        let mut pace = std::mem::take(&mut self.pace);
        let status = pace.run(work, meter, |meter| match self.advance(meter) {
            Ok(Status::Unfinished) | Err(Halted) => ControlFlow::Continue(()),
            Ok(status) => ControlFlow::Break(status),
        });
        self.pace = pace;
        status.unwrap_or(Status::Unfinished)
    }

    /// Searches until the meter refuses a node.
    fn advance(&mut self, meter: &mut Meter) -> Result<Status, Halted> {
        while !self.is_contradicted {
            let refuter = match &mut self.refuter {
                Some(refuter) => refuter,
                None => {
                    self.refuter.insert((self.kind.open)(self.task, self.search_memory, meter)?)
                }
            };
            match refuter.advance(&mut self.log, meter)? {
                Progress::Cover(options) => self.meet(options, meter)?,
                Progress::Paused => return Ok(Status::Unfinished),
                Progress::GaveUp => return Ok(Status::Withdrawn),
                Progress::Refuted => {
                    self.is_contradicted =
                        matches!(self.task.goal, Goal::Count(count) if count != self.cover_count);
                    break;
                }
            }
        }
        Ok(Status::Finished)
    }

    fn meet(&mut self, mut options: Vec<u32>, meter: &mut Meter) -> Result<(), Halted> {
        meter.busy(10 * options.len())?;
        match &self.task.goal {
            Goal::Optimum(optimum) => {
                let cost: i128 = options.iter().map(|&option| optimum.costs[option as usize]).sum();
                self.is_contradicted = cost < optimum.best;
            }
            Goal::Count(count) => {
                self.cover_count += 1;
                self.is_contradicted = self.cover_count > *count;
                if self.log.is_silent() {
                    return Ok(());
                }
                let bytes = size_of_val(&options) + size_of_val(&options[..]);
                if bytes > self.cover_memory {
                    meter.halt(Stop::Memory);
                    return Err(Halted);
                }
                self.cover_memory -= bytes;
                options.sort_unstable();
                options.shrink_to_fit();
                self.covers.push(options);
            }
        }
        Ok(())
    }
}

impl Contender for Attempt<'_> {
    type Solution = ();

    fn engine(&self) -> &'static str {
        self.kind.method.name()
    }

    fn take_turn(&mut self, work: u64, meter: &mut Meter, _: &mut Sink<()>) -> Turn {
        let end = meter.work.saturating_add(work);
        Turn::measured(meter, |meter| {
            let mut status = Status::Unfinished;
            while status == Status::Unfinished && meter.work < end && !meter.is_halted() {
                status = self.search(WORK_PER_PIECE.min(end - meter.work), meter);
                if self.log.text_length() > self.task.opening.text_length() + MOST_KEPT_TEXT {
                    self.log.silence();
                    self.covers = Vec::new();
                }
            }
            status
        })
    }
}
