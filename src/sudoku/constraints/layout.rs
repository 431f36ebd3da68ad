//! All the constraints of some rules, and the tables that follow from them.

use std::collections::BTreeSet;
use std::sync::Arc;

use smallvec::SmallVec;

use super::{
    AnyOf, Branch, Choice, Constraint, Constraints, Pair, Partition, Relation, Sum, Table,
};
use crate::runtime::members;
use crate::sudoku::grid::digits::{self, Digits};
use crate::sudoku::grid::{Cell, Geometry};

// The sizes of a set of cells that presolve is compiled for: up to 11×11, 16×16 and 36×36.
pub(crate) const SMALL_WORDS: usize = 2;
pub(crate) const MEDIUM_WORDS: usize = 4;
pub(crate) const LARGE_WORDS: usize = 21;

#[derive(Default)]
pub(crate) struct Layout {
    pub geometry: Geometry,
    pub cell_count: usize,
    pub value_count: usize,
    /// A *house* holds every value exactly once: any such rows, then any such columns, then the others.
    pub houses: Vec<Vec<u16>>,
    /// How many of the houses of the whole puzzle are rows.
    pub row_houses: usize,
    /// How many of the houses are rows or columns.
    pub line_houses: usize,
    /// Whether no value repeats in a row or a column of the grid.
    pub has_lines: bool,
    /// Whether there is a [`Partition`], and no other constraint tells its labels apart.
    pub has_interchangeable_labels: bool,
    pub constraints: Constraints,
    /// Constraints that follow from the others, and help a search.
    pub hints: Vec<Constraint>,
    /// Pairs of sets of cells that hold the same values. This too follows from the constraints.
    pub same_values: Vec<[Vec<u16>; 2]>,
    /// The indices in `constraints.others` of the constraints that a hint says in a stronger way.
    pub restated: Vec<usize>,
    /// About how many words the choices, the other constraints and the hints hold.
    pub size: usize,
    /// Per cell, the values that the rules allow.
    pub allowed: Vec<Digits>,
    /// Per cell, the houses that it is in.
    pub houses_of: Vec<SmallVec<[u16; 4]>>,
    /// Per cell, its houses as bits. The houses come in blocks of 64, and each block has a word for every cell.
    pub house_bits: Vec<u64>,
    /// Per house, the set of its cells.
    pub house_sets: Vec<u64>,
    /// Per cell, the set of the other cells that may not repeat its value.
    pub peer_sets: Vec<u64>,
    /// How many words each set in `house_sets` and `peer_sets` has.
    pub words: usize,
}

impl Layout {
    /// A grid without any constraint yet.
    pub fn new(geometry: &Geometry, has_lines: bool) -> Self {
        let cell_count = geometry.cell_count();
        let value_count = geometry.value_count();
        let fitting =
            [SMALL_WORDS, MEDIUM_WORDS].into_iter().find(|words| 64 * words >= cell_count);
        Self {
            geometry: geometry.clone(),
            cell_count,
            value_count,
            has_lines,
            words: fitting.unwrap_or(LARGE_WORDS),
            allowed: vec![digits::all(value_count); cell_count],
            ..Self::default()
        }
    }

    /// An empty layout for a branch of a disjunction. Its size starts from this one's, so that one limit holds
    /// for all.
    pub fn for_branch(&self) -> Self {
        Self {
            size: self.size + self.cell_count / 8,
            row_houses: self.row_houses,
            line_houses: self.line_houses,
            ..Self::new(&self.geometry, self.has_lines)
        }
    }

    /// The constraints of a layout [for a branch](Self::for_branch).
    pub fn into_branch(self) -> Branch {
        let all = digits::all(self.value_count);
        let propagated = self.propagated().cloned().collect();
        let allowed = (0..).zip(self.allowed).filter(|&(_, values)| values != all).collect();
        let Constraints { groups, mut choices, apart, others } = self.constraints;
        debug_assert!(apart.is_empty(), "only rules on the whole grid have such pairs");
        choices.extend(self.houses.into_iter().map(|cells| Choice { cells, sets: vec![all] }));
        Branch { allowed, groups, choices, others, propagated }
    }

    /// What a search propagates of `constraints.others`, and the hints.
    pub fn propagated(&self) -> impl Iterator<Item = &Constraint> {
        let others = &self.constraints.others;
        let not_restated = (0..others.len()).filter(|index| !self.restated.contains(index));
        not_restated.map(|index| &others[index]).chain(&self.hints)
    }

    /// The regions that the solver must find, if there are any.
    pub fn partition(&self) -> Option<&Partition> {
        self.constraints.others.iter().find_map(|constraint| match constraint {
            Constraint::Partition(partition) => Some(partition),
            _ => None,
        })
    }

    /// Makes the tables that follow from the constraints, once all are added.
    pub fn finish(mut self) -> Self {
        let cells = self.cell_count;
        let words = self.words;
        self.houses_of = vec![SmallVec::new(); cells];
        self.house_bits = vec![0; self.houses.len().div_ceil(64) * cells];
        for (number, house) in self.houses.iter().enumerate() {
            for &cell in house {
                self.houses_of[usize::from(cell)].push(number as u16);
                self.house_bits[number / 64 * cells + usize::from(cell)] |= 1 << (number % 64);
            }
            self.house_sets.extend_from_slice(&as_set(house)[..words]);
        }
        let Constraints { groups, choices, apart: _, others: _ } = &self.constraints;
        self.peer_sets = vec![0; cells * words];
        let choice_cells = choices.iter().map(|choice| &choice.cells);
        for set in self.houses.iter().chain(groups).chain(choice_cells) {
            let members = as_set(set);
            for &cell in set {
                let peers = &mut self.peer_sets[usize::from(cell) * words..][..words];
                for (word, members) in peers.iter_mut().zip(&members) {
                    *word |= members;
                }
            }
        }
        for cell in 0..cells {
            self.peer_sets[cell * words + cell / 64] &= !(1 << (cell % 64));
        }
        self
    }

    /// The numbers of some cells. A cell outside the grid is skipped.
    pub fn numbers(&self, cells: impl IntoIterator<Item = Cell>) -> Vec<u16> {
        let cells = cells.into_iter();
        let mut numbers = Vec::with_capacity(cells.size_hint().0);
        numbers.extend(cells.filter_map(|cell| self.geometry.index(cell)).map(|cell| cell as u16));
        numbers
    }

    /// The number of a cell of the board.
    pub fn number(&self, cell: Cell) -> u16 {
        self.geometry.index(cell).expect("the rules name only cells of the board") as u16
    }

    /// What a value's [code](Geometry::code) is above the value: 1 if the values start from 0, and else 0.
    pub fn shift(&self) -> i32 {
        1 - self.geometry.least()
    }

    /// The set of the values that pass a test. Unlike a constraint, the test is given values and not codes.
    pub fn those(&self, test: impl Fn(i32) -> bool) -> Digits {
        digits::those(self.value_count, |code| test(code - self.shift()))
    }

    /// The set of one value, or an empty set if the number is no value.
    pub fn only(&self, value: usize) -> Digits {
        let code = value + self.shift() as usize;
        if (1..=self.value_count).contains(&code) { digits::only(code as u8) } else { 0 }
    }

    /// The relation of the values, and not the codes, that pass a test.
    pub fn relation(&self, allows: impl Fn(i32, i32) -> bool) -> Relation {
        Relation::new(self.value_count, |a, b| allows(a - self.shift(), b - self.shift()))
    }

    /// The equation in codes for these terms of values.
    pub fn equation(&self, terms: impl IntoIterator<Item = (u16, i32)>, total: i32) -> Sum {
        let mut sum = Sum::new(terms, total);
        sum.total += self.shift() * sum.factors.iter().sum::<i32>();
        sum
    }

    /// The numbers of two cells of the grid.
    pub fn pair(&self, cells: [Cell; 2]) -> [u16; 2] {
        cells.map(|cell| self.number(cell))
    }

    /// Keeps in a cell only these values.
    pub fn restrict(&mut self, cell: Cell, allowed: Digits) {
        let number = self.number(cell);
        self.allowed[usize::from(number)] &= allowed;
    }

    /// Says that no value repeats among these cells.
    pub fn all_different(&mut self, cells: impl IntoIterator<Item = Cell>) {
        let cells = self.numbers(cells);
        if cells.len() == self.value_count {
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
            let fitting = digits::those(self.value_count, |value| relation.allows(value, value));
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
            self.make_unsolvable();
        }
    }

    /// Stands for a constraint that no grid keeps, by leaving the first cell no value.
    fn make_unsolvable(&mut self) {
        self.allowed[0] = 0;
    }

    /// Says that at least one of the branches holds.
    pub fn add_any_of(&mut self, mut branches: Vec<Branch>) {
        branches.retain(|branch| branch.allowed.iter().all(|&(_, values)| values != 0));
        if branches.is_empty() {
            self.make_unsolvable();
            return;
        }
        // A branch without cells always holds.
        if branches.iter().any(|branch| branch.cells().is_empty()) {
            return;
        }
        let cells = Vec::from_iter(BTreeSet::from_iter(branches.iter().flat_map(Branch::cells)));
        if !branches.iter().all(Branch::has_only_allowed_values) {
            self.add(Constraint::AnyOf(Arc::new(AnyOf { cells, branches })));
            return;
        }
        let mut table = Table::new(&cells);
        for Branch { allowed, .. } in &branches {
            let allowed_at = |position: usize| {
                let found = allowed.binary_search_by_key(&cells[position], |&(cell, _)| cell);
                found.map_or(digits::all(self.value_count), |index| allowed[index].1)
            };
            table.add(allowed_at, 0);
        }
        self.add(Constraint::Table(table));
    }

    /// The rows and the columns, where those are houses that fill the grid.
    pub fn lines(&self) -> impl Iterator<Item = &[Vec<u16>]> {
        let rows = self.houses_filling_the_grid(0).filter(|_| self.row_houses > 0);
        let columns = self
            .houses_filling_the_grid(self.row_houses)
            .filter(|_| self.line_houses > self.row_houses);
        rows.into_iter().chain(columns)
    }

    /// The boxes or regions, if those are houses that fill the grid.
    pub fn regions(&self) -> Option<&[Vec<u16>]> {
        self.houses_filling_the_grid(self.line_houses)
    }

    /// The rows, the columns, and the boxes or regions, where those are houses that fill the grid.
    pub fn partitions(&self) -> impl Iterator<Item = &[Vec<u16>]> {
        self.lines().chain(self.regions())
    }

    /// The houses from this one on that have each cell of the grid once, if the next houses do.
    fn houses_filling_the_grid(&self, first: usize) -> Option<&[Vec<u16>]> {
        let grid_cells = self.geometry.grid_cell_count();
        let end = first + grid_cells / self.value_count;
        let houses = self.houses.get(first..end)?;
        let sets = &self.house_sets[first * self.words..end * self.words];
        let has_all_of_word = |word: usize| {
            let wanted = grid_cells.saturating_sub(64 * word).min(64) as u32;
            let union = sets.chunks(self.words).fold(0, |union, set| union | set[word]);
            union.trailing_ones() == wanted
        };
        (0..self.words).all(has_all_of_word).then_some(houses)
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

fn as_set(cells: &[u16]) -> [u64; LARGE_WORDS] {
    let mut set = [0; LARGE_WORDS];
    for &cell in cells {
        set[usize::from(cell / 64)] |= 1 << (cell % 64);
    }
    set
}
