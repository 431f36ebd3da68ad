//! Finds the shortest argument for each conclusion: a contradiction, or cases that all lead to it.

use smallvec::SmallVec;

use super::graph::{Graph, Literal};
use super::implications::{Cause, Implications, Position, Tracer};
use super::level::{Level, Splits};
use crate::runtime::{Halted, Meter};
use crate::sudoku::logic::ladder::step::Group;
use crate::sudoku::logic::rating::longest_chain_like;

/// The implications of some assumptions.
#[derive(Default)]
pub(super) struct Cases {
    /// For each literal, the index of its implications, if it is assumed.
    indices: Vec<Option<u32>>,
    pub assumptions: Vec<Literal>,
    /// For each assumption. Any further ones are kept only for their memory.
    pub implications: Vec<Implications>,
    /// The groups whose nodes are all assumed to be true.
    splits: Vec<u32>,
}

impl Cases {
    /// Chooses what a level assumes. A new argument by a strong link must use one of the `changed` groups.
    pub fn plan(&mut self, graph: &Graph<'_>, position: &Position, level: &Level, changed: &[u32]) {
        self.indices.clear();
        self.indices.resize(2 * graph.marks.len(), None);
        self.assumptions.clear();
        let all_groups = 0..graph.groups.len() as u32;
        let starts_in_a_large_cell = |group: u32| {
            position
                .members(graph, group)
                .next()
                .is_some_and(|node| position.count(graph.cell_of(node)) > 2)
        };
        let mut splits = std::mem::take(&mut self.splits);
        splits.clear();
        match level.splits {
            Splits::None => {}
            Splits::StrongLinks => {
                splits.extend(changed.iter().filter(|&&group| position.count(group) == 2));
            }
            Splits::Large => {
                splits.extend(
                    all_groups.filter(|&group| {
                        position.count(group) > 2 && starts_in_a_large_cell(group)
                    }),
                );
            }
            Splits::All => splits.extend(all_groups.filter(|&group| position.count(group) > 1)),
        }
        if level.is_dynamic {
            // Unless patterns or clues apply, nothing follows from a false node but by a strong link.
            let has_other_links = level.inner.len() > 1 || !graph.clues.is_empty();
            for node in graph
                .nodes()
                .filter(|&node| position.has(node) && position.count(graph.cell_of(node)) > 1)
            {
                self.assume(Literal::positive(node));
                let is_linked = graph
                    .groups_of(node, level.links)
                    .iter()
                    .any(|&group| position.count(group) == 2);
                if level.assumes_false && (is_linked || has_other_links) {
                    self.assume(Literal::negative(node));
                }
            }
        }
        for node in splits.iter().flat_map(|&group| position.members(graph, group)) {
            self.assume(Literal::positive(node));
        }
        self.splits = splits;
    }

    fn assume(&mut self, literal: Literal) {
        let index = &mut self.indices[literal.index()];
        if index.is_none() {
            *index = Some(self.assumptions.len() as u32);
            self.assumptions.push(literal);
        }
    }

    #[inline]
    fn of(&self, assumption: Literal) -> Option<&Implications> {
        Some(&self.implications[self.indices[assumption.index()]? as usize])
    }
}

/// Why the branches of an argument prove its conclusion.
#[derive(Clone, Copy)]
pub(super) enum ArgumentKind {
    /// One branch assumes that this node is true, and the other that it is false.
    TrueOrFalse(u32),
    /// There is a branch for each node of this group.
    Split(u32),
    /// Both branches assume the opposite of the conclusion, and they contradict each other.
    Contradiction,
}

/// Of two arguments of one length, that of the earlier kind is preferred.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Preference {
    TrueOrFalse,
    SplitOfCell,
    SplitOfPlaces,
    Contradiction,
}

#[derive(Clone, Copy)]
pub(super) struct Argument {
    /// The number of nodes in all branches together, with those of their inner chains.
    pub nodes: usize,
    /// Breaks ties: the kind, and then the first node that is assumed.
    rank: (Preference, u32),
    pub kind: ArgumentKind,
    pub conclusion: Literal,
}

/// The implications of an assumption, and the number of the fact at which the branch ends.
pub(super) type Branch<'a> = (&'a Implications, u32);

/// The cases of one level in one position.
#[derive(Clone, Copy)]
pub(super) struct Evidence<'a> {
    pub graph: &'a Graph<'a>,
    pub position: &'a Position,
    pub cases: &'a Cases,
}

impl<'a> Evidence<'a> {
    /// The implications of each case of an argument that is no contradiction.
    fn cases_of(self, kind: ArgumentKind) -> SmallVec<[&'a Implications; 8]> {
        let of = |literal| self.cases.of(literal);
        match kind {
            ArgumentKind::TrueOrFalse(node) => [Literal::positive(node), Literal::negative(node)]
                .into_iter()
                .filter_map(of)
                .collect(),
            ArgumentKind::Split(group) => self
                .position
                .members(self.graph, group)
                .map(Literal::positive)
                .filter_map(of)
                .collect(),
            ArgumentKind::Contradiction => SmallVec::new(),
        }
    }

    pub fn branches(self, kind: ArgumentKind, conclusion: Literal) -> SmallVec<[Branch<'a>; 8]> {
        let branch =
            |implications: &'a Implications, end| Some((implications, implications.number(end)?));
        if let ArgumentKind::Contradiction = kind
            && let Some(implications) = self.cases.of(conclusion.negated())
            && let Some(node) = implications.contradiction
        {
            let ends = [Literal::positive(node), Literal::negative(node)];
            return ends.into_iter().filter_map(|end| branch(implications, end)).collect();
        }
        self.cases_of(kind).into_iter().filter_map(|case| branch(case, conclusion)).collect()
    }
}

/// Which arguments are wanted.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Wanted {
    #[default]
    Shortest,
    /// Those of at most so many nodes, and any that rate no higher than the shortest.
    UpTo(usize),
}

/// Keeps its tables from one search to the next.
#[derive(Default)]
pub(super) struct ArgumentSearch {
    wanted: Wanted,
    /// The most nodes of an argument that is still wanted.
    longest: usize,
    /// For each conclusion.
    best: Vec<Option<Argument>>,
    pub tracer: Tracer,
    /// The signature and the nodes of each inner chain of one argument.
    inner_chains: Vec<(u64, u32)>,
}

impl ArgumentSearch {
    /// The wanted arguments, with one for each conclusion, the shortest first.
    pub fn run(
        &mut self,
        evidence: Evidence<'_>,
        level: &Level,
        wanted: Wanted,
        meter: &mut Meter,
    ) -> Result<Vec<Argument>, Halted> {
        let Evidence { graph, position, cases } = evidence;
        self.wanted = wanted;
        self.longest = usize::MAX;
        self.best.clear();
        self.best.resize(2 * graph.marks.len(), None);
        for (&assumption, implications) in cases.assumptions.iter().zip(&cases.implications) {
            let node = assumption.node();
            if level.is_dynamic && implications.contradiction.is_some() {
                let kind = ArgumentKind::Contradiction;
                let conclusion = assumption.negated();
                let rank = (Preference::Contradiction, node);
                let argument = Argument { nodes: 0, rank, kind, conclusion };
                self.consider(graph, argument, &evidence.branches(kind, conclusion));
            }
            // In a cell with two candidates, these two cases are the cases of the whole cell.
            if !assumption.is_true()
                && level.splits != Splits::None
                && position.count(graph.cell_of(node)) > 2
            {
                let rank = (Preference::TrueOrFalse, node);
                self.try_cases(evidence, ArgumentKind::TrueOrFalse(node), rank, meter)?;
            }
        }
        for &group in &cases.splits {
            let preference = match graph.groups[group as usize] {
                Group::Cell(_) => Preference::SplitOfCell,
                Group::Places { .. } => Preference::SplitOfPlaces,
            };
            let first = position.members(graph, group).next().unwrap_or_default();
            self.try_cases(evidence, ArgumentKind::Split(group), (preference, first), meter)?;
        }

        let mut found = Vec::from_iter(
            self.best.iter().flatten().filter(|argument| argument.nodes <= self.longest).copied(),
        );
        found.sort_unstable_by_key(|argument| {
            (argument.nodes, argument.rank, argument.conclusion.index())
        });
        if wanted == Wanted::Shortest {
            found.truncate(1);
        }
        Ok(found)
    }

    /// Considers each conclusion that holds in all cases of an argument.
    fn try_cases(
        &mut self,
        evidence: Evidence<'_>,
        kind: ArgumentKind,
        rank: (Preference, u32),
        meter: &mut Meter,
    ) -> Result<(), Halted> {
        let cases = evidence.cases_of(kind);
        let cases = &cases[..];
        let Some(with_fewest_facts) = cases.iter().min_by_key(|case| case.facts.len()) else {
            return Ok(());
        };
        meter.busy(10 * with_fewest_facts.facts.len())?;
        for fact in &with_fewest_facts.facts {
            let conclusion = fact.literal;
            if cases.iter().all(|case| case.number(conclusion).is_some()) {
                let branches: SmallVec<[Branch<'_>; 8]> = cases
                    .iter()
                    .filter_map(|&case| Some((case, case.number(conclusion)?)))
                    .collect();
                self.consider(
                    evidence.graph,
                    Argument { nodes: 0, rank, kind, conclusion },
                    &branches,
                );
            }
        }
        Ok(())
    }

    /// Measures an argument, and keeps it if it is the best for its conclusion so far.
    #[inline]
    fn consider(&mut self, graph: &Graph<'_>, mut argument: Argument, branches: &[Branch<'_>]) {
        let best = self.best[argument.conclusion.index()];
        let longest = self.longest;
        let would_be_kept = |nodes: usize| {
            nodes <= longest
                && best.is_none_or(|best| (nodes, argument.rank) < (best.nodes, best.rank))
        };
        // The depths bound the length from below, so few branches have to be traced.
        let depth =
            |&(implications, end): &Branch<'_>| implications.facts[end as usize].depth as usize;
        let mut nodes: usize = branches.iter().map(depth).sum();
        self.inner_chains.clear();
        for branch @ &(implications, end) in branches {
            if !would_be_kept(nodes) {
                return;
            }
            let needed = self.tracer.trace(graph, implications, end);
            nodes += needed.len() - depth(branch);
            if implications.finds.is_empty() {
                continue;
            }
            for &number in needed {
                if let Cause::Found(find) = implications.facts[number as usize].cause {
                    let source = implications.finds[find as usize].source;
                    let chain = (source.signature, source.nodes);
                    if source.nodes > 0 && !self.inner_chains.contains(&chain) {
                        self.inner_chains.push(chain);
                        nodes += source.nodes as usize;
                    }
                }
            }
        }
        if would_be_kept(nodes) {
            argument.nodes = nodes;
            self.best[argument.conclusion.index()] = Some(argument);
            self.longest = longest.min(match self.wanted {
                Wanted::Shortest => nodes,
                Wanted::UpTo(usize::MAX) => usize::MAX,
                Wanted::UpTo(allowed) => allowed.max(longest_chain_like(nodes)),
            });
        }
    }
}
