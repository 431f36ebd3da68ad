//! Feeds the vector engine from an iterator of puzzles, and hands on those that it cannot finish.

use std::sync::atomic::AtomicBool;
use std::time::Instant;

use crate::runtime::{Count, Outcome, SearchError, Stats, Stop};
use crate::sudoku::engine::Engine;
use crate::sudoku::engines::lanes::{self, End, Start};
use crate::sudoku::grid::Grid;
use crate::sudoku::model::Puzzle;
use crate::sudoku::solver::Solver;

/// Enough puzzles that lanes seldom idle, and few enough to stay in the cache.
const CHUNK: usize = 2048;
/// Past this many solutions, the engines that take one puzzle at a time count faster than a lane.
const LANE_COUNT_LIMIT: u64 = 8;

pub(crate) struct Batch<'a, P> {
    solver: &'a Solver,
    puzzles: P,
    limit: u64,
    keep: usize,
    chunk: Vec<&'a Puzzle>,
    next_puzzle: usize,
    /// One for each puzzle of the chunk that went to a lane.
    answers: Vec<lanes::Answer>,
    next_answer: usize,
    /// What every lane of the chunk reports.
    stats: Stats,
}

/// What a lane found.
pub(crate) struct Lane<'a>(&'a lanes::Answer);

impl Lane<'_> {
    #[inline]
    pub fn solutions(&self) -> impl Iterator<Item = Grid> {
        self.0.solutions.iter().take(self.0.found.min(2) as usize).map(|&cells| Grid::nine(cells))
    }

    #[inline]
    pub fn stopped(&self) -> Option<Stop> {
        match self.0.end {
            End::Exhausted | End::Limit | End::Thrashed => None,
            End::OutOfGuesses => Some(Stop::Nodes),
            End::OutOfTime => Some(Stop::Time),
            End::Cancelled => Some(Stop::Cancelled),
        }
    }
}

impl<'a, P: Iterator<Item = &'a Puzzle>> Batch<'a, P> {
    /// Looks for `limit` solutions of each puzzle, and keeps the first `keep`.
    pub fn new(solver: &'a Solver, puzzles: P, limit: u64, keep: usize) -> Self {
        let (engine, vector) = (Engine::Lanes.name(), Some(solver.settings.vector));
        let stats = Stats { engine, vector, ..Stats::default() };
        let (chunk, answers) = (Vec::new(), Vec::new());
        Self { solver, puzzles, limit, keep, chunk, next_puzzle: 0, answers, next_answer: 0, stats }
    }

    /// Answers each puzzle from its lane if `read` can, and by `alone` otherwise.
    #[inline]
    pub fn answer<T>(
        mut self,
        read: impl Fn(Lane<'_>) -> Option<T>,
        alone: impl Fn(&Puzzle) -> Result<Outcome<T>, SearchError>,
    ) -> impl Iterator<Item = Result<Outcome<T>, SearchError>> {
        std::iter::from_fn(
            #[inline(always)]
            move || {
                if self.next_puzzle == self.chunk.len() {
                    self.solve_next_chunk();
                }
                let puzzle = *self.chunk.get(self.next_puzzle)?;
                self.next_puzzle += 1;
                if self.fits_a_lane(puzzle) {
                    let answer = &self.answers[self.next_answer];
                    self.next_answer += 1;
                    if !matches!(answer.end, End::Thrashed)
                        && let Some(value) = read(Lane(answer))
                    {
                        let (nodes, guesses) = (answer.guesses + 1, answer.guesses);
                        let stats = Stats { nodes, guesses, ..self.stats };
                        return Some(Ok(Outcome { value, stopped: Lane(answer).stopped(), stats }));
                    }
                }
                Some(alone(puzzle))
            },
        )
    }

    pub fn counting(
        solver: &'a Solver,
        puzzles: P,
        alone: impl Fn(&Puzzle) -> Result<Outcome<Count>, SearchError>,
    ) -> impl Iterator<Item = Result<Outcome<Count>, SearchError>> {
        let wanted = solver.settings.budget.solutions;
        let most = if solver.engine == Engine::Lanes { u64::MAX } else { LANE_COUNT_LIMIT };
        let limit = wanted.unwrap_or(u64::MAX).clamp(1, most);
        let read = move |lane: Lane<'_>| {
            let is_cut_short = lane.0.found >= limit && wanted.is_none_or(|wanted| wanted > limit);
            (!is_cut_short).then(|| lane.0.found.into())
        };
        let alone = move |puzzle: &Puzzle| Ok(alone(puzzle)?.map(|n| n.lower_bound().clone()));
        let counted = Self::new(solver, puzzles, limit, 0).answer(read, alone);
        counted.map(move |found| Ok(Count::settle(found?, wanted)))
    }

    #[inline]
    fn fits_a_lane(&self, puzzle: &Puzzle) -> bool {
        matches!(self.solver.engine, Engine::Auto | Engine::Lanes)
            && !self.solver.raw_matrix
            && puzzle.is_plain_nine()
    }

    #[inline(never)]
    fn solve_next_chunk(&mut self) {
        static NEVER: AtomicBool = AtomicBool::new(false);
        self.chunk.clear();
        self.chunk.extend(self.puzzles.by_ref().take(CHUNK));
        self.answers.clear();
        (self.next_puzzle, self.next_answer) = (0, 0);

        let (mut starts, mut marked) = (Vec::with_capacity(self.chunk.len()), Vec::new());
        for puzzle in self.chunk.iter().filter(|puzzle| self.fits_a_lane(puzzle)) {
            if puzzle.has_marks() {
                marked.push((starts.len(), puzzle.nine_candidates()));
            }
            starts.extend(puzzle.givens.values().try_into().map(Start::Givens));
        }
        marked.iter().for_each(|(index, cells)| starts[*index] = Start::Candidates(cells));
        if starts.is_empty() {
            return;
        }
        let budget = &self.solver.settings.budget;
        let settings = lanes::Settings {
            level: self.solver.settings.vector,
            limit: self.limit,
            keep: self.keep,
            max_guesses: budget.nodes.map_or(u64::MAX, |nodes| nodes.saturating_sub(1)),
            time: budget.time,
            cancelled: budget.cancel.as_ref().map_or(&NEVER, |cancel| &cancel.0),
        };
        let started = Instant::now();
        lanes::solve(&starts, &settings, &mut self.answers);
        self.stats.search = started.elapsed() / starts.len() as u32;
    }
}
