//! Cycles and forcing chains.
//!
//! Both come to this: if candidate *a* is false then *b* is true, so whatever conflicts with both is
//! false. If *a* and *b* are one digit in one house, the chain closes into a *cycle*, and the same holds
//! at each of its links. The shortest such chain is found from all starts at once, two nodes at a time.

use smallvec::SmallVec;

use super::net::{Logic, Net};
use crate::sudoku::logic::board::{Board, sole};
use crate::sudoku::logic::deduction::Pattern;
use crate::sudoku::logic::marks::{Mark, Marks, PEERS, cells_of, each};
use crate::sudoku::logic::{Rating, Technique};

/// A family of chains, with the tenths of the shortest cycle and of the shortest open chain.
struct Kind {
    logic: Logic,
    cycle: (Technique, u8),
    open: Option<(Technique, u8)>,
}

const KINDS: [Kind; 3] = [
    Kind {
        logic: Logic { in_cells: false, ..Logic::PLAIN },
        cycle: (Technique::XCycle, 65),
        open: Some((Technique::XChain, 66)),
    },
    Kind {
        logic: Logic { in_houses: false, ..Logic::PLAIN },
        cycle: (Technique::YCycle, 65),
        open: None,
    },
    Kind {
        logic: Logic::PLAIN,
        cycle: (Technique::Cycle, 70),
        open: Some((Technique::ForcingChain, 70)),
    },
];
/// The nodes from *a* to *b* of a turbot fish.
const TURBOT_NODES: usize = 4;

#[derive(Clone, Copy)]
struct Chain {
    score: (Technique, Rating),
    logic: Logic,
    ends: [Mark; 2],
    is_cycle: bool,
}

pub(crate) fn find(board: &Board) -> Option<Pattern> {
    let mut best = None;
    KINDS.iter().for_each(|kind| kind.improve(board, &mut best));
    best?.pattern(board)
}

impl Kind {
    /// Replaces `best` with a chain that scores less, if there is one.
    fn improve(&self, board: &Board, best: &mut Option<Chain>) {
        let beats = |rating, best: &Option<Chain>| best.is_none_or(|best| rating < best.score.1);
        if !beats(Rating::new(self.cycle.1), best) {
            return;
        }
        let mut graph = Graph::new(board, self.logic);
        for nodes in (4..).step_by(2) {
            let as_cycle = Rating::of_chain(self.cycle.1, nodes);
            if !beats(as_cycle, best) || !graph.lengthen() {
                return;
            }
            let logic = self.logic;
            let ends = graph.cycle(board);
            if let Some(ends) = ends {
                return *best =
                    Some(Chain { score: (self.cycle.0, as_cycle), logic, ends, is_cycle: true });
            }
            // An open chain starts and ends at the candidate that it removes.
            if let Some((technique, rating)) =
                self.open.map(|own| (own.0, Rating::of_chain(own.1, nodes + 2)))
                && beats(rating, best)
                && let Some(ends) = graph.open_chain(board, logic)
            {
                let is_turbot = technique == Technique::XChain && nodes == TURBOT_NODES;
                let technique = if is_turbot { Technique::TurbotFish } else { technique };
                *best = Some(Chain { score: (technique, rating), logic, ends, is_cycle: false });
            }
        }
    }
}

/// The candidates whose falsehood makes another true, numbered among themselves.
struct Graph {
    nodes: Vec<Node>,
    /// For each, what is true if it is false, by a chain of the present length or less.
    reach: Vec<Marks>,
    /// For each, the ends with which it would remove something; made on demand.
    useful: Vec<Marks>,
}

struct Node {
    mark: Mark,
    /// Those that are true if it is false, and false if it is true.
    strong: SmallVec<[u16; 4]>,
    weak: SmallVec<[u16; 16]>,
}

impl Graph {
    fn new(board: &Board, logic: Logic) -> Self {
        let mut numbers = [0; Mark::COUNT];
        let mut linked = Marks::default();
        let mut reach = Vec::with_capacity(128);
        let mut marks = Vec::with_capacity(128);
        let mut nodes = Vec::with_capacity(128);
        for mark in board.marks.iter() {
            let mut partners = SmallVec::<[Mark; 4]>::new();
            logic.for_each_partner(board, mark, |partner, _| partners.push(partner));
            if !partners.is_empty() {
                numbers[mark.index()] = marks.len() as u16;
                linked.insert(mark);
                marks.push((mark, partners));
            }
        }
        for (mark @ Mark { cell, digit }, partners) in marks {
            let mut own = Marks::default();
            partners.iter().for_each(|&partner| own.insert(partner));
            let in_cell = each(if logic.in_cells { board.digits[cell] & !(1 << digit) } else { 0 })
                .map(|digit| Mark { cell, digit });
            let in_houses =
                cells_of(linked.0[digit] & PEERS[cell]).map(|cell| Mark { cell, digit });
            let mut weak = SmallVec::new();
            in_cell
                .filter(|&other| linked.contains(other))
                .chain(in_houses)
                .for_each(|other| weak.push(numbers[other.index()]));
            nodes.push(Node {
                mark,
                strong: partners.iter().map(|own| numbers[own.index()]).collect(),
                weak,
            });
            reach.push(own);
        }
        Self { nodes, reach, useful: Vec::new() }
    }

    /// Makes the chains two nodes longer, and returns whether any reaches further.
    fn lengthen(&mut self) -> bool {
        let if_true = Vec::from_iter(self.nodes.iter().map(|node| {
            let mut all = Marks::default();
            node.weak.iter().for_each(|&other| all |= &self.reach[usize::from(other)]);
            all
        }));
        let mut has_grown = false;
        for (node, reach) in self.nodes.iter().zip(&mut self.reach) {
            let before = *reach;
            node.strong.iter().for_each(|&other| *reach |= &if_true[usize::from(other)]);
            has_grown = has_grown || !(*reach - before).is_empty();
        }
        has_grown
    }

    fn cycle(&self, board: &Board) -> Option<[Mark; 2]> {
        self.nodes.iter().zip(&self.reach).find_map(
            |(&Node { mark: a @ Mark { cell, digit }, .. }, reach)| {
                let removes =
                    |&other: &usize| board.marks.0[digit] & PEERS[cell] & PEERS[other] != 0;
                Some([
                    a,
                    Mark { cell: cells_of(reach.0[digit] & PEERS[cell]).find(removes)?, digit },
                ])
            },
        )
    }

    fn open_chain(&mut self, board: &Board, logic: Logic) -> Option<[Mark; 2]> {
        if self.useful.is_empty() {
            self.useful =
                self.nodes.iter().map(|node| sharing_a_rival(board, logic, node.mark)).collect();
        }
        let ends = self.reach.iter().zip(&self.useful).map(|(&reach, &useful)| reach & useful);
        let (node, ends) = self.nodes.iter().zip(ends).find(|own| !own.1.is_empty())?;
        Some([node.mark, ends.iter().next()?])
    }
}

/// The other candidates that conflict with some candidate that this one conflicts with too.
fn sharing_a_rival(board: &Board, logic: Logic, Mark { cell, digit }: Mark) -> Marks {
    let seen = board.marks.0[digit] & PEERS[cell];
    let mut marks = Marks::default();
    if logic.in_cells {
        let others = board.digits[cell] & !(1 << digit);
        marks = Marks([seen; 9]);
        each(others).for_each(|other| {
            marks.0[other] |= PEERS[cell] | if sole(others).is_none() { 1 << cell } else { 0 }
        });
    }
    marks.0[digit] = cells_of(seen).fold(0, |all, rival| all | PEERS[rival]) & !(1 << cell);
    marks
}

impl Chain {
    fn pattern(self, board: &Board) -> Option<Pattern> {
        let Self { score, logic, ends: [a, b], is_cycle } = self;
        let proof = Net::new(board, logic, a, false).proof(board, b, true);
        // Of each two, one is true.
        let mut either = vec![[a, b]];
        if is_cycle {
            let links = proof.0[1..].chunks_exact(2).map(|pair| [pair[0].mark, pair[1].mark]);
            either.extend(links.filter(|[a, b]| a.digit == b.digit));
        }
        let marks = either
            .iter()
            .fold(Marks::default(), |all, &[a, b]| all | (board.rivals(a) & board.rivals(b)));
        Pattern::removing(score, marks, proof.cells(), move |names| {
            let [a, b] = [a, b].map(|end| names.claim(end, true));
            let so = match is_cycle {
                true => format!(
                    "As {b} rules {a} out, that is a loop. Wherever it goes from one place of a digit to another that this rules out, one of the two has the digit, and no cell that sees both does"
                ),
                false => format!("So {a} or {b}, and what conflicts with both goes"),
            };
            format!("{}. {so}", proof.words(names))
        })
    }
}
