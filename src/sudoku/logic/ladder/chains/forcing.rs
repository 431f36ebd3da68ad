//! Chains with several branches: contradictions, and cases that all lead to one conclusion.
//!
//! These are the slowest techniques, since they work out the implications of every candidate.

use std::ops::ControlFlow;

use super::arguments::{Argument, ArgumentKind, ArgumentSearch, Cases, Evidence, Wanted};
use super::graph::{Graph, Literal};
use super::implications::{Implications, Position, Tracer};
use super::level::Level;
use super::proof::{Proof, cells_and_premises};
use super::reasoner::Reasoner;
use crate::runtime::{Finished, Halted, MIB, Meter, Order, Settings, Stop, TaskQueue};
use crate::sudoku::logic::ladder::names::Names;
use crate::sudoku::logic::ladder::step::{Effect, Group, Step};
use crate::sudoku::logic::rating::Rating;
use crate::sudoku::logic::technique::Technique;

/// From this rating on, all steps are taken at once that do not raise it. Each search takes long there.
const LEAST_FOR_SEVERAL: Rating = Rating::new(90);
/// The assumptions of a nested level are shared among threads in tasks of this many.
const ASSUMPTIONS_PER_TASK: usize = 32;
/// Roughly what a thread holds for the inner chains of a 9×9.
const TASK_BYTES: usize = 16 * MIB;

/// The easiest step of a level, and perhaps others that rate no higher than it or than `rating_so_far`.
pub(crate) fn find(
    graph: &Graph<'_>,
    level: &Level,
    rating_so_far: Rating,
    settings: &Settings,
    meter: &mut Meter,
) -> Result<Vec<Step>, Halted> {
    let position = &Position::of(graph);
    let mut cases = Cases::default();
    cases.plan(graph, position, level, &[]);
    cases.implications = follow_all(graph, position, level, &cases.assumptions, settings, meter)?;

    let base = level.score.rating;
    let wanted = if base.max(rating_so_far) >= LEAST_FOR_SEVERAL && level.is_dynamic {
        Wanted::UpTo(base.longest_chain_within(rating_so_far))
    } else {
        Wanted::Shortest
    };
    let evidence = Evidence { graph, position, cases: &cases };
    let mut search = ArgumentSearch::default();
    let arguments = search.run(evidence, level, wanted, meter)?;
    Ok(arguments
        .into_iter()
        .map(|argument| step(evidence, level, argument, &mut search.tracer))
        .collect())
}

fn follow_all(
    graph: &Graph<'_>,
    position: &Position,
    level: &Level,
    assumptions: &[Literal],
    settings: &Settings,
    meter: &mut Meter,
) -> Result<Vec<Implications>, Halted> {
    let follow = |assumptions: &&[Literal], meter: &mut Meter| {
        let mut reasoner = Reasoner::default();
        let mut found = Vec::with_capacity(assumptions.len());
        let mut bytes = 0;
        for &assumption in *assumptions {
            let mut implications = Implications::default();
            implications.facts.reserve(32);
            let followed =
                reasoner.follow(graph, position, level, assumption, &mut implications, meter);
            if followed.is_err() {
                break;
            }
            bytes += implications.bytes();
            if bytes > settings.ceiling() {
                meter.halt(Stop::Memory);
                break;
            }
            found.push(implications);
        }
        Finished::wholly(found)
    };
    let task_length =
        if level.is_nested() { ASSUMPTIONS_PER_TASK } else { assumptions.len().max(1) };
    let mut all = Vec::new();
    let mut queue = TaskQueue::new(assumptions.chunks(task_length), Order::OfTasks);
    queue.run(settings, TASK_BYTES, meter, follow, |found, _, _| {
        all.extend(found);
        ControlFlow::Continue(())
    });
    if all.len() == assumptions.len() { Ok(all) } else { Err(Halted) }
}

fn step(evidence: Evidence<'_>, level: &Level, argument: Argument, tracer: &mut Tracer) -> Step {
    let graph = evidence.graph;
    let Argument { nodes, kind, conclusion, .. } = argument;
    let mark = graph.mark(conclusion.node());
    let is_true = conclusion.is_true();
    let split = match kind {
        ArgumentKind::Split(group) => Some(graph.groups[group as usize]),
        ArgumentKind::TrueOrFalse(_) | ArgumentKind::Contradiction => None,
    };
    let mut score = level.score.for_chain_of(nodes);
    if !level.is_dynamic && matches!(split, Some(Group::Cell(_))) {
        score.technique = Technique::CellForcingChains;
    }
    let branches = evidence.branches(kind, conclusion).into_iter();
    let proofs = Vec::from_iter(branches.map(|branch| Proof::new(graph, branch, tracer)));
    let (cells, premises) = cells_and_premises(&proofs, split);
    let describe = move |names: &Names<'_>| {
        let conclusion = names.statement(mark, is_true);
        let summary = match (kind, split) {
            (ArgumentKind::Contradiction, _) => {
                format!("{} leads to a contradiction", names.statement(mark, !is_true))
            }
            (_, None) => format!("both cases lead to {conclusion}"),
            (_, Some(Group::Cell(cell))) => {
                format!("each candidate of {} leads to {conclusion}", names.cell(cell))
            }
            (_, Some(Group::Places { house, digit })) => {
                format!(
                    "each place of {} in {} leads to {conclusion}",
                    names.digit(digit),
                    names.house(house)
                )
            }
        };
        let numbered = (1..)
            .zip(&proofs)
            .map(|(number, proof)| format!("({number}) {}", proof.describe(names)));
        format!("{summary}: {}", Vec::from_iter(numbered).join("; "))
    };
    let effect = if is_true { Effect::Place(mark) } else { Effect::Remove(vec![mark]) };
    Step::new(score, effect, cells, premises, describe)
}
