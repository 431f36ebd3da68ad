//! The links from an assumption to a conclusion, and their wording.

use super::arguments::Branch;
use super::graph::Graph;
use super::implications::{Cause, Fact, Implications, Tracer};
use crate::sudoku::logic::ladder::board::Mark;
use crate::sudoku::logic::ladder::names::Names;
use crate::sudoku::logic::ladder::step::{Group, Premises};
use crate::sudoku::logic::technique::Technique;

/// Why a link of a proof holds.
enum Justification {
    Assumed,
    /// This true candidate has its cell, or has its digit and sees it.
    ExcludedBy(Mark),
    /// Another rule forbids it together with this true candidate.
    RuledOutBy(Mark),
    LastIn(Group),
    /// A pattern, a clue or an inner chain on these cells removes it.
    Found(Technique, Vec<usize>),
}

/// One node of a chain.
pub(super) struct Link {
    pub mark: Mark,
    is_true: bool,
    justification: Justification,
    /// Whether the link just before it is among its premises.
    follows_previous: bool,
}

pub(super) struct Proof {
    /// The assumption is first, and each later link follows from some before it.
    pub links: Vec<Link>,
    /// The groups of which it uses that they have no further nodes.
    groups: Vec<Group>,
}

impl Proof {
    pub fn new(graph: &Graph<'_>, (implications, end): Branch<'_>, tracer: &mut Tracer) -> Self {
        let mut needed = tracer.trace(graph, implications, end).to_vec();
        needed.sort_unstable();
        let mut links = Vec::with_capacity(needed.len());
        let mut groups = Vec::new();
        let mut previous = None;
        for number in needed {
            let fact = implications.facts[number as usize];
            let mut last_premise = None;
            implications.for_each_premise(
                graph,
                fact.cause,
                Some(fact.literal.node()),
                |premise| {
                    last_premise = last_premise.max(Some(premise));
                },
            );
            groups.extend(
                implications
                    .groups_of(&fact.cause)
                    .iter()
                    .map(|&group| graph.groups[group as usize]),
            );
            links.push(Link {
                mark: graph.mark(fact.literal.node()),
                is_true: fact.literal.is_true(),
                justification: justification(graph, implications, fact),
                follows_previous: last_premise == previous,
            });
            previous = Some(number);
        }
        Self { links, groups }
    }

    pub fn describe(&self, names: &Names<'_>) -> String {
        let mut text = String::new();
        for link in &self.links {
            if !text.is_empty() {
                text += if link.follows_previous { " → " } else { ", " };
            }
            text += &names.statement(link.mark, link.is_true);
            text += &link.remark(names);
        }
        text
    }
}

/// The cells of some proofs, and what they need. `split` is the group whose cases they are.
pub(super) fn cells_and_premises(proofs: &[Proof], split: Option<Group>) -> (Vec<usize>, Premises) {
    let links = proofs.iter().flat_map(|proof| &proof.links);
    let cells = links.clone().map(|link| link.mark.cell).collect();
    // Which rivals a clue makes depends on the candidates of all its cells.
    if links.clone().any(|link| matches!(link.justification, Justification::RuledOutBy(_))) {
        return (cells, Premises::All);
    }
    let groups = proofs.iter().flat_map(|proof| &proof.groups).copied();
    (cells, Premises::Groups(groups.chain(split).collect()))
}

fn justification(graph: &Graph<'_>, implications: &Implications, fact: Fact) -> Justification {
    match fact.cause {
        Cause::Assumed => Justification::Assumed,
        Cause::ExcludedBy(number) => {
            let mark = graph.mark(fact.literal.node());
            let rival = graph.mark(implications.facts[number as usize].literal.node());
            if are_plain_rivals(graph, mark, rival) {
                Justification::ExcludedBy(rival)
            } else {
                Justification::RuledOutBy(rival)
            }
        }
        Cause::LastIn(group) => Justification::LastIn(graph.groups[group as usize]),
        Cause::Found(find) => {
            let mut is_premise = vec![false; graph.marks.len()];
            implications.for_each_premise(graph, fact.cause, None, |premise| {
                is_premise[implications.facts[premise as usize].literal.node() as usize] = true;
            });
            let nodes =
                implications.groups_of(&fact.cause).iter().flat_map(|&group| graph.members(group));
            let cells = nodes
                .filter(|&&node| !is_premise[node as usize])
                .map(|&node| graph.mark(node).cell);
            Justification::Found(
                implications.finds[find as usize].source.technique,
                cells.collect(),
            )
        }
    }
}

/// Whether two candidates share their cell, or have one digit in cells that see each other.
pub(super) fn are_plain_rivals(graph: &Graph<'_>, one: Mark, other: Mark) -> bool {
    one.cell == other.cell
        || (one.digit == other.digit && graph.board.tables.sees(one.cell, other.cell))
}

impl Link {
    /// The justification in brackets, or nothing where the reader needs none.
    fn remark(&self, names: &Names<'_>) -> String {
        match &self.justification {
            Justification::ExcludedBy(mark) if !self.follows_previous => {
                format!(" (by {})", names.placement(*mark))
            }
            Justification::Assumed | Justification::ExcludedBy(_) => String::new(),
            Justification::RuledOutBy(mark) => {
                format!(" (a rule forbids it with {})", names.placement(*mark))
            }
            Justification::LastIn(Group::Cell(_)) => " (last candidate)".into(),
            Justification::LastIn(Group::Places { house, .. }) => {
                format!(" (last place in {})", names.house(*house))
            }
            Justification::Found(Technique::GeneralisedIntersection, cells) => {
                format!(" (locked in {})", names.cells(cells))
            }
            Justification::Found(technique, cells) => {
                format!(" ({technique} around {})", names.cells(cells))
            }
        }
    }
}
