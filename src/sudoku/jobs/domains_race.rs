//! Lists and counts by `domains`, in a [race](crate::runtime::race) with a rival that searches the
//! puzzle's matrix.

use std::ops::ControlFlow;
use std::sync::OnceLock;

use num_bigint::BigUint;

use crate::cover::engines::walk::Advance;
use crate::runtime::race::{
    Account, AnyContender, Entry, Next, Race, RaceJob, Shares, Status, UNLIMITED_SHARE,
};
use crate::runtime::{Ending, Meter, Repeat, RepeatFilter, Settings, Source, Visit};
use crate::sudoku::auto::{self, Rivals};
use crate::sudoku::contenders::domains::{DomainsSearch, Output};
use crate::sudoku::contenders::on_matrix::{self, MatrixCounting, SatListing};
use crate::sudoku::engines::domains::Search;
use crate::sudoku::grid::Grid;
use crate::sudoku::model::Puzzle;

// The indices of the entries.
const DOMAINS: usize = 0;
const RIVAL: usize = 1;

type GridContender<'a> = AnyContender<'a, Grid>;

#[derive(Clone, Copy)]
pub(super) struct DomainsRace<'a> {
    pub puzzle: &'a Puzzle,
    pub settings: &'a Settings,
    pub rivals: Rivals,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Winner {
    Domains,
    Rival,
}

impl<'a> DomainsRace<'a> {
    /// Passes each solution on once, whoever meets it first, and at most `most`.
    pub fn list(self, most: u64, meter: &mut Meter, visit: &mut Visit<Grid>) -> Ending<Winner> {
        let domains = DomainsSearch::new(self.puzzle, self.settings, most, Output::Grids);
        let rival = SatListing::new(self.puzzle, self.settings);
        let mut job = GridListJob {
            side: self.puzzle.rules().side(),
            filter: RepeatFilter::new(most),
            repeat: Repeat::Possible,
            visit,
        };
        self.run(domains, Box::new(rival), &mut job, meter)
    }

    /// Counts until the end, the budget's limit on solutions, or the meter's stop.
    pub fn count(self, meter: &mut Meter) -> (BigUint, Ending<Winner>) {
        let most = self.settings.budget.most_solutions();
        let domains = DomainsSearch::new(self.puzzle, self.settings, most, Output::OnlyTheirNumber);
        let encoded = OnceLock::new();
        let rival = MatrixCounting::new(self.puzzle, self.settings, &encoded);
        let mut job = GridCountJob { side: self.puzzle.rules().side(), known: BigUint::ZERO };
        let ending = self.run(domains, Box::new(rival), &mut job, meter);
        (job.known, ending)
    }

    fn run<'race>(
        self,
        domains: DomainsSearch<'race>,
        rival: GridContender<'race>,
        job: &mut dyn RaceJob<GridContender<'race>>,
        meter: &mut Meter,
    ) -> Ending<Winner> {
        let domains: GridContender<'race> = Box::new(domains);
        let mut entries = vec![
            Entry::new(domains, Account::with_head_start(0)),
            Entry::new(rival, on_matrix::account(self.puzzle, self.settings)),
        ];
        if self.rivals == Rivals::Barred {
            entries[RIVAL].retire();
        }
        meter.end_setup();
        let mut race = Race::new(entries, self.settings);
        let ending = race.run(job, u64::MAX, meter);

        let credited = ending.winner().unwrap_or(DOMAINS);
        meter.stats.engine = race.entries[credited].engine;
        meter.stats.vector = (credited == DOMAINS).then_some(self.settings.vector);
        meter.stats.set_work(race.work_by_engine());
        ending.map(|winner| if winner == DOMAINS { Winner::Domains } else { Winner::Rival })
    }
}

struct GridListJob<'a, 'visit> {
    side: usize,
    filter: RepeatFilter<Grid>,
    /// Whether the solutions of this round may be met again.
    repeat: Repeat,
    visit: &'a mut Visit<'visit, Grid>,
}

impl<'a> RaceJob<GridContender<'a>> for GridListJob<'_, '_> {
    fn shares(&mut self, entries: &mut [Entry<GridContender<'a>>]) -> Shares {
        if entries[RIVAL].is_retired() {
            self.repeat = Repeat::Impossible;
            return Shares { of_entries: vec![UNLIMITED_SHARE, 0.0], leader: DOMAINS };
        }
        let rival_share = auto::share_of_rival(self.side, &entries[DOMAINS]);
        Shares { of_entries: vec![1.0, rival_share], leader: DOMAINS }
    }

    fn accept(&mut self, _: usize, grid: &Grid) -> ControlFlow<()> {
        self.filter.pass(grid, self.repeat, &mut |grid| (self.visit)(grid.clone()))
    }

    fn after_turn(
        &mut self,
        index: usize,
        status: Status,
        entries: &mut [Entry<GridContender<'a>>],
        _: &mut Meter,
    ) -> Next {
        if status == Status::Finished {
            return Next::Finish(index);
        }
        if entries[DOMAINS].standing().found > auto::MOST_SOLUTIONS_FOR_SAT.into() {
            entries[RIVAL].retire();
        }
        Next::Continue
    }
}

struct GridCountJob {
    side: usize,
    /// The most solutions that either side has found.
    known: BigUint,
}

impl<'a> RaceJob<GridContender<'a>> for GridCountJob {
    fn shares(&mut self, entries: &mut [Entry<GridContender<'a>>]) -> Shares {
        let rate = |entry: &Entry<_>| {
            entry.standing().found_roughly() / (entry.account.spent as f64).max(1.0)
        };
        if rate(&entries[RIVAL]) > rate(&entries[DOMAINS]) {
            return Shares { of_entries: vec![auto::LONG_SHOT, 1.0], leader: RIVAL };
        }
        let rival_share = auto::share_of_rival(self.side, &entries[DOMAINS]);
        Shares { of_entries: vec![1.0, rival_share], leader: DOMAINS }
    }

    fn after_turn(
        &mut self,
        index: usize,
        status: Status,
        entries: &mut [Entry<GridContender<'a>>],
        _: &mut Meter,
    ) -> Next {
        let found = entries[index].standing().found;
        if found > self.known {
            self.known = found;
        }
        if status == Status::Finished { Next::Finish(index) } else { Next::Continue }
    }
}

/// The solutions on demand. The first two, which may be hard to find or to rule out, come from a
/// race, and any more from `domains` alone.
pub(super) fn lazily(puzzle: Puzzle, settings: &Settings, rivals: Rivals) -> Source<'static, Grid> {
    const RACED_SOLUTIONS: u64 = 2;
    let settings = settings.on_one_thread();
    let mut filter = RepeatFilter::<Grid>::new(u64::MAX);
    let mut search = None;
    Box::new(move |meter| {
        if filter.passed() < RACED_SOLUTIONS {
            let race = DomainsRace { puzzle: &puzzle, settings: &settings, rivals };
            let mut new = None;
            race.list(RACED_SOLUTIONS, meter, &mut |grid| {
                if !filter.admit(&grid, Repeat::Possible) {
                    return ControlFlow::Continue(());
                }
                new = Some(grid);
                ControlFlow::Break(())
            });
            return new;
        }
        let search = search.get_or_insert_with(|| Search::whole(&puzzle, settings.vector));
        while search.advance(meter) == Advance::Solution {
            let grid = search.solution(&puzzle);
            if !filter.is_repeat(&grid) {
                return Some(grid);
            }
        }
        None
    })
}
