//! Chains with several branches: contradictions, and cases that all lead to one conclusion.
//!
//! These are the slowest techniques, since they work out the implications of every candidate.

use super::implications::{Implications, Inference};
use super::proof::Proof;
use crate::sudoku::logic::bitboard::{Bitboard, size};
use crate::sudoku::logic::deduction::{Effect, Pattern, Score};
use crate::sudoku::logic::marks::{Literal, Mark, Marks, cell_at, cells_of, members};
use crate::sudoku::logic::{Names, Technique};

const DYNAMIC: Inference = Inference { is_dynamic: true, ..Inference::PLAIN };

/// Finds the shortest contradiction on one digit.
pub(crate) fn nishio(board: &Bitboard) -> Option<Pattern> {
    let inference = Inference { in_cells: false, ..DYNAMIC };
    let mut search = ArgumentSearch { board, best: None };
    for mark in board.marks.iter() {
        for assumption in [Literal::positive(mark), Literal::negative(mark)] {
            search.try_contradiction(&Implications::new(board, inference, assumption), assumption);
        }
    }
    Some(search.best?.into_pattern(Score::new(Technique::Nishio, 75)))
}

pub(crate) fn plain(board: &Bitboard) -> Option<Pattern> {
    let argument = shortest_argument(board, Inference::PLAIN)?;
    let technique = match argument.kind {
        ArgumentKind::Cell(_) => Technique::CellForcingChains,
        _ => Technique::RegionForcingChains,
    };
    Some(argument.into_pattern(Score::new(technique, 80)))
}

pub(crate) fn dynamic(board: &Bitboard) -> Option<Pattern> {
    let argument = shortest_argument(board, DYNAMIC)?;
    Some(argument.into_pattern(Score::new(Technique::DynamicChains, 85)))
}

pub(crate) fn dynamic_plus(board: &Bitboard) -> Option<Pattern> {
    let argument = shortest_argument(board, Inference { uses_basic_patterns: true, ..DYNAMIC })?;
    Some(argument.into_pattern(Score::new(Technique::DynamicChainsPlus, 90)))
}

fn shortest_argument(board: &Bitboard, inference: Inference) -> Option<Argument> {
    let mut search = ArgumentSearch { board, best: None };
    // For each candidate, what follows if it is true.
    let mut implications_by_mark = vec![None; Mark::COUNT];
    for mark in board.marks.iter() {
        let if_true = Box::new(Implications::new(board, inference, Literal::positive(mark)));
        if inference.is_dynamic {
            let if_false = Implications::new(board, inference, Literal::negative(mark));
            search.try_contradiction(&if_true, Literal::positive(mark));
            search.try_contradiction(&if_false, Literal::negative(mark));
            // In a cell with two candidates, these two cases are the cases of the whole cell.
            if size(board.digits[mark.cell]) > 2 {
                search.try_cases(&[&if_true, &if_false], ArgumentKind::TrueOrFalse);
            }
        }
        implications_by_mark[mark.index()] = Some(if_true);
    }

    let if_true = |mark: Mark| implications_by_mark[mark.index()].as_deref();
    for cell in cells_of(board.open) {
        let marks = members(board.digits[cell]).map(|digit| Mark { cell, digit });
        let cases = Vec::from_iter(marks.filter_map(if_true));
        search.try_cases(&cases, ArgumentKind::Cell(cell));
    }
    for house in 0..27 {
        for digit in 0..9 {
            let spots = members(board.spots[house][digit]);
            let marks = spots.map(|spot| Mark { cell: cell_at(house, spot), digit });
            let cases = Vec::from_iter(marks.filter_map(if_true));
            search.try_cases(&cases, ArgumentKind::House { house, digit });
        }
    }
    search.best
}

/// Why the branches of an argument prove its conclusion. Of two arguments of equal length, the one
/// whose kind sorts first is taken.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum ArgumentKind {
    /// One branch assumes that a candidate is true, and the other that it is false.
    TrueOrFalse,
    /// There is a branch for each candidate of this cell.
    Cell(usize),
    /// There is a branch for each place of the digit in the house.
    House { house: usize, digit: usize },
    /// Both branches assume the opposite of the conclusion, and they contradict each other.
    Contradiction,
}

struct Argument {
    /// The number of links in all branches together.
    nodes: usize,
    kind: ArgumentKind,
    branches: Vec<Proof>,
    conclusion: Literal,
}

/// Keeps the shortest of the arguments that it is shown.
struct ArgumentSearch<'a> {
    board: &'a Bitboard,
    best: Option<Argument>,
}

impl ArgumentSearch<'_> {
    /// Considers refuting an assumption, if its implications have a contradiction.
    fn try_contradiction(&mut self, implications: &Implications, assumption: Literal) {
        if let Some(mark) = implications.contradiction {
            let goals =
                [(implications, Literal::positive(mark)), (implications, Literal::negative(mark))];
            self.consider(goals.into_iter(), ArgumentKind::Contradiction, assumption.negated());
        }
    }

    /// Considers each conclusion that holds in all of these cases.
    fn try_cases(&mut self, cases: &[&Implications], kind: ArgumentKind) {
        let Some((first_case, other_cases)) = cases.split_first() else { return };
        for is_true in [true, false] {
            let mut common = *first_case.shown_to_be(is_true);
            for case in other_cases {
                common = common & *case.shown_to_be(is_true);
            }
            if common.is_empty() {
                continue;
            }
            for mark in common.iter() {
                let conclusion = Literal { mark, is_true };
                self.consider(cases.iter().map(|&case| (case, conclusion)), kind, conclusion);
            }
        }
    }

    /// Keeps an argument if it is the best so far. Each of the `goals` is one branch: the
    /// implications of its assumption, and the literal at which it ends.
    fn consider<'i>(
        &mut self,
        goals: impl Iterator<Item = (&'i Implications, Literal)> + Clone,
        kind: ArgumentKind,
        conclusion: Literal,
    ) {
        // The depths bound the length from below, so few proofs have to be built.
        let fewest_nodes = goals.clone().map(|(implications, goal)| implications.depth(goal)).sum();
        if !self.would_be_best(fewest_nodes, kind) {
            return;
        }
        let branches =
            Vec::from_iter(goals.map(|(implications, goal)| implications.proof(self.board, goal)));
        let nodes = branches.iter().map(|proof| proof.links.len()).sum();
        if self.would_be_best(nodes, kind) {
            self.best = Some(Argument { nodes, kind, branches, conclusion });
        }
    }

    fn would_be_best(&self, nodes: usize, kind: ArgumentKind) -> bool {
        self.best.as_ref().is_none_or(|best| (nodes, kind) < (best.nodes, best.kind))
    }
}

impl Argument {
    /// `base_score` is the score of the shortest arguments of the technique.
    fn into_pattern(self, base_score: Score) -> Pattern {
        let Literal { mark, is_true } = self.conclusion;
        let effect = if is_true { Effect::Place(mark) } else { Effect::Remove(Marks::only(mark)) };
        let cells = self.branches.iter().fold(0, |cells, proof| cells | proof.cells());
        let score = base_score.for_chain_of(self.nodes);
        Pattern::new(score, effect, cells, move |names| self.describe(names))
    }

    fn describe(&self, names: &Names<'_>) -> String {
        let conclusion = names.literal(self.conclusion);
        let summary = match self.kind {
            ArgumentKind::TrueOrFalse => format!("both cases lead to {conclusion}"),
            ArgumentKind::Cell(cell) => {
                format!("each candidate of {} leads to {conclusion}", names.cell(cell))
            }
            ArgumentKind::House { house, digit } => {
                let digit = names.digit(digit);
                format!("each place of {digit} in {} leads to {conclusion}", names.house(house))
            }
            ArgumentKind::Contradiction => {
                format!("{} leads to a contradiction", names.literal(self.conclusion.negated()))
            }
        };
        let mut branches = Vec::new();
        for (index, proof) in self.branches.iter().enumerate() {
            branches.push(format!("({}) {}", index + 1, proof.describe(names)));
        }
        format!("{summary}: {}", branches.join("; "))
    }
}
