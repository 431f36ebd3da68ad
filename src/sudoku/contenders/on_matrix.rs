//! The rivals of `domains`: `sat` for a list, and all the general engines for a count.
//!
//! Each makes the puzzle's matrix in its first turn, which comes only once it has saved up for that.
//! It withdraws if there is no matrix to search: because that is too large, or because presolve finds
//! no solution, in which case `domains` ends at once.

use std::ops::ControlFlow;
use std::sync::OnceLock;

use crate::cover;
use crate::cover::engines::sat::{self, SAT};
use crate::cover::engines::walk::Advance;
use crate::cover::jobs::{CountRace, LeasedWalk, Run};
use crate::runtime::race::{Account, Contender, Pace, Standing, Status, Turn};
use crate::runtime::{Meter, Settings, Sink};
use crate::sudoku::encode::{self, Decoder, Encoded};
use crate::sudoku::grid::Grid;
use crate::sudoku::model::Puzzle;

/// The account of a rival, which waits until it can pay for its set-up.
pub(crate) fn account(puzzle: &Puzzle, settings: &Settings) -> Account {
    let size = encode::largest_size(puzzle.rules().layout());
    Account::saving_for(settings.shortened(SAT.set_up_work(size)))
}

/// Lists a puzzle's solutions by `sat`.
pub(crate) struct SatListing<'a> {
    puzzle: &'a Puzzle,
    settings: &'a Settings,
    search: Option<SatSearch>,
}

struct SatSearch {
    sat: LeasedWalk,
    decoder: Decoder,
    pace: Pace,
}

impl<'a> SatListing<'a> {
    pub fn new(puzzle: &'a Puzzle, settings: &'a Settings) -> Self {
        Self { puzzle, settings, search: None }
    }

    fn set_up(&self, meter: &mut Meter) -> Option<SatSearch> {
        let Encoded { matrix, decoder } = encode::presolved(self.puzzle, meter).ok()??;
        let run = Run { matrix: &matrix, engine: cover::Engine::Sat, settings: self.settings };
        let sat = run.sat_as_rival(meter).ok()??;
        Some(SatSearch { sat, decoder, pace: Pace::default() })
    }
}

impl Contender for SatListing<'_> {
    type Solution = Grid;

    fn engine(&self) -> &'static str {
        SAT.name
    }

    fn take_turn(&mut self, work: u64, meter: &mut Meter, sink: &mut Sink<Grid>) -> Turn {
        Turn::measured(meter, |meter| {
            let Some(SatSearch { sat, decoder, pace }) = &mut self.search else {
                self.search = self.set_up(meter);
                return if self.search.is_some() { Status::Unfinished } else { Status::Withdrawn };
            };
            meter.pace(sat::WORK_PER_NODE);
            let end = pace.run(work, meter, |meter| match sat.walk.advance(meter) {
                Advance::Solution => sink(&decoder.decode(&sat.walk.options())),
                Advance::Exhausted => ControlFlow::Break(()),
                Advance::Paused => ControlFlow::Continue(()),
            });
            Status::finished_if(end.is_some())
        })
    }
}

/// Counts a puzzle's solutions by a race of the general engines.
pub(crate) struct MatrixCounting<'a> {
    puzzle: &'a Puzzle,
    settings: &'a Settings,
    /// The caller holds the matrix, since the race borrows it.
    encoded: &'a OnceLock<Option<Encoded>>,
    race: Option<CountRace<'a>>,
}

impl<'a> MatrixCounting<'a> {
    pub fn new(
        puzzle: &'a Puzzle,
        settings: &'a Settings,
        encoded: &'a OnceLock<Option<Encoded>>,
    ) -> Self {
        Self { puzzle, settings, encoded, race: None }
    }

    fn set_up(&self, meter: &mut Meter) -> Option<CountRace<'a>> {
        let encoded = self.encoded.get_or_init(|| encode::presolved(self.puzzle, meter).ok()?);
        let matrix = &encoded.as_ref()?.matrix;
        Some(Run { matrix, engine: cover::Engine::Auto, settings: self.settings }.count_race())
    }
}

impl Contender for MatrixCounting<'_> {
    type Solution = Grid;

    fn engine(&self) -> &'static str {
        match &self.race {
            Some(race) => race.leader().name,
            None => cover::Engine::Auto.name(),
        }
    }

    fn take_turn(&mut self, work: u64, meter: &mut Meter, _: &mut Sink<Grid>) -> Turn {
        Turn::measured(meter, |meter| {
            if self.race.is_none() {
                self.race = self.set_up(meter);
            }
            let Some(race) = &mut self.race else { return Status::Withdrawn };
            Status::finished_if(race.run(work, meter).is_finished())
        })
    }

    fn standing(&self) -> Standing {
        let found = self.race.as_ref().map(CountRace::found).unwrap_or_default();
        Standing { found, ..Standing::default() }
    }
}
