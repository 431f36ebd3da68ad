//! The `domains` engine: a search on the candidates of the cells, under any rules.
//!
//! Each lane of a vector holds a node of the one search tree. In a *round* the
//! [network](crate::sudoku::network) strikes out what it can in all of them. A lane that has come to
//! rest then guesses, and puts the other branch on a stack; one that has failed takes the top of that.
//! The guesses go where the [blame] for recent failures lies, which finds the hard core of a puzzle.
//! Every processor has the same lanes, so it does the same search.

mod blame;

use fearless_simd::prelude::*;
use fearless_simd::{u16x32, u64x8};

use crate::cover::engines::walk::Advance;
use crate::runtime::{Meter, VectorLevel, Vectorized, ones, rerun};
use crate::sudoku::grid::Grid;
use crate::sudoku::grid::digits::{self, Digits};
use crate::sudoku::model::Puzzle;
use crate::sudoku::network::{Board, Lanes, Slot};
use crate::sudoku::rules::Rules;
pub(crate) use blame::Blame;

/// A lane that dives from the root leaves a board at each level. Only as many set out as leave this
/// many bytes; the others join one by one as nodes end, by when the top of the stack is deep.
const FIRST_DIVES_BYTES: usize = 2 << 20;

fn dive_bytes(side: usize) -> usize {
    size_of::<Digits>() * side.pow(4)
}

/// About the most that the nodes which wait for a lane take.
pub(crate) fn stack_bytes(side: usize) -> usize {
    (32 * dive_bytes(side)).min(FIRST_DIVES_BYTES + dive_bytes(side))
}

/// Candidates to be searched, and their guessed part of the whole search.
#[derive(Clone)]
pub(crate) struct Part {
    pub cells: Vec<Digits>,
    pub share: f64,
}

/// A search that can be paused after any round.
pub(crate) struct Search {
    rules: Rules,
    level: VectorLevel,
    board: Board,
    pub blame: Blame,
    /// The lanes that hold a node, and the share of each.
    busy: u64,
    shares: [f64; 32],
    /// How many lanes may be busy.
    open_lanes: usize,
    /// The nodes that wait for a lane, end to end, and the share of each.
    waiting: Vec<Digits>,
    waiting_shares: Vec<f64>,
    /// Those that have not been reported, the last of which is next.
    solutions: Vec<Digits>,
    solution: Vec<Digits>,
    /// Nodes that the meter has not been told of.
    unpaid: u64,
}

impl Search {
    /// The last of the parts is searched first.
    pub fn new(rules: &Rules, parts: &[Part], blame: Blame, level: VectorLevel) -> Self {
        Self {
            rules: rules.clone(),
            level,
            board: Board::new(rules.network()),
            blame,
            busy: 0,
            open_lanes: (FIRST_DIVES_BYTES / dive_bytes(rules.side())).max(1),
            shares: [0.0; 32],
            waiting: parts.iter().flat_map(|part| &part.cells).copied().collect(),
            waiting_shares: parts.iter().map(|part| part.share).collect(),
            solutions: Vec::new(),
            solution: Vec::new(),
            unpaid: 0,
        }
    }

    /// A search of a whole puzzle, with what another has learnt if there was one.
    pub fn whole(puzzle: &Puzzle, blame: Option<Blame>, level: VectorLevel) -> Self {
        let blame = blame.unwrap_or_else(|| Blame::new(puzzle.rules()));
        Self::new(puzzle.rules(), &[Part { cells: puzzle.candidates(), share: 1.0 }], blame, level)
    }

    /// The solution that `advance` has just reported.
    pub fn solution(&self, puzzle: &Puzzle) -> Grid {
        let mut grid = puzzle.givens.clone();
        grid.values
            .iter_mut()
            .zip(&self.solution)
            .for_each(|(own, &set)| *own = digits::least(set));
        grid
    }

    /// The share of the whole that it has still to do.
    pub fn share_left(&self) -> f64 {
        self.waiting_shares
            .iter()
            .copied()
            .chain(ones(self.busy).map(|lane| self.shares[lane]))
            .sum()
    }

    /// What it has still to do. The last is the next.
    pub fn remainder(&self) -> Vec<Part> {
        let count = self.board.cells().len();
        let part = |(cells, &share): (&[Digits], &f64)| Part { cells: cells.to_vec(), share };
        let is_wide = self.rules.network().is_wide;
        let lane = |lane| Part {
            cells: self.board.cells().iter().map(|slot| slot.lane(lane, is_wide)).collect(),
            share: self.shares[lane],
        };
        let solutions = self.solutions.chunks(count).zip(std::iter::repeat(&0.0)).map(part);
        self.waiting
            .chunks(count)
            .zip(&self.waiting_shares)
            .map(part)
            .chain(ones(self.busy).map(lane))
            .chain(solutions)
            .collect()
    }

    pub fn advance(&mut self, meter: &mut Meter) -> Advance {
        meter.pace(self.rules.network().work);
        loop {
            while self.unpaid > 0 {
                if !meter.tick() {
                    return Advance::Paused;
                }
                self.unpaid -= 1;
            }
            if let Some(start) = self.solutions.len().checked_sub(self.board.cells().len()) {
                self.solution.clear();
                self.solution.extend(self.solutions.drain(start..));
                return Advance::Solution;
            } else if self.busy == 0 && self.waiting_shares.is_empty() {
                return Advance::Exhausted;
            }
            self.level.run(Round { search: self, meter });
        }
    }

    #[inline(always)]
    fn round<S: Simd, V: Lanes<S>>(&mut self, simd: S, meter: &mut Meter) {
        let network = self.rules.network();
        let count = self.board.cells().len();
        for lane in ones(!self.busy & ((1 << self.open_lanes.min(V::LEN)) - 1)) {
            let Some(share) = self.waiting_shares.pop() else { break };
            let top = self.waiting.len() - count;
            let slots = self.board.cells_mut();
            let cells = &self.waiting[top..];
            for cell in 0..count {
                V::put(&mut slots[cell], lane, cells[cell]);
            }
            self.waiting.truncate(top);
            (self.busy, self.shares[lane], self.unpaid) =
                (self.busy | 1 << lane, share, self.unpaid + 1);
            meter.work += count as u64;
        }
        let report = self.board.pass::<S, V>(simd, network);
        meter.work += network.work as u64;
        let mut culprits = Slot::EMPTY;
        report.culprits.store(&mut culprits);
        for lane in ones(report.failed & self.busy) {
            self.blame.note(network, V::get(&culprits, lane) as usize);
        }
        self.open_lanes =
            V::LEN.min(self.open_lanes + (self.busy & report.failed).count_ones() as usize);
        self.busy &= !report.failed;
        let at_rest = self.busy & !report.changed;
        if at_rest == 0 {
            return;
        }
        let [cells, values] = self.blame.choose::<S, V>(simd, &self.board, self.rules.side());
        for lane in ones(at_rest) {
            let cell = V::get(&cells, lane) as usize;
            let value = V::get(&values, lane);
            let list = if value == 0 { &mut self.solutions } else { &mut self.waiting };
            let top = list.len();
            list.resize(top + count, 0);
            let slots = self.board.cells_mut();
            let copy = &mut list[top..];
            for cell in 0..count {
                copy[cell] = V::get(&slots[cell], lane);
            }
            meter.work += count as u64;
            if value == 0 {
                self.busy = self.busy & !(1 << lane);
                self.open_lanes = self.open_lanes + 1;
                continue;
            }
            let taken = self.shares[lane] / f64::from(copy[cell].count_ones());
            self.waiting_shares.push(self.shares[lane] - taken);
            copy[cell] &= !value;
            V::put(&mut slots[cell], lane, value);
            (self.shares[lane], self.unpaid) = (taken, self.unpaid + 1);
            meter.stats.guesses += 1;
        }
    }
}

struct Round<'a> {
    search: &'a mut Search,
    meter: &'a mut Meter,
}

/// The same in wide lanes, as a function of its own.
struct WideRound<'a>(Round<'a>);

impl Vectorized for Round<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        match self.search.rules.network().is_wide {
            true => rerun(simd, WideRound(self)),
            false => self.search.round::<S, u16x32<S>>(simd, self.meter),
        }
    }
}

impl Vectorized for WideRound<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        self.0.search.round::<S, u64x8<S>>(simd, self.0.meter);
    }
}
