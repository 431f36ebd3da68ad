//! All that follows from one assumption, breadth first, with the grounds of each fact.

use std::borrow::Cow;

use smallvec::SmallVec;

use super::proof::{Link, Proof, Why};
use super::{fish, hidden_set, locked, naked_set};
use crate::sudoku::logic::Technique;
use crate::sudoku::logic::board::{Board, sole};
use crate::sudoku::logic::deduction::{Basic, Effect};
use crate::sudoku::logic::marks::{
    Cells, HOUSES, Mark, Marks, PEERS, cell_at, cells_of, each, houses_of,
};

/// What a net may infer. A true candidate always makes its digit false in the cells that see it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Logic {
    /// A cell has exactly one digit.
    pub in_cells: bool,
    /// A digit has some place in each house.
    pub in_houses: bool,
    /// Candidates that are shown false count as gone, and a contradiction ends the net.
    pub is_dynamic: bool,
    /// Where nothing else follows, locked candidates, pairs and X-wings apply.
    pub uses_basics: bool,
}

impl Logic {
    pub const PLAIN: Self =
        Self { in_cells: true, in_houses: true, is_dynamic: false, uses_basics: false };

    /// Visits the candidates that are true if this one is false, each with the house in which it is
    /// then the last place, or with none if it is the last of the cell.
    #[inline(always)]
    pub fn for_each_partner(
        self,
        board: &Board,
        Mark { cell, digit }: Mark,
        mut visit: impl FnMut(Mark, Option<usize>),
    ) {
        if self.in_cells
            && let Some(digit) = sole(board.digits[cell] & !(1 << digit))
        {
            visit(Mark { cell, digit }, None);
        }
        for (house, spot) in houses_of(cell).into_iter().filter(|_| self.in_houses) {
            if let Some(spot) = sole(board.spots[house][digit] & !(1 << spot)) {
                visit(Mark { cell: cell_at(house, spot), digit }, Some(house));
            }
        }
    }
}

#[derive(Clone, Copy)]
enum Cause {
    Assumed,
    /// By the true fact with this number.
    Excluded(u16),
    LastInCell,
    LastInHouse(u8),
    /// By the pattern with this number.
    Basic(u16),
}

#[derive(Clone, Copy)]
struct Fact {
    cell: u8,
    digit: u8,
    is_true: bool,
    cause: Cause,
    /// The facts on one way to it, itself included.
    depth: u16,
}

impl Fact {
    fn mark(self) -> Mark {
        Mark { cell: self.cell.into(), digit: self.digit.into() }
    }
}

#[derive(Clone)]
pub(super) struct Net {
    facts: Vec<Fact>,
    /// For each candidate as false and as true, the number of that fact.
    numbers: Box<[[u16; 2]; Mark::COUNT]>,
    /// The candidates that are shown false, and true.
    pub known: [Marks; 2],
    /// Each with the candidates whose falsehood it needs.
    basics: Vec<(Technique, Cells, Marks)>,
    /// A candidate that is shown both true and false.
    pub contradiction: Option<Mark>,
}

impl Net {
    pub fn new(board: &Board, logic: Logic, mark: Mark, is_true: bool) -> Self {
        let facts = Vec::with_capacity(64);
        let numbers = Box::new([[0; 2]; Mark::COUNT]);
        let mut net = Self {
            facts,
            numbers,
            known: Default::default(),
            basics: Vec::new(),
            contradiction: None,
        };
        net.add(mark, is_true, Cause::Assumed, 0);
        // The next true fact to follow up, and the next false one. True ones go first.
        let mut now = Cow::Borrowed(board);
        let mut next = [0; 2];
        while !logic.is_dynamic || net.contradiction.is_none() {
            if let Some(number) = net.take_next(&mut next, true) {
                net.follow_true(board, logic, number);
            } else if let Some(number) = net.take_next(&mut next, false) {
                net.follow_false(&now, logic, number);
                if logic.is_dynamic {
                    now.to_mut().remove(net.facts[number].mark());
                }
            } else if !logic.uses_basics || !net.apply_basics(board, &now) {
                break;
            }
        }
        net
    }

    #[inline]
    fn take_next(&self, next: &mut [usize; 2], is_true: bool) -> Option<usize> {
        let next = &mut next[usize::from(is_true)];
        while self.facts.get(*next)?.is_true != is_true {
            *next += 1;
        }
        *next += 1;
        Some(*next - 1)
    }

    #[inline]
    fn add(&mut self, mark: Mark, is_true: bool, cause: Cause, depth_before: u16) {
        if self.known[usize::from(is_true)].contains(mark) {
            return;
        } else if self.known[usize::from(!is_true)].contains(mark) {
            self.contradiction.get_or_insert(mark);
        }
        self.known[usize::from(is_true)].insert(mark);
        self.numbers[mark.index()][usize::from(is_true)] = self.facts.len() as u16;
        self.facts.push(Fact {
            cell: mark.cell as u8,
            digit: mark.digit as u8,
            is_true,
            cause,
            depth: depth_before + 1,
        });
    }

    fn follow_true(&mut self, board: &Board, logic: Logic, number: usize) {
        let Mark { cell, digit } = self.facts[number].mark();
        let depth = self.facts[number].depth;
        let cause = Cause::Excluded(number as u16);
        for digit in each(if logic.in_cells { board.digits[cell] & !(1 << digit) } else { 0 }) {
            self.add(Mark { cell, digit }, false, cause, depth);
        }
        for cell in cells_of(board.marks.0[digit] & PEERS[cell] & !self.known[0].0[digit]) {
            self.add(Mark { cell, digit }, false, cause, depth);
        }
    }

    fn follow_false(&mut self, board: &Board, logic: Logic, number: usize) {
        let fact = self.facts[number];
        logic.for_each_partner(board, fact.mark(), |partner, house| {
            let cause = house.map_or(Cause::LastInCell, |house| Cause::LastInHouse(house as u8));
            self.add(partner, true, cause, fact.depth);
        });
    }

    /// Applies all patterns of the first kind that has any, and returns whether one has.
    fn apply_basics(&mut self, board: &Board, now: &Board) -> bool {
        let mut apply = |basics: &mut dyn Iterator<Item = Basic>| {
            let before = self.facts.len();
            for Basic { pattern, absent } in basics {
                let (Effect::Remove(marks), grounds) = (pattern.effect, absent & board.marks)
                else {
                    continue;
                };
                let depth =
                    grounds.iter().map(|mark| self.depth(mark, false) as u16).max().unwrap_or(0);
                marks.iter().for_each(|mark| {
                    self.add(mark, false, Cause::Basic(self.basics.len() as u16), depth)
                });
                self.basics.push((pattern.technique, pattern.cells, grounds));
            }
            self.facts.len() > before
        };
        apply(&mut locked::all(now))
            || apply(&mut hidden_set::all(now, 2))
            || apply(&mut naked_set::all(now, 2))
            || apply(&mut fish::all(now, 2))
    }

    #[inline]
    fn number(&self, mark: Mark, is_true: bool) -> usize {
        self.numbers[mark.index()][usize::from(is_true)].into()
    }

    /// A bound from below on the length of the [proof](Self::proof) of a known fact; exact unless it is dynamic.
    #[inline]
    pub fn depth(&self, mark: Mark, is_true: bool) -> usize {
        self.facts[self.number(mark, is_true)].depth.into()
    }

    /// The numbers of the facts that one follows from at once.
    fn premises(&self, board: &Board, number: usize) -> SmallVec<[usize; 8]> {
        let Mark { cell, digit } = self.facts[number].mark();
        let cause = self.facts[number].cause;
        let gone = match cause {
            Cause::Assumed => return SmallVec::new(),
            Cause::Excluded(by) => return SmallVec::from_slice(&[by.into()]),
            Cause::LastInCell => board.among(!(1 << digit), 1 << cell),
            Cause::LastInHouse(house) => {
                board.among(1 << digit, HOUSES[usize::from(house)] & !(1 << cell))
            }
            Cause::Basic(basic) => self.basics[usize::from(basic)].2,
        };
        gone.iter().map(|mark| self.number(mark, false)).collect()
    }

    /// The facts that a known one rests on, from the assumption to itself.
    pub fn proof(&self, board: &Board, mark: Mark, is_true: bool) -> Proof {
        // Each with the last of its premises.
        let mut needed = vec![(self.number(mark, is_true), None)];
        let mut next = 0;
        while let Some(&(number, _)) = needed.get(next) {
            let premises = self.premises(board, number);
            needed[next].1 = premises.iter().copied().max();
            for premise in premises {
                if needed.iter().all(|own| own.0 != premise) {
                    needed.push((premise, None));
                }
            }
            next += 1;
        }
        needed.sort_unstable();
        let before = [None].into_iter().chain(needed.iter().map(|own| Some(own.0)));
        let link = |(&(number, last_premise), before): (&(usize, _), _)| {
            let fact = self.facts[number];
            let why = match fact.cause {
                Cause::Assumed => Why::Assumed,
                Cause::Excluded(by) => Why::Excluded(self.facts[usize::from(by)].mark()),
                Cause::LastInCell => Why::LastInCell,
                Cause::LastInHouse(house) => Why::LastInHouse(house.into()),
                Cause::Basic(basic) => {
                    let (technique, cells, _) = self.basics[usize::from(basic)];
                    Why::Basic(technique, cells)
                }
            };
            Link { mark: fact.mark(), is_true: fact.is_true, why, follows: last_premise == before }
        };
        Proof(needed.iter().zip(before).map(link).collect())
    }
}
