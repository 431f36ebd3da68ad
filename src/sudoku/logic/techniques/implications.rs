//! All that follows from one assumption, with the cause of each fact.
//!
//! The search is breadth first, so that the proofs that are read back from the causes are short.

use std::borrow::Cow;

use smallvec::SmallVec;

use super::proof::{Justification, Link, Proof};
use super::{fish, hidden_set, locked, naked_set};
use crate::sudoku::logic::Technique;
use crate::sudoku::logic::bitboard::{Bitboard, sole};
use crate::sudoku::logic::deduction::{BasicPattern, Effect};
use crate::sudoku::logic::marks::{
    Cells, HOUSES, Literal, Mark, Marks, PEERS, cell_at, cells_of, houses_of, members,
};

/// The inferences that are allowed. A true candidate always makes its digit false in the cells that
/// see it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Inference {
    /// A cell has exactly one digit.
    pub in_cells: bool,
    /// A digit has some place in each house.
    pub in_houses: bool,
    /// Candidates that are shown false count as gone, and a contradiction ends the search.
    pub is_dynamic: bool,
    /// Where nothing else follows, locked candidates, pairs and X-wings apply.
    pub uses_basic_patterns: bool,
}

impl Inference {
    pub const PLAIN: Self =
        Self { in_cells: true, in_houses: true, is_dynamic: false, uses_basic_patterns: false };

    /// Visits the candidates that are true if `mark` is false, each with the cause.
    #[inline(always)]
    pub fn for_each_strong_link(
        self,
        board: &Bitboard,
        mark: Mark,
        mut visit: impl FnMut(Mark, Cause),
    ) {
        if self.in_cells
            && let Some(digit) = sole(board.other_digits(mark))
        {
            visit(Mark { digit, ..mark }, Cause::LastInCell);
        }
        if self.in_houses {
            for (house, spot) in houses_of(mark.cell) {
                if let Some(last_spot) = sole(board.spots[house][mark.digit] & !(1 << spot)) {
                    let cell = cell_at(house, last_spot);
                    visit(Mark { cell, ..mark }, Cause::LastInHouse(house as u8));
                }
            }
        }
    }
}

/// Why a fact holds: a [`Justification`] in few bytes.
#[derive(Clone, Copy)]
pub(super) enum Cause {
    Assumed,
    /// It conflicts with the true fact that has this number.
    ExcludedBy(u16),
    LastInCell,
    LastInHouse(u8),
    /// The basic pattern with this number removes it.
    Pattern(u16),
}

/// A literal that is known to hold.
#[derive(Clone, Copy)]
struct Fact {
    cell: u8,
    digit: u8,
    is_true: bool,
    cause: Cause,
    /// The number of facts on one path from the assumption to this fact, both included.
    depth: u16,
}

impl Fact {
    fn mark(self) -> Mark {
        Mark { cell: self.cell.into(), digit: self.digit.into() }
    }
}

/// A basic pattern that has been applied.
#[derive(Clone, Copy)]
struct AppliedPattern {
    technique: Technique,
    cells: Cells,
    /// The candidates that had to be shown false for the pattern to hold.
    premises: Marks,
}

#[derive(Clone)]
pub(super) struct Implications {
    /// In the order of their discovery. The *number* of a fact is its index here.
    facts: Vec<Fact>,
    /// For each candidate, the number of the fact that it is false, and of the fact that it is true.
    fact_numbers: Box<[[u16; 2]; Mark::COUNT]>,
    /// The candidates that are shown false, and those that are shown true.
    shown: [Marks; 2],
    patterns: Vec<AppliedPattern>,
    /// The first candidate that was shown both true and false.
    pub contradiction: Option<Mark>,
}

impl Implications {
    pub fn new(board: &Bitboard, inference: Inference, assumption: Literal) -> Self {
        let mut implications = Self {
            facts: Vec::with_capacity(64),
            fact_numbers: Box::new([[0; 2]; Mark::COUNT]),
            shown: Default::default(),
            patterns: Vec::new(),
            contradiction: None,
        };
        implications.add(assumption, Cause::Assumed, 0);
        implications.propagate(board, inference);
        implications
    }

    /// Follows up the facts until nothing new follows. True facts go before false ones.
    fn propagate(&mut self, board: &Bitboard, inference: Inference) {
        // Under dynamic inference, this board loses each false candidate that has been followed up.
        let mut reduced = Cow::Borrowed(board);
        let mut true_cursor = 0;
        let mut false_cursor = 0;
        while !inference.is_dynamic || self.contradiction.is_none() {
            if let Some(number) = self.next_fact(&mut true_cursor, |fact| fact.is_true) {
                self.follow_true(board, inference, number);
            } else if let Some(number) = self.next_fact(&mut false_cursor, |fact| !fact.is_true) {
                self.follow_false(&reduced, inference, number);
                if inference.is_dynamic {
                    reduced.to_mut().remove(self.facts[number].mark());
                }
            } else if inference.uses_basic_patterns {
                let has_new_facts = self.apply_basic_patterns(board, &reduced);
                if !has_new_facts {
                    return;
                }
            } else {
                return;
            }
        }
    }

    /// The number of the first wanted fact from `cursor` on. The cursor moves past that fact.
    #[inline]
    fn next_fact(&self, cursor: &mut usize, is_wanted: impl Fn(&Fact) -> bool) -> Option<usize> {
        while let Some(fact) = self.facts.get(*cursor) {
            let number = *cursor;
            *cursor += 1;
            if is_wanted(fact) {
                return Some(number);
            }
        }
        None
    }

    /// Records a fact, unless it is known already.
    #[inline]
    fn add(&mut self, literal: Literal, cause: Cause, premise_depth: u16) {
        let Literal { mark, is_true } = literal;
        if self.shown_to_be(is_true).contains(mark) {
            return;
        }
        if self.shown_to_be(!is_true).contains(mark) && self.contradiction.is_none() {
            self.contradiction = Some(mark);
        }
        self.shown[usize::from(is_true)].insert(mark);
        self.fact_numbers[mark.index()][usize::from(is_true)] = self.facts.len() as u16;
        self.facts.push(Fact {
            cell: mark.cell as u8,
            digit: mark.digit as u8,
            is_true,
            cause,
            depth: premise_depth + 1,
        });
    }

    fn follow_true(&mut self, board: &Bitboard, inference: Inference, number: usize) {
        let mark = self.facts[number].mark();
        let depth = self.facts[number].depth;
        let cause = Cause::ExcludedBy(number as u16);
        if inference.in_cells {
            for digit in members(board.other_digits(mark)) {
                self.add(Literal::negative(Mark { digit, ..mark }), cause, depth);
            }
        }
        let [shown_false, _] = &self.shown;
        let rival_cells = board.cells_with(mark.digit) & PEERS[mark.cell];
        for cell in cells_of(rival_cells & !shown_false.by_digit[mark.digit]) {
            self.add(Literal::negative(Mark { cell, ..mark }), cause, depth);
        }
    }

    fn follow_false(&mut self, board: &Bitboard, inference: Inference, number: usize) {
        let fact = self.facts[number];
        inference.for_each_strong_link(board, fact.mark(), |partner, cause| {
            self.add(Literal::positive(partner), cause, fact.depth);
        });
    }

    /// Applies all patterns on the `reduced` board of the first kind that gives a new fact, and
    /// returns whether any kind does.
    fn apply_basic_patterns(&mut self, board: &Bitboard, reduced: &Bitboard) -> bool {
        self.apply_patterns(board, &mut locked::all(reduced))
            || self.apply_patterns(board, &mut hidden_set::all(reduced, 2))
            || self.apply_patterns(board, &mut naked_set::all(reduced, 2))
            || self.apply_patterns(board, &mut fish::all(reduced, 2))
    }

    /// Returns whether the patterns give a new fact.
    fn apply_patterns(
        &mut self,
        board: &Bitboard,
        patterns: &mut dyn Iterator<Item = BasicPattern>,
    ) -> bool {
        let facts_before = self.facts.len();
        for BasicPattern { pattern, absent } in patterns {
            let Effect::Remove(removed) = pattern.effect else { continue };
            let premises = absent & board.marks;
            let depths = premises.iter().map(|mark| self.depth(Literal::negative(mark)) as u16);
            let premise_depth = depths.max().unwrap_or(0);
            let cause = Cause::Pattern(self.patterns.len() as u16);
            for mark in removed.iter() {
                self.add(Literal::negative(mark), cause, premise_depth);
            }
            let technique = pattern.score.technique;
            self.patterns.push(AppliedPattern { technique, cells: pattern.cells, premises });
        }
        self.facts.len() > facts_before
    }

    /// The candidates that are shown to have this truth value.
    #[inline]
    pub fn shown_to_be(&self, is_true: bool) -> &Marks {
        &self.shown[usize::from(is_true)]
    }

    #[inline]
    fn fact_number(&self, literal: Literal) -> usize {
        self.fact_numbers[literal.mark.index()][usize::from(literal.is_true)].into()
    }

    /// A lower bound on the length of the [proof](Self::proof) of a known literal. It is exact
    /// unless the inference is dynamic.
    #[inline]
    pub fn depth(&self, literal: Literal) -> usize {
        self.facts[self.fact_number(literal)].depth.into()
    }

    /// The numbers of the facts from which a fact follows directly.
    fn premises(&self, board: &Bitboard, number: usize) -> SmallVec<[usize; 8]> {
        let Mark { cell, digit } = self.facts[number].mark();
        let false_marks = match self.facts[number].cause {
            Cause::Assumed => return SmallVec::new(),
            Cause::ExcludedBy(rival) => return SmallVec::from_slice(&[rival.into()]),
            Cause::LastInCell => board.among(!(1 << digit), 1 << cell),
            Cause::LastInHouse(house) => {
                board.among(1 << digit, HOUSES[usize::from(house)] & !(1 << cell))
            }
            Cause::Pattern(pattern) => self.patterns[usize::from(pattern)].premises,
        };
        false_marks.iter().map(|mark| self.fact_number(Literal::negative(mark))).collect()
    }

    /// The facts that a known literal rests on, from the assumption to the literal itself.
    pub fn proof(&self, board: &Bitboard, conclusion: Literal) -> Proof {
        let mut needed = vec![NeededFact::new(self.fact_number(conclusion))];
        let mut next = 0;
        while next < needed.len() {
            let premises = self.premises(board, needed[next].number);
            needed[next].last_premise = premises.iter().copied().max();
            for premise in premises {
                if needed.iter().all(|fact| fact.number != premise) {
                    needed.push(NeededFact::new(premise));
                }
            }
            next += 1;
        }
        needed.sort_unstable_by_key(|fact| fact.number);

        let mut links = Vec::with_capacity(needed.len());
        let mut previous = None;
        for NeededFact { number, last_premise } in needed {
            let fact = self.facts[number];
            links.push(Link {
                literal: Literal { mark: fact.mark(), is_true: fact.is_true },
                justification: self.justification(fact.cause),
                follows_previous: last_premise == previous,
            });
            previous = Some(number);
        }
        Proof { links }
    }

    fn justification(&self, cause: Cause) -> Justification {
        match cause {
            Cause::Assumed => Justification::Assumed,
            Cause::ExcludedBy(rival) => {
                Justification::ExcludedBy(self.facts[usize::from(rival)].mark())
            }
            Cause::LastInCell => Justification::LastInCell,
            Cause::LastInHouse(house) => Justification::LastInHouse(house.into()),
            Cause::Pattern(number) => {
                let pattern = &self.patterns[usize::from(number)];
                Justification::Pattern(pattern.technique, pattern.cells)
            }
        }
    }
}

/// A fact that belongs in a proof.
struct NeededFact {
    number: usize,
    /// The highest number among its premises.
    last_premise: Option<usize>,
}

impl NeededFact {
    fn new(number: usize) -> Self {
        Self { number, last_premise: None }
    }
}
