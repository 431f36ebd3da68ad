//! The part of the matrix for constraints that are automata.
//!
//! Each cell has a secondary item whose colour is its value, and each place between two layers has
//! one whose colour is the state there. A layer is a primary item, with an option for each *step*:
//! a state, a value and the next state. A solution has just one path, and so just one cover.

use crate::cover::model::{Matrix, PLAIN};
use crate::runtime::{Halt, Meter, SearchError};
use crate::sudoku::constraints::{Automaton, Constraint, Tally, TooLarge};
use crate::sudoku::grid::digits::{self, Digits};

/// With more options than this, no engine would get anywhere in the usual memory.
const MOST_STEPS: usize = 2_000_000;
/// A step is unfolded here, and later written as an option of four entries.
const WORK_PER_STEP: usize = 60;

pub(super) struct Automata(Vec<Automaton>);

impl Automata {
    pub fn new(
        constraints: &[Constraint],
        cells: &[Digits],
        meter: &mut Meter,
    ) -> Result<Self, Halt> {
        let mut all = Vec::new();
        let mut size = 0;
        for constraint in constraints {
            let refusal = |more| SearchError::TooLarge { options: size + more, limit: MOST_STEPS };
            let own = constraint
                .automata(cells, MOST_STEPS - size)
                .map_err(|TooLarge(more)| refusal(more))?;
            let edges = own.iter().flat_map(Automaton::layers).flatten();
            let steps = edges.map(|edge| edge.values.count_ones() as usize).sum();
            if size + steps > MOST_STEPS {
                return Err(refusal(steps).into());
            }
            meter.busy(WORK_PER_STEP * steps)?;
            size += steps;
            all.extend(own);
        }
        Ok(Self(all))
    }

    /// How many primary items they have.
    pub fn layers(&self) -> usize {
        self.0.iter().map(|own| own.cells.len()).sum()
    }

    /// How many secondary items they have beside those of the cells.
    pub fn joints(&self) -> usize {
        self.layers() - self.0.len()
    }

    /// Adds their options, given the first item for a layer, for a cell's value and for a state.
    pub fn write(&self, [mut layer, first_cell, mut joint]: [u32; 3], matrix: &mut Matrix) {
        for automaton in &self.0 {
            let last = automaton.cells.len() - 1;
            for (position, (edges, &cell)) in automaton.layers().zip(&automaton.cells).enumerate() {
                for (edge, value) in edges
                    .iter()
                    .flat_map(|edge| digits::values(edge.values).map(move |value| (edge, value)))
                {
                    matrix.push(layer, PLAIN);
                    matrix.push(first_cell + u32::from(cell), value.into());
                    if position > 0 {
                        matrix.push(joint - 1, edge.from + 1);
                    }
                    if position < last {
                        matrix.push(joint, edge.to + 1);
                    }
                    matrix.end_option(0);
                }
                layer += 1;
                joint += u32::from(position < last);
            }
        }
    }
}

/// About how many layers and steps these constraints come to on an empty grid.
pub(super) fn likely_size(constraints: &[Constraint], side: usize) -> (usize, usize) {
    let size = |constraint: &Constraint| {
        let cells = constraint.cells().len();
        let (layers, states) = match constraint {
            Constraint::Pair(_) => (2, side / 2 + 1),
            Constraint::Sum(sum) => (
                cells,
                side * sum.factors.iter().map(|own| own.unsigned_abs() as usize).sum::<usize>() / 4,
            ),
            Constraint::Table(table) => (cells, table.rows().len()),
            Constraint::Tally(tally) => (
                cells * tally.counts.iter().filter(|&&own| own != Tally::ANY).count(),
                cells.min(side) / 2,
            ),
            Constraint::Stretches(line) => (cells, line.sum as usize * line.starts().len()),
            Constraint::Automaton(own) => (cells, own.edges() / cells / 2),
        };
        (layers, layers * side * states.max(1))
    };
    let (layers, steps) = constraints
        .iter()
        .map(size)
        .fold((0, 0), |all, own| (all.0 + own.0, MOST_STEPS.min(all.1 + own.1)));
    (layers, steps)
}
