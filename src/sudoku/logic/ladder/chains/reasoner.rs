//! Follows an assumption with all that a level allows. For an inner chain, it follows further assumptions.

use std::hash::BuildHasher;

use foldhash::fast::FixedState;

use super::arguments::{Argument, ArgumentKind, ArgumentSearch, Cases, Evidence, Wanted};
use super::graph::{Graph, Links, Literal};
use super::implications::{Implications, Position, Source, Tally, Tracer};
use super::inner_patterns::Stalled;
use super::level::{Inner, Level};
use crate::runtime::{Halted, Meter, insert, members};

/// The most inner techniques of any level.
const MOST_INNER: usize = 6;
/// Roughly the work of finding one fact.
const WORK_PER_FACT: usize = 20;

/// Keeps its tables from one assumption to the next.
#[derive(Default)]
pub(super) struct Reasoner {
    tallies: Vec<Tally>,
    /// The groups that have lost a node: as a set, and as a list.
    changed_set: Vec<u64>,
    changed: Vec<u32>,
    inner: Option<Box<InnerSearch>>,
}

impl Reasoner {
    /// Puts into `implications` all that follows from an assumption.
    pub fn follow(
        &mut self,
        graph: &Graph<'_>,
        position: &Position,
        level: &Level,
        assumption: Literal,
        implications: &mut Implications,
        meter: &mut Meter,
    ) -> Result<(), Halted> {
        implications.start(graph, position, level.links, assumption);
        if level.is_dynamic {
            self.tallies.clone_from(&position.tallies);
            // For each inner technique, the number of facts when it was last tried.
            let mut seen = [0; MOST_INNER];
            loop {
                implications.follow_dynamically(graph, level.links, &mut self.tallies);
                if implications.contradiction.is_some()
                    || !self.apply_inner(graph, level, &mut seen, implications, meter)?
                {
                    break;
                }
            }
        } else {
            implications.follow_plainly(graph, level.links, &position.tallies);
        }
        meter.busy(WORK_PER_FACT * implications.facts.len() + graph.marks.len() / 8)
    }

    /// Applies the first inner technique that gives new facts, and returns whether any does.
    fn apply_inner(
        &mut self,
        graph: &Graph<'_>,
        level: &Level,
        seen: &mut [usize],
        implications: &mut Implications,
        meter: &mut Meter,
    ) -> Result<bool, Halted> {
        let known = implications.facts.len();
        let mut changed_since = None;
        for (&technique, seen) in level.inner.iter().zip(seen) {
            if matches!(technique, Inner::Clues) && graph.clues.is_empty() {
                continue;
            }
            let first_unseen = *seen;
            *seen = known;
            // Techniques that were last tried at the same fact share one list of changes.
            if changed_since != Some(first_unseen) {
                self.list_changes(graph, implications, first_unseen);
                changed_since = Some(first_unseen);
            }
            let mut stalled =
                Stalled { graph, implications, tallies: &self.tallies, changed: &self.changed };
            match technique {
                Inner::Clues => stalled.apply_clues(meter)?,
                Inner::LockedCandidates => stalled.apply_locked_candidates(),
                Inner::TwoLinks(technique) => stalled.apply_two_links(technique),
                Inner::Chains(inner) => {
                    self.inner.get_or_insert_default().apply(stalled, inner, meter)?;
                }
            }
            if implications.facts.len() > known {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Lists the groups that have lost a node by the facts from this number on.
    fn list_changes(&mut self, graph: &Graph<'_>, implications: &Implications, first: usize) {
        self.changed_set.clear();
        self.changed_set.resize(graph.groups.len().div_ceil(64), 0);
        for fact in implications.facts[first..].iter().filter(|fact| !fact.literal.is_true()) {
            for &group in graph.groups_of(fact.literal.node(), Links::All) {
                insert(&mut self.changed_set, group as usize);
            }
        }
        self.changed.clear();
        self.changed.extend(members(self.changed_set.iter().copied()).map(|group| group as u32));
    }
}

/// The search for chains in the position that an assumption has left.
#[derive(Default)]
struct InnerSearch {
    position: Position,
    cases: Cases,
    reasoner: Reasoner,
    arguments: ArgumentSearch,
}

impl InnerSearch {
    /// Adds what all chains of a level remove, that of the shortest first.
    fn apply(
        &mut self,
        outer: Stalled<'_>,
        level: &Level,
        meter: &mut Meter,
    ) -> Result<(), Halted> {
        let Self { position, cases, reasoner, arguments } = self;
        let graph = outer.graph;
        position.set_after(outer.implications, outer.tallies);
        cases.plan(graph, position, level, outer.changed);
        if cases.implications.len() < cases.assumptions.len() {
            cases.implications.resize_with(cases.assumptions.len(), Implications::default);
        }
        for (&assumption, implications) in cases.assumptions.iter().zip(&mut cases.implications) {
            reasoner.follow(graph, position, level, assumption, implications, meter)?;
        }
        let evidence = Evidence { graph, position, cases };
        let mut groups = Vec::new();
        let mut removed = Vec::new();
        for argument in arguments.run(evidence, level, Wanted::UpTo(usize::MAX), meter)? {
            let node = argument.conclusion.node();
            removed.clear();
            if argument.conclusion.is_true() {
                removed.extend(
                    graph.members(graph.cell_of(node)).iter().filter(|&&other| other != node),
                );
            } else {
                removed.push(node);
            }
            if removed.iter().any(|&node| outer.implications.is_left(node)) {
                let signature = summarise(evidence, argument, &mut arguments.tracer, &mut groups);
                let source = Source {
                    technique: level.score.technique,
                    nodes: argument.nodes as u32,
                    signature,
                };
                outer.implications.add_find(graph, source, &groups, &removed);
            }
        }
        Ok(())
    }
}

/// Puts into `groups` those whose losses an argument rests on, and returns a hash of its nodes.
fn summarise(
    evidence: Evidence<'_>,
    argument: Argument,
    tracer: &mut Tracer,
    groups: &mut Vec<u32>,
) -> u64 {
    groups.clear();
    if let ArgumentKind::Split(group) = argument.kind {
        groups.push(group);
    }
    let mut signature = FixedState::default().hash_one(!argument.conclusion.index());
    for (implications, end) in evidence.branches(argument.kind, argument.conclusion) {
        for &number in tracer.trace(evidence.graph, implications, end) {
            let fact = &implications.facts[number as usize];
            groups.extend_from_slice(implications.groups_of(&fact.cause));
            // A sum, so that a chain has one hash wherever it is split.
            signature = signature.wrapping_add(FixedState::default().hash_one(fact.literal.node()));
        }
    }
    signature
}
