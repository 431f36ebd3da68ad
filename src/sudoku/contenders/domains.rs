//! A whole search by `domains`, a turn at a time: first on one thread, then
//! [split](crate::runtime::split) among all.
//!
//! Where it starts over and where it is cut depend on counted work alone, so the solutions come in
//! the same order on any number of threads.

use std::ops::ControlFlow;
use std::sync::Arc;

use crate::cover::engines::walk::Advance;
use crate::runtime::race::{Contender, Pace, Standing, Status, Turn};
use crate::runtime::split::{OrderedUnits, Splittable, Stretch, UnitsState};
use crate::runtime::{Keyed, Meter, Repeat, RepeatFilter, Settings, Sink};
use crate::sudoku::engine::Engine;
use crate::sudoku::engines::domains::{self, Blame, Part, Search};
use crate::sudoku::grid::Grid;
use crate::sudoku::grid::digits::Digits;
use crate::sudoku::model::Puzzle;

/// The work after which it first thinks about starting over. Easy puzzles end within it.
const FIRST_REVIEW: u64 = 100_000;
/// It starts over if it expects to need this many times the work that it has done.
const WORK_LEFT_TO_START_OVER: f64 = 3.0;
/// A unit is searched for this much work before what is left of it is cut up.
const STRETCH_WORK: u64 = 20_000_000;
/// Enough to keep the lanes full, and few enough that a cut leaves several long units.
const PARTS_PER_UNIT: usize = 16;
/// A stretch ends early once its solutions have this many cells.
const MOST_KEPT_CELLS: usize = 1 << 20;

impl Keyed for Grid {
    type Key = Self;

    fn key(&self) -> Self {
        self.clone()
    }
}

/// What is wanted of the solutions.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Output {
    Grids,
    OnlyTheirNumber,
}

pub(crate) struct DomainsSearch<'a> {
    searcher: UnitSearcher<'a>,
    stage: Stage,
    found: u64,
    first_solution: Option<Grid>,
    /// Its work so far, without that of threads that ran ahead.
    spent: u64,
    /// The work at which it last started over.
    started_at: u64,
    /// The work at which it next thinks about starting over.
    next_review: u64,
}

enum Stage {
    Alone(Box<Search>, Pace),
    Split(OrderedUnits<Unit, Solutions>),
    /// It has met all solutions, or as many as are wanted.
    Over,
}

/// Some parts of the search, and what was known of the puzzle when they were cut off.
#[derive(Clone)]
struct Unit {
    parts: Arc<[Part]>,
    blame: Arc<Blame>,
}

/// What a stretch has found.
struct Solutions {
    count: u64,
    /// All of them if grids are wanted, or else the first.
    grids: Vec<Grid>,
}

impl Contender for DomainsSearch<'_> {
    type Solution = Grid;

    fn engine(&self) -> &'static str {
        Engine::Domains.name()
    }

    fn take_turn(&mut self, work: u64, meter: &mut Meter, sink: &mut Sink<Grid>) -> Turn {
        let start = self.spent;
        let end = start.saturating_add(work);
        while self.spent < end && !meter.is_halted() {
            let work = end.min(self.next_review) - self.spent;
            match self.stage {
                Stage::Alone(..) => self.search_alone(work, meter, sink),
                Stage::Split(_) => self.search_on_threads(work, meter, sink),
                Stage::Over => break,
            }
            if self.spent >= self.next_review {
                self.review();
            }
            if let Some(progress) = meter.progress()
                && self.searcher.output == Output::OnlyTheirNumber
            {
                progress.set(self.fraction(), self.found.into());
            }
        }
        let status = Status::finished_if(matches!(self.stage, Stage::Over));
        Turn { status, work: self.spent - start }
    }

    fn standing(&self) -> Standing {
        Standing {
            found: self.found.into(),
            fraction: self.fraction(),
            discarded_work: self.started_at,
            cache: None,
        }
    }
}

impl<'a> DomainsSearch<'a> {
    /// For at most `most` solutions.
    pub fn new(puzzle: &'a Puzzle, settings: &'a Settings, most: u64, output: Output) -> Self {
        let search = Search::whole(puzzle, settings.vector);
        let filter = RepeatFilter::new(u64::MAX);
        Self {
            searcher: UnitSearcher { puzzle, settings, most, output, filter },
            stage: if most == 0 {
                Stage::Over
            } else {
                Stage::Alone(search.into(), Pace::default())
            },
            found: 0,
            first_solution: None,
            spent: 0,
            started_at: 0,
            next_review: settings.shortened(FIRST_REVIEW),
        }
    }

    /// A guess at the part of the search that is done.
    fn fraction(&self) -> f64 {
        let part_left = match &self.stage {
            Stage::Alone(search, _) => search.share_left(),
            Stage::Split(units) => {
                units.pending().iter().flat_map(|unit| &*unit.parts).map(|part| part.share).sum()
            }
            Stage::Over => 0.0,
        };
        1.0 - part_left
    }

    /// The first guesses decide the size of the tree, and were made knowing least. So the search
    /// starts over while that loses little beside what is left. Reviews are ever further apart, so
    /// it ends. A search that goes on is split once it is long enough.
    fn review(&mut self) {
        self.next_review = self.spent + (self.spent / 2).max(1);
        let work_left = self.standing().work_left(self.spent);
        if self.found <= 1 && work_left > WORK_LEFT_TO_START_OVER * self.spent as f64 {
            self.start_over();
        } else if let Stage::Alone(search, _) = &self.stage
            && self.spent >= self.searcher.stretch_work()
        {
            self.stage = Stage::Split(OrderedUnits::new(units_left(search)));
        }
    }

    /// Starts on the whole puzzle again, with what it has learnt of where the failures lie.
    fn start_over(&mut self) {
        let blame = match &self.stage {
            Stage::Alone(search, _) => search.blame.clone(),
            Stage::Split(units) => match units.pending().last() {
                Some(next) => Blame::clone(&next.blame),
                None => return,
            },
            Stage::Over => return,
        };
        if let Some(first) = &self.first_solution {
            self.searcher.filter.admit(first, Repeat::Possible);
        }
        let UnitSearcher { puzzle, settings, .. } = self.searcher;
        let search = Search::restarted(puzzle, blame, settings.vector);
        self.stage = Stage::Alone(search.into(), Pace::default());
        self.started_at = self.spent;
    }

    fn search_alone(&mut self, work: u64, meter: &mut Meter, sink: &mut Sink<Grid>) {
        let Stage::Alone(search, pace) = &mut self.stage else { return };
        let UnitSearcher { puzzle, most, output, .. } = self.searcher;
        let start = meter.work;
        let end = self.searcher.search(search, pace, work, meter, &mut |search| {
            self.found += 1;
            if self.first_solution.is_none() {
                self.first_solution = Some(search.solution(puzzle));
            }
            if output == Output::Grids {
                sink(&search.solution(puzzle))?;
            }
            continue_if(self.found < most)
        });
        self.spent += meter.work - start;
        if end != Advance::Paused {
            self.stage = Stage::Over;
        }
    }

    fn search_on_threads(&mut self, work: u64, meter: &mut Meter, sink: &mut Sink<Grid>) {
        let Stage::Split(units) = &mut self.stage else { return };
        let UnitSearcher { settings, most, output, .. } = self.searcher;
        let mut is_enough = false;
        let advanced =
            units.advance(&self.searcher, work, settings, meter, &mut |solutions, _, _| {
                if self.first_solution.is_none() {
                    self.first_solution = solutions.grids.first().cloned();
                }
                let missing = usize::try_from(most - self.found).unwrap_or(usize::MAX);
                let flow = match output {
                    Output::Grids => solutions.grids.iter().take(missing).try_for_each(&mut *sink),
                    Output::OnlyTheirNumber => ControlFlow::Continue(()),
                };
                self.found += solutions.count;
                is_enough = flow.is_break() || self.found >= most;
                continue_if(!is_enough)
            });
        self.spent += advanced.work;
        if is_enough || advanced.state == UnitsState::Exhausted {
            self.stage = Stage::Over;
        }
    }
}

/// Searches any unit of a puzzle. All threads share it.
struct UnitSearcher<'a> {
    puzzle: &'a Puzzle,
    settings: &'a Settings,
    most: u64,
    output: Output,
    /// Remembers the solution that was met before the search started over.
    filter: RepeatFilter<Grid>,
}

impl UnitSearcher<'_> {
    fn stretch_work(&self) -> u64 {
        self.settings.shortened(STRETCH_WORK)
    }

    /// Searches for about this much work, and calls `meet` at each new solution until that breaks.
    fn search(
        &self,
        search: &mut Search,
        pace: &mut Pace,
        work: u64,
        meter: &mut Meter,
        meet: &mut Sink<Search>,
    ) -> Advance {
        let is_repeat = |search: &Search| {
            self.filter.remembers_any() && self.filter.is_repeat(&search.solution(self.puzzle))
        };
        let end = pace.run(work, meter, |meter| {
            loop {
                match search.advance(meter) {
                    Advance::Paused => return ControlFlow::Continue(()),
                    Advance::Exhausted => return ControlFlow::Break(Advance::Exhausted),
                    Advance::Solution if is_repeat(search) => {}
                    Advance::Solution => meet(search).map_break(|()| Advance::Solution)?,
                }
            }
        });
        end.unwrap_or(Advance::Paused)
    }
}

impl Splittable for UnitSearcher<'_> {
    type Unit = Unit;
    type Found = Solutions;

    fn search_stretch(&self, unit: &Unit, meter: &mut Meter) -> Stretch<Unit, Solutions> {
        let cells = self.puzzle.givens.values.len();
        let blame = Blame::clone(&unit.blame);
        let mut search = Search::new(
            self.puzzle.rules(),
            &unit.parts,
            blame,
            domains::labelling_for(self.puzzle),
            self.settings.vector,
        );
        let mut found = Solutions { count: 0, grids: Vec::new() };
        self.search(&mut search, &mut Pace::default(), self.stretch_work(), meter, &mut |search| {
            found.count += 1;
            if self.output == Output::Grids || found.count == 1 {
                found.grids.push(search.solution(self.puzzle));
            }
            continue_if(found.count < self.most && found.grids.len() * cells < MOST_KEPT_CELLS)
        });
        let rest = units_left(&search);
        // Where the meter halts a stretch is a matter of chance, so no later unit may follow it.
        let is_cut_short = meter.is_halted() && !rest.is_empty();
        Stretch { found, rest: if is_cut_short { None } else { Some(rest) } }
    }

    fn stretch_bytes(&self) -> usize {
        bytes(self.puzzle.givens.values.len())
    }

    fn result_bytes(&self, stretch: &Stretch<Unit, Solutions>) -> usize {
        let parts: usize = stretch.rest.iter().flatten().map(|unit| unit.parts.len()).sum();
        let bytes_per_cell = stretch.found.grids.len() + size_of::<Digits>() * parts;
        self.puzzle.givens.values.len() * bytes_per_cell
    }
}

fn continue_if(goes_on: bool) -> ControlFlow<()> {
    if goes_on { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
}

/// The deepest come first, as in one search, so that units do not pile up.
fn units_left(search: &Search) -> Vec<Unit> {
    let blame = Arc::new(search.blame.clone());
    let unit = |parts: &[Part]| Unit { parts: parts.into(), blame: Arc::clone(&blame) };
    search.remainder().rchunks(PARTS_PER_UNIT).map(unit).collect()
}

/// About the most that one thread holds: a search, what it leaves, and the solutions of a stretch.
pub(crate) fn bytes(cell_count: usize) -> usize {
    3 * domains::stack_bytes(cell_count) + 2 * MOST_KEPT_CELLS
}
