//! Finds the candidates that lie on some path through an automaton.

use smallvec::{SmallVec, smallvec};

use crate::sudoku::constraints::{Automaton, Choice, TooLarge};
use crate::sudoku::grid::digits::{self, Digits};
use crate::sudoku::logic::ladder::tables::Tables;

/// An automaton may grow to this many edges so as to know which of its cells must differ.
const MOST_REFINED_EDGES: usize = 30_000;

/// An edge of an automaton, with the states of all layers in one numbering.
#[derive(Clone, Copy)]
struct Edge {
    from: u32,
    to: u32,
    values: Digits,
}

pub(super) struct Filter {
    /// For each cell that is read: its position among the cells of the clue, and its edges.
    layers: Vec<(usize, Vec<Edge>)>,
    states: usize,
}

impl Filter {
    /// `cells` are those of the clue, ascending, and `candidates` are for all cells of the board.
    pub fn new(
        automaton: &Automaton,
        cells: &[usize],
        candidates: &[Digits],
        tables: &Tables,
    ) -> Self {
        let refined = refined(automaton, candidates, tables);
        Self::unrefined(refined.as_ref().unwrap_or(automaton), cells)
    }

    pub fn of_choice(
        choice: &Choice,
        cells: &[usize],
        candidates: &[Digits],
        room: usize,
    ) -> Result<Self, TooLarge> {
        // Each step looks at all sets, so many sets leave room for fewer steps.
        let room = room.min(1000 * room / choice.sets.len().max(1));
        let automaton = choice.automaton(candidates, room)?;
        Ok(Self::unrefined(&automaton, cells))
    }

    fn unrefined(automaton: &Automaton, cells: &[usize]) -> Self {
        let mut layers = Vec::new();
        let mut first_before = 0;
        let mut states = 1;
        for (&cell, layer) in automaton.cells.iter().zip(automaton.layers()) {
            let position =
                cells.binary_search(&cell.into()).expect("the clue has all cells of its parts");
            let first_after = states;
            let mut edges = Vec::with_capacity(layer.len());
            for edge in layer {
                let to = first_after + edge.to;
                edges.push(Edge { from: first_before + edge.from, to, values: edge.values });
                states = states.max(to + 1);
            }
            layers.push((position, edges));
            first_before = first_after;
        }
        Self { layers, states: states as usize }
    }

    pub fn edges(&self) -> usize {
        self.layers.iter().map(|(_, edges)| edges.len()).sum()
    }

    /// Keeps, of the candidates of the clue's cells, those that are on a path. Without a path, a cell has none left.
    pub fn narrow(&self, candidates: &mut [Digits]) {
        let mut is_reached: SmallVec<[bool; 256]> = smallvec![false; self.states];
        let mut leads_to_the_end = is_reached.clone();
        let is_reached = &mut is_reached[..];
        let leads_to_the_end = &mut leads_to_the_end[..];
        is_reached[0] = true;
        for (position, edges) in &self.layers {
            let values = candidates[*position];
            for edge in edges {
                is_reached[edge.to as usize] |=
                    is_reached[edge.from as usize] & (edge.values & values != 0);
            }
        }
        leads_to_the_end[self.states - 1] = true;
        for (position, edges) in self.layers.iter().rev() {
            let values = candidates[*position];
            let mut on_a_path = 0;
            for edge in edges {
                let is_open = is_reached[edge.from as usize] & leads_to_the_end[edge.to as usize];
                let taken = if is_open { edge.values & values } else { 0 };
                leads_to_the_end[edge.from as usize] |= taken != 0;
                on_a_path |= taken;
            }
            candidates[*position] = on_a_path;
        }
    }
}

/// The automaton without the paths on which cells that see each other are equal, or one cell has two values.
fn refined(
    automaton: &Automaton,
    candidates: &[Digits],
    tables: &Tables,
) -> Result<Automaton, TooLarge> {
    let cells = Vec::from_iter(automaton.cells.iter().map(|&cell| usize::from(cell)));
    let layers = Vec::from_iter(automaton.layers());
    // A state is one of the automaton, and what each of the later cells may still hold.
    let start = (0, SmallVec::<[Digits; 9]>::from_iter(cells.iter().map(|&cell| candidates[cell])));
    let step = |(state, allowed): &(u32, SmallVec<[Digits; 9]>), position: usize, code: i32| {
        let value = digits::only(code as u8);
        let mut later = SmallVec::<[Digits; 9]>::from_slice(&allowed[1..]);
        for (values, &cell) in later.iter_mut().zip(&cells[position + 1..]) {
            if cell == cells[position] {
                *values &= value;
            } else if tables.sees(cell, cells[position]) {
                *values &= !value;
            }
        }
        let is_possible = allowed[0] & value != 0 && !later.contains(&0);
        let edges = layers[position];
        let state = *state;
        let leaving = edges[edges.partition_point(|edge| edge.from < state)..].iter();
        let leaving = leaving.take_while(move |edge| is_possible && edge.from == state);
        leaving
            .filter(move |edge| edge.values & value != 0)
            .map(move |edge| (edge.to, later.clone()))
    };
    Automaton::with_choices((&automaton.cells, candidates, MOST_REFINED_EDGES), start, step, |_| {
        true
    })
}
