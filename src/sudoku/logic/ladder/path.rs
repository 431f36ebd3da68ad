//! Takes the easiest step that applies, again and again.

use std::sync::Arc;

use super::board::Board;
use super::chains::graph::Graph;
use super::chains::{alternating, forcing};
use super::clues::{Clue, NoClues, clues};
use super::names::{Names, Renaming};
use super::patterns::combinations;
use super::scale::{Entry, Finder, Reach, RuleFeatures};
use super::step::{Effect, Score, Step};
use super::tables::Tables;
use crate::runtime::{Halted, Meter, Settings};
use crate::sudoku::logic::rating::Rating;
use crate::sudoku::model::Puzzle;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Goal {
    FullGrid,
    OnePlacement,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum PathEnd {
    /// The goal is reached.
    Done,
    /// It takes a step that is out of the reach that was asked for.
    TooHard,
    /// No technique of the whole scale applies.
    Stalled,
    /// The meter has stopped, and has the reason.
    Stopped,
}

/// No step can use the rule of this name.
pub(crate) struct UnusableRule(pub &'static str);

/// The steps from a puzzle towards its solution.
pub(crate) struct Path {
    tables: Arc<Tables>,
    pub steps: Vec<Step>,
    pub end: PathEnd,
    /// The first step with the highest rating.
    pub hardest: Option<Score>,
}

impl Path {
    /// The puzzle must have exactly one solution, since some techniques hold only then.
    pub fn find(
        puzzle: &Puzzle,
        goal: Goal,
        reach: Reach,
        settings: &Settings,
        meter: &mut Meter,
    ) -> Result<Self, UnusableRule> {
        let rules = puzzle.rules();
        let tables = Tables::of(rules);
        let board = Board::new(&tables, puzzle);
        let mut path = Self {
            tables: tables.clone(),
            steps: Vec::new(),
            end: PathEnd::Stopped,
            hardest: None,
        };
        let features = RuleFeatures::of(rules);
        let clues = match features.has_clues.then(|| clues(rules, &board, meter)) {
            None => Vec::new(),
            Some(Ok(clues)) => clues,
            Some(Err(NoClues::Unusable(name))) => return Err(UnusableRule(name)),
            Some(Err(NoClues::Halted)) => return Ok(path),
        };
        let entries = Vec::from_iter(reach.entries(features));
        let search = StepSearch { entries: &entries, clues: &clues, settings };
        path.end = match path.extend(board, &search, goal, reach.highest, meter) {
            Ok(PathEnd::Stalled) if !reach.is_whole(features) => PathEnd::TooHard,
            Ok(end) => end,
            Err(Halted) => PathEnd::Stopped,
        };
        Ok(path)
    }

    fn extend(
        &mut self,
        mut board: Board<'_>,
        search: &StepSearch<'_>,
        goal: Goal,
        highest: Rating,
        meter: &mut Meter,
    ) -> Result<PathEnd, Halted> {
        meter.pace(board.tables.cell_count() * board.tables.value_count.pow(2));
        let progress = meter.progress();
        let candidates_at_first = board.candidate_count();
        while board.open_count > 0 {
            if !meter.tick() {
                return Err(Halted);
            }
            let steps = search.easiest(&board, self.rating(), meter)?;
            if steps.is_empty() {
                return Ok(PathEnd::Stalled);
            }
            for step in steps {
                let is_placement = matches!(step.effect, Effect::Place(_));
                self.take(step, &mut board);
                if self.rating() > highest {
                    return Ok(PathEnd::TooHard);
                }
                if is_placement && goal == Goal::OnePlacement {
                    return Ok(PathEnd::Done);
                }
                // After a placement, easier steps are likely to do what the rest of these do.
                if is_placement {
                    break;
                }
            }
            if let Some(progress) = &progress {
                let left = board.candidate_count() as f64 / candidates_at_first as f64;
                progress.set(1.0 - left, self.steps.len().into());
            }
        }
        Ok(PathEnd::Done)
    }

    fn take(&mut self, step: Step, board: &mut Board<'_>) {
        if step.score.rating > self.rating() {
            self.hardest = Some(step.score);
        }
        match &step.effect {
            Effect::Place(mark) => board.place(*mark),
            Effect::Remove(marks) => marks.iter().for_each(|&mark| board.remove(mark)),
        }
        self.steps.push(step);
    }

    /// The highest rating of its steps.
    pub fn rating(&self) -> Rating {
        self.hardest.map_or(Rating::ZERO, |score| score.rating)
    }

    /// The last step, after those that it needs.
    pub fn steps_for_the_last(&self) -> Vec<&Step> {
        let mut needed = Vec::<&Step>::new();
        for step in self.steps.iter().rev() {
            if needed.is_empty() || needed.iter().any(|later| later.needs(step, &self.tables)) {
                needed.push(step);
            }
        }
        needed.reverse();
        needed
    }

    /// The names for its steps in the user's puzzle, of which the path may solve a renamed copy.
    pub fn names<'a>(&'a self, puzzle: &'a Puzzle, renaming: Option<&'a Renaming>) -> Names<'a> {
        Names { puzzle, tables: &self.tables, renaming }
    }
}

struct StepSearch<'a> {
    entries: &'a [&'static Entry],
    clues: &'a [Clue],
    settings: &'a Settings,
}

impl StepSearch<'_> {
    /// The steps of the first entry that has any. Only long chains come several at once, the easiest first.
    fn easiest(
        &self,
        board: &Board<'_>,
        rating_so_far: Rating,
        meter: &mut Meter,
    ) -> Result<Vec<Step>, Halted> {
        let Self { clues, settings, .. } = *self;
        // Most steps need no graph, and all chains share one.
        let mut graph = None;
        for entry in self.entries {
            let is_a_chain =
                matches!(entry.finder, Finder::AlternatingChains | Finder::ForcingChains(_));
            if is_a_chain && graph.is_none() {
                graph = Some(Graph::new(board, clues, settings.ceiling(), meter)?);
            }
            let graph = || graph.as_ref().expect("it was made above");
            let steps = match &entry.finder {
                Finder::Quick(find) => Vec::from_iter(find(board)),
                Finder::Slow(find) => Vec::from_iter(find(board, clues, meter)?),
                Finder::Combinations(class) => {
                    Vec::from_iter(combinations::find(board, clues, class, meter)?)
                }
                Finder::AlternatingChains => Vec::from_iter(alternating::find(graph(), meter)?),
                Finder::ForcingChains(level) => {
                    forcing::find(graph(), level, rating_so_far, settings, meter)?
                }
            };
            if !steps.is_empty() {
                return Ok(steps);
            }
        }
        Ok(Vec::new())
    }
}
