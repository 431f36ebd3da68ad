//! Full rank: the rows and columns, read from either end, as numbers that are compared with each other.

use super::nested::add_branches;
use super::{AddError, AddResult, require, unrolled};
use crate::sudoku::constraints::{Constraint, Layout, Rank};
use crate::sudoku::grid::{Cell, digits};
use crate::sudoku::rules::{Edge, Figure, RulesBuilder, Variant};

const EDGES: [fn(usize) -> Edge; 4] = [Edge::Top, Edge::Bottom, Edge::Left, Edge::Right];

/// The lines from each edge, which needs a Latin square.
fn lines_by_edge(layout: &Layout) -> Result<[Vec<Vec<u16>>; 4], AddError> {
    let side = layout.value_count;
    let geometry = &layout.geometry;
    let is_latin_square =
        layout.row_houses == side && layout.line_houses == 2 * side && !geometry.has_holes();
    require(is_latin_square && side > 1, "a square whose rows and columns hold every value")?;
    Ok(EDGES.map(|edge| (0..side).map(|line| layout.numbers(edge(line).cells(geometry))).collect()))
}

/// The first value of the line with this rank, as a code, and how many with that first value are smaller.
fn first_and_smaller(rank: u8) -> (u8, usize) {
    ((rank - 1) / 4 + 1, usize::from(rank - 1) % 4)
}

pub(super) fn add_rank(
    places: &[Cell],
    rank: u8,
    plan: &RulesBuilder,
    layout: &mut Layout,
) -> AddResult {
    let most = 4 * layout.value_count;
    require((1..=most).contains(&rank.into()), format_args!("a rank from 1 to {most}"))?;
    let line = layout.numbers(places.iter().copied());
    let mut rivals = lines_by_edge(layout)?.to_vec();
    rivals.retain(|lines| !lines.contains(&line));
    let (first, smaller) = first_and_smaller(rank);
    layout.allowed[usize::from(line[0])] &= digits::only(first);

    // Of two clues with one first value, the constraint does not know which is the other's smaller rival.
    for (kind, higher) in plan.figures() {
        if let Figure::Rank(other @ 1..) = *kind
            && other > rank
            && first_and_smaller(other).0 == first
            && higher.len() == line.len()
        {
            hint_smaller(&line, &layout.numbers(higher.iter().copied()), layout)?;
        }
    }
    let cells = layout.numbers(layout.geometry.grid_cells());
    let allows_ties = plan.has(Variant::AnyRankTies);
    let constraint = Rank { cells, line, rivals, first, smaller, allows_ties };
    layout.add(Constraint::Rank(Box::new(constraint)));
    Ok(())
}

/// Tells the search that one line is a smaller number than another.
fn hint_smaller(lower: &[u16], higher: &[u16], layout: &mut Layout) -> AddResult {
    #[derive(Clone, Copy, PartialEq, Eq, Hash)]
    enum State {
        Equal,
        /// The lower line has this value where the higher line is read next.
        Pending(i32),
        Smaller,
    }
    let different = lower.iter().zip(higher).skip(1).filter(|(low, high)| low != high);
    let cells = Vec::from_iter(different.flat_map(|(&low, &high)| [low, high]));
    if cells.is_empty() {
        return Ok(());
    }
    let step = |&state: &State, _, value: i32| match state {
        State::Equal => Some(State::Pending(value)),
        State::Pending(low) if low == value => Some(State::Equal),
        State::Pending(low) => (low < value).then_some(State::Smaller),
        State::Smaller => Some(State::Smaller),
    };
    let automaton = unrolled(&cells, State::Equal, step, |&state| state == State::Smaller, layout)?;
    layout.hint(Constraint::Automaton(automaton));
    Ok(())
}

/// No two lines are the same number.
pub(super) fn add_no_ties(layout: &mut Layout) -> AddResult {
    let [down, up, right, left] = lines_by_edge(layout)?;
    let unequal = layout.relation(|a, b| a != b);
    let differ_at = |(&first, &second): (&u16, &u16), inner: &mut Layout| {
        inner.relate([first, second], &unequal);
        Ok(())
    };
    // Two lines are equal just if their reversals are, so half of the pairs need no constraint.
    for (lines, others) in [(&down, &up), (&right, &left), (&down, &right), (&down, &left)] {
        for line in lines {
            for other in others {
                add_branches(line.iter().zip(other), differ_at, layout)?;
            }
        }
    }
    Ok(())
}
