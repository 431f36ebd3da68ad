//! Lists covers, which is also how a problem is solved and checked.
//!
//! The tree search and its rivals [race](crate::runtime::race), and each cover is passed on by
//! whichever meets it first. The list is complete once one of them has met all covers, or `memo` has
//! counted as many as were passed on. No lister's turns depend on `memo` or on the threads, so
//! neither does the order. A list that is slow to begin starts over with fillers, or without the options
//! that no cover has.

use std::ops::ControlFlow;

use super::Run;
use crate::cover::auto::{self, Covers, TREE};
use crate::cover::contenders::{CoversMet, Listing, Probing, RivalListing, Roster, announce};
use crate::cover::engines::Method;
use crate::cover::model::Matrix;
use crate::cover::work::reduction::Reduction;
use crate::runtime::race::{
    AnyContender, Entry, Next, Race, RaceJob, Shares, Status, UNLIMITED_SHARE,
};
use crate::runtime::{Ending, Halt, Job, Meter, Repeat, RepeatFilter, Sink};

type Lister<'a> = AnyContender<'a, [u32]>;

impl Run<'_> {
    /// Passes the options of each cover to `sink`, for at most `most` covers.
    pub fn list(
        self,
        job: Job,
        most: u64,
        meter: &mut Meter,
        sink: &mut Sink<[u32]>,
    ) -> Result<(), Halt> {
        let mut race = ListRace::new(self.roster(job, auto::listers)?, most);
        let work = auto::work_before_pruning(self.matrix, self.settings);
        if race.run(work, meter, sink).is_finished() {
            return Ok(());
        }
        // Once a cover is out, starting over would repeat it.
        let has_listed = race.list.filter.passed() > 0;
        if !has_listed && let Some(matrix) = self.matrix_with_fillers(Covers::NoneYet, meter)? {
            drop(race);
            return self.list_with_fillers(&matrix, job, most, meter, sink);
        }
        let pruned = if has_listed { None } else { self.unit_without_dead_options(meter)? };
        let Some(pruned) = pruned else {
            race.run(u64::MAX, meter, sink);
            return Ok(());
        };
        drop(race);

        let Reduction { matrix, way_back } = Reduction::new(self.matrix, &pruned, meter)?;
        let mut whole = Vec::new();
        Run { matrix: &matrix, ..self }.list_race(most).run(u64::MAX, meter, &mut |options| {
            options.clone_into(&mut whole);
            way_back.restore(&mut whole, 0);
            sink(&whole)
        });
        Ok(())
    }

    /// Lists the covers of `filled`, and leaves its fillers out of them.
    fn list_with_fillers(
        self,
        filled: &Matrix,
        job: Job,
        most: u64,
        meter: &mut Meter,
        sink: &mut Sink<[u32]>,
    ) -> Result<(), Halt> {
        let mut whole = Vec::new();
        Run { matrix: filled, ..self }.list(job, most, meter, &mut |options| {
            options.clone_into(&mut whole);
            whole.retain(|&option| (option as usize) < self.matrix.options());
            sink(&whole)
        })
    }
}

impl<'a> Run<'a> {
    /// The listing of `auto`, for at most `most` covers.
    fn list_race(self, most: u64) -> ListRace<'a> {
        let methods = auto::listers(self.matrix, self.settings);
        ListRace::new(Roster::new(self.matrix, self.settings, &methods), most)
    }
}

/// A listing of one matrix, which can be paused between rounds.
pub(super) struct ListRace<'a> {
    race: Race<'a, Lister<'a>>,
    list: List<'a>,
}

/// What has been listed, and by whom.
struct List<'a> {
    roster: Roster<'a>,
    filter: RepeatFilter<[u32]>,
    /// For each entry.
    met: Vec<CoversMet>,
    /// The entry that lists the rest alone, once there is one.
    alone: Option<usize>,
    /// The entry that has finished, or else has met the last cover.
    winner: usize,
}

impl<'a> ListRace<'a> {
    /// For at most `most` covers. The roster's first member must walk.
    pub fn new(roster: Roster<'a>, most: u64) -> Self {
        let mut entries = Vec::with_capacity(roster.members.len());
        for &member in &roster.members {
            let contender: Lister<'a> = if member.method.is_memo() {
                Box::new(roster.counting(member, Some(most)))
            } else if member.method.is_probe() {
                Box::new(Probing::new(&roster, member.method, most))
            } else if entries.is_empty() {
                Box::new(Listing::new(roster.tree(member), most))
            } else {
                Box::new(RivalListing::new(Listing::new(roster.tree(member), most)))
            };
            let entry = roster.entry(member, contender);
            // A caller that lists many problems has reserved the tree search's memory already.
            entries.push(if entries.is_empty() { entry.leasing(0) } else { entry });
        }
        let met = vec![CoversMet::default(); entries.len()];
        let race = Race::new(entries, roster.settings);
        let list = List { roster, filter: RepeatFilter::new(most), met, alone: None, winner: TREE };
        Self { race, list }
    }

    /// Runs until the list is complete, `sink` breaks, the meter stops, or about this much work is
    /// done. In the first two cases it is finished.
    pub fn run(
        &mut self,
        work: u64,
        meter: &mut Meter,
        sink: &mut Sink<[u32]>,
    ) -> Ending<&'static Method> {
        let ending = if self.list.filter.is_complete() {
            meter.finished_by(self.list.winner)
        } else {
            self.race.run(&mut ListJob { list: &mut self.list, sink }, work, meter)
        };
        if let Ending::Finished(winner) = ending {
            self.list.winner = winner;
        }
        let Roster { matrix, settings, ref members, .. } = self.list.roster;
        let method = members[self.list.winner].method;
        announce(method, matrix, settings, meter);
        meter.stats.set_work(self.work_by_engine());
        ending.map(|_| method)
    }

    pub fn work_by_engine(&self) -> impl Iterator<Item = (&'static str, u64)> {
        self.race.work_by_engine()
    }

    /// The work of the engines that list, which is the same on any number of threads.
    pub fn listed_work(&self) -> u64 {
        self.list.listed_work(&self.race.entries)
    }
}

impl List<'_> {
    fn is_memo(&self, index: usize) -> bool {
        self.roster.members[index].method.is_memo()
    }

    fn listed_work(&self, entries: &[Entry<Lister<'_>>]) -> u64 {
        let listers = (0..entries.len()).filter(|&index| !self.is_memo(index));
        listers.map(|index| entries[index].account.spent).sum()
    }

    /// Whether an entry has met so many covers that it is to list the rest alone.
    fn is_far_ahead(&self, index: usize) -> bool {
        let options = if index == TREE {
            auto::OPTIONS_BEFORE_TREE_GOES_ALONE
        } else {
            auto::OPTIONS_BEFORE_RIVAL_GOES_ALONE
        };
        let can_list_all = !self.roster.members[index].method.is_probe();
        can_list_all && self.met[index].exceed(self.roster.settings.shortened(options))
    }

    /// Retires all entries but one, which from then on has all threads and keeps no covers.
    fn leave_alone(&mut self, alone: usize, entries: &mut [Entry<Lister<'_>>]) {
        for (index, entry) in entries.iter_mut().enumerate() {
            if index != alone {
                entry.retire();
            }
        }
        entries[alone].is_side_by_side = false;
        if self.filter.passed() == self.met[alone].covers {
            // It has itself met every cover that was passed on, and it meets none twice.
            self.filter.forget_all();
        }
        self.alone = Some(alone);
        self.winner = alone;
    }
}

struct ListJob<'a, 'race, 'sink> {
    list: &'a mut List<'race>,
    sink: &'a mut Sink<'sink, [u32]>,
}

impl<'race> RaceJob<Lister<'race>> for ListJob<'_, 'race, '_> {
    fn shares(&mut self, entries: &mut [Entry<Lister<'race>>]) -> Shares {
        let list = &mut *self.list;
        let is_ahead = |&index: &usize| !entries[index].is_retired() && list.is_far_ahead(index);
        let alone = if entries.len() == 1 { Some(TREE) } else { (0..entries.len()).find(is_ahead) };
        if let Some(alone) = alone {
            list.leave_alone(alone, entries);
            return Shares { of_entries: vec![UNLIMITED_SHARE; entries.len()], leader: alone };
        }
        let mut evidence = list.roster.evidence(entries);
        for (contender, met) in evidence.iter_mut().zip(&list.met) {
            contender.found = met.covers as f64;
        }
        Shares { of_entries: auto::shares_of_listing(&evidence, list.roster.shape), leader: TREE }
    }

    fn accept(&mut self, index: usize, options: &[u32]) -> ControlFlow<()> {
        let list = &mut *self.list;
        list.met[index].add(options);
        list.winner = index;
        // No rival has another turn once the tree search is far ahead.
        let has_rivals = list.alone.is_none() && !(index == TREE && list.is_far_ahead(TREE));
        let repeat = if has_rivals { Repeat::Possible } else { Repeat::Impossible };
        list.filter.pass(options, repeat, self.sink)
    }

    fn after_turn(
        &mut self,
        index: usize,
        status: Status,
        entries: &mut [Entry<Lister<'race>>],
        _: &mut Meter,
    ) -> Next {
        let list = &mut *self.list;
        if status != Status::Finished {
            let ends_round = index == TREE && list.alone.is_none() && list.is_far_ahead(TREE);
            return if ends_round { Next::NewRound } else { Next::Continue };
        }
        if !list.is_memo(index) {
            return Next::Finish(index);
        }
        // `memo` has not won by finishing: it has only counted the covers that the others must meet.
        let total = u64::try_from(entries[index].standing().found).unwrap_or(u64::MAX);
        list.filter.limit_to(total);
        for memo in (0..entries.len()).filter(|&other| list.is_memo(other)) {
            entries[memo].retire();
        }
        if list.filter.is_complete() { Next::Finish(index) } else { Next::Continue }
    }

    fn work_done(&self, entries: &[Entry<Lister<'race>>], _: &Meter) -> u64 {
        self.list.listed_work(entries)
    }
}
