//! All the constraints of some rules, and the tables that follow from them.

use fixedbitset::FixedBitSet;
use smallvec::SmallVec;

use super::{Constraint, Constraints, Pair, Relation, Sum};
use crate::runtime::members;
use crate::sudoku::grid::Cell;
use crate::sudoku::grid::digits::{self, Digits};

// The sizes of a set of cells that presolve is compiled for: up to 11×11, 16×16 and 36×36.
pub(crate) const SMALL_WORDS: usize = 2;
pub(crate) const MEDIUM_WORDS: usize = 4;
pub(crate) const LARGE_WORDS: usize = 21;

#[derive(Default)]
pub(crate) struct Layout {
    pub side: usize,
    /// A *house* holds every value exactly once: the rows, then the columns, then any others.
    pub houses: Vec<Vec<u16>>,
    pub constraints: Constraints,
    /// Constraints that follow from the others, and help a search.
    pub hints: Vec<Constraint>,
    /// The indices in `constraints.others` of the constraints that a hint says in a stronger way.
    pub restated: Vec<usize>,
    /// About how many words the choices, the other constraints and the hints hold.
    pub size: usize,
    /// Per cell, the values that the rules allow.
    pub allowed: Vec<Digits>,
    /// Per cell, the houses that it is in.
    pub houses_of: Vec<SmallVec<[u16; 4]>>,
    /// Per house, the set of its cells.
    pub house_sets: Vec<u64>,
    /// Per cell, the set of the other cells that may not repeat its value.
    pub peer_sets: Vec<u64>,
    /// How many words each set in `house_sets` and `peer_sets` has.
    pub words: usize,
}

impl Layout {
    /// A grid without any constraint yet.
    pub fn new(side: usize) -> Self {
        let fitting =
            [SMALL_WORDS, MEDIUM_WORDS].into_iter().find(|words| 64 * words >= side * side);
        let words = fitting.unwrap_or(LARGE_WORDS);
        Self { side, words, allowed: vec![digits::all(side); side * side], ..Self::default() }
    }

    /// Makes the tables that follow from the constraints, once all are added.
    pub fn finish(mut self) -> Self {
        let cells = self.side.pow(2);
        let words = self.words;
        self.houses_of = vec![SmallVec::new(); cells];
        for (number, house) in (0..).zip(&self.houses) {
            for &cell in house {
                self.houses_of[usize::from(cell)].push(number);
            }
            self.house_sets.extend(as_set(house.iter().map(|&cell| cell.into()), words));
        }
        let Constraints { groups, choices, apart: _, others: _ } = &self.constraints;
        let mut peers = vec![FixedBitSet::with_capacity(cells); cells];
        let choice_cells = choices.iter().map(|choice| &choice.cells);
        for set in self.houses.iter().chain(groups).chain(choice_cells) {
            let mut members = FixedBitSet::with_capacity(cells);
            members.extend(set.iter().map(|&cell| cell.into()));
            for cell in members.ones() {
                peers[cell].union_with(&members);
            }
        }
        for (cell, peers) in peers.iter().enumerate() {
            self.peer_sets.extend(as_set(peers.ones().filter(|&peer| peer != cell), words));
        }
        self
    }

    /// The numbers of some cells. A cell outside the grid is skipped.
    pub fn numbers(&self, cells: impl IntoIterator<Item = Cell>) -> Vec<u16> {
        cells.into_iter().filter_map(|cell| cell.index(self.side)).map(|cell| cell as u16).collect()
    }

    /// The numbers of two cells of the grid.
    pub fn pair(&self, cells: [Cell; 2]) -> [u16; 2] {
        cells.map(|cell| (cell.row * self.side + cell.column) as u16)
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

    pub fn add(&mut self, constraint: Constraint) {
        debug_assert!(!constraint.cells().is_empty());
        self.size += constraint.size();
        self.constraints.others.push(constraint);
    }

    /// Adds a constraint that follows from the others, and only helps a search.
    pub fn hint(&mut self, constraint: Constraint) {
        self.size += constraint.size();
        self.hints.push(constraint);
    }

    /// Gives a search something to use in place of the constraint that was added last.
    pub fn restate(&mut self, constraint: Constraint) {
        self.restated.push(self.constraints.others.len() - 1);
        self.hint(constraint);
    }

    /// Adds a relation between two cells. If they are one cell, that narrows its allowed values.
    pub fn relate(&mut self, cells: [u16; 2], relation: &Relation) {
        if cells[0] == cells[1] {
            let fitting = digits::those(self.side, |value| relation.allows(value, value));
            self.allowed[usize::from(cells[0])] &= fitting;
            return;
        }
        self.add(Constraint::Pair(Pair { cells, relation: relation.clone() }));
    }

    /// Adds an equation, whose terms may have cancelled out.
    pub fn add_sum(&mut self, sum: Sum) {
        if !sum.cells.is_empty() {
            self.add(Constraint::Sum(sum));
        } else if sum.total != 0 {
            // No grid keeps this equation, which a cell without any value says just as well.
            self.allowed[0] = 0;
        }
    }

    /// The rows, the columns, and the boxes or regions if those are houses that fill the grid.
    pub fn partitions(&self) -> impl Iterator<Item = &[Vec<u16>]> {
        let sets = self.house_sets.chunks_exact(self.side * self.words);
        let first_three = self.houses.chunks(self.side).zip(sets).take(3);
        first_three.filter(|(_, sets)| self.fill_the_grid(sets)).map(|(houses, _)| houses)
    }

    /// Whether some sets of cells, laid end to end, have every cell between them.
    fn fill_the_grid(&self, sets: &[u64]) -> bool {
        let mut covered = 0;
        for word in 0..self.words {
            let union = sets.chunks(self.words).fold(0, |union, set| union | set[word]);
            covered += union.count_ones() as usize;
        }
        covered == self.side.pow(2)
    }

    /// The other cells that may not repeat a cell's value.
    pub fn peers(&self, cell: usize) -> impl Iterator<Item = usize> {
        members(self.peer_set(cell).iter().copied())
    }

    /// The other cells that may not repeat a cell's value, as a set of `words` words.
    pub fn peer_set(&self, cell: usize) -> &[u64] {
        &self.peer_sets[cell * self.words..][..self.words]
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
    for cell in cells {
        set[cell / 64] |= 1 << (cell % 64);
    }
    set
}
