//! Chains with several branches: contradictions, and cases that all lead to one conclusion.

use super::net::{Logic, Net};
use super::proof::Proof;
use crate::sudoku::logic::board::{Board, size};
use crate::sudoku::logic::deduction::{Effect, Pattern};
use crate::sudoku::logic::marks::{Mark, Marks, cell_at, cells_of, each};
use crate::sudoku::logic::{Names, Rating, Technique};

const DYNAMIC: Logic = Logic { is_dynamic: true, ..Logic::PLAIN };

/// A contradiction on one digit.
pub(crate) fn nishio(board: &Board) -> Option<Pattern> {
    let mut search = Search { board, best: None };
    for (mark, is_true) in board.marks.iter().flat_map(|mark| [(mark, true), (mark, false)]) {
        search.refute(
            &Net::new(board, Logic { in_cells: false, ..DYNAMIC }, mark, is_true),
            mark,
            is_true,
        );
    }
    Some(search.best?.pattern(Technique::Nishio, 75))
}

pub(crate) fn plain(board: &Board) -> Option<Pattern> {
    let best = shortest(board, Logic::PLAIN)?;
    let is_by_cell = matches!(best.grounds, Grounds::Cell(_));
    Some(best.pattern(
        if is_by_cell { Technique::CellForcingChains } else { Technique::RegionForcingChains },
        80,
    ))
}

pub(crate) fn dynamic(board: &Board) -> Option<Pattern> {
    Some(shortest(board, DYNAMIC)?.pattern(Technique::DynamicChains, 85))
}

pub(crate) fn dynamic_plus(board: &Board) -> Option<Pattern> {
    Some(
        shortest(board, Logic { uses_basics: true, ..DYNAMIC })?
            .pattern(Technique::DynamicChainsPlus, 90),
    )
}

fn shortest(board: &Board, logic: Logic) -> Option<Argument> {
    let mut search = Search { board, best: None };
    let mut nets = vec![None; Mark::COUNT];
    for mark in board.marks.iter() {
        let if_true = nets[mark.index()].insert(Box::new(Net::new(board, logic, mark, true)));
        if logic.is_dynamic {
            let if_false = &Net::new(board, logic, mark, false);
            search.refute(if_true, mark, true);
            search.refute(if_false, mark, false);
            // With two candidates, that is the case of the whole cell.
            if size(board.digits[mark.cell]) > 2 {
                search.agree(&[if_true, if_false], Grounds::Either);
            }
        }
    }
    let nets_of = |marks: &mut dyn Iterator<Item = Mark>| {
        Vec::from_iter(marks.filter_map(|mark| nets[mark.index()].as_deref()))
    };
    for cell in cells_of(board.open) {
        search.agree(
            &nets_of(&mut each(board.digits[cell]).map(|digit| Mark { cell, digit })),
            Grounds::Cell(cell),
        );
    }
    for (house, digit) in (0..27).flat_map(|house| (0..9).map(move |digit| (house, digit))) {
        let mut marks =
            each(board.spots[house][digit]).map(|spot| Mark { cell: cell_at(house, spot), digit });
        search.agree(&nets_of(&mut marks), Grounds::House(house, digit));
    }
    search.best
}

/// Why the branches of an argument prove its conclusion. Of two as long, the earlier kind is taken.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Grounds {
    /// One candidate is true or false.
    Either,
    Cell(usize),
    House(usize, usize),
    Contradiction,
}

struct Argument {
    nodes: usize,
    grounds: Grounds,
    branches: Vec<Proof>,
    conclusion: (Mark, bool),
}

struct Search<'a> {
    board: &'a Board,
    best: Option<Argument>,
}

impl Search<'_> {
    /// Takes the contradiction of a net that assumes this, if it has one.
    fn refute(&mut self, net: &Net, mark: Mark, is_true: bool) {
        if let Some(both) = net.contradiction {
            self.offer(
                [(net, both, true), (net, both, false)].into_iter(),
                Grounds::Contradiction,
                (mark, !is_true),
            );
        }
    }

    /// Takes each fact that all these nets have.
    fn agree(&mut self, nets: &[&Net], grounds: Grounds) {
        for is_true in [true, false] {
            let common =
                nets.iter().map(|net| net.known[usize::from(is_true)]).reduce(|all, own| all & own);
            for mark in common.filter(|common| !common.is_empty()).into_iter().flat_map(Marks::iter)
            {
                self.offer(nets.iter().map(|&net| (net, mark, is_true)), grounds, (mark, is_true));
            }
        }
    }

    fn offer<'n>(
        &mut self,
        ends: impl Iterator<Item = (&'n Net, Mark, bool)> + Clone,
        grounds: Grounds,
        conclusion: (Mark, bool),
    ) {
        let is_better = |nodes| {
            self.best.as_ref().is_none_or(|best| (nodes, grounds) < (best.nodes, best.grounds))
        };
        if is_better(ends.clone().map(|(net, mark, is_true)| net.depth(mark, is_true)).sum()) {
            let branches = Vec::from_iter(
                ends.map(|(net, mark, is_true)| net.proof(self.board, mark, is_true)),
            );
            let nodes = branches.iter().map(|proof| proof.0.len()).sum();
            if is_better(nodes) {
                self.best = Some(Argument { nodes, grounds, branches, conclusion });
            }
        }
    }
}

impl Argument {
    fn pattern(self, technique: Technique, base: u8) -> Pattern {
        let effect = match self.conclusion {
            (mark, true) => Effect::Place(mark),
            (mark, false) => Effect::Remove(Marks::only(mark)),
        };
        let cells = self.branches.iter().fold(0, |cells, proof| cells | proof.cells());
        Pattern::new((technique, Rating::of_chain(base, self.nodes)), effect, cells, move |names| {
            self.words(names)
        })
    }

    fn words(&self, names: &Names<'_>) -> String {
        let (mark, is_true) = self.conclusion;
        let claim = names.claim(mark, is_true);
        let start = match self.grounds {
            Grounds::Either => format!("both cases lead to {claim}"),
            Grounds::Cell(cell) => {
                format!("each candidate of {} leads to {claim}", names.cell(cell))
            }
            Grounds::House(house, digit) => format!(
                "each place of {} in {} leads to {claim}",
                names.digit(digit),
                names.house(house)
            ),
            Grounds::Contradiction => {
                format!("{} leads to a contradiction", names.claim(mark, !is_true))
            }
        };
        let branches = (1..)
            .zip(&self.branches)
            .map(|(number, proof)| format!(" ({number}) {}", proof.words(names)));
        format!("{start}:{}", Vec::from_iter(branches).join(";"))
    }
}
