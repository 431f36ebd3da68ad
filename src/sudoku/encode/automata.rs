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
pub(super) const MOST_STEPS: usize = 2_000_000;
/// A step is unfolded here, and later written as an option of four entries.
const WORK_PER_STEP: usize = 60;

/// The automata of all the constraints of a puzzle.
pub(super) struct Automata(Vec<Automaton>);

/// Where each kind of item that the automata use begins in the matrix.
pub(super) struct FirstItems {
    /// The primary items, one for each layer.
    pub layer: u32,
    /// The secondary items whose colour is the value of a cell.
    pub cell_value: u32,
    /// The secondary items whose colour is the state at a *joint*, the place between two layers.
    pub joint: u32,
}

impl Automata {
    /// Unfolds the constraints for these candidates, unless that takes more than `MOST_STEPS`.
    pub fn new(
        constraints: &[Constraint],
        candidates: &[Digits],
        meter: &mut Meter,
    ) -> Result<Self, Halt> {
        let mut all = Vec::new();
        let mut total_steps = 0;
        for constraint in constraints {
            let refusal =
                |more| SearchError::TooLarge { options: total_steps + more, limit: MOST_STEPS };
            let automata = constraint
                .automata(candidates, MOST_STEPS - total_steps)
                .map_err(|TooLarge(more)| refusal(more))?;
            let edges = automata.iter().flat_map(Automaton::layers).flatten();
            let steps = edges.map(|edge| edge.values.count_ones() as usize).sum();
            if total_steps + steps > MOST_STEPS {
                return Err(refusal(steps).into());
            }
            meter.busy(WORK_PER_STEP * steps)?;
            total_steps += steps;
            all.extend(automata);
        }
        Ok(Self(all))
    }

    /// The number of layers, each of which is a primary item.
    pub fn layers(&self) -> usize {
        self.0.iter().map(|automaton| automaton.cells.len()).sum()
    }

    /// The number of places between two layers, each of which is a secondary item.
    pub fn joints(&self) -> usize {
        self.layers() - self.0.len()
    }

    /// Adds an option to the matrix for each step of each automaton.
    pub fn write(&self, first_items: &FirstItems, matrix: &mut Matrix) {
        let mut layer = first_items.layer;
        let mut next_joint = first_items.joint;
        for automaton in &self.0 {
            let last = automaton.cells.len() - 1;
            for (position, (edges, &cell)) in automaton.layers().zip(&automaton.cells).enumerate() {
                for edge in edges {
                    for value in digits::values(edge.values) {
                        matrix.push(layer, PLAIN);
                        matrix.push(first_items.cell_value + u32::from(cell), value.into());
                        if position > 0 {
                            matrix.push(next_joint - 1, edge.from + 1);
                        }
                        if position < last {
                            matrix.push(next_joint, edge.to + 1);
                        }
                        matrix.end_option(0);
                    }
                }
                layer += 1;
                if position < last {
                    next_joint += 1;
                }
            }
        }
    }
}

/// An estimate of the size of some automata.
pub(super) struct LikelySize {
    pub layers: usize,
    pub steps: usize,
}

/// About how many layers and steps these constraints come to on an empty grid.
pub(super) fn likely_size(constraints: &[Constraint], value_count: usize) -> LikelySize {
    let mut size = LikelySize { layers: 0, steps: 0 };
    for constraint in constraints {
        let layers = layer_count(constraint);
        let steps = layers * value_count * likely_states(constraint, value_count).max(1);
        size.layers += layers;
        size.steps = MOST_STEPS.min(size.steps + steps);
    }
    size
}

/// A constraint has a layer for each cell, and a tally has that for each value that it limits.
fn layer_count(constraint: &Constraint) -> usize {
    let cells = constraint.cells().len();
    if let Constraint::Tally(tally) = constraint {
        let limited_values = tally.counts.iter().filter(|&&counts| counts != Tally::ANY).count();
        cells * limited_values
    } else {
        cells
    }
}

/// About how many states a constraint has between two layers.
fn likely_states(constraint: &Constraint, value_count: usize) -> usize {
    let cells = constraint.cells().len();
    match constraint {
        Constraint::Pair(_) => value_count / 2 + 1,
        Constraint::Sum(sum) => {
            let weight: usize =
                sum.factors.iter().map(|factor| factor.unsigned_abs() as usize).sum();
            value_count * weight / 4
        }
        Constraint::Table(table) => table.rows().len(),
        Constraint::Tally(_) => cells.min(value_count) / 2,
        Constraint::Stretches(line) => line.sum as usize * line.starts().len(),
        Constraint::Automaton(automaton) => automaton.edges() / cells / 2,
        Constraint::AnyOf(any_of) => any_of.branches.len() * value_count,
        Constraint::Rank(_) => 12 * value_count,
        Constraint::Runs(_) => value_count * value_count / 2,
        Constraint::Variety(_) => 1 << cells.min(value_count).saturating_sub(2),
        // Here each shape of a region counts as some states. Each further cell about triples their number.
        Constraint::Partition(partition) => 3usize.pow(partition.size.min(16) as u32),
        // The states say how the cells of one row are joined.
        Constraint::Connected(_) => 3usize.pow(cells.isqrt().min(16) as u32) / 8,
    }
}
