//! Feeds the vector engines from an iterator of puzzles, and hands on those that they cannot finish.

use super::shared_rules::SharedRules;
use crate::runtime::{Count, Instant, Outcome, SearchError, Settings, Stats, Stop};
use crate::sudoku::auto;
use crate::sudoku::config::Config;
use crate::sudoku::engine::Engine;
use crate::sudoku::engines::lanes::{self, End, Start};
use crate::sudoku::grid::{Alphabet, Grid};
use crate::sudoku::model::Puzzle;

/// A chunk ends with its slowest puzzles, while the other lanes idle. With this many that costs little.
const CHUNK: usize = 16 * 1024;

/// What a batch looks for in each puzzle.
#[derive(Clone, Copy)]
pub(crate) struct Wanted {
    /// A search stops at this many solutions.
    pub limit: u64,
    /// How many of those solutions to keep.
    pub keep: usize,
}

pub(crate) struct Batch<'a, P> {
    config: &'a Config,
    puzzles: P,
    wanted: Wanted,
    chunk: Vec<&'a Puzzle>,
    next_puzzle: usize,
    /// One for each puzzle of the chunk that went to a lane.
    answers: lanes::Answers,
    next_finding: usize,
    /// What every lane of the chunk reports.
    stats: Stats,
    shared_rules: SharedRules,
}

/// What a lane found of a puzzle.
pub(crate) struct Lane<'a> {
    finding: lanes::Finding,
    /// The first solutions of a standard puzzle.
    kept: &'a [[u8; 81]],
    alphabet: Alphabet,
    /// The only solution of a puzzle that is not standard.
    variant_solution: Option<&'a Grid>,
}

impl Lane<'_> {
    #[inline]
    pub fn solutions(&self) -> impl Iterator<Item = Grid> {
        let count = self.kept.len() + usize::from(self.variant_solution.is_some());
        (0..count).map(|index| match self.variant_solution {
            Some(only) => only.clone(),
            None => Grid::nine_in(self.kept[index], self.alphabet),
        })
    }

    #[inline]
    pub fn found(&self) -> u64 {
        self.finding.found
    }

    #[inline]
    pub fn stopped(&self) -> Option<Stop> {
        match self.finding.end {
            End::Exhausted | End::Limit | End::Thrashed => None,
            End::Stopped(stop) => Some(stop),
        }
    }
}

impl<'a, P: Iterator<Item = &'a Puzzle>> Batch<'a, P> {
    pub fn new(config: &'a Config, puzzles: P, wanted: Wanted) -> Self {
        let engine = Engine::Lanes.name();
        let vector = Some(config.settings.vector);
        let stats = Stats { engine, vector, ..Stats::default() };
        Self {
            config,
            puzzles,
            wanted,
            chunk: Vec::new(),
            next_puzzle: 0,
            answers: lanes::Answers::default(),
            next_finding: 0,
            stats,
            shared_rules: SharedRules::default(),
        }
    }

    /// Answers each puzzle from its lane if `read` can. Otherwise `alone` does, and is told what
    /// a lane has spent on it.
    #[inline]
    pub fn answer<T>(
        mut self,
        read: impl Fn(&Lane<'_>) -> Option<T>,
        alone: impl Fn(&Puzzle, Option<&Stats>) -> Result<Outcome<T>, SearchError>,
    ) -> impl Iterator<Item = Result<Outcome<T>, SearchError>> {
        std::iter::from_fn(
            #[inline(always)]
            move || {
                if self.next_puzzle == self.chunk.len() {
                    self.solve_next_chunk();
                }
                let puzzle = *self.chunk.get(self.next_puzzle)?;
                self.next_puzzle += 1;
                if !auto::takes_a_lane(self.config, puzzle) {
                    return Some(match self.answer_from_houses(&read) {
                        Some(outcome) => Ok(outcome),
                        None => alone(puzzle, None),
                    });
                }
                let finding = self.answers.findings[self.next_finding];
                let kept = self.answers.solutions(self.next_finding);
                self.next_finding += 1;
                let lane = Lane {
                    finding,
                    kept,
                    alphabet: puzzle.givens.alphabet(),
                    variant_solution: None,
                };
                let stats =
                    || Stats { nodes: finding.guesses + 1, guesses: finding.guesses, ..self.stats };
                if finding.end != End::Thrashed
                    && let Some(value) = read(&lane)
                {
                    return Some(Ok(Outcome { value, stopped: lane.stopped(), stats: stats() }));
                }
                Some(alone(puzzle, Some(&stats())))
            },
        )
    }

    /// The answer for the next puzzle that `lanes` does not take, if the `houses` kernel has finished it.
    #[inline(never)]
    fn answer_from_houses<T>(
        &mut self,
        read: impl Fn(&Lane<'_>) -> Option<T>,
    ) -> Option<Outcome<T>> {
        let finished = self.shared_rules.findings.next().filter(|finding| finding.is_finished)?;
        let guesses = finished.guesses;
        let lane = Lane {
            finding: lanes::Finding { found: finished.found, guesses, end: End::Exhausted },
            kept: &[],
            alphabet: Alphabet::Digits,
            variant_solution: finished.kept.first(),
        };
        let value = read(&lane)?;
        let stats = Stats { nodes: guesses + 1, guesses, ..self.shared_rules.stats };
        Some(Outcome { value, stopped: None, stats })
    }

    /// Counts each puzzle in its lane, or by `alone` if it has more solutions than suit a lane.
    pub fn counting(
        config: &'a Config,
        puzzles: P,
        alone: impl Fn(&Puzzle, Option<&Stats>) -> Result<Outcome<Count>, SearchError>,
    ) -> impl Iterator<Item = Result<Outcome<Count>, SearchError>> {
        let most = config.settings.budget.solutions;
        let limit = most.unwrap_or(u64::MAX).clamp(1, auto::lane_count_limit(config));
        let read = move |lane: &Lane<'_>| {
            let found = lane.found();
            let is_cut_short = found >= limit && most.is_none_or(|most| most > limit);
            (!is_cut_short).then(|| found.into())
        };
        let alone = move |puzzle: &Puzzle, lane: Option<&Stats>| {
            Ok(alone(puzzle, lane)?.map(|count| count.lower_bound().clone()))
        };
        let counted = Self::new(config, puzzles, Wanted { limit, keep: 0 }).answer(read, alone);
        counted.map(move |found| Ok(Count::settle(found?, most)))
    }

    #[inline(never)]
    fn solve_next_chunk(&mut self) {
        self.chunk.clear();
        self.chunk.extend(self.puzzles.by_ref().take(CHUNK));
        self.next_puzzle = 0;
        self.next_finding = 0;

        let mut starts = Vec::with_capacity(self.chunk.len());
        let mut marked = Vec::new();
        let mut others = Vec::new();
        for &puzzle in &self.chunk {
            if !auto::takes_a_lane(self.config, puzzle) {
                others.push(puzzle);
                continue;
            }
            if puzzle.has_marks() {
                marked.push((starts.len(), puzzle.nine_candidates()));
            }
            if let Ok(givens) = puzzle.givens.values().try_into() {
                starts.push(Start::Givens(givens));
            }
        }
        for (index, cells) in &marked {
            starts[*index] = Start::Candidates(cells);
        }
        let Wanted { limit, keep } = self.wanted;
        if !others.is_empty() {
            self.shared_rules = SharedRules::search(self.config, &others, limit, keep);
        }
        if starts.is_empty() {
            return;
        }
        let Settings { budget, vector, .. } = &self.config.settings;
        let request = lanes::Request { level: *vector, limit, keep, budget };
        let started = Instant::now();
        self.answers = lanes::solve(&starts, &request);
        self.stats.search = started.elapsed() / starts.len() as u32;
    }
}

/// For each standard puzzle, the number of its solutions up to two. It is `None` if the settings allow no
/// lanes, or the puzzle's lane does not finish.
pub(crate) fn count_up_to_two(
    config: &Config,
    givens: &[[u8; 81]],
) -> impl Iterator<Item = Option<u64>> + use<> {
    let Settings { budget, vector, .. } = &config.settings;
    let takes_lanes = auto::takes_a_lane(config, &Puzzle::nine([0; 81]));
    let starts = Vec::from_iter(givens.iter().filter(|_| takes_lanes).map(Start::Givens));
    let request = lanes::Request { level: *vector, limit: 2, keep: 0, budget };
    let findings = lanes::solve(&starts, &request).findings;
    (0..givens.len()).map(move |index| {
        let finding = findings.get(index)?;
        matches!(finding.end, End::Exhausted | End::Limit).then_some(finding.found)
    })
}
