//! Counts the covers.
//!
//! The tree search and its rivals [race](crate::runtime::race), and the first complete count is the
//! answer. A count that lasts starts over with fillers and without the options that no cover has, and
//! its tree search starts over on fewer branches if the problem has symmetry.

use num_bigint::BigUint;

use super::Run;
use super::symmetry_probe::SymmetryProbe;
use crate::cover::auto::{self, Covers, Evidence, TREE, TreePosition};
use crate::cover::contenders::{CountContender, Roster, announce};
use crate::cover::engines::Method;
use crate::cover::engines::memo::Memo;
use crate::cover::model::Matrix;
use crate::cover::symmetry::{self, Branches};
use crate::cover::work::reduction::{Reduction, WayBack};
use crate::cover::work::unit::Unit;
use crate::runtime::race::{Account, Entry, Next, Race, RaceJob, Shares, Status};
use crate::runtime::{Ending, Halt, Job, Meter};

impl<'a> Run<'a> {
    /// Counts until the end, the budget's limit on solutions, or the meter's stop.
    pub fn count(self, meter: &mut Meter) -> Result<BigUint, Halt> {
        self.count_and_then(meter, |race, _, _| Ok(race.found()))
    }

    /// Counts, and gives `then` the race as it has ended, with the way back from the race's matrix.
    pub(super) fn count_and_then<T>(
        self,
        meter: &mut Meter,
        then: impl FnOnce(CountRace<'_>, &WayBack, &mut Meter) -> Result<T, Halt>,
    ) -> Result<T, Halt> {
        let roster = self.roster(Job::Count, auto::counters)?;
        let mut race = CountRace::new(roster);
        if race.run(auto::work_before_pruning(self.matrix, self.settings), meter).is_finished() {
            return then(race, &WayBack::default(), meter);
        }
        let known = race.found();
        if let Ok(Some(filled)) = self.matrix_with_fillers(Covers::of(&known), meter) {
            drop(race);
            let run = Run { matrix: &filled, ..self };
            let mut race = run.count_race();
            race.job.known = known;
            let options = self.matrix.options();
            return run.finish_count(race, meter, |race, way_back, meter| {
                then(race, &way_back.clone().keeping_first(options), meter)
            });
        }
        self.finish_count(race, meter, then)
    }

    /// Goes on with a race that has proved long, or starts over without the options that no cover has.
    fn finish_count<T>(
        self,
        mut race: CountRace<'a>,
        meter: &mut Meter,
        then: impl FnOnce(CountRace<'_>, &WayBack, &mut Meter) -> Result<T, Halt>,
    ) -> Result<T, Halt> {
        let pruning_start = meter.work;
        let Ok(Some(mut pruned)) = self.unit_without_dead_options(meter) else {
            race.run(u64::MAX, meter);
            return then(race, &WayBack::default(), meter);
        };
        let mut known = race.found();
        drop(race);

        // Pruning that was cut short may remove an option and keep its images, which hides a symmetry.
        // A long count then starts over once more, without those images too.
        let mut work = u64::MAX;
        if self.settings.uses_symmetry {
            let due = self.settings.shortened(auto::work_before_symmetry(self.matrix.size()));
            work = due.saturating_sub(meter.work - pruning_start);
        }
        loop {
            let Reduction { matrix, way_back } = Reduction::new(self.matrix, &pruned, meter)?;
            let mut race = Run { matrix: &matrix, ..self }.count_race();
            race.job.known = known;
            if !race.run(work, meter).is_finished() {
                let spent = meter.work - pruning_start;
                if let Some(more) = self.with_their_images(&pruned.forbidden, spent, meter) {
                    known = race.found();
                    pruned.forbidden = more;
                    work = u64::MAX;
                    continue;
                }
                race.run(u64::MAX, meter);
            }
            return then(race, &way_back, meter);
        }
    }

    /// The count of `auto`, for a caller that gives it turns.
    pub fn count_race(self) -> CountRace<'a> {
        let methods = auto::counters(self.matrix, self.settings);
        CountRace::new(Roster::new(self.matrix, self.settings, &methods))
    }

    /// The options with their images under the problem's symmetries, if that adds any.
    fn with_their_images(self, options: &[u32], spent: u64, meter: &mut Meter) -> Option<Vec<u32>> {
        if !meter.may_go_on() {
            return None;
        }
        let effort = auto::effort_for_symmetry(spent, TreePosition::Leading);
        let found = symmetry::find(self.matrix, &Unit::default(), effort, meter).ok()?;
        let all = found.group.closure(options);
        (all.len() > options.len()).then_some(all)
    }
}

/// A count of one matrix, which can be paused between rounds.
pub(crate) struct CountRace<'a> {
    race: Race<'a, CountContender<'a>>,
    job: CountJob<'a>,
}

/// What a finished count leaves, beside the number.
pub(super) enum Knowledge {
    Cache(Memo),
    Branches(Branches),
    Nothing,
}

impl<'a> CountRace<'a> {
    pub(super) fn new(roster: Roster<'a>) -> Self {
        let limit = roster.settings.budget.solutions;
        let entry = |&member| roster.entry(member, CountContender::new(&roster, member, limit));
        let race = Race::new(roster.members.iter().map(entry).collect(), roster.settings);
        let job = CountJob {
            symmetry: SymmetryProbe::new(&roster),
            roster,
            leader: TREE,
            discarded_work: 0,
            known: BigUint::ZERO,
            has_promising_memo: false,
        };
        Self { race, job }
    }

    /// Runs until a method finishes, the meter stops, or about this much work is done.
    pub fn run(&mut self, work: u64, meter: &mut Meter) -> Ending<&'static Method> {
        let ending = self.race.run(&mut self.job, work, meter);
        if let Ending::Finished(winner) = ending {
            self.job.leader = winner;
        }
        announce(self.leader(), self.job.roster.matrix, self.job.roster.settings, meter);
        meter.stats.set_work(self.race.work_by_engine());
        ending.map(|_| self.leader())
    }

    /// The covers that are known to exist.
    pub fn found(&self) -> BigUint {
        self.job.found(&self.race.entries)
    }

    /// The method that has finished, or else seems nearest to that.
    pub fn leader(&self) -> &'static Method {
        self.job.roster.members[self.job.leader].method
    }

    /// Whether a `memo` had a share of the last round that shows it may still take the lead.
    pub(super) fn has_promising_memo(&self) -> bool {
        self.job.has_promising_memo
    }

    /// The matrix, and what the winner has learnt of it.
    pub(super) fn into_knowledge(mut self) -> (&'a Matrix, Knowledge) {
        let winner = self.race.entries.swap_remove(self.job.leader).contender;
        let memo = match winner {
            Some(CountContender::Counting(counting)) => counting.into_memo(),
            Some(CountContender::Refuting(_)) | None => None,
        };
        let knowledge = match (memo, self.job.symmetry.branches) {
            (Some(memo), _) => Knowledge::Cache(memo),
            (None, Some(branches)) if self.job.leader == TREE => Knowledge::Branches(branches),
            (None, _) => Knowledge::Nothing,
        };
        (self.job.roster.matrix, knowledge)
    }
}

struct CountJob<'a> {
    roster: Roster<'a>,
    /// The entry that has finished, or else seems nearest to that.
    leader: usize,
    symmetry: SymmetryProbe,
    /// What the tree search had spent before it started over.
    discarded_work: u64,
    /// Covers that were found before the count, or its tree search, started over.
    known: BigUint,
    has_promising_memo: bool,
}

impl<'a> RaceJob<CountContender<'a>> for CountJob<'a> {
    fn shares(&mut self, entries: &mut [Entry<CountContender<'a>>]) -> Shares {
        let shares = auto::shares_of_count(&self.roster.evidence(entries), self.roster.shape);
        let mut members = self.roster.members.iter().zip(&shares.of_entries);
        self.has_promising_memo =
            members.any(|(member, &share)| auto::is_promising_memo(member.method, share));
        self.leader = shares.leader;
        shares
    }

    fn after_turn(
        &mut self,
        index: usize,
        status: Status,
        entries: &mut [Entry<CountContender<'a>>],
        meter: &mut Meter,
    ) -> Next {
        if status == Status::Finished {
            Next::Finish(index)
        } else if index == TREE && meter.stop.is_none() {
            self.probe_for_symmetry(entries, meter)
        } else {
            Next::Continue
        }
    }
}

impl CountJob<'_> {
    fn found(&self, entries: &[Entry<CountContender<'_>>]) -> BigUint {
        entries.iter().map(|entry| entry.standing().found).fold(self.known.clone(), Ord::max)
    }

    /// Has the tree search start over, if a look for symmetry is due and saves enough.
    fn probe_for_symmetry(
        &mut self,
        entries: &mut [Entry<CountContender<'_>>],
        meter: &mut Meter,
    ) -> Next {
        let spent_by_entries: u64 = entries.iter().map(|entry| entry.account.spent).sum();
        let spent = self.discarded_work + spent_by_entries;
        let tree = Evidence::of(self.roster.members[TREE].method, &entries[TREE]);
        let position =
            if self.leader == TREE { TreePosition::Leading } else { TreePosition::Behind };
        let Some(units) = self.symmetry.look(&self.roster, spent, &tree, position, meter) else {
            return Next::Continue;
        };
        self.known = self.found(entries);
        let entry = &mut entries[TREE];
        let Some(CountContender::Counting(counting)) = &mut entry.contender else {
            return Next::Continue;
        };
        counting.start_over(units);
        self.discarded_work += entry.account.spent;
        entry.account = Account::with_head_start(match position {
            TreePosition::Leading => self.roster.settings.shortened(auto::START_AFTER_SYMMETRY),
            TreePosition::Behind => 0,
        });
        Next::NewRound
    }
}
