//! Cycles and forcing chains.
//!
//! Both come to this: if candidate *a* is false then *b* is true, so whatever conflicts with both is
//! false. If *a* and *b* are one digit in one house, the chain closes into a *cycle*, and the same holds
//! at each of its links. The shortest such chain is found from all starts at once, two nodes at a time.

use smallvec::SmallVec;

use super::implications::{Implications, Inference};
use crate::sudoku::logic::bitboard::{Bitboard, sole};
use crate::sudoku::logic::deduction::{Pattern, Score};
use crate::sudoku::logic::marks::{Literal, Mark, Marks, PEERS, cells_of, members};
use crate::sudoku::logic::{Names, Rating, Technique};

/// The chains that use one set of links.
struct Family {
    inference: Inference,
    /// The score of the shortest cycle.
    cycle: Score,
    /// The score of the shortest open chain, if the scale has open chains of this family.
    open: Option<Score>,
}

const FAMILIES: [Family; 3] = [
    Family {
        inference: Inference { in_cells: false, ..Inference::PLAIN },
        cycle: Score::new(Technique::XCycle, 65),
        open: Some(Score::new(Technique::XChain, 66)),
    },
    Family {
        inference: Inference { in_houses: false, ..Inference::PLAIN },
        cycle: Score::new(Technique::YCycle, 65),
        open: None,
    },
    Family {
        inference: Inference::PLAIN,
        cycle: Score::new(Technique::Cycle, 70),
        open: Some(Score::new(Technique::ForcingChain, 70)),
    },
];
/// The nodes from *a* to *b* of a turbot fish.
const TURBOT_NODES: usize = 4;

#[derive(Clone, Copy)]
struct Chain {
    score: Score,
    inference: Inference,
    /// If the first is false, the second is true.
    ends: [Mark; 2],
    is_cycle: bool,
}

pub(crate) fn find(board: &Bitboard) -> Option<Pattern> {
    let mut best = None;
    for family in &FAMILIES {
        family.improve(board, &mut best);
    }
    best?.pattern(board)
}

fn is_easier_than(rating: Rating, best: &Option<Chain>) -> bool {
    best.is_none_or(|best| rating < best.score.rating)
}

impl Family {
    /// Replaces `best` with a chain of this family that has a lower rating, if there is one.
    fn improve(&self, board: &Bitboard, best: &mut Option<Chain>) {
        if !is_easier_than(self.cycle.rating, best) {
            return;
        }
        let inference = self.inference;
        let mut graph = LinkGraph::new(board, inference);
        for nodes in (4..).step_by(2) {
            let cycle_score = self.cycle.for_chain_of(nodes);
            if !is_easier_than(cycle_score.rating, best) {
                return;
            }
            let has_grown = graph.lengthen();
            if !has_grown {
                return;
            }
            if let Some(ends) = graph.find_cycle(board) {
                *best = Some(Chain { score: cycle_score, inference, ends, is_cycle: true });
                return;
            }
            if let Some(score) = self.open_chain_score(nodes)
                && is_easier_than(score.rating, best)
                && let Some(ends) = graph.find_open_chain(board, inference)
            {
                *best = Some(Chain { score, inference, ends, is_cycle: false });
            }
        }
    }

    /// The score of an open chain with this many nodes from *a* to *b*.
    fn open_chain_score(&self, nodes: usize) -> Option<Score> {
        // The scale counts an open chain as starting and ending at the candidate that it removes.
        let mut score = self.open?.for_chain_of(nodes + 2);
        if score.technique == Technique::XChain && nodes == TURBOT_NODES {
            score.technique = Technique::TurbotFish;
        }
        Some(score)
    }
}

/// The candidates that have a strong link, which is to say that their falsehood makes another true.
struct LinkGraph {
    nodes: Vec<Node>,
    /// For each node, what is true if it is false, by a chain of the present length or less.
    reach: Vec<Marks>,
    /// For each node, the other ends with which it would remove something. Empty until it is needed.
    useful_ends: Vec<Marks>,
}

struct Node {
    mark: Mark,
    /// The nodes that are true if this one is false.
    strong: SmallVec<[u16; 4]>,
    /// The nodes that are false if this one is true.
    weak: SmallVec<[u16; 16]>,
}

impl LinkGraph {
    fn new(board: &Bitboard, inference: Inference) -> Self {
        let mut node_numbers = [0; Mark::COUNT];
        let mut linked = Marks::default();
        let mut strong_links = Vec::with_capacity(128);
        for mark in board.marks.iter() {
            let mut partners = SmallVec::<[Mark; 4]>::new();
            inference.for_each_strong_link(board, mark, |partner, _| partners.push(partner));
            if !partners.is_empty() {
                node_numbers[mark.index()] = strong_links.len() as u16;
                linked.insert(mark);
                strong_links.push((mark, partners));
            }
        }

        let number_of = |mark: Mark| node_numbers[mark.index()];
        let mut nodes = Vec::with_capacity(128);
        let mut reach = Vec::with_capacity(128);
        for (mark, partners) in strong_links {
            let mut strong = SmallVec::new();
            let mut reached = Marks::default();
            for &partner in &partners {
                strong.push(number_of(partner));
                reached.insert(partner);
            }
            let mut weak = SmallVec::new();
            if inference.in_cells {
                for digit in members(board.other_digits(mark)) {
                    let rival = Mark { digit, ..mark };
                    if linked.contains(rival) {
                        weak.push(number_of(rival));
                    }
                }
            }
            for cell in cells_of(linked.by_digit[mark.digit] & PEERS[mark.cell]) {
                weak.push(number_of(Mark { cell, ..mark }));
            }
            nodes.push(Node { mark, strong, weak });
            reach.push(reached);
        }
        Self { nodes, reach, useful_ends: Vec::new() }
    }

    /// Makes the chains two nodes longer, and returns whether any reaches further.
    fn lengthen(&mut self) -> bool {
        let reach_if_true = Vec::from_iter(self.nodes.iter().map(|node| {
            let mut reached = Marks::default();
            for &rival in &node.weak {
                reached |= &self.reach[usize::from(rival)];
            }
            reached
        }));
        let mut has_grown = false;
        for (node, reach) in self.nodes.iter().zip(&mut self.reach) {
            let before = *reach;
            for &partner in &node.strong {
                *reach |= &reach_if_true[usize::from(partner)];
            }
            has_grown = has_grown || !(*reach - before).is_empty();
        }
        has_grown
    }

    /// The ends of the first chain that closes into a cycle and removes a candidate.
    fn find_cycle(&self, board: &Bitboard) -> Option<[Mark; 2]> {
        for (node, reach) in self.nodes.iter().zip(&self.reach) {
            let start = node.mark;
            let rival_cells = board.cells_with(start.digit) & PEERS[start.cell];
            for cell in cells_of(reach.by_digit[start.digit] & PEERS[start.cell]) {
                if rival_cells & PEERS[cell] != 0 {
                    return Some([start, Mark { cell, ..start }]);
                }
            }
        }
        None
    }

    /// The ends of the first chain that removes a candidate.
    fn find_open_chain(&mut self, board: &Bitboard, inference: Inference) -> Option<[Mark; 2]> {
        if self.useful_ends.is_empty() {
            self.useful_ends = self
                .nodes
                .iter()
                .map(|node| sharing_a_rival(board, inference, node.mark))
                .collect();
        }
        for (number, node) in self.nodes.iter().enumerate() {
            let ends = self.reach[number] & self.useful_ends[number];
            if !ends.is_empty() {
                return Some([node.mark, ends.iter().next()?]);
            }
        }
        None
    }
}

/// The other candidates that conflict with some candidate that `mark` conflicts with too.
fn sharing_a_rival(board: &Bitboard, inference: Inference, mark: Mark) -> Marks {
    let Mark { cell, digit } = mark;
    let rival_cells = board.cells_with(digit) & PEERS[cell];
    let mut marks = Marks::default();
    if inference.in_cells {
        // A rival in another cell conflicts with every other digit of that cell.
        marks = Marks { by_digit: [rival_cells; 9] };
        // A rival in this cell conflicts with its digit in the peers, and with any third digit here.
        let rival_digits = board.other_digits(mark);
        let this_cell = if sole(rival_digits).is_none() { 1 << cell } else { 0 };
        for rival_digit in members(rival_digits) {
            marks.by_digit[rival_digit] |= PEERS[cell] | this_cell;
        }
    }
    let seeing_a_rival = cells_of(rival_cells).fold(0, |cells, rival| cells | PEERS[rival]);
    marks.by_digit[digit] = seeing_a_rival & !(1 << cell);
    marks
}

impl Chain {
    fn pattern(self, board: &Bitboard) -> Option<Pattern> {
        let [start, end] = self.ends;
        let implications = Implications::new(board, self.inference, Literal::negative(start));
        let proof = implications.proof(board, Literal::positive(end));
        let mut removed = board.rivals(start) & board.rivals(end);
        if self.is_cycle {
            // In a cycle, one end of each weak link is true as well.
            for weak_link in proof.links[1..].chunks_exact(2) {
                let from = weak_link[0].literal.mark;
                let to = weak_link[1].literal.mark;
                if from.digit == to.digit {
                    removed |= &(board.rivals(from) & board.rivals(to));
                }
            }
        }
        let cells = proof.cells();
        let describe = move |names: &Names<'_>| {
            format!("{}. {}", proof.describe(names), self.conclusion(names))
        };
        Pattern::removing(self.score, removed, cells, describe)
    }

    fn conclusion(self, names: &Names<'_>) -> String {
        let [start, end] = self.ends.map(|mark| names.placement(mark));
        if self.is_cycle {
            format!(
                "As {end} rules {start} out, that is a loop. Wherever it goes from one place of a digit to another that this rules out, one of the two has the digit, and no cell that sees both does"
            )
        } else {
            format!("So {start} or {end}, and what conflicts with both goes")
        }
    }
}
