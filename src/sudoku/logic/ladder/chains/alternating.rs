//! Cycles and forcing chains.
//!
//! Both come to this: if candidate *a* is false then *b* is true, so whatever conflicts with both is
//! false. If *a* and *b* are one digit in one house, the chain closes into a *cycle*, and the same holds
//! at each of its links. The shortest such chain is found from all starts at once, two nodes at a time.

use super::graph::{Graph, Links, Literal, contains};
use super::implications::{Implications, Position, Tracer};
use super::proof::{Proof, are_plain_rivals, cells_and_premises};
use crate::cover::model::Lists;
use crate::runtime::{Halted, Meter, insert, members, unite};
use crate::sudoku::logic::ladder::names::Names;
use crate::sudoku::logic::ladder::step::{Premises, Score, Step, removal};
use crate::sudoku::logic::rating::Rating;
use crate::sudoku::logic::technique::Technique;

/// The chains that use one set of links.
struct Family {
    links: Links,
    /// The score of the shortest cycle.
    cycle: Score,
    /// The score of the shortest open chain, if the scale has open chains of this family.
    open: Option<Score>,
}

const FAMILIES: [Family; 3] = [
    Family {
        links: Links::OneDigit,
        cycle: Score::new(Technique::XCycle, 65),
        open: Some(Score::new(Technique::XChain, 66)),
    },
    Family { links: Links::StrongInCells, cycle: Score::new(Technique::YCycle, 65), open: None },
    Family {
        links: Links::All,
        cycle: Score::new(Technique::Cycle, 70),
        open: Some(Score::new(Technique::ForcingChain, 70)),
    },
];
/// The nodes from *a* to *b* of a turbot fish.
const TURBOT_NODES: usize = 4;

#[derive(Clone, Copy)]
struct Chain {
    score: Score,
    links: Links,
    /// If the first is false, the second is true.
    ends: [u32; 2],
    is_cycle: bool,
}

pub(crate) fn find(graph: &Graph<'_>, meter: &mut Meter) -> Result<Option<Step>, Halted> {
    let mut best = None;
    for family in &FAMILIES {
        family.improve(graph, &mut best, meter)?;
    }
    Ok(best.and_then(|chain| chain.step(graph)))
}

fn is_easier_than(rating: Rating, best: &Option<Chain>) -> bool {
    best.is_none_or(|best| rating < best.score.rating)
}

impl Family {
    /// Replaces `best` with a chain of this family that has a lower rating, if there is one.
    fn improve(
        &self,
        graph: &Graph<'_>,
        best: &mut Option<Chain>,
        meter: &mut Meter,
    ) -> Result<(), Halted> {
        if !is_easier_than(self.cycle.rating, best) {
            return Ok(());
        }
        let links = self.links;
        let mut reach = Reach::new(graph, links);
        for nodes in (4..).step_by(2) {
            meter.busy(8 * reach.ends.len())?;
            let cycle_score = self.cycle.for_chain_of(nodes);
            if !is_easier_than(cycle_score.rating, best) || !reach.lengthen() {
                break;
            }
            if let Some(ends) = reach.find_cycle() {
                *best = Some(Chain { score: cycle_score, links, ends, is_cycle: true });
                break;
            }
            if let Some(score) = self.open_chain_score(nodes)
                && is_easier_than(score.rating, best)
                && let Some(ends) = reach.find_open_chain()
            {
                *best = Some(Chain { score, links, ends, is_cycle: false });
            }
        }
        Ok(())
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

/// Where chains lead from the *starts*: the nodes that have a strong link.
struct Reach<'a> {
    graph: &'a Graph<'a>,
    links: Links,
    starts: Vec<u32>,
    /// For each start, the indices of the starts that are true if it is false.
    strong: Lists<usize>,
    /// For each start, the indices of the starts that are false if it is true.
    weak: Lists<usize>,
    /// For each start, the set of what is true if it is false, by a chain of the present length or less.
    ends: Vec<u64>,
    /// For each start, the set of the other nodes with which it has a common rival. Empty until it is needed.
    useful_ends: Vec<u64>,
}

impl<'a> Reach<'a> {
    fn new(graph: &'a Graph<'a>, links: Links) -> Self {
        let partners = |node: u32| {
            graph.groups_of(node, links).iter().filter_map(move |&group| {
                match *graph.members(group) {
                    [first, second] => Some(if first == node { second } else { first }),
                    _ => None,
                }
            })
        };
        let starts = Vec::from_iter(graph.nodes().filter(|&node| partners(node).next().is_some()));
        let mut indices = vec![None; graph.marks.len()];
        for (index, &start) in starts.iter().enumerate() {
            indices[start as usize] = Some(index);
        }
        let mut strong = Lists::default();
        let mut weak = Lists::default();
        let mut ends = vec![0; starts.len() * graph.words];
        for (&start, ends) in starts.iter().zip(ends.chunks_mut(graph.words)) {
            strong.push_list(partners(start).filter_map(|partner| indices[partner as usize]));
            weak.push_list(
                graph.rivals(start, links).iter().filter_map(|&rival| indices[rival as usize]),
            );
            for partner in partners(start) {
                insert(ends, partner as usize);
            }
        }
        Self { graph, links, starts, strong, weak, ends, useful_ends: Vec::new() }
    }

    /// Makes the chains two nodes longer, and returns whether any reaches further.
    fn lengthen(&mut self) -> bool {
        let words = self.graph.words;
        let mut ends_if_true = vec![0; self.ends.len()];
        for (index, ends) in ends_if_true.chunks_mut(words).enumerate() {
            for &rival in self.weak.get(index) {
                unite(ends, &self.ends[rival * words..]);
            }
        }
        let before = self.ends.clone();
        for (index, ends) in self.ends.chunks_mut(words).enumerate() {
            for &partner in self.strong.get(index) {
                unite(ends, &ends_if_true[partner * words..]);
            }
        }
        self.ends != before
    }

    /// The ends of the first chain that closes into a cycle and removes a candidate.
    fn find_cycle(&self) -> Option<[u32; 2]> {
        let graph = self.graph;
        for (&start, ends) in self.starts.iter().zip(self.ends.chunks(graph.words)) {
            let rivals = graph.rivals(start, Links::OneDigit);
            for &end in rivals.iter().filter(|&&end| contains(ends, end)) {
                if rivals.iter().any(|&rival| contains(graph.rival_set(end), rival)) {
                    return Some([start, end]);
                }
            }
        }
        None
    }

    /// The ends of the first chain that removes a candidate.
    fn find_open_chain(&mut self) -> Option<[u32; 2]> {
        let graph = self.graph;
        if self.useful_ends.is_empty() {
            self.useful_ends = vec![0; self.ends.len()];
            for (&start, useful) in self.starts.iter().zip(self.useful_ends.chunks_mut(graph.words))
            {
                for &rival in graph.rivals(start, self.links) {
                    unite(useful, graph.rival_set(rival));
                }
                useful[start as usize / 64] &= !(1 << (start % 64));
            }
        }
        let sets = self.ends.chunks(graph.words).zip(self.useful_ends.chunks(graph.words));
        self.starts.iter().zip(sets).find_map(|(&start, (ends, useful))| {
            let end =
                members(ends.iter().zip(useful).map(|(ends, useful)| ends & useful)).next()?;
            Some([start, end as u32])
        })
    }
}

impl Chain {
    fn step(self, graph: &Graph<'_>) -> Option<Step> {
        let [start, end] = self.ends;
        let position = Position::of(graph);
        let mut implications = Implications::default();
        implications.start(graph, &position, self.links, Literal::negative(start));
        implications.follow_plainly(graph, self.links, &position.tallies);
        let branch = (&implications, implications.number(Literal::positive(end))?);
        let proof = Proof::new(graph, branch, &mut Tracer::default());

        // One node of each of these pairs is true.
        let mut pairs = vec![self.ends];
        if self.is_cycle {
            let weak_links = proof.links[1..].as_chunks().0.iter();
            let on_one_digit = weak_links.filter(|[from, to]| from.mark.digit == to.mark.digit);
            pairs.extend(
                on_one_digit.map(|[from, to]| [graph.node(from.mark), graph.node(to.mark)]),
            );
        }
        let mut removed = Vec::new();
        let mut needs_a_rule = false;
        for pair in &pairs {
            for target in graph.common_rivals(pair).map(|node| graph.mark(node)) {
                needs_a_rule |=
                    pair.iter().any(|&node| !are_plain_rivals(graph, graph.mark(node), target));
                removed.push(target);
            }
        }
        removed.sort_unstable();
        removed.dedup();

        let (cells, premises) = cells_and_premises(std::slice::from_ref(&proof), None);
        let ends = self.ends.map(|node| graph.mark(node));
        let describe = move |names: &Names<'_>| {
            let [start, end] = ends.map(|mark| names.placement(mark));
            let conclusion = if self.is_cycle {
                format!(
                    "As {end} rules {start} out, that is a loop. Wherever it goes from one place of a digit to another that this rules out, one of the two has the digit, and no cell that sees both does"
                )
            } else {
                format!("So {start} or {end}, and what conflicts with both goes")
            };
            format!("{}. {conclusion}", proof.describe(names))
        };
        let premises = if needs_a_rule { Premises::All } else { premises };
        Some(Step::new(self.score, removal(removed)?, cells, premises, describe))
    }
}
