//! The `domains` engine: a search on the candidates of the cells, under any rules.
//!
//! Each lane of a vector holds a node of the one search tree. In a *round* the
//! [network](crate::sudoku::network) strikes out what it can in all of them. A lane that has come to
//! rest then guesses, and puts the other branch on a stack. A lane that has failed takes the stack's top.
//! The guesses go where the [blame] for recent failures lies, which finds the hard core of a puzzle.
//! Every processor has the same lanes, so it does the same search.

mod blame;
mod labels;
mod roots;

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{u16x32, u64x8};

use crate::cover::engines::walk::Advance;
use crate::runtime::{Meter, VectorLevel, Vectorized, ones, rerun};
use crate::sudoku::grid::Grid;
use crate::sudoku::grid::digits::{self, Digits};
use crate::sudoku::model::Puzzle;
use crate::sudoku::network::{Labelling, LaneCandidates, Lanes, Slot};
use crate::sudoku::rules::Rules;
pub(crate) use blame::Blame;
use blame::Guesses;
pub(crate) use labels::labelling_for;

/// A lane that dives from the root leaves a node on the stack at each level. A search starts with
/// only as many lanes as leave this many bytes. The other lanes join one by one as nodes end, by
/// which time the top of the stack is deep in the tree.
const FIRST_DIVES_BYTES: usize = 2 << 20;

/// The most that one lane leaves on the stack on its way from the root to a leaf.
fn dive_bytes(cell_count: usize) -> usize {
    size_of::<Digits>() * cell_count.pow(2)
}

/// About the most that the nodes which wait for a lane take.
pub(crate) fn stack_bytes(cell_count: usize) -> usize {
    (32 * dive_bytes(cell_count)).min(FIRST_DIVES_BYTES + dive_bytes(cell_count))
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
    board: LaneCandidates,
    pub blame: Blame,
    /// The cells whose labels are given as they are guessed, if any are.
    free_labels: Range<usize>,
    /// A bit for each lane that holds a node.
    busy: u64,
    /// For each busy lane, its node's share of the whole search.
    shares: [f64; 32],
    /// How many lanes may be busy.
    open_lanes: usize,
    /// The nodes that wait for a lane, end to end.
    waiting: Vec<Digits>,
    /// The share of each waiting node.
    waiting_shares: Vec<f64>,
    /// The solutions that have not been reported, end to end. The last is reported next.
    solutions: Vec<Digits>,
    /// The solution that was reported last.
    solution: Vec<Digits>,
    /// Nodes that the meter has not been told of.
    unpaid: u64,
}

impl Search {
    /// A search of some parts of a puzzle. The last part is searched first.
    pub fn new(
        rules: &Rules,
        parts: &[Part],
        blame: Blame,
        labelling: Labelling,
        level: VectorLevel,
    ) -> Self {
        Self {
            rules: rules.clone(),
            level,
            board: LaneCandidates::new(rules.network(), labelling),
            blame,
            free_labels: labels::free_cells(rules.layout(), labelling),
            busy: 0,
            open_lanes: (FIRST_DIVES_BYTES / dive_bytes(rules.layout().cell_count)).max(1),
            shares: [0.0; 32],
            waiting: parts.iter().flat_map(|part| &part.cells).copied().collect(),
            waiting_shares: parts.iter().map(|part| part.share).collect(),
            solutions: Vec::new(),
            solution: Vec::new(),
            unpaid: 0,
        }
    }

    /// A search of a whole puzzle that knows nothing of it yet.
    pub fn whole(puzzle: &Puzzle, level: VectorLevel) -> Self {
        Self::restarted(puzzle, Blame::new(puzzle.rules()), level)
    }

    /// A search of a whole puzzle that starts from the blame of an earlier search.
    pub fn restarted(puzzle: &Puzzle, blame: Blame, level: VectorLevel) -> Self {
        Self::new(puzzle.rules(), &roots::of(puzzle), blame, labelling_for(puzzle), level)
    }

    /// The solution that `advance` has just reported.
    pub fn solution(&self, puzzle: &Puzzle) -> Grid {
        let mut grid = puzzle.givens.clone();
        for (value, &set) in grid.values.iter_mut().zip(&self.solution) {
            *value = digits::least(set);
        }
        labels::rename_in_order(&mut grid.values[self.free_labels.clone()]);
        grid
    }

    /// The share of the whole search that is still to do.
    pub fn share_left(&self) -> f64 {
        let in_lanes = ones(self.busy).map(|lane| self.shares[lane]);
        self.waiting_shares.iter().copied().chain(in_lanes).sum()
    }

    /// The parts that are still to do. The last part is the next.
    pub fn remainder(&self) -> Vec<Part> {
        let count = self.board.cells().len();
        let is_wide = self.rules.network().is_wide;
        let mut parts = Vec::new();
        for (cells, &share) in self.waiting.chunks(count).zip(&self.waiting_shares) {
            parts.push(Part { cells: cells.to_vec(), share });
        }
        for lane in ones(self.busy) {
            let cells = self.board.cells().iter().map(|slot| slot.lane(lane, is_wide)).collect();
            parts.push(Part { cells, share: self.shares[lane] });
        }
        for solution in self.solutions.chunks(count) {
            parts.push(Part { cells: solution.to_vec(), share: 0.0 });
        }
        parts
    }

    /// Searches on until the next solution, the end, or the meter's stop.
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
            }
            if self.busy == 0 && self.waiting_shares.is_empty() {
                return Advance::Exhausted;
            }
            self.level.run(Round { search: self, meter });
        }
    }

    /// Fills the idle lanes, propagates once, and guesses in the lanes that have come to rest.
    #[inline(always)]
    fn round<S: Simd, V: Lanes<S>>(&mut self, simd: S, meter: &mut Meter) {
        self.fill_idle_lanes::<S, V>(meter);

        let network = self.rules.network();
        let report = self.board.pass::<S, V>(simd, network);
        meter.work += network.work as u64;
        let mut culprits = Slot::EMPTY;
        report.culprits.store(&mut culprits);
        let failed = report.failed & self.busy;
        for lane in ones(failed) {
            self.blame.record_failure(network, V::get(&culprits, lane) as usize);
        }
        self.open_lanes = V::LEN.min(self.open_lanes + failed.count_ones() as usize);
        self.busy &= !report.failed;

        let at_rest = self.busy & !report.changed;
        if at_rest == 0 {
            return;
        }
        let guesses = self.blame.choose::<S, V>(
            simd,
            &self.board,
            self.rules.side(),
            self.free_labels.clone(),
        );
        for lane in ones(at_rest) {
            self.guess_or_finish::<S, V>(lane, &guesses, meter);
        }
    }

    /// Moves nodes from the top of the stack to the open lanes that are idle.
    #[inline(always)]
    fn fill_idle_lanes<S: Simd, V: Lanes<S>>(&mut self, meter: &mut Meter) {
        let count = self.board.cells().len();
        let open = (1 << self.open_lanes.min(V::LEN)) - 1;
        for lane in ones(!self.busy & open) {
            let Some(share) = self.waiting_shares.pop() else { break };
            let top = self.waiting.len() - count;
            let slots = self.board.cells_mut();
            let cells = &self.waiting[top..];
            for cell in 0..count {
                V::put(&mut slots[cell], lane, cells[cell]);
            }
            self.waiting.truncate(top);
            self.busy |= 1 << lane;
            self.shares[lane] = share;
            self.unpaid += 1;
            meter.work += count as u64;
        }
    }

    /// Tries a value in a lane, and puts the other branch on the stack. If there is no value to try,
    /// the lane holds a solution, which is moved out.
    #[inline(always)]
    fn guess_or_finish<S: Simd, V: Lanes<S>>(
        &mut self,
        lane: usize,
        guesses: &Guesses,
        meter: &mut Meter,
    ) {
        let cell = V::get(&guesses.cells, lane) as usize;
        let value = V::get(&guesses.values, lane);
        let count = self.board.cells().len();
        let is_solution = value == 0;
        let list = if is_solution { &mut self.solutions } else { &mut self.waiting };
        let top = list.len();
        list.resize(top + count, 0);
        let slots = self.board.cells_mut();
        let copy = &mut list[top..];
        for index in 0..count {
            copy[index] = V::get(&slots[index], lane);
        }
        meter.work += count as u64;
        if is_solution {
            self.busy &= !(1 << lane);
            self.open_lanes += 1;
            return;
        }
        copy[cell] &= !V::get(&guesses.refuted, lane);
        let guess_share = self.shares[lane] / f64::from(copy[cell].count_ones() + 1);
        if copy[cell] == 0 {
            // The cell could only take an unused label.
            list.truncate(top);
        } else {
            self.waiting_shares.push(self.shares[lane] - guess_share);
        }
        V::put(&mut slots[cell], lane, value);
        self.shares[lane] = guess_share;
        self.unpaid += 1;
        meter.stats.guesses += 1;
    }
}

/// One round of a search, to be run at a vector level.
struct Round<'a> {
    search: &'a mut Search,
    meter: &'a mut Meter,
}

/// A round in wide lanes, which is compiled as a separate function.
struct WideRound<'a>(Round<'a>);

impl Vectorized for Round<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        if self.search.rules.network().is_wide {
            rerun(simd, WideRound(self));
        } else {
            self.search.round::<S, u16x32<S>>(simd, self.meter);
        }
    }
}

impl Vectorized for WideRound<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        let Self(Round { search, meter }) = self;
        search.round::<S, u64x8<S>>(simd, meter);
    }
}
