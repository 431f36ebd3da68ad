//! The rules as constraints on cells, which are numbered in reading order.

use fixedbitset::FixedBitSet;
use smallvec::SmallVec;

use crate::runtime::ones;
use crate::sudoku::grid::Cell;
use crate::sudoku::grid::digits::{self, Digits};

// The sizes of a set of cells that presolve is compiled for: up to 11×11, 16×16 and 36×36.
pub(crate) const SMALL_WORDS: usize = 2;
pub(crate) const MEDIUM_WORDS: usize = 4;
pub(crate) const LARGE_WORDS: usize = 21;

/// Cells that hold one of some sets of values, each value once.
#[derive(PartialEq)]
pub(crate) struct Choice {
    pub cells: Vec<u16>,
    /// Ascending.
    pub sets: Vec<Digits>,
}

/// What there is beside houses and allowed values. Take it apart without `..`, so that the compiler
/// names every place that a new kind needs.
#[derive(Default, PartialEq)]
pub(crate) struct Constraints {
    /// Sets of cells, other than houses, in which no value repeats.
    pub groups: Vec<Vec<u16>>,
    pub choices: Vec<Choice>,
    /// Pairs of cells in one house whose values differ by more than 1.
    pub apart: Vec<[u16; 2]>,
}

#[derive(Default)]
pub(crate) struct Layout {
    pub side: usize,
    /// A *house* holds every value exactly once: the rows, then the columns, then any others.
    pub houses: Vec<Vec<u16>>,
    pub constraints: Constraints,
    /// Per cell, the values that the rules allow.
    pub allowed: Vec<Digits>,
    /// Per cell, the houses that it is in.
    pub houses_of: Vec<SmallVec<[u16; 4]>>,
    /// `houses`, and per cell the others that may not repeat its value, as sets of `words` words.
    pub house_sets: Vec<u64>,
    pub peer_sets: Vec<u64>,
    pub words: usize,
}

impl Layout {
    /// A grid without any constraint yet.
    pub(super) fn new(side: usize) -> Self {
        let fitting =
            [SMALL_WORDS, MEDIUM_WORDS].into_iter().find(|words| 64 * words >= side * side);
        let words = fitting.unwrap_or(LARGE_WORDS);
        Self { side, words, allowed: vec![digits::all(side); side * side], ..Self::default() }
    }

    /// Makes the tables that follow from the constraints, once all are added.
    pub(super) fn finish(mut self) -> Self {
        let (cells, words) = (self.side.pow(2), self.words);
        self.houses_of = vec![SmallVec::new(); cells];
        for (number, house) in (0..).zip(&self.houses) {
            house.iter().for_each(|&cell| self.houses_of[usize::from(cell)].push(number));
            self.house_sets.extend(as_set(house.iter().map(|&cell| cell.into()), words));
        }
        let Constraints { groups, choices, apart: _ } = &self.constraints;
        let mut peers = vec![FixedBitSet::with_capacity(cells); cells];
        for set in
            self.houses.iter().chain(groups).chain(choices.iter().map(|choice| &choice.cells))
        {
            let mut members = FixedBitSet::with_capacity(cells);
            members.extend(set.iter().map(|&cell| cell.into()));
            members.ones().for_each(|cell| peers[cell].union_with(&members));
        }
        for (cell, peers) in peers.iter().enumerate() {
            self.peer_sets.extend(as_set(peers.ones().filter(|&peer| peer != cell), words));
        }
        self
    }

    pub fn numbers(&self, cells: impl IntoIterator<Item = Cell>) -> Vec<u16> {
        cells.into_iter().filter_map(|cell| cell.index(self.side)).map(|cell| cell as u16).collect()
    }

    /// Says that no value repeats among these cells.
    pub fn all_different(&mut self, cells: impl IntoIterator<Item = Cell>) {
        let cells = self.numbers(cells);
        if cells.len() == self.side {
            self.houses.push(cells);
        } else if cells.len() > 1 {
            self.constraints.groups.push(cells);
        }
    }

    /// Each pair of cells that lie this far down and across from each other.
    pub fn pairs(&self, down: usize, across: isize) -> impl Iterator<Item = [Cell; 2]> + use<> {
        let side = self.side;
        Cell::all(side).filter_map(move |cell| {
            let other = Cell::new(cell.row + down, cell.column.checked_add_signed(across)?);
            other.index(side).map(|_| [cell, other])
        })
    }

    /// The other cells that may not repeat a cell's value.
    pub fn peers(&self, cell: usize) -> impl Iterator<Item = usize> {
        let words = self.peer_sets[cell * self.words..][..self.words].iter().enumerate();
        words.flat_map(|(word, &bits)| ones(bits).map(move |bit| 64 * word + bit))
    }

    pub fn are_peers(&self, cell: usize, other: usize) -> bool {
        self.peer_sets[cell * self.words + other / 64] >> (other % 64) & 1 == 1
    }

    /// Whether houses and allowed values are all that there is to the rules.
    pub fn has_only_houses(&self) -> bool {
        self.constraints == Constraints::default()
    }
}

fn as_set(cells: impl Iterator<Item = usize>, words: usize) -> Vec<u64> {
    let mut set = vec![0; words];
    cells.for_each(|cell| set[cell / 64] |= 1 << (cell % 64));
    set
}
