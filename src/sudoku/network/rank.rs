//! The rank of a line: from each other edge, one rival starts with the line's first value, and a given
//! number of those three are smaller than the line.

use fearless_simd::prelude::*;

use super::lanes::Lanes;
use super::pass::Pass;
use crate::sudoku::constraints::{Layout, Rank};
use crate::sudoku::grid::digits::{self, Digits};

/// The bits by which a lane says how a rival may compare with the line.
const SMALLER: u64 = 1;
const NOT_SMALLER: u64 = 2;

pub(super) struct RankPropagator {
    /// The rivals from each of the other three edges.
    rivals: Vec<Vec<Rival>>,
    /// The second cell of the line.
    second: u16,
    /// The first value of the line, as a set.
    first: Digits,
    smaller: usize,
    /// The start of the line, and the first two cells of its rivals. They mostly settle the comparisons.
    pub blamed: Vec<u16>,
}

struct Rival {
    start: u16,
    /// Its further cells, each with that of the line, as far as the two can be equal. A cell that both share is left out.
    pairs: Vec<[u16; 2]>,
    /// Whether all those pairs may be equal.
    may_tie: bool,
}

impl RankPropagator {
    pub fn new(rank: &Rank, layout: &Layout) -> Self {
        let rival = |cells: &Vec<u16>| {
            let all_pairs =
                cells.iter().zip(&rank.line).skip(1).map(|(&rival, &line)| [rival, line]);
            let mut pairs = Vec::from_iter(all_pairs.filter(|[rival, line]| rival != line));
            let must_differ =
                pairs.iter().position(|&[rival, line]| layout.are_peers(rival.into(), line.into()));
            pairs.truncate(must_differ.map_or(pairs.len(), |at| at + 1));
            Rival { start: cells[0], pairs, may_tie: rank.allows_ties && must_differ.is_none() }
        };
        let starts = rank.rivals.iter().flatten().flat_map(|rival| &rival[..2]);
        Self {
            rivals: rank.rivals.iter().map(|of_edge| of_edge.iter().map(rival).collect()).collect(),
            second: rank.line[1],
            first: digits::only(rank.first),
            smaller: rank.smaller,
            blamed: rank.line.iter().take(3).chain(starts).copied().collect(),
        }
    }
}

impl<S: Simd, V: Lanes<S>> Pass<'_, S, V> {
    /// The scratch space has the possible outcomes of each rival.
    #[inline(always)]
    pub fn rank(&mut self, rank: &RankPropagator) -> V::Mask {
        let one = self.splat(1);
        let side = self.value_count;
        let mut of_edges = [self.zero; 3];
        let mut surely_smaller = self.zero;
        let mut perhaps_smaller = self.zero;
        for edge in 0..3 {
            for number in 0..side {
                let outcomes = self.outcomes(&rank.rivals[edge][number], rank.first);
                self.write_scratch(edge * side + number, outcomes);
                of_edges[edge] |= outcomes;
            }
            surely_smaller += one.only_if(of_edges[edge].simd_eq(self.splat(SMALLER)));
            perhaps_smaller += of_edges[edge] & self.splat(SMALLER);
        }
        let wanted = self.splat(rank.smaller as u64);
        let mut failed = surely_smaller.simd_gt(wanted) | perhaps_smaller.simd_lt(wanted);
        // What an edge that could go either way is left with.
        let free_outcomes = self.splat(SMALLER).only_if(surely_smaller.simd_lt(wanted))
            | self.splat(NOT_SMALLER).only_if(perhaps_smaller.simd_gt(wanted));
        for edge in 0..3 {
            let is_free = of_edges[edge].simd_eq(self.splat(SMALLER | NOT_SMALLER));
            let outcomes = is_free.select(free_outcomes, of_edges[edge]);
            failed |= outcomes.is_empty();
            self.enforce_outcomes(rank, edge, outcomes);
        }
        failed
    }

    /// How a rival may compare with the line, if it can start with the same value.
    #[inline(always)]
    fn outcomes(&self, rival: &Rival, first: Digits) -> V {
        let mut may_be_equal = (self.candidates(rival.start) & self.splat(first)).is_some();
        let mut outcomes = self.zero;
        for &[of_rival, of_line] in &rival.pairs {
            if !may_be_equal.any_true() {
                break;
            }
            outcomes |=
                self.splat(SMALLER).only_if(may_be_equal & self.may_be_below(of_rival, of_line));
            outcomes |= self
                .splat(NOT_SMALLER)
                .only_if(may_be_equal & self.may_be_below(of_line, of_rival));
            may_be_equal &= (self.candidates(of_rival) & self.candidates(of_line)).is_some();
        }
        if rival.may_tie {
            outcomes |= self.splat(NOT_SMALLER).only_if(may_be_equal);
        }
        outcomes
    }

    #[inline(always)]
    fn may_be_below(&self, lower: u16, higher: u16) -> V::Mask {
        (self.candidates(higher) & (self.candidates(lower).least_and_above() << 1)).is_some()
    }

    /// Lets the rival from one edge have only these outcomes.
    #[inline(always)]
    fn enforce_outcomes(&mut self, rank: &RankPropagator, edge: usize, outcomes: V) {
        let side = self.value_count;
        let first = self.splat(rank.first);
        let is_smaller = outcomes.simd_eq(self.splat(SMALLER));
        let is_not_smaller = outcomes.simd_eq(self.splat(NOT_SMALLER));
        // What the second cell of the line may hold, whichever the rival is.
        let mut seconds = self.all_values.only_if(!is_smaller & !is_not_smaller);
        for number in 0..side {
            let rival = &rank.rivals[edge][number];
            let is_possible = (self.read_scratch(edge * side + number) & outcomes).is_some();
            let start = self.candidates(rival.start);
            self.set(rival.start, is_possible.select(start, start & !first));
            let is_worth_placing =
                (is_smaller | is_not_smaller) & self.has_one_second(rival, first, is_smaller);
            self.urge(rival.start, first.only_if(is_worth_placing));
            seconds |= self.seconds_beside(rival, rank.second, is_smaller).only_if(is_possible);
            let is_the_rival = start.simd_eq(first);
            self.order(rival, 0, is_the_rival & is_smaller);
            self.order(rival, 1, is_the_rival & is_not_smaller);
        }
        self.keep(rank.second, seconds);
    }

    /// Whether a rival has one value left for its second cell, if it is to be smaller, or in the other lanes not
    /// smaller. A guess that it is the rival then fills several cells, and often many.
    #[inline(always)]
    fn has_one_second(&self, rival: &Rival, first: V, is_smaller: V::Mask) -> V::Mask {
        let Some(&[of_rival, of_line]) = rival.pairs.first() else { return self.no_lanes() };
        let line = self.candidates(of_line);
        let in_order = is_smaller.select(line.greatest_and_below(), line.least_and_above());
        (self.candidates(of_rival) & in_order & !first).without_lowest().is_empty()
    }

    /// The values of the line's second cell with which a rival can be smaller, or in the other lanes not smaller.
    #[inline(always)]
    fn seconds_beside(&self, rival: &Rival, second: u16, is_smaller: V::Mask) -> V {
        let Some(&[of_rival, _]) = rival.pairs.first().filter(|pair| pair[1] == second) else {
            return self.all_values;
        };
        let gap = u32::from(rival.pairs.len() == 1 && !rival.may_tie);
        let values = self.candidates(of_rival);
        is_smaller.select(values.least_and_above() << gap, values.greatest_and_below() >> gap)
    }

    /// In the given lanes, makes the cells at the place `lower` of a rival's pairs the smaller number. If those are the
    /// line's, a tie may do too.
    #[inline(always)]
    fn order(&mut self, rival: &Rival, lower: usize, mut lanes: V::Mask) {
        if !lanes.any_true() {
            return;
        }
        // For each pair, whether the later ones can give the order if it is equal.
        let may_be_equal = 3 * self.value_count;
        let mut later_can = V::Mask::splat(self.simd, rival.may_tie && lower == 1);
        for position in (0..rival.pairs.len()).rev() {
            let pair = rival.pairs[position];
            self.write_scratch(may_be_equal + position, self.all_values.only_if(later_can));
            later_can &= (self.candidates(pair[0]) & self.candidates(pair[1])).is_some();
            later_can |= self.may_be_below(pair[lower], pair[1 - lower]);
        }
        for position in 0..rival.pairs.len() {
            let pair = rival.pairs[position];
            let equal = self.read_scratch(may_be_equal + position);
            let low = self.candidates(pair[lower]);
            let high = self.candidates(pair[1 - lower]);
            let low = lanes.select(low & (high.greatest_and_below() >> 1 | (high & equal)), low);
            let high = lanes.select(high & (low.least_and_above() << 1 | (low & equal)), high);
            self.set(pair[lower], low);
            self.set(pair[1 - lower], high);
            lanes &= !self.may_be_below(pair[lower], pair[1 - lower]);
        }
    }
}
