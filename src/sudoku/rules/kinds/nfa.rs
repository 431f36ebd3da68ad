//! An automaton that the user gives.

use super::{AddResult, require, unrolled, words_left};
use crate::sudoku::constraints::{Constraint, Layout};
use crate::sudoku::grid::digits;
use crate::sudoku::rules::Nfa;
use crate::sudoku::rules::nfa::States;

/// Each of the `breaks` is a number of cells, after which one segment ends and another starts.
pub(super) fn add(cells: &[u16], nfa: &Nfa, breaks: &[u16], layout: &mut Layout) -> AddResult {
    let break_symbol = layout.value_count as u8;
    let reads_breaks = breaks.is_empty() || nfa.highest_symbol() >= Some(break_symbol);
    require(reads_breaks, "a move for the break between its segments")?;
    let is_within = |&place: &u16| usize::from(place) <= cells.len();
    require(
        breaks.is_sorted() && breaks.iter().all(is_within),
        "breaks in ascending order, among its cells",
    )?;

    let after_breaks = |mut states: States, cells_read: usize| {
        for _ in breaks.iter().filter(|&&place| usize::from(place) == cells_read) {
            states = targets(nfa, &states, break_symbol);
        }
        states
    };
    let least = layout.geometry.least();
    let step = |states: &States, position: usize, value: i32| {
        let next = after_breaks(targets(nfa, states, (value - least) as u8), position + 1);
        next.into_iter().map(|state| States::from_slice(&[state]))
    };
    let accepts = |states: &States| states.iter().any(|&state| nfa.is_accepting(state));
    let mut automaton = unrolled(cells, after_breaks(nfa.starts(), 0), step, accepts, layout)?;
    if !automaton.is_deterministic() {
        // The deterministic form may be far smaller, or far larger. The attempt costs no more than a few of this one.
        let candidates = vec![digits::all(layout.value_count); layout.cell_count];
        let room = words_left(layout)?.min(layout.value_count * automaton.edges());
        if let Ok(deterministic) = automaton.within(&candidates, room)
            && deterministic.edges() <= automaton.edges()
        {
            automaton = deterministic;
        }
    }
    layout.add(Constraint::Automaton(automaton));
    Ok(())
}

/// The states to which a symbol leads from any of these.
fn targets(nfa: &Nfa, states: &States, symbol: u8) -> States {
    let mut targets = States::new();
    for &state in states {
        let moves = nfa.moves(state).iter().filter(|&&(read, _)| read == symbol);
        targets.extend(moves.map(|&(_, target)| target));
    }
    targets.sort_unstable();
    targets.dedup();
    targets
}
