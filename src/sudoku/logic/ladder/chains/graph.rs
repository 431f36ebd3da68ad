//! The candidates of a board as the *nodes* of a graph, numbered cell by cell.
//!
//! Two nodes are *rivals* if they cannot both be true. A *group* is some nodes of which one is true, and a
//! group of two is a *strong link*.

use smallvec::SmallVec;

use crate::cover::model::Lists;
use crate::runtime::{Halted, Meter, Stop, insert, ones};
use crate::sudoku::logic::ladder::board::{Board, Mark, consecutive, size};
use crate::sudoku::logic::ladder::clues::{Clue, ClueKind};
use crate::sudoku::logic::ladder::step::Group;

/// A clue makes rivals of its candidates once it has at most this many open cells.
const MOST_OPEN_CELLS: usize = 4;
/// The tables with a bit for each two nodes that chains keep at once.
const BIT_TABLES: usize = 5;

/// The statement that a node is true, or that it is false.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Literal(u32);

impl Literal {
    #[inline]
    pub fn positive(node: u32) -> Self {
        Self(2 * node + 1)
    }

    #[inline]
    pub fn negative(node: u32) -> Self {
        Self(2 * node)
    }

    #[inline]
    pub fn negated(self) -> Self {
        Self(self.0 ^ 1)
    }

    #[inline]
    pub fn node(self) -> u32 {
        self.0 / 2
    }

    #[inline]
    pub fn is_true(self) -> bool {
        self.0 % 2 == 1
    }

    /// A number below twice that of the nodes.
    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// The links that a chain may use.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Links {
    All,
    /// Only those between places of one digit.
    OneDigit,
    /// Of the strong links, only those within a cell.
    StrongInCells,
}

pub(crate) struct Graph<'a> {
    pub(super) board: &'a Board<'a>,
    pub(super) clues: &'a [Clue],
    /// For each node.
    pub(super) marks: Vec<Mark>,
    /// For each cell, its first node.
    first_nodes: Vec<u32>,
    /// For each node: the rest of its cell, its digit in the cells that it sees, and the rivals by other rules.
    rivals: Lists<u32>,
    rivals_of_its_digit: Lists<u32>,
    /// For each node, its rivals as a set of `words` words.
    rival_sets: Vec<u64>,
    pub(super) words: usize,
    /// The cells come first.
    pub(super) groups: Vec<Group>,
    /// For each group, ascending.
    members: Lists<u32>,
    /// For each node: its cell, and then its houses.
    groups_of: Lists<u32>,
    /// For each cell, the numbers of the clues that have it.
    pub(super) clues_of: Vec<SmallVec<[u32; 4]>>,
}

impl<'a> Graph<'a> {
    /// The meter is stopped if chains would need more than `memory` bytes.
    pub fn new(
        board: &'a Board<'a>,
        clues: &'a [Clue],
        memory: usize,
        meter: &mut Meter,
    ) -> Result<Self, Halted> {
        let mut marks = Vec::with_capacity(board.candidate_count());
        let mut first_nodes = Vec::with_capacity(board.digits.len());
        for (cell, &digits) in board.digits.iter().enumerate() {
            first_nodes.push(marks.len() as u32);
            marks.extend(ones(digits).map(|digit| Mark { cell, digit }));
        }
        let words = marks.len().div_ceil(64);
        if (BIT_TABLES * size_of::<u64>() * words).saturating_mul(marks.len()) > memory {
            meter.halt(Stop::Memory);
            return Err(Halted);
        }
        let mut graph = Self {
            board,
            clues,
            rival_sets: vec![0; marks.len() * words],
            marks,
            first_nodes,
            rivals: Lists::default(),
            rivals_of_its_digit: Lists::default(),
            words,
            groups: Vec::new(),
            members: Lists::default(),
            groups_of: Lists::default(),
            clues_of: Vec::new(),
        };
        graph.add_groups();
        let by_clues = graph.add_clues(meter)?;
        graph.add_rivals(&by_clues, meter)?;
        Ok(graph)
    }

    fn add_groups(&mut self) {
        let board = self.board;
        let value_count = board.tables.value_count;
        let mut members = Lists::default();
        let mut group_of_cell = vec![0; board.digits.len()];
        for cell in board.open_cells() {
            group_of_cell[cell] = self.groups.len() as u32;
            self.groups.push(Group::Cell(cell));
            members.push_list(self.nodes_of(cell));
        }
        let mut group_of_places = vec![0; board.houses().len() * value_count];
        for house in board.houses() {
            for digit in (0..value_count).filter(|&digit| board.spots_by_digit(house)[digit] != 0) {
                group_of_places[house * value_count + digit] = self.groups.len() as u32;
                self.groups.push(Group::Places { house, digit });
                members.push_list(
                    board.places(house, digit).map(|cell| self.node(Mark { cell, digit })),
                );
            }
        }
        self.members = members;
        for &Mark { cell, digit } in &self.marks {
            let houses = board.tables.houses_of[cell].iter();
            let of_houses = houses.map(|&(house, _)| group_of_places[house * value_count + digit]);
            self.groups_of.push_list([group_of_cell[cell]].into_iter().chain(of_houses));
        }
    }

    /// Notes the clues of each cell. Returns each node with each node that a clue then rules out, ascending.
    fn add_clues(&mut self, meter: &mut Meter) -> Result<Vec<[u32; 2]>, Halted> {
        let board = self.board;
        let mut pairs = Vec::new();
        if !self.clues.is_empty() {
            self.clues_of = vec![SmallVec::new(); board.digits.len()];
        }
        for (number, clue) in (0..).zip(self.clues) {
            for cell in clue.open_cells(board) {
                self.clues_of[cell].push(number);
            }
            if clue.kind == ClueKind::RuleOf45 || clue.open_cells(board).count() > MOST_OPEN_CELLS {
                continue;
            }
            for (position, &cell) in clue.cells.iter().enumerate() {
                for node in self.nodes_of(cell) {
                    meter.busy(clue.work)?;
                    let mut candidates = clue.candidates(board);
                    candidates[position] = 1 << self.marks[node as usize].digit;
                    clue.narrow(&mut candidates);
                    let others =
                        clue.cells.iter().zip(candidates).filter(|&(&other, _)| other != cell);
                    for rival in others.flat_map(|(&other, left)| board.among(!left, [other])) {
                        pairs.push([node, self.node(rival)]);
                        pairs.push([self.node(rival), node]);
                    }
                }
            }
        }
        pairs.sort_unstable();
        Ok(pairs)
    }

    fn add_rivals(&mut self, mut by_clues: &[[u32; 2]], meter: &mut Meter) -> Result<(), Halted> {
        let board = self.board;
        let mut rivals = Vec::new();
        for node in self.nodes() {
            let Mark { cell, digit } = self.marks[node as usize];
            meter.busy(4 * board.tables.peers[cell].len())?;
            rivals.clear();
            rivals.extend(self.nodes_of(cell).filter(|&other| other != node));
            let in_cell = rivals.len();
            for &peer in &board.tables.peers[cell] {
                let mark = Mark { cell: peer, digit };
                if board.has(mark) {
                    rivals.push(self.node(mark));
                }
            }
            self.rivals_of_its_digit.push_list(rivals[in_cell..].iter().copied());
            let neighbours = board.tables.neighbours[cell].iter().copied();
            rivals.extend(
                board
                    .among(consecutive(1 << digit), neighbours)
                    .into_iter()
                    .map(|mark| self.node(mark)),
            );
            let of_node;
            (of_node, by_clues) =
                by_clues.split_at(by_clues.partition_point(|&[from, _]| from == node));
            rivals.extend(of_node.iter().map(|&[_, rival]| rival));

            let set = &mut self.rival_sets[node as usize * self.words..][..self.words];
            rivals.retain(|&rival| {
                let is_new = !contains(set, rival);
                insert(set, rival as usize);
                is_new
            });
            self.rivals.push_list(rivals.iter().copied());
        }
        Ok(())
    }

    pub(super) fn nodes(&self) -> std::ops::Range<u32> {
        0..self.marks.len() as u32
    }

    #[inline]
    pub(super) fn nodes_of(&self, cell: usize) -> std::ops::Range<u32> {
        let end = self.first_nodes.get(cell + 1).copied().unwrap_or(self.marks.len() as u32);
        self.first_nodes[cell]..end
    }

    /// The node of a candidate of the board.
    #[inline]
    pub(super) fn node(&self, Mark { cell, digit }: Mark) -> u32 {
        self.first_nodes[cell] + size(self.board.digits[cell] & ((1 << digit) - 1)) as u32
    }

    #[inline]
    pub(super) fn mark(&self, node: u32) -> Mark {
        self.marks[node as usize]
    }

    #[inline]
    pub(super) fn rivals(&self, node: u32, links: Links) -> &[u32] {
        let lists = if links == Links::OneDigit { &self.rivals_of_its_digit } else { &self.rivals };
        lists.get(node as usize)
    }

    #[inline]
    pub(super) fn rival_set(&self, node: u32) -> &[u64] {
        &self.rival_sets[node as usize * self.words..][..self.words]
    }

    /// The nodes that are rivals of all these.
    #[inline]
    pub(super) fn common_rivals<'n>(&'n self, nodes: &'n [u32]) -> impl Iterator<Item = u32> + 'n {
        let common = |word: usize| {
            nodes.iter().fold(u64::MAX, |common, &node| common & self.rival_set(node)[word])
        };
        crate::runtime::members((0..self.words).map(common)).map(|node| node as u32)
    }

    #[inline]
    pub(super) fn members(&self, group: u32) -> &[u32] {
        self.members.get(group as usize)
    }

    #[inline]
    pub(super) fn groups_of(&self, node: u32, links: Links) -> &[u32] {
        let all = self.groups_of.get(node as usize);
        match links {
            Links::All => all,
            Links::OneDigit => &all[1..],
            Links::StrongInCells => &all[..1],
        }
    }

    /// The group of a node's cell.
    #[inline]
    pub(super) fn cell_of(&self, node: u32) -> u32 {
        self.groups_of.get(node as usize)[0]
    }
}

/// Whether a set of nodes has this one.
#[inline]
pub(super) fn contains(set: &[u64], node: u32) -> bool {
    set[node as usize / 64] >> (node % 64) & 1 == 1
}
