//! A whole search by `domains`, a turn at a time: first on one thread, then in parts on all.
//!
//! Where it starts over and where it is cut depend on counted work alone, so the solutions come in
//! the same order on any number of threads.

use std::ops::ControlFlow;
use std::sync::Arc;

use crate::cover::engines::walk::Advance;
use crate::runtime::schedule::Pace;
use crate::runtime::{Finished, Meter, Order, Settings, TaskQueue, Visit};
use crate::sudoku::engines::domains::{self, Blame, Part, Search};
use crate::sudoku::grid::Grid;
use crate::sudoku::grid::digits::Digits;
use crate::sudoku::model::Puzzle;

/// Easy puzzles end within this work.
const FIRST_REVIEW: u64 = 100_000;
/// It starts over if it expects to need this many times the work that it has done.
const LOST: f64 = 3.0;
/// A task is searched for this much work before what is left of it is cut up.
const STRETCH_WORK: u64 = 20_000_000;
/// Enough to keep the lanes full, and few enough that a cut leaves several long tasks.
const PARTS_PER_TASK: usize = 16;
/// A stretch ends early once its solutions have this many cells.
const MOST_KEPT_CELLS: usize = 1 << 20;

/// Some parts, and what was known of the puzzle when they were cut off.
#[derive(Clone)]
struct Task {
    parts: Arc<[Part]>,
    blame: Arc<Blame>,
}

/// What a stretch has found.
struct Haul {
    found: u64,
    /// The solutions, if they are wanted.
    kept: Vec<Grid>,
    rest: Vec<Task>,
    work: u64,
    /// Whether the meter has let it run to its end.
    is_whole: bool,
}

enum Stage {
    Alone(Box<Search>, Pace),
    /// The tasks whose results have not been accepted, the next one last, and the queue that runs them.
    Parts(Vec<Task>, TaskQueue<Task, Haul>),
    Over,
}

pub(super) struct Sweep<'a> {
    quest: Quest<'a>,
    stage: Stage,
    pub found: u64,
    spent: u64,
    /// The work at which it last started over, and at which it next thinks about that.
    started: u64,
    next_review: u64,
    first: Option<Grid>,
}

/// What all threads share.
struct Quest<'a> {
    puzzle: &'a Puzzle,
    settings: &'a Settings,
    most: u64,
    keeps_solutions: bool,
    /// The solution that it had met when it last started over.
    skipped: Option<Grid>,
}

impl<'a> Sweep<'a> {
    /// For at most `most` solutions. Without `keeps_solutions` they are only counted.
    pub fn new(
        puzzle: &'a Puzzle,
        settings: &'a Settings,
        most: u64,
        keeps_solutions: bool,
    ) -> Self {
        let search = Search::whole(puzzle, None, settings.vector);
        Self {
            quest: Quest { puzzle, settings, most, keeps_solutions, skipped: None },
            stage: if most == 0 {
                Stage::Over
            } else {
                Stage::Alone(search.into(), Pace::default())
            },
            found: 0,
            spent: 0,
            started: 0,
            next_review: FIRST_REVIEW,
            first: None,
        }
    }

    /// Whether it has met all solutions, or as many as are wanted.
    pub fn is_over(&self) -> bool {
        matches!(self.stage, Stage::Over)
    }

    /// A guess at the part of the search that is done.
    pub fn fraction(&self) -> f64 {
        1.0 - match &self.stage {
            Stage::Alone(search, _) => search.share_left(),
            Stage::Parts(tasks, _) => {
                tasks.iter().flat_map(|task| &*task.parts).map(|part| part.share).sum()
            }
            Stage::Over => 0.0,
        }
    }

    /// A guess at the work that is left.
    pub fn work_left(&self) -> f64 {
        let fraction = self.fraction().max(f64::EPSILON);
        (self.spent - self.started) as f64 * (1.0 - fraction) / fraction
    }

    /// Passes solutions to `visit` for about this much work. Returns the work that it took, without
    /// that of threads that ran ahead.
    pub fn take_turn(&mut self, work: u64, meter: &mut Meter, visit: &mut Visit<Grid>) -> u64 {
        let before = self.spent;
        let end = self.spent.saturating_add(work);
        while self.spent < end && !self.is_over() && meter.stop.is_none() && !meter.is_dismissed() {
            let work = end.min(self.next_review) - self.spent;
            match self.stage {
                Stage::Alone(..) => self.search_alone(work, meter, visit),
                Stage::Parts(..) => self.search_parts(work, meter, visit),
                Stage::Over => {}
            }
            if self.spent >= self.next_review {
                self.review();
            }
            if let Some(progress) = meter.progress().filter(|_| !self.quest.keeps_solutions) {
                progress.set(self.fraction(), self.found.into());
            }
        }
        self.spent - before
    }

    /// The first guesses decide the size of the tree, and were made knowing least. So it starts over
    /// while that loses little beside what is left. Reviews are ever further apart, so it ends.
    fn review(&mut self) {
        self.next_review = self.spent + self.spent / 2;
        let is_lost = self.found <= 1 && self.work_left() > LOST * self.spent as f64;
        let Quest { puzzle, settings, .. } = self.quest;
        if is_lost {
            self.started = self.spent;
            self.quest.skipped = self.first.clone();
            let blame = match &self.stage {
                Stage::Alone(search, _) => search.blame.clone(),
                Stage::Parts(tasks, _) => Blame::clone(&tasks[tasks.len() - 1].blame),
                Stage::Over => return,
            };
            let search = Search::whole(puzzle, Some(blame), settings.vector);
            self.stage = Stage::Alone(search.into(), Pace::default());
        } else if let Stage::Alone(search, _) = &self.stage
            && self.spent >= STRETCH_WORK
        {
            let tasks = tasks_left(search);
            self.stage = Stage::Parts(
                tasks.iter().rev().cloned().collect(),
                TaskQueue::new(tasks, Order::OfTasks),
            );
        }
    }

    fn search_alone(&mut self, work: u64, meter: &mut Meter, visit: &mut Visit<Grid>) {
        let Stage::Alone(search, pace) = &mut self.stage else { return };
        let before = meter.work;
        let quest = &self.quest;
        let found = &mut self.found;
        let first = &mut self.first;
        let end = quest.search(search, pace, work, meter, |search| {
            *found += 1;
            first.get_or_insert_with(|| search.solution(quest.puzzle));
            let is_broken =
                quest.keeps_solutions && visit(search.solution(quest.puzzle)).is_break();
            !is_broken && *found < quest.most
        });
        self.spent += meter.work - before;
        if end != Advance::Paused {
            self.stage = Stage::Over;
        }
    }

    /// What threads have done beyond the end of the work waits for the next turn.
    fn search_parts(&mut self, work: u64, meter: &mut Meter, visit: &mut Visit<Grid>) {
        let Stage::Parts(tasks, queue) = &mut self.stage else { return };
        let quest = &self.quest;
        let end = self.spent.saturating_add(work);
        let mut is_enough = false;
        let stretch = |task: &Task, meter: &mut Meter| quest.stretch(task, meter);
        queue.run(
            quest.settings,
            bytes(quest.puzzle.givens.side()),
            meter,
            stretch,
            |haul, _, _| {
                let Haul { found, kept, rest, work, is_whole } = haul;
                tasks.pop();
                tasks.extend(rest.into_iter().rev());
                self.first = self.first.take().or_else(|| kept.first().cloned());
                let wanted = usize::try_from(quest.most - self.found).unwrap_or(usize::MAX);
                is_enough = quest.keeps_solutions
                    && kept.into_iter().take(wanted).try_for_each(&mut *visit).is_break();
                self.found = self.found + found;
                self.spent = self.spent + work;
                is_enough |= self.found >= quest.most;
                // What later parts have found must not follow a gap.
                let goes_on = is_whole && !is_enough && self.spent < end;
                if goes_on { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            },
        );
        if is_enough || tasks.is_empty() {
            self.stage = Stage::Over;
        }
    }
}

impl Quest<'_> {
    /// Searches for about this much work, and calls `meet` at each new solution while it agrees.
    fn search(
        &self,
        search: &mut Search,
        pace: &mut Pace,
        work: u64,
        meter: &mut Meter,
        mut meet: impl FnMut(&Search) -> bool,
    ) -> Advance {
        let end = pace.run(work, meter, |meter| {
            loop {
                match search.advance(meter) {
                    Advance::Solution
                        if self
                            .skipped
                            .as_ref()
                            .is_some_and(|own| *own == search.solution(self.puzzle)) => {}
                    Advance::Solution if meet(search) => {}
                    Advance::Paused => return ControlFlow::Continue(()),
                    end => return ControlFlow::Break(end),
                }
            }
        });
        end.unwrap_or(Advance::Paused)
    }

    fn stretch(&self, task: &Task, meter: &mut Meter) -> Finished<Task, Haul> {
        let before = meter.work;
        let cells = self.puzzle.givens.values.len();
        let blame = Blame::clone(&task.blame);
        let mut search = Search::new(self.puzzle.rules(), &task.parts, blame, self.settings.vector);
        let mut found = 0;
        let mut kept = Vec::new();
        self.search(&mut search, &mut Pace::default(), STRETCH_WORK, meter, |search| {
            found += 1;
            kept.extend((self.keeps_solutions || found == 1).then(|| search.solution(self.puzzle)));
            found < self.most && kept.len() * cells < MOST_KEPT_CELLS
        });
        let rest = tasks_left(&search);
        let work = meter.work - before;
        let bytes = cells
            * (kept.len()
                + size_of::<Digits>() * rest.iter().map(|own| own.parts.len()).sum::<usize>());
        let is_whole = meter.stop.is_none() && !meter.is_dismissed();
        Finished { result: Haul { found, kept, rest: rest.clone(), work, is_whole }, bytes, rest }
    }
}

/// The deepest come first, as in one search, so that tasks do not pile up.
fn tasks_left(search: &Search) -> Vec<Task> {
    let blame = Arc::new(search.blame.clone());
    let task = |parts: &[Part]| Task { parts: parts.into(), blame: Arc::clone(&blame) };
    search.remainder().rchunks(PARTS_PER_TASK).map(task).collect()
}

/// About the most that one thread holds: a search, what it leaves, and the solutions of a stretch.
pub(super) fn bytes(side: usize) -> usize {
    3 * domains::stack_bytes(side) + 2 * MOST_KEPT_CELLS
}
