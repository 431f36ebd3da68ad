//! `domains` takes turns with a rival that searches the matrix: `sat` for a list, and all the general
//! engines for a count. The matrix is made only when the rival has saved up for that.

use std::cell::OnceCell;
use std::ops::ControlFlow;

use foldhash::HashSet;
use num_bigint::BigUint;

use super::auto;
use super::sweep::Sweep;
use crate::cover;
use crate::cover::drive::{CountRace, Run, magnitude, sat_set_up_work};
use crate::cover::engines::walk::{Advance, Walk};
use crate::runtime::schedule::{Account, Pace, Round, has_overflowed};
use crate::runtime::{Lease, Meter, Settings, Source, Visit};
use crate::sudoku::encode::{self, Decoder, Encoded};
use crate::sudoku::engine::Engine;
use crate::sudoku::engines::domains::Search;
use crate::sudoku::grid::Grid;
use crate::sudoku::model::Puzzle;

/// With more solutions than this, a list is no job for `sat`, which adds a clause for each.
const FEW_SOLUTIONS: u64 = 256;

#[derive(Clone, Copy)]
pub(super) struct Duel<'a> {
    pub puzzle: &'a Puzzle,
    pub settings: &'a Settings,
    pub has_rivals: bool,
}

enum Rival<T> {
    Waiting,
    Running(T),
    /// It is not wanted, or too large.
    Gone,
}

struct Sat {
    walk: Box<dyn Walk>,
    decoder: Decoder,
    pace: Pace,
    _lease: Lease,
}

impl<'a> Duel<'a> {
    /// Passes each solution on once, whoever meets it first, and at most `most`.
    pub fn list(self, most: u64, meter: &mut Meter, visit: &mut Visit<Grid>) {
        let mut sweep = Sweep::new(self.puzzle, self.settings, most, true);
        let mut rival = self.rival();
        let [mut own, mut other] = self.accounts(meter);
        let mut round = Round::FIRST;
        let mut seen = HashSet::default();
        let mut passed = 0;
        let mut pass = |grid: Grid, is_kept: bool| {
            if seen.contains(&grid) {
                return ControlFlow::Continue(());
            }
            seen.extend(is_kept.then(|| grid.clone()));
            passed += 1;
            visit(grid)?;
            if passed < most { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        };
        let winner = loop {
            let (share, rival_share) =
                auto::shares_of_duel(self.puzzle.rules().side(), own.spent, sweep.work_left());
            let is_contested = !matches!(rival, Rival::Gone);
            if own.credit(share, round) {
                let work = if is_contested { own.allowance() } else { u64::MAX };
                own.charge(sweep.take_turn(work, meter, &mut |grid| pass(grid, is_contested)));
            }
            if sweep.is_over() {
                break Some(own.method);
            } else if meter.stop.is_some() || meter.is_dismissed() {
                break None;
            } else if sweep.found > FEW_SOLUTIONS {
                rival = Rival::Gone;
            } else if other.credit(rival_share, round)
                && other.turn(meter, |work, meter| {
                    self.sat_turn(&mut rival, work, meter, &mut |grid| pass(grid, true))
                })
            {
                break Some(other.method);
            }
            round = round.next();
        };
        self.report(winner, [own, other], meter);
    }

    /// Returns whether that has ended the list.
    fn sat_turn(
        self,
        rival: &mut Rival<Sat>,
        work: u64,
        meter: &mut Meter,
        visit: &mut Visit<Grid>,
    ) -> bool {
        let mut is_done = false;
        match rival {
            Rival::Waiting => {
                let sat = self.encoded(meter).and_then(|Encoded { matrix, decoder }| {
                    let run = Run {
                        matrix: &matrix,
                        engine: cover::Engine::Sat,
                        settings: self.settings,
                    };
                    let (walk, _lease) = run.sat_as_rival(meter).ok()??;
                    Some(Sat { walk, decoder, pace: Pace::default(), _lease })
                });
                *rival = sat.map_or(Rival::Gone, Rival::Running);
            }
            Rival::Running(Sat { walk, decoder, pace, .. }) => {
                meter.pace(cover::engines::sat::WORK_PER_NODE);
                let end = pace.run(work, meter, |meter| match walk.advance(meter) {
                    Advance::Solution => {
                        let mut options = Vec::new();
                        walk.solution(&mut options);
                        visit(decoder.decode(&options))
                    }
                    Advance::Exhausted => ControlFlow::Break(()),
                    Advance::Paused => ControlFlow::Continue(()),
                });
                is_done = end.is_some();
            }
            Rival::Gone => {}
        }
        if has_overflowed(meter) {
            *rival = Rival::Gone;
        }
        is_done
    }

    /// Counts until the end, the budget's limit on solutions, or the meter's stop.
    pub fn count(self, meter: &mut Meter) -> BigUint {
        let most = self.settings.budget.most_solutions();
        let encoded = OnceCell::new();
        let mut sweep = Sweep::new(self.puzzle, self.settings, most, false);
        let mut rival = self.rival::<CountRace<'_>>();
        let [mut own, mut other] = self.accounts(meter);
        let mut round = Round::FIRST;
        let mut known = BigUint::ZERO;
        let winner = loop {
            let rates = [(sweep.found as f64, own), (magnitude(&known), other)]
                .map(|(found, account)| found / (account.spent as f64).max(1.0));
            let (share, rival_share) = auto::shares_of_counting_duel(
                self.puzzle.rules().side(),
                own.spent,
                sweep.work_left(),
                rates,
            );
            if own.credit(share, round) {
                let turn = |meter: &mut Meter| {
                    sweep.take_turn(own.allowance(), meter, &mut |_| ControlFlow::Continue(()))
                };
                let work = meter.showing(rates[0] >= rates[1], turn);
                own.charge(work);
            }
            if sweep.is_over() {
                break Some(own.method);
            } else if meter.stop.is_some() || meter.is_dismissed() {
                break None;
            }
            let turn = |work, meter: &mut Meter| {
                if let Rival::Waiting = rival {
                    let engine = cover::Engine::Auto;
                    let settings = self.settings;
                    rival = match encoded.get_or_init(|| self.encoded(meter)) {
                        Some(Encoded { matrix, .. }) => {
                            Rival::Running(Run { matrix, engine, settings }.count_race())
                        }
                        None => Rival::Gone,
                    };
                }
                let Rival::Running(race) = &mut rival else { return false };
                let is_done = meter.showing(rates[0] < rates[1], |meter| race.run(work, meter));
                known = race.found().max(std::mem::take(&mut known));
                if has_overflowed(meter) {
                    rival = Rival::Gone;
                }
                is_done
            };
            if other.credit(rival_share, round) && other.turn(meter, turn) {
                other.method = meter.stats.engine;
                break Some(other.method);
            }
            round = round.next();
        };
        self.report(winner, [own, other], meter);
        known.max(sweep.found.into())
    }

    fn rival<T>(self) -> Rival<T> {
        if self.has_rivals { Rival::Waiting } else { Rival::Gone }
    }

    fn accounts(self, meter: &mut Meter) -> [Account<&'static str>; 2] {
        meter.end_setup();
        let set_up_work = sat_set_up_work(encode::largest_size(self.puzzle.rules().layout()));
        [Account::first(Engine::Domains.name(), 0), Account::new(Engine::Sat.name(), set_up_work)]
    }

    /// The matrix, unless it is too large or the meter stops. Where presolve finds no solution,
    /// `domains` has ended at once.
    fn encoded(self, meter: &mut Meter) -> Option<Encoded> {
        encode::presolved(self.puzzle, meter).ok()?
    }

    fn report(
        self,
        winner: Option<&'static str>,
        accounts: [Account<&'static str>; 2],
        meter: &mut Meter,
    ) {
        if winner.is_some() {
            // A thread that ran ahead may have used up the budget, but nothing is missing.
            meter.stop = None;
        }
        let stats = &mut meter.stats;
        stats.engine = winner.unwrap_or(Engine::Domains.name());
        stats.vector = (stats.engine == Engine::Domains.name()).then_some(self.settings.vector);
        stats.set_work(accounts.iter().map(|own| (own.method, own.spent)));
    }
}

/// The solutions on demand. The first two, which may be hard to find or to rule out, come from a
/// duel, and any more from `domains` alone.
pub(super) fn lazily(
    puzzle: Puzzle,
    mut settings: Settings,
    has_rivals: bool,
) -> Source<'static, Grid> {
    settings.set_threads(1);
    let mut given = Vec::new();
    let mut search = None;
    Box::new(move |meter| {
        if given.len() < 2 {
            let duel = Duel { puzzle: &puzzle, settings: &settings, has_rivals };
            let mut new = None;
            duel.list(2, meter, &mut |grid| {
                new = Some(grid).filter(|grid| !given.contains(grid));
                if new.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            });
            given.extend(new.clone());
            return new;
        }
        let search = search.get_or_insert_with(|| Search::whole(&puzzle, None, settings.vector));
        let next =
            || (search.advance(meter) == Advance::Solution).then(|| search.solution(&puzzle));
        std::iter::from_fn(next).find(|grid| !given.contains(grid))
    })
}
