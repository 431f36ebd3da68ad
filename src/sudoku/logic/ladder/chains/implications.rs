//! All that follows from one assumption, with the cause of each fact.
//!
//! The search is breadth first, so that the proofs that are read back from the causes are short. A fact
//! keeps its first cause.

use std::ops::Range;

use super::graph::{Graph, Links, Literal};
use crate::sudoku::logic::technique::Technique;

/// In place of the number of a fact: the literal is not known.
const UNKNOWN: u32 = u32::MAX;
/// In place of the number of a fact: the node was false before the assumption.
const ABSENT: u32 = u32::MAX - 1;

/// How many nodes a group has left, and the sum of their numbers. The sum tells the last one without a search.
#[derive(Clone, Copy)]
pub(super) struct Tally(u32);

impl Tally {
    const ONE: u32 = 1 << 24;

    #[inline]
    pub fn count(self) -> usize {
        (self.0 / Self::ONE) as usize
    }

    #[inline]
    fn without(self, node: u32) -> Self {
        Self(self.0 - Self::ONE - node)
    }

    #[inline]
    fn sole(self) -> Option<u32> {
        (self.count() == 1).then_some(self.0 % Self::ONE)
    }

    /// The other node, if the group is a strong link. It must have `node`.
    #[inline]
    pub fn partner(self, node: u32) -> Option<u32> {
        self.without(node).sole()
    }
}

/// The nodes that are left when an assumption is made: all of the graph, or those that an outer assumption leaves.
#[derive(Default)]
pub(super) struct Position {
    /// For each group.
    pub tallies: Vec<Tally>,
    /// For each literal, [`ABSENT`] or [`UNKNOWN`].
    numbers: Vec<u32>,
}

impl Position {
    pub fn of(graph: &Graph<'_>) -> Self {
        let tally = |group| Tally(graph.members(group).iter().map(|node| Tally::ONE + node).sum());
        Self {
            tallies: (0..graph.groups.len() as u32).map(tally).collect(),
            numbers: vec![UNKNOWN; 2 * graph.marks.len()],
        }
    }

    /// Becomes the position that some implications leave, all of which have been followed to these tallies.
    pub fn set_after(&mut self, implications: &Implications, tallies: &[Tally]) {
        self.tallies.clear();
        self.tallies.extend_from_slice(tallies);
        self.numbers.clear();
        for &[if_false, _] in implications.numbers.as_chunks().0 {
            self.numbers.extend([if if_false == UNKNOWN { UNKNOWN } else { ABSENT }, UNKNOWN]);
        }
    }

    #[inline]
    pub fn has(&self, node: u32) -> bool {
        self.numbers[Literal::negative(node).index()] == UNKNOWN
    }

    #[inline]
    pub fn count(&self, group: u32) -> usize {
        self.tallies[group as usize].count()
    }

    /// The nodes that a group has left.
    #[inline]
    pub fn members(&self, graph: &Graph<'_>, group: u32) -> impl Iterator<Item = u32> + Clone {
        graph.members(group).iter().copied().filter(|&node| self.has(node))
    }
}

/// Why a fact holds.
#[derive(Clone, Copy)]
pub(super) enum Cause {
    Assumed,
    /// It conflicts with the true fact that has this number.
    ExcludedBy(u32),
    /// It is the last node of this group.
    LastIn(u32),
    /// The find with this number removes it.
    Found(u32),
}

/// A literal that is known to hold.
#[derive(Clone, Copy)]
pub(super) struct Fact {
    pub literal: Literal,
    pub cause: Cause,
    /// The number of facts on one path from the assumption to this fact, both included.
    pub depth: u32,
}

/// What has removed nodes where nothing followed by single links: a pattern, a clue or an inner chain.
#[derive(Clone, Copy)]
pub(super) struct Source {
    pub technique: Technique,
    /// The nodes that it adds to the length of a chain. Only an inner chain has any.
    pub nodes: u32,
    /// Tells inner chains apart, since one that is used again counts once.
    pub signature: u64,
}

impl Source {
    pub fn pattern(technique: Technique) -> Self {
        Self { technique, nodes: 0, signature: 0 }
    }
}

/// One use of a [`Source`]. Its premises are the nodes that its groups had lost by then.
pub(super) struct Find {
    pub source: Source,
    /// A range of `Implications::groups_of_finds`.
    groups: Range<usize>,
    /// The number of facts that it could use.
    known_facts: u32,
}

#[derive(Default)]
pub(super) struct Implications {
    /// In the order of their discovery. The *number* of a fact is its index here.
    pub facts: Vec<Fact>,
    /// For each literal, the number of its fact.
    numbers: Vec<u32>,
    pub finds: Vec<Find>,
    groups_of_finds: Vec<u32>,
    /// The facts before this one have been followed up.
    followed: usize,
    /// The first node that was shown both true and false.
    pub contradiction: Option<u32>,
}

impl Implications {
    /// Forgets all, and assumes a literal.
    #[inline]
    pub fn start(
        &mut self,
        graph: &Graph<'_>,
        position: &Position,
        links: Links,
        assumption: Literal,
    ) {
        self.facts.clear();
        self.numbers.clone_from(&position.numbers);
        self.finds.clear();
        self.groups_of_finds.clear();
        self.followed = 0;
        self.contradiction = None;
        self.add(assumption, Cause::Assumed, 1);
        if assumption.is_true() {
            self.follow_true(graph, links, 0);
        }
    }

    /// Follows the facts by the strong links that there were before the assumption.
    pub fn follow_plainly(&mut self, graph: &Graph<'_>, links: Links, tallies: &[Tally]) {
        while let Some(fact) = self.next_false_fact() {
            let first_new = self.facts.len();
            for &group in graph.groups_of(fact.literal.node(), links) {
                if let Some(last) = tallies[group as usize].partner(fact.literal.node()) {
                    self.add(Literal::positive(last), Cause::LastIn(group), fact.depth + 1);
                }
            }
            for number in first_new..self.facts.len() {
                self.follow_true(graph, links, number);
            }
        }
    }

    /// Follows the facts up to a contradiction. Each false node leaves the tallies, and so may make new links.
    pub fn follow_dynamically(&mut self, graph: &Graph<'_>, links: Links, tallies: &mut [Tally]) {
        while self.contradiction.is_none()
            && let Some(fact) = self.next_false_fact()
        {
            let first_new = self.facts.len();
            for &group in graph.groups_of(fact.literal.node(), links) {
                let tally = &mut tallies[group as usize];
                *tally = tally.without(fact.literal.node());
                if let Some(last) = tally.sole() {
                    self.add(Literal::positive(last), Cause::LastIn(group), fact.depth + 1);
                }
            }
            for number in first_new..self.facts.len() {
                if self.contradiction.is_none() {
                    self.follow_true(graph, links, number);
                }
            }
        }
    }

    /// True facts need no queue, since each is followed at once.
    #[inline]
    fn next_false_fact(&mut self) -> Option<Fact> {
        while let Some(&fact) = self.facts.get(self.followed) {
            self.followed += 1;
            if !fact.literal.is_true() {
                return Some(fact);
            }
        }
        None
    }

    #[inline]
    fn follow_true(&mut self, graph: &Graph<'_>, links: Links, number: usize) {
        let Fact { literal, depth, .. } = self.facts[number];
        for &rival in graph.rivals(literal.node(), links) {
            self.add(Literal::negative(rival), Cause::ExcludedBy(number as u32), depth + 1);
        }
    }

    /// Records a fact, unless it is known already.
    #[inline(always)]
    fn add(&mut self, literal: Literal, cause: Cause, depth: u32) {
        if self.numbers[literal.index()] != UNKNOWN {
            return;
        }
        self.numbers[literal.index()] = self.facts.len() as u32;
        self.facts.push(Fact { literal, cause, depth });
        if self.numbers[literal.negated().index()] != UNKNOWN && self.contradiction.is_none() {
            self.contradiction = Some(literal.node());
        }
    }

    /// Records that some nodes are false because of what these groups have lost. It may use only the facts that
    /// have been followed.
    pub fn add_find(&mut self, graph: &Graph<'_>, source: Source, groups: &[u32], removed: &[u32]) {
        if !removed.iter().any(|&node| self.is_left(node)) {
            return;
        }
        let first_group = self.groups_of_finds.len();
        self.groups_of_finds.extend_from_slice(groups);
        let groups = first_group..self.groups_of_finds.len();
        let cause = Cause::Found(self.finds.len() as u32);
        self.finds.push(Find { source, groups, known_facts: self.followed as u32 });
        let mut depth = 0;
        self.for_each_premise(graph, cause, None, |premise| {
            depth = depth.max(self.facts[premise as usize].depth);
        });
        for &node in removed {
            self.add(Literal::negative(node), cause, depth + 1);
        }
    }

    /// Whether a node is not known to be false.
    #[inline]
    pub fn is_left(&self, node: u32) -> bool {
        self.numbers[Literal::negative(node).index()] == UNKNOWN
    }

    /// Whether a node is left once the facts that have been followed are taken into account, and no others.
    #[inline]
    pub fn is_in_tallies(&self, node: u32) -> bool {
        let number = self.numbers[Literal::negative(node).index()];
        number != ABSENT && number as usize >= self.followed
    }

    /// The number of a literal's fact, if it follows from the assumption.
    #[inline]
    pub fn number(&self, literal: Literal) -> Option<u32> {
        Some(self.numbers[literal.index()]).filter(|&number| number < ABSENT)
    }

    /// The groups whose losses a cause rests on.
    #[inline]
    pub fn groups_of<'c>(&'c self, cause: &'c Cause) -> &'c [u32] {
        match cause {
            Cause::Assumed | Cause::ExcludedBy(_) => &[],
            Cause::LastIn(group) => std::slice::from_ref(group),
            Cause::Found(find) => &self.groups_of_finds[self.finds[*find as usize].groups.clone()],
        }
    }

    /// Visits the numbers of the facts that a cause rests on directly. `node` is what it makes true, if anything.
    #[inline]
    pub fn for_each_premise(
        &self,
        graph: &Graph<'_>,
        cause: Cause,
        node: Option<u32>,
        mut visit: impl FnMut(u32),
    ) {
        let known_facts = match cause {
            Cause::Assumed => return,
            Cause::ExcludedBy(rival) => return visit(rival),
            Cause::LastIn(_) => ABSENT,
            Cause::Found(find) => self.finds[find as usize].known_facts,
        };
        for &group in self.groups_of(&cause) {
            for &member in graph.members(group) {
                let number = self.numbers[Literal::negative(member).index()];
                if number < known_facts && Some(member) != node {
                    visit(number);
                }
            }
        }
    }

    /// Roughly the bytes that it holds.
    pub fn bytes(&self) -> usize {
        2 * size_of_val(&self.facts[..])
            + size_of_val(&self.numbers[..])
            + 2 * size_of_val(&self.groups_of_finds[..])
    }
}

/// Finds the facts that one fact rests on. It keeps its tables from one use to the next.
#[derive(Default)]
pub(super) struct Tracer {
    /// For each number of a fact, the last use that met it.
    last_met: Vec<u64>,
    uses: u64,
    needed: Vec<u32>,
}

impl Tracer {
    /// The number of a fact and those of all its ancestors, each once.
    pub fn trace(&mut self, graph: &Graph<'_>, implications: &Implications, number: u32) -> &[u32] {
        let Self { last_met, uses, needed } = self;
        last_met.resize(2 * graph.marks.len(), 0);
        *uses += 1;
        needed.clear();
        needed.push(number);
        let mut next = 0;
        while let Some(&number) = needed.get(next) {
            let Fact { literal, cause, .. } = implications.facts[number as usize];
            implications.for_each_premise(graph, cause, Some(literal.node()), |premise| {
                if last_met[premise as usize] != *uses {
                    last_met[premise as usize] = *uses;
                    needed.push(premise);
                }
            });
            next += 1;
        }
        needed
    }
}
