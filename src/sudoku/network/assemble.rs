//! Makes the propagators of a layout, in the order in which they are run.

use super::any_of::Frame;
use super::arcs::Arcs;
use super::cell_set::CellSet;
use super::distinct::{Distinct, Scope, Values};
use super::paths::PackedAutomaton;
use super::propagator::Propagator;
use super::rank::RankPropagator;
use super::runs::RunsPropagator;
use super::sum::SumPropagator;
use super::tally::TallyPropagator;
use super::{implied, merged};
use crate::sudoku::constraints::{
    AnyOf, Branch, Choice, Constraint, Constraints, Layout, Pair, Partition, Relation, Sum,
};
use crate::sudoku::grid::digits::{self, Digits};

/// A sum with more sets of values than this is propagated by its bounds, which is cheaper.
const MOST_SETS: usize = 64;

pub(super) fn propagators(layout: &Layout) -> Vec<Propagator> {
    let Constraints { groups, choices, apart, others: _ } = &layout.constraints;
    let assembler = Assembler { layout, scope: Scope::AnyCell, first_frame: 0 };
    let not_consecutive = Relation::new(layout.value_count, |a, b| (a - b).abs() > 1);
    let pairs = apart.iter().map(|&cells| Pair { cells, relation: not_consecutive.clone() });

    let mut all = Vec::new();
    for house in &layout.houses {
        all.push(assembler.distinct(house, Values::Every));
    }
    let mut sums =
        assembler.add(groups, choices, pairs.collect(), &mut layout.propagated(), &mut all);
    all.extend(implied::leftovers(layout).into_iter().map(Propagator::SameValues));

    all.extend(layout.same_values.iter().cloned().map(Propagator::SameValues));

    let mut known = Vec::from_iter(choices.iter().filter_map(sum_of));
    known.extend_from_slice(&sums);
    let merged = merged::sums(&sums, layout);
    sums.extend(implied::sums(&known, layout));
    sums.extend(merged);
    assembler.add_sums(&sums, &mut all);

    // The frames of the disjunctions lie past the scratch space that the other propagators share.
    let mut shared_scratch = 0;
    for propagator in &mut all {
        if propagator.frame_mut().is_none() {
            shared_scratch = shared_scratch.max(propagator.scratch(layout.value_count));
        }
    }
    for frame in all.iter_mut().filter_map(Propagator::frame_mut) {
        frame.start += shared_scratch;
    }
    all
}

/// Makes the propagators of the whole puzzle, or of one branch of a disjunction.
#[derive(Clone, Copy)]
struct Assembler<'a> {
    layout: &'a Layout,
    scope: Scope,
    /// Where the frame of a disjunction starts, after those of the disjunctions around it.
    first_frame: usize,
}

impl Assembler<'_> {
    /// Adds the propagators of all but the sums, which it returns.
    fn add(
        self,
        groups: &[Vec<u16>],
        choices: &[Choice],
        mut pairs: Vec<Pair>,
        others: &mut dyn Iterator<Item = &Constraint>,
        all: &mut Vec<Propagator>,
    ) -> Vec<Sum> {
        let layout = self.layout;
        let mut sums = Vec::new();
        let mut later = Vec::new();
        for constraint in others {
            match constraint.clone() {
                Constraint::Pair(pair) => pairs.push(pair),
                Constraint::Sum(sum) => sums.push(sum),
                Constraint::Table(table) => later.push(Propagator::Table(table)),
                Constraint::Tally(tally) => {
                    later.push(Propagator::Tally(TallyPropagator::new(tally, self.scope, layout)));
                }
                Constraint::Stretches(line) => later.push(Propagator::Stretches(line)),
                Constraint::Automaton(automaton) => {
                    later.push(Propagator::Automaton(PackedAutomaton::new(&automaton)));
                }
                Constraint::AnyOf(any_of) => self.add_disjunction(&any_of, &mut later),
                Constraint::Rank(rank) => {
                    later.push(Propagator::Rank(Box::new(RankPropagator::new(&rank, layout))));
                }
                Constraint::Connected(area) => later.push(Propagator::Connected(area)),
                Constraint::Partition(partition) => add_partition(&partition, &mut later),
                Constraint::Runs(runs) => {
                    later.push(Propagator::Runs(RunsPropagator::new(runs, layout.value_count)));
                }
                Constraint::Variety(variety) => later.push(Propagator::Variety(variety)),
            }
        }
        for group in groups {
            all.push(self.distinct(group, Values::Any));
        }
        all.extend(Arcs::all(&pairs, layout).into_iter().map(Propagator::Arcs));
        for choice in choices {
            all.push(self.distinct(&choice.cells, Values::OneOf(choice.sets.clone())));
        }
        all.extend(later);
        sums
    }

    fn add_disjunction(self, AnyOf { cells, branches }: &AnyOf, all: &mut Vec<Propagator>) {
        let frame = Frame { cells: cells.clone(), start: self.first_frame };
        let within = Self { scope: Scope::OwnCells, first_frame: frame.end(), ..self };
        all.push(Propagator::EnterDisjunction(frame.clone()));
        for Branch { allowed, groups, choices, others: _, propagated } in branches {
            if !allowed.is_empty() {
                all.push(Propagator::Restrict(allowed.clone()));
            }
            let sums = within.add(groups, choices, Vec::new(), &mut propagated.iter(), all);
            if !sums.is_empty() {
                within.add_sums(&sums, all);
            }
            all.push(Propagator::EndBranch(frame.clone()));
        }
        all.push(Propagator::LeaveDisjunction(frame));
    }

    fn add_sums(self, sums: &[Sum], all: &mut Vec<Propagator>) {
        let layout = self.layout;
        let mut by_bounds = Vec::new();
        for sum in sums {
            let propagator = SumPropagator::new(sum, layout);
            match few_sets(&propagator, sum, layout.value_count) {
                Some(sets) => all.push(self.distinct(&sum.cells, Values::OneOf(sets))),
                None => by_bounds.push(Propagator::Sum(propagator)),
            }
        }
        let summed = CellSet::of(by_bounds.iter().flat_map(Propagator::cells).copied(), layout);
        all.push(Propagator::Mirror(summed.cells().collect()));
        all.extend(by_bounds);
        all.push(Propagator::Unmirror(summed.cells().collect()));
    }

    fn distinct(self, cells: &[u16], values: Values) -> Propagator {
        Propagator::Distinct(Distinct::new(cells, values, self.scope, self.layout))
    }
}

fn add_partition(partition: &Partition, all: &mut Vec<Propagator>) {
    all.push(Propagator::Partition(partition.clone()));
    let labels = partition.labels();
    for (position, neighbours) in partition.neighbours.iter().enumerate() {
        let mut cells = vec![labels[position], partition.grid()[position]];
        cells.extend(neighbours.map(|neighbour| labels[usize::from(neighbour)]));
        all.push(Propagator::HasLabel(cells));
    }
}

/// The sets of values that make a sum, if it is a cage with at most `MOST_SETS` of them.
fn few_sets(propagator: &SumPropagator, sum: &Sum, value_count: usize) -> Option<Vec<Digits>> {
    let total = propagator.cage_sum(sum)?;
    let sets = digits::with_sum(value_count, sum.cells.len(), total, MOST_SETS);
    (sets.len() <= MOST_SETS).then_some(sets)
}

/// The equation that a choice implies, if all its sets have one sum.
pub(super) fn sum_of(Choice { cells, sets }: &Choice) -> Option<Sum> {
    let total = digits::total(*sets.first()?);
    if sets.iter().any(|&set| digits::total(set) != total) {
        return None;
    }
    Some(Sum::new(cells.iter().map(|&cell| (cell, 1)), total as i32))
}
